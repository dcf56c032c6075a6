#include "formats/jstris_encoding.hpp"

#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace blocks::jstris {

BitReader::BitReader(std::string_view text, std::string_view digits) {
  for (const char c : text) {
    if (is_white_space(c) || c == '=') continue;
    const std::size_t value = digits.find(c);
    if (value == std::string_view::npos)
      throw Error("the Jstris replay has the stray character " + in_quotes(printable({&c, 1})));
    values_ += static_cast<char>(value);
  }
}

int BitReader::read_bit() {
  if (bits_left() == 0) throw Error("the Jstris replay is cut short");
  const int bit = (values_[position_ / 6] >> (5 - position_ % 6)) & 1;
  ++position_;
  return bit;
}

int BitReader::read_highest_first(int bits) {
  int number = 0;
  for (int i = 0; i < bits; ++i) number = number * 2 + read_bit();
  return number;
}

int BitReader::read_lowest_first(int bits) {
  int number = 0;
  for (int i = 0; i < bits; ++i) number |= read_bit() << i;
  return number;
}

std::string expand_code(std::string_view code, std::size_t max_bytes) {
  enum Code { NarrowCharacter, WideCharacter, EndOfText, FirstEntry };
  // Each entry of the dictionary is a run of the text that has already been expanded.
  struct Run {
    std::uint32_t start = 0;
    std::uint32_t length = 0;
  };
  BitReader bits(code, kCodeDigits);
  std::u16string text;
  std::vector<Run> entries;
  Run previous;
  int width = 2;
  while (true) {
    const int number = bits.read_lowest_first(width);
    if (number == EndOfText) return from_utf16(text);
    const auto start = static_cast<std::uint32_t>(text.size());
    const bool is_character = number < EndOfText;
    if (is_character) {
      text += static_cast<char16_t>(bits.read_lowest_first(number == NarrowCharacter ? 8 : 16));
      entries.push_back({start, 1});
    }
    // The previous run and the first character of this one make an entry, which this code may use.
    if (previous.length > 0) entries.push_back({previous.start, previous.length + 1});
    if (!is_character) {
      if (number - FirstEntry >= std::ssize(entries)) throw Error("the Jstris code is damaged");
      const Run run = entries[number - FirstEntry];
      for (std::uint32_t i = 0; i < run.length; ++i) text += text[run.start + i];
    }
    if (text.size() > max_bytes)
      throw Error("the Jstris code expands to over " + std::to_string(max_bytes >> 20) + " MiB");
    previous = {start, static_cast<std::uint32_t>(text.size()) - start};
    if (FirstEntry + std::ssize(entries) >= 1 << width) ++width;
  }
}

}  // namespace blocks::jstris
