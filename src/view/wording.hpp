// Numbers and events of the game in the words that the screen uses.
#pragma once

#include <string>

#include "game/match.hpp"
#include "input/bindings.hpp"
#include "profile/scores.hpp"

namespace blocks {

std::string with_commas(std::int64_t number);
std::string ratio_text(std::int64_t above, std::int64_t below, int decimals);  // 0 over nothing
std::string clock_text(Ms time, int decimals);                                 // 1:02.345
std::string short_clock_text(Ms time, int decimals);  // 2.345 under a minute
std::string date_text(std::string_view date);         // "12 December"
std::string pace_text(const Stats& stats);            // pieces a second

std::string category_name(const Category& category);            // "sprint 40 · guideline"
std::string ranked_text(const Score& score);                    // its score or its time
std::string standing_text(const Category& category, int rank);  // from 1

std::string clear_name(const Clear& clear);  // "T-SPIN DOUBLE"
std::string ending_title(const Match& match);
std::string ending_reason(const Match& match);
std::string ending_reason(const Game& game);

std::string mismatch_warning(const std::string& difference);  // as Playback::verify() gives it

// As the player's own keys. A move to the wall is the sideways key beside a bar: "|←".
std::string keys_text(const Keys& keys, const Bindings& bindings);

}  // namespace blocks
