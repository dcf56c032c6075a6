// Tests of playing and watching a match of two, on a fake network with a fake clock.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/online/sessions.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

TEST_CASE("1,000 matches over links that delay, split and cut end with the same replay") {
  int matches_with_garbage = 0;
  int matches_with_surges = 0;
  int cuts = 0;
  int watched = 0;
  std::array<int, kNobody + 1> wins{};
  for (int seed = 1; seed <= 1000; ++seed) {
    CAPTURE(seed);
    const int rounds = seed % 8 == 0 ? 2 : 1;
    const bool league = seed % 7 == 0;
    Sessions sessions(seed, league ? surge_match(rounds) : quick_match(rounds));
    FakeNetwork& network = sessions.network;
    Random& random = network.random;
    network.delay = random.below(300);
    network.jitter = random.below(200);
    network.splits = true;
    OnlineSession& guest = sessions.add_guest();
    sessions.use_mashers(10 + random.below(150));
    OnlineSession* spectator = seed % 5 == 0 ? &sessions.add_client("CODE", std::nullopt) : nullptr;
    if (spectator != nullptr) sessions.run_until([&] { return spectator->connected(); });
    sessions.start_match();
    const auto done = [&] {
      return sessions.host.result_confirmed() && guest.result_confirmed() &&
             (spectator == nullptr || spectator->result());
    };
    for (int steps = 0; !done() && steps < 10'000; ++steps) {
      sessions.step(1 + random.below(90));
      if (random.below(150) != 0) continue;
      network.cut(random.below(4) == 0 ? FakeNetwork::Cut::Silent : FakeNetwork::Cut::Closing);
      ++cuts;
    }
    INFO(sessions.host.disconnect_reason(), guest.disconnect_reason());
    REQUIRE(done());
    const Replay& replay = sessions.host.result()->replay;
    const std::string text = format_replay(replay);
    REQUIRE(text == format_replay(guest.result()->replay));
    if (spectator != nullptr) REQUIRE(text == format_replay(spectator->result()->replay));
    watched += spectator != nullptr ? 1 : 0;
    const Replay parsed = parse_replay(text);
    Playback playback(parsed);
    REQUIRE(playback.verify().empty());
    // The six opening clears attack with 36 rows, and the surge adds four.
    if (league && playback.match().total().attack >= 40) ++matches_with_surges;
    const Replay sides_swapped = with_side_first(parsed, 1);
    REQUIRE(Playback(sides_swapped).verify().empty());
    matches_with_garbage += contains(text, ":garbage") || contains(text, "/garbage") ? 1 : 0;
    ++wins[guest.result()->winner.value_or(kNobody)];
  }
  CHECK(matches_with_garbage > 500);
  CHECK(matches_with_surges > 70);
  CHECK(cuts > 500);
  CHECK(watched == 200);
  CHECK(std::min(wins[0], wins[1]) > 400);
}

