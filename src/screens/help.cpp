// Every key as it is bound now, and what everything on the screen means.
#include <algorithm>
#include <utility>

#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class HelpScreen : public Screen {
 public:
  explicit HelpScreen(AppContext& app) : app_(app) {}

  void on_key(const Keystroke& key) override {
    const KeyCode code = key.menu_code();
    if (code == keys::kUp || code == keys::kDown) {
      top_ += code == keys::kUp ? -1 : 1;
    } else if (code == keys::kPageUp || code == keys::kPageDown) {
      top_ += code == keys::kPageUp ? -10 : 10;
    } else if (!is_modifier(code) && key.type == KeyEventType::Press) {
      app_.router.back();
    }
  }

  Traits traits() const override { return {.is_help = true}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    const bool large = scale_for_pages(canvas.size()) == Scale::Large;
    Page page{.title = "HELP", .width = Page::fit_width(canvas.size(), large ? 120 : 74)};
    const bool wide = page.width >= 70;
    const int left = wide ? page.width * 2 / 5 - 2 : page.width;
    page.body = key_list(left);
    if (wide) {
      page.second_column = explanations(page.width - left - 2, large);
    } else {
      page.body.emplace_back();
      append(page.body, explanations(page.width, false));
    }
    append(page.body, two_players());
    page.key_hints = {scroll_keys_row(), escape_key_row("back")};
    page.draw(canvas, theme, top_);
  }

 private:
  std::string labels(Binding binding) const {
    std::string text;
    for (const KeyCode code : app_.usable_keys[binding]) text += key_label(code) + " ";
    return std::string(trimmed(text));
  }

  TextRows key_list(int width) const {
    TextRows rows = {heading_row("KEYS")};
    for (int command = 0; command < kCommandCount; ++command) {
      const Binding binding{KeySet::Solo, static_cast<Command>(command)};
      if (!labels(binding).empty())
        rows.push_back(key_row(labels(binding), std::string(setting_for(binding).help), 9));
    }
    rows.emplace_back();
    append(rows,
           wrapped_rows(
               app_.keyboard.reports_releases()
                   ? "This terminal reports key releases, so held keys repeat as the settings say."
                   : "Keys here are " + std::string(app_.keyboard.description()) +
                         ". Each is one move, and the keys to the wall and the floor stand in for "
                         "holding.",
               width));
    return rows;
  }

  TextRows two_players() const {
    TextRows rows = {{}, heading_row("TWO AT ONE KEYBOARD"), {"P1   P2", Tone::Dim}};
    for (int action = 0; action < kActions; ++action) {
      const auto command = static_cast<Command>(action);
      const std::string both =
          padded_to(labels({KeySet::Player1, command}), 5) + labels({KeySet::Player2, command});
      rows.push_back(key_row(both, std::string(setting_for({KeySet::Player1, command}).help), 12));
    }
    return rows;
  }

  TextRows explanations(int width, bool spaced) const {
    constexpr int kTerm = 9;
    const std::string walls = keys_text({Action::LeftWall, Action::RightWall}, app_.usable_keys);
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
        {walls, "In those keys: all the way to the wall, by holding the key."},
        {"▲ ▼", "Ahead of or behind your best."},
        {"Quad", "Four rows at once."},
        {"T-spin", "A T turned into a tight slot."},
        {"Combo",
         "Clears with one piece after another. Back-to-back is a run of quads and T-spins."},
        {"apm pps", "Rows of attack a minute, and pieces a second."}};
    TextRows rows = {heading_row("ON THE SCREEN")};
    for (const auto& [term, meaning] : terms) {
      if (spaced) rows.emplace_back();
      std::string lead = term;
      for (const TextRow& line : wrapped_rows(meaning, width - kTerm))
        rows.push_back(key_row(std::exchange(lead, ""), line.first, kTerm));
    }
    return rows;
  }

  AppContext& app_;
  int top_ = 0;
};

}  // namespace

void open_help(AppContext& app) { app.router.open(std::make_unique<HelpScreen>(app)); }

}  // namespace blocks
