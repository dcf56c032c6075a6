#include "store/tips.hpp"

#include <algorithm>

#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kTipsHeader = {"tips", 1};

}  // namespace

ShownTips ShownTips::parse(std::string_view text) {
  ShownTips tips;
  read_record_lines(text, kTipsHeader,
                    [&](std::string_view name) { tips.names_.emplace_back(name); });
  return tips;
}

std::string ShownTips::format() const {
  std::string text = kTipsHeader.line();
  for (const std::string& name : names_) text += name + "\n";
  return text;
}

bool ShownTips::has(std::string_view name) const {
  return std::find(names_.begin(), names_.end(), name) != names_.end();
}

void ShownTips::add(std::string_view name) {
  if (!has(name)) names_.emplace_back(name);
}

}  // namespace blocks
