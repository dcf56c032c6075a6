// This file lets tests run real programs, either on a pseudo-terminal (pty) or with no terminal.
#pragma once

#include <sys/types.h>
#include <termios.h>

#include <functional>
#include <string>
#include <vector>

#include "term.hpp"
#include "tests/support/emulator.hpp"

namespace blocks {

// Runs a child process on a new pty, and plays the part of its terminal. The destructor kills the
// child if it is still running.
class Pty {
 public:
  // The waiting functions give up after this long. It is generous, to allow for a busy machine.
  static constexpr Micros kTimeout = 20 * kSecond;
  static constexpr int kStillRunning = 999;

  // Runs a shell command with `exec`, so that signals reach the program and not a shell.
  explicit Pty(const std::string& command, Size size = {});
  // Runs a function in the child process. The function's result is the exit status.
  explicit Pty(const std::function<int()>& child_main, Size size = {});
  ~Pty();
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;

  // Sends input to the child, as if it were typed.
  void send(std::string_view bytes) const;
  void signal(int number) const;
  // Changes the window's size, and clears the emulated screen.
  void resize(Size size);
  // Closes the terminal's side of the pty, as closing the window would.
  void hang_up();

  // Fills the pty's output buffer with NULs, so that the child cannot write until the test reads.
  void fill_output_buffer() const;
  bool output_buffer_full() const;

  // Waits for the child to write something, and returns whether it did.
  bool wait_for_output(Micros timeout) const;
  // Returns what the child writes during `duration`. The bytes go to neither output() nor screen().
  std::string read_for(Micros duration) const;

  // Processes the child's output until the condition is true. Returns false on a timeout.
  bool wait_until(const std::function<bool()>& condition);
  // Processes the child's output until the text is on the screen. Returns false on a timeout.
  bool wait_for_text(std::string_view text);
  // Waits for the child to exit, and sends `keys` repeatedly meanwhile. Returns the exit status,
  // the negated number of the signal that killed the child, or kStillRunning on a timeout.
  int wait_for_exit(std::string_view keys = "");

  pid_t pid() const { return pid_; }
  // Returns whether the terminal's settings and modes are as they were before the child started.
  bool terminal_restored() const;
  // Returns whether Ctrl-S and Ctrl-Q stop and start the output.
  bool flow_control_enabled() const;
  // Returns all the output that the waiting functions have processed.
  const std::string& output() const { return output_; }
  const Emulator& screen() const { return screen_; }

  // When this is true, the terminal answers the queries of the kitty keyboard protocol.
  bool supports_kitty_keyboard = false;

 private:
  void process_output();
  termios terminal_settings() const;

  int master_;
  int slave_;
  pid_t pid_;
  int wait_status_ = 0;
  bool exited_ = false;
  termios original_settings_{};
  std::string output_;
  Emulator screen_;
};

struct CommandResult {
  // This is the exit status, or the negated number of the signal that killed the command.
  int status;
  std::string out;
  std::string errors;
};

// Runs a shell command with no terminal and no input, and waits for it to exit.
CommandResult run(const std::string& command);

}  // namespace blocks
