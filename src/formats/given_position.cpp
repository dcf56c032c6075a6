#include "formats/given_position.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

struct Symbol {
  std::string_view text;
  std::string_view plain;
};

// This stands for a white square until its meaning is known.
constexpr std::string_view kWhite = "\x01";

// Discord copies a coloured square either as the character or as its name.
constexpr std::array<Symbol, 26> kSymbols = {{
    {"⬛", "."},
    {":black_large_square:", "."},
    {"⬜", kWhite},
    {":white_large_square:", kWhite},
    {"🟫", "X"},
    {":brown_square:", "X"},
    {"🟦", "J"},
    {":blue_square:", "J"},
    {"🟧", "L"},
    {":orange_square:", "L"},
    {"🟨", "O"},
    {":yellow_square:", "O"},
    {"🟩", "S"},
    {":green_square:", "S"},
    {"🟪", "T"},
    {":purple_square:", "T"},
    {"🟥", "Z"},
    {":red_square:", "Z"},
    {"│", "|"},
    {"┃", "|"},
    {"║", "|"},
    {"─", "-"},
    {"└", "+"},
    {"┘", "+"},
    // Some keyboards follow a square with a variation selector, and some editors join three dots.
    {"\uFE0F", ""},
    {"…", "..."},
}};

std::string with_plain_symbols(std::string_view text) {
  const bool has_black = text.find("⬛") != std::string_view::npos ||
                         text.find(":black_large_square:") != std::string_view::npos;
  std::string plain;
  while (!text.empty()) {
    const auto* symbol = std::find_if(kSymbols.begin(), kSymbols.end(),
                                      [&](const Symbol& s) { return text.starts_with(s.text); });
    const bool found = symbol != kSymbols.end();
    plain += found ? symbol->plain : text.substr(0, 1);
    text.remove_prefix(found ? symbol->text.size() : 1);
  }
  // White squares are grey blocks if black ones are the background, and else are the background.
  std::replace(plain.begin(), plain.end(), kWhite.front(), has_black ? 'X' : '.');
  return plain;
}

std::string_view without_ends(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

// Returns true for a row with spaces between its cells, such as "# # . . . . # # # #".
bool is_spaced_row(std::string_view text) {
  int cells = 0;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (word.size() > 1 || !parse_cell(word.front())) return false;
    ++cells;
  }
  return cells >= kFumenWidth;
}

// Counts the letters, of any alphabet, that cannot be cells.
std::ptrdiff_t count_prose_letters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) {
    const bool is_letter = static_cast<unsigned char>(c) >= 0x80 || (c >= 'a' && c <= 'z');
    return is_letter && !parse_cell(c);
  });
}

// A '#' is also a filled cell, so it starts a comment only if a space or words follow it.
std::string_view without_comment(std::string_view line) {
  if (is_spaced_row(line)) return line;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool starts_word = i == 0 || is_white_space(line[i - 1]);
    if (line[i] != '#' || !starts_word) continue;
    std::string_view rest = line.substr(i);
    const std::string_view word = take_word(rest);
    const bool is_heading = word.size() < kFumenWidth && without_ends(word, "#").empty() &&
                            count_prose_letters(take_word(rest)) > 0;
    const bool is_prose = word.rfind('#') == 0 && count_prose_letters(word) > 1;
    if (word == "#" || is_heading || is_prose) return line.substr(0, i);
  }
  return line;
}

// Returns the cells on a line without what surrounds them, or "" if the line is only decoration.
std::string row_on_line(std::string_view line) {
  constexpr std::string_view kMargin = " \t>|`\"";
  const bool names_language = trimmed(line).starts_with("```") && count_prose_letters(line) > 0;
  if (names_language || trimmed(line) == "```txt") return "";
  const std::string_view cells =
      without_ends(without_comment(without_ends(line, kMargin)), kMargin);
  const bool is_floor = cells.starts_with('+') && without_ends(cells, "+-=").empty();
  if (is_floor) return "";
  std::string row(cells);
  if (is_spaced_row(row)) std::erase_if(row, is_white_space);
  return row;
}

std::optional<int> parse_height(std::string_view word) {
  const bool is_number =
      !word.empty() && word.size() <= 2 && without_ends(word, "0123456789").empty();
  if (!is_number) return std::nullopt;
  return parse_int(word, 0, kMaxInt);
}

}  // namespace

GivenPosition GivenPosition::parse(std::string_view text) {
  // Text that is too long goes to parse_fumen() too, which rejects it with the right message.
  if (text.size() > kMaxFumenBytes || is_fumen(text)) return {.pages = parse_fumen(text)};

  GivenPosition position;
  const std::string plain = with_plain_symbols(decode_text(std::string(text)).text);
  for (const std::string_view line : split(plain, '\n')) {
    const std::string row = row_on_line(line);
    if (row.empty()) continue;
    const bool is_first_line = position.drawing.empty() && !position.height;
    if (is_first_line && parse_height(row)) {
      position.height = parse_height(row);
    } else {
      position.drawing += row + "\n";
    }
  }
  if (position.drawing.empty() && !position.height && !trimmed(plain).empty())
    throw Error("there is no board or fumen outside the comments, which start with '#'");
  return position;
}

bool GivenPosition::resembles_board() const {
  constexpr int kMinCellsInARow = kFumenWidth - 2;
  int cells = 0;
  for (const char symbol : drawing) {
    cells = parse_cell(symbol) ? cells + 1 : 0;
    if (cells == kMinCellsInARow) return true;
  }
  return false;
}

FinderOptions FinderOptions::parse(std::string_view comment) {
  const auto is_option = [](std::string_view word) {
    return word.starts_with('-') && !without_ends(word, "-0123456789").empty();
  };
  FinderOptions options;
  std::string_view word = take_word(comment);
  options.height = parse_height(word);
  if (options.height) word = take_word(comment);
  if (!word.empty() && !is_option(word)) return {};

  while (!word.empty()) {
    const std::string name(word);
    Words values;
    for (word = take_word(comment); !word.empty() && !is_option(word); word = take_word(comment))
      values.push_back(word);
    const std::string value = joined(values, " ");
    if (name == "-p" || name == "--patterns") {
      options.pattern = value;
    } else if (name == "-c" || name == "--clear-line") {
      options.height = parse_height(value);
    } else {
      options.unused += (options.unused.empty() ? "" : " ") + name;
      if (!value.empty()) options.unused += " " + value;
    }
  }
  return options;
}

}  // namespace blocks
