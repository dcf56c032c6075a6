#include "formats/editor_state.hpp"

#include <algorithm>

#include "formats/fumen_conversion.hpp"
#include "formats/given_position.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "formats/transform.hpp"

namespace blocks {

std::string fumen_with_pattern(const Rules& rules, const StartPosition& position) {
  if (position.pattern.empty()) return fumen_of(rules, position);
  // The option cannot give a held piece, but one that starts each queue comes to the same thing.
  const std::string held = position.held ? std::string{letter_of(*position.held), ','} : "";
  std::string pattern;
  for (const std::string_view alternative : split(position.pattern, ';')) {
    if (!alternative.empty())
      pattern += (pattern.empty() ? "" : ";") + held + std::string(alternative);
  }
  const CaptionedBoard page{position.board, "-p " + pattern};
  return fits_in_comment(page.caption) ? fumen_of_boards(rules, {&page, 1})
                                       : fumen_of(rules, position);
}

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
  FumenPage with_options = (*pages)[index];
  const std::string pattern = FinderOptions::parse(with_options.comment).pattern;
  if (!pattern.empty()) {
    // As on the command line, the page's piece then belongs to the stack.
    with_options.lock_piece();
    position.board = position_from_fumen({&with_options, 1}).board;
    set_queue_text(pattern_on_one_line(pattern));
  }
  page = index;
}

void EditorState::mirror() {
  position.board = mirrored(position.board, rules->width);
  for (Shape& shape : position.queue) shape = mirror_image(shape);
  for (char& symbol : position.pattern) {
    if (const std::optional<Shape> shape = parse_shape(symbol))
      symbol = letter_of(mirror_image(*shape));
  }
  if (position.held) position.held = mirror_image(*position.held);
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

std::string EditorState::queue_text() const {
  return position.pattern.empty() ? format_queue(position.queue) : position.pattern;
}

void EditorState::set_queue_text(const std::string& text) {
  const bool is_pattern = text.find_first_not_of(kShapeLetters) != std::string::npos;
  position.queue = parse_queue(is_pattern ? "" : text);
  position.pattern = is_pattern ? text : "";
}

std::optional<FumenPiece> EditorState::page_piece() const {
  if (!pages) return std::nullopt;
  const Board original_board = position_from_fumen(std::span(*pages).subspan(page, 1)).board;
  if (position.board != original_board) return std::nullopt;
  return (*pages)[page].piece;
}

int EditorState::full_row_count() const { return count_full_rows(position.board, rules->width); }

StartPosition EditorState::playable_position() const {
  StartPosition start = position;
  start.board = without_full_rows(position.board, rules->width);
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
