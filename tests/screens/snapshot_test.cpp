// These tests compare every screen and dialog, at three sizes, with its file in tests/snapshots.
// `UPDATE_SNAPSHOTS=1 tests/run -ts=snapshots` rewrites the files.
//
// The tests use only command lines, keys and released file formats, so that they outlast a
// refactoring. Every game needs a fixed seed, and every date on the screen must come from a
// fixture.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "tests/support/foreign_replays.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/screen_printer.hpp"
#include "tests/support/snapshot.hpp"

namespace blocks {

// This listener serves every test in the program, not only the snapshots.
REGISTER_LISTENER("screens", 1, ScreenPrinter);

namespace {

TEST_SUITE("snapshots") {
  // ---- Taking and comparing snapshots ----

  const std::vector<Size> kThreeSizes = {{40, 13}, {80, 24}, {160, 50}};
  const std::vector<Size> kDefaultSize = {{80, 24}};

  // Overwrites the digits with zeros wherever `pattern` occurs. A '0' in it matches any digit.
  void mask_digits(std::string & text, const std::string& pattern) {
    const auto matches = [](char shown, char wanted) {
      return wanted == '0' ? shown >= '0' && shown <= '9' : shown == wanted;
    };
    auto position = text.begin();
    while (true) {
      position = std::search(position, text.end(), pattern.begin(), pattern.end(), matches);
      if (position == text.end()) return;
      position = std::copy(pattern.begin(), pattern.end(), position);
    }
  }

  // Masks the two things that differ from run to run: a new replay's name, which comes from the
  // real time, and a host's five-digit port, which the system chooses.
  std::string masked(std::string text) {
    mask_digits(text, "00000000-000000-000000");
    mask_digits(text, "127.0.0.1:00000");
    return text;
  }

  std::string heading_for(Size size) {
    return "== " + std::to_string(size.columns) + "x" + std::to_string(size.rows) + "\n";
  }

  // Returns the part of a snapshot file that holds one size.
  std::string section_of(const std::string& file, Size size) {
    const std::size_t start = file.find(heading_for(size));
    if (start == std::string::npos) return "(nothing)\n";
    const std::size_t end = file.find("\n== ", start);
    return file.substr(start, end == std::string::npos ? end : end + 1 - start);
  }

  // Compares the screen at each size with the file tests/snapshots/NAME.txt. The clock stands
  // still while the window is resized, so every size shows the same moment.
  void check_snapshot(Rig & rig, const std::string& name,
                      const std::vector<Size>& sizes = kThreeSizes) {
    const Size original = rig.canvas().size();
    std::string actual;
    for (const Size size : sizes) {
      rig.resize(size);
      actual += heading_for(size) + masked(readable_text(rig.canvas())) + "styles " +
                style_hash(rig.canvas()) + "\n";
    }
    rig.resize(original);

    const std::string path = "tests/snapshots/" + name + ".txt";
    const char* update = std::getenv("UPDATE_SNAPSHOTS");
    if (update != nullptr && std::string_view(update) == "1")
      std::ofstream(path, std::ios::binary) << actual;
    const std::string expected = file_contents(path);
    std::string differences;
    for (const Size size : sizes) {
      if (section_of(expected, size) != section_of(actual, size))
        differences +=
            "Expected " + section_of(expected, size) + "Actual " + section_of(actual, size);
    }
    if (expected == actual) return;
    FAIL_CHECK(path, " differs. If the change is intended, run `make snapshots`.\n", differences);
  }

  // ---- Shared fixtures and steps ----

  // This fixture adds a fixed TERM, which the doctor shows, to the scratch HOME. Its player has
  // already seen the tip about DAS.
  class SnapshotHome : public ScratchHome {
   public:
    SnapshotHome() {
      if (const char* term = std::getenv("TERM")) real_term_ = term;
      setenv("TERM", "xterm-256color", 1);
      write(kTips, "blocks tips 1\ndas\n");
    }
    ~SnapshotHome() {
      if (real_term_) {
        setenv("TERM", real_term_->c_str(), 1);
      } else {
        unsetenv("TERM");
      }
    }
    SnapshotHome(const SnapshotHome&) = delete;
    SnapshotHome& operator=(const SnapshotHome&) = delete;

    // Writes the scores and the history of a player who has played a few games.
    void write_records() const {
      write(kScores,
            "blocks scores 1\n"
            "versus 3 2 1 20201222-180000-000000-versus.replay\n"
            "game 2020-12-14T18:00:00Z marathon modern 0 31950 48 301234 160 a.replay Zoë\n"
            "game 2020-12-15T18:00:00Z sprint guideline 40 7000 40 60000 100 b.replay 日本語\n"
            "game 2020-12-16T18:00:00Z sprint guideline 40 7000 40 62000 100 c.replay Ann\n"
            "game 2020-12-21T18:00:00Z sprint guideline 40 7000 40 50000 102 d.replay Bo\n");
      write(".local/share/blocks/history",
            "blocks history 1\n"
            "game 20201214-180000-000000-marathon.replay marathon modern ranked 0 31950 48 301234 "
            "160 500\n"
            "game 20201215-180000-000000-sprint.replay sprint guideline ranked 40 7000 40 60000 "
            "100 390\n"
            "game 20201216-180000-000000-sprint.replay sprint guideline ranked 40 7000 40 62000 "
            "100 380 O:0:1:2 J:1:8:3\n"
            "game 20201221-180000-000000-sprint.replay sprint guideline ranked 40 7000 40 50000 "
            "102 330 J:1:8:2\n"
            "game 20201222-180000-000000-versus.replay versus guideline won 0 9000 44 90000 130 "
            "420\n"
            "match 20201222-180000-000000-versus.replay won 45\n");
    }

   private:
    std::optional<std::string> real_term_;
  };

  constexpr int kPastCountdown = 3500;
  const std::string kSprintReplay = "tests/golden/guideline2-sprint.replay";
  const std::string kTwoOsBoard = " --board ######..../######.... --queue OO";

  void open_item(Rig & rig, const std::string& label) {
    REQUIRE(rig.select(label));
    rig.tap({kEnterKey});
  }

  // Leaves a small stack, a held piece and a falling piece.
  void play_opening(Rig & rig) {
    rig.tap({", ", ". ", "c", "xa ", "dd ", "z, ", "x"});
    rig.wait(1500);
  }

  void drop_until(Rig & rig, std::string_view text) {
    for (int i = 0; i < 60 && !rig.shows(text); ++i) rig.tap({" "});
    REQUIRE(rig.shows(text));
  }

  // ---- The title and the pages that it opens ----

  TEST_CASE_FIXTURE(SnapshotHome, "the title and its pages, for a new player") {
    Rig rig("");
    rig.wait(200);
    check_snapshot(rig, "title-logo-falling");
    rig.wait(2000);
    check_snapshot(rig, "title-fresh");
    open_item(rig, "Records");
    for (const char* name : {"scores-empty", "stats-empty", "games-empty"}) {
      check_snapshot(rig, name);
      rig.tap({"\t"});
    }
    rig.tap({kEscapeKey});
    check_snapshot(rig, "title-link");
    open_item(rig, "Help");
    check_snapshot(rig, "help");
    rig.tap({"\x1b[6~", "\x1b[6~"});
    check_snapshot(rig, "help-scrolled");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the title, for a returning player") {
    write_records();
    Rig("marathon --seed 1").tap({" ", " "});
    Rig rig("");
    rig.wait(2000);
    check_snapshot(rig, "title-returning");
    rig.tap({kLeftKey, kDownKey, kDownKey});
    check_snapshot(rig, "title-versus");
    rig.send("\x1b[200~v115@vhAAg\x1b[201~");
    check_snapshot(rig, "title-notice");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "scores, stats and recent games") {
    write_records();
    for (const char* name : {"20201221-180000-000000-sprint", "20201223-180000-000000-sprint"})
      write(std::string(kReplays) + "/" + name + ".replay", file_contents(kSprintReplay));
    Rig rig("");
    open_item(rig, "Records");
    check_snapshot(rig, "scores-bots");
    rig.tap({"\t"});
    check_snapshot(rig, "stats-versus");
    rig.tap({kRightKey});
    check_snapshot(rig, "stats-sprint");
    rig.tap({"\t", "\t"});
    check_snapshot(rig, "scores-sprint");
    rig.tap({kRightKey});
    check_snapshot(rig, "scores-marathon");
    rig.tap({"\t", "\t"});
    check_snapshot(rig, "games");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the habits of recent games") {
    // This player thinks for long, taps to both walls, and moves a piece there and back.
    std::string replay =
        "blocks replay 1\nmode sprint\nrules guideline 2\nseed 1\nlevel 1\nlines 40\n";
    replay += "queue " + std::string(40, 'O') + "\n";
    for (int i = 0; i < 8; ++i) {
      replay +=
          "500:left 90:left 90:left 90:left 90:drop 500:left 90:left 90:drop "
          "500:left 90:right 90:drop 500:right 90:right 90:drop "
          "500:right 90:right 90:right 90:right 90:drop\n";
    }
    replay += "@30080\nend time 30080 pieces 40 lines 16 score 13600 hash 4603a3bd7e310bfa\n";
    write_records();
    for (const char* name : {"20201216-180000-000000-sprint", "20201221-180000-000000-sprint"})
      write(std::string(kReplays) + "/" + name + ".replay", replay);
    Rig rig("");
    open_item(rig, "Records");
    rig.tap({"\t", kRightKey, "h"});
    check_snapshot(rig, "habits");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the settings") {
    Rig rig("");
    open_item(rig, "Settings");
    check_snapshot(rig, "settings-top");
    REQUIRE(rig.select("DAS"));
    rig.tap({kEnterKey, "105"});
    check_snapshot(rig, "settings-typing");
    rig.tap({kEscapeKey, "t", ", ", ". ", "x"});
    check_snapshot(rig, "settings-trial");
    rig.tap({kEscapeKey});
    REQUIRE(rig.select("Set all keys"));
    rig.tap({kEnterKey, "j"});
    check_snapshot(rig, "settings-rebinding");
    rig.tap({"r"});
    check_snapshot(rig, "settings-conflict");
    rig.tap({kEscapeKey});
    REQUIRE(rig.select("Advanced"));
    rig.tap({kEnterKey});
    check_snapshot(rig, "settings-advanced");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the doctor") {
    Rig rig("doctor");
    rig.tap({"a", kLeftKey, " "});
    check_snapshot(rig, "doctor");
  }

  // ---- Solo play ----

  TEST_CASE_FIXTURE(SnapshotHome, "a marathon and its dialogs") {
    Rig rig("marathon --seed 1");
    check_snapshot(rig, "play-start");
    play_opening(rig);
    check_snapshot(rig, "play-marathon");
    rig.tap({"p"});
    check_snapshot(rig, "dialog-paused");
    check_snapshot(rig, "too-small", {{20, 8}, {29, 24}, {80, 12}});
  }

  TEST_CASE_FIXTURE(ScratchHome, "the question before a restart") {
    Rig rig("zen --gravity off --seed 1");
    rig.wait(5 * 60'000);
    rig.tap({" ", "p", "r"});
    check_snapshot(rig, "question-restart");
  }

  TEST_CASE_FIXTURE(ScratchHome, "the tip about DAS") {
    Rig rig("marathon --seed 1");
    rig.wait(1000);
    check_snapshot(rig, "play-das-tip", kDefaultSize);
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the other modes and rules") {
    for (const auto& [arguments, name] : {std::pair{"sprint", "play-sprint"},
                                          {"dig", "play-dig"},
                                          {"ultra", "play-ultra"},
                                          {"rise", "play-rise"},
                                          {"marathon --rules classic", "play-classic"}}) {
      Rig rig(std::string(arguments) + " --seed 2");
      rig.wait(kPastCountdown);
      play_opening(rig);
      check_snapshot(rig, name);
    }
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a countdown") {
    Rig rig("sprint --seed 2");
    rig.wait(300);
    check_snapshot(rig, "play-countdown");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "zen") {
    Rig rig("zen --seed 3");
    play_opening(rig);
    rig.tap({"h"});
    check_snapshot(rig, "play-zen-hint");
    rig.tap({"ad "});
    check_snapshot(rig, "play-finesse-fault");
    drop_until(rig, "TOPPED OUT");
    rig.wait(1000);
    check_snapshot(rig, "dialog-topped-out");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a clear and its callout") {
    Rig rig(
        "marathon --seed 1 --rules guideline --queue T --board ####....../###...####/####.#####");
    rig.send("xfx ");
    rig.wait(100);
    check_snapshot(rig, "play-clear");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a race against a replay") {
    Rig rig("race " + kSprintReplay);
    rig.wait(kPastCountdown);
    play_opening(rig);
    check_snapshot(rig, "race");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "plainer displays and the other looks") {
    for (const auto& [flags, name] : {std::pair{"--glyphs ascii", "ascii"},
                                      {"--colors 16", "16-colours"},
                                      {"--colors none", "no-colour"},
                                      {"--colors truecolor", "truecolor"},
                                      {"--background light", "light"}}) {
      const ScratchHome empty_home;
      Rig title(flags);
      title.wait(2000);
      check_snapshot(title, std::string("title-") + name, kDefaultSize);
      Rig play(std::string("marathon --seed 1 ") + flags);
      play_opening(play);
      check_snapshot(play, std::string("play-") + name, kDefaultSize);
    }
  }

  // ---- Results, replays and reviews ----

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a finished sprint") {
    Rig rig("sprint --seed 1 --lines 2 --queue OOOOO");
    rig.wait(kPastCountdown);
    rig.tap({", ", "aa ", " ", "dd ", ". "});
    rig.wait(4000);
    check_snapshot(rig, "results-finished");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results and review of a top-out") {
    write_records();
    Rig rig("marathon --seed 1");
    play_opening(rig);
    drop_until(rig, "GAME OVER");
    check_snapshot(rig, "play-game-over");
    rig.wait(4000);
    check_snapshot(rig, "results-top-out");
    rig.tap({"n", "Ann"});
    check_snapshot(rig, "results-naming");
    rig.tap({kEscapeKey, "v"});
    check_snapshot(rig, "review");
    rig.tap({kEnterKey});
    check_snapshot(rig, "review-finding");
    rig.tap({kDownKey, " "});
    check_snapshot(rig, "review-wells");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the review of a lost match") {
    const std::string command = "replay --side 2 tests/golden/league-versus.replay";
    Rig rig(command);
    rig.tap({"v"});
    check_snapshot(rig, "review-match");
    rig.tap({"\t"});
    check_snapshot(rig, "review-details");

    Rig plain(command, {}, {.color_depth = ColorDepth::None, .glyphs = Glyphs::Ascii});
    plain.tap({"v"});
    check_snapshot(plain, "review-ascii", kDefaultSize);
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a new best") {
    write(kScores,
          "blocks scores 1\ngame 2020-12-13T18:00:00Z marathon modern 0 400 1 9000 2 a Ann\n"
          "game 2020-12-14T18:00:00Z marathon modern 0 900 4 9000 2 b Ann\n");
    save_bot_opening(*this, "marathon", 40);
    Rig rig("resume");
    rig.tap({"p"});
    check_snapshot(rig, "play-resuming");
    drop_until(rig, "GAME OVER");
    rig.wait(1000);
    check_snapshot(rig, "results-new-best");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a tiny first game") {
    Rig first("marathon --seed 1");
    first.top_out();
    check_snapshot(first, "results-first-game");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the results of a sprint that topped out") {
    save_bot_opening(*this, "sprint", 36);
    Rig sprint("resume");
    sprint.tap({"p"});
    sprint.wait(2000);
    sprint.top_out();
    check_snapshot(sprint, "results-missed-goal");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the replay viewer") {
    Rig rig("replay " + kSprintReplay);
    rig.tap({"5"});
    check_snapshot(rig, "replay-playing");
    rig.tap({" "});
    check_snapshot(rig, "replay-paused");
    rig.tap({"t"});
    check_snapshot(rig, "replay-taken-over");

    Rig versus("replay tests/golden/guideline2-versus.replay");
    versus.tap({"8", " "});
    check_snapshot(versus, "replay-versus");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "an imported match whose stack is higher than the board") {
    write("match.ttrm", ttrm_with_refused_round());
    Rig rig("replay --side 1 --round 2 " + path("match.ttrm"));
    rig.tap({"9", " "});
    check_snapshot(rig, "replay-imported");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a review with no findings") {
    Rig("marathon --seed 1 --queue I").tap({", "});
    Rig rig("replay last");
    rig.tap({"v"});
    check_snapshot(rig, "review-nothing");
  }

  // ---- Versus ----

  TEST_CASE_FIXTURE(SnapshotHome, "a match against seven bots") {
    Rig rig("versus --opponent 7,1,1,2,1,2,1 --seed 1");
    rig.wait(Match::kCountdown + 8000);
    rig.tap({"t"});
    check_snapshot(rig, "many-playing");
    drop_until(rig, "OUT");
    rig.wait(1000);
    check_snapshot(rig, "many-out");
    rig.tap({kEnterKey});
    for (int i = 0; i < 100 && !rig.shows("rematch"); ++i) rig.wait(1000);
    check_snapshot(rig, "many-results");
    CHECK(rig.saved_match().targeting(0) == Targeting::HitBack);
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a match against a bot") {
    Rig rig("versus --seed 1 --opponent 4 --rounds 1");
    rig.wait(300);
    check_snapshot(rig, "versus-countdown");
    rig.wait(kPastCountdown);
    play_opening(rig);
    check_snapshot(rig, "versus-bot");
    drop_until(rig, "BOT 4 WINS");
    rig.wait(4000);
    check_snapshot(rig, "results-versus");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "two humans at one keyboard") {
    Rig rig("versus --seed 1 --opponent human");
    rig.wait(kPastCountdown);
    check_snapshot(rig, "versus-humans-start");
    rig.tap({"aaa ", kRightKey, kEnterKey, "dd ", kUpKey, kEnterKey});
    check_snapshot(rig, "versus-humans");
    drop_until(rig, "P2 ●");
    rig.wait(600);
    check_snapshot(rig, "versus-round-over");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "watching the bots") {
    for (const std::string mode : {"marathon", "versus"}) {
      Rig rig("watch " + mode + " --seed 1 --player 4");
      rig.wait(7000);
      check_snapshot(rig, "watch-" + mode);
    }
  }

  // ---- Practice ----

  TEST_CASE_FIXTURE(SnapshotHome, "the practice list and an opener") {
    write(".local/share/blocks/drills", "blocks drills 1\ndrill tki 4 2 1 2 1\n");
    Rig rig("drill --seed 7");
    check_snapshot(rig, "practice");
    rig.tap({kEnterKey});
    check_snapshot(rig, "drill-going");
    rig.tap({"x ", "x "});
    rig.wait(1000);
    check_snapshot(rig, "drill-missed");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the list of openers") {
    write(".local/share/blocks/drills", "blocks drills 1\ndrill tki 4 2 1 2 1\n");
    Rig rig("drill");
    rig.tap({kDownKey, kEnterKey, kDownKey});
    check_snapshot(rig, "openers");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a solved drill") {
    Rig rig("drill --seed 1" + kTwoOsBoard);
    rig.tap({". ", "dd "});
    rig.wait(2000);
    check_snapshot(rig, "drill-solved");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the lesson") {
    Rig rig("drill lesson --seed 1");
    check_snapshot(rig, "lesson");
    for (int i = 0; i < 20 && !rig.shows("continue"); ++i) rig.tap({"\t"});
    REQUIRE(rig.shows("continue"));
    check_snapshot(rig, "dialog-course-over");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the editor") {
    Rig rig("edit");
    check_snapshot(rig, "editor-empty");
    rig.tap({"f", kUpKey, "s", kRightKey, " ", "\t", "jtz", "\t", "s"});
    check_snapshot(rig, "editor-painted");
    rig.tap({"?"});
    check_snapshot(rig, "dialog-editor-keys");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the editor's study") {
    Rig rig("edit --board LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT --queue I,*p4");
    rig.tap({"h"});
    check_snapshot(rig, "editor-study");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "the editor's solution and the sandbox") {
    // The edit command takes no seed, but leaving a quiz opens the editor and keeps the quiz's
    // seed.
    Rig rig("drill --seed 1" + kTwoOsBoard);
    rig.tap({kEscapeKey, "h"});
    check_snapshot(rig, "editor-solved");
    rig.tap({kEnterKey, ". "});
    check_snapshot(rig, "sandbox");
    rig.tap({"y"});
    check_snapshot(rig, "sandbox-copied");
    rig.tap({"p"});
    check_snapshot(rig, "dialog-sandbox-paused");
  }

  // ---- Online, over loopback ----

  TEST_CASE_FIXTURE(SnapshotHome, "the online menu") {
    Rig rig("");
    open_item(rig, "Online");
    check_snapshot(rig, "online-menu");
    rig.tap({kDownKey, "127.0.0.1", kEnterKey, "abc"});
    check_snapshot(rig, "online-menu-typing");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a game under the nes rules") {
    Rig rig(
        "marathon --rules nes --level 8 --seed 1 --queue ISO --board "
        "TTT.....ZZ/JTSSO.OLZZ/JSSOO.OLLL/JJIII.ITTT/LLLZZ.JJJT");
    rig.wait(1000);
    check_snapshot(rig, "nes-start");
    rig.enable_key_releases();
    rig.press_and_release('x');
    rig.press('s');
    rig.wait(830);
    check_snapshot(rig, "nes-clear");
    rig.release('s');
    rig.send("?");
    check_snapshot(rig, "nes-help", kDefaultSize);
    rig.tap({kEscapeKey, "p"});
    rig.wait(60'000);
    check_snapshot(rig, "nes-result");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "an online match, from the invitation to the result") {
    Rig host("host --listen 127.0.0.1 --port 0 --code abc --seed 1 --rounds 1 --name Ann");
    check_snapshot(host, "online-invitation");
    const std::string join = "join " + host.words_after("blocks join") + " --code abc";
    Rig guest(join + " --name Bo --handicap 2");
    check_snapshot(guest, "online-calling");
    Rig spectator(join + " --watch");
    std::vector<Rig*> running = {&host, &guest, &spectator};
    const auto wait_all = [&](int time) {
      for (int passed = 0; passed < time; passed += 20) {
        for (Rig* rig : running) rig->wait(20);
      }
    };
    const auto tap = [&](Rig& rig, std::string_view keys) {
      rig.send(keys);
      wait_all(200);
    };

    wait_all(600);
    tap(host, kEnterKey);
    check_snapshot(host, "online-lobby-host");
    check_snapshot(guest, "online-lobby-guest");
    check_snapshot(spectator, "online-lobby-spectator");

    tap(guest, kEnterKey);
    wait_all(kPastCountdown);
    for (const char* keys : {", ", ". ", "c", "xa "}) {
      tap(host, keys);
      tap(guest, keys);
    }
    wait_all(1000);
    check_snapshot(host, "online-play");
    check_snapshot(spectator, "online-spectating");

    tap(guest, "p");
    wait_all(200);
    check_snapshot(guest, "online-own-pause");
    check_snapshot(host, "online-their-pause");
    tap(guest, "p");
    wait_all(kPastCountdown);

    // The guest stops running, which the others see as a broken link.
    std::erase(running, &guest);
    wait_all(2500);
    check_snapshot(host, "online-link-down");
    check_snapshot(spectator, "online-spectator-waiting");
    running.push_back(&guest);
    wait_all(kPastCountdown);

    for (int i = 0; i < 30 && !guest.shows("Ann WINS"); ++i) tap(guest, " ");
    wait_all(2000);
    tap(guest, "r");
    check_snapshot(host, "online-result");
    check_snapshot(spectator, "online-result-spectator");
  }

  TEST_CASE_FIXTURE(SnapshotHome, "a room, with a guest who falls behind") {
    Rig host("host --listen 127.0.0.1 --port 0 --code abc --seed 1 --players 5 --name Ann");
    const std::string join = "join " + host.words_after("blocks join") + " --code abc";
    Rig bo(join + " --name Bo --handicap 2");
    Rig cy(join + " --name Cy");
    std::vector<Rig*> running = {&host, &bo, &cy};
    const auto wait_all = [&](int time) {
      for (int passed = 0; passed < time; passed += 50) {
        for (Rig* rig : running) rig->wait(50);
      }
    };
    const auto tap = [&](Rig& rig, std::string_view keys) {
      rig.send(keys);
      wait_all(200);
    };

    wait_all(600);
    for (const char* key : {kDownKey, kDownKey, kDownKey, kRightKey, kEnterKey}) tap(host, key);
    tap(bo, kEnterKey);
    check_snapshot(host, "room-lobby");
    tap(cy, kEnterKey);
    wait_all(kPastCountdown);
    tap(bo, "t");
    CHECK(bo.shows("hit back"));
    tap(bo, "p");
    CHECK(bo.shows("cannot be paused"));

    std::erase(running, &cy);
    wait_all(3500);
    running.push_back(&cy);
    wait_all(1000);
    check_snapshot(cy, "room-put-out", kDefaultSize);

    for (int i = 0; i < 30 && !host.shows("WINS"); ++i) {
      bo.send(" ");
      tap(host, " ");
    }
    wait_all(2000);
    tap(bo, "r");
    check_snapshot(cy, "room-result", kDefaultSize);
  }
}

}  // namespace
}  // namespace blocks
