// The Stats tab: the totals, weekly figures and chart of all the finished games of one category.
#include <algorithm>
#include <numeric>

#include "screens/menu.hpp"
#include "screens/records.hpp"
#include "view/charts.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

struct StatsMetrics {
  std::size_t max_bests;
  std::size_t max_weeks;
  int columns_per_chart_point;
};

constexpr StatsMetrics kNormalStats = {
    .max_bests = 3, .max_weeks = 4, .columns_per_chart_point = 2};
constexpr StatsMetrics kLargeStats = {
    .max_bests = 10, .max_weeks = 11, .columns_per_chart_point = 3};

// Charts the results of all the games. If there are more than `max_points`, each point is the mean
// of several consecutive games.
ChartData all_games_chart(const CategoryStats& stats, std::ptrdiff_t max_points) {
  ChartData chart{
      .format_value = [&](std::int64_t value) { return result_text(stats.category, value, 1); },
      .first_label = date_text(stats.personal_bests.front().date),
      .last_label = "latest",
      .lowest_is_best = stats.category.mode->ranking == Ranking::Time};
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
  append(weeks_and_faults, attack_share_rows(stats, metrics.max_weeks, page.width));
  append(weeks_and_faults, fault_rows(stats, kMaxFaults));
  if (page.width >= kMinWidthForTwoColumns) {
    for (TextRow& row : page.body) row.second += kColumnGap;
    page.second_column = weeks_and_faults;
  } else {
    page.body.emplace_back();
    append(page.body, weeks_and_faults);
  }
}

class StatsTab : public RecordsTab {
 public:
  StatsTab(AppContext& app, std::vector<CategoryStats> categories)
      : app_(app), categories_(std::move(categories)) {}

  void on_category_change() override { scroll_ = 0; }

  void on_key(const Keystroke& key, const Category* category) override {
    if (key.code == 'h' && stats_of(category) != nullptr) open_habits(app_, *category);
    scroll_ += vertical_direction(key.menu_code());
  }

  Rect draw(Canvas& canvas, const Theme& theme, Page page, const Category* category) override {
    constexpr int kAxisColumns = 12;
    if (category != nullptr) page.header.emplace_back();
    const CategoryStats* stats = stats_of(category);
    if (stats == nullptr) {
      const bool seeded = category != nullptr && category->seeded;
      page.body = wrapped_rows(seeded ? "Seeded games are counted with the others of their mode."
                                      : "Finish a game, and your stats appear here.",
                               page.width);
      return page.draw(canvas, theme, scroll_);
    }

    const StatsMetrics& metrics =
        scale_for_pages(canvas.size()) == Scale::Large ? kLargeStats : kNormalStats;
    add_key_hints(page, {key_row("h", "habits"), scroll_keys_row()});
    add_stats_tables(page, *stats, metrics);
    const bool has_chart = stats->results.size() >= 2 && !stats->personal_bests.empty() &&
                           reserve_chart_rows(page, canvas.size(), "ALL GAMES");
    const Rect contents = page.draw(canvas, theme, scroll_);
    if (has_chart) {
      const int max_points = (contents.width - kAxisColumns) / metrics.columns_per_chart_point;
      draw_chart(canvas, theme, contents.last_rows(page.reserved_rows),
                 all_games_chart(*stats, max_points));
    }
    return contents;
  }

 private:
  const CategoryStats* stats_of(const Category* category) const {
    for (const CategoryStats& stats : categories_) {
      if (category != nullptr && stats.category == *category) return &stats;
    }
    return nullptr;
  }

  AppContext& app_;
  std::vector<CategoryStats> categories_;
  int scroll_ = 0;
};

}  // namespace

RecordsTabPtr make_stats_tab(AppContext& app, std::vector<CategoryStats> categories) {
  return std::make_unique<StatsTab>(app, std::move(categories));
}

}  // namespace blocks
