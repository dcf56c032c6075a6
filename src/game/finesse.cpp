#include "game/finesse.hpp"

#include <algorithm>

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

void Finesse::set_unbound(ActionSet unbound) {
  auto table = std::make_shared<std::array<Entries, kShapes>>();
  for (int shape = 0; shape < kShapes; ++shape)
    (*table)[shape] = search(static_cast<Shape>(shape), unbound);
  table_ = std::move(table);
}

// Breadth first, so the first entry for a footprint is its shortest.
Finesse::Entries Finesse::search(Shape shape, ActionSet unbound) const {
  const Board empty{};
  Entries entries;
  std::vector<Piece> pieces = {spawned(*rules_, shape)};
  entries.push_back({footprint(*rules_, pieces[0]), {}});
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const Action action : kShiftsAndRotations) {
      if (unbound.has(action)) continue;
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
  return entries;
}

const Keys* Finesse::shortest(const Piece& piece) const {
  const auto& entries = (*table_)[static_cast<int>(piece.shape)];
  const int wanted = footprint(*rules_, piece);
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const Entry& entry) { return entry.footprint == wanted; });
  return found == entries.end() ? nullptr : &found->keys;
}

void Finesse::begin(const Engine& engine) {
  board_ = engine.board();
  entered_ = engine.piece();
  gravity_ = engine.gravity();
  used_ = run_length_ = 0;
}

int Finesse::count(const Engine& engine, Action action, Stroke stroke) {
  const bool down = action == Action::SoftDrop || action == Action::Floor;
  const bool sideways = action == Action::Left || action == Action::Right;
  if (stroke == Stroke::Repeat) return 0;

  run_length_ = stroke == Stroke::Unknown && action == run_action_ ? run_length_ + 1 : 1;
  run_action_ = action;
  int cost = 1;
  if (down || (sideways && !step(*rules_, board_, engine.piece(), action))) {
    cost = 2 - run_length_;  // give the player the benefit of the doubt: the run was one key
    run_length_ = 1;
  }
  if (is_shift_or_rotation(action)) used_ += cost;
  return cost;
}

std::optional<FinesseFault> Finesse::judge(const Piece& locked, Spin spin) const {
  const Keys* keys = shortest(locked);
  if (keys == nullptr || spin != Spin::None || used_ <= std::ssize(*keys)) return std::nullopt;
  Piece piece = entered_;
  for (const Action key : *keys)
    piece = step(*rules_, board_, piece, key, gravity_).value_or(piece);
  if (cells(*rules_, landed(*rules_, board_, piece)) != cells(*rules_, locked)) return std::nullopt;
  return FinesseFault{used_, *keys};
}

}  // namespace blocks
