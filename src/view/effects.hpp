// Motion in and around a well: trails, flashes, rows that clear and rise, and celebrations.
//
// It is all a function of the game's recent events and a time. So it keeps no state, holds nothing
// up, and a replay shows it just as it was. It is always under the falling piece.
#pragma once

#include "game/game.hpp"
#include "view/inside.hpp"

namespace blocks {

constexpr Ms kEndingEffect = 900;  // from the end of a game until all is still

class Effects {
 public:
  Effects(const Game& game, Ms now);  // with kNoTime, every effect is long over

  // The engine's rows fall or rise at once. On the screen they take a moment.
  void add_stack(Picture& picture) const;
  std::array<Point, 4> as_shown(std::array<Point, 4> points) const;
  const RowDrops& drops() const { return drops_; }

  void add_light(Picture& picture, Scale scale) const;
  std::optional<int> wall_color() const;  // as a cell
  int shake() const;                      // in columns

  // These keep to the canvas's blank cells.
  void draw_sparks(Canvas& canvas, const Theme& theme, Scale scale, Rect well) const;
  void draw_attack(Canvas& canvas, const Theme& theme, Scale scale, Rect from, Rect to) const;

 private:
  // Each feels bigger than the one before.
  enum class Feat { None, Quad, Spin, Combo, Perfect };
  static Feat feat_of(const Clear& clear);
  int feat_color() const;
  Ms feat_time() const;

  bool move_rows();
  bool covers_piece() const;
  void add_cleared_rows(Picture& picture) const;
  void add_trail(Picture& picture) const;
  void add_wave(Picture& picture) const;

  const Game& game_;
  Ms now_;
  Timed<Locked> lock_;
  Timed<Cleared> cleared_;
  Feat feat_ = Feat::None;
  bool flashes_ = false;
  bool clearing_ = false;
  RowDrops drops_{};
};

// Bits of colour thrown from a point, at an age. `reach` is how far they fly, in columns.
struct Burst {
  Point from;
  int direction = 0;  // -1 left, 1 right, 0 both
  int count = 0;
  int reach = 0;
  Ms life = 0;
  std::optional<int> cell{};  // whose colour they have; nothing for all seven
};
void draw_burst(Canvas& canvas, const Theme& theme, const Burst& burst, Ms age);

}  // namespace blocks
