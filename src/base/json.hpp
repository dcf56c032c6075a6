// Writes JSON. Each function returns a finished value.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace blocks::json {

using Members = std::vector<std::pair<std::string_view, std::string>>;

std::string text(std::string_view utf8);
std::string array(const std::vector<std::string>& values);
std::string object(const Members& members);
inline std::string boolean(bool value) { return value ? "true" : "false"; }
inline std::string number(auto value) { return std::to_string(value); }

}  // namespace blocks::json
