// Tests that no single key costs a game. The online keys are tested in online/loopback_test.cpp.
#include <doctest/doctest.h>

#include "tests/support/rig.hpp"

namespace blocks {
namespace {

TEST_CASE_FIXTURE(ScratchHome, "one press of a key that would unrank the game costs nothing") {
  Rig rig("marathon");
  for (const std::string key : {"h", "o", "i"}) {
    rig.tap({key});
    CHECK(rig.shows("makes this game unranked. Press " + key + " again"));
  }
  rig.top_out();
  CHECK(contains(read(kScores), "marathon"));
}

TEST_CASE_FIXTURE(ScratchHome, "a second press confirms, whether the game runs or is paused") {
  Rig rig("marathon --key-hint j");
  SUBCASE("hint") {
    rig.tap({"j"});
    CHECK(rig.shows("Press j again"));
    rig.tap({"j"});
    CHECK(rig.shows("HINT"));
  }
  SUBCASE("sandbox") {
    rig.tap({"p", "o", "o"});
    CHECK(rig.shows("sandbox"));
    rig.tap({"p"});
    REQUIRE(rig.select("Go back"));
    rig.tap({kEnterKey, "p"});
  }
  SUBCASE("a key that follows at once waits its turn") { rig.send("jja"); }
  CHECK_FALSE(rig.shows("again"));
  rig.top_out();
  CHECK(read(kScores).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "another key or a wait cancels the question") {
  Rig rig("marathon --theme brackets");
  const int column = rig.piece_position().x;
  rig.tap({"h"});
  SUBCASE("another key, which still acts") {
    rig.tap({"a"});
    CHECK(rig.piece_position().x == column - 1);
  }
  SUBCASE("a wait") { rig.wait(2900); }
  CHECK_FALSE(rig.shows("again"));
  rig.tap({"h"});
  CHECK(rig.shows("again"));
  CHECK_FALSE(rig.shows("HINT"));
}

TEST_CASE_FIXTURE(ScratchHome, "a held key does not confirm itself, at any usual repeat rate") {
  for (const bool releases : {false, true}) {
    for (const Ms delay : {200, 500, 660}) {
      for (const Ms interval : {15, 33, 100}) {
        CAPTURE(releases);
        CAPTURE(delay);
        CAPTURE(interval);
        Rig rig("marathon");
        if (releases) rig.enable_key_releases();
        for (int event = 0; event < 8; ++event) {
          rig.press('h');
          rig.wait(event == 0 ? delay : interval);
        }
        if (releases) rig.release('h');
        rig.wait(300);
        CHECK_FALSE(rig.shows("HINT"));
        rig.press('h');
        rig.wait(releases ? 0 : 120);
        CHECK(rig.shows("HINT"));
      }
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "nothing is asked when nothing would be lost") {
  for (const char* game : {"zen", "marathon --queue T"}) {
    Rig rig(game);
    rig.send("h");
    CHECK(rig.shows("HINT"));
  }
  Rig rig("marathon");
  rig.send("r");
  CHECK_FALSE(rig.shows("again"));
  rig.send(" q");
  CHECK(rig.done());
}

constexpr Ms kLongGame = 5 * 60'000;

TEST_CASE_FIXTURE(ScratchHome, "every mode restarts at one key in its first five minutes") {
  for (const Mode& mode : modes()) {
    CAPTURE(mode.name);
    Rig rig{std::string(mode.name)};
    const std::size_t replays = files(kReplays).size();
    rig.wait(12'000);
    rig.tap({" ", "r"});
    CHECK(files(kReplays).size() == replays + 1);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "r, y and Enter each confirm a restart, and the menu asks too") {
  for (const std::string answer : {"r", "y", kEnterKey, "n"}) {
    Rig rig("zen --gravity off");
    rig.wait(kLongGame);
    const std::size_t replays = files(kReplays).size();
    rig.tap({" ", "r"});
    CHECK(rig.shows("Press r again to restart"));
    rig.tap({answer});
    CHECK((files(kReplays).size() > replays) == (answer != "n"));
  }
  Rig rig("zen --gravity off");
  rig.wait(kLongGame);
  const std::size_t replays = files(kReplays).size();
  rig.tap({" ", "p", kDownKey, kEnterKey});
  CHECK(rig.shows("Press y to restart"));
  rig.tap({"y"});
  CHECK(files(kReplays).size() == replays + 1);
}

TEST_CASE_FIXTURE(ScratchHome, "the second player's hard drop does not confirm a restart") {
  Rig rig("versus --opponent human --rounds 9");
  rig.wait(kLongGame + 20'000);
  rig.tap({"r"});
  REQUIRE(rig.shows("again to restart"));
  rig.tap({kEnterKey});
  CHECK(files(kReplays).empty());
}

}  // namespace
}  // namespace blocks
