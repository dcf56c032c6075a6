// Plays one player's keys by TETR.IO's rules. A replay holds only keys, and TETR.IO's own rounding
// errors decide where pieces land, so the arithmetic on doubles here must not be reordered.
#pragma once

#include "formats/foreign_well.hpp"
#include "formats/tetrio_garbage.hpp"
#include "formats/tetrio_scoring.hpp"

namespace blocks::tetrio {

Ms frames_to_ms(double frames);

// After a top-out the Simulation ignores every further call.
class Simulation {
 public:
  // The options must outlive the simulation.
  explicit Simulation(const Options& options);

  // Finishes every frame before this one.
  void run_to(int frame);
  // Runs the present frame up to a fraction of its length.
  void run_within_frame(double subframe);

  // A hoisted key has been held since before the game started, so its DAS is already charged.
  void press(Action key, bool hoisted);
  void release(Action key);
  void receive_garbage(const Packet& packet);
  void confirm_garbage(int id) { garbage_.confirm(id, frame_); }

  bool topped_out() const { return topped_out_; }
  const Totals& totals() const { return totals_; }
  const ForeignWell& well() const { return well_; }
  // Returns the game so far, whose `ending` the caller sets. Nothing may be called after this.
  ImportedGame take_game();

 private:
  // A Repeat is the DAS and ARR state of one direction.
  struct Repeat {
    double charge = 0;
    double timer = 0;
  };
  // This is the state of the falling piece, which starts afresh at each spawn.
  struct Falling {
    Piece piece{};
    // The top row of the piece's box is the whole part of its height.
    double height = 0;
    int lowest_row = 0;
    Spin spin = Spin::None;
    double lock_timer = 0;
    int lock_resets = 0;
    int rotations = 0;
    int rotations_at_lowest_row = 0;
  };

  Ms now() const { return frames_to_ms(frame_ + subframe_); }
  bool is_down(Action key) const { return keys_down_[static_cast<int>(key)]; }
  Repeat& repeat_of(Action direction) { return repeats_[direction == Action::Left ? 0 : 1]; }
  void record_key(Action key) { record_.keys.push_back({now(), key}); }

  void fill_queue();
  Shape deal();
  void spawn(Shape shape);
  void hold();
  void apply_initial_rotation();

  void auto_shift(double frames);
  void cut_das();
  bool shift(Action direction);
  void rotate(Action rotation);
  Spin spin_after_rotation() const;
  void reset_lock_delay();

  Piece piece_at(double height) const;
  bool is_resting() const { return !well_.fits(moved_by(falling_.piece, 0, 1)); }
  bool resets_are_spent() const { return falling_.lock_resets >= options_->lock_resets; }
  int excess_rotations(int rotations) const;
  void fall(double frames);
  bool descend(double rows);
  void apply_20g();
  void hard_drop();
  void lock();
  void raise_garbage();

  const Options* options_;
  const Rules* rules_;
  ForeignWell well_;
  Generator bag_generator_;
  GarbageQueue garbage_;
  Ramp gravity_;
  Ramp multiplier_;
  Totals totals_;
  ImportedGame game_;
  ImportedPiece record_;

  int frame_ = 0;
  double subframe_ = 0;
  bool topped_out_ = false;
  std::size_t dealt_ = 0;
  std::optional<Shape> held_;
  bool hold_used_ = false;
  Falling falling_;

  std::array<bool, kActions> keys_down_{};
  Action direction_ = Action::Left;
  std::array<Repeat, 2> repeats_{};
  bool against_wall_ = false;
  // A hard drop is ignored for this many more calls of fall().
  int safe_lock_steps_ = 0;
};

}  // namespace blocks::tetrio
