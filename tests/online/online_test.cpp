// Tests of the online protocol, on a fake network with a fake clock.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/online/sessions.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/network.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// A match in progress, in which the test itself writes the guest's messages.
struct ScriptedGuest : Sessions {
  explicit ScriptedGuest(const Setup& setup = plain_match()) : Sessions(1, setup) {
    send("blocks 1 play CODE T 0\nseat 0 0 Guest");
    run_for(100);
    host.set_ready(true);
    send("ready " + std::to_string(host.lobby()->revision));
    run_until([&] { return host.match() != nullptr; });
    run_for(1400);
  }
  void send(const std::string& lines) const { stream->write(lines + "\n"); }

  StreamPtr stream = network.connect();
};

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

TEST_CASE_FIXTURE(ScratchHome, "after `l` a host answers the invitation that it shows") {
  Rig host("host --listen 127.0.0.1 --port 0 --code abc");
  const std::string join = "join " + host.words_after("blocks join", 3);
  const auto run_with = [&](Rig& guest, Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) {
      host.wait(20);
      guest.wait(20);
    }
  };
  Rig hung_guest(join + " --name Bo");
  run_with(hung_guest, 600);
  host.send(kEnterKey);
  hung_guest.send(kEnterKey);
  run_with(hung_guest, 2000);
  host.wait(2000);
  REQUIRE(host.shows("CONNECTION LOST"));
  host.tap({"l", "l"});
  host.wait(200);
  REQUIRE(host.shows("Waiting for a friend"));
  Rig guest(join + " --name Bo");
  run_with(guest, 600);
  CHECK(guest.shows("Ping"));
}

TEST_CASE("a peer of the first release gets a forfeit that it knows, once it has acknowledged") {
  ScriptedGuest sessions;
  sessions.send("keys 150");
  sessions.host.leave();
  sessions.run_for(100);
  std::string received = sessions.stream->read();
  CHECK(contains(received, "\npause leave\n"));
  const std::vector<std::string_view> lines = split(received, '\n');
  const auto message_count = std::count_if(lines.begin(), lines.end(), [](std::string_view line) {
    return !line.empty() && !line.starts_with("ping") && !line.starts_with("blocks");
  });
  sessions.send("keys 20\nping 0 " + std::to_string(message_count));
  sessions.run_for(100);
  CHECK(contains(sessions.stream->read(), "forfeit 0 169\nbye\n"));
  CHECK(winner_at(sessions.host) == kGuestSide);
}

