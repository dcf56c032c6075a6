// The top tens, a table at a time, and then the record against the bots.
#include <algorithm>

#include "screens/screens.hpp"
#include "view/results.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class ScoresScreen : public Screen {
 public:
  explicit ScoresScreen(AppContext& app) : app_(app) {}

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) return app_.router.back();
    list();
    if (const auto shown = category(); key.code == 'r' && shown && can_be_raced(*shown->mode))
      return open_saved_game(app_, app_.scores().top(*shown)[menu_.selected()].replay_name,
                             OpenAs::Race);
    menu_.key(key);
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const std::optional<Category> shown = category();
    const Size size = canvas.size();
    const bool large = scale_for_pages(size) == Scale::Large;
    Page page{.title = "SCORES", .width = Page::fit_width(size, large ? 90 : 66)};
    page.header = {centred_row("‹ " + (shown ? category_name(*shown) : "against the bots") + " ›",
                               Tone::Strong),
                   {}};
    list(page.width - 2);
    if (shown && size.rows < 16) page.header.pop_back();
    if (shown)
      page.header.push_back(
          stat_row(" RANK  NAME", score_headings(*shown->mode, page.width - 2), Tone::Dim));
    page.body = menu_.rows();
    page.key_hints = {key_row("← →", "table"), escape_key_row("back")};
    if (shown) page.key_hints.insert(page.key_hints.begin() + 1, key_row("enter", "replay"));
    if (shown && can_be_raced(*shown->mode))
      page.key_hints.insert(page.key_hints.end() - 1, key_row("r", "race"));
    const int spare = size.rows - (large ? 29 : 16);
    if (shown && spare >= 6) {
      page.body.resize(Scores::kMaxTopGames);
      page.reserved_rows = std::min(spare, 24);
    }
    const Rect area = page.draw(canvas, theme, top_, menu_.selected());
    if (page.reserved_rows == 0) return;
    const Rect chart = area.rows(area.height - page.reserved_rows + 1, page.reserved_rows - 1);
    draw_rows(canvas, theme, chart, {{"RECENT GAMES", Tone::Accent}});
    draw_progress_chart(canvas, theme, chart.rows(1, chart.height - 1),
                        app_.scores().recent(*shown));
  }

 private:
  std::optional<Category> category() const {
    const std::vector<Category> categories = app_.scores().categories();
    return page_ < std::ssize(categories) ? std::optional(categories[page_]) : std::nullopt;
  }

  // One item for each score, or for each bot.
  void list(int width = 0) {
    const std::optional<Category> shown = category();
    const std::vector<Score> top = shown ? app_.scores().top(*shown) : std::vector<Score>();
    std::vector<Menu::Item> items;
    for (const TextRow& row : shown ? score_rows(top, width) : bot_record_rows(app_.scores())) {
      Menu::Item item{
          .label = row.first, .value = row.second, .change = [this](int by) { turn(by); }};
      if (shown) item.label.insert(2, ". ");  // after the rank
      if (shown)
        item.choose = [this, name = top[items.size()].replay_name] {
          open_saved_game(app_, name, OpenAs::Replay);
        };
      items.push_back(item);
    }
    menu_.set_items(items);
  }

  void turn(int by) {
    page_ = wrapped_index(page_, by, std::ssize(app_.scores().categories()) + 1);
    menu_ = {};
  }

  AppContext& app_;
  int page_ = 0;
  Menu menu_;
  int top_ = 0;
};

}  // namespace

void open_scores(AppContext& app) {
  app.store.scores.load_after_frame();
  app.router.open(std::make_unique<ScoresScreen>(app));
}

}  // namespace blocks
