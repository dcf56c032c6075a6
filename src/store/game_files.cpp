#include "store/game_files.hpp"

#include <algorithm>
#include <cerrno>

#include "base/encoding.hpp"
#include "base/files.hpp"

namespace blocks {
namespace {

constexpr std::string_view kStamp = "00000000-000000-000000-";  // 0 stands for any digit

bool is_stamped(std::string_view name) {
  const auto fits = [](char wanted, char c) {
    return wanted == '0' ? c >= '0' && c <= '9' : c == wanted;
  };
  return name.size() >= kStamp.size() + kReplaySuffix.size() && name.ends_with(kReplaySuffix) &&
         std::equal(kStamp.begin(), kStamp.end(), name.begin(), fits);
}

bool has_line(std::string_view text, std::string_view start) {
  return text.find("\n" + std::string(start)) != std::string_view::npos;
}

// A colon marks a key of the first side's, so most files need not be read any further.
bool has_no_keys(const std::string& path, std::string_view start) {
  if (start.find(':') != std::string_view::npos && !has_line(start, "assisted ")) return false;
  try {
    return !load_replay(path).touched();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string new_game_name(const Setup& setup) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const std::string micros = std::to_string(1'000'000 + now.tv_nsec / 1000).substr(1);
  return joined(
      {format_utc(now.tv_sec, "%Y%m%d-%H%M%S-"), micros, "-", setup.mode->name, kReplaySuffix}, "");
}

std::string date_now() { return format_utc(std::time(nullptr), "%Y-%m-%dT%H:%M:%SZ"); }

int today() { return static_cast<int>(std::time(nullptr) / (std::time_t{24} * 60 * 60)); }

std::string date_in_name(std::string_view path) {
  const std::string_view name = file_name(path);
  if (!is_stamped(name)) return "";
  const auto two = [&](int at) { return name.substr(at, 2); };
  return joined(
      {name.substr(0, 4), "-", two(4), "-", two(6), "T", two(9), ":", two(11), ":", two(13), "Z"},
      "");
}

std::string own_name_in(std::string_view path, const Mode& mode) {
  return joined({file_name(path).substr(0, kStamp.size()), mode.name, kReplaySuffix}, "");
}

const Mode* mode_in_name(std::string_view path) {
  std::string_view name = file_name(path);
  if (!is_stamped(name)) return nullptr;
  name.remove_suffix(kReplaySuffix.size());
  return find_row(modes(), name.substr(kStamp.size()));
}

bool same_game_name(std::string_view one, std::string_view other) {
  return file_name(one).substr(0, kStamp.size()) == file_name(other).substr(0, kStamp.size());
}

Replay load_replay(const std::string& path) {
  std::optional<std::string> bytes = read_file(path, kMaxReplayBytes);
  if (!bytes) throw FileError("read", path.empty() ? "''" : path, ENOENT);
  try {
    return parse_replay(decode_text(std::move(*bytes)).text);
  } catch (const TooNew& error) {
    throw TooNew("cannot use " + path + ": " + error.what());
  } catch (const Error& error) {
    throw Damaged("cannot use " + path + ": " + error.what());
  }
}

void save_replay(const std::string& path, const Replay& replay) {
  replace_file(path, format_replay(replay), kMaxReplayBytes);
}

ReplayFileKind classify_replay(const std::string& path) {
  constexpr std::size_t kGlance = 16384;  // more than any header
  const Mode* mode = mode_in_name(path);
  const std::optional<std::string> text =
      mode == nullptr ? std::nullopt : read_start(path, kGlance);
  if (!text || is_protected(path)) return ReplayFileKind::Foreign;
  const bool whole = text->size() < kGlance;
  const std::size_t written = text->find_last_not_of('\0') + 1;
  std::string_view rest = std::string_view(*text).substr(0, written);
  const std::string_view first = take_until(rest, '\n');

  const bool zeroed = written < text->size();  // as a power cut leaves what was not yet written
  if ((whole || zeroed) && std::string_view("blocks replay ").starts_with(first) && rest.empty())
    return ReplayFileKind::Nothing;
  const std::optional<int> version = replay_version(first);
  if (!version) return ReplayFileKind::Foreign;
  if (*version > kReplayVersion) return ReplayFileKind::Newer;
  const bool has_body =
      has_line(*text, "journal\n") || has_line(*text, "@") || text->find(':') != std::string::npos;
  if ((whole || zeroed) && !has_body) return ReplayFileKind::Nothing;
  if (!has_line(*text, "mode " + std::string(mode->name) + "\n")) return ReplayFileKind::Foreign;
  return has_no_keys(path, *text) ? ReplayFileKind::NoKeys : ReplayFileKind::Game;
}

}  // namespace blocks
