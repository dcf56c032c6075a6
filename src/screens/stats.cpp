// The statistics of all the games that the player has finished, shown one category at a time.
#include <algorithm>
#include <numeric>

#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/charts.hpp"
#include "view/page.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

struct StatsMetrics {
  int width;
  std::size_t max_bests;
  std::size_t max_weeks;
  // This many rows of the window are for everything other than the tables and the chart.
  int other_rows;
  int columns_per_chart_point;
};

constexpr StatsMetrics kNormalStats = {
    .width = 72, .max_bests = 4, .max_weeks = 5, .other_rows = 7, .columns_per_chart_point = 2};
constexpr StatsMetrics kLargeStats = {
    .width = 110, .max_bests = 10, .max_weeks = 11, .other_rows = 20, .columns_per_chart_point = 3};

// Charts the results of all the games. If there are more than `max_points`, each point is the mean
// of several consecutive games.
ChartData all_games_chart(const CategoryStats& stats, std::ptrdiff_t max_points) {
  ChartData chart{
      .format_value = [&](std::int64_t value) { return result_text(stats.category, value, 1); },
      .first_label = date_text(stats.personal_bests.front().date),
      .last_label = "latest"};
  const auto game_count = std::ssize(stats.results);
  const auto point_count = std::min(game_count, max_points);
  for (int point = 0; point < point_count; ++point) {
    const auto begin = stats.results.begin() + game_count * point / point_count;
    const auto end = stats.results.begin() + game_count * (point + 1) / point_count;
    // The sum is a double because that of many of the highest scores would overflow an integer.
    const double mean = std::accumulate(begin, end, 0.0) / static_cast<double>(end - begin);
    chart.values.push_back(static_cast<std::int64_t>(mean));
  }
  return chart;
}

// The tables go in two columns if the page is wide enough, and otherwise one below another.
void add_stats_tables(Page& page, const CategoryStats& stats, const StatsMetrics& metrics) {
  constexpr int kMinWidthForTwoColumns = 70;
  constexpr std::size_t kMaxFaults = 3;
  constexpr std::string_view kColumnGap = "    ";
  page.body = summary_rows(stats);
  append(page.body, personal_best_rows(stats, metrics.max_bests));
  TextRows weeks_and_faults = week_rows(stats, metrics.max_weeks, page.width);
  append(weeks_and_faults, fault_rows(stats, kMaxFaults));
  if (page.width >= kMinWidthForTwoColumns) {
    for (TextRow& row : page.body) row.second += kColumnGap;
    page.second_column = weeks_and_faults;
  } else {
    page.body.emplace_back();
    append(page.body, weeks_and_faults);
  }
}

class StatsScreen : public Screen {
 public:
  StatsScreen(AppContext& app, std::vector<CategoryStats> categories)
      : app_(app), categories_(std::move(categories)) {}

  void on_key(const Keystroke& key) override {
    const KeyCode code = key.menu_code();
    if (code == keys::kEscape) app_.router.back();
    scroll_ += vertical_direction(code);
    if (horizontal_direction(code) != 0 && !categories_.empty()) {
      category_index_ =
          wrapped_index(category_index_, horizontal_direction(code), std::ssize(categories_));
      scroll_ = 0;
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kMinChartRows = 4;
    constexpr int kMaxChartRows = 16;
    constexpr int kAxisColumns = 12;
    const Size window = canvas.size();
    const StatsMetrics& metrics =
        scale_for_pages(window) == Scale::Large ? kLargeStats : kNormalStats;
    Page page{.title = "STATS", .width = Page::fit_width(window, metrics.width)};
    if (categories_.empty()) {
      page.body =
          wrapped_rows("Finish a game, and your progress is kept here for good.", page.width);
      page.key_hints = {escape_key_row("back")};
      page.draw(canvas, theme, scroll_);
      return;
    }

    const CategoryStats& stats = categories_[category_index_];
    page.header = {centred_row(between_arrows(category_name(stats.category)), Tone::Strong), {}};
    page.key_hints = {key_row("← →", "game"), scroll_keys_row(), escape_key_row("back")};
    add_stats_tables(page, stats, metrics);

    const int table_rows = static_cast<int>(std::max(page.body.size(), page.second_column.size()));
    const int chart_rows = std::min(window.rows - table_rows - metrics.other_rows, kMaxChartRows);
    const bool has_chart =
        stats.results.size() >= 2 && !stats.personal_bests.empty() && chart_rows >= kMinChartRows;
    if (has_chart) {
      page.footer = {{}, heading_row("ALL GAMES")};
      page.reserved_rows = chart_rows;
    }
    const Rect contents = page.draw(canvas, theme, scroll_);
    if (has_chart) {
      const int max_points = (contents.width - kAxisColumns) / metrics.columns_per_chart_point;
      draw_chart(canvas, theme, contents.last_rows(chart_rows), all_games_chart(stats, max_points));
    }
  }

 private:
  AppContext& app_;
  std::vector<CategoryStats> categories_;
  int category_index_ = 0;
  int scroll_ = 0;
};

}  // namespace

void open_stats(AppContext& app) {
  app.store.notices.try_or_show([&] {
    const std::vector<GameRecord> history = app.store.history.load(app.scores());
    app.router.open(std::make_unique<StatsScreen>(app, stats_by_category(history)));
  });
}

}  // namespace blocks
