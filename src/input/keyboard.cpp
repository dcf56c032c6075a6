#include "input/keyboard.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

void Keyboard::note_flags(int flags) {
  constexpr int kNeeded = 2 | 8;  // releases, and for every key
  if (state_ == State::Unanswered) state_ = State::Answered;
  if (state_ == State::Answered && (flags & kNeeded) == kNeeded) state_ = State::OnTrial;
}

Motion Keyboard::note(const Key& key, Micros now) {
  const Micros silence = now - std::exchange(last_key_, now);
  if (key.motion == Motion::Release) {
    if (state_ == State::OnTrial || state_ == State::Failed) state_ = State::Proven;
    std::erase_if(down_, [&](const Key& held) { return held.code == key.code; });
  } else if (releases() && !is_down(key.code)) {
    constexpr std::size_t kFingers = 20;
    if (down_.size() == kFingers) down_.erase(down_.begin());
    down_.push_back(key);
    repeating_ = false;
  } else if (releases() && state_ == State::OnTrial && key.motion == Motion::Press &&
             !could_repeat(key, silence)) {
    state_ = State::Failed;
    forget_keys();
  } else if (releases()) {
    return Motion::Repeat;  // WezTerm does not mark its repeats
  }
  return key.motion;
}

// Only the newest key repeats: first after a long wait, and then in quick succession.
bool Keyboard::could_repeat(const Key& key, Micros silence) {
  constexpr Micros kShortestWait = 180 * kMillisecond;
  constexpr Micros kSlowestRepeats = 110 * kMillisecond;
  repeating_ = key.code == down_.back().code &&
               (repeating_ ? silence < kSlowestRepeats : silence >= kShortestWait);
  return repeating_;
}

void Keyboard::update(Micros now) {
  if (now < deadline()) return;
  state_ = State::Failed;
  forget_keys();
}

void Keyboard::reset() {
  state_ = State::Unanswered;
  forget_keys();
}

Micros Keyboard::deadline() const {
  return state_ == State::OnTrial && !down_.empty() ? last_key_ + kTrial : kNever;
}

bool Keyboard::is_down(KeyCode code) const {
  return std::any_of(down_.begin(), down_.end(), [&](const Key& key) { return key.code == code; });
}

std::string_view Keyboard::description() const {
  if (ignoring_) return "presses only, by choice";
  if (releases()) return "presses and releases";
  if (state_ == State::Failed) return "presses only: no release came";
  return state_ == State::Answered ? "presses only: releases are off" : "presses only";
}

bool TapFilter::is_tap(Micros now) {
  constexpr Micros kSameRead = 5 * kMillisecond;
  constexpr Micros kFastestTaps = 120 * kMillisecond;
  constexpr Micros kSlowestRepeats = 250 * kMillisecond;
  constexpr int kLongestBurst = 3;  // taps that a slow link may bring together
  const Micros gap = now - last_;
  last_ = now;
  if (gap < kSameRead) {
    held_ = held_ || ++burst_ >= kLongestBurst;
  } else {
    burst_ = 0;
    held_ = gap < (held_ ? kSlowestRepeats : kFastestTaps);
  }
  return !held_;
}

// Taps that a slow link has brought together arrive in one read, and those all count.
bool BounceFilter::is_tap(const Key& key, Micros now, Micros shortest) {
  if (key.motion == Motion::Repeat) return false;
  const Micros gap = now - std::exchange(last_, now);
  return key.motion == Motion::Press && (gap < kMillisecond || gap >= shortest);
}

}  // namespace blocks
