#include "store/archive.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "base/encoding.hpp"

namespace blocks {
namespace {

constexpr std::string_view kSuffix = ".replay";
constexpr std::size_t kStampSize = 23;  // 20261225-050319-123456-

std::string format_utc(std::time_t when, const char* pattern) {
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, gmtime_r(&when, &parts))};
}

// Only files that the game named, and that this version can read, are ever removed.
bool is_ours(const std::string& path) {
  std::array<char, 32> start{};
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (mode_in_name(path).empty() || read(file.get(), start.data(), start.size()) <= 0) return false;
  std::string_view text(start.data(), start.size());
  return replay_version(take_until(text, '\n')).value_or(kMostInt) <= kReplayVersion;
}

void prune_folder(const std::string& folder, const std::vector<std::string>& in_use) {
  const std::vector<DatedFile> files = list_files(folder, kSuffix);
  for (std::size_t i = 0; i + Archive::kRecent < files.size(); ++i) {
    const std::string& path = files[i].path;
    const bool used = std::find(in_use.begin(), in_use.end(), file_name(path)) != in_use.end();
    if (!used && is_ours(path)) unlink(path.c_str());
  }
}

}  // namespace

Replay load_replay(const std::string& path) {
  std::optional<std::string> bytes = read_file(path, kLargestReplay);
  if (!bytes) throw FileError("read", path.empty() ? "''" : path, ENOENT);
  try {
    return parse_replay(decode_text(std::move(*bytes)).text);
  } catch (const Error& error) {
    throw Error("cannot use " + path + ": " + error.what());
  }
}

std::string new_game_name(const Setup& setup) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const std::string micros = std::to_string(1'000'000 + now.tv_nsec / 1000).substr(1);
  return format_utc(now.tv_sec, "%Y%m%d-%H%M%S-") + micros + "-" + std::string(setup.mode->name) +
         std::string(kSuffix);
}

std::string_view mode_in_name(std::string_view path) {
  std::string_view name = file_name(path);
  if (name.find_first_not_of("0123456789-") != kStampSize) return "";
  name.remove_prefix(kStampSize);
  return take_until(name, '.');
}

std::string date_now() { return format_utc(std::time(nullptr), "%Y-%m-%dT%H:%M:%SZ"); }

Archive::Archive(const Folders& folders)
    : replays_(path_in(folders.data, "replays")),
      bot_games_(path_in(folders.data, "bot")),
      journals_(path_in(folders.state, "unfinished")) {}

std::string Archive::last() const {
  std::vector<DatedFile> latest;
  for (const std::string& folder : {replays_, bot_games_, journals_}) {
    if (const auto files = list_files(folder, kSuffix); !files.empty())
      latest.push_back(files.back());
  }
  if (latest.empty()) throw Error("there is no last game: none has been played yet");
  return std::max_element(latest.begin(), latest.end())->path;
}

void Archive::keep(const std::string& name, const Replay& replay) const {
  replace_file(replay_path(name), format_replay(replay));
}

void Archive::prune(const Scores& scores) const { prune_folder(replays_, scores.replays_in_use()); }

std::string Archive::keep_bot_game(const Replay& replay) const {
  std::string path = path_in(bot_games_, new_game_name(replay.setup));
  replace_file(path, format_replay(replay));
  prune_folder(bot_games_, {});
  return path;
}

Journal Archive::new_journal(const Setup& setup) const { return {journals_, new_game_name(setup)}; }

std::vector<std::string> Archive::unfinished() const {
  std::vector<std::string> paths;
  for (const DatedFile& file : list_files(journals_, kSuffix)) {
    if (Journal(file.path).claim()) paths.insert(paths.begin(), file.path);
  }
  return paths;
}

std::optional<std::string> Archive::make_room() const {
  std::vector<std::string> paths = unfinished();
  std::erase_if(paths, [](const std::string& path) { return !is_ours(path); });
  if (paths.size() < kUnfinished) return std::nullopt;
  const std::string moved = replay_path(file_name(paths.back()));
  const std::optional<std::string> text = read_file(paths.back(), kLargestReplay);
  if (!text) return std::nullopt;  // another copy has just moved it
  replace_file(moved, *text);
  unlink(paths.back().c_str());
  return moved;
}

}  // namespace blocks
