#include "cli/drawings.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

std::string points_json(const std::array<Point, 4>& points) {
  std::vector<std::string> all;
  all.reserve(points.size());
  for (const Point& p : points) all.push_back(json::array({json::number(p.x), json::number(p.y)}));
  return json::array(all);
}

int rows_on(const FumenPage& page) {
  int rows = kFumenHeight;
  while (rows > 0 && page.field[rows - 1] == FumenPage::Row{}) --rows;
  return rows;
}

std::string page_drawn(const FumenPage& page) {
  const std::span<const Point> piece = page.piece ? page.piece->cells : std::span<const Point>();
  int rows = std::max(rows_on(page), 1);
  for (const Point& p : piece) rows = std::clamp(p.y + 1, rows, kFumenHeight);
  std::string text;
  for (int y = rows - 1; y >= 0; --y) {
    text += "   |";
    for (int x = 0; x < kFumenWidth; ++x) {
      const int cell = page.field[y][x];
      const bool placed = std::find(piece.begin(), piece.end(), Point{x, y}) != piece.end();
      text += placed ? "[]" : cell == kEmpty ? " ." : std::string(2, letter_of(cell));
    }
    text += "|\n";
  }
  return text;
}

}  // namespace

std::string drawn(const Rules& rules, const Board& board, const Piece& piece) {
  const auto points = cells(rules, piece);
  const int stack_top = kRows - static_cast<int>(split(format_board(rules, board), '/').size());
  std::string text;
  for (int y = std::min(points.front().y, stack_top); y < kRows; ++y) {
    text += "   |";
    for (int x = 0; x < rules.width; ++x) {
      const bool placed = std::find(points.begin(), points.end(), Point{x, y}) != points.end();
      text += placed ? "[]" : y >= 0 && board[y][x] != kEmpty ? "##" : " .";
    }
    text += "|\n";
  }
  return text;
}

std::string cells_json(const Rules& rules, const Piece& piece) {
  std::array<Point, 4> points = cells(rules, piece);
  for (Point& p : points) p.y = kRows - 1 - p.y;
  return points_json(points);
}

std::string key_names(const Keys& keys) {
  Words names;
  for (const Action key : keys) names.push_back(name_of(key));
  return joined(names, " ");
}

std::string keys_json(const Keys& keys) {
  std::vector<std::string> names;
  for (const Action key : keys) names.push_back(json::text(name_of(key)));
  return json::array(names);
}

std::string pages_text(std::span<const FumenPage> pages) {
  std::string text;
  for (const FumenPage& page : pages) {
    text += joined(
        {text.empty() ? "" : "\n", "Page ", std::to_string(&page - pages.data() + 1),
         page.piece ? ": " + format_queue({&page.piece->shape, 1}) : "", "\n", page_drawn(page)},
        "");
    if (!page.comment.empty()) text += "   " + printable(page.comment) + "\n";
  }
  return text;
}

std::string pages_json(std::span<const FumenPage> pages) {
  std::vector<std::string> all;
  for (const FumenPage& page : pages) {
    std::string board;
    for (int y = rows_on(page) - 1; y >= 0; --y) {
      for (const int cell : page.field[y]) board += letter_of(cell);
      if (y > 0) board += '/';
    }
    const std::optional<FumenPiece>& piece = page.piece;
    all.push_back(
        json::object({{"board", json::text(board)},
                      {"piece", piece ? json::text(format_queue({&piece->shape, 1})) : "null"},
                      {"cells", piece ? points_json(piece->cells) : "null"},
                      {"comment", json::text(page.comment)}}));
  }
  return json::object({{"pages", json::array(all)}});
}

}  // namespace blocks
