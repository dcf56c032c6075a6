#include "view/results.hpp"

#include <algorithm>

#include "view/charts.hpp"
#include "view/effects.hpp"
#include "view/findings.hpp"
#include "view/font.hpp"
#include "view/piece_counts.hpp"
#include "view/result_pages.hpp"
#include "view/splits.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

using std::to_string;

// ---- Layout ----

struct ResultsMetrics {
  int max_width;
  int max_height;
  // This many blank rows go above the title line, and above and below the leading figures.
  int spacing;
  int headline_height;
  // This many columns separate the large result from the text on its right.
  int headline_gap;
  // That text may extend this many columns beyond the right end of the title line.
  int headline_overhang;
  int max_charts;
  FontSize rank_font;
  FontSize figure_font;
};

ResultsMetrics results_metrics_for(Size window) {
  if (scale_for_pages(window) == Scale::Normal) {
    return {.max_width = 92,
            .max_height = 24,
            .spacing = 0,
            .headline_height = 3,
            .headline_gap = 4,
            .headline_overhang = 0,
            .max_charts = 2,
            .rank_font = FontSize::Text,
            .figure_font = FontSize::Text};
  }
  return {.max_width = 172,
          .max_height = 48,
          .spacing = 1,
          .headline_height = 10,
          .headline_gap = 8,
          .headline_overhang = 4,
          .max_charts = 3,
          .rank_font = FontSize::Medium,
          .figure_font = FontSize::Small};
}

// The parts of the screen, from top to bottom. The area of a panel includes its frame.
struct ResultsLayout {
  Rect title;
  Rect warning;
  Rect headline;
  Rect figures;
  Rect charts;
  Rect coach;
  Rect keys;
};

ResultsLayout lay_out_results(Size window, const ResultsMetrics& metrics) {
  constexpr int kTextMargin = 2;
  constexpr int kMinRowsForHeadlineGap = 24;
  // The panel of figures has two borders, a row of labels and a row of clears.
  constexpr int kFigurePanelTextRows = 4;
  Rect area = Rect::of(window)
                  .middle_columns(std::min(window.columns - 2, metrics.max_width))
                  .middle_rows(std::min(window.rows, metrics.max_height));
  ResultsLayout layout;

  area.take_top(metrics.spacing);
  layout.title = area.take_top(1).inset(kTextMargin, 0);
  layout.warning = area.take_top(1).inset(kTextMargin, 0);
  layout.headline = area.take_top(metrics.headline_height).inset(kTextMargin, 0);
  if (window.rows >= kMinRowsForHeadlineGap) area.take_top(1);
  layout.figures =
      area.take_top(kFigurePanelTextRows + height_of(metrics.figure_font) + 2 * metrics.spacing);
  layout.keys = area.take_bottom(1);
  layout.coach = area.take_bottom(kCoachPanelHeight);
  layout.charts = area;
  return layout;
}

// ---- The title line and the headline ----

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
  if (in_top_ten && metrics.rank_font != FontSize::Text) {
    const Rect label_area =
        draw_large_text(canvas, theme, area, label, rank_style, metrics.rank_font);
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
  const Style style = theme.style(result.new_best() ? Tone::Warn : Tone::Strong);
  const Rect digits = draw_large_text(canvas, theme, area.columns(0, area.width * 3 / 5),
                                      headline_text(result.match), style, FontSize::Large);
  area.take_left(digits.width + metrics.headline_gap);
  area.width += metrics.headline_overhang;
  if (missed_goal(result.match)) {
    draw_rows(canvas, theme, area,
              {{goal_progress_text(result.match), Tone::Strong}, comparison_row(result)});
    return;
  }
  draw_rank_and_player(canvas, theme, area, metrics, result);
  draw_rows(canvas, theme, area, {comparison_row(result), recent_average_row(result)});
}

// ---- Figures and charts ----

