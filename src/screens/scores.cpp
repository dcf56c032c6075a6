// The top tens, a table at a time, and then the record against the bots.
#include <algorithm>

#include "screens/screen.hpp"
#include "view/score_rows.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class ScoresScreen : public Screen {
 public:
  explicit ScoresScreen(Context& context) : Screen(context) {
    context.later([&context] { context.load_scores(); });
  }

  void key(const Key& key) override {
    const int pages = static_cast<int>(context().scores.categories().size()) + 1;
    const std::vector<Score> games = top();
    switch (context().menu_key(key)) {
      case keys::kLeft: return turn_to((page_ + pages - 1) % pages);
      case keys::kRight: return turn_to((page_ + 1) % pages);
      case keys::kUp: selected_ = std::max(selected_ - 1, 0); return;
      case keys::kDown: selected_ = std::min<int>(selected_ + 1, Scores::kRanked - 1); return;
      case keys::kEscape: return context().back();
      case keys::kEnter: break;
      default: return;
    }
    if (games.empty()) return;
    const std::string path = context().archive.replay_path(
        games[std::min<std::size_t>(selected_, games.size() - 1)].replay);
    context().attempt(
        [&] { context().go(Context::Route::Push, open_replay(context(), load_replay(path))); });
  }

  void draw(Canvas& canvas) override {
    const std::optional<Category> shown = category();
    Page page;
    page.width = Page::width_in(canvas.size(), shown ? 62 : 30);
    page.head = {centred("‹ " + (shown ? category_name(*shown) : "versus") + " ›", Tone::Accent),
                 {}};
    page.body = shown ? score_rows(top(), page.width - 2) : record_rows(context().scores);
    selected_ = std::min(selected_, static_cast<int>(page.body.size()) - 1);
    for (int i = 0; i < std::ssize(page.body); ++i) {
      page.body[i] = menu_row(page.body[i].first, page.body[i].second, i == selected_);
    }
    page.keys = {key_row("← →", "table"), key_row("esc", "back")};
    if (shown) page.keys.insert(page.keys.begin() + 1, key_row("enter", "replay"));
    if (shown && canvas.size().rows >= 22) {
      page.body.resize(Scores::kRanked);
      page.foot = progress(*shown, page.width);
    }
    page.draw(canvas, context().theme(), top_, selected_);
  }

 private:
  std::optional<Category> category() const {
    const std::vector<Category> categories = context().scores.categories();
    return page_ < std::ssize(categories) ? std::optional(categories[page_]) : std::nullopt;
  }

  std::vector<Score> top() const {
    const std::optional<Category> shown = category();
    return shown ? context().scores.top(*shown) : std::vector<Score>();
  }

  void turn_to(int page) {
    page_ = page;
    selected_ = 0;
  }

  // A higher bar is a better game, so a race is charted by its speed.
  TextRows progress(const Category& category, int width) const {
    const std::vector<Score> games = context().scores.recent(category);
    const int count = std::min(static_cast<int>(games.size()), width);
    const bool race = category.mode->ranking == Ranking::Time;
    std::vector<std::int64_t> bars;
    for (const Score& game : std::span(games).last(count)) {
      bars.insert(bars.end(), std::min(width / count, 3),
                  race ? kLongestGame / (game.time + 1) : game.score);
    }
    TextRows rows = {
        {},
        figure(std::string(race ? "Speed" : "Score") + " over the last " + std::to_string(count),
               "latest " + ranked_text(games.back()), Tone::Dim)};
    append(rows, bar_chart(bars, 4));
    return rows;
  }

  int page_ = 0;
  int selected_ = 0;
  int top_ = 0;
};

}  // namespace

ScreenPtr open_scores(Context& context) { return std::make_unique<ScoresScreen>(context); }

}  // namespace blocks
