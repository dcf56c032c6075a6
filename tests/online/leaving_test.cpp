// Tests of who wins a match of two when a player leaves it, on a fake network with a fake clock.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/online/sessions.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// A match of one round, with 150 ms each way, in which both players have had time to move.
struct SlowMatch : Sessions {
  SlowMatch() {
    network.delay = 150;
    start_match();
    run_for(3000);
  }
  void check_both_record(int winner) {
    run_until([&] { return !host.match() && !guest().match(); });
    CHECK(winner_at(host) == winner);
    CHECK(winner_at(guest()) == winner);
    REQUIRE(host.result());
    CHECK(replay_text(host) == replay_text(guest()));
    CHECK(Playback(host.result()->replay).verify().empty());
  }
};

// Makes a player pause, resume, leave or quit, now and then.
void interrupt_at_random(OnlineSession& player, Random& random) {
  if (!player.match()) return;
  if (random.below(60) == 0) player.match()->set_paused(true);
  if (random.below(8) == 0) player.match()->set_paused(false);
  if (random.below(200) == 0) player.leave_match();
  if (random.below(200) == 0) player.leave();
}

// Plays a match in which the players pause, leave and quit at any moment. `disturb_link` is called
// after every step.
void play_with_interruptions(Sessions& sessions, const std::function<void()>& disturb_link) {
  FakeNetwork& network = sessions.network;
  Random& random = network.random;
  network.delay = random.below(300);
  network.jitter = random.below(200);
  OnlineSession& guest = sessions.add_guest();
  sessions.use_mashers(10 + random.below(150));
  sessions.start_match();
  // Some players quit as soon as they see a top-out coming, and some as soon as the other leaves.
  const bool quick_to_quit = random.below(3) == 0;
  const auto is_ending = [](const OnlineSession& player) {
    return !player.match() || player.match()->displayed_match().game().over();
  };
  for (int steps = 0; (sessions.host.match() || guest.match()) && steps < 10'000; ++steps) {
    sessions.step(1 + random.below(90));
    for (OnlineSession* player : sessions.players()) {
      interrupt_at_random(*player, random);
      const bool ending = is_ending(sessions.host) || is_ending(guest);
      if (quick_to_quit && ending && player->match() && random.below(4) == 0) player->leave();
    }
    disturb_link();
  }
  REQUIRE(!sessions.host.match());
  REQUIRE(!guest.match());
}

TEST_CASE("however the players pause, leave and quit, a slow link gives both the same replay") {
  std::array<int, kNobody + 1> winners{};
  int forfeits = 0;
  for (int seed = 1; seed <= 300; ++seed) {
    CAPTURE(seed);
    Sessions sessions(seed, quick_match(seed % 4 == 0 ? 2 : 1));
    play_with_interruptions(sessions, [] {});
    REQUIRE(winner_at(sessions.host) == winner_at(sessions.guest()));
    const std::string text = replay_text(sessions.host);
    REQUIRE(text == replay_text(sessions.guest()));
    if (text.empty()) continue;
    REQUIRE(Playback(sessions.host.result()->replay).verify().empty());
    ++winners[winner_at(sessions.host)];
    forfeits += contains(text, "forfeit") ? 1 : 0;
  }
  CHECK(std::min(winners[kHostSide], winners[kGuestSide]) > 50);
  CHECK(winners[kNobody] > 0);
  CHECK(forfeits > 30);
}

TEST_CASE("if the link also stalls, breaks or dies, the two ends never record different winners") {
  int agreed_winners = 0;
  for (int seed = 1; seed <= 300; ++seed) {
    CAPTURE(seed);
    Sessions sessions(seed, quick_match(seed % 4 == 0 ? 2 : 1));
    FakeNetwork& network = sessions.network;
    Random& random = network.random;
    // A write that is cut short as a player quits loses the rest, just as a broken link does.
    network.splits = true;
    play_with_interruptions(sessions, [&] {
      if (random.below(150) == 0) network.stall(random.below(4000));
      if (random.below(150) != 0) return;
      network.cut(random.below(4) == 0 ? FakeNetwork::Cut::Silent : FakeNetwork::Cut::Closing);
      if (random.below(4) == 0) network.down = true;
    });
    if (winner_at(sessions.host) == kNobody || winner_at(sessions.guest()) == kNobody) continue;
    REQUIRE(winner_at(sessions.host) == winner_at(sessions.guest()));
    REQUIRE(replay_text(sessions.host) == replay_text(sessions.guest()));
    ++agreed_winners;
  }
  CHECK(agreed_winners > 50);
}

TEST_CASE_FIXTURE(SlowMatch, "a player who quits just after the other has topped out still wins") {
  top_out(guest());
  run_for(80);
  host.leave();
  check_both_record(kHostSide);
}

TEST_CASE_FIXTURE(SlowMatch, "two players who quit together have no winner") {
  host.leave();
  guest().leave();
  check_both_record(kNobody);
}

TEST_CASE_FIXTURE(SlowMatch, "leaving during a stall has no winner, though the link recovers") {
  network.stall(3000);
  SUBCASE("the link is shown as down") {
    run_for(2000);
    REQUIRE(guest().link_down());
  }
  SUBCASE("the link is not shown as down yet") { run_for(100); }
  guest().leave_match();
  check_both_record(kNobody);
}

TEST_CASE_FIXTURE(SlowMatch, "a friend whose game was killed can join again once the host leaves") {
  clients.clear();
  run_for(2000);
  host.leave_match();
  CHECK(winner_at(host) == kNobody);
  REQUIRE(!host.closed());
  start_match();
}

TEST_CASE("leaving forfeits, at the same moment in both replays") {
  for (int seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Sessions sessions(seed, quick_match(9));
    sessions.network.delay = sessions.network.random.below(200);
    sessions.add_guest();
    const OnlineSession& spectator = sessions.add_client("CODE", std::nullopt);
    sessions.use_mashers(100);
    sessions.start_match();
    sessions.run_for(2000 + sessions.network.random.below(6000));
    OnlineSession& leaver = seed % 2 == 0 ? *sessions.players()[0] : sessions.guest();
    leaver.leave();
    sessions.run_for(1500);
    const std::string text = format_replay(sessions.host.result()->replay);
    CHECK(text == format_replay(sessions.guest().result()->replay));
    CHECK(text == format_replay(spectator.result()->replay));
    CHECK(sessions.host.result()->winner == 1 - seed % 2);
    const Replay parsed = parse_replay(text);
    Playback playback(parsed);
    CHECK(playback.verify().empty());
    CHECK(playback.match().wins(1 - seed % 2) == 9);
  }
}

}  // namespace
}  // namespace blocks
