// The title screen. Enter plays; the rest is there for whoever looks.
#include <algorithm>

#include "screens/screen.hpp"
#include "store/choice.hpp"
#include "view/well.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Each letter takes the colour of one piece.
constexpr std::array<std::array<std::string_view, 5>, 6> kLogo = {{
    {"#..", "#..", "###", "#.#", "###"},
    {"#.", "#.", "#.", "#.", "##"},
    {"...", "...", "###", "#.#", "###"},
    {"...", "...", "###", "#..", "###"},
    {"#..", "#..", "#.#", "##.", "#.#"},
    {"...", "...", ".##", ".#.", "##."},
}};
constexpr std::array kLogoShapes = {Shape::Z, Shape::L, Shape::O, Shape::S, Shape::I, Shape::T};
constexpr int kLogoWidth = 22;

void draw_logo(Canvas& canvas, const Theme& theme, Scale scale, int y) {
  int x = (canvas.size().columns - columns_of(kLogoWidth, scale)) / 2;
  for (std::size_t letter = 0; letter < kLogo.size(); ++letter) {
    const int width = static_cast<int>(kLogo[letter][0].size());
    const Tile tile{Layer::Falling, static_cast<std::uint8_t>(cell_of(kLogoShapes[letter]))};
    Picture picture(rule_sets().front());
    for (int i = 0; i < 5 * width; ++i) {
      if (kLogo[letter][i / width][i % width] == '#') picture.add({i % width, i / width}, tile);
    }
    picture.draw(canvas, theme, scale, {x, y});
    x += columns_of(width + 1, scale);
  }
}

class TitleScreen : public Screen {
 public:
  explicit TitleScreen(Context& context) : Screen(context) {}

  void enter() override {
    if (!loaded_) context().attempt([&] { choice_ = load_choice(choice_path()); });
    loaded_ = true;
    unfinished_.reset();
  }

  // After the jobs, since the game that was just left may still be on its way to the disk.
  bool work() override {
    if (unfinished_) return false;
    unfinished_ = context().archive.unfinished();
    context().redraw = true;
    return true;
  }

  void key(const Key& key) override {
    const std::vector<Item> menu = items();
    const auto move = [&](int by) {
      selected_ = menu[cycled(index_in(menu), by, std::ssize(menu))];
    };
    switch (context().menu_key(key)) {
      case keys::kUp: return move(-1);
      case keys::kDown:
      case keys::kTab: return move(1);
      case keys::kLeft: return adjust(-1);
      case keys::kRight: return adjust(1);
      case keys::kEnter: return activate(menu[index_in(menu)]);
      case 'c': return activate(Item::Continue);
      default: return;
    }
  }

  void draw(Canvas& canvas) override {
    const Size size = canvas.size();
    const bool roomy = size.rows >= 23;
    const Scale scale = roomy && size.columns >= 48 ? Scale::Normal : Scale::Half;
    const std::vector<Item> menu = items();
    Page page{TextRows(rows_of(6, scale)), {}, {}, {}, Page::width_in(size, 32)};
    if (roomy) append(page.head, {centred("Press Enter to play", Tone::Strong), {}});
    int focus = 0;
    for (const Item item : menu) {
      if (item == menu[menu.size() - (can_continue() ? 5 : 4)]) page.body.push_back({});
      if (item == menu[index_in(menu)]) focus = static_cast<int>(page.body.size());
      page.body.push_back(
          menu_row(kLabels[static_cast<int>(item)], value(item), item == menu[index_in(menu)]));
    }
    page.body.resize(std::max<std::size_t>(page.body.size(), roomy ? 9 : 0));
    page.foot.resize(roomy ? 3 : 0);
    page.keys = {key_row("enter", selected_ < Item::Continue ? "play" : "open"),
                 key_row("← →", "change"), key_row("↑ ↓", "choose"),
                 key_row(context().settings.bindings.label(Command::Quit), "quit")};
    const Theme& theme = context().theme();
    const Rect area = page.draw(canvas, theme, top_, focus);
    draw_logo(canvas, theme, scale, area.y);
    if (roomy) draw_rows(canvas, theme, {0, area.bottom() - 4, size.columns, 2}, about());
  }

 private:
  enum class Item { Mode, Rules, Level, Opponent, Rounds, Continue, Scores, Watch, Settings, Help };
  static constexpr std::array<std::string_view, 10> kLabels = {
      "Mode",     "Rules",  "Level",         "Opponent", "First to",
      "Continue", "Scores", "Watch the bot", "Settings", "Help"};

  std::string choice_path() const { return path_in(context().folders.state, "choice"); }

