// Placements are found by a fast flood fill on the bitboard. The keys for one placement are found
// by a breadth-first search with the engine's own step().
#include "search/moves.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdlib>

#include "search/evaluate.hpp"

namespace blocks {
namespace {

// A piece's 4x4 box can stick out two columns past the left wall, and a shift tests one further.
// So the arrays have a margin, and in this file `column` is the box's x plus kMargin.
constexpr int kMaxBoxOutside = 2;
constexpr int kMargin = kMaxBoxOutside + 1;
constexpr int kFirstColumn = kMargin - kMaxBoxOutside;

// A PositionSet is a set of positions of one piece. It is indexed by rotation and column, and has
// a bit for each row that the top of the box can be in.
using PositionSet = std::array<std::array<Column, kMargin + kColumns + 1>, 4>;

// Moves a grid column's cells up. The arithmetic shift fills the rows below them with floor.
Column shifted_up(Column cells, int rows) {
  return static_cast<Column>(static_cast<std::int32_t>(cells) >> rows);
}

// Moves bits down, or up if `rows` is negative.
Column shifted_down(Column bits, int rows) { return rows >= 0 ? bits << rows : bits >> -rows; }

// A FloodFill finds every position that a piece can reach. It applies each shift and rotation to
// all the rows of a column at once, and repeats until it reaches no new position.
class FloodFill {
 public:
  FloodFill(const Rules& rules, const Grid& grid, const Piece& from, Gravity gravity)
      : rules_(rules), grid_(grid), shape_(from.shape), at_20g_(gravity == Gravity::Instant) {
    for (int rotation = 0; rotation < 4; ++rotation) find_fitting_positions(rotation);
    if (!at_20g_ && is_high_above_stack(from)) {
      reach_all_straight_drops();
    } else {
      reach(from.turn, from.x + kMargin, Column{1} << (from.y + kRowsAboveBoard), from.arrival);
      load_kicks();
    }
    while (pending_ != 0) {
      const int bit = std::countr_zero(pending_);
      pending_ &= pending_ - 1;
      expand(bit / kPendingBitsPerRotation, bit % kPendingBitsPerRotation);
    }
  }

  // Appends each reached position from which the piece cannot fall.
  void collect_placements(std::vector<Placement>& out) {
    for (int rotation = 3; rotation > 0; --rotation) merge_duplicate_rotation(rotation);
    for (int rotation = 0; rotation < 4; ++rotation) {
      for (int column = 0; column < kMargin + rules_.width; ++column) {
        Column resting = reached_[rotation][column] & ~(fitting_[rotation][column] >> 1);
        for (; resting != 0; resting &= resting - 1) {
          const Piece piece{shape_, rotation, column - kMargin,
                            std::countr_zero(resting) - kRowsAboveBoard};
          out.push_back({piece, best_spin(rotation, column, resting & -resting)});
        }
      }
    }
  }

 private:
  static constexpr int kPendingBitsPerRotation = 16;

  void find_fitting_positions(int rotation) {
    cells_[rotation] = cells(rules_, {shape_, rotation, 0, 0});
    int left = 3;
    int right = 0;
    for (const Point& p : cells_[rotation]) {
      left = std::min(left, p.x);
      right = std::max(right, p.x);
    }
    for (int x = -left; x + right < rules_.width; ++x) {
      Column blocked = 0;
      for (const Point& p : cells_[rotation]) blocked |= shifted_up(grid_.columns[x + p.x], p.y);
      fitting_[rotation][x + kMargin] = ~blocked;
    }
  }

  void load_kicks() {
    // Rotating an O changes nothing, so its rotations are never tried.
    if (shape_ == Shape::O) return;
    for (int from = 0; from < 4; ++from) {
      for (int to = 0; to < 4; ++to) {
        kicks_[from][to] = kicks(rules_, shape_, from, to);
        for (const Point& kick : kicks_[from][to])
          max_kick_columns_ = std::max(max_kick_columns_, std::abs(kick.x));
      }
    }
  }

  bool is_high_above_stack(const Piece& piece) const {
    constexpr int kRowsToRotateFreely = 5;
    return piece.y + kRowsToRotateFreely <= kRows - height_of(grid_, rules_.width);
  }

  // A piece high above the stack can drop straight down in any column and rotation, so those
  // positions need no search. The flood fill then has to run only within a kick's distance of a
  // position under an overhang, or of a position that could be a T-spin.
  void reach_all_straight_drops() {
    std::uint32_t columns_to_search = 0;
    for (int rotation = 0; rotation < 4; ++rotation) {
      for (int column = kFirstColumn; column < kMargin + rules_.width; ++column) {
        const Column fitting = fitting_[rotation][column];
        const Column drop_rows = fitting & ~(fitting + 1);
        reached_[rotation][column] = drop_rows;
        const bool has_overhang = fitting != drop_rows;
        if (has_overhang || could_land_with_spin(rotation, column, drop_rows))
          columns_to_search |= 1U << column;
      }
    }
    if (columns_to_search == 0) return;
    load_kicks();
    for (int distance = 0; distance < max_kick_columns_; ++distance)
      columns_to_search |= columns_to_search << 1 | columns_to_search >> 1;
    const std::uint32_t columns_in_well = (1U << (kMargin + rules_.width)) - (1U << kFirstColumn);
    // Multiplying by kEveryRotation repeats a set of columns in all four parts of pending_.
    constexpr std::uint64_t kEveryRotation = 0x0001'0001'0001'0001;
    pending_ = (columns_to_search & columns_in_well) * kEveryRotation;
  }

