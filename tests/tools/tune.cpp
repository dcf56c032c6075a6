// Tunes one set in search/weights.cpp by self-play, with an evolution strategy: play pairs of games
// with the weights nudged one random way and the opposite, and move towards those that did better.
// Prints the weights, averaged over the later rounds, every tenth round.
//
//     make tests/tools/tune && tests/tools/tune survive|attack|duel|dig ROUNDS
//
// It plays seeds from 1,000,000 up. The benchmarks play seeds from 1, which it never sees.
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
constexpr std::array kTuned = {FEATURE(row_transitions),
                               FEATURE(column_transitions),
                               FEATURE(holes),
                               FEATURE(rows_with_holes),
                               FEATURE(hole_depth),
                               FEATURE(overhangs),
                               FEATURE(wells),
                               FEATURE(main_well),
                               FEATURE(well_second),
                               FEATURE(well_third),
                               FEATURE(well_inner),
                               FEATURE(ready_rows),
                               FEATURE(bumps),
                               FEATURE(steepness),
                               FEATURE(chequer),
                               FEATURE(height),
                               FEATURE(danger),
                               FEATURE(valley),
                               FEATURE(empty_slot),
                               FEATURE(single_slot),
                               FEATURE(double_slot),
                               FEATURE(upright_empty),
                               FEATURE(upright_single),
                               FEATURE(upright_double),
                               FEATURE(upright_triple),
                               FEATURE(second_slot),
                               FEATURE(slot_wait),
                               FEATURE(near_perfect),
                               FEATURE(nearer_perfect),
                               FEATURE(chain_alive),
                               FEATURE(combo_alive),
                               FEATURE(holds_t),
                               FEATURE(holds_i),
                               FEATURE(over_garbage),
                               FEATURE(over_deep_garbage),
                               FEATURE(first_gaps),
                               FEATURE(second_gaps),
                               FEATURE(third_gaps),
                               FEATURE(fourth_gaps),
                               FEATURE(landing),
                               FEATURE(plain_clear),
                               FEATURE(spin_single),
                               FEATURE(combo),
                               FEATURE(lines),
                               FEATURE(attack),
                               FEATURE(wasted_t),
                               FEATURE(dug),
                               FEATURE(haste)};
static_assert(sizeof(Weights) == kTuned.size() * sizeof(int));
using Vector = std::array<double, kTuned.size()>;

Game game_of(Fields fields, int seed) {
  fields["seed"] = std::to_string(seed);
  fields.try_emplace("rules", "guideline");
  return Game(make_setup(fields));
}

// All its keys at once.
void play_piece(Game& game, Position position, const Skill& skill, const Weights* weights) {
  position.gravity = game.engine().gravity();
  const Move move = move_search_for(position, skill, weights).finish().best();
  for (const Action key : keys_for(game.engine(), move).value_or(Keys{Action::HardDrop}))
    game.apply(key, Stroke::Press);
}

Position aimed(const Game& game, Strategy strategy) {
  Position position = position_of(game);
  position.strategy = strategy;
  return position;
}

Game play(const Fields& fields, int seed, Strategy strategy, const Skill& skill,
          const Weights& weights, int pieces) {
  Game game = game_of(fields, seed);
  while (!game.over() && game.engine().pieces() < pieces)
    play_piece(game, aimed(game, strategy), skill, &weights);
  return game;
}

// Good players so seldom top out that wins would say little. This is how much nearer to it the
// other side is kept.
double upper_hand(const Skill& skill, const Weights& weights, int seed) {
  constexpr int kPieces = 200;
  constexpr Ms kPace = 200;
  std::array games = {game_of({{"mode", "versus"}}, seed), game_of({{"mode", "versus"}}, seed)};
  const auto peril = [](const Game& game) {
    const int height = game.over() ? kRows
                                   : height_of(Grid(game.engine().rules(), game.engine().board()),
                                               game.engine().rules().width);
    return std::pow(height / double{kRows}, 3);
  };
  double sum = 0;
  for (int piece = 0; piece < kPieces; ++piece) {
    for (int side = 0; side < 2 && !games[0].over() && !games[1].over(); ++side) {
      Game& game = games[side];
      game.advance_to(piece * kPace);
      side == 0 ? play_piece(game, aimed(game, Strategy::Duel), skill, &weights)
                : play_piece(game, position_of(game), {{5, 16}}, nullptr);
      games[1 - side].receive(game.take_outgoing());
    }
    sum += peril(games[1]) - peril(games[0]);
  }
  return sum / kPieces;
}

