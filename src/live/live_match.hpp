// A match that is being played. It records every input that counts, and lets the bots take their
// turns as time passes.
#pragma once

#include <vector>

#include "record/replay.hpp"
#include "search/bot.hpp"

namespace blocks {

class LiveMatch {
 public:
  explicit LiveMatch(const Setup& setup);
  explicit LiveMatch(const Replay& replay);  // carries on from its end

  const Match& match() const { return match_; }
  const Replay& replay() const { return replay_; }
  const Replay& sealed();  // the replay, with the result as it stands

  Ms next_event() const;
  void advance_to(Ms time);
  bool press(int side, Action action, Stroke stroke);  // now; false if it left no trace

  bool thinking() const;
  void think();  // a slice, so that advance_to() finds the work done

  void undo();  // to the moment when the last locked piece came in
  void mark_assisted() { replay_.assisted = true; }

  // Plays on with no clock until the end, or until the first side has locked so many pieces.
  void run(int pieces);

  void seat(const Bot& bot) { bots_.push_back(bot); }  // at a side that the setup gives a human

 private:
  void seat_bots();

  Replay replay_;
  Match match_;
  std::vector<Bot> bots_;
};

}  // namespace blocks
