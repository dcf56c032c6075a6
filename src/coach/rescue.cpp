#include "coach/rescue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "coach/misdrop.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

// The search goes back this many pieces at most.
constexpr int kMaxPiecesBack = 24;
// A line must last this many pieces longer than the player did. It must then have this many rows
// free above the stack and the waiting garbage, or it has only put the top-out off.
constexpr int kPiecesToOutlive = 5;
constexpr int kFreeRowsWhenSafe = 5;
// Letting in fewer rows of garbage than this is often right.
constexpr int kRowsWorthStopping = 3;
// After a line that may have been lucky, this many earlier pieces are tried for a better line.
constexpr int kPiecesBeforeLuckyLine = 6;

// A stack that reaches the board's top row may go on above it, where a Position cannot see.
bool shows_whole_stack(const PlayedPiece& played) { return stack_height(played.position) < kRows; }

// Returns the column of the hole in a row of garbage.
int hole_in_row(const Grid& grid, int y, int width) {
  int x = 0;
  while (x < width - 1 && grid.filled({x, y})) ++x;
  return x;
}

void raise_row(Stack& stack, int hole, int width) {
  constexpr Column kBottomRow = Column{1} << (kFloorBit - 1);
  for (int x = 0; x < width; ++x) {
    Column& column = stack.grid.columns[x];
    column = column >> 1 | kFloor;
    if (x == hole) column &= ~kBottomRow;
  }
  ++stack.garbage;
}

// Returns the moves with which a line of this kind can replace the played move.
std::vector<Move> first_moves(const PlayedPiece& played, Rescue::Fix fix) {
  const Position& position = played.position;
  const Piece& piece = played.lock.piece;
  if (!shows_whole_stack(played)) return {};
  if (fix == Rescue::Fix::Any) return legal_moves(position);
  if (played.lock.placed.clear.lines > 0) return {};
  std::vector<Move> moves;
  if (fix == Rescue::Fix::Misdrop &&
      creates_sealed_hole(played.rules(), position.stack.grid, piece)) {
    for (const NearMiss& miss : near_misses(played)) moves.push_back(miss.move);
  }
  if (fix == Rescue::Fix::Clear &&
      std::min(position.stack.incoming, played.garbage_rows_raised) >= kRowsWorthStopping) {
    moves = legal_moves(position);
    std::erase_if(moves, [&](const Move& move) { return lines_cleared(position, move) == 0; });
  }
  return moves;
}

Planner plan_to_survive(Position position, std::vector<Move> allowed_moves) {
  // Reaching the mode's goal would say nothing about the stack.
  position.lines_left = 0;
  const bool can_dig = position.stack.garbage > 0 && position.gravity == Gravity::Gradual;
  const Weights& weights = expert_weights_for(can_dig ? Strategy::Dig : Strategy::Survive);
  return Planner(std::move(position), kQuickSearch, std::move(allowed_moves), &weights).finish();
}

// A line can survive by luck, such as by where a garbage hole turned up. This returns true if its
// first move was also the better one by what the player could see.
bool is_visibly_better(const Move& move, const PlayedPiece& played) {
  constexpr int kMargin = 250;
  const Position& position = played.position;
  if (lines_cleared(position, move) < played.lock.placed.clear.lines) return false;
  if (position.stack.grid.overlaps(cells(played.rules(), played.lock.piece))) return true;
  return plan_to_survive(position, {move}).value() >=
         plan_to_survive(position, {played.move}).value() + kMargin;
}

}  // namespace

int LastStretch::last_with_whole_stack() const {
  int index = size() - 1;
  while (index > 0 && !shows_whole_stack(pieces[index])) --index;
  return index;
}

int LastStretch::rows_received(int index) const {
  const PlayedPiece& played = pieces[index];
  const int waiting_after =
      index + 1 < size() ? pieces[index + 1].position.stack.incoming : incoming_at_end;
  const int rows_gone = played.garbage_rows_raised + played.rows_cancelled;
  return std::max(waiting_after + rows_gone - played.position.stack.incoming, 0);
}

