// Tests of the properties that hold in every game, whatever keys are pressed.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

int count_filled(const Board& board) {
  int count = 0;
  for (const auto& row : board)
    count += kColumns - static_cast<int>(std::count(row.begin(), row.end(), kEmpty));
  return count;
}

// The lower half of the board is full except for three columns, so that random play clears lines.
Board board_with_open_well(const Rules& rules, Random& random) {
  Board board{};
  const int gap = random.below(rules.width - 2);
  for (int y = kRows / 2; y < kRows; ++y) {
    for (int x = 0; x < rules.width; ++x) board[y][x] = x >= gap && x < gap + 3 ? kEmpty : kStone;
  }
  return board;
}

void check_invariants(const Engine& engine, int cells_at_start) {
  const Rules& rules = engine.rules();
  const int expected_cells = cells_at_start + 4 * engine.pieces() - rules.width * engine.lines();
  // Without lock out, it is the Game that keeps the cells above the board.
  if (rules.lock_out && engine.top_out() != TopOut::Overflow)
    REQUIRE(count_filled(engine.board()) == expected_cells);
  if (engine.in_play() && rules.block_out) REQUIRE(fits(rules, engine.board(), engine.piece()));
  REQUIRE(std::none_of(engine.board().begin(), engine.board().end(), [&](const auto& row) {
    return std::count(row.begin(), row.end(), kEmpty) == kColumns - rules.width;
  }));
}

TEST_CASE("random play conserves cells, never overlaps and leaves no full row") {
  for (const Rules& rules : all_rule_sets()) {
    int lines = 0;
    for (int seed = 0; seed < 150; ++seed) {
      INFO(rules.name, " seed ", seed);
      Random random(seed);
      const Board board =
          seed % 3 == 0 ? random_board(rules, random) : board_with_open_well(rules, random);
      Engine engine(rules, {random.next(), rules.first_level + random.below(22), false, board});
      for (engine.spawn(); engine.in_play();) {
        const std::int64_t score = engine.score();
        const Outcome outcome =
            random.below(2) == 0 ? engine.tick() : engine.apply(random_action(random));
        if (outcome.locked) engine.spawn();
        check_invariants(engine, count_filled(board));
        REQUIRE(engine.score() >= score);
      }
      REQUIRE(engine.top_out() != TopOut::None);
      lines += engine.lines();
    }
    CHECK(lines > 10);
  }
}

TEST_CASE("the same inputs give the same game, whatever the size of the time steps") {
  for (const Rules& rules : all_rule_sets()) {
    for (const Mode& mode : modes()) {
      const Fields fields = {{"mode", std::string(mode.name)}, {"rules", std::string(rules.name)}};
      const Replay replay = random_game(fields, 7, 200);
      Match match(replay.setup);
      for (const Input& input : replay.inputs) {
        while (match.time() + 7 < input.time) match.advance_to(match.time() + 7);
        REQUIRE(match.apply(input));
      }
      match.advance_to(replay.duration);
      CHECK(result_of(match) == replay.result);
      CHECK(random_game(fields, 8, 200).result != replay.result);
    }
  }
}

// Repeats the keys in bursts of `keys_at_once`, with `frames_between` frames after each burst.
// Returns the number of frames until the piece locks.
int frames_until_lock(Engine& engine, const Keys& keys, int keys_at_once, int frames_between) {
  int frames = 0;
  for (std::size_t next = 0; frames < 100'000;) {
    for (int i = 0; i < keys_at_once; ++i) engine.apply(keys[next++ % keys.size()]);
    for (int i = 0; i < frames_between; ++i) {
      ++frames;
      if (!engine.in_play() || engine.tick().locked) return frames;
    }
  }
  return frames;
}

TEST_CASE("the known ways to stall a piece end in a lock, and earn few points") {
  for (const char* rules : {"retro", "arcade"}) {
    Engine engine = engine_with(rules, "T");
    const Keys keys = {Floor, Clockwise, Counterclockwise, Floor, Counterclockwise, Clockwise};
    CHECK(frames_until_lock(engine, keys, 1, 5) < 10 * kFramesPerSecond);
  }
  for (const Action down : {SoftDrop, Floor}) {
    Engine engine = engine_with("guideline", "T");
    engine.apply(Floor);
    CHECK(frames_until_lock(engine, {down, HalfTurn, HalfTurn}, 3, 9) < 5 * kFramesPerSecond);
    CHECK(engine.score() == 20 + 8);
  }
}

// A player stalls by repeating a few keys, so this test repeats short random sequences.
TEST_CASE("whatever the keys, a piece locks in bounded time and earns bounded points") {
  for (const Rules& rules : all_rule_sets()) {
    // Hold allows a second piece, and each upward kick can raise a piece by two rows.
    const int rows = 2 * (kRows + 2 * rules.most_lifts);
    const int row_frames = fall_period(rules, rules.first_level) / kUnitsPerFrame;
    const int max_frames = rows * (row_frames + (Engine::kLockResets + 1) * rules.lock_frames);
    for (int seed = 0; seed < 1500; ++seed) {
      INFO(rules.name, " seed ", seed);
      Random random(seed);
      Engine engine(rules, {.seed = random.next(),
                            .level = rules.first_level,
                            .board = seed % 2 == 0 ? random_board(rules, random) : Board{}});
      engine.spawn();
      Keys keys(2 + random.below(6));
      for (Action& key : keys) {
        do key = random_action(random);
        while (key == HardDrop);
      }
      REQUIRE(frames_until_lock(engine, keys, 1 + random.below(7), 1 + random.below(12)) <=
              max_frames);
      constexpr int kTSpinPoints = 400;
      if (engine.lines() == 0) REQUIRE(engine.score() <= rows + kTSpinPoints);
    }
  }
}

}  // namespace
}  // namespace blocks
