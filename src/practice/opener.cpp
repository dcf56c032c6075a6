#include "practice/opener.hpp"

#include <algorithm>
#include <bit>

#include "base/encoding.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/given_position.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "formats/transform.hpp"
#include "practice/generators.hpp"
#include "practice/imported_puzzles.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

// A stack holds at most this many spins ready, one after the other, as a DT cannon does.
constexpr int kMaxReadySpins = 2;

FumenPage page_of(const Board& board) { return to_fumen_page(drill_rules(), board, std::nullopt); }

// Returns a page's field with its piece, or an empty board if the field is too high for the well.
Board picture_on(FumenPage page) {
  page.locks = true;
  page.lock_piece();
  if (page.field[kRows] != FumenPage::Row{}) return {};
  return position_from_fumen({&page, 1}).board;
}

CellSet coloured_cells(const Board& board) {
  return filled_cells(board) & ~filled_cells(Route{board}.start());
}

bool is_whole_pieces(const Board& drawing, const CellSet& cells) {
  int pieces = 0;
  for (const int count : count_shapes_in(drawing, cells)) pieces += count;
  return std::size_t{kCellsPerPiece} * pieces == cells.count();
}

// ---- T-spins ----

// A ReadySpin is a T that can spin into a stack.
struct ReadySpin {
  Piece piece;
  int lines;
};

// Returns the spins that clear lines, with the most lines first.
std::vector<ReadySpin> spins_into(const Board& stack) {
  const Rules& rules = drill_rules();
  const Grid grid(rules, stack);
  const Piece start = spawned(rules, Shape::T);
  if (grid.overlaps(cells(rules, start))) return {};
  std::vector<Placement> placements;
  find_placements(rules, grid, start, Gravity::Gradual, placements);
  std::vector<ReadySpin> spins;
  for (const Placement& placement : placements) {
    const int lines = std::popcount(Grid(grid).fill(cells(rules, placement.piece)));
    if (placement.spin != Spin::None && lines > 0) spins.push_back({placement.piece, lines});
  }
  std::stable_sort(spins.begin(), spins.end(),
                   [](const ReadySpin& a, const ReadySpin& b) { return a.lines > b.lines; });
  return spins;
}

// Looks among the stage's pieces for a T that clears lines with a spin if it is placed last.
void find_slot(const Board& drawing, Stage& stage) {
  const CellSet filled = filled_cells(drawing);
  if ((full_rows_of(filled) & stage.outline).none()) return;
  const UnclearedRows rows(filled & ~stage.outline);
  constexpr int kTRotations = 4;
  for (int index = 0; index < kTRotations * kOpenerWidth * kRows; ++index) {
    // The T's box may stick out of the well by one column.
    const Piece piece{Shape::T, index % kTRotations, index / kTRotations % kOpenerWidth - 1,
                      index / kTRotations / kOpenerWidth};
    const std::array<Point, 4> points = cells(drill_rules(), piece);
    const bool is_drawn = std::all_of(points.begin(), points.end(), [&](Point p) {
      if (p.x < 0 || p.x >= kOpenerWidth || p.y >= kRows || rows.row(p.y) < 0) return false;
      const Point cell{p.x, rows.row(p.y)};
      return drawing[cell.y][cell.x] == cell_of(Shape::T) && stage.outline[bit_of(cell)];
    });
    if (!is_drawn) continue;
    Route without_t{drawing};
    for (const Point& p : points) without_t.drawing[rows.row(p.y)][p.x] = kEmpty;
    const UnclearedRows rows_before_t(filled_cells(without_t.drawing));
    for (const ReadySpin& spin : spins_into(without_t.stack())) {
      if (rows_before_t.cells_of(cells(drill_rules(), spin.piece)) != rows.cells_of(points))
        continue;
      stage.slot = rows.cells_of(points);
      stage.spin_lines = spin.lines;
      return;
    }
  }
}

// Returns the route with one more stage, which is the best T-spin that its stack has ready.
std::optional<Route> with_ready_spin(Route route, int min_lines) {
  const std::vector<ReadySpin> spins = spins_into(route.stack());
  if (spins.empty() || spins.front().lines < min_lines) return std::nullopt;
  const UnclearedRows rows(filled_cells(route.drawing));
  const std::array<Point, 4> points = cells(drill_rules(), spins.front().piece);
  const CellSet slot = rows.cells_of(points);
  if (slot.none()) return std::nullopt;
  for (const Point& p : points) route.drawing[rows.row(p.y)][p.x] = cell_of(Shape::T);
  route.stages.push_back(
      {.outline = slot, .pieces = 1, .slot = slot, .spin_lines = spins.front().lines});
  return route;
}

