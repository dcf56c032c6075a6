// Every key, as it is bound now.
#include <algorithm>

#include "screens/screen.hpp"

namespace blocks {
namespace {

class HelpScreen : public Screen {
 public:
  using Screen::Screen;

  void key(const Key& key) override {
    const KeyCode code = context().menu_key(key);
    if (code == keys::kUp || code == keys::kDown) {
      top_ += code == keys::kUp ? -1 : 1;
    } else if (!is_modifier(code) && key.motion == Motion::Press) {
      context().back();
    }
  }

  bool is_help() const override { return true; }

  void draw(Canvas& canvas) override {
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
    const Rect area = page.draw(canvas, context().theme(), top_);
    const int hidden = std::clamp(top_ - first_key, 0, static_cast<int>(beside.size()));
    const int y = std::max(first_key - top_, 0) + 2;
    draw_rows(canvas, context().theme(), {area.x + 34, area.y + y, 26, area.height - y - 2},
              {beside.begin() + hidden, beside.end()});
  }

 private:
  std::string labels(Binding binding) const {
    std::string text;
    for (const KeyCode code : context().settings.bindings[binding]) text += key_label(code) + " ";
    return std::string(trimmed(text));
  }

  std::string about_input() const {
    return context().releases() ? "This terminal reports key releases, so held keys repeat as das, "
                                  "arr and soft-drop are set."
                                : "Keys here are " + context().input_kind() +
                                      ". Each is one move, and the keys to the wall and the floor "
                                      "stand in for holding.";
  }

  int top_ = 0;
};

}  // namespace

ScreenPtr open_help(Context& context) { return std::make_unique<HelpScreen>(context); }

}  // namespace blocks
