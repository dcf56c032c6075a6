#include "search/solver.hpp"

#include <algorithm>
#include <bit>
#include "search/position.hpp"

namespace blocks {
namespace {

// The three questions that share the memo.
constexpr std::uint64_t kAskedSolved = std::uint64_t{1} << 61;
constexpr std::uint64_t kAskedReach = std::uint64_t{2} << 61;
constexpr std::uint64_t kAskedCut = std::uint64_t{3} << 61;

constexpr int kSliceOfWork = 1000;     // in steps of about a tenth of a microsecond
constexpr int kCuttingPatience = 300;  // of them, after which a board has the benefit of the doubt

Shape first_of(std::uint64_t pieces) { return static_cast<Shape>((pieces & 7) - 1); }

// Five bits for each shape.
constexpr std::uint64_t one_of(Shape shape) {
  return std::uint64_t{1} << 5 * static_cast<int>(shape);
}

std::uint64_t counts_of(std::uint64_t pieces) {
  std::uint64_t counts = 0;
  for (; pieces != 0; pieces >>= 3) counts += one_of(first_of(pieces));
  return counts;
}

}  // namespace

int Solver::pieces_to_fill(const Position& position, int rows) const {
  const int empty = std::popcount(spaces_.space_of(position.stack.grid, rows));
  return empty % 4 == 0 ? empty / 4 : 0;
}

std::vector<int> Solver::heights_for(const Position& position) const {
  const auto pieces = std::ssize(position.previews) + (position.held ? 2 : 1);
  std::vector<int> heights;
  for (int rows = std::max(height_of(position.stack.grid, rules_->width), 1);
       rows <= spaces_.most_rows(); ++rows) {
    const int needed = pieces_to_fill(position, rows);
    if (needed > 0 && needed <= pieces) heights.push_back(rows);
  }
  return heights;
}

void Solver::start(const Position& position, std::vector<int> heights) {
  position_ = position;
  heights_ = std::move(heights);
  path_.clear();
  options_.clear();
  done_ = false;
}

void Solver::start_height() {
  const EmptyCells space = spaces_.space_of(position_.stack.grid, heights_.front());
  heights_.erase(heights_.begin());
  std::vector<Shape> shapes = position_.previews;
  if (position_.held) shapes.insert(shapes.begin(), *position_.held);
  shapes.insert(shapes.begin(), position_.piece.shape);
  shapes.resize(
      std::min<std::size_t>(shapes.size(), std::popcount(space) / 4 + (rules_->hold ? 1 : 0)));
  Pieces pieces = 0;
  for (std::size_t i = 0; i < shapes.size(); ++i) pieces |= Pieces(cell_of(shapes[i])) << 3 * i;
  visit(space, pieces, position_.can_hold);
}

// Tidy places come first: low ones, that cover nothing.
void Solver::visit(EmptyCells space, Pieces pieces, bool either) {
  const std::size_t first = options_.size();
  path_.push_back({space, pieces, first, first});
  const auto add_options = [&](Shape shape, Pieces rest) {
    if (rules_->hold && rest >> 3 != 0 && (rest & 7) > (rest >> 3 & 7))  // their order is nothing
      rest = (rest & ~Pieces{63}) | (rest & 7) << 3 | (rest >> 3 & 7);
    resting_.clear();
    spaces_.add_resting(space, shape, resting_);
    work_ += static_cast<int>(resting_.size()) / 4 + 1;
    for (const EmptyCells piece : resting_) {
      const EmptyCells left = spaces_.filled(space, piece);
      if (!spaces_.comes_in_fours(left)) continue;
      const int ugliness = 4 * std::popcount(spaces_.covered(left)) + spaces_.rows_in(piece);
      auto at = options_.end();
      while (at != options_.begin() + static_cast<std::ptrdiff_t>(first) &&
             at[-1].ugliness > ugliness)
        --at;
      options_.insert(at, {piece, left, rest, shape, ugliness});
    }
  };
  add_options(first_of(pieces), pieces >> 3);
  if (either && pieces >> 3 != 0 && first_of(pieces >> 3) != first_of(pieces))
    add_options(first_of(pieces >> 3), (pieces >> 6) << 3 | (pieces & 7));
}

void Solver::step() {
  ++work_;
  if (path_.empty()) {
    done_ = heights_.empty();
    if (!done_) start_height();
    return;
  }
  Visit& here = path_.back();
  if (here.next == options_.size()) {
    if (path_.size() > 1) memo_.keep({here.space, here.pieces | kAskedSolved}, false);
    options_.resize(here.first);
    path_.pop_back();
    return;
  }
  const Option option = options_[here.next++];
  if (option.left != 0 && memo_.find({option.left, option.rest | kAskedSolved})) return;
  patience_ = kCuttingPatience;
  if (!can_be_cut(option.left, counts_of(option.rest), spaces_.rows_in(option.left))) return;
  if (!within_reach(here.space, option)) return;
  done_ = option.left == 0;
  if (!done_) visit(option.left, option.rest, rules_->hold);
}

bool Solver::within_reach(EmptyCells space, const Option& option) {
  if ((option.piece & spaces_.covered(space)) == 0) return true;
  const Memo::Key key = {space, option.piece | kAskedReach};
  if (const std::optional<bool> known = memo_.find(key)) return *known;
  work_ += 20;
  find_placements(*rules_, spaces_.grid_of(space), spawned(*rules_, option.shape), Gravity::Gradual,
                  placements_);
  return memo_.keep(key, std::any_of(placements_.begin(), placements_.end(), [&](const auto& one) {
                      return spaces_.space_of(cells(*rules_, one.piece)) == option.piece;
                    }));
}

// Covers the first cell with each piece that could, and so on. In doubt, it says yes.
bool Solver::can_be_cut(EmptyCells space, std::uint64_t counts, int rows) {
  if (space == 0) return true;
  const int row = std::countr_zero(space) % spaces_.most_rows();
  space >>= std::countr_zero(space) - row;
  const Memo::Key key = {space, counts | kAskedCut};
  if (const std::optional<bool> known = memo_.find(key)) return *known;
  ++work_;
  if (--patience_ < 0) return true;
  for (const EmptyCellRules::Stretched& piece : spaces_.stretched_from(row)) {
    if (piece.rows > rows) break;
    if ((piece.cells & ~space) != 0 || (counts & 31 * one_of(piece.shape)) == 0) continue;
    if (can_be_cut(space & ~piece.cells, counts - one_of(piece.shape), rows))
      return patience_ < 0 || memo_.keep(key, true);
  }
  return memo_.keep(key, false);
}

void Solver::think() {
  for (work_ = 0; !done_ && work_ < kSliceOfWork;) step();
}

Solver& Solver::finish() {
  while (!done_) think();
  return *this;
}

int Solver::percent() const {
  constexpr std::size_t kTelling = 3;  // visits
  int behind = 0;
  int share = 1'000'000;
  for (std::size_t i = 0; i + 1 < std::min(path_.size(), kTelling + 1); ++i) {
    share /= static_cast<int>(path_[i + 1].first - path_[i].first);
    behind += share * static_cast<int>(path_[i].next - 1 - path_[i].first);
  }
  return behind / 10'000;
}

std::vector<Move> Solver::moves() const {
  std::vector<Move> moves;
  std::vector<Placement> placements;
  PieceQueue piece_queue = piece_queue_of(position_);
  for (const Visit& one : path_) {
    const Option& option = options_[one.next - 1];
    find_placements(*rules_, spaces_.grid_of(one.space), spawned(*rules_, option.shape),
                    Gravity::Gradual, placements);
    for (const Placement& placement : placements) {
      if (spaces_.space_of(cells(*rules_, placement.piece)) == option.piece)
        moves.push_back({piece_queue.take(option.shape),
                         without_needless_spin(*rules_, spaces_.grid_of(one.space), placement)});
    }
  }
  return moves;
}

}  // namespace blocks
