// Converts between the engine's boards, where y runs down, and fumen pages, where y runs up.
#include "formats/fumen_conversion.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/playback.hpp"
#include "formats/quiz.hpp"

namespace blocks {
namespace {

std::string quiz_comment(const StartPosition& position) {
  if (position.queue.empty() && !position.held) return "";
  return Quiz{position.held, position.queue}.format();
}

}  // namespace

void check_fits_fumen(const Rules& rules) {
  if (rules.width == kFumenWidth) return;
  throw Error("a fumen is 10 wide, but the " + std::string(rules.name) + " well is " +
              std::to_string(rules.width));
}

FumenPiece to_fumen_piece(const Rules& rules, const Piece& piece) {
  std::array<Point, 4> points = cells(rules, piece);
  for (Point& p : points) p.y = kRows - 1 - p.y;
  return FumenPiece::from_cells(piece.shape, points);
}

FumenPage to_fumen_page(const Rules& rules, const Board& board, const std::optional<Piece>& piece) {
  check_fits_fumen(rules);
  FumenPage page;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kFumenWidth; ++x)
      page.field[y][x] = static_cast<std::uint8_t>(std::min(board[kRows - 1 - y][x], kStone));
  }
  if (piece) page.piece = to_fumen_piece(rules, *piece);
  return page;
}

std::span<const FumenPage> first_fumen_of(std::span<const FumenPage> pages) {
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (pages[i].ends_fumen) return pages.first(i + 1);
  }
  return pages;
}

StartPosition position_from_fumen(std::span<const FumenPage> pages) {
  StartPosition position;
  const auto& field = pages.front().field;
  for (int y = 0; y < kFumenHeight; ++y) {
    if (y < kRows) {
      std::copy(field[y].begin(), field[y].end(), position.board[kRows - 1 - y].begin());
    } else if (field[y] != FumenPage::Row{}) {
      throw Error("this fumen's stack is 23 rows high, but the well has only 22");
    }
  }
  if (const std::optional<Quiz> quiz = Quiz::parse(pages.front().comment)) {
    position.held = quiz->held;
    position.queue = quiz->queue;
  } else {
    pages = first_fumen_of(pages);
    for (const FumenPage& page : pages) {
      const bool is_last_page = &page == &pages.back();
      if (page.piece && (page.locks || is_last_page)) position.queue.push_back(page.piece->shape);
    }
  }
  position.queue.resize(std::min<std::size_t>(position.queue.size(), Dealer::kMaxGiven));
  return position;
}

std::string fumen_of(const Rules& rules, const StartPosition& position,
                     std::span<const Piece> moves) {
  Board board = position.board;
  std::string comment = quiz_comment(position);
  std::vector<FumenPage> pages;
  for (const Piece& piece : moves) {
    pages.push_back(to_fumen_page(rules, board, piece));
    pages.back().comment = comment;
    comment = next_page_comment(comment, piece.shape);
    place(rules, board, piece);
  }
  if (pages.empty()) {
    pages.push_back(to_fumen_page(rules, board, std::nullopt));
    pages.back().comment = comment;
  }
  return format_fumen(pages);
}

std::string fumen_of_boards(const Rules& rules, std::span<const CaptionedBoard> boards) {
  if (boards.size() > kMaxFumenPages)
    throw Error("a fumen can have at most " + with_commas(kMaxFumenPages) +
                " pages, and this needs " + with_commas(std::ssize(boards)));
  std::vector<FumenPage> pages;
  for (const CaptionedBoard& board : boards) {
    pages.push_back(to_fumen_page(rules, board.board, std::nullopt));
    pages.back().comment = board.caption;
  }
  return format_fumen(pages);
}

std::string fumen_of(const Replay& replay) {
  const Rules& rules = *replay.setup.rules;
  Playback playback(replay);
  const Match& match = playback.match();
  std::vector<FumenPage> pages;
  while (playback.skip_to_next_piece()) {
    const Board board = match.game().engine().board();
    if (const auto lock = playback.play_to_lock())
      pages.push_back(to_fumen_page(rules, board, lock->piece));
    if (pages.size() >= kMaxFumenPages)
      throw Error("this is too long for a fumen, which must have fewer than " +
                  std::to_string(kMaxFumenPages) + " pieces");
  }
  pages.push_back(to_fumen_page(rules, match.game().engine().board(), std::nullopt));
  return format_fumen(pages);
}

}  // namespace blocks
