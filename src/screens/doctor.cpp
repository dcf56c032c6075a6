// What was detected of the terminal, and its key events as they come.
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/tables.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

constexpr std::size_t kEventsShown = 6;

class DoctorScreen : public Screen {
 public:
  explicit DoctorScreen(AppContext& app) : app_(app) {}

  void on_raw_key(const Keystroke& key) override {
    constexpr std::array<std::string_view, 3> kMotions = {"press", "repeat", "release"};
    const std::string gap =
        events_.empty() ? "" : "+" + std::to_string((key.time - last_) / kMillisecond) + " ms";
    const std::string name =
        (key.ctrl ? "ctrl+" : "") + key_name(key.code == 0 ? key.text : key.code);
    events_.insert(events_.begin(),
                   {padded_to(std::string(kMotions[static_cast<int>(key.type)]), 8) + name,
                    Tone::Text, gap, Tone::Dim, TextRow::Align::Justified});
    events_.resize(std::min(events_.size(), kEventsShown));
    last_ = key.time;
  }

  // Typing, so that trying `m` changes no setting.
  Traits traits() const override { return {.typing = true}; }

  void on_key(const Keystroke& key) override {
    if (key.is(Command::Quit)) app_.router.back();
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Size size = canvas.size();
    const bool roomy = size.rows >= 22 && size.columns >= 66;
    Page page{.title = "DOCTOR",
              .body = display_info_rows(theme.display()),
              .footer = {{"Press keys to see their events", Tone::Accent}},
              .key_hints = {key_row(app_.usable_keys.label(Command::Quit), "quit")},
              .width = Page::fit_width(size, 62)};
    page.body.insert(page.body.begin(), stat_row("Size", std::to_string(size.columns) + "x" +
                                                             std::to_string(size.rows)));
    append(page.body,
           keyboard_info_rows(app_.keyboard.description(), app_.keyboard.reports_releases()));
    page.header.resize(roomy ? 3 : 0);
    page.body.resize(page.body.size() + (roomy ? 1 : 0));
    append(page.footer, events_);
    page.footer.resize(roomy ? kEventsShown + 1 : 3);
    int top = 0;
    const Rect area = page.draw(canvas, theme, top);
    for (int shape = 0; roomy && shape < kShapes; ++shape) {
      draw_preview(canvas, theme, Scale::Normal, {area.x + 9 * shape, area.y}, rule_sets().front(),
                   static_cast<Shape>(shape), Layer::Falling);
    }
  }

 private:
  AppContext& app_;
  TextRows events_;  // the latest first
  Micros last_ = 0;
};

}  // namespace

void open_doctor(AppContext& app) { app.router.open(std::make_unique<DoctorScreen>(app)); }

}  // namespace blocks
