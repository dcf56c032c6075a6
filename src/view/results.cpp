#include "view/results.hpp"

#include <algorithm>

#include "view/charts.hpp"
#include "view/effects.hpp"
#include "view/font.hpp"
#include "view/splits.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

using std::to_string;

// ---- Layout ----

struct ResultsMetrics {
  int max_width;
  int max_height;
  // This many blank rows go above the title line, and again below the headline.
  int spacing;
  int headline_height;
  // This many columns separate the large result from the text on its right.
  int headline_gap;
  // That text may extend this many columns beyond the right end of the title line.
  int headline_overhang;
  // This is the height of the panel of statistics, including its frame.
  int stats_height;
  // If this is true, the statistics are half as wide and the pace chart goes beside them.
  bool pace_beside_stats = false;
  // These say whether the rank and the statistics are drawn in the pixel font.
  bool large_rank = false;
  bool large_stats = false;
};

ResultsMetrics results_metrics_for(Size window) {
  constexpr int kMinRowsForLargeStats = 52;
  if (scale_for_pages(window) == Scale::Normal) {
    return {.max_width = 92,
            .max_height = 24,
            .spacing = 0,
            .headline_height = 3,
            .headline_gap = 4,
            .headline_overhang = 0,
            .stats_height = 5};
  }
  const bool large_stats = window.rows >= kMinRowsForLargeStats;
  return {.max_width = 172,
          .max_height = 59,
          .spacing = 1,
          .headline_height = 10,
          .headline_gap = 8,
          .headline_overhang = 4,
          .stats_height = large_stats ? 17 : 11,
          .pace_beside_stats = true,
          .large_rank = true,
          .large_stats = large_stats};
}

// The parts of the screen, from top to bottom. The area of a panel includes its frame.
struct ResultsLayout {
  Rect title;
  Rect headline;
  Rect splits;
  Rect progress;
  Rect stats;
  // The pace chart has no area of its own unless the metrics put it beside the statistics.
  Rect pace;
  Rect coach;
  Rect footnote;
  Rect keys;
  // In a short window, the footnote is written on the bottom border of the coach's panel.
  bool footnote_on_border = false;
};

ResultsLayout lay_out_results(Size window, const ResultsMetrics& metrics) {
  constexpr int kTextMargin = 2;
  constexpr int kMinRowsForFootnoteRow = 24;
  Rect area = Rect::of(window)
                  .middle_columns(std::min(window.columns - 2, metrics.max_width))
                  .middle_rows(std::min(window.rows, metrics.max_height));
  ResultsLayout layout;

  area.take_top(metrics.spacing);
  layout.title = area.take_top(1).inset(kTextMargin, 0);
  area.take_top(1);
  layout.headline = area.take_top(metrics.headline_height).inset(kTextMargin, 0);
  area.take_top(metrics.spacing);

  layout.keys = area.take_bottom(1);
  layout.footnote = area.last_rows(1).inset(kTextMargin, 0);
  layout.footnote_on_border = window.rows < kMinRowsForFootnoteRow;
  if (!layout.footnote_on_border) area.take_bottom(1);

  // The panels have an even width, so that they divide into two equal halves with a gap between.
  area.take_right(area.width % 2);
  const int half_width = area.width / 2 - 1;
  layout.coach = area.take_bottom(kCoachPanelHeight);
  layout.stats = area.take_bottom(metrics.stats_height);
  if (metrics.pace_beside_stats) {
    layout.pace = layout.stats.take_right(half_width);
    layout.stats.width = half_width;
  }
  layout.splits = area.take_left(half_width);
  layout.progress = area.take_right(half_width);
  return layout;
}

// ---- Comparisons with other games ----

// Formats the size of a difference between two results, without its sign.
std::string difference_text(const Match& match, std::int64_t difference) {
  return seconds_or_points(match, std::abs(difference)) + (ranked_by_time(match) ? " s" : "");
}

