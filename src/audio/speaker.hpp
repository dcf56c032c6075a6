// Hands sounds to whichever of the system's players is on PATH, and never waits for one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audio/sounds.hpp"
#include "base/process.hpp"
#include "term.hpp"

namespace blocks {

class Speaker {
 public:
  explicit Speaker(std::string folder) : folder_(std::move(folder)) {}  // for the WAV files

  void turn_on(bool on) { on_ = on; }
  void play(std::optional<Cue> cue);     // only notes it, for update()
  void silence() { children_.clear(); }  // ends its players
  Micros deadline() const;

  // Starts and reaps players. True if the terminal's bell should stand in for one.
  bool update(Micros now);

 private:
  struct Child {
    Process process;
    Micros started;
    std::size_t player;
  };
  void reap(Micros now);
  bool start(Cue cue, Micros now);

  std::string folder_;
  bool on_ = false;
  std::optional<Cue> waiting_;
  Micros due_ = kNever;
  Micros reaped_ = 0;
  std::size_t player_ = 0;  // the first that has not failed
  std::vector<Cue> written_;
  std::vector<Child> children_;
};

}  // namespace blocks