  bool could_land_with_spin(int rotation, int column, Column drop_rows) const {
    if (shape_ != Shape::T || drop_rows == 0) return false;
    const Column landing_row = drop_rows & ~(drop_rows >> 1);
    return spin_if_rotated(rotation, column, landing_row) != Spin::None;
  }

  // Records that the piece can reach these rows, and every row that it can fall to from them.
  void reach(int rotation, int column, Column rows, Arrival arrival) {
    if (arrival != Arrival::Moved) reached_by_rotation_[rotation][column] |= rows;
    if (arrival == Arrival::LastKick) reached_by_last_kick_[rotation][column] |= rows;
    Column& reached = reached_[rotation][column];
    if ((rows & ~reached) == 0) return;
    const Column fitting = fitting_[rotation][column];
    // The addition's carry runs down each unbroken run of fitting rows, just as the piece falls.
    rows |= ((fitting + rows) ^ fitting) & fitting;
    if (at_20g_) rows &= ~(fitting >> 1);
    if ((rows & ~reached) != 0)
      pending_ |= std::uint64_t{1} << (rotation * kPendingBitsPerRotation + column);
    reached |= rows;
  }

  // Tries every shift and rotation from the newly reached rows of one column.
  void expand(int rotation, int column) {
    const Column rows = reached_[rotation][column] & ~expanded_[rotation][column];
    expanded_[rotation][column] |= rows;
    for (const int neighbour : {column - 1, column + 1})
      reach(rotation, neighbour, rows & fitting_[rotation][neighbour], Arrival::Moved);
    for (int to = 0; to < 4; ++to) try_rotation(rotation, to, column, rows);
  }

  // Each kick is tried on the rows in which all the earlier kicks failed. A kick's y runs up.
  void try_rotation(int from, int to, int column, Column rows) {
    const std::span<const Point> tests = kicks_[from][to];
    for (std::size_t i = 0; i < tests.size() && rows != 0; ++i) {
      const Point kick = tests[i];
      const int target = column + kick.x;
      if (target < kFirstColumn || target >= kMargin + rules_.width) continue;
      const Column kicked = shifted_down(rows, -kick.y) & fitting_[to][target];
      const bool last_kick = i + 1 == tests.size() && (to - from) % 2 != 0;
      if (kicked != 0) reach(to, target, kicked, last_kick ? Arrival::LastKick : Arrival::Turned);
      rows &= ~shifted_down(kicked, kick.y);
      // A kick that failed inside the well hit the stack, which under some rules ends the rotation.
      if (!rules_.rotation->kicks_off_stack)
        rows &= ~shifted_down(rows_inside_well(to, target), kick.y);
    }
  }

  // Returns the rows in which the piece would fit if the board were empty.
  Column rows_inside_well(int rotation, int column) const {
    for (const Point& p : cells_[rotation]) {
      const int x = column - kMargin + p.x;
      if (x < 0 || x >= rules_.width) return 0;
    }
    return ~shifted_up(kFloor, cells_[rotation].back().y);
  }

  // I, O, S and Z have the same outline in several rotations. This moves a rotation's positions to
  // the first rotation with the same outline, so that each placement is listed once.
  void merge_duplicate_rotation(int rotation) {
    const std::array<Point, 4>& points = cells_[rotation];
    for (int earlier = 0; earlier < rotation; ++earlier) {
      const int dx = points[0].x - cells_[earlier][0].x;
      const int dy = points[0].y - cells_[earlier][0].y;
      const auto same_cell = [&](Point a, Point b) { return a == Point{b.x + dx, b.y + dy}; };
      if (!std::equal(points.begin(), points.end(), cells_[earlier].begin(), same_cell)) continue;
      for (int column = kFirstColumn; column < kMargin + rules_.width; ++column) {
        if (reached_[rotation][column] == 0) continue;
        reached_[earlier][column + dx] |= shifted_down(reached_[rotation][column], dy);
        reached_by_rotation_[earlier][column + dx] |=
            shifted_down(reached_by_rotation_[rotation][column], dy);
      }
      reached_[rotation] = {};
      return;
    }
  }

  Spin best_spin(int rotation, int column, Column row) const {
    if ((reached_by_rotation_[rotation][column] & row) == 0) return Spin::None;
    return spin_if_rotated(rotation, column, row);
  }

