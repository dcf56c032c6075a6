#include "screens/dialog.hpp"

namespace blocks {
namespace {

class DialogScreen : public Screen {
 public:
  explicit DialogScreen(Dialog dialog) : dialog_(std::move(dialog)) {}

  void key(const Keystroke& key) override {
    const bool arrow = key.menu_code() == keys::kUp || key.menu_code() == keys::kDown;
    if (key.motion == Motion::Repeat && !arrow && !key.is(Command::Undo)) return;
    if (!dialog_.menu.key(key)) dialog_.other_key(key);
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    TextRows rows = dialog_.text;
    append(rows, dialog_.menu.rows());
    draw_box(canvas, theme, {0, 0, canvas.size().columns, canvas.size().rows - 1}, rows);
  }

  Traits traits() const override { return {.overlay = true}; }

 private:
  Dialog dialog_;
};

}  // namespace

ScreenPtr dialog_screen(Dialog dialog) { return std::make_unique<DialogScreen>(std::move(dialog)); }

}  // namespace blocks
