// What the play screen tells a player about their play: a hint, or the keys that would have done.
#pragma once

#include <optional>

#include "input/bindings.hpp"
#include "search/bot.hpp"
#include "search/planner.hpp"
#include "view/widgets.hpp"

namespace blocks {

class Advisor {
 public:
  // For a hint on the piece in play. Given the pieces to come, it looks for a perfect clear first.
  void ask(const Game& game, ActionSet unbound, std::vector<Shape> to_come = {});
  void moved(Action action);  // the player moved the piece, so the hint's keys are out of date
  void locked(const Locked& lock);
  void mark_fault() { marked_ = true; }  // the faulty piece was taken back: show where it went
  void forget() { *this = {}; }

  bool think(const Game& game);  // a slice; false when there is nothing to think about
  bool busy() const { return search_ || keys_stale_; }

  std::optional<Piece> hint() const;
  TextRows notes(const Bindings& bindings) const;

 private:
  ActionSet unbound_;
  std::shared_ptr<Rules> rules_;  // as far as the player's keys go
  Position position_;
  std::optional<MoveSearch> search_;
  std::string reason_;
  std::optional<Move> move_;
  std::optional<Keys> keys_;
  bool keys_stale_ = false;
  std::optional<FinesseFault> fault_;
  Piece faulty_;
  bool marked_ = false;
  int pieces_since_fault_ = 0;
};

}  // namespace blocks