// The mode's leading figures stand side by side, each above its label. The clears go below them.
void draw_figures_panel(Canvas& canvas, const Theme& theme, Rect frame,
                        const ResultsMetrics& metrics, const Match& match) {
  Rect area = draw_frame(canvas, theme, frame, "THIS GAME");
  const Rect clears = area.take_bottom(1);
  draw_rows(canvas, theme, clears, {centred_row(clears_text(match, clears.width))});

  area.take_top(metrics.spacing);
  const TextRows figures = leading_figures(match);
  const int column_width = area.width / static_cast<int>(figures.size());
  for (const TextRow& figure : figures) {
    Rect column = area.take_left(column_width);
    draw_large_text(canvas, theme, column.take_top(height_of(metrics.figure_font)), figure.second,
                    theme.style(Tone::Strong), metrics.figure_font, Align::Centre);
    draw_rows(canvas, theme, column, {centred_row(figure.first, Tone::Dim)});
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
  const Rect area = draw_frame(canvas, theme, frame, "PIECES PER SECOND");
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

void draw_recent_games_panel(Canvas& canvas, const Theme& theme, Rect frame,
                             const ResultsScene& result) {
  constexpr int kMaxGamesCharted = 30;
  constexpr int kFrameAndAxisWidth = 13;
  const std::vector<Score> games =
      latest_games(result, std::min(kMaxGamesCharted, frame.width - kFrameAndAxisWidth));
  const std::string title = "LAST " + to_string(games.size()) + " GAMES";
  draw_progress_chart(canvas, theme, draw_frame(canvas, theme, frame, title), games);
}

void draw_pieces_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsScene& result) {
  const Game& game = result.match.game();
  draw_piece_count_row(canvas, theme, draw_frame(canvas, theme, frame, "PIECES").inset(-1, 0),
                       game.engine().rules(), {game.stats().dealt, game.engine().level()});
}

// The charts that have something to show share the area equally.
void draw_chart_panels(Canvas& canvas, const Theme& theme, Rect area, int max_charts,
                       const ResultsScene& result) {
  constexpr int kMinGamesCharted = 3;
  constexpr int kGap = 2;
  // The splits are worked out just after the screen opens.
  if (result.splits.lock_times.empty()) return;

  using DrawPanel = void (*)(Canvas&, const Theme&, Rect, const ResultsScene&);
  std::vector<DrawPanel> panels;
  if (!split_rows(result).empty()) panels.push_back(draw_splits_panel);
  if (result.ranked && std::ssize(latest_games(result, kMinGamesCharted)) == kMinGamesCharted)
    panels.push_back(draw_recent_games_panel);
  if (result.match.game().nes() != nullptr) {
    // The piece counts matter more than the splits, which the page of details still has.
    if (std::ssize(panels) == max_charts) panels.erase(panels.begin());
    panels.push_back(draw_pieces_panel);
  }
  if (std::ssize(panels) < max_charts) panels.push_back(draw_pace_panel);

  int panels_left = static_cast<int>(panels.size());
  for (const DrawPanel draw_panel : panels) {
    draw_panel(canvas, theme, area.take_left((area.width + kGap) / panels_left - kGap), result);
    area.take_left(kGap);
    --panels_left;
  }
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

}  // namespace

void draw_solo_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                      const TextRows& keys, int& scroll) {
  const Size window = canvas.size();
  if (ended_early(result.match) && !result.show_details) {
    draw_early_end(canvas, theme, result, keys, scroll);
    return;
  }
  if (result.show_details || scale_for_pages(window) == Scale::Half) {
    details_page(result, keys, window).draw(canvas, theme, scroll);
    return;
  }
  const ResultsMetrics metrics = results_metrics_for(window);
  const ResultsLayout layout = lay_out_results(window, metrics);
  draw_title_line(canvas, theme, layout.title, result.match);
  if (result.save_failed)
    draw_rows(canvas, theme, layout.warning,
              {stat_row("", std::string(kReplayNotSaved), Tone::Warn)});
  draw_headline(canvas, theme, layout.headline, metrics, result);
  draw_figures_panel(canvas, theme, layout.figures, metrics, result.match);
  draw_chart_panels(canvas, theme, layout.charts, metrics.max_charts, result);
  draw_coach_panel(canvas, theme, layout.coach, result.advice);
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
  for (const Score& game : games) chart.values.push_back(ranked_result(game));
  draw_chart(canvas, theme, area, chart);
}

}  // namespace blocks
