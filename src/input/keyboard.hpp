// Tracks which keys are down and whether the terminal reports key releases, and filters out
// accidental repeats of a key.
#pragma once

#include <vector>

#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

// A terminal can accept the kitty keyboard protocol and still never send a release. The Keyboard
// therefore treats releases as unconfirmed until the first one arrives. Until then, two things make
// it fall back to using presses alone: a key that is down sends nothing more, or it is pressed
// again with timing that auto-repeat cannot explain.
class Keyboard {
 public:
  // This is longer than any common delay before a held key starts to repeat.
  static constexpr Micros kReleaseTimeout = kSecond;

  // Handles the terminal's reply to the query for its kitty protocol flags.
  void handle_protocol_flags(int flags);

  // Records a key event and returns its true type: a press of a key that is down is a repeat.
  KeyEventType handle_key(const Key& key, Micros now);

  // Falls back to using presses alone once deadline() has passed without a release.
  void update(Micros now);
  Micros deadline() const;

  void release_all_keys() { keys_down_.clear(); }

  // Forgets what is known about the terminal, which may be a different one after a suspend.
  void reset();

  // Applies the player's setting to use presses only.
  void set_ignore_releases(bool ignore) { ignore_releases_ = ignore; }

  // Returns true if the game should ask the terminal to send releases.
  bool wants_releases() const { return support_ != ReleaseSupport::NoReply && !ignore_releases_; }

  // Returns true if the game can rely on releases, and so can run its own DAS and ARR.
  bool reports_releases() const;

  bool is_down(KeyCode code) const;

  // Returns the keys that are down, in the order in which they were pressed.
  const std::vector<Key>& keys_down() const { return keys_down_; }

  // Returns a phrase for the player, such as "presses and releases".
  std::string_view description() const;

 private:
  enum class ReleaseSupport {
    // The terminal has not answered the query, so it may not know the protocol.
    NoReply,
    // The terminal knows the protocol, but has not enabled releases.
    Disabled,
    // The terminal has enabled releases, but has not sent one yet.
    Unconfirmed,
    Confirmed,
    // A release should have arrived by now, and none has.
    Failed,
  };

  bool could_be_auto_repeat(const Key& key, Micros since_last_key) const;
  void fall_back_to_presses();

  ReleaseSupport support_ = ReleaseSupport::NoReply;
  std::vector<Key> keys_down_;
  Micros last_key_time_ = 0;
  // This is true once the newest key has started to auto-repeat.
  bool repeating_ = false;
  bool ignore_releases_ = false;
};

// Without releases, a held key arrives as many presses. A TapFilter uses their timing to let only
// real taps of one key through, so that holding hard drop cannot top the player out. The first
// repeat cannot be told from a tap, and does get through.
class TapFilter {
 public:
  bool is_tap(Micros now);

  // Call this when any other key is pressed, because that ends the auto-repeat of this key.
  void on_other_key() { *this = {}; }

 private:
  Micros last_press_time_ = -kSecond;
  bool held_ = false;
  // This counts the presses that followed the first one in the same read.
  int extra_presses_in_read_ = 0;
};

// A worn key switch can bounce, which sends a release and a new press faster than any finger could.
// A BounceFilter rejects such presses of one key, in a terminal that reports releases.
class BounceFilter {
 public:
  // Returns true for a press that comes at least `min_gap` after the key's last event. The caller
  // must pass in the key's releases too.
  bool is_tap(const Key& key, Micros now, Micros min_gap);

  // Call this when any other key is pressed.
  void on_other_key() { *this = {}; }

 private:
  Micros last_event_time_ = -kSecond;
};

}  // namespace blocks
