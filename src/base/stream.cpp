#include "base/stream.hpp"

#include <algorithm>

namespace blocks {

void LineStream::send(std::string_view line) {
  if (unsent_.size() > kMaxUnsent) return;
  unsent_ += line;
  unsent_ += '\n';
}

void LineStream::flush() {
  if (!unsent_.empty() && failure().empty()) unsent_.erase(0, stream_->write(unsent_));
}

void LineStream::finish() {
  flush();
  if (failure().empty()) stream_->finish(kSecond / 2);
}

void LineStream::read(Micros now) {
  if (now - second_began_ >= kSecond) {
    second_began_ = now;
    read_in_second_ = 0;
  }
  if (has_line() || read_in_second_ >= kBytesASecond || !failure().empty()) return;
  const std::string bytes = stream_->read();
  read_in_second_ += bytes.size();
  unread_ += bytes;
  if (has_line()) heard_ = now;
}

std::optional<std::string> LineStream::take() {
  const std::size_t end = unread_.find('\n');
  if (end > longest_line_) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

std::string LineStream::failure() const {
  if (std::min(unread_.find('\n'), unread_.size()) > longest_line_)
    return "the other end sent too long a line";
  if (unsent_.size() > kMaxUnsent) return "the other end reads nothing";
  return has_line() ? "" : stream_->failure();
}

void LineStream::add_watches(std::vector<Watch>& watches) const {
  if (!failure().empty()) return;
  if (read_in_second_ < kBytesASecond && !has_line()) stream_->watch(watches, Watch::For::Reading);
  if (!unsent_.empty()) stream_->watch(watches, Watch::For::Writing);
}

}  // namespace blocks
