#include "formats/editor_state.hpp"

#include <algorithm>

#include "formats/fumen_conversion.hpp"
#include "formats/given_position.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

Shape mirrored_shape(Shape shape) {
  switch (shape) {
    case Shape::S: return Shape::Z;
    case Shape::Z: return Shape::S;
    case Shape::J: return Shape::L;
    case Shape::L: return Shape::J;
    default: return shape;
  }
}

int mirrored_cell(int cell) {
  if (cell == kEmpty || cell > kShapes) return cell;
  return cell_of(mirrored_shape(static_cast<Shape>(cell - 1)));
}

bool is_full_row(const Rules& rules, const Board& board, int y) {
  return std::count(board[y].begin(), board[y].begin() + rules.width, kEmpty) == 0;
}

}  // namespace

EditorState EditorState::from_text(std::string_view text) {
  EditorState state{&row_named(all_rule_sets(), "guideline")};
  GivenPosition given = GivenPosition::parse(text);
  if (!given.pages.empty()) {
    state.pages = std::make_shared<std::vector<FumenPage>>(std::move(given.pages));
    state.load_page(0);
    return state;
  }
  if (!given.resembles_board())
    throw Error(in_quotes(text) + " is not a fumen; a fumen starts with v115@");
  // A wider board needs the default rule set, which has a wider well.
  if (width_of_board(given.drawing) == kColumns) state.rules = &all_rule_sets().front();
  state.position.board = parse_board(*state.rules, given.drawing, FullRows::Allowed);
  return state;
}

void EditorState::load_page(int index) {
  if (!pages || index < 0 || index >= std::ssize(*pages)) return;
  position = position_from_fumen(std::span(*pages).subspan(index));
  page = index;
}

void EditorState::mirror() {
  for (auto& row : position.board) {
    std::reverse(row.begin(), row.begin() + rules->width);
    for (int& cell : row) cell = mirrored_cell(cell);
  }
  for (Shape& shape : position.queue) shape = mirrored_shape(shape);
  if (position.held) position.held = mirrored_shape(*position.held);
}

void EditorState::shift(Point offset) {
  Board shifted{};
  for (int y = 0; y < kRows; ++y) {
    const int new_y = y + offset.y;
    if (new_y < 0 || new_y >= kRows) continue;
    for (int x = 0; x < rules->width; ++x)
      shifted[new_y][wrapped_index(x, offset.x, rules->width)] = position.board[y][x];
  }
  position.board = shifted;
}

void EditorState::fill_row_except(Point gap, int cell) {
  std::fill_n(position.board[gap.y].begin(), rules->width, cell);
  position.board[gap.y][gap.x] = kEmpty;
}

std::optional<FumenPiece> EditorState::page_piece() const {
  if (!pages) return std::nullopt;
  const Board original_board = position_from_fumen(std::span(*pages).subspan(page, 1)).board;
  if (position.board != original_board) return std::nullopt;
  return (*pages)[page].piece;
}

int EditorState::full_row_count() const {
  int count = 0;
  for (int y = 0; y < kRows; ++y) {
    if (is_full_row(*rules, position.board, y)) ++count;
  }
  return count;
}

StartPosition EditorState::playable_position() const {
  StartPosition start = position;
  start.board = {};
  int new_y = kRows - 1;
  for (int y = kRows - 1; y >= 0; --y) {
    if (is_full_row(*rules, position.board, y)) continue;
    start.board[new_y] = position.board[y];
    --new_y;
  }
  return start;
}

void EditorHistory::open(const EditorState& state) {
  push(state);
  edited_ = false;
}

void EditorHistory::push(const EditorState& state) {
  constexpr int kMaxStates = 1000;
  if (!empty() && state == current()) return;
  edited_ = empty() || state.page == current().page;
  states_.resize(current_ + 1);
  states_.push_back(state);
  if (std::ssize(states_) > kMaxStates) states_.erase(states_.begin());
  current_ = static_cast<int>(states_.size()) - 1;
}

void EditorHistory::step(int offset) {
  current_ = std::clamp(current_ + offset, 0, static_cast<int>(states_.size()) - 1);
}

}  // namespace blocks
