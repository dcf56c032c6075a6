// Starts, polls and kills child processes.
#pragma once

#include <sys/types.h>

#include <optional>

#include "base/text.hpp"

namespace blocks {

// A child process that runs in the background, and is killed when this object is destroyed.
// By default it has its own process group, and no access to the terminal.
class Process {
 public:
  // A program that could not be started counts as Failed.
  enum class State { Running, Succeeded, Failed };

  struct Options {
    // The child's standard input and output use this descriptor. The value -1 means /dev/null.
    int input_output = -1;
    // The child's standard error uses this descriptor. The value -1 means /dev/null.
    int errors = -1;
    // If this descriptor is given, the child's standard output uses it instead of `input_output`.
    std::optional<int> output{};
    // The child joins this process group. The value 0 gives it a group of its own.
    pid_t group = 0;
  };

  // Starts a program, which is looked up on PATH. No shell is involved.
  Process(const Words& command, const Options& options);
  explicit Process(const Words& command) : Process(command, Options()) {}
  // Takes ownership of a child that fork() returned.
  explicit Process(pid_t forked)
      : pid_(forked), state_(forked > 0 ? State::Running : State::Failed) {}
  Process(Process&& other) noexcept { *this = std::move(other); }
  Process& operator=(Process&& other) noexcept;
  // Kills the child's process group, if the child is still running.
  ~Process();

  // Checks on the child without waiting for it.
  State state();
  pid_t id() const { return pid_; }
  // Stops or continues the child's whole process group.
  void set_suspended(bool suspended) const;

 private:
  pid_t pid_ = 0;
  State state_ = State::Failed;
};

}  // namespace blocks
