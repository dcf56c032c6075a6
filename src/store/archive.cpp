#include "store/archive.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

namespace blocks {
namespace {

// Of the games without a key only the latest stays, and it takes no real one's place.
void prune_folder(const std::string& folder, const std::vector<std::string>& in_use) {
  std::size_t games = 0;
  std::size_t keyless = 0;
  for (const DatedFile& file : reversed(list_files(folder, kReplaySuffix))) {
    const ReplayFileKind holds = classify_replay(file.path);
    const bool game = holds == ReplayFileKind::Game || holds == ReplayFileKind::Nothing;
    const bool spare =
        game ? ++games > Archive::kRecent : holds == ReplayFileKind::NoKeys && ++keyless > 1;
    const bool used = std::find(in_use.begin(), in_use.end(), file_name(file.path)) != in_use.end();
    if (spare && !used) unlink(file.path.c_str());
  }
}

}  // namespace

Archive::Archive(const Folders& folders)
    : replays_(path_in(folders.data, "replays")),
      bot_games_(path_in(folders.data, "bot")),
      journals_(path_in(folders.state, "unfinished")) {}

std::string Archive::replay_path(std::string_view name) const {
  std::string path = path_in(replays_, name);
  if (mode_in_name(name) == nullptr || access(path.c_str(), F_OK) == 0) return path;
  for (const DatedFile& file : list_files(replays_, kReplaySuffix)) {
    if (same_game_name(file.path, name)) return file.path;
  }
  return path;
}

// A file that is not ours to date anew may lie in the future for years.
std::string Archive::last() const {
  std::string otherwise;
  for (const DatedFile& file : reversed(all_files())) {
    const ReplayFileKind holds = classify_replay(file.path);
    if (holds == ReplayFileKind::Nothing) continue;
    if (holds != ReplayFileKind::Foreign || !file.in_future()) return file.path;
    if (otherwise.empty()) otherwise = file.path;
  }
  if (otherwise.empty()) throw Error("there is no last game: none has been played yet");
  return otherwise;
}

void Archive::save(const std::string& name, const Replay& replay) const {
  fix_future_dates();
  save_replay(path_in(replays_, name), replay);
}

std::vector<std::string> Archive::replays() const {
  std::vector<std::string> paths;
  for (const DatedFile& file : reversed(list_files(replays_, kReplaySuffix)))
    paths.push_back(file.path);
  return paths;
}

std::string Archive::keep_permanently(const std::string& name) const {
  if (mode_in_name(name) == nullptr) return name;  // it is safe as it is
  std::string kept = name;
  kept.insert(kept.size() - kReplaySuffix.size(), "-kept");
  const std::string from = path_in(replays_, name);
  const std::string to = path_in(replays_, kept);
  if (access(to.c_str(), F_OK) == 0) throw FileError("write", to, EEXIST);
  if (std::rename(from.c_str(), to.c_str()) != 0) throw FileError("rename", from, errno);
  return kept;
}

void Archive::prune(const Scores& scores) const { prune_folder(replays_, scores.replays_in_use()); }

std::string Archive::save_bot_game(const Replay& replay) const {
  fix_future_dates();
  const std::string name = new_game_name(replay.setup);
  save_replay(path_in(bot_games_, name), replay);
  prune_folder(bot_games_, {name});
  return path_in(bot_games_, name);
}

Journal Archive::new_journal(const Setup& setup) const { return {journals_, new_game_name(setup)}; }

std::vector<std::string> Archive::unfinished() const {
  std::vector<std::string> paths;
  std::ptrdiff_t games = 0;
  for (const DatedFile& file : list_files(journals_, kReplaySuffix)) {
    const ReplayFileKind holds = classify_replay(file.path);
    const bool named = mode_in_name(file.path) != nullptr;
    if (!named || holds == ReplayFileKind::Nothing || !Journal(file.path).try_lock()) continue;
    paths.insert(paths.begin() + (holds == ReplayFileKind::NoKeys ? games : 0), file.path);
    if (holds != ReplayFileKind::NoKeys) ++games;
  }
  return paths;
}

std::optional<std::string> Archive::prune_journals() const {
  std::vector<std::string> games;  // the oldest first
  std::string keyless;
  for (const DatedFile& file : list_files(journals_, kReplaySuffix)) {
    Journal journal(file.path);
    if (!journal.try_lock()) continue;
    const ReplayFileKind holds = classify_replay(file.path);
    if (holds == ReplayFileKind::Game) games.push_back(file.path);
    if (holds == ReplayFileKind::Nothing) journal.discard();
    if (holds == ReplayFileKind::NoKeys) unlink(std::exchange(keyless, file.path).c_str());
  }
  if (games.size() <= kUnfinished) return std::nullopt;
  const std::string moved = path_in(replays_, file_name(games.front()));
  const std::optional<std::string> text = read_file(games.front(), kMaxReplayBytes);
  if (!text) return std::nullopt;                       // another copy has just moved it
  const bool filed = access(moved.c_str(), F_OK) == 0;  // whole, but its score was not saved
  if (!filed) {
    replace_file(moved, *text, kMaxReplayBytes);
    copy_date(games.front(), moved);
  }
  unlink(games.front().c_str());
  return moved;
}

void Archive::fix_future_dates() const {
  std::vector<DatedFile> ahead = all_files();
  std::erase_if(ahead, [](const DatedFile& file) {
    return !file.in_future() || mode_in_name(file.path) == nullptr;
  });
  date_just_now(ahead);
}

std::vector<DatedFile> Archive::all_files() const {
  std::vector<DatedFile> all;
  for (const std::string& folder : {replays_, bot_games_, journals_}) {
    for (DatedFile& file : list_files(folder, kReplaySuffix)) all.push_back(std::move(file));
  }
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace blocks
