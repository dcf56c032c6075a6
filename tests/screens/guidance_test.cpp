// Tests what guides a new player: the tip about DAS, the help screen and a drill's targets.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/rig.hpp"
#include "view/picture.hpp"

namespace blocks {
namespace {

TEST_CASE_FIXTURE(ScratchHome, "the first game says that DAS is off, and no later game does") {
  {
    Rig rig("marathon --key-left-wall j --key-right-wall k --key-floor g", {80, 23});
    CHECK_FALSE(rig.shows("DAS"));
    rig.wait(1000);
    rig.tap({"ad "});
    for (const char* text : {"off in this terminal.", "Tap j or k", "g the floor", "outside tmux."})
      CHECK_MESSAGE(rig.shows(text), text);
    rig.wait(20'000);
    CHECK_FALSE(rig.shows("DAS"));
  }
  Rig later("marathon");
  later.wait(1000);
  CHECK_FALSE(later.shows("DAS"));
  later.tap({"?"});
  CHECK(later.shows("Tap , or . to reach a wall"));
  CHECK(Rig("doctor").shows("Tap , or . to reach a wall"));
}

TEST_CASE_FIXTURE(ScratchHome, "the tip about DAS is kept for a game in which it can be read") {
  SUBCASE("the terminal has DAS") {
    Rig rig("marathon");
    rig.enable_key_releases();
    rig.wait(5000);
    CHECK_FALSE(rig.shows("DAS"));
  }
  SUBCASE("the player turned DAS off") { Rig("marathon --keyboard presses").wait(5000); }
  SUBCASE("the window is small") { Rig("marathon", {40, 13}).wait(5000); }
  SUBCASE("the game is left at once") { Rig("marathon").wait(1000); }
  Rig rig("marathon");
  rig.wait(1000);
  CHECK(rig.shows("off in this terminal."));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "help starts with eight keys, and lists a digit only as a first key") {
  Rig rig("marathon --key-hold 0", {40, 13});
  rig.tap({"?"});
  CHECK(rig.words_after("← a", 2) == "move left");
  for (const char* text : {"soft drop", "hard drop", "0        hold", "pause"})
    CHECK_MESSAGE(rig.shows(text), text);
  CHECK_FALSE(rig.shows("wall"));
}

// Returns the first character of an O that is drawn as a target, a ghost or both, in the colour of
// `shape`. The character has been through the renderer, which substitutes glyphs for ASCII.
Cell drawn_marker(const Theme& theme, Scale scale, Shape shape, bool target, bool ghost) {
  constexpr std::array<Point, 4> kCells = {{{0, 2}, {1, 2}, {0, 3}, {1, 3}}};
  Picture picture(all_rule_sets().front());
  for (const Point& point : kCells)
    picture.add(point, ghost ? Layer::Ghost : Layer::Empty, cell_of(shape));
  if (target) picture.add_target(kCells, shape, true);
  Canvas canvas({10, 8});
  picture.draw(canvas, theme, scale, {0, 0});
  Renderer renderer;
  renderer.set_glyphs(theme.display().glyphs);
  Emulator terminal(canvas.size());
  terminal.feed(renderer.frame(canvas));
  return terminal.canvas().at(0, rows_of(2, scale));
}

void check_targets_differ_from_ghosts(const Theme& theme) {
  const bool light = theme.display().light_background;
  const std::array<Color, 3> no_hue = {indexed(light ? 0 : 15), indexed(light ? 16 : 231),
                                       rgb(light ? 0 : 0xFFFFFF)};
  const auto has_no_hue = [&](Color color) {
    return std::count(no_hue.begin(), no_hue.end(), color) > 0;
  };
  for (const Scale scale : {Scale::Half, Scale::Normal, Scale::Large}) {
    for (int index = 0; index < kShapes; ++index) {
      CAPTURE(scale);
      CAPTURE(index);
      const auto shape = static_cast<Shape>(index);
      const Cell ghost = drawn_marker(theme, scale, shape, false, true);
      for (const bool under_ghost : {false, true}) {
        const Cell target = drawn_marker(theme, scale, shape, true, under_ghost);
        if (scale == Scale::Half && theme.display().color_depth != ColorDepth::None) {
          REQUIRE(has_no_hue(target.style.bg()));
          REQUIRE_FALSE(has_no_hue(ghost.style.bg()));
        } else {
          REQUIRE(target.glyph != ghost.glyph);
          REQUIRE((target.style.fg() == kDefaultColor || has_no_hue(target.style.fg())));
        }
      }
    }
  }
}

TEST_CASE("a target differs from the ghost in every theme, palette and terminal") {
  std::vector<Display> displays;
  for (const ColorDepth depth :
       {ColorDepth::None, ColorDepth::Sixteen, ColorDepth::Indexed, ColorDepth::TrueColor}) {
    for (const Glyphs glyphs : {Glyphs::Unicode, Glyphs::LinuxConsole, Glyphs::Ascii}) {
      for (const bool light : {false, true}) displays.push_back({depth, glyphs, light});
    }
  }
  Settings settings;
  for (int theme = 0; theme <= static_cast<int>(ThemeChoice::Colorblind); ++theme) {
    for (int palette = 0; palette <= static_cast<int>(PaletteChoice::Earth); ++palette) {
      settings.theme = static_cast<ThemeChoice>(theme);
      settings.palette = static_cast<PaletteChoice>(palette);
      for (const Display& display : displays) {
        INFO("theme ", theme, ", palette ", palette, ", display ", &display - displays.data());
        check_targets_differ_from_ghosts(Theme(display, settings, all_rule_sets().front()));
      }
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "Tab skips a step of the lesson, and Enter does not") {
  Rig rig("drill lesson");
  rig.tap({kEnterKey});
  CHECK(rig.shows("Fill a row"));
  rig.tap({"\t"});
  CHECK(rig.shows("Rotate this piece"));
}

TEST_CASE_FIXTURE(ScratchHome, "the bar in a finesse tip is explained while the keys are listed") {
  for (const std::string legend : {"auto", "off"}) {
    Rig rig("marathon --rules guideline --queue OO --legend " + legend, {80, 23});
    rig.tap({"a", "a", "a", " "});
    CHECK(rig.shows("try |← → spc"));
    CHECK(rig.shows("|← means to the wall") == (legend == "auto"));
  }
}

}  // namespace
}  // namespace blocks
