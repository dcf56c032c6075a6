#include "online/endpoint.hpp"

#include "base/files.hpp"

namespace blocks {

std::string fresh_code(std::size_t length) {
  constexpr std::string_view kUnmistakable = "ACDEFHJKLMNPRTWXY3479";
  std::string code = read_start("/dev/urandom", length).value_or("");
  if (code.size() != length) throw Error("cannot read /dev/urandom for a code");
  for (char& c : code) c = kUnmistakable[static_cast<unsigned char>(c) % kUnmistakable.size()];
  return code;
}

std::string checked_code(std::string_view typed) {
  std::string code(typed);
  for (char& c : code) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (code.empty() || code.size() > kMaxCodeLength ||
      code.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") != std::string::npos)
    throw Error(in_quotes(typed) + " is not 1 to " + std::to_string(kMaxCodeLength) +
                " letters and digits");
  return code;
}

}  // namespace blocks
