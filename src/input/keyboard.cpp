#include "input/keyboard.hpp"

#include <algorithm>

namespace blocks {

void Keyboard::handle_protocol_flags(int flags) {
  constexpr int kReportEventTypes = 2;
  constexpr int kReportAllKeys = 8;
  const bool releases_enabled = (flags & kReportEventTypes) != 0 && (flags & kReportAllKeys) != 0;
  if (support_ == ReleaseSupport::NoReply || support_ == ReleaseSupport::Disabled)
    support_ = releases_enabled ? ReleaseSupport::Unconfirmed : ReleaseSupport::Disabled;
}

KeyEventType Keyboard::handle_key(const Key& key, Micros now) {
  constexpr std::size_t kMaxKeysDown = 20;
  const Micros since_last_key = now - last_key_time_;
  last_key_time_ = now;

  if (key.type == KeyEventType::Release) {
    if (support_ == ReleaseSupport::Unconfirmed || support_ == ReleaseSupport::Failed)
      support_ = ReleaseSupport::Confirmed;
    std::erase_if(keys_down_, [&](const Key& held) { return held.code == key.code; });
    return KeyEventType::Release;
  }
  if (!reports_releases()) return key.type;

  if (!is_down(key.code)) {
    if (keys_down_.size() == kMaxKeysDown) keys_down_.erase(keys_down_.begin());
    keys_down_.push_back(key);
    repeating_ = false;
    return key.type;
  }

  // The key is already down. Either this is a repeat, which WezTerm sends as a press, or the
  // terminal left out a release.
  if (support_ == ReleaseSupport::Unconfirmed && key.type == KeyEventType::Press) {
    repeating_ = could_be_auto_repeat(key, since_last_key);
    if (!repeating_) {
      fall_back_to_presses();
      return KeyEventType::Press;
    }
  }
  return KeyEventType::Repeat;
}

// The system repeats only the newest key: first after a long delay, and then at short intervals.
bool Keyboard::could_be_auto_repeat(const Key& key, Micros since_last_key) const {
  constexpr Micros kMinRepeatDelay = 180 * kMillisecond;
  constexpr Micros kMaxRepeatInterval = 110 * kMillisecond;
  if (key.code != keys_down_.back().code) return false;
  return repeating_ ? since_last_key < kMaxRepeatInterval : since_last_key >= kMinRepeatDelay;
}

void Keyboard::fall_back_to_presses() {
  support_ = ReleaseSupport::Failed;
  release_all_keys();
}

void Keyboard::update(Micros now) {
  if (now >= deadline()) fall_back_to_presses();
}

Micros Keyboard::deadline() const {
  const bool awaiting_release = support_ == ReleaseSupport::Unconfirmed && !keys_down_.empty();
  return awaiting_release ? last_key_time_ + kReleaseTimeout : kNever;
}

void Keyboard::reset() {
  support_ = ReleaseSupport::NoReply;
  release_all_keys();
}

bool Keyboard::reports_releases() const {
  if (ignore_releases_) return false;
  return support_ == ReleaseSupport::Unconfirmed || support_ == ReleaseSupport::Confirmed;
}

bool Keyboard::is_down(KeyCode code) const {
  return std::any_of(keys_down_.begin(), keys_down_.end(),
                     [&](const Key& key) { return key.code == code; });
}

std::string_view Keyboard::description() const {
  if (ignore_releases_) return "presses only, by choice";
  if (reports_releases()) return "presses and releases";
  if (support_ == ReleaseSupport::Failed) return "presses only: no release came";
  if (support_ == ReleaseSupport::Disabled) return "presses only: releases are off";
  return "presses only";
}

bool TapFilter::is_tap(Micros now) {
  constexpr Micros kSameReadGap = 5 * kMillisecond;
  constexpr Micros kMinTapInterval = 120 * kMillisecond;
  constexpr Micros kMaxRepeatInterval = 250 * kMillisecond;
  // A slow connection can deliver several real taps in one read.
  constexpr int kMaxTapsPerRead = 3;

  const Micros gap = now - last_press_time_;
  last_press_time_ = now;
  if (gap >= kSameReadGap) {
    extra_presses_in_read_ = 0;
    held_ = gap < (held_ ? kMaxRepeatInterval : kMinTapInterval);
  } else if (!held_) {
    ++extra_presses_in_read_;
    held_ = extra_presses_in_read_ >= kMaxTapsPerRead;
  }
  return !held_;
}

bool BounceFilter::is_tap(const Key& key, Micros now, Micros min_gap) {
  if (key.type == KeyEventType::Repeat) return false;
  const Micros gap = now - last_event_time_;
  last_event_time_ = now;
  // A slow connection can deliver several real taps in one read, and they all count.
  const bool same_read = gap < kMillisecond;
  return key.type == KeyEventType::Press && (same_read || gap >= min_gap);
}

}  // namespace blocks
