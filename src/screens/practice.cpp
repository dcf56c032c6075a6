// The practice menu. It lists the drills, the sandbox and the editor, with a panel beside the list
// that describes the selected item.
#include "practice/drills.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/picture.hpp"

namespace blocks {
namespace {

// A menu item, and what the panel shows for it.
struct PracticeEntry {
  Menu::Item item;
  std::string_view description;
  // The picture is written in the notation of parse_drawing().
  std::string_view picture{};
  // The player's record is saved under this name. It is empty if the entry has no record.
  std::string_view record_name{};
  int grade_count = 1;
  bool starts_group = false;
};

struct PracticeMetrics {
  Scale scale;
  int menu_width;
  int panel_width;
  // The frames of the panel and the page have this many blank rows at the top and at the bottom.
  int padding;
  // These are the numbers of blank rows between two items, and between two groups of items.
  int item_gap;
  int group_gap;
};

constexpr PracticeMetrics kNormalPractice = {.scale = Scale::Normal,
                                             .menu_width = 34,
                                             .panel_width = 31,
                                             .padding = 0,
                                             .item_gap = 0,
                                             .group_gap = 1};
constexpr PracticeMetrics kLargePractice = {.scale = Scale::Large,
                                            .menu_width = 44,
                                            .panel_width = 50,
                                            .padding = 1,
                                            .item_gap = 1,
                                            .group_gap = 2};

// The picture in the panel is this many blocks tall.
constexpr int kPracticePictureHeight = 7;

// Draws the bottom rows of an empty well, with the drawing on its floor.
void draw_practice_picture(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                           std::string_view drawing) {
  Picture picture(drill_rules());
  for (int y = 0; y < kPracticePictureHeight; ++y) {
    for (int x = 0; x < picture.width(); ++x) picture.add({x, y}, Layer::Empty, kEmpty);
  }
  const int drawing_height = static_cast<int>(split(drawing, '/').size());
  picture.add_drawing(drawing, kPracticePictureHeight - drawing_height, Layer::Locked);
  const Rect centred = area.middle_columns(columns_of(picture.width(), scale));
  picture.draw(canvas, theme, scale, {centred.x, centred.y});
}

TextRows practice_record_rows(const DrillRecord& record, int grade_count) {
  if (record.tries == 0) return {};
  const auto out_of = [](int count, int total) {
    return std::to_string(count) + " of " + std::to_string(total);
  };
  TextRows rows;
  if (grade_count > 1)
    rows.push_back(stat_row("difficulty", out_of(record.grade(grade_count) + 1, grade_count)));
  rows.push_back(stat_row("solved first try", out_of(record.solved, record.tries)));
  rows.push_back(stat_row(
      "streak / best", std::to_string(record.streak) + " / " + std::to_string(record.best_streak)));
  return rows;
}

class PracticeScreen : public Screen {
 public:
  explicit PracticeScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros /*now*/) override {
    today_ = today();
    rebuild_menu(kNormalPractice);
  }

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else {
      menu_.handle_key(key);
    }
  }

  void on_paste(std::string_view text) override { paste_into_editor(app_, text); }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr Size kMinWindowForPanel = {72, 20};
    const Size window = canvas.size();
    const PracticeMetrics& metrics =
        scale_for_pages(window) == Scale::Large ? kLargePractice : kNormalPractice;
    const bool has_panel =
        window.columns >= kMinWindowForPanel.columns && window.rows >= kMinWindowForPanel.rows;
    // The page's frame, and so the panel, starts this far outside the page's contents.
    const int margin = metrics.padding + 1;

