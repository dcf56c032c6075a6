#include "view/match_result.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "view/charts.hpp"
#include "view/findings.hpp"
#include "view/font.hpp"
#include "view/result_pages.hpp"
#include "view/standings.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// ---- What the screen says ----

// One statistic, with its value for each side.
struct VersusStat {
  const char* label;
  // The values are in thousandths, so that rates and counts can be drawn in the same way. That is
  // one digit more than is ever shown, so each rate is rounded correctly.
  std::array<std::int64_t, 2> thousandths;
  int decimals;

  std::string text(int side) const { return ratio_text(thousandths[side], 1000, decimals); }
};

std::vector<VersusStat> versus_stats(const Match& match) {
  constexpr Ms kPerSecond = 1000;
  constexpr Ms kPerMinute = 60 * kPerSecond;
  const Stats left = match.total(0);
  const Stats right = match.total(1);
  const auto count = [](const char* label, std::int64_t left_count, std::int64_t right_count) {
    return VersusStat{label, {1000 * left_count, 1000 * right_count}, 0};
  };
  const auto rate = [](std::int64_t total, Ms time, Ms unit) {
    return 1000 * total * unit / std::max(time, 1);
  };
  return {
      {"attack/min (APM)",
       {rate(left.attack, left.time, kPerMinute), rate(right.attack, right.time, kPerMinute)},
       1},
      {"pieces/s (PPS)",
       {rate(left.pieces, left.time, kPerSecond), rate(right.pieces, right.time, kPerSecond)},
       2},
      count("garbage sent", left.attack - left.cancelled, right.attack - right.cancelled),
      count("quads", left.clears[4], right.clears[4]),
      count(all_pieces_spin(*match.setup().rules) ? "spins" : "T-spins", left.spins, right.spins),
      count("best combo", left.best_combo, right.best_combo),
      count("cancelled", left.cancelled, right.cancelled)};
}

// The table has room for only some statistics, so it skips any count that is zero for both sides.
std::vector<VersusStat> stats_for_table(const Match& match) {
  constexpr std::size_t kMaxStats = 6;
  std::vector<VersusStat> stats = versus_stats(match);
  std::erase_if(stats, [](const VersusStat& stat) {
    const bool is_count = stat.decimals == 0;
    return is_count && stat.thousandths[0] == 0 && stat.thousandths[1] == 0;
  });
  if (stats.size() > kMaxStats) stats.resize(kMaxStats);
  return stats;
}

// Returns the player's record against this bot or this online opponent.
TextRows opponent_record_rows(const ResultsScene& result) {
  if (result.match.setup().has_sparring_bot()) return result.sparring_record;
  const std::optional<int> bot_level = result.match.setup().opponent_bot_level();
  if (!bot_level) return result.online_record;
  return {stat_row("your record", win_loss_text(result.scores.record_against_bot(*bot_level)))};
}

// Returns the rounds won by each side, with the larger number first, such as "2-1".
std::string round_score_text(const Match& match) {
  const auto [low, high] = std::minmax({match.wins(0), match.wins(1)});
  return std::to_string(high) + "-" + std::to_string(low);
}

// The large text at the top of the screen.
struct MatchBanner {
  std::string text;
  Tone tone = Tone::Good;
  // If the banner does not give the match's ending_title(), the caption below it does.
  bool is_ending_title = false;
};

// The pixel font has only capitals and a name may be too long for it, so the banner avoids the
// names of bots and online players.
MatchBanner match_banner(const ResultsScene& result) {
  const Match& match = result.match;
  const Setup& setup = match.setup();
  const bool shared_keyboard = !setup.online && setup.players.back().human();
  if (shared_keyboard || !match.leader())
    return {.text = ending_title(match), .is_ending_title = true};
  if (result.watched) return {.text = "MATCH OVER"};
  if (match.leader() == 0)
    return {.text = "YOU WIN", .is_ending_title = is_addressed_as_you(setup, 0)};
  if (match.sides() == 2) return {.text = "YOU LOSE", .tone = Tone::Bad};
  return {.text = std::to_string(final_place(match, 0)) + " OF " + std::to_string(match.sides()),
          .tone = Tone::Accent};
}

// ---- Layout ----

constexpr int kMaxStandingsWidth = 76;

