// What the terminal tells of the keyboard: whether releases come, and which keys are down.
//
// A terminal can accept the kitty protocol and still never send a release. So its word is taken
// only on trial: until a release has come, a key that goes quiet or is pressed again unlike an
// auto-repeat, ends the trust.
#pragma once

#include <vector>

#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

class Keyboard {
 public:
  static constexpr Micros kTrial = kSecond;  // longer than any usual wait for a first repeat

  void note_flags(int flags);               // a reply to the kitty query
  Motion note(const Key& key, Micros now);  // what it is: a press of a key that is down repeats it
  void update(Micros now);
  Micros deadline() const;
  void forget_keys() { down_.clear(); }
  void reset();                                              // the terminal may be another one now
  void ignore_releases(bool ignore) { ignoring_ = ignore; }  // by the player's choice

  bool wants_releases() const { return state_ != State::Unanswered && !ignoring_; }
  bool releases() const {
    return (state_ == State::OnTrial || state_ == State::Proven) && !ignoring_;
  }
  bool is_down(KeyCode code) const;
  const std::vector<Key>& down() const { return down_; }  // the oldest first
  std::string_view description() const;

 private:
  bool could_repeat(const Key& key, Micros silence);

  enum class State { Unanswered, Answered, OnTrial, Proven, Failed };
  State state_ = State::Unanswered;
  std::vector<Key> down_;
  Micros last_key_ = 0;
  bool repeating_ = false;
  bool ignoring_ = false;
};

// Without releases a held key is just many presses. This lets only the taps of one key through, so
// that leaning on the hard drop cannot top a player out. The first repeat looks like a tap and does
// get through.
class TapFilter {
 public:
  bool is_tap(Micros now);
  void other_key() { *this = {}; }  // only the newest key repeats

 private:
  Micros last_ = -kSecond;
  bool held_ = false;
  int burst_ = 0;
};

// With releases, a worn switch can bounce: it opens and closes again faster than any finger.
class BounceFilter {
 public:
  bool is_tap(const Key& key, Micros now, Micros shortest);  // give it the key's releases too
  void other_key() { *this = {}; }

 private:
  Micros last_ = -kSecond;
};

}  // namespace blocks
