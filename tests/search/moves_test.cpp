// Tests of the move generator, against the engine and another program's counts, and of finesse.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "search/moves.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

// This maps the cells of each reachable placement to its best spin.
using Reachable = std::map<std::array<int, 4>, Spin>;

std::array<int, 4> cell_numbers(const Rules& rules, const Piece& piece) {
  std::array<int, 4> numbers{};
  const auto points = cells(rules, piece);
  std::transform(points.begin(), points.end(), numbers.begin(),
                 [](Point p) { return p.y * kColumns + p.x; });
  return numbers;
}

// This slow reference search visits every state that the engine's step() can reach.
Reachable reachable_by_engine(const Engine& engine) {
  const Rules& rules = engine.rules();
  Reachable reach;
  std::set<std::array<int, 4>> seen;
  for (std::vector<Piece> to_visit = {engine.piece()}; !to_visit.empty();) {
    const Piece piece = to_visit.back();
    to_visit.pop_back();
    if (!seen.insert({piece.turn, piece.x, piece.y, static_cast<int>(piece.arrival)}).second)
      continue;
    for (const Action action : {Left, Right, Clockwise, Counterclockwise, HalfTurn, SoftDrop}) {
      if (const auto next = step(rules, engine.board(), piece, action, engine.gravity()))
        to_visit.push_back(*next);
    }
    if (step(rules, engine.board(), piece, SoftDrop)) continue;
    Board board = engine.board();
    Spin& best = reach[cell_numbers(rules, piece)];
    best = std::max(best, place(rules, board, piece).clear.spin);
  }
  return reach;
}

void check_path(const Engine& engine, const Placement& placement) {
  const Rules& rules = engine.rules();
  const Keys keys = find_path(rules, engine.board(), engine.piece(), engine.gravity(), placement)
                        .value_or(Keys{});
  Engine played = engine;
  const Outcome outcome = play(played, keys);
  REQUIRE(outcome.locked);
  REQUIRE(cells(rules, outcome.piece) == cells(rules, placement.piece));
  REQUIRE(outcome.placed.clear.spin == placement.spin);
  Grid predicted(rules, engine.board());
  predicted.fill(cells(rules, placement.piece));
  if (!outcome.placed.overflow) REQUIRE(predicted == Grid(rules, played.board()));
}

// Counts the sequences of placements for a queue, as a chess engine's perft counts moves.
std::int64_t perft(const Rules& rules, const Grid& grid, std::span<const Shape> queue) {
  std::vector<Placement> placements;
  find_placements(rules, grid, spawned(rules, queue.front()), Gravity::Gradual, placements);
  if (queue.size() == 1) return std::ssize(placements);
  std::int64_t nodes = 0;
  for (const Placement& placement : placements) {
    Grid next = grid;
    next.fill(cells(rules, placement.piece));
    nodes += perft(rules, next, queue.subspan(1));
  }
  return nodes;
}

// Returns a digit for each column, from the left: the fewest keys that put the piece there.
std::string min_keys(std::string_view rules_name, Shape shape, int rotation) {
  const Rules& rules = rules_named(rules_name);
  const Finesse finesse(rules);
  std::string digits;
  for (int x = -2; x < rules.width; ++x) {
    const Piece piece{shape, rotation, x, 5};
    if (fits(rules, {}, piece)) digits += std::to_string(finesse.shortest(piece)->size());
  }
  return digits;
}

int count_faults(const Keys& keys, Stroke stroke, const BoardRows& rows = {}) {
  Game game(make_setup({{"rules", "guideline"}, {"queue", "TT"}, {"board", rows.notation()}}));
  play(game, keys, stroke);
  play(game, {HardDrop}, stroke);
  return game.stats().finesse_faults;
}

// The counts come from Kixenon's cobra-movegen. It used SRS without 180 rotation, as retro does.
TEST_CASE("the number of ways to place a queue matches another move generator's count") {
  const std::map<std::string, std::int64_t> counts = {
      {"T", 34},           {"I", 17},         {"O", 9},           {"SZ", 296},
      {"LJ", 1176},        {"TT", 1182},      {"IIO", 2661},      {"TSZ", 10609},
      {"JLT", 42207},      {"IOIT", 93852},   {"SZLJ", 388024},   {"IOLJS", 3497187},
      {"TSZLJ", 14624749}, {"IIOOT", 912678}, {"LJSZT", 14907945}};
  const Rules& rules = rules_named("retro");
  for (const auto& entry : counts)
    CHECK_MESSAGE(perft(rules, Grid(rules, {}), parse_queue(entry.first)) == entry.second,
                  entry.first);
}

