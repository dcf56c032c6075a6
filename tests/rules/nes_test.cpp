// Tests the nes rules frame by frame. Frames are numbered from 1, and columns from 0.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "store/game_files.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

using Frames = std::vector<int>;

// A NesGame is a game under the nes rules that is played one frame at a time.
struct NesGame : Game {
  NesGame(const std::string& queue, int level, const BoardRows& rows = {}, int seed = 0)
      : Game(make_setup({{"rules", "nes"},
                         {"queue", queue},
                         {"level", std::to_string(level)},
                         {"board", rows.notation()},
                         {"seed", std::to_string(seed)}})) {
    advance_to(1);
  }

  int frame() const { return last_frame_at(time()); }
  void run(int frames) { advance_to(frame_time(frame() + frames)); }
  void hold(Action button) { apply(button, Stroke::ButtonDown); }
  void release(Action button) { apply(button, Stroke::ButtonUp); }

  // Taps a button, and lets each tap take effect.
  void tap(Action button, int times = 1) {
    for (int i = 0; i < times; ++i) apply(button, Stroke::Press);
    run(2 * times);
  }

  int left_column() const {
    int column = kColumns;
    for (const Point& p : cells(engine().rules(), engine().piece())) column = std::min(column, p.x);
    return column;
  }

  // Runs some frames, and returns those in which the piece shifted or fell.
  Frames moves_in(int frames, int Piece::*coordinate) {
    Frames moves;
    for (int i = 0; i < frames; ++i) {
      const int before = engine().piece().*coordinate;
      run(1);
      if (engine().piece().*coordinate != before) moves.push_back(frame());
    }
    return moves;
  }

  int run_to_lock() {
    while (engine().in_play()) run(1);
    return frame();
  }

  // Returns the length of the wait between two pieces.
  int run_to_spawn() {
    const int start = frame();
    while (!engine().in_play() && !over()) run(1);
    return frame() - start;
  }
};

BoardRows nes_stack_after(const std::string& piece, const Keys& taps) {
  NesGame game(piece, 19);
  for (const Action button : taps) game.tap(button);
  game.run_to_lock();
  return stack_rows(game.engine());
}

TEST_CASE("nes pieces spawn flat side up, and rotate about their pivot") {
  CHECK(nes_stack_after("T", {}) == BoardRows{"....###...", ".....#...."});
  CHECK(nes_stack_after("T", {Clockwise}) == BoardRows{".....#....", "....##....", ".....#...."});
  CHECK(nes_stack_after("J", {Counterclockwise}) ==
        BoardRows{".....##...", ".....#....", ".....#...."});
  CHECK(nes_stack_after("L", {Clockwise, Clockwise}) == BoardRows{"......#...", "....###..."});
  CHECK(nes_stack_after("O", {Clockwise}) == tower("....##....", 2));
  for (const Action rotation : {Clockwise, Counterclockwise}) {
    CHECK(nes_stack_after("I", {rotation}) == tower(".....#....", 4));
    CHECK(nes_stack_after("S", {rotation}) == BoardRows{".....#....", ".....##...", "......#..."});
    CHECK(nes_stack_after("Z", {rotation}) == BoardRows{"......#...", ".....##...", ".....#...."});
  }
}

TEST_CASE("nes has no kicks, hard drop, hold or 180") {
  CHECK(nes_stack_after("I", {Clockwise, Left, Left, Left, Left, Left, Clockwise}) ==
        tower("#.........", 4));
  NesGame game("T", 0);
  for (const Action action : {HardDrop, Hold, HalfTurn, LeftWall, Floor})
    CHECK_FALSE(game.apply(action, Stroke::Press));
}

TEST_CASE("the first nes piece waits 96 frames, and then falls at its level's speed") {
  for (const auto& [level, frames] :
       std::map<int, int>{{0, 48}, {8, 8}, {9, 6}, {12, 5}, {13, 4}, {18, 3}, {19, 2}}) {
    const Frames expected = {97, 97 + frames, 97 + 2 * frames};
    CHECK(NesGame("T", level).moves_in(expected.back(), &Piece::y) == expected);
  }
  CHECK(nes_frames_per_row(28) == 2);
  CHECK(nes_frames_per_row(29) == 1);
}

