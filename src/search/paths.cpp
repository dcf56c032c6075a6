#include "search/paths.hpp"

#include <algorithm>
#include <bitset>

namespace blocks {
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
                              Gravity gravity, const Placement& to, ActionSet lacking) {
  std::vector<Visit> visits = {{from, -1, Action::Hold}};
  std::bitset<kStates> seen;
  seen.set(state_of(from));
  bool found = drops_onto(rules, board, from, to);
  for (int i = 0; !found && i < std::ssize(visits); ++i) {
    for (const Action action : kOrder) {
      if (lacking.has(action)) continue;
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
