#include "store/game_files.hpp"

#include <algorithm>
#include <cerrno>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "formats/importer.hpp"

namespace blocks {
namespace {

// A name starts with the date, the time and the microseconds. Each 0 here stands for any digit.
constexpr std::string_view kTimestampPattern = "00000000-000000-000000-";

bool is_timestamped_replay(std::string_view name) {
  if (name.size() < kTimestampPattern.size() + kReplaySuffix.size()) return false;
  const auto matches = [](char pattern, char c) {
    return pattern == '0' ? c >= '0' && c <= '9' : c == pattern;
  };
  return name.ends_with(kReplaySuffix) &&
         std::equal(kTimestampPattern.begin(), kTimestampPattern.end(), name.begin(), matches);
}

std::string_view timestamp_of(std::string_view path) {
  return file_name(path).substr(0, kTimestampPattern.size());
}

std::string game_name(const std::string& date_and_time, std::uint64_t microseconds,
                      const Mode& mode) {
  constexpr std::size_t kMicrosecondDigits = 6;
  std::string digits = std::to_string(microseconds);
  digits.insert(0, kMicrosecondDigits - digits.size(), '0');
  return date_and_time + "-" + digits + "-" + std::string(mode.name) + std::string(kReplaySuffix);
}

// The first line of `text` is not searched.
bool has_line_starting(std::string_view text, std::string_view prefix) {
  return text.find("\n" + std::string(prefix)) != std::string_view::npos;
}

// A replay writes each input of the first side with a colon, as in "5:drop".
bool has_first_side_input(std::string_view text) {
  return text.find(':') != std::string_view::npos;
}

// For most games the start of the file is enough. An assisted game may have inherited its inputs
// from a replay that the player took over, so it has to be loaded.
bool has_no_keys(const std::string& path, std::string_view file_start) {
  if (has_first_side_input(file_start) && !has_line_starting(file_start, "assisted ")) return false;
  try {
    return !load_replay(path).was_played();
  } catch (const Error&) {
    return false;
  }
}

std::string read_game_text(const std::string& path) {
  const std::size_t limit = starts_like_foreign_replay(path) ? kMaxImportBytes : kMaxReplayBytes;
  std::optional<std::string> bytes = read_file(path, limit);
  if (!bytes) throw FileError("read", path.empty() ? "''" : path, ENOENT);
  return decode_text(std::move(*bytes)).text;
}

// Returns what `parse` returns, and adds the game's name to any error.
template <typename Parse>
auto parse_named(const std::string& name, Parse parse) {
  try {
    return parse();
  } catch (const TooNew& error) {
    throw TooNew("cannot use " + name + ": " + error.what());
  } catch (const Error& error) {
    throw DamagedReplay("cannot use " + name + ": " + error.what());
  }
}

LoadedGame parse_game(const std::string& name, std::string_view text) {
  return parse_named(name, [&]() -> LoadedGame {
    if (!is_foreign_replay(text)) {
      const bool may_be_ours =
          name.ends_with(kReplaySuffix) || text.find("blocks replay") != std::string_view::npos;
      if (!may_be_ours) throw Error("it is not a replay from blocks, TETR.IO or Jstris");
      return {name, parse_replay(text)};
    }
    ImportedMatch imported = import_match(text);
    Replay replay = replay_of(imported);
    return {name, std::move(replay), std::move(imported)};
  });
}

}  // namespace

std::string date_now() { return format_utc(std::time(nullptr), "%Y-%m-%dT%H:%M:%SZ"); }

int today() {
  constexpr std::time_t kSecondsPerDay = 86'400;
  return static_cast<int>(std::time(nullptr) / kSecondsPerDay);
}

std::string new_game_name(const Setup& setup) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return game_name(format_utc(now.tv_sec, "%Y%m%d-%H%M%S"), now.tv_nsec / 1000, *setup.mode);
}

std::string imported_game_name(const Setup& setup, std::uint64_t fingerprint) {
  constexpr std::uint64_t kMicrosecondsPerSecond = 1'000'000;
  std::string time = setup.source && !setup.source->date.empty() ? setup.source->date : date_now();
  std::erase_if(time, [](char c) { return c == '-' || c == ':' || c == 'Z'; });
  std::replace(time.begin(), time.end(), 'T', '-');
  return game_name(time, fingerprint % kMicrosecondsPerSecond, *setup.mode);
}