// A sentence that compares the game with another game. The first part of the row gives the
// difference, and the second part names the other game.
struct GameComparison {
  TextRow row{};
  bool beat_other_game = false;
};

GameComparison compare_with_race_opponent(const Match& match, const Stats& race_opponent) {
  if (match.game().ending() == Ending::ToppedOut)
    return {.row = {"The replay went the distance", Tone::Dim}};
  const Stats stats = match.total();
  const std::int64_t lead =
      ranked_by_time(match) ? race_opponent.time - stats.time : stats.score - race_opponent.score;
  const std::string difference = difference_text(match, lead);
  if (lead > 0) {
    return {.row = {difference + " ahead of", Tone::Good, " the replay", Tone::Dim},
            .beat_other_game = true};
  }
  return {.row = {lead == 0 ? "Level with" : difference + " behind", Tone::Text, " the replay",
                  Tone::Dim}};
}

// Compares the game with the replay that it raced, or else with the best of the other games.
GameComparison compare_with_best(const ResultsScene& result) {
  const Match& match = result.match;
  if (result.race_opponent) return compare_with_race_opponent(match, *result.race_opponent);

  const std::vector<Score> top_ten = result.scores.top(category_of(match.setup()));
  const bool ranks_first = result.rank() == 1;
  const std::size_t best_index = ranks_first ? 1 : 0;
  if (best_index >= top_ten.size() || !top_ten[best_index].can_be_personal_best())
    return {.row = {ranks_first ? "The first of its kind" : "", Tone::Dim}};
  const Score& best = top_ten[best_index];
  if (!result.ranked) return {.row = {"Your best is " + ranked_result_text(best), Tone::Dim}};

  const Stats stats = match.total();
  const std::int64_t lead =
      ranked_by_time(match) ? best.time - stats.time : stats.score - best.score;
  const std::string difference = difference_text(match, lead);
  if (ranks_first) {
    return {.row = {difference + (ranked_by_time(match) ? " faster" : " more"), Tone::Good,
                    " than on " + date_text(best.date), Tone::Dim},
            .beat_other_game = true};
  }
  return {.row = {lead == 0 ? "Level with" : difference + " behind", Tone::Text,
                  " your best of " + ranked_result_text(best), Tone::Dim}};
}

// Returns up to `max_games` of the latest games in this game's category, the oldest first.
std::vector<Score> latest_games(const ResultsScene& result, int max_games) {
  std::vector<Score> games = result.scores.recent(category_of(result.match.setup()));
  if (std::ssize(games) > max_games) games.erase(games.begin(), games.end() - max_games);
  return games;
}

// Returns a blank row if there are fewer than two games to average.
TextRow recent_average_row(const ResultsScene& result) {
  constexpr int kMaxGamesAveraged = 12;
  const std::vector<Score> games = latest_games(result, kMaxGamesAveraged);
  if (games.size() < 2) return {};
  std::int64_t sum = 0;
  for (const Score& game : games) sum += ranked_by_time(result.match) ? game.time : game.score;
  const std::string average =
      result_text(category_of(result.match.setup()), sum / std::ssize(games), 2);
  return {"last " + to_string(games.size()) + " average " + average, Tone::Dim};
}

// ---- The title line and the headline ----

// Returns a label such as "NEW BEST", "RANK 3" or "unranked", or an empty string if none applies.
std::string rank_label(const ResultsScene& result) {
  const Setup& setup = result.match.setup();
  if (const int rank = result.rank(); rank > 0) return rank_text(category_of(setup), rank);
  if (result.ranked || setup.mode->ranking == Ranking::None) return "";
  return "unranked";
}

Tone rank_tone(const ResultsScene& result) { return result.new_best() ? Tone::Warn : Tone::Accent; }

// Returns the time or the score, whichever the mode is ranked by.
std::string headline_text(const Match& match) {
  const Stats stats = match.total();
  return ranked_by_time(match) ? short_clock_text(stats.time, 3) : to_string(stats.score);
}