TEST_CASE("a peer of the first release that leaves without a forfeit gives no winner") {
  ScriptedGuest sessions;
  sessions.send("keys 150");
  sessions.run_for(200);
  sessions.send("bye");
  sessions.run_for(100);
  REQUIRE(sessions.host.result());
  CHECK(winner_at(sessions.host) == kNobody);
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

TEST_CASE("both players must be ready for a rematch, and again after any change in the lobby") {
  Sessions sessions;
  OnlineSession& guest = sessions.add_client("CODE", PlayerSetup{.name = "host"});
  sessions.use_mashers(30);
  sessions.run_for(200);
  guest.set_ready(true);
  sessions.host.set_rules(*sessions.host.lobby()->setup.rules, 2);
  sessions.host.set_ready(true);
  sessions.run_for(500);
  CHECK(!sessions.host.match());
  CHECK(!guest.ready(1));
  CHECK(guest.ready(0));
  guest.set_handicap(3);
  sessions.run_for(200);
  CHECK(!guest.ready(0));
  sessions.start_match();
  const Match& shown = guest.match()->displayed_match();
  CHECK(shown.setup().name_of(0) == "host 2");
  CHECK(shown.game(0).engine().board()[kRows - 12] != Board::value_type{});
  CHECK(shown.game(1).engine().board()[kRows - 10] == Board::value_type{});
  sessions.run_until([&] { return guest.result() && sessions.host.result(); });
  guest.set_ready(true);
  sessions.run_for(500);
  CHECK(!guest.match());
  sessions.host.set_ready(true);
  sessions.run_for(100);
  CHECK(guest.match());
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

TEST_CASE("a rejected client is sent the reason") {
  Sessions sessions;
  SUBCASE("a wrong code is rejected after a second") {
    const OnlineSession& guest = sessions.add_client("GUESS", PlayerSetup{.name = "Guest"});
    CHECK(sessions.run_until([&] { return guest.closed(); }) >= 1000);
    CHECK(guest.disconnect_reason() ==
          "cannot join there: the code is wrong; check it on the host's screen");
  }
  SUBCASE("a third player is rejected") {
    sessions.start_match();
    const OnlineSession& third = sessions.add_guest();
    sessions.run_until([&] { return third.closed(); });
    CHECK(contains(third.disconnect_reason(), "already has two players"));
    CHECK(sessions.host.match());
  }
  SUBCASE("a new player may replace a guest who has vanished from the lobby") {
    sessions.frozen = &sessions.add_guest();
    sessions.guest().update(sessions.network.now);
    sessions.run_for(2000);
    const OnlineSession& replacement = sessions.add_guest();
    sessions.run_for(200);
    CHECK(replacement.lobby()->has_guest);
  }
  SUBCASE("another protocol version is rejected") {
    const StreamPtr client = sessions.network.connect();
    client->write("blocks 7 anything\n");
    sessions.run_for(1100);
    CHECK(client->read() == "blocks 1 refused version\n");
    GuestSession guest(sessions.network.guest(), PlayerSetup{.name = "Guest"});
    guest.update(sessions.network.now);
    sessions.network.unaccepted.back()->write("blocks 7 refused version\n");
    guest.update(sessions.network.now);
    CHECK(contains(guest.disconnect_reason(),
                   "the host uses protocol version 7, and you use version 2"));
  }
}

TEST_CASE(
    "codes are checked at 50 a second, and a flood of connections cannot keep the guest out") {
  Sessions sessions(1, plain_match());
  std::vector<StreamPtr> connections;
  const auto open_connections = [&] {
    for (int i = 0; i < 120; ++i) {
      const std::array<std::string, 4> hellos = {
          "", "blocks 1 play GUESS T 0\n", "GET / HTTP/1.1\r\n\r\n", std::string(100'000, 'x')};
      connections.push_back(sessions.network.connect());
      if (i % 4 != 0) connections.back()->write(hellos[i % 4]);
    }
  };
  open_connections();
  const OnlineSession& guest = sessions.add_guest();
  const Ms waited = sessions.run_until([&] { return guest.connected(); });
  CHECK(waited >= 60 * 20);
  CHECK(waited < 3000);
  sessions.start_match();
  open_connections();
  const Ms before = time_of(sessions.host);
  sessions.run_for(5000);
  CHECK(time_of(sessions.host) == before + 5000);
}

TEST_CASE("a guest who breaks the rules is disconnected with a reason, and the host stays open") {
  std::string too_many = "keys 100";
  for (int i = 0; i <= Lockstep::kMaxInputsPerSecond; ++i) too_many += " 0/cw";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"keys 300000000", "its clock is far ahead"},
      {"keys 100 5/left_wall 0/left*", "an impossible move"},
      {"keys 100 5/garbage", "an impossible move"},
      {"keys 100 5:drop", "out of order"},
      {"keys 100 500/drop", "out of order"},
      {"keys 100 5/forfeit", "out of order"},
      {"keys 100 5/jump", "is not an input"},
      {too_many, "too fast"},
      {"keys 100\ncheck 0 1", "out of sync"},
      {"done time 1", "its result differs"},
      {"ping 0 99", "lost count"},
      {"\x1b[2J", "it sent"}};
  for (const auto& test_case : cases) {
    CAPTURE(test_case.first);
    ScriptedGuest sessions;
    sessions.send(test_case.first);
    sessions.run_for(400);
    CHECK(!sessions.host.match());
    CHECK(!sessions.host.closed());
    CHECK(contains(sessions.host.disconnect_reason(), test_case.second));
  }
}

TEST_CASE("a guest cannot ignore garbage, or stall for ever") {
  ScriptedGuest sessions(quick_match(1));
  LiveMatch& live = *sessions.host.match()->live();
  for (const Action key : {Action::Clockwise, Action::RightWall, Action::HardDrop})
    live.press(0, key, Stroke::Press);
  std::string line;
  std::string expected;
  SUBCASE("ignoring garbage") {
    line = "keys 100";
    expected = "ignored an attack";
  }
  SUBCASE("pausing for ever") {
    line = "pause";
    expected = "waiting too long";
  }
  SUBCASE("running a very slow clock") {
    line = "keys 1";
    expected = "waiting too long";
  }
  for (int i = 0; i < 3200 && sessions.host.match(); ++i) {
    sessions.send(line);
    sessions.run_for(100);
  }
  CHECK(contains(sessions.host.disconnect_reason(), expected));
}

TEST_CASE("a host cannot start a match on other terms than the guest was ready for") {
  FakeNetwork network;
  GuestSession guest(network.guest(), PlayerSetup{.name = "Guest"});
  guest.update(network.now);
  const auto send = [&](const std::string& line) {
    network.unaccepted.back()->write(line + "\n");
    for (int i = 0; i < 2; ++i) guest.update(network.now);
  };
  LobbyState lobby{plain_match()};
  lobby.setup.online = true;
  lobby.has_guest = true;
  lobby.set_players({{.name = "Host"}, {.name = "Guest"}});
  send("blocks 1 welcome 0");
  send(lobby.message());
  guest.set_ready(true);
  REQUIRE(guest.ready(kGuestSide));
  lobby.setup.players[kGuestSide].handicap = 10;
  send(lobby.message());
  CHECK(!guest.ready(kGuestSide));
  send("start 1");
  CHECK(!guest.match());
  CHECK(contains(guest.disconnect_reason(), "started a match before both were ready"));
}

TEST_CASE("a guest's pauses stop the host for a minute in total") {
  ScriptedGuest sessions;
  const auto pause_for = [&](int seconds) {
    sessions.send("play\npause");
    for (int i = 0; i < seconds; ++i) {
      sessions.send("ping 0 0");
      sessions.run_for(1000);
    }
    return sessions.host.match()->waiting() == OnlineMatch::Waiting::OpponentPause;
  };
  CHECK(pause_for(40));
  CHECK(pause_for(19));
  CHECK(!pause_for(3));
}

TEST_CASE("a guest cannot erase the replay, or have the host blamed, by the way that it leaves") {
  ScriptedGuest sessions;
  for (int i = 0; i < 50; ++i) {
    sessions.send("keys 100");
    sessions.run_for(100);
  }
  int winner = kNobody;
  SUBCASE("a forfeit with too early a time") {
    sessions.send("forfeit 1 0\nbye");
    winner = kHostSide;
  }
  SUBCASE("an abort with too early a time") { sessions.send("broken 0"); }
  SUBCASE("an abort with no time") { sessions.send("broken"); }
  sessions.run_for(100);
  REQUIRE(sessions.host.result());
  CHECK(winner_at(sessions.host) == winner);
  CHECK(sessions.host.result()->replay.duration == 4999);
  CHECK(sessions.host.disconnect_reason() == "Guest has left");
}

TEST_CASE("recorded sessions of protocol version 1 are still understood") {
  const std::string golden = file_contents("tests/golden/online.replay");
  CHECK(Playback(parse_replay(golden)).verify().empty());
  const auto replay_messages = [](OnlineSession& online, FakeNetwork& network, Stream& peer,
                                  const char* file) {
    const std::string text = file_contents(file);
    for (const std::string_view line : split(text, '\n')) {
      online.set_ready(true);
      peer.write(std::string(line) + "\n");
      for (int i = 0; i < 5; ++i) online.update(network.now += 20 * kMillisecond);
    }
    return online.result() ? format_replay(online.result()->replay) : online.disconnect_reason();
  };
  FakeNetwork network;
  HostSession host(network.host(), quick_match(1), [] { return 1; });
  CHECK(contains(
      replay_messages(host, network, *network.connect(), "tests/golden/from-guest.protocol"),
      "/right_wall"));
  GuestSession spectator(network.guest("CODE", true), std::nullopt);
  spectator.update(network.now);
  CHECK(replay_messages(spectator, network, *network.unaccepted.back(),
                        "tests/golden/from-host.protocol") == golden);
}

TEST_CASE("a name from the other end is refused unless it is short, printable text") {
  CHECK(parse_seat_message(" 0 0 Zoë 名 #1 ").name == "Zoë 名 #1");
  for (const char* name : {"a\x1b[2J", "a\tseed 5", "\xff", "123456789012345678901", ""})
    CHECK_THROWS_AS(parse_seat_message("0 0 " + std::string(name)), Error);
}

}  // namespace
}  // namespace blocks
