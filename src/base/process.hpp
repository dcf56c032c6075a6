// A child program that is never waited for, and never outlives its owner. It runs in a process
// group of its own, with no way to the terminal.
#pragma once

#include <sys/types.h>

#include "base/text.hpp"

namespace blocks {

class Process {
 public:
  enum class State { Running, Succeeded, Failed };  // one that cannot be started has failed

  explicit Process(const Words& command);  // found on PATH, and not through a shell
  Process(Process&& other) noexcept { *this = std::move(other); }
  Process& operator=(Process&& other) noexcept;
  ~Process();  // kills the group, if the program still runs

  State state();

 private:
  pid_t pid_ = 0;
  State state_ = State::Failed;
};

}  // namespace blocks
