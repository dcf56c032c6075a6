// The player's wins and losses in online matches, by the opponent's name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace blocks {

// The contents of the friends file. docs/formats.md describes the format.
class Friends {
 public:
  static constexpr std::size_t kMaxFileBytes = 1 << 20;

  // The wins and losses are those of the local player.
  struct Friend {
    std::string name;
    int won = 0;
    int lost = 0;
  };

  static Friends parse(std::string_view text);
  std::string format() const;

  // An unknown name has no wins and no losses.
  Friend record_against(const std::string& name) const;
  // If the list is full, this drops the friend whose last match is the oldest.
  void add_match(const std::string& name, bool won);

 private:
  // The most recent opponent comes last.
  std::vector<Friend> friends_;
  // Lines that could not be parsed are written back unchanged.
  std::string unreadable_lines_;
};

}  // namespace blocks
