// The other games whose replays can be imported.
#pragma once

#include <array>
#include <string_view>

namespace blocks {

struct SourceGame {
  // Files and JSON use the name, and the player sees the title.
  std::string_view name;
  std::string_view title;
};

constexpr std::array<SourceGame, 2> kSourceGames = {{{"tetrio", "TETR.IO"}, {"jstris", "Jstris"}}};

}  // namespace blocks
