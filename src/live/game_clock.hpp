// A clock that converts real time to game time. It can be paused, slowed down and sped up.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "game/setup.hpp"
#include "term.hpp"

namespace blocks {

// Game time is negative during the opening countdown. The clock stores it in microseconds, so that
// no series of pauses can gain or lose time by rounding.
class GameClock {
 public:
  explicit GameClock(Ms time) { set(time); }

  void set(Ms time) { game_time_ = time * kMillisecond; }
  void start(Micros now) { last_update_ = now; }
  void stop() { last_update_ = kNever; }
  bool running() const { return last_update_ != kNever; }

  void update(Micros now) {
    if (!running()) return;
    game_time_ += (now - last_update_) * speed() / kNormalSpeed;
    last_update_ = now;
  }

  // Returns the game time, rounded down to a millisecond even when it is negative.
  Ms time() const {
    const Micros adjustment = game_time_ < 0 ? kMillisecond - 1 : 0;
    return static_cast<Ms>((game_time_ - adjustment) / kMillisecond);
  }

  // Returns the real time at which the clock will reach a game time, or kNever if it is stopped.
  Micros real_time_of(Ms time) const {
    if (!running()) return kNever;
    const Micros game_time_left = time * kMillisecond - game_time_;
    // The division rounds up, so that a caller who sleeps until then never wakes too early.
    return last_update_ + (game_time_left * kNormalSpeed + speed() - 1) / speed();
  }

  bool sped_up() const { return speed() > kNormalSpeed; }
  // Each step doubles the speed, and each negative step halves it.
  void change_speed(int steps) {
    speed_index_ = std::clamp<int>(speed_index_ + steps, 0, kSpeeds.size() - 1);
  }
  // Sets the highest speed, or the normal one.
  void fast_forward(bool on) { speed_index_ = on ? kSpeeds.size() - 1 : kNormalSpeedIndex; }
  // Returns the speed in the form "1/4x" or "2x".
  std::string speed_text() const {
    if (speed() < kNormalSpeed) return "1/" + std::to_string(kNormalSpeed / speed()) + "x";
    return std::to_string(speed() / kNormalSpeed) + "x";
  }

 private:
  // Speeds are measured in quarters of the normal speed.
  static constexpr int kNormalSpeed = 4;
  static constexpr std::array<int, 7> kSpeeds = {1, 2, kNormalSpeed, 8, 16, 32, 64};
  static constexpr int kNormalSpeedIndex = 2;

  int speed() const { return kSpeeds[speed_index_]; }

  Micros game_time_ = 0;
  // This is the real time that corresponds to game_time_. It is kNever while the clock is stopped.
  Micros last_update_ = kNever;
  int speed_index_ = kNormalSpeedIndex;
};

}  // namespace blocks
