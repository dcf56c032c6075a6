#include "store/replay_paths.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "formats/importer.hpp"
#include "store/game_files.hpp"

namespace blocks {
namespace {

constexpr std::string_view kFileUrlPrefix = "file://";

bool has_tetrio_extension(std::string_view path) {
  const std::string name = lowercased(path);
  return name.ends_with(".ttr") || name.ends_with(".ttrm");
}

// Splits text into words as a shell does, and removes the quotes and the backslashes.
std::vector<std::string> shell_words(std::string_view text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    } else if (quote == 0 && is_white_space(c)) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

std::string percent_decoded(std::string_view text) {
  constexpr std::size_t kEscapeLength = 3;
  std::string decoded;
  while (!text.empty()) {
    const std::string_view escape = text.substr(0, kEscapeLength);
    const char* end = escape.data() + escape.size();
    unsigned char byte = 0;
    const bool is_escape = escape.size() == kEscapeLength && escape.front() == '%' &&
                           std::from_chars(&escape[1], end, byte, 16).ptr == end;
    decoded += is_escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(is_escape ? kEscapeLength : 1);
  }
  return decoded;
}

// A URL's host, which comes before the first slash, is ignored.
std::string expanded_path(std::string_view word) {
  if (word.starts_with("~/")) return environment("HOME") + std::string(word.substr(1));
  if (!word.starts_with(kFileUrlPrefix)) return std::string(word);
  word.remove_prefix(kFileUrlPrefix.size());
  take_until(word, '/');
  return "/" + percent_decoded(word);
}

bool is_link_to_replay_site(std::string_view text) {
  if (!text.starts_with("https://") && !text.starts_with("http://")) return false;
  const std::string_view host = split(text, '/')[2];
  return host.ends_with("tetr.io") || host.starts_with("jstris.");
}

}  // namespace

bool looks_like_replay_path(std::string_view text) {
  const bool absolute =
      text.starts_with('/') && !text.starts_with("//") && text.find('\n') == std::string_view::npos;
  return absolute || has_tetrio_extension(text) || text.ends_with(kReplaySuffix);
}

std::vector<std::string> pasted_replays(std::string_view text) {
  text = trimmed(text);
  const std::string whole_path = expanded_path(text);
  if (is_regular_file(whole_path)) return {whole_path};
  const std::string decoded = decode_text(std::string(text)).text;
  if (is_foreign_replay(decoded) || is_link_to_replay_site(decoded)) return {decoded};

  std::vector<std::string> paths = shell_words(text);
  for (std::string& path : paths) path = expanded_path(path);
  if (std::all_of(paths.begin(), paths.end(), is_regular_file)) return paths;
  // These files are missing, and loading them will say so.
  if (paths.size() == 1 && looks_like_replay_path(paths.front())) return paths;
  if (looks_like_replay_path(whole_path)) return {whole_path};
  return {};
}

FolderContents foreign_replays_in(const std::string& folder) {
  if (access(folder.c_str(), R_OK | X_OK) != 0) throw FileError("read", folder, errno);
  FolderContents contents;
  const bool ends_in_slash = folder.size() > 1 && folder.ends_with('/');
  for (const DatedFile& file :
       list_files(folder.substr(0, folder.size() - (ends_in_slash ? 1 : 0)), "")) {
    if (file_name(file.path).starts_with('.')) continue;
    if (has_tetrio_extension(file.path) || starts_like_foreign_replay(file.path)) {
      contents.replays.push_back(file.path);
    } else {
      ++contents.other_files;
    }
  }
  std::sort(contents.replays.begin(), contents.replays.end());
  return contents;
}

}  // namespace blocks