RescueSearch::RescueSearch(LastStretch stretch) : stretch_(std::move(stretch)) {
  list_shapes();
  list_garbage();
  start_attempt(stretch_.size() - 1, Rescue::Fix::Misdrop);
}

// Lists the shapes in the order in which they were dealt, and enough more to outlive the top-out.
void RescueSearch::list_shapes() {
  const PlayedPiece* previous = nullptr;
  for (const PlayedPiece& played : stretch_.pieces) {
    // The first use of hold takes an extra piece from the queue.
    if (previous != nullptr && !previous->position.held && played.position.held)
      shapes_.push_back(previous->lock.piece.shape);
    shapes_.push_back(played.position.piece.shape);
    next_shape_at_.push_back(shapes_.size());
    previous = &played;
  }
  // A line also plays the piece that topped out, and may take one more piece into an empty hold.
  constexpr int kExtraPieces = kPiecesToOutlive + Engine::kMaxPreviews + 2;
  Engine dealer = stretch_.pieces.back().engine;
  for (int i = 0; i < kExtraPieces; ++i) {
    dealer.set_board({});
    dealer.set_piece(spawned(dealer.rules(), dealer.piece().shape));
    dealer.apply(Action::HardDrop);
    dealer.spawn();
    shapes_.push_back(dealer.piece().shape);
  }
}

// Lists the rows in the order in which they arrived. Only a row that really rose has a known hole.
// The other rows of an attack share a made-up one.
void RescueSearch::list_garbage() {
  const int width = stretch_.pieces[0].rules().width;
  Random made_up_holes(0);
  const auto receive = [&](int rows, int seen_at) {
    garbage_.insert(garbage_.end(), rows, {seen_at, seen_at, made_up_holes.below(width)});
  };
  receive(stretch_.pieces[0].position.stack.incoming, 0);
  std::size_t next_row = 0;
  for (int i = 0; i < stretch_.size(); ++i) {
    const PlayedPiece& played = stretch_.pieces[i];
    next_row_at_.push_back(next_row);
    receive(stretch_.rows_received(i), i + 1);
    next_row += played.rows_cancelled;
    for (int row = played.garbage_rows_raised; row > 0; --row) {
      GarbageRow& risen = garbage_[next_row++];
      risen.ready_at = std::min(risen.ready_at, i);
      risen.hole = hole_in_row(played.grid_after, std::max(kRows - row, 0), width);
    }
    // In an opener, an attack cancels more rows than it is counted for.
    const bool is_last = i + 1 == stretch_.size();
    if (!is_last) next_row = garbage_.size() - stretch_.pieces[i + 1].position.stack.incoming;
  }
}

void RescueSearch::start_attempt(int start, Rescue::Fix fix) {
  const int earliest =
      rescue_ ? rescue_->start - kPiecesBeforeLuckyLine : stretch_.size() - kMaxPiecesBack;
  if (start < std::max(earliest, 0)) {
    attempt_.reset();
    return;
  }
  attempt_ = {.line = {start, fix},
              .position = stretch_.pieces[start].position,
              .index = start,
              .next_shape = next_shape_at_[start],
              .next_row = next_row_at_[start]};
}

void RescueSearch::start_next_attempt() {
  const int start = attempt_->line.start;
  switch (attempt_->line.fix) {
    case Rescue::Fix::Misdrop: start_attempt(start, Rescue::Fix::Clear); break;
    case Rescue::Fix::Clear: start_attempt(start, Rescue::Fix::Any); break;
    case Rescue::Fix::Any: start_attempt(start - 1, Rescue::Fix::Misdrop); break;
  }
}

