#include "view/wording.hpp"

#include <algorithm>

#include "formats/notation.hpp"
#include "formats/sources.hpp"
#include "game/rule_sets.hpp"

namespace blocks {
namespace {

std::string zero_padded(std::int64_t number, int digits) {
  std::string text = std::to_string(number);
  return text.insert(0, std::max<std::ptrdiff_t>(digits - std::ssize(text), 0), '0');
}

// Returns the fraction of a second, such as ".345", cut to `decimals` places.
std::string fraction_text(Ms time, int decimals) {
  return decimals > 0 ? "." + zero_padded(time % 1000, 3).substr(0, decimals) : "";
}

// Returns the keys for one action, or an empty string if the action is unbound.
std::string action_keys_text(Action action, const Bindings& bindings) {
  const auto key_for = [&](Action bound) { return bindings.label(command_for(bound)); };
  // A move to a wall is shown as its sideways key held down, even if it also has a key of its own.
  if (action == Action::LeftWall && !key_for(Action::Left).empty())
    return "|" + key_for(Action::Left);
  if (action == Action::RightWall && !key_for(Action::Right).empty())
    return key_for(Action::Right) + "|";
  // A sonic drop is shown as the soft drop key held down only if it has no key of its own.
  if (action == Action::Floor && key_for(action).empty() && !key_for(Action::SoftDrop).empty())
    return key_for(Action::SoftDrop) + "_";
  return key_for(action);
}

}  // namespace

std::string ratio_text(std::int64_t numerator, std::int64_t denominator, int decimals) {
  std::int64_t scale = 1;
  for (int i = 0; i < decimals; ++i) scale *= 10;
  const std::int64_t scaled =
      denominator == 0 ? 0 : (numerator * scale + denominator / 2) / denominator;
  if (decimals == 0) return std::to_string(scaled);
  return std::to_string(scaled / scale) + "." + zero_padded(scaled % scale, decimals);
}

std::string clock_text(Ms time, int decimals) {
  const int seconds = time / 1000;
  const int minutes = seconds / 60;
  const int hours = minutes / 60;
  const std::string text = hours > 0 ? std::to_string(hours) + ":" + zero_padded(minutes % 60, 2)
                                     : std::to_string(minutes);
  return text + ":" + zero_padded(seconds % 60, 2) + fraction_text(time, decimals);
}

std::string short_clock_text(Ms time, int decimals) {
  const int seconds = time / 1000;
  if (seconds >= 60) return clock_text(time, decimals);
  return std::to_string(seconds) + fraction_text(time, decimals);
}

std::string date_text(std::string_view timestamp) {
  constexpr std::array<const char*, 12> kMonths = {"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};
  // A player may have edited the timestamp in a file. If it cannot be read, it is shown unchanged.
  const Words fields = split(timestamp.substr(0, kIsoDateLength), '-');
  if (fields.size() != 3) return std::string(timestamp);
  try {
    const int month = parse_int(fields[1], 1, 12);
    const int day = parse_int(fields[2], 1, 31);
    return std::to_string(day) + " " + kMonths[month - 1];
  } catch (const Error&) {
    return std::string(timestamp);
  }
}

std::string strength_text(Strength strength) {
  constexpr int kMinAttackWithoutDecimal = 10;
  const int decimals = strength.attack_a_minute() < kMinAttackWithoutDecimal ? 1 : 0;
  return ratio_text(strength.pace, Strength::kPaceUnit, 2) + " PPS, " +
         ratio_text(strength.attack, Strength::kAttackUnit, decimals) + " APM";
}

std::string attack_rate_text(const Stats& stats) {
  return ratio_text(stats.attack * std::int64_t{60'000}, stats.time, 1);
}

std::string pace_text(const Stats& stats) {
  return ratio_text(std::int64_t{stats.pieces} * 1000, stats.time, 2);
}

std::string category_name(const Category& category) {
  std::string name(category.mode->name);
  if (category.goal > 0) name += " " + std::to_string(category.goal);
  name += " · " + (category.source.empty() ? std::string(category.rules->name)
                                           : source_name({category.source}));
  if (category.seeded) name += " · seeded";
  return name;
}

std::string win_loss_text(const WinLoss& record) {
  return std::to_string(record.won) + " won, " + std::to_string(record.lost) + " lost";
}

std::string source_name(const Source& source) {
  return std::string(row_named(kSourceGames, source.game).title);
}

std::string ranked_result_text(const Score& score) {
  return result_text(score.category, ranked_result(score), 3);
}

std::int64_t ranked_result(const Score& score) {
  return score.category.mode->ranking == Ranking::Time ? score.time : score.score;
}

std::string result_text(const Category& category, std::int64_t result, int decimals) {
  if (category.mode->ranking != Ranking::Time) return with_commas(result);
  return short_clock_text(static_cast<Ms>(result), decimals);
}

std::string spin_name(Shape shape) { return letter_of(shape) + std::string("-SPIN"); }

std::string clear_name(const Clear& clear) {
  constexpr std::array<std::string_view, 5> kLines = {"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"};
  std::string spin = clear.spin == Spin::None ? "" : spin_name(clear.shape);
  // Only a T has two kinds of spin to tell apart.
  if (clear.spin == Spin::Mini && clear.shape == Shape::T) spin = "MINI " + spin;
  const std::string lines(kLines[clear.lines]);
  const std::string separator = spin.empty() || lines.empty() ? "" : " ";
  return spin + separator + lines;
}

bool is_addressed_as_you(const Setup& versus_setup, int side) {
  const PlayerSetup& player = versus_setup.players[side];
  return player.human() && player.name.empty() && versus_setup.name_of(side) == "YOU";
}

std::string opponents_text(const Setup& setup) {
  return setup.sides() == 2 ? setup.name_of(1) : std::to_string(setup.sides() - 1) + " others";
}

std::string wins_text(const Match& match) {
  std::string text = std::to_string(match.wins(0));
  for (int side = 1; side < match.sides(); ++side) text += "-" + std::to_string(match.wins(side));
  return text;
}

std::string place_text(int place) {
  constexpr std::array<const char*, 3> kSuffixes = {"st", "nd", "rd"};
  return std::to_string(place) + (place <= 3 ? kSuffixes[place - 1] : "th");
}

std::string ending_title(const Match& match) {
  const Setup& setup = match.setup();
  if (const std::optional<int> winner = match.round_winner())
    return setup.name_of(*winner) + (is_addressed_as_you(setup, *winner) ? " WIN" : " WINS");
  if (match.round_refused()) return "ROUND REFUSED";
  if (setup.mode->versus()) return "DRAW";
  switch (match.game().ending()) {
    case Ending::Goal: return "FINISHED";
    case Ending::TimeUp: return "TIME UP";
    default: return "GAME OVER";
  }
}

std::string ending_phrase(const Match& match) {
  if (const std::optional<int> winner = match.round_winner()) {
    const std::string& given_name = match.setup().players[*winner].name;
    if (!given_name.empty()) return given_name + " wins";
  }
  return lowercased(ending_title(match));
}

std::string ending_reason(const Match& match) {
  const Setup& setup = match.setup();
  if (match.round_refused()) return "it could not be imported";
  if (const std::optional<int> side = match.forfeited_side())
    return setup.name_of(*side) + (setup.online ? " left the match" : " forfeits");
  for (int side = 0; side < match.sides() && match.round_winner(); ++side) {
    if (match.place(side) == 2) return setup.name_of(side) + ": " + ending_reason(match.game(side));
  }
  return ending_reason(match.game());
}

std::string ending_reason(const Game& game) {
  switch (game.top_out()) {
    case TopOut::BlockOut: return "no room to spawn";
    case TopOut::LockOut: return "locked above the well";
    case TopOut::Overflow: return "locked over the top";
    case TopOut::Buried: return "buried by garbage";
    case TopOut::None: break;
  }
  if (game.ending() == Ending::Left) return "dropped out";
  if (game.ending() == Ending::Goal) return count_with_noun(game.goal(), "line") + " cleared";
  return clock_text(game.time(), 0) + " played";
}

std::string mismatch_warning(const std::string& difference) {
  return difference + ", so this replay does not verify";
}

std::string keys_text(const Keys& keys, const Bindings& bindings) {
  std::string text;
  std::size_t next = 0;
  while (next < keys.size()) {
    const Action action = keys[next++];
    int count = 1;
    while (action == Action::SoftDrop && next < keys.size() && keys[next] == action) {
      ++count;
      ++next;
    }
    std::string word = action_keys_text(action, bindings);
    if (count > 1) word += std::to_string(count);
    if (word.empty()) continue;
    if (!text.empty()) text += " ";
    text += word;
  }
  return text;
}

std::string keys_text(const Keys& keys, Bindings bindings, const Rules& rules) {
  if (rules.game->buttons) bindings[{KeySet::Solo, command_for(Action::Floor)}].clear();
  return keys_text(keys, bindings);
}

}  // namespace blocks
