// A route is one way through an opener: a variant of each bag, and then the payoff.
//
// A route is drawn as if full rows never cleared, so each of its cells keeps its place from the
// first piece to the last.
#pragma once

#include <bitset>
#include <string>

#include "search/moves.hpp"

namespace blocks {

constexpr int kOpenerWidth = 10;
constexpr int kCellsPerPiece = 4;
// A player places this many pieces from one bag, having held one or brought one from the last bag.
constexpr int kSmallestBag = kShapes - 1;
constexpr int kLargestBag = kShapes + 1;

using CellSet = std::bitset<std::size_t{kRows} * kOpenerWidth>;
using CountByShape = std::array<int, kShapes>;

constexpr std::size_t bit_of(Point cell) { return cell.y * kOpenerWidth + cell.x; }
CellSet filled_cells(const Board& board);
// Returns every cell of the rows that `cells` fills.
CellSet full_rows_of(const CellSet& cells);
inline int count_pieces(const CellSet& cells) {
  return static_cast<int>(cells.count()) / kCellsPerPiece;
}
// Counts the pieces of each shape that `drawing` has in `cells`.
CountByShape count_shapes_in(const Board& drawing, const CellSet& cells);

// UnclearedRows finds where the cells of the well are in a route, given the cells filled so far.
class UnclearedRows {
 public:
  explicit UnclearedRows(const CellSet& filled);
  // Returns the route's row for a row of the well, or -1 if that is above the route's top row.
  int row(int y) const { return y < 0 ? -1 : rows_[y]; }
  // Returns no cells if a part of the piece is above the route's top row.
  CellSet cells_of(const std::array<Point, 4>& piece_cells) const;

 private:
  std::array<int, kRows> rows_{};
};

// A stage is usually one bag. Any pieces that fill its outline complete it.
struct Stage {
  enum class Kind { Build, PerfectClear, Combo };

  Kind kind = Kind::Build;
  // A combo has no outline. Each of its pieces may go wherever it clears a line.
  CellSet outline{};
  int pieces = 0;
  // If the stage has a T-spin, the T must spin into these cells and clear `spin_lines` lines.
  CellSet slot{};
  int spin_lines = 0;
  // This is false for a perfect clear or a combo that the player has to find.
  bool drawn = true;
};

struct Route {
  // The starting stack is grey, and the pieces of the drawn stages have their colours.
  Board drawing{};
  std::vector<Stage> stages{};
  bool is_mirrored = false;
  // This is the title of the route's opener.
  std::string title{};

  Board start() const;
  // Returns the stack that the drawn stages leave, without the rows that they clear.
  Board stack() const;
  int piece_count() const;
  Route mirror_image() const;
  Route first_stages(std::size_t count) const;
  bool has_outlines_of(const Route& other) const;
};

// RouteProgress is what a player has built so far.
struct RouteProgress {
  // These cells include the starting stack.
  CellSet filled{};
  CountByShape placed{};

  void add(Shape shape, const CellSet& cells);
  int pieces_left(const Route& route, std::size_t stage) const;
  // Returns the first unfinished stage, or the number of stages if the route is finished.
  std::size_t current_stage(const Route& route) const;
  // Returns true if every stage is either finished or not yet begun.
  bool between_stages(const Route& route) const;
  // Returns the stage that a piece would be a part of, or nothing if the piece leaves the route.
  std::optional<std::size_t> stage_of(const Route& route, const CellSet& cells, Spin spin,
                                      int lines) const;
};

}  // namespace blocks
