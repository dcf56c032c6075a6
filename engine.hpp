// The rules of the game: shapes, kicks, the table of rule sets, and the Engine that plays them.
//
// Nothing here reads a clock, does I/O or touches the heap, and all arithmetic is on integers, so
// the same calls give the same game on every machine. x runs right from the well's left column and
// y runs down from the top row of the board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace blocks {

constexpr int kColumns = 12;
constexpr int kRows = 22;

enum class Shape : std::uint8_t { I, O, T, S, Z, J, L };
constexpr int kShapes = 7;
constexpr std::string_view kShapeLetters = "IOTSZJL";

// A cell is kEmpty, cell_of(shape), kGarbage, or kStone for a grey cell of a preset position.
// The board holds no walls: a narrow well leaves its right-hand columns empty.
using Board = std::array<std::array<int, kColumns>, kRows>;
constexpr int kEmpty = 0;
constexpr int kStone = 8;
constexpr int kGarbage = 9;
constexpr int cell_of(Shape shape) { return static_cast<int>(shape) + 1; }

// Each shape has a mask for each rotation. A mask is a 4x4 box, stored row by row from bit 15.
using Masks = std::array<std::array<std::uint16_t, 4>, kShapes>;

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

// An Arrival is a piece's last movement, which decides T-spins: a shift or fall, a rotation, or a
// 90-degree rotation that needed the last kick in its table.
enum class Arrival : std::uint8_t { Moved, Turned, LastKick };

// `turn` is the rotation, from 0 (as spawned) to 3, clockwise. (x, y) is the box's top-left cell.
struct Piece {
  Shape shape = Shape::I;
  int turn = 0;
  int x = 0;
  int y = 0;
  Arrival arrival = Arrival::Moved;
};

// Kicks is SRS, and InPlace never kicks. PushBack kicks off a wall or the floor, but not the stack.
enum class Rotation { Kicks, InPlace, PushBack };
// Bag is the 7-bag. NotRecent never deals one of the last five pieces.
enum class Randomiser { Bag, Uniform, NotRecent };
// Levelling sets when the level rises, and the speed of each level.
enum class Levelling { Guideline, None, Retro, Arcade };
enum class Scoring { Guideline, Flat, Retro, Arcade };
// A well is drawn as usual, as colourless brackets, in eight colours, or with a shake on a clear.
enum class Look { Standard, Brackets, Basic, Shaking };

// One rule set. The defaults are the guideline rules, so a rule set lists only its differences.
struct Rules {
  std::string_view name;
  // Replays record the version, so raise it with any change to how the rule set plays.
  int version = 1;
  int width = 10;
  // The top `spawn_rows` rows of the board lie above the well.
  int spawn_rows = 2;
  const Masks* masks = nullptr;
  Rotation rotation = Rotation::Kicks;
  // `half_turn` allows 180 rotations.
  bool half_turn = true;
  Randomiser randomiser = Randomiser::Bag;
  int previews = 5;
  bool hold = true;
  // This is the lock delay. With 0, a piece locks as soon as gravity fails to move it down.
  int lock_frames = 15;
  Levelling levelling = Levelling::Guideline;
  int first_level = 1;
  Scoring scoring = Scoring::Guideline;
  bool ghost = true;
  Look look = Look::Standard;
  std::string_view about;
  // A piece can be kicked upwards this many times. Without a limit, it could be stalled for ever.
  int most_lifts = 8;
};

// Returns the current rule sets. The first is the default.
std::span<const Rules> rule_sets();

// Gravity counts in units of 1/30,000 s, so that frames and milliseconds are both whole numbers.
constexpr int kFramesPerSecond = 30;
constexpr int kUnitsPerFrame = 1000;
constexpr int kUnitsPerMs = 30;

// Returns the time that a piece takes to fall one row, in those units. 0 means 20G.
int fall_period(const Rules& rules, int level);

// LeftWall and RightWall shift as far as possible. Floor drops all the way without locking.
enum class Action : std::uint8_t {
  Left,
  Right,
  LeftWall,
  RightWall,
  Clockwise,
  Counterclockwise,
  HalfTurn,
  SoftDrop,
  Floor,
  HardDrop,
  Hold,
};
constexpr int kActions = 11;

// Instant gravity is 20G: the piece lands after every movement.
enum class Gravity { Gradual, Instant };
enum class Spin : std::uint8_t { None, Mini, Full };