void RescueSearch::think() {
  if (done()) return;
  const Attempt& attempt = *attempt_;
  const std::vector<Move> moves =
      attempt.index == attempt.line.start
          ? first_moves(stretch_.pieces[attempt.index], attempt.line.fix)
          : legal_moves(attempt.position);
  if (moves.empty()) {
    start_next_attempt();
    return;
  }
  const Planner plan = plan_to_survive(attempt.position, moves);
  if (!plan.has_move() || !play(plan.best())) {
    start_next_attempt();
  } else if (attempt.index == stretch_.size() + kPiecesToOutlive) {
    finish_attempt();
  }
}

void RescueSearch::finish_attempt() {
  const Rescue& line = attempt_->line;
  const PlayedPiece& replaced = stretch_.pieces[line.start];
  if (free_rows(attempt_->position) >= kFreeRowsWhenSafe) {
    if (line.fix == Rescue::Fix::Clear || is_visibly_better(line.moves[0], replaced)) {
      rescue_ = line;
      attempt_.reset();
      return;
    }
    if (!rescue_ && line.fix == Rescue::Fix::Any) rescue_ = line;
  }
  start_next_attempt();
}

// Returns false if the move tops out.
bool RescueSearch::play(const Move& move) {
  Attempt& attempt = *attempt_;
  Position& position = attempt.position;
  const Rules& rules = *position.rules;
  Stack& stack = position.stack;
  if (!attempt.garbage_rose) attempt.line.moves.push_back(move);

  const auto points = cells(rules, move.placement.piece);
  const Column rows = stack.grid.fill(points);
  Clear clear{.lines = std::popcount(rows),
              .spin = move.placement.spin,
              .perfect = stack_height(position) == 0,
              .garbage_lines = count_bottom_rows(rows, stack.garbage)};
  position.chain.extend(clear, rules.perfect_is_difficult);
  stack.garbage -= clear.garbage_lines;
  if (rules.lock_out && rows == 0 && points.back().y < rules.spawn_rows) return false;

  exchange_garbage(clear);
  ++attempt.index;
  spawn_next_piece(move.hold);
  return stack_height(position) <= kRows && !stack.grid.overlaps(cells(rules, position.piece));
}

void RescueSearch::exchange_garbage(const Clear& clear) {
  Attempt& attempt = *attempt_;
  const Rules& rules = *attempt.position.rules;
  const bool blocks_garbage = stretch_.versus && clear.lines > 0;
  const int max_rows = blocks_garbage ? attack_of(rules, clear) : rules.game->garbage_cap;
  for (int i = 0; i < max_rows && attempt.next_row < garbage_.size(); ++i) {
    const GarbageRow& row = garbage_[attempt.next_row];
    if (row.ready_at > attempt.index) break;
    ++attempt.next_row;
    if (blocks_garbage) continue;
    raise_row(attempt.position.stack, row.hole, rules.width);
    attempt.garbage_rose = true;
  }
}

void RescueSearch::spawn_next_piece(bool hold) {
  Attempt& attempt = *attempt_;
  Position& position = attempt.position;
  const Rules& rules = *position.rules;
  if (hold && !position.held) ++attempt.next_shape;
  if (hold) position.held = position.piece.shape;
  position.can_hold = rules.hold;
  position.piece = spawned(rules, shapes_[attempt.next_shape++]);
  const auto previews = std::span(shapes_).subspan(attempt.next_shape, rules.previews);
  position.previews.assign(previews.begin(), previews.end());

  // Pieces fall as fast as they really did.
  const Position& real = stretch_.pieces[std::min(attempt.index, stretch_.size() - 1)].position;
  position.gravity = real.gravity;
  position.tapping = real.tapping;
  const auto rows_to_come = std::span(garbage_).subspan(attempt.next_row);
  position.stack.incoming = static_cast<int>(
      std::count_if(rows_to_come.begin(), rows_to_come.end(),
                    [&](const GarbageRow& row) { return row.seen_at <= attempt.index; }));
}

}  // namespace blocks
