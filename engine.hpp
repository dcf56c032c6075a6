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

// ---- The board and the pieces ----

constexpr int kColumns = 12;
constexpr int kRows = 22;

enum class Shape : std::uint8_t { I, O, T, S, Z, J, L };
constexpr int kShapes = 7;
constexpr std::string_view kShapeLetters = "IOTSZJL";

// A cell is empty, a shape's number plus one, part of a given position, or garbage from below.
// The board holds no walls: a narrow well leaves its right-hand columns empty.
using Board = std::array<std::array<int, kColumns>, kRows>;
constexpr int kEmpty = 0;
constexpr int kStone = 8;
constexpr int kGarbage = 9;
constexpr int cell_of(Shape shape) { return static_cast<int>(shape) + 1; }

// A 4x4 box, row by row from bit 15, for each shape in each of its four clockwise turns.
using Masks = std::array<std::array<std::uint16_t, 4>, kShapes>;

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

// How a piece came to be where it is. Spins depend on it.
enum class Arrival : std::uint8_t { Moved, Turned, LastKick };

struct Piece {
  Shape shape = Shape::I;
  int turn = 0;  // quarter turns clockwise from the spawn state
  int x = 0;     // the top-left cell of its box
  int y = 0;
  Arrival arrival = Arrival::Moved;
};

// ---- Rule sets ----

enum class Rotation { Kicks, InPlace, PushBack };
enum class Randomiser { Bag, Uniform, NotRecent };
enum class Levelling { Guideline, None, Retro, Arcade };  // and with it, the speed
enum class Scoring { Guideline, Flat, Retro, Arcade };
enum class Look { Standard, Brackets, Basic, Shaking };

// The defaults are today's usual rules, so that a row of the table says only how it differs.
struct Rules {
  std::string_view name;
  int version = 1;  // replays name it: raise it with any change to how this row plays
  int width = 10;
  int spawn_rows = 2;  // rows of the board that lie above the well proper
  const Masks* masks = nullptr;
  Rotation rotation = Rotation::Kicks;
  bool half_turn = true;
  Randomiser randomiser = Randomiser::Bag;
  int previews = 5;
  bool hold = true;
  int lock_frames = 15;  // 0: the piece locks when a fall fails
  Levelling levelling = Levelling::Guideline;
  int first_level = 1;
  Scoring scoring = Scoring::Guideline;
  bool ghost = true;
  Look look = Look::Standard;
  std::string_view about;
  int most_lifts = 8;  // kicks upwards for one piece; without a limit it need never lock
};

std::span<const Rules> rule_sets();  // the first is the default

// Gravity counts in 1/30,000 s, a unit in which frames and milliseconds are both whole.
constexpr int kFramesPerSecond = 30;
constexpr int kUnitsPerFrame = 1000;
constexpr int kUnitsPerMs = 30;

// The time a piece takes to fall one row. 0 is 20G: it is always on the stack.
int fall_period(const Rules& rules, int level);

// ---- Movement ----

enum class Action : std::uint8_t {
  Left,
  Right,
  LeftWall,
  RightWall,
  Clockwise,
  Counterclockwise,
  HalfTurn,
  SoftDrop,
  Floor,  // all the way down, without locking
  HardDrop,
  Hold,
};
constexpr int kActions = 11;

enum class Gravity { Gradual, Instant };
enum class Spin : std::uint8_t { None, Mini, Full };

// A T that turned into place, with three of the corners around its centre filled, has spun. The
// spin is full if both front corners, beside its nub, are among them, or if it took the last kick.
// The corners run clockwise, and a T's front pair starts at its turn.
constexpr std::array<Point, 4> kSpinCorners = {{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
constexpr Spin spin_from(int front, int back, bool last_kick) {
  return front + back < 3 ? Spin::None : front == 2 || last_kick ? Spin::Full : Spin::Mini;
}

struct Clear {
  int lines = 0;
  Spin spin = Spin::None;
  bool perfect = false;  // it left the board empty
  bool back_to_back = false;
  int combo = 0;  // clears in a row before this one
};

// What one clear remembers of those before it.
struct Chain {
  int clears = 0;
  bool difficult = false;
  void extend(Clear& clear);  // fills in back_to_back and combo
};

struct Placed {
  Clear clear;
  std::uint32_t rows = 0;  // bit y: row y was full
  bool overflow = false;   // a cell stayed above the board
};

std::array<Point, 4> cells(const Rules& rules, const Piece& piece);  // in reading order
Piece spawned(const Rules& rules, Shape shape);

// The offsets that a turn tries, in order; none if the rules lack that turn. Here y runs up, as
// in the published categories.
std::span<const Point> kicks(const Rules& rules, Shape shape, int from, int to);

// The one collision test. Rows above the board are open.
bool fits(const Rules& rules, const Board& board, const Piece& piece);

// Where a piece comes to rest if it falls straight down.
Piece landed(const Rules& rules, const Board& board, Piece piece);

// Where an action takes a piece, or nothing if it cannot move that way.
std::optional<Piece> step(const Rules& rules, const Board& board, const Piece& piece, Action action,
                          Gravity gravity = Gravity::Gradual);

// Writes a piece into the board and removes the rows it fills.
Placed place(const Rules& rules, Board& board, const Piece& piece);

// ---- Chance ----

// SplitMix64. The standard library's distributions differ between vendors; a replay must not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  std::uint64_t next();
  int below(int bound);

 private:
  std::uint64_t state_;
};

// Deals the given pieces, then the randomiser's.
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
  std::array<Shape, kShapes> pool_{Shape::I, Shape::O, Shape::T, Shape::S,
                                   Shape::Z, Shape::J, Shape::L};
  int barred_ = 0;  // the last so many of pool_ cannot come next
};

// ---- The engine ----

enum class TopOut { None, BlockOut, LockOut, Overflow, Buried };

struct Start {
  std::uint64_t seed = 0;
  int level = 1;
  bool level_fixed = false;
  Board board{};
  std::span<const Shape> queue{};
  std::optional<Shape> held{};
  Chain chain{};
};

// What a call to apply() or tick() did. All but `moved` describe a lock.
struct Outcome {
  bool moved = false;
  bool locked = false;
  bool level_up = false;
  Piece piece{};
  Placed placed{};
};

// One player's well. A piece's life is spawn(), then apply() and tick() until one of them locks
// it. Garbage can be raised only in the gap before the next spawn().
class Engine {
 public:
  static constexpr int kMaxPreviews = 5;
  static constexpr int kLockResets = 15;

  Engine(const Rules& rules, const Start& start);

  void spawn();
  Outcome apply(Action action);
  Outcome tick();  // one frame
  void raise_garbage(int hole);

  const Rules& rules() const { return *rules_; }
  const Board& board() const { return board_; }
  bool in_play() const { return in_play_; }
  const Piece& piece() const { return piece_; }  // the latest one, if none is in play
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
  int pieces() const { return pieces_; }  // locks so far
  TopOut top_out() const { return top_out_; }

 private:
  Shape take_next();
  void enter(Shape shape);
  Outcome hold();
  void move_to(const Piece& piece);
  bool resting() const;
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
  int lowest_row_ = 0;    // that this piece has reached
  bool touched_ = false;  // the stack, since it reached that row
  int rest_frames_ = 0;
  int resets_ = 0;
  int lifts_ = 0;

  int start_level_;
  bool level_fixed_;
  int level_;
  int lines_ = 0;
  int pieces_ = 0;
  std::int64_t score_ = 0;
  Chain chain_;
  TopOut top_out_ = TopOut::None;
};

}  // namespace blocks
