// Messages that arrive once and in order, however many wires break on the way.
//
// Each end counts the messages that it has taken, and says so in its pings and when it takes up a
// new wire. The other keeps those that are not yet counted, and sends them again.
#pragma once

#include "base/stream.hpp"
#include "base/text.hpp"

namespace blocks {

constexpr int kProtocolVersion = 1;

// Every version opens its first line so. Takes that off a line; nothing if it is not there.
std::string greeting();
std::optional<int> take_greeting(std::string_view& line);

class ReliableChannel {
 public:
  static constexpr Micros kBetweenPings = kSecond / 2;
  static constexpr Micros kSilence = 1400 * kMillisecond;  // after which the link is in doubt
  static constexpr Micros kMaxSilence = 60 * kSecond;      // and then lost

  bool can_resume(std::uint64_t they_took) const {
    return they_took >= counted_ && they_took - counted_ <= uncounted_lines_;
  }
  void attach(LineStream wire, std::uint64_t they_took, Micros now);
  void detach() { wire_.reset(); }
  bool attached() const { return wire_.has_value(); }
  std::uint64_t taken() const { return taken_; }

  void send(std::string_view message);
  std::size_t backlog() const { return uncounted_.size(); }  // in bytes

  // Reads what has come. Throws an Error if the other end breaks the protocol.
  std::vector<std::string> receive(Micros now);
  void flush(Micros now);
  void finish();

  Micros silent_for(Micros now) const { return now - heard_; }
  bool in_doubt(Micros now) const { return !attached() || silent_for(now) > kSilence; }
  std::optional<Micros> round_trip() const { return round_trip_; }

  Micros deadline() const { return next_ping_; }
  void add_watches(std::vector<Watch>& watches) const;

 private:
  void count(std::uint64_t they_took);

  std::optional<LineStream> wire_;
  std::string uncounted_;  // as lines
  std::uint64_t uncounted_lines_ = 0;
  std::uint64_t counted_ = 0;
  std::uint64_t taken_ = 0;
  Micros heard_ = 0;
  Micros opened_ = 0;  // pings are stamped from then, which tells nothing of this machine
  Micros next_ping_ = 0;
  std::optional<Micros> round_trip_;
};

}  // namespace blocks
