// The help screen. It lists the current key bindings, and explains what the play screen shows.
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class HelpScreen : public Screen {
 public:
  explicit HelpScreen(AppContext& app) : app_(app) {}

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
    constexpr int kColumnGap = 2;
    const bool large = scale_for_pages(canvas.size()) == Scale::Large;
    Page page{.title = "HELP",
              .key_hints = {scroll_keys_row(), escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), large ? kLargeWidth : kNormalWidth)};
    if (page.width >= kMinWidthForTwoColumns) {
      // A Page gives two fifths of its width to the first column.
      const int first_column_width = page.width * 2 / 5;
      page.body = solo_key_rows(first_column_width - kColumnGap);
      page.second_column = glossary_rows(page.width - first_column_width, /*spaced=*/large);
    } else {
      page.body = solo_key_rows(page.width);
      page.body.emplace_back();
      append(page.body, glossary_rows(page.width, /*spaced=*/false));
    }
    append(page.body, two_player_key_rows());
    page.draw(canvas, theme, scroll_);
  }

 private:
  // An explanation starts at this column, after the keys or the term that it explains.
  static constexpr int kMeaningColumn = 9;

  std::string key_labels(Binding binding) const {
    std::string text;
    for (const KeyCode code : app_.usable_keys[binding]) text += key_label(code) + " ";
    return std::string(trimmed(text));
  }

  TextRows solo_key_rows(int width) const {
    TextRows rows = {heading_row("KEYS")};
    for (int command = 0; command < kCommandCount; ++command) {
      const Binding binding{KeySet::Solo, static_cast<Command>(command)};
      const std::string labels = key_labels(binding);
      if (!labels.empty())
        rows.push_back(key_row(labels, std::string(setting_for(binding).help), kMeaningColumn));
    }
    rows.emplace_back();
    append(rows, wrapped_rows(keyboard_note(), width));
    return rows;
  }

  std::string keyboard_note() const {
    if (app_.keyboard.reports_releases())
      return "This terminal reports key releases, so held keys repeat as the settings say.";
    return "Keys here are " + std::string(app_.keyboard.description()) +
           ". Each is one move, and the keys to the wall and the floor stand in for holding.";
  }

  TextRows two_player_key_rows() const {
    constexpr int kPlayer2Column = 5;
    constexpr int kActionColumn = 12;
    TextRows rows = {{}, heading_row("TWO AT ONE KEYBOARD"), {"P1   P2", Tone::Dim}};
    for (int action = 0; action < kActions; ++action) {
      const Binding player1{KeySet::Player1, static_cast<Command>(action)};
      const Binding player2{KeySet::Player2, player1.command};
      const std::string labels =
          padded_to(key_labels(player1), kPlayer2Column) + key_labels(player2);
      rows.push_back(key_row(labels, std::string(setting_for(player1).help), kActionColumn));
    }
    return rows;
  }

  // A spaced glossary has a blank row above each term.
  TextRows glossary_rows(int width, bool spaced) const {
    const std::string wall_keys =
        keys_text({Action::LeftWall, Action::RightWall}, app_.usable_keys);
    const std::vector<std::array<std::string, 2>> terms = {
        {"The aim", "Fill rows to clear them, and keep the stack from the top."},
        {"Ghost", "The faint piece shows where yours will land."},
        {"Hint", "An outline; in a small well, a pale or dark piece."},
        {"Targets", "In a drill: shaded for this piece, spotted for later ones."},
        {"Hold", "Puts a piece by for later."},
        {"Walls",
         "The right one fills towards the goal, and the left with garbage on its way. Both turn "
         "amber, then red, as the stack nears the top."},
        {"Faults",
         "Pieces placed with more keys than they needed. The shorter keys show beside the well."},
        {wall_keys, "In those keys: all the way to the wall, by holding the key."},
        {"▲ ▼", "Ahead of or behind your best."},
        {"Quad", "Four rows at once."},
        {"T-spin", "A T turned into a tight slot."},
        {"Combo",
         "Clears with one piece after another. Back-to-back is a run of quads and T-spins."},
        {"apm pps", "Rows of attack a minute, and pieces a second."}};
    TextRows rows = {heading_row("ON THE SCREEN")};
    for (const auto& [term, meaning] : terms) {
      if (spaced) rows.emplace_back();
      const TextRows lines = wrapped_rows(meaning, width - kMeaningColumn);
      for (std::size_t i = 0; i < lines.size(); ++i)
        rows.push_back(key_row(i == 0 ? term : "", lines[i].first, kMeaningColumn));
    }
    return rows;
  }

  AppContext& app_;
  int scroll_ = 0;
};

}  // namespace

void open_help(AppContext& app) { app.router.open(std::make_unique<HelpScreen>(app)); }

}  // namespace blocks
