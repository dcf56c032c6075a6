#include "base/json.hpp"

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

}  // namespace blocks::json
