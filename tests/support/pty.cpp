// This file starts child processes for the tests, and carries their input and output.
#include "tests/support/pty.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

int decode_wait_status(int wait_status) {
  return WIFSIGNALED(wait_status) ? -WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

// Replaces this process with a shell that runs the command. The terminal type and the locale are
// fixed, so that the developer's own do not affect a test.
[[noreturn]] void exec_shell(const std::string& command) {
  const rlimit no_core_dumps{};
  setrlimit(RLIMIT_CORE, &no_core_dumps);
  setenv("TERM", "xterm-256color", 1);
  setenv("LANG", "C.UTF-8", 1);
  for (const char* name : {"COLORTERM", "COLORFGBG", "NO_COLOR", "LC_ALL", "LC_CTYPE"})
    unsetenv(name);
  execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  _exit(127);
}

std::string read_and_close(std::FILE* file) {
  std::string text;
  std::rewind(file);
  for (int byte = std::fgetc(file); byte != EOF; byte = std::fgetc(file))
    text += static_cast<char>(byte);
  std::fclose(file);
  return text;
}

}  // namespace

Pty::Pty(const std::string& command, Size size)
    : Pty([&]() -> int { exec_shell("exec " + command); }, size) {}

Pty::Pty(const std::function<int()>& child_main, Size size)
    : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
  if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0)
    throw std::runtime_error("cannot open a pty");
  slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
  fcntl(master_, F_SETFD, FD_CLOEXEC);
  tcgetattr(slave_, &original_settings_);
  resize(size);
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ == 0) {
    // The child starts a new session, with the pty as its controlling terminal.
    setsid();
    ioctl(slave_, TIOCSCTTY, 0);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(slave_, stream);
    _exit(child_main());
  }
}

Pty::~Pty() {
  if (!exited_) {
    signal(SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  hang_up();
  close(slave_);
}

void Pty::send(std::string_view bytes) const {
  if (write(master_, bytes.data(), bytes.size()) < 0) std::perror("write to pty");
}

void Pty::signal(int number) const { kill(pid_, number); }

void Pty::resize(Size size) {
  winsize window{};
  window.ws_col = size.columns;
  window.ws_row = size.rows;
  ioctl(slave_, TIOCSWINSZ, &window);
  // The game treats a window of 0x0 as the default size, so the emulator does too.
  screen_ = Emulator(size.columns == 0 ? Size{} : size);
}

void Pty::hang_up() {
  if (master_ >= 0) close(master_);
  master_ = -1;
}

void Pty::fill_output_buffer() const {
  // The kernel moves output between two buffers in the background, which can make room again.
  constexpr Micros kKernelDelay = 50 * kMillisecond;
  // Setting O_NONBLOCK on slave_ would affect the child, so the pty is opened a second time.
  const int writer = open(ptsname(master_), O_WRONLY | O_NOCTTY | O_NONBLOCK);
  if (writer < 0) throw std::runtime_error("cannot reopen the pty");
  const std::array<char, 1024> nuls{};
  const Micros deadline = clock_now() + kTimeout;
  while (clock_now() < deadline) {
    const bool wrote = write(writer, nuls.data(), nuls.size()) > 0;
    if (wrote) continue;
    usleep(kKernelDelay);
    if (output_buffer_full()) break;
  }
  close(writer);
}

bool Pty::output_buffer_full() const {
  fd_set descriptors;
  FD_ZERO(&descriptors);
  FD_SET(slave_, &descriptors);
  timeval no_wait{};
  return select(slave_ + 1, nullptr, &descriptors, nullptr, &no_wait) == 0;
}

bool Pty::wait_for_output(Micros timeout) const {
  fd_set descriptors;
  FD_ZERO(&descriptors);
  if (master_ >= 0) FD_SET(master_, &descriptors);
  timeval limit{static_cast<time_t>(timeout / kSecond),
                static_cast<suseconds_t>(timeout % kSecond)};
  return select(master_ + 1, &descriptors, nullptr, nullptr, &limit) > 0;
}

std::string Pty::read_for(Micros duration) const {
  std::string bytes;
  std::array<char, 65536> buffer{};
  const Micros deadline = clock_now() + duration;
  while (wait_for_output(std::max<Micros>(deadline - clock_now(), 0))) {
    const ssize_t count = read(master_, buffer.data(), buffer.size());
    if (count <= 0) break;
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

// Reads output for a moment, shows it on the emulated screen, and answers the queries in it.
void Pty::process_output() {
  constexpr std::string_view kKittyFlagsQuery = "\x1b[?u";
  constexpr std::string_view kDeviceAttributesQuery = "\x1b[c";
  const std::string bytes = read_for(2 * kMillisecond);
  output_ += bytes;
  screen_.feed(bytes);
  if (supports_kitty_keyboard && contains(bytes, kKittyFlagsQuery))
    send(screen_.kitty_depth() > 0 ? "\x1b[?31u" : "\x1b[?0u");
  if (contains(bytes, kDeviceAttributesQuery)) send("\x1b[?62c");
}

bool Pty::wait_until(const std::function<bool()>& condition) {
  const Micros deadline = clock_now() + kTimeout;
  while (!condition()) {
    if (clock_now() > deadline) return false;
    process_output();
  }
  return true;
}

bool Pty::wait_for_text(std::string_view text) {
  return wait_until([&] { return contains(screen_.text(), text); });
}

int Pty::wait_for_exit(std::string_view keys) {
  if (!exited_) {
    exited_ = wait_until([&] {
      if (!keys.empty()) send(keys);
      return waitpid(pid_, &wait_status_, WNOHANG) == pid_;
    });
  }
  process_output();
  return exited_ ? decode_wait_status(wait_status_) : kStillRunning;
}

termios Pty::terminal_settings() const {
  termios settings{};
  tcgetattr(master_, &settings);
  return settings;
}

bool Pty::terminal_restored() const {
  const termios settings = terminal_settings();
  const bool same_settings = settings.c_lflag == original_settings_.c_lflag &&
                             settings.c_iflag == original_settings_.c_iflag &&
                             settings.c_oflag == original_settings_.c_oflag;
  const bool blocking = (fcntl(slave_, F_GETFL) & O_NONBLOCK) == 0;
  return same_settings && blocking && screen_.in_default_state();
}

bool Pty::flow_control_enabled() const { return (terminal_settings().c_iflag & IXON) != 0; }

CommandResult run(const std::string& command) {
  std::FILE* out = std::tmpfile();
  std::FILE* errors = std::tmpfile();
  const pid_t pid = fork();
  if (pid == 0) {
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(fileno(out), STDOUT_FILENO);
    dup2(fileno(errors), STDERR_FILENO);
    exec_shell(command);
  }
  int wait_status = 0;
  waitpid(pid, &wait_status, 0);
  return {decode_wait_status(wait_status), read_and_close(out), read_and_close(errors)};
}

}  // namespace blocks