  Setup setup() const {
    Setup setup = make_setup(choice_);
    if (setup.sides() == 2 && !choice_.contains("opponent"))
      setup.entrants.back() = Entrant::bot(context().scores.suggested_opponent());
    return setup;
  }

  bool can_continue() const { return unfinished_ && !unfinished_->empty(); }

  std::vector<Item> items() const {
    std::vector<Item> menu = {Item::Mode, Item::Rules, Item::Level};
    if (setup().sides() == 2) menu = {Item::Mode, Item::Rules, Item::Opponent, Item::Rounds};
    if (can_continue()) menu.push_back(Item::Continue);
    menu.insert(menu.end(), {Item::Scores, Item::Watch, Item::Settings, Item::Help});
    return menu;
  }

  int index_in(const std::vector<Item>& menu) const {
    return static_cast<int>((std::find(menu.begin(), menu.end(), selected_) - menu.begin()) %
                            std::ssize(menu));
  }

  std::string value(Item item) const {
    const Setup chosen = setup();
    const auto option = [](std::string_view text) { return "‹ " + std::string(text) + " ›"; };
    switch (item) {
      case Item::Mode: return option(chosen.mode->name);
      case Item::Rules: return option(chosen.rules->name);
      case Item::Level: return option(std::to_string(chosen.level));
      case Item::Opponent:
        return option((chosen.mode->versus() && !chosen.rival_bot()) ? "a friend"
                                                                     : lowered(chosen.name_of(1)));
      case Item::Rounds: return option(std::to_string(chosen.rounds));
      case Item::Continue:
        return std::string(unfinished_ ? mode_in_name(unfinished_->front()) : "") + " (c)";
      default: return "";
    }
  }

  TextRows about() const {
    const Setup chosen = setup();
    std::string standing;
    if (const auto top = context().scores.top(category_of(chosen)); !top.empty()) {
      standing = "best " + ranked_text(top.front()) + " by " + top.front().name;
    } else if (chosen.sides() == 2 && !(chosen.mode->versus() && !chosen.rival_bot())) {
      const WinLoss& record = context().scores.record(chosen.entrants.back().level);
      standing = std::to_string(record.won) + " won, " + std::to_string(record.lost) +
                 " lost; try bot " + std::to_string(context().scores.suggested_opponent());
    }
    return {
        centred(std::string(selected_ == Item::Rules ? chosen.rules->about : chosen.mode->about),
                Tone::Dim),
        centred(standing, Tone::Dim)};
  }

  // A new mode brings its own rules and a new rule set its own first level.
  void adjust(int by) {
    const Setup old = setup();
    const int first = old.rules->first_level;
    switch (selected_) {
      case Item::Mode:
        choice_ = {{"mode",
                    std::string(
                        modes()[cycled(old.mode - modes().data(), by, std::ssize(modes()))].name)}};
        break;
      case Item::Rules:
        choice_["rules"] =
            rule_sets()[cycled(old.rules - rule_sets().data(), by, std::ssize(rule_sets()))].name;
        choice_.erase("level");
        break;
      case Item::Level:
        choice_["level"] = std::to_string(
            first + cycled(old.level - first, by, highest_start_level(*old.rules) - first + 1));
        break;
      case Item::Opponent: {
        const int level = cycled(old.entrants.back().level, by, kBestBot + 1);
        choice_["opponent"] = level == 0 ? "human" : std::to_string(level);
        break;
      }
      case Item::Rounds:
        choice_["rounds"] = std::to_string(1 + cycled(old.rounds - 1, by, 9));
        break;
      default: return;
    }
    context().later([path = choice_path(), choice = choice_] { save_choice(path, choice); });
  }

  void activate(Item item) {
    Context& context = this->context();
    const auto push = [&](ScreenPtr screen) {
      context.go(Context::Route::Push, std::move(screen));
    };
    switch (item) {
      case Item::Continue:
        if (const GamePtr game = resume_game(context)) push(open_play(context, game, true));
        return;
      case Item::Scores: return push(open_scores(context));
      case Item::Watch: return push(open_watch(context, context.seeded(setup())));
      case Item::Settings: return push(open_settings(context));
      case Item::Help: return push(open_help(context));
      default: return push(open_play(context, new_game(context, context.seeded(setup())), false));
    }
  }

  Fields choice_;
  bool loaded_ = false;
  std::optional<std::vector<std::string>> unfinished_;
  Item selected_ = Item::Mode;
  int top_ = 0;
};

}  // namespace

ScreenPtr open_title(Context& context) { return std::make_unique<TitleScreen>(context); }

}  // namespace blocks
