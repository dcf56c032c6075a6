// The Scores tab: a category's top ten above a chart of its recent games, or in versus the player's
// record against the bots.
#include "screens/menu.hpp"
#include "screens/records.hpp"
#include "view/results.hpp"
#include "view/tables.hpp"

namespace blocks {
namespace {

class ScoresTab : public RecordsTab {
 public:
  explicit ScoresTab(AppContext& app) : app_(app) {}

  void on_category_change() override { selected_ = 0; }

  void on_key(const Keystroke& key, const Category* category) override {
    if (category == nullptr || !category->source.empty()) return;
    const std::vector<Score> top = app_.scores().top(*category);
    const auto row_count = category->mode->versus() ? kMaxBotLevel : std::ssize(top);
    if (row_count == 0) return;
    selected_ = wrapped_index(selected_, vertical_direction(key.menu_code()), row_count);
    if (category->mode->versus()) return;
    const std::string& replay_name = top[selected_].replay_name;
    if (key.code == keys::kEnter) open_saved_game(app_, replay_name, OpenAs::Replay);
    if (key.code == 'r' && can_be_raced(*category->mode))
      open_saved_game(app_, replay_name, OpenAs::Race);
  }

  Rect draw(Canvas& canvas, const Theme& theme, Page page, const Category* category) override {
    constexpr int kMinRowsForHeaderGap = 24;
    if (category != nullptr && canvas.size().rows >= kMinRowsForHeaderGap)
      page.header.emplace_back();
    if (category == nullptr) {
      page.body = wrapped_rows("Finish a game, and your best scores appear here.", page.width);
    } else if (!category->source.empty()) {
      page.body =
          wrapped_rows("Imported games are not ranked. Press Tab for their stats.", page.width);
    } else if (category->mode->versus()) {
      page.header.push_back({"  AGAINST THE BOTS, ANY RULES", Tone::Dim});
      page.body = selectable(bot_record_rows(app_.scores()));
    } else if (app_.scores().top(*category).empty()) {
      page.body = wrapped_rows("None of these games was ranked.", page.width);
    } else {
      return draw_top_ten(canvas, theme, page, *category);
    }
    return page.draw(canvas, theme, scroll_, selected_);
  }

 private:
  Rect draw_top_ten(Canvas& canvas, const Theme& theme, Page& page, const Category& category) {
    // A menu row starts with this many columns for the selection mark.
    constexpr int kMarkWidth = 2;
    const int table_width = page.width - kMarkWidth;
    const std::vector<Score> top = app_.scores().top(category);
    page.header.push_back(
        stat_row(" RANK  NAME", score_headings(*category.mode, table_width), Tone::Dim));
    page.body = selectable(score_rows(top, table_width, ScoreTable::OnScreen));
    if (top.front().can_be_personal_best()) page.body.front().second_tone = kBestTone;
    add_key_hints(page, {key_row("enter", "replay")});
    if (can_be_raced(*category.mode)) add_key_hints(page, {key_row("r", "race")});

    const bool has_chart = reserve_chart_rows(page, canvas.size(), "PROGRESS");
    const Rect contents = page.draw(canvas, theme, scroll_, selected_);
    if (has_chart)
      draw_progress_chart(canvas, theme, contents.last_rows(page.reserved_rows),
                          app_.scores().recent(category));
    return contents;
  }

  TextRows selectable(const TextRows& table) const {
    TextRows rows;
    for (const TextRow& row : table)
      rows.push_back(menu_row(row.first, row.second, std::ssize(rows) == selected_));
    return rows;
  }

  AppContext& app_;
  int selected_ = 0;
  int scroll_ = 0;
};

}  // namespace

RecordsTabPtr make_scores_tab(AppContext& app) { return std::make_unique<ScoresTab>(app); }

}  // namespace blocks
