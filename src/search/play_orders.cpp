#include "search/play_orders.hpp"

#include "search/evaluate.hpp"

namespace blocks {
namespace {

// Moves a piece down by the full rows below it. Returns nothing if it skips a row that is not full.
std::optional<FixedPiece> after_clearing(FixedPiece piece, Column full_rows) {
  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    Point& cell = piece.cells[i];
    if (full_rows != 0) cell.y += std::popcount(full_rows >> (cell.y + kRowsAboveBoard));
    if (i > 0 && cell.y > piece.cells[i - 1].y + 1) return std::nullopt;
  }
  return piece;
}

bool rests_on(const Grid& grid, const FixedPiece& piece) {
  return std::any_of(piece.cells.begin(), piece.cells.end(), [&](Point cell) {
    return grid.filled({cell.x, cell.y + 1});
  });
}

}  // namespace

int row_before_clearing(int y, Column cleared_rows) {
  for (int row = kRows - 1; row >= std::max(y, 0); --row)
    y -= static_cast<int>(cleared_rows >> (row + kRowsAboveBoard) & 1);
  return y;
}

Board drawing_of(const Board& stack, std::span<const FixedPiece> pieces) {
  Board drawing = stack;
  for (auto& row : drawing) {
    for (int& cell : row) cell = cell == kEmpty ? kEmpty : kStone;
  }
  for (const FixedPiece& piece : pieces) {
    for (const Point& cell : piece.cells) drawing[cell.y][cell.x] = cell_of(piece.shape);
  }
  return drawing;
}

int playable_length(const Rules& rules, std::optional<Shape> held, int pieces) {
  return std::max(pieces + (rules.hold && !held ? 1 : 0), 1);
}

// ---- QueueBatch ----

QueueBatch::QueueBatch(const Rules& rules, std::optional<Shape> held, int max_pieces, int capacity)
    : held_(rules.hold ? held : std::nullopt),
      hold_slots_(rules.hold ? 1 : 0),
      late_position_(max_pieces + hold_slots_),
      capacity_(capacity),
      no_queues_(capacity) {}

int QueueBatch::capacity_for(const QueueList& list) {
  constexpr std::int64_t kBatchSize = 1 << 14;
  return static_cast<int>(std::min(list.size() - list.listed(), kBatchSize));
}

bool QueueBatch::fill_from(QueueList& list) {
  constexpr int kQueuesPerCall = 256;
  for (int i = 0; i < kQueuesPerCall && size() < capacity_ && !list.done(); ++i) {
    const QueueList::Entry entry = list.next();
    if (entry.weight > 0) add(entry);
  }
  if (size() < capacity_ && !list.done()) return true;

  // So far each queue is marked only at the position where its piece arrives.
  for (auto& by_count : arrived_) {
    for (std::vector<BitSet>& by_position : by_count) {
      for (int i = 1; i <= late_position_; ++i) by_position[i].add_all(by_position[i - 1]);
    }
  }
  return false;
}

void QueueBatch::add(const QueueList::Entry& entry) {
  std::array<int, kShapes> counts{};
  int position = 0;
  const auto mark = [&](Shape shape) {
    auto& by_count = arrived_[static_cast<int>(shape)];
    const int earlier = counts[static_cast<int>(shape)]++;
    if (earlier > late_position_) return;
    if (earlier == std::ssize(by_count)) by_count.emplace_back(late_position_ + 1, no_queues_);
    by_count[earlier][std::min(position++, late_position_)].add(size());
  };
  if (held_) mark(*held_);
  for (const Shape shape : entry.queue) mark(shape);
  length_ = entry.queue.size();
  shapes_.insert(shapes_.end(), entry.queue.begin(), entry.queue.end());
  weights_.push_back(entry.weight);
}

BitSet QueueBatch::all_queues() const {
  BitSet queues = BitSet::full(capacity_);
  for (int index = size(); index < capacity_; ++index) queues.remove(index);
  return queues;
}

std::int64_t QueueBatch::count(const BitSet& queues) const {
  std::int64_t sum = 0;
  for (int i = queues.first(); i != BitSet::kNone; i = queues.first(i + 1)) sum += weights_[i];
  return sum;
}

const BitSet& QueueBatch::arrived(Shape shape, int count, int position) const {
  const auto& by_count = arrived_[static_cast<int>(shape)];
  return count > std::ssize(by_count) ? no_queues_ : by_count[count - 1][position];
}

