// The renderer, the themes and the layout.
#include <doctest/doctest.h>

#include <set>

#include "tests/support/emulator.hpp"
#include "tests/support/rig.hpp"
#include "view/scene.hpp"

namespace blocks {
namespace {

Display detected(const std::map<std::string, std::string>& variables) {
  return detect_display(
      [&](const char* name) { return variables.contains(name) ? variables.at(name) : ""; });
}

bool same(const Canvas& a, const Canvas& b) {
  for (int i = 0; i < a.size().columns * a.size().rows; ++i) {
    if (a.at(i % a.size().columns, i / a.size().columns) !=
        b.at(i % a.size().columns, i / a.size().columns))
      return false;
  }
  return true;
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
    REQUIRE(same(terminal.canvas(), canvas));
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
        Display{Depth::Indexed, Glyphs::Unicode, false, true});
  CHECK(detected({{"TERM", "xterm"}, {"COLORTERM", "truecolor"}}).depth == Depth::True);
  CHECK(detected({{"TERM", "screen-256color"}, {"COLORTERM", "truecolor"}}).depth ==
        Depth::Indexed);
  CHECK(detected({{"TERM", "xterm"}, {"XTERM_VERSION", "XTerm(379)"}}).depth == Depth::Indexed);
  CHECK(detected({{"TERM", "unheard-of"}}).depth == Depth::Sixteen);
  CHECK(detected({{"TERM", "xterm-256color"}, {"NO_COLOR", "1"}}).depth == Depth::None);
  CHECK(detected({{"TERM", "vt100"}, {"LANG", "C.UTF-8"}}) ==
        Display{
            .depth = Depth::None, .glyphs = Glyphs::Ascii, .flow = Terminal::FlowControl::AsItWas});
  CHECK(detected({}) == Display{.depth = Depth::None, .glyphs = Glyphs::Ascii});
  CHECK(detected({{"TERM", "xterm"}, {"LC_ALL", "C"}, {"LANG", "C.UTF-8"}}).glyphs ==
        Glyphs::Ascii);
  CHECK(detected({{"TERM", "xterm"}, {"COLORFGBG", "0;15"}}).light);
  Settings settings;
  settings.colors = ColorChoice::Indexed;
  settings.glyphs = GlyphChoice::Unicode;
  settings.background = BackgroundChoice::Light;
  CHECK(overridden(detected({}), settings) ==
        Display{Depth::Indexed, Glyphs::Unicode, true, false});
}

TEST_CASE("falling, settled, ghost and empty differ in every theme at every depth") {
  Settings settings;
  for (const ThemeChoice choice : {ThemeChoice::Standard, ThemeChoice::Brackets, ThemeChoice::Basic,
                                   ThemeChoice::Colorblind}) {
    settings.theme = choice;
    for (int variant = 0; variant < 8; ++variant) {
      const Theme theme({static_cast<Depth>(variant / 2), Glyphs::Unicode, variant % 2 == 1},
                        settings, rule_sets().front());
      std::set<std::array<char32_t, 2>> patterns;
      for (std::uint8_t cell = 1; cell <= kShapes; ++cell) {
        const std::array layers = {Layer::Empty, Layer::Ghost, Layer::Hint, Layer::Settled,
                                   Layer::Falling};
        for (int pair = 0; pair < 25; ++pair) {
          if (pair / 5 < pair % 5)
            CHECK(differ(theme.paint({layers[pair / 5], cell}),
                         theme.paint({layers[pair % 5], cell})));
        }
        patterns.insert(theme.paint({Layer::Settled, cell}).glyphs);
      }
      if (settings.theme == ThemeChoice::Colorblind) CHECK(patterns.size() == kShapes);
    }
  }
}

TEST_CASE("at every size, wells and panels stay in the window and clear of each other") {
  for (const int sides : {1, 2}) {
    for (const Rules& rules : rule_sets().first(2)) {
      const Size least = smallest_window(sides);
      for (int i = 0; i < 150 * 40; ++i) {
        const Size size{least.columns + i % 150, least.rows + i / 150};
        const Layout layout = lay_out(size, rules, sides);
        int edge = 0;
        for (const Rect& part :
             {layout.left, layout.wells[0], layout.panels[0], layout.wells[1], layout.panels[1]}) {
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
  CHECK(laid(80, 24).wells[0].x == 27);
  CHECK(laid(80, 23).scale == Scale::Normal);  // as tmux leaves 80x24
  CHECK((laid(50, 24).scale == Scale::Normal && laid(50, 24).left.width == 0 &&
         laid(50, 24).panels[0].width > 0));
  CHECK((laid(30, 24).scale == Scale::Normal && laid(30, 24).panels[0].width == 0));
  CHECK((laid(30, 13).scale == Scale::Half && laid(30, 13).panels[0].width > 0));
  CHECK(lay_out({80, 24}, rule_sets().front(), 2).scale == Scale::Normal);
}

TEST_CASE_FIXTURE(Scratch, "classic has its own look") {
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

TEST_CASE_FIXTURE(Scratch, "a clear flashes, arcade shakes, and effects can be turned off") {
  for (const bool effects : {true, false}) {
    Rig rig(std::string("marathon --rules arcade --board ###....### --queue IO --effects ") +
            (effects ? "on" : "off"));
    rig.send(" ");
    CHECK(rig.shows("════") == effects);
    CHECK(rig.canvas().at(effects ? 30 : 29, 10).glyph == U'│');
    rig.send(", ");  // the effect holds nothing up
    rig.wait(300);
    CHECK(rig.canvas().at(29, 10).glyph == U'│');
    CHECK(rig.saved_match().total().pieces == 2);
  }
}

TEST_CASE_FIXTURE(Scratch, "the quick redraw after a move shows what a whole one would") {
  for (const std::string_view game : {"marathon --rules arcade", "sprint", "dig --arr 0",
                                      "versus --opponent human", "versus", "zen --trainer on"}) {
    Rig rig(std::string(game) + " --seed 1");
    Random random(2);
    for (int i = 0; i < 300 && !rig.done(); ++i) {
      rig.send(std::string(1, "adadxzv,.sc h"[random.below(13)]));
      const Canvas quick = rig.canvas();
      rig.resize({});
      REQUIRE_MESSAGE(same(quick, rig.canvas()), game, " at ", i);
      rig.wait(random.below(60));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "incoming garbage shows on the wall, shaded until it is due") {
  Rig rig("versus --opponent human --queue I --board " + tower("#########.", 5).joined());
  rig.wait(Match::kCountdown);
  rig.send("wx ");
  const Rect well = lay_out({}, rules_named("guideline"), 2).wells[1];
  const auto wall = [&](int row) { return rig.canvas().at(well.x, kRows - row).glyph; };
  CHECK((wall(4) == U'▒' && wall(5) == U'│'));
  rig.wait(500);
  CHECK((wall(4) == U'█' && wall(5) == U'│'));
}

TEST_CASE("with 16 colours, no block is the colour of the background") {
  for (int index = 0; index < 16; ++index) {
    const Theme theme(detected({{"TERM", "rxvt"}, {"COLORFGBG", "15;" + std::to_string(index)}}),
                      Settings(), rule_sets().front());
    for (std::uint8_t cell = 1; cell <= kShapes; ++cell) {
      for (const Layer layer : {Layer::Settled, Layer::Falling})
        CHECK(theme.paint({layer, cell}).solid != indexed(index));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "the Linux console is sent only what its fonts have") {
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
             std::u32string_view(U"─│┌┐└┘·←→↑↓█▒░▀▄▌▐").find(c) != std::u32string_view::npos));
  }
}

}  // namespace
}  // namespace blocks
