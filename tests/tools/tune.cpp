// Tunes one set in search/weights.cpp by self-play, with the cross-entropy method: try weights
// drawn around a mean, move the mean to the best quarter, and repeat. Prints the mean after each
// round.
//
//     make tests/tools/tune && tests/tools/tune survive|attack|dig ROUNDS
//
// It plays seeds from 1,000,000 up. The benchmarks play seeds from 1, which it never sees.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

#include "live/bot_player.hpp"
#include "live/live_match.hpp"
#include "record/notation.hpp"

namespace blocks {
namespace {

struct Feature {
  const char* name;
  int Weights::*weight;
};
constexpr int kFeatures = 25;
static_assert(sizeof(Weights) == kFeatures * sizeof(int));
constexpr std::array<Feature, kFeatures> kTuned = {{
    {"row_transitions", &Weights::row_transitions},
    {"column_transitions", &Weights::column_transitions},
    {"holes", &Weights::holes},
    {"rows_with_holes", &Weights::rows_with_holes},
    {"hole_depth", &Weights::hole_depth},
    {"wells", &Weights::wells},
    {"main_well", &Weights::main_well},
    {"ready_rows", &Weights::ready_rows},
    {"bumps", &Weights::bumps},
    {"steepness", &Weights::steepness},
    {"height", &Weights::height},
    {"danger", &Weights::danger},
    {"valley", &Weights::valley},
    {"empty_slot", &Weights::empty_slot},
    {"single_slot", &Weights::single_slot},
    {"double_slot", &Weights::double_slot},
    {"chain_alive", &Weights::chain_alive},
    {"holds_t", &Weights::holds_t},
    {"over_garbage", &Weights::over_garbage},
    {"landing", &Weights::landing},
    {"plain_clear", &Weights::plain_clear},
    {"lines", &Weights::lines},
    {"attack", &Weights::attack},
    {"wasted_t", &Weights::wasted_t},
    {"dug", &Weights::dug},
}};

constexpr int kCandidates = 32;
constexpr int kElite = kCandidates / 4;
constexpr int kFirstSeed = 1'000'000;

Match play(Fields fields, int seed, Effort effort, const Weights& weights, int pieces) {
  fields["seed"] = std::to_string(seed);
  fields.try_emplace("rules", "guideline");
  LiveMatch live(make_setup(fields));
  live.seat(0, std::make_unique<BotPlayer>(Bot(
                   live.match(), 0, {.effort = effort, .ponder = 1, .between_keys = 1}, &weights)));
  live.run(pieces);
  return live.match();
}

Fields endless_dig(const char* rules, const char* level) {
  return {{"mode", "dig"}, {"lines", "100000"}, {"rules", rules}, {"level", level}};
}

double dug_per_piece(const Weights& weights, int seed) {
  constexpr int kPieces = 200;
  return play(endless_dig("guideline", "1"), seed, {4, 8}, weights, kPieces).game().progress() /
         double{kPieces};
}

double attack_per_piece(const Weights& weights, int seed) {
  constexpr int kPieces = 250;
  return play({{"mode", "ultra"}}, seed, {5, 10}, weights, kPieces).total().attack /
         double{kPieces};
}

// Played short-sighted and on top of garbage, or no game would ever end.
double share_survived(const Weights& weights, int seed) {
  constexpr int kPieces = 1000;
  int pieces = 0;
  for (int game = 4 * seed; game < 4 * seed + 4; ++game) {
    pieces += play(endless_dig("guideline", "19"), game, {2, 2}, weights, kPieces).total().pieces;
    pieces += play(endless_dig("retro", "0"), game, {2, 2}, weights, kPieces).total().pieces;
    pieces += play({{"rules", "classic"}}, game, {1, 1}, weights, kPieces).total().pieces;
  }
  return pieces / (12.0 * kPieces);
}

// An attacker must be able to dig as well, because its opponent attacks too.
double fitness(Aim aim, const Weights& weights, int first_seed) {
  double sum = 0;
  for (int seed = first_seed; seed < first_seed + 4; ++seed) {
    if (aim == Aim::Survive) sum += share_survived(weights, seed);
    if (aim == Aim::Attack) sum += attack_per_piece(weights, seed);
    if (aim != Aim::Survive) sum += dug_per_piece(weights, seed);
  }
  return sum / 4;
}

// A weight that starts at zero stays there: that is how an aim leaves a feature out.
void tune(Aim aim, int rounds) {
  std::mt19937 chance(rounds);
  std::array<double, kFeatures> mean{};
  std::array<double, kFeatures> spread{};
  for (int f = 0; f < kFeatures; ++f) {
    mean[f] = weights_for(aim).*kTuned[f].weight;
    spread[f] = mean[f] == 0 ? 0 : 0.4 * std::abs(mean[f]) + 4;
  }
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::pair<double, Weights>> tried(kCandidates);
    double average = 0;
    for (auto& [score, weights] : tried) {
      for (int f = 0; f < kFeatures; ++f) {
        weights.*kTuned[f].weight =
            static_cast<int>(std::lround(mean[f] + spread[f] * std::normal_distribution()(chance)));
      }
      score = fitness(aim, weights, kFirstSeed + 4 * round);
      average += score / kCandidates;
    }
    std::sort(tried.begin(), tried.end(),
              [](const auto& a, const auto& b) { return a.first > b.first; });
    std::printf("round %d, fitness %.3f: {", round + 1, average);
    for (int f = 0; f < kFeatures; ++f) {
      double sum = 0;
      double squares = 0;
      for (const auto& [score, weights] : std::span(tried).first(kElite)) {
        sum += weights.*kTuned[f].weight;
        squares += std::pow(weights.*kTuned[f].weight - mean[f], 2);
      }
      mean[f] = sum / kElite;
      spread[f] = 0.8 * spread[f] + 0.2 * std::sqrt(squares / kElite);
      std::printf(".%s = %ld%s", kTuned[f].name, std::lround(mean[f]),
                  f + 1 < kFeatures ? ", " : "}\n");
    }
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) try {
  using namespace blocks;
  if (argc != 3) throw Error("usage: tune survive|attack|dig ROUNDS");
  struct NamedAim {
    std::string_view name;
    Aim aim;
  };
  constexpr std::array<NamedAim, 3> kAims = {
      {{"survive", Aim::Survive}, {"attack", Aim::Attack}, {"dig", Aim::Dig}}};
  tune(row_named(kAims, argv[1]).aim, parse_int(argv[2], 1, 1000));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
