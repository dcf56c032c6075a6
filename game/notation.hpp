// Boards, queues, actions and numbers as text. Command lines and files share these spellings.
// Every parser throws an Error that names the cause.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"

namespace blocks {

// Something that a player can put right. The message is written for them.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Words = std::vector<std::string_view>;

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);                     // ASCII letters only
std::string in_quotes(std::string_view text);                   // and cut short, for a message
std::string_view take_until(std::string_view& text, char end);  // removes the end too
std::string_view take_word(std::string_view& text);             // empty when none is left
Words split(std::string_view text, char separator);
std::string joined(const Words& words, std::string_view separator);

std::uint64_t parse_unsigned(std::string_view text, std::uint64_t least, std::uint64_t most);
int parse_int(std::string_view text, int least, int most);
int parse_choice(std::string_view text, const Words& choices);  // its index; any letter case

// The names in a table of rule sets, modes or settings.
template <typename Table>
Words names_of(const Table& table) {
  Words names;
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

template <typename Table>
const auto& row_named(const Table& table, std::string_view name) {
  return table[parse_choice(name, names_of(table))];
}

// The stack, top row first, with rows joined by '/': "T.../TT##" sits on the floor.
Board parse_board(const Rules& rules, std::string_view rows);
std::string format_board(const Rules& rules, const Board& board);

std::vector<Shape> parse_queue(std::string_view letters);
std::string format_queue(std::span<const Shape> queue);

constexpr std::array<std::string_view, kActions> kActionNames = {
    "left", "right", "left_wall", "right_wall", "cw",  "ccw",
    "180",  "down",  "floor",     "drop",       "hold"};
constexpr std::string_view name_of(Action action) { return kActionNames[static_cast<int>(action)]; }

}  // namespace blocks
