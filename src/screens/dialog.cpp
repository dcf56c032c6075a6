#include "screens/dialog.hpp"

#include "view/font.hpp"

namespace blocks {
namespace {

class DialogScreen : public Screen {
 public:
  DialogScreen(Router& router, Dialog dialog) : router_(router), dialog_(std::move(dialog)) {}

  void on_key(const Keystroke& key) override {
    // A key that is still held from the game must not answer the dialog.
    const bool may_repeat = vertical_direction(key.menu_code()) != 0 || key.is(Command::Undo);
    if (key.type == KeyEventType::Repeat && !may_repeat) return;
    if (dialog_.menu.handle_key(key)) return;
    if (dialog_.on_other_key) {
      dialog_.on_other_key(key);
    } else if (key.code == keys::kEscape || dialog_.menu.empty()) {
      router_.back();
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr Size kMinLargeBackground = {42, 45};
    const Rect background = dialog_.background_area(canvas.size());
    if (is_at_least({background.width, background.height}, kMinLargeBackground)) {
      draw_large(canvas, theme, background);
      return;
    }
    TextRows rows = {dialog_.title};
    append(rows, dialog_.text);
    append(rows, dialog_.menu.rows());
    draw_dialog_box(canvas, theme, background, rows);
  }

  Traits traits() const override { return {.overlay = true}; }

 private:
  // A large dialog has its title in the pixel font, and a blank row after each menu item.
  void draw_large(Canvas& canvas, const Theme& theme, Rect background) const {
    constexpr int kTitleHeight = height_of(FontSize::Small);
    constexpr int kTitleMargin = 1;
    constexpr int kItemWidth = 12;
    const std::string& title = dialog_.title.first;
    const int title_width = static_cast<int>(pixel_text_of(title).front().size());

    // Rows of spaces make room in the box for the title, which is drawn over them.
    TextRows rows(kTitleMargin + kTitleHeight, {padded_to("", title_width + 2 * kTitleMargin)});
    append(rows, dialog_.text);
    for (const TextRow& item : dialog_.menu.rows())
      append(rows, {centred_row(padded_to(item.first, kItemWidth), item.first_tone), {}});
    const Rect inside = draw_dialog_box(canvas, theme, background, rows);
    draw_large_text(canvas, theme, inside.rows(kTitleMargin, kTitleHeight), title,
                    theme.style(dialog_.title.first_tone), FontSize::Small, Align::Centre);
  }

  Router& router_;
  Dialog dialog_;
};

}  // namespace

void open_dialog(AppContext& app, Dialog dialog) {
  app.router.open(std::make_unique<DialogScreen>(app.router, std::move(dialog)));
}

}  // namespace blocks