// ---- Pages ----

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

// ---- Payoffs ----

// Returns the piece that is still in hold, if the route has used all but one piece of its bags.
std::optional<Shape> piece_left_in_hold(const Route& route) {
  if (route.piece_count() % kShapes != kSmallestBag) return std::nullopt;
  const CountByShape counts = count_shapes_in(route.drawing, ~CellSet());
  return static_cast<Shape>(std::min_element(counts.begin(), counts.end()) - counts.begin());
}

// Returns true if the route stops part of the way through a later bag. A shape that is drawn twice
// in the first stage was held over, and so is not a part of any of the route's bags.
bool ends_inside_bag(const Route& route) {
  int pieces = route.piece_count();
  for (const int count : count_shapes_in(route.drawing, route.stages.front().outline))
    pieces -= std::max(count - 1, 0);
  return pieces > kShapes && pieces % kShapes != 0 && pieces % kShapes != kSmallestBag;
}

// Returns the perfect clear that the next bag can often make, judged from a fixed sample of bags.
std::optional<Stage> likely_perfect_clear(const Route& route) {
  constexpr int kSampledBags = 40;
  // A setup without a spin has no other purpose, so a smaller chance is enough for it.
  const bool has_spin = std::any_of(route.stages.begin(), route.stages.end(),
                                    [](const Stage& stage) { return stage.slot.any(); });
  const int min_solved = has_spin ? kSampledBags / 2 : kSampledBags / 5;
  if (ends_inside_bag(route)) return std::nullopt;
  const Rules& rules = drill_rules();
  StartPosition start{.board = route.stack(), .held = piece_left_in_hold(route)};
  const CellSet filled = filled_cells(route.drawing);
  const UnclearedRows rows(filled);
  Solver solver(rules);
  for (int height = height_of(Grid(rules, start.board), rules.width);
       height <= Solver::kMaxRows && rows.row(kRows - height) >= 0; ++height) {
    const CellSet outline = ~filled & ~CellSet() << bit_of({0, rows.row(kRows - height)});
    if (outline.count() % kCellsPerPiece != 0 || count_pieces(outline) > kShapes) continue;
    Random random(0);
    int solved = 0;
    for (int i = 0; i < kSampledBags && solved < min_solved; ++i) {
      start.queue = draw_from_bags(kShapes, random);
      solver.start(position_of(rules, start), {height});
      if (solver.finish().solved()) ++solved;
    }
    if (solved < min_solved) continue;
    return Stage{.kind = Stage::Kind::PerfectClear,
                 .outline = outline,
                 .pieces = count_pieces(outline),
                 .drawn = false};
  }
  return std::nullopt;
}

// Returns the combo of a stack that has a 4-wide well with three cells in it.
std::optional<Stage> combo_of_4_wide(const Board& stack) {
  constexpr int kWellWidth = 4;
  constexpr int kResidue = 3;
  constexpr int kShortestCombo = 4;
  for (int left = 0; left + kWellWidth <= kOpenerWidth; ++left) {
    int rows = 0;
    int residue = 0;
    for (int y = kRows - 1; y >= 0; --y) {
      const auto row = std::span(stack[y]).first(kOpenerWidth);
      const auto well = row.subspan(left, kWellWidth);
      const int gaps_in_well = static_cast<int>(std::count(well.begin(), well.end(), kEmpty));
      residue += kWellWidth - gaps_in_well;
      const bool has_walls = std::count(row.begin(), row.end(), kEmpty) == gaps_in_well;
      if (has_walls && y == kRows - 1 - rows) ++rows;
    }
    if (residue == kResidue && rows >= kShortestCombo)
      return Stage{.kind = Stage::Kind::Combo, .pieces = rows, .drawn = false};
  }
  return std::nullopt;
}

// The title is the first comment, if that is short enough to be a name.
Opener opener_from(std::span<const FumenPage> pages) {
  const std::string& comment = pages.front().comment;
  Opener opener{.title = "Your setup", .pattern = FinderOptions::parse(comment).pattern};
  const std::string_view title = trimmed(comment);
  if (!title.empty() && title == usable_name(title) && opener.pattern.empty() &&
      !Quiz::parse(comment))
    opener.title = title;
  for (const FumenPage& page : pages.first(std::min(pages.size(), Opener::kMaxPages)))
    opener.pages.push_back(page_of(picture_on(page)));
  return opener;
}

}  // namespace

