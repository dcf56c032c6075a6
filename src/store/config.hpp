// The config file: read forgivingly, and changed one line at a time so that the rest stays as the
// player wrote it.
#pragma once

#include <string>
#include <vector>

#include "profile/settings.hpp"

namespace blocks {

constexpr int kConfigVersion = 1;

// Each problem is "LINE: cause". A bad line changes nothing, and the others still count.
std::vector<std::string> read_config(std::string_view text, Settings& settings);

// The text with one setting changed. Nothing if it comes from a newer version.
std::optional<std::string> with_setting(std::string_view text, const Setting& row,
                                        const Settings& settings);
std::string format_config(const Settings& settings, const std::string& path);

// The config file's contents, as a StoredFile holds them.
struct ConfigText {
  static constexpr std::size_t kMaxFileBytes = 1 << 20;

  std::string text;

  static ConfigText parse(std::string_view text);
  std::string format() const { return text; }
};

}  // namespace blocks
