#include "practice/page_tree.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/notation.hpp"
#include "formats/transform.hpp"
#include "practice/payoff.hpp"

namespace blocks {
namespace {

bool is_whole_pieces(const Board& drawing, const CellSet& cells) {
  int pieces = 0;
  for (const int count : count_shapes_in(drawing, cells)) pieces += count;
  return std::size_t{kCellsPerPiece} * pieces == cells.count();
}

// Returns a page with the rows that the route has cleared put back. The page's full grey rows have
// cleared already, so they are left out.
Board with_cleared_rows(const Board& page, const Route& route) {
  const UnclearedRows rows(filled_cells(route.drawing));
  Board drawing = route.drawing;
  int well_row = kRows - 1;
  for (int y = kRows - 1; y >= 0 && rows.row(well_row) >= 0; --y) {
    if (std::count(page[y].begin(), page[y].end(), kStone) == kOpenerWidth) continue;
    drawing[rows.row(well_row--)] = page[y];
  }
  return drawing;
}

// Guides often pile other ways to place a few pieces on top of a bag. If a straight cut between two
// rows leaves one bag of whole pieces, this returns the cells under the highest such cut.
CellSet without_piled_pieces(const Board& drawing, const CellSet& cells) {
  if (count_pieces(cells) <= kLargestBag && is_whole_pieces(drawing, cells)) return cells;
  for (int y = 0; y < kRows; ++y) {
    const CellSet below = cells >> bit_of({0, y}) << bit_of({0, y});
    const int pieces = count_pieces(below);
    if (pieces >= kSmallestBag && pieces <= kLargestBag && is_whole_pieces(drawing, below))
      return below;
  }
  return cells;
}

// Returns the route with the drawing's new pieces as one more stage. The rest of the drawing must
// be the route so far, either grey or in its own colours.
std::optional<Route> with_drawn_stage(const Route& route, const Board& drawing) {
  CellSet added;
  for (int y = kRows - 1; y >= 0; --y) {
    for (int x = 0; x < kOpenerWidth; ++x) {
      const int before = route.drawing[y][x];
      const int cell = drawing[y][x];
      if (before == kEmpty && is_piece_cell(cell)) {
        added.set(bit_of({x, y}));
      } else if (cell != before && (before == kEmpty || cell != kStone)) {
        return std::nullopt;
      }
    }
  }
  added = without_piled_pieces(drawing, added);
  if (added.none() || !is_whole_pieces(drawing, added)) return std::nullopt;

  Route longer = route;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kOpenerWidth; ++x) {
      if (added[bit_of({x, y})]) longer.drawing[y][x] = drawing[y][x];
    }
  }
  Stage stage{.outline = added, .pieces = count_pieces(added)};
  if (longer.stack() == Board{}) {
    stage.kind = Stage::Kind::PerfectClear;
  } else {
    find_slot(longer.drawing, stage);
  }
  longer.stages.push_back(stage);
  return longer;
}

// A page may show the rows that have cleared, or leave them out.
std::optional<Route> with_page(const Route& route, const Board& page) {
  if (!route.stages.empty() && route.stack() == Board{}) return std::nullopt;
  std::optional<Route> longer = with_drawn_stage(route, with_cleared_rows(page, route));
  return longer ? longer : with_drawn_stage(route, page);
}

// Makes the route's last stage, which is one piece, a part of the stage before it. A stage ends
// with a spin, or before a piece that must come from a new bag.
void join_last_piece(Route& route) {
  const Stage piece = route.stages.back();
  Stage& stage = route.stages[route.stages.size() - 2];
  const auto bags_for = [&](const CellSet& cells) {
    const CountByShape counts = count_shapes_in(route.drawing, cells);
    return *std::max_element(counts.begin(), counts.end());
  };
  const bool opens_bag = bags_for(~CellSet()) > bags_for(~piece.outline);
  if (stage.slot.any() || (opens_bag && stage.pieces >= kSmallestBag)) return;
  stage = {piece.kind, stage.outline | piece.outline, stage.pieces + 1, piece.slot,
           piece.spin_lines};
  route.stages.pop_back();
}

// A PageTree joins pages into routes, by finding the earlier pages that each page follows.
class PageTree {
 public:
  explicit PageTree(const Board& start) : branches_{{.ends = {Route{start}}}} {}

  // Returns false if the page follows no earlier page.
  bool add(const Board& page) {
    constexpr std::size_t kMaxBranches = 60;
    if (add_piece_to_last(page)) return true;
    return branches_.size() < kMaxBranches &&
           (add_branches(page) || add_branches(mirrored(page, kOpenerWidth)));
  }

  std::vector<Route> routes() const {
    std::vector<Route> routes;
    for (const Branch& branch : std::span(branches_).subspan(1)) {
      if (!branch.continued) routes.push_back(branch.ends.front());
    }
    return routes;
  }

 private:
  struct Branch {
    // A later page may follow the route itself, which is first, or follow its undrawn T-spins.
    std::vector<Route> ends;
    bool piece_by_piece = false;
    bool continued = false;
  };

  static Branch branch_for(const Route& route, bool piece_by_piece) {
    Branch branch{{route}, piece_by_piece};
    for (int i = 0; i < kMaxReadySpins; ++i) {
      if (auto spun = with_ready_spin(branch.ends.back(), 1)) branch.ends.push_back(*spun);
    }
    return branch;
  }

  bool add_piece_to_last(const Board& page) {
    if (!branches_.back().piece_by_piece) return false;
    std::optional<Route> route = with_page(branches_.back().ends.front(), page);
    if (!route || route->stages.back().pieces != 1) return false;
    join_last_piece(*route);
    branches_.back() = branch_for(*route, /*piece_by_piece=*/true);
    return true;
  }

  // The page follows each branch that leaves the fewest of its pieces unexplained.
  bool add_branches(const Board& page) {
    std::vector<std::pair<std::size_t, Route>> matches;
    int fewest = kMaxInt;
    for (std::size_t i = 0; i < branches_.size(); ++i) {
      for (const Route& end : branches_[i].ends) {
        const std::optional<Route> route = with_page(end, page);
        if (!route) continue;
        const int pieces = route->stages.back().pieces;
        if (pieces < fewest) matches.clear();
        if (pieces <= fewest) matches.emplace_back(i, *route);
        fewest = std::min(fewest, pieces);
        break;
      }
      // A whole first bag in colour is an alternative, even if it only adds to an earlier page.
      if (i == 0 && fewest <= kShapes) break;
    }
    for (const auto& [parent, route] : matches) {
      branches_[parent].continued = true;
      branches_.push_back(branch_for(route, /*piece_by_piece=*/fewest == 1));
      // The pages that add the next pieces can go on from only one branch.
      if (fewest == 1) break;
    }
    return !matches.empty();
  }

  // The first branch is the starting stack, and has no stages.
  std::vector<Branch> branches_;
};

}  // namespace

DrawnRoutes join_pages(std::span<const Board> pages) {
  DrawnRoutes result;
  std::optional<PageTree> tree;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const Board grey_cells = Route{pages[i]}.start();
    if (grey_cells == pages[i]) continue;
    if (!tree) tree.emplace(without_full_rows(grey_cells, kOpenerWidth));
    if (!tree->add(pages[i])) result.unused_pages.push_back(static_cast<int>(i) + 1);
  }
  if (tree) result.routes = tree->routes();
  return result;
}

}  // namespace blocks
