#include "formats/notation.hpp"

#include <algorithm>

namespace blocks {
namespace {

std::size_t shape_index(char letter) {
  return kShapeLetters.find(letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter);
}

constexpr std::string_view kEmptyMarks = "._0";
constexpr std::string_view kFilledMarks = "#XxGg1";

std::optional<int> cell_for(char mark) {
  if (kEmptyMarks.find(mark) != std::string_view::npos) return kEmpty;
  if (kFilledMarks.find(mark) != std::string_view::npos) return kStone;
  const std::size_t shape = shape_index(mark);
  return shape < kShapes ? std::optional(cell_of(static_cast<Shape>(shape))) : std::nullopt;
}

Words rows_in(std::string_view text) {
  Words rows;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("/,\n\r"), text.size());
    if (const std::string_view row = trimmed(text.substr(0, end)); !row.empty())
      rows.push_back(row);
    if (rows.size() > kRows) throw Error("more than " + std::to_string(kRows) + " rows");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return rows;
}

}  // namespace

DrawnRows parse_drawing(std::string_view drawing) {
  DrawnRows rows;
  for (const std::string_view line : rows_in(drawing)) {
    std::vector<int>& row = rows.emplace_back();
    for (const char mark : line) {
      const std::optional<int> cell = cell_for(mark);
      if (!cell)
        throw Error("row " + std::to_string(rows.size()) + ", " + in_quotes(line) +
                    ", may hold only . _ 0 for empty, and # X G 1 or one of IOTSZJL for filled");
      row.push_back(*cell);
    }
  }
  return rows;
}

Board parse_board(const Rules& rules, std::string_view rows) {
  const DrawnRows drawn = parse_drawing(rows);
  Board board{};
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    const std::vector<int>& cells = drawn[i];
    const std::string row =
        "row " + std::to_string(i + 1) + ", " + in_quotes(rows_in(rows)[i]) + ", ";
    if (std::ssize(cells) != rules.width) {
      throw Error(row + "has " + std::to_string(cells.size()) + " cells, but the " +
                  std::string(rules.name) + " well is " + std::to_string(rules.width) + " wide");
    }
    if (std::count(cells.begin(), cells.end(), kEmpty) == 0)
      throw Error(row + "is full; leave a gap");
    std::copy(cells.begin(), cells.end(), board[kRows - drawn.size() + i].begin());
  }
  return board;
}

int width_of_board(std::string_view rows) {
  const Words lines = rows_in(rows);
  return lines.empty() ? 0 : static_cast<int>(lines.front().size());
}

std::string format_board(const Rules& rules, const Board& board) {
  std::string rows;
  for (const auto& row : board) {
    if (rows.empty() && row == Board::value_type{}) continue;
    if (!rows.empty()) rows += '/';
    for (const int cell : std::span(row).first(rules.width)) rows += letter_of(cell);
  }
  return rows;
}

std::vector<Shape> parse_queue(std::string_view letters) {
  std::vector<Shape> queue;
  for (const char letter : letters) {
    if (letter == ',' || trimmed({&letter, 1}).empty()) continue;
    if (queue.size() == Dealer::kMaxGiven)
      throw Error("more than " + std::to_string(Dealer::kMaxGiven) + " pieces");
    const std::size_t index = shape_index(letter);
    if (index >= kShapes) throw Error(in_quotes(letters) + " may hold only the letters IOTSZJL");
    queue.push_back(static_cast<Shape>(index));
  }
  return queue;
}

std::string format_queue(std::span<const Shape> queue) {
  std::string letters;
  for (const Shape shape : queue) letters += kShapeLetters[static_cast<int>(shape)];
  return letters;
}

ActionSet parse_actions(std::string_view names) {
  const Words all(kActionNames.begin(), kActionNames.end());
  ActionSet actions;
  for (std::string_view name = take_word(names); !name.empty(); name = take_word(names))
    actions.add(static_cast<Action>(parse_choice(name, all)));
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
