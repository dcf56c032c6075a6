// Follows an attempt at a puzzle. After each lock and each hold it searches for a way on to the
// goal, in slices, and so knows as soon as there is none. That way is also the answer.
#pragma once

#include "practice/puzzle.hpp"
#include "search/solver.hpp"

namespace blocks {

class Judge {
 public:
  explicit Judge(const Puzzle& puzzle);  // which must outlive it

  void held();
  void locked(const Placement& placement, const std::optional<FinesseFault>& fault = std::nullopt);
  void undo();  // to when the last locked piece came in

  bool busy() const { return solver_.has_value() || !path_.empty(); }
  void think();  // a slice
  Judge& finish();

  Verdict verdict() const { return verdict_; }
  const std::string& miss_reason() const { return why_; }      // it was missed
  const std::vector<Move>& answer() const { return answer_; }  // from here, once it is known
  const PuzzleState& state() const { return now_; }

 private:
  struct Fork {
    PuzzleState headway;
    std::vector<Move> moves;
    std::size_t next = 0;
  };

  void search();
  void try_next_plan();
  void fork(const PuzzleState& headway);
  void step();
  void found(std::vector<Move> moves);
  void miss(std::string why);

  const Puzzle* puzzle_;
  std::vector<PuzzleState> earlier_;  // as each piece came in
  PuzzleState now_;
  Verdict verdict_ = Verdict::Open;
  std::string why_;
  std::vector<Move> answer_;

  std::optional<Solver> solver_;
  std::vector<Fork> path_;
  Memo seen_{0};
  std::size_t plans_tried_ = 0;
};

bool solvable(const Puzzle& puzzle);

}  // namespace blocks
