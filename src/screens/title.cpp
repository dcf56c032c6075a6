// The title screen: the logo, the options of the next game, and the links to the other screens.
// A small window shows them as one list. A larger window has a row of mode cards, a list of options
// and a row of links, so Up and Down always change the row, and Left and Right stay within it.
#include "view/title.hpp"

#include <algorithm>

#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "screens/title_layout.hpp"
#include "screens/title_options.hpp"
#include "store/replay_paths.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

const char* link_description(TitleItem item) {
  switch (item) {
    case TitleItem::Practice: return "The lesson, drills, the daily set and the board editor (p)";
    case TitleItem::Online: return "Host a match, or join a friend's";
    case TitleItem::Watch: return "The bot plays the mode that you chose";
    case TitleItem::Records: return "Your scores, stats and recent games";
    case TitleItem::Settings: return "Keys, handling and the look of the game";
    case TitleItem::Help: return "The keys, and how to play";
    default: return "";
  }
}

class TitleScreen : public Screen {
 public:
  explicit TitleScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros now) override {
    app_.store.games.look_for_unfinished();
    sparring_rules_ = nullptr;
    now_ = now;
    opened_at_ = std::min(opened_at_, now);
  }

  void on_key(const Keystroke& key) override {
    rebuild_menu();
    if (move_from_link(key.menu_code()) || menu_.handle_key(key)) return;
    if (key.code == 'c') continue_game();
    if (key.code == 'p') open_practice(app_, *next_setup().rules);
    if (key.code == 'l') open_drill(app_, "lesson");
  }

  void on_paste(std::string_view text) override {
    const std::vector<std::string> replays = pasted_replays(text);
    if (replays.size() == 1) {
      open_import(app_, replays.front());
    } else if (!replays.empty()) {
      app_.store.notices.show_error("Paste one replay at a time; `blocks import` adds several");
    } else if (contains_join_command(text)) {
      open_online_menu(app_, next_setup());
      app_.router.top().on_paste(text);
    } else {
      paste_into_editor(app_, text);
    }
  }

  Micros deadline() const override { return logo_falling_ ? now_ + kAnimationInterval : kNever; }

  void update(Micros now) override { now_ = now; }

  void draw(Canvas& canvas, const Theme& theme) override {
    logo_falling_ = theme.shows_effects() && opened_at_ != kNever &&
                    now_ - opened_at_ < kLogoAnimationTime * kMillisecond;
    rebuild_menu();
    const TitleMetrics* metrics = title_metrics_for(canvas.size());
    links_in_a_row_ = metrics != nullptr;
    if (metrics != nullptr) {
      draw_with_cards(canvas, theme, *metrics);
    } else {
      draw_as_list(canvas, theme);
    }
  }

 private:
  // ---- The menu ----

  Setup next_setup() const { return chosen_setup(app_.store); }

  void continue_game() {
    if (!resume_game(app_)) app_.store.games.look_for_unfinished();
  }

  TitleItem selected_item() const {
    return item_ids_.empty() ? TitleItem::Mode : item_ids_[menu_.selected()];
  }

  int first_link() const {
    return static_cast<int>(std::find_if(item_ids_.begin(), item_ids_.end(), is_link) -
                            item_ids_.begin());
  }

  // Handles an arrow key while the selection is in the row of links. Returns false otherwise.
  bool move_from_link(KeyCode code) {
    if (!links_in_a_row_ || !is_link(selected_item())) return false;
    const int first = first_link();
    if (code == keys::kUp) {
      menu_.select(first - 1);
    } else if (code == keys::kDown) {
      menu_.select(0);
    } else if (const int direction = horizontal_direction(code)) {
      const auto link_count = std::ssize(items_) - first;
      menu_.select(first + wrapped_index(menu_.selected() - first, direction, link_count));
    } else {
      return false;
    }
    return true;
  }

  // Items come and go with the mode, so the selection follows its item to the new index.
  void rebuild_menu() {
    const TitleItem selected = selected_item();
    items_.clear();
    item_ids_.clear();
    const Setup setup = next_setup();
    update_sparring_strength(setup);
    for (const GameOption& option : game_options(setup)) add_option(option);
    add_links();
    menu_.set_items(items_);
    const auto found = std::find(item_ids_.begin(), item_ids_.end(), selected);
    if (found != item_ids_.end()) menu_.select(static_cast<int>(found - item_ids_.begin()));
  }

  // The history may be long, so it is read only when the sparring bot is chosen, and then once.
  void update_sparring_strength(const Setup& setup) {
    if (!setup.has_sparring_bot() || sparring_rules_ == setup.rules) return;
    sparring_rules_ = setup.rules;
    sparring_strength_ = next_sparring(app_.store, *setup.rules).strength;
  }

  void add_links() {
    if (const auto& mode = app_.store.games.unfinished_mode())
      add(TitleItem::Continue, {"Continue", [this] { continue_game(); }, *mode + " (c)"});
    add(TitleItem::Practice, {"Practice", [this] { open_practice(app_, *next_setup().rules); }});
    add(TitleItem::Online, {"Online", [this] { open_online_menu(app_, next_setup()); }});
    add(TitleItem::Watch, {"Watch the bot", [this] { open_watch(app_, next_setup()); }});
    add(TitleItem::Records, {"Records", [this] { open_records(app_); }});
    add(TitleItem::Settings, {"Settings", [this] { open_settings(app_); }});
    add(TitleItem::Help, {"Help", [this] { open_help(app_); }});
  }

  void add(TitleItem id, Menu::Item item) {
    item_ids_.push_back(id);
    items_.push_back(std::move(item));
  }

  // Left and Right change the option, and Enter starts the game.
  void add_option(const GameOption& option) {
    add(option.id, {option.label, [this] { open_new_game(app_, next_setup()); },
                    between_arrows(option.shown_value),
                    [this, option](int direction) { step_option(app_.store, option, direction); }});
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

  // Returns the few words that go beside an option's value.
  std::string option_note(TitleItem item, const Setup& setup) const {
    if (item == TitleItem::Rules) return std::string(setup.rules->about);
    if (item != TitleItem::Opponent) return "";
    if (setup.has_sparring_bot()) return "a bot at " + strength_text(sparring_strength_);
    const std::optional<int> bot_level = setup.opponent_bot_level();
    if (!bot_level) return "two players at this keyboard";
    const WinLoss& record = app_.scores().record_against_bot(*bot_level);
    if (record.won == 0 && record.lost == 0)
      return "1 is easy, " + std::to_string(kMaxBotLevel) + " is hard";
    return win_loss_text(record);
  }

  std::string selected_description(const Setup& setup) const {
    if (selected_item() == TitleItem::Opponent && setup.has_sparring_bot())
      return "Plays at your recent pace and attack: more if you win, less if you lose";
    return link_description(selected_item());
  }

  // The prompt is blank while Enter would do something other than start a game.
  TextRow prompt(bool offer_lesson) const {
    if (!is_game_option(selected_item())) return {};
    return {"Press Enter to play", Tone::Strong,
            offer_lesson ? ", or L for a two-minute lesson" : "", Tone::Dim,
            TextRow::Align::Centred};
  }

  TextRows key_hints() const {
    const bool on_option = is_game_option(selected_item());
    const bool in_link_row = links_in_a_row_ && is_link(selected_item());
    TextRows hints = {key_row("enter", on_option ? "play" : "open")};
    if (on_option) hints.push_back(key_row("← →", "change"));
    hints.push_back(key_row(in_link_row ? "← → ↑ ↓" : "↑ ↓", "move"));
    hints.push_back(key_row(app_.usable_keys.label(Command::Quit), "quit"));
    return hints;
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
    constexpr std::size_t kPaddedListRows = 14;
    const Size window = canvas.size();
    const bool has_prompt = window.rows >= kMinRowsForPrompt;
    const bool normal_logo = has_prompt && window.columns >= kMinColumnsForNormalLogo;

    // The rule set is described on the row under its own. The best result goes on the row that
    // separates the game options from the other items.
    const Setup setup = next_setup();
    const std::optional<std::string> best = best_result(setup);
    const auto option_count = std::count_if(item_ids_.begin(), item_ids_.end(), is_game_option);
    items_[static_cast<int>(TitleItem::Rules) + 1].rows_above = {
        stat_row("", option_note(TitleItem::Rules, setup), Tone::Dim)};
    items_[option_count].rows_above.push_back(best ? stat_row("  best", *best, kBestTone)
                                                   : TextRow{});
    menu_.set_items(items_);

    Page page{.header = TextRows(normal_logo ? rows_of(kLogoHeight, Scale::Normal) : kHalfLogoRows),
              .body = menu_.rows(),
              .key_hints = key_hints(),
              .width = Page::fit_width(window, kWidth),
              .plain = true};
    if (has_prompt) append(page.header, {{}, prompt(/*offer_lesson=*/false), {}});
    if (has_prompt && page.body.size() < kPaddedListRows) page.body.resize(kPaddedListRows);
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
    draw_rows(canvas, theme, layout.description, {centred_row(mode_description(setup), Tone::Dim)});
    draw_options(canvas, theme, metrics, layout.options, setup);
    const TextRows rows = menu_.rows();
    draw_side_by_side(canvas, theme, layout.links, {rows.begin() + first_link(), rows.end()});
    draw_rows(canvas, theme, layout.link_description,
              {centred_row(selected_description(setup), Tone::Dim)});
    draw_hint_line(canvas, theme, layout.key_hints.y, key_hints());
    draw_logo(canvas, theme, metrics.scale, layout.logo.y, logo_age());
  }

  // The cards take the place of the first item, which is the mode.
  void draw_options(Canvas& canvas, const Theme& theme, const TitleMetrics& metrics, Rect area,
                    const Setup& setup) const {
    constexpr int kLabelWidth = 10;
    constexpr int kValueWidth = 16;
    const Rect frame = area.take_top(title_options_height(first_link() - 1, metrics));
    Rect inside = draw_frame(canvas, theme, frame, setup.mode->name);
    for (int i = 1; i < first_link(); ++i) {
      const std::string text =
          padded_to(items_[i].label, kLabelWidth) + padded_to(items_[i].value, kValueWidth);
      TextRow row = menu_row(text, option_note(item_ids_[i], setup), i == menu_.selected());
      row.second_tone = Tone::Dim;
      row.align = TextRow::Align::Left;
      draw_rows(canvas, theme, inside.take_top(metrics.rows_per_item).last_rows(1), {row});
    }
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
  // This strength was worked out for these rules, which are null until that has been done.
  Strength sparring_strength_;
  const Rules* sparring_rules_ = nullptr;
  int scroll_ = 0;
  Micros opened_at_ = kNever;
  Micros now_ = 0;
  bool logo_falling_ = false;
  // This is true if the latest frame drew the links side by side.
  bool links_in_a_row_ = false;
};

}  // namespace

void open_title(AppContext& app) {
  app.router.close_all();
  app.store.notices.try_or_log([&] { app.store.last_setup.load(); });
  app.router.open(std::make_unique<TitleScreen>(app));
}

}  // namespace blocks
