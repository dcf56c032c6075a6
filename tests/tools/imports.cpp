// This tool imports another game's replay, plays the result, and compares every lock with a list
// that another simulator made. The list has a JSON object on each line.
//
//     make tests/tools/imports && tests/tools/imports GAME LOCKS.jsonl
#include <algorithm>
#include <cstdio>
#include <map>

#include "base/json.hpp"
#include "formats/notation.hpp"
#include "formats/playback.hpp"
#include "store/game_files.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

struct Lock {
  char piece = 0;
  // Rows count up from the floor.
  std::vector<std::array<int, 2>> cells{};
  int lines = 0;
  int spin = 0;
  int attack = 0;
  int sent = 0;
  std::vector<int> garbage_holes{};

  bool operator==(const Lock&) const = default;
};

// The locks are listed by round, and then by side.
using Locks = std::map<int, std::array<std::vector<Lock>, 2>>;

Locks listed_locks(const std::string& text) {
  const auto number = [](const json::Value& value) {
    return value.is_null() ? 0 : value.integer(0, kMaxInt);
  };
  Locks locks;
  for (const std::string_view line : split(trimmed(text), '\n')) {
    const json::Value entry = json::parse(line);
    Lock lock{.piece = entry["piece"].text().at(0),
              .lines = number(entry["lines"]),
              .spin = parse_choice(entry["spin"].text(), {"none", "mini", "full"}),
              .attack = number(entry["attack"]),
              .sent = number(entry[entry["sent"].is_null() ? "attack" : "sent"])};
    for (const json::Value& cell : entry["cells"].array())
      lock.cells.push_back({number(cell.array().at(0)), number(cell.array().at(1))});
    std::sort(lock.cells.begin(), lock.cells.end());
    for (const json::Value& hole : entry["garbage"].array())
      lock.garbage_holes.push_back(number(hole));
    locks[number(entry["round"])].at(number(entry["player"])).push_back(lock);
  }
  return locks;
}

// The game has just locked a piece, and `before` holds its totals from before that.
Lock latest_lock(const Game& game, const Stats& before, int events_before) {
  const TimedEvent<Locked> locked = game.events().latest<Locked>();
  const int attack = game.stats().attack - before.attack;
  Lock lock{.piece = letter_of(locked->piece.shape),
            .lines = locked->placed.clear.lines,
            .spin = static_cast<int>(locked->placed.clear.spin),
            .attack = attack,
            .sent = attack - (game.stats().cancelled - before.cancelled)};
  for (const Point cell : cells(game.engine().rules(), locked->piece))
    lock.cells.push_back({cell.x, kRows - 1 - cell.y});
  std::sort(lock.cells.begin(), lock.cells.end());
  for (const Event& event : game.events().since(events_before)) {
    const auto* raised = event.as<GarbageRaised>();
    for (int rows = raised != nullptr ? std::min(raised->rows, kRows) : 0; rows > 0; --rows) {
      const auto& row = game.engine().board()[kRows - rows];
      lock.garbage_holes.push_back(
          static_cast<int>(std::find(row.begin(), row.end(), kEmpty) - row.begin()));
    }
  }
  return lock;
}

Locks played_locks(const Replay& replay) {
  Locks locks;
  Match match(replay.setup);
  for (const Input& input : replay.inputs) {
    match.advance_to(input.time);
    const Game& game = match.game(input.side);
    const Stats before = game.stats();
    const int events_before = game.events().count();
    match.apply(input);
    if (game.stats().pieces > before.pieces)
      locks[match.round()][input.side].push_back(latest_lock(game, before, events_before));
  }
  return locks;
}

void compare_locks(const std::string& game_path, const std::string& list_path) {
  const Replay replay = parse_replay(format_replay(load_game(game_path).replay));
  Locks played = played_locks(replay);
  const Locks listed = listed_locks(file_contents(list_path));
  for (const auto& [round, sides] : listed) {
    // The list follows the file, in which the players change places between rounds.
    if (!std::is_permutation(sides.begin(), sides.end(), played[round].begin()))
      throw Error("round " + std::to_string(round + 1) + " differs");
  }
  if (played.size() != listed.size()) throw Error("it has more rounds than the list");
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: imports GAME LOCKS.jsonl\n", stderr);
    return 2;
  }
  try {
    blocks::compare_locks(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
    return 1;
  }
}
