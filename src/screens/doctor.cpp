// The screen of `blocks doctor`. It shows what was detected about the terminal, and lists key
// events as they arrive.
#include <algorithm>

#include "screens/das_tip.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/tables.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

class DoctorScreen : public Screen {
 public:
  explicit DoctorScreen(AppContext& app) : app_(app) {}

  void on_raw_key(const Keystroke& key) override {
    constexpr std::array<const char*, 3> kEventTypes = {"press   ", "repeat  ", "release "};
    std::string event = kEventTypes[static_cast<int>(key.type)];
    if (key.ctrl) event += "ctrl+";
    event += key_name(key.code == 0 ? key.text : key.code);
    const Micros interval = key.time - last_event_time_;
    const std::string interval_text =
        events_.empty() ? "" : "+" + std::to_string(interval / kMillisecond) + " ms";
    events_.insert(events_.begin(),
                   {event, Tone::Text, interval_text, Tone::Dim, TextRow::Align::Justified});
    events_.resize(std::min(events_.size(), kMaxEvents));
    last_event_time_ = key.time;
  }

  void on_key(const Keystroke& key) override {
    if (key.is(Command::Quit)) app_.router.back();
  }

  // The screen claims to take text, so that testing the sound key does not change a setting.
  Traits traits() const override { return {.typing = true}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kWidth = 62;
    // A window of this size also shows the seven pieces, and more events.
    constexpr Size kMinFullWindow = {66, 23};
    constexpr std::size_t kMaxEventsInSmallWindow = 2;
    constexpr Size kSpacePerPiece = {9, 3};
    const auto [columns, rows] = canvas.size();
    const bool full = is_at_least(canvas.size(), kMinFullWindow);

    Page page{.title = "DOCTOR",
              .body = {stat_row("Size", std::to_string(columns) + "x" + std::to_string(rows))},
              .footer = {heading_row("Press keys to see their events")},
              .key_hints = {key_row(app_.usable_keys.label(Command::Quit), "quit")},
              .width = Page::fit_width(canvas.size(), kWidth)};
    append(page.body, display_info_rows(theme.display()));
    append(page.body,
           keyboard_info_rows(app_.keyboard.description(), app_.keyboard.reports_releases()));
    if (full && !app_.keyboard.reports_releases()) {
      page.body.emplace_back();
      append(page.body, das_off_advice(app_, *traits().rules));
    }
    TextRows event_rows = events_;
    event_rows.resize(full ? kMaxEvents : kMaxEventsInSmallWindow);
    append(page.footer, event_rows);
    if (full) {
      page.header.resize(kSpacePerPiece.rows);
      page.body.emplace_back();
    }

    int scroll = 0;
    Rect contents = page.draw(canvas, theme, scroll);
    if (!full) return;
    for (int shape = 0; shape < kShapes; ++shape) {
      const Rect space = contents.take_left(kSpacePerPiece.columns);
      draw_preview(canvas, theme, Scale::Normal, {space.x, space.y}, all_rule_sets().front(),
                   static_cast<Shape>(shape), Layer::Falling);
    }
  }

 private:
  static constexpr std::size_t kMaxEvents = 4;

  AppContext& app_;
  // The latest event comes first.
  TextRows events_;
  Micros last_event_time_ = 0;
};

}  // namespace

void open_doctor(AppContext& app) { app.router.open(std::make_unique<DoctorScreen>(app)); }

}  // namespace blocks
