// Tests the moves that taps can make in time, and the bot, the hints and the review that use them.
#include <doctest/doctest.h>

#include "coach/hint.hpp"
#include "coach/moves.hpp"
#include "coach/review.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

Setup nes_setup(int level, Fields fields) {
  fields["rules"] = "nes";
  fields["level"] = std::to_string(level);
  return make_setup(fields);
}

// Returns whether an I can be tapped into a well at the left wall.
bool reaches_left_well(int stack_height, const TapTiming& timing) {
  const Engine engine = engine_with("nes", "I", tower(".#########", stack_height));
  const Placement in_well = {{Shape::I, 1, -2, kRows - 4}};
  return find_taps(engine.rules(), Grid(engine.rules(), engine.board()), engine.piece(), timing,
                   in_well)
      .has_value();
}

TEST_CASE("a piece reaches the wall only if it is tapped there before it falls to the stack") {
  // The fifth tap is on frame 24, when the piece has fallen 12 rows and has 6 rows below it.
  CHECK(reaches_left_well(6, {2, 2, 0, 6}));
  CHECK_FALSE(reaches_left_well(7, {2, 2, 0, 6}));
  CHECK(reaches_left_well(8, {2, 2, 0, 5}));
  CHECK_FALSE(reaches_left_well(8, {2, 2, 2, 5}));
}

TEST_CASE("the console makes every move that the tap search finds") {
  int moves = 0;
  for (int seed = 0; seed < 120; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    Setup setup = nes_setup(random.below(20), {{"seed", std::to_string(seed)}});
    setup.gravity = seed % 10 != 0;
    setup.start.board = random_board(*setup.rules, random);
    Game start(setup);
    start.advance_to(start.frame_time(90 + random.below(12)));
    if (!start.engine().in_play()) continue;
    const Position position = position_of(start);
    const TapTiming timing = position.tapping.value_or(TapTiming{});
    for (const Move& move : legal_moves(position)) {
      const auto taps =
          find_taps(*setup.rules, position.stack.grid, position.piece, timing, move.placement);
      TapScheduler scheduler(taps.value_or(std::vector<Tap>{}), timing);
      Game game = start;
      while (game.engine().in_play()) {
        const ActionSet buttons = scheduler.next_buttons(game.engine().piece());
        for (const Action button : kButtons)
          game.apply(button, buttons.has(button) ? Stroke::ButtonDown : Stroke::ButtonUp);
        game.advance_to(game.next_frame_time());
      }
      REQUIRE(cells(*setup.rules, game.engine().piece()) ==
              cells(*setup.rules, move.placement.piece));
      ++moves;
    }
  }
  CHECK(moves > 1000);
}

TEST_CASE("the nes bot taps at its level's speed, and plays for quads") {
  for (const auto& [player, interval] : std::map<int, int>{{1, 15}, {5, 8}, {10, 5}}) {
    LiveMatch live(nes_setup(9, {{"player", std::to_string(player)}, {"seed", "1"}}));
    live.run_headless(100);
    int shortest = kMaxInt;
    int last_shift = -100;
    for (const Input& input : live.replay().inputs) {
      const bool is_shift = input.action == Left || input.action == Right;
      if (!is_shift || input.stroke != Stroke::ButtonDown) continue;
      const int frame = live.match().game().last_frame_at(input.time);
      shortest = std::min(shortest, frame - last_shift);
      last_shift = frame;
    }
    CHECK(shortest == interval);
    if (player == 10) CHECK(live.match().total().clears[4] >= 4);
  }
}

TEST_CASE("the nes bot moves a piece out of the stack, or tops out if it cannot") {
  LiveMatch freed(nes_setup(
      9, {{"player", "10"}, {"queue", "OO"}, {"board", tower("....#.....", 20).notation()}}));
  freed.run_headless(1);
  CHECK_FALSE(freed.match().over());
  LiveMatch stuck(nes_setup(9, {{"player", "10"}, {"board", tower(".########.", 20).notation()}}));
  stuck.run_headless(1);
  CHECK(stuck.match().game().ending() == Ending::ToppedOut);
}

TEST_CASE("a nes hint is a move that is still in reach") {
  Game game(nes_setup(19, {{"queue", "IO"}, {"board", tower(".#########", 4).notation()}}));
  const auto hint = [&] { return Planner(position_for_hint(game), kFullSearch).finish().best(); };
  const Move quad = hint();
  CHECK(lines_cleared(position_of(game), quad) == 4);
  CHECK(keys_for_hint(game, quad, {}) == Keys{Clockwise, Left, Left, Left, Left, Left, Floor});
  game.advance_to(game.frame_time(104));
  CHECK_FALSE(keys_for_hint(game, quad, {}));
  CHECK(lines_cleared(position_of(game), hint()) == 0);
  CHECK(keys_for_hint(game, hint(), {}));
}

TEST_CASE_FIXTURE(ScratchHome, "a nes hint says when the piece has fallen too far for it") {
  Rig rig("marathon --rules nes --level 19 --queue IO --board " +
          tower(".#########", 5).notation());
  rig.send("h");
  CHECK(rig.shows("clears four rows"));
  CHECK(rig.shows("← ← ↓_"));
  rig.wait(1850);
  CHECK(rig.shows("out of reach now"));
}

TEST_CASE("a nes review suggests only moves that are in reach, and counts no finesse") {
  int suggestions = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    const Replay replay = random_game({{"rules", "nes"}, {"level", "18"}}, seed, 300);
    Review review(replay);
    for (const Finding& finding : review.finish().findings()) {
      REQUIRE(finding.kind == Finding::Kind::Stack);
      REQUIRE(finding.engine.in_play());
      const Position position = position_of(finding.engine);
      CHECK(find_taps(*position.rules, position.stack.grid, position.piece, {3, 3, 6, 6},
                      finding.better_moves.front().placement));
      ++suggestions;
    }
  }
  CHECK(suggestions > 0);
}

TEST_CASE("a nes review does not take the wait for a piece to fall for a pause") {
  const Replay replay = load_replay("tests/golden/nes-sprint.replay");
  Review review(replay);
  for (const Finding& finding : review.finish().findings())
    CHECK(finding.kind != Finding::Kind::Pause);
}

}  // namespace
}  // namespace blocks
