// Sound effects: the synthesised sounds, the programs that play them, and the terminal's bell.
#include <doctest/doctest.h>

#include <sys/stat.h>

#include <cstdlib>
#include <set>

#include "audio/sounds.hpp"
#include "base/files.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

TEST_CASE_FIXTURE(ScratchHome,
                  "with no audio player, only big events ring the bell, and only with sound on") {
  const std::string original_path = environment("PATH");
  setenv("PATH", path("nothing").c_str(), 1);
  for (const bool on : {false, true}) {
    Rig rig(std::string("marathon --queue OI --board ####....####") + (on ? " --sound on" : ""));
    rig.tap({",", " "});
    CHECK(rig.console.bells == 0);
    rig.tap({" "});
    CHECK(rig.console.bells == (on ? 1 : 0));
  }
  setenv("PATH", original_path.c_str(), 1);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "audio players that hang do not pile up, and the bell replaces them") {
  write("bin/pw-play", "#!/bin/sh\nexec /bin/sleep 100\n");
  chmod(path("bin/pw-play").c_str(), 0755);
  const std::string original_path = environment("PATH");
  setenv("PATH", path("bin").c_str(), 1);
  Speaker speaker(path("sounds"));
  speaker.set_enabled(true);
  for (int i = 0; i < kSoundCount; ++i) {
    speaker.play(SoundEffect{static_cast<Sound>(i)});
    speaker.update(0);
    speaker.update(kSecond);
  }
  // A sound's file is made when the sound is first played, so this counts the players started.
  CHECK(files("sounds").size() == 4);
  speaker.update(10 * kSecond);
  CHECK(speaker.deadline() == kNever);
  speaker.play(SoundEffect{Sound::Clear});
  speaker.update(11 * kSecond);
  // The speaker asks for the bell, because there is no other audio player.
  CHECK(speaker.update(12 * kSecond));
  setenv("PATH", original_path.c_str(), 1);
}

TEST_CASE("every sound ends in enough silence for an audio player that cuts it short") {
  // This is 120 ms of 16-bit samples at 44100 Hz.
  const std::string silence(2 * 44100 * 120 / 1000, '\0');
  for (int i = 0; i < kSoundCount; ++i) CHECK(wav_of({static_cast<Sound>(i)}).ends_with(silence));
}

TEST_CASE("a combo's tones rise, and a spin, a quad and incoming garbage each sound different") {
  const auto cue = [](Clear clear) {
    return sound_effect_for({0, Cleared{clear, {}}}).value_or(SoundEffect{});
  };
  // A higher tone changes sign more often. The sign is the top bit of each sample's high byte, and
  // byte 47 is the high byte of the second sample.
  const auto zero_crossings = [](const std::string& wav) {
    int count = 0;
    for (std::size_t high = 47; high < wav.size(); high += 2)
      count += (wav[high] ^ wav[high - 2]) >> 7 & 1;
    return count;
  };
  for (int combo = 1; combo <= kMaxPitch; ++combo) {
    CHECK(zero_crossings(wav_of(cue({.lines = 1, .combo = combo}))) >
          zero_crossings(wav_of(cue({.lines = 1, .combo = combo - 1}))));
  }
  CHECK(cue({.lines = 1, .combo = 99}).pitch == kMaxPitch);
  const std::set<std::string> sounds = {
      wav_of(cue({.lines = 1})), wav_of(cue({.lines = 4})),
      wav_of(cue({.lines = 2, .spin = Spin::Full})),
      wav_of(sound_effect_for({0, GarbageReceived{2}}).value_or(SoundEffect{Sound::Clear}))};
  CHECK(sounds.size() == 4);
}

}  // namespace
}  // namespace blocks
