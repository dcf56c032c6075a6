// A small JSON writer and reader.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace blocks::json {

// ---- Writing ----
//
// Each function returns one value as JSON text. array() and object() take values that are already
// JSON text, so calls nest: object({{"lines", number(40)}}).

using Members = std::vector<std::pair<std::string_view, std::string>>;

std::string text(std::string_view utf8);
std::string array(const std::vector<std::string>& values);
std::string object(const Members& members);
inline std::string boolean(bool value) { return value ? "true" : "false"; }
inline std::string number(auto value) { return std::to_string(value); }

// ---- Reading ----

// The input may come from any program, so its length, its nesting and its number of values are
// limited.
constexpr std::size_t kMaxBytes = 128 << 10;
constexpr int kMaxDepth = 16;
constexpr int kMaxValues = 2'000'000;

struct Value {
  enum class Kind { Null, Boolean, Number, Text, Array, Object };

  Kind kind = Kind::Null;
  // This holds the characters of a string, or a number or a boolean exactly as it was written.
  std::string content{};
  // These are the elements of an array, or the members of an object.
  std::vector<Value> items{};
  // If this value is a member of an object, this is its key.
  std::string name{};

  // Returns a null value if this is not an object, or has no such member.
  const Value& operator[](std::string_view member) const;
  bool is_null() const { return kind == Kind::Null; }

  // Each accessor throws an Error if the value is of another kind, or is out of range.
  const std::string& text() const;
  int integer(int min, int max) const;
  double real(double min, double max) const;
  bool boolean() const;
  const std::vector<Value>& array() const;
};

// Throws an Error if `text` is not valid JSON, or is over a limit.
Value parse(std::string_view text, std::size_t max_bytes = kMaxBytes);

}  // namespace blocks::json
