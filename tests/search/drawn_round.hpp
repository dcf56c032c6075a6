// Plays a round from a drawn board, one placement at a time, and records it as the coach reads it.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "coach/drop_position.hpp"
#include "coach/finding.hpp"
#include "coach/moves.hpp"
#include "game/attack.hpp"
#include "tests/support/boards.hpp"

namespace blocks {

class DrawnRound {
 public:
  // A Drop is a hard drop. The column is the piece's leftmost, counted from 1.
  struct Drop {
    int column;
    int turn = 0;
  };

  DrawnRound(std::string_view queue, const BoardRows& rows, std::string_view rules = "guideline")
      : engine_(engine_with(rules, queue, rows)) {}

  const std::vector<PlayedPiece>& pieces() const { return pieces_; }
  Position position() const {
    Position position = position_of(engine_);
    position.stack.incoming = incoming_;
    return position;
  }
  int incoming() const { return incoming_; }

  // Puts garbage under the stack before the round starts.
  DrawnRound& raise(int rows, int hole_column) {
    Engine raised(engine_.rules(), {.board = engine_.board()});
    for (int i = 0; i < rows; ++i) raised.raise_garbage(hole_column - 1);
    engine_.set_board(raised.board());
    return *this;
  }

  // The garbage waits until a piece clears no line.
  DrawnRound& receive(int rows, int hole_column) {
    incoming_ += rows;
    hole_column_ = hole_column;
    return *this;
  }

  Piece landing(Drop drop) const {
    const Rules& rules = engine_.rules();
    Piece piece{engine_.piece().shape, drop.turn, 0, -4};
    piece.x = drop.column - drop_position_of(rules, piece).column;
    return landed(rules, engine_.board(), piece);
  }

  DrawnRound& drop(const std::vector<Drop>& drops) {
    for (const Drop drop : drops) {
      lock([&] {
        engine_.set_piece(landing(drop));
        return engine_.lock();
      });
    }
    return *this;
  }

  // Repeats the drops until the round is lost.
  DrawnRound& top_out(const std::vector<Drop>& drops) {
    for (std::size_t i = 0; engine_.in_play(); ++i) drop({drops[i % drops.size()]});
    return *this;
  }

  // The last key must lock the piece.
  DrawnRound& press(const Keys& keys) {
    lock([&] {
      Outcome outcome;
      for (const Action key : keys) outcome = engine_.apply(key);
      return outcome;
    });
    return *this;
  }

 private:
  void lock(const auto& place_piece) {
    constexpr Ms kPieceTime = 500;
    PlayedPiece played{.number = static_cast<int>(pieces_.size()) + 1,
                       .round = 0,
                       .engine = engine_,
                       .position = position(),
                       .duration = kPieceTime};
    const Outcome outcome = place_piece();
    const Clear& clear = outcome.placed.clear;
    played.move.placement = {outcome.piece, clear.spin};
    played.lock.piece = outcome.piece;
    played.lock.placed = outcome.placed;
    played.lock.hard_drop_rows = 1;
    played.attack = attack_of(engine_.rules(), clear);
    played.rows_cancelled = std::min(played.attack, incoming_);
    incoming_ -= played.rows_cancelled;
    if (clear.lines == 0) played.garbage_rows_raised = std::exchange(incoming_, 0);
    for (int i = 0; i < played.garbage_rows_raised; ++i) engine_.raise_garbage(hole_column_ - 1);
    played.grid_after = Grid(engine_.rules(), engine_.board());
    engine_.spawn();
    if (!engine_.in_play()) played.ending = Ending::ToppedOut;
    pieces_.push_back(std::move(played));
  }

  Engine engine_;
  std::vector<PlayedPiece> pieces_;
  int incoming_ = 0;
  int hole_column_ = 1;
};

}  // namespace blocks
