// Tests of rooms, on a fake network with a fake clock.
#include <doctest/doctest.h>

#include "cli/options.hpp"
#include "formats/playback.hpp"
#include "tests/online/sessions.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

Setup plain_rounds(int rounds) {
  Setup setup = plain_match();
  setup.rounds = rounds;
  return setup;
}

// A room whose guests have all been seated. Each guest's side is also its number on the network.
struct Room : Sessions {
  explicit Room(int guests = 3, const Setup& setup = plain_rounds(2),
                const RoomOptions& room = {.seats = 4}, std::uint64_t seed = 1)
      : Sessions(seed, setup, room) {
    for (int i = 0; i < guests; ++i) seat_guest();
  }

  OnlineSession& seat_guest() {
    OnlineSession& added = add_guest();
    run_until([&] { return added.lobby().has_value(); });
    return added;
  }
  OnlineSession& at(int side) { return *players()[side]; }
  const Match& confirmed() const { return host.match()->lockstep()->match(); }

  void unplug(int side) {
    network.unreachable.insert(side);
    network.cut_client(side, FakeNetwork::Cut::Silent);
  }
  // Every player who is still playing tops out, except for the winner.
  void let_win(int winner) {
    for (OnlineSession* player : players()) {
      const bool playing = player->match() && player->match()->displayed_match().is_playing(0);
      if (playing && player != &at(winner)) top_out(*player);
    }
  }
  void check_same_replay() {
    REQUIRE(host.result());
    CHECK(Playback(host.result()->replay).verify().empty());
    for (const auto& client : clients) CHECK(replay_text(*client) == replay_text(host));
  }
};

TEST_CASE("rooms over links that delay, split, cut and die end with the same replay at every end") {
  int put_out = 0;
  int back_again = 0;
  int with_garbage = 0;
  std::set<int> winners;
  for (int seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    const int guests = 2 + seed % 5;
    const int rounds = seed % 3 == 0 ? 2 : 1;
    const RoomOptions options{.seats = kMaxSides, .bots = std::vector(seed % 10 == 0 ? 1 : 0, 1)};
    Room room(guests, seed % 7 == 0 ? surge_match(rounds) : quick_match(rounds), options, seed);
    FakeNetwork& network = room.network;
    Random& random = network.random;
    if (seed % 4 == 0) room.add_client("CODE", std::nullopt);
    room.run_for(100);
    network.delay = random.below(200);
    network.jitter = random.below(200);
    network.extra_delay[1] = random.below(400);
    network.splits = true;
    room.use_mashers(30 + random.below(400));
    room.start_match();
    const auto done = [&] {
      return room.host.result_confirmed() &&
             std::all_of(room.clients.begin(), room.clients.end(),
                         [](const auto& client) { return client->result_confirmed(); });
    };
    for (int steps = 0; !done() && steps < 10'000; ++steps) {
      room.step(1 + random.below(90));
      const int victim = 1 + random.below(guests);
      if (random.below(100) == 0) network.cut_client(victim, FakeNetwork::Cut::Closing);
      if (random.below(100) == 0) room.unplug(victim);
      if (random.below(300) == 0) room.frozen = &room.at(victim);
      if (random.below(600) == 0) network.stall(random.below(5000));
      if (random.below(80) != 0) continue;
      network.unreachable.clear();
      room.frozen = nullptr;
    }
    REQUIRE(room.host.disconnect_reason() == "");
    for (const auto& client : room.clients) REQUIRE(client->disconnect_reason() == "");
    REQUIRE(done());
    room.check_same_replay();

    const Replay replay = parse_replay(replay_text(room.host));
    const Replay rotated = with_side_first(replay, guests);
    REQUIRE(Playback(rotated).verify().empty());
    std::set<int> forfeited;
    for (const Input& input : replay.inputs) {
      if (input.kind == Input::Kind::Forfeit) forfeited.insert(input.side);
      if (input.kind == Input::Kind::Key && forfeited.erase(input.side) > 0) ++back_again;
    }
    put_out += contains(replay_text(room.host), "forfeit") ? 1 : 0;
    with_garbage += contains(replay_text(room.host), "garbage") ? 1 : 0;
    winners.insert(winner_at(room.host));
  }
  CHECK(put_out > 15);
  CHECK(back_again > 5);
  CHECK(with_garbage > 45);
  CHECK(winners.size() > 4);
  CHECK(!winners.contains(kNobody));
}

