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

EditorState EditorState::from_text(std::string_view text) {
  EditorState state{&row_named(rule_sets(), "guideline")};
  if (text.size() <= kMaxFumenBytes && !is_fumen(text)) {
    if (text.find_first_of("._") >= text.find_first_of("/,\n\r") ||
        width_of_board(text) < kFumenWidth)
      throw Error(in_quotes(text) + " is no fumen, which starts v115@");
    if (width_of_board(text) != kFumenWidth) state.rules = rule_sets().data();
    state.position.board = parse_board(*state.rules, text);
    return state;
  }
  state.pages = std::make_shared<std::vector<FumenPage>>(parse_fumen(text));
  state.turn_to(0);
  return state;
}

void EditorState::turn_to(int number) {
  if (!pages || number < 0 || number >= std::ssize(*pages)) return;
  position = position_on(std::span(*pages).subspan(number));
  page = number;
}

void EditorState::mirror() {
  for (auto& row : position.board) {
    std::reverse(row.begin(), row.begin() + rules->width);
    for (int& cell : row) cell = mirrored(cell);
  }
  const auto flip = [](Shape& shape) { shape = static_cast<Shape>(mirrored(cell_of(shape)) - 1); };
  std::for_each(position.queue.begin(), position.queue.end(), flip);
  if (position.held) flip(*position.held);
}

void EditorState::shift(Point by) {
  const Board before = std::exchange(position.board, {});
  for (int y = std::max(-by.y, 0); y < std::min(kRows - by.y, kRows); ++y) {
    for (int x = 0; x < rules->width; ++x)
      position.board[y + by.y][cycled(x, by.x, rules->width)] = before[y][x];
  }
}

void EditorState::fill_row_but(Point gap, int cell) {
  std::fill_n(position.board[gap.y].begin(), rules->width, cell);
  position.board[gap.y][gap.x] = kEmpty;
}

std::optional<FumenPiece> EditorState::pages_piece() const {
  const bool as_it_came =
      pages && position_on(std::span(*pages).subspan(page, 1)).board == position.board;
  return as_it_came ? (*pages)[page].piece : std::nullopt;
}

StartPosition EditorState::playable() const {
  StartPosition start = position;
  start.board = {};
  for (int from = kRows - 1, to = kRows - 1; from >= 0; --from) {
    const auto& row = position.board[from];
    if (std::count(row.begin(), row.begin() + rules->width, kEmpty) > 0) start.board[to--] = row;
  }
  return start;
}

void EditorHistory::open(const EditorState& state) {
  set(state);
  edited_ = false;
}

void EditorHistory::set(const EditorState& state) {
  constexpr int kMaxKept = 1000;
  if (!empty() && state == get()) return;
  edited_ = empty() || state.page == get().page;
  history_.resize(at_ + 1);
  history_.push_back(state);
  if (++at_ < kMaxKept) return;
  history_.erase(history_.begin());
  --at_;
}

void EditorHistory::step(int by) {
  at_ = std::clamp(at_ + by, 0, static_cast<int>(history_.size()) - 1);
}

}  // namespace blocks
