// The protocol, without sockets and on a made-up clock.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/network.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

struct Sitting {
  explicit Sitting(std::uint64_t seed = 1, const Setup& setup = quick_match(1))
      : network(seed), host(network.host(), setup, [seed] { return seed; }) {}

  OnlineSession& add(const std::string& code, const std::optional<PlayerSetup>& self) {
    return *others.emplace_back(std::make_unique<OnlineSession>(network.guest(code, !self), self));
  }
  OnlineSession& add_guest() { return add("CODE", PlayerSetup{.name = "Guest"}); }
  OnlineSession& guest() { return *others.front(); }

  void step(Ms length) {
    network.now += length * kMillisecond;
    host.work(network.now);
    for (const auto& other : others) {
      if (other.get() != stopped) other->work(network.now);
    }
  }
  void pass(Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) step(20);
  }
  // Returns how long that took.
  Ms until(const std::function<bool()>& holds, Ms most = 400'000) {
    Ms passed = 0;
    for (; !holds() && passed < most; passed += 20) step(20);
    REQUIRE(holds());
    return passed;
  }

  void mash(Ms slowest) {
    for (OnlineSession* one : {&host, &guest()})
      one->on_start = [this, slowest](LiveMatch& live) {
        live.seat(0, std::make_unique<Masher>(network.random.next(), slowest));
      };
  }
  void begin() {
    if (others.empty()) add_guest();
    until([&] {
      host.set_ready(true);
      guest().set_ready(true);
      return host.match() && guest().match();
    });
  }

  Network network;
  OnlineSession host;
  std::vector<std::unique_ptr<OnlineSession>> others;
  const OnlineSession* stopped = nullptr;
};

Ms time_of(const OnlineSession& one) { return one.match()->shown().time(); }

Setup plain_match() { return make_setup({{"mode", "versus"}, {"player-name", "Host"}}); }

// A guest that says whatever a test likes, once the match has begun.
struct Impostor : Sitting {
  explicit Impostor(const Setup& setup = plain_match()) : Sitting(1, setup) {
    say("blocks 1 play CODE T 0\nseat 0 0 Guest");
    pass(100);
    host.set_ready(true);
    say("ready " + std::to_string(host.lobby()->revision));
    until([&] { return host.match() != nullptr; });
    pass(1400);
  }
  void say(const std::string& lines) const { stream->write(lines + "\n"); }

  StreamPtr stream = network.dial();
};

TEST_CASE("1,000 matches over links that delay, split and cut end with the same replay") {
  int arrivals = 0;
  int cuts = 0;
  int watched = 0;
  std::array<int, 2> wins{};
  for (int seed = 1; seed <= 1000; ++seed) {
    CAPTURE(seed);
    Sitting sitting(seed, quick_match(seed % 8 == 0 ? 2 : 1));
    Network& network = sitting.network;
    Random& random = network.random;
    network.delay = random.below(300);
    network.jitter = random.below(200);
    network.splits = true;
    OnlineSession& guest = sitting.add_guest();
    sitting.mash(10 + random.below(150));
    OnlineSession* watcher = seed % 5 == 0 ? &sitting.add("CODE", std::nullopt) : nullptr;
    if (watcher != nullptr) sitting.until([&] { return watcher->connected(); });
    sitting.begin();
    const auto done = [&] {
      return sitting.host.confirmed() && guest.confirmed() &&
             (watcher == nullptr || watcher->result());
    };
    for (int steps = 0; !done() && steps < 10'000; ++steps) {
      sitting.step(1 + random.below(90));
      if (random.below(150) != 0) continue;
      network.cut(random.below(4) == 0 ? Network::Cut::Silent : Network::Cut::Closing);
      ++cuts;
    }
    INFO(sitting.host.disconnect_reason(), guest.disconnect_reason());
    REQUIRE(done());
    const Replay& replay = sitting.host.result()->replay;
    const std::string text = format_replay(replay);
    REQUIRE(text == format_replay(guest.result()->replay));
    if (watcher != nullptr) REQUIRE(text == format_replay(watcher->result()->replay));
    watched += watcher != nullptr ? 1 : 0;
    const Replay read = parse_replay(text);
    REQUIRE(Playback(read).verify().empty());
    const Replay other_way = swapped(read);
    REQUIRE(Playback(other_way).verify().empty());
    arrivals += contains(text, ":garbage") || contains(text, "/garbage") ? 1 : 0;
    ++wins[guest.result()->winner.value_or(2)];
  }
  CHECK(arrivals > 500);
  CHECK(cuts > 500);
  CHECK(watched == 200);
  CHECK(std::min(wins[0], wins[1]) > 400);
}

