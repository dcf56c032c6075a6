#include "audio/sounds.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace blocks {
namespace {

constexpr int kSampleRate = 44100;
constexpr int kBytesPerSample = 2;
constexpr int kMaxSample = 32767;

// Every effect ends with silence, because pw-play drops the end of each file that it plays.
constexpr int kTrailingSilenceMs = 150;

// A Tune is a run of notes of equal length.
struct Tune {
  Sound sound;
  std::string_view name;
  int note_ms;
  // The loudness runs from 0 to 1.
  double loudness;
  // These are the frequencies of the notes. Unused entries are 0.
  std::array<int, 6> hertz;
};

// clang-format off
constexpr std::array<Tune, kSoundCount> kTunes = {{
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

// These are the frequencies of a major scale, in thousandths of its first note's frequency.
constexpr std::array<int, kMaxPitch + 1> kMajorScale = {1000, 1122, 1260, 1335, 1498, 1682,
                                                        1888, 2000, 2245, 2520, 2670};

const Tune& tune_of(Sound sound) {
  return *std::find_if(kTunes.begin(), kTunes.end(),
                       [&](const Tune& tune) { return tune.sound == sound; });
}

void append_little_endian(std::string& bytes, std::uint32_t value, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

// A note is a triangle wave. It fades in for 2 ms and then fades out, so that neither end clicks.
void append_note(std::string& samples, const Tune& tune, int hertz) {
  constexpr double kFadeInSamples = 0.002 * kSampleRate;
  const int length = kSampleRate * tune.note_ms / 1000;
  for (int i = 0; i < length; ++i) {
    const double phase = static_cast<double>(i * hertz % kSampleRate) / kSampleRate;
    const double wave = phase < 0.5 ? 4 * phase - 1 : 3 - 4 * phase;
    const double envelope = std::min(i / kFadeInSamples, 1.0) * (length - 1 - i) / length;
    const int sample = static_cast<int>(kMaxSample * tune.loudness * envelope * wave);
    append_little_endian(samples, sample, kBytesPerSample);
  }
}

std::string wav_header(std::uint32_t data_size) {
  constexpr int kHeaderBytesAfterSize = 36;
  constexpr int kFormatChunkSize = 16;
  constexpr int kPcmFormat = 1;
  constexpr int kChannels = 1;
  constexpr int kBytesPerSecond = kBytesPerSample * kSampleRate;
  constexpr int kBitsPerSample = 8 * kBytesPerSample;

  std::string header = "RIFF";
  append_little_endian(header, kHeaderBytesAfterSize + data_size, 4);
  header += "WAVEfmt ";
  append_little_endian(header, kFormatChunkSize, 4);
  append_little_endian(header, kPcmFormat, 2);
  append_little_endian(header, kChannels, 2);
  append_little_endian(header, kSampleRate, 4);
  append_little_endian(header, kBytesPerSecond, 4);
  append_little_endian(header, kBytesPerSample, 2);
  append_little_endian(header, kBitsPerSample, 2);
  header += "data";
  append_little_endian(header, data_size, 4);
  return header;
}

SoundEffect effect_for_clear(const Clear& clear) {
  if (clear.perfect) return {Sound::Perfect};
  const int pitch = std::min(clear.combo, kMaxPitch);
  if (clear.spin != Spin::None) return {Sound::Spin, pitch};
  return {clear.lines == 4 ? Sound::Quad : Sound::Clear, pitch};
}

}  // namespace

std::string name_of(SoundEffect effect) {
  std::string name(tune_of(effect.sound).name);
  if (effect.pitch > 0) name += "-" + std::to_string(effect.pitch);
  return name;
}

std::string wav_of(SoundEffect effect) {
  const Tune& tune = tune_of(effect.sound);
  std::string samples;
  for (const int hertz : tune.hertz) {
    if (hertz > 0) append_note(samples, tune, hertz * kMajorScale[effect.pitch] / 1000);
  }
  samples.append(kBytesPerSample * (kSampleRate * kTrailingSilenceMs / 1000), '\0');
  return wav_header(static_cast<std::uint32_t>(samples.size())) + samples;
}

std::optional<SoundEffect> sound_effect_for(Action action) {
  if (action == Action::SoftDrop) return std::nullopt;
  return SoundEffect{action == Action::HardDrop ? Sound::HardDrop : Sound::Move};
}

std::optional<SoundEffect> sound_effect_for(const Event& event) {
  if (const auto* cleared = event.as<Cleared>()) return effect_for_clear(cleared->clear);
  if (event.as<Locked>() != nullptr) return SoundEffect{Sound::Lock};
  if (event.as<LevelReached>() != nullptr) return SoundEffect{Sound::LevelUp};
  if (event.as<GarbageReceived>() != nullptr) return SoundEffect{Sound::Garbage};
  return std::nullopt;
}

}  // namespace blocks
