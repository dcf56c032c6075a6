// Tests matches of more than two sides, and attacks that cross on the network.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "game/targeting.hpp"
#include "live/live_match.hpp"

namespace blocks {
namespace {

// Every side has three quads ready, each of which is made by quad().
Setup quads_setup(const std::string& opponents, Fields fields = {}) {
  std::string board = "##........";
  for (int row = 0; row < 12; ++row) board += "/#########.";
  fields.insert({{"mode", "versus"}, {"opponent", opponents}, {"board", board}, {"queue", "III"}});
  return make_setup(fields);
}

constexpr std::array kQuadKeys = {Action::Clockwise, Action::RightWall, Action::HardDrop};

void quad(Match& match, std::uint8_t side, Ms time) {
  for (const Action action : kQuadKeys) REQUIRE(match.apply({time, side, action}));
}

void top_out(Match& match, std::uint8_t side, Ms time) {
  while (!match.game(side).over()) REQUIRE(match.apply({time, side, Action::HardDrop}));
}

bool arrive(Match& match, std::uint8_t side, Ms time) {
  return match.apply({.time = time, .side = side, .kind = Input::Kind::GarbageArrival});
}

void aim(Match& match, std::uint8_t side, Input::Kind kind, int value) {
  REQUIRE(match.apply({.time = match.time(),
                       .side = side,
                       .kind = kind,
                       .value = static_cast<std::uint8_t>(value)}));
}

TEST_CASE("the last side standing wins, and each top-out is credited to its attacker") {
  Match match(quads_setup("1,1,1"));
  quad(match, 0, 10);
  CHECK(match.game(1).incoming().rows() == 4);
  CHECK(match.game(2).incoming().rows() == 0);
  top_out(match, 1, 20);
  top_out(match, 0, 30);
  CHECK_FALSE(match.round_over());
  CHECK_FALSE(match.apply({40, 0, Action::Left}));
  match.advance_to(5000);
  CHECK(match.game(2).time() == 5000);
  top_out(match, 3, 5000);

  CHECK(match.over());
  CHECK(match.round_winner() == 2);
  CHECK(std::array{match.place(0), match.place(1), match.place(2), match.place(3)} ==
        std::array{3, 4, 1, 2});
  CHECK(match.knocked_out_by(1) == 0);
  CHECK_FALSE(match.knocked_out_by(0));
  CHECK(match.knockouts(0) == 1);
}

TEST_CASE("each targeting rule picks its own opponent, and never one that is out") {
  Match match(quads_setup("1,1,1"));
  quad(match, 0, 10);
  CHECK(choose_target(match, 0) == 2);
  quad(match, 3, 20);
  aim(match, 0, Input::Kind::Targeting, static_cast<int>(Targeting::HitBack));
  CHECK(choose_target(match, 0) == 3);
  // Side 1 has the tallest stack once its garbage is counted.
  aim(match, 0, Input::Kind::Targeting, static_cast<int>(Targeting::FinishOff));
  CHECK(choose_target(match, 0) == 1);
  top_out(match, 1, 30);
  CHECK(choose_target(match, 0) == 2);
  CHECK_FALSE(match.apply({.time = 30, .kind = Input::Kind::Target, .value = 4}));
}

TEST_CASE("a match of many is the same after saving, and from whichever side it is seen") {
  for (const std::string opponents : {"6,6", "3,5,5,7,2,6,7"}) {
    LiveMatch live(
        make_setup({{"mode", "versus"}, {"seed", "3"}, {"player", "6"}, {"opponent", opponents}}));
    live.advance_to(3000);
    for (int side = 0; side < live.match().sides(); ++side) {
      for (int step = 0; step < side; ++step) REQUIRE(live.step_targeting(side));
    }
    live.advance_to(25'000);
    const std::string text = format_replay(live.replay_with_result());
    CHECK(text.starts_with("blocks replay 3\n"));
    CHECK(text.find("/3/target=") != std::string::npos);
    const Replay replay = parse_replay(text);
    CHECK(format_replay(replay) == text);
    CHECK(Playback(replay).verify() == "");

    const Replay from_third = with_side_first(replay, 2);
    Playback playback(from_third);
    CHECK(playback.verify() == "");
    for (int side = 0; side < replay.setup.sides(); ++side) {
      const int original = replay.setup.side_after(2, side);
      CHECK(playback.match().game(side).hash() == live.match().game(original).hash());
      CHECK(from_third.setup.name_of(side) == replay.setup.name_of(original));
    }
  }
}

TEST_CASE("a list of opponents is read as people type it, and a wrong one is refused") {
  const auto setup = [](const char* list) {
    return make_setup({{"mode", "versus"}, {"opponent", list}});
  };
  CHECK(setup("3, 5,5").name_of(3) == "BOT 5B");
  CHECK_THROWS_WITH(setup("1,1,1,1,1,1,1,1"), "opponent: a match has at most 7 opponents");
  CHECK_THROWS_WITH(setup("3,human"),
                    "opponent: a friend on the same keys must be the only opponent");
}

TEST_CASE("attacks that cross on the network cancel, unless the match is with release 2") {
  for (const bool cancels : {true, false}) {
    Match match(
        quads_setup("human", {{"online", "on"}, {"crossing-cancels", cancels ? "on" : "off"}}));
    quad(match, 0, 10);
    quad(match, 1, 100);
    quad(match, 1, 110);
    REQUIRE(arrive(match, 1, 120));
    while (arrive(match, 0, 200)) continue;
    // The second side's second quad has a bonus for its back-to-back.
    CHECK(match.game(0).incoming().rows() == (cancels ? 5 : 9));
    CHECK(match.game(1).incoming().rows() == (cancels ? 0 : 4));
  }
}

TEST_CASE("an attack that has arrived is not cancelled a second time by crossing") {
  Match match(quads_setup("human", {{"online", "on"}, {"crossing-cancels", "on"}}));
  quad(match, 0, 10);
  REQUIRE(arrive(match, 1, 20));
  quad(match, 1, 30);
  quad(match, 1, 40);
  REQUIRE(arrive(match, 0, 50));
  CHECK(match.game(1).incoming().rows() == 0);
  CHECK(match.game(0).incoming().rows() == 5);
}

}  // namespace
}  // namespace blocks
