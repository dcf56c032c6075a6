// What is saved after an online match, and whose side of it is shown later.
#include <doctest/doctest.h>

#include <numeric>

#include <cstdio>

#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

// A HOME whose player has the same name as neither side of the golden online match.
struct OnlineHome : ScratchHome {
  static constexpr const char* kGoldenMatch = "tests/golden/online.replay";
  static constexpr const char* kHistoryFile = ".local/share/blocks/history";
  static constexpr const char* kSidesFile = ".local/share/blocks/sides";

  OnlineHome() { write(kConfig, "name = Nobody\n"); }

  static void save_match_as(int side) {
    Store store(Folders::from_environment());
    const auto result = std::make_shared<OnlineResult>();
    result->replay = load_replay(kGoldenMatch);
    result->side = side;
    store.games.save_online_match(result);
    store.io_queue.run_all();
  }

  // Returns the output of `blocks review` for a side of the golden match.
  static std::string review_of(int side) {
    return run("./blocks review --side " + std::to_string(side + 1) + " " + kGoldenMatch).out;
  }

  static bool recent_games_shows_guest_first() {
    Rig rig("");
    REQUIRE(rig.select("Records"));
    rig.tap({kEnterKey, "\t", "\t", kEnterKey});
    REQUIRE(rig.shows("Guest"));
    REQUIRE(rig.shows("Host"));
    return rig.screen().find("Guest") < rig.screen().find("Host");
  }
};

TEST_CASE_FIXTURE(OnlineHome, "an online match reads won or lost, and its attack is recorded") {
  int side = 0;
  SUBCASE("host") { side = 0; }
  SUBCASE("guest") { side = 1; }
  save_match_as(side);
  const LiveMatch live(load_replay(kGoldenMatch));
  const Match& match = live.match();
  const bool won = match.wins(side) > match.wins(1 - side);
  Rig rig("");
  REQUIRE(rig.select("Records"));
  rig.tap({kEnterKey, "\t"});
  const Stats total = match.total(side);
  CHECK(contains(read(kHistoryFile),
                 (won ? " won " : " lost ") + std::to_string(total.attack) + " "));
  Totals totals;
  for (const GameRecord& game : rig.store.history.load_file()) totals.add(game);
  CHECK(totals.time_with_breakdown == total.time);
  CHECK(std::accumulate(totals.attack_from.begin(), totals.attack_from.end(), std::int64_t{0}) ==
        total.attack);
  rig.tap({"\t"});
  CHECK(rig.shows(" won") == won);
  CHECK(rig.shows(" lost") != won);
}

TEST_CASE_FIXTURE(OnlineHome, "a saved online match opens from the side that was played here") {
  REQUIRE(review_of(0) != review_of(1));
  for (const int side : {0, 1}) {
    CAPTURE(side);
    save_match_as(side);
    CHECK(read(files(kReplays).back()) == format_replay(load_replay(kGoldenMatch)));
    CHECK(has_generated_name(files(kReplays).back()));
    CHECK(recent_games_shows_guest_first() == (side == 1));
    CHECK(run("./blocks review last").out == review_of(side));
    CHECK(run("./blocks review last --name Guest").out == review_of(side));
    CHECK(run("./blocks review last --side 1").out == review_of(0));
  }
}

TEST_CASE_FIXTURE(OnlineHome, "a guest's side is still known when part of the record is gone") {
  save_match_as(1);
  const std::string stats = run("./blocks stats --json").out;
  SUBCASE("the replay was renamed to keep it") {
    std::remove(path(kHistoryFile).c_str());
    Archive(Folders::from_environment())
        .keep_permanently(std::string(file_name(files(kReplays).at(0))));
  }
  SUBCASE("an earlier release saved it, so the history tells") {
    std::remove(path(kSidesFile).c_str());
  }
  SUBCASE("only the player's name tells") {
    std::remove(path(kSidesFile).c_str());
    std::remove(path(kHistoryFile).c_str());
    write(kConfig, "name = Guest\n");
  }
  CHECK(recent_games_shows_guest_first());
  CHECK(run("./blocks review last").out == review_of(1));
  CHECK(run("./blocks stats --json").out == stats);
}

TEST_CASE_FIXTURE(OnlineHome, "an online match reaches a history that could not be written") {
  write(kHistoryFile, "blocks history 2\n");
  save_match_as(1);
  write(kHistoryFile, "blocks history 1\n");
  CHECK(contains(run("./blocks stats --json").out, R"("games": 1,)"));
}

// Two players on loopback, of whom the guest drops pieces until it has lost.
struct LosingGuest : ScratchHome {
  void run_for(Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) {
      host.wait(20);
      guest.wait(20);
    }
  }
  void play_match() {
    run_for(600);
    for (Rig* rig : {&host, &guest}) {
      rig->send(kEnterKey);
      run_for(200);
    }
    run_for(1400);
    for (int i = 0; i < 30 && !guest.shows("Ann WINS"); ++i) {
      guest.send(" ");
      run_for(200);
    }
    run_for(2000);
    REQUIRE(guest.shows("Ann WINS"));
  }

  Rig host{"host --listen 127.0.0.1 --port 0 --code abc --rounds 1 --name Ann --seed 1"};
  Rig guest{"join " + host.words_after("blocks join", 3) + " --name Bo"};
};

TEST_CASE_FIXTURE(LosingGuest, "the mistakes of an online match go to the mistakes drill") {
  play_match();
  guest.tap({"\t"});
  CHECK(guest.shows("-versus.replay"));
  CHECK(guest.store.practice.get().mistakes.size() == 1);
  CHECK(host.store.practice.get().mistakes.empty());
}

TEST_CASE_FIXTURE(LosingGuest, "an online result says so if its replay could not be saved") {
  write(kReplays, "a file in place of the folder");
  play_match();
  CHECK(guest.shows("the replay was not saved"));
  guest.resize({40, 20});
  guest.tap(std::vector<std::string>(10, kDownKey));
  CHECK_FALSE(guest.shows("saved as"));
}

}  // namespace
}  // namespace blocks
