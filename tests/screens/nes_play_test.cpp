// The player's side of the nes rules: the keyboard, the rate of drawing, the look and the figures.
#include <doctest/doctest.h>

#include "live/live_match.hpp"
#include "tests/support/rig.hpp"
#include "view/palette.hpp"

namespace blocks {
namespace {

const std::string kNesOs = " --rules nes --seed 1 --theme brackets --queue OOOOOOOO";
// An I that is rotated once and dropped straight down clears these four rows.
const std::string kNesQuad =
    " --rules nes --seed 1 --queue IOT --board "
    "T........./JJJJJ.LLLL/JJJJJ.LLLL/JJJJJ.LLLL/JJJJJ.LLLL";
constexpr int kNesSpawnColumn = 4;

const Rules& nes() { return row_named(all_rule_sets(), "nes"); }

const Cell& nes_cell(const Rig& rig, Point at, int sides = 1, int side = 0) {
  const Rect well = lay_out(rig.canvas().size(), nes(), sides).sides[side].well;
  return rig.canvas().at(well.x + 1 + 2 * at.x, well.y + at.y);
}

// Returns the falling piece's leftmost column and top row, in the brackets theme.
Point nes_piece(const Rig& rig, int sides = 1, int side = 0) {
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < nes().width; ++x) {
      if (nes_cell(rig, {x, y}, sides, side).glyph == '[') return {x, y};
    }
  }
  return {-1, -1};
}

// Returns a row of the well, with '#' for each locked block, in the brackets theme.
std::string nes_row(const Rig& rig, int y) {
  std::string row;
  for (int x = 0; x < nes().width; ++x) row += nes_cell(rig, {x, y}).glyph == '#' ? '#' : '.';
  return row;
}

// Starts the clock, so that the first key does not count as held from before the game.
void start_with_releases(Rig& rig) {
  rig.enable_key_releases();
  rig.wait(5);
}

void drop_upright_i(Rig& rig) {
  start_with_releases(rig);
  rig.press_and_release('x');
  rig.press('s');
  for (int i = 0; i < 200 && !rig.shows("100%"); ++i) rig.wait(10);
  REQUIRE(rig.shows("100%"));
  rig.release('s');
}

