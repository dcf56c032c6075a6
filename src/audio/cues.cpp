#include "audio/cues.hpp"

namespace blocks {

std::optional<Sound> sound_for(Action action) {
  if (action == Action::SoftDrop) return std::nullopt;
  return action == Action::HardDrop ? Sound::HardDrop : Sound::Move;
}

std::optional<Sound> sound_for(const Event& event) {
  if (const auto* lock = event.as<Locked>())
    return lock->placed.clear.lines > 0 ? Sound::Clear : Sound::Lock;
  if (event.as<LevelReached>() != nullptr) return Sound::LevelUp;
  return std::nullopt;
}

}  // namespace blocks
