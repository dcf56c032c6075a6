// The matches won and lost online against each name, and their file; see docs/formats.md.
#pragma once

namespace blocks {

struct Friends {
  static constexpr std::size_t kMaxFileBytes = 1 << 20;
  static constexpr std::size_t kMost = 1000;  // those played longest ago make way

  struct Friend {
    std::string name;
    int won = 0;
    int lost = 0;
  };
  std::vector<Friend> all;  // the latest played last
  std::string unread;

  Friend record_against(const std::string& name) const;
  void add_match(const std::string& name, bool won);

  static Friends parse(std::string_view text);
  std::string format() const;
};

}  // namespace blocks
