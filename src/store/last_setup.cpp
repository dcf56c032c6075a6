#include "store/last_setup.hpp"

#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kLastSetupHeader = {"choice", 1};

}  // namespace

LastSetup LastSetup::parse(std::string_view text) {
  LastSetup last;
  try {
    std::string_view body = text;
    if (!kLastSetupHeader.matches(take_until(body, '\n'))) return {};
    for (std::string_view line : split(body, '\n')) {
      const std::string_view name = take_word(line);
      if (!name.empty()) last.fields[std::string(name)] = trimmed(line);
    }
    make_setup(last.fields);
  } catch (const TooNew&) {
    return {.fields = {}, .newer_text = std::string(text)};
  } catch (const Error&) {
    return {};
  }
  return last;
}

std::string LastSetup::format() const {
  if (!newer_text.empty()) return newer_text;
  std::string text = kLastSetupHeader.line();
  for (const auto& [name, value] : fields) text += joined({name, value}, " ") + "\n";
  return text;
}

}  // namespace blocks
