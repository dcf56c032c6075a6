// Snapshots of online play, over loopback.
#include "tests/screens/snapshots.hpp"

namespace blocks {
namespace {

TEST_SUITE("snapshots") {
  TEST_CASE_FIXTURE(SnapshotHome, "the online menu") {
    Rig rig("");
    open_item(rig, "Online");
    check_snapshot(rig, "online-menu");
    rig.tap({kDownKey, "127.0.0.1", kEnterKey, "abc"});
    check_snapshot(rig, "online-menu-typing");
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
