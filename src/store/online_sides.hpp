// Which side of each online match was played on this machine. The replay cannot say so, because
// every end saves the same one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blocks {

// The contents of the sides file. docs/formats.md describes the format.
class OnlineSides {
 public:
  static constexpr std::size_t kMaxFileBytes = 16 << 20;

  static OnlineSides parse(std::string_view text);
  std::string format() const;

  void add(std::string_view replay_path, int side);
  // Finds the side even if a suffix has been added to the replay's name.
  std::optional<int> find(std::string_view replay_path) const;

 private:
  struct Entry {
    std::string replay_name;
    int side = 0;
  };

  std::vector<Entry> entries_;
  std::string unreadable_lines_;
};

}  // namespace blocks
