// Snapshots of solo play and of versus.
#include "tests/screens/snapshots.hpp"

namespace blocks {
namespace {

TEST_SUITE("snapshots") {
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
}

}  // namespace
}  // namespace blocks
