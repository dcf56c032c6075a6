#include "record/notation.hpp"

#include <algorithm>

namespace blocks {
namespace {

std::size_t shape_index(char letter) {
  return kShapeLetters.find(letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter);
}

}  // namespace

Board parse_board(const Rules& rules, std::string_view rows) {
  if (std::count(rows.begin(), rows.end(), '/') >= kRows) {
    throw Error("more than " + std::to_string(kRows) + " rows");
  }
  const Words lines = split(rows, '/');
  Board board{};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    const std::string row = "row " + std::to_string(i + 1) + ", " + in_quotes(line) + ", ";
    if (line.find_first_not_of(".#IOTSZJLiotszjl") != std::string_view::npos) {
      throw Error(row + "may hold only '.', '#' and the letters IOTSZJL");
    }
    if (std::ssize(line) != rules.width) {
      throw Error(row + "has " + std::to_string(line.size()) + " cells, but the " +
                  std::string(rules.name) + " well is " + std::to_string(rules.width) + " wide");
    }
    if (line.find('.') == std::string_view::npos) throw Error(row + "is full; leave a gap");
    std::transform(line.begin(), line.end(), board[kRows - lines.size() + i].begin(), [](char c) {
      return c == '.' ? kEmpty : c == '#' ? kStone : static_cast<int>(shape_index(c)) + 1;
    });
  }
  return board;
}

std::string format_board(const Rules& rules, const Board& board) {
  std::string rows;
  for (const auto& row : board) {
    if (rows.empty() && row == Board::value_type{}) continue;
    if (!rows.empty()) rows += '/';
    for (const int cell : std::span(row).first(rules.width)) {
      rows += cell == kEmpty ? '.' : cell <= kShapes ? kShapeLetters[cell - 1] : '#';
    }
  }
  return rows;
}

std::vector<Shape> parse_queue(std::string_view letters) {
  if (letters.size() > Dealer::kMaxGiven) {
    throw Error("more than " + std::to_string(Dealer::kMaxGiven) + " pieces");
  }
  std::vector<Shape> queue;
  for (const char letter : letters) {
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