TEST_CASE("nes DAS shifts at once, after 16 frames, and then every 6") {
  NesGame game("O", 0);
  game.hold(Left);
  CHECK(game.moves_in(60, &Piece::x) == Frames{1, 17, 23, 29});
}

TEST_CASE("a button that is down at time 0 was held through the countdown") {
  Game game(make_setup({{"rules", "nes"}, {"queue", "T"}}));
  game.apply(Clockwise, Stroke::ButtonDown);
  game.advance_to(100);
  CHECK(game.engine().piece().turn == 0);
}

TEST_CASE("a blocked nes shift charges DAS, so the piece tucks in as soon as it can") {
  NesGame game("O", 19, {"...#......", "..........", ".........."});
  // The O falls on frames 97, 99 and so on. It is beside the overhang from 129 until 131.
  game.run(129);
  game.hold(Left);
  CHECK(game.moves_in(2, &Piece::x).empty());
  CHECK(game.moves_in(2, &Piece::x) == Frames{132});
}

TEST_CASE("the nes DAS charge is kept from one piece to the next") {
  NesGame game("OO", 19);
  game.hold(Right);
  game.run_to_lock();
  game.run_to_spawn();
  const int spawn = game.frame();
  CHECK(game.moves_in(13, &Piece::x) == Frames{spawn + 1, spawn + 7, spawn + 13});
}

TEST_CASE("a nes soft drop falls every other frame, and each piece needs a new press") {
  NesGame game("OO", 0);
  game.hold(SoftDrop);
  CHECK(game.moves_in(8, &Piece::y) == Frames{3, 5, 7});
  CHECK(game.run_to_lock() == 39);
  game.run_to_spawn();
  CHECK(game.moves_in(47, &Piece::y).empty());
}

TEST_CASE("nes soft drop points are added as the console adds them") {
  NesGame game("OOO", 0);
  std::vector<std::int64_t> scores;
  for (int piece = 0; piece < 3; ++piece) {
    game.hold(SoftDrop);
    game.run_to_lock();
    game.release(SoftDrop);
    game.run_to_spawn();
    scores.push_back(game.engine().score());
  }
  // The drops are of 18, 16 and 14 rows. The console reads 18 as 0x12, and 0x22 + 14 as 0x30.
  CHECK(scores == std::vector<std::int64_t>{12, 22, 30});
}

TEST_CASE("the nes entry delay grows with the height of the lock") {
  for (const auto& [height, delay] :
       std::map<int, int>{{0, 10}, {1, 12}, {4, 12}, {5, 14}, {9, 16}, {13, 18}, {16, 18}}) {
    NesGame game("OO", 19, tower("....#.....", height));
    game.run_to_lock();
    CHECK(game.run_to_spawn() == delay);
  }
}

TEST_CASE("a nes line clear adds 17 to 20 frames, by the console's frame counter") {
  Frames waits;
  for (int seed = 0; seed < 4; ++seed) {
    NesGame game("OO", 19, {"####..####"}, seed);
    CHECK(game.run_to_lock() == 133);
    CHECK(game.engine().score() == 40 * 20);
    waits.push_back(game.run_to_spawn());
  }
  CHECK(waits == Frames{28, 27, 30, 29});
}

TEST_CASE("the first nes level transition depends on the start level") {
  const auto level_at = rules_named("nes").level_at;
  for (const auto& [start, lines] :
       std::map<int, int>{{0, 10}, {9, 100}, {15, 100}, {16, 110}, {18, 130}, {19, 140}}) {
    CHECK(level_at(start, lines - 1) == start);
    CHECK(level_at(start, lines) == start + 1);
    CHECK(level_at(start, lines + 10) == start + 2);
  }
}

