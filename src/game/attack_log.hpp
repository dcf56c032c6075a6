// The attacks between one side and its opponents, within one round.
//
// An opponent is named by its distance: the steps from this side to that one, as counted by
// Setup::steps_between(). So nothing here changes when a match is seen from another side.
#pragma once

#include <array>
#include <vector>

#include "game/setup.hpp"

namespace blocks {

struct Attack {
  // This is the sender's distance from the receiver.
  int from = 0;
  int rows = 0;
  Ms sent_time = 0;
  // Each side numbers its attacks from 1. The sender had by then received the receiver's attacks up
  // to the number `acknowledged`.
  int number = 0;
  int acknowledged = 0;
};

class AttackLog {
 public:
  // Numbers an attack on the opponent at a distance. The caller fills in `from` and `sent_time`.
  Attack send(int distance, int rows);

  // Returns the rows of an attack that land. If `crossing_cancels` is true, the attack is first set
  // against this side's attacks that the sender had not yet received. The sender does the same when
  // those arrive, so both lose the same number of rows.
  int receive(const Attack& attack, bool crossing_cancels);

  // These are distances, or 0 if there has been no such attack.
  int last_target() const { return last_target_; }
  int last_attacker() const { return last_attacker_; }

 private:
  struct Unacknowledged {
    int distance;
    int number;
    int rows;
  };

  std::vector<Unacknowledged> unacknowledged_;
  // This holds the number of the latest attack from each distance.
  std::array<int, kMaxSides> received_{};
  int sent_count_ = 0;
  int last_target_ = 0;
  int last_attacker_ = 0;
};

}  // namespace blocks
