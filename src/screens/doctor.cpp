// What was detected of the terminal, and its key events as they come.
#include "screens/screen.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

constexpr std::size_t kEventsShown = 6;

class DoctorScreen : public Screen {
 public:
  using Screen::Screen;

  void observe(const Key& key) override {
    constexpr std::array<std::string_view, 3> kMotions = {"press", "repeat", "release"};
    const std::string gap =
        events_.empty() ? "" : "+" + std::to_string((context().now - last_) / kMillisecond) + " ms";
    const std::string name =
        (key.ctrl ? "ctrl+" : "") + key_name(key.code == 0 ? key.text : key.code);
    events_.insert(events_.begin(),
                   {padded_to(std::string(kMotions[static_cast<int>(key.motion)]), 8) + name,
                    Tone::Text, gap, Tone::Dim, TextRow::Align::Apart});
    events_.resize(std::min(events_.size(), kEventsShown));
    last_ = context().now;
  }

  bool typing() const override { return true; }  // so that trying `m` changes no setting

  void key(const Key& key) override {
    const std::optional<Binding> binding = context().settings.bindings.find(key, false);
    if (binding && binding->command == Command::Quit) context().back();
  }

  void draw(Canvas& canvas) override {
    const Size size = canvas.size();
    const bool roomy = size.rows >= 22 && size.columns >= 66;
    Page page{{},
              terminal_facts(context()),
              {{"Press keys to see their events", Tone::Accent}},
              {key_row(context().settings.bindings.label(Command::Quit), "quit")},
              Page::width_in(size, 62)};
    page.body.insert(page.body.begin(), figure("Size", std::to_string(size.columns) + "x" +
                                                           std::to_string(size.rows)));
    page.head.resize(roomy ? 3 : 0);
    page.body.resize(page.body.size() + (roomy ? 1 : 0));
    append(page.foot, events_);
    page.foot.resize(roomy ? kEventsShown + 1 : 3);
    int top = 0;
    const Rect area = page.draw(canvas, context().theme(), top);
    for (int shape = 0; roomy && shape < kShapes; ++shape) {
      draw_preview(canvas, context().theme(), Scale::Normal, {area.x + 9 * shape, area.y},
                   rule_sets().front(), static_cast<Shape>(shape), Layer::Falling);
    }
  }

 private:
  TextRows events_;  // the latest first
  Micros last_ = 0;
};

}  // namespace

TextRows terminal_facts(const Context& context) {
  constexpr std::array<const char*, 4> kDepths = {"none", "16", "256", "truecolor"};
  const Display display = overridden(context.detected, context.settings);
  const std::string term = environment("TERM");
  return {figure("TERM", term.empty() ? "unset" : term),
          figure("Colours", kDepths[static_cast<int>(display.depth)]),
          figure("Glyphs", display.unicode ? "unicode" : "ascii"),
          figure("Background", display.light ? "light" : "dark"),
          figure("Keys", context.input_kind()),
          figure("DAS, ARR", context.releases() ? "in effect" : "need key releases")};
}

ScreenPtr open_doctor(Context& context) { return std::make_unique<DoctorScreen>(context); }

}  // namespace blocks
