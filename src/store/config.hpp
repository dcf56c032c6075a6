// The text of the config file. It is parsed tolerantly, and is changed one value at a time, so that
// everything else stays as the player wrote it. docs/settings.md describes the syntax.
#pragma once

#include <string>
#include <vector>

#include "profile/settings.hpp"

namespace blocks {

// Applies the file to `settings`, and returns its problems in the form "LINE: cause". A bad line
// changes nothing, and the other lines still apply.
std::vector<std::string> read_config(std::string_view text, Settings& settings);

// Returns `text` with one setting changed to its value in `settings`. Returns nothing if the file
// comes from a newer version.
std::optional<std::string> with_setting(std::string_view text, const Setting& setting,
                                        const Settings& settings);

// Returns a complete config file with a comment on each setting, as `blocks config` prints it.
std::string format_config(const Settings& settings, const std::string& path);

// The config file's contents, as a StoredFile holds them.
struct ConfigText {
  static constexpr std::size_t kMaxFileBytes = 1 << 20;

  std::string text;

  static ConfigText parse(std::string_view text);
  std::string format() const { return text; }
};

}  // namespace blocks
