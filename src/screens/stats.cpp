// Progress over all the games ever finished, a kind of game at a time.
#include <algorithm>

#include "screens/screens.hpp"
#include "view/charts.hpp"
#include "view/page.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// The mean result over equal runs of games, so that a whole career fits.
ChartData series_of(const CategoryStats& career, std::size_t most) {
  ChartData series{
      .format_value = [&](std::int64_t value) { return result_text(career.category, value, 1); },
      .first_label = date_text(career.personal_bests.front().date),
      .last_label = "latest"};
  const std::size_t games = career.results.size();
  const std::size_t runs = std::min(games, most);
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t from = games * run / runs;
    const std::span results =
        std::span(career.results).subspan(from, games * (run + 1) / runs - from);
    std::int64_t sum = 0;
    for (const std::int64_t result : results) sum += result;
    series.values.push_back(sum / std::max<std::int64_t>(std::ssize(results), 1));
  }
  return series;
}

class StatsScreen : public Screen {
 public:
  StatsScreen(AppContext& app, std::vector<CategoryStats> careers)
      : app_(app), careers_(std::move(careers)) {}

  void on_key(const Keystroke& key) override {
    const KeyCode code = key.menu_code();
    if (code == keys::kEscape) return app_.router.back();
    if (code == keys::kUp || code == keys::kDown) top_ += code == keys::kUp ? -1 : 1;
    if ((code == keys::kLeft || code == keys::kRight) && !careers_.empty()) {
      shown_ = wrapped_index(shown_, code == keys::kLeft ? -1 : 1, std::ssize(careers_));
      top_ = 0;
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Size size = canvas.size();
    const bool large = scale_for_pages(size) == Scale::Large;
    Page page{.title = "STATS",
              .key_hints = {escape_key_row("back")},
              .width = Page::fit_width(size, large ? 110 : 72)};
    if (careers_.empty()) {
      page.body =
          wrapped_rows("Finish a game, and your progress is kept here for good.", page.width);
      page.draw(canvas, theme, top_);
      return;
    }
    const CategoryStats& career = careers_[shown_];
    page.key_hints.insert(page.key_hints.begin(), {key_row("← →", "game"), scroll_keys_row()});
    page.header = {centred_row("‹ " + category_name(career.category) + " ›", Tone::Strong), {}};
    fill(page, career, large ? 10 : 4);
    const int spare = size.rows -
                      static_cast<int>(std::max(page.body.size(), page.second_column.size())) -
                      (large ? 18 : 5);
    if (career.results.size() >= 2 && !career.personal_bests.empty() && spare >= 6)
      page.reserved_rows = std::min(spare, 18);
    const Rect area = page.draw(canvas, theme, top_);
    if (page.reserved_rows == 0) return;
    const Rect chart = area.rows(area.height - page.reserved_rows + 1, page.reserved_rows - 1);
    draw_rows(canvas, theme, chart, {{"ALL GAMES", Tone::Accent}});
    draw_chart(canvas, theme, chart.rows(1, chart.height - 1),
               series_of(career, (area.width - 12) / (large ? 3 : 2)));
  }

 private:
  static void fill(Page& page, const CategoryStats& career, std::size_t most) {
    constexpr std::size_t kFaults = 3;
    const bool wide = page.width >= 70;
    page.body = summary_rows(career);
    append(page.body, personal_best_rows(career, most));
    if (wide) {
      for (TextRow& row : page.body) row.second += "    ";  // to part the columns
    } else {
      page.body.emplace_back();
    }
    TextRows& rest = wide ? page.second_column : page.body;
    append(rest, week_rows(career, most + 1, wide ? page.width * 3 / 5 : page.width));
    append(rest, fault_rows(career, kFaults));
  }

  AppContext& app_;
  std::vector<CategoryStats> careers_;
  int shown_ = 0;
  int top_ = 0;
};

}  // namespace

void open_stats(AppContext& app) {
  app.store.notices.try_or_show([&] {
    const std::vector<GameRecord> history = app.store.history.load(app.scores());
    app.router.open(std::make_unique<StatsScreen>(app, stats_by_category(history)));
  });
}

}  // namespace blocks
