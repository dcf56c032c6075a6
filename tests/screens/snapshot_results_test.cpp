// Snapshots of the results, the replay viewer and the review.
#include "tests/screens/snapshots.hpp"
#include "tests/support/foreign_replays.hpp"

namespace blocks {
namespace {

TEST_SUITE("snapshots") {
  TEST_CASE_FIXTURE(SnapshotHome, "the results of a finished sprint") {
    Rig rig("sprint --seed 1 --lines 2 --queue OOOOO");
    rig.wait(kPastCountdown);
    rig.tap({", ", "aa ", " ", "dd ", ". "});
    rig.wait(4000);
    check_snapshot(rig, "results-finished");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results and review of a top-out") {
    write_records();
    Rig rig("marathon --seed 1");
    play_opening(rig);
    drop_until(rig, "GAME OVER");
    check_snapshot(rig, "play-game-over");
    rig.wait(4000);
    check_snapshot(rig, "results-top-out");
    rig.tap({"n", pasted("An"), "n"});
    check_snapshot(rig, "results-naming");
    rig.tap({kEscapeKey, "v"});
    check_snapshot(rig, "review");
    rig.tap({kEnterKey});
    check_snapshot(rig, "review-finding");
    rig.tap({kDownKey, " "});
    check_snapshot(rig, "review-wells");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the review of a lost match") {
    const std::string command = "replay --side 2 tests/golden/league-versus.replay";
    Rig rig(command);
    rig.tap({"v"});
    check_snapshot(rig, "review-match");
    rig.tap({"\t"});
    check_snapshot(rig, "review-details");

    Rig plain(command, {}, {.color_depth = ColorDepth::None, .glyphs = Glyphs::Ascii});
    plain.tap({"v"});
    check_snapshot(plain, "review-ascii", kDefaultSize);
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a new best") {
    write(kScores,
          "blocks scores 1\ngame 2020-12-13T18:00:00Z marathon modern 0 400 1 9000 2 a Ann\n"
          "game 2020-12-14T18:00:00Z marathon modern 0 900 4 9000 2 b Ann\n");
    save_bot_opening(*this, "marathon", 40);
    Rig rig("resume");
    rig.tap({"p"});
    check_snapshot(rig, "play-resuming");
    drop_until(rig, "GAME OVER");
    rig.wait(1000);
    check_snapshot(rig, "results-new-best");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a tiny first game") {
    Rig first("marathon --seed 1");
    first.top_out();
    check_snapshot(first, "results-first-game");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a sprint that topped out") {
    save_bot_opening(*this, "sprint", 36);
    Rig sprint("resume");
    sprint.tap({"p"});
    sprint.wait(2000);
    sprint.top_out();
    check_snapshot(sprint, "results-missed-goal");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the replay viewer") {
    Rig rig("replay " + kSprintReplay);
    rig.tap({"5"});
    check_snapshot(rig, "replay-playing");
    rig.tap({" "});
    check_snapshot(rig, "replay-paused");
    rig.tap({"t"});
    check_snapshot(rig, "replay-taken-over");

    Rig versus("replay tests/golden/guideline2-versus.replay");
    versus.tap({"8", " "});
    check_snapshot(versus, "replay-versus");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "an imported match whose stack is higher than the board") {
    write("match.ttrm", ttrm_with_refused_round());
    Rig rig("replay --side 1 --round 2 " + path("match.ttrm"));
    rig.tap({"9", " "});
    check_snapshot(rig, "replay-imported");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a review with no findings") {
    Rig("marathon --seed 1 --queue I").tap({", "});
    Rig rig("replay last");
    rig.tap({"v"});
    check_snapshot(rig, "review-nothing");
  }
}

}  // namespace
}  // namespace blocks
