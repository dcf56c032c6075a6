// Tunes one set of weights in src/search/weights.cpp by self-play, with an evolution strategy.
//
//     make tests/tools/tune && tests/tools/tune survive|attack|duel|dig ROUNDS
//
// Each round plays pairs of games, one with a random offset added to the weights and one with the
// opposite offset, and moves the weights towards the offsets that did better. Every tenth round it
// prints an average of the weights so far, in which later rounds count more.
//
// The games use seeds from 1,000,000 up, so the tuner never sees the seeds of the benchmarks.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <utility>

#include "base/text.hpp"
#include "formats/fields.hpp"
#include "search/bot.hpp"

namespace blocks {
namespace {

struct Feature {
  const char* name;
  int Weights::*weight;
};
#define FEATURE(name) \
  Feature { #name, &Weights::name }
// The features are in the order of the fields of Weights, so that the output compiles.
constexpr std::array kFeatures = {
    FEATURE(row_transitions),
    FEATURE(column_transitions),
    FEATURE(holes),
    FEATURE(rows_with_holes),
    FEATURE(hole_depth),
    FEATURE(overhangs),
    FEATURE(wells),
    FEATURE(main_well),
    FEATURE(main_well_second_column),
    FEATURE(main_well_third_column),
    FEATURE(main_well_central),
    FEATURE(quad_ready_rows),
    FEATURE(bumpiness),
    FEATURE(bumpiness_squared),
    FEATURE(parity),
    FEATURE(height),
    FEATURE(danger),
    FEATURE(climbs),
    FEATURE(flat_slot_0_lines),
    FEATURE(flat_slot_1_line),
    FEATURE(flat_slot_2_lines),
    FEATURE(upright_slot_0_lines),
    FEATURE(upright_slot_1_line),
    FEATURE(upright_slot_2_lines),
    FEATURE(upright_slot_3_lines),
    FEATURE(second_slot_percent),
    FEATURE(pieces_until_t),
    FEATURE(perfect_clear_near),
    FEATURE(perfect_clear_pieces_saved),
    FEATURE(back_to_back_active),
    FEATURE(combo_length),
    FEATURE(t_in_hold),
    FEATURE(i_in_hold),
    FEATURE(garbage_cover),
    FEATURE(deep_garbage_cover),
    FEATURE(gaps_over_garbage_1),
    FEATURE(gaps_over_garbage_2),
    FEATURE(gaps_over_garbage_3),
    FEATURE(gaps_over_garbage_4),
    FEATURE(landing_height),
    FEATURE(burn),
    FEATURE(t_spin_single),
    FEATURE(combo),
    FEATURE(lines),
    FEATURE(attack),
    FEATURE(wasted_t),
    FEATURE(garbage_lines),
    FEATURE(early_bonus_percent),
};
static_assert(sizeof(Weights) == kFeatures.size() * sizeof(int),
              "kFeatures must list every weight");

// A Vector has a real number for each feature.
using Vector = std::array<double, kFeatures.size()>;

// ---- Fitness ----

constexpr int kPiecesPerGame = 200;

// This search is narrower than the real bot's, so that more games fit in the same time.
constexpr Skill kTuningSkill = {.limits = {.depth = 6, .width = 20}, .expert = true};

Game make_game(Fields fields, int seed) {
  fields["seed"] = std::to_string(seed);
  fields.try_emplace("rules", "guideline");
  return Game(make_setup(fields));
}

// Chooses a move and presses all its keys without letting any time pass.
void play_piece(Game& game, Position position, const Skill& skill, const Weights* weights) {
  position.gravity = game.engine().gravity();
  const Move move = move_search_for(position, skill, weights).finish().best();
  for (const Action key : keys_for(game.engine(), move).value_or(Keys{Action::HardDrop}))
    game.apply(key, Stroke::Press);
}

Position position_with_strategy(const Game& game, Strategy strategy) {
  Position position = position_of(game);
  position.strategy = strategy;
  return position;
}

Game play_game(const Fields& fields, int seed, Strategy strategy, const Skill& skill,
               const Weights& weights, int max_pieces) {
  Game game = make_game(fields, seed);
  while (!game.over() && game.engine().pieces() < max_pieces)
    play_piece(game, position_with_strategy(game, strategy), skill, &weights);
  return game;
}

// Returns how close a game is to topping out, from 0 to 1.
double top_out_risk(const Game& game) {
  if (game.over()) return 1;
  const Rules& rules = game.engine().rules();
  const int height = height_of(Grid(rules, game.engine().board()), rules.width);
  return std::pow(height / double{kRows}, 3);
}

// Strong bots top out too rarely for wins to be a useful measure. So the fitness is how much closer
// to topping out the opponent is, on average.
double duel_fitness(const Weights& weights, int seed) {
  constexpr Ms kTimePerPiece = 200;
  constexpr Skill kOpponentSkill = {.limits = {.depth = 5, .width = 16}};
  Game player = make_game({{"mode", "versus"}}, seed);
  Game opponent = make_game({{"mode", "versus"}}, seed);
  const auto both_alive = [&] { return !player.over() && !opponent.over(); };
  double advantage = 0;
  for (int piece = 0; piece < kPiecesPerGame; ++piece) {
    if (both_alive()) {
      player.advance_to(piece * kTimePerPiece);
      play_piece(player, position_with_strategy(player, Strategy::Duel), kTuningSkill, &weights);
      for (const int rows : player.take_attacks()) opponent.receive_garbage(rows);
    }
    if (both_alive()) {
      opponent.advance_to(piece * kTimePerPiece);
      play_piece(opponent, position_of(opponent), kOpponentSkill, nullptr);
      for (const int rows : opponent.take_attacks()) player.receive_garbage(rows);
    }
    advantage += top_out_risk(opponent) - top_out_risk(player);
  }
  return advantage / kPiecesPerGame;
}

// The fitness is the share of pieces survived in three games. They use a shallow search and hard
// conditions, because otherwise the bot would never top out.
double survival_fitness(const Weights& weights, int seed) {
  constexpr int kMaxPieces = 1000;
  const auto pieces_survived = [&](const Fields& fields, SearchLimits limits) {
    const Game game = play_game(fields, seed, Strategy::Survive, {limits}, weights, kMaxPieces);
    return game.engine().pieces();
  };
  const int total =
      pieces_survived({{"mode", "dig"}, {"lines", "100000"}, {"level", "19"}}, {2, 2}) +
      pieces_survived({{"mode", "dig"}, {"lines", "100000"}, {"rules", "retro"}}, {2, 2}) +
      pieces_survived({{"rules", "classic"}}, {1, 1});
  return total / (3.0 * kMaxPieces);
}

// The fitness is garbage lines per piece. A game that misses the goal counts as using every piece.
double dig_fitness(const Weights& weights, int seed) {
  const Game game = play_game({{"mode", "dig"}, {"lines", "60"}}, seed, Strategy::Dig, kTuningSkill,
                              weights, kPiecesPerGame);
  const int pieces = game.ending() == Ending::Goal ? game.engine().pieces() : kPiecesPerGame;
  return game.progress() / static_cast<double>(pieces);
}

// The fitness is attack per piece. Points count too, because ultra is ranked by score. So do the
// pieces still in the stack at the end, because they could have become attack.
double attack_fitness(const Weights& weights, int seed) {
  constexpr double kPointsPerAttack = 600;
  constexpr double kPiecesPerLine = 2.5;
  const Game game =
      play_game({{"mode", "ultra"}}, seed, Strategy::Attack, kTuningSkill, weights, kPiecesPerGame);
  const Stats stats = game.stats();
  const bool survived = stats.pieces == kPiecesPerGame;
  const double pieces_in_stack = survived ? kPiecesPerGame - kPiecesPerLine * stats.lines : 0;
  const double score_as_attack = static_cast<double>(stats.score) / kPointsPerAttack;
  return (stats.attack + score_as_attack + pieces_in_stack) / kPiecesPerGame;
}

double fitness_of(Strategy strategy, const Weights& weights, int seed) {
  switch (strategy) {
    case Strategy::Survive: return survival_fitness(weights, seed);
    case Strategy::Dig: return dig_fitness(weights, seed);
    case Strategy::Duel: return duel_fitness(weights, seed);
    default: return attack_fitness(weights, seed);
  }
}

// ---- The evolution strategy ----

constexpr int kPairsPerRound = 16;

// A Trial is the fitness of one game, and the offset that was added to the weights for it.
using Trial = std::pair<double, Vector>;

// A weight that is not exactly 0 never rounds to 0, since that would turn its feature off.
Weights rounded_weights(const Vector& values) {
  Weights weights;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto rounded = static_cast<int>(std::lround(values[i]));
    weights.*kFeatures[i].weight = rounded == 0 && values[i] != 0 ? 1 : rounded;
  }
  return weights;
}

void print_weights(const Weights& weights) {
  for (const Feature& feature : kFeatures) {
    if (weights.*feature.weight != 0)
      std::printf(".%s = %d, ", feature.name, weights.*feature.weight);
  }
  std::printf("\n");
  std::fflush(stdout);
}

// Plays one round of games around `mean`, and returns the trials from worst to best. The two games
// of a pair have the same seed and opposite offsets.
std::vector<Trial> play_round(Strategy strategy, const Vector& mean, const Vector& deviation,
                              int first_seed, std::mt19937& random) {
  std::vector<Trial> trials;
  for (int pair = 0; pair < kPairsPerRound; ++pair) {
    Vector offset = deviation;
    for (double& component : offset) component *= std::normal_distribution()(random);
    for (int game = 0; game < 2; ++game) {
      Vector values = mean;
      for (std::size_t i = 0; i < values.size(); ++i) {
        offset[i] = -offset[i];
        values[i] += offset[i];
      }
      trials.emplace_back(fitness_of(strategy, rounded_weights(values), first_seed + pair), offset);
    }
  }
  std::sort(trials.begin(), trials.end());
  return trials;
}

// Moves the mean along each trial's offset, by a factor from about -1 for the worst trial to about
// 1 for the best.
void move_towards_best(Vector& mean, const std::vector<Trial>& sorted_trials) {
  constexpr double kLearningRate = 0.07;
  for (int rank = 0; rank < 2 * kPairsPerRound; ++rank) {
    const double step = kLearningRate * (rank + 0.5 - kPairsPerRound) / kPairsPerRound;
    const Vector& offset = sorted_trials[rank].second;
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += step * offset[i];
  }
}

void tune(Strategy strategy, const Weights& start, int rounds) {
  constexpr int kFirstSeed = 1'000'000;
  constexpr int kRoundsPerReport = 10;
  std::mt19937 random(rounds);
  Vector mean{};
  Vector deviation{};
  for (std::size_t i = 0; i < mean.size(); ++i) {
    mean[i] = start.*kFeatures[i].weight;
    // A weight of 0 stays at 0, because that is how a strategy leaves a feature out.
    deviation[i] = mean[i] == 0 ? 0 : 0.3 * std::abs(mean[i]) + 5;
  }
  Vector average = mean;
  double fitness_sum = 0;
  for (int round = 1; round <= rounds; ++round) {
    const int first_seed = kFirstSeed + rounds * 1000 + round * kPairsPerRound;
    const std::vector<Trial> trials = play_round(strategy, mean, deviation, first_seed, random);
    move_towards_best(mean, trials);
    for (std::size_t i = 0; i < mean.size(); ++i)
      average[i] += (mean[i] - average[i]) * 3 / (round + 2);
    for (const Trial& trial : trials) fitness_sum += trial.first;
    if (round % kRoundsPerReport == 0) {
      const int games = kRoundsPerReport * 2 * kPairsPerRound;
      std::printf("round %d, fitness %.3f: ", round, fitness_sum / games);
      print_weights(rounded_weights(average));
      fitness_sum = 0;
    }
  }
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  using namespace blocks;
  constexpr std::array kStrategies = {Strategy::Survive, Strategy::Attack, Strategy::Duel,
                                      Strategy::Dig};
  try {
    if (argc != 3) throw Error("usage: tune survive|attack|duel|dig ROUNDS");
    const Strategy strategy =
        kStrategies[parse_choice(argv[1], {"survive", "attack", "duel", "dig"})];
    tune(strategy, expert_weights_for(strategy), parse_int(argv[2], 10, 1000));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
