// The config file: read forgivingly, and changed one line at a time so that the rest stays as the
// player wrote it.
#pragma once

#include <string>
#include <vector>

#include "store/settings.hpp"

namespace blocks {

constexpr int kConfigVersion = 1;

// Each problem is "LINE: cause". A bad line changes nothing, and the others still count.
std::vector<std::string> read_config(std::string_view text, Settings& settings);

// The text with one setting changed. Nothing if it comes from a newer version.
std::optional<std::string> with_setting(std::string_view text, const Setting& row,
                                        const Settings& settings);
std::string format_config(const Settings& settings, const std::string& path);

class ConfigFile {
 public:
  explicit ConfigFile(std::string path) : path_(std::move(path)) {}
  const std::string& path() const { return path_; }

  std::vector<std::string> load(Settings& settings) const;  // returns its problems, as messages
  void save(const Setting& row, const Settings& settings) const;

 private:
  std::string path_;
};

}  // namespace blocks
