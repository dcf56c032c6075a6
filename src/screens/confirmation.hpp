// A key that would cost the player a game does nothing at first, except to ask for a second press.
#pragma once

#include "input/bindings.hpp"

namespace blocks {

struct Question {
  // The text says what would be lost, and which key goes ahead.
  std::string text;
  // If this is true, y and Enter confirm too.
  bool accepts_yes = false;
};

// Returns a question such as "Quitting forfeits the match. Press q again to quit."
Question press_again(const std::string& cost, const Key& key, const std::string& purpose);

// Holds a key back until the player confirms it. The game runs on in the meantime.
class Confirmation {
 public:
  static constexpr Micros kTimeToAnswer = 3 * kSecond;
  // A held key repeats faster than this, once it has started to repeat.
  static constexpr Micros kMaxRepeatInterval = 120 * kMillisecond;

  void ask(const Keystroke& key, Question question);
  void cancel() { pending_.reset(); }
  // Returns the question to draw, or null.
  const Question* question() const { return pending_ ? &pending_->question : nullptr; }

  bool is_answer(const Keystroke& key) const;
  // The key must be one for which is_answer() is true.
  void answer(const Keystroke& key, bool reports_releases);

  // Returns the time at which the question will be confirmed, or else will lapse.
  Micros deadline() const;
  // Ends the question, and returns the key that was held back if the player confirmed it.
  std::optional<Keystroke> settle();

 private:
  struct Pending {
    Keystroke key;
    Question question;
    Micros lapses_at;
    Micros last_answer_at = -kSecond;
    Micros confirmed_at = kNever;
  };
  std::optional<Pending> pending_;
};

}  // namespace blocks
