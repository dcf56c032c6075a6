// A Study answers the questions that players ask about a board and a pattern: which queues have a
// perfect clear, what all the solutions are, and which few of them are enough to learn.
#pragma once

#include "search/set_cover.hpp"
#include "search/survey.hpp"

namespace blocks {

// A Solution is a tiling that at least one queue can play. The order of play is not part of it.
struct Solution {
  std::vector<FixedPiece> pieces;
  // These are indexes into Study::queues().
  BitSet queues;
  // This counts the pattern's whole queues.
  std::int64_t queue_count = 0;
};

class Study {
 public:
  enum class Stage { Surveying, ListingQueues, FindingSolutions, Minimising, Done };

  // The constructor and think() throw an Error if there are too many queues or solutions. After an
  // Error from think() the study is done, and has only the results of its survey.
  explicit Study(StudyRequest request);
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  Stage stage() const { return stage_; }
  bool done() const { return stage_ == Stage::Done; }
  // Works for about a tenth of a millisecond.
  void think();
  Study& finish();

  const StudyRequest& request() const { return request_; }
  const Survey& survey() const { return survey_; }
  // These lists start with the solution that the most queues can play, once the study is done.
  const std::vector<Solution>& solutions() const { return solutions_; }
  std::vector<const Solution*> all() const;
  std::vector<const Solution*> minimal() const;
  // Returns false if minimal() is only the smallest set that was found in the time allowed.
  bool minimal_is_proved() const { return !set_cover_ || set_cover_->proved(); }
  // Call this only if there are solutions. The queues end at the last piece that could be played.
  const QueueBatch& queues() const { return *batch_; }

  // Draws a solution on a grey stack. `drawn_board` is the request's board with any full rows that
  // it had before they were cleared.
  Board drawing(const Solution& solution, const Board& drawn_board) const;

 private:
  void run_stage();
  void start_listing();
  int find_solutions_step();
  void start_next_height();
  void lay_tile();
  bool some_queue_has(ShapeCounts counts);
  void keep_solution();
  void start_minimising();

  StudyRequest request_;
  Survey survey_;
  Stage stage_ = Stage::Surveying;

  std::optional<QueueList> list_;
  std::optional<QueueBatch> batch_;
  BitSet all_queues_;
  EmptyCellRules cell_rules_;
  Grid stack_;
  std::size_t heights_started_ = 0;
  int piece_count_ = 0;
  std::optional<TilingList> tilings_;
  Memo available_counts_{Solver::kDefaultMemoBytes};
  PlayOrderSearch orders_;
  std::vector<Solution> solutions_;
  std::optional<SetCover> set_cover_;
};

}  // namespace blocks
