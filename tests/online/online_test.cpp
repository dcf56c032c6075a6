// Tests of the online protocol, on a fake network with a fake clock.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/network.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// A host on a fake network, and the clients that a test adds to it.
struct Sessions {
  explicit Sessions(std::uint64_t seed = 1, const Setup& setup = quick_match(1))
      : network(seed), host(network.host(), setup, [seed] { return seed; }) {}

  OnlineSession& add_client(const std::string& code, const std::optional<PlayerSetup>& self) {
    return *clients.emplace_back(std::make_unique<OnlineSession>(network.guest(code, !self), self));
  }
  OnlineSession& add_guest() { return add_client("CODE", PlayerSetup{.name = "Guest"}); }
  OnlineSession& guest() { return *clients.front(); }

  // Advances the clock, and updates each session once.
  void step(Ms length) {
    network.now += length * kMillisecond;
    host.update(network.now);
    for (const auto& client : clients) {
      if (client.get() != frozen) client->update(network.now);
    }
  }
  void run_for(Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) step(20);
  }
  // Runs the sessions until the condition is true, and returns how long that took.
  Ms run_until(const std::function<bool()>& condition, Ms timeout = 400'000) {
    Ms passed = 0;
    for (; !condition() && passed < timeout; passed += 20) step(20);
    REQUIRE(condition());
    return passed;
  }

  // Makes both players press random keys in every match.
  void use_mashers(Ms max_key_interval) {
    for (OnlineSession* session : {&host, &guest()})
      session->on_start = [this, max_key_interval](LiveMatch& live) {
        live.set_player(0, std::make_unique<Masher>(network.random.next(), max_key_interval));
      };
  }
  void start_match() {
    if (clients.empty()) add_guest();
    run_until([&] {
      host.set_ready(true);
      guest().set_ready(true);
      return host.match() && guest().match();
    });
  }

  FakeNetwork network;
  OnlineSession host;
  std::vector<std::unique_ptr<OnlineSession>> clients;
  // This client is not updated, as if its process had hung.
  const OnlineSession* frozen = nullptr;
};

Ms time_of(const OnlineSession& session) { return session.match()->displayed_match().time(); }

Setup plain_match() { return make_setup({{"mode", "versus"}, {"player-name", "Host"}}); }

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

TEST_CASE("1,000 matches over links that delay, split and cut end with the same replay") {
  int matches_with_garbage = 0;
  int cuts = 0;
  int watched = 0;
  std::array<int, 2> wins{};
  for (int seed = 1; seed <= 1000; ++seed) {
    CAPTURE(seed);
    Sessions sessions(seed, quick_match(seed % 8 == 0 ? 2 : 1));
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
    REQUIRE(Playback(parsed).verify().empty());
    const Replay sides_swapped = with_sides_swapped(parsed);
    REQUIRE(Playback(sides_swapped).verify().empty());
    matches_with_garbage += contains(text, ":garbage") || contains(text, "/garbage") ? 1 : 0;
    ++wins[guest.result()->winner.value_or(2)];
  }
  CHECK(matches_with_garbage > 500);
  CHECK(cuts > 500);
  CHECK(watched == 200);
  CHECK(std::min(wins[0], wins[1]) > 400);
}

TEST_CASE("at 300 ms with jitter nobody is_waiting, and a player sends under 1 kB a second") {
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
    for (const OnlineSession* session : {&sessions.host, &sessions.guest()}) {
      REQUIRE(session->result());
      CHECK(contains(session->result()->abort_reason, "down for a minute"));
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
    OnlineSession& leaver = seed % 2 == 0 ? sessions.host : sessions.guest();
    leaver.leave();
    sessions.run_for(1000);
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
        "cannot join there: eight are watching already");
}

TEST_CASE("a rejected client is sent the reason") {
  Sessions sessions;
  SUBCASE("a wrong code is rejected after a second") {
    const OnlineSession& guest = sessions.add_client("GUESS", PlayerSetup{.name = "Guest"});
    CHECK(sessions.run_until([&] { return guest.closed(); }) >= 1000);
    CHECK(guest.disconnect_reason() == "cannot join there: the code is wrong");
  }
  SUBCASE("a third player is rejected") {
    sessions.start_match();
    const OnlineSession& third = sessions.add_guest();
    sessions.run_until([&] { return third.closed(); });
    CHECK(contains(third.disconnect_reason(), "two players already"));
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
    OnlineSession guest(sessions.network.guest(), PlayerSetup{.name = "Guest"});
    guest.update(sessions.network.now);
    sessions.network.unaccepted.back()->write("blocks 7 refused version\n");
    guest.update(sessions.network.now);
    CHECK(contains(guest.disconnect_reason(),
                   "the host speaks version 7 of the protocol, and this copy version 1"));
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
      {"keys 100 5/left_wall 0/left*", "a move that cannot be made"},
      {"keys 100 5/garbage", "a move that cannot be made"},
      {"keys 100 5:drop", "out of turn"},
      {"keys 100 500/drop", "out of turn"},
      {"keys 100 5/forfeit", "out of turn"},
      {"keys 100 5/jump", "is not an input"},
      {too_many, "too fast"},
      {"keys 100\ncheck 0 1", "its game differs"},
      {"done time 1", "another end"},
      {"ping 0 99", "miscounts"},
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
  OnlineSession host(network.host(), quick_match(1), [] { return 1; });
  CHECK(contains(
      replay_messages(host, network, *network.connect(), "tests/golden/from-guest.protocol"),
      "/right_wall"));
  OnlineSession spectator(network.guest("CODE", true), std::nullopt);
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
