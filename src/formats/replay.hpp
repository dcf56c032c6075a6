// Replays and their text format, which docs/formats.md describes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/fields.hpp"
#include "game/match.hpp"

namespace blocks {

// This is the newest version of the format. Every earlier version can still be read.
constexpr int kReplayVersion = 3;
constexpr std::size_t kMaxReplayBytes = 64 << 20;

// A Replay holds a game's setup and its inputs, which are enough to reproduce the game exactly.
struct Replay {
  Setup setup;
  std::vector<Input> inputs{};
  Ms duration = 0;
  // A game is assisted, and so unranked, if the player used a hint or took over from a replay.
  bool assisted = false;
  // This is the text from result_of(). It is empty for a journal that was cut short.
  std::string result{};
  // If the player took over from another replay, this many inputs were copied from that replay.
  std::size_t inherited_inputs = 0;

  // Returns false if side 0 is human and no human made an input, apart from inherited inputs.
  bool was_played() const;
};

// Returns the format version in a file's first line, or nothing if the file is not a replay.
std::optional<int> replay_version(std::string_view first_line);

// Returns the time, the totals and the hash of a match, as a replay's "end" record holds them.
std::string result_of(const Match& match);

// Returns the same match with `side` as side 0, and the others following in the same circular
// order. Unless `side` is already first, the replay loses its result.
Replay with_side_first(Replay replay, int side);

// An input is written as one word, such as "310:left". It gives the milliseconds since the previous
// input, the side and the action.
std::string format_input(const Input& input, Ms previous_time);
Input parse_input(std::string_view word, Ms previous_time);

std::string format_replay(const Replay& replay);

// Throws an Error if the text is not a valid replay, and TooNew if it needs a later release.
Replay parse_replay(std::string_view text);

// A journal is a replay that is written during play, and only ever appended to. If it is cut off at
// any byte after its header, it still reads as the game up to its last complete line.
class JournalWriter {
 public:
  // Returns the text to append to the journal to bring it up to date with `replay`.
  std::string take_new_text(const Replay& replay);

  // Records that an undo has left only the first `input_count` inputs in the replay.
  void on_rewind(std::size_t input_count);

 private:
  bool header_written_ = false;
  bool assisted_written_ = false;
  bool rewind_pending_ = false;
  std::size_t inputs_written_ = 0;
};

}  // namespace blocks
