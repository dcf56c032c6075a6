#include "view/wording.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks {
namespace {

std::string padded(std::int64_t number, int digits) {
  std::string text = std::to_string(number);
  return text.insert(0, std::max<std::ptrdiff_t>(digits - std::ssize(text), 0), '0');
}

}  // namespace

std::string with_commas(std::int64_t number) {
  if (number < 1000) return std::to_string(number);
  return with_commas(number / 1000) + "," + padded(number % 1000, 3);
}

std::string ratio_text(std::int64_t above, std::int64_t below, int decimals) {
  std::int64_t unit = 1;
  for (int i = 0; i < decimals; ++i) unit *= 10;
  const std::int64_t scaled = below == 0 ? 0 : (above * unit + below / 2) / below;
  return std::to_string(scaled / unit) + "." + padded(scaled % unit, decimals);
}

std::string clock_text(Ms time, int decimals) {
  const int minutes = time / 60'000;
  std::string text = minutes < 60 ? std::to_string(minutes)
                                  : std::to_string(minutes / 60) + ":" + padded(minutes % 60, 2);
  text += ":" + padded(time / 1000 % 60, 2);
  return decimals == 0 ? text : text + "." + padded(time % 1000, 3).substr(0, decimals);
}

std::string short_clock_text(Ms time, int decimals) {
  return clock_text(time, decimals).substr(time < 10'000 ? 3 : time < 60'000 ? 2 : 0);
}

std::string date_text(std::string_view date) {
  const Words months = split(
      "January February March April May June July August September October November December", ' ');
  const Words parts = split(date.substr(0, 10), '-');
  try {
    if (parts.size() == 3)
      return joined(
          {std::to_string(parse_int(parts[2], 1, 31)), months[parse_int(parts[1], 1, 12) - 1]},
          " ");
  } catch (const Error&) {  // it was edited by hand, and is shown as it is
  }
  return std::string(date);
}

std::string pace_text(const Stats& stats) {
  return ratio_text(std::int64_t{stats.pieces} * 1000, stats.time, 2);
}

std::string category_name(const Category& category) {
  const std::string goal = category.goal > 0 ? " " + std::to_string(category.goal) : "";
  return std::string(category.mode->name) + goal + " · " + std::string(category.rules->name) +
         (category.seeded ? " · seeded" : "");
}

std::string ranked_text(const Score& score) {
  return score.category.mode->ranking == Ranking::Time ? short_clock_text(score.time, 3)
                                                       : with_commas(score.score);
}

std::string standing_text(const Category& category, int rank) {
  if (category.seeded) return "SEEDED, RANK " + std::to_string(rank);
  return rank == 1 ? "NEW BEST" : "RANK " + std::to_string(rank);
}

std::string clear_name(const Clear& clear) {
  constexpr std::array<std::string_view, 5> kLines = {"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"};
  constexpr std::array<std::string_view, 3> kSpins = {"", "MINI T-SPIN ", "T-SPIN "};
  const std::string name =
      std::string(kSpins[static_cast<int>(clear.spin)]) + std::string(kLines[clear.lines]);
  return std::string(trimmed(name));
}

std::string ending_title(const Match& match) {
  if (match.setup().mode->versus()) {
    if (!match.won_round(0) && !match.won_round(1)) return "DRAW";
    const std::string winner = match.setup().name_of(match.won_round(0) ? 0 : 1);
    return winner + (winner == "YOU" ? " WIN" : " WINS");
  }
  const Ending ending = match.game().ending();
  return ending == Ending::Goal        ? "FINISHED"
         : ending == Ending::ToppedOut ? "GAME OVER"
                                       : "TIME UP";
}

std::string ending_reason(const Game& game) {
  switch (game.engine().top_out()) {
    case TopOut::BlockOut: return "no room to spawn";
    case TopOut::LockOut: return "locked above the well";
    case TopOut::Overflow: return "locked over the top";
    case TopOut::Buried: return "buried by garbage";
    case TopOut::None: break;
  }
  if (game.ending() != Ending::Goal) return clock_text(game.time(), 0) + " played";
  return counted(game.goal(), "line") + " cleared";
}

std::string ending_reason(const Match& match) {
  if (const auto side = match.forfeited())
    return match.setup().name_of(*side) + (match.setup().online ? " left the match" : " forfeits");
  const int loser = match.won_round(0) ? 1 : 0;
  const bool decided = match.won_round(0) || match.won_round(1);
  return (decided ? match.setup().name_of(loser) + ": " : "") + ending_reason(match.game(loser));
}

std::string mismatch_warning(const std::string& difference) {
  return difference + ", so this replay does not verify";
}

std::string keys_text(const Keys& keys, const Bindings& bindings) {
  const auto label = [&](Action action) { return bindings.label(command_for(action)); };
  // With no key of its own, each of these is another key, held.
  const auto held = [&](Action action, Action other, const char* before, const char* after) {
    return label(other).empty() ? label(action) : before + label(other) + after;
  };
  std::string text;
  for (std::size_t i = 0, run = 0; i < keys.size(); i += run) {
    const Action key = keys[i];
    for (run = 1; key == Action::SoftDrop && i + run < keys.size() && keys[i + run] == key;) ++run;
    std::string word = label(key) + (run > 1 ? std::to_string(run) : "");
    if (key == Action::LeftWall) word = held(key, Action::Left, "|", "");
    if (key == Action::RightWall) word = held(key, Action::Right, "", "|");
    if (key == Action::Floor && word.empty()) word = held(key, Action::SoftDrop, "", "_");
    if (!word.empty()) text += (text.empty() ? "" : " ") + word;
  }
  return text;
}

}  // namespace blocks
