// The tabs of the Records screen: the scores, the statistics and the recent games.
#pragma once

#include "screens/screens.hpp"
#include "view/page.hpp"

namespace blocks {

class RecordsTab {
 public:
  RecordsTab() = default;
  virtual ~RecordsTab() = default;
  RecordsTab(const RecordsTab&) = delete;
  RecordsTab& operator=(const RecordsTab&) = delete;

  // Returns false if the tab covers every category at once.
  virtual bool shows_one_category() const { return true; }
  virtual void on_category_change() {}

  // `category` is the one that the player has chosen. It is null if no game has been finished.
  virtual void on_key(const Keystroke& key, const Category* category) = 0;
  // `page` has the header and the key hints that all tabs share. The tab adds the rest, draws the
  // page, and returns the area of its contents.
  virtual Rect draw(Canvas& canvas, const Theme& theme, Page page, const Category* category) = 0;
};
using RecordsTabPtr = std::unique_ptr<RecordsTab>;

RecordsTabPtr make_scores_tab(AppContext& app);
RecordsTabPtr make_stats_tab(AppContext& app, std::vector<CategoryStats> categories);
RecordsTabPtr make_recent_games_tab(AppContext& app);

// Adds the hints of one tab before the last hint of the page, which is that for Esc.
void add_key_hints(Page& page, const TextRows& hints);

// Gives a chart the rows that the page's tables leave free. Returns false if those are too few.
bool reserve_chart_rows(Page& page, Size window, std::string heading);

}  // namespace blocks
