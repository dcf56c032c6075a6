#include "store/import_library.hpp"

#include <unistd.h>

#include "store/history.hpp"

namespace blocks {

const Imports& ImportLibrary::load() {
  notices_.try_or_log([&] { file_.load(); });
  return file_.get();
}

ImportLibrary::Added ImportLibrary::add(const LoadedGame& game) {
  const Replay& replay = game.replay;
  if (!replay.setup.source)
    throw Error("cannot import " + game.name + ": it is a replay from blocks itself");
  StoredImport stored{.fingerprint = fingerprint_of(replay), .players = players_of(replay.setup)};
  const StoredImport* old = get().find(stored.fingerprint);
  Added added{
      old != nullptr ? old->replay_name() : imported_game_name(replay.setup, stored.fingerprint),
      old == nullptr};
  const std::string path = archive_.imported_path(added.replay_name);
  // A game that has lost its replay, or the record of a side, is saved again.
  if (old != nullptr && old->players.size() == stored.players.size() && is_regular_file(path))
    return added;

  for (int side = 0; side < replay.setup.sides(); ++side) {
    const std::optional<GameRecord> record =
        game_record_of(with_side_first(replay, side), added.replay_name);
    if (!record) throw Error("cannot import " + game.name + ": the game is not finished");
    stored.records.push_back(*record);
  }
  save_replay(path, replay);
  file_.change([stored](Imports& imports) { imports.add(stored); });
  return added;
}

void ImportLibrary::remove(const std::string& replay_name) {
  const std::string path = archive_.imported_path(file_name(replay_name));
  file_.change([replay_name](Imports& imports) { imports.remove(replay_name); },
               [path] {
                 if (!is_protected(path)) unlink(path.c_str());
               });
}

}  // namespace blocks
