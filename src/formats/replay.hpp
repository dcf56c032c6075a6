// A game is its setup and its inputs. This is that record, and its text; see docs/formats.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/fields.hpp"
#include "game/match.hpp"

namespace blocks {

constexpr int kReplayVersion = 2;                  // the newest; every earlier one is read too
constexpr std::size_t kMaxReplayBytes = 64 << 20;  // bytes

struct Replay {
  Setup setup;
  std::vector<Input> inputs{};
  Ms duration = 0;
  bool assisted = false;      // by a hint, or by taking over from a replay
  std::string result{};       // as result_of() gave it; a journal cut short has none
  std::size_t inherited = 0;  // inputs that came with the replay that it was taken over from

  bool touched() const;  // false if people were to play it, and none of them pressed a key
};

std::optional<int> replay_version(std::string_view first_line);  // nothing if it is no replay
std::string result_of(const Match& match);

Replay swapped(Replay replay);  // the same match, seen from its second side

// One word of a replay: the milliseconds since the input before, the side, and what it did.
std::string format_input(const Input& input, Ms before);
Input parse_input(std::string_view word, Ms before);

std::string format_replay(const Replay& replay);
Replay parse_replay(std::string_view text);  // an Error names the line

// A journal is a replay written as it is played, by appending only. Cut at any byte after its
// opening, it still reads as the game up to its last whole line.
class JournalWriter {
 public:
  std::string catch_up(const Replay& replay);  // the text to append
  void rewound_to(std::size_t inputs);         // the replay has lost all inputs after so many

 private:
  bool opened_ = false;
  bool assisted_ = false;
  bool rewound_ = false;
  std::size_t written_ = 0;
};

}  // namespace blocks
