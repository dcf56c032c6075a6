// Cutting, joining and reading plain text. Every parser throws an Error that names the cause.
#pragma once

#include <cstdint>
#include <ctime>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace blocks {

using Words = std::vector<std::string_view>;

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);                     // ASCII letters only
std::string in_quotes(std::string_view text);                   // and cut short, for a message
std::string_view take_until(std::string_view& text, char end);  // removes the end too
std::string_view take_word(std::string_view& text);             // empty when none is left
Words split(std::string_view text, char separator);
std::string joined(const Words& words, std::string_view separator);
std::string counted(std::int64_t count, std::string_view noun);  // "1 line", "2 lines"

// Formats a time in UTC, by a pattern of strftime().
std::string format_utc(std::time_t time, const char* pattern);

constexpr int kMaxInt = std::numeric_limits<int>::max();

std::uint64_t parse_unsigned(std::string_view text, std::uint64_t least, std::uint64_t most);
int parse_int(std::string_view text, int least, int most);
int parse_choice(std::string_view text, const Words& choices);  // its index; any letter case

std::string did_you_mean(std::string_view typed, const Words& choices);  // to end a message, or ""
bool parse_switch(std::string_view text);                                // "on" or "off"

// An index moved along a list, and round its ends.
constexpr int cycled(std::ptrdiff_t index, int by, std::ptrdiff_t count) {
  return static_cast<int>(((index + by) % count + count) % count);
}

// The names in a table of rule sets, modes or settings.
template <typename Table>
Words names_of(const Table& table) {
  Words names;
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

template <typename Table>
const typename Table::value_type* find_row(const Table& table, std::string_view name) {
  for (const auto& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

// In any letter case. If there is none, the Error lists the names.
template <typename Table>
const auto& row_named(const Table& table, std::string_view name) {
  return table[parse_choice(name, names_of(table))];
}

template <typename Item>
std::vector<Item> reversed(const std::vector<Item>& items) {
  return {items.rbegin(), items.rend()};
}

}  // namespace blocks
