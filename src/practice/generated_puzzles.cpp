// Most of these work backwards: they make the board on which the goal is met, and take pieces off.
#include <algorithm>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "formats/editor_state.hpp"
#include "practice/deals.hpp"

namespace blocks {
namespace {

constexpr int kDrillWidth = 10;

void paint(Board& board, const Piece& piece, int cell) {
  for (const Point& p : cells(drill_rules(), piece)) board[p.y][p.x] = cell;
}

int holes_on(const Board& board) { return holes_in(Grid(drill_rules(), board)); }

std::optional<Placement> way_to(const Board& board, const Piece& piece) {
  const Rules& rules = drill_rules();
  for (const Move& move : moves_in({.rules = &rules,
                          .stack = {Grid(rules, board)},
                          .piece = spawned(rules, piece.shape)})) {
    if (cells(rules, move.placement.piece) == cells(rules, piece)) return move.placement;
  }
  return std::nullopt;
}

// From somewhere that it could have been put, and that leaves nothing hanging. False if none is.
bool take_off(Board& board, Shape shape, Random& random) {
  constexpr int kHighest = 8;  // rows
  const int holes = holes_on(board);
  std::vector<Board> ways;
  for (int i = 0; i < 4 * kHighest * kColumns; ++i) {
    const Piece piece{shape, i % 4, i / 4 % kColumns - 2, kRows - 2 - i / 4 / kColumns};
    const auto points = cells(drill_rules(), piece);
    const auto filled = [&](Point p) {
      return p.x >= 0 && p.x < kDrillWidth && p.y < kRows && board[p.y][p.x] != kEmpty;
    };
    if (!std::all_of(points.begin(), points.end(), filled)) continue;
    Board without = board;
    paint(without, piece, kEmpty);
    if (holes_on(without) <= holes && way_to(without, piece)) ways.push_back(without);
  }
  if (!ways.empty()) board = ways[random.below(static_cast<int>(ways.size()))];
  return !ways.empty();
}

// Takes off all but the last of `order`, which becomes the queue with one spare piece slipped in.
bool set_back(Puzzle& puzzle, std::vector<Shape> order, int kept, Shape spare, Random& random) {
  for (int i = static_cast<int>(order.size()) - kept - 1; i >= 0; --i) {
    if (!take_off(puzzle.start.board, order[i], random)) return false;
  }
  puzzle.start = EditorState{puzzle.rules, puzzle.start}.playable();
  order.push_back(spare);
  for (std::size_t i = order.size() - 1; i > 0; --i) {
    if (random.below(2) == 0) std::swap(order[i], order[i - 1]);
  }
  give_pieces(puzzle, order);
  return true;
}

bool any_adrift(const Board& board) {
  for (int i = 0; i < (kRows - 2) * kDrillWidth; ++i) {
    const int x = i % kDrillWidth;
    const int y = i / kDrillWidth + 1;
    const auto rests = [&](int at) {
      return at >= 0 && board[y][at] != kEmpty && board[y + 1][at] != kEmpty;
    };
    if (board[y][x] != kEmpty && !rests(x) && !rests(x - 1) && !rests(x + 1)) return true;
  }
  return false;
}

// The piece fills the lowest rows. Over them lies rolling ground, with perhaps one overhang.
std::optional<Board> board_for_spin(Piece piece, int rows, Random& random) {
  const Rules& rules = drill_rules();
  piece.x = random.below(kDrillWidth + 1) - 2;
  if (!fits(rules, {}, piece)) return std::nullopt;
  piece = landed(rules, {}, piece);
  Board board{};
  for (int x = 0, ground = random.below(3); x < kDrillWidth; ++x) {
    if (random.below(2) == 0) ground = random.below(3);
    for (int y = kRows - rows - ground; y < kRows; ++y) board[y][x] = kStone;
  }
  board[kRows - rows - 1 - random.below(2)]
       [std::clamp(piece.x + random.below(3), 0, kDrillWidth - 1)] = kStone;
  paint(board, piece, kEmpty);
  const std::optional<Placement> way = way_to(board, piece);
  Board after = board;
  if (!way || !has_spun(rules, Grid(rules, board), *way) ||
      place(rules, after, piece).clear.lines != rows)
    return std::nullopt;
  const bool tidy = holes_on(after) <= (rows == 3 ? 1 : 0) &&
                    EditorState{&rules, {board}}.playable().board == board;
  return tidy && (piece.shape != Shape::T || !any_adrift(board)) ? std::optional(board)
                                                                 : std::nullopt;
}

struct SpinKind {
  int rows;
  int setups;  // pieces that come before the spin
};

Puzzle deal_spin(Shape shape, std::optional<int> turn, SpinKind kind, Random& random) {
  for (;;) {
    const std::optional<Board> board =
        board_for_spin({shape, turn.value_or(random.below(4))}, kind.rows, random);
    if (!board) continue;
    Puzzle puzzle{.goal = Puzzle::Goal::Spin,
                  .rules = &drill_rules(),
                  .start = {*board},
                  .task = spin_task(shape, kind.rows, kind.setups + 1),
                  .pieces = kind.setups,
                  .rows = kind.rows,
                  .shape = shape};
    std::vector<Shape> order = from_bags(kShapes, random);
    std::erase(order, shape);
    const Shape spare = order.back();
    order.resize(kind.setups);
    order.push_back(shape);
    if (!set_back(puzzle, order, 1, spare, random)) continue;
    if (kind.setups == 0) puzzle.start.queue = order;
    if (kind.setups > 0 && plainly_solvable(puzzle)) continue;  // with a piece less
    ++puzzle.pieces;
    if (plainly_solvable(puzzle)) return puzzle;
  }
}

}  // namespace

std::string spin_task(Shape shape, int rows, int pieces) {
  constexpr std::array<std::string_view, 4> kSizes = {"single", "double", "triple", "quad"};
  const std::string_view letter = kShapeLetters.substr(static_cast<int>(shape), 1);
  const std::string_view article = shape == Shape::S || shape == Shape::L ? "an " : "a ";
  return joined({pieces > 1 ? "Set up and make " : "Make ", article, letter, "-spin ",
                 kSizes[rows - 1], pieces > 1 ? " with " + counted(pieces, "piece") : "", "."},
                "");
}

Puzzle deal_t_spin(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr std::array<SpinKind, 6> kKinds = {{{2, 0}, {2, 1}, {3, 0}, {2, 2}, {3, 1}, {3, 2}}};
  const SpinKind kind = kKinds[options.grade];
  const int pointing_down = 2;
  Puzzle puzzle =
      deal_spin(Shape::T, kind.rows == 2 ? pointing_down : 1 + 2 * random.below(2), kind, random);
  if (kind.setups == 0) {
    puzzle.task += kind.rows == 2 ? " Lower the T on its side, then turn it in."
                                  : " Slide the T flat under the roof, then turn it.";
    puzzle.teaches = {Action::SoftDrop, Action::Floor, Action::Clockwise, Action::Counterclockwise};
  }
  return puzzle;
}

Puzzle deal_other_spin(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr std::array<SpinKind, 4> kKinds = {{{2, 0}, {2, 1}, {3, 0}, {3, 1}}};
  constexpr std::array kSpinners = {Shape::S, Shape::Z, Shape::J, Shape::L};
  return deal_spin(kSpinners[random.below(kSpinners.size())], std::nullopt, kKinds[options.grade],
                   random);
}

Puzzle deal_perfect_clear(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr int kHigh = 4;
  for (;;) {
    Puzzle puzzle{.rules = &drill_rules(), .pieces = 2 + options.grade};
    puzzle.task = "Clear everything with " + counted(puzzle.pieces, "piece") + ".";
    for (int y = kRows - kHigh; y < kRows; ++y)
      std::fill_n(puzzle.start.board[y].begin(), kDrillWidth, kStone);
    std::vector<Shape> order = from_bags(puzzle.pieces + 1, random);
    const Shape spare = order.back();
    order.pop_back();
    if (set_back(puzzle, order, 0, spare, random) && puzzle.start.board != Board{} &&
        plainly_solvable(puzzle))
      return puzzle;
  }
}

// The pieces allowed are the fewest that will do: one for each row, or else one more.
Puzzle deal_dig(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  for (;;) {
    Puzzle puzzle{.goal = Puzzle::Goal::Dig, .rules = &drill_rules(), .rows = 2 + options.grade};
    for (int y = kRows - puzzle.rows, hole = random.below(kDrillWidth); y < kRows; ++y) {
      hole = (hole + 1 + random.below(kDrillWidth - 1)) % kDrillWidth;
      std::fill_n(puzzle.start.board[y].begin(), kDrillWidth, kGarbage);
      puzzle.start.board[y][hole] = kEmpty;
    }
    const std::vector<Shape> shapes = from_bags(puzzle.rows + 2, random);
    for (puzzle.pieces = puzzle.rows; puzzle.pieces <= puzzle.rows + 1; ++puzzle.pieces) {
      give_pieces(puzzle, shapes);
      puzzle.task = joined({"Dig out the ", counted(puzzle.rows, "row"), " with ",
                            counted(puzzle.pieces, "piece"), "."},
                           "");
      if (plainly_solvable(puzzle)) return puzzle;
    }
  }
}

}  // namespace blocks