Tone headline_tone(const ResultsScene& result) {
  if (result.new_best()) return Tone::Warn;
  const bool missed_goal =
      ranked_by_time(result.match) && result.match.game().ending() != Ending::Goal;
  return missed_goal ? Tone::Dim : Tone::Strong;
}

// The title line has the category on the left, and how the game ended on the right.
void draw_title_line(Canvas& canvas, const Theme& theme, Rect line, const Match& match) {
  const bool topped_out = match.game().ending() == Ending::ToppedOut;
  const TextRow ending = {ending_title(match), topped_out ? Tone::Bad : Tone::Good,
                          " · " + ending_reason(match), Tone::Dim};
  draw_rows(canvas, theme, line.take_right(text_width(ending.first + ending.second)), {ending});
  line.take_right(2);
  draw_rows(canvas, theme, line, {{category_name(category_of(match.setup())), Tone::Dim}});
}

// Draws the rank and the player's name at the top of the area, and removes their rows from it.
void draw_rank_and_player(Canvas& canvas, const Theme& theme, Rect& area,
                          const ResultsMetrics& metrics, const ResultsScene& result) {
  const std::string label = rank_label(result);
  const Style rank_style = theme.style(rank_tone(result));
  const bool in_top_ten = result.rank() > 0;
  int x = area.x;
  if (in_top_ten && metrics.large_rank) {
    const Rect label_area =
        draw_large_text(canvas, theme, area, label, rank_style, FontSize::Medium);
    area.take_top(label_area.height + 1);
  } else if (in_top_ten) {
    x = canvas.text(x, area.y, " " + label + " ", rank_style.with(kReverse)) + 2;
  } else if (!label.empty()) {
    x = canvas.text(x, area.y, label, theme.style(Tone::Dim)) + 2;
  }
  if (!result.player_name.empty()) {
    x = canvas.text(x, area.y, "by ", theme.style(Tone::Dim));
    x = canvas.text(x, area.y, result.player_name, theme.style(Tone::Strong));
  }
  const bool used_top_row = x > area.x;
  if (used_top_row) area.take_top(1);
}

// The headline is the result in large digits, with the rank and the comparisons on its right.
void draw_headline(Canvas& canvas, const Theme& theme, Rect area, const ResultsMetrics& metrics,
                   const ResultsScene& result) {
  const Rect digits = draw_large_text(canvas, theme, area.columns(0, area.width * 3 / 5),
                                      headline_text(result.match),
                                      theme.style(headline_tone(result)), FontSize::Large);
  area.take_left(digits.width + metrics.headline_gap);
  area.width += metrics.headline_overhang;
  draw_rank_and_player(canvas, theme, area, metrics, result);
  draw_rows(canvas, theme, area, {compare_with_best(result).row, recent_average_row(result)});
}

// ---- Statistics and charts ----

TextRows game_stat_rows(const Match& match) {
  const Stats stats = match.total();
  // The headline shows the time or the score, so the list starts with the other.
  return {ranked_by_time(match) ? stat_row("score", to_string(stats.score))
                                : stat_row("time", clock_text(stats.time, 1)),
          stat_row("lines", to_string(stats.lines)),
          stat_row("pieces", to_string(stats.pieces)),
          stat_row("pieces/s", pace_text(stats)),
          stat_row("keys/piece", ratio_text(stats.keys, stats.pieces, 2)),
          stat_row("faults", to_string(stats.finesse_faults)),
          stat_row("singles", to_string(stats.clears[1])),
          stat_row("doubles", to_string(stats.clears[2])),
          stat_row("triples", to_string(stats.clears[3])),
          stat_row("quads", to_string(stats.clears[4])),
          stat_row("T-spins", to_string(stats.spins)),
          stat_row("best combo", to_string(stats.best_combo))};
}

