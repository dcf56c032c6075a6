// The title screen: the logo, the options of the next game, and the links to the other screens.
// A small window shows them as one list, and a larger window as mode cards above three panels.
#include "view/title.hpp"

#include <algorithm>

#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// The items of the title menu, in the order in which they are listed.
// clang-format off
enum class TitleItem {
  Mode, Rules, Opponent, Rounds, Level, Gravity, Goal,
  Continue,
  Practice, Online, DailySet, Editor, Watch,
  Scores, Stats, RecentGames, Settings, Help
};
// clang-format on

// The items before Continue are the options of the next game.
bool is_game_option(TitleItem item) { return item < TitleItem::Continue; }

// The sizes of the layout that has mode cards.
struct TitleMetrics {
  int min_window_rows;
  Scale scale;
  int max_width;
  // This many extra blank rows go above the prompt, above the cards and above the panels.
  int gap;
  int rows_per_item;
  int gap_above_hints;
};

// Returns the most spacious metrics that fit the window, or null if there is no room for cards.
const TitleMetrics* title_metrics_for(Size window) {
  // clang-format off
  static constexpr std::array<TitleMetrics, 5> kMetrics = {{
      // rows  scale        width  gap  per item  above hints
      {  58,   Scale::Large,  189,   2,        2,           3},
      {  54,   Scale::Large,  189,   2,        1,           2},
      {   0,   Scale::Large,  189,   1,        1,           2},
      {  26,   Scale::Normal,  91,   1,        1,           0},
      {   0,   Scale::Normal,  91,   0,        1,           0}}};
  // clang-format on
  for (const TitleMetrics& metrics : kMetrics) {
    if (metrics.scale == scale_for_pages(window) && window.rows >= metrics.min_window_rows)
      return &metrics;
  }
  return nullptr;
}

struct TitleLayout {
  Rect logo;
  Rect prompt;
  Rect cards;
  Rect description;
  Rect options_panel;
  Rect play_panel;
  Rect player_panel;
  Rect key_hints;
};

TitleLayout lay_out_title(Size window, const TitleMetrics& metrics) {
  constexpr int kItemsPerPanel = 5;
  constexpr int kMinPanelWidth = 27;
  constexpr int kBorderRows = 2;
  const int item_gap = metrics.rows_per_item - 1;
  const int panel_height = kItemsPerPanel * metrics.rows_per_item + item_gap + kBorderRows;
  const int logo_height = rows_of(kLogoHeight, metrics.scale);
  const int card_height = mode_card_height(metrics.scale);
  const int wide_gap = metrics.gap + 1;
  // The prompt, the description and the key hints each take one row.
  constexpr int kTextRows = 3;
  const int height = logo_height + card_height + panel_height + kTextRows + 2 * wide_gap +
                     metrics.gap + metrics.gap_above_hints;
  const int width = std::min(Rect::of(window).inset(1, 0).width, metrics.max_width);

  // The top row of the window is left for notices.
  Rect area = Rect::of(window).last_rows(window.rows - 1).middle_rows(height);
  TitleLayout layout;
  layout.logo = area.take_top(logo_height);
  area.take_top(wide_gap);
  layout.prompt = area.take_top(1);
  area.take_top(wide_gap);
  layout.cards = area.take_top(card_height).middle_columns(width);
  layout.description = area.take_top(1);
  area.take_top(metrics.gap);
  Rect panels = area.take_top(panel_height).middle_columns(width);
  layout.key_hints = area.take_bottom(1);

  const int panel_width = std::max(width / 3, kMinPanelWidth);
  layout.options_panel = panels.take_left(panel_width);
  layout.play_panel = panels.take_left(panel_width);
  layout.player_panel = panels;
  return layout;
}

// An option's values are written as they are in Fields. An empty value stands for the default.
using OptionValues = std::vector<std::string>;

template <typename Table>
OptionValues row_names(const Table& table) {
  const Words names = names_of(table);
  return {names.begin(), names.end()};
}

OptionValues number_range(int min, int max) {
  OptionValues values;
  for (int number = min; number <= max; ++number) values.push_back(std::to_string(number));
  return values;
}