TEST_CASE("at 300 ms with jitter nobody waits, and a player sends under 1 kB a second") {
  Setup setup = plain_match();
  setup.players[0] = {.kind = PlayerSetup::Kind::Bot, .level = 6, .name = "Host"};
  Sessions sessions(3, setup);
  sessions.network.delay = 100;
  sessions.network.jitter = 100;
  sessions.add_client("CODE",
                      PlayerSetup{.kind = PlayerSetup::Kind::Bot, .level = 6, .name = "Guest"});
  sessions.start_match();
  const Ms start = time_of(sessions.guest());
  sessions.run_for(20'000);
  CHECK(time_of(sessions.guest()) == start + 20'000);
  CHECK(sessions.guest().match()->displayed_match().total(1).pieces > 20);
  CHECK(sessions.network.pipes[0]->bytes_written < 20 * 1000);
  CHECK(std::abs(sessions.host.round_trip().value_or(0) - 320 * kMillisecond) <=
        120 * kMillisecond);
}

TEST_CASE("the first to top out by game time loses, whichever input arrives first") {
  const auto winner = [](Ms host_out, Ms guest_out) {
    Setup setup = quick_match(1);
    setup.online = true;
    setup.start.board = parse_board(*setup.rules, tower("#########.", 20).notation());
    Lockstep lockstep(setup);
    lockstep.add_input({guest_out, 1, Action::HardDrop});
    lockstep.confirm_until(1, 1000);
    lockstep.advance_to(1000);
    REQUIRE(!lockstep.match().round_over());
    lockstep.add_input({host_out, 0, Action::HardDrop});
    lockstep.confirm_until(0, 1000);
    lockstep.advance_to(1000);
    REQUIRE(lockstep.match().round_over());
    return lockstep.match().wins(0) - lockstep.match().wins(1);
  };
  CHECK(winner(100, 101) == -1);
  CHECK(winner(101, 100) == 1);
  CHECK(winner(100, 100) == 0);
}

TEST_CASE("a player's own well is not rewound when the round turns out to be over") {
  Sessions sessions(1, quick_match(2));
  sessions.network.delay = 400;
  sessions.start_match();
  sessions.run_for(1700);
  LiveMatch& host = *sessions.host.match()->live();
  LiveMatch& guest = *sessions.guest().match()->live();
  while (!guest.match().game().over()) guest.press(0, Action::HardDrop, Stroke::Press);
  sessions.run_for(200);
  REQUIRE(host.press(0, Action::HardDrop, Stroke::Press));
  const Board board = host.match().game().engine().board();
  sessions.run_until([&] { return host.match().round_over(); });
  CHECK(host.match().won_round(0));
  CHECK(host.match().game().engine().board() == board);
  CHECK(host.match().game().engine().pieces() == 1);
  CHECK(sessions.host.match()->lockstep()->match().game(0).engine().pieces() == 0);
}

TEST_CASE("two quads that cross on the network cancel") {
  Sessions sessions;
  sessions.network.delay = 100;
  sessions.start_match();
  sessions.run_for(1500);
  for (OnlineSession* player : sessions.players()) {
    for (const Action key : {Action::Clockwise, Action::RightWall, Action::HardDrop})
      player->match()->live()->press(0, key, Stroke::Press);
    sessions.run_for(80);
  }
  sessions.run_for(1000);
  const Match& match = sessions.host.match()->lockstep()->match();
  for (const int side : {0, 1}) {
    CHECK(match.total(side).attack == 4);
    CHECK(match.game(side).incoming().rows() == 0);
  }
}

TEST_CASE("a silent link is noticed within 2 s, and play resumes where it stopped") {
  Sessions sessions(1, plain_match());
  sessions.network.delay = 150;
  sessions.start_match();
  sessions.run_for(5000);
  sessions.network.down = true;
  sessions.network.cut(FakeNetwork::Cut::Silent);
  const auto is_waiting = [](const OnlineSession& session) {
    return session.link_down() && session.match()->waiting() == OnlineMatch::Waiting::ForOpponent;
  };
  CHECK(sessions.run_until(
            [&] { return is_waiting(sessions.host) && is_waiting(sessions.guest()); }) < 2000);
  const Ms stop_time = time_of(sessions.guest());
  SUBCASE("the link comes back after 55 s") {
    sessions.run_for(55'000);
    CHECK(time_of(sessions.guest()) == stop_time);
    sessions.network.down = false;
    CHECK(sessions.run_until([&] { return time_of(sessions.guest()) > stop_time; }) < 2500);
    CHECK(time_of(sessions.guest()) < stop_time + 100);
    const Ms resumed = time_of(sessions.guest());
    sessions.run_for(5000);
    CHECK(time_of(sessions.guest()) == resumed + 5000);
  }
  SUBCASE("after a minute the match is aborted, and its replay is saved") {
    sessions.run_for(60'000);
    for (const OnlineSession* session : sessions.players()) {
      REQUIRE(session->result());
      CHECK(contains(session->result()->abort_reason, "lost for a minute"));
      CHECK(!session->result()->winner);
      CHECK(session->result()->replay.duration > 3000);
      CHECK(Playback(session->result()->replay).verify().empty());
    }
    CHECK(sessions.guest().closed());
    CHECK(!sessions.host.closed());
  }
}

TEST_CASE("a pause stops both players, and each player may pause for a minute in total") {
  Sessions sessions(1, plain_match());
  sessions.start_match();
  const OnlineSession& spectator = sessions.add_client("CODE", std::nullopt);
  sessions.run_for(2000);
  CHECK(spectator.match()->waiting() == OnlineMatch::Waiting::No);
  sessions.guest().match()->set_paused(true);
  sessions.run_for(200);
  const Ms stop_time = time_of(sessions.host);
  CHECK(sessions.host.match()->waiting() == OnlineMatch::Waiting::OpponentPause);
  sessions.run_for(59'000);
  CHECK(spectator.match()->waiting() == OnlineMatch::Waiting::ForOpponent);
  CHECK(time_of(sessions.host) == stop_time);
  sessions.run_for(3000);
  sessions.guest().match()->set_paused(true);
  sessions.run_for(1000);
  CHECK(time_of(sessions.host) > stop_time + 2000);
  CHECK(std::abs(time_of(sessions.host) - time_of(sessions.guest())) < 200);
}

TEST_CASE("eight late spectators catch up, and a frozen spectator delays nobody") {
  Sessions sessions(2, quick_match(30));
  sessions.add_guest();
  sessions.use_mashers(20);
  sessions.start_match();
  sessions.frozen = &sessions.add_client("CODE", std::nullopt);
  sessions.clients.back()->update(sessions.network.now);
  sessions.run_for(40'000);
  for (int i = 0; i < 8; ++i) sessions.add_client("CODE", std::nullopt);
  const Ms before = time_of(sessions.host);
  sessions.run_for(2000);
  CHECK(time_of(sessions.host) == before + 2000);
  CHECK(sessions.host.spectator_count() == 8);
  CHECK(time_of(*sessions.clients[8]) > before + 1400);
  CHECK(sessions.clients[9]->disconnect_reason() ==
        "cannot join there: it already has eight spectators");
}

}  // namespace
}  // namespace blocks
