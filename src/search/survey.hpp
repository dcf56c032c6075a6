// A Survey finds out which queues of a pattern have a perfect clear, and which pieces they can
// save.
//
// It runs the solver on one queue, and then tries that solution on all the queues of the batch. The
// solver is therefore needed only for the queues that fail, and for a few that succeed.
#pragma once

#include "search/play_orders.hpp"
#include "search/solver.hpp"

namespace blocks {

// A StudyRequest says what to study, and what to find out beyond the number of solvable queues.
struct StudyRequest {
  // The rules must outlive the study.
  const Rules* rules = nullptr;
  // The position supplies the board and the held piece.
  StartPosition start{};
  std::vector<Pattern> patterns{};
  // These are the numbers of rows to clear, lowest first.
  std::vector<int> heights{};
  std::size_t memo_bytes = Solver::kDefaultMemoBytes;

  bool failing = false;
  bool saves = false;
  bool solutions = false;
  bool minimal = false;

  // Returns the position with the first of the queues.
  Position first_position() const;
  // Returns how many pieces fill that many rows.
  int pieces_to_fill(int rows) const;
  int max_pieces() const { return heights.empty() ? 0 : pieces_to_fill(heights.back()); }
  bool lists_solutions() const { return solutions || minimal; }
  // Throws an Error if there are too many queues to keep a set of them for each solution.
  QueueList queues_for_solutions() const;
};

class Survey {
 public:
  // Throws an Error if there are too many queues. The request must outlive the survey.
  explicit Survey(const StudyRequest& request);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  bool done() const { return done_; }
  // Works for about a tenth of a millisecond.
  void think();
  // These count only the queues that differ in the pieces that matter.
  std::int64_t queues_to_try() const { return list_.size(); }
  std::int64_t queues_tried() const;

  // The results are complete once done() is true.
  std::int64_t total() const { return total_; }
  std::int64_t solved() const { return solved_within_.empty() ? 0 : solved_within_.back(); }
  // Has an entry for each height, which counts the queues solved at that height or a lower one.
  const std::vector<std::int64_t>& solved_within() const { return solved_within_; }
  // Returns the queues without a perfect clear, as letters, in alphabetical order.
  const std::vector<std::string>& failing() const { return failing_; }
  // Returns how many queues have a solution that leaves a piece of this shape unplayed.
  std::int64_t saves(Shape shape) const { return saves_[static_cast<int>(shape)]; }

 private:
  enum class Stage { Listing, Choosing, Solving, Reusing };

  void start_batch();
  void start_pass();
  void choose_queue();
  void end_pass();
  void end_batch();
  void reuse_solution();
  void record_solution();

  const StudyRequest* request_;
  Position position_;
  QueueList list_;
  Solver solver_;
  PlayOrderSearch orders_;
  Stage stage_ = Stage::Listing;
  bool done_ = false;

  // Each batch gets a pass for each height. With saves, a pass for each shape follows that one.
  std::optional<QueueBatch> batch_;
  std::int64_t batch_start_ = 0;
  std::size_t height_index_ = 0;
  std::optional<Shape> shape_to_save_;
  // These are the queues that the current pass has yet to decide.
  BitSet undecided_;
  int current_queue_ = 0;
  BitSet batch_solved_;
  std::array<BitSet, kShapes> batch_saves_;

  std::int64_t total_ = 0;
  std::vector<std::int64_t> solved_within_;
  std::vector<std::string> failing_;
  std::array<std::int64_t, kShapes> saves_{};
};

}  // namespace blocks