    rebuild_menu(metrics);
    const Page page{.title = title(),
                    .body = menu_.rows(),
                    .key_hints = key_hints(),
                    .width = Page::fit_width(window, metrics.menu_width),
                    .reserved_columns = has_panel ? margin + metrics.panel_width : 0};
    const Rect contents = page.draw(canvas, theme, scroll_, menu_.selected_row());
    if (!has_panel) return;
    const Rect beside = area_beside_page(contents, page.reserved_columns);
    draw_panel(canvas, theme, metrics, beside.last_columns(metrics.panel_width).inset(0, -margin));
  }

 private:
  std::string title() const {
    const Rules& rules = *app_.practice_rules;
    return &rules == &drill_rules() ? "PRACTICE" : "PRACTICE · " + std::string(rules.name);
  }

  TextRows key_hints() const {
    TextRows hints = {key_row("enter", "start"), key_row("↑ ↓", "choose")};
    if (entries_[menu_.selected()].item.on_change) hints.push_back(key_row("← →", "opener"));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  void rebuild_menu(const PracticeMetrics& metrics) {
    entries_ = {openers_entry()};
    for (const Drill& drill : puzzle_drills()) entries_.push_back(drill_entry(drill));
    for (const PracticeEntry& entry : other_entries()) entries_.push_back(entry);

    std::vector<Menu::Item> items;
    for (const PracticeEntry& entry : entries_) {
      const int gap = entry.starts_group ? metrics.group_gap : metrics.item_gap;
      items.push_back(entry.item);
      if (items.size() > 1) items.back().rows_above.resize(gap);
    }
    menu_.set_items(items);
  }

  PracticeEntry drill_entry(const Drill& drill) {
    const DrillRecord record = app_.store.practice.get().drill_record(drill.name);
    return {.item = {std::string(drill.title), [this, &drill] { open_drill(app_, drill.name); },
                     record.tries > 0 ? std::to_string(record.success_percent()) + "%" : ""},
            .description = drill.description,
            .picture = drill.picture(),
            .record_name = drill.name,
            .grade_count = drill.grade_count};
  }

  // All the openers share one item, on which Left and Right pick the opener.
  PracticeEntry openers_entry() {
    const Drill& opener = openers()[opener_index_];
    PracticeEntry entry = drill_entry(opener);
    entry.item = {"Openers", [this] { open_drill(app_, openers()[opener_index_].name); },
                  between_arrows(opener.title),
                  [this](int direction) {
                    opener_index_ = wrapped_index(opener_index_, direction, std::ssize(openers()));
                  }};
    return entry;
  }

  std::vector<PracticeEntry> other_entries() {
    const DailyRecord daily = app_.store.practice.get().daily_record(today_);
    const std::string daily_status = daily.tried >= kDailyPuzzles
                                         ? std::to_string(daily.solved) + " solved"
                                         : std::to_string(kDailyPuzzles - daily.tried) + " to do";
    const std::size_t due_count = app_.store.practice.get().due_mistakes(today_).size();
    const std::string mistakes_status = due_count > 0 ? std::to_string(due_count) + " due" : "";
    return {{.item = {"Daily set", [this] { open_drill(app_, "daily"); }, daily_status},
             .description = "Five puzzles, the same for everyone today.",
             .picture = "I.T.S.L.OO/I.T.S.L.OO/I.TTSSLL../I....S....",
             .record_name = "daily",
             .starts_group = true},
            {.item = {"Your mistakes", [this] { open_drill(app_, "mistakes"); }, mistakes_status},
             .description = "Retry the mistakes from your own games until you get them right.",
             .picture = "...SS...../##SS.#####/##.#.#####",
             .record_name = "mistakes"},
            {.item = {"First lesson", [this] { open_drill(app_, "lesson"); }},
             .description = "Learn to move, rotate, drop and hold, in two minutes.",
             .picture = "..OO....../..OO....../........../##..######/##..######"},
            {.item = {"Sandbox", [this] { open_sandbox(app_, *app_.practice_rules, {}); }},
             .description =
                 "Free play with no gravity, and with undo, redo and hints. Nothing is saved.",
             .picture = "...TTT..../....T...../........../L.......OO/L..SS.J.OO/LLSS..JJJ.",
             .starts_group = true},
            {.item = {"Editor", [this] { open_editor(app_); }},
             .description = "Draw a board, or paste a friend's fumen. Then play it, solve it, or "
                            "turn it into a quiz.",
             .picture = "ZLOSIJT#../.ZLOSIJT#./..ZLOSIJT#"}};
  }

  void draw_panel(Canvas& canvas, const Theme& theme, const PracticeMetrics& metrics,
                  Rect frame) const {
    const PracticeEntry& entry = entries_[menu_.selected()];
    Rect area = draw_frame(canvas, theme, frame);
    const TextRows record_rows = practice_record_rows(
        app_.store.practice.get().drill_record(entry.record_name), entry.grade_count);
    const Rect record_area =
        area.inset(0, metrics.padding).last_rows(static_cast<int>(record_rows.size()));

    area.take_top(metrics.padding);
    const Rect picture = area.take_top(rows_of(kPracticePictureHeight, metrics.scale));
    area.take_top(1);
    draw_practice_picture(canvas, theme, metrics.scale, picture, entry.picture);
    draw_rows(canvas, theme, area, wrapped_rows(entry.description, area.width, Tone::Text));
    draw_rows(canvas, theme, record_area, record_rows);
  }

  AppContext& app_;
  std::vector<PracticeEntry> entries_;
  Menu menu_;
  int opener_index_ = 0;
  int scroll_ = 0;
  int today_ = 0;
};

}  // namespace

void open_practice(AppContext& app, const Rules& chosen_rules) {
  app.practice_rules = &practice_rules(chosen_rules);
  app.store.notices.try_or_log([&] { app.store.practice.load(); });
  app.router.open(std::make_unique<PracticeScreen>(app));
}

}  // namespace blocks
