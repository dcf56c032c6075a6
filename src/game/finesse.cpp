#include "game/finesse.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Encodes a piece's columns and outline as one number. The number does not depend on the piece's
// height, or on which rotation gives that outline.
int footprint(const Rules& rules, const Piece& piece) {
  const auto points = cells(rules, piece);
  const int top = points.front().y;
  int code = 0;
  for (const Point& p : points) code = (code * kColumns + p.x) * 4 + (p.y - top);
  return code;
}

}  // namespace

void Finesse::set_unbound(ActionSet unbound) {
  auto paths = std::make_shared<std::array<Paths, kShapes>>();
  for (int shape = 0; shape < kShapes; ++shape)
    (*paths)[shape] = find_paths(static_cast<Shape>(shape), unbound);
  paths_by_shape_ = std::move(paths);
}

// The search is breadth-first, so the first path to each footprint is the shortest.
Finesse::Paths Finesse::find_paths(Shape shape, ActionSet unbound) const {
  const Board empty_board{};
  // paths[i] leads to reached[i].
  std::vector<Piece> reached = {spawned(*rules_, shape)};
  Paths paths;
  paths.push_back({footprint(*rules_, reached[0]), {}});
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Action action : kShiftsAndRotations) {
      if (unbound.has(action)) continue;
      const std::optional<Piece> next = step(*rules_, empty_board, reached[i], action);
      if (!next) continue;
      const auto same_place = [&](const Piece& other) {
        return other.x == next->x && other.turn == next->turn;
      };
      if (std::any_of(reached.begin(), reached.end(), same_place)) continue;
      reached.push_back(*next);
      paths.push_back({footprint(*rules_, *next), paths[i].keys});
      paths.back().keys.push_back(action);
    }
  }
  return paths;
}

const Keys* Finesse::shortest(const Piece& piece) const {
  const int target = footprint(*rules_, piece);
  for (const Path& path : (*paths_by_shape_)[static_cast<int>(piece.shape)]) {
    if (path.footprint == target) return &path.keys;
  }
  return nullptr;
}

void Finesse::start_piece(const Engine& engine) {
  board_at_spawn_ = engine.board();
  piece_at_spawn_ = engine.piece();
  gravity_ = engine.gravity();
  keys_used_ = 0;
  run_length_ = 0;
}

int Finesse::count_input(const Engine& engine, Action action, Stroke stroke) {
  if (stroke == Stroke::Repeat) return 0;

  const bool continues_run = stroke == Stroke::Unknown && action == run_action_;
  run_length_ = continues_run ? run_length_ + 1 : 1;
  run_action_ = action;

  const bool is_soft_drop = action == Action::SoftDrop || action == Action::Floor;
  const bool is_shift = action == Action::Left || action == Action::Right;
  const bool reached_wall = is_shift && !step(*rules_, board_at_spawn_, engine.piece(), action);
  int cost = 1;
  if (is_soft_drop || reached_wall) {
    // Such a run counts as one held key, so the cost of its earlier inputs is refunded.
    cost -= run_length_ - 1;
    run_length_ = 1;
  }
  if (is_shift_or_rotation(action)) keys_used_ += cost;
  return cost;
}

std::optional<FinesseFault> Finesse::judge(const Piece& locked, Spin spin) const {
  const Keys* keys = shortest(locked);
  if (keys == nullptr || spin != Spin::None || keys_used_ <= std::ssize(*keys)) return std::nullopt;

  // There is no fault unless the shortest keys would have worked on the real stack.
  Piece piece = piece_at_spawn_;
  for (const Action key : *keys)
    piece = step(*rules_, board_at_spawn_, piece, key, gravity_).value_or(piece);
  piece = landed(*rules_, board_at_spawn_, piece);
  if (cells(*rules_, piece) != cells(*rules_, locked)) return std::nullopt;
  return FinesseFault{keys_used_, *keys};
}

}  // namespace blocks
