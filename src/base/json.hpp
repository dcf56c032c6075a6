// Writes JSON. Each function returns a finished value.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace blocks::json {

using Members = std::vector<std::pair<std::string_view, std::string>>;

std::string text(std::string_view utf8);
std::string array(const std::vector<std::string>& values);
std::string object(const Members& members);
inline std::string boolean(bool value) { return value ? "true" : "false"; }
inline std::string number(auto value) { return std::to_string(value); }

// Reads JSON that anyone may have written. Time and memory go with its length, which has a limit.

constexpr std::size_t kMaxBytes = 128 << 10;
constexpr int kMaxDepth = 16;

struct Value {
  enum class Kind { Null, Boolean, Number, Text, Array, Object };

  Kind kind = Kind::Null;
  std::string spelling{};  // a text's characters, or a number or a boolean as it was written
  std::vector<Value> items{};
  std::string name{};  // of an object's member

  const Value& operator[](std::string_view member) const;  // null if there is none
  bool null() const { return kind == Kind::Null; }

  // Each throws an Error if it is of another kind.
  const std::string& text() const;
  int whole(int least, int most) const;
  bool boolean() const;
  const std::vector<Value>& array() const;
};

Value parse(std::string_view text);  // throws an Error

}  // namespace blocks::json
