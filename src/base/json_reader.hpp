// Reads JSON that anyone may have written. Time and memory go with its length, which has a limit.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace blocks::json {

constexpr std::size_t kLongestText = 128 << 10;
constexpr int kDeepest = 16;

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
