// Tests choosing the sparring bot, and what the screens say about its strength.
#include <doctest/doctest.h>

#include "tests/support/rig.hpp"

namespace blocks {
namespace {

struct SparringHome : ScratchHome {
  static constexpr const char* kSparring = ".local/share/blocks/sparring";

  void write_match_in_history(int pieces_a_minute, int attack_a_minute) const {
    const std::string name = "20260101-100000-000000-versus.replay";
    write(".local/share/blocks/history",
          "blocks history 1\ngame " + name + " versus guideline won 0 900 30 60000 " +
              std::to_string(pieces_a_minute) + " 200\nmatch " + name + " won " +
              std::to_string(attack_a_minute) + "\n");
  }
};

TEST_CASE_FIXTURE(SparringHome, "with no history the sparring bot plays as a beginner") {
  const Rig rig("versus --opponent match");
  CHECK(rig.shows("SPARRING BOT"));
  CHECK(rig.shows("Sparring bot: 0.49 PPS, 4.0 APM, until it has seen you play"));
  CHECK(read(kSparring).empty());
}

TEST_CASE_FIXTURE(SparringHome, "the title offers the sparring bot at the player's strength") {
  write_match_in_history(69, 22);
  Rig rig("");
  rig.tap({kLeftKey, kDownKey, kDownKey, kLeftKey, kLeftKey});
  CHECK(rig.shows("a bot at 1.15 PPS, 22 APM"));
  CHECK(rig.shows("more if you win, less if you lose"));
  rig.tap({kEnterKey});
  CHECK(rig.shows("Sparring bot: 1.15 PPS, 22 APM, from your recent matches"));
}

TEST_CASE_FIXTURE(SparringHome, "after a loss the results announce a weaker sparring bot") {
  write_match_in_history(69, 22);
  Rig rig("versus --opponent match --rounds 1");
  rig.wait(4000);
  rig.top_out();
  CHECK(rig.shows("next bot 1.05 PPS, 18 APM   that is 17% below you"));
  CHECK(rig.shows("your record 0 won, 1 lost"));
  CHECK(contains(read(kSparring), "record 0 1 833 "));
  CHECK_FALSE(contains(read(kScores), "versus"));
  rig.tap({"\t"});
  CHECK(rig.shows("YOU SPARRING BOT"));
  rig.tap({"r"});
  CHECK(rig.shows("Sparring bot: 1.05 PPS, 18 APM"));
}

TEST_CASE_FIXTURE(SparringHome, "a resumed match keeps the sparring bot's strength") {
  write_match_in_history(69, 22);
  {
    Rig rig("versus --opponent match");
    rig.wait(4000);
    rig.tap({" "});
  }
  write_match_in_history(120, 60);
  Rig rig("resume");
  CHECK(rig.saved_match().setup().players[1].strength.format() == "1.15 22.0");
}

TEST_CASE_FIXTURE(SparringHome, "a sparring file from a later release is left as it is") {
  write(kSparring, "blocks sparring 2\n");
  Rig rig("versus --opponent match --rounds 1");
  rig.wait(4000);
  rig.top_out();
  CHECK(rig.shows("next bot"));
  CHECK(read(kSparring) == "blocks sparring 2\n");
  CHECK(contains(rig.logged_errors().at(0), "newer version"));
}

}  // namespace
}  // namespace blocks
