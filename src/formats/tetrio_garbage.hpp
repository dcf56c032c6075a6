// TETR.IO's random numbers, and its queue of incoming garbage.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "formats/tetrio_options.hpp"

namespace blocks::tetrio {

// This is the Park-Miller generator.
class Generator {
 public:
  explicit Generator(std::int64_t seed);
  // Returns a number that is at least 0 and below 1.
  double draw();
  int below(int bound) { return static_cast<int>(draw() * bound); }

 private:
  std::int64_t state_;
};

// A Packet is one attack of the opponent.
struct Packet {
  int id = 0;
  int rows = 0;
  // This is how many of our own attacks the opponent had received when it was sent.
  std::optional<int> acknowledged{};
  // Version 15 gives the hole. Later versions draw it as the rows rise.
  std::optional<int> hole{};
};

class GarbageQueue {
 public:
  explicit GarbageQueue(const Options& options) : options_(&options), generator_(options.seed) {}

  // A packet can be cancelled once it is received, but can rise only some time after it is
  // confirmed. receive() throws an Error if more packets are waiting than any real game has.
  void receive(Packet packet);
  void confirm(int id, int frame);

  // Cancels waiting rows with an attack, and returns the rows that are left to send.
  int cancel_with(int attack, bool in_opener);
  // Removes the rows that rise at a lock, and returns their holes.
  std::vector<int> take_ready_rows(int frame);

  int waiting_rows() const;

 private:
  struct Waiting {
    Packet packet;
    std::optional<int> ready_frame{};
  };
  struct Sent {
    int number;
    int rows;
  };

  int next_hole();
  void move_hole();
  void finish_packet();
  void remove_empty_packets();

  const Options* options_;
  Generator generator_;
  std::optional<int> hole_;
  bool hole_is_unused_ = false;
  std::vector<Waiting> waiting_;
  // These are our attacks that the opponent may not have received yet.
  std::deque<Sent> in_flight_;
  int packets_sent_ = 0;
  std::int64_t rows_sent_ = 0;
};

}  // namespace blocks::tetrio
