#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace blocks {
namespace {

// Returns the number of letters that must be inserted, deleted, changed or swapped with a neighbour
// to change `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  // edits[i][j] is the distance between the first i letters of `a` and the first j letters of `b`.
  std::vector<std::vector<std::size_t>> edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) edits[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) edits[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change_cost = a[i - 1] == b[j - 1] ? 0 : 1;
      edits[i][j] =
          std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + change_cost});
      const bool transposed = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (transposed) edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a.size()][b.size()];
}

bool is_utf8_continuation(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowercased(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMaxLength = 40;
  if (text.size() <= kMaxLength) return "'" + std::string(text) + "'";
  // The text is cut between two characters.
  std::size_t length = kMaxLength;
  while (length > 0 && is_utf8_continuation(text[length])) --length;
  return "'" + std::string(text.substr(0, length)) + "...'";
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word =
      text.substr(0, std::find_if(text.begin(), text.end(), is_white_space) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

Words split(std::string_view text, char separator) {
  Words parts;
  const bool ends_with_separator = text.ends_with(separator);
  while (!text.empty()) parts.push_back(take_until(text, separator));
  if (ends_with_separator) parts.emplace_back();
  return parts;
}

std::string joined(const Words& words, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += separator;
    text += words[i];
  }
  return text;
}

std::string with_commas(std::int64_t number) {
  if (number < 1000) return std::to_string(number);
  // Adding 1000 and dropping the first digit pads the last group with zeros.
  return with_commas(number / 1000) + "," + std::to_string(1000 + number % 1000).substr(1);
}

std::string count_with_noun(std::int64_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::uint64_t parse_unsigned(std::string_view text, std::uint64_t min, std::uint64_t max) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [parsed_end, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || parsed_end != end || number < min || number > max) {
    throw Error(in_quotes(text) + " is not a whole number from " + std::to_string(min) + " to " +
                std::to_string(max));
  }
  return number;
}

int parse_int(std::string_view text, int min, int max) {
  return static_cast<int>(parse_unsigned(text, min, max));
}

int parse_choice(std::string_view text, const Words& choices) {
  const auto found = std::find(choices.begin(), choices.end(), lowercased(text));
  if (found == choices.end()) {
    throw Error(in_quotes(text) + " is not one of " + joined(choices, ", ") +
                did_you_mean(text, choices));
  }
  return static_cast<int>(found - choices.begin());
}

bool parse_switch(std::string_view text) { return parse_choice(text, {"off", "on"}) == 1; }

std::string did_you_mean(std::string_view typed, const Words& choices) {
  constexpr std::size_t kMaxLength = 40;
  const std::string word = lowercased(typed.substr(0, kMaxLength));

  // A longer word may have more mistakes. The dashes in front of an option do not count as letters.
  const std::size_t letters = word.size() - std::min(word.find_first_not_of('-'), word.size());
  if (letters < 3) return "";
  const std::size_t max_distance = letters < 6 ? 1 : 2;

  std::string_view best;
  std::size_t best_distance = max_distance + 1;
  for (const std::string_view choice : choices) {
    // An abbreviation counts as one mistake.
    const std::size_t distance = choice.starts_with(word) ? 1 : edit_distance(word, choice);
    if (distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return best.empty() ? "" : "; did you mean " + in_quotes(best) + "?";
}

std::string format_utc(std::time_t time, const char* pattern) {
  std::tm utc{};
  std::array<char, 32> text{};
  const std::size_t length =
      std::strftime(text.data(), text.size(), pattern, gmtime_r(&time, &utc));
  return {text.data(), length};
}

}  // namespace blocks
