// Tests the review's screens, and the text and the JSON of `blocks review`.
#include <doctest/doctest.h>

#include "base/json.hpp"
#include "live/live_match.hpp"
#include "tests/support/foreign_replays.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"
#include "view/review_text.hpp"

namespace blocks {
namespace {

// The second side of this match loses both rounds.
const std::string kLostMatch = "--side 2 tests/golden/league-versus.replay";

// Bot 1 clears its lines one at a time, and slowly.
Replay slow_sprint() {
  LiveMatch live(make_setup({{"mode", "sprint"}, {"seed", "1"}, {"player", "1"}}));
  live.run_headless(1000);
  return live.replay_with_result();
}

TEST_CASE_FIXTURE(ScratchHome, "a review opens on the first lost round, and on its top-out") {
  write("match.ttrm", ttrm_with_refused_round());
  Rig rig("replay --side ann " + path("match.ttrm"));
  rig.tap({"v"});
  CHECK(rig.shows("ROUND 2 · lost"));
  CHECK(rig.shows("top-out: "));
  CHECK(rig.shows("ann 2-1 bob"));
  rig.tap({kDownKey});
  CHECK(rig.shows("This round could not be imported"));
  rig.tap({kEnterKey, kRightKey, "t"});
  CHECK(rig.shows("ROUND 3 · not imported"));
  rig.tap({kDownKey, kDownKey});
  CHECK(rig.shows("ROUND 1 · won"));
}

TEST_CASE_FIXTURE(ScratchHome, "Enter shows a turning point on the board, and Esc returns") {
  Rig rig("replay " + kLostMatch);
  rig.tap({"v", kDownKey, kEnterKey});
  CHECK(rig.shows("PLAYED"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("ROUND 2 · lost"));
  rig.tap({"\t"});
  CHECK(rig.shows("attack from"));
  rig.tap({kEscapeKey, "t"});
  CHECK(rig.shows("play from here"));
}

TEST_CASE_FIXTURE(ScratchHome, "a position from an online match opens in the sandbox") {
  Rig rig("replay --side 1 tests/golden/online.replay");
  rig.tap({"5", "t"});
  CHECK(rig.shows("undo"));
}

TEST_CASE_FIXTURE(ScratchHome, "a slow sprint is told where the time went, and 1 starts a drill") {
  write("slow.replay", format_replay(slow_sprint()));
  Rig rig("replay " + path("slow.replay"), {80, 23});
  rig.tap({"v"});
  CHECK(rig.shows("went on"));
  CHECK_FALSE(rig.shows("Nothing to fix"));
  REQUIRE(rig.shows("│ 1  "));
  rig.tap({"9"});
  CHECK(rig.shows("HABITS TO WORK ON"));
  rig.tap({"1"});
  CHECK(rig.shows("answer"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("HABITS TO WORK ON"));
}

TEST_CASE("the results name the cause of each lost round before anything else") {
  const Replay replay = with_side_first(load_replay("tests/golden/league-versus.replay"), 1);
  Review review(replay);
  const std::vector<Finding>& top_outs = review.finish().top_outs();
  REQUIRE(top_outs.size() == 2);
  CHECK(advice_rows(review, Settings().bindings).front().first ==
        "Lost in round 1 (" + top_outs[0].cost + "), round 2 (" + top_outs[1].cost + ")");
}

TEST_CASE_FIXTURE(ScratchHome, "the review of a match has figures for each round and both sides") {
  const json::Value report = json::parse(run("./blocks review --json " + kLostMatch).out);
  REQUIRE(report["top_outs"].array().size() == 2);
  CHECK(report["top_outs"].array()[1]["round"].integer(0, 9) == 2);
  int winners_attack = 0;
  for (const json::Value& round : report["rounds"].array()) {
    CHECK(round["result"].text() == "lost");
    winners_attack += round["sides"].array().at(1)["attack"].integer(0, kMaxInt);
  }
  CHECK(winners_attack == 46);

  const std::string text = run("./blocks review " + kLostMatch).out;
  CHECK(text.starts_with("BOT 3 0-2 BOT 8\n  Round 1 lost: "));
  CHECK(contains(text, "\ngarbage "));
  CHECK(contains(text, "\ntop-out "));
}

}  // namespace
}  // namespace blocks
