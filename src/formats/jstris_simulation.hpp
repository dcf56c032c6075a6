// Deals and moves pieces by the rules of Jstris.
#pragma once

#include <string_view>

#include "formats/foreign_well.hpp"

namespace blocks::jstris {

// This is Johannes Baagøe's Alea generator.
class Alea {
 public:
  explicit Alea(std::string_view seed);
  // Returns a number that is at least 0 and below 1.
  double draw();

 private:
  std::array<double, 3> state_{};
  double carry_ = 1;
};

// An Opening says how the first bag is changed to avoid an awkward start.
enum class Opening { AsDealt, NoFirstSOrZ, NoPairOfSOrZ };

// After a top-out, the caller must not move the piece again.
class Simulation {
 public:
  Simulation(std::string_view seed, Opening opening, int soft_drop_rows);

  void set_time(Ms time) { game_.duration = time; }
  // The action is a shift, a rotation, a hold or a hard drop.
  void press(Action action);
  // Makes the moves of a held key. `columns` is negative for the left.
  void auto_shift(int columns);
  void toggle_soft_drop();
  void fall();
  void raise_garbage(int rows, int hole);
  void raise_solid_row();
  void set_incoming(int rows) { record_incoming(game_, now(), rows); }

  bool topped_out() const { return topped_out_; }
  int lines() const { return lines_; }
  int garbage_lines() const { return garbage_lines_; }
  const ImportedGame& game() const { return game_; }
  // Returns the game so far, whose `ending` the caller sets. Nothing may be called after this.
  ImportedGame take_game();

 private:
  Ms now() const { return game_.duration; }
  // This is the one row above the well in which Jstris keeps cells.
  int spare_row() const { return 20 - solid_rows_; }
  void fill_queue();
  Shape deal();
  void spawn(Shape shape);
  int slide(int right, int down, int most_steps);
  void rotate(int quarter_turns);
  void lift_out_of_stack();
  void hard_drop();
  void lock();
  void score(const Clear& clear);

  const Rules* rules_;
  ForeignWell well_;
  Alea generator_;
  int soft_drop_rows_;
  ImportedGame game_;
  ImportedPiece record_;

  Piece piece_;
  std::size_t dealt_ = 0;
  std::optional<Shape> held_;
  bool hold_used_ = false;
  bool soft_drop_ = false;
  bool topped_out_ = false;
  // Solid rows lie under everything else and never clear, so they are left out of the well, and
  // its top is lowered instead.
  int solid_rows_ = 0;
  Chain chain_;
  int lines_ = 0;
  int garbage_lines_ = 0;
  std::int64_t score_ = 0;
};

}  // namespace blocks::jstris
