// Formats numbers, times, results and key sequences as the text that the player sees.
#pragma once

#include <string>

#include "game/match.hpp"
#include "input/bindings.hpp"
#include "profile/scores.hpp"

namespace blocks {

// ---- Numbers, times and dates ----

// A timestamp such as 2026-12-25T05:03:19Z starts with a date of this length.
constexpr std::size_t kIsoDateLength = 10;

// Formats a quotient, rounded to `decimals` places. The result is zero if the denominator is zero.
std::string ratio_text(std::int64_t numerator, std::int64_t denominator, int decimals);

// Formats a time such as "0:02.345" or "1:05:02.345", cut to `decimals` places.
std::string clock_text(Ms time, int decimals);

// This is like clock_text(), but a time under a minute is given in seconds, such as "2.345".
std::string short_clock_text(Ms time, int decimals);

// Formats a timestamp as a day and a month, such as "12 December".
std::string date_text(std::string_view timestamp);

// Formats the number of pieces placed per second.
std::string pace_text(const Stats& stats);
// Formats the rows of attack per minute.
std::string attack_rate_text(const Stats& stats);
// Returns text such as "1.15 PPS, 22 APM".
std::string strength_text(Strength strength);

// ---- Scores ----

// Returns a name such as "sprint 40 · guideline".
std::string category_name(const Category& category);

// Returns text such as "3 won, 2 lost".
std::string win_loss_text(const WinLoss& record);

// Returns "TETR.IO" or "Jstris".
std::string source_name(const Source& source);

// Formats a game's time or its score, whichever its mode is ranked by.
std::string ranked_result_text(const Score& score);

// Returns the same time or score as a number.
std::int64_t ranked_result(const Score& score);

// Formats a result as a time or as a score, whichever the category is ranked by. `decimals` applies
// only to a time.
std::string result_text(const Category& category, std::int64_t result, int decimals);

// ---- Events of a game ----

// These return names such as "T-SPIN" and "T-SPIN DOUBLE".
std::string spin_name(Shape shape);
std::string clear_name(const Clear& clear);

// Returns true if the game calls a side "YOU": it is a person with no name who is playing a bot.
bool is_addressed_as_you(const Setup& versus_setup, int side);

// Returns the only opponent's name, or text such as "3 others".
std::string opponents_text(const Setup& setup);
// Returns the rounds that each side has won, such as "2-1" or "0-1-0".
std::string wins_text(const Match& match);
// Returns "1st", "2nd" and so on, for a place in a match.
std::string place_text(int place);

// Returns how a match ended, such as "GAME OVER", "YOU WIN" or "Ann WINS".
std::string ending_title(const Match& match);

// Returns ending_title() in lower case, for use inside a sentence. A name that a player gave keeps
// its case, as in "Ann wins".
std::string ending_phrase(const Match& match);

// These two functions return why a match or a game ended, such as "no room to spawn".
std::string ending_reason(const Match& match);
std::string ending_reason(const Game& game);

// Turns a difference that Playback::verify() found into a warning.
std::string mismatch_warning(const std::string& difference);

// Formats a sequence of actions as the player's own keys, such as "|← x spc". A bar beside a key
// means "hold it until the piece reaches the wall", and an underscore after the soft drop key means
// "hold it until the piece lands". Repeated soft drops are given as a count, such as "↓3".
std::string keys_text(const Keys& keys, const Bindings& bindings);
// Rules with buttons have no key for the floor, so this names the soft drop key under those rules.
std::string keys_text(const Keys& keys, Bindings bindings, const Rules& rules);

}  // namespace blocks
