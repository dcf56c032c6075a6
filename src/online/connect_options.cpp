#include "online/connect_options.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "online/handshake.hpp"

namespace blocks {
namespace {

using PastedWords = std::vector<std::string>;

// Turns everything but ASCII into spaces, which removes curly quotes and the like. A long dash that
// begins a word becomes "--" again, because chat programs make that substitution.
std::string as_plain_ascii(std::string_view text) {
  constexpr char32_t kLastAscii = 0x7E;
  std::string plain = " ";
  while (!text.empty()) {
    const char32_t c = take_char(text);
    if ((c == U'–' || c == U'—') && is_white_space(plain.back())) {
      plain += "--";
    } else {
      plain += c > kLastAscii || c == '=' ? ' ' : static_cast<char>(c);
    }
  }
  return plain;
}

// Splits the text into words, without the quotes and punctuation of a sentence around them. Colons
// and brackets stay, because an IPv6 address may begin or end with them.
PastedWords pasted_words(std::string_view text) {
  constexpr std::string_view kPunctuation = "'\"`.,;!?()<>*|\\";
  const std::string plain = as_plain_ascii(text);
  std::string_view rest = plain;
  PastedWords words;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::size_t first = word.find_first_not_of(kPunctuation);
    if (first == std::string_view::npos || word == "--") continue;
    words.emplace_back(word.substr(first, word.find_last_not_of(kPunctuation) + 1 - first));
  }
  return words;
}

// Returns the words after the "join" of a join line. The sentence around the line may say "join"
// too, so this takes the last one before --code. Without --code, "blocks" must come before it.
std::optional<PastedWords> join_arguments(const PastedWords& words) {
  const auto code = std::find(words.begin(), words.end(), "--code");
  std::optional<std::ptrdiff_t> start;
  for (auto word = words.begin(); word != code; ++word) {
    const bool follows_blocks = word != words.begin() && (word - 1)->ends_with("blocks");
    if (*word == "join" && (follows_blocks || code != words.end()))
      start = word + 1 - words.begin();
  }
  if (!start) return std::nullopt;
  return PastedWords(words.begin() + *start, words.end());
}

Error needs_shell(const std::string& flag) {
  return Error{"that command has " + flag + ", so run it in a shell"};
}

std::string code_among(const PastedWords& arguments) {
  if (std::count(arguments.begin(), arguments.end(), "--code") > 1)
    throw Error("that command has more than one --code");
  const auto flag = std::find(arguments.begin(), arguments.end(), "--code");
  if (arguments.end() - flag < 2) throw Error("that command has no --code");
  const std::string& code = *(flag + 1);
  return parse_join_code(code.substr(0, code.find_last_not_of(":]") + 1));
}

bool looks_like_address(std::string_view word) {
  return word == "localhost" || word.find_first_of(".:") < word.size() - 1;
}

// Every word before --code is meant for the command. After the code the sentence may go on, so a
// word there is taken only if it comes next and looks like an address.
Address address_among(const PastedWords& arguments) {
  const auto code = std::find(arguments.begin(), arguments.end(), "--code");
  if (code - arguments.begin() > 1) throw Error("that command has more than one address");
  if (code != arguments.begin()) return Address::parse(arguments.front());
  if (arguments.size() > 2 && looks_like_address(arguments[2])) return Address::parse(arguments[2]);
  throw Error("that command has no address");
}

}  // namespace

bool contains_join_command(std::string_view text) {
  return join_arguments(pasted_words(text)).has_value();
}

std::string ConnectOptions::join_command() const {
  std::string host = address.text();
  // Without quotes, a shell would treat the brackets of an IPv6 address as a file name pattern.
  if (host.starts_with('[')) host = "'" + host + "'";
  return "blocks join " + host + " --code " + code;
}

std::string ConnectOptions::ssh_option() const {
  const Address target{means_every_address(listen) ? "localhost" : listen, address.port};
  return "--via 'ssh -W " + target.text_with_port() + " LOGIN@HOST'";
}

void ConnectOptions::parse_join_command(std::string_view text) {
  const PastedWords words = pasted_words(text);
  std::optional<PastedWords> found = join_arguments(words);
  if (!found) throw Error("that is not a 'blocks join' command");
  PastedWords& arguments = *found;
  if (std::count(words.begin(), words.end(), "--via") > 0) throw needs_shell("--via");
  for (const std::string& word : arguments) {
    if (word.starts_with("--") && word != "--code" && word != "--watch") throw needs_shell(word);
  }
  watching = std::erase(arguments, "--watch") > 0;
  code = code_among(arguments);
  address = address_among(arguments);
}

}  // namespace blocks
