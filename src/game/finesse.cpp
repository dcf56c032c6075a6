#include "game/finesse.hpp"

#include <algorithm>
#include <cassert>

namespace blocks {
namespace {

// The same number for the same cells at any height, whichever turn makes them.
int footprint(const Rules& rules, const Piece& piece) {
  const auto points = cells(rules, piece);
  int code = 0;
  for (const Point& p : points) code = code * 4 * kColumns + p.x * 4 + p.y - points.front().y;
  return code;
}

}  // namespace

Finesse::Finesse(const Rules& rules) : rules_(&rules) {
  for (int shape = 0; shape < kShapes; ++shape) search(static_cast<Shape>(shape));
}

// Breadth first, so the first entry for a footprint is its shortest.
void Finesse::search(Shape shape) {
  constexpr std::array kOrder = {
      Action::Clockwise, Action::Counterclockwise, Action::HalfTurn, Action::Left,
      Action::Right,     Action::LeftWall,         Action::RightWall};
  const Board empty{};
  std::vector<Entry>& entries = table_[static_cast<int>(shape)];
  std::vector<Piece> pieces = {spawned(*rules_, shape)};
  entries.push_back({footprint(*rules_, pieces[0]), {}});
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const Action action : kOrder) {
      const std::optional<Piece> next = step(*rules_, empty, pieces[i], action);
      const auto same = [&](const Piece& seen) {
        return seen.x == next->x && seen.turn == next->turn;
      };
      if (!next || std::any_of(pieces.begin(), pieces.end(), same)) continue;
      pieces.push_back(*next);
      entries.push_back({footprint(*rules_, *next), entries[i].keys});
      entries.back().keys.push_back(action);
    }
  }
}

const Keys& Finesse::shortest(const Piece& piece) const {
  const auto& entries = table_[static_cast<int>(piece.shape)];
  const int wanted = footprint(*rules_, piece);
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const Entry& entry) { return entry.footprint == wanted; });
  assert(found != entries.end());
  return found->keys;
}

void Finesse::begin(const Engine& engine) {
  board_ = engine.board();
  entered_ = engine.piece();
  gravity_ = engine.gravity();
  used_ = run_length_ = 0;
  soft_dropped_ = false;
}

int Finesse::count(const Engine& engine, Action action, Stroke stroke) {
  const bool down = action == Action::SoftDrop || action == Action::Floor;
  const bool sideways = action == Action::Left || action == Action::Right;
  soft_dropped_ = soft_dropped_ || down;
  if (stroke == Stroke::Repeat) return 0;

  run_length_ = stroke == Stroke::Either && action == run_action_ ? run_length_ + 1 : 1;
  run_action_ = action;
  int cost = 1;
  if (down || (sideways && !step(*rules_, board_, engine.piece(), action))) {
    cost = 2 - run_length_;  // give the player the benefit of the doubt: the run was one key
    run_length_ = 1;
  }
  if (action != Action::HardDrop && action != Action::Hold) used_ += cost;
  return cost;
}

std::optional<Fault> Finesse::judge(const Piece& locked) const {
  const Keys& keys = shortest(locked);
  if (soft_dropped_ || used_ <= std::ssize(keys)) return std::nullopt;
  Piece piece = entered_;
  for (const Action key : keys) piece = step(*rules_, board_, piece, key, gravity_).value_or(piece);
  if (cells(*rules_, landed(*rules_, board_, piece)) != cells(*rules_, locked)) return std::nullopt;
  return Fault{used_, keys};
}

}  // namespace blocks
