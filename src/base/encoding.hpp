// Text encodings: reading a file however an editor saved it, UTF-16, base64, and making untrusted
// text safe to print.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// Describes how a text file was saved, so that it can be written back the same way.
struct Encoding {
  enum class Units { Bytes, Utf16Little, Utf16Big };
  Units units = Units::Bytes;
  bool byte_order_mark = false;
  std::string_view newline = "\n";
};

struct DecodedText {
  // The text is UTF-8, with LF line ends and no no-break spaces. Invalid bytes are left in it.
  std::string text;
  Encoding encoding;
};

// Detects the encoding of a file's contents and converts them. encode_text() converts them back.
DecodedText decode_text(std::string bytes);
std::string encode_text(std::string_view text, const Encoding& encoding);

std::string from_utf16(std::u16string_view units);
std::u16string to_utf16(std::string_view utf8);

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
std::string base64(std::string_view bytes);

// Leaves valid UTF-8 unchanged, and reads any other byte as Latin-1, which older editors write.
std::string as_utf8(std::string_view text);

// Replaces each control character and each invalid byte with '?'.
std::string printable(std::string_view text);

// Returns as much of the start of `text` as fits in `width` terminal cells.
std::string clipped_to_width(std::string_view text, int width);

// A player's name is limited in cells, and also in bytes, because combining marks take no cells.
constexpr int kMaxNameWidth = 20;
constexpr std::size_t kMaxNameBytes = 200;

// Returns a player's name unchanged. Throws an Error if it is too long or is not printable.
std::string checked_name(std::string_view name);

// Makes any text into a name that checked_name() accepts.
std::string usable_name(std::string_view text);

}  // namespace blocks
