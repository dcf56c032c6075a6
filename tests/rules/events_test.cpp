// Tests of the events that a game reports, and of start positions.
#include <doctest/doctest.h>

#include "search/planner.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

// Lists the events as text, such as "100 lock; 100 clear 4; ".
std::string describe_events(std::span<const Event> events) {
  using std::to_string;
  std::string text;
  for (const Event& event : events) {
    text += to_string(event.time);
    if (event.as<Locked>() != nullptr) text += " lock";
    if (const auto* data = event.as<Cleared>()) text += " clear " + to_string(data->clear.lines);
    if (const auto* data = event.as<LevelReached>()) text += " level " + to_string(data->level);
    if (const auto* data = event.as<GarbageSent>()) text += " sent " + to_string(data->rows);
    if (const auto* data = event.as<GarbageReceived>())
      text += " received " + to_string(data->rows);
    if (const auto* data = event.as<GarbageRaised>()) text += " raised " + to_string(data->rows);
    text += event.as<Ended>() != nullptr ? " end; " : "; ";
  }
  return text;
}

TEST_CASE("a game reports its locks, clears, levels and end, each with its time") {
  Game game(make_setup({{"rules", "arcade"},
                        {"lines", "8"},
                        {"queue", "II"},
                        {"board", tower("#########.", 9).notation()}}));
  for (const Ms time : {100, 250}) {
    game.advance_to(time);
    play(game, {Clockwise, RightWall, HardDrop});
  }
  CHECK(describe_events(game.events().since(0)) ==
        "100 lock; 100 clear 4; 250 lock; 250 clear 4; 250 level 2; 250 end; ");
  CHECK(describe_events(game.events().since(5)) == "250 end; ");
}

TEST_CASE("a Cleared event holds the full rows, including the piece's cells") {
  Game game(make_setup(
      {{"rules", "guideline"}, {"queue", "I"}, {"board", "JJJJ#####./.########./LLLLSSSSZ."}}));
  play(game, {Clockwise, RightWall, HardDrop});
  const auto cleared = game.events().latest<Cleared>();
  REQUIRE(cleared->clear.lines == 2);
  Board shown{};
  for (const Cleared::Line& line : std::span(cleared->lines).first(2))
    std::copy(line.cells.begin(), line.cells.end(), shown[line.y].begin());
  CHECK(format_board(game.engine().rules(), shown) == "JJJJ#####I/........../LLLLSSSSZI");
}

TEST_CASE("garbage is reported as it is sent, received and raised") {
  Match match(make_setup({{"mode", "versus"},
                          {"opponent", "human"},
                          {"queue", "I"},
                          {"board", tower("#########.", 5).notation()}}));
  for (const Action key : {Clockwise, RightWall, HardDrop}) match.apply({10, 0, key});
  match.apply({600, 1, HardDrop});
  CHECK(describe_events(match.game(0).events().since(0)) == "10 lock; 10 clear 4; 10 sent 4; ");
  CHECK(describe_events(match.game(1).events().since(0)) ==
        "10 received 4; 600 lock; 600 raised 4; ");
}

TEST_CASE("an event log counts every event, but retains only the latest") {
  EventLog log;
  for (int i = 0; i < 1000; ++i) log.add(i, LevelReached{i});
  CHECK(log.count() == 1000);
  CHECK(log.since(0).size() <= 2 * EventLog::kMinRetained);
  CHECK(log.since(1000 - EventLog::kMinRetained).front().time == 1000 - EventLog::kMinRetained);
  CHECK_FALSE(log.latest<Locked>());
}

TEST_CASE("a game can start with a held piece, a combo and back-to-back") {
  const Setup setup = make_setup({{"rules", "guideline"},
                                  {"queue", "O"},
                                  {"hold", "i"},
                                  {"combo", "3"},
                                  {"back-to-back", "on"},
                                  {"board", tower("#########.", 5).notation()}});
  Game game(make_setup(fields_of(setup)));
  play(game, {Hold, Clockwise, RightWall, HardDrop});
  const Clear clear = game.events().latest<Cleared>()->clear;
  CHECK(clear.lines == 4);
  CHECK(clear.combo == 3);
  CHECK(clear.back_to_back);
  for (const Fields& single_field :
       {Fields{{"hold", "T"}}, {{"combo", "1"}}, {{"back-to-back", "on"}}})
    CHECK(make_setup(single_field).start.is_custom());
}

TEST_CASE("the planner can start from a position that was filled in without a game") {
  const Rules& rules = rules_named("guideline");
  const Position start{
      .rules = &rules,
      .stack = {Grid(rules, parse_board(rules, "####....../###...####/####.#####"))},
      .piece = spawned(rules, Shape::S),
      .held = Shape::T,
      .can_hold = true,
      .strategy = Strategy::Attack};
  const Move move = Planner(start, kQuickSearch).finish().best();
  CHECK(move.hold);
  CHECK(move.placement.spin == Spin::Full);
}

}  // namespace
}  // namespace blocks
