// The high scores. There is a table for each category of game, and a last table with the player's
// record against the bots.
#include <algorithm>

#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/results.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

struct ScoresMetrics {
  int width;
  // A page with a full table takes this many rows. The chart may have the rest of the window.
  int rows_without_chart;
};

constexpr ScoresMetrics kNormalScores = {.width = 66, .rows_without_chart = 18};
constexpr ScoresMetrics kLargeScores = {.width = 90, .rows_without_chart = 31};

class ScoresScreen : public Screen {
 public:
  explicit ScoresScreen(AppContext& app) : app_(app) {}

  void on_key(const Keystroke& key) override {
    rebuild_menu();
    const std::optional<Category> category = shown_category();
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (key.code == 'r' && category && can_be_raced(*category->mode)) {
      open_selected_game(*category, OpenAs::Race);
    } else {
      menu_.handle_key(key);
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    // A menu row starts with this many columns for the selection mark.
    constexpr int kMarkWidth = 2;
    constexpr int kMinRowsForHeaderGap = 16;
    constexpr int kMinChartRows = 4;
    constexpr int kMaxChartRows = 22;
    const Size window = canvas.size();
    const ScoresMetrics& metrics =
        scale_for_pages(window) == Scale::Large ? kLargeScores : kNormalScores;
    const std::optional<Category> category = shown_category();
    const std::string table_name = category ? category_name(*category) : "against the bots";
    Page page{.title = "SCORES",
              .header = {centred_row(between_arrows(table_name), Tone::Strong)},
              .key_hints = key_hints(category),
              .width = Page::fit_width(window, metrics.width)};
    table_width_ = page.width - kMarkWidth;
    rebuild_menu();
    page.body = menu_.rows();
    if (!category || window.rows >= kMinRowsForHeaderGap) page.header.emplace_back();
    if (category) {
      page.header.push_back(
          stat_row(" RANK  NAME", score_headings(*category->mode, table_width_), Tone::Dim));
    }

    const int chart_rows = std::min(window.rows - metrics.rows_without_chart, kMaxChartRows);
    const bool has_chart = category && chart_rows >= kMinChartRows;
    if (has_chart) {
      page.body.resize(Scores::kMaxTopGames);
      page.footer = {{}, heading_row("RECENT GAMES")};
      page.reserved_rows = chart_rows;
    }
    const Rect contents = page.draw(canvas, theme, scroll_, menu_.selected());
    if (has_chart)
      draw_progress_chart(canvas, theme, contents.last_rows(chart_rows),
                          app_.scores().recent(*category));
  }

 private:
  // Returns nothing for the last table, which is the record against the bots.
  std::optional<Category> shown_category() const {
    const std::vector<Category> categories = app_.scores().categories();
    if (table_index_ >= std::ssize(categories)) return std::nullopt;
    return categories[table_index_];
  }

  void rebuild_menu() {
    const std::optional<Category> category = shown_category();
    const TextRows rows = category ? score_rows(app_.scores().top(*category), table_width_, ". ")
                                   : bot_record_rows(app_.scores());
    const auto watch_replay = [this, category] {
      if (category) open_selected_game(*category, OpenAs::Replay);
    };
    std::vector<Menu::Item> items;
    for (const TextRow& row : rows) {
      items.push_back({row.first, watch_replay, row.second,
                       [this](int direction) { switch_table(direction); }});
    }
    menu_.set_items(items);
  }

  void switch_table(int direction) {
    const auto table_count = std::ssize(app_.scores().categories()) + 1;
    table_index_ = wrapped_index(table_index_, direction, table_count);
    menu_.select(0);
  }

  void open_selected_game(const Category& category, OpenAs purpose) {
    open_saved_game(app_, app_.scores().top(category)[menu_.selected()].replay_name, purpose);
  }

  static TextRows key_hints(const std::optional<Category>& category) {
    TextRows hints = {key_row("← →", "table")};
    if (category) hints.push_back(key_row("enter", "replay"));
    if (category && can_be_raced(*category->mode)) hints.push_back(key_row("r", "race"));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  AppContext& app_;
  int table_index_ = 0;
  int table_width_ = 0;
  Menu menu_;
  int scroll_ = 0;
};

}  // namespace

void open_scores(AppContext& app) {
  app.store.scores.load_after_frame();
  app.router.open(std::make_unique<ScoresScreen>(app));
}

}  // namespace blocks