TEST_CASE_FIXTURE(ScratchHome, "nes draws a key and each DAS repeat on its own frame") {
  const Game clock(make_setup({{"rules", "nes"}}));
  for (const int first_frame : {3, 4}) {
    Rig rig("marathon --das 20 --arr 0" + kNesOs);
    rig.enable_key_releases();
    Ms now = clock.frame_time(first_frame - 1) + 1;
    rig.wait(now);
    rig.press('a');
    int column = kNesSpawnColumn;
    for (const int frames_held : {0, 16, 22, 28}) {
      const Ms due = clock.frame_time(first_frame + frames_held);
      rig.wait(due - 1 - now);
      CHECK(nes_piece(rig).x == column);
      CHECK(rig.console.last_deadline == rig.console.time + kMillisecond);
      rig.wait(1);
      now = due;
      --column;
      CHECK(nes_piece(rig).x == column);
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "under nes the loop wakes 30 times a second") {
  const auto wakes_in_a_second = [](Rig& rig) {
    const Micros end = rig.console.time + kSecond;
    int wakes = 0;
    for (; rig.console.last_deadline <= end; ++wakes)
      rig.wait(static_cast<Ms>((rig.console.last_deadline - rig.console.time) / kMillisecond));
    return wakes;
  };
  for (const char* command : {"marathon", "versus", "watch"}) {
    Rig rig(command + std::string(" --rules nes --seed 1"));
    rig.wait(2000);
    CHECK(wakes_in_a_second(rig) == 30);
  }
  Rig("marathon --rules nes --seed 1").tap({"a", "x", "d", "s", "a", "z", "d", "d"});
  Rig viewer("replay last");
  CHECK(wakes_in_a_second(viewer) == 30);
}

TEST_CASE_FIXTURE(ScratchHome, "a nes button is down while either of its keys is") {
  Rig rig("marathon" + kNesOs);
  start_with_releases(rig);
  rig.press('a');
  rig.wait(50);
  rig.send(kLeftKey);
  rig.wait(50);
  CHECK(nes_piece(rig).x == kNesSpawnColumn - 2);
  rig.release('a');
  rig.wait(280);
  CHECK(nes_piece(rig).x == kNesSpawnColumn - 3);
  rig.send("\x1b[1;1:3D");
  rig.wait(500);
  CHECK(nes_piece(rig).x == kNesSpawnColumn - 3);
}

TEST_CASE_FIXTURE(ScratchHome, "no nes button stays down when its release comes at a bad time") {
  std::optional<Rig> rig(std::in_place, "zen" + kNesOs);
  start_with_releases(*rig);
  rig->press('a');
  // DAS is one frame from its first repeat.
  rig->wait(265);
  int column = kNesSpawnColumn - 1;
  SUBCASE("in a pause") {
    rig->press_and_release('p');
    rig->release('a');
    rig->press_and_release('p');
  }
  SUBCASE("in another window") {
    rig->send("\x1b[O");
    rig->press_and_release('p');
  }
  SUBCASE("after quitting") {
    rig.reset();
    rig.emplace("resume --theme brackets");
    rig->enable_key_releases();
    rig->press_and_release('p');
  }
  SUBCASE("after an undo") {
    rig->release('a');
    rig->press('s');
    rig->wait(1200);
    rig->release('s');
    rig->press_and_release('u');
    column = kNesSpawnColumn;
  }
  rig->wait(1500);
  CHECK(nes_piece(*rig).x == column);
  CHECK_FALSE(rig->saved_match().game().nes()->pad().is_held(Action::Left));
}

TEST_CASE_FIXTURE(ScratchHome, "two nes players have their own buttons, from the countdown on") {
  Rig rig("versus --opponent human --rules nes --seed 1 --theme brackets --queue OO");
  start_with_releases(rig);
  rig.press('a');
  rig.send(kRightKey);
  rig.wait(100);
  rig.send("\x1b[1;1:3C");
  rig.wait(Match::kCountdown + 700);
  CHECK(nes_piece(rig, 2, 0).x == 0);
  CHECK(nes_piece(rig, 2, 1).x == kNesSpawnColumn);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "nes buttons reach an online opponent, and a lost focus lifts them") {
  Rig host("host --listen 127.0.0.1 --port 0 --code abc --rules nes --seed 1 --theme brackets");
  Rig guest("join " + host.words_after("blocks join") + " --code abc --theme brackets");
  const auto wait_both = [&](Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) {
      host.wait(20);
      guest.wait(20);
    }
  };
  wait_both(600);
  host.send(kEnterKey);
  wait_both(200);
  guest.send(kEnterKey);
  wait_both(1600);
  host.enable_key_releases();
  const int column = nes_piece(host, 2, 0).x;
  host.press('d');
  wait_both(320);
  host.send("\x1b[O");
  wait_both(600);
  CHECK(nes_piece(host, 2, 0).x == column + 2);
  CHECK(nes_piece(guest, 2, 1).x == column + 2);
}

TEST_CASE_FIXTURE(ScratchHome, "without releases each key is a nes tap, and the game says so") {
  write(kTips, "blocks tips 1\ndas\n");
  Rig rig("marathon" + kNesOs);
  rig.send("aa");
  rig.wait(1000);
  CHECK(nes_piece(rig).x == kNesSpawnColumn - 2);
  CHECK(rig.shows("Each press or repeat"));
  CHECK_FALSE(rig.shows("DAS is off here"));
  CHECK_FALSE(rig.shows("to reach a wall"));
  rig.tap({"s"});
  CHECK(nes_piece(rig).y > 2);
}

TEST_CASE_FIXTURE(ScratchHome, "a notice explains nes taps where the tip does not") {
  write(kTips, "blocks tips 1\ntaps\n");
  Rig rig("marathon" + kNesOs);
  rig.tap({"a"});
  CHECK(rig.shows("DAS is off here: each press or repeat of a key is one tap"));
}

TEST_CASE_FIXTURE(ScratchHome, "nes lists only its own keys, and explains a missing one once") {
  Rig rig("marathon" + kNesOs);
  CHECK(rig.shows("soft drop"));
  for (const char* missing : {"hard drop", "hold", "to wall", "to floor", "180", "finesse"})
    CHECK_FALSE(rig.shows(missing));
  rig.send(" ");
  CHECK(rig.shows("The nes rules have no hard drop: hold ↓ to drop faster"));
  rig.wait(10'000);
  rig.send(" ");
  CHECK_FALSE(rig.shows("hard drop"));
  rig.resize({160, 50});
  rig.send("?");
  CHECK(rig.shows("Drought"));
  for (const char* missing : {"ard drop", "180", "Finesse"}) CHECK_FALSE(rig.shows(missing));
}

TEST_CASE("under nes an observer hears the moves that happen, not the buttons") {
  struct Moves final : MatchObserver {
    void on_action(int /*side*/, Action action) override { heard.push_back(action); }
    void on_event(int /*side*/, const Event& /*event*/) override {}
    Keys heard;
  } moves;
  LiveMatch live(make_setup({{"rules", "nes"}, {"queue", "T"}}));
  live.set_observer(&moves);
  live.advance_to(5);
  live.press(0, Action::Left, Stroke::ButtonDown);
  CHECK(moves.heard.empty());
  live.advance_to(1200);
  live.press(0, Action::Left, Stroke::ButtonUp);
  live.press(0, Action::Counterclockwise, Stroke::Unknown);
  live.advance_to(1300);
  CHECK(moves.heard ==
        Keys{Action::Left, Action::Left, Action::Left, Action::Left, Action::Counterclockwise});
}

TEST_CASE_FIXTURE(ScratchHome, "a nes clear is wiped in five steps before the stack falls") {
  Rig rig("marathon --theme brackets" + kNesQuad);
  drop_upright_i(rig);
  std::vector<std::string> floors;
  for (int i = 0; i < 100 && nes_row(rig, kRows - 5) == "#........."; ++i) {
    const std::string floor = nes_row(rig, kRows - 1);
    if (floors.empty() || floors.back() != floor) floors.push_back(floor);
    CHECK(nes_piece(rig).x == -1);
    rig.wait(10);
  }
  CHECK(floors == std::vector<std::string>{"##########", "####..####", "###....###", "##......##",
                                           "#........#", ".........."});
  CHECK(nes_row(rig, kRows - 1) == "#.........");
}

TEST_CASE("nes has three kinds of block, whose colours change by level and repeat after ten") {
  const Settings settings;
  for (const ColorDepth depth : {ColorDepth::TrueColor, ColorDepth::Indexed, ColorDepth::Sixteen}) {
    const Theme theme({.color_depth = depth}, settings, nes());
    const auto color = [&](Shape shape, int level) {
      return theme.paint(Layer::Locked, cell_of(shape), 0, level).style.bg();
    };
    for (int level = 0; level < kLevelPalettes; ++level) {
      CHECK(color(Shape::T, level) == color(Shape::I, level));
      CHECK(color(Shape::J, level) == color(Shape::S, level));
      CHECK(color(Shape::Z, level) == color(Shape::L, level));
      CHECK(color(Shape::J, level) != color(Shape::L, level));
      CHECK(color(Shape::J, level) == color(Shape::J, level + 10));
      CHECK((color(Shape::J, level) != color(Shape::J, level + 1) ||
             color(Shape::L, level) != color(Shape::L, level + 1)));
    }
  }
  Settings colorblind = settings;
  colorblind.theme = ThemeChoice::Colorblind;
  const Theme chosen({}, colorblind, nes());
  CHECK(
      chosen.paint(Layer::Locked, cell_of(Shape::J), 0, 1).style ==
      Theme({}, colorblind, all_rule_sets().front()).paint(Layer::Locked, cell_of(Shape::J)).style);
}

TEST_CASE_FIXTURE(ScratchHome, "the nes stack has the colours of the game's level") {
  const Rig rig("marathon --level 19" + kNesQuad);
  CHECK(nes_cell(rig, {0, kRows - 1}).style.bg() == indexed(202));
  CHECK(nes_cell(rig, {9, kRows - 1}).style.bg() == indexed(215));
}

TEST_CASE_FIXTURE(ScratchHome, "nes shows the quad rate, the drought and the count of each piece") {
  Rig rig("marathon" + kNesQuad);
  CHECK(rig.words_after("quad rate") == "0%");
  drop_upright_i(rig);
  CHECK(rig.words_after("drought") == "0");
  rig.wait(1000);
  CHECK(rig.words_after("drought") == "1");
  rig.wait(300'000);
  CHECK(rig.shows("PIECES"));
  CHECK(rig.shows("longest drought"));
  CHECK_FALSE(rig.shows("finesse"));
}

TEST_CASE_FIXTURE(ScratchHome, "the replay viewer follows a held nes button") {
  {
    Rig rig("sprint --rules nes --seed 1 --lines 1 --queue O --board ####..####");
    rig.wait(Match::kCountdown);
    start_with_releases(rig);
    rig.press('s');
    rig.wait(3000);
    CHECK(rig.saved_match().game().ending() == Ending::Goal);
  }
  Rig viewer("replay last --theme brackets");
  viewer.wait(400);
  CHECK(nes_piece(viewer).y == 13);
}

TEST_CASE("a drought counts the pieces since the last I") {
  Game game(make_setup({{"rules", "nes"}, {"level", "19"}, {"queue", "TOOIJ"}}));
  while (game.stats().dealt[static_cast<int>(Shape::J)] == 0 && !game.over())
    game.advance_to(game.next_frame_time());
  CHECK(game.stats().dealt == std::array{1, 2, 1, 0, 0, 1, 0});
  CHECK(game.stats().drought == 1);
  CHECK(game.stats().longest_drought == 3);
}

}  // namespace
}  // namespace blocks
