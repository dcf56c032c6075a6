// Finds the way through an opener that is easiest for a person to play, and the keys for its moves.
#pragma once

#include <map>
#include <queue>
#include <unordered_set>

#include "practice/puzzle.hpp"
#include "search/solver.hpp"

namespace blocks {

// Returns keys that also work with an instant soft drop: a plain drop if there is one, and
// otherwise a tuck or a spin from the floor. Returns nothing if the piece must stop in mid-air.
std::optional<Keys> guide_keys(const Rules& rules, const Board& board, const Placement& placement,
                               ActionSet unbound = {});

// A GuideSearch is a cheapest-first search along a puzzle's routes. A plain drop in the drawn place
// costs nothing, and guide.cpp lists what everything else costs.
class GuideSearch {
 public:
  enum class Accept {
    // The guide must finish the first route with the drawn shapes, and with no 180 rotation and no
    // stop in mid-air. A dealt queue has such a guide.
    OnlyAsTaught,
    // Any moves will do. If no route can be finished, the guide ends with a stage.
    AnyMoves,
  };

  // The puzzle must outlive the search.
  GuideSearch(const Puzzle& puzzle, const PuzzleState& state, Accept accept);

  bool done() const { return found_.has_value() || open_.empty() || gave_up(); }
  // Searches for about a millisecond.
  void think();
  void finish();

  bool found() const { return found_.has_value(); }
  // The search gives up, having proved nothing, when it has looked at too many positions.
  bool gave_up() const;
  int positions_searched() const { return static_cast<int>(nodes_.size()); }

  // Call these two only if found() is true. There are no moves if a stage has just been finished,
  // and the queue cannot build the next one.
  std::vector<Move> moves() const;
  int route() const { return nodes_[*found_].route; }

 private:
  struct Node {
    Grid grid;
    RouteProgress progress;
    PieceQueue pieces;
    int route = 0;
    // The parent is an index into nodes_, or -1 for a position that the search starts from.
    int parent = -1;
    Move move{};
    bool needs_spin = false;
    // Finding the keys of a tuck or a spin is slow, so it waits until the node is the cheapest.
    bool keys_unchecked = false;
  };

  struct Entry {
    int cost;
    int node;
    // This entry stands for ending the guide at the node, before the route is finished.
    bool ends_early = false;
    // Among equal costs the newest node comes first, so the search goes deep before it goes wide.
    bool operator<(const Entry& other) const {
      return cost != other.cost ? cost > other.cost : node < other.node;
    }
  };

  void enqueue(const Entry& entry);
  void step();
  int check_keys(Node& node) const;
  bool perfect_clear_is_ruled_out(const Node& node, bool can_hold);
  void add_moves(const Entry& entry, Shape shape, bool hold);
  int cost_of(const Node& from, std::size_t stage, Shape shape, const CellSet& cells) const;

  // RouteFacts holds what the search often needs to know about a route.
  struct RouteFacts {
    // These are the cells that are drawn in each shape's colour.
    std::array<CellSet, kShapes> cells_by_shape;
    // For each stage, these are the pieces drawn up to its end.
    std::vector<CountByShape> drawn_shapes;
    // For each stage, these are the rows that may clear while it still has cells to fill.
    std::vector<CellSet> clearing_rows;
  };
  static RouteFacts facts_of(const Route& route);

  const Puzzle* puzzle_;
  Accept accept_;
  bool starts_after_hold_;
  std::map<int, RouteFacts> facts_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry> open_;
  // The key is the route, the length of the queue and the held piece.
  std::map<std::tuple<int, std::size_t, std::optional<Shape>>, std::unordered_set<CellSet>> seen_;
  std::optional<Solver> solver_;
  std::optional<int> found_;
};

}  // namespace blocks
