// The animations in and around a well: drop trails, flashes, rows that clear or rise, and
// celebrations.
//
// Each is a function of the game's recent events and of a time. So effects keep no state, never
// delay the game, and look the same in a replay. They are always drawn under the falling piece.
#pragma once

#include "game/game.hpp"
#include "view/picture.hpp"

namespace blocks {

// The animation at the end of a game lasts this long.
constexpr Ms kEndingEffect = 900;

// Sparks that are thrown from one point.
struct Burst {
  Point from;
  // The direction is -1 for left, 1 for right and 0 for both.
  int direction = 0;
  int count = 0;
  // The sparks fly at most this many columns.
  int reach = 0;
  Ms life = 0;
  // This cell value gives the sparks' colour. Without it they have all seven piece colours.
  std::optional<int> cell{};

  bool operator==(const Burst&) const = default;
};

struct Sparks {
  std::vector<Burst> bursts{};
  Ms age = 0;

  bool operator==(const Sparks&) const = default;
};

// An attack on its way from one well to the other.
struct AttackInFlight {
  int rows = 0;
  Ms age = 0;

  bool operator==(const AttackInFlight&) const = default;
};

// The state of every animation of one game, at one moment.
class Effects {
 public:
  // If `now` is kNoTime, every animation is over.
  Effects(const Game& game, Ms now);

  // The engine moves rows at once when lines clear or garbage rises, but on the screen they slide.
  // These two functions place the stack, and any cells on it, where they appear at this moment.
  void add_stack(Picture& picture) const;
  std::array<Point, 4> as_shown(std::array<Point, 4> points) const;

  // Returns the level whose colours are shown. A new level's colours wait for the clear's wipe.
  int level() const;

  // Adds the hard drop's trail and the glow of a celebration.
  void add_light(Picture& picture, Scale scale) const;
  // Returns the colour of the walls during a celebration, as a cell value.
  std::optional<int> wall_color() const;
  // Returns how many columns the well is shaken to the right.
  int shake() const;
  Sparks sparks(Scale scale, Rect well) const;
  std::optional<AttackInFlight> attack() const;

 private:
  // The celebrations are in order of size, and the enum's value is used as that size.
  enum class Celebration { None, Quad, Spin, Combo, PerfectClear };
  static Celebration celebration_for(const Clear& clear);
  int celebration_size() const { return static_cast<int>(celebration_); }
  int celebration_color() const;
  Ms celebration_time() const;

  Ms time_since_lock() const { return now_ - lock_.time; }
  int frames_to_spawn() const;
  int rows_raised_by_lock() const;
  bool lock_cleared_row(int y) const;
  bool find_row_offsets();
  bool sliding_rows_cover_piece() const;
  void add_cleared_rows(Picture& picture) const;
  void add_nes_wipe(Picture& picture) const;
  void add_trail(Picture& picture) const;
  void add_wave(Picture& picture) const;

  const Game& game_;
  Ms now_;
  TimedEvent<Locked> lock_;
  TimedEvent<Cleared> cleared_;
  Celebration celebration_ = Celebration::None;
  bool flashing_ = false;
  bool wiping_rows_ = false;
  // Each row of the board is shown this many rows below its true place.
  std::array<int, kRows> row_offsets_{};
};

// These two functions draw only on the canvas's blank cells.
void draw_burst(Canvas& canvas, const Theme& theme, const Burst& burst, Ms age);
void draw_attack(Canvas& canvas, const Theme& theme, Scale scale, const AttackInFlight& attack,
                 Rect from_well, Rect to_well);

}  // namespace blocks
