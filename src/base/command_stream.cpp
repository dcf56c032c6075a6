// A Stream over the standard input and output of a shell command, such as ssh or an external bot.
// base/socket.hpp declares the function that opens it.
#include <csignal>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/nonblocking.hpp"
#include "base/process.hpp"
#include "base/socket.hpp"
#include "base/terminal_loan.hpp"

namespace blocks {
namespace {

// The command gets pipes, because a program cannot open a socket as /dev/stdin or /dev/stderr.
class CommandStream final : public Stream {
 public:
  CommandStream(const std::string& command, TerminalUse terminal_use)
      : shows_errors_(terminal_use != TerminalUse::None) {
    start_watchdog();
    if (terminal_use == TerminalUse::UntilFirstOutput) terminal_loan_.emplace(watchdog_->id());
    ChildConnection input = make_pipe_to_child();
    ChildConnection output = make_pipe_from_child();
    ChildConnection errors = make_pipe_from_child();
    process_.emplace(Words{"sh", "-c", kIgnoreCtrlZ + command},
                     Process::Options{.input_output = input.child.get(),
                                      .errors = errors.child.get(),
                                      .output = output.child.get(),
                                      .group = watchdog_->id()});
    input_ = std::move(input.parent);
    output_ = std::move(output.parent);
    errors_ = std::move(errors.parent);
  }

  ~CommandStream() override { read_error_output(); }

  std::size_t write(std::string_view bytes) override { return write_available(input_, bytes); }

  std::string read() override {
    const std::optional<std::string> bytes = read_available(output_);
    read_error_output();
    // Ctrl-C may end the command a moment before it ends the watchdog.
    constexpr Micros kWatchdogDelay = kSecond / 4;
    if (terminal_loan_ && watchdog_ends_within(bytes ? 0 : kWatchdogDelay)) {
      fail("cancelled");
    } else if (!bytes) {
      fail(close_reason());
    } else if (terminal_loan_ && !bytes->empty()) {
      terminal_loan_.reset();
      shows_errors_ = false;
    }
    return bytes.value_or("");
  }

  void add_watch(std::vector<Watch>& watches, Watch::For readiness) const override {
    const Descriptor& end = readiness == Watch::For::Reading ? output_ : input_;
    watches.push_back({end.get(), readiness});
  }

  void finish(Micros timeout) override {
    input_ = Descriptor();
    wait_until_closed(output_, timeout);
  }

  // The watchdog has to keep running, in case this program is killed during the suspension.
  void set_suspended(bool suspended) override {
    watchdog_->set_suspended(suspended);
    kill(watchdog_->id(), SIGCONT);
  }

 private:
  // Ctrl-Z at a password prompt would stop the command but not this program, and so hang both.
  static constexpr const char* kIgnoreCtrlZ = "trap '' TSTP; ";

  // The watchdog is a shell that leads the command's process group. It kills the group when a
  // socket closes, which happens whenever this program ends, even by SIGKILL. While the group has
  // the terminal, Ctrl-C ends the watchdog, even if the command ignores it.
  void start_watchdog() {
    ChildConnection sockets = make_socket_pair();
    watchdog_.emplace(Words{"sh", "-c", kIgnoreCtrlZ + std::string("read -r _; kill -9 0")},
                      Process::Options{.input_output = sockets.child.get()});
    watchdog_socket_ = std::move(sockets.parent);
  }

  bool watchdog_ends_within(Micros timeout) const {
    return wait_until_ready(watchdog_socket_, Watch::For::Reading, timeout);
  }

  // The end of the error output is stored, to explain why the stream has closed.
  void read_error_output() {
    constexpr std::size_t kMaxErrorBytes = 400;
    // This many reads empty a full pipe.
    constexpr int kMaxReads = 16;
    for (int reads = 0; reads < kMaxReads; ++reads) {
      const std::string bytes = read_available(errors_).value_or("");
      if (bytes.empty()) break;
      if (shows_errors_) std::fwrite(bytes.data(), 1, bytes.size(), stderr);
      error_output_ += bytes;
    }
    if (error_output_.size() > kMaxErrorBytes)
      error_output_.erase(0, error_output_.size() - kMaxErrorBytes);
  }

  std::string close_reason() {
    std::erase(error_output_, '\r');
    const std::string errors = printable(joined(split(trimmed(error_output_), '\n'), "; "));
    return errors.empty() ? "the command ended" : "the command ended: " + errors;
  }

  // The loan is declared first, so that the terminal is restored after the command is killed.
  std::optional<TerminalLoan> terminal_loan_;
  Descriptor watchdog_socket_;
  // Destroying the watchdog kills the whole process group.
  std::optional<Process> watchdog_;
  std::optional<Process> process_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string error_output_;
  bool shows_errors_;
};

}  // namespace

StreamPtr open_command_stream(const std::string& shell_command, TerminalUse terminal_use) {
  return std::make_unique<CommandStream>(shell_command, terminal_use);
}

}  // namespace blocks
