#include "base/terminal_loan.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace blocks {

TerminalLoan::TerminalLoan(pid_t group) : terminal_(open("/dev/tty", O_RDWR | O_CLOEXEC)) {
  if (tcgetpgrp(terminal_.get()) != getpgrp()) return;
  tcgetattr(terminal_.get(), &settings_);
  lent_ = tcsetpgrp(terminal_.get(), group) == 0;
}

TerminalLoan::~TerminalLoan() {
  if (!lent_) return;
  // SIGTTOU would stop this program for changing the terminal from the background.
  const auto previous_handler = std::signal(SIGTTOU, SIG_IGN);
  tcsetpgrp(terminal_.get(), getpgrp());
  std::signal(SIGTTOU, previous_handler);
  tcflush(terminal_.get(), TCIFLUSH);
  tcsetattr(terminal_.get(), TCSANOW, &settings_);
}

}  // namespace blocks
