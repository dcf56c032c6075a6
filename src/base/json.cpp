#include "base/json.hpp"

#include <algorithm>
#include <charconv>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "term.hpp"

namespace blocks::json {

std::string text(std::string_view utf8) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out = "\"";
  while (!utf8.empty()) {
    const char32_t c = take_char(utf8);
    if (c < ' ' || (c >= 0x7F && c < 0xA0)) {
      out += {'\\', 'u', '0', '0', kHex[c / 16], kHex[c % 16]};
      continue;
    }
    if (c == '"' || c == '\\') out += '\\';
    append_char(out, c);
  }
  return out + '"';
}

std::string array(const std::vector<std::string>& values) {
  std::string out = "[";
  for (const std::string& value : values) out += (out.size() > 1 ? ", " : "") + value;
  return out + "]";
}

std::string object(const Members& members) {
  std::string out = "{";
  for (const auto& [name, value] : members)
    out += (out.size() > 1 ? ", " : "") + text(name) + ": " + value;
  return out + "}";
}

namespace {

using Kind = Value::Kind;

class Reader {
 public:
  explicit Reader(std::string_view text) : whole_(text), rest_(text) {}

  Value read_all() {
    Value all = read_value(1);
    skip_spaces();
    if (!rest_.empty()) refuse();
    return all;
  }

 private:
  [[noreturn]] void refuse() const {
    throw Error(in_quotes(printable(whole_.substr(0, 100))) + " is not JSON");
  }

  std::size_t skip(std::string_view characters) {
    const std::size_t count = std::min(rest_.find_first_not_of(characters), rest_.size());
    rest_.remove_prefix(count);
    return count;
  }
  void skip_spaces() { skip(" \t\r\n"); }

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }
  bool take_mark(std::string_view mark) {
    skip_spaces();
    return take(mark);
  }

  Value read_value(int depth) {
    if (depth > kMaxDepth) throw Error("the JSON is over " + std::to_string(kMaxDepth) + " deep");
    if (take_mark("\"")) return {Kind::Text, read_text()};
    if (take("[")) return read_items(Kind::Array, "]", depth);
    if (take("{")) return read_items(Kind::Object, "}", depth);
    if (take("null")) return {};
    for (const char* word : {"true", "false"}) {
      if (take(word)) return {Kind::Boolean, word};
    }
    return {Kind::Number, read_number()};
  }

  Value read_items(Kind kind, std::string_view end, int depth) {
    Value all{kind};
    while (!take_mark(end)) {
      if (!all.items.empty() && !take(",")) refuse();
      std::string name;
      if (kind == Kind::Object) {
        if (!take_mark("\"")) refuse();
        name = read_text();
        if (!take_mark(":")) refuse();
      }
      all.items.push_back(read_value(depth + 1));
      all.items.back().name = std::move(name);
    }
    return all;
  }

  std::string read_number() {
    const std::string_view start = rest_;
    const auto digits = [&] {
      if (skip("0123456789") == 0) refuse();
    };
    take("-");
    if (!take("0")) digits();
    if (take(".")) digits();
    if (take("e") || take("E")) {
      if (!take("+")) take("-");
      digits();
    }
    return std::string(start.substr(0, start.size() - rest_.size()));
  }

  std::string read_text() {
    constexpr std::string_view kEscapes = "\"\\/bfnrt";
    constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
    std::string text;
    while (!take("\"")) {
      if (rest_.starts_with("\\u")) {
        text += from_utf16(read_units());
        continue;
      }
      const bool escaped = take("\\");
      if (rest_.empty() || static_cast<unsigned char>(rest_[0]) < ' ') refuse();
      const std::size_t escape = kEscapes.find(rest_[0]);
      if (escaped && escape == std::string_view::npos) refuse();
      text += escaped ? kMeanings[escape] : rest_[0];
      rest_.remove_prefix(1);
    }
    return text;
  }

  std::u16string read_units() {
    std::u16string units;
    for (; take("\\u"); rest_.remove_prefix(4)) {
      unsigned unit = 0;
      const char* const digits = rest_.data();
      if (rest_.size() < 4 || std::from_chars(digits, digits + 4, unit, 16).ptr != digits + 4)
        refuse();
      units += static_cast<char16_t>(unit);
    }
    return units;
  }

  std::string_view whole_;
  std::string_view rest_;
};

const Value& of_kind(const Value& value, Kind kind, const char* wanted) {
  if (value.kind == kind) return value;
  throw Error(joined(
      {value.name.empty() ? "a value" : in_quotes(printable(value.name)), " is not ", wanted}, ""));
}

}  // namespace

const Value& Value::operator[](std::string_view member) const {
  static const Value none;
  const Value* found = kind == Kind::Object ? find_row(items, member) : nullptr;
  return found != nullptr ? *found : none;
}

const std::string& Value::text() const { return of_kind(*this, Kind::Text, "a string").spelling; }

int Value::whole(int least, int most) const {
  std::string_view digits = of_kind(*this, Kind::Number, "a number").spelling;
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  if (!digits.starts_with('-') || least >= 0) return parse_int(digits, std::max(least, 0), most);
  return -parse_int(digits.substr(1), 0, -least);
}

bool Value::boolean() const {
  return of_kind(*this, Kind::Boolean, "true or false").spelling == "true";
}

const std::vector<Value>& Value::array() const {
  return of_kind(*this, Kind::Array, "a list").items;
}

Value parse(std::string_view text) {
  if (text.size() > kMaxBytes)
    throw Error("the JSON is over " + std::to_string(kMaxBytes >> 10) + " KiB long");
  return Reader(text).read_all();
}

}  // namespace blocks::json