TEST_CASE("the move generator finds exactly what the engine can reach, and every path works") {
  std::array<int, 3> spins{};
  for (const Rules& rules : all_rule_sets()) {
    for (int seed = 0; seed < 250; ++seed) {
      INFO(rules.name, " seed ", seed);
      Random random(seed);
      const std::array shape = {seed % 2 == 0 ? Shape::T
                                              : static_cast<Shape>(random.below(kShapes))};
      Engine engine(rules, {0, seed % 3 == 0 ? 19 : 1, true, random_board(rules, random), shape});
      engine.spawn();
      if (!fits(rules, engine.board(), engine.piece())) continue;
      std::vector<Placement> placements;
      find_placements(rules, Grid(rules, engine.board()), engine.piece(), engine.gravity(),
                      placements);
      Reachable found;
      for (const Placement& placement : placements) {
        REQUIRE(found.emplace(cell_numbers(rules, placement.piece), placement.spin).second);
        if (seed < 100) check_path(engine, placement);
        ++spins[static_cast<int>(placement.spin)];
      }
      REQUIRE(found == reachable_by_engine(engine));
    }
  }
  CHECK(*std::min_element(spins.begin(), spins.end()) > 50);
}

TEST_CASE("every path has the finesse minimum of keys") {
  const Engine engine = engine_with("guideline", "L");
  const Finesse finesse(engine.rules());
  std::vector<Placement> placements;
  find_placements(engine.rules(), Grid(engine.rules(), {}), engine.piece(), Gravity::Gradual,
                  placements);
  for (const Placement& placement : placements) {
    const auto keys = find_path(engine.rules(), {}, engine.piece(), Gravity::Gradual, placement);
    CHECK(keys.value_or(Keys{}).size() == finesse.shortest(placement.piece)->size() + 1);
  }
}

TEST_CASE("the finesse minimums equal the published table") {
  using ByRotation = std::array<std::string, 4>;
  const auto table = [](std::string_view rules, Shape shape) {
    return ByRotation{min_keys(rules, shape, 0), min_keys(rules, shape, 1),
                      min_keys(rules, shape, 2), min_keys(rules, shape, 3)};
  };
  for (const char* rules : {"retro", "guideline"}) {
    CHECK(table(rules, Shape::O) == ByRotation{"122101221", "122101221", "122101221", "122101221"});
    CHECK(table(rules, Shape::I) == ByRotation{"1210121", "2222112222", "1210121", "2222112222"});
    for (const Shape shape : {Shape::S, Shape::Z})
      CHECK(table(rules, shape) == ByRotation{"12101221", "222112322", "12101221", "222112322"});
    const char* upside_down = rules_named(rules).half_turn ? "23212332" : "34323443";
    for (const Shape shape : {Shape::T, Shape::J, Shape::L})
      CHECK(table(rules, shape) == ByRotation{"12101221", "223212332", upside_down, "232123322"});
  }
}

TEST_CASE("a fault is more presses than the minimum") {
  CHECK(count_faults({LeftWall}, Stroke::Press) == 0);
  CHECK(count_faults({Left, Left}, Stroke::Press) == 0);
  CHECK(count_faults({Left, Left, Left}, Stroke::Press) == 1);
  CHECK(count_faults({Left, Right}, Stroke::Press) == 1);
  CHECK(count_faults({LeftWall, Left}, Stroke::Press) == 1);
  CHECK(count_faults({Clockwise, Clockwise, Clockwise}, Stroke::Press) == 1);
  CHECK(count_faults({Left, Right, Hold}, Stroke::Press) == 0);
}

TEST_CASE("a soft drop is free and excuses no fault, but a tuck or a spin is not judged") {
  CHECK(count_faults({Left, SoftDrop, SoftDrop, Floor}, Stroke::Press) == 0);
  CHECK(count_faults({Left, Right, Left, Right, SoftDrop}, Stroke::Press) == 1);
  CHECK(count_faults({Floor, Left, Right}, Stroke::Press) == 1);
  CHECK(count_faults({Floor, Left, Left, Left}, Stroke::Press,
                     {"##........", "..........", ".........."}) == 0);
  CHECK(count_faults({LeftWall, Floor, Clockwise}, Stroke::Press, {"..........", ".#########"}) ==
        0);
}

TEST_CASE("without key releases, a run to the wall counts as one held key") {
  CHECK(count_faults({Left, Left, Left}, Stroke::Unknown) == 0);
  CHECK(count_faults({Right, Right, Right, Right, Right, Right, Left}, Stroke::Unknown) == 0);
  CHECK(count_faults({Right, Right, Right}, Stroke::Unknown) == 1);
  CHECK(count_faults({Left, Right}, Stroke::Unknown) == 1);
}

TEST_CASE("a piece is not judged where the stack blocks the shortest keys") {
  const Keys taps = {Right, Right, Right};
  CHECK(count_faults(taps, Stroke::Press) == 1);
  CHECK(count_faults(taps, Stroke::Press, tower(".........#", 21)) == 0);
}

TEST_CASE("auto-repeats cost no keys") {
  Game game(make_setup({{"rules", "guideline"}, {"queue", "T"}}));
  play(game, {Right});
  play(game, {Right, Right}, Stroke::Repeat);
  play(game, {HardDrop});
  CHECK(game.stats().finesse_faults == 0);
  CHECK(game.stats().keys == 2);
}

}  // namespace
}  // namespace blocks
