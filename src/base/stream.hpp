// Non-blocking byte streams to another program, and a reader and writer of lines on top of them.
// The real streams come from base/socket.hpp. The tests supply fake streams.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "term.hpp"

namespace blocks {

// A two-way byte stream. Only finish() may block.
class Stream {
 public:
  Stream() = default;
  virtual ~Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  // Writes as many of the bytes as fit, and returns their count.
  virtual std::size_t write(std::string_view bytes) = 0;
  // Returns some of the bytes that have arrived, or an empty string if none have.
  virtual std::string read() = 0;
  // Adds the descriptor that the event loop must wait on for the stream to become ready.
  virtual void add_watch(std::vector<Watch>& /*watches*/, Watch::For /*readiness*/) const {}
  // Ends the output, and waits up to `timeout` for the written bytes to be delivered.
  virtual void finish(Micros /*timeout*/) {}
  // Suspends or resumes the program at the other end, if this stream started that program.
  virtual void set_suspended(bool /*suspended*/) {}

  // Returns why the stream has closed, or an empty string while it is open.
  const std::string& failure() const { return failure_; }

 protected:
  void fail(std::string reason) { failure_ = std::move(reason); }

 private:
  std::string failure_;
};

using StreamPtr = std::unique_ptr<Stream>;

// A source of incoming connections.
class Acceptor {
 public:
  Acceptor() = default;
  virtual ~Acceptor() = default;
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;

  // Returns the next waiting connection, or null if there is none.
  virtual StreamPtr accept() = 0;
  virtual void add_watches(std::vector<Watch>& /*watches*/) const {}
};

// These limits bound the memory and the time that the other end of a LineStream can use up.
// The defaults are those of online play.
struct LineLimits {
  static constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();

  // A longer incoming line makes the stream fail.
  std::size_t line_bytes = 4096;
  // Input beyond this rate stays unread until the next second.
  std::size_t bytes_per_second = 64 << 10;
  // The stream fails when more output than this is waiting to be written.
  std::size_t unsent_bytes = 256 << 10;
};

// Sends and receives lines of text over a Stream.
class LineStream {
 public:
  LineStream(StreamPtr stream, Micros now, LineLimits limits = {})
      : stream_(std::move(stream)), limits_(limits), last_line_time_(now) {}

  void set_limits(LineLimits limits) { limits_ = limits; }
  Stream& stream() { return *stream_; }

  // Queues the line, followed by a newline, for flush() to write.
  void send(std::string_view line);
  void flush();
  bool send_buffer_full() const { return unsent_.size() > limits_.unsent_bytes; }
  // Flushes and ends the output, and waits up to `timeout` for it to be delivered.
  void finish(Micros timeout);

  // Reads from the stream once, unless a whole line is already waiting. Returns the byte count.
  std::size_t read(Micros now);
  bool has_line() const { return received_.find('\n') != std::string::npos; }
  // Removes and returns the next whole line, without its newline.
  std::optional<std::string> take_line();
  // Returns when the latest line arrived. Before the first line, it returns the time of opening.
  Micros last_line_time() const { return last_line_time_; }

  // Returns why no more lines can arrive, or an empty string while they still can.
  std::string failure() const;
  // Adds a watch for reading if read() would read, and then one for writing if output is queued.
  void add_watches(std::vector<Watch>& watches) const;

 private:
  bool wants_input() const;

  StreamPtr stream_;
  LineLimits limits_;
  std::string unsent_;
  std::string received_;
  Micros last_line_time_;
  Micros second_start_ = 0;
  std::size_t bytes_this_second_ = 0;
};

}  // namespace blocks
