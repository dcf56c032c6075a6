// The rules of the game: shapes, kicks, the table of rule sets, and the Engine that plays them.
//
// Nothing here reads a clock, does I/O or touches the heap, and all arithmetic is on integers, so
// the same calls give the same game on every machine. x runs right from the well's left column and
// y runs down from the top row of the board.
#pragma once

#include <algorithm>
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

// An Arrival is a piece's last movement, which decides spins: a shift or fall, a rotation, or a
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

// A KickList holds the offsets that a rotation tries, in order, with y running up. It starts with
// {0, 0}, and ends before the next {0, 0}. A KickTable is indexed by the number of quarter turns
// clockwise less one, and then by the rotation that the piece starts from.
using KickList = std::array<Point, 7>;
using KickTable = std::array<std::array<KickList, 4>, 3>;
struct RotationSystem {
  KickTable kicks{};
  KickTable i_kicks{};
  // If this is false, a piece kicks only off a wall or the floor.
  bool kicks_off_stack = true;
};

enum class Spin : std::uint8_t { None, Mini, Full };

// A Clear is what one lock achieved. `combo` counts the consecutive clears before this one.
// `back_to_backs` is the back-to-back count after it, and `broken_back_to_backs` any that it ended.
struct Clear {
  int lines = 0;
  Spin spin = Spin::None;
  bool perfect = false;
  bool back_to_back = false;
  int combo = 0;
  int back_to_backs = 0;
  int broken_back_to_backs = 0;
  int garbage_lines = 0;
  Shape shape = Shape::T;
};

// A Chain is the combo and back-to-back state: the number of consecutive locks that cleared lines,
// whether the last clear was difficult, which means a quad or a spin, and the back-to-back count.
struct Chain {
  int clears = 0;
  bool difficult = false;
  int back_to_backs = 0;
  // Records a lock, and fills in the combo and back-to-back fields of its clear.
  void extend(Clear& clear, bool perfect_is_difficult = false);
};

// This is SplitMix64. Standard distributions differ between libraries, which would break replays.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  std::uint64_t next();
  int below(int bound);

 private:
  std::uint64_t state_;
};

// Bag is the 7-bag. NotRecent never deals one of the last five pieces.
enum class Randomiser { Bag, Uniform, NotRecent };
using DrawShape = Shape (*)(Random& random, std::optional<Shape> previous);

// A well is drawn as usual, as brackets, in eight colours, with a shake, or in colours by level.
enum class Look { Standard, Brackets, Basic, Shaking, ByLevel };

// Rules is one whole rule set. The defaults are those of the guideline rules.
struct Rules {
  std::string_view name;
  // Replays record the version, so raise it with any change to how the rule set plays.
  int version = 1;
  int width = 10;
  // The top `spawn_rows` rows of the board lie above the well.
  int spawn_rows = 2;
  const Masks* masks = nullptr;
  const RotationSystem* rotation = nullptr;
  // `half_turn` allows 180 rotations.
  bool half_turn = true;
  // A T spins by the three-corner rule. Any other rotation that leaves a piece unable to move earns
  // `immobile_spin`.
  bool t_spins = true;
  Spin immobile_spin = Spin::None;
  Randomiser randomiser = Randomiser::Bag;
  // If they are set, `draw` replaces the randomiser, and `entry` adjusts where a piece spawns.
  DrawShape draw = nullptr;
  Piece (*entry)(const Rules& rules, const Board& board, Piece piece, const Chain& chain) = nullptr;
  int previews = 5;
  bool hold = true;
  // This is the lock delay. With 0, a piece locks as soon as gravity fails to move it down.
  int lock_frames = 15;
  // `level_at` is null if the level never rises, and `drop_points` if drops score nothing.
  int (*period)(int level) = nullptr;
  int (*level_at)(int start_level, int lines) = nullptr;
  int first_level = 1;
  int (*clear_points)(const Clear& clear, int level_before, int level) = nullptr;
  int (*drop_points)(bool hard_drop, int rows) = nullptr;
  bool perfect_is_difficult = false;
  // Attack, garbage and real time are outside the engine. game/rule_sets.hpp adds their rules.
  const struct GameRules* game = nullptr;
  // Without `block_out`, a piece may spawn overlapping the stack, and tops out if it locks there.
  // Without `lock_out`, it may lock at any height, and the caller keeps the cells above the board.
  bool block_out = true;
  bool lock_out = true;
  bool ghost = true;
  Look look = Look::Standard;
  std::string_view about;
  // A piece can be kicked upwards this many times. Without a limit, it could be stalled for ever.
  int most_lifts = 8;
};

