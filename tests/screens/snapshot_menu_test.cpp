// Snapshots of the title and the pages that it opens.
#include "tests/screens/snapshots.hpp"

namespace blocks {
namespace {

TEST_SUITE("snapshots") {
  TEST_CASE_FIXTURE(SnapshotHome, "the title and its pages, for a new player") {
    Rig rig("");
    rig.wait(200);
    check_snapshot(rig, "title-logo-falling");
    rig.wait(2000);
    check_snapshot(rig, "title-fresh");
    open_item(rig, "Records");
    for (const char* name : {"scores-empty", "stats-empty", "games-empty"}) {
      check_snapshot(rig, name);
      rig.tap({"\t"});
    }
    rig.tap({kEscapeKey});
    check_snapshot(rig, "title-link");
    open_item(rig, "Help");
    check_snapshot(rig, "help");
    rig.tap({"\x1b[6~", "\x1b[6~"});
    check_snapshot(rig, "help-scrolled");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the title, for a returning player") {
    write_records();
    Rig("marathon --seed 1").tap({" ", " "});
    Rig rig("");
    rig.wait(2000);
    check_snapshot(rig, "title-returning");
    rig.tap({kLeftKey, kDownKey, kDownKey});
    check_snapshot(rig, "title-versus");
    rig.send(pasted("v115@vhAAg"));
    check_snapshot(rig, "title-notice");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "scores, stats and recent games") {
    write_records();
    for (const char* name : {"20201221-180000-000000-sprint", "20201223-180000-000000-sprint"})
      write(std::string(kReplays) + "/" + name + ".replay", file_contents(kSprintReplay));
    Rig rig("");
    open_item(rig, "Records");
    check_snapshot(rig, "scores-bots");
    rig.tap({"\t"});
    check_snapshot(rig, "stats-versus");
    rig.tap({kRightKey});
    check_snapshot(rig, "stats-sprint");
    rig.tap({"\t", "\t"});
    check_snapshot(rig, "scores-sprint");
    rig.tap({kRightKey});
    check_snapshot(rig, "scores-marathon");
    rig.tap({"\t", "\t"});
    check_snapshot(rig, "games");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the habits of recent games") {
    // This player thinks for long, taps to both walls, and moves a piece there and back.
    std::string replay =
        "blocks replay 1\nmode sprint\nrules guideline 2\nseed 1\nlevel 1\nlines 40\n";
    replay += "queue " + std::string(40, 'O') + "\n";
    for (int i = 0; i < 8; ++i) {
      replay +=
          "500:left 90:left 90:left 90:left 90:drop 500:left 90:left 90:drop "
          "500:left 90:right 90:drop 500:right 90:right 90:drop "
          "500:right 90:right 90:right 90:right 90:drop\n";
    }
    replay += "@30080\nend time 30080 pieces 40 lines 16 score 13600 hash 4603a3bd7e310bfa\n";
    write_records();
    for (const char* name : {"20201216-180000-000000-sprint", "20201221-180000-000000-sprint"})
      write(std::string(kReplays) + "/" + name + ".replay", replay);
    Rig rig("");
    open_item(rig, "Records");
    rig.tap({"\t", kRightKey, "h"});
    check_snapshot(rig, "habits");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the settings") {
    Rig rig("");
    open_item(rig, "Settings");
    check_snapshot(rig, "settings-top");
    REQUIRE(rig.select("DAS"));
    rig.tap({kEnterKey, "105"});
    check_snapshot(rig, "settings-typing");
    rig.tap({kEscapeKey, "t", ", ", ". ", "x"});
    check_snapshot(rig, "settings-trial");
    rig.tap({kEscapeKey});
    REQUIRE(rig.select("Set all keys"));
    rig.tap({kEnterKey, "j"});
    check_snapshot(rig, "settings-rebinding");
    rig.tap({"r"});
    check_snapshot(rig, "settings-conflict");
    rig.tap({kEscapeKey});
    REQUIRE(rig.select("Advanced"));
    rig.tap({kEnterKey});
    check_snapshot(rig, "settings-advanced");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the doctor") {
    Rig rig("doctor");
    rig.tap({"a", kLeftKey, " "});
    check_snapshot(rig, "doctor");
  }
}

}  // namespace
}  // namespace blocks
