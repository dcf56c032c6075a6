// A made-up network on a made-up clock, which delays, splits and cuts at random.
#pragma once

#include <deque>

#include "online/session.hpp"

namespace blocks {

class Network {
 public:
  explicit Network(std::uint64_t seed = 1) : random(seed) {}

  StreamPtr dial();  // to the door
  std::unique_ptr<Host> host();
  std::unique_ptr<Guest> guest(const std::string& code = "CODE", bool watching = false);

  enum class Cut { Closing, Silent };
  void cut(Cut how);  // every connection so far, and what is on its way

  Micros now = 100 * kSecond;
  Random random;
  Ms delay = 0;  // each way
  Ms jitter = 0;
  bool splits = false;
  bool down = false;  // calls are refused

  struct Pipe {
    std::deque<std::pair<Micros, std::string>> on_its_way;
    std::size_t bytes = 0;  // written in all
    bool closed = false;
    bool silent = false;
  };
  std::vector<std::shared_ptr<Pipe>> pipes;  // to the host and back, for each connection
  std::deque<StreamPtr> at_the_door;

 private:
  int guests_ = 0;
};

// Sends what it can, and then presses keys at random until it tops out.
class Masher : public Player {
 public:
  Masher(std::uint64_t seed, Ms slowest) : random_(seed), slowest_(slowest) {}
  void play(const Controls& controls) override;
  Ms due() const override { return due_; }

 private:
  Random random_;
  Ms slowest_;
  Ms due_ = 0;
  std::size_t pressed_ = 0;
  int round_ = 0;
};

Setup quick_match(int rounds);  // in which a Masher opens with two quads

}  // namespace blocks
