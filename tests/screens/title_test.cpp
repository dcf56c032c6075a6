// How the arrow keys move around the title screen, and what it says.
#include <doctest/doctest.h>

#include "tests/support/rig.hpp"

namespace blocks {
namespace {

TEST_CASE_FIXTURE(ScratchHome, "the title's links are one row, in which arrows change no option") {
  for (const Size window : {Size{72, 23}, Size{80, 24}, Size{160, 50}}) {
    Rig rig("", window);
    rig.tap({kDownKey, kDownKey, kDownKey, kDownKey});
    CHECK(rig.shows("▸ Practice"));
    CHECK_FALSE(rig.shows("Press Enter to play"));
    rig.tap({kRightKey, kRightKey, kRightKey});
    CHECK(rig.shows("▸ Records"));
    CHECK(rig.shows("Your scores, stats and recent games"));
    rig.tap({kLeftKey});
    CHECK(rig.shows("▸ Watch the bot"));
    rig.tap({kUpKey});
    CHECK(rig.shows("▸ Goal"));
    rig.tap({kDownKey, kLeftKey});
    CHECK(rig.shows("▸ Help"));
    rig.tap({kDownKey});
    CHECK_FALSE(rig.shows("▸"));
    CHECK(rig.store.last_setup.get().fields.empty());
  }
}

TEST_CASE_FIXTURE(ScratchHome, "in a small window the title is one list") {
  Rig rig("", {40, 20});
  rig.tap({kDownKey, kDownKey, kDownKey, kDownKey, kRightKey});
  CHECK(rig.shows("▸ Practice"));
  rig.tap({kDownKey});
  CHECK(rig.shows("▸ Online"));
  CHECK(rig.store.last_setup.get().fields.empty());
}

TEST_CASE_FIXTURE(ScratchHome, "the title describes the chosen rule set in full") {
  for (const Size window : {Size{40, 13}, Size{80, 23}}) {
    Rig rig("", window);
    CHECK(rig.shows("12 wide"));
    rig.tap({kDownKey});
    for (const Rules& rules : all_rule_sets()) {
      CHECK(rig.shows(rules.about));
      rig.tap({kRightKey});
    }
  }
}

TEST_CASE("a mode's description names the chosen goal") {
  for (const Mode& mode : modes()) {
    if (mode.ranking != Ranking::Time) continue;
    const Setup setup = make_setup({{"mode", std::string(mode.name)}, {"lines", "100"}});
    CHECK(mode_description(setup).starts_with("Clear 100 "));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the title's options fit their frame in every mode") {
  Rig("marathon").tap({" "});
  Rig rig("", {80, 23});
  for (const Mode& mode : modes()) {
    CAPTURE(mode.name);
    CHECK(rig.words_after("Continue", 2) == "marathon (c)");
    rig.tap({kRightKey});
  }
}

}  // namespace
}  // namespace blocks
