// One try at a puzzle: a match without gravity, and the judge who follows it.
#pragma once

#include "live/live_match.hpp"
#include "practice/judge.hpp"

namespace blocks {

class PuzzleAttempt final : MatchObserver {
 public:
  // The puzzle must outlive it. The spectator is told of all that happens, as by a LiveMatch.
  PuzzleAttempt(const Puzzle& puzzle, std::unique_ptr<Player> player, MatchObserver& spectator);
  PuzzleAttempt(const PuzzleAttempt&) = delete;
  PuzzleAttempt& operator=(const PuzzleAttempt&) = delete;
  ~PuzzleAttempt() = default;

  const LiveMatch& live() const { return live_; }
  const Engine& engine() const { return live_.match().game().engine(); }
  const Judge& judge() const { return judge_; }
  Verdict verdict() const {
    return live_.match().over() && open() ? Verdict::Missed : judge_.verdict();
  }
  const std::vector<Piece>& played() const { return played_; }

  void key(const Keystroke& key);  // for the piece; none counts once there is a verdict
  void undo();
  bool think();  // a slice; true if there is more

  // The clock runs only while a key is down or an effect is on show, so that thinking costs
  // nothing.
  void update(Micros now, bool keys_down);
  Micros deadline() const { return live_.deadline(); }

 private:
  bool open() const { return judge_.verdict() == Verdict::Open; }
  void on_action(int side, Action action) override;
  void on_event(int side, const Event& event) override;

  const Puzzle& puzzle_;
  MatchObserver& observer_;
  LiveMatch live_;
  Judge judge_;
  std::vector<Piece> played_;
};

}  // namespace blocks