// The statistics form a grid, which is filled one column at a time.
void draw_stats_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsMetrics& metrics,
                      const Match& match) {
  constexpr int kStatsPerColumn = 3;
  constexpr int kColumnGap = 2;
  const Rect area = draw_frame(canvas, theme, frame, "THIS GAME");
  const TextRows stats = game_stat_rows(match);
  const int column_count = static_cast<int>(stats.size()) / kStatsPerColumn;
  const int column_spacing = (area.width + kColumnGap) / column_count;

  for (int index = 0; index < column_count; ++index) {
    Rect column = area.columns(index * column_spacing, column_spacing - kColumnGap);
    for (int row = 0; row < kStatsPerColumn; ++row) {
      const TextRow& stat = stats[index * kStatsPerColumn + row];
      if (metrics.large_stats) {
        column.take_top(1);
        const Rect label = column.take_top(1);
        canvas.text(label.x, label.y, stat.first, theme.style(Tone::Dim));
        draw_large_text(canvas, theme, column.take_top(height_of(FontSize::Small)), stat.second,
                        theme.style(Tone::Strong), FontSize::Small);
      } else {
        draw_rows(canvas, theme, column.take_top(1), {stat});
      }
    }
  }
}

// Divides the game into equal intervals, and returns the pace of each in hundredths of a piece a
// second.
std::vector<std::int64_t> pace_by_interval(const std::vector<Ms>& lock_times, Ms duration,
                                           int intervals) {
  std::vector<std::int64_t> pieces(intervals);
  for (const Ms time : lock_times) ++pieces[std::int64_t{time} * intervals / (duration + 1)];
  std::vector<std::int64_t> paces;
  paces.reserve(intervals);
  for (const std::int64_t count : pieces)
    paces.push_back(count * 100 * 1000 * intervals / duration);
  return paces;
}

void draw_pace_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsScene& result) {
  constexpr int kAxisWidth = 5;
  constexpr int kMinBarWidth = 3;
  constexpr int kPiecesPerBar = 5;
  const Rect area = draw_frame(canvas, theme, frame, "PIECES A SECOND");
  const std::vector<Ms>& lock_times = result.splits.lock_times;
  const Ms duration = std::max(result.match.time(), 1);

  const int plot_width = std::max(area.width - kAxisWidth, kMinBarWidth);
  const int preferred_bars =
      std::clamp(static_cast<int>(lock_times.size()) / kPiecesPerBar, 1, plot_width / kMinBarWidth);
  // A bar is a whole number of columns wide, so it may take a few more bars to fill the plot.
  const int bar_width = plot_width / preferred_bars;
  draw_chart(canvas, theme, area,
             {.kind = ChartData::Kind::Bars,
              .values = pace_by_interval(lock_times, duration, plot_width / bar_width),
              .format_value = [](std::int64_t pace) { return ratio_text(pace, 100, 1); },
              .first_label = "0:00",
              .last_label = clock_text(duration, 0)});
}

// Draws the charts of recent games and of this game's pace. If the layout has room for only one,
// it shows the recent games as soon as there are two of them.
void draw_chart_panels(Canvas& canvas, const Theme& theme, const ResultsLayout& layout,
                       const ResultsMetrics& metrics, const ResultsScene& result) {
  constexpr int kMaxGamesCharted = 30;
  constexpr int kFrameAndAxisWidth = 13;
  const std::vector<Score> games =
      latest_games(result, std::min(kMaxGamesCharted, layout.progress.width - kFrameAndAxisWidth));
  const bool has_trend = games.size() >= 2;
  if (!has_trend && !metrics.pace_beside_stats) {
    draw_pace_panel(canvas, theme, layout.progress, result);
    return;
  }
  const std::string title = has_trend ? "LAST " + to_string(games.size()) + " GAMES" : "PROGRESS";
  draw_progress_chart(canvas, theme, draw_frame(canvas, theme, layout.progress, title), games);
  if (metrics.pace_beside_stats) draw_pace_panel(canvas, theme, layout.pace, result);
}

// ---- The rest of the screen ----

