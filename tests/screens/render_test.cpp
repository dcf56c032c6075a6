// Tests the canvas, the renderer, the detection of the display, the themes and the layout.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/support/emulator.hpp"
#include "tests/support/rig.hpp"
#include "view/color.hpp"
#include "view/scene.hpp"

namespace blocks {
namespace {

// Returns the display that is detected when these are the only environment variables.
Display detected(const std::map<std::string, std::string>& variables) {
  return detect_display(
      [&](const char* name) { return variables.contains(name) ? variables.at(name) : ""; });
}

bool look_different(const Paint& a, const Paint& b) {
  return a.glyphs != b.glyphs || a.style != b.style;
}

TEST_CASE("a terminal that is sent each frame shows exactly the canvas") {
  const std::array styles = {Style{}, Style(indexed(3)), Style(indexed(12), indexed(200), kBold),
                             Style(kDefaultColor, rgb(0x102030)),
                             Style(rgb(0), indexed(9), kReverse | kUnderline)};
  Random random(1);
  Canvas canvas({30, 13});
  Renderer renderer;
  Emulator terminal(canvas.size());
  for (int frame = 0; frame < 500; ++frame) {
    if (random.below(40) == 0) canvas.clear();
    for (int i = random.below(6); i > 0; --i) {
      const char* text = std::array{"ab", "  ", "░░", "日本", "x"}[random.below(5)];
      canvas.text(random.below(34) - 2, random.below(13), text, styles[random.below(5)]);
    }
    terminal.feed(renderer.frame(canvas));
    REQUIRE(same_cells(terminal.canvas(), canvas));
  }
}

TEST_CASE("a frame homes the cursor, sends only changes, and is empty if there are none") {
  Canvas canvas;
  Renderer renderer;
  CHECK(contains(renderer.frame(canvas), "\x1b[2J"));
  CHECK(renderer.frame(canvas).empty());
  canvas.text(10, 12, "hi");
  CHECK(renderer.frame(canvas) == "\x1b[H\x1b[13;11Hhi");
  renderer.set_glyphs(Glyphs::Ascii);
  canvas.text(0, 0, "│←░日");
  CHECK(contains(renderer.frame(canvas), "|<:??"));
}

TEST_CASE("a frame sends nothing for cells that were drawn again without changing") {
  Canvas canvas;
  Renderer renderer;
  canvas.text(0, 0, "same");
  renderer.frame(canvas);
  canvas.clear();
  canvas.text(0, 0, "same");
  CHECK(renderer.frame(canvas).empty());
}

TEST_CASE("a resize or forget() clears the terminal, and repaint() rewrites it without clearing") {
  Canvas canvas;
  Renderer renderer;
  canvas.text(0, 0, "text");
  renderer.frame(canvas);
  bool should_clear = true;
  SUBCASE("resize") { canvas.resize({40, 10}); }
  SUBCASE("forget") { renderer.forget(); }
  SUBCASE("repaint") {
    renderer.repaint();
    should_clear = false;
  }
  canvas.text(0, 0, "text");
  const std::string bytes(renderer.frame(canvas));
  CHECK(contains(bytes, "text"));
  CHECK(contains(bytes, "\x1b[2J") == should_clear);
  CHECK(renderer.frame(canvas).empty());
}

TEST_CASE("resizing a canvas blanks it") {
  Canvas canvas({4, 1});
  canvas.text(0, 0, "abcd", Style(indexed(3)));
  canvas.resize({3, 2});
  CHECK(canvas.size() == Size{3, 2});
  CHECK(same_cells(canvas, Canvas({3, 2})));
}

TEST_CASE("a canvas's revision grows with every kind of drawing, but not with rendering") {
  Canvas canvas;
  const auto grows_revision = [&](const std::function<void()>& operation) {
    const std::uint64_t before = canvas.revision();
    operation();
    return canvas.revision() > before;
  };
  CHECK(grows_revision([&] { canvas.put(0, 0, 'x', {}); }));
  CHECK(grows_revision([&] { canvas.text(0, 1, "日"); }));
  CHECK(grows_revision([&] { canvas.clear(); }));
  CHECK(grows_revision([&] { canvas.resize(canvas.size()); }));
  CHECK_FALSE(grows_revision([&] { Renderer().frame(canvas); }));
}

TEST_CASE("control characters never reach the canvas") {
  Canvas canvas({12, 1});
  canvas.text(0, 0, "a\x1b[2J\a\xc2\x9b\n");
  CHECK(canvas.line(0) == "a?[2J???    ");
  // U+202E is the right-to-left override, which would reverse the rest of the row.
  CHECK(char_width(0x202E) == -1);
  CHECK(text_width("日本e\xcc\x81") == 5);
}

TEST_CASE("the display is detected from the environment, and a setting overrides it") {
  CHECK(detected({{"TERM", "xterm-256color"}, {"LANG", "en_GB.UTF-8"}}) ==
        Display{ColorDepth::Indexed, Glyphs::Unicode, false, true});
  CHECK(detected({{"TERM", "xterm"}, {"COLORTERM", "truecolor"}}).color_depth ==
        ColorDepth::TrueColor);
  CHECK(detected({{"TERM", "screen-256color"}, {"COLORTERM", "truecolor"}}).color_depth ==
        ColorDepth::Indexed);
  CHECK(detected({{"TERM", "xterm"}, {"XTERM_VERSION", "XTerm(379)"}}).color_depth ==
        ColorDepth::Indexed);
  CHECK(detected({{"TERM", "unheard-of"}}).color_depth == ColorDepth::Sixteen);
  CHECK(detected({{"TERM", "xterm-256color"}, {"NO_COLOR", "1"}}).color_depth == ColorDepth::None);
  CHECK(detected({{"TERM", "vt100"}, {"LANG", "C.UTF-8"}}) ==
        Display{.color_depth = ColorDepth::None,
                .glyphs = Glyphs::Ascii,
                .flow_control = Terminal::FlowControl::AsItWas});
  CHECK(detected({}) == Display{.color_depth = ColorDepth::None, .glyphs = Glyphs::Ascii});
  CHECK(detected({{"TERM", "xterm"}, {"LC_ALL", "C"}, {"LANG", "C.UTF-8"}}).glyphs ==
        Glyphs::Ascii);
  CHECK(detected({{"TERM", "xterm"}, {"COLORFGBG", "0;15"}}).light_background);
  Settings settings;
  settings.colors = ColorChoice::Indexed;
  settings.glyphs = GlyphChoice::Unicode;
  settings.background = BackgroundChoice::Light;
  CHECK(apply_display_settings(detected({}), settings) ==
        Display{ColorDepth::Indexed, Glyphs::Unicode, true, false});
}

void check_layers_differ(const Theme& theme, int cell) {
  const std::array layers = {Layer::Empty, Layer::Ghost, Layer::Locked, Layer::Falling};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (std::size_t j = i + 1; j < layers.size(); ++j)
      CHECK(look_different(theme.paint(layers[i], cell), theme.paint(layers[j], cell)));
  }
}

std::vector<Display> displays_of_every_depth_and_background() {
  std::vector<Display> displays;
  for (const ColorDepth depth :
       {ColorDepth::None, ColorDepth::Sixteen, ColorDepth::Indexed, ColorDepth::TrueColor}) {
    for (const bool light : {false, true}) displays.push_back({depth, Glyphs::Unicode, light});
  }
  return displays;
}

TEST_CASE("falling, locked, ghost and empty cells differ in every theme, palette and display") {
  Settings settings;
  for (const auto& theme_choice : find_setting("theme")->choices) {
    for (const auto& palette_choice : find_setting("palette")->choices) {
      find_setting("theme")->set(settings, theme_choice.name);
      find_setting("palette")->set(settings, palette_choice.name);
      for (const Display& display : displays_of_every_depth_and_background()) {
        INFO(theme_choice.name, " ", palette_choice.name, ", depth ", display.color_depth,
             ", light ", display.light_background);
        const Theme theme(display, settings, all_rule_sets().front());
        std::set<std::array<char32_t, 2>> patterns;
        for (int cell = 1; cell <= kShapes; ++cell) {
          check_layers_differ(theme, cell);
          patterns.insert(theme.paint(Layer::Locked, cell).glyphs);
        }
        if (settings.theme == ThemeChoice::Colorblind) CHECK(patterns.size() == kShapes);
      }
    }
  }
}

TEST_CASE("no two pieces have the same brightness, and a colour from the settings is used") {
  Settings settings;
  for (const Layer layer : {Layer::Falling, Layer::Locked}) {
    const Theme theme({ColorDepth::TrueColor}, settings, all_rule_sets().front());
    std::vector<int> brightness;
    for (int cell = 1; cell <= kShapes; ++cell)
      brightness.push_back(brightness_of(theme.paint(layer, cell).half_scale_color));
    std::sort(brightness.begin(), brightness.end());
    for (int i = 1; i < kShapes; ++i) CHECK(brightness[i] - brightness[i - 1] >= 8);
  }
  find_setting("colour-t")->set(settings, "#00ff88");
  for (const auto& [depth, color] : {std::pair{ColorDepth::TrueColor, rgb(0x00FF88)},
                                     {ColorDepth::Indexed, indexed(48)},
                                     {ColorDepth::Sixteen, indexed(10)}})
    CHECK(Theme({depth}, settings, all_rule_sets().front())
              .paint(Layer::Falling, cell_of(Shape::T))
              .half_scale_color == color);
}

void check_layout_fits(Size window, const Rules& rules, int sides) {
  INFO(rules.name, ", ", sides, " sides, ", window.columns, "x", window.rows);
  const Layout layout = lay_out(window, rules, sides);
  int previous_right = 0;
  for (const SideLayout& side : layout.sides) {
    for (const Rect& part : {side.left, side.well, side.right}) {
      if (part.width == 0) continue;
      REQUIRE(part.x >= previous_right);
      REQUIRE(part.y >= 0);
      REQUIRE(part.bottom() <= window.rows);
      previous_right = part.right();
    }
  }
  REQUIRE(previous_right <= window.columns);
  REQUIRE(layout.status_row < window.rows);
}

TEST_CASE("at every size, wells and panels stay in the window and do not overlap") {
  for (const int sides : {1, 2}) {
    const Size min = min_window_size(sides);
    for (const Rules& rules : all_rule_sets().first(2)) {
      for (int rows = min.rows; rows < min.rows + 40; ++rows) {
        for (int columns = min.columns; columns < min.columns + 150; ++columns)
          check_layout_fits({columns, rows}, rules, sides);
      }
    }
  }
}

TEST_CASE("blocks double in a large window and halve in a small one, and panels shrink first") {
  const auto layout_at = [](int columns, int rows) {
    return lay_out({columns, rows}, all_rule_sets().front(), 1);
  };
  CHECK(layout_at(200, 60).scale == Scale::Large);
  CHECK(layout_at(80, 24).sides[0].well.x == 27);
  // This is what tmux leaves of an 80x24 terminal.
  CHECK(layout_at(80, 23).scale == Scale::Normal);
  CHECK(layout_at(50, 24).scale == Scale::Normal);
  CHECK(layout_at(50, 24).sides[0].left.width > 0);
  CHECK(layout_at(30, 24).scale == Scale::Normal);
  CHECK(layout_at(30, 24).sides[0].right.width == 0);
  CHECK(layout_at(30, 13).scale == Scale::Half);
  CHECK(layout_at(30, 13).sides[0].left.width > 0);
  CHECK(lay_out({80, 24}, all_rule_sets().front(), 2).scale == Scale::Normal);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the classic rules have their own look, with no colour and no preview") {
  Rig rig("marathon --rules classic --queue OO");
  rig.send(", ");
  rig.wait(200);
  CHECK(rig.shows("<          [][]          >"));
  CHECK(rig.shows("<####                    >"));
  CHECK_FALSE(rig.shows("NEXT"));
  Renderer renderer;
  Canvas canvas = rig.canvas();
  CHECK_FALSE(contains(renderer.frame(canvas), "38;"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "incoming garbage shows on the wall, shaded until it is ready to rise") {
  Rig rig("versus --effects off --opponent human --queue I --board " +
          tower("#########.", 5).notation());
  rig.wait(Match::kCountdown);
  rig.send("wx ");
  const Rect well = lay_out({}, rules_named("guideline"), 2).sides[1].well;
  const auto wall = [&](int row) { return rig.canvas().at(well.x, kRows - row).glyph; };
  CHECK(wall(4) == U'▒');
  CHECK(wall(5) == U'▐');
  rig.wait(500);
  CHECK(wall(4) == U'█');
  CHECK(wall(5) == U'▐');
}

TEST_CASE("with 16 colours, no block is the colour of the background") {
  for (int index = 0; index < 16; ++index) {
    const Theme theme(detected({{"TERM", "rxvt"}, {"COLORFGBG", "15;" + std::to_string(index)}}),
                      Settings(), all_rule_sets().front());
    for (std::uint8_t cell = 1; cell <= kShapes; ++cell) {
      for (const Layer layer : {Layer::Locked, Layer::Falling})
        CHECK(theme.paint(layer, cell).half_scale_color != indexed(index));
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the Linux console is sent only what its fonts have") {
  const Display linux_console = detected({{"TERM", "linux"}, {"LANG", "C.UTF-8"}});
  std::string seen;
  Rig rig("", {}, linux_console);
  for (const char* key : {kRightKey, kEnterKey, "p", "p"}) {
    rig.tap({key});
    seen += rig.screen();
  }
  rig.top_out();
  seen += rig.screen();
  seen += Rig("versus", {}, linux_console).screen();
  CHECK(contains(seen, "┌"));
  constexpr std::u32string_view kConsoleGlyphs = U"─│┤┌┐└┘·←→↑↓█▒░▀▄▌▐";
  for (std::string_view remaining = seen; !remaining.empty();) {
    const char32_t c = take_char(remaining);
    if (c >= 0x80) REQUIRE(kConsoleGlyphs.find(c) != std::u32string_view::npos);
  }
}

}  // namespace
}  // namespace blocks
