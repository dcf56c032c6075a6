#include "screens/dialog.hpp"

#include "view/font.hpp"

namespace blocks {
namespace {

class DialogScreen : public Screen {
 public:
  explicit DialogScreen(Dialog dialog) : dialog_(std::move(dialog)) {}

  void on_key(const Keystroke& key) override {
    const bool arrow = key.menu_code() == keys::kUp || key.menu_code() == keys::kDown;
    if (key.type == KeyEventType::Repeat && !arrow && !key.is(Command::Undo)) return;
    if (!dialog_.menu.key(key)) dialog_.other_key(key);
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Size size = canvas.size();
    const Rect over = dialog_.over ? dialog_.over(size) : Rect{0, 0, size.columns, size.rows};
    const bool large = over.height >= 45 && over.width >= 42;
    TextRows rows = {dialog_.title};
    if (large)
      rows.assign(4, centred_row(padded_to(
                         "", static_cast<int>(pixel_text_of(dialog_.title.first)[0].size()) + 2)));
    append(rows, dialog_.text);
    for (const TextRow& item : dialog_.menu.rows()) {
      rows.push_back(large ? centred_row(padded_to(item.first, 12), item.first_tone) : item);
      if (large) rows.emplace_back();
    }
    const Rect inside = draw_dialog_box(canvas, theme, over, rows);
    if (large)
      draw_large_text(canvas, theme, inside.rows(1, 3), dialog_.title.first,
                      theme.style(dialog_.title.first_tone), FontSize::Small, Align::Centre);
  }

  Traits traits() const override { return {.overlay = true}; }

 private:
  Dialog dialog_;
};

}  // namespace

void open_dialog(AppContext& app, Dialog dialog) {
  app.router.open(std::make_unique<DialogScreen>(std::move(dialog)));
}

}  // namespace blocks