// Returns the seed, preceded by the level and the number of perfect clears if they fit.
std::string seed_and_details(const Match& match, int max_width) {
  std::string text = "seed " + to_string(match.setup().seed);
  const auto prepend_if_it_fits = [&](const std::string& detail) {
    const std::string longer = detail + " · " + text;
    if (text_width(longer) <= max_width) text = longer;
  };
  if (!match.setup().mode->level_fixed)
    prepend_if_it_fits("level " + to_string(match.game().engine().level()));
  if (match.total().perfect_clears > 0)
    prepend_if_it_fits(count_with_noun(match.total().perfect_clears, "perfect clear"));
  return text;
}

// The footnote has the name of the replay on the left and the seed on the right.
void draw_footnote(Canvas& canvas, const Theme& theme, const ResultsLayout& layout,
                   const ResultsScene& result) {
  constexpr int kMinGap = 6;
  const std::string name(result.save_failed ? kReplayNotSaved : result.replay_name);
  const std::string details =
      seed_and_details(result.match, layout.footnote.width - text_width(name) - kMinGap);
  const std::string padding = layout.footnote_on_border ? " " : "";
  draw_rows(canvas, theme, layout.footnote,
            {stat_row(padding + name + padding, padding + details + padding, Tone::Dim)});
}

void draw_confetti(Canvas& canvas, const Theme& theme, Ms age) {
  // The bursts go off in this order. Each number is a position in tenths of the window's width.
  constexpr std::array kBurstPositions = {1, 5, 9, 3, 7};
  constexpr Ms kBurstInterval = 150;
  constexpr Ms kLastBurstStart = kBurstInterval * static_cast<int>(kBurstPositions.size() - 1);
  const Size window = canvas.size();
  Ms burst_age = age;
  for (const int tenths : kBurstPositions) {
    if (burst_age < 0) return;
    const Burst burst{.from = {window.columns * tenths / 10, window.rows / 4},
                      .count = window.columns / 2,
                      .reach = window.columns / 4,
                      .life = kConfettiTime - kLastBurstStart};
    draw_burst(canvas, theme, burst, burst_age);
    burst_age -= kBurstInterval;
  }
}

// ---- The scrolling page for a small window ----

TextRows results_page_header(const ResultsScene& result, int width) {
  const Match& match = result.match;
  TextRows rows = {centred_row(ending_reason(match), Tone::Dim),
                   ranked_by_time(match) ? stat_row("TIME", headline_text(match))
                                         : stat_row("SCORE", with_commas(match.total().score))};
  if (const std::string label = rank_label(result); !label.empty())
    rows.push_back(
        {label, rank_tone(result), result.player_name, Tone::Strong, TextRow::Align::Justified});

  // An improvement such as "0.35 s faster" is clear without naming the other game, so the name is
  // dropped if it would need a second row.
  const GameComparison comparison = compare_with_best(result);
  std::string sentence = comparison.row.first + comparison.row.second;
  if (comparison.beat_other_game && text_width(sentence) > width) sentence = comparison.row.first;
  append(rows, wrapped_rows(sentence, width, comparison.row.first_tone));
  rows.emplace_back();
  return rows;
}

Page results_page(const ResultsScene& result, const TextRows& keys, Size window) {
  constexpr int kPreferredWidth = 40;
  const Match& match = result.match;
  Page page{.title = ending_title(match),
            .key_hints = keys,
            .width = Page::fit_width(window, kPreferredWidth)};
  page.header = results_page_header(result, page.width);
  page.body = advice_rows(result, page.width);
  page.body.emplace_back();
  append(page.body, game_stat_rows(match));
  append(page.body, split_rows(result));
  page.body.push_back(stat_row("seed", to_string(match.setup().seed)));
  append(page.body, saved_as_rows(result, page.width));
  // The line of key hints is too short for every key, so the body lists them all.
  append(page.body, keys);
  return page;
}

}  // namespace

int ResultsScene::rank() const {
  const std::vector<Score> top_ten = scores.top(category_of(match.setup()));
  for (int i = 0; i < std::ssize(top_ten); ++i) {
    if (top_ten[i].replay_name == replay_name && top_ten[i].can_be_personal_best()) return i + 1;
  }
  return 0;
}

