#include "view/tables.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::string time_played(std::int64_t time) {
  const std::int64_t minutes = time / 60'000;
  if (minutes == 0) return std::to_string(time / 1000) + " s";
  return (minutes < 60 ? "" : std::to_string(minutes / 60) + " h ") + std::to_string(minutes % 60) +
         " min";
}

template <typename Item>
std::vector<Item> latest_first(const std::vector<Item>& items, std::size_t most) {
  return {items.rbegin(),
          items.rbegin() + static_cast<std::ptrdiff_t>(std::min(most, items.size()))};
}

}  // namespace

std::string result_text(const Category& category, std::int64_t result, int decimals) {
  return category.mode->ranking == Ranking::Time
             ? short_clock_text(static_cast<Ms>(result), decimals)
             : with_commas(result);
}

TextRows summary_rows(const CategoryStats& career) {
  TextRows rows = {stat_row("games", with_commas(career.totals.games)),
                   stat_row("time played", time_played(career.totals.time))};
  if (career.category.mode->versus())
    append(rows, {stat_row("won against bots", with_commas(career.won)),
                  stat_row("lost", with_commas(career.lost))});
  for (const std::size_t games : kAverages) {
    if (const auto average = career.average_of_last(games))
      rows.push_back(stat_row("average of " + std::to_string(games),
                              result_text(career.category, *average, 2)));
  }
  return rows;
}

TextRows best_rows(const CategoryStats& career, std::size_t most) {
  if (career.bests.empty()) return {};
  TextRows rows = {{}, {"BESTS", Tone::Accent}};
  for (const Score& best : latest_first(career.bests, most))
    rows.push_back(stat_row(best.date.substr(0, 10), ranked_text(best),
                            rows.size() == 2 ? Tone::Warn : Tone::Text));
  return rows;
}

TextRows week_rows(const CategoryStats& career, std::size_t most, int width) {
  const bool wide = width >= 42;
  const auto columns = [&](const std::string& games, const std::string& pace,
                           const std::string& keys, const std::string& faults) {
    return wide ? games + right_aligned(pace, 6) + right_aligned(keys, 9) + right_aligned(faults, 8)
                : pace + right_aligned(keys, 6) + right_aligned(faults, 7);
  };
  TextRows rows = {{"WEEK OF", Tone::Accent,
                    columns("games", "pps", wide ? "keys/pc" : "keys", "faults"), Tone::Dim,
                    TextRow::Align::Apart}};
  for (const auto& [monday, totals] : latest_first(career.weeks, most)) {
    const bool known = totals.keyed_pieces > 0;
    rows.push_back(stat_row(
        monday,
        columns(std::to_string(totals.games), ratio_text(totals.pieces * 1000, totals.time, 2),
                known ? ratio_text(totals.keys, totals.keyed_pieces, 2) : "-",
                known ? ratio_text(totals.faults * 100, totals.keyed_pieces, 0) + "%" : "-"),
        Tone::Text));
  }
  return rows;
}

TextRows fault_rows(const CategoryStats& career, std::size_t most) {
  if (career.faults.empty()) return {};
  TextRows rows = {{}, {"COMMON FAULTS", Tone::Accent, "times", Tone::Dim, TextRow::Align::Apart}};
  for (const auto& [spot, times] :
       std::span(career.faults).first(std::min(most, career.faults.size())))
    rows.push_back(stat_row(drop_position_text(spot), std::to_string(times), Tone::Text));
  return rows;
}

namespace {

constexpr int kWide = 58;  // enough for more than the result

}  // namespace

std::string score_headings(const Mode& mode, int width) {
  return (mode.ranking == Ranking::Time ? "TIME" : "SCORE") +
         (width >= kWide ? right_aligned("LENGTH", 13) + right_aligned("DATE", 12) : "");
}

TextRows score_rows(const std::vector<Score>& top, int width) {
  TextRows rows;
  for (const Score& game : top) {
    std::string figures = ranked_text(game);
    if (width >= kWide) {
      const bool race = game.category.mode->ranking == Ranking::Time;
      figures += right_aligned(race ? std::to_string(game.pieces) + " pieces"
                                    : std::to_string(game.lines) + " lines",
                               13) +
                 right_aligned(game.date.substr(0, 10), 12);
    }
    rows.push_back(
        stat_row(right_aligned(std::to_string(rows.size() + 1), 2) + " " + game.name, figures));
  }
  return rows;
}

TextRows record_rows(const Scores& scores) {
  TextRows rows;
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    const WinLoss& record = scores.record(level);
    rows.push_back(stat_row("bot " + std::to_string(level),
                            std::to_string(record.won) + " won" +
                                right_aligned(std::to_string(record.lost), 4) + " lost"));
  }
  return rows;
}

namespace {

const char* depth_name(Depth depth) {
  switch (depth) {
    case Depth::Sixteen: return "16";
    case Depth::Indexed: return "256";
    case Depth::True: return "truecolor";
    default: return "none";
  }
}

}  // namespace

TextRows display_facts(const Display& display) {
  const std::string term = environment("TERM");
  return {stat_row("TERM", term.empty() ? "unset" : term),
          stat_row("Colours", depth_name(display.depth)),
          stat_row("Glyphs", display.glyphs == Glyphs::Ascii     ? "ascii"
                             : display.glyphs == Glyphs::Unicode ? "unicode"
                                                                 : "the Linux console's"),
          stat_row("Background", display.light ? "light" : "dark")};
}

TextRows keyboard_facts(std::string_view kind, bool releases) {
  return {stat_row("Keys", std::string(kind)),
          stat_row("DAS, ARR", releases ? "in effect" : "need key releases")};
}

}  // namespace blocks
