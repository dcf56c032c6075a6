#include "store/notices.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace blocks {

void Notices::post(const std::string& message) {
  if (message.empty() || std::find(messages_.begin(), messages_.end(), message) != messages_.end())
    return;
  messages_.push_back(message);
}

void Notices::post(const Error& error) {
  if (const auto* file = dynamic_cast<const FileError*>(&error)) {
    if (std::find(causes_.begin(), causes_.end(), file->cause) != causes_.end()) return;
    causes_.push_back(file->cause);
  }
  post(std::string(error.what()));
}

std::string_view Notices::current() const {
  return next_ < messages_.size() ? messages_[next_] : std::string_view();
}

void Notices::shown(Micros now) { since_ = std::min(since_, now); }

bool Notices::expire(Micros now) {
  constexpr Micros kReadingTime = 6 * kSecond;
  if (since_ > now - kReadingTime) return false;
  ++next_;
  since_ = kNever;
  return true;
}

}  // namespace blocks
