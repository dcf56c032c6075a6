// Lends the terminal to a child process, so that the child can ask for a password.
#pragma once

#include <sys/types.h>
#include <termios.h>

#include "base/files.hpp"

namespace blocks {

// While this object exists, another process group is in the foreground, so that group can read the
// terminal and receives its Ctrl-C. Nothing is lent unless this program is in the foreground.
class TerminalLoan {
 public:
  explicit TerminalLoan(pid_t group);
  // Takes the terminal back, restores its settings, and discards any half-typed password.
  ~TerminalLoan();
  TerminalLoan(const TerminalLoan&) = delete;
  TerminalLoan& operator=(const TerminalLoan&) = delete;

 private:
  Descriptor terminal_;
  termios settings_{};
  bool lent_ = false;
};

}  // namespace blocks