bool ResultsScene::new_best() const { return rank() == 1 && !match.setup().seed_chosen; }

void draw_solo_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                      const TextRows& keys, int& scroll) {
  const Size window = canvas.size();
  if (scale_for_pages(window) == Scale::Half) {
    results_page(result, keys, window).draw(canvas, theme, scroll);
    return;
  }
  const ResultsMetrics metrics = results_metrics_for(window);
  const ResultsLayout layout = lay_out_results(window, metrics);
  draw_title_line(canvas, theme, layout.title, result.match);
  draw_headline(canvas, theme, layout.headline, metrics, result);
  draw_splits_panel(canvas, theme, layout.splits, result);
  draw_chart_panels(canvas, theme, layout, metrics, result);
  draw_stats_panel(canvas, theme, layout.stats, metrics, result.match);
  draw_coach_panel(canvas, theme, layout.coach, result);
  draw_footnote(canvas, theme, layout, result);
  draw_hint_line(canvas, theme, layout.keys.y, keys);
  if (result.new_best() && theme.shows_effects()) draw_confetti(canvas, theme, result.screen_age);
}

void draw_progress_chart(Canvas& canvas, const Theme& theme, Rect area,
                         const std::vector<Score>& games) {
  const auto draw_message = [&](const char* first_line, const char* second_line) {
    draw_rows(canvas, theme, area.middle_rows(2),
              {centred_row(first_line, Tone::Dim), centred_row(second_line, Tone::Dim)});
  };
  if (games.empty()) {
    draw_message("Ranked games are charted here,", "from your second on");
    return;
  }
  if (games.size() == 1) {
    draw_message("One more game, and your", "progress is charted here");
    return;
  }
  const Category& category = games.front().category;
  ChartData chart{
      .format_value = [&](std::int64_t value) { return result_text(category, value, 1); },
      .first_label = date_text(games.front().date),
      .last_label = "latest",
      .lowest_is_best = category.mode->ranking == Ranking::Time};
  for (const Score& game : games)
    chart.values.push_back(category.mode->ranking == Ranking::Time ? game.time : game.score);
  draw_chart(canvas, theme, area, chart);
}

bool ranked_by_time(const Match& match) { return match.setup().mode->ranking == Ranking::Time; }

std::string seconds_or_points(const Match& match, std::int64_t amount) {
  return ranked_by_time(match) ? ratio_text(amount, 1000, 2) : with_commas(amount);
}

void draw_coach_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsScene& result) {
  const Rect inside = draw_frame(canvas, theme, frame, "COACH");
  const int visible_rows = std::min(static_cast<int>(result.advice.size()), inside.height);
  draw_rows(canvas, theme, inside.middle_rows(visible_rows), result.advice);

  const auto has_cost = [](const TextRow& row) { return !row.second.empty(); };
  if (std::any_of(result.advice.begin(), result.advice.end(), has_cost)) {
    constexpr std::string_view kCostHeading = " COST ";
    canvas.text(inside.right() - text_width(kCostHeading), frame.y, kCostHeading,
                theme.style(Tone::Dim));
  }
}

TextRows advice_rows(const ResultsScene& result, int width) {
  TextRows rows;
  for (const TextRow& row : result.advice)
    append(rows, wrapped_rows(row.first, width, row.first_tone));
  return rows;
}

TextRows saved_as_rows(const ResultsScene& result, int width) {
  if (result.save_failed) return {{}, {std::string(kReplayNotSaved), Tone::Warn}, {}};
  if (result.replay_name.empty()) return {TextRow{}};
  std::string name(result.replay_name);
  // A name has no spaces, so a name that is too wide gets one after its last hyphen to wrap at.
  if (text_width(name) > width) name.insert(name.rfind('-') + 1, " ");
  TextRows rows = {{}, {"SAVED AS", Tone::Dim}};
  append(rows, wrapped_rows(name, width, Tone::Text));
  rows.emplace_back();
  return rows;
}

}  // namespace blocks