const BitSet& QueueBatch::can_play(Shape shape, int count, int moves) const {
  return arrived(shape, count, moves + hold_slots_ - 1);
}

const BitSet& QueueBatch::containing(Shape shape, int count) const {
  return arrived(shape, count, late_position_);
}

// ---- PlayOrderSearch ----

PlayOrderSearch::PlayOrderSearch(const Rules& rules) : rules_(&rules) {}

void PlayOrderSearch::start(const Grid& stack, std::vector<FixedPiece> pieces,
                            const QueueBatch& batch, BitSet candidates) {
  batch_ = &batch;
  pieces_ = std::move(pieces);
  queues_ = batch.no_queues();
  // Queues that lack one of the pieces are ruled out at the start, which keeps the search small.
  std::array<int, kShapes> counts{};
  for (const FixedPiece& piece : pieces_) {
    const int count = ++counts[static_cast<int>(piece.shape)];
    candidates.keep_only(batch.can_play(piece.shape, count, static_cast<int>(pieces_.size())));
  }
  states_.push_back({0, stack, std::move(candidates)});
}

int PlayOrderSearch::step() {
  work_ = 1;
  State& state = states_.back();
  if (std::popcount(state.placed) == std::ssize(pieces_)) {
    queues_ = std::move(state.queues);
  } else {
    expand(state);
  }
  states_.pop_back();
  if (states_.empty()) {
    std::swap(states_, next_states_);
    next_state_index_.clear();
  }
  return work_;
}

void PlayOrderSearch::expand(const State& state) {
  constexpr int kWordsPerUnitOfWork = 64;
  Grid grid = state.grid;
  const Column full_rows = grid.clear_full_rows();
  const int moves = std::popcount(state.placed) + 1;
  std::array<int, kShapes> counts{};
  for (std::uint32_t rest = state.placed; rest != 0; rest &= rest - 1)
    ++counts[static_cast<int>(pieces_[std::countr_zero(rest)].shape)];

  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const std::uint32_t placed = state.placed | 1U << i;
    if (placed == state.placed) continue;
    const std::optional<FixedPiece> piece = after_clearing(pieces_[i], full_rows);
    if (!piece || !rests_on(grid, *piece)) continue;
    work_ += 1 + state.queues.word_count() / kWordsPerUnitOfWork;
    const BitSet& in_time =
        batch_->can_play(piece->shape, counts[static_cast<int>(piece->shape)] + 1, moves);
    if (!state.queues.intersects(in_time) || !is_reachable(grid, *piece)) continue;

    const auto [entry, is_new] = next_state_index_.try_emplace(placed, next_states_.size());
    if (is_new) {
      next_states_.push_back({placed, state.grid, batch_->no_queues()});
      next_states_.back().grid.add(pieces_[i].cells);
    }
    next_states_[entry->second].queues.add_common(state.queues, in_time);
  }
}

bool PlayOrderSearch::is_reachable(const Grid& grid, const FixedPiece& piece) {
  // Above a stack that leaves this many rows free, a piece can move to any column and rotation.
  constexpr int kRowsToMoveFreely = 8;
  constexpr std::size_t kCachedAnswers = 1 << 13;
  constexpr int kWorkToGenerateMoves = 20;
  if (!grid.covers_any(piece.cells) && height_of(grid, rules_->width) + kRowsToMoveFreely <= kRows)
    return true;

  constexpr std::uint64_t kHashMultiplier = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (const Column column : grid.columns) hash = (hash + column) * kHashMultiplier;
  for (const Point& cell : piece.cells) hash = (hash + cell.x + (cell.y << 4)) * kHashMultiplier;
  reach_cache_.resize(kCachedAnswers);
  Reach& cached = reach_cache_[(hash >> 48) % kCachedAnswers];
  if (cached.cells == piece.cells && cached.grid == grid) return cached.reachable;

  work_ += kWorkToGenerateMoves;
  cached = {grid, piece.cells};
  const Piece start = spawned(*rules_, piece.shape);
  if (grid.overlaps(cells(*rules_, start))) return false;
  find_placements(*rules_, grid, start, Gravity::Gradual, placements_);
  cached.reachable = std::any_of(placements_.begin(), placements_.end(), [&](const Placement& p) {
    return cells(*rules_, p.piece) == piece.cells;
  });
  return cached.reachable;
}

}  // namespace blocks