TEST_CASE("a nes clear scores at the level after it, and the score stops at 999,999") {
  const auto score_after_quad = [](std::int64_t score) {
    Engine engine = engine_with("nes", "I", tower("#####.####", 4), 18);
    engine.set_score(score);
    engine.apply(Clockwise);
    NesConsole console(0, /*gravity=*/true);
    while (engine.in_play()) console.step(engine);
    return engine.score();
  };
  CHECK(score_after_quad(0) == 22'800);
  CHECK(score_after_quad(990'000) == 999'999);
  CHECK(rules_named("nes").clear_points({.lines = 4}, 18, 19) == 24'000);
}

TEST_CASE("the nes randomiser seldom repeats a piece, and has the console's bias") {
  constexpr int kDraws = 64'000;
  // After each shape, this many of the 64 pairs of rolls give the same shape again.
  constexpr std::array kRepeatsIn64 = {2, 4, 2, 4, 2, 2, 2};
  Random random(1);
  for (int index = 0; index < kShapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    std::array<int, kShapes> counts{};
    for (int i = 0; i < kDraws; ++i)
      ++counts[static_cast<int>(rules_named("nes").draw(random, shape))];
    CHECK_MESSAGE(std::abs(counts[index] - 1000 * kRepeatsIn64[index]) < 250, index);
    for (int other = 0; other < kShapes; ++other) {
      if (other != index) CHECK((counts[other] > 9500 && counts[other] < 12'500));
    }
  }
}

TEST_CASE("a nes piece that spawns in the stack tops out only if it locks there") {
  const BoardRows rows = tower("....#.....", 20);
  NesGame stuck("O", 19, rows);
  stuck.run(96);
  CHECK_FALSE(stuck.over());
  stuck.run(1);
  CHECK(stuck.ending() == Ending::ToppedOut);

  NesGame freed("O", 19, rows);
  freed.tap(Right);
  CHECK(freed.run_to_lock() == 133);
  CHECK_FALSE(freed.over());
}

TEST_CASE("a nes tap shifts once, and a burst of taps loses none") {
  NesGame game("O", 0);
  game.apply(Left, Stroke::Unknown);
  CHECK(game.moves_in(30, &Piece::x) == Frames{1});
  for (int i = 0; i < 4; ++i) game.apply(Right, Stroke::Unknown);
  CHECK(game.moves_in(30, &Piece::x) == Frames{31, 33, 35, 37});
  game.apply(SoftDrop, Stroke::Unknown);
  game.run(10);
  CHECK(game.engine().piece().y > spawned(game.engine().rules(), Shape::O).y);
  CHECK(game.stats().keys == 6);
}

TEST_CASE("taps that are left over at a nes spawn do not move the new piece") {
  NesGame game("OO", 19);
  game.run_to_lock();
  for (int i = 0; i < 20; ++i) game.apply(Left, Stroke::Unknown);
  game.run_to_spawn();
  game.run(10);
  CHECK(game.left_column() == 4);
}

TEST_CASE("between two nes pieces, a position shows only the preview") {
  Match match(make_setup({{"rules", "nes"}, {"level", "19"}, {"queue", "OTS"}}));
  match.advance_to(match.game().frame_time(135));
  REQUIRE_FALSE(match.game().engine().in_play());
  CHECK(format_queue(snapshot_position(match, QueueExtent::Previews).queue) == "T");
  CHECK(position_of(match.game()).piece.shape == Shape::T);
  CHECK(position_of(match.game()).previews.empty());
}

TEST_CASE("undo and redo work in the wait between two nes pieces") {
  LiveMatch live(make_setup({{"mode", "zen"}, {"rules", "nes"}, {"level", "19"}, {"queue", "OT"}}));
  live.advance_to(100);
  live.press(0, Left, Stroke::Press);
  live.advance_to(live.match().game().frame_time(135));
  live.undo();
  CHECK(stack_rows(live.match().game().engine()).empty());
  live.redo();
  CHECK(stack_rows(live.match().game().engine()) == tower("...##.....", 2));
  CHECK(Playback(live.replay_with_result()).verify() == "");
}

TEST_CASE("the golden nes replays of every mode still give their results") {
  for (const Mode& mode : modes()) {
    const Replay replay = load_replay("tests/golden/nes-" + std::string(mode.name) + ".replay");
    CHECK(replay.setup.rules == find_rules("nes", 1));
    CHECK(replay.setup.mode == &mode);
    CHECK_MESSAGE(Playback(replay).verify() == "", mode.name);
  }
}

}  // namespace
}  // namespace blocks
