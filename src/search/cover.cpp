#include "search/cover.hpp"

#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "formats/transform.hpp"

namespace blocks {
namespace {

void sort_cells(FixedPiece& piece) {
  std::sort(piece.cells.begin(), piece.cells.end(),
            [](Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
}

void check_piece_count(std::ptrdiff_t count) {
  if (count > PlayOrderSearch::kMaxPieces)
    throw Error("the setup has more than " + count_with_noun(PlayOrderSearch::kMaxPieces, "piece"));
}

// A Divider finds every way to divide the cells of one colour into pieces of that shape. A piece
// may skip rows that are full in the drawing.
class Divider {
 public:
  Divider(const Rules& rules, const Board& drawing)
      : rules_(rules), remaining_(drawing), full_rows_(Grid(rules, drawing).full_rows()) {}

  std::vector<std::vector<FixedPiece>> divide(Shape shape) {
    shape_ = shape;
    divisions_.clear();
    divide_rest();
    return divisions_;
  }

  static void check_count(std::size_t count, std::size_t limit) {
    if (count > limit)
      throw Error(
          "its colours divide into pieces in too many ways; give a fumen with a piece a page");
  }

 private:
  bool is_free(Point p) const {
    return p.x >= 0 && p.x < rules_.width && p.y < kRows && remaining_[p.y][p.x] == cell_of(shape_);
  }

  // The first free cell must be the first cell of some piece.
  void divide_rest() {
    constexpr std::size_t kMaxSteps = 20'000;
    check_count(++steps_, kMaxSteps);
    for (int i = 0; i < kRows * kColumns; ++i) {
      const Point first{i % kColumns, i / kColumns};
      if (!is_free(first)) continue;
      std::vector<std::array<Point, 4>> outlines;
      for (int rotation = 0; rotation < 4; ++rotation) {
        std::array<Point, 4> outline = cells(rules_, {shape_, rotation});
        const Point origin = outline.front();
        for (Point& p : outline) p = {p.x - origin.x + first.x, p.y - origin.y + first.y};
        if (std::count(outlines.begin(), outlines.end(), outline) > 0) continue;
        outlines.push_back(outline);
        fit(outline, 1);
      }
      return;
    }
    divisions_.push_back(pieces_);
  }

  // Fits the piece's cells from `index` on. The cells before that are known to be free.
  void fit(std::array<Point, 4> points, std::size_t index) {
    if (index == points.size()) {
      for (const Point& p : points) remaining_[p.y][p.x] = kEmpty;
      pieces_.push_back({shape_, points});
      divide_rest();
      pieces_.pop_back();
      for (const Point& p : points) remaining_[p.y][p.x] = cell_of(shape_);
      return;
    }
    if (is_free(points[index])) fit(points, index + 1);
    const int y = points[index].y;
    const bool starts_row = y != points[index - 1].y;
    if (!starts_row || y >= kRows || (full_rows_ >> (y + kRowsAboveBoard) & 1) == 0) return;
    for (std::size_t i = index; i < points.size(); ++i) ++points[i].y;
    fit(points, index);
  }

  const Rules& rules_;
  Board remaining_;
  Column full_rows_;
  Shape shape_ = Shape::I;
  std::size_t steps_ = 0;
  std::vector<FixedPiece> pieces_;
  std::vector<std::vector<FixedPiece>> divisions_;
};

Board field_of(const FumenPage& page) { return position_from_fumen({&page, 1}).board; }

Board without_colours(Board drawing) {
  for (auto& row : drawing) {
    for (int& cell : row) cell = cell >= kStone ? kStone : kEmpty;
  }
  return drawing;
}

// Removes the pages that follow from the first by playing pieces, and returns those pieces. Removes
// only the first page if it leads to no piece.
std::vector<FixedPiece> take_played_pieces(const Rules& rules, std::span<const FumenPage>& pages) {
  std::vector<FixedPiece> pieces;
  Grid uncleared(rules, field_of(pages.front()));
  Grid expected = uncleared;
  // This has a bit for each row of `uncleared` that the pages have removed.
  Column cleared_rows = 0;
  const std::span<const FumenPage> fumen = first_fumen_of(pages);
  std::size_t used = 0;
  for (; used < fumen.size() && Grid(rules, field_of(fumen[used])) == expected; ++used) {
    const FumenPage& page = fumen[used];
    const bool is_last = used + 1 == fumen.size();
    if (page.piece && (page.locks || is_last)) {
      FixedPiece piece{page.piece->shape, page.piece->cells};
      for (Point& cell : piece.cells) {
        cell.y = row_before_clearing(kRows - 1 - cell.y, cleared_rows);
        if (cell.y < 0)
          throw Error("the setup is more than " + count_with_noun(kRows, "row") + " high");
      }
      if (uncleared.overlaps(piece.cells)) throw Error("a page's piece overlaps its stack");
      sort_cells(piece);
      uncleared.add(piece.cells);
      pieces.push_back(piece);
    }
    if (!page.locks) continue;
    expected = uncleared;
    cleared_rows = expected.clear_full_rows();
  }
  pages = pages.subspan(pieces.empty() ? 1 : used);
  return pieces;
}

int most_pieces(const std::vector<CoverTarget>& targets) {
  int count = 0;
  for (const CoverTarget& target : targets) count = std::max(count, target.piece_count());
  return count;
}

}  // namespace

// ---- CoverTarget ----

CoverTarget CoverTarget::from_drawing(const Rules& rules, const Board& drawing) {
  constexpr std::size_t kMaxDivisions = 1000;
  CoverTarget target{without_colours(drawing), {{}}};
  Divider divider(rules, drawing);
  for (int index = 0; index < kShapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    const std::vector<std::vector<FixedPiece>> ways = divider.divide(shape);
    if (ways.empty())
      throw Error(std::string("the ") + letter_of(shape) + " cells do not form whole " +
                  letter_of(shape) + " pieces");
    Divider::check_count(target.divisions.size() * ways.size(), kMaxDivisions);
    std::vector<std::vector<FixedPiece>> combined;
    for (const std::vector<FixedPiece>& earlier : target.divisions) {
      for (const std::vector<FixedPiece>& way : ways) {
        combined.push_back(earlier);
        combined.back().insert(combined.back().end(), way.begin(), way.end());
      }
    }
    target.divisions = std::move(combined);
  }
  if (target.piece_count() == 0)
    throw Error("there is nothing to build; draw each piece with its letter or colour");
  check_piece_count(target.piece_count());
  return target;
}

std::vector<CoverTarget> CoverTarget::from_fumen(const Rules& rules,
                                                 std::span<const FumenPage> pages,
                                                 bool first_only) {
  std::vector<CoverTarget> targets;
  while (!pages.empty() && (targets.empty() || !first_only)) {
    const Board field = field_of(pages.front());
    const std::vector<FixedPiece> pieces = take_played_pieces(rules, pages);
    check_piece_count(std::ssize(pieces));
    const Board grey_cells = without_colours(field);
    if (!pieces.empty()) {
      targets.push_back({drawing_of(field, {}), {pieces}});
      continue;
    }
    const bool is_coloured = drawing_of(field, {}) != grey_cells;
    const bool is_alternative = targets.empty() || targets.front().stack == grey_cells;
    // With no other page to turn to, from_drawing() says what this one lacks.
    const bool is_last_chance = targets.empty() && (pages.empty() || first_only);
    if ((is_coloured && is_alternative) || is_last_chance)
      targets.push_back(from_drawing(rules, field));
  }
  return targets;
}

CoverTarget CoverTarget::mirrored(const Rules& rules) const {
  CoverTarget mirror = *this;
  for (auto& row : mirror.stack) std::reverse(row.begin(), row.begin() + rules.width);
  for (std::vector<FixedPiece>& pieces : mirror.divisions) {
    for (FixedPiece& piece : pieces) {
      piece.shape = mirror_image(piece.shape);
      for (Point& cell : piece.cells) cell.x = rules.width - 1 - cell.x;
      sort_cells(piece);
    }
  }
  return mirror;
}

// ---- CoverCount ----

CoverCount::CoverCount(const Rules& rules, std::vector<CoverTarget> targets,
                       std::optional<Shape> held, std::vector<Pattern> patterns)
    : rules_(&rules),
      targets_(std::move(targets)),
      held_(held),
      max_pieces_(most_pieces(targets_)),
      list_(std::move(patterns), playable_length(rules, held, max_pieces_)),
      orders_(rules),
      covered_by_target_(targets_.size()) {}

void CoverCount::think() {
  QueueBatch batch(*rules_, held_, max_pieces_, QueueBatch::capacity_for(list_));
  while (batch.fill_from(list_)) continue;
  BitSet covered_by_any = batch.no_queues();
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    BitSet queues = batch.no_queues();
    for (const std::vector<FixedPiece>& pieces : targets_[i].divisions) {
      orders_.start(Grid(*rules_, targets_[i].stack), pieces, batch, batch.all_queues());
      while (!orders_.done()) orders_.step();
      queues.add_all(orders_.queues());
    }
    covered_by_target_[i] += batch.count(queues);
    covered_by_any.add_all(queues);
  }
  covered_ += batch.count(covered_by_any);
  total_ += batch.count(batch.all_queues());
}

}  // namespace blocks
