#include "screens/confirmation.hpp"

#include <algorithm>

namespace blocks {

Question press_again(const std::string& cost, const Key& key, const std::string& purpose) {
  const std::string label = key_label(key.text != 0 ? key_code_for(key.text) : key.code);
  return {cost + " Press " + label + " again to " + purpose + "."};
}

void Confirmation::ask(const Keystroke& key, Question question) {
  pending_ = Pending{key, std::move(question), key.time + kTimeToAnswer};
}

bool Confirmation::is_answer(const Keystroke& key) const {
  if (!pending_) return false;
  // Enter is the second player's hard drop, so a key that moves a piece never means yes.
  const bool says_yes = (key.code == 'y' || key.code == keys::kEnter) && !key.action();
  return key.code == pending_->key.code || (says_yes && pending_->question.accepts_yes);
}

// Without key releases, the first repeat of a held key looks like a second press. Only the repeat
// that follows tells them apart, so a press counts once that repeat has had time to arrive.
void Confirmation::answer(const Keystroke& key, bool reports_releases) {
  if (!pending_) return;
  Pending& pending = *pending_;
  if (reports_releases) {
    if (key.type == KeyEventType::Press) pending.confirmed_at = key.time;
  } else {
    const bool held = key.time - pending.last_answer_at < kMaxRepeatInterval;
    pending.confirmed_at = held ? kNever : key.time + kMaxRepeatInterval;
  }
  pending.last_answer_at = key.time;
  pending.lapses_at = key.time + kTimeToAnswer;
}

Micros Confirmation::deadline() const {
  return pending_ ? std::min(pending_->confirmed_at, pending_->lapses_at) : kNever;
}

std::optional<Keystroke> Confirmation::settle() {
  std::optional<Keystroke> confirmed;
  if (pending_ && pending_->confirmed_at != kNever) confirmed = pending_->key;
  cancel();
  return confirmed;
}

}  // namespace blocks