struct MatchResultMetrics {
  int max_width;
  int banner_height;
  // This many blank rows go above the banner, and again below it.
  int banner_gap;
  // The table starts with the players' names, in a part of this height.
  int names_height;
  FontSize value_font;
  int value_width;
  // This many blank rows go below each statistic.
  int stat_gap;

  int rows_per_stat() const { return height_of(value_font) + stat_gap; }
};

MatchResultMetrics match_result_metrics_for(Size window) {
  constexpr int kMinRowsForStatGaps = 56;
  if (scale_for_pages(window) == Scale::Normal) {
    return {.max_width = 76,
            .banner_height = 5,
            .banner_gap = 1,
            .names_height = 1,
            .value_font = FontSize::Text,
            .value_width = 7,
            .stat_gap = 0};
  }
  return {.max_width = 160,
          .banner_height = 10,
          .banner_gap = 2,
          .names_height = 2,
          .value_font = FontSize::Small,
          .value_width = 20,
          .stat_gap = window.rows >= kMinRowsForStatGaps ? 1 : 0};
}

// The parts of the screen, from top to bottom. The table and the coach's panel include their
// frames.
struct MatchResultLayout {
  Rect banner;
  Rect table;
  Rect coach;
  int record_row = 0;
  int keys_row = 0;
};

MatchResultLayout lay_out_match_result(Size window, const MatchResultMetrics& metrics,
                                       int table_rows) {
  constexpr int kFooterRows = 2;
  constexpr int kSideMargin = 2;
  const int table_height = table_rows + kFrameBorderRows;
  const int min_height = metrics.banner_height + table_height + kCoachPanelHeight + kFooterRows;
  const int banner_gap = std::clamp((window.rows - min_height) / 2, 0, metrics.banner_gap);
  const int height = min_height + 2 * banner_gap;
  Rect area = Rect::of(window)
                  .middle_columns(std::min(window.columns - 2 * kSideMargin, metrics.max_width))
                  .middle_rows(height);

  MatchResultLayout layout;
  area.take_top(banner_gap);
  layout.banner = area.take_top(metrics.banner_height);
  area.take_top(banner_gap);
  layout.table = area.take_top(table_height);
  layout.coach = area.take_top(kCoachPanelHeight);
  layout.record_row = area.take_top(1).y;
  layout.keys_row = area.take_top(1).y;
  return layout;
}

// ---- Drawing ----

Style side_style(const Theme& theme, int side) {
  return theme.piece_text_style(cell_of(side == 0 ? Shape::I : Shape::L));
}

Align side_alignment(int side) { return side == 0 ? Align::Left : Align::Right; }

// The label is in the middle and the values are at the edges. Each side's bar grows from the label
// towards its value.
void draw_versus_stat(Canvas& canvas, const Theme& theme, Rect area,
                      const MatchResultMetrics& metrics, const VersusStat& stat) {
  constexpr int kLabelWidth = 20;
  const Rect middle_row = area.middle_rows(1);
  draw_rows(canvas, theme, middle_row, {centred_row(stat.label, Tone::Dim)});

  Rect between_values = middle_row.inset(metrics.value_width, 0);
  const int max_length = (between_values.width - kLabelWidth) / 2;
  const Rect left_bar_area = between_values.take_left(max_length);
  const Rect right_bar_area = between_values.take_right(max_length);
  const std::int64_t max_value =
      std::max({stat.thousandths[0], stat.thousandths[1], std::int64_t{1}});

  for (int side = 0; side < 2; ++side) {
    const std::int64_t value = stat.thousandths[side];
    const auto length = static_cast<int>((value * max_length + max_value - 1) / max_value);
    const Rect bar =
        side == 0 ? left_bar_area.last_columns(length) : right_bar_area.columns(0, length);
    draw_bar(canvas, bar, length, length, side_style(theme, side));
    draw_large_text(canvas, theme, area, stat.text(side),
                    theme.style(value == max_value ? Tone::Strong : Tone::Dim), metrics.value_font,
                    side_alignment(side));
  }
}

