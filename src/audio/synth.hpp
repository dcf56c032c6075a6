// The sound effects, made from a table of notes.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// Later ones matter more: of those that fall together, the last is heard.
enum class Sound { Move, Lock, HardDrop, Pause, Clear, LevelUp, GameOver };
constexpr int kSounds = static_cast<int>(Sound::GameOver) + 1;

std::string_view sound_name(Sound sound);
std::string wav_of(Sound sound);  // a whole file: mono, 16 bits, 44.1 kHz

}  // namespace blocks