// Returns the engine's own rule sets. The first is the default.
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

// The three-corner rule makes a rotated T a spin if three corners around its centre are filled.
// The spin is full if both corners that the T points towards are filled, or after the last kick.
// The corners are listed clockwise, so a T's two front corners start at the index of its rotation.
constexpr std::array<Point, 4> kSpinCorners = {{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
constexpr Spin spin_from(int front_corners, int back_corners, bool last_kick) {
  if (front_corners + back_corners < 3) return Spin::None;
  return front_corners == 2 || last_kick ? Spin::Full : Spin::Mini;
}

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
std::span<const Point> kicks(const Rules& rules, Shape shape, int from, int to);

// Returns the spin of a resting piece. `is_filled` is true of the stack, the walls and the floor.
Spin spin_of(const Rules& rules, const Piece& piece, const auto& is_filled) {
  if (piece.arrival == Arrival::Moved) return Spin::None;
  const auto corner = [&](int index) {
    const Point offset = kSpinCorners[(piece.turn + index) % 4];
    return is_filled(Point{piece.x + offset.x, piece.y + offset.y}) ? 1 : 0;
  };
  if (rules.t_spins && piece.shape == Shape::T) {
    const bool last_kick = piece.arrival == Arrival::LastKick;
    const Spin spin = spin_from(corner(0) + corner(1), corner(2) + corner(3), last_kick);
    if (spin != Spin::None) return spin;
  }
  const auto is_blocked = [&](int dx, int dy) {
    const auto points = cells(rules, {piece.shape, piece.turn, piece.x + dx, piece.y + dy});
    return std::any_of(points.begin(), points.end(), is_filled);
  };
  if (rules.immobile_spin == Spin::None || !is_blocked(0, -1)) return Spin::None;
  return is_blocked(-1, 0) && is_blocked(1, 0) ? rules.immobile_spin : Spin::None;
}

// Tests a piece against the walls, the floor and the stack. Rows above the board count as empty.
bool fits(const Rules& rules, const Board& board, const Piece& piece);

// Returns where a piece comes to rest if it falls straight down.
Piece landed(const Rules& rules, const Board& board, Piece piece);

// Returns where an action takes a piece, or nothing if the piece cannot move that way.
std::optional<Piece> step(const Rules& rules, const Board& board, const Piece& piece, Action action,
                          Gravity gravity = Gravity::Gradual);

// Writes a piece into the board and removes the rows that it fills.
Placed place(const Rules& rules, Board& board, const Piece& piece);

// A Dealer produces the piece sequence: first the given pieces, and then the randomiser's.
class Dealer {
 public:
  static constexpr int kMaxGiven = 1000;
  Dealer(Randomiser randomiser, std::uint64_t seed, std::span<const Shape> given,
         DrawShape draw = nullptr);
  Shape deal();

 private:
  Randomiser randomiser_;
  DrawShape draw_;
  std::optional<Shape> last_drawn_;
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

  // These are for the rules that the caller applies. The board can be set only between pieces.
  Outcome lock();
  void set_piece(const Piece& piece) { piece_ = piece; }
  void set_preview(int index, Shape shape) { next_[index] = shape; }
  void set_board(const Board& board) { board_ = board; }
  void set_score(std::int64_t score) { score_ = score; }
  void set_period(int period) { period_ = period; }

  const Rules& rules() const { return *rules_; }
  const Board& board() const { return board_; }
  // While no piece is in play, piece() returns the most recent piece.
  bool in_play() const { return in_play_; }
  const Piece& piece() const { return piece_; }
  std::span<const Shape> previews() const { return std::span(next_).first(rules_->previews); }
  std::optional<Shape> held() const { return held_; }
  bool can_hold() const { return rules_->hold && !hold_used_; }
  int period() const { return period_ ? *period_ : fall_period(*rules_, level_); }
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

  const Rules* rules_;
  Board board_;
  Dealer dealer_;
  std::array<Shape, kMaxPreviews> next_{};
  std::optional<Shape> held_;
  bool hold_used_ = false;

  Piece piece_;
  bool in_play_ = false;
  std::optional<int> period_;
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