void draw_versus_table(Canvas& canvas, const Theme& theme, Rect area,
                       const MatchResultMetrics& metrics, const Setup& setup,
                       const std::vector<VersusStat>& stats) {
  const Rect names = area.take_top(metrics.names_height);
  for (int side = 0; side < 2; ++side) {
    draw_large_text(canvas, theme, names, setup.name_of(side), side_style(theme, side),
                    FontSize::Text, side_alignment(side));
  }
  for (const VersusStat& stat : stats) {
    draw_versus_stat(canvas, theme, area.take_top(height_of(metrics.value_font)), metrics, stat);
    area.take_top(metrics.stat_gap);
  }
}

// The page of details has a column for each side.
Page match_result_page(const ResultsScene& result, const TextRows& keys, Size window) {
  constexpr int kPreferredWidth = 44;
  constexpr int kMaxNameColumns = 12;
  constexpr int kMinNameColumns = 7;
  const Match& match = result.match;
  Page page{.title = ending_title(match) + " " + round_score_text(match),
            .key_hints = keys,
            .width = Page::fit_width(window, kPreferredWidth)};

  const std::string left_name = clipped_to_width(match.setup().name_of(0), kMaxNameColumns);
  const std::string right_name = clipped_to_width(
      match.setup().name_of(1), page.width < kPreferredWidth ? kMinNameColumns : kMaxNameColumns);
  const int right_width = std::max(text_width(right_name), kMinNameColumns) + 1;
  page.header = {centred_row(ending_reason(match), Tone::Dim),
                 stat_row("", left_name + right_aligned(right_name, right_width))};
  append(page.header, result.online_record);

  for (const VersusStat& stat : versus_stats(match)) {
    page.body.push_back(
        stat_row(stat.label, stat.text(0) + right_aligned(stat.text(1), right_width)));
  }
  // The record against an online opponent is already in the header.
  if (result.online_record.empty()) append(page.body, opponent_record_rows(result));
  append(page.body, closing_detail_rows(result, keys, page.width));
  return page;
}

Page standings_page(const ResultsScene& result, const TextRows& keys, Size window) {
  constexpr int kPreferredWidth = 68;
  Page page{.title = ending_title(result.match),
            .header = result.online_record,
            .key_hints = keys,
            .width = Page::fit_width(window, kPreferredWidth)};
  page.body = standings_rows(result.match, page.width);
  append(page.body, closing_detail_rows(result, keys, page.width));
  return page;
}

}  // namespace

void draw_match_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                       const TextRows& keys, int& scroll) {
  const Match& match = result.match;
  const Size window = canvas.size();
  const bool many = match.sides() > 2;
  if (result.show_details || scale_for_pages(window) == Scale::Half) {
    const auto page_of = many ? standings_page : match_result_page;
    page_of(result, keys, window).draw(canvas, theme, scroll);
    return;
  }
  const std::vector<VersusStat> stats = stats_for_table(match);
  MatchResultMetrics metrics = match_result_metrics_for(window);
  if (many) metrics.max_width = kMaxStandingsWidth;
  const int table_rows =
      many ? 1 + match.sides()
           : metrics.names_height + static_cast<int>(stats.size()) * metrics.rows_per_stat();
  const MatchResultLayout layout = lay_out_match_result(window, metrics, table_rows);

  const MatchBanner banner = match_banner(result);
  draw_large_text(canvas, theme, layout.banner, banner.text, theme.style(banner.tone),
                  FontSize::Large, Align::Centre);

  // The caption is written on the top border of the table.
  const Rect table = draw_frame(canvas, theme, layout.table);
  std::string caption = round_score_text(match) + " · " + ending_reason(match);
  if (!banner.is_ending_title) caption = ending_title(match) + " " + caption;
  if (many) caption = banner.is_ending_title ? "STANDINGS" : ending_title(match);
  draw_rows(canvas, theme, table.row(-1), {centred_row(" " + caption + " ", Tone::Dim)});
  if (many) {
    draw_rows(canvas, theme, table, standings_rows(match, table.width));
  } else {
    draw_versus_table(canvas, theme, table, metrics, match.setup(), stats);
  }

  draw_coach_panel(canvas, theme, layout.coach, result.advice);
  TextRows record = opponent_record_rows(result);
  if (result.save_failed) record.insert(record.begin(), {std::string(kReplayNotSaved), Tone::Warn});
  draw_hint_line(canvas, theme, layout.record_row, record);
  draw_hint_line(canvas, theme, layout.keys_row, keys);
}

}  // namespace blocks
