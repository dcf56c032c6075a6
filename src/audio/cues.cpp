#include "audio/cues.hpp"

#include <algorithm>

namespace blocks {

std::optional<Cue> cue_for(Action action) {
  if (action == Action::SoftDrop) return std::nullopt;
  return Cue{action == Action::HardDrop ? Sound::HardDrop : Sound::Move};
}

std::optional<Cue> cue_for(const Event& event) {
  if (const auto* cleared = event.as<Cleared>()) {
    const Clear& clear = cleared->clear;
    if (clear.perfect) return Cue{Sound::Perfect};
    const Sound sound = clear.spin != Spin::None ? Sound::Spin
                        : clear.lines == 4       ? Sound::Quad
                                                 : Sound::Clear;
    return Cue{sound, std::min(clear.combo, kHighestStep)};
  }
  if (event.as<Locked>() != nullptr) return Cue{Sound::Lock};
  if (event.as<LevelReached>() != nullptr) return Cue{Sound::LevelUp};
  if (event.as<GarbageReceived>() != nullptr) return Cue{Sound::Garbage};
  return std::nullopt;
}

}  // namespace blocks
