#include "online/handshake.hpp"

#include "base/files.hpp"

namespace blocks {

std::string greeting(int version) { return "blocks " + std::to_string(version); }

std::optional<int> take_greeting(std::string_view& line) {
  if (take_word(line) != "blocks") return std::nullopt;
  try {
    return parse_int(take_word(line), 0, kMaxInt);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string random_code(std::size_t length) {
  // The alphabet leaves out characters that are easily confused, such as O and 0.
  constexpr std::string_view kAlphabet = "ACDEFHJKLMNPRTWXY3479";
  std::string code = read_file_start("/dev/urandom", length).value_or("");
  if (code.size() != length)
    throw Error("cannot read /dev/urandom to make a code; choose one with --code");
  for (char& c : code) c = kAlphabet[static_cast<unsigned char>(c) % kAlphabet.size()];
  return code;
}

std::string parse_join_code(std::string_view typed) {
  constexpr std::string_view kAllowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
  std::string code(typed);
  for (char& c : code) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  const bool valid = !code.empty() && code.size() <= kMaxJoinCodeLength &&
                     code.find_first_not_of(kAllowed) == std::string::npos;
  if (!valid) {
    throw Error(in_quotes(typed) + " is not a valid code, which has 1 to " +
                std::to_string(kMaxJoinCodeLength) + " letters and digits");
  }
  return code;
}

}  // namespace blocks
