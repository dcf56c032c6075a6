// Tests of what the league rules add to the screens, the handling and the drills.
#include <doctest/doctest.h>

#include "coach/moves.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

void tap_actions(Rig& rig, const Keys& keys) {
  for (const Action key : keys) rig.tap({default_key_for(key)});
}

TEST_CASE_FIXTURE(ScratchHome, "the charge and the surge are shown under league rules only") {
  const auto setup = [](const std::string& mode, const char* rules, int height) {
    return mode + " --seed 1 --queue IIIIII --rules " + rules + " --board " +
           tower("#########.", height).notation();
  };
  const Keys quad = {Clockwise, RightWall, HardDrop};
  {
    Rig rig(setup("zen", "league", 21), {80, 23});
    for (int quads = 1; quads <= 5; ++quads) {
      tap_actions(rig, quad);
      CHECK(rig.shows("B2B 3") == (quads == 4));
      CHECK(rig.shows("SURGE 4") == (quads == 5));
    }
    tap_actions(rig, quad);
    CHECK(rig.shows("SURGE +4"));
    CHECK_FALSE(rig.shows("SURGE 4"));
  }
  // The charge stays on the screen after the callouts have gone.
  for (const auto& [rules, height] : {std::pair{"league", 21}, {"guideline", 20}}) {
    const bool league = height == 21;
    Rig rig(setup("versus --opponent 1", rules, height), {80, 23});
    rig.wait(1200);
    for (int quads = 1; quads <= 5; ++quads) tap_actions(rig, quad);
    rig.wait(2000);
    CHECK(rig.shows("SURGE") == league);
    tap_actions(rig, quad);
    CHECK(rig.shows("SURGE +4") == league);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a league spin is called out by its piece, and counted as a spin") {
  Rig rig("sprint --rules league --lines 2 --queue S --board ####..####/###..#####/#########.");
  rig.wait(1200);
  tap_actions(rig, {Clockwise, Left, Floor, Clockwise, HardDrop});
  CHECK(rig.shows("S-SPIN DOUBLE"));
  rig.wait(5000);
  CHECK(rig.shows("1 spin"));
  CHECK_FALSE(rig.shows("T-spin"));
}

TEST_CASE_FIXTURE(ScratchHome, "rows above the board are counted on the screen, and resume") {
  {
    Rig rig("marathon --rules league --queue OIO --board #........./" +
            tower("########..", 20).notation());
    CHECK_FALSE(rig.shows("ABOVE"));
    tap_actions(rig, {LeftWall, HardDrop});
    CHECK(rig.shows("ABOVE 1"));
    CHECK(rig.shows("▲"));
  }
  Rig rig("resume");
  CHECK(rig.shows("ABOVE 1"));
}

TEST_CASE_FIXTURE(ScratchHome, "a held soft drop has a minimum speed under league rules only") {
  for (const auto& [rules, rows] : {std::pair{"league", 10}, {"guideline", 4}}) {
    Rig rig(std::string("marathon --queue O --sdf 6 --rules ") + rules);
    rig.enable_key_releases();
    rig.press('s');
    rig.wait(510);
    rig.release('s');
    CHECK(rig.saved_match().game().engine().piece().y == rows);
  }
}

TEST_CASE("every drill deals puzzles that league rules can solve, and other spins score there") {
  const Rules& league = rules_named("league");
  Random random(3);
  for (const auto& table : {openers(), puzzle_drills()}) {
    for (const Drill& drill : table) {
      INFO(drill.name);
      const bool other_spins = drill.name == "spin";
      const Puzzle puzzle =
          deal_puzzle(drill, {.rules = other_spins ? &drill_rules() : &league}, random);
      REQUIRE(puzzle.rules == &league);
      const StartPosition& start = puzzle.start;
      Engine engine(league, {.board = start.board, .queue = start.queue, .held = start.held});
      engine.spawn();
      Judge judge(puzzle);
      REQUIRE_FALSE(judge.finish().answer().empty());
      for (const Move& move : judge.answer()) CHECK(play_move(engine, move));
      if (other_spins) CHECK(engine.chain().difficult);
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "practice is under league rules when they are the chosen rules") {
  CHECK(Rig("drill tki --rules league").shows("TKI · league"));
  CHECK_FALSE(Rig("drill tki").shows("TKI ·"));
  CHECK_THROWS_WITH(Rig("drill tki --rules retro"),
                    "--rules: a named drill needs guideline or league");

  Rig rig("");
  REQUIRE(rig.select("Rules"));
  for (int i = 0; i < 10 && !rig.shows("league"); ++i) rig.tap({kRightKey});
  rig.tap({"p"});
  REQUIRE(rig.select("Openers"));
  rig.tap({kEnterKey});
  CHECK(rig.shows("TKI · league"));
}

TEST_CASE_FIXTURE(ScratchHome, "Help and Practice speak of league only while it is chosen") {
  for (const std::string rules : {"league", "guideline"}) {
    Rig game("zen --rules " + rules);
    game.tap({"?"});
    CHECK(game.shows("Surge") == (rules == "league"));
    CHECK(game.shows("Above") == (rules == "league"));
    const Rig practice("drill --rules " + rules);
    CHECK(practice.shows("PRACTICE · " + rules) == (rules == "league"));
  }
}

}  // namespace
}  // namespace blocks
