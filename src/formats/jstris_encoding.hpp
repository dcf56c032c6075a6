// A Jstris replay's two encodings: base64 that is read as bits, and the compressed replay code.
#pragma once

#include <string>
#include <string_view>

namespace blocks::jstris {

// Every replay code starts with this, which is the compressed form of the JSON's start.
constexpr std::string_view kCodePrefix = "N4Ig";
constexpr std::string_view kCodeDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-$";

// A BitReader takes six bits from each character, highest first. It throws an Error for a character
// that is not one of the digits, white space or padding, and for a read past the end.
class BitReader {
 public:
  BitReader(std::string_view text, std::string_view digits);
  std::size_t bits_left() const { return 6 * values_.size() - position_; }
  int read_highest_first(int bits);
  int read_lowest_first(int bits);

 private:
  int read_bit();

  std::string values_;
  std::size_t position_ = 0;
};

// Returns the JSON that a replay code holds. The code is in the URI-safe form of lz-string. Throws
// an Error if it is damaged, or expands to more than `max_bytes`.
std::string expand_code(std::string_view code, std::size_t max_bytes);

}  // namespace blocks::jstris
