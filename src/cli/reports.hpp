// Formats what the commands print. A function that ends in _text returns whole lines for a person
// to read, and one that ends in _json returns the same report for --json, without a newline.
#pragma once

#include <algorithm>

#include "base/json.hpp"
#include "formats/fumen_conversion.hpp"
#include "input/bindings.hpp"
#include "profile/stats.hpp"
#include "search/study.hpp"
#include "store/archive.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Formats each row with its label on the left, and its value ending at column `width`.
std::string table_text(const TextRows& rows, int width);

// Returns a JSON array that holds `to_json(item)` for each of the items.
template <typename Items, typename ToJson>
std::string json_array_of(const Items& items, ToJson to_json) {
  std::vector<std::string> values(items.size());
  std::transform(items.begin(), items.end(), values.begin(), to_json);
  return json::array(values);
}

template <typename Count>
std::string attack_sources_json(const std::array<Count, kAttackSources>& rows) {
  // These are in the order of AttackSource.
  constexpr std::array<std::string_view, kAttackSources> kNames = {
      "quads", "spins", "back_to_back", "combos", "perfect_clears", "small_clears"};
  json::Members sources;
  for (int source = 0; source < kAttackSources; ++source)
    sources.emplace_back(kNames[source], json::number(rows[source]));
  return json::object(sources);
}

std::string game_text(const Match& match);
// Returns the members of an object, so that the caller can add more.
json::Members game_json(const Match& match, bool verified);

std::string scores_text(const Scores& scores);
std::string scores_json(const Scores& scores, const Archive& archive);

std::string stats_text(const std::vector<CategoryStats>& categories);
std::string stats_json(const std::vector<CategoryStats>& categories);

// These rank the placements of the game's current piece. If `with_hold` is true, they also rank
// those of the piece that hold would bring in.
std::string analysis_text(const Game& game, bool with_hold);
std::string analysis_json(const Game& game, bool with_hold);

// These give the parts of a study that its request asked for. See Study::drawing() for the board.
std::string study_text(const Study& study, const Board& drawn_board);
json::Members study_json(const Study& study, const Board& drawn_board);

// ---- Boards, pieces and keys, from drawings.cpp ----

// Draws the stack, with `piece` on it as "[]".
std::string placement_text(const Rules& rules, const Board& board, const Piece& piece);
// Draws the boards side by side, as many as fit in 80 columns, with a blank line before each row.
std::string boards_text(const Rules& rules, std::span<const CaptionedBoard> boards);
// Lists the piece's cells as [x, y] pairs, with y counting up from the floor.
std::string cells_json(const Rules& rules, const Piece& piece);

// Returns text such as "cw left drop".
std::string action_names(const Keys& keys);
std::string actions_json(const Keys& keys);

std::string fumen_pages_text(std::span<const FumenPage> pages);
std::string fumen_pages_json(std::span<const FumenPage> pages);

}  // namespace blocks
