// The practice menu, which lists the drills, the sandbox and the editor.
#include "screens/practice_menu.hpp"
#include "screens/screens.hpp"

namespace blocks {
namespace {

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
    const auto open = [this] { open_opener_list(app()); };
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
