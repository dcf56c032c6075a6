#include "view/tables.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/files.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// A table of scores has these two extra columns if it is at least kMinWideScoresWidth wide.
constexpr int kLengthColumnWidth = 13;
constexpr int kDateColumnWidth = 12;
constexpr int kMinWideScoresWidth = 58;

// Formats a duration as "45 s", "12 min" or "3 h 5 min".
std::string time_played_text(std::int64_t milliseconds) {
  const std::int64_t seconds = milliseconds / 1000;
  const std::int64_t minutes = seconds / 60;
  if (minutes == 0) return std::to_string(seconds) + " s";
  if (minutes < 60) return std::to_string(minutes) + " min";
  return std::to_string(minutes / 60) + " h " + std::to_string(minutes % 60) + " min";
}

std::string pps_text(const Totals& totals) {
  return ratio_text(totals.pieces * 1000, totals.time, 2);
}

std::string apm_text(const Totals& totals) {
  if (totals.time_with_attack == 0) return "-";
  return ratio_text(totals.attack * 60'000, totals.time_with_attack, 1);
}

std::string app_text(const Totals& totals) {
  if (totals.pieces_with_attack == 0) return "-";
  return ratio_text(totals.attack, totals.pieces_with_attack, 2);
}

std::string dpm_text(const Totals& totals) {
  if (totals.time_with_breakdown == 0) return "-";
  return ratio_text(totals.rows_dug * 60'000, totals.time_with_breakdown, 1);
}

std::string kpp_text(const Totals& totals) {
  if (totals.pieces_with_key_counts == 0) return "-";
  return ratio_text(totals.keys, totals.pieces_with_key_counts, 2);
}

std::string fault_rate_text(const Totals& totals) {
  if (totals.pieces_with_key_counts == 0) return "-";
  return ratio_text(totals.faults * 100, totals.pieces_with_key_counts, 1) + "%";
}

std::string game_count_text(const Totals& totals) { return std::to_string(totals.games); }

std::int64_t attack_with_source(const Totals& totals) {
  return std::accumulate(totals.attack_from.begin(), totals.attack_from.end(), std::int64_t{0});
}

// Returns the day on which a game was played, in the form 2026-12-25.
std::string day_played(const Score& score) { return score.date.substr(0, kIsoDateLength); }

// Returns the last `max_count` items in reverse order.
template <typename Item>
std::vector<Item> latest_first(const std::vector<Item>& items, std::size_t max_count) {
  const auto count = static_cast<std::ptrdiff_t>(std::min(max_count, items.size()));
  return {items.rbegin(), items.rbegin() + count};
}

// Returns a heading with the names of the table's columns on its right.
TextRow table_heading(std::string title, std::string column_names) {
  TextRow row = heading_row(std::move(title));
  row.second = std::move(column_names);
  row.second_tone = Tone::Dim;
  row.align = TextRow::Align::Justified;
  return row;
}

// A table of weeks has whole dates and more columns if it is at least this wide.
constexpr int kMinWideWeeksWidth = 44;

struct WeekColumn {
  std::string name;
  int width;
  std::function<std::string(const Totals&)> text;
};

TextRows week_table(std::string title, const std::vector<Week>& weeks,
                    const std::vector<WeekColumn>& columns, bool wide) {
  constexpr std::size_t kMonthAndDayLength = 5;
  std::string names;
  for (const WeekColumn& column : columns) names += right_aligned(column.name, column.width);
  TextRows rows = {table_heading(std::move(title), std::string(trimmed(names)))};
  for (const auto& [monday, totals] : weeks) {
    std::string figures;
    for (const WeekColumn& column : columns)
      figures += right_aligned(" " + column.text(totals), column.width);
    rows.push_back(stat_row(wide ? monday : monday.substr(monday.size() - kMonthAndDayLength),
                            std::string(trimmed(figures)), Tone::Text));
  }
  return rows;
}

// A game that is ranked by time has a fixed number of lines, so its length is given in pieces.
std::string game_length_text(const Score& score, bool with_unit) {
  const bool in_pieces = score.category.mode->ranking == Ranking::Time;
  const int length = in_pieces ? score.pieces : score.lines;
  if (!with_unit) return std::to_string(length);
  return std::to_string(length) + (in_pieces ? " pieces" : " lines");
}

const char* color_depth_name(ColorDepth depth) {
  switch (depth) {
    case ColorDepth::Sixteen: return "16";
    case ColorDepth::Indexed: return "256";
    case ColorDepth::TrueColor: return "truecolor";
    default: return "none";
  }
}

const char* glyph_set_name(Glyphs glyphs) {
  switch (glyphs) {
    case Glyphs::Ascii: return "ascii";
    case Glyphs::Unicode: return "unicode";
    default: return "the Linux console's";
  }
}

}  // namespace

TextRows summary_rows(const CategoryStats& stats) {
  TextRows rows = {stat_row("games", with_commas(stats.totals.games)),
                   stat_row("time played", time_played_text(stats.totals.time)),
                   stat_row("PPS", pps_text(stats.totals))};
  if (stats.category.mode->versus()) {
    rows.push_back(stat_row("APM", apm_text(stats.totals)));
    rows.push_back(stat_row("APP (attack/piece)", app_text(stats.totals)));
    rows.push_back(stat_row("DPM (dug/minute)", dpm_text(stats.totals)));
    const bool imported = !stats.category.source.empty();
    rows.push_back(stat_row(imported ? "won" : "won against bots", with_commas(stats.won)));
    rows.push_back(stat_row(imported ? "lost" : "lost to bots", with_commas(stats.lost)));
  }
  for (const std::size_t games : kAverageGameCounts) {
    if (const auto average = stats.average_of_last(games)) {
      rows.push_back(stat_row("average of " + std::to_string(games),
                              result_text(stats.category, *average, 2)));
    }
  }
  return rows;
}

TextRows personal_best_rows(const CategoryStats& stats, std::size_t max_count) {
  if (stats.personal_bests.empty()) return {};
  TextRows rows = {{}, heading_row("PERSONAL BESTS")};
  // The current best comes first, and is highlighted.
  Tone tone = kBestTone;
  for (const Score& best : latest_first(stats.personal_bests, max_count)) {
    rows.push_back(stat_row(day_played(best), ranked_result_text(best), tone));
    tone = Tone::Text;
  }
  return rows;
}

TextRows week_rows(const CategoryStats& stats, std::size_t max_count, int width) {
  const bool wide = width >= kMinWideWeeksWidth;
  std::vector<WeekColumn> columns;
  if (wide) columns.push_back({"games", 5, game_count_text});
  if (stats.category.mode->versus()) {
    columns.insert(columns.end(), {{"PPS", 5, pps_text},
                                   {"APM", 6, apm_text},
                                   {"APP", 5, app_text},
                                   {"DPM", 5, dpm_text},
                                   {"faults", 7, fault_rate_text}});
  } else {
    columns.push_back({"PPS", 6, pps_text});
    if (wide) columns.push_back({"KPP", 6, kpp_text});
    columns.push_back({"finesse faults", 16, fault_rate_text});
  }
  // Rules with buttons count no finesse faults.
  if (stats.category.rules->game->buttons) columns.pop_back();
  return week_table("WEEK OF", latest_first(stats.weeks, max_count), columns, wide);
}

TextRows attack_share_rows(const CategoryStats& stats, std::size_t max_count, int width) {
  const bool wide = width >= kMinWideWeeksWidth;
  std::vector<Week> weeks = latest_first(stats.weeks, max_count);
  std::erase_if(weeks, [](const Week& week) { return attack_with_source(week.totals) == 0; });
  if (weeks.empty()) return {};
  const auto share = [](AttackSource source) {
    return [source](const Totals& totals) {
      const std::int64_t rows = totals.attack_from[static_cast<int>(source)];
      return ratio_text(rows * 100, attack_with_source(totals), 0) + "%";
    };
  };
  const std::vector<WeekColumn> columns = {{"quad", 5, share(AttackSource::Quads)},
                                           {"spin", 5, share(AttackSource::Spins)},
                                           {"B2B", 5, share(AttackSource::BackToBack)},
                                           {"combo", 6, share(AttackSource::Combos)},
                                           {"PC", 5, share(AttackSource::PerfectClears)},
                                           {"other", 6, share(AttackSource::SmallClears)}};
  TextRows rows = {{}};
  append(rows, week_table(wide ? "ATTACK FROM" : "ATTACK", weeks, columns, wide));
  return rows;
}

TextRows fault_rows(const CategoryStats& stats, std::size_t max_count) {
  if (stats.faults.empty()) return {};
  TextRows rows = {{}, table_heading("COMMON FINESSE FAULTS", "times")};
  const std::size_t count = std::min(max_count, stats.faults.size());
  for (const auto& [position, times] : std::span(stats.faults).first(count))
    rows.push_back(stat_row(drop_position_text(position), std::to_string(times), Tone::Text));
  return rows;
}

TextRows score_rows(const std::vector<Score>& top_scores, int width, ScoreTable table) {
  const bool on_screen = table == ScoreTable::OnScreen;
  TextRows rows;
  for (const Score& score : top_scores) {
    const std::string rank = right_aligned(std::to_string(rows.size() + 1), 2);
    std::string columns = ranked_result_text(score);
    if (width >= kMinWideScoresWidth) {
      columns += right_aligned(game_length_text(score, !on_screen), kLengthColumnWidth);
      columns += right_aligned(day_played(score), kDateColumnWidth);
    }
    rows.push_back(stat_row(rank + (on_screen ? ".  " : " ") + score.player_name, columns));
  }
  return rows;
}

std::string score_headings(const Mode& mode, int width) {
  std::string headings = mode.ranking == Ranking::Time ? "TIME" : "SCORE";
  if (width >= kMinWideScoresWidth) {
    headings +=
        right_aligned(mode.ranking == Ranking::Time ? "PIECES" : "LINES", kLengthColumnWidth);
    headings += right_aligned("DATE", kDateColumnWidth);
  }
  return headings;
}

TextRows bot_record_rows(const Scores& scores) {
  TextRows rows;
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    const WinLoss& record = scores.record_against_bot(level);
    const std::string won = std::to_string(record.won) + " won";
    const std::string lost = right_aligned(std::to_string(record.lost), 4) + " lost";
    rows.push_back(stat_row("bot " + std::to_string(level), won + lost));
  }
  return rows;
}

TextRows display_info_rows(const Display& display) {
  const std::string term = environment("TERM");
  return {stat_row("TERM", term.empty() ? "unset" : term),
          stat_row("Colours", color_depth_name(display.color_depth)),
          stat_row("Glyphs", glyph_set_name(display.glyphs)),
          stat_row("Background", display.light_background ? "light" : "dark")};
}

TextRows keyboard_info_rows(std::string_view description, bool reports_releases) {
  return {stat_row("Keys", std::string(description)),
          stat_row("DAS, ARR", reports_releases ? "in effect" : "off in this terminal")};
}

}  // namespace blocks
