// Every key, as it is bound now.
#include <algorithm>

#include "screens/screens.hpp"

namespace blocks {
namespace {

class HelpScreen : public Screen {
 public:
  HelpScreen(Router& router, const Bindings& bindings, const Keyboard& keyboard)
      : router_(router), bindings_(bindings), keyboard_(keyboard) {}

  void key(const Keystroke& key) override {
    const KeyCode code = key.menu_code();
    if (code == keys::kUp || code == keys::kDown) {
      top_ += code == keys::kUp ? -1 : 1;
    } else if (!is_modifier(code) && key.motion == Motion::Press) {
      router_.back();
    }
  }

  Traits traits() const override { return {.is_help = true}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    Page page;
    page.width = Page::width_in(canvas.size(), 60);
    page.head = {centred("HELP", Tone::Accent), {}};
    const bool wide = page.width == 60;
    page.body = wrapped("Fill rows to clear them, and keep the stack from the top.", page.width,
                        Tone::Text);
    page.body.push_back({});
    const int first_key = static_cast<int>(page.body.size());
    TextRows beside;
    for (int command = 0; command < kCommands; ++command) {
      const Binding binding{KeySet::Solo, static_cast<Command>(command)};
      (wide && command >= kActions ? beside : page.body)
          .push_back(key_row(labels(binding), std::string(setting_for(binding).help), 10));
    }
    page.body.push_back({});
    append(page.body, wrapped(about_input(), page.width));
    append(page.body, {{}, {"Two players at one keyboard", Tone::Accent}});
    for (int action = 0; action < kActions; ++action) {
      const auto command = static_cast<Command>(action);
      const std::string both =
          padded_to(labels({KeySet::First, command}), 4) + labels({KeySet::Second, command});
      page.body.push_back(
          key_row(both, std::string(setting_for({KeySet::First, command}).help), 11));
    }
    page.keys = {key_row("↑ ↓", "scroll"), key_row("esc", "back")};
    const Rect area = page.draw(canvas, theme, top_);
    const int hidden = std::clamp(top_ - first_key, 0, static_cast<int>(beside.size()));
    const int y = std::max(first_key - top_, 0) + 2;
    draw_rows(canvas, theme, {area.x + 34, area.y + y, 26, area.height - y - 2},
              {beside.begin() + hidden, beside.end()});
  }

 private:
  std::string labels(Binding binding) const {
    std::string text;
    for (const KeyCode code : bindings_[binding]) text += key_label(code) + " ";
    return std::string(trimmed(text));
  }

  std::string about_input() const {
    return keyboard_.releases() ? "This terminal reports key releases, so held keys repeat as das, "
                                  "arr and soft-drop are set."
                                : "Keys here are " + std::string(keyboard_.description()) +
                                      ". Each is one move, and the keys to the wall and the floor "
                                      "stand in for holding.";
  }

  Router& router_;
  const Bindings& bindings_;
  const Keyboard& keyboard_;
  int top_ = 0;
};

}  // namespace

ScreenPtr help_screen(Router& router, const Bindings& bindings, const Keyboard& keyboard) {
  return std::make_unique<HelpScreen>(router, bindings, keyboard);
}

}  // namespace blocks
