// A queue of file work that is put off until the frame has been drawn, so that it never delays the
// response to a key.
#pragma once

#include <functional>
#include <vector>

#include "store/notices.hpp"

namespace blocks {

// Tasks run in the order in which they were added. An Error that a task throws becomes a notice.
// If another copy of the game has locked the folder, the task is run again a little later, so a
// task must be safe to restart.
class IoQueue {
 public:
  using Task = std::function<void()>;

  explicit IoQueue(Notices& notices) : notices_(notices) {}

  void add(Task task) { tasks_.push_back(std::move(task)); }

  // Runs the first task, and never waits for a lock. Returns true if a task left the queue.
  bool run_next(Micros now);
  // Returns the time of the next retry, or kNever if no task is waiting for a lock.
  Micros deadline() const { return failed_attempts_ > 0 ? retry_at_ : kNever; }
  // Runs all the tasks, and sleeps between retries.
  void run_all();

 private:
  Notices& notices_;
  std::vector<Task> tasks_;
  // This counts the times that the first task has found its folder locked.
  int failed_attempts_ = 0;
  Micros retry_at_ = 0;
  // Once a task has timed out on a lock, no task is retried until the queue has emptied. The tasks
  // behind it have already waited just as long.
  bool timed_out_ = false;
};

}  // namespace blocks
