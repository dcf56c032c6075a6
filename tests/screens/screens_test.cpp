// Tests the screens by pressing keys as a player would. The tests run on a fake clock.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

// Clears two lines with five O pieces side by side, and waits before each piece.
void clear_two_lines(Rig& rig, Ms delay) {
  for (const char* keys : {", ", "aa ", " ", "dd ", ". "}) {
    rig.wait(delay);
    rig.send(keys);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "on the title, Enter plays, and nothing else happens by itself") {
  Rig rig("");
  CHECK(rig.shows("Press Enter to play"));
  rig.wait(1000);
  CHECK(rig.asleep());
  rig.send(kEnterKey);
  for (const std::string_view label :
       {"HOLD", "NEXT", "SCORE", "LEVEL", "lines", "time", "PPS", "hard drop"})
    CHECK(rig.shows(label));
  CHECK(rig.shows("marathon · modern"));
}

TEST_CASE_FIXTURE(ScratchHome, "the title chooses mode, rules and level, and remembers them") {
  Rig("").tap({kRightKey, kDownKey, kLeftKey, kDownKey, kRightKey, kRightKey});
  Rig rig("");
  rig.send(kEnterKey);
  const Setup setup = rig.saved_match().setup();
  CHECK(setup.mode->name == "sprint");
  CHECK(setup.rules->name == "modern");
  CHECK(setup.level == 3);
}

TEST_CASE_FIXTURE(ScratchHome, "a pause hides the pieces, stops the clock and sleeps") {
  Rig rig("marathon --theme brackets");
  rig.tap({" ", kEscapeKey});
  CHECK(rig.shows("PAUSED"));
  CHECK_FALSE(rig.shows("[]"));
  CHECK_FALSE(rig.shows("##"));
  CHECK(rig.asleep());
  rig.wait(60'000);
  rig.send("p");
  CHECK(rig.shows("##"));
  CHECK(rig.words_after("time") == "0:00");
}

TEST_CASE_FIXTURE(ScratchHome, "a system sleep, or too small a window, pauses the game") {
  Rig rig("marathon");
  SUBCASE("sleep") { rig.jump_clock(600'000); }
  SUBCASE("window") {
    rig.resize({20, 8});
    CHECK(rig.shows("30x13"));
    rig.tap({"p", " "});
    rig.resize({30, 13});
  }
  CHECK(rig.shows("PAUSED"));
  CHECK(rig.saved_match().time() == 0);
}

TEST_CASE_FIXTURE(ScratchHome, "special clears and new levels are called out") {
  Rig spin("marathon --rules guideline --queue T --board ####....../###...####/####.#####");
  spin.send("xfx ");
  CHECK(spin.shows("T-SPIN DOUBLE"));
  spin.wait(2000);
  CHECK_FALSE(spin.shows("T-SPIN"));

  Rig quads("marathon --effects off --rules guideline --queue III --board " +
            tower("#########.", 12).notation());
  quads.tap({"x. ", "x. "});
  CHECK(quads.shows("BACK-TO-BACK"));
  quads.tap({"x. "});
  for (const std::string_view callout : {"QUAD", "B2B x2", "COMBO 2", "PERFECT CLEAR", "LEVEL 2"})
    CHECK_MESSAGE(quads.shows(callout), callout);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the details say why the game ended, and offer a retry and the replay") {
  Rig rig("marathon");
  rig.top_out();
  rig.tap({"\t"});
  for (const std::string_view text :
       {"no room to spawn", "FIRST SCORE", "tester", "PPS", "keys per piece", "singles"})
    CHECK_MESSAGE(rig.shows(text), text);
  rig.resize({80, 44});
  CHECK(contains(read(files(kReplays).at(0)), "seed " + rig.words_after("seed") + "\n"));
  rig.wait(2000);
  CHECK(rig.asleep());
  const std::string score =
      std::to_string(rig.store.scores.get().top(category_of(make_setup({}))).at(0).score);
  rig.resize({80, 24});
  rig.tap({"w"});
  CHECK(rig.shows("take over"));
  rig.tap({kEscapeKey, "r"});
  CHECK(rig.words_after("best") == score);
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "a name in any script is saved, becomes the default, and leaves the score table aligned") {
  Rig rig("marathon");
  rig.top_out();
  rig.tap({"n", "q日本\x01語x\x7f", kEnterKey, "r"});
  rig.top_out();
  rig.tap({"n", "Ann", kEnterKey, "r"});
  rig.top_out();
  rig.tap({kEscapeKey});
  REQUIRE(rig.select("Records"));
  rig.send(kEnterKey);
  CHECK(rig.shows("q日本語"));
  CHECK(rig.shows("latest"));
  int rows_with_ann = 0;
  const std::string screen = rig.screen();
  for (const std::string_view line : split(screen, '\n')) {
    // Only the date in a row of the table has a hyphen.
    if (!contains(line, "-")) continue;
    CHECK(text_width(line.substr(0, line.find('-'))) == 70);
    if (contains(line, "Ann")) ++rows_with_ann;
  }
  CHECK(rows_with_ann == 2);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a timed game shows how far it is ahead of the best game, or behind it") {
  const std::string arguments = "dig --seed 1 --lines 3";
  LiveMatch bot(make_setup({{"mode", "dig"}, {"seed", "1"}, {"lines", "3"}, {"player", "4"}}));
  bot.run_headless(100);
  // Presses each of the bot's keys `delay` later than the bot did, until the text is shown.
  const auto copy_bot = [&](Rig& rig, Ms delay, const char* final_text) {
    Ms previous_time = -Match::kCountdown - delay;
    for (const Input& input : bot.replay().inputs) {
      rig.wait(input.time - previous_time);
      previous_time = input.time;
      rig.send(default_key_for(input.action));
      if (rig.shows(final_text)) return;
    }
  };
  Rig first(arguments);
  copy_bot(first, 300, "FINISHED");
  first.wait(1000);
  REQUIRE(first.shows("SEEDED, RANK 1"));
  Rig faster(arguments);
  copy_bot(faster, 50, "ahead");
  CHECK(faster.shows("▲ 0.25 ahead"));
  Rig slower(arguments);
  copy_bot(slower, 400, "behind");
  CHECK(slower.shows("▼ 0.10 behind"));
}

TEST_CASE_FIXTURE(ScratchHome, "practice, hinted, unfinished and bot games are not ranked") {
  Rig("marathon --queue T").top_out();
  Rig("marathon --board #...........").top_out();
  Rig("sprint").top_out();
  Rig("watch sprint --lines 1").wait(6000);
  Rig hinted("marathon");
  hinted.tap({"h", "h"});
  CHECK(hinted.shows("HINT"));
  hinted.top_out();
  CHECK(files(kReplays).size() == 4);
  CHECK(read(kScores).empty());
}

TEST_CASE_FIXTURE(ScratchHome,
                  "zen can undo even a top-out, and its trainer undoes a finesse fault") {
  Rig rig("zen");
  rig.top_out();
  CHECK(rig.shows("TOPPED OUT"));
  for (int i = 0; i < 30; ++i) rig.send("u");
  CHECK(rig.saved_match().total().pieces == 0);

  Rig trainer("zen --trainer on --queue TO");
  trainer.tap({"ad "});
  CHECK(trainer.shows("2 extra keys"));
  trainer.tap({"a "});
  CHECK(stack_rows(trainer.saved_match().game().engine()) ==
        BoardRows{"....#.......", "...###......"});
}

TEST_CASE_FIXTURE(ScratchHome, "a replay can be paused, seeked, stepped, sped up and taken over") {
  {
    Rig game("marathon --rules guideline --queue OOOOOO");
    clear_two_lines(game, 3000);
    game.wait(1000);
  }
  Rig rig("replay last");
  rig.tap({" ", kRightKey, kRightKey});
  CHECK(rig.words_after("time") == "0:10");
  rig.tap({".", "."});
  CHECK(rig.words_after("lines") == "2");
  rig.tap({","});
  CHECK(rig.words_after("time") == "0:12");
  rig.tap({"0", kUpKey, kUpKey});
  rig.send(" ");
  rig.wait(1000);
  CHECK(rig.words_after("time") == "0:04");
  rig.send("t");
  CHECK(rig.shows("PAUSED"));
  rig.send("p. ");
  CHECK(stack_rows(rig.saved_match().game().engine()) == tower("##......##", 2));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "settings change at once, explain conflicts and show in the controls") {
  Rig rig("marathon");
  rig.tap({"p", kDownKey, kDownKey, kEnterKey});
  CHECK(rig.shows("off in this terminal"));
  REQUIRE(rig.select("DAS"));
  rig.tap({kEnterKey, "105", kEnterKey, kLeftKey, kLeftKey});
  CHECK(contains(read(kConfig), "das = 90\n"));
  REQUIRE(rig.select("Hold"));
  rig.tap({kEnterKey, "q"});
  CHECK(rig.shows("'q' is the key for save and quit"));
  rig.tap({"x"});
  CHECK(rig.shows("'x' is the key for rotate right"));
  rig.tap({"x", kEscapeKey});
  CHECK(rig.shows("x   hold"));
  Rig restarted("marathon");
  CHECK(restarted.logged_errors().empty());
  CHECK(find_setting("key-cw")->get(restarted.settings()) == "up w 8");
  CHECK(find_setting("key-hold")->get(restarted.settings()) == "x");
}

TEST_CASE_FIXTURE(ScratchHome, "a match against a bot ends in results, a record and a suggestion") {
  write(kScores, "blocks scores 1\nversus 6 1 0 a.replay\n");
  Rig rig("versus --opponent 4 --rounds 1");
  CHECK(rig.shows("YOU ○"));
  CHECK(rig.shows("BOT 4 ○"));
  rig.wait(Match::kCountdown);
  for (int i = 0; i < 30 && !rig.shows("BOT 4 WINS"); ++i) rig.tap({" "});
  rig.wait(1000);
  for (const std::string_view text : {"attack/min", "0 won, 1 lost", "rematch", "try bot 3"})
    CHECK_MESSAGE(rig.shows(text), text);
  rig.tap({"r"});
  CHECK(rig.shows("ROUND 1"));
}

// Returns whether the walls of the first well are unbroken, in a solo game, in versus or in a race.
bool shows_first_well(const Rig& rig, const Rules& rules) {
  const Size window = rig.canvas().size();
  const std::array layouts = {lay_out(window, rules, 1), lay_out(window, rules, 2),
                              lay_out_race(window, rules)};
  return std::any_of(layouts.begin(), layouts.end(), [&](const Layout& layout) {
    const Rect well = layout.sides[0].well;
    const bool in_window = well.x >= 0 && well.right() <= window.columns;
    return in_window && rig.shows_walls(well, layout.scale, rules);
  });
}

// Checks what must be true of any screen in any window.
void check_screen_is_intact(Rig& rig) {
  const Canvas shown = rig.canvas();
  const Size window = shown.size();
  rig.resize(window);
  REQUIRE(same_cells(shown, rig.canvas()));
  REQUIRE(rig.screen().find_first_not_of(" \n") != std::string::npos);

  const Screen::Traits traits = rig.context().router.current().traits();
  const bool too_small =
      window.columns < traits.min_window.columns || window.rows < traits.min_window.rows;
  const std::string needed_size =
      std::to_string(traits.min_window.columns) + "x" + std::to_string(traits.min_window.rows);
  REQUIRE(rig.shows(needed_size + ".") == too_small);
  // A game must never run on while the player cannot see its well.
  const bool match_is_running = traits.playing && traits.clears_canvas_itself;
  // In a narrow window, a question covers the bottom of the well for a moment.
  const bool asking = rig.context().confirmation.question() != nullptr;
  if (match_is_running && !asking) REQUIRE(shows_first_well(rig, *traits.rules));
}

TEST_CASE("under random keys and window sizes, screens stay intact and saved games verify") {
  const std::vector<std::string> keys = {
      kUpKey, kDownKey, kDownKey, kLeftKey, kRightKey, kEnterKey, kEnterKey, kEscapeKey, " ",
      " ",    " ",      "p",      "r",      "y",       "n",       "w",       "v",        "t",
      "u",    "c",      "?",      ".",      "5",       "\x7f",    "\x1b[O"};
  const std::array command_lines = {"", "dig --level 19 --seed 1",
                                    "versus --rounds 1 --level 19 --seed 1"};
  int saved_game_count = 0;
  for (int seed = 0; seed < 6; ++seed) {
    const ScratchHome home;
    {
      Rig rig(command_lines[seed % command_lines.size()]);
      // The title takes no --seed, so the seed of the games that it starts is set here.
      rig.context().launch.seed = seed;
      Random random(seed);
      for (int step = 0; step < 400; ++step) {
        INFO("seed ", seed, ", step ", step);
        if (random.below(20) == 0) rig.resize({25 + random.below(80), 10 + random.below(40)});
        // Random keys in the online menu could listen on a port, or connect to a random address.
        const std::string& key = keys[random.below(static_cast<int>(keys.size()))];
        rig.send(rig.shows("Host a match") ? kEscapeKey : key);
        rig.wait(130);
        if (rig.done()) break;
        check_screen_is_intact(rig);
      }
      CHECK(rig.logged_errors().size() <= 1);
    }
    for (const char* folder : {ScratchHome::kReplays, ScratchHome::kUnfinished}) {
      for (const std::string& file : home.files(folder)) {
        const Replay replay = load_replay(home.path(file));
        CHECK_MESSAGE(Playback(replay).verify() == "", file);
        ++saved_game_count;
      }
    }
  }
  CHECK(saved_game_count >= 4);
}

TEST_CASE_FIXTURE(ScratchHome, "a game taken over from a replay is not ranked") {
  Rig("marathon").wait(100);
  Rig rig("replay last");
  rig.tap({"t", "p"});
  rig.top_out();
  rig.tap({"\t"});
  CHECK(rig.shows("GAME OVER"));
  CHECK(rig.shows("unranked"));
  CHECK(read(kScores).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "keys meant for the game do not dismiss its results") {
  Rig rig("marathon --queue T --board " + tower(".###########", 20).notation());
  rig.send(" w");
  rig.wait(1000);
  CHECK(rig.shows("r retry"));
}

TEST_CASE_FIXTURE(ScratchHome, "a sprint restarts at one key even after five minutes") {
  Rig rig("sprint --rules modern --queue IIIIIIIIIIIIIIIIIIIIIIII");
  for (int i = 0; i < 16; ++i) {
    rig.send(i % 2 == 0 ? "," : ".");
    rig.wait(19'000);
    rig.send(" ");
  }
  rig.send("r");
  CHECK(rig.large_number("TIME") == "0.0");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a terminal that has accepted no output for five seconds pauses the game") {
  Rig rig("marathon");
  for (const int seconds : {4, 6}) {
    rig.console.stall_start = rig.console.time - seconds * kSecond;
    rig.send("");
    rig.console.stall_start = kNever;
    rig.send("");
    CHECK(rig.shows("PAUSED") == (seconds == 6));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "keys tried in the doctor change nothing") {
  Rig rig("doctor");
  rig.send("mq");
  CHECK(rig.done());
  CHECK(files().empty());
}

TEST_CASE_FIXTURE(ScratchHome, "a modifier is bound alone, and not as part of a chord") {
  Rig rig("");
  rig.enable_key_releases();
  REQUIRE(rig.select("Settings"));
  rig.press_and_release(*kEnterKey);
  REQUIRE(rig.select("Hold"));
  // These are presses and releases in the kitty keyboard protocol.
  const std::string enter = "\x1b[13u\x1b[13;1:3u";
  const std::string left_shift_and_1 = "\x1b[57441u\x1b[49:33;2;33u\x1b[57441;2:3u";
  const std::string right_shift = "\x1b[57447u\x1b[57447;2:3u";
  rig.tap({enter, left_shift_and_1, enter, right_shift});
  CHECK(contains(read(kConfig), "key-hold = right-shift !\n"));
}

TEST_CASE_FIXTURE(ScratchHome, "declining a restart returns to wherever it was asked") {
  {
    Rig long_game("zen --gravity off");
    long_game.tap({" "});
    long_game.wait(6 * 60'000);
    long_game.tap({" ", " "});
  }
  Rig rig("replay last --theme brackets");
  rig.tap({"9", "t", "r", "b"});
  CHECK(rig.shows("play from here"));
  CHECK(rig.shows("##"));
  CHECK_FALSE(rig.shows("Resume"));
  rig.tap({kEnterKey, "r", "b"});
  CHECK_FALSE(rig.asleep());
  rig.tap({"p", "r", "b"});
  CHECK(rig.shows("Resume"));
  CHECK_FALSE(rig.shows("##"));
}

TEST_CASE_FIXTURE(ScratchHome, "a score of 0 is not announced as a new best") {
  Rig rig("marathon --rules classic");
  rig.top_out();
  rig.tap({"\t"});
  REQUIRE(rig.shows("GAME OVER"));
  REQUIRE(rig.store.scores.get().top(category_of(make_setup({{"rules", "classic"}}))).at(0).score ==
          0);
  CHECK_FALSE(rig.shows("NEW BEST"));
  CHECK_FALSE(rig.shows("RANK"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a game on a chosen seed is marked, and ranked separately even when resumed") {
  write(kScores, "blocks scores 1\ngame 2026-01-01T00:00:00Z marathon modern 0 7 1 9 2 a Ann\n");
  const std::string before = read(kScores);
  Rig("marathon --seed 42").send(" ");
  Rig rig("resume");
  rig.send("p");
  rig.top_out();
  rig.tap({"\t"});
  CHECK(rig.shows("SEEDED"));
  CHECK_FALSE(rig.shows("NEW BEST"));
  CHECK(read(kScores) == before);
  rig.store.scores.load();
  CHECK(rig.store.scores.get().categories().size() == 2);
  rig.send("r");
  CHECK(rig.words_after("best") == "7");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "advice names only keys that are bound, and that the terminal can send") {
  for (const std::string key : {"none", "left-shift"}) {
    Rig rig("zen --queue TTT --key-hold right-shift --key-180 " + key);
    CHECK_FALSE(rig.shows("shift"));
    rig.tap({"xx "});
    CHECK_FALSE(rig.shows("extra"));
    rig.tap({"xxxz "});
    CHECK(rig.shows("2 extra keys"));
    CHECK(rig.shows("↑ ↑ spc"));
    CHECK(rig.saved_match().total().finesse_faults == 1);
  }
  Rig kitty("zen --queue TTT --key-hold right-shift --key-180 left-shift");
  kitty.enable_key_releases();
  for (const char key : {'x', 'x', ' '}) kitty.press_and_release(key);
  CHECK(kitty.shows("rshift"));
  CHECK(kitty.shows("shift spc"));

  Rig hinted(
      "zen --rules guideline --queue TO --key-180 none --key-hold none --board "
      "###...####/####.#####");
  hinted.send("h");
  CHECK(hinted.shows("↑ ↑ spc"));
}

}  // namespace
}  // namespace blocks
