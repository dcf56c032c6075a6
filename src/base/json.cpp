#include "base/json.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "term.hpp"

namespace blocks::json {

// ---- Writing ----

std::string text(std::string_view utf8) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out = "\"";
  while (!utf8.empty()) {
    const char32_t c = take_char(utf8);
    const bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0);
    if (is_control) {
      out += {'\\', 'u', '0', '0', kHex[c / 16], kHex[c % 16]};
      continue;
    }
    if (c == '"' || c == '\\') out += '\\';
    append_char(out, c);
  }
  return out + '"';
}

std::string array(const std::vector<std::string>& values) {
  return "[" + joined(Words(values.begin(), values.end()), ", ") + "]";
}

std::string object(const Members& members) {
  std::string out;
  for (const auto& [name, value] : members) {
    if (!out.empty()) out += ", ";
    out += text(name) + ": " + value;
  }
  return "{" + out + "}";
}

// ---- Reading ----

namespace {

using Kind = Value::Kind;

class Parser {
 public:
  explicit Parser(std::string_view text) : document_(text), unread_(text) {}

  Value read_document() {
    Value root = read_value(1);
    skip_spaces();
    if (!unread_.empty()) reject();
    return root;
  }

 private:
  [[noreturn]] void reject() const {
    throw Error(in_quotes(printable(document_.substr(0, 100))) + " is not JSON");
  }

  // Skips a run of the given characters, and returns its length.
  std::size_t skip(std::string_view characters) {
    const std::size_t count = std::min(unread_.find_first_not_of(characters), unread_.size());
    unread_.remove_prefix(count);
    return count;
  }

  void skip_spaces() { skip(" \t\r\n"); }

  // Skips `token` if it comes next, and returns whether it did.
  bool accept(std::string_view token) {
    if (!unread_.starts_with(token)) return false;
    unread_.remove_prefix(token.size());
    return true;
  }

  bool accept_after_spaces(std::string_view token) {
    skip_spaces();
    return accept(token);
  }

  void expect(std::string_view token) {
    if (!accept_after_spaces(token)) reject();
  }

  void expect_digits() {
    if (skip("0123456789") == 0) reject();
  }

  Value read_value(int depth) {
    if (depth > kMaxDepth)
      throw Error("the JSON is nested over " + std::to_string(kMaxDepth) + " deep");
    if (++values_ > kMaxValues)
      throw Error("the JSON has over " + std::to_string(kMaxValues) + " values");
    skip_spaces();
    if (accept("\"")) return {Kind::Text, read_string()};
    if (accept("[")) return read_container(Kind::Array, "]", depth);
    if (accept("{")) return read_container(Kind::Object, "}", depth);
    if (accept("null")) return {};
    if (accept("true")) return {Kind::Boolean, "true"};
    if (accept("false")) return {Kind::Boolean, "false"};
    return {Kind::Number, read_number()};
  }

  // Reads an array or an object, from just after its opening bracket.
  Value read_container(Kind kind, std::string_view closing_bracket, int depth) {
    Value container{kind};
    while (!accept_after_spaces(closing_bracket)) {
      if (!container.items.empty()) expect(",");
      std::string name;
      if (kind == Kind::Object) {
        expect("\"");
        name = read_string();
        expect(":");
      }
      container.items.push_back(read_value(depth + 1));
      container.items.back().name = std::move(name);
    }
    return container;
  }

  std::string read_number() {
    const std::string_view start = unread_;
    accept("-");
    if (!accept("0")) expect_digits();
    if (accept(".")) expect_digits();
    if (accept("e") || accept("E")) {
      if (!accept("+")) accept("-");
      expect_digits();
    }
    return std::string(start.substr(0, start.size() - unread_.size()));
  }

  // Reads a string, from just after its opening quote.
  std::string read_string() {
    constexpr std::string_view kEscapeLetters = "\"\\/bfnrt";
    constexpr std::string_view kEscapedChars = "\"\\/\b\f\n\r\t";
    std::string text;
    while (!accept("\"")) {
      if (unread_.starts_with("\\u")) {
        text += from_utf16(read_unicode_escapes());
      } else if (accept("\\")) {
        const std::size_t index = kEscapeLetters.find(read_string_byte());
        if (index == std::string_view::npos) reject();
        text += kEscapedChars[index];
      } else {
        text += read_string_byte();
      }
    }
    return text;
  }

  char read_string_byte() {
    if (unread_.empty() || static_cast<unsigned char>(unread_.front()) < ' ') reject();
    const char byte = unread_.front();
    unread_.remove_prefix(1);
    return byte;
  }

  // Consecutive escapes are read together, because one character may need a surrogate pair.
  std::u16string read_unicode_escapes() {
    constexpr std::size_t kDigits = 4;
    std::u16string units;
    while (accept("\\u")) {
      if (unread_.size() < kDigits) reject();
      unsigned unit = 0;
      const char* const end = unread_.data() + kDigits;
      if (std::from_chars(unread_.data(), end, unit, 16).ptr != end) reject();
      units += static_cast<char16_t>(unit);
      unread_.remove_prefix(kDigits);
    }
    return units;
  }

  std::string_view document_;
  std::string_view unread_;
  int values_ = 0;
};

void require_kind(const Value& value, Kind kind, const char* kind_name) {
  if (value.kind == kind) return;
  const std::string subject = value.name.empty() ? "a value" : in_quotes(printable(value.name));
  throw Error(subject + " is not " + kind_name);
}

}  // namespace

const Value& Value::operator[](std::string_view member) const {
  static const Value null_value;
  const Value* found = kind == Kind::Object ? find_row(items, member) : nullptr;
  return found != nullptr ? *found : null_value;
}

const std::string& Value::text() const {
  require_kind(*this, Kind::Text, "a string");
  return content;
}

int Value::integer(int min, int max) const {
  require_kind(*this, Kind::Number, "a number");
  std::string_view digits = content;
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  // parse_int() accepts no sign, so a negative number is parsed by its magnitude.
  const bool negative = digits.starts_with('-');
  if (negative) digits.remove_prefix(1);
  const int magnitude = parse_int(digits, 0, kMaxInt);
  const int number = negative ? -magnitude : magnitude;
  if (number < min || number > max) {
    throw Error(in_quotes(content) + " is not a number from " + std::to_string(min) + " to " +
                std::to_string(max));
  }
  return number;
}

double Value::real(double min, double max) const {
  require_kind(*this, Kind::Number, "a number");
  // libc++ 14 has no from_chars() for double. strtod() rounds correctly too, and it expects a
  // decimal point because the program never leaves the C locale.
  const double number = std::strtod(content.c_str(), nullptr);
  if (number < min || number > max)
    throw Error(in_quotes(printable(name)) + " is out of range: " + in_quotes(content));
  return number;
}

bool Value::boolean() const {
  require_kind(*this, Kind::Boolean, "true or false");
  return content == "true";
}

const std::vector<Value>& Value::array() const {
  require_kind(*this, Kind::Array, "a list");
  return items;
}

Value parse(std::string_view text, std::size_t max_bytes) {
  if (text.size() > max_bytes)
    throw Error("the JSON is over " + std::to_string(max_bytes >> 10) + " KiB long");
  return Parser(text).read_document();
}

}  // namespace blocks::json
