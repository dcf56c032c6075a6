// This file builds the boards, engines and random games that tests start from.
#include "tests/support/boards.hpp"

#include <algorithm>

namespace blocks {

std::string BoardRows::notation() const { return blocks::joined({begin(), end()}, "/"); }

std::ostream& operator<<(std::ostream& out, const BoardRows& rows) {
  for (const std::string& row : rows) out << '\n' << row;
  return out << '\n';
}

const Rules& rules_named(std::string_view name) { return row_named(all_rule_sets(), name); }

Engine engine_with(std::string_view rules_name, std::string_view queue, const BoardRows& rows,
                   std::optional<int> fixed_level) {
  const Rules& rules = rules_named(rules_name);
  const std::vector<Shape> shapes = parse_queue(queue);
  const std::uint64_t seed = 1;
  const int level = std::max(fixed_level.value_or(0), rules.first_level);
  Engine engine(
      rules, {seed, level, fixed_level.has_value(), parse_board(rules, rows.notation()), shapes});
  engine.spawn();
  return engine;
}

Outcome play(Engine& engine, const Keys& keys) {
  Outcome outcome;
  for (const Action key : keys) {
    outcome = engine.apply(key);
    if (outcome.locked) engine.spawn();
  }
  return outcome;
}

int frames_to_lock(Engine& engine) {
  constexpr int kMaxFrames = 10'000;
  int frames = 1;
  while (!engine.tick().locked && frames < kMaxFrames) ++frames;
  return frames;
}

BoardRows stack_rows(const Engine& engine) {
  std::string text = format_board(engine.rules(), engine.board());
  for (char& cell : text) {
    const bool is_piece_letter = cell >= 'A';
    if (is_piece_letter) cell = '#';
  }
  const Words rows = split(text, '/');
  return {rows.begin(), rows.end()};
}

BoardRows tower(const std::string& row, int height) {
  BoardRows rows;
  rows.assign(height, row);
  return rows;
}

void play(Game& game, const Keys& keys, Stroke stroke) {
  for (const Action key : keys) game.apply(key, stroke);
}

Action random_action(Random& random) { return static_cast<Action>(random.below(kActions)); }

Board random_board(const Rules& rules, Random& random) {
  Board board{};
  const int height = random.below(kRows);
  const int percent_filled = 15 + random.below(60);
  for (int y = kRows - height; y < kRows; ++y) {
    for (int x = 0; x < rules.width; ++x)
      board[y][x] = random.below(100) < percent_filled ? kStone : kEmpty;
    board[y][random.below(rules.width)] = kEmpty;
  }
  return board;
}

Replay random_game(const Fields& setup_fields, std::uint64_t seed, int input_count) {
  Setup setup = make_setup(setup_fields);
  setup.seed = seed;
  LiveMatch live(setup);
  Random random(seed);
  const bool two_humans = setup.mode->versus() && !setup.opponent_bot_level();
  for (int i = 0; i < input_count; ++i) {
    // The first factor is often zero, so many inputs arrive at the same moment.
    live.advance_to(live.match().time() + random.below(4) * random.below(150));
    const int side = two_humans ? random.below(2) : 0;
    const Action action = random_action(random);
    live.press(side, action, static_cast<Stroke>(random.below(3)));
  }
  return live.replay_with_result();
}

}  // namespace blocks
