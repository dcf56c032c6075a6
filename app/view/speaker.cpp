#include "app/view/speaker.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "app/store/files.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not declared everywhere

namespace blocks {
namespace {

constexpr std::array<std::string_view, 6> kPlayers = {"pw-play", "paplay",  "aplay -q",
                                                      "afplay",  "play -q", "aucat -i"};
constexpr std::size_t kMostAtOnce = 4;
constexpr Micros kAfterFrame = 2 * kMillisecond;  // so that starting a player never delays one
constexpr Micros kBetweenReaps = 100 * kMillisecond;
constexpr Micros kHung = 3 * kSecond;

// In a process group of its own, with no way to the terminal. Returns 0 if it cannot be started.
pid_t spawn(std::string_view command, const std::string& file) {
  std::vector<std::string> words;
  for (const std::string_view word : split(command, ' ')) words.emplace_back(word);
  words.push_back(file);
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& w) { return w.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int fd = 0; fd < 3; ++fd)
    posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_RDWR, 0);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t options;
  posix_spawnattr_init(&options);
  posix_spawnattr_setsigmask(&options, &none);
  posix_spawnattr_setflags(&options, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  pid_t pid = 0;
  if (posix_spawnp(&pid, arguments[0], &files, &options, arguments.data(), environ) != 0) pid = 0;
  posix_spawnattr_destroy(&options);
  posix_spawn_file_actions_destroy(&files);
  return pid;
}

void end(pid_t pid) {
  kill(-pid, SIGKILL);
  waitpid(pid, nullptr, 0);
}

}  // namespace

void Speaker::silence() {
  for (const Child& child : std::exchange(children_, {})) end(child.pid);
}

void Speaker::play(Sound sound, Micros now) {
  waiting_ = std::max(sound, waiting_.value_or(sound));
  due_ = std::min(due_, now + kAfterFrame);
}

Micros Speaker::deadline() const {
  return children_.empty() ? due_ : std::min(due_, reaped_ + kBetweenReaps);
}

bool Speaker::update(Micros now) {
  if (now < deadline()) return false;
  reap(now);
  if (now < due_ || !waiting_) return false;
  const Sound sound = *waiting_;
  waiting_.reset();
  due_ = kNever;
  const bool big = sound >= Sound::Clear;
  if (children_.size() >= kMostAtOnce - (big ? 0 : 1)) return false;
  return !start(sound, now) && big;
}

// A player that fails, as one does when its sound server is not running, gives way to the next.
void Speaker::reap(Micros now) {
  reaped_ = now;
  std::erase_if(children_, [&](const Child& child) {
    int status = 0;
    if (waitpid(child.pid, &status, WNOHANG) == 0) {
      if (now - child.started < kHung) return false;
      end(child.pid);
    }
    if (status != 0) player_ = std::max(player_, child.player + 1);
    return true;
  });
}

bool Speaker::start(Sound sound, Micros now) {
  const std::string path = path_in(folder_, std::string(sound_name(sound)) + ".wav");
  if (const auto index = static_cast<std::size_t>(sound);
      !written_[index] && player_ < kPlayers.size()) {
    written_[index] = true;
    try {
      const std::string wav = wav_of(sound);
      if (read_file(path, 1 << 20) != wav) replace_file(path, wav);
    } catch (const Error&) {
      player_ = kPlayers.size();  // with nowhere to put the files, there is still the bell
    }
  }
  for (; player_ < kPlayers.size(); ++player_) {
    if (const pid_t pid = spawn(kPlayers[player_], path); pid != 0) {
      children_.push_back({pid, now, player_});
      return true;
    }
  }
  return false;
}

}  // namespace blocks
