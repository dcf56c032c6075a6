// Tests of the perfect-clear solver, queue patterns and the `solve` command.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <csignal>
#include <set>

#include "coach/moves.hpp"
#include "formats/pattern.hpp"
#include "search/solver.hpp"
#include "tests/search/gap_board.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// This slow reference solver tries every placement of every piece that could be played next.
bool solvable_by_brute_force(const Rules& rules, const Grid& grid, int rows,
                             const std::vector<Shape>& queue) {
  if (rows == 0) return true;
  for (int i = 0; i < std::min<int>(rules.hold ? 2 : 1, static_cast<int>(queue.size())); ++i) {
    std::vector<Shape> remaining = queue;
    remaining.erase(remaining.begin() + i);
    for (const Move& move :
         legal_moves({.rules = &rules, .stack = {grid}, .piece = spawned(rules, queue[i])})) {
      const auto points = cells(rules, move.placement.piece);
      Grid next = grid;
      const int rows_left = rows - std::popcount(next.fill(points));
      if (points.front().y >= kRows - rows &&
          solvable_by_brute_force(rules, next, rows_left, remaining))
        return true;
    }
  }
  return false;
}

TEST_CASE("the solver agrees with a brute-force search, and the engine can play what it finds") {
  Random random(3);
  int solvable = 0;
  int tried = 0;
  for (const Rules& rules : all_rule_sets()) {
    // All positions share one solver, so that its cache is tested too.
    Solver solver(rules);
    for (int i = 0; i < 900; ++i) {
      const int rows = 2 + random.below(EmptyCellRules(rules).max_rows() - 1);
      const int pieces = 2 + random.below(3);
      StartPosition start{.board = board_with_gap(rules, rows, 4 * pieces, random)};
      if (start.board == Board{}) continue;
      start.queue.resize(pieces + random.below(2));
      for (Shape& shape : start.queue) shape = static_cast<Shape>(random.below(kShapes));
      INFO(rules.name, " ", format_board(rules, start.board), " ", format_queue(start.queue));
      solver.start(position_of(rules, start), {rows});
      REQUIRE(solver.finish().solved() ==
              solvable_by_brute_force(rules, Grid(rules, start.board), rows, start.queue));
      ++tried;
      if (!solver.solved()) continue;
      ++solvable;
      Engine engine(rules,
                    {.level = rules.first_level, .board = start.board, .queue = start.queue});
      engine.spawn();
      for (const Move& move : solver.moves()) REQUIRE(play_move(engine, move));
      CHECK(engine.board() == Board{});
    }
  }
  CHECK(tried > 1500);
  CHECK(solvable > 100);
}

TEST_CASE("six empty rows that no order of clears can fill are refuted within a few slices") {
  constexpr int kMaxSlices = 200;
  const Rules& rules = rules_named("guideline");
  for (const char* queue : {"SZOSZOSZOSZOSZOT", "SZOSZOSZOTSZOSZI"}) {
    Solver solver(rules);
    solver.start(position_of(rules, {.queue = parse_queue(queue)}), {6});
    for (int i = 0; i < kMaxSlices; ++i) solver.think();
    CHECK(solver.done());
    CHECK_FALSE(solver.solved());
  }
}

TEST_CASE("a piece that has just come from hold cannot go back") {
  Engine engine = engine_with("guideline", "OIT", {"########..", "########.."});
  Solver solver(engine.rules());
  const auto solvable = [&] {
    solver.start(position_of(engine), {2});
    return solver.finish().solved();
  };
  CHECK(solvable());
  engine.apply(Hold);
  CHECK(!solvable());
}