  Spin spin_if_rotated(int rotation, int column, Column row) const {
    const bool last_kick = (reached_by_last_kick_[rotation][column] & row) != 0;
    const Piece piece{shape_, rotation, column - kMargin, std::countr_zero(row) - kRowsAboveBoard,
                      last_kick ? Arrival::LastKick : Arrival::Turned};
    return spin_of(rules_, piece,
                   [&](Point p) { return p.x < 0 || p.x >= kColumns || grid_.filled(p); });
  }

  const Rules& rules_;
  const Grid& grid_;
  Shape shape_;
  bool at_20g_;
  // cells_[rotation] is relative to the box, and kicks_[from][to] lists a rotation's kicks.
  std::array<std::array<Point, 4>, 4> cells_;
  std::array<std::array<std::span<const Point>, 4>, 4> kicks_;
  // One shift or kick moves the box by at most this many columns.
  int max_kick_columns_ = 1;
  PositionSet fitting_{};
  PositionSet reached_{};
  PositionSet expanded_{};
  PositionSet reached_by_rotation_{};
  PositionSet reached_by_last_kick_{};
  // pending_ has a bit for each rotation and column that still has rows to expand.
  std::uint64_t pending_ = 0;
};

}  // namespace

void find_placements(const Rules& rules, const Grid& grid, const Piece& from, Gravity gravity,
                     std::vector<Placement>& out) {
  out.clear();
  FloodFill(rules, grid, from, gravity).collect_placements(out);
}

Placement without_needless_spin(const Rules& rules, const Grid& grid, Placement placement) {
  if (!grid.covers_any(cells(rules, placement.piece))) placement.spin = Spin::None;
  return placement;
}

namespace {

// The path search tries actions in this order, so among equally short paths it prefers to rotate
// first and to soft drop last.
constexpr std::array kPathActions = {
    Action::Clockwise, Action::Counterclockwise, Action::HalfTurn, Action::Left,    Action::Right,
    Action::LeftWall,  Action::RightWall,        Action::Floor,    Action::SoftDrop};

// A PathNode was reached by applying `action` to the node at index `parent`. The first node has no
// parent, and its action is unused.
struct PathNode {
  Piece piece;
  int parent;
  Action action;
};

// A piece's state is its last movement, rotation, x and y. These say how many values each can take.
constexpr int kStateArrivals = 3;
constexpr int kStateColumns = 16;
constexpr int kStateRows = 32;
constexpr int kStateCount = kStateArrivals * 4 * kStateColumns * kStateRows;

int state_index(const Piece& piece) {
  // The last movement matters only for a T. Any other piece spins only in a place that it cannot
  // move out of, and so can only have rotated into.
  int index = piece.shape == Shape::T ? static_cast<int>(piece.arrival) : 0;
  index = index * 4 + piece.turn;
  index = index * kStateColumns + piece.x + kMaxBoxOutside;
  return index * kStateRows + piece.y + kRowsAboveBoard;
}

bool hard_drop_reaches(const Rules& rules, const Board& board, const Piece& piece,
                       const Placement& target) {
  const auto target_cells = cells(rules, target.piece);
  // Most pieces are in the wrong column, which is cheaper to test than the drop.
  if (cells(rules, piece).front().x != target_cells.front().x) return false;
  const Piece dropped = landed(rules, board, piece);
  if (cells(rules, dropped) != target_cells) return false;
  Board scratch = board;
  return place(rules, scratch, dropped).clear.spin == target.spin;
}

// Returns the keys that lead to the last node, followed by a hard drop.
Keys keys_to_last_node(const std::vector<PathNode>& nodes) {
  Keys keys = {Action::HardDrop};
  for (const PathNode* node = &nodes.back(); node->parent >= 0; node = &nodes[node->parent])
    keys.push_back(node->action);
  std::reverse(keys.begin(), keys.end());
  return keys;
}

}  // namespace

std::optional<Keys> find_path(const Rules& rules, const Board& board, const Piece& from,
                              Gravity gravity, const Placement& to, ActionSet unbound) {
  if (hard_drop_reaches(rules, board, from, to)) return Keys{Action::HardDrop};
  std::vector<PathNode> nodes = {{from, -1, Action::Hold}};
  std::bitset<kStateCount> seen;
  seen.set(state_index(from));
  for (int i = 0; i < std::ssize(nodes); ++i) {
    for (const Action action : kPathActions) {
      if (unbound.has(action)) continue;
      const std::optional<Piece> next = step(rules, board, nodes[i].piece, action, gravity);
      if (!next || seen.test(state_index(*next))) continue;
      seen.set(state_index(*next));
      nodes.push_back({*next, i, action});
      if (hard_drop_reaches(rules, board, *next, to)) return keys_to_last_node(nodes);
    }
  }
  return std::nullopt;
}

}  // namespace blocks
