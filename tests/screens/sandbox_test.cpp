// Tests the sandbox, the editor, and the keys that move a position between them and the clipboard.
#include <doctest/doctest.h>

#include <csignal>

#include "base/encoding.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/playback.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

const std::string kTwoOsFlags = " --board '######..../######....' --queue OO";

// Presses the copy key, and returns the copied position as "BOARD HOLD QUEUE". An empty hold is
// "-".
std::string copy_position(Rig& rig) {
  rig.send("y");
  const StartPosition position = position_from_fumen(parse_fumen(rig.clipboard()));
  return format_board(rules_named("guideline"), position.board) + " " +
         (position.held ? format_shape(*position.held) : "-") + " " + format_queue(position.queue);
}

// Returns the number of garbage rows in the position on the screen.
int garbage_rows(Rig& rig) {
  const std::string position = copy_position(rig);
  return static_cast<int>(std::count(position.begin(), position.end(), '#')) / 9;
}

TEST_CASE_FIXTURE(ScratchHome, "the sandbox sends garbage at a key, which a clear cancels") {
  Rig rig("edit --board I........./IIII..IIII/IIII..IIII --queue OOO");
  rig.tap({kEnterKey, "g"});
  rig.wait(500);
  rig.tap({" "});
  CHECK(garbage_rows(rig) == 0);
  rig.tap({" "});
  CHECK(garbage_rows(rig) == 3);
  rig.tap({"u"});
  CHECK(garbage_rows(rig) == 0);
  rig.tap({"n"});
  CHECK(garbage_rows(rig) == 3);
}

TEST_CASE_FIXTURE(ScratchHome, "the sandbox sends garbage on a timer") {
  Rig rig("edit --queue OOO");
  rig.tap({kEnterKey, "p"});
  REQUIRE(rig.select("Garbage"));
  rig.tap({kEnterKey, kLeftKey, kLeftKey, kDownKey, kRightKey, kRightKey, kRightKey});
  CHECK(rig.shows("40 APM"));
  rig.tap({kEscapeKey, "p"});
  rig.wait(7000);
  rig.tap({" "});
  CHECK(garbage_rows(rig) == 4);
}

TEST_CASE_FIXTURE(ScratchHome, "the garbage key gives way to the player's own keys") {
  Rig rig("edit --queue OOO --key-hold g");
  rig.tap({kEnterKey});
  CHECK(rig.shows("j   garbage"));
}

