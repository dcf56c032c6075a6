// The deterministic lockstep simulation of an online match, and the `keys` messages that feed it.
#pragma once

#include <deque>

#include "formats/replay.hpp"
#include "term.hpp"

namespace blocks {

// A Foul is a move that a side could not honestly have made, found only as it was played.
struct Foul : Error {
  Foul(int by, const char* what) : Error(what), side(by) {}
  int side;
};

// Merges the sides' inputs by time, and plays them on this machine's engine. The resulting match
// is the same at every end. It decides who wins, and it is what the replay records.
//
// A side "confirms until" a time when it promises that it has no more inputs before that time.
// The match can advance only as far as every side has confirmed, unless the Referee skips a side.
// Each player's own game runs a little ahead of that; see OnlineMatch.
//
// The methods throw an Error for any input that an honest player could not have made.
class Lockstep {
 public:
  static constexpr Ms kMaxMatchLength = 2 * 60 * 60 * 1000;
  // The limit applies to each side separately.
  static constexpr int kMaxInputsPerSecond = 400;
  // Inputs are sent in batches, this often.
  static constexpr Micros kBatchInterval = kSecond / 10;

  explicit Lockstep(const Setup& setup);

  // A player's own game may run this far ahead of the lockstep match. The lead is shorter than the
  // break, so that the end of a round is known before the next round starts.
  Ms max_lead() const {
    constexpr Ms kMargin = 500;
    return match_.round_break() - kMargin;
  }

  void add_input(const Input& input);
  void confirm_until(int side, Ms time);
  // Adds and confirms a batch of inputs, which is what follows the word `keys` in a message.
  // The batch is from the player on `side`. Without a side, it is a batch that the host relays,
  // which covers every side.
  void add_batch(std::string_view batch, std::optional<int> side);
  Ms confirmed_until(int side) const { return sides_[side].confirmed_until; }
  // Returns the last millisecond for which the inputs of every side are all known.
  Ms last_confirmed_time() const;

  // Stops waiting for the side's inputs before `time`, and ignores those that come later. The side
  // is put out of each round in which it would have been playing meanwhile.
  void skip_until(int side, Ms time);
  // Puts the side out of this round and all later rounds, which lets a match go on after a Foul.
  void remove(int side);

  // Plays the match up to `time`, but no further than last_confirmed_time().
  void advance_to(Ms time);
  // Moves the match to the time at which the other end says that it ended, so that both ends have
  // the same replay. The match may be rewound, but a time that no honest end could name is ignored.
  void move_to_end_time(Ms time);
  // Ends a match of two with a forfeit, unless it is over or has not begun.
  void forfeit(int side);

  const Match& match() const { return match_; }
  // Returns the inputs that have been played so far, without a forfeit that ended the match.
  std::span<const Input> played_inputs() const;
  Replay replay() const;

  // Returns the match's checksum at each whole second. The ends compare these to detect a desync.
  std::span<const std::uint16_t> checksums() const { return checksums_; }
  // Returns the message that says how the match ended: `done`, `forfeit` or `broken`.
  std::string end_message() const;

 private:
  struct Side {
    std::deque<Input> unplayed;
    Ms confirmed_until = 0;
    Ms last_input_time = 0;
    // This counts the inputs in the same second of game time as the last input.
    int inputs_this_second = 0;
    // The side is skipped in this span of time, which does not include its end.
    Ms skipped_from = 0;
    Ms skipped_until = 0;

    Ms known_until() const { return std::max(confirmed_until, skipped_until); }
  };

  Ms next_input_time(int side) const;
  bool play_inputs_at(int side, Ms time);
  bool play(const Input& input);
  void check_attacks_received() const;
  void rewind_to(Ms time);

  Replay replay_;
  Match match_;
  std::vector<Side> sides_;
  std::vector<std::uint16_t> checksums_;
};

// Writes a growing list of inputs as a series of `keys` messages, and remembers how far it has got.
class BatchWriter {
 public:
  // Returns a message with the unsent inputs that come before `until`, which it also confirms.
  // If there are too many for one message, it sends and confirms only the earlier ones.
  std::string next_message(std::span<const Input> inputs, Ms until);

  std::size_t sent_count() const { return sent_count_; }
  Ms confirmed_until() const { return confirmed_until_; }

 private:
  std::size_t sent_count_ = 0;
  Ms confirmed_until_ = 0;
};

}  // namespace blocks
