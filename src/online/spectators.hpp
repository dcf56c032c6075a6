// A host's spectators. Each has its own place in the settled record, and is sent more only as it
// takes what it was sent. So one that is late catches up, and one that is slow costs nothing.
#pragma once

#include "online/lockstep.hpp"
#include "online/reliable_channel.hpp"

namespace blocks {

struct Member {
  std::string token;
  ReliableChannel channel{};
};

class Spectators {
 public:
  static constexpr std::size_t kMost = 8;

  Member* place_for(const std::string& token, bool is_new);  // null if there is none
  int size() const { return static_cast<int>(seats_.size()); }

  void show_terms(std::string message) { terms_ = std::move(message); }
  void show_match(std::string start,
                  std::shared_ptr<const Lockstep> lockstep);  // by the terms shown
  void end_match() { playing_ = false; }
  void send_home();

  void work(Micros now);
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;

 private:
  struct Viewer : Member {
    int match = 0;  // the one that it is being sent
    bool watching = false;
    std::size_t inputs = 0;
    Ms until = 0;
    std::string terms{};
  };

  static bool hear(Viewer& viewer, Micros now);  // false once it has gone
  void feed(Viewer& viewer) const;

  std::vector<Viewer> seats_;
  std::string terms_;
  std::array<std::string, 2> opening_;  // of the match
  std::shared_ptr<const Lockstep> lockstep_;
  int matches_ = 0;
  bool playing_ = false;
  Micros next_feed_ = 0;
};

}  // namespace blocks