TEST_CASE_FIXTURE(Room,
                  "a silent player is out of the round and back for the next, and nobody waits") {
  network.delay = 100;
  start_match();
  run_for(3000);
  unplug(3);
  const std::array<Ms, 2> before = {time_of(host), time_of(at(1))};
  CHECK(run_until([&] { return confirmed().game(3).over(); }) > 2500);
  CHECK(confirmed().game(3).ending() == Ending::Left);
  const Ms passed = time_of(host) - before[0];
  CHECK(passed < 3200);
  run_for(8000);
  CHECK(time_of(host) == before[0] + passed + 8000);
  CHECK(time_of(at(1)) == before[1] + passed + 8000);

  SUBCASE("the link comes back in the same round") {}
  SUBCASE("the link comes back a round later") {
    let_win(1);
    run_until([&] { return confirmed().round() == 1 && confirmed().round_time() > 500; });
    CHECK(confirmed().out_time(3) == 0);
  }
  network.unreachable.clear();
  run_for(2000);
  const int round = confirmed().round();
  CHECK(at(3).match()->displayed_match().game().ending() == Ending::Left);
  CHECK(std::abs(time_of(at(3)) - time_of(at(1))) < 100);
  let_win(0);
  run_until([&] { return confirmed().round() > round && confirmed().round_time() > 500; });
  REQUIRE(at(3).match()->live()->press(0, Action::HardDrop, Stroke::Press));
  run_for(500);
  CHECK(confirmed().game(3).engine().pieces() == 1);
  let_win(0);
  run_for(1000);
  check_same_replay();
}

TEST_CASE_FIXTURE(Room, "a link that is cut briefly costs nothing") {
  network.delay = 100;
  start_match();
  run_for(3000);
  network.unreachable.insert(2);
  network.cut_client(2, FakeNetwork::Cut::Closing);
  const Ms before = time_of(at(2));
  run_for(1000);
  network.unreachable.clear();
  run_for(5000);
  CHECK(confirmed().is_playing(2));
  CHECK(time_of(at(2)) == before + 6000);
}

