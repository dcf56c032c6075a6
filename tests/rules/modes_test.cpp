// Tests of the game clock and of the solo modes.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

// Returns the hole column of each garbage row, from the top down.
std::vector<int> garbage_holes(const Game& game) {
  std::vector<int> columns;
  for (const auto& row : game.engine().board()) {
    if (std::count(row.begin(), row.end(), kGarbage) > 0) {
      columns.push_back(static_cast<int>(
          std::find_if(row.begin(), row.end(), [](int cell) { return cell != kGarbage; }) -
          row.begin()));
    }
  }
  return columns;
}

TEST_CASE("frame n is due at ceil(n * 1000 / 30) ms") {
  Game game(make_setup({}));
  for (const Ms due : {34, 67, 100, 134, 167, 200}) {
    CHECK(game.next_frame_time() == due);
    game.advance_to(due);
  }
  game.advance_to(999);
  CHECK(game.engine().piece().y == 0);
  game.advance_to(1000);
  CHECK(game.engine().piece().y == 1);
}

TEST_CASE("a frame runs before an input of the same millisecond") {
  Match match(make_setup({{"queue", "OT"}}));
  match.apply({0, 0, Floor});
  match.apply({500, 0, Left});
  CHECK(stack_rows(match.game().engine()) == BoardRows{".....##.....", ".....##....."});
}

TEST_CASE("modes have their default rules, and only timed modes have a countdown") {
  for (const Mode& mode : modes()) {
    const Match match(make_setup({{"mode", std::string(mode.name)}}));
    const bool timed = mode.name != "marathon" && mode.name != "rise" && mode.name != "zen";
    CHECK(match.setup().rules->name == (timed ? "guideline" : "modern"));
    CHECK((match.countdown() > 0) == timed);
  }
  Match sprint(make_setup({{"mode", "sprint"}}));
  CHECK_FALSE(sprint.apply({-1, 0, Left}));
  CHECK(sprint.apply({0, 0, Left}));
}

TEST_CASE("sprint ends at its goal, to the millisecond, with the level fixed") {
  CHECK(make_setup({{"mode", "sprint"}}).lines == 40);
  Game game(make_setup({{"mode", "sprint"},
                        {"lines", "12"},
                        {"queue", "III"},
                        {"board", tower("#########.", 13).notation()}}));
  for (int i = 0; i < 2; ++i) play(game, {Clockwise, RightWall, HardDrop});
  game.advance_to(1234);
  CHECK_FALSE(game.over());
  play(game, {Clockwise, RightWall, HardDrop});
  game.advance_to(9999);
  CHECK(game.ending() == Ending::Goal);
  CHECK(game.time() == 1234);
  CHECK(game.engine().level() == 1);
}

TEST_CASE("ultra ends after exactly two minutes") {
  Game game(make_setup({{"mode", "ultra"}}));
  game.advance_to(119'999);
  CHECK(game.apply(Left, Stroke::Press));
  game.advance_to(130'000);
  CHECK(game.ending() == Ending::TimeUp);
  CHECK(game.time() == 120'000);
  CHECK_FALSE(game.apply(HardDrop, Stroke::Press));
}

TEST_CASE("dig keeps up to nine rows in the well, with no hole under another") {
  CHECK(make_setup({{"mode", "dig"}}).lines == 18);
  CHECK(garbage_holes(Game(make_setup({{"mode", "dig"}, {"lines", "4"}}))).size() == 4);
  LiveMatch live(make_setup({{"mode", "dig"}, {"lines", "60"}, {"player", "6"}}));
  const Game& game = live.match().game();
  while (!game.over()) {
    const std::vector<int> columns = garbage_holes(game);
    REQUIRE(std::ssize(columns) == std::min(9, 60 - game.progress()));
    REQUIRE(std::adjacent_find(columns.begin(), columns.end()) == columns.end());
    live.run_headless(game.engine().pieces() + 1);
  }
  CHECK(game.ending() == Ending::Goal);
  // Lines without garbage did not count towards the goal.
  CHECK(game.engine().lines() > 60);
}

TEST_CASE("garbage does not change the pieces") {
  const Game dig(make_setup({{"mode", "dig"}, {"seed", "5"}}));
  const Game sprint(make_setup({{"mode", "sprint"}, {"seed", "5"}}));
  CHECK(format_queue(dig.engine().previews()) == format_queue(sprint.engine().previews()));
}

TEST_CASE(
    "in rise, garbage comes at the first lock after the timer, and a clear resets the timer") {
  Game game(make_setup({{"mode", "rise"}, {"queue", "IOOO"}, {"board", "####....####"}}));
  game.advance_to(6000);
  CHECK(game.rise_percent() == 50);
  play(game, {HardDrop});
  CHECK(game.rise_percent() == 0);
  game.advance_to(17'999);
  play(game, {HardDrop});
  CHECK(garbage_holes(game).empty());
  game.advance_to(18'000);
  CHECK(garbage_holes(game).empty());
  play(game, {HardDrop});
  CHECK(garbage_holes(game).size() == 1);
  CHECK(game.rise_percent() == 0);

  Game higher_level(make_setup({{"mode", "rise"}, {"level", "6"}}));
  higher_level.advance_to(4500);
  CHECK(higher_level.rise_percent() == 50);
}

TEST_CASE("undo goes back a piece at a time, to the very start") {
  LiveMatch live(make_setup({{"mode", "zen"}}));
  std::vector<std::string> results;
  for (int i = 0; i < 5; ++i) {
    results.push_back(result_of(live.match()));
    live.advance_to(live.match().time() + 700);
    for (const Action key : {i % 2 == 0 ? LeftWall : Hold, HardDrop})
      live.press(0, key, Stroke::Press);
  }
  for (; !results.empty(); results.pop_back()) {
    live.undo();
    CHECK(result_of(live.match()) == results.back());
  }
  live.undo();
  CHECK(live.replay().inputs.empty());
}

TEST_CASE("the timer in rise mode is never under three seconds") {
  Game game(make_setup({{"mode", "rise"}, {"rules", "retro"}, {"level", "30"}}));
  game.advance_to(1500);
  CHECK(game.rise_percent() == 50);
}

TEST_CASE("a piece from hold that has no room to spawn ends the game") {
  Game game(make_setup(
      {{"rules", "guideline"}, {"queue", "OI"}, {"board", tower("...#......", 21).notation()}}));
  play(game, {Hold});
  CHECK(game.ending() == Ending::ToppedOut);
}

}  // namespace
}  // namespace blocks
