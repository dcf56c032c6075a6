// A child program that is never waited for, and never outlives its owner. Unless told
// otherwise, it runs in a process group of its own, with no way to the terminal.
#pragma once

#include <sys/types.h>

#include "base/text.hpp"

namespace blocks {

class Process {
 public:
  enum class State { Running, Succeeded, Failed };  // one that cannot be started has failed

  struct Plumbing {
    int in_and_out = -1;  // descriptors; /dev/null for none
    int errors = -1;
    bool may_prompt = false;  // it stays in our group, so that it can ask for a password
  };

  explicit Process(const Words& command) : Process(command, Plumbing()) {}
  Process(const Words& command,
          const Plumbing& plumbing);  // found on PATH, and not through a shell
  explicit Process(pid_t forked)
      : pid_(forked), state_(forked > 0 ? State::Running : State::Failed) {}
  Process(Process&& other) noexcept { *this = std::move(other); }
  Process& operator=(Process&& other) noexcept;
  ~Process();  // kills the group, if the program still runs

  State state();
  pid_t id() const { return pid_; }
  void freeze(bool frozen) const;  // its whole group

 private:
  pid_t pid_ = 0;
  State state_ = State::Failed;
};

}  // namespace blocks
