#include "store/notices.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace blocks {

void Notices::log_error(const std::string& message) {
  if (remember_error(message)) waiting_.push_back({message});
}

void Notices::log_error(const Error& error) {
  if (const auto* file_error = dynamic_cast<const FileError*>(&error)) {
    if (std::count(logged_errnos_.begin(), logged_errnos_.end(), file_error->error_number) > 0)
      return;
    logged_errnos_.push_back(file_error->error_number);
  }
  log_error(std::string(error.what()));
}

void Notices::show_error(const std::string& message) {
  remember_error(message);
  show_now({message});
}

void Notices::show_info(const std::string& message, const std::string& detail) {
  show_now({.text = message, .detail = detail, .is_error = false});
}

// Returns true if the message is new.
bool Notices::remember_error(const std::string& message) {
  if (message.empty() || std::count(errors_.begin(), errors_.end(), message) > 0) return false;
  errors_.push_back(message);
  return true;
}

void Notices::show_now(const Notice& notice) {
  const bool current_was_seen = shown_since_ != kNever;
  if (current_was_seen) waiting_.erase(waiting_.begin());
  std::erase_if(waiting_, [&](const Notice& other) { return other.text == notice.text; });
  waiting_.insert(waiting_.begin(), notice);
  shown_since_ = kNever;
}

void Notices::dismiss_info() {
  if (!waiting_.empty() && !waiting_.front().is_error) shown_since_ = kNever;
  std::erase_if(waiting_, [](const Notice& notice) { return !notice.is_error; });
}

void Notices::mark_shown(Micros now) { shown_since_ = std::min(shown_since_, now); }

bool Notices::expire(Micros now) {
  constexpr Micros kErrorTime = 6 * kSecond;
  constexpr Micros kInfoTime = 3 * kSecond;
  if (shown_since_ == kNever) return false;
  if (now - shown_since_ < (waiting_.front().is_error ? kErrorTime : kInfoTime)) return false;
  waiting_.erase(waiting_.begin());
  shown_since_ = kNever;
  return true;
}

}  // namespace blocks
