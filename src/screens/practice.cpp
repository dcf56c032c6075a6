// The practice menu: every drill with its record, the sandbox and the editor.
#include <algorithm>
#include "practice/drills.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

// What the menu says of a line, beside it.
struct Offer {
  Menu::Item item;
  std::string_view about;
  std::string_view picture{};
  std::string_view record{};  // the name that it is kept under
  int grades = 1;
  bool begins_group = false;
};

class PracticeScreen : public Screen {
 public:
  explicit PracticeScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros /*now*/) override { today_ = today(); }

  void on_key(const Keystroke& key) override {
    list();
    if (key.code == keys::kEscape) return app_.router.back();
    menu_.key(key);
  }

  void on_paste(std::string_view text) override { paste_into_editor(app_, text); }

  void draw(Canvas& canvas, const Theme& theme) override {
    const std::vector<Offer> offers = list();
    const Size size = canvas.size();
    const bool large = scale_for_pages(size) == Scale::Large;
    const int beside = large ? 52 : size.columns >= 72 && size.rows >= 20 ? 32 : 0;
    Page page{.title = "PRACTICE",
              .key_hints = {key_row("enter", "start"), key_row("↑ ↓", "choose"),
                            key_row("← →", "opener"), escape_key_row("back")},
              .width = Page::fit_width(size, large ? 44 : 34),
              .reserved_columns = beside};
    int focus = 0;
    for (const TextRow& row : menu_.rows()) {
      const auto index =
          static_cast<int>(std::count_if(page.body.begin(), page.body.end(),
                                         [](const TextRow& one) { return !one.first.empty(); }));
      if (offers[index].begins_group || (large && index > 0))
        page.body.resize(page.body.size() + (large && offers[index].begins_group ? 2 : 1));
      if (index == menu_.selected()) focus = static_cast<int>(page.body.size());
      page.body.push_back(row);
    }
    const Rect menu = page.draw(canvas, theme, top_, focus);
    const int margin = large ? 2 : 1;
    if (beside > 0)
      draw_offer(
          canvas, theme,
          {menu.right() + margin + 2, menu.y - margin, beside - margin, menu.height + 2 * margin},
          offers[menu_.selected()], large ? Scale::Large : Scale::Normal);
  }

 private:
  Offer offer_of(const Drill& drill) {
    const DrillRecord record = app_.store.practice.get().drill_record(drill.name);
    return {{std::string(drill.title), [this, &drill] { open_drill(app_, drill.name); },
             record.tries > 0 ? std::to_string(record.success_percent()) + "%" : ""},
            drill.description,
            drill.picture(),
            drill.name,
            drill.grade_count};
  }

  std::vector<Offer> list() {
    const auto open = [this](std::string_view name) {
      return [this, name] { open_drill(app_, name); };
    };
    const DailyRecord daily = app_.store.practice.get().daily_record(today_);
    const std::size_t due = app_.store.practice.get().due_mistakes(today_).size();
    const Drill& opener = openers()[opener_];
    std::vector<Offer> offers = {offer_of(opener)};
    offers[0].item.label = "Openers";
    offers[0].item.value = "‹ " + std::string(opener.title) + " ›";
    offers[0].item.change = [this](int by) {
      opener_ = wrapped_index(opener_, by, std::ssize(openers()));
    };
    for (const Drill& drill : puzzle_drills()) offers.push_back(offer_of(drill));
    offers.insert(
        offers.end(),
        {{.item = {"Daily set", open("daily"),
                   daily.tried >= kDailyPuzzles
                       ? std::to_string(daily.solved) + " solved"
                       : std::to_string(kDailyPuzzles - daily.tried) + " to do"},
          .about = "Five puzzles, the same for everyone today.",
          .picture = "I.T.S.L.OO/I.T.S.L.OO/I.TTSSLL../I....S....",
          .record = "daily",
          .begins_group = true},
         {.item = {"Your mistakes", open("mistakes"), due > 0 ? std::to_string(due) + " due" : ""},
          .about = "Costly moves from your own games, until you get them right.",
          .picture = "...SS...../##SS.#####/##.#.#####",
          .record = "mistakes"},
         {.item = {"First lesson", open("lesson")},
          .about = "Two minutes on moving, turning, the walls and hold.",
          .picture = "..OO....../..OO....../........../##..######/##..######"},
         {.item = {"Sandbox", [this] { open_sandbox(app_, drill_rules(), {}); }},
          .about = "No gravity, with undo, redo and hints. Nothing is saved.",
          .picture = "...TTT..../....T...../........../L.......OO/L..SS.J.OO/LLSS..JJJ.",
          .begins_group = true},
         {.item = {"Editor", [this] { open_editor(app_); }},
          .about = "Paint a board, or paste a friend's fumen. Then play it, solve it, or take it "
                   "as a quiz.",
          .picture = "ZLOSIJT#../.ZLOSIJT#./..ZLOSIJT#"}});
    std::vector<Menu::Item> items;
    items.reserve(offers.size());
    for (const Offer& offer : offers) items.push_back(offer.item);
    menu_.set_items(items);
    return offers;
  }

  void draw_offer(Canvas& canvas, const Theme& theme, Rect frame, const Offer& offer,
                  Scale scale) const {
    constexpr int kPictureRows = 7;
    const Rect inside = draw_frame(canvas, theme, frame);
    Picture picture(drill_rules());
    for (int i = 0; i < kPictureRows * picture.width(); ++i)
      picture.add({i % picture.width(), i / picture.width()}, Layer::Empty, kEmpty);
    picture.add_drawing(offer.picture,
                        kPictureRows - static_cast<int>(split(offer.picture, '/').size()),
                        Layer::Locked);
    const int top = scale == Scale::Large ? 1 : 0;
    picture.draw(
        canvas, theme, scale,
        {inside.x + (inside.width - columns_of(picture.width(), scale)) / 2, inside.y + top});
    const int y = top + rows_of(kPictureRows, scale) + 1;
    draw_rows(canvas, theme, inside.rows(y, inside.height - y),
              wrapped_rows(offer.about, inside.width, Tone::Text));
    const DrillRecord record = app_.store.practice.get().drill_record(offer.record);
    if (record.tries == 0) return;
    TextRows rows = {stat_row("solved first time", std::to_string(record.solved) + " of " +
                                                       std::to_string(record.tries)),
                     stat_row("streak, and best", std::to_string(record.streak) + ", " +
                                                      std::to_string(record.best_streak))};
    if (offer.grades > 1)
      rows.insert(rows.begin(), stat_row("grade", std::to_string(record.grade(offer.grades) + 1) +
                                                      " of " + std::to_string(offer.grades)));
    const int count = static_cast<int>(rows.size());
    draw_rows(canvas, theme, inside.rows(inside.height - count - top, count), rows);
  }

  AppContext& app_;
  Menu menu_;
  int opener_ = 0;
  int top_ = 0;
  int today_ = 0;
};

}  // namespace

void open_practice(AppContext& app) {
  app.store.notices.try_or_log([&] { app.store.practice.load(); });
  app.router.open(std::make_unique<PracticeScreen>(app));
}

}  // namespace blocks