class TitleScreen : public Screen {
 public:
  explicit TitleScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros now) override {
    app_.store.games.look_for_unfinished();
    now_ = now;
    opened_at_ = std::min(opened_at_, now);
  }

  void on_key(const Keystroke& key) override {
    rebuild_menu();
    if (menu_.handle_key(key)) return;
    if (key.code == 'c') continue_game();
    if (key.code == 'p') open_practice(app_);
    if (key.code == 'l') open_drill(app_, "lesson");
  }

  void on_paste(std::string_view text) override {
    if (contains_join_command(text)) {
      open_online_menu(app_, next_setup());
      app_.router.top().on_paste(text);
    } else {
      paste_into_editor(app_, text);
    }
  }

  Micros deadline() const override { return logo_falling_ ? now_ + kAnimationInterval : kNever; }

  void update(Micros now) override { now_ = now; }

  void draw(Canvas& canvas, const Theme& theme) override {
    logo_falling_ = theme.shows_effects() && now_ - opened_at_ < kLogoAnimationTime * kMillisecond;
    rebuild_menu();
    if (const TitleMetrics* metrics = title_metrics_for(canvas.size())) {
      draw_with_cards(canvas, theme, *metrics);
    } else {
      draw_as_list(canvas, theme);
    }
  }

 private:
  // ---- The menu ----

  Setup next_setup() const {
    const Fields& fields = app_.store.last_setup.get().fields;
    Setup setup = make_setup(fields);
    if (setup.mode->versus() && !fields.contains("opponent"))
      setup.players.back() = PlayerSetup::bot(app_.scores().suggested_opponent());
    return setup;
  }

  void continue_game() {
    if (!resume_game(app_)) app_.store.games.look_for_unfinished();
  }

  TitleItem selected_item() const {
    return item_ids_.empty() ? TitleItem::Mode : item_ids_[menu_.selected()];
  }

  // Items come and go with the mode, so the selection follows its item to the new index.
  void rebuild_menu() {
    const TitleItem selected = selected_item();
    items_.clear();
    item_ids_.clear();
    add_game_options(next_setup());
    add_links();
    menu_.set_items(items_);
    const auto found = std::find(item_ids_.begin(), item_ids_.end(), selected);
    if (found != item_ids_.end()) menu_.select(static_cast<int>(found - item_ids_.begin()));
  }

  void add_game_options(const Setup& setup) {
    const Mode& mode = *setup.mode;
    const Rules& rules = *setup.rules;
    add_option(TitleItem::Mode, "Mode", mode.name, "mode", row_names(modes()));
    add_option(TitleItem::Rules, "Rules", rules.name, "rules", row_names(rule_sets()));
    if (mode.versus()) {
      OptionValues opponents = number_range(1, kMaxBotLevel);
      opponents.emplace_back("human");
      const std::string opponent =
          setup.opponent_bot_level() ? lowercased(setup.name_of(1)) : "a friend";
      add_option(TitleItem::Opponent, "Opponent", opponent, "opponent", opponents);
      add_option(TitleItem::Rounds, "First to", std::to_string(setup.rounds), "rounds",
                 number_range(1, kMaxRoundsInMenus));
    } else if (setup.gravity) {
      add_option(TitleItem::Level, "Level", std::to_string(setup.level), "level",
                 number_range(rules.first_level, max_start_level(rules)));
    }
    if (mode_accepts_field(mode, "gravity"))
      add_option(TitleItem::Gravity, "Gravity", setup.gravity ? "on" : "off", "gravity",
                 {"", "off"});
    if (mode.default_line_goal) {
      OptionValues goals;
      for (const int lines : mode.line_goal_choices)
        goals.push_back(lines == 0 ? "" : std::to_string(lines));
      const char* unit = mode.garbage == Garbage::Dig ? "row" : "line";
      const std::string goal = setup.lines == 0 ? "endless" : count_with_noun(setup.lines, unit);
      add_option(TitleItem::Goal, "Goal", goal, "lines", goals);
    }
  }

  void add_links() {
    if (const auto& mode = app_.store.games.unfinished_mode())
      add(TitleItem::Continue, {"Continue", [this] { continue_game(); }, *mode + " (c)"});
    add(TitleItem::Practice, {"Practice", [this] { open_practice(app_); }, "(p)"});
    add(TitleItem::Online, {"Online", [this] { open_online_menu(app_, next_setup()); }});
    add(TitleItem::DailySet, {"Daily set", [this] { open_drill(app_, "daily"); }});
    add(TitleItem::Editor, {"Board editor", [this] { open_editor(app_); }});
    add(TitleItem::Watch, {"Watch the bot", [this] { open_watch(app_, next_setup()); }});
    add(TitleItem::Scores, {"Scores", [this] { open_scores(app_); }});
    add(TitleItem::Stats, {"Stats", [this] { open_stats(app_); }});
    add(TitleItem::RecentGames, {"Recent games", [this] { open_recent_games(app_); }});
    add(TitleItem::Settings, {"Settings", [this] { open_settings(app_); }});
    add(TitleItem::Help, {"Help", [this] { open_help(app_); }});
  }

  void add(TitleItem id, Menu::Item item) {
    item_ids_.push_back(id);
    items_.push_back(std::move(item));
  }

  // Left and Right step the setup's `field` through `values`, and Enter starts the game.
  void add_option(TitleItem id, const char* label, std::string_view shown_value, const char* field,
                  const OptionValues& values) {
    const auto change = [this, id, field, values](int direction) {
      const auto current = std::find(values.begin(), values.end(), fields_of(next_setup())[field]);
      const int index = wrapped_index(current - values.begin(), direction, std::ssize(values));
      save_option(id, field, values[index]);
    };
    add(id, {label, [this] { open_new_game(app_, next_setup()); }, between_arrows(shown_value),
             change});
  }

  void save_option(TitleItem id, const char* field, const std::string& value) {
    Fields fields = app_.store.last_setup.get().fields;
    // Each mode has its own defaults, and the valid levels depend on the rules and on gravity.
    if (id == TitleItem::Mode) fields.clear();
    if (id == TitleItem::Rules || id == TitleItem::Gravity) fields.erase("level");
    fields[field] = value;
    if (value.empty()) fields.erase(field);
    app_.store.last_setup.change([fields](LastSetup& last) { last.fields = fields; });
  }

  // ---- Text ----

  // Returns the best time or score, or in versus the strongest bot that the player has beaten.
  std::optional<std::string> best_result(const Setup& setup) const {
    if (setup.mode->versus()) {
      for (int level = kMaxBotLevel; level >= 1; --level) {
        if (app_.scores().record_against_bot(level).won > 0) return "BOT " + std::to_string(level);
      }
      return std::nullopt;
    }
    const std::vector<Score> top = app_.scores().top(category_of(setup));
    if (top.empty() || !top.front().can_be_personal_best()) return std::nullopt;
    if (setup.mode->ranking == Ranking::Time) return short_clock_text(top.front().time, 2);
    return with_commas(top.front().score);
  }

  std::string description(const Setup& setup) const {
    if (selected_item() == TitleItem::Rules) return std::string(setup.rules->about);
    const std::optional<int> bot_level = setup.opponent_bot_level();
    if (selected_item() != TitleItem::Opponent || !bot_level) return mode_description(setup);
    const WinLoss& record = app_.scores().record_against_bot(*bot_level);
    return std::to_string(record.won) + " won, " + std::to_string(record.lost) + " lost; try bot " +
           std::to_string(app_.scores().suggested_opponent());
  }

  static TextRow prompt(bool offer_lesson) {
    return {"Press Enter to play", Tone::Strong,
            offer_lesson ? ", or L for a two-minute lesson" : "", Tone::Dim,
            TextRow::Align::Centred};
  }

  TextRows key_hints() const {
    return {key_row("enter", is_game_option(selected_item()) ? "play" : "open"),
            key_row("← →", "change"), key_row("↑ ↓", "choose"),
            key_row(app_.usable_keys.label(Command::Quit), "quit")};
  }

  // ---- Drawing ----

  Ms logo_age() const {
    return logo_falling_ ? static_cast<Ms>((now_ - opened_at_) / kMillisecond) : kLogoAnimationTime;
  }

  void draw_as_list(Canvas& canvas, const Theme& theme) {
    constexpr int kWidth = 32;
    constexpr int kMinRowsForPrompt = 23;
    constexpr int kMinColumnsForNormalLogo = 58;
    constexpr int kHalfLogoRows = 3;
    // The list is padded to this length, so that the logo stays in place as items come and go.
    constexpr int kPaddedListRows = 17;
    const Size window = canvas.size();
    const bool has_prompt = window.rows >= kMinRowsForPrompt;
    const bool normal_logo = has_prompt && window.columns >= kMinColumnsForNormalLogo;

    // The best result goes on the row that separates the game options from the links.
    const std::optional<std::string> best = best_result(next_setup());
    const auto first_link = std::count_if(item_ids_.begin(), item_ids_.end(), is_game_option);
    items_[first_link].rows_above = {best ? stat_row("  best", *best, Tone::Dim) : TextRow{}};
    menu_.set_items(items_);

    Page page{.header = TextRows(normal_logo ? rows_of(kLogoHeight, Scale::Normal) : kHalfLogoRows),
              .body = menu_.rows(),
              .key_hints = key_hints(),
              .width = Page::fit_width(window, kWidth),
              .plain = true};
    if (has_prompt) append(page.header, {{}, prompt(/*offer_lesson=*/false), {}});
    if (window.rows >= kPaddedListRows) page.body.resize(kPaddedListRows);
    const Rect contents = page.draw(canvas, theme, scroll_, menu_.selected_row());
    draw_logo(canvas, theme, normal_logo ? Scale::Normal : Scale::Half, contents.y, logo_age());
  }

  void draw_with_cards(Canvas& canvas, const Theme& theme, const TitleMetrics& metrics) const {
    constexpr int kGamesAsBeginner = 3;
    const TitleLayout layout = lay_out_title(canvas.size(), metrics);
    const Setup setup = next_setup();
    const bool is_beginner = app_.scores().games_played() < kGamesAsBeginner;
    draw_rows(canvas, theme, layout.prompt, {prompt(is_beginner)});
    draw_mode_cards(canvas, theme, metrics.scale, layout.cards, mode_cards(setup));
    draw_rows(canvas, theme, layout.description, {centred_row(description(setup), Tone::Dim)});

    // The cards take the place of the Mode item, and the three panels hold the other items.
    const TextRows rows = menu_.rows();
    const auto draw_panel = [&](Rect frame, std::string_view title, TitleItem first,
                                TitleItem last) {
      Rect inside = draw_frame(canvas, theme, frame, title);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (item_ids_[i] < first || item_ids_[i] > last) continue;
        draw_rows(canvas, theme, inside.take_top(metrics.rows_per_item).last_rows(1), {rows[i]});
      }
    };
    draw_panel(layout.options_panel, setup.mode->name, TitleItem::Rules, TitleItem::Continue);
    draw_panel(layout.play_panel, "more to play", TitleItem::Practice, TitleItem::Watch);
    draw_panel(layout.player_panel, "yours", TitleItem::Scores, TitleItem::Help);
    draw_hint_line(canvas, theme, layout.key_hints.y, key_hints());
    draw_logo(canvas, theme, metrics.scale, layout.logo.y, logo_age());
  }

  std::vector<ModeCard> mode_cards(const Setup& setup) const {
    std::vector<ModeCard> cards;
    for (const Mode& mode : modes()) {
      const bool selected = &mode == setup.mode;
      const Setup card_setup = selected ? setup : make_setup({{"mode", std::string(mode.name)}});
      cards.push_back({.mode = &mode,
                       .best = best_result(card_setup),
                       .selected = selected,
                       .focused = selected && selected_item() == TitleItem::Mode});
    }
    return cards;
  }

  AppContext& app_;
  // These two lists have one entry for each item that the menu shows at the moment.
  std::vector<Menu::Item> items_;
  std::vector<TitleItem> item_ids_;
  Menu menu_;
  int scroll_ = 0;
  Micros opened_at_ = kNever;
  Micros now_ = 0;
  bool logo_falling_ = false;
};

}  // namespace

void open_title(AppContext& app) {
  app.router.close_all();
  app.store.notices.try_or_log([&] { app.store.last_setup.load(); });
  app.router.open(std::make_unique<TitleScreen>(app));
}

}  // namespace blocks
