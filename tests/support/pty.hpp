// A real program on a pseudo-terminal of its own, seen from the terminal's side.
#pragma once

#include <sys/types.h>
#include <termios.h>

#include <functional>
#include <string>
#include <vector>

#include "term.hpp"
#include "tests/support/emulator.hpp"

namespace blocks {

class Pty {
 public:
  // `command` is for sh, which then makes way for the program.
  explicit Pty(const std::string& command, Size size = {});
  explicit Pty(const std::function<int()>& child, Size size = {});  // which returns its status
  ~Pty();
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;

  void send(std::string_view bytes) const;
  void signal(int number) const;
  void resize(Size size);
  void hang_up();

  bool readable(Micros timeout) const;
  std::string read_for(Micros time) const;  // without showing it to the emulator

  // These wait for a condition, never for a time, and give up only after many seconds.
  bool until(const std::function<bool()>& holds);
  bool shows(std::string_view text);

  // The exit status, or minus the signal that ended it. Meanwhile it keeps typing `keys`.
  int finish(std::string_view keys = "");
  static constexpr int kStillRunning = 999;

  pid_t pid() const { return pid_; }
  bool restored() const;
  bool flow_controlled() const;  // by Ctrl-S and Ctrl-Q
  const std::string& output() const { return output_; }
  const Emulator& screen() const { return screen_; }

  bool kitty = false;  // answer as a terminal with the kitty keyboard protocol

 private:
  void pump(Micros timeout);

  int master_;
  int slave_;
  pid_t pid_;
  int status_ = 0;
  bool ended_ = false;
  termios before_{};
  std::string output_;
  Emulator screen_;
};

// Runs a shell command with no terminal.
struct Ran {
  int status;
  std::string out;
  std::string errors;
};
Ran run(const std::string& command);

}  // namespace blocks
