// The help screen. It lists the current key bindings, and explains what the play screen shows.
#include <algorithm>

#include "screens/das_tip.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/controls.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class HelpScreen : public Screen {
 public:
  HelpScreen(AppContext& app, const Rules& rules) : app_(app), rules_(rules) {}

  void on_key(const Keystroke& key) override {
    constexpr int kRowsPerPage = 10;
    const KeyCode code = key.menu_code();
    if (vertical_direction(code) != 0) {
      scroll_ += vertical_direction(code);
    } else if (code == keys::kPageUp || code == keys::kPageDown) {
      scroll_ += code == keys::kPageUp ? -kRowsPerPage : kRowsPerPage;
    } else if (!is_modifier(code) && key.type == KeyEventType::Press) {
      app_.router.back();
    }
  }

  Traits traits() const override { return {.is_help = true}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kNormalWidth = 74;
    constexpr int kLargeWidth = 120;
    constexpr int kMinWidthForTwoColumns = 70;
    const bool large = scale_for_pages(canvas.size()) == Scale::Large;
    Page page{.title = "HELP",
              .body = solo_key_rows(),
              .key_hints = {scroll_keys_row(), escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), large ? kLargeWidth : kNormalWidth)};
    if (page.width >= kMinWidthForTwoColumns) {
      // A Page gives two fifths of its width to the first column.
      const int first_column_width = page.width * 2 / 5;
      page.second_column = explanation_rows(page.width - first_column_width, /*spaced=*/large);
    } else {
      page.body.emplace_back();
      append(page.body, explanation_rows(page.width, /*spaced=*/false));
    }
    append(page.body, two_player_key_rows());
    page.draw(canvas, theme, scroll_);
  }

 private:
  // An explanation starts at this column, after the keys or the term that it explains.
  static constexpr int kMeaningColumn = 9;

  static constexpr const char* kWallsMeaning =
      "The right wall shows your progress, and the left shows incoming garbage. Both turn amber, "
      "then red, near a top out.";
  static constexpr const char* kHintMeaning =
      "An outline of a good place for the piece. It makes the game unranked.";

  static constexpr std::array kFirstCommands = {
      command_for(Action::Left),      command_for(Action::Right),
      command_for(Action::Clockwise), command_for(Action::Counterclockwise),
      command_for(Action::SoftDrop),  command_for(Action::HardDrop),
      command_for(Action::Hold),      Command::Pause};

  // Digits are there for the keypad, so one is listed only if it is the command's first key.
  std::string key_labels(Binding binding) const {
    std::string text;
    for (const KeyCode code : app_.usable_keys[binding]) {
      const bool is_digit = code >= '0' && code <= '9';
      if (text.empty() || !is_digit) text += key_label(code) + " ";
    }
    return std::string(trimmed(text));
  }

  TextRows solo_key_rows() const {
    TextRows rows = {heading_row("KEYS")};
    const auto add_row = [&](Command command) {
      const std::optional<Action> action = action_for(command);
      if (action && !can_use(*action, rules_)) return;
      const Binding binding{KeySet::Solo, command};
      const std::string labels = key_labels(binding);
      if (!labels.empty())
        rows.push_back(key_row(labels, std::string(setting_for(binding).help), kMeaningColumn));
    };
    for (const Command command : kFirstCommands) add_row(command);
    append(rows, {{}, heading_row("MORE KEYS")});
    for (int index = 0; index < kCommandCount; ++index) {
      const auto command = static_cast<Command>(index);
      if (std::count(kFirstCommands.begin(), kFirstCommands.end(), command) == 0) add_row(command);
    }
    return rows;
  }

  std::string das_note() const {
    if (app_.keyboard.reports_releases()) {
      return std::string("DAS is on: hold a key to slide the piece. ") +
             (rules_.game->buttons ? "These rules fix its speed." : "Set its speed in Settings.");
    }
    std::string note;
    for (const TextRow& sentence : das_off_advice(app_, rules_)) note += sentence.first + " ";
    return note;
  }

  TextRows explanation_rows(int width, bool spaced) const {
    TextRows rows = {heading_row("HOW TO PLAY")};
    append(rows, wrapped_rows("Fill a row from wall to wall to clear it. The game ends when the "
                              "stack reaches the top.",
                              width));
    append(rows, {{}, heading_row("HOLDING A KEY")});
    append(rows, wrapped_rows(das_note(), width));
    rows.emplace_back();
    append(rows, glossary_rows(width, spaced));
    return rows;
  }

  TextRows two_player_key_rows() const {
    constexpr int kPlayer2Column = 5;
    constexpr int kActionColumn = 12;
    TextRows rows = {{}, heading_row("TWO PLAYERS"), {"P1   P2", Tone::Dim}};
    for (int action = 0; action < kActions; ++action) {
      if (!can_use(static_cast<Action>(action), rules_)) continue;
      const Binding player1{KeySet::Player1, static_cast<Command>(action)};
      const Binding player2{KeySet::Player2, player1.command};
      const std::string labels =
          padded_to(key_labels(player1), kPlayer2Column) + key_labels(player2);
      rows.push_back(key_row(labels, std::string(setting_for(player1).help), kActionColumn));
    }
    return rows;
  }

  // Each entry is a term and its meaning.
  std::vector<std::array<std::string, 2>> glossary() const {
    if (rules_.game->buttons) {
      return {{"Quad",
               "Four lines cleared at once. The quad rate is the share of your lines that came "
               "from quads."},
              {"Drought", "How many pieces have come since the last I."},
              {"Walls", kWallsMeaning},
              {"Hint", kHintMeaning}};
    }
    const std::string wall_keys =
        keys_text({Action::LeftWall, Action::RightWall}, app_.usable_keys);
    return {{"Ghost", "The faint piece. It shows where yours will land."},
            {"Hold", "Saves a piece for later."},
            {"Quad", "Four lines cleared at once."},
            {"T-spin", "A T rotated into a tight slot."},
            {"Combo", "Clears with one piece after another."},
            {"B2B", "Back-to-back: quads and T-spins with no other clear between them."},
            {"Garbage", "Grey rows that rise from below."},
            {"Walls", kWallsMeaning},
            {"Finesse", "Placing a piece with the fewest keys. Using more is a finesse fault."},
            {wall_keys, "In a list of keys: move all the way to that wall."},
            {"Hint", kHintMeaning},
            {"Target", "In a drill, rings mark this piece's place, and dots mark later ones."},
            {"▲ ▼", "Ahead of or behind your best."},
            {"APM", "Attack per minute, in rows. APP is attack per piece."},
            {"DPM", "Rows of garbage dug per minute."},
            {"KPP", "Keys per piece."},
            {"PPS", "Pieces per second."}};
  }

  // These terms come first under the rules that have them.
  std::vector<std::array<std::string, 2>> surge_glossary() const {
    const int min_surge = rules_.game->min_surge;
    if (min_surge == kMaxInt) return {};
    return {{"Spin", "Any piece rotated into a place where it cannot move. It keeps B2B."},
            {"Surge", "From B2B " + std::to_string(min_surge) +
                          ", the clear that ends the chain sends that many rows."},
            {"Above", "Rows pushed above the well. They come back down as you clear."}};
  }

  // A spaced glossary has a blank row above each term.
  TextRows glossary_rows(int width, bool spaced) const {
    TextRows rows = {heading_row("WORDS")};
    auto entries = surge_glossary();
    for (const auto& entry : glossary()) entries.push_back(entry);
    for (const auto& [term, meaning] : entries) {
      if (spaced) rows.emplace_back();
      const TextRows lines = wrapped_rows(meaning, width - kMeaningColumn);
      for (std::size_t i = 0; i < lines.size(); ++i)
        rows.push_back(key_row(i == 0 ? term : "", lines[i].first, kMeaningColumn));
    }
    return rows;
  }

  AppContext& app_;
  const Rules& rules_;
  int scroll_ = 0;
};

}  // namespace

// The help describes the rules of the screen that it is opened from.
void open_help(AppContext& app) {
  app.router.open(std::make_unique<HelpScreen>(app, *app.router.current().traits().rules));
}

}  // namespace blocks
