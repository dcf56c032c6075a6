#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

// Only some systems declare `environ` in their headers.
extern "C" char** environ;  // NOLINT(readability-redundant-declaration)

namespace blocks {
namespace {

// Connects the child's descriptor `target` to `source`, or to /dev/null if `source` is negative.
void add_redirection(posix_spawn_file_actions_t& actions, int target, int source) {
  if (source >= 0) {
    posix_spawn_file_actions_adddup2(&actions, source, target);
  } else {
    posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0);
  }
}

}  // namespace

Process::Process(const Words& command, const Options& options) {
  std::vector<std::string> words(command.begin(), command.end());
  std::vector<char*> argv(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  add_redirection(actions, STDIN_FILENO, options.input_output);
  add_redirection(actions, STDOUT_FILENO, options.output.value_or(options.input_output));
  add_redirection(actions, STDERR_FILENO, options.errors);

  // The child must not inherit the signals that this program has blocked, or its ignoring of
  // SIGPIPE.
  sigset_t no_signals;
  sigemptyset(&no_signals);
  sigset_t sigpipe = no_signals;
  sigaddset(&sigpipe, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setsigdefault(&attributes, &sigpipe);
  posix_spawnattr_setpgroup(&attributes, options.group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  if (posix_spawnp(&pid_, argv[0], &actions, &attributes, argv.data(), environ) == 0)
    state_ = State::Running;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

Process& Process::operator=(Process&& other) noexcept {
  std::swap(pid_, other.pid_);
  std::swap(state_, other.state_);
  return *this;
}

Process::~Process() {
  if (state_ != State::Running) return;
  // Killing the group fails if the child has no process group of its own.
  if (kill(-pid_, SIGKILL) != 0) kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::set_suspended(bool suspended) const {
  if (state_ == State::Running) kill(-pid_, suspended ? SIGSTOP : SIGCONT);
}

Process::State Process::state() {
  if (state_ != State::Running) return state_;
  int status = 0;
  const pid_t ended = waitpid(pid_, &status, WNOHANG);
  if (ended != 0) state_ = ended == pid_ && status == 0 ? State::Succeeded : State::Failed;
  return state_;
}

}  // namespace blocks
