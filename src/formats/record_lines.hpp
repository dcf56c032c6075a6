// The layout that the game's small files share: a header such as "blocks drills 1", and then one
// record on each line.
#pragma once

#include <functional>
#include <string>

#include "base/error.hpp"
#include "base/text.hpp"

namespace blocks {

// A FileHeader names a kind of file, and the newest version of it that this release can read.
struct FileHeader {
  std::string_view kind;
  int version;

  std::string line() const { return prefix() + std::to_string(version) + "\n"; }

  // Returns true if `text` is the header of this kind of file. Throws TooNew if it names a later
  // version, and an Error if its version is not a number.
  bool matches(std::string_view text) const {
    if (!text.starts_with(prefix())) return false;
    if (parse_int(text.substr(prefix().size()), 1, kMaxInt) > version)
      throw TooNew("it comes from a newer version of blocks, and will not be changed");
    return true;
  }

  std::string prefix() const { return "blocks " + std::string(kind) + " "; }
};

// Calls `read_record` for each line except the header. Returns the lines for which it threw an
// Error, so that the caller can write them back unchanged.
inline std::string read_record_lines(std::string_view text, const FileHeader& header,
                                     const std::function<void(std::string_view)>& read_record) {
  std::string unreadable_lines;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    try {
      if (!line.empty() && !header.matches(line)) read_record(line);
    } catch (const TooNew&) {
      throw;
    } catch (const Error&) {
      unreadable_lines += std::string(line) + "\n";
    }
  }
  return unreadable_lines;
}

}  // namespace blocks
