// Helpers for splitting, joining and parsing text, and for looking up table rows by name. Every
// parse_ function throws an Error that says what is wrong with its input.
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

// ---- Splitting and formatting ----

constexpr bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Returns `text` without the white space at either end.
std::string_view trimmed(std::string_view text);

// Changes only ASCII letters.
std::string lowercased(std::string_view text);

// Removes everything up to and including the first `separator` from `text`, and returns the part
// before the separator. If there is no separator, it takes all of `text`.
std::string_view take_until(std::string_view& text, char separator);

// Removes the first word from `text` and returns it. Returns "" if no word is left.
std::string_view take_word(std::string_view& text);

Words split(std::string_view text, char separator);
std::string joined(const Words& words, std::string_view separator);

// Puts single quotes around `text` for use in a message, and shortens it if it is long.
std::string in_quotes(std::string_view text);

// Formats a number with thousands separators, such as "1,200".
std::string with_commas(std::int64_t number);

// Returns text such as "1 line" or "2 lines".
std::string count_with_noun(std::int64_t count, std::string_view noun);

// Formats a time in UTC, using a strftime() pattern.
std::string format_utc(std::time_t time, const char* pattern);

// ---- Parsing ----

constexpr int kMaxInt = std::numeric_limits<int>::max();

// These parse a decimal number from `min` to `max`. Neither accepts a sign.
std::uint64_t parse_unsigned(std::string_view text, std::uint64_t min, std::uint64_t max);
int parse_int(std::string_view text, int min, int max);

// Returns the index of `text` among the lowercase `choices`. `text` may be in any letter case.
int parse_choice(std::string_view text, const Words& choices);

// Parses "on" or "off".
bool parse_switch(std::string_view text);

// Returns "; did you mean 'CHOICE'?", to end an error message with, or "" if no choice is close.
std::string did_you_mean(std::string_view typed, const Words& choices);

// ---- Lists and tables ----
//
// A table is a list of rows that each have a `name`, such as the rule sets, modes or settings.

template <typename Table>
Words names_of(const Table& table) {
  Words names;
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

// Returns the row with exactly this name, or null if there is none.
template <typename Table>
const typename Table::value_type* find_row(const Table& table, std::string_view name) {
  for (const auto& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

// Returns the row with this name in any letter case, or throws an Error that lists the names.
template <typename Table>
const auto& row_named(const Table& table, std::string_view name) {
  return table[parse_choice(name, names_of(table))];
}

// Returns `index + offset`, wrapped around the ends of a list of `count` items.
constexpr int wrapped_index(std::ptrdiff_t index, int offset, std::ptrdiff_t count) {
  return static_cast<int>(((index + offset) % count + count) % count);
}

template <typename Item>
std::vector<Item> reversed(const std::vector<Item>& items) {
  return {items.rbegin(), items.rend()};
}

}  // namespace blocks
