// Handling: DAS, ARR, soft drop, IRS/IHS and the misdrop guards. The tests run on a fake clock,
// both with and without key releases.
#include <doctest/doctest.h>

#include "tests/support/rig.hpp"

namespace blocks {
namespace {

const std::string kGame =
    "marathon --theme brackets --ghost off --effects off --queue OOOOOOOOOOOO";
constexpr int kSpawnColumn = 5;

TEST_CASE_FIXTURE(ScratchHome, "DAS and ARR are exact to the millisecond, not rounded to frames") {
  for (const auto& [flags, das, arr] : {std::tuple{"", 167, 33}, {" --das 90 --arr 7", 90, 7}}) {
    Rig rig(kGame + flags);
    rig.enable_key_releases();
    rig.wait(11);
    rig.press('a');
    for (int moves = 1; moves < 5; ++moves) {
      rig.wait((moves == 1 ? das : arr) - 1);
      // The system's own auto-repeat is ignored.
      rig.send("\x1b[97;1:2u");
      CHECK(rig.piece_position().x == kSpawnColumn - moves);
      rig.wait(1);
      CHECK(rig.piece_position().x == kSpawnColumn - moves - 1);
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "ARR 0 is instant, and DAS stays charged across a rotation and a spawn") {
  Rig rig(kGame + " --arr 0");
  rig.enable_key_releases();
  rig.press('d');
  rig.wait(167);
  CHECK(rig.piece_position().x == 10);
  rig.press('x');
  rig.press_and_release(' ');
  CHECK(rig.piece_position() == Point{10, 0});
  rig.release('d');
  rig.press(' ');
  CHECK(rig.piece_position() == Point{kSpawnColumn, 0});
  CHECK(rig.saved_match().total().pieces == 2);
}

TEST_CASE_FIXTURE(ScratchHome, "DAS charges during a countdown") {
  Rig rig("sprint --rules modern --theme brackets --ghost off --queue O --arr 0");
  rig.enable_key_releases();
  rig.press('a');
  rig.wait(Match::kCountdown - 1);
  CHECK(rig.piece_position().x == kSpawnColumn);
  rig.wait(1);
  CHECK(rig.piece_position().x == 0);
}

TEST_CASE_FIXTURE(ScratchHome, "the latest direction wins, and the other resumes if still held") {
  Rig rig(kGame);
  rig.enable_key_releases();
  rig.press('a');
  rig.wait(100);
  rig.press('d');
  rig.wait(600);
  CHECK(rig.piece_position().x == 10);
  rig.release('d');
  rig.wait(166);
  // The key that is still held has to charge DAS again.
  CHECK(rig.piece_position().x == 10);
  rig.wait(600);
  CHECK(rig.piece_position().x == 0);
}

TEST_CASE_FIXTURE(ScratchHome, "soft drop is a factor of gravity") {
  for (const auto& [flags, rows] :
       {std::pair{"", 11}, {" --soft-drop 6", 4}, {" --soft-drop 0", 20}}) {
    Rig rig(kGame + flags);
    rig.enable_key_releases();
    rig.press('s');
    rig.wait(rows == 20 ? 0 : 500);
    rig.release('s');
    rig.wait(300);
    CHECK(rig.piece_position().y == rows);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a modifier can be bound, and other keys work while it is down") {
  Rig rig(kGame + " --key-hold left-shift --key-soft-drop left-ctrl");
  rig.enable_key_releases();
  rig.send("\x1b[57441u\x1b[97:65;2;65u\x1b[97;1:3u\x1b[57441;2:3u");
  CHECK(rig.piece_position().x == kSpawnColumn - 1);
  rig.send("\x1b[57442u\x1b[122;5u\x1b[100;5u");
  CHECK(rig.piece_position() == Point{kSpawnColumn, 1});
  CHECK(rig.saved_match().game().engine().held() == Shape::O);
}

TEST_CASE_FIXTURE(ScratchHome, "no key sticks after a pause, a loss of focus or a suspend") {
  for (const std::string_view how : {"\x1b[112u\x1b[112;1:3u", "\x1b[O", "\x1b[122;5u"}) {
    Rig rig(kGame);
    rig.enable_key_releases();
    rig.press('a');
    rig.send(how);
    CHECK(rig.shows("PAUSED"));
    rig.press('p');
    rig.wait(2000);
    CHECK(rig.piece_position().x == kSpawnColumn - 1);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a terminal that promises releases and sends none falls back to presses") {
  Rig rig(kGame);
  rig.send("\x1b[?0u\x1b[?31u");
  CHECK(rig.context().keyboard.reports_releases());
  rig.press('a');
  SUBCASE("by silence") { rig.wait(1001); }
  SUBCASE("by a second press") { rig.press('a'); }
  CHECK(contains(rig.context().keyboard.description(), "no release came"));
  rig.press(' ');
  rig.press('d');
  rig.wait(800);
  CHECK(rig.piece_position().x == kSpawnColumn + 1);
}

TEST_CASE_FIXTURE(ScratchHome, "without the needed flags, or by choice, one press is one move") {
  Rig partial(kGame);
  partial.send("\x1b[?0u\x1b[?1u");
  Rig chosen(kGame + " --keyboard presses");
  chosen.enable_key_releases();
  CHECK(partial.console.asked_for_releases);
  CHECK_FALSE(chosen.console.asked_for_releases);
  for (Rig* rig : {&partial, &chosen}) {
    rig->send("a");
    rig->wait(900);
    CHECK(rig->piece_position().x == kSpawnColumn - 1);
    CHECK_FALSE(rig->context().keyboard.reports_releases());
  }
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "three moves in one read are three moves, and Space then Left moves the next piece") {
  Rig rig(kGame);
  rig.send("\x1b[D\x1b[Da");
  CHECK(rig.piece_position().x == kSpawnColumn - 3);
  rig.send(" \x1b[D");
  CHECK(rig.piece_position() == Point{kSpawnColumn - 1, 0});
  rig.send(".f");
  CHECK(rig.piece_position() == Point{10, 20});
}

TEST_CASE_FIXTURE(ScratchHome, "a held Space cannot top the player out, and taps all count") {
  for (const auto& [gap, together, pieces] :
       {std::tuple{33, 1, 2}, {90, 1, 2}, {200, 6, 4}, {150, 1, 9}}) {
    Rig rig(kGame);
    rig.send(" ");
    rig.wait(500);
    for (int i = 0; i < 8; ++i) {
      rig.send(std::string(together, ' '));
      rig.wait(gap);
    }
    CHECK(rig.saved_match().total().pieces == pieces);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "30 keys a second do not make the piece fall faster") {
  Rig rig(kGame);
  for (int i = 0; i < 150; ++i) {
    rig.send(i % 2 == 0 ? "a" : "d");
    rig.wait(i % 3 == 0 ? 34 : 33);
  }
  CHECK(rig.piece_position().y == 5);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "pausing 100 times a second changes neither the speed nor the state") {
  std::array<std::string, 2> results;
  for (const bool pausing : {false, true}) {
    Rig rig(kGame + " --seed 1 --level 8 --count-in 0");
    for (int i = 0; i < 1000; ++i) {
      rig.wait(5);
      if (pausing) rig.send("p");
      if (pausing) rig.wait(5);
      if (pausing) rig.send("p");
    }
    results[pausing ? 1 : 0] = result_of(rig.saved_match());
  }
  CHECK(results[0].starts_with("time 5000 pieces 1"));
  CHECK(results[0] == results[1]);
}

TEST_CASE_FIXTURE(ScratchHome, "Ctrl or Alt with a letter is not that letter") {
  Rig rig(kGame);
  rig.send("\x01\x11\x10\x1b[113;5u\x1b[113;3u\x1b[97;9u");
  CHECK(rig.piece_position().x == kSpawnColumn);
  rig.send("\x1b[99;5u");
  CHECK(rig.done());
}

TEST_CASE_FIXTURE(ScratchHome, "two players have their own keys and their own DAS") {
  Rig rig("versus --opponent human --queue OO");
  CHECK(rig.shows("Only one key can be held"));
  rig.enable_key_releases();
  CHECK_FALSE(rig.shows("Only one key can be held"));
  rig.wait(Match::kCountdown);
  rig.press('a');
  rig.wait(50);
  rig.send(kRightKey);
  rig.wait(500);
  rig.send("\x1b[32u\x1b[13u");
  const Match match = rig.saved_match();
  CHECK(stack_rows(match.game(0).engine()) == tower("##........", 2));
  CHECK(stack_rows(match.game(1).engine()) == tower("........##", 2));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a hard drop just after a piece locks by itself does not drop the next piece") {
  for (const bool releases : {false, true}) {
    for (const auto& [flags, wait, pieces] : {std::tuple{"", 480, 1},
                                              {"", 530, 1},
                                              {"", 649, 1},
                                              {"", 650, 2},
                                              {" --drop-guard 0", 530, 2}}) {
      Rig rig(kGame + flags);
      if (releases) rig.enable_key_releases();
      rig.press_and_release('f');
      rig.wait(wait);
      rig.press_and_release(' ');
      CHECK(rig.saved_match().total().pieces == pieces);
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a bouncing switch is one drop, but quick or bunched taps all count") {
  for (const auto& [down, up, pieces] : {std::tuple{7, 8, 1}, {80, 5, 1}, {40, 40, 2}, {0, 0, 2}}) {
    Rig rig(kGame);
    rig.enable_key_releases();
    for (int i = 0; i < 2; ++i) {
      rig.press(' ');
      rig.wait(down);
      rig.release(' ');
      rig.wait(up);
    }
    CHECK(rig.saved_match().total().pieces == pieces);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the DAS cut delay stops a held key from moving the next piece") {
  for (const char next : {' ', 'c'}) {
    for (const auto& [key, end] :
         {std::pair{'a', Point{0, 0}}, {'s', Point{kSpawnColumn, next == ' ' ? 18 : 20}}}) {
      for (const Ms release_delay : {10, 29, 30}) {
        Rig rig(kGame + " --das 100 --arr 0 --soft-drop 0 --das-cut 30");
        rig.enable_key_releases();
        rig.press(key);
        rig.wait(150);
        rig.press_and_release(next);
        rig.wait(release_delay);
        rig.release(key);
        rig.wait(100);
        CHECK(rig.piece_position() == (release_delay < 30 ? Point{kSpawnColumn, 0} : end));
      }
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "with instant soft drop held, a piece falls into a gap on its way to the wall") {
  const BoardRows fallen = tower("#########.", 2);
  for (const std::string flags : {"--arr 0", "--arr 1", "--arr 0 --catch-gaps off"}) {
    Rig rig("marathon --rules guideline --queue O --board #..######./#..######. --soft-drop 0 " +
            flags);
    rig.enable_key_releases();
    rig.press('s');
    rig.press('a');
    rig.wait(200);
    rig.press(' ');
    CHECK((stack_rows(rig.saved_match().game().engine()) == fallen) == !flags.ends_with("off"));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "IRS and IHS apply to the pieces that the setting names") {
  for (const auto& [setting, first, second] :
       {std::tuple{"first", 1, 0}, {"every", 1, 1}, {"off", 0, 0}}) {
    for (const bool drop : {false, true}) {
      Rig rig(std::string("sprint --queue OTLJ --early-keys ") + setting);
      rig.enable_key_releases();
      rig.press('x');
      rig.press('c');
      rig.wait(Match::kCountdown);
      if (drop) rig.press_and_release(' ');
      const Engine engine = rig.saved_match().game().engine();
      CHECK(engine.piece().turn == (drop ? second : first));
      CHECK(engine.can_hold() == ((drop ? second : first) == 0));
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a direction held from before a restart is still held after it") {
  Rig rig("sprint --rules modern --theme brackets --ghost off --queue O --arr 0");
  rig.enable_key_releases();
  rig.wait(2000);
  rig.press('d');
  rig.press_and_release('r');
  rig.wait(Match::kCountdown);
  CHECK(rig.piece_position().x == 10);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "after a pause the well shows during a count-in, and moving the piece ends it") {
  Rig(kGame + " --level 15").send(", p");
  Rig rig("resume --theme brackets --ghost off --effects off");
  rig.send("p");
  CHECK(rig.shows("####"));
  CHECK(rig.piece_position() == Point{kSpawnColumn, 0});
  rig.wait(1199);
  CHECK(rig.piece_position() == Point{kSpawnColumn, 0});
  rig.wait(40);
  CHECK(rig.piece_position().y > 0);
  rig.send("pp");
  rig.wait(100);
  rig.send("d");
  CHECK(rig.piece_position().x == kSpawnColumn + 1);
  rig.wait(100);
  rig.send("pp\x1b[O");
  CHECK(rig.shows("PAUSED"));
  CHECK(rig.saved_match().time() == 139);
}

TEST_CASE_FIXTURE(ScratchHome, "a press of a key that is already down is a repeat") {
  Rig rig(kGame + " --das 1000");
  SUBCASE("once a release has come") { rig.enable_key_releases(); }
  SUBCASE("as the very first key") { rig.send("\x1b[?0u\x1b[?31u"); }
  for (const char key : {' ', 'a', 'p'}) {
    for (int i = 0; i < 20; ++i) {
      rig.press(key);
      rig.wait(i == 0 ? 250 : 33);
    }
    rig.release(key);
  }
  CHECK(rig.shows("PAUSED"));
  const Engine engine = rig.saved_match().game().engine();
  CHECK(engine.pieces() == 1);
  CHECK(engine.piece().x == spawned(engine.rules(), Shape::O).x - 1);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a key that is unbound in its own layout is looked up by its position") {
  Rig rig(kGame);
  rig.enable_key_releases();
  // A French keyboard has A where a US keyboard has Q. A is bound, so it does not quit.
  rig.send("\x1b[97::113u");
  CHECK_FALSE(rig.done());
  CHECK(rig.piece_position().x == kSpawnColumn - 1);
  // A Greek keyboard has a semicolon there. That key is unbound, so it acts as Q.
  rig.send("\x1b[59::113u");
  CHECK(rig.done());
}

TEST_CASE_FIXTURE(ScratchHome, "the settings screen has a preview well, whose game is not saved") {
  Rig rig("--effects off --theme brackets --ghost off --arr 0 --soft-drop 0");
  rig.enable_key_releases();
  REQUIRE(rig.select("Settings"));
  rig.send(kEnterKey);
  CHECK(rig.asleep());
  CHECK(rig.shows("<##    ####"));
  rig.press_and_release('t');
  rig.press('s');
  rig.press('a');
  rig.wait(200);
  CHECK(rig.shows("<##[][]####"));
  rig.press_and_release(*kEscapeKey);
  CHECK(rig.asleep());
  CHECK(rig.shows("SETTINGS"));
  CHECK(files().empty());
}

}  // namespace
}  // namespace blocks