TEST_CASE("a pattern lists each of its queues once") {
  const auto queues_of = [](std::string_view text) {
    const Pattern pattern(text);
    std::set<std::string> queues;
    for (int i = 0; i < pattern.count(pattern.length()); ++i)
      queues.insert(format_queue(pattern.queue(i, pattern.length())));
    CHECK(std::ssize(queues) == pattern.count(pattern.length()));
    return queues;
  };
  CHECK(queues_of("[SZO]p2") == std::set<std::string>{"OS", "OZ", "SO", "SZ", "ZO", "ZS"});
  CHECK(queues_of("t, [^iotsz]!") == std::set<std::string>{"TJL", "TLJ"});
  CHECK(queues_of("*p7").size() == 5040);
  CHECK(queues_of("*!") == queues_of("*p7"));
  CHECK(queues_of("**").size() == 49);
  for (const char* wrong : {"*p8", "*p0", "*p", "[SZ", "[]", "[SS]", "[SZ]p3", "*,X", "[^IOTSZJL]"})
    CHECK_THROWS_AS(Pattern{wrong}, Error);
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "solve draws a solution, reports a pattern's success rate, or explains a failure") {
  const std::string solve = "./blocks solve --board '######..../######....' ";
  CHECK(run(solve + "--queue TOO").out ==
        "A perfect clear in 2 pieces:\n\n"
        "1. O: hold right right drop\n"
        "   |############[][] . .|\n"
        "   |############[][] . .|\n\n"
        "2. O: right_wall drop\n"
        "   |################[][]|\n"
        "   |################[][]|\n\n"
        "Tried clears of 2 rows, with 180 rotations.\n");
  CHECK(run(solve + "--queue ST --hold I --json").out ==
        R"({"solvable": false, "moves": [], "heights": [2], "with_180": true})"
        "\n");
  CHECK(contains(
      run(solve + "--queue TI --hold I --json").out,
      R"({"piece": "I", "cells": [[6, 0], [7, 0], [8, 0], [9, 0]], "keys": ["hold", "right_wall", "drop"]})"));
  CHECK(run(solve + "--queue '**' --json").out.starts_with(R"({"solved": 4, "total": 49, )"));
  CHECK(run(solve + "--queue 'OO*p7' --height 2").out ==
        "5,040 of 5,040 queues have a perfect clear: 100.00%\n"
        "Tried clears of 2 rows, with 180 rotations.\n");
  CHECK(contains(run(solve + "--queue O").out, "too few pieces"));
  CHECK(contains(run(solve + "--queue OOOOO --height 3").out, "is not a multiple of 4"));
  CHECK(contains(run(solve + "--queue OO --height 1").out, "the stack is 2 rows high"));
  CHECK(contains(run(solve + "--queue OO --height 7").errors, "--height"));
  CHECK(contains(run(solve).errors, "solve needs at least one piece"));
  CHECK(contains(run("./blocks solve --height 6 --queue '*p7*p7*p7'").errors,
                 "more than 100,000,000"));
}

TEST_CASE_FIXTURE(ScratchHome, "solve names the heights that it tried, and whether it used 180s") {
  const std::string solve = "./blocks solve --board '########../########..' --queue ";
  CHECK(run(solve + "'[OI],I,I,J,J,L,L' --no-180").out ==
        "2 of 2 queues have a perfect clear: 100.00%\n"
        "  within 2 rows: 50.00% (1)\n"
        "  within 4 rows: 100.00% (2)\n"
        "Tried clears of 2 rows or 4 rows, without 180 rotations.\n");
  CHECK(contains(run(solve + "'[OI],I,I,J,J,L,L' --json").out,
                 R"("heights": [2, 4], "with_180": true, "solved_within": [1, 2]})"));
  CHECK(contains(run(solve + "OIIJJLL --no-180 --json").out,
                 R"("heights": [2], "with_180": false})"));
  CHECK(run(solve + "SSSSSS").out ==
        "There is no perfect clear with those pieces.\n"
        "Tried clears of 2 rows or 4 rows, with 180 rotations.\n");
}

TEST_CASE_FIXTURE(ScratchHome, "a long search shows its progress, and Ctrl-C stops it") {
  Pty pty("./blocks solve --queue '*p7*p4' --height 4");
  REQUIRE(pty.wait_for_text("of 4,233,600 queues tried"));
  pty.send("\x03");
  CHECK(pty.wait_for_exit() == -SIGINT);
}

}  // namespace
}  // namespace blocks
