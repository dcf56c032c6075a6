#include "search/moves.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

#include "search/evaluate.hpp"

namespace blocks {
namespace {

// A box can hang over the left wall, and a kick looks two columns further.
constexpr int kMargin = 4;
constexpr int kSlots = kColumns + 2 * kMargin;

// For each turn and each column of the box, a bit for each row of the box.
using Places = std::array<std::array<Column, kSlots>, 4>;

// Moves a column's bits up by so many rows, bringing in floor from below.
Column lifted(Column column, int rows) {
  return static_cast<Column>(static_cast<std::int32_t>(column) >> rows);
}

Column shifted_down(Column bits, int rows) { return rows >= 0 ? bits << rows : bits >> -rows; }

// Floods all rows of a column at once, from the start outwards, until nothing new is reached.
class Flood {
 public:
  Flood(const Rules& rules, const Grid& grid, const Piece& from, Gravity gravity)
      : rules_(rules), grid_(grid), shape_(from.shape), instant_(gravity == Gravity::Instant) {
    for (int turn = 0; turn < 4; ++turn) map_turn(turn);
    if (!instant_ && in_open_sky(from)) {
      drop_everywhere();
    } else {
      arrive(from.turn, from.x + kMargin, Column{1} << (from.y + kSky), from.arrival);
    }
    if (pending_ != 0) find_kicks();
    while (pending_ != 0) {
      const int index = std::countr_zero(pending_);
      pending_ &= pending_ - 1;
      spread(index / 16, index % 16);
    }
  }

  void collect(std::vector<Placement>& out) {
    for (int turn = 3; turn > 0; --turn) merge_into_twin(turn);
    for (int turn = 0; turn < 4; ++turn) {
      for (int slot = 0; slot < kMargin + rules_.width; ++slot) {
        Column rests = reached_[turn][slot] & ~(free_[turn][slot] >> 1);
        for (; rests != 0; rests &= rests - 1) {
          out.push_back({{shape_, turn, slot - kMargin, std::countr_zero(rests) - kSky},
                         spin(turn, slot, rests & -rests)});
        }
      }
    }
  }

 private:
  Column column(int x) const { return x >= 0 && x < kColumns ? grid_.columns[x] : ~Column{0}; }

  void map_turn(int turn) {
    const auto& points = points_[turn] = cells(rules_, {shape_, turn, 0, 0});
    int left = 3;
    int right = 0;
    for (const Point& p : points) {
      left = std::min(left, p.x);
      right = std::max(right, p.x);
    }
    for (int x = -left; x + right < rules_.width; ++x) {
      Column blocked = 0;
      for (const Point& p : points) blocked |= lifted(grid_.columns[x + p.x], p.y);
      free_[turn][x + kMargin] = ~blocked;
    }
  }

  void find_kicks() {
    if (shape_ == Shape::O) return;  // its turns change nothing
    for (int from = 0; from < 4; ++from) {
      for (int to = 0; to < 4; ++to) {
        if (to != from) kicks_[from][to] = kicks(rules_, shape_, from, to);
      }
    }
  }

  bool in_open_sky(const Piece& piece) const {
    constexpr int kRoomToTurn = 5;
    return piece.y + kRoomToTurn <= kRows - height_of(grid_, rules_.width);
  }

  // From the open sky every plain drop is in reach. Only around a place under a roof, or one where
  // a T could have spun, is there anything more to find.
  void drop_everywhere() {
    constexpr std::uint64_t kWithinAKick = 0x001F'001F'001F'001F;
    for (int turn = 0; turn < 4; ++turn) {
      for (int slot = 2; slot < kMargin + rules_.width; ++slot) {
        const Column free = free_[turn][slot];
        const Column sky = reached_[turn][slot] = free & ~(free + 1);
        const bool more = free != sky || (shape_ == Shape::T && sky != 0 &&
                                          spin_at(turn, slot, sky & ~(sky >> 1)) != Spin::None);
        if (more) pending_ |= kWithinAKick << (slot - 2);
      }
    }
    pending_ &= 0xFFFC'FFFC'FFFC'FFFC;
  }

  void arrive(int turn, int slot, Column rows, Arrival arrival) {
    if (arrival != Arrival::Moved) turned_[turn][slot] |= rows;
    if (arrival == Arrival::LastKick) last_kick_[turn][slot] |= rows;
    Column& reached = reached_[turn][slot];
    if ((rows & ~reached) == 0) return;
    const Column free = free_[turn][slot];
    rows |= ((free + rows) ^ free) & free;  // the carry runs down each stretch of free rows
    if (instant_) rows &= ~(free >> 1);
    if ((rows & ~reached) != 0) pending_ |= std::uint64_t{1} << (turn * 16 + slot);
    reached |= rows;
  }

  void spread(int turn, int slot) {
    const Column rows = reached_[turn][slot] & ~spread_[turn][slot];
    spread_[turn][slot] |= rows;
    for (const int side : {slot - 1, slot + 1}) {
      arrive(turn, side, rows & free_[turn][side], Arrival::Moved);
    }
    for (int to = 0; to < 4; ++to) {
      const std::span<const Point> tests = kicks_[turn][to];
      Column trying = rows;
      for (std::size_t i = 0; i < tests.size() && trying != 0; ++i) {
        const int target = slot + tests[i].x;
        const Column fitted = shifted_down(trying, -tests[i].y) & free_[to][target];
        const bool last = i + 1 == tests.size() && (to - turn) % 2 != 0;
        if (fitted != 0) arrive(to, target, fitted, last ? Arrival::LastKick : Arrival::Turned);
        trying &= ~shifted_down(fitted, tests[i].y);
        if (rules_.rotation == Rotation::PushBack) {
          trying &= ~shifted_down(inside_well(to, target), tests[i].y);  // the stack refused these
        }
      }
    }
  }

