#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace blocks {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// How many letters must be added, dropped, changed or swapped with a neighbour.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = edits[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      least = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                        edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a.size()][b.size()];
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  return "'" + std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word =
      text.substr(0, std::find_if(text.begin(), text.end(), is_space) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

Words split(std::string_view text, char separator) {
  Words parts;
  const bool ends_empty = text.ends_with(separator);
  while (!text.empty()) parts.push_back(take_until(text, separator));
  if (ends_empty) parts.emplace_back();
  return parts;
}

std::string joined(const Words& words, std::string_view separator) {
  std::string text;
  for (const std::string_view& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return joined({std::to_string(count), " ", noun, count == 1 ? "" : "s"}, "");
}

std::uint64_t parse_unsigned(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number);
  if (problem != std::errc{} || stop != end || number < least || number > most) {
    throw Error(in_quotes(text) + " is not a whole number from " + std::to_string(least) + " to " +
                std::to_string(most));
  }
  return number;
}

int parse_int(std::string_view text, int least, int most) {
  return static_cast<int>(parse_unsigned(text, least, most));
}

int parse_choice(std::string_view text, const Words& choices) {
  const auto found = std::find(choices.begin(), choices.end(), lowered(text));
  if (found == choices.end()) {
    throw Error(in_quotes(text) + " is not one of " + joined(choices, ", ") +
                did_you_mean(text, choices));
  }
  return static_cast<int>(found - choices.begin());
}

std::string did_you_mean(std::string_view typed, const Words& choices) {
  constexpr std::size_t kLongest = 40;
  const std::string word = lowered(typed.substr(0, kLongest));
  const std::size_t letters = word.size() - std::min(word.find_first_not_of('-'), word.size());
  std::size_t fewest = letters < 3 ? 0 : letters < 6 ? 2 : 3;
  std::string_view best;
  for (const std::string_view choice : choices) {
    const std::size_t edits = choice.starts_with(word) ? 1 : edits_between(word, choice);
    if (edits >= fewest) continue;
    fewest = edits;
    best = choice;
  }
  return best.empty() ? "" : "; did you mean " + in_quotes(best) + "?";
}

std::string format_utc(std::time_t time, const char* pattern) {
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, gmtime_r(&time, &parts))};
}

bool parse_switch(std::string_view text) { return parse_choice(text, {"off", "on"}) == 1; }

}  // namespace blocks
