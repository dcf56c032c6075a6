// The advice that the play screen gives during a game.
#pragma once

#include "input/bindings.hpp"
#include "search/bot.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Gives a hint when the player asks for one, and shows the shorter keys after a finesse fault.
class Advisor {
 public:
  // Starts to search for a hint on the falling piece. If `upcoming_pieces` is not empty, the search
  // first looks for a perfect clear with those pieces.
  void request_hint(const Game& game, ActionSet unbound, std::vector<Shape> upcoming_pieces);
  void on_action(Action action);
  void on_lock(const Locked& lock);
  // After the finesse trainer has undone a piece, this outlines the place where the piece locked.
  void outline_last_fault() { outline_fault_ = true; }
  void clear() { *this = {}; }

  bool busy(const Game& game) const;
  // Does one slice of background work. It must be called only while busy().
  void think(const Game& game);

  std::optional<Piece> piece_to_outline() const;
  // A fault that the finesse trainer has undone is explained even without `finesse_tips`.
  TextRows notes(const Bindings& bindings, bool finesse_tips) const;
  // Explains the bar that stands for a move to the wall, if the keys in notes() have one.
  TextRows notation_notes(const Bindings& bindings) const;

 private:
  ActionSet unbound_;
  // These are the game's rules, less the 180 and the hold if the player has no key for them.
  std::shared_ptr<Rules> rules_;
  Position position_;
  std::optional<MoveSearch> search_;
  std::optional<Move> hint_;
  std::string hint_reason_;
  // These keys lead from where the piece is now, so they are found again after every action.
  std::optional<Keys> hint_keys_;
  bool hint_keys_outdated_ = false;
  Ms hint_keys_time_ = 0;

  std::optional<FinesseFault> fault_;
  Piece fault_piece_;
  bool outline_fault_ = false;
  int pieces_since_fault_ = 0;
};

}  // namespace blocks