TEST_CASE_FIXTURE(Room, "a host whose own link is down puts nobody out") {
  start_match();
  run_for(3000);
  network.down = true;
  network.cut(FakeNetwork::Cut::Silent);
  run_for(20'000);
  network.down = false;
  const Ms stop_time = time_of(host);
  run_for(6000);
  CHECK(time_of(host) > stop_time + 4000);
  for (int side = 0; side < 4; ++side) CHECK(confirmed().is_playing(side));
}

TEST_CASE_FIXTURE(Room, "if the host goes, every end keeps its replay") {
  network.delay = 100;
  add_client("CODE", std::nullopt);
  start_match();
  run_for(4000);
  SUBCASE("it quits") {
    host.leave();
    run_for(500);
    check_same_replay();
    CHECK(guest().disconnect_reason() == "Host has left");
  }
  SUBCASE("it vanishes") {
    network.down = true;
    network.cut(FakeNetwork::Cut::Silent);
    run_for(62'000);
  }
  for (const auto& client : clients) {
    REQUIRE(client->result());
    CHECK(client->closed());
    CHECK(winner_at(*client) == kNobody);
    CHECK(client->result()->replay.duration > 2000);
    CHECK(Playback(client->result()->replay).verify().empty());
  }
}

TEST_CASE_FIXTURE(Room, "the others play on when a guest quits or breaks the rules") {
  start_match();
  run_for(3000);
  const Ms before = time_of(at(1));
  std::string reason = "Guest 3 has left";
  SUBCASE("it quits") { at(3).leave(); }
  SUBCASE("it makes an impossible move") {
    network.pipes[4]->in_transit.push_back({network.now, "keys 100 50/4/garbage\n"});
    reason = "Guest 3's game caused an error: it made an impossible move";
  }
  run_for(1000);
  CHECK(host.disconnect_reason() == reason);
  CHECK(confirmed().game(3).ending() == Ending::Left);
  CHECK(time_of(at(1)) == before + 1000);
  REQUIRE(at(3).result());
  clients.pop_back();
  let_win(2);
  run_for(7000);
  let_win(2);
  run_for(1000);
  CHECK(winner_at(host) == 2);
  check_same_replay();
}

TEST_CASE_FIXTURE(Room, "the others play on when a guest quits at the limit on its inputs") {
  start_match();
  run_for(2400);
  frozen = &at(3);
  std::string batch = "keys 100";
  for (int i = 0; i < Lockstep::kMaxInputsPerSecond; ++i) batch += " 0/4/cw";
  for (const std::string& line : {batch, std::string("bye")}) {
    network.pipes[4]->in_transit.push_back({network.now, line + "\n"});
    run_for(300);
  }
  REQUIRE(confirmed().total(3).keys == Lockstep::kMaxInputsPerSecond);
  CHECK(at(1).disconnect_reason() == "");
  REQUIRE(at(1).match());
  CHECK(at(1).match()->lockstep()->match().game(3).ending() == Ending::Left);
}

TEST_CASE("people join a room between matches, bots make way for them, and the tally is kept") {
  Room room(1, plain_rounds(1), {.seats = 4, .bots = {1, 1}});
  const auto names = [&] {
    std::string text;
    for (const PlayerSetup& player : room.guest().lobby()->setup.players) text += player.name + ",";
    return text;
  };
  CHECK(names() == "Host,Guest,BOT 1A,BOT 1B,");
  room.start_match();
  room.run_for(9000);
  CHECK(room.confirmed().game(3).engine().pieces() > 1);
  CHECK(room.confirmed().game(2).hash() != room.confirmed().game(3).hash());

  const OnlineSession& newcomer = room.seat_guest();
  room.run_for(200);
  REQUIRE(newcomer.match());
  CHECK(!newcomer.match()->side());
  room.host.leave_match();
  room.run_for(200);
  room.check_same_replay();
  CHECK(names() == "Host,Guest,Guest 2,BOT 1A,");

  room.seat_guest();
  const OnlineSession& fifth = room.add_guest();
  room.run_until([&] { return fifth.closed(); });
  CHECK(contains(fifth.disconnect_reason(), "the room is full"));
  room.clients.pop_back();
  for (const int winner : {2, 0, 2}) {
    room.start_match();
    room.run_for(1500);
    room.let_win(winner);
    room.run_for(1000);
    room.check_same_replay();
  }
  CHECK(room.guest().lobby()->wins(2) == 2);
  CHECK(room.guest().lobby()->wins(0) == 1);

  // Two who are left in a room play as any two do.
  room.at(1).leave();
  room.at(3).leave();
  room.clients.erase(room.clients.begin());
  room.clients.pop_back();
  room.host.set_bots({});
  room.start_match();
  room.run_for(1500);
  CHECK(room.guest().match()->is_duel());
  room.let_win(0);
  room.run_for(1000);
  room.check_same_replay();
  CHECK(room.guest().lobby()->wins(0) == 2);
}

TEST_CASE_FIXTURE(Room, "a guest who is silent in the lobby does not hold up the next match") {
  unplug(1);
  run_until(
      [&] {
        for (OnlineSession* player : players()) player->set_ready(true);
        return host.match() != nullptr;
      },
      6000);
  CHECK(confirmed().sides() == 3);
  network.unreachable.clear();
  run_for(3000);
  REQUIRE(at(1).match());
  CHECK(!at(1).match()->side());
  CHECK(host.lobby()->setup.sides() == 4);
}

TEST_CASE("the flags of a room are checked") {
  const CommandLine line = parse_command_line({"host", "--players", "5", "--opponent", "3, 5"});
  CHECK(line.connection.room.seats == 5);
  CHECK(line.connection.room.bots == std::vector{3, 5});
  CHECK(line.setup.rounds == 1);
  CHECK(parse_command_line({"host", "--players", "2"}).setup.rounds == 2);
  CHECK_THROWS_AS(parse_command_line({"host", "--players", "9"}), Error);
  CHECK_THROWS_AS(parse_command_line({"host", "--players", "4", "--opponent", "human"}), Error);
  CHECK_THROWS_WITH(parse_command_line({"host", "--opponent", "3,5"}),
                    "--opponent: you, a friend and the bots need --players 4");
}

}  // namespace
}  // namespace blocks
