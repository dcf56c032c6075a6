// Plays sound effects by running one of the system's audio programs, such as paplay or afplay.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audio/sounds.hpp"
#include "base/process.hpp"
#include "term.hpp"

namespace blocks {

// A Speaker starts a child process for each effect, and never waits for one. It tries the known
// audio programs in order, and falls back to the terminal's bell when none of them works.
class Speaker {
 public:
  // The WAV files are written to `cache_folder` when they are first played.
  explicit Speaker(std::string cache_folder) : cache_folder_(std::move(cache_folder)) {}

  void set_enabled(bool enabled) { enabled_ = enabled; }

  // Asks for an effect, which a later update() starts.
  void play(std::optional<SoundEffect> effect);

  // Stops every sound that is playing.
  void stop_all() { children_.clear(); }

  // Returns the time at which update() next has work to do.
  Micros deadline() const;

  // Starts the pending effect and reaps finished processes. Returns true if the caller should ring
  // the terminal's bell, because an important effect could not be played.
  bool update(Micros now);

 private:
  struct Child {
    Process process;
    Micros start_time;
    std::size_t program_index;
  };

  void reap_children(Micros now);
  void write_wav_once(SoundEffect effect, const std::string& path);
  // Returns false if no audio program could be started.
  bool start(SoundEffect effect, Micros now);

  std::string cache_folder_;
  bool enabled_ = false;
  std::optional<SoundEffect> pending_;
  Micros pending_start_time_ = kNever;
  Micros last_reap_time_ = 0;
  // This is the index of the first audio program that has not failed.
  std::size_t program_index_ = 0;
  std::vector<SoundEffect> cached_effects_;
  std::vector<Child> children_;
};

}  // namespace blocks
