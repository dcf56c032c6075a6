#include "audio/speaker.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/files.hpp"

namespace blocks {
namespace {

constexpr std::array<std::string_view, 6> kPlayers = {"pw-play", "paplay",  "aplay -q",
                                                      "afplay",  "play -q", "aucat -i"};
constexpr std::size_t kMaxAtOnce = 4;
constexpr Micros kAfterFrame = 2 * kMillisecond;  // so that starting a player never delays one
constexpr Micros kBetweenReaps = 100 * kMillisecond;
constexpr Micros kHung = 3 * kSecond;

}  // namespace

void Speaker::play(std::optional<Cue> cue) {
  if (on_ && cue && (!waiting_ || cue->sound >= waiting_->sound)) waiting_ = cue;
}

Micros Speaker::deadline() const {
  return children_.empty() ? due_ : std::min(due_, reaped_ + kBetweenReaps);
}

bool Speaker::update(Micros now) {
  if (waiting_) due_ = std::min(due_, now + kAfterFrame);
  if (now < deadline()) return false;
  reap(now);
  if (now < due_ || !waiting_) return false;
  const Cue cue = *waiting_;
  waiting_.reset();
  due_ = kNever;
  const bool big = cue.sound >= Sound::Garbage;
  if (children_.size() >= kMaxAtOnce - (big ? 0 : 1)) return false;
  return !start(cue, now) && big;
}

// A player that fails or hangs, as one does when its sound server is not running, gives way to the
// next.
void Speaker::reap(Micros now) {
  reaped_ = now;
  std::erase_if(children_, [&](Child& child) {
    const Process::State state = child.process.state();
    if (state == Process::State::Running && now - child.started < kHung) return false;
    if (state != Process::State::Succeeded) player_ = std::max(player_, child.player + 1);
    return true;
  });
}

bool Speaker::start(Cue cue, Micros now) {
  const std::string path = path_in(folder_, name_of(cue) + ".wav");
  if (std::find(written_.begin(), written_.end(), cue) == written_.end() &&
      player_ < kPlayers.size()) {
    written_.push_back(cue);
    try {
      const std::string wav = wav_of(cue);
      if (read_file(path, 1 << 20) != wav) replace_file(path, wav);
    } catch (const Error&) {
      player_ = kPlayers.size();  // with nowhere to put the files, there is still the bell
    }
  }
  for (; player_ < kPlayers.size(); ++player_) {
    Words command = split(kPlayers[player_], ' ');
    command.push_back(path);
    if (Process process(command); process.state() != Process::State::Failed) {
      children_.push_back({std::move(process), now, player_});
      return true;
    }
  }
  return false;
}

}  // namespace blocks
