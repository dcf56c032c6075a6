// The Records screen. Tab switches between its tabs, and Left and Right choose the category, which
// the tabs share.
#include "screens/records.hpp"

#include <algorithm>

#include "screens/menu.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr std::array<const char*, 3> kRecordsTabNames = {"Scores", "Stats", "Recent games"};
constexpr int kScoresTab = 0;
constexpr int kRecentGamesTab = 2;

// Lists the categories of the history, the latest first, and then any that only the scores have.
std::vector<Category> played_categories(const std::vector<CategoryStats>& history,
                                        const Scores& scores) {
  std::vector<Category> categories;
  categories.reserve(history.size());
  for (const CategoryStats& stats : history) categories.push_back(stats.category);
  for (const Category& category : scores.categories()) {
    if (std::find(categories.begin(), categories.end(), category) == categories.end())
      categories.push_back(category);
  }
  const bool played_bots = scores.games_played() > std::ssize(scores.games());
  const auto is_versus = [](const Category& category) {
    return category.mode->versus() && category.source.empty();
  };
  if (played_bots && std::none_of(categories.begin(), categories.end(), is_versus))
    categories.push_back(category_of(make_setup({{"mode", "versus"}})));
  return categories;
}

class RecordsScreen : public Screen {
 public:
  RecordsScreen(AppContext& app, const std::vector<CategoryStats>& history, int tab_index)
      : app_(app),
        categories_(played_categories(history, app.scores())),
        tabs_{make_scores_tab(app), make_stats_tab(app, history), make_recent_games_tab(app)},
        tab_index_(tab_index) {}

  void on_key(const Keystroke& key) override {
    const int category_step = horizontal_direction(key.menu_code());
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (tab_direction(key) != 0) {
      tab_index_ = wrapped_index(tab_index_, tab_direction(key), std::ssize(tabs_));
    } else if (category_step != 0 && can_change_category()) {
      category_index_ = wrapped_index(category_index_, category_step, std::ssize(categories_));
      for (const RecordsTabPtr& each_tab : tabs_) each_tab->on_category_change();
    } else if (horizontal_direction(key.code) != 0 && categories_.size() <= 1) {
      // A new player has no category to choose, so the arrows follow the row of tabs. Letters that
      // move the piece do not, as a tab may have its own use for them.
      tab_index_ = wrapped_index(tab_index_, category_step, std::ssize(tabs_));
    } else {
      tab().on_key(key, category());
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kNormalWidth = 72;
    constexpr int kLargeWidth = 110;
    const Size window = canvas.size();
    const bool large = scale_for_pages(window) == Scale::Large;
    // The header starts with a blank row for the names of the tabs.
    Page page{.title = "RECORDS",
              .header = TextRows(Page::has_room_for_frame(window) ? 2 : 1),
              .key_hints = {key_row("tab", "switch"), escape_key_row("back")},
              .width = Page::fit_width(window, large ? kLargeWidth : kNormalWidth),
              .fills_window = true};
    if (tab().shows_one_category() && category() != nullptr) {
      const std::string name = category_name(*category());
      page.header.push_back(
          centred_row(can_change_category() ? between_arrows(name) : name, Tone::Strong));
    }
    if (can_change_category()) add_key_hints(page, {key_row("← →", "mode")});
    const Rect contents = tab().draw(canvas, theme, std::move(page), category());
    draw_side_by_side(canvas, theme, contents.row(0), tab_names());
  }

 private:
  RecordsTab& tab() const { return *tabs_[tab_index_]; }

  const Category* category() const {
    return categories_.empty() ? nullptr : &categories_[category_index_];
  }

  bool can_change_category() const { return tab().shows_one_category() && categories_.size() > 1; }

  // Brackets mark the open tab even where there is no colour.
  TextRows tab_names() const {
    TextRows names;
    for (const std::string name : kRecordsTabNames) {
      const bool is_open = std::ssize(names) == tab_index_;
      names.push_back(is_open ? TextRow{"[" + name + "]", Tone::Accent}
                              : TextRow{" " + name + " ", Tone::Dim});
    }
    return names;
  }

  AppContext& app_;
  std::vector<Category> categories_;
  std::array<RecordsTabPtr, kRecordsTabNames.size()> tabs_;
  int tab_index_;
  int category_index_ = 0;
};

void open_records_tab(AppContext& app, int tab_index, Place place) {
  app.store.notices.try_or_log([&] { app.store.scores.load(); });
  // The scores are still shown if the history cannot be read.
  std::vector<CategoryStats> history;
  app.store.notices.try_or_show(
      [&] { history = stats_by_category(app.store.history.load(app.scores())); });
  app.router.open(std::make_unique<RecordsScreen>(app, history, tab_index), place);
}

}  // namespace

void add_key_hints(Page& page, const TextRows& hints) {
  page.key_hints.insert(page.key_hints.end() - 1, hints.begin(), hints.end());
}

bool reserve_chart_rows(Page& page, Size window, std::string heading) {
  constexpr int kMinChartRows = 4;
  constexpr int kMaxChartRows = 22;
  const TextRows footer = {{}, heading_row(std::move(heading))};
  const int chart_rows = page.spare_rows(window) - static_cast<int>(footer.size());
  if (chart_rows < kMinChartRows) return false;
  page.footer = footer;
  page.reserved_rows = std::min(chart_rows, kMaxChartRows);
  return true;
}

void open_records(AppContext& app) { open_records_tab(app, kScoresTab, Place::OnTop); }

void open_recent_games(AppContext& app, Place place) {
  open_records_tab(app, kRecentGamesTab, place);
}

}  // namespace blocks
