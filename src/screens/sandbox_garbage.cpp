#include "screens/sandbox_garbage.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"

namespace blocks {
namespace {

// On this page the player chooses the size of the sandbox's attacks, and their timer.
class SandboxGarbageScreen : public Screen {
 public:
  explicit SandboxGarbageScreen(AppContext& app) : app_(app) { rebuild_menu(); }

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape || key.code == keys::kEnter) {
      app_.router.back();
    } else if (menu_.handle_key(key)) {
      rebuild_menu();
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kPreferredWidth = 34;
    Page page{.title = "GARBAGE",
              .body = menu_.rows(),
              .footer = {{}},
              .key_hints = {key_row("← →", "change"), escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), kPreferredWidth)};
    append(page.footer, wrapped_rows(explanation(), page.width));
    int scroll = 0;
    page.draw(canvas, theme, scroll, menu_.selected_row());
  }

 private:
  std::string explanation() const {
    const std::optional<KeyCode> key = sandbox_garbage_key(app_.usable_keys);
    const int seconds = garbage_.interval_seconds;
    std::string text = key ? "Press " + key_label(*key) + " in the sandbox for one attack. " : "";
    if (seconds == 0) return text + "The timer is off.";
    return text + "The timer sends " + std::to_string(garbage_.rows * 60 / seconds) + " APM.";
  }

  void rebuild_menu() {
    constexpr int kMaxRows = 10;
    constexpr int kMaxSeconds = 30;
    const auto stepper = [](int& value, int min, int max) {
      return [&value, min, max](int direction) { value = std::clamp(value + direction, min, max); };
    };
    const int seconds = garbage_.interval_seconds;
    menu_.set_items(
        {{.label = "Each attack",
          .value = between_arrows(count_with_noun(garbage_.rows, "row")),
          .on_change = stepper(garbage_.rows, 1, kMaxRows)},
         {.label = "Timer",
          .value = between_arrows(seconds == 0 ? "off" : "every " + std::to_string(seconds) + " s"),
          .on_change = stepper(garbage_.interval_seconds, 0, kMaxSeconds)}});
  }

  AppContext& app_;
  SandboxGarbage& garbage_ = app_.sandbox_garbage;
  Menu menu_;
};

}  // namespace

std::optional<KeyCode> sandbox_garbage_key(const Bindings& bindings) {
  for (KeyCode code = 'g'; code <= 'z'; ++code) {
    if (!bindings.find(Key{code}, /*two_players=*/false)) return code;
  }
  return std::nullopt;
}

// The timer starts again when it is switched on, and when an undo turns the clock back past it.
void GarbageTimer::update(LiveMatch& live, const SandboxGarbage& garbage) {
  const Ms now = live.match().time();
  const Ms interval = garbage.interval_seconds * 1000;
  if (interval == 0 || now < started_at_) {
    started_at_ = now;
  } else if (now >= started_at_ + interval) {
    started_at_ = now;
    live.send_practice_garbage(garbage.rows);
  }
}

void open_sandbox_garbage(AppContext& app) {
  app.router.open(std::make_unique<SandboxGarbageScreen>(app));
}

}  // namespace blocks
