#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <utility>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not declared everywhere

namespace blocks {

Process::Process(const Words& command, const Plumbing& plumbing) {
  std::vector<std::string> words(command.begin(), command.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int fd = 0; fd < 3; ++fd) {
    if (const int given = fd < 2 ? plumbing.in_and_out : plumbing.errors; given >= 0) {
      posix_spawn_file_actions_adddup2(&files, given, fd);
    } else {
      posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_RDWR, 0);
    }
  }
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t options;
  posix_spawnattr_init(&options);
  posix_spawnattr_setsigmask(&options, &none);
  posix_spawnattr_setflags(&options,
                           static_cast<short>(POSIX_SPAWN_SETSIGMASK |
                                              (plumbing.may_prompt ? 0 : POSIX_SPAWN_SETPGROUP)));
  if (posix_spawnp(&pid_, arguments[0], &files, &options, arguments.data(), environ) == 0) {
    state_ = State::Running;
  }
  posix_spawnattr_destroy(&options);
  posix_spawn_file_actions_destroy(&files);
}

Process& Process::operator=(Process&& other) noexcept {
  std::swap(pid_, other.pid_);
  std::swap(state_, other.state_);
  return *this;
}

Process::~Process() {
  if (state_ != State::Running) return;
  if (kill(-pid_, SIGKILL) != 0) kill(pid_, SIGKILL);  // it has no group of its own
  waitpid(pid_, nullptr, 0);
}

void Process::freeze(bool frozen) const {
  if (state_ == State::Running) kill(-pid_, frozen ? SIGSTOP : SIGCONT);
}

Process::State Process::state() {
  int status = 0;
  if (state_ == State::Running && waitpid(pid_, &status, WNOHANG) != 0) {
    state_ = status == 0 ? State::Succeeded : State::Failed;
  }
  return state_;
}

}  // namespace blocks