Opener Opener::from_text(std::string_view text) {
  const EditorState state = EditorState::from_text(text);
  check_fits_fumen(*state.rules);
  Opener opener =
      opener_from(state.pages ? *state.pages : std::vector{page_of(state.position.board)});
  // This call throws if the pattern is invalid.
  if (!opener.pattern.empty()) parse_alternatives(opener.pattern);
  return opener;
}

std::string Opener::fumen() const {
  std::vector<FumenPage> written = pages;
  // The pattern becomes an option of solution-finder, on one line and without its comments.
  Words alternatives;
  for (std::string_view line : split(pattern, '\n')) alternatives.push_back(take_until(line, '#'));
  written.front().comment = pattern.empty() ? title : "-p " + joined(alternatives, ";");
  return format_fumen(written);
}

Opener opener_of(const Drill& drill) {
  Opener opener{
      .name = std::string(drill.name), .title = std::string(drill.title), .built_in = true};
  for (const std::string_view drawing : split(drill.drawings, ' '))
    opener.pages.push_back(page_of(parse_board(drill_rules(), drawing, FullRows::Allowed)));
  return opener;
}

std::optional<Opener> setup_in(const EditorState& state) {
  const StartPosition& position = state.position;
  if (&practice_rules(*state.rules) != state.rules) return std::nullopt;
  std::span<const FumenPage> pages;
  if (state.pages) pages = std::span(*state.pages).subspan(state.page);
  const bool is_fumen = !pages.empty() && position_from_fumen(pages).board == position.board;
  const FumenPage drawn_page = page_of(position.board);
  Opener opener = opener_from(is_fumen ? pages : std::span(&drawn_page, 1));
  const std::vector<Route> routes = read_routes(opener).routes;
  if (routes.empty()) return std::nullopt;

  if (!position.pattern.empty()) {
    opener.pattern = position.pattern;
    const int length = parse_alternatives(opener.pattern).front().length();
    // A shorter pattern gives the pieces that come after the setup, as a quiz does.
    const int pieces = std::min(routes.front().stages.front().pieces, kShapes);
    if (!is_fumen || length < pieces) return std::nullopt;
  } else if (!position.queue.empty()) {
    // Moves that lead to something other than a goal of their own are a setup, a piece a page.
    const bool is_only_moves = is_fumen && position.board == Board{} &&
                               !Quiz::parse(pages.front().comment) &&
                               position.queue == position_from_fumen(pages).queue;
    if (!is_only_moves || make_quiz(state).goal != Puzzle::Goal::Build) return std::nullopt;
  } else if (position.held) {
    opener.pattern = format_queue({&*position.held, 1});
  }
  return opener;
}

DrawnRoutes read_routes(const Opener& opener) {
  DrawnRoutes result;
  std::optional<PageTree> tree;
  for (std::size_t i = 0; i < opener.pages.size(); ++i) {
    const Board page = picture_on(opener.pages[i]);
    if (coloured_cells(page).none()) continue;
    if (!tree) tree.emplace(Route{Route{page}.start()}.stack());
    if (!tree->add(page)) result.unused_pages.push_back(static_cast<int>(i) + 1);
  }
  if (tree) result.routes = tree->routes();
  for (Route& route : result.routes) route.title = opener.title;
  return result;
}

Route with_payoff(Route route) {
  // Many stacks happen to have a T-spin single, so that counts only if nothing better is left to do
  // with a T that has been held.
  constexpr int kDouble = 2;
  if (piece_left_in_hold(route) == Shape::T)
    route = with_ready_spin(route, kDouble).value_or(route);
  for (int spins = 0; route.stack() != Board{}; ++spins) {
    std::optional<Stage> payoff = combo_of_4_wide(route.stack());
    if (!payoff) payoff = likely_perfect_clear(route);
    if (payoff) {
      route.stages.push_back(*payoff);
      break;
    }
    const std::optional<Route> spun =
        with_ready_spin(route, piece_left_in_hold(route) == Shape::T ? 1 : kDouble);
    if (!spun || spins == kMaxReadySpins) break;
    route = *spun;
  }
  return route;
}

std::vector<Route> first_bag_routes(const Opener& opener) {
  std::vector<Route> routes;
  for (const Route& whole : read_routes(opener).routes) {
    const Route route = whole.first_stages(1);
    const CountByShape counts = count_shapes_in(route.drawing, ~CellSet());
    const bool repeats_shape = *std::max_element(counts.begin(), counts.end()) > 1;
    const bool is_listed = std::any_of(routes.begin(), routes.end(), [&](const Route& other) {
      return other.drawing == route.drawing;
    });
    if (route.start() != Board{} || repeats_shape || is_listed) continue;
    routes.insert(routes.end(), {route, route.mirror_image()});
  }
  return routes;
}

}  // namespace blocks
