// A Stream over the standard input and output of a shell command, such as ssh or an external bot.
// base/socket.hpp declares the function that opens it.
#include "base/encoding.hpp"
#include "base/process.hpp"
#include "base/socket.hpp"
#include "base/socket_stream.hpp"

namespace blocks {
namespace {

// The command's error output would spoil the screen, so it is captured, and used to explain why
// the stream has closed.
class CommandStream final : public SocketStream {
 public:
  CommandStream(const std::string& command, bool may_prompt) {
    // A command that shares the terminal also gets its signals. It has to survive a hang-up or a
    // Ctrl-C, so that it can still deliver this program's final messages.
    const std::string script = may_prompt ? "trap '' HUP INT; " + command : command;
    SocketPair data = make_socket_pair();
    SocketPair errors = make_socket_pair();
    process_.emplace(Words{"sh", "-c", script}, Process::Options{.input_output = data.child.get(),
                                                                 .errors = errors.child.get(),
                                                                 .may_prompt = may_prompt});
    set_socket(std::move(data.parent));
    error_socket_ = std::move(errors.parent);
    if (!may_prompt && process_->id() > 0) start_watchdog();
  }

  void set_suspended(bool suspended) override { process_->set_suspended(suspended); }

  std::string read() override {
    read_error_output();
    return SocketStream::read();
  }

 private:
  // The watchdog is a shell that waits for a socket to close, and then kills the command's process
  // group. The socket closes whenever this program ends, even by SIGKILL. The watchdog has its own
  // process group, so suspending the command does not suspend the watchdog.
  void start_watchdog() {
    SocketPair sockets = make_socket_pair();
    const std::string script = "read -r _; kill -9 -" + std::to_string(process_->id());
    watchdog_.emplace(Words{"sh", "-c", script},
                      Process::Options{.input_output = sockets.child.get()});
    watchdog_socket_ = std::move(sockets.parent);
  }

  // Only the end of the error output is stored.
  void read_error_output() {
    constexpr std::size_t kMaxErrorBytes = 400;
    error_output_ += read_available(error_socket_).value_or("");
    if (error_output_.size() > kMaxErrorBytes)
      error_output_.erase(0, error_output_.size() - kMaxErrorBytes);
  }

  std::string close_reason() override {
    if (wait_until_ready(error_socket_, Watch::For::Reading, 0)) read_error_output();
    std::erase(error_output_, '\r');
    const std::string errors = printable(joined(split(trimmed(error_output_), '\n'), "; "));
    return errors.empty() ? "the command ended" : "the command ended: " + errors;
  }

  std::optional<Process> process_;
  Descriptor watchdog_socket_;
  // The watchdog is declared after the command so that it is destroyed first. Otherwise it could
  // kill an unrelated process group that has reused the command's id.
  std::optional<Process> watchdog_;
  Descriptor error_socket_;
  std::string error_output_;
};

}  // namespace

StreamPtr open_command_stream(const std::string& shell_command, bool may_prompt) {
  return std::make_unique<CommandStream>(shell_command, may_prompt);
}

}  // namespace blocks
