// Ties game time to the real clock. It keeps microseconds, so no run of pauses gains or loses any.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "game/setup.hpp"
#include "term.hpp"

namespace blocks {

class GameClock {
 public:
  explicit GameClock(Ms time) { set(time); }

  void set(Ms time) { game_ = time * kMillisecond; }
  void start(Micros now) { real_ = now; }
  void stop() { real_ = kNever; }
  bool running() const { return real_ != kNever; }

  void update(Micros now) {
    if (!running()) return;
    game_ += (now - real_) * kQuarters[speed_] / 4;
    real_ = now;
  }

  Ms time() const {  // rounded down, before zero too
    return static_cast<Ms>((game_ - (game_ < 0 ? kMillisecond - 1 : 0)) / kMillisecond);
  }

  Micros when(Ms time) const {
    const int quarters = kQuarters[speed_];
    return running() ? real_ + ((time * kMillisecond - game_) * 4 + quarters - 1) / quarters
                     : kNever;
  }

  bool sped_up() const { return kQuarters[speed_] > 4; }
  void change_speed(int by) { speed_ = std::clamp<int>(speed_ + by, 0, kQuarters.size() - 1); }
  std::string speed_text() const {
    const int quarters = kQuarters[speed_];
    return (quarters < 4 ? "1/" + std::to_string(4 / quarters) : std::to_string(quarters / 4)) +
           "x";
  }

 private:
  static constexpr std::array<int, 7> kQuarters = {1, 2, 4, 8, 16, 32, 64};  // of real speed

  Micros game_ = 0;
  Micros real_ = kNever;  // the moment at which game_ held
  int speed_ = 2;
};

}  // namespace blocks
