// The practice menu. It lists the drills, the sandbox and the editor, with a panel beside the list
// that describes the selected item. The list of the player's openers is a second menu of that kind.
#include "formats/notation.hpp"
#include "practice/opener_series.hpp"
#include "screens/dialog.hpp"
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
  std::string picture{};
  // The player's record is saved under this name. It is empty if the entry has no record.
  std::string record_name{};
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

constexpr const char* kBagPicture =
    ".T...SS..I/TTT.SS...I/.........I/ZZ..OO...I/.ZZ.OO..../J......L../JJJ..LLL..";

// Draws the bottom rows of an empty well, with the drawing on its floor.
void draw_practice_picture(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                           std::string_view drawing) {
  Picture picture(drill_rules());
  for (int y = 0; y < kPracticePictureHeight; ++y) {
    for (int x = 0; x < picture.width(); ++x) picture.add({x, y}, Layer::Empty, kEmpty);
  }
  const int drawing_height = static_cast<int>(parse_drawing(drawing).size());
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

// A PracticeMenu is a list of entries, with a panel beside it that describes the selected one.
class PracticeMenu : public Screen {
 public:
  PracticeMenu(AppContext& app, std::string title) : app_(app), title_(std::move(title)) {
    list_openers();
  }

  void on_enter(Micros /*now*/) override {
    list_openers();
    rebuild_menu(kNormalPractice);
  }

  void on_key(const Keystroke& key) override { handle_menu_screen_key(key, menu_, app_.router); }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr Size kMinWindowForPanel = {72, 20};
    const Size window = canvas.size();
    const PracticeMetrics& metrics =
        scale_for_pages(window) == Scale::Large ? kLargePractice : kNormalPractice;
    const bool has_panel = is_at_least(window, kMinWindowForPanel);
    // The page's frame, and so the panel, starts this far outside the page's contents.
    const int margin = metrics.padding + 1;

    // A short list is padded, so that the panel has room for a description and a record.
    constexpr int kMinPanelRows = 15;

    rebuild_menu(metrics);
    const TextRows rows = menu_.rows();
    const int missing_rows = std::max(kMinPanelRows - static_cast<int>(rows.size()), 0);
    const Page page{.title = title_,
                    .body = rows,
                    .key_hints = key_hints(),
                    .width = Page::fit_width(window, metrics.menu_width),
                    .reserved_columns = has_panel ? margin + metrics.panel_width : 0,
                    .reserved_rows = has_panel ? missing_rows : 0};
    const Rect contents = page.draw(canvas, theme, scroll_, menu_.selected_row());
    if (!has_panel) return;
    const Rect beside = area_beside_page(contents, page.reserved_columns);
    draw_panel(canvas, theme, metrics, beside.last_columns(metrics.panel_width).inset(0, -margin));
  }

 protected:
  // A ListedOpener is an opener with what the menus need to know about it.
  struct ListedOpener {
    Opener opener;
    std::string picture;
    bool uses_first_bag;
  };

  virtual std::vector<PracticeEntry> make_entries() = 0;
  virtual TextRows key_hints() const = 0;

  AppContext& app() const { return app_; }
  int selected() const { return menu_.selected(); }
  const PracticeEntry& selected_entry() const { return entries_[menu_.selected()]; }
  const std::vector<ListedOpener>& listed_openers() const { return openers_; }

  std::string success_rate(std::string_view record_name) const {
    const DrillRecord record = app_.store.practice.get().drill_record(record_name);
    return record.tries > 0 ? std::to_string(record.success_percent()) + "%" : "";
  }

  PracticeEntry opener_entry(const ListedOpener& listed) {
    const Opener& opener = listed.opener;
    return {.item = {opener.title, [this, name = opener.name] { open_drill(app_, name); }},
            .description = opener.built_in ? find_drill(opener.name)->description
                                           : "A setup that you have kept.",
            .picture = listed.picture,
            .record_name = opener.record_name(),
            .grade_count = kOpenerGrades};
  }

  void paste_setup(std::string_view text) {
    app_.store.notices.try_or_show(
        [&] { open_setup_drill(app_, Opener::from_text(text), *app_.practice_rules); });
  }

 private:
  static std::string picture_of(const Opener& opener) {
    const std::vector<Route> routes = read_routes(opener).routes;
    return routes.empty() ? ""
                          : format_board(drill_rules(), routes.front().first_stages(1).drawing);
  }

  void list_openers() {
    openers_.clear();
    for (const Opener& opener : app_.store.setups.get().all_openers())
      openers_.push_back({opener, picture_of(opener), !first_bag_routes(opener).empty()});
  }

  void rebuild_menu(const PracticeMetrics& metrics) {
    entries_ = make_entries();
    std::vector<Menu::Item> items;
    for (const PracticeEntry& entry : entries_) {
      const int gap = entry.starts_group ? metrics.group_gap : metrics.item_gap;
      items.push_back(entry.item);
      if (items.size() > 1) items.back().rows_above.resize(gap);
    }
    menu_.set_items(items);
  }

  void draw_panel(Canvas& canvas, const Theme& theme, const PracticeMetrics& metrics,
                  Rect frame) const {
    const PracticeEntry& entry = selected_entry();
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
  std::string title_;
  std::vector<ListedOpener> openers_;
  std::vector<PracticeEntry> entries_;
  Menu menu_;
  int scroll_ = 0;
};

// Lists the any-bag drill, the built-in openers and the kept setups. Here the player chooses the
// openers for that drill, and adds and removes setups.
class OpenerListScreen final : public PracticeMenu {
 public:
  explicit OpenerListScreen(AppContext& app) : PracticeMenu(app, "OPENERS") {}

  void on_key(const Keystroke& key) override {
    const ListedOpener* listed = selected_opener();
    if (listed != nullptr && key.code == keys::kSpace) {
      toggle_choice(*listed);
    } else if (listed != nullptr && key.code == 'x' && !listed->opener.built_in) {
      ask_to_remove(listed->opener);
    } else if (listed != nullptr && key.is(Command::Copy)) {
      app().copy_fumen("setup", [listed] { return listed->opener.fumen(); });
    } else {
      PracticeMenu::on_key(key);
    }
  }

  void on_paste(std::string_view text) override { paste_setup(text); }

 private:
  // The first entry is the any-bag drill, and the openers follow it.
  const ListedOpener* selected_opener() const {
    return selected() == 0 ? nullptr : &listed_openers()[selected() - 1];
  }

  std::vector<PracticeEntry> make_entries() override {
    std::vector<PracticeEntry> entries = {
        {.item = {std::string(kAnyBagTitle), [this] { open_drill(app(), kAnyBagName); },
                  success_rate(kAnyBagName)},
         .description = "Any first bag is dealt. Build whichever of the marked openers fits it.",
         .picture = kBagPicture,
         .record_name = std::string(kAnyBagName)}};
    bool previous_is_built_in = false;
    for (const ListedOpener& listed : listed_openers()) {
      const Opener& opener = listed.opener;
      PracticeEntry entry = opener_entry(listed);
      const char* mark = app().store.setups.get().is_chosen(opener.name) ? "● " : "○ ";
      entry.item.label.insert(0, listed.uses_first_bag ? mark : "  ");
      entry.item.value = success_rate(entry.record_name);
      entry.starts_group = opener.built_in != previous_is_built_in;
      previous_is_built_in = opener.built_in;
      entries.push_back(entry);
    }
    return entries;
  }

  TextRows key_hints() const override {
    const ListedOpener* listed = selected_opener();
    TextRows hints = {key_row("enter", "start")};
    if (listed != nullptr && listed->uses_first_bag) hints.push_back(key_row("spc", "mark"));
    if (listed != nullptr && !listed->opener.built_in) hints.push_back(key_row("x", "remove"));
    hints.push_back(key_row("paste", "a fumen"));
    if (listed != nullptr) hints.push_back(key_row(app().usable_keys.label(Command::Copy), "copy"));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  void toggle_choice(const ListedOpener& listed) {
    if (!listed.uses_first_bag) {
      app().store.notices.show_info("This setup is not built from a first bag");
      return;
    }
    const std::string& name = listed.opener.name;
    const bool chosen = !app().store.setups.get().is_chosen(name);
    app().store.setups.change(
        [name, chosen](KeptSetups& setups) { setups.set_chosen(name, chosen); });
  }

  void ask_to_remove(const Opener& setup) {
    const auto cancel = [this] { app().router.back(); };
    const auto remove = [this, name = setup.name, record = setup.record_name()] {
      app().store.setups.change([name](KeptSetups& setups) { setups.remove(name); });
      app().store.practice.change(
          [record](PracticeProgress& progress) { progress.drills.erase(record); });
      app().router.back();
    };
    open_dialog(app(), {.title = centred_row("REMOVE", Tone::Warn),
                        .text = {{}, centred_row(setup.title), centred_row("and its record?"), {}},
                        .menu = {{"Keep it", cancel}, {"Remove it", remove}}});
  }
};

std::string practice_title(const Rules& rules) {
  return &rules == &drill_rules() ? "PRACTICE" : "PRACTICE · " + std::string(rules.name);
}

class PracticeScreen final : public PracticeMenu {
 public:
  explicit PracticeScreen(AppContext& app)
      : PracticeMenu(app, practice_title(*app.practice_rules)) {}

  void on_paste(std::string_view text) override {
    if (selected() == kOpenerListIndex) {
      paste_setup(text);
    } else {
      paste_into_editor(app(), text);
    }
  }

 private:
  static constexpr int kOpenerListIndex = 1;

  std::vector<PracticeEntry> make_entries() override {
    std::vector<PracticeEntry> entries = {openers_entry(), opener_list_entry()};
    for (const Drill& drill : puzzle_drills()) entries.push_back(drill_entry(drill));
    for (const PracticeEntry& entry : other_entries()) entries.push_back(entry);
    return entries;
  }

  TextRows key_hints() const override {
    TextRows hints = {key_row("enter", "start"), key_row("↑ ↓", "choose")};
    if (selected_entry().item.on_change) hints.push_back(key_row("← →", "opener"));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  PracticeEntry drill_entry(const Drill& drill) {
    return {.item = {std::string(drill.title), [this, &drill] { open_drill(app(), drill.name); },
                     success_rate(drill.name)},
            .description = drill.description,
            .picture = std::string(drill.picture()),
            .record_name = std::string(drill.name),
            .grade_count = drill.grade_count};
  }

  // All the openers share one item, on which Left and Right pick the opener.
  PracticeEntry openers_entry() {
    // The list is shorter if a setup has been removed.
    if (opener_index_ >= std::ssize(listed_openers())) opener_index_ = 0;
    const auto pick = [this](int direction) {
      opener_index_ = wrapped_index(opener_index_, direction, std::ssize(listed_openers()));
    };
    const auto start = [this] { open_drill(app(), listed_openers()[opener_index_].opener.name); };
    PracticeEntry entry = opener_entry(listed_openers()[opener_index_]);
    entry.item = {"Openers", start, between_arrows(entry.item.label), pick};
    return entry;
  }

  PracticeEntry opener_list_entry() {
    const auto open = [this] { app().router.open(std::make_unique<OpenerListScreen>(app())); };
    return {.item = {"Your openers", open},
            .description =
                "Pick the right opener for any bag, or paste the fumen of a setup to "
                "learn it.",
            .picture = kBagPicture};
  }

  std::vector<PracticeEntry> other_entries() {
    const DailyRecord daily = app().store.practice.get().daily_record(today());
    const std::string daily_status = daily.tried >= kDailyPuzzles
                                         ? std::to_string(daily.solved) + " solved"
                                         : std::to_string(kDailyPuzzles - daily.tried) + " to do";
    const std::size_t due_count = app().store.practice.get().due_mistakes(today()).size();
    const std::string mistakes_status = due_count > 0 ? std::to_string(due_count) + " due" : "";
    return {{.item = {"Daily set", [this] { open_drill(app(), "daily"); }, daily_status},
             .description = "Five puzzles, the same for everyone today.",
             .picture = "I.T.S.L.OO/I.T.S.L.OO/I.TTSSLL../I....S....",
             .record_name = "daily",
             .starts_group = true},
            {.item = {"Your mistakes", [this] { open_drill(app(), "mistakes"); }, mistakes_status},
             .description = "Retry the mistakes from your own games until you get them right.",
             .picture = "...SS...../##SS.#####/##.#.#####",
             .record_name = "mistakes"},
            {.item = {"First lesson", [this] { open_drill(app(), "lesson"); }},
             .description = "Learn to move, rotate, drop and hold, in two minutes.",
             .picture = "..OO....../..OO....../........../##..######/##..######"},
            {.item = {"Sandbox", [this] { open_sandbox(app(), *app().practice_rules, {}); }},
             .description =
                 "Free play with no gravity, and with undo, redo and hints. Nothing is saved.",
             .picture = "...TTT..../....T...../........../L.......OO/L..SS.J.OO/LLSS..JJJ.",
             .starts_group = true},
            {.item = {"Editor", [this] { open_editor(app()); }},
             .description = "Draw a board, or paste a friend's fumen. Then play it, solve it, or "
                            "turn it into a quiz.",
             .picture = "ZLOSIJT#../.ZLOSIJT#./..ZLOSIJT#"}};
  }

  int opener_index_ = 0;
};

}  // namespace

void open_practice(AppContext& app, const Rules& chosen_rules) {
  app.practice_rules = &practice_rules(chosen_rules);
  app.store.notices.try_or_log([&] { app.store.practice.load(); });
  app.store.notices.try_or_log([&] { app.store.setups.load(); });
  app.router.open(std::make_unique<PracticeScreen>(app));
}

}  // namespace blocks
