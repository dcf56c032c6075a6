// The renderer, the themes and the layout.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/support/emulator.hpp"
#include "tests/support/rig.hpp"
#include "view/color.hpp"
#include "view/scene.hpp"

namespace blocks {
namespace {

Display detected(const std::map<std::string, std::string>& variables) {
  return detect_display(
      [&](const char* name) { return variables.contains(name) ? variables.at(name) : ""; });
}

bool differ(const Paint& a, const Paint& b) { return a.glyphs != b.glyphs || a.style != b.style; }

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

TEST_CASE("a frame homes the cursor, sends only changes, and is empty without any") {
  Canvas canvas;
  Renderer renderer;
  CHECK(contains(renderer.frame(canvas), "\x1b[2J"));
  CHECK(renderer.frame(canvas).empty());
  canvas.text(10, 12, "hi");
  CHECK(renderer.frame(canvas) == "\x1b[H\x1b[13;11Hhi");
  renderer.set_ascii(true);
  canvas.text(0, 0, "│←░日");
  CHECK(contains(renderer.frame(canvas), "|<:??"));
}

TEST_CASE("control characters never reach the canvas") {
  Canvas canvas({12, 1});
  canvas.text(0, 0, "a\x1b[2J\a\xc2\x9b\n");
  CHECK(canvas.line(0) == "a?[2J???    ");
  CHECK(char_width(0x202E) == -1);  // it would turn the rest of the row around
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

TEST_CASE("falling, settled, ghost and empty differ in every theme and palette at every depth") {
  Settings settings;
  for (const auto& choice : find_setting("theme")->choices) {
    for (int variant = 0; variant < 8 * 5; ++variant) {
      find_setting("theme")->set(settings, choice.name);
      find_setting("palette")->set(settings, find_setting("palette")->choices[variant / 8].name);
      INFO(choice.name, " ", variant);
      const Theme theme(
          {static_cast<ColorDepth>(variant % 8 / 2), Glyphs::Unicode, variant % 2 == 1}, settings,
          rule_sets().front());
      std::set<std::array<char32_t, 2>> patterns;
      for (int cell = 1; cell <= kShapes; ++cell) {
        const std::array layers = {Layer::Empty, Layer::Ghost, Layer::Locked, Layer::Falling};
        for (int pair = 0; pair < 16; ++pair) {
          if (pair / 4 < pair % 4)
            CHECK(differ(theme.paint(layers[pair / 4], cell), theme.paint(layers[pair % 4], cell)));
        }
        patterns.insert(theme.paint(Layer::Locked, cell).glyphs);
      }
      if (settings.theme == ThemeChoice::Colorblind) CHECK(patterns.size() == kShapes);
    }
  }
}

TEST_CASE("no two pieces are the same grey, and the player's own colour is used") {
  Settings settings;
  for (const Layer layer : {Layer::Falling, Layer::Locked}) {
    const Theme theme({ColorDepth::TrueColor}, settings, rule_sets().front());
    std::vector<int> greys;
    for (int cell = 1; cell <= kShapes; ++cell)
      greys.push_back(brightness_of(theme.paint(layer, cell).half_scale_color));
    std::sort(greys.begin(), greys.end());
    for (int i = 1; i < kShapes; ++i) CHECK(greys[i] - greys[i - 1] >= 8);
  }
  find_setting("colour-t")->set(settings, "#00ff88");
  for (const auto& [depth, color] : {std::pair{ColorDepth::TrueColor, rgb(0x00FF88)},
                                     {ColorDepth::Indexed, indexed(48)},
                                     {ColorDepth::Sixteen, indexed(10)}})
    CHECK(Theme({depth}, settings, rule_sets().front())
              .paint(Layer::Falling, cell_of(Shape::T))
              .half_scale_color == color);
}

TEST_CASE("at every size, wells and panels stay in the window and clear of each other") {
  for (const int sides : {1, 2}) {
    for (const Rules& rules : rule_sets().first(2)) {
      const Size least = min_window_size(sides);
      for (int i = 0; i < 150 * 40; ++i) {
        const Size size{least.columns + i % 150, least.rows + i / 150};
        const Layout layout = lay_out(size, rules, sides);
        int edge = 0;
        const auto& [first, second] = layout.sides;
        for (const Rect& part :
             {first.left, first.well, first.right, second.left, second.well, second.right}) {
          if (part.width == 0) continue;
          REQUIRE((part.x >= edge && part.y >= 0 && part.bottom() <= size.rows));
          edge = part.right();
        }
        REQUIRE((edge <= size.columns && layout.status_row < size.rows));
      }
    }
  }
}

TEST_CASE("blocks double in a large window and halve in a small one, and panels give way first") {
  const auto laid = [](int columns, int rows) {
    return lay_out({columns, rows}, rule_sets().front(), 1);
  };
  CHECK(laid(200, 60).scale == Scale::Large);
  CHECK(laid(80, 24).sides[0].well.x == 27);
  CHECK(laid(80, 23).scale == Scale::Normal);  // as tmux leaves 80x24
  CHECK((laid(50, 24).scale == Scale::Normal && laid(50, 24).sides[0].left.width > 0));
  CHECK((laid(30, 24).scale == Scale::Normal && laid(30, 24).sides[0].right.width == 0));
  CHECK((laid(30, 13).scale == Scale::Half && laid(30, 13).sides[0].left.width > 0));
  CHECK(lay_out({80, 24}, rule_sets().front(), 2).scale == Scale::Normal);
}

TEST_CASE_FIXTURE(ScratchHome, "classic has its own look") {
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

TEST_CASE_FIXTURE(ScratchHome, "the quick redraw after a move shows what a whole one would") {
  for (const std::string_view game : {"marathon --rules arcade", "sprint", "dig --arr 0",
                                      "versus --opponent human", "versus", "zen --trainer on"}) {
    Rig rig(std::string(game) + " --seed 1");
    Random random(2);
    for (int i = 0; i < 300 && !rig.done(); ++i) {
      rig.send(std::string(1, "adadxzv,.sc h"[random.below(13)]));
      const Canvas quick = rig.canvas();
      rig.resize({});
      REQUIRE_MESSAGE(same_cells(quick, rig.canvas()), game, " at ", i);
      rig.wait(random.below(60));
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "incoming garbage shows on the wall, shaded until it is due") {
  Rig rig("versus --effects off --opponent human --queue I --board " +
          tower("#########.", 5).notation());
  rig.wait(Match::kCountdown);
  rig.send("wx ");
  const Rect well = lay_out({}, rules_named("guideline"), 2).sides[1].well;
  const auto wall = [&](int row) { return rig.canvas().at(well.x, kRows - row).glyph; };
  CHECK((wall(4) == U'▒' && wall(5) == U'▐'));
  rig.wait(500);
  CHECK((wall(4) == U'█' && wall(5) == U'▐'));
}

TEST_CASE("with 16 colours, no block is the colour of the background") {
  for (int index = 0; index < 16; ++index) {
    const Theme theme(detected({{"TERM", "rxvt"}, {"COLORFGBG", "15;" + std::to_string(index)}}),
                      Settings(), rule_sets().front());
    for (std::uint8_t cell = 1; cell <= kShapes; ++cell) {
      for (const Layer layer : {Layer::Locked, Layer::Falling})
        CHECK(theme.paint(layer, cell).half_scale_color != indexed(index));
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the Linux console is sent only what its fonts have") {
  std::string seen;
  Rig rig("", {}, detected({{"TERM", "linux"}, {"LANG", "C.UTF-8"}}));
  for (const char* key : {kRightKey, kEnterKey, "p", "p"}) {
    rig.tap({key});
    seen += rig.screen();
  }
  rig.top_out();
  seen +=
      rig.screen() + Rig("versus", {}, detected({{"TERM", "linux"}, {"LANG", "C.UTF-8"}})).screen();
  CHECK(contains(seen, "┌"));
  for (std::string_view rest = seen; !rest.empty();) {
    const char32_t c = take_char(rest);
    REQUIRE((c < 0x80 ||
             std::u32string_view(U"─│┤┌┐└┘·←→↑↓█▒░▀▄▌▐").find(c) != std::u32string_view::npos));
  }
}

}  // namespace
}  // namespace blocks
