// Lines of text over a Stream, within limits that the other end cannot lift.
#pragma once

#include <optional>

#include "base/stream.hpp"

namespace blocks {

class Wire {
 public:
  static constexpr std::size_t kLongestLine = 4096;
  static constexpr std::size_t kBytesASecond = 64 << 10;  // any more wait their turn, unread
  static constexpr std::size_t kMostUnsent = 256 << 10;

  Wire(StreamPtr stream, Micros now, std::size_t longest_line = kLongestLine)
      : stream_(std::move(stream)), longest_line_(longest_line), heard_(now) {}

  void send(std::string_view line);
  void flush();
  void finish();  // on the way out
  void allow(std::size_t longest_line) { longest_line_ = longest_line; }

  void read(Micros now);              // once; and not while a line is waiting
  std::optional<std::string> take();  // the next whole line
  bool has_line() const { return unread_.find('\n') != std::string::npos; }

  std::string failure() const;             // empty while more lines may come
  Micros heard() const { return heard_; }  // when a line last came, or else it was opened
  void add_watches(std::vector<Watch>& watches) const;

 private:
  StreamPtr stream_;
  std::size_t longest_line_;
  std::string unsent_;
  std::string unread_;
  Micros heard_;
  Micros second_began_ = 0;
  std::size_t read_in_second_ = 0;
};

}  // namespace blocks
