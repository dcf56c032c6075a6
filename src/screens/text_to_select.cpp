// This screen shows a text that could not be put on the clipboard, for the player to copy by hand.
#include <algorithm>

#include "screens/menu.hpp"
#include "screens/screens.hpp"

namespace blocks {
namespace {

class TextToSelectScreen : public Screen {
 public:
  TextToSelectScreen(AppContext& app, std::string text) : app_(app), text_(std::move(text)) {}

  void on_key(const Keystroke& key) override {
    scroll_ += vertical_direction(key.menu_code());
    if (key.code == keys::kEscape || key.code == keys::kEnter) app_.router.back();
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    Rect area = Rect::of(canvas.size());
    draw_rows(canvas, theme, area.take_top(2),
              {{"Select this text to copy it. ", Tone::Accent, "It is also printed when you quit.",
                Tone::Dim}});
    const Rect hint_row = area.take_bottom(2).last_rows(1);

    TextRows lines;
    for (std::size_t start = 0; start < text_.size(); start += area.width)
      lines.push_back({text_.substr(start, area.width)});
    const int hidden_lines = std::max(static_cast<int>(lines.size()) - area.height, 0);
    scroll_ = std::clamp(scroll_, 0, hidden_lines);
    draw_rows(canvas, theme, area, {lines.begin() + scroll_, lines.end()});

    TextRows hints = {escape_key_row("back")};
    if (hidden_lines > 0) hints.insert(hints.begin(), scroll_keys_row());
    draw_hint_line(canvas, theme, hint_row.y, hints);
  }

 private:
  AppContext& app_;
  std::string text_;
  int scroll_ = 0;
};

}  // namespace

void open_text_to_select(AppContext& app, const std::string& text) {
  app.store.notices.dismiss_info();
  app.router.open(std::make_unique<TextToSelectScreen>(app, text));
}

}  // namespace blocks
