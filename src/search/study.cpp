#include "search/study.hpp"

#include "base/text.hpp"

namespace blocks {

Study::Study(StudyRequest request)
    : request_(std::move(request)),
      survey_(request_),
      cell_rules_(*request_.rules),
      stack_(*request_.rules, request_.start.board),
      orders_(*request_.rules) {}

void Study::think() {
  try {
    run_stage();
  } catch (const Error&) {
    solutions_.clear();
    stage_ = Stage::Done;
    throw;
  }
}

Study& Study::finish() {
  while (!done()) think();
  return *this;
}

void Study::run_stage() {
  switch (stage_) {
    case Stage::Surveying:
      survey_.think();
      if (survey_.done()) start_listing();
      break;
    case Stage::ListingQueues:
      if (batch_->fill_from(*list_)) break;
      all_queues_ = batch_->all_queues();
      stage_ = Stage::FindingSolutions;
      break;
    case Stage::FindingSolutions:
      for (int work = 0; work < Solver::kWorkPerSlice && stage_ == Stage::FindingSolutions;)
        work += find_solutions_step();
      break;
    case Stage::Minimising:
      set_cover_->think();
      if (set_cover_->done()) stage_ = Stage::Done;
      break;
    case Stage::Done: break;
  }
}

void Study::start_listing() {
  stage_ = Stage::Done;
  if (!request_.lists_solutions() || survey_.solved() == 0) return;
  list_ = request_.queues_for_solutions();
  batch_.emplace(*request_.rules, request_.start.held, request_.max_pieces(),
                 static_cast<int>(list_->size()));
  stage_ = Stage::ListingQueues;
}

// Returns the work that the step took, in the units of PlayOrderSearch::step().
int Study::find_solutions_step() {
  if (!orders_.done()) {
    const int work = orders_.step();
    if (orders_.done() && !orders_.queues().empty()) keep_solution();
    return work;
  }
  if (tilings_ && !tilings_->done()) {
    lay_tile();
  } else if (heights_started_ < request_.heights.size()) {
    start_next_height();
  } else {
    start_minimising();
  }
  return 1;
}

void Study::start_next_height() {
  const int rows = request_.heights[heights_started_++];
  piece_count_ = request_.pieces_to_fill(rows);
  tilings_.emplace(cell_rules_, cell_rules_.from_grid(stack_, rows));
}

void Study::lay_tile() {
  if (!tilings_->step()) return;
  if (!some_queue_has(tilings_->counts())) {
    tilings_->reject();
  } else if (tilings_->complete()) {
    std::vector<FixedPiece> pieces;
    for (const EmptyCellRules::Tile& tile : tilings_->tiles())
      pieces.push_back(cell_rules_.to_fixed_piece(tile.shape, tile.cells));
    orders_.start(stack_, std::move(pieces), *batch_, all_queues_);
  }
}

bool Study::some_queue_has(ShapeCounts counts) {
  const Memo::Key key{counts.bits(), static_cast<std::uint64_t>(piece_count_)};
  if (const std::optional<bool> cached = available_counts_.find(key)) return *cached;
  BitSet queues = all_queues_;
  for (int index = 0; index < kShapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    if (counts.of(shape) > 0)
      queues.keep_only(batch_->can_play(shape, counts.of(shape), piece_count_));
  }
  return available_counts_.store(key, !queues.empty());
}

void Study::keep_solution() {
  constexpr std::int64_t kMaxSolutions = 100'000;
  // Each solution has a bit for each queue.
  constexpr std::int64_t kMaxBits = 2'000'000'000;
  const std::int64_t limit = std::min(kMaxSolutions, kMaxBits / list_->size());
  if (std::ssize(solutions_) == limit)
    throw Error("there are more than " + with_commas(limit) +
                " solutions; place more pieces, or use a narrower pattern");
  solutions_.push_back({orders_.pieces(), orders_.queues(), batch_->count(orders_.queues())});
}

void Study::start_minimising() {
  std::stable_sort(solutions_.begin(), solutions_.end(), [](const Solution& a, const Solution& b) {
    return a.queue_count > b.queue_count;
  });
  stage_ = request_.minimal ? Stage::Minimising : Stage::Done;
  if (!request_.minimal) return;
  std::vector<const BitSet*> sets;
  sets.reserve(solutions_.size());
  for (const Solution& solution : solutions_) sets.push_back(&solution.queues);
  set_cover_.emplace(std::move(sets), static_cast<int>(list_->size()));
}

Board Study::drawing(const Solution& solution, const Board& drawn_board) const {
  const Column full_rows = Grid(*request_.rules, drawn_board).full_rows();
  std::vector<FixedPiece> pieces = solution.pieces;
  for (FixedPiece& piece : pieces) {
    for (Point& cell : piece.cells) cell.y = row_before_clearing(cell.y, full_rows);
  }
  // Full rows may leave no room for the top of the solution.
  const auto fits = [](const FixedPiece& piece) { return piece.cells.front().y >= 0; };
  if (std::all_of(pieces.begin(), pieces.end(), fits)) return drawing_of(drawn_board, pieces);
  return drawing_of(request_.start.board, solution.pieces);
}

std::vector<const Solution*> Study::all() const {
  std::vector<const Solution*> list;
  list.reserve(solutions_.size());
  for (const Solution& solution : solutions_) list.push_back(&solution);
  return list;
}

std::vector<const Solution*> Study::minimal() const {
  std::vector<const Solution*> chosen;
  if (!set_cover_) return chosen;
  for (const int index : set_cover_->chosen()) chosen.push_back(&solutions_[index]);
  return chosen;
}

}  // namespace blocks