// The three-corner rule makes a rotated T a spin if three corners around its centre are filled.
// The spin is full if both corners that the T points towards are filled, or after the last kick.
// The corners are listed clockwise, so a T's two front corners start at the index of its rotation.
constexpr std::array<Point, 4> kSpinCorners = {{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
constexpr Spin spin_from(int front_corners, int back_corners, bool last_kick) {
  if (front_corners + back_corners < 3) return Spin::None;
  return front_corners == 2 || last_kick ? Spin::Full : Spin::Mini;
}

// A Clear is what one lock achieved. `combo` counts the consecutive clears before this one.
struct Clear {
  int lines = 0;
  Spin spin = Spin::None;
  bool perfect = false;
  bool back_to_back = false;
  int combo = 0;
};

// A Chain is the combo and back-to-back state: the number of consecutive locks that cleared lines,
// and whether the last clear was difficult, which means a quad or a spin.
struct Chain {
  int clears = 0;
  bool difficult = false;
  // Records a lock, and fills in the `back_to_back` and `combo` of its clear.
  void extend(Clear& clear);
};

// Bit y of `rows` is set if row y cleared. `overflow` means that a cell stayed above the board.
struct Placed {
  Clear clear;
  std::uint32_t rows = 0;
  bool overflow = false;
};

// Returns the cells that a piece covers, from the top row down and from left to right.
std::array<Point, 4> cells(const Rules& rules, const Piece& piece);
Piece spawned(const Rules& rules, Shape shape);

// Returns the offsets that a rotation tries, in order, or none if the rules lack that rotation.
// In these offsets y runs up, as in the published tables.
std::span<const Point> kicks(const Rules& rules, Shape shape, int from, int to);

// Tests a piece against the walls, the floor and the stack. Rows above the board count as empty.
bool fits(const Rules& rules, const Board& board, const Piece& piece);

// Returns where a piece comes to rest if it falls straight down.
Piece landed(const Rules& rules, const Board& board, Piece piece);

// Returns where an action takes a piece, or nothing if the piece cannot move that way.
std::optional<Piece> step(const Rules& rules, const Board& board, const Piece& piece, Action action,
                          Gravity gravity = Gravity::Gradual);

// Writes a piece into the board and removes the rows that it fills.
Placed place(const Rules& rules, Board& board, const Piece& piece);

// This is SplitMix64. Standard distributions differ between libraries, which would break replays.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  std::uint64_t next();
  int below(int bound);

 private:
  std::uint64_t state_;
};

// A Dealer produces the piece sequence: first the given pieces, and then the randomiser's.
class Dealer {
 public:
  static constexpr int kMaxGiven = 1000;
  Dealer(Randomiser randomiser, std::uint64_t seed, std::span<const Shape> given);
  Shape deal();

 private:
  Randomiser randomiser_;
  Random random_;
  std::array<Shape, kMaxGiven> given_{};
  int given_count_;
  int given_dealt_ = 0;
  // The last `excluded_count_` shapes of the pool cannot be dealt next.
  std::array<Shape, kShapes> pool_{Shape::I, Shape::O, Shape::T, Shape::S,
                                   Shape::Z, Shape::J, Shape::L};
  int excluded_count_ = 0;
};

// Overflow means that a piece locked above the board, and Buried that garbage pushed a cell there.
enum class TopOut { None, BlockOut, LockOut, Overflow, Buried };

// An Engine begins in this state.
struct Start {
  std::uint64_t seed = 0;
  int level = 1;
  bool level_fixed = false;
  Board board{};
  std::span<const Shape> queue{};
  std::optional<Shape> held{};
  Chain chain{};
};

// An Outcome is what apply() or tick() did. The fields after `locked` are set only by a lock.
struct Outcome {
  bool moved = false;
  bool locked = false;
  bool level_up = false;
  Piece piece{};
  Placed placed{};
};

// An Engine is one player's well. Call spawn(), then apply() for each action and tick() for each
// frame until the piece locks. Garbage can be raised only between a lock and the next spawn().
class Engine {
 public:
  static constexpr int kMaxPreviews = 5;
  static constexpr int kLockResets = 15;

  Engine(const Rules& rules, const Start& start);

  void spawn();
  Outcome apply(Action action);
  Outcome tick();
  void raise_garbage(int hole);

  const Rules& rules() const { return *rules_; }
  const Board& board() const { return board_; }
  // While no piece is in play, piece() returns the most recent piece.
  bool in_play() const { return in_play_; }
  const Piece& piece() const { return piece_; }
  std::span<const Shape> previews() const { return std::span(next_).first(rules_->previews); }
  std::optional<Shape> held() const { return held_; }
  bool can_hold() const { return rules_->hold && !hold_used_; }
  int period() const { return fall_period(*rules_, level_); }
  Gravity gravity() const { return period() == 0 ? Gravity::Instant : Gravity::Gradual; }
  const Chain& chain() const { return chain_; }
  std::int64_t score() const { return score_; }
  int lines() const { return lines_; }
  int level() const { return level_; }
  int level_at(int lines) const;
  int pieces() const { return pieces_locked_; }
  TopOut top_out() const { return top_out_; }

 private:
  Shape pop_next();
  void spawn_shape(Shape shape);
  Outcome hold();
  void move_to(const Piece& piece);
  bool grounded() const;
  Outcome lock();

  const Rules* rules_;
  Board board_;
  Dealer dealer_;
  std::array<Shape, kMaxPreviews> next_{};
  std::optional<Shape> held_;
  bool hold_used_ = false;

  Piece piece_;
  bool in_play_ = false;
  int gravity_counter_ = 0;
  int upward_kicks_ = 0;
  // The lock delay's state starts again whenever the piece reaches a new lowest row.
  int lowest_row_ = 0;
  bool touched_down_ = false;
  int grounded_frames_ = 0;
  int lock_resets_ = 0;

  int start_level_;
  bool level_fixed_;
  int level_;
  int lines_ = 0;
  int pieces_locked_ = 0;
  std::int64_t score_ = 0;
  Chain chain_;
  TopOut top_out_ = TopOut::None;
};

}  // namespace blocks
