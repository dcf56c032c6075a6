#include "formats/notation.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Blank rows are left out.
Words split_rows(std::string_view text) {
  Words rows;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("/,\n\r"), text.size());
    const std::string_view row = trimmed(text.substr(0, end));
    if (!row.empty()) rows.push_back(row);
    if (rows.size() > kRows) throw Error("it has more than " + std::to_string(kRows) + " rows");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return rows;
}

// Returns the start of an error message about a row, such as "row 2, 'T..#', ".
std::string describe_row(std::size_t index, std::string_view text) {
  return "row " + std::to_string(index + 1) + ", " + in_quotes(text) + ", ";
}

}  // namespace

std::optional<int> parse_cell(char symbol) {
  constexpr std::string_view kEmptySymbols = "._0";
  constexpr std::string_view kFilledSymbols = "#XxGg1";
  if (kEmptySymbols.find(symbol) != std::string_view::npos) return kEmpty;
  if (kFilledSymbols.find(symbol) != std::string_view::npos) return kStone;
  if (const std::optional<Shape> shape = parse_shape(symbol)) return cell_of(*shape);
  return std::nullopt;
}

DrawnRows parse_drawing(std::string_view drawing) {
  DrawnRows rows;
  for (const std::string_view line : split_rows(drawing)) {
    std::vector<int> row;
    for (const char symbol : line) {
      const std::optional<int> cell = parse_cell(symbol);
      if (!cell) {
        throw Error(describe_row(rows.size(), line) +
                    "may contain only . _ 0 for empty, and # X G 1 or one of IOTSZJL for filled");
      }
      row.push_back(*cell);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

Board parse_board(const Rules& rules, std::string_view drawing, FullRows full_rows) {
  const Words lines = split_rows(drawing);
  const DrawnRows rows = parse_drawing(drawing);
  Board board{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<int>& row = rows[i];
    if (std::ssize(row) != rules.width) {
      throw Error(describe_row(i, lines[i]) + "has " + std::to_string(row.size()) +
                  " cells, but the " + std::string(rules.name) + " well is " +
                  std::to_string(rules.width) + " wide");
    }
    if (full_rows == FullRows::Refused && std::count(row.begin(), row.end(), kEmpty) == 0)
      throw Error(describe_row(i, lines[i]) + "is full; leave a gap");
    std::copy(row.begin(), row.end(), board[kRows - rows.size() + i].begin());
  }
  return board;
}

int width_of_board(std::string_view drawing) {
  const Words lines = split_rows(drawing);
  return lines.empty() ? 0 : static_cast<int>(lines.front().size());
}

std::string format_board(const Rules& rules, const Board& board) {
  std::string rows;
  for (const auto& row : board) {
    const bool above_stack = rows.empty() && row == Board::value_type{};
    if (above_stack) continue;
    if (!rows.empty()) rows += '/';
    for (const int cell : std::span(row).first(rules.width)) rows += letter_of(cell);
  }
  return rows;
}

std::optional<Shape> parse_shape(char letter) {
  if (letter >= 'a') letter = static_cast<char>(letter - 'a' + 'A');
  const std::size_t index = kShapeLetters.find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<Shape>(index);
}

std::vector<Shape> parse_queue(std::string_view letters) {
  std::vector<Shape> queue;
  for (const char letter : letters) {
    if (letter == ',' || is_white_space(letter)) continue;
    if (queue.size() == Dealer::kMaxGiven)
      throw Error("it has more than " + std::to_string(Dealer::kMaxGiven) + " pieces");
    const std::optional<Shape> shape = parse_shape(letter);
    if (!shape) throw Error(in_quotes(letters) + " may contain only the letters IOTSZJL");
    queue.push_back(*shape);
  }
  return queue;
}

std::string format_queue(std::span<const Shape> queue) {
  std::string letters;
  for (const Shape shape : queue) letters += letter_of(shape);
  return letters;
}

ActionSet parse_actions(std::string_view names) {
  const Words valid_names(kActionNames.begin(), kActionNames.end());
  ActionSet actions;
  for (std::string_view name = take_word(names); !name.empty(); name = take_word(names))
    actions.add(static_cast<Action>(parse_choice(name, valid_names)));
  return actions;
}

std::string format_actions(ActionSet actions) {
  Words names;
  for (int action = 0; action < kActions; ++action) {
    if (actions.has(static_cast<Action>(action))) names.push_back(kActionNames[action]);
  }
  return joined(names, " ");
}

}  // namespace blocks
