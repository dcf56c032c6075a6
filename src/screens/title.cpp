// The title screen. Enter plays; the rest is there for whoever looks.
#include <algorithm>

#include "screens/screens.hpp"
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

std::vector<std::string> texts(const Words& words) { return {words.begin(), words.end()}; }

std::vector<std::string> numbers(int from, int to) {
  std::vector<std::string> all;
  for (int number = from; number <= to; ++number) all.push_back(std::to_string(number));
  return all;
}

class TitleScreen : public Screen {
 public:
  TitleScreen(Router& router, ChoiceKeeper& choice, GameKeeper& games, const Bindings& keys,
              const Scores& scores)
      : router_(router), choice_(choice), games_(games), keys_(keys), scores_(scores) {}

  void enter(Micros /*now*/) override { games_.look_for_unfinished(); }

  void key(const Keystroke& key) override {
    list();
    if (!menu_.key(key) && key.code == 'c') resume();
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Size size = canvas.size();
    const bool roomy = size.rows >= 23;
    const Scale scale = roomy && size.columns >= 48 ? Scale::Normal : Scale::Half;
    const int choices = list();
    const bool choosing = menu_.selected() < choices;
    Page page{TextRows(rows_of(6, scale)), menu_.rows(), {}, {}, Page::width_in(size, 32)};
    if (roomy) append(page.head, {centred("Press Enter to play", Tone::Strong), {}});
    page.body.insert(page.body.begin() + choices, TextRow{});
    page.body.resize(std::max<std::size_t>(page.body.size(), roomy ? 9 : 0));
    page.foot.resize(roomy ? 3 : 0);
    page.keys = {key_row("enter", choosing ? "play" : "open"), key_row("← →", "change"),
                 key_row("↑ ↓", "choose"), key_row(keys_.label(Command::Quit), "quit")};
    const Rect area = page.draw(canvas, theme, top_, menu_.selected() + (choosing ? 0 : 1));
    draw_logo(canvas, theme, scale, area.y);
    if (roomy) draw_rows(canvas, theme, {0, area.bottom() - 4, size.columns, 2}, about());
  }

 private:
  void resume() {
    if (!router_.resume()) games_.look_for_unfinished();
  }

  Setup setup() const {
    Setup setup = make_setup(choice_.get());
    if (setup.mode->versus() && !choice_.get().contains("opponent"))
      setup.entrants.back() = Entrant::bot(scores_.suggested_opponent());
    return setup;
  }

  // A value of the game to play, which left and right take through `values`.
  Menu::Item option(const char* label, const std::string& field, const std::string& shown,
                    const std::vector<std::string>& values) {
    const auto change = [this, field, values](int by) {
      const auto now = std::find(values.begin(), values.end(), fields_of(setup())[field]);
      Fields choice = field == "mode" ? Fields{} : choice_.get();  // a mode brings its own rules,
      if (field == "rules") choice.erase("level");                 // and those their first level
      choice[field] = values[cycled(now - values.begin(), by, std::ssize(values))];
      choice_.change(choice);
    };
    return {label, [this] { router_.play(setup()); }, "‹ " + shown + " ›", change};
  }

  // Returns how many of the items choose the game.
  int list() {
    const Setup chosen = setup();
    const Rules& rules = *chosen.rules;
    std::vector<Menu::Item> items = {
        option("Mode", "mode", std::string(chosen.mode->name), texts(names_of(modes()))),
        option("Rules", "rules", std::string(rules.name), texts(names_of(rule_sets())))};
    if (chosen.mode->versus()) {
      std::vector<std::string> opponents = numbers(1, kBestBot);
      opponents.emplace_back("human");
      items.push_back(option("Opponent", "opponent",
                             chosen.rival_bot() ? lowered(chosen.name_of(1)) : "a friend",
                             opponents));
      items.push_back(option("First to", "rounds", std::to_string(chosen.rounds), numbers(1, 9)));
    } else {
      items.push_back(option("Level", "level", std::to_string(chosen.level),
                             numbers(rules.first_level, highest_start_level(rules))));
    }
    const int choices = static_cast<int>(items.size());
    if (const auto& mode = games_.unfinished_mode())
      items.push_back({"Continue", [this] { resume(); }, *mode + " (c)"});
    items.insert(items.end(), {{"Scores", [this] { router_.scores(); }},
                               {"Watch the bot", [this] { router_.watch(setup()); }},
                               {"Settings", [this] { router_.settings(); }},
                               {"Help", [this] { router_.help(); }}});
    menu_.set_items(items);
    return choices;
  }

  TextRows about() const {
    const Setup chosen = setup();
    std::string standing;
    if (const auto top = scores_.top(category_of(chosen)); !top.empty() && top.front().counts()) {
      standing = "best " + ranked_text(top.front()) + " by " + top.front().name;
    } else if (const std::optional<int> level = chosen.rival_bot()) {
      const WinLoss& record = scores_.record(*level);
      standing = std::to_string(record.won) + " won, " + std::to_string(record.lost) +
                 " lost; try bot " + std::to_string(scores_.suggested_opponent());
    }
    const std::string_view text =
        menu_.label() == "Rules" ? chosen.rules->about : chosen.mode->about;
    return {centred(std::string(text), Tone::Dim), centred(standing, Tone::Dim)};
  }

  Router& router_;
  ChoiceKeeper& choice_;
  GameKeeper& games_;
  const Bindings& keys_;
  const Scores& scores_;
  Menu menu_;
  int top_ = 0;
};

}  // namespace

ScreenPtr title_screen(Router& router, ChoiceKeeper& choice, GameKeeper& games,
                       const Bindings& keys, const Scores& scores) {
  return std::make_unique<TitleScreen>(router, choice, games, keys, scores);
}

}  // namespace blocks
