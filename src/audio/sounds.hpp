// The sound effects, made from a table of notes.
#pragma once

#include <string>
#include <string_view>

#include "game/events.hpp"

namespace blocks {

// Later ones matter more: of those that fall together, the last is heard.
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
constexpr int kSounds = static_cast<int>(Sound::GameOver) + 1;

constexpr int kHighestStep = 10;

struct Cue {
  Sound sound = Sound::Move;
  int step = 0;  // up a major scale, as a combo grows
  bool operator==(const Cue&) const = default;
};

std::string name_of(Cue cue);  // "clear", "clear-3"
std::string wav_of(Cue cue);   // a whole file: mono, 16 bits, 44.1 kHz

// Which sound goes with what a player does, and with what happens to them.

std::optional<Cue> cue_for(Action action);
std::optional<Cue> cue_for(const Event& event);

}  // namespace blocks
