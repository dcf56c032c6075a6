#include "audio/synth.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace blocks {
namespace {

constexpr int kRate = 44100;
constexpr int kSilenceMs =
    150;  // after each sound, since pw-play drops the end of what it is given

struct Tune {
  std::string_view name;
  int note_ms;
  double loudness;
  std::array<int, 4> hertz;  // up to four notes
};

constexpr std::array<Tune, kSounds> kTunes = {{
    {"move", 22, 0.12, {880}},
    {"lock", 60, 0.30, {220}},
    {"hard-drop", 40, 0.45, {196, 110}},
    {"pause", 70, 0.25, {659, 494}},
    {"clear", 55, 0.35, {523, 659, 784}},
    {"level-up", 80, 0.35, {523, 659, 784, 1047}},
    {"game-over", 170, 0.35, {392, 330, 262, 196}},
}};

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

std::string_view sound_name(Sound sound) { return kTunes[static_cast<int>(sound)].name; }

std::string wav_of(Sound sound) {
  const Tune& tune = kTunes[static_cast<int>(sound)];
  std::string samples;
  for (const int hertz : tune.hertz) {
    if (hertz > 0) append_note(samples, tune, hertz);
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

}  // namespace blocks
