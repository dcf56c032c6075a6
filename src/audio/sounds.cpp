#include "audio/sounds.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace blocks {
namespace {

constexpr int kRate = 44100;
constexpr int kSilenceMs =
    150;  // after each sound, since pw-play drops the end of what it is given

struct Tune {
  Sound sound;
  std::string_view name;
  int note_ms;
  double loudness;
  std::array<int, 6> hertz;
};

// clang-format off
constexpr std::array<Tune, kSounds> kTunes = {{
    {.sound = Sound::Move, .name = "move", .note_ms = 22, .loudness = 0.12,
     .hertz = {880}},
    {.sound = Sound::Lock, .name = "lock", .note_ms = 60, .loudness = 0.30,
     .hertz = {220}},
    {.sound = Sound::HardDrop, .name = "hard-drop", .note_ms = 40, .loudness = 0.45,
     .hertz = {196, 110}},
    {.sound = Sound::Pause, .name = "pause", .note_ms = 70, .loudness = 0.25,
     .hertz = {659, 494}},
    {.sound = Sound::Garbage, .name = "garbage", .note_ms = 55, .loudness = 0.50,
     .hertz = {147, 139, 147, 139}},
    {.sound = Sound::Clear, .name = "clear", .note_ms = 55, .loudness = 0.35,
     .hertz = {523, 659, 784}},
    {.sound = Sound::LevelUp, .name = "level-up", .note_ms = 80, .loudness = 0.35,
     .hertz = {523, 659, 784, 1047}},
    {.sound = Sound::Quad, .name = "quad", .note_ms = 45, .loudness = 0.45,
     .hertz = {262, 392, 523, 784, 1047}},
    {.sound = Sound::Spin, .name = "spin", .note_ms = 35, .loudness = 0.40,
     .hertz = {988, 740, 988, 740, 1175}},
    {.sound = Sound::Perfect, .name = "perfect", .note_ms = 90, .loudness = 0.45,
     .hertz = {523, 659, 784, 1047, 1319, 1568}},
    {.sound = Sound::GameOver, .name = "game-over", .note_ms = 170, .loudness = 0.35,
     .hertz = {392, 330, 262, 196}},
}};
// clang-format on

// The steps of the scale, in thousandths of the first's pitch.
constexpr std::array<int, kHighestStep + 1> kScale = {1000, 1122, 1260, 1335, 1498, 1682,
                                                      1888, 2000, 2245, 2520, 2670};

const Tune& tune_of(Sound sound) {
  return *std::find_if(kTunes.begin(), kTunes.end(),
                       [&](const Tune& tune) { return tune.sound == sound; });
}

void append_little(std::string& bytes, std::uint32_t value, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
}

// A triangle wave that swells for 2 ms and then dies away, so neither end clicks.
void append_note(std::string& samples, const Tune& tune, int hertz) {
  const int length = kRate * tune.note_ms / 1000;
  for (int i = 0; i < length; ++i) {
    const double phase = static_cast<double>(i * hertz % kRate) / kRate;
    const double wave = phase < 0.5 ? 4 * phase - 1 : 3 - 4 * phase;
    const double envelope = std::min(i / (0.002 * kRate), 1.0) * (length - 1 - i) / length;
    append_little(samples, static_cast<int>(32767 * tune.loudness * envelope * wave), 2);
  }
}

}  // namespace

std::string name_of(Cue cue) {
  return std::string(tune_of(cue.sound).name) +
         (cue.step > 0 ? "-" + std::to_string(cue.step) : "");
}

std::string wav_of(Cue cue) {
  const Tune& tune = tune_of(cue.sound);
  std::string samples;
  for (const int hertz : tune.hertz) {
    if (hertz > 0) append_note(samples, tune, hertz * kScale[cue.step] / 1000);
  }
  samples.append(2 * (kRate * kSilenceMs / 1000), '\0');
  const auto size = static_cast<std::uint32_t>(samples.size());
  std::string wav = "RIFF";
  append_little(wav, 36 + size, 4);
  wav += "WAVEfmt ";
  append_little(wav, 16, 4);         // the size of what follows
  append_little(wav, 1, 2);          // plain samples
  append_little(wav, 1, 2);          // channels
  append_little(wav, kRate, 4);      // samples a second
  append_little(wav, 2 * kRate, 4);  // bytes a second
  append_little(wav, 2, 2);          // bytes a sample
  append_little(wav, 16, 2);         // bits a sample
  wav += "data";
  append_little(wav, size, 4);
  return wav + samples;
}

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
