#include "store/archive.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

namespace blocks {
namespace {

bool path_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

// Games in which no key was pressed are counted separately, so they never displace a real game.
// Only the latest of them stays.
void prune_folder(const std::string& folder, const std::vector<std::string>& protected_names) {
  std::size_t games = 0;
  std::size_t games_without_keys = 0;
  for (const DatedFile& file : reversed(list_files(folder, kReplaySuffix))) {
    const ReplayFileKind kind = classify_replay(file.path);
    bool over_limit = false;
    if (kind == ReplayFileKind::Game || kind == ReplayFileKind::Empty) {
      ++games;
      over_limit = games > Archive::kMaxRecentReplays;
    } else if (kind == ReplayFileKind::NoKeys) {
      ++games_without_keys;
      over_limit = games_without_keys > 1;
    }
    const bool in_use =
        std::count(protected_names.begin(), protected_names.end(), file_name(file.path)) > 0;
    if (over_limit && !in_use) unlink(file.path.c_str());
  }
}

}  // namespace

Archive::Archive(const Folders& folders)
    : replay_folder_(path_in(folders.data, "replays")),
      bot_folder_(path_in(folders.data, "bot")),
      imported_folder_(path_in(folders.data, "imported")),
      journal_folder_(path_in(folders.state, "unfinished")) {}

std::string Archive::replay_path(std::string_view name) const {
  std::string path = path_in(replay_folder_, name);
  if (!has_generated_name(name) || path_exists(path)) return path;
  if (path_exists(imported_path(name))) return imported_path(name);
  for (const DatedFile& file : list_files(replay_folder_, kReplaySuffix)) {
    if (names_same_game(file.path, name)) return file.path;
  }
  return path;
}

// The game never corrects the date of a file that the player has renamed, so a future date
// could make it stay the latest for years. Such a file is therefore only a last resort.
std::string Archive::last_game_path() const {
  std::string last_resort;
  for (const DatedFile& file : reversed(played_files())) {
    const ReplayFileKind kind = classify_replay(file.path);
    if (kind == ReplayFileKind::Empty) continue;
    if (kind != ReplayFileKind::Foreign || !file.in_future()) return file.path;
    if (last_resort.empty()) last_resort = file.path;
  }
  if (last_resort.empty()) throw Error("there is no last game: you have not played one yet");
  return last_resort;
}

std::vector<std::string> Archive::replay_paths() const {
  std::vector<std::string> paths;
  for (const DatedFile& file : reversed(list_files(replay_folder_, kReplaySuffix)))
    paths.push_back(file.path);
  return paths;
}

std::string Archive::save(const std::string& name, const Replay& replay) const {
  fix_future_dates();
  std::string path = path_in(replay_folder_, name);
  save_replay(path, replay);
  return path;
}

// Only a file with a generated name is ever pruned, so any other name is safe.
std::string Archive::keep_permanently(const std::string& name) const {
  if (!has_generated_name(name)) return name;
  std::string new_name = name;
  new_name.insert(new_name.size() - kReplaySuffix.size(), "-kept");
  const std::string from = path_in(replay_folder_, name);
  const std::string to = path_in(replay_folder_, new_name);
  if (path_exists(to)) throw FileError("write", to, EEXIST);
  if (std::rename(from.c_str(), to.c_str()) != 0) throw FileError("rename", from, errno);
  return new_name;
}

void Archive::prune(const Scores& scores) const {
  prune_folder(replay_folder_, scores.replays_in_use());
}

std::string Archive::save_bot_game(const Replay& replay) const {
  fix_future_dates();
  const std::string name = new_game_name(replay.setup);
  std::string path = path_in(bot_folder_, name);
  save_replay(path, replay);
  prune_folder(bot_folder_, {name});
  return path;
}

std::string Archive::imported_path(std::string_view name) const {
  return path_in(imported_folder_, name);
}

Journal Archive::new_journal(const Setup& setup) const {
  return {journal_folder_, new_game_name(setup)};
}

std::vector<std::string> Archive::unfinished_paths() const {
  std::vector<std::string> paths;
  std::vector<std::string> paths_without_keys;
  for (const DatedFile& file : reversed(list_files(journal_folder_, kReplaySuffix))) {
    const ReplayFileKind kind = classify_replay(file.path);
    if (!has_generated_name(file.path) || kind == ReplayFileKind::Empty) continue;
    const bool being_played = !Journal(file.path).try_lock();
    if (being_played) continue;
    if (kind == ReplayFileKind::NoKeys) {
      paths_without_keys.push_back(file.path);
    } else {
      paths.push_back(file.path);
    }
  }
  paths.insert(paths.end(), paths_without_keys.begin(), paths_without_keys.end());
  return paths;
}

std::optional<std::string> Archive::prune_journals() const {
  std::vector<std::string> games_oldest_first;
  std::string latest_without_keys;
  for (const DatedFile& file : list_files(journal_folder_, kReplaySuffix)) {
    Journal journal(file.path);
    if (!journal.try_lock()) continue;
    const ReplayFileKind kind = classify_replay(file.path);
    if (kind == ReplayFileKind::Game) {
      games_oldest_first.push_back(file.path);
    } else if (kind == ReplayFileKind::Empty) {
      journal.discard();
    } else if (kind == ReplayFileKind::NoKeys) {
      if (!latest_without_keys.empty()) unlink(latest_without_keys.c_str());
      latest_without_keys = file.path;
    }
  }
  if (games_oldest_first.size() <= kMaxUnfinishedGames) return std::nullopt;
  return move_to_replays(games_oldest_first.front());
}

// Returns the new path, or nothing if another copy of the game has just moved the journal.
std::optional<std::string> Archive::move_to_replays(const std::string& journal_path) const {
  const std::optional<std::string> text = read_file(journal_path, kMaxReplayBytes);
  if (!text) return std::nullopt;
  const std::string new_path = path_in(replay_folder_, file_name(journal_path));
  // The replay already exists if the game was finished but its score could not be saved.
  if (!path_exists(new_path)) {
    replace_file(new_path, *text, kMaxReplayBytes);
    copy_date(journal_path, new_path);
  }
  unlink(journal_path.c_str());
  return new_path;
}

void Archive::fix_future_dates() const {
  std::vector<DatedFile> future_files;
  for (const DatedFile& file : played_files()) {
    if (file.in_future() && has_generated_name(file.path)) future_files.push_back(file);
  }
  set_dates_to_now(future_files);
}

std::vector<DatedFile> Archive::played_files() const {
  std::vector<DatedFile> files;
  for (const std::string& folder : {replay_folder_, bot_folder_, journal_folder_}) {
    for (DatedFile& file : list_files(folder, kReplaySuffix)) files.push_back(std::move(file));
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace blocks
