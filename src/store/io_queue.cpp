#include "store/io_queue.hpp"

#include <unistd.h>

#include "base/files.hpp"

namespace blocks {
namespace {

// The retries end after two seconds, because the other copy may be suspended while it has the lock.
constexpr Micros kRetryInterval = 5 * kMillisecond;
constexpr int kMaxAttempts = 400;

}  // namespace

bool IoQueue::run_next(Micros now) {
  if (tasks_.empty()) return false;
  if (failed_attempts_ > 0 && now < retry_at_) return false;
  const bool may_retry = !timed_out_;
  if (tasks_.size() == 1) timed_out_ = false;
  try {
    // The task is copied, because it may add other tasks and so make the vector reallocate.
    const Task task = tasks_.front();
    task();
  } catch (const FolderLocked& error) {
    retry_at_ = now + kRetryInterval;
    ++failed_attempts_;
    if (may_retry && failed_attempts_ < kMaxAttempts) return false;
    notices_.log_error(error);
    timed_out_ = tasks_.size() > 1;
  } catch (const Error& error) {
    notices_.log_error(error);
  }
  failed_attempts_ = 0;
  tasks_.erase(tasks_.begin());
  return true;
}

// This sleeps for the interval itself, so it passes a time at which the retry is always due.
void IoQueue::run_all() {
  while (!tasks_.empty()) {
    if (!run_next(retry_at_)) usleep(kRetryInterval);
  }
}

}  // namespace blocks
