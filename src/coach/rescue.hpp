// Searches the last pieces before a top-out for the latest one from which the player could still
// have survived.
//
// From each piece in turn, the planner plays on with the real pieces and at the player's own pace.
// It sees only the previews and the garbage meter, as the player did. Garbage arrives when it
// really arrived, and in versus a clear cancels and blocks it.
#pragma once

#include "coach/finding.hpp"

namespace blocks {

// A LastStretch is the end of a round that was lost by topping out.
struct LastStretch {
  // There is at least one piece, and all are from the same round.
  std::vector<PlayedPiece> pieces;
  // This much garbage was still waiting when the round ended.
  int incoming_at_end = 0;
  bool versus = false;
  // These are the two sides' totals for the round. In a solo game both are the player's.
  Stats player{};
  Stats opponent{};

  int size() const { return static_cast<int>(pieces.size()); }
  // Returns the rows of garbage that arrived while a piece was in play.
  int rows_received(int index) const;
  // Returns the index of the last piece that spawned with the whole stack on the board, or 0.
  int last_with_whole_stack() const;
};

// A Rescue is a line of play that outlives the real top-out.
struct Rescue {
  // The first move is the played piece moved by one column or rotation, a clear in place of a move
  // that let garbage in, or whatever the planner likes best. They are tried in this order.
  enum class Fix { Misdrop, Clear, Any };

  // The line starts at this index of the stretch.
  int start = 0;
  Fix fix = Fix::Misdrop;
  // The moves stop when garbage rises, since later ones would not line up with the first board.
  std::vector<Move> moves{};
};

class RescueSearch {
 public:
  explicit RescueSearch(LastStretch stretch);

  bool done() const { return !attempt_; }
  // Plays one move of the line that is being tried.
  void think();

  const LastStretch& stretch() const { return stretch_; }
  // Once the search is done, this is empty if no line survived.
  const std::optional<Rescue>& rescue() const { return rescue_; }

 private:
  // The numbers in a GarbageRow are indexes of the stretch. The row shows in the meter when piece
  // `seen_at` spawns, and can rise when piece `ready_at` locks.
  struct GarbageRow {
    int seen_at;
    int ready_at;
    int hole;
  };

  // An Attempt is a line that is being played out.
  struct Attempt {
    Rescue line;
    Position position;
    // The next move takes the place of the real piece at this index.
    int index;
    std::size_t next_shape;
    std::size_t next_row;
    bool garbage_rose = false;
  };

  void list_shapes();
  void list_garbage();
  void start_attempt(int start, Rescue::Fix fix);
  void start_next_attempt();
  void finish_attempt();
  bool play(const Move& move);
  void exchange_garbage(const Clear& clear);
  void spawn_next_piece(bool hold);

  LastStretch stretch_;
  std::vector<Shape> shapes_;
  std::vector<GarbageRow> garbage_;
  // For each piece of the stretch, these give the first shape and the first row yet to be used.
  std::vector<std::size_t> next_shape_at_;
  std::vector<std::size_t> next_row_at_;
  std::optional<Attempt> attempt_;
  std::optional<Rescue> rescue_;
};

}  // namespace blocks