  Column inside_well(int turn, int slot) const {
    for (const Point& p : points_[turn]) {
      const int x = slot - kMargin + p.x;
      if (x < 0 || x >= rules_.width) return 0;
    }
    return ~lifted(kFloor, points_[turn].back().y);
  }

  // I, O, S and Z cover the same cells in more than one turn.
  void merge_into_twin(int turn) {
    for (int twin = 0; twin < turn; ++twin) {
      const Point by = {points_[turn][0].x - points_[twin][0].x,
                        points_[turn][0].y - points_[twin][0].y};
      const auto matches = [&](Point a, Point b) { return a == Point{b.x + by.x, b.y + by.y}; };
      if (!std::equal(points_[turn].begin(), points_[turn].end(), points_[twin].begin(), matches)) {
        continue;
      }
      for (int slot = 2; slot < kMargin + rules_.width; ++slot) {
        reached_[twin][slot + by.x] |= shifted_down(reached_[turn][slot], by.y);
      }
      reached_[turn] = {};
      return;
    }
  }

  Spin spin(int turn, int slot, Column row) const {
    const bool counts = shape_ == Shape::T && rules_.scoring == Scoring::Guideline;
    return counts && (turned_[turn][slot] & row) != 0 ? spin_at(turn, slot, row) : Spin::None;
  }

  Spin spin_at(int turn, int slot, Column row) const {
    const auto filled = [&](int corner) {
      const Point at = kSpinCorners[(turn + corner) % 4];
      return (lifted(column(slot - kMargin + at.x), at.y) & row) != 0 ? 1 : 0;
    };
    return spin_from(filled(0) + filled(1), filled(2) + filled(3),
                     (last_kick_[turn][slot] & row) != 0);
  }

  const Rules& rules_;
  const Grid& grid_;
  Shape shape_;
  bool instant_;
  std::array<std::array<Point, 4>, 4> points_;
  std::array<std::array<std::span<const Point>, 4>, 4> kicks_;
  Places free_{};
  Places reached_{};
  Places spread_{};  // the part of reached_ that has been moved on from
  Places turned_{};
  Places last_kick_{};
  std::uint64_t pending_ = 0;  // a bit for each turn and slot with rows to spread
};

}  // namespace

void find_placements(const Rules& rules, const Grid& grid, const Piece& from, Gravity gravity,
                     std::vector<Placement>& out) {
  out.clear();
  Flood(rules, grid, from, gravity).collect(out);
}

Placement without_needless_spin(const Rules& rules, const Grid& grid, Placement placement) {
  const auto points = cells(rules, placement.piece);
  if (std::none_of(points.begin(), points.end(), [&](Point p) { return grid.covered(p); }))
    placement.spin = Spin::None;
  return placement;
}

namespace {

// Of two paths of one length, the one that turns first and comes down last wins.
constexpr std::array kOrder = {
    Action::Clockwise, Action::Counterclockwise, Action::HalfTurn, Action::Left,    Action::Right,
    Action::LeftWall,  Action::RightWall,        Action::Floor,    Action::SoftDrop};

struct Visit {
  Piece piece;
  int parent;
  Action action;
};

constexpr int kStates = 3 * 4 * 16 * 32;

int state_of(const Piece& piece) {
  const int arrival = piece.shape == Shape::T ? static_cast<int>(piece.arrival) : 0;
  return ((arrival * 4 + piece.turn) * 16 + piece.x + 2) * 32 + piece.y + kSky;
}

bool drops_onto(const Rules& rules, const Board& board, const Piece& piece, const Placement& to) {
  const auto wanted = cells(rules, to.piece);
  if (cells(rules, piece).front().x != wanted.front().x) return false;  // saves most of the drops
  const Piece rest = landed(rules, board, piece);
  if (cells(rules, rest) != wanted) return false;
  Board scratch = board;
  return place(rules, scratch, rest).clear.spin == to.spin;
}

}  // namespace

std::optional<Keys> find_path(const Rules& rules, const Board& board, const Piece& from,
                              Gravity gravity, const Placement& to, ActionSet unbound) {
  std::vector<Visit> visits = {{from, -1, Action::Hold}};
  std::bitset<kStates> seen;
  seen.set(state_of(from));
  bool found = drops_onto(rules, board, from, to);
  for (int i = 0; !found && i < std::ssize(visits); ++i) {
    for (const Action action : kOrder) {
      if (unbound.has(action)) continue;
      const std::optional<Piece> next = step(rules, board, visits[i].piece, action, gravity);
      if (!next || seen.test(state_of(*next))) continue;
      seen.set(state_of(*next));
      visits.push_back({*next, i, action});
      found = drops_onto(rules, board, *next, to);
      if (found) break;
    }
  }
  if (!found) return std::nullopt;
  Keys keys = {Action::HardDrop};
  for (const Visit* at = &visits.back(); at->parent >= 0; at = &visits[at->parent]) {
    keys.push_back(at->action);
  }
  std::reverse(keys.begin(), keys.end());
  return keys;
}

}  // namespace blocks