// Played short-sighted and on top of garbage, or no game would ever end.
double share_survived(const Weights& weights, int seed) {
  constexpr int kPieces = 1000;
  const auto lasts = [&](const Fields& fields, SearchLimits limits) {
    return play(fields, seed, Strategy::Survive, {limits}, weights, kPieces).engine().pieces();
  };
  return (lasts({{"mode", "dig"}, {"lines", "100000"}, {"level", "19"}}, {2, 2}) +
          lasts({{"mode", "dig"}, {"lines", "100000"}, {"rules", "retro"}}, {2, 2}) +
          lasts({{"rules", "classic"}}, {1, 1})) /
         (3.0 * kPieces);
}

// Each is played with a narrower search than the bot's, to get more games in.
double fitness(Strategy strategy, const Weights& weights, int seed) {
  const Skill skill = {.limits = {6, 20}, .expert = true};
  constexpr int kPieces = 200;
  if (strategy == Strategy::Survive) return share_survived(weights, seed);
  if (strategy == Strategy::Dig) {
    const Game game =
        play({{"mode", "dig"}, {"lines", "60"}}, seed, strategy, skill, weights, kPieces);
    return game.progress() /
           double(game.ending() == Ending::Goal ? game.engine().pieces() : kPieces);
  }
  if (strategy == Strategy::Duel) return upper_hand(skill, weights, seed);
  // Ultra is ranked by score, so that counts too. Cells still in the stack are worth something.
  const Stats stats = play({{"mode", "ultra"}}, seed, strategy, skill, weights, kPieces).stats();
  const double unspent = stats.pieces == kPieces ? kPieces - 2.5 * stats.lines : 0;
  return (stats.attack + static_cast<double>(stats.score) / 600 + unspent) / kPieces;
}

Weights weights_at(const Vector& point) {
  Weights weights;
  for (std::size_t f = 0; f < point.size(); ++f) {
    const auto rounded = static_cast<int>(std::lround(point[f]));
    weights.*kTuned[f].weight = rounded == 0 && point[f] != 0 ? 1 : rounded;
  }
  return weights;
}

void print(const Weights& weights) {
  for (const Feature& feature : kTuned) {
    if (weights.*feature.weight != 0)
      std::printf(".%s = %d, ", feature.name, weights.*feature.weight);
  }
  std::printf("\n");
  std::fflush(stdout);
}

// A weight that starts at zero stays there: that is how an aim leaves a feature out.
void tune(Strategy strategy, const Weights& start, int rounds) {
  constexpr int kFirstSeed = 1'000'000;
  constexpr int kPairs = 16;
  constexpr double kStep = 0.07;
  std::mt19937 chance(rounds);
  Vector mean{};
  Vector spread{};
  for (std::size_t f = 0; f < mean.size(); ++f) {
    mean[f] = start.*kTuned[f].weight;
    spread[f] = mean[f] == 0 ? 0 : 0.3 * std::abs(mean[f]) + 5;
  }
  Vector average = mean;
  double lately = 0;
  for (int round = 1; round <= rounds; ++round) {
    std::vector<std::pair<double, Vector>> tried;
    for (int pair = 0; pair < kPairs; ++pair) {
      Vector nudge = spread;
      for (double& part : nudge) part *= std::normal_distribution()(chance);
      for (int way = 0; way < 2; ++way) {
        Vector point = mean;
        for (std::size_t f = 0; f < mean.size(); ++f) point[f] += nudge[f] = -nudge[f];
        tried.emplace_back(fitness(strategy, weights_at(point),
                                   kFirstSeed + rounds * 1000 + round * kPairs + pair),
                           nudge);
        lately += tried.back().first / (20 * kPairs);
      }
    }
    std::sort(tried.begin(), tried.end());
    for (std::size_t f = 0; f < mean.size(); ++f) {
      for (int rank = 0; rank < 2 * kPairs; ++rank)
        mean[f] += kStep * (rank + 0.5 - kPairs) / kPairs * tried[rank].second[f];
      average[f] += (mean[f] - average[f]) * 3 / (round + 2);
    }
    if (round % 10 != 0) continue;
    std::printf("round %d, fitness %.3f: ", round, std::exchange(lately, 0));
    print(weights_at(average));
  }
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) try {
  using namespace blocks;
  if (argc != 3) throw Error("usage: tune survive|attack|duel|dig ROUNDS");
  const Strategy strategy =
      std::array{Strategy::Survive, Strategy::Attack, Strategy::Duel,
                 Strategy::Dig}[parse_choice(argv[1], {"survive", "attack", "duel", "dig"})];
  tune(strategy, expert_weights_for(strategy), parse_int(argv[2], 10, 1000));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
