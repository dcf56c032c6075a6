#include "store/notices.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace blocks {

void Notices::log_error(const std::string& message) {
  if (message.empty() || std::find(messages_.begin(), messages_.end(), message) != messages_.end())
    return;
  messages_.push_back(message);
  to_show_.push_back(message);
}

void Notices::show_error(const std::string& message) {
  if (since_ != kNever) to_show_.erase(to_show_.begin());  // it has been seen
  log_error(message);
  std::erase(to_show_, message);
  to_show_.insert(to_show_.begin(), message);
  since_ = kNever;
}

void Notices::show_info(const std::string& news) {
  show_error(news_ = news);
  std::erase(messages_, news);
}

void Notices::log_error(const Error& error) {
  if (const auto* file = dynamic_cast<const FileError*>(&error)) {
    if (std::find(causes_.begin(), causes_.end(), file->cause) != causes_.end()) return;
    causes_.push_back(file->cause);
  }
  log_error(std::string(error.what()));
}

std::string_view Notices::current() const {
  return to_show_.empty() ? std::string_view() : to_show_.front();
}

void Notices::shown(Micros now) { since_ = std::min(since_, now); }

bool Notices::expire(Micros now) {
  if (since_ == kNever || now - since_ < (is_info() ? 3 : 6) * kSecond) return false;
  to_show_.erase(to_show_.begin());
  since_ = kNever;
  return true;
}

}  // namespace blocks
