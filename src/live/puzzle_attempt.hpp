// One attempt at a puzzle. It is a match without gravity, together with a Judge that checks after
// each move whether the puzzle is solved or can still be solved.
#pragma once

#include "live/live_match.hpp"
#include "practice/judge.hpp"

namespace blocks {

class PuzzleAttempt final : MatchObserver {
 public:
  // The puzzle must outlive the attempt. The match's actions and events are passed to `observer`.
  PuzzleAttempt(const Puzzle& puzzle, std::unique_ptr<Player> player, MatchObserver& observer);
  PuzzleAttempt(const PuzzleAttempt&) = delete;
  PuzzleAttempt& operator=(const PuzzleAttempt&) = delete;
  ~PuzzleAttempt() = default;

  const LiveMatch& live() const { return live_; }
  const Engine& engine() const { return live_.match().game().engine(); }
  const Judge& judge() const { return judge_; }
  // A top-out fails the puzzle, unless the judge has already reached a verdict.
  Verdict verdict() const {
    return live_.match().over() && undecided() ? Verdict::Missed : judge_.verdict();
  }
  // Returns the pieces that have locked, in order.
  const std::vector<Piece>& locked_pieces() const { return locked_pieces_; }

  // Handles a key that controls the piece. Keys are ignored once the judge has reached a verdict.
  void handle_key(const Keystroke& key);
  void undo();
  // In the any-bag drill, the player says that no opener fits the bag.
  void say_none_fits() { judge_.on_none_fits(); }
  // Gives the judge a slice of background work. Returns true if there is more to do.
  bool think();

  // The clock runs only while a key is down or an effect may be showing, so that the program sleeps
  // while the player thinks.
  void update(Micros now, bool keys_down);
  Micros deadline() const { return live_.deadline(); }

 private:
  bool undecided() const { return judge_.verdict() == Verdict::InProgress; }
  void on_action(int side, Action action) override;
  void on_event(int side, const Event& event) override;

  const Puzzle& puzzle_;
  MatchObserver& observer_;
  LiveMatch live_;
  Judge judge_;
  std::vector<Piece> locked_pieces_;
};

}  // namespace blocks
