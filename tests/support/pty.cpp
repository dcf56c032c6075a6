#include "tests/support/pty.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

constexpr Micros kPatience = 20 * kSecond;

int status_of(int raw) { return WIFSIGNALED(raw) ? -WTERMSIG(raw) : WEXITSTATUS(raw); }

[[noreturn]] void become(const std::string& command) {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  setenv("TERM", "xterm-256color", 1);
  setenv("LANG", "C.UTF-8", 1);
  for (const char* name : {"COLORTERM", "COLORFGBG", "NO_COLOR", "LC_ALL", "LC_CTYPE"})
    unsetenv(name);
  execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  _exit(127);
}

std::string read_back(std::FILE* file) {
  std::string text;
  std::rewind(file);
  for (int c = 0; (c = std::fgetc(file)) != EOF;) text += static_cast<char>(c);
  std::fclose(file);
  return text;
}

}  // namespace

Pty::Pty(const std::string& command, Size size)
    : Pty([&]() -> int { become("exec " + command); }, size) {}

Pty::Pty(const std::function<int()>& child, Size size) : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
  if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0)
    throw std::runtime_error("no pty");
  slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
  fcntl(master_, F_SETFD, FD_CLOEXEC);
  tcgetattr(slave_, &before_);
  resize(size);
  pid_ = fork();
  if (pid_ != 0) return;
  setsid();
  ioctl(slave_, TIOCSCTTY, 0);
  for (int fd = 0; fd < 3; ++fd) dup2(slave_, fd);
  _exit(child());
}

Pty::~Pty() {
  if (!ended_) {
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
  screen_ = Emulator(size.columns == 0 ? Size{} : size);
}

void Pty::hang_up() {
  if (master_ >= 0) close(master_);
  master_ = -1;
}

bool Pty::readable(Micros timeout) const {
  fd_set set;
  FD_ZERO(&set);
  if (master_ >= 0) FD_SET(master_, &set);
  timeval span{static_cast<time_t>(timeout / kSecond), static_cast<suseconds_t>(timeout % kSecond)};
  return select(master_ + 1, &set, nullptr, nullptr, &span) > 0;
}

std::string Pty::read_for(Micros time) const {
  std::string bytes;
  std::array<char, 65536> chunk{};
  const Micros end = clock_now() + time;
  while (readable(std::max<Micros>(end - clock_now(), 0))) {
    const ssize_t count = read(master_, chunk.data(), chunk.size());
    if (count <= 0) break;
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

void Pty::pump(Micros timeout) {
  const std::string bytes = read_for(timeout);
  output_ += bytes;
  screen_.feed(bytes);
  if (kitty && contains(bytes, "\x1b[?u"))
    send(screen_.kitty_depth() > 0 ? "\x1b[?31u" : "\x1b[?0u");
  if (contains(bytes, "\x1b[c")) send("\x1b[?62c");
}

bool Pty::until(const std::function<bool()>& holds) {
  const Micros limit = clock_now() + kPatience;
  while (!holds()) {
    if (clock_now() > limit) return false;
    pump(2 * kMillisecond);
  }
  return true;
}

bool Pty::shows(std::string_view text) {
  return until([&] { return contains(screen_.text(), text); });
}

int Pty::finish(std::string_view keys) {
  ended_ = ended_ || until([&] {
             if (!keys.empty()) send(keys);
             return waitpid(pid_, &status_, WNOHANG) == pid_;
           });
  pump(2 * kMillisecond);
  return ended_ ? status_of(status_) : kStillRunning;
}

bool Pty::restored() const {
  termios now{};
  tcgetattr(master_, &now);
  return now.c_lflag == before_.c_lflag && now.c_iflag == before_.c_iflag &&
         now.c_oflag == before_.c_oflag && (fcntl(slave_, F_GETFL) & O_NONBLOCK) == 0 &&
         screen_.pristine();
}

bool Pty::flow_controlled() const {
  termios now{};
  tcgetattr(master_, &now);
  return (now.c_iflag & IXON) != 0;
}

Ran run(const std::string& command) {
  std::FILE* out = std::tmpfile();
  std::FILE* errors = std::tmpfile();
  const pid_t pid = fork();
  if (pid == 0) {
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(fileno(out), STDOUT_FILENO);
    dup2(fileno(errors), STDERR_FILENO);
    become(command);
  }
  int status = 0;
  waitpid(pid, &status, 0);
  return {status_of(status), read_back(out), read_back(errors)};
}

}  // namespace blocks
