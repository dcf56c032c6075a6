// Snapshots of the drills, the editor and the sandbox.
#include "tests/screens/snapshots.hpp"

namespace blocks {
namespace {

const std::string kTwoOsBoard = " --board ######..../######.... --queue OO";

TEST_SUITE("snapshots") {
  TEST_CASE_FIXTURE(SnapshotHome, "the practice list and an opener") {
    write(".local/share/blocks/drills", "blocks drills 1\ndrill tki 4 2 1 2 1\n");
    Rig rig("drill --seed 7");
    check_snapshot(rig, "practice");
    rig.tap({kEnterKey});
    check_snapshot(rig, "drill-going");
    rig.tap({"x ", "x "});
    rig.wait(1000);
    check_snapshot(rig, "drill-missed");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the list of openers") {
    write(".local/share/blocks/drills", "blocks drills 1\ndrill tki 4 2 1 2 1\n");
    Rig rig("drill");
    rig.tap({kDownKey, kEnterKey, kDownKey});
    check_snapshot(rig, "openers");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a solved drill") {
    Rig rig("drill --seed 1" + kTwoOsBoard);
    rig.tap({". ", "dd "});
    rig.wait(2000);
    check_snapshot(rig, "drill-solved");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the lesson") {
    Rig rig("drill lesson --seed 1");
    check_snapshot(rig, "lesson");
    for (int i = 0; i < 20 && !rig.shows("continue"); ++i) rig.tap({"\t"});
    REQUIRE(rig.shows("continue"));
    check_snapshot(rig, "dialog-course-over");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the editor") {
    Rig rig("edit");
    check_snapshot(rig, "editor-empty");
    rig.tap({"f", kUpKey, "s", kRightKey, " ", "\t", "jtz", "\t", "s"});
    check_snapshot(rig, "editor-painted");
    rig.tap({"?"});
    check_snapshot(rig, "dialog-editor-keys");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the editor's study") {
    Rig rig("edit --board LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT --queue I,*p4");
    rig.tap({"h"});
    check_snapshot(rig, "editor-study");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the editor's solution and the sandbox") {
    // The edit command takes no seed, but leaving a quiz opens the editor and keeps the quiz's
    // seed.
    Rig rig("drill --seed 1" + kTwoOsBoard);
    rig.tap({kEscapeKey, "h"});
    check_snapshot(rig, "editor-solved");
    rig.tap({kEnterKey, ". "});
    check_snapshot(rig, "sandbox");
    rig.tap({"y"});
    check_snapshot(rig, "sandbox-copied");
    rig.tap({"p"});
    check_snapshot(rig, "dialog-sandbox-paused");
  }
}

}  // namespace
}  // namespace blocks
