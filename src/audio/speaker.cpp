#include "audio/speaker.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/files.hpp"

namespace blocks {
namespace {

constexpr std::array<std::string_view, 6> kAudioPrograms = {"pw-play", "paplay",  "aplay -q",
                                                            "afplay",  "play -q", "aucat -i"};
constexpr std::size_t kMaxChildren = 4;
constexpr std::size_t kMaxWavBytes = 1 << 20;

// An effect starts just after the frame is drawn, so that starting a process never delays a frame.
constexpr Micros kStartDelay = 2 * kMillisecond;
constexpr Micros kReapInterval = 100 * kMillisecond;
// An audio program that runs for this long is assumed to have hung.
constexpr Micros kChildTimeout = 3 * kSecond;

}  // namespace

void Speaker::play(std::optional<SoundEffect> effect) {
  if (!enabled_ || !effect) return;
  if (!pending_ || effect->sound >= pending_->sound) pending_ = effect;
}

Micros Speaker::deadline() const {
  if (children_.empty()) return pending_start_time_;
  return std::min(pending_start_time_, last_reap_time_ + kReapInterval);
}

bool Speaker::update(Micros now) {
  if (pending_) pending_start_time_ = std::min(pending_start_time_, now + kStartDelay);
  if (now < deadline()) return false;
  reap_children(now);
  if (now < pending_start_time_ || !pending_) return false;

  const SoundEffect effect = *pending_;
  pending_.reset();
  pending_start_time_ = kNever;

  // The last process is reserved for important effects, so that moves cannot crowd them out.
  const bool important = effect.sound >= Sound::Garbage;
  const std::size_t max_children = important ? kMaxChildren : kMaxChildren - 1;
  if (children_.size() >= max_children) return false;
  const bool started = start(effect, now);
  return important && !started;
}

// An audio program fails or hangs when its sound server is not running. The next program in the
// list is used from then on.
void Speaker::reap_children(Micros now) {
  last_reap_time_ = now;
  std::erase_if(children_, [&](Child& child) {
    const Process::State state = child.process.state();
    if (state == Process::State::Running && now - child.start_time < kChildTimeout) return false;
    if (state != Process::State::Succeeded)
      program_index_ = std::max(program_index_, child.program_index + 1);
    return true;
  });
}

void Speaker::write_wav_once(SoundEffect effect, const std::string& path) {
  if (std::count(cached_effects_.begin(), cached_effects_.end(), effect) > 0) return;
  cached_effects_.push_back(effect);
  try {
    const std::string wav = wav_of(effect);
    if (read_file(path, kMaxWavBytes) != wav) replace_file(path, wav);
  } catch (const Error&) {
    // No program can play without the files, so only the bell is left.
    program_index_ = kAudioPrograms.size();
  }
}

bool Speaker::start(SoundEffect effect, Micros now) {
  if (program_index_ >= kAudioPrograms.size()) return false;
  const std::string path = path_in(cache_folder_, name_of(effect) + ".wav");
  write_wav_once(effect, path);
  for (; program_index_ < kAudioPrograms.size(); ++program_index_) {
    Words command = split(kAudioPrograms[program_index_], ' ');
    command.push_back(path);
    Process process(command);
    if (process.state() != Process::State::Failed) {
      children_.push_back({std::move(process), now, program_index_});
      return true;
    }
  }
  return false;
}

}  // namespace blocks
