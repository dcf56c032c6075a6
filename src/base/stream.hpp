// Bytes to and from another program. Nothing here blocks, but finish(). The tests make one up.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "term.hpp"

namespace blocks {

class Stream {
 public:
  Stream() = default;
  virtual ~Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  virtual std::size_t write(std::string_view bytes) = 0;  // how many it took
  virtual std::string read() = 0;                         // some of what has come
  virtual void watch(std::vector<Watch>& /*watches*/, Watch::For /*readiness*/) const {}
  virtual void finish(Micros /*within*/) {}  // gives what was written so long to get there
  virtual void freeze(bool /*frozen*/) {}    // the program, if it is one that was started here

  const std::string& failure() const { return failure_; }  // empty until it has closed

 protected:
  void fail(std::string why) { failure_ = std::move(why); }

 private:
  std::string failure_;
};

using StreamPtr = std::unique_ptr<Stream>;

// Where a host's callers come in.
class Acceptor {
 public:
  Acceptor() = default;
  virtual ~Acceptor() = default;
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;

  virtual StreamPtr accept() = 0;  // null if nobody is there
  virtual void watch(std::vector<Watch>& /*watches*/) const {}
};

// Lines of text over a Stream, within limits that the other end cannot lift.

class LineStream {
 public:
  static constexpr std::size_t kMaxLineBytes = 4096;
  static constexpr std::size_t kBytesASecond = 64 << 10;  // any more wait their turn, unread
  static constexpr std::size_t kMaxUnsent = 256 << 10;

  LineStream(StreamPtr stream, Micros now, std::size_t longest_line = kMaxLineBytes)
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
