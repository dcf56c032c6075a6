#include "store/io_queue.hpp"

#include <unistd.h>

#include <utility>

#include "base/files.hpp"

namespace blocks {

bool IoQueue::work(Micros now) {
  if (waiting_.empty() || (tries_ > 0 && now < retry_at_)) return false;
  const bool given_up = std::exchange(given_up_, given_up_ && waiting_.size() > 1);
  try {
    const std::function<void()> chore = waiting_.front();  // which may add others
    chore();
  } catch (const FolderLocked& locked) {
    retry_at_ = now + kBetweenTries;
    if (++tries_ < kMaxTries && !given_up) return false;
    notices_.log_error(locked);
    given_up_ = waiting_.size() > 1;
  } catch (const Error& error) {
    notices_.log_error(error);
  }
  tries_ = 0;
  waiting_.erase(waiting_.begin());
  return true;
}

void IoQueue::finish() {
  while (!waiting_.empty()) {
    if (!work(retry_at_)) usleep(kBetweenTries);
  }
}

}  // namespace blocks
