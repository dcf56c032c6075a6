// The sound effects: which effect goes with each action and event, and the WAV file for each.
#pragma once

#include <optional>
#include <string>

#include "game/events.hpp"

namespace blocks {

// The sounds are in rising order of priority. When several are due at once, only the one with the
// highest priority is played.
enum class Sound {
  Move,
  Lock,
  HardDrop,
  Pause,
  Garbage,
  Clear,
  LevelUp,
  Quad,
  Spin,
  Perfect,
  GameOver
};
constexpr int kSoundCount = static_cast<int>(Sound::GameOver) + 1;

constexpr int kMaxPitch = 10;

// A SoundEffect is a sound at a particular pitch.
struct SoundEffect {
  Sound sound = Sound::Move;
  // The pitch counts steps up a major scale. Line clears rise in pitch as a combo grows.
  int pitch = 0;
  bool operator==(const SoundEffect&) const = default;
};

// Returns a name for the effect's file, such as "clear", or "clear-3" at a raised pitch.
std::string name_of(SoundEffect effect);

// Synthesises a complete WAV file: mono, 16 bits, 44.1 kHz.
std::string wav_of(SoundEffect effect);

// These functions return nothing for an action or an event that makes no sound.
std::optional<SoundEffect> sound_effect_for(Action action);
std::optional<SoundEffect> sound_effect_for(const Event& event);

}  // namespace blocks
