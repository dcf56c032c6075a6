#include "base/encoding.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "term.hpp"

namespace blocks {
namespace {

using Units = Encoding::Units;

constexpr std::string_view kMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";  // as in text copied from a web page

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool space = text.starts_with(kNoBreakSpace);
    plain += space ? ' ' : text.front();
    text.remove_prefix(space ? kNoBreakSpace.size() : 1);
  }
  return plain;
}

// Our files start with ASCII, so UTF-16 shows by its zeros even without a mark.
Units units_of(std::string_view bytes) {
  if (bytes.size() < 2) return Units::Bytes;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return Units::Utf16Little;
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return Units::Utf16Big;
  return Units::Bytes;
}

std::string from_pairs(std::string_view bytes, bool big) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    units += static_cast<char16_t>(big ? first << 8 | second : second << 8 | first);
  }
  if (bytes.size() % 2 != 0) units += static_cast<char16_t>(kBadChar);
  return from_utf16(units);
}

std::string to_pairs(std::string_view text, bool big) {
  std::string bytes;
  for (const char16_t unit : to_utf16(text)) {
    bytes += static_cast<char>(big ? unit >> 8 : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8);
  }
  return bytes;
}

}  // namespace

Decoded decode_text(std::string bytes) {
  Encoding encoding{units_of(bytes)};
  std::string text = encoding.units == Units::Bytes
                         ? std::move(bytes)
                         : from_pairs(bytes, encoding.units == Units::Utf16Big);
  encoding.byte_order_mark = text.starts_with(kMark);
  if (encoding.byte_order_mark) text.erase(0, kMark.size());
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
  std::string bytes(encoding.byte_order_mark ? kMark : "");
  for (const char& c : text) bytes += c == '\n' ? encoding.newline : std::string_view(&c, 1);
  return encoding.units == Units::Bytes ? bytes
                                        : to_pairs(bytes, encoding.units == Units::Utf16Big);
}

std::string from_utf16(std::u16string_view units) {
  std::string text;
  for (std::size_t at = 0; at < units.size(); ++at) {
    char32_t c = units[at];
    if ((c & 0xFC00) == 0xD800 && at + 1 < units.size() && (units[at + 1] & 0xFC00) == 0xDC00)
      c = 0x10000 + ((c & 0x3FF) << 10 | (units[++at] & 0x3FF));
    append_char(text, (c & ~0x7FFU) == 0xD800 ? kBadChar : c);
  }
  return text;
}

std::u16string to_utf16(std::string_view utf8) {
  std::u16string units;
  while (!utf8.empty()) {
    const char32_t c = take_char(utf8);
    if (c >= 0x10000) units += static_cast<char16_t>(0xD800 + ((c - 0x10000) >> 10));
    units += static_cast<char16_t>(c >= 0x10000 ? 0xDC00 + (c & 0x3FF) : c);
  }
  return units;
}

std::string base64(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view some = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < some.size(); ++i)
      bits |= unsigned{static_cast<unsigned char>(some[i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= some.size() ? kBase64Digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string as_utf8(std::string_view text) {
  std::string utf8;
  while (!text.empty()) {
    const auto first = static_cast<unsigned char>(text.front());
    const std::size_t before = text.size();
    const char32_t c = take_char(text);
    append_char(utf8, before - text.size() == 1 ? first : c);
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

std::string clipped(std::string_view text, int width) {
  std::string_view rest = text;
  for (std::string_view ahead = rest; !ahead.empty(); rest = ahead) {
    width -= std::abs(char_width(take_char(ahead)));
    if (width < 0) break;
  }
  return std::string(text.substr(0, text.size() - rest.size()));
}

std::string checked_name(std::string_view name) {
  if (name.size() > kMaxNameBytes || text_width(name) > kMaxNameWidth) {
    throw Error(in_quotes(name) + " is wider than " + std::to_string(kMaxNameWidth) + " cells");
  }
  if (printable(name) != name) throw Error(in_quotes(name) + " holds a control character");
  return std::string(name);
}

}  // namespace blocks
