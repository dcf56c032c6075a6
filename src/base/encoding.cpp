#include "base/encoding.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "term.hpp"

namespace blocks {
namespace {

using Units = Encoding::Units;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
// Text that was copied from a web page often contains no-break spaces.
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

// UTF-16 writes a character from U+10000 up as two surrogates, which carry ten bits each.
constexpr char32_t kFirstPairedChar = 0x10000;
constexpr char32_t kHighSurrogate = 0xD800;
constexpr char32_t kLowSurrogate = 0xDC00;
constexpr char32_t kSurrogateBits = 0x3FF;

bool is_high_surrogate(char32_t unit) { return (unit & ~kSurrogateBits) == kHighSurrogate; }
bool is_low_surrogate(char32_t unit) { return (unit & ~kSurrogateBits) == kLowSurrogate; }

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool space = text.starts_with(kNoBreakSpace);
    plain += space ? ' ' : text.front();
    text.remove_prefix(space ? kNoBreakSpace.size() : 1);
  }
  return plain;
}

// The game's files start with an ASCII character, so a zero in the first two bytes reveals UTF-16
// even without a byte order mark.
Units detect_units(std::string_view bytes) {
  if (bytes.size() < 2) return Units::Bytes;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return Units::Utf16Little;
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return Units::Utf16Big;
  return Units::Bytes;
}

std::string from_utf16_bytes(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units += static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  if (bytes.size() % 2 != 0) units += static_cast<char16_t>(kBadChar);
  return from_utf16(units);
}

std::string to_utf16_bytes(std::string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : to_utf16(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

}  // namespace

DecodedText decode_text(std::string bytes) {
  Encoding encoding{detect_units(bytes)};
  std::string text = std::move(bytes);
  if (encoding.units != Units::Bytes)
    text = from_utf16_bytes(text, encoding.units == Units::Utf16Big);
  encoding.byte_order_mark = text.starts_with(kByteOrderMark);
  if (encoding.byte_order_mark) text.erase(0, kByteOrderMark.size());
  if (text.find(kNoBreakSpace) != std::string::npos) text = with_plain_spaces(text);
  if (text.find('\r') != std::string::npos) {
    encoding.newline = text.find('\n') == std::string::npos ? "\r" : "\r\n";
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    }
    std::erase(text, '\r');
  }
  return {std::move(text), encoding};
}

std::string encode_text(std::string_view text, const Encoding& encoding) {
  std::string bytes(encoding.byte_order_mark ? kByteOrderMark : "");
  for (const char& c : text) bytes += c == '\n' ? encoding.newline : std::string_view(&c, 1);
  if (encoding.units == Units::Bytes) return bytes;
  return to_utf16_bytes(bytes, encoding.units == Units::Utf16Big);
}

std::string from_utf16(std::u16string_view units) {
  std::string text;
  for (std::size_t i = 0; i < units.size(); ++i) {
    char32_t c = units[i];
    if (is_high_surrogate(c) && i + 1 < units.size() && is_low_surrogate(units[i + 1])) {
      ++i;
      c = kFirstPairedChar + ((c & kSurrogateBits) << 10 | (units[i] & kSurrogateBits));
    } else if (is_high_surrogate(c) || is_low_surrogate(c)) {
      c = kBadChar;
    }
    append_char(text, c);
  }
  return text;
}

std::u16string to_utf16(std::string_view utf8) {
  std::u16string units;
  while (!utf8.empty()) {
    const char32_t c = take_char(utf8);
    if (c < kFirstPairedChar) {
      units += static_cast<char16_t>(c);
    } else {
      units += static_cast<char16_t>(kHighSurrogate + ((c - kFirstPairedChar) >> 10));
      units += static_cast<char16_t>(kLowSurrogate + (c & kSurrogateBits));
    }
  }
  return units;
}

// Each group of three bytes becomes four digits of six bits. A short last group is padded with '='.
std::string base64(std::string_view bytes) {
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= unsigned{static_cast<unsigned char>(group[i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? kBase64Digits[(bits >> (18 - 6 * i)) & 63] : '=';
  }
  return text;
}

std::string as_utf8(std::string_view text) {
  std::string utf8;
  while (!text.empty()) {
    const auto first_byte = static_cast<unsigned char>(text.front());
    const std::size_t size_before = text.size();
    const char32_t c = take_char(text);
    // A single byte is either ASCII or invalid. In both cases its value is its Latin-1 character.
    const bool single_byte = size_before - text.size() == 1;
    append_char(utf8, single_byte ? first_byte : c);
  }
  return utf8;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t c = take_char(text);
    append_char(safe, c == kBadChar || char_width(c) < 0 ? '?' : c);
  }
  return safe;
}

std::string clipped_to_width(std::string_view text, int width) {
  std::string_view unread = text;
  while (!unread.empty()) {
    const std::size_t bytes_that_fit = text.size() - unread.size();
    // An unprintable character has a width of -1, and counts as one cell.
    width -= std::abs(char_width(take_char(unread)));
    if (width < 0) return std::string(text.substr(0, bytes_that_fit));
  }
  return std::string(text);
}

std::string checked_name(std::string_view name) {
  if (name.size() > kMaxNameBytes || text_width(name) > kMaxNameWidth) {
    throw Error(in_quotes(name) + " is too long; a name can be " + std::to_string(kMaxNameWidth) +
                " columns wide");
  }
  if (printable(name) != name) throw Error(in_quotes(name) + " contains a control character");
  return std::string(name);
}

std::string usable_name(std::string_view text) {
  const std::string name =
      clipped_to_width(printable(trimmed(text).substr(0, kMaxNameBytes)), kMaxNameWidth);
  // Decoding changes no-break spaces, so this makes the name read back the same from a file.
  return std::string(trimmed(decode_text(name).text));
}

}  // namespace blocks
