#include "base/stream.hpp"

#include <algorithm>

namespace blocks {

void LineStream::send(std::string_view line) {
  if (send_buffer_full()) return;
  unsent_ += line;
  unsent_ += '\n';
}

void LineStream::flush() {
  if (unsent_.empty() || !failure().empty()) return;
  const std::size_t written = stream_->write(unsent_);
  unsent_.erase(0, written);
}

void LineStream::finish(Micros timeout) {
  flush();
  if (failure().empty()) stream_->finish(timeout);
}

bool LineStream::wants_input() const {
  return !has_line() && bytes_this_second_ < limits_.bytes_per_second;
}

std::size_t LineStream::read(Micros now) {
  if (now - second_start_ >= kSecond) {
    second_start_ = now;
    bytes_this_second_ = 0;
  }
  if (!wants_input() || !failure().empty()) return 0;
  const std::string bytes = stream_->read();
  bytes_this_second_ += bytes.size();
  received_ += bytes;
  if (has_line()) last_line_time_ = now;
  return bytes.size();
}

std::optional<std::string> LineStream::take_line() {
  const std::size_t length = received_.find('\n');
  if (length == std::string::npos || length > limits_.line_bytes) return std::nullopt;
  std::string line = received_.substr(0, length);
  received_.erase(0, length + 1);
  return line;
}

std::string LineStream::failure() const {
  const std::size_t first_line_length = std::min(received_.find('\n'), received_.size());
  if (first_line_length > limits_.line_bytes) return "the other end sent a line that is too long";
  if (send_buffer_full()) return "the other end has stopped reading";
  // Lines that arrived before the stream closed can still be taken.
  return has_line() ? "" : stream_->failure();
}

void LineStream::add_watches(std::vector<Watch>& watches) const {
  if (!failure().empty()) return;
  if (wants_input()) stream_->add_watch(watches, Watch::For::Reading);
  if (!unsent_.empty()) stream_->add_watch(watches, Watch::For::Writing);
}

}  // namespace blocks
