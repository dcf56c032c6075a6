#include "tests/support/boards.hpp"

#include <algorithm>

namespace blocks {

std::string Drawn::joined() const { return blocks::joined({begin(), end()}, "/"); }

std::ostream& operator<<(std::ostream& out, const Drawn& rows) {
  for (const std::string& row : rows) out << '\n' << row;
  return out << '\n';
}

const Rules& rules_named(std::string_view name) { return row_named(rule_sets(), name); }

Engine position(std::string_view rules, std::string_view queue, const Drawn& rows, int level) {
  const Rules& chosen = rules_named(rules);
  const std::vector<Shape> shapes = parse_queue(queue);
  Engine engine(chosen, {1, std::max(level, chosen.first_level), level >= 0,
                         parse_board(chosen, rows.joined()), shapes});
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
  int frames = 1;
  while (!engine.tick().locked && frames < 10'000) ++frames;
  return frames;
}

Drawn stack(const Engine& engine) {
  std::string text = format_board(engine.rules(), engine.board());
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c >= 'A'; }, '#');
  const Words rows = split(text, '/');
  return {rows.begin(), rows.end()};
}

Drawn tower(const std::string& row, int height) {
  Drawn rows;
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
  const int density = 15 + random.below(60);
  for (int y = kRows - height; y < kRows; ++y) {
    for (int x = 0; x < rules.width; ++x)
      board[y][x] = random.below(100) < density ? kStone : kEmpty;
    board[y][random.below(rules.width)] = kEmpty;
  }
  return board;
}

Replay random_game(const Fields& fields, std::uint64_t seed, int inputs) {
  Setup setup = make_setup(fields);
  setup.seed = seed;
  LiveMatch live(setup);
  Random random(seed);
  for (int i = 0; i < inputs; ++i) {
    live.advance_to(live.match().time() + random.below(4) * random.below(150));
    const int side = setup.mode->versus() && !setup.opponent_bot_level() ? random.below(2) : 0;
    const Action action = random_action(random);
    live.press(side, action, static_cast<Stroke>(random.below(3)));
  }
  return live.replay_with_result();
}

}  // namespace blocks