TEST_CASE("at 300 ms with jitter nobody waits, and a player sends under 1 kB a second") {
  Setup setup = plain_match();
  setup.players[0] = {.kind = PlayerSetup::Kind::Bot, .level = 6, .name = "Host"};
  Sitting sitting(3, setup);
  sitting.network.delay = 100;
  sitting.network.jitter = 100;
  sitting.add("CODE", PlayerSetup{.kind = PlayerSetup::Kind::Bot, .level = 6, .name = "Guest"});
  sitting.begin();
  const Ms start = time_of(sitting.guest());
  sitting.pass(20'000);
  CHECK(time_of(sitting.guest()) == start + 20'000);
  CHECK(sitting.guest().match()->shown().total(1).pieces > 20);
  CHECK(sitting.network.pipes[0]->bytes < 20 * 1000);
  CHECK(std::abs(sitting.host.round_trip().value_or(0) - 320 * kMillisecond) <= 120 * kMillisecond);
}

TEST_CASE("the first to top out by game time loses, whoever hears of it first") {
  const auto winner = [](Ms host_out, Ms guest_out) {
    Setup setup = quick_match(1);
    setup.online = true;
    setup.start.board = parse_board(*setup.rules, tower("#########.", 20).joined());
    Lockstep lockstep(setup);
    lockstep.add({guest_out, 1, Action::HardDrop});
    lockstep.confirm_until(1, 1000);
    lockstep.advance_to(1000);
    REQUIRE(!lockstep.match().round_over());
    lockstep.add({host_out, 0, Action::HardDrop});
    lockstep.confirm_until(0, 1000);
    lockstep.advance_to(1000);
    REQUIRE(lockstep.match().round_over());
    return lockstep.match().wins(0) - lockstep.match().wins(1);
  };
  CHECK(winner(100, 101) == -1);
  CHECK(winner(101, 100) == 1);
  CHECK(winner(100, 100) == 0);
}

TEST_CASE("a player's own well is not wound back when the round turns out to be over") {
  Sitting sitting(1, quick_match(2));
  sitting.network.delay = 400;
  sitting.begin();
  sitting.pass(1700);
  LiveMatch& host = *sitting.host.match()->live();
  LiveMatch& guest = *sitting.guest().match()->live();
  while (!guest.match().game().over()) guest.press(0, Action::HardDrop, Stroke::Press);
  sitting.pass(200);
  REQUIRE(host.press(0, Action::HardDrop, Stroke::Press));
  const Board board = host.match().game().engine().board();
  sitting.until([&] { return host.match().round_over(); });
  CHECK(host.match().won_round(0));
  CHECK(host.match().game().engine().board() == board);
  CHECK(host.match().game().engine().pieces() == 1);
  CHECK(sitting.host.match()->lockstep()->match().game(0).engine().pieces() == 0);
}

TEST_CASE("a silent link shows within 2 s, and play goes on from where it was") {
  Sitting sitting(1, plain_match());
  sitting.network.delay = 150;
  sitting.begin();
  sitting.pass(5000);
  sitting.network.down = true;
  sitting.network.cut(Network::Cut::Silent);
  const auto waits = [](const OnlineSession& one) {
    return one.link_down() && one.match()->waiting() == OnlineMatch::Waiting::ForThem;
  };
  CHECK(sitting.until([&] { return waits(sitting.host) && waits(sitting.guest()); }) < 2000);
  const Ms stopped = time_of(sitting.guest());
  SUBCASE("after 55 s") {
    sitting.pass(55'000);
    CHECK(time_of(sitting.guest()) == stopped);
    sitting.network.down = false;
    CHECK(sitting.until([&] { return time_of(sitting.guest()) > stopped; }) < 2500);
    CHECK(time_of(sitting.guest()) < stopped + 100);
    const Ms resumed = time_of(sitting.guest());
    sitting.pass(5000);
    CHECK(time_of(sitting.guest()) == resumed + 5000);
  }
  SUBCASE("but not after a minute, when the replay is kept") {
    sitting.pass(60'000);
    for (const OnlineSession* one : {&sitting.host, &sitting.guest()}) {
      REQUIRE(one->result());
      CHECK(contains(one->result()->abort_reason, "down for a minute"));
      CHECK(!one->result()->winner);
      CHECK(one->result()->replay.duration > 3000);
      CHECK(Playback(one->result()->replay).verify().empty());
    }
    CHECK((sitting.guest().closed() && !sitting.host.closed()));
  }
}

TEST_CASE("leaving forfeits, at the same moment in both replays") {
  for (int seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Sitting sitting(seed, quick_match(9));
    sitting.network.delay = sitting.network.random.below(200);
    sitting.add_guest();
    const OnlineSession& watcher = sitting.add("CODE", std::nullopt);
    sitting.mash(100);
    sitting.begin();
    sitting.pass(2000 + sitting.network.random.below(6000));
    (seed % 2 == 0 ? sitting.host : sitting.guest()).leave();
    sitting.pass(1000);
    const std::string text = format_replay(sitting.host.result()->replay);
    CHECK(text == format_replay(sitting.guest().result()->replay));
    CHECK(text == format_replay(watcher.result()->replay));
    CHECK(sitting.host.result()->winner == 1 - seed % 2);
    const Replay read = parse_replay(text);
    Playback playback(read);
    CHECK(playback.verify().empty());
    CHECK(playback.match().wins(1 - seed % 2) == 9);
  }
}

TEST_CASE("a pause stops both players, and each has a minute of them") {
  Sitting sitting(1, plain_match());
  sitting.begin();
  const OnlineSession& watcher = sitting.add("CODE", std::nullopt);
  sitting.pass(2000);
  CHECK(watcher.match()->waiting() == OnlineMatch::Waiting::No);
  sitting.guest().match()->pause(true);
  sitting.pass(200);
  const Ms stopped = time_of(sitting.host);
  CHECK(sitting.host.match()->waiting() == OnlineMatch::Waiting::TheirPause);
  sitting.pass(59'000);
  CHECK(watcher.match()->waiting() == OnlineMatch::Waiting::ForThem);
  CHECK(time_of(sitting.host) == stopped);
  sitting.pass(3000);
  sitting.guest().match()->pause(true);
  sitting.pass(1000);
  CHECK(time_of(sitting.host) > stopped + 2000);
  CHECK(std::abs(time_of(sitting.host) - time_of(sitting.guest())) < 200);
}

TEST_CASE("a rematch needs both, and a change of terms needs both again") {
  Sitting sitting;
  OnlineSession& guest = sitting.add("CODE", PlayerSetup{.name = "host"});
  sitting.mash(30);
  sitting.pass(200);
  guest.set_ready(true);
  sitting.host.set_rules(*sitting.host.lobby()->setup.rules, 2);
  sitting.host.set_ready(true);
  sitting.pass(500);
  CHECK((!sitting.host.match() && !guest.ready(1) && guest.ready(0)));
  guest.set_handicap(3);
  sitting.pass(200);
  CHECK(!guest.ready(0));
  sitting.begin();
  const Match& shown = guest.match()->shown();
  CHECK(shown.setup().name_of(0) == "host 2");
  CHECK(shown.game(0).engine().board()[kRows - 12] != Board::value_type{});
  CHECK(shown.game(1).engine().board()[kRows - 10] == Board::value_type{});
  sitting.until([&] { return guest.result() && sitting.host.result(); });
  guest.set_ready(true);
  sitting.pass(500);
  CHECK(!guest.match());
  sitting.host.set_ready(true);
  sitting.pass(100);
  CHECK(guest.match());
}

TEST_CASE("eight spectators catch up late, and a stopped one holds nobody up") {
  Sitting sitting(2, quick_match(30));
  sitting.add_guest();
  sitting.mash(20);
  sitting.begin();
  sitting.stopped = &sitting.add("CODE", std::nullopt);
  sitting.others.back()->work(sitting.network.now);
  sitting.pass(40'000);
  for (int i = 0; i < 8; ++i) sitting.add("CODE", std::nullopt);
  const Ms before = time_of(sitting.host);
  sitting.pass(2000);
  CHECK(time_of(sitting.host) == before + 2000);
  CHECK(sitting.host.spectators() == 8);
  CHECK(time_of(*sitting.others[8]) > before + 1400);
  CHECK(sitting.others[9]->disconnect_reason() == "cannot join there: eight are watching already");
}

TEST_CASE("callers who do not belong are told why") {
  Sitting sitting;
  SUBCASE("a wrong code, after a second") {
    const OnlineSession& guest = sitting.add("GUESS", PlayerSetup{.name = "Guest"});
    CHECK(sitting.until([&] { return guest.closed(); }) >= 1000);
    CHECK(guest.disconnect_reason() == "cannot join there: the code is wrong");
  }
  SUBCASE("a third player") {
    sitting.begin();
    const OnlineSession& third = sitting.add_guest();
    sitting.until([&] { return third.closed(); });
    CHECK(contains(third.disconnect_reason(), "two players already"));
    CHECK(sitting.host.match());
  }
  SUBCASE("but one may take the place of a guest who has vanished from the lobby") {
    sitting.stopped = &sitting.add_guest();
    sitting.guest().work(sitting.network.now);
    sitting.pass(2000);
    const OnlineSession& again = sitting.add_guest();
    sitting.pass(200);
    CHECK(again.lobby()->has_guest);
  }
  SUBCASE("another version") {
    const StreamPtr caller = sitting.network.dial();
    caller->write("blocks 7 anything\n");
    sitting.pass(1100);
    CHECK(caller->read() == "blocks 1 refused version\n");
    OnlineSession guest(sitting.network.guest(), PlayerSetup{.name = "Guest"});
    guest.work(sitting.network.now);
    sitting.network.at_the_door.back()->write("blocks 7 refused version\n");
    guest.work(sitting.network.now);
    CHECK(contains(guest.disconnect_reason(),
                   "the host speaks version 7 of the protocol, and this copy version 1"));
  }
}

TEST_CASE("guesses are heard at fifty a second, and no crowd keeps the guest out") {
  Sitting sitting(1, plain_match());
  std::vector<StreamPtr> crowd;
  const auto gather = [&] {
    for (int i = 0; i < 120; ++i) {
      const std::array<std::string, 4> words = {
          "", "blocks 1 play GUESS T 0\n", "GET / HTTP/1.1\r\n\r\n", std::string(100'000, 'x')};
      crowd.push_back(sitting.network.dial());
      if (i % 4 != 0) crowd.back()->write(words[i % 4]);
    }
  };
  gather();
  const OnlineSession& guest = sitting.add_guest();
  const Ms waited = sitting.until([&] { return guest.connected(); });
  CHECK((waited >= 60 * 20 && waited < 3000));
  sitting.begin();
  gather();
  const Ms before = time_of(sitting.host);
  sitting.pass(5000);
  CHECK(time_of(sitting.host) == before + 5000);
}

TEST_CASE("a guest who breaks the rules ends the match with a message, and the host waits on") {
  std::string too_many = "keys 100";
  for (int i = 0; i <= Lockstep::kMaxInputsASecond; ++i) too_many += " 0/cw";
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
  for (const auto& one : cases) {
    CAPTURE(one.first);
    Impostor sitting;
    sitting.say(one.first);
    sitting.pass(400);
    CHECK((!sitting.host.match() && !sitting.host.closed()));
    CHECK(contains(sitting.host.disconnect_reason(), one.second));
  }
}

TEST_CASE("a guest cannot ignore garbage, or stall for ever") {
  Impostor sitting(quick_match(1));
  LiveMatch& live = *sitting.host.match()->live();
  for (const Action key : {Action::Clockwise, Action::RightWall, Action::HardDrop})
    live.press(0, key, Stroke::Press);
  std::string line;
  std::string expected;
  SUBCASE("garbage") { line = "keys 100", expected = "ignored an attack"; }
  SUBCASE("a pause") { line = "pause", expected = "waiting too long"; }
  SUBCASE("a crawl") { line = "keys 1", expected = "waiting too long"; }
  for (int i = 0; i < 3200 && sitting.host.match(); ++i) {
    sitting.say(line);
    sitting.pass(100);
  }
  CHECK(contains(sitting.host.disconnect_reason(), expected));
}

TEST_CASE("what version 1 of the protocol said is still understood") {
  const std::string golden = contents_of("tests/golden/online.replay");
  CHECK(Playback(parse_replay(golden)).verify().empty());
  const auto heard_by = [](OnlineSession& online, Network& network, Stream& peer,
                           const char* file) {
    const std::string text = contents_of(file);
    for (const std::string_view line : split(text, '\n')) {
      online.set_ready(true);
      peer.write(std::string(line) + "\n");
      for (int i = 0; i < 5; ++i) online.work(network.now += 20 * kMillisecond);
    }
    return online.result() ? format_replay(online.result()->replay) : online.disconnect_reason();
  };
  Network network;
  OnlineSession host(network.host(), quick_match(1), [] { return 1; });
  CHECK(contains(heard_by(host, network, *network.dial(), "tests/golden/from-guest.protocol"),
                 "/right_wall"));
  OnlineSession watcher(network.guest("CODE", true), std::nullopt);
  watcher.work(network.now);
  CHECK(heard_by(watcher, network, *network.at_the_door.back(),
                 "tests/golden/from-host.protocol") == golden);
}

TEST_CASE("a name from the other end is text, or is refused") {
  CHECK(parse_seat(" 0 0 Zoë 名 #1 ").name == "Zoë 名 #1");
  for (const char* name : {"a\x1b[2J", "a\tseed 5", "\xff", "123456789012345678901", ""})
    CHECK_THROWS_AS(parse_seat("0 0 " + std::string(name)), Error);
}

}  // namespace
}  // namespace blocks