TEST_CASE_FIXTURE(ScratchHome, "a saved game takes no practice garbage") {
  Rig rig("zen --rules guideline --gravity off");
  rig.tap({"g", "g", "g", "g", " "});
  CHECK(garbage_rows(rig) == 0);
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "without gravity a piece waits, even on the floor, and the saved game has no gravity") {
  Rig rig("zen --gravity off --queue OT");
  rig.send("f");
  rig.wait(20'000);
  const Match match = rig.saved_match();
  CHECK(match.total().pieces == 0);
  CHECK(match.time() >= 20'000);
  CHECK_FALSE(match.setup().gravity);
  CHECK(contains(run("./blocks sprint --gravity off").errors, "only to zen"));
}

TEST_CASE("redo brings back just what was undone, until another piece locks") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    LiveMatch live(random_game({{"mode", "zen"}}, seed, 60));
    live.undo();
    const Replay before = live.replay_with_result();
    const int pieces = live.match().total().pieces;
    for (int i = 0; i < pieces; ++i) live.undo();
    live.advance_to(live.match().time() + 50);
    live.press(0, Left, Stroke::Press);
    for (int i = 0; i < pieces; ++i) live.redo();
    CHECK(format_replay(live.replay_with_result()) == format_replay(before));
    live.undo();
    live.press(0, HardDrop, Stroke::Press);
    const Replay after_new_piece = live.replay_with_result();
    live.redo();
    CHECK(format_replay(live.replay_with_result()) == format_replay(after_new_piece));
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "undo and redo are written to the journal, and zen restarts at once") {
  Rig rig("zen --rules guideline --queue OIT");
  rig.tap({" ", ", ", "u", "u", "n", "n"});
  CHECK(Playback(load_replay(path(files(kUnfinished).at(0)))).verify().empty());
  CHECK(load_replay(path(files(kUnfinished).at(0))).inputs.size() == 3);
  rig.send("r");
  CHECK(rig.saved_match().total().pieces == 0);
}

TEST_CASE_FIXTURE(ScratchHome, "a game goes to the sandbox and back, and is then unranked") {
  Rig rig("marathon --rules guideline --seed 3");
  rig.tap({" ", "c"});
  const std::string position_in_game = copy_position(rig);
  CHECK_FALSE(rig.shows("unranked"));
  rig.tap({"o", "o"});
  CHECK(copy_position(rig).starts_with(position_in_game));
  rig.tap({" ", " ", "r"});
  CHECK(copy_position(rig).starts_with(position_in_game));
  rig.send("p");
  REQUIRE(rig.select("Go back"));
  rig.tap({kEnterKey, kEnterKey});
  CHECK(rig.shows("unranked"));
  CHECK(rig.saved_match().total().pieces == 1);
  CHECK(files(kReplays).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "a replay's position opens in the editor") {
  Rig rig("replay tests/golden/guideline-sprint.replay");
  rig.send("5");
  const std::string position_in_replay = copy_position(rig);
  rig.send("i");
  CHECK(rig.shows("BRUSH"));
  CHECK(copy_position(rig) == position_in_replay);
}

TEST_CASE_FIXTURE(ScratchHome, "the editor's legend is left out when it would cover the well") {
  Rig rig("edit --rules modern");
  for (const int columns : {30, 31}) {
    rig.resize({columns, 24});
    CHECK_FALSE(rig.shows("mirror"));
  }
  rig.resize({100, 24});
  CHECK(rig.shows("mirror"));
}

TEST_CASE_FIXTURE(ScratchHome, "the editor paints, mirrors, shifts and undoes") {
  Rig rig("edit");
  rig.tap({"f", kUpKey, "s", kRightKey, " ", "\t", "jtz", "\x7f", "\t", "s"});
  CHECK(copy_position(rig) == "SS......../.######### S JT");
  rig.send("m");
  CHECK(copy_position(rig) == "........ZZ/#########. Z LT");
  rig.send("->");
  CHECK(copy_position(rig) == "Z........Z Z LT");
  rig.send("uuu");
  CHECK(copy_position(rig) == "SS......../.######### S JT");
  rig.tap({"n", kDownKey, "x"});
  CHECK(copy_position(rig) == " Z LT");
}

TEST_CASE_FIXTURE(ScratchHome, "a drag of the mouse paints, and is undone in one step") {
  Rig rig("edit", {}, {.answers_queries = true});
  CHECK(rig.console.mouse_enabled);
  // These are SGR mouse reports: "<BUTTON;COLUMN;ROW", then M for a press or m for a release.
  // Button 0 is left, 2 is right, 32 is a drag with the left button, and 64 is the wheel.
  rig.send("t\x1b[<0;33;22M\x1b[<32;35;22M\x1b[<32;38;21M\x1b[<0;38;21m\x1b[<64;41;22M");
  CHECK(copy_position(rig) == "...T....../TTT....... - ");
  rig.send("\x1b[<2;33;22M\x1b[<0;1;1M\x1b[<32;35;20M\x1b[<0;99999999999;0M");
  CHECK(copy_position(rig) == "...T....../T.T....... - ");
  rig.send("uu");
  CHECK(copy_position(rig) == "T......... - ");
  rig.send(kEnterKey);
  CHECK_FALSE(rig.console.mouse_enabled);
}

TEST_CASE_FIXTURE(ScratchHome, "a friend's fumen is pasted on the title, solved and copied again") {
  const std::string fumen(trimmed(run("./blocks export -" + kTwoOsFlags).out));
  Rig rig("");
  rig.send(pasted("v115@vhAAg"));
  CHECK(rig.shows("cut short"));
  rig.send(pasted("https://example.org/?" + fumen));
  rig.send("h");
  CHECK(rig.shows("Perfect clear in 2"));
  rig.send("y");
  CHECK(parse_fumen(rig.clipboard()).size() == 2);

  rig.tap({kEnterKey, "h"});
  CHECK(rig.shows("perfect clear in 2"));
  rig.tap({". ", "dd ", "y"});
  const std::vector<FumenPage> pages = parse_fumen(rig.clipboard());
  REQUIRE(pages.size() == 3);
  CHECK(pages.back().field == FumenPage{}.field);
  rig.tap({"i", "u"});
  CHECK(copy_position(rig) == "######..../######.... - OO");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the editor steps through a fumen's pages, and shows its comments as text") {
  FumenPage second{.comment = "go \x1b[2J on"};
  second.field[0][0] = kStone;
  Rig rig("edit");
  rig.send(pasted(format_fumen({{}, second})) + "]]");
  CHECK(rig.shows("2/2"));
  CHECK(rig.shows("go ?[2J on"));
  rig.send(pasted("s z\n"));
  CHECK(copy_position(rig) == "#......... - SZ");
  rig.send(pasted("#Q=[I](T)SZO good luck\r") + pasted("\r"));
  CHECK(copy_position(rig) == "#......... I TSZO");
  rig.send(pasted("v115@" + std::string(2 * kMaxFumenBytes, 'A')));
  CHECK(rig.shows("1 MiB"));
  rig.send(pasted("dear friend, hello."));
  CHECK(rig.shows("is not a fumen"));
}

TEST_CASE_FIXTURE(ScratchHome, "a 12-wide well cannot be copied, and says so") {
  Rig rig("zen");
  rig.send("y");
  CHECK(rig.shows("a fumen is 10 wide"));
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "a copy goes to the clipboard and is printed on exit, and mouse reports are turned off") {
  const std::string fumen(trimmed(run("./blocks export -" + kTwoOsFlags).out));
  // The program is ended once with the quit key, for which the signal is 0, and once by a crash.
  for (const int signal : {0, SIGABRT}) {
    Pty pty("./blocks edit" + kTwoOsFlags);
    REQUIRE(pty.wait_for_text("BRUSH"));
    pty.send("y");
    REQUIRE(pty.wait_until(
        [&] { return contains(pty.output(), "\x1b]52;c;" + base64(fumen) + "\a"); }));
    if (signal == 0) {
      pty.send("q");
    } else {
      pty.signal(signal);
    }
    CHECK(pty.wait_for_exit() == -signal);
    CHECK(pty.terminal_restored());
    CHECK(contains(pty.output().substr(pty.output().rfind("\x1b[?1002h")), "\x1b[?1002l"));
    CHECK(pty.output().ends_with(fumen + "\r\n") == (signal == 0));
  }
  CHECK(base64("blocks!") == "YmxvY2tzIQ==");
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "the editor shows a fumen's full rows and its piece until the position is played") {
  FumenPage page{.piece = FumenPiece::from_cells(Shape::O, {{{0, 1}, {0, 2}, {1, 1}, {1, 2}}})};
  page.field[0].fill(kStone);
  Rig rig("edit --theme brackets --board " + format_fumen({page}));
  const std::string shown = rig.screen();
  rig.send("xu");
  CHECK(rig.screen() == shown);
  rig.send("-");
  CHECK(rig.canvas().line(19) != split(shown, '\n')[19]);
  rig.send("u");
  CHECK(copy_position(rig) == " - O");
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "leaving the editor returns to the sandbox, and the painted board is printed on exit") {
  Rig rig("drill");
  REQUIRE(rig.select("Sandbox"));
  rig.tap({kEnterKey, " ", "i", "xt", kEscapeKey, "u"});
  CHECK(copy_position(rig).starts_with(" - "));
  rig.send("q");
  CHECK(rig.logged_errors().at(0).starts_with("the editor's last position was v115@"));
}

}  // namespace
}  // namespace blocks
