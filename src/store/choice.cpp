#include "store/choice.hpp"

#include "base/files.hpp"

namespace blocks {
namespace {

constexpr std::string_view kKind = "blocks choice ";
constexpr std::string_view kChoiceOpening = "blocks choice 1\n";

std::string read_choice(const std::string& path) { return read_file(path, 1 << 20).value_or(""); }

}  // namespace

// It is only a convenience, so anything wrong with it just brings back the defaults.
Fields parse_choice(std::string_view text) {
  if (!text.starts_with(kChoiceOpening)) return {};
  Fields choice;
  for (std::string_view line : split(text.substr(kChoiceOpening.size()), '\n')) {
    const std::string_view name = take_word(line);
    if (!name.empty()) choice[std::string(name)] = trimmed(line);
  }
  try {
    make_setup(choice);
  } catch (const Error&) {
    return {};
  }
  return choice;
}

std::string format_choice(const Fields& choice) {
  std::string text(kChoiceOpening);
  for (const auto& [name, value] : choice) text += joined({name, value}, " ") + "\n";
  return text;
}

Fields load_choice(const std::string& path) { return parse_choice(read_choice(path)); }

void save_choice(const std::string& path, const Fields& choice) {
  const std::string text = format_choice(choice);
  const std::string old = read_choice(path);
  const bool newer = old.starts_with(kKind) && !old.starts_with(kChoiceOpening);
  if (old != text && !newer) replace_file(path, text);
}

}  // namespace blocks
