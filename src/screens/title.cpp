// The title screen. Enter plays; the rest is there for whoever looks.
#include "view/title.hpp"

#include <algorithm>

#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kRecordItems = 5;  // in each of the last two frames

using Values = std::vector<std::string>;

Values texts(const Words& words) { return {words.begin(), words.end()}; }

Values numbers(int from, int to) {
  Values all;
  for (int number = from; number <= to; ++number) all.push_back(std::to_string(number));
  return all;
}

std::string goal_text(const Setup& setup) {
  if (setup.lines == 0) return "endless";
  return count_with_noun(setup.lines, setup.mode->garbage == Garbage::Dig ? "row" : "line");
}

class TitleScreen : public Screen {
 public:
  explicit TitleScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros now) override {
    app_.store.games.look_for_unfinished();
    now_ = now;
    opened_ = std::min(opened_, now);
  }
  void update(Micros now) override { now_ = now; }
  Micros deadline() const override { return falling_ ? now_ + kSecond / kFramesPerSecond : kNever; }

  void on_key(const Keystroke& key) override {
    list();
    if (menu_.key(key)) return;
    if (key.code == 'c') resume();
    if (key.code == 'p') open_practice(app_);
    if (key.code == 'l') open_drill(app_, "lesson");
  }

  void on_paste(std::string_view text) override { paste_into_editor(app_, text); }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Ms age =
        static_cast<Ms>(std::min<Micros>((now_ - opened_) / kMillisecond, kLogoAnimationTime));
    falling_ = theme.shows_effects() && age < kLogoAnimationTime;
    const Scale scale = scale_for_pages(canvas.size());
    const int y = scale == Scale::Half ? draw_list(canvas, theme)
                                       : draw_cards_and_menus(canvas, theme, scale);
    const bool wide = canvas.size().columns >= 58 && canvas.size().rows >= 23;
    draw_logo(canvas, theme, scale == Scale::Half && wide ? Scale::Normal : scale, y,
              falling_ ? age : kLogoAnimationTime);
  }

 private:
  // ---- What can be chosen ----

  Setup setup() const {
    Setup setup = make_setup(app_.store.last_setup.get().fields);
    if (setup.mode->versus() && !app_.store.last_setup.get().fields.contains("opponent"))
      setup.players.back() = PlayerSetup::bot(app_.scores().suggested_opponent());
    return setup;
  }

  void resume() {
    if (!resume_game(app_)) app_.store.games.look_for_unfinished();
  }

  // A value of the game to play, which left and right take through `values`. An empty one leaves
  // the field out.
  Menu::Item option(const char* label, const std::string& field, const std::string& shown,
                    const Values& values) {
    const auto change = [this, field, values](int by) {
      const auto now = std::find(values.begin(), values.end(), fields_of(setup())[field]);
      Fields choice = field == "mode"
                          ? Fields{}
                          : app_.store.last_setup.get().fields;  // a mode brings its own rules,
      if (field == "rules" || field == "gravity") choice.erase("level");  // and those a first level
      choice[field] = values[wrapped_index(now - values.begin(), by, std::ssize(values))];
      if (choice[field].empty()) choice.erase(field);
      app_.store.last_setup.change([choice](LastSetup& last) { last.fields = choice; });
    };
    return {label, [this] { open_new_game(app_, setup()); }, "‹ " + shown + " ›", change};
  }

  // Returns how many of the items choose the game.
  int list() {
    const Setup chosen = setup();
    const Rules& rules = *chosen.rules;
    std::vector<Menu::Item> items = {
        option("Mode", "mode", std::string(chosen.mode->name), texts(names_of(modes()))),
        option("Rules", "rules", std::string(rules.name), texts(names_of(rule_sets())))};
    if (chosen.mode->versus()) {
      Values opponents = numbers(1, kMaxBotLevel);
      opponents.emplace_back("human");
      items.push_back(option(
          "Opponent", "opponent",
          chosen.opponent_bot_level() ? lowercased(chosen.name_of(1)) : "a friend", opponents));
      items.push_back(option("First to", "rounds", std::to_string(chosen.rounds), numbers(1, 9)));
    } else if (chosen.gravity) {
      items.push_back(option("Level", "level", std::to_string(chosen.level),
                             numbers(rules.first_level, max_start_level(rules))));
    }
    if (mode_accepts_field(*chosen.mode, "gravity"))
      items.push_back(option("Gravity", "gravity", chosen.gravity ? "on" : "off", {"", "off"}));
    if (chosen.mode->default_line_goal) {
      Values goals;
      for (const int goal : chosen.mode->line_goal_choices)
        goals.push_back(goal == 0 ? "" : std::to_string(goal));
      items.push_back(option("Goal", "lines", goal_text(chosen), goals));
    }
    const int choices = static_cast<int>(items.size());
    if (const auto& mode = app_.store.games.unfinished_mode())
      items.push_back({"Continue", [this] { resume(); }, *mode + " (c)"});
    items.insert(items.end(), {{"Practice", [this] { open_practice(app_); }, "(p)"},
                               {"Online", [this] { open_online_menu(app_, setup()); }},
                               {"Daily set", [this] { open_drill(app_, "daily"); }},
                               {"Board editor", [this] { open_editor(app_); }},
                               {"Watch the bot", [this] { open_watch(app_, setup()); }},
                               {"Scores", [this] { open_scores(app_); }},
                               {"Stats", [this] { open_stats(app_); }},
                               {"Recent games", [this] { open_recent_games(app_); }},
                               {"Settings", [this] { open_settings(app_); }},
                               {"Help", [this] { open_help(app_); }}});
    menu_.set_items(items);
    return choices;
  }

  // ---- What it shows ----

  std::string best_of(const Setup& setup) const {
    if (setup.mode->versus()) {
      int beaten = kMaxBotLevel;
      while (beaten > 0 && app_.scores().record_against_bot(beaten).won == 0) --beaten;
      return beaten == 0 ? "-" : "BOT " + std::to_string(beaten);
    }
    const std::vector<Score> top = app_.scores().top(category_of(setup));
    if (top.empty() || !top.front().can_be_personal_best()) return "-";
    const bool race = setup.mode->ranking == Ranking::Time;
    return race ? short_clock_text(top.front().time, 2) : with_commas(top.front().score);
  }

  std::string about() const {
    const Setup chosen = setup();
    if (menu_.label() == "Rules") return std::string(chosen.rules->about);
    if (const std::optional<int> level = chosen.opponent_bot_level();
        level && menu_.label() == "Opponent") {
      const WinLoss& record = app_.scores().record_against_bot(*level);
      return std::to_string(record.won) + " won, " + std::to_string(record.lost) +
             " lost; try bot " + std::to_string(app_.scores().suggested_opponent());
    }
    std::string text(chosen.mode->description);
    const std::string usual = std::to_string(chosen.mode->default_line_goal.value_or(0));
    if (const std::size_t at = text.find(usual); at != std::string::npos)
      text.replace(at, usual.size(), std::to_string(chosen.lines));
    return text;
  }

  TextRow invitation(int width) const {
    const bool offered = app_.scores().games_played() < 3 && width >= 60;
    return {"Press Enter to play", Tone::Strong, offered ? ", or L for a two-minute lesson" : "",
            Tone::Dim, TextRow::Align::Centred};
  }

  TextRows keys(int choices) const {
    return {key_row("enter", menu_.selected() < choices ? "play" : "open"),
            key_row("← →", "change"), key_row("↑ ↓", "choose"),
            key_row(app_.usable_keys.label(Command::Quit), "quit")};
  }

  // Each of these returns the logo's row.
  int draw_list(Canvas& canvas, const Theme& theme) {
    const Size size = canvas.size();
    const int choices = list();
    const bool roomy = size.rows >= 23;
    Page page{.header = TextRows(roomy && size.columns >= 58 ? 6
                                 : roomy                     ? 4
                                                             : 3),
              .body = menu_.rows(),
              .key_hints = keys(choices),
              .width = Page::fit_width(size, 32),
              .plain = true};
    if (roomy) append(page.header, {invitation(page.width), {}});
    const std::string best = best_of(setup());
    page.body.insert(page.body.begin() + choices,
                     best == "-" ? TextRow{} : stat_row("  best", best, Tone::Dim));
    if (size.rows >= 17) page.body.resize(17);  // so that the logo stays put
    return page.draw(canvas, theme, top_, menu_.selected() + (menu_.selected() < choices ? 0 : 1))
        .y;
  }

  int draw_cards_and_menus(Canvas& canvas, const Theme& theme, Scale scale) {
    const auto [columns, rows] = canvas.size();
    const bool large = scale == Scale::Large;
    const int air = !large ? (rows >= 26 ? 1 : 0) : rows >= 54 ? 2 : 1;
    const int step = large && rows >= 58 ? 2 : 1;
    constexpr int kMenuRows = 7;
    const int height = rows_of(kLogoHeight, scale) + mode_card_height(scale) + kMenuRows * step +
                       5 + 3 * air + (large ? 2 : 0);
    const int top = (rows - height + 1) / 2;
    const int choices = list();
    const Setup chosen = setup();

    Rect line{0, top + rows_of(kLogoHeight, scale) + 1 + air, columns, 1};
    draw_rows(canvas, theme, line, {invitation(columns)});
    std::vector<ModeCard> cards;
    for (const Mode& mode : modes()) {
      const bool is_chosen = &mode == chosen.mode;
      cards.push_back({&mode,
                       best_of(is_chosen ? chosen : make_setup({{"mode", std::string(mode.name)}})),
                       !is_chosen              ? Tone::Frame
                       : menu_.selected() == 0 ? Tone::Accent
                                               : Tone::Dim});
    }
    const int width = std::min(columns - 2, large ? 189 : 91);
    const Rect row{(columns - width) / 2, line.y + 2 + air, width, mode_card_height(scale)};
    draw_mode_cards(canvas, theme, scale, row, cards);
    line.y = row.bottom();
    draw_rows(canvas, theme, line, {centred_row(about(), Tone::Dim)});

    const TextRows items = menu_.rows();
    const int menu_height = kRecordItems * step + 1 + step;
    int x = row.x;
    const auto menu = [&](int menu_width, const std::string& title, int from, int to) {
      const Rect inside =
          draw_frame(canvas, theme, {x, line.y + 1 + air, menu_width, menu_height}, title);
      for (int i = from; i < to; ++i)
        draw_rows(canvas, theme, inside.rows((i - from + 1) * step - 1, 1), {items[i]});
      x += menu_width;
    };
    const int records = static_cast<int>(items.size()) - kRecordItems;
    const int more = records - kRecordItems;
    const int wider = std::max(width / 3, 27);
    menu(wider, std::string(chosen.mode->name), 1, more);
    menu(wider, "more to play", more, records);
    menu(width - 2 * wider, "yours", records, records + kRecordItems);
    draw_hint_line(canvas, theme, top + height - 1, keys(choices));
    return top;
  }

  AppContext& app_;
  Menu menu_;
  int top_ = 0;
  Micros opened_ = kNever;
  Micros now_ = 0;
  bool falling_ = false;
};

}  // namespace

void open_title(AppContext& app) {
  app.router.close_all();
  app.store.notices.try_or_log([&] { app.store.last_setup.load(); });
  app.router.open(std::make_unique<TitleScreen>(app));
}

}  // namespace blocks
