// The import screen leads from a pasted replay to its review. It stops only to ask which player the
// player is, to list the refused rounds, and to offer the replay's handling.
#include "base/encoding.hpp"
#include "formats/importer.hpp"
#include "profile/handling.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns text such as "TETR.IO versus · 2026-12-25".
std::string import_heading(const Setup& setup) {
  const Source source = setup.source.value_or(Source{});
  std::string heading = source_name(source) + " " + std::string(setup.mode->name);
  if (!source.date.empty()) heading += " · " + source.date.substr(0, kIsoDateLength);
  return heading;
}

TextRows refusal_rows(const LoadedGame& game, int width) {
  constexpr std::size_t kMaxListed = 3;
  const std::vector<std::string> messages = game.refusal_messages();
  TextRows rows;
  for (std::size_t i = 0; i < std::min(messages.size(), kMaxListed); ++i) {
    std::string sentence = printable(messages[i]) + ".";
    sentence.front() = 'R';
    append(rows, wrapped_rows(sentence, width, Tone::Warn));
  }
  if (messages.size() > kMaxListed) {
    append(rows, wrapped_rows("`blocks verify` lists all " + std::to_string(messages.size()) +
                                  " refused rounds.",
                              width));
  }
  return rows;
}

class ImportScreen : public Screen {
 public:
  ImportScreen(AppContext& app, std::string path_or_code)
      : app_(app), path_or_code_(std::move(path_or_code)) {}
  ImportScreen(AppContext& app, LoadedGame game)
      : app_(app), path_or_code_(game.name), game_(std::move(game)), step_(Step::Identifying) {}

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (!is_working()) {
      menu_.handle_key(key);
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kWidth = 52;
    Page page{.title = "IMPORT",
              .key_hints = {escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), kWidth)};
    if (is_working()) {
      page.body = {{}, centred_row(progress_text(page.width)), {}};
      page.draw(canvas, theme, scroll_);
      return;
    }
    if (Page::has_room_for_frame(canvas.size()))
      page.header = {centred_row(import_heading(game_.replay.setup), Tone::Dim), {}};
    page.body =
        step_ == Step::OfferingHandling ? handling_rows(page.width) : player_rows(page.width);
    page.footer = menu_.rows();
    page.key_hints.insert(page.key_hints.begin(), key_row("enter", "choose"));
    page.draw(canvas, theme, scroll_);
  }

  Progress think() override {
    switch (step_) {
      case Step::Loading: load(); break;
      case Step::Identifying: identify_player(); break;
      case Step::Adding: add_to_history(); break;
      case Step::Done: open_its_review(); break;
      default: return Progress::Idle;
    }
    return Progress::Changed;
  }

 private:
  enum class Step { Loading, Identifying, Asking, Adding, OfferingHandling, Done };

  bool is_working() const { return step_ != Step::Asking && step_ != Step::OfferingHandling; }

  // ---- The steps, in order ----

  void load() {
    const bool loaded = app_.store.notices.try_or_show([&] { game_ = load_game(path_or_code_); });
    step_ = Step::Identifying;
    if (!loaded) app_.router.back();
  }

  void identify_player() {
    if (!game_.replay.setup.source) {
      side_ = app_.store.games.own_side(game_.replay, game_.name);
      step_ = Step::Done;
      return;
    }
    const std::optional<int> side = app_.store.imports.load().claimed_side(players());
    asks_name_ = !side;
    side_ = side.value_or(0);
    if (asks_name_) {
      list_players();
    } else {
      menu_ = {{"Review the other rounds", [this] { step_ = Step::Adding; }}};
    }
    step_ = asks_name_ || !game_.refusal_messages().empty() ? Step::Asking : Step::Adding;
  }

  void list_players() {
    const PlayerNames names = players();
    std::vector<Menu::Item> items;
    for (const bool is_own : {true, false}) {
      for (int side = 0; side < std::ssize(names); ++side) {
        const std::string& name = names[side];
        items.push_back({is_own ? "I am " + name : "Just review " + name, [this, side, is_own] {
                           side_ = side;
                           step_ = is_own ? Step::Adding : Step::Done;
                         }});
      }
    }
    items[names.size()].rows_above = {{}};
    menu_.set_items(std::move(items));
    menu_.select(app_.store.imports.get().likely_side(names).value_or(0));
  }

  // The review opens even if the game cannot be saved.
  void add_to_history() {
    Store& store = app_.store;
    store.notices.try_or_show([&] {
      store.imports.load_or_throw();
      is_new_ = store.imports.add(game_).is_new;
      if (asks_name_)
        store.imports.change(
            [name = players()[side_]](Imports& imports) { imports.claim_name(name); });
      outcome_ = is_new_ ? "Added to your history" : "Already in your history";
    });
    const bool differs = !changed_settings(app_.settings(), adopted_settings()).empty();
    if (!differs || store.imports.get().has_declined(handling_text(handling()))) {
      step_ = Step::Done;
      return;
    }
    // Keeping the settings comes first, so that a second press of Enter changes nothing.
    menu_ = {{"Keep my settings", [this] { decline_handling(); }},
             {"Use the replay's handling", [this] { adopt_handling(); }}};
    step_ = Step::OfferingHandling;
  }

  void decline_handling() {
    app_.store.imports.change(
        [text = handling_text(handling())](Imports& imports) { imports.decline(text); });
    step_ = Step::Done;
  }

  void adopt_handling() {
    app_.store.settings.change(adopted_settings());
    step_ = Step::Done;
  }

  // A game's mistakes are saved only once, since saving them again would restart their schedule.
  void open_its_review() {
    const bool saves_mistakes = is_new_ || (asks_name_ && !outcome_.empty());
    if (!outcome_.empty()) app_.store.notices.show_info(outcome_);
    app_.router.back();
    open_review(app_, with_side_first(game_.replay, side_), saves_mistakes);
  }

  PlayerNames players() const { return players_of(game_.replay.setup); }

  ImportedHandling handling() const {
    return game_.imported ? game_.imported->players[side_].handling : ImportedHandling{};
  }

  Settings adopted_settings() const { return with_handling(app_.settings(), handling()); }

  // ---- Text ----

  std::string progress_text(int width) const {
    if (step_ == Step::Adding || step_ == Step::Done) return "Opening the review…";
    const std::string name =
        is_foreign_replay(path_or_code_) ? "the replay" : printable(file_name(path_or_code_));
    return clipped_to_width("Reading " + name, width - 1) + "…";
  }

  TextRows player_rows(int width) const {
    TextRows rows = refusal_rows(game_, width);
    if (!rows.empty()) rows.emplace_back();
    if (!asks_name_) return rows;
    rows.push_back(
        {players().size() > 1 ? "Which player are you?" : "Is this your game?", Tone::Strong});
    append(rows, wrapped_rows("Your own games count in Stats, and their mistakes go to Practice.",
                              width));
    rows.emplace_back();
    return rows;
  }

  TextRows handling_rows(int width) const {
    constexpr int kColumnWidth = 9;
    const Settings adopted = adopted_settings();
    TextRows rows =
        wrapped_rows("This replay's handling differs from your settings.", width, Tone::Strong);
    append(rows, {{}, stat_row("", "now" + right_aligned("replay", kColumnWidth), Tone::Dim)});
    for (const Setting* setting : changed_settings(app_.settings(), adopted)) {
      const auto value_in = [&](const Settings& settings) {
        return setting->is_time() ? setting->get(settings) + " ms" : setting->describe(settings);
      };
      rows.push_back(stat_row(setting->label, value_in(app_.settings()) +
                                                  right_aligned(value_in(adopted), kColumnWidth)));
    }
    rows.emplace_back();
    return rows;
  }

  AppContext& app_;
  std::string path_or_code_;
  LoadedGame game_;
  Step step_ = Step::Loading;
  Menu menu_;
  int scroll_ = 0;
  bool asks_name_ = false;
  // The review is of this side.
  int side_ = 0;
  bool is_new_ = false;
  // This notice is shown over the review. It is empty unless the game is in the history.
  std::string outcome_;
};

}  // namespace

void open_import(AppContext& app, const std::string& path_or_code) {
  app.router.open(std::make_unique<ImportScreen>(app, path_or_code));
}

void open_import(AppContext& app, LoadedGame game) {
  app.router.open(std::make_unique<ImportScreen>(app, std::move(game)));
}

}  // namespace blocks