std::string date_from_file_name(std::string_view path) {
  const std::string name(file_name(path));
  if (!is_timestamped_replay(name)) return "";
  const std::string day = name.substr(0, 4) + "-" + name.substr(4, 2) + "-" + name.substr(6, 2);
  const std::string time = name.substr(9, 2) + ":" + name.substr(11, 2) + ":" + name.substr(13, 2);
  return day + "T" + time + "Z";
}

std::string original_game_name(std::string_view path, const Mode& mode) {
  return std::string(timestamp_of(path)) + std::string(mode.name) + std::string(kReplaySuffix);
}

const Mode* mode_from_file_name(std::string_view path) {
  std::string_view name = file_name(path);
  if (!is_timestamped_replay(name)) return nullptr;
  name.remove_prefix(kTimestampPattern.size());
  name.remove_suffix(kReplaySuffix.size());
  return find_row(modes(), name);
}

bool names_same_game(std::string_view path, std::string_view other_path) {
  return timestamp_of(path) == timestamp_of(other_path);
}

Replay load_replay(const std::string& path) {
  const std::string text = read_game_text(path);
  return parse_named(path, [&] { return parse_replay(text); });
}

void save_replay(const std::string& path, const Replay& replay) {
  replace_file(path, format_replay(replay), kMaxReplayBytes);
}

// A refused round that was saved in one of our replays has lost its reason.
std::string LoadedGame::refusal_of(int round) const {
  return imported ? imported->rounds[round].refusal : "it could not be imported";
}

std::string LoadedGame::refusal_message(int round) const {
  return "round " + std::to_string(round + 1) + " is refused: " + refusal_of(round);
}

std::vector<std::string> LoadedGame::refusal_messages() const {
  std::vector<std::string> messages;
  for (int round = 0; imported && round < std::ssize(imported->rounds); ++round) {
    if (!refusal_of(round).empty()) messages.push_back(refusal_message(round));
  }
  return messages;
}

// Only a regular file is opened, because reading the start of a pipe would use it up.
bool starts_like_foreign_replay(const std::string& path) {
  constexpr std::size_t kBytesToRead = 256;
  return is_regular_file(path) &&
         is_foreign_replay(decode_text(read_file_start(path, kBytesToRead).value_or("")).text);
}

LoadedGame load_game(const std::string& path_or_code) {
  if (is_folder(path_or_code))
    throw Error(path_or_code + " is a folder; `blocks import` adds the replays in a folder");
  if (!is_regular_file(path_or_code)) {
    const std::string text = decode_text(path_or_code).text;
    if (is_jstris_code(text)) return parse_game("the Jstris code", text);
    if (is_foreign_replay(text)) return parse_game("the pasted text", text);
    if (text.starts_with("https://") || text.starts_with("http://"))
      throw Error("blocks does not open links; save the replay as a file, or copy its Jstris code");
  }
  return parse_game(path_or_code, read_game_text(path_or_code));
}

ReplayFileKind classify_replay(const std::string& path) {
  // No header is as long as this.
  constexpr std::size_t kBytesToRead = 16384;
  const Mode* mode = mode_from_file_name(path);
  if (mode == nullptr) return ReplayFileKind::Foreign;
  const std::optional<std::string> file_start = read_file_start(path, kBytesToRead);
  if (!file_start || is_protected(path)) return ReplayFileKind::Foreign;

  // After a power cut, the part of a file that had not reached the disk may read as zeros.
  std::string_view text = *file_start;
  while (text.ends_with('\0')) text.remove_suffix(1);
  const bool reached_end = text.size() < kBytesToRead;

  std::string_view later_lines = text;
  const std::string_view first_line = take_until(later_lines, '\n');
  const bool ends_before_version =
      later_lines.empty() && std::string_view("blocks replay ").starts_with(first_line);
  if (reached_end && ends_before_version) return ReplayFileKind::Empty;

  const std::optional<int> version = replay_version(first_line);
  if (!version) return ReplayFileKind::Foreign;
  if (*version > kReplayVersion) return ReplayFileKind::Newer;

  // The header is followed by the word "journal", by a time mark such as "@100", or by an input.
  const bool has_body = has_line_starting(text, "journal\n") || has_line_starting(text, "@") ||
                        has_first_side_input(text);
  if (reached_end && !has_body) return ReplayFileKind::Empty;

  const bool mode_matches_name = has_line_starting(text, "mode " + std::string(mode->name) + "\n");
  if (!mode_matches_name) return ReplayFileKind::Foreign;
  return has_no_keys(path, text) ? ReplayFileKind::NoKeys : ReplayFileKind::Game;
}

}  // namespace blocks
