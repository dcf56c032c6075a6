// The box that asks for the name to keep a setup under.
#include "screens/line_editor.hpp"
#include "screens/screens.hpp"

namespace blocks {
namespace {

class KeepSetupScreen final : public Screen {
 public:
  KeepSetupScreen(AppContext& app, Opener setup, std::function<void(const Opener&)> on_kept)
      : app_(app), setup_(std::move(setup)), on_kept_(std::move(on_kept)), name_(setup_.title) {}

  void on_key(const Keystroke& key) override {
    problem_.clear();
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (key.code == keys::kEnter) {
      keep();
    } else {
      name_.handle_key(key);
    }
  }

  void on_paste(std::string_view text) override { name_.paste(trimmed(text)); }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kTextWidth = kMaxNameWidth + 4;
    constexpr int kKeyWidth = 6;
    TextRows rows = {centred_row("KEEP THIS SETUP", Tone::Accent),
                     {},
                     {"Its name:", Tone::Dim},
                     {padded_to(name_.with_cursor(), kTextWidth), Tone::Strong}};
    append(rows, wrapped_rows(problem_, kTextWidth, Tone::Warn));
    append(rows, {{}, key_row("enter", "keep", kKeyWidth), escape_key_row("cancel", kKeyWidth)});
    draw_dialog_box(canvas, theme, Rect::of(canvas.size()), rows);
  }

  Traits traits() const override { return {.overlay = true, .typing = true}; }

 private:
  void keep() {
    StoredFile<KeptSetups>& file = app_.store.setups;
    try {
      file.load();
      const Opener kept = file.get().named(setup_, name_.text());
      file.change([kept](KeptSetups& setups) { setups.add(kept); },
                  [&notices = app_.store.notices] {
                    notices.show_info("Kept under Your openers, in the practice menu");
                  });
      on_kept_(kept);
      app_.router.back();
    } catch (const Error& error) {
      problem_ = "Not kept: " + std::string(error.what()) + ".";
    }
  }

  AppContext& app_;
  Opener setup_;
  std::function<void(const Opener&)> on_kept_;
  LineEditor name_;
  std::string problem_;
};

}  // namespace

void open_keep_setup(AppContext& app, const Opener& setup,
                     std::function<void(const Opener&)> on_kept) {
  app.router.open(std::make_unique<KeepSetupScreen>(app, setup, std::move(on_kept)));
}

}  // namespace blocks
