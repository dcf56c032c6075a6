#include "formats/editor_state.hpp"

#include <algorithm>

#include <utility>
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

int mirrored(int cell) {
  constexpr std::string_view kInMirror = "IOTZSLJ";
  if (cell == kEmpty || cell > kShapes) return cell;
  return static_cast<int>(kShapeLetters.find(kInMirror[cell - 1])) + 1;
}

}  // namespace

Draft Draft::from_text(std::string_view text) {
  Draft draft{&row_named(rule_sets(), "guideline")};
  if (text.size() <= kLongestFumen && !is_fumen(text)) {
    if (text.find_first_of("._") >= text.find_first_of("/,\n\r") ||
        width_of_board(text) < kFumenWidth)
      throw Error(in_quotes(text) + " is no fumen, which starts v115@");
    if (width_of_board(text) != kFumenWidth) draft.rules = rule_sets().data();
    draft.position.board = parse_board(*draft.rules, text);
    return draft;
  }
  draft.pages = std::make_shared<std::vector<FumenPage>>(parse_fumen(text));
  draft.turn_to(0);
  return draft;
}

void Draft::turn_to(int number) {
  if (!pages || number < 0 || number >= std::ssize(*pages)) return;
  position = position_on(std::span(*pages).subspan(number));
  page = number;
}

void Draft::mirror() {
  for (auto& row : position.board) {
    std::reverse(row.begin(), row.begin() + rules->width);
    for (int& cell : row) cell = mirrored(cell);
  }
  const auto flip = [](Shape& shape) { shape = static_cast<Shape>(mirrored(cell_of(shape)) - 1); };
  std::for_each(position.queue.begin(), position.queue.end(), flip);
  if (position.held) flip(*position.held);
}

void Draft::shift(Point by) {
  const Board before = std::exchange(position.board, {});
  for (int y = std::max(-by.y, 0); y < std::min(kRows - by.y, kRows); ++y) {
    for (int x = 0; x < rules->width; ++x)
      position.board[y + by.y][cycled(x, by.x, rules->width)] = before[y][x];
  }
}

void Draft::fill_row_but(Point gap, int cell) {
  std::fill_n(position.board[gap.y].begin(), rules->width, cell);
  position.board[gap.y][gap.x] = kEmpty;
}

std::optional<FumenPiece> Draft::pages_piece() const {
  const bool as_it_came =
      pages && position_on(std::span(*pages).subspan(page, 1)).board == position.board;
  return as_it_came ? (*pages)[page].piece : std::nullopt;
}

StartPosition Draft::playable() const {
  StartPosition start = position;
  start.board = {};
  for (int from = kRows - 1, to = kRows - 1; from >= 0; --from) {
    const auto& row = position.board[from];
    if (std::count(row.begin(), row.begin() + rules->width, kEmpty) > 0) start.board[to--] = row;
  }
  return start;
}

void DraftHistory::open(const Draft& draft) {
  set(draft);
  edited_ = false;
}

void DraftHistory::set(const Draft& draft) {
  constexpr int kMostKept = 1000;
  if (!empty() && draft == get()) return;
  edited_ = empty() || draft.page == get().page;
  drafts_.resize(at_ + 1);
  drafts_.push_back(draft);
  if (++at_ < kMostKept) return;
  drafts_.erase(drafts_.begin());
  --at_;
}

void DraftHistory::step(int by) {
  at_ = std::clamp(at_ + by, 0, static_cast<int>(drafts_.size()) - 1);
}

}  // namespace blocks
