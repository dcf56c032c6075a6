// Text as people's editors save it, and a player's text made safe to show.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// How a file was written, so that it can be written back the same way.
struct Encoding {
  enum class Units { Bytes, Utf16Little, Utf16Big };
  Units units = Units::Bytes;
  bool byte_order_mark = false;
  std::string_view newline = "\n";
};

struct Decoded {
  std::string text;  // UTF-8 with LF and plain spaces; stray bytes are kept as they were
  Encoding encoding;
};

Decoded decode_text(std::string bytes);
std::string encode_text(std::string_view text, const Encoding& encoding);

std::string from_utf16(std::u16string_view units);
std::u16string to_utf16(std::string_view utf8);

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
std::string base64(std::string_view bytes);

// Valid UTF-8 is left alone. Anything else is read as Latin-1, as older editors write it.
std::string as_utf8(std::string_view text);

std::string printable(std::string_view text);           // '?' for control characters and bad bytes
std::string clipped(std::string_view text, int width);  // in cells

constexpr int kMaxNameWidth = 20;                 // cells
constexpr std::size_t kMaxNameBytes = 200;        // bytes, since combining marks take no cells
std::string checked_name(std::string_view name);  // throws if it is too long, or not printable

}  // namespace blocks
