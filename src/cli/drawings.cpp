// Formats boards, pieces, key sequences and fumen pages as plain text and as JSON.
#include <algorithm>

#include "base/encoding.hpp"
#include "cli/reports.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

std::string points_json(const std::array<Point, 4>& points) {
  return json_array_of(points, [](const Point& point) {
    return json::array({json::number(point.x), json::number(point.y)});
  });
}

// Draws row `y` between its walls, with two characters for each cell. `letters` has the row's cells
// in board notation, and the cells in `piece` are drawn over them.
std::string row_drawing(std::string_view letters, int y, std::span<const Point> piece) {
  std::string text = "   |";
  for (int x = 0; x < std::ssize(letters); ++x) {
    if (std::find(piece.begin(), piece.end(), Point{x, y}) != piece.end()) {
      text += "[]";
    } else {
      text += letters[x] == letter_of(kEmpty) ? " ." : std::string(2, letters[x]);
    }
  }
  return text + "|\n";
}

std::string row_letters(const FumenPage::Row& row) {
  std::string letters;
  for (const int cell : row) letters += letter_of(cell);
  return letters;
}

int stack_height(const FumenPage& page) {
  int height = kFumenHeight;
  while (height > 0 && page.field[height - 1] == FumenPage::Row{}) --height;
  return height;
}

std::string page_drawing(const FumenPage& page) {
  const std::span<const Point> piece = page.piece ? page.piece->cells : std::span<const Point>();
  int height = std::max(stack_height(page), 1);
  for (const Point& cell : piece) height = std::clamp(cell.y + 1, height, kFumenHeight);
  std::string text;
  for (int y = height - 1; y >= 0; --y) text += row_drawing(row_letters(page.field[y]), y, piece);
  return text;
}

}  // namespace

std::string placement_text(const Rules& rules, const Board& board, const Piece& piece) {
  const std::array<Point, 4> piece_cells = cells(rules, piece);
  const int stack_rows = static_cast<int>(split(format_board(rules, board), '/').size());
  std::string text;
  // The piece may reach above the board, where y is negative.
  for (int y = std::min(piece_cells.front().y, kRows - stack_rows); y < kRows; ++y) {
    std::string letters;
    for (int x = 0; x < rules.width; ++x) letters += y >= 0 && board[y][x] != kEmpty ? '#' : '.';
    text += row_drawing(letters, y, piece_cells);
  }
  return text;
}

std::string boards_text(const Rules& rules, std::span<const CaptionedBoard> boards) {
  constexpr int kLineWidth = 80;
  const std::string empty_row(rules.width, letter_of(kEmpty));
  // A drawn row has a margin on its left, and ends with a newline.
  const int width = static_cast<int>(row_drawing(empty_row, 0, {}).size()) - 1;
  const auto has_cells = [](const auto& row) { return row != Board{}.front(); };
  std::string text;
  while (!boards.empty()) {
    const auto group = boards.first(std::min<std::size_t>(kLineWidth / width, boards.size()));
    boards = boards.subspan(group.size());
    std::string captions;
    int top = kRows;
    for (const auto& [board, caption] : group) {
      captions += padded_to("   " + caption, width);
      top = std::min<int>(top, std::find_if(board.begin(), board.end(), has_cells) - board.begin());
    }
    text += "\n" + captions.substr(0, captions.find_last_not_of(' ') + 1) + "\n";
    for (int y = top; y < kRows; ++y) {
      for (const CaptionedBoard& entry : group) {
        std::string letters;
        for (int x = 0; x < rules.width; ++x) letters += letter_of(entry.board[y][x]);
        text += row_drawing(letters, y, {}).substr(0, width);
      }
      text += "\n";
    }
  }
  return text;
}

std::string cells_json(const Rules& rules, const Piece& piece) {
  std::array<Point, 4> points = cells(rules, piece);
  for (Point& point : points) point.y = kRows - 1 - point.y;
  return points_json(points);
}

std::string action_names(const Keys& keys) {
  Words names;
  for (const Action action : keys) names.push_back(name_of(action));
  return joined(names, " ");
}

std::string actions_json(const Keys& keys) {
  return json_array_of(keys, [](Action action) { return json::text(name_of(action)); });
}

std::string fumen_pages_text(std::span<const FumenPage> pages) {
  std::string text;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const FumenPage& page = pages[i];
    if (i > 0) text += "\n";
    text += "Page " + std::to_string(i + 1);
    if (page.piece) text += ": " + format_shape(page.piece->shape);
    text += "\n" + page_drawing(page);
    if (!page.comment.empty()) text += "   " + printable(page.comment) + "\n";
  }
  return text;
}

std::string fumen_pages_json(std::span<const FumenPage> pages) {
  std::vector<std::string> entries;
  for (const FumenPage& page : pages) {
    std::string board;
    for (int y = stack_height(page) - 1; y >= 0; --y)
      board += row_letters(page.field[y]) + (y > 0 ? "/" : "");
    const std::optional<FumenPiece>& piece = page.piece;
    entries.push_back(
        json::object({{"board", json::text(board)},
                      {"piece", piece ? json::text(format_shape(piece->shape)) : "null"},
                      {"cells", piece ? points_json(piece->cells) : "null"},
                      {"comment", json::text(page.comment)}}));
  }
  return json::object({{"pages", json::array(entries)}});
}

}  // namespace blocks
