// Tests that the released versions of the protocol, and their replays, keep working.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "tests/online/sessions.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// Sends a recorded session to `online` from its peer, at ten lines a second. Returns the replay
// that results, or else why there is none.
std::string replay_messages(OnlineSession& online, FakeNetwork& network, Stream& peer,
                            const char* file) {
  const std::string text = file_contents(file);
  for (const std::string_view line : split(text, '\n')) {
    online.set_ready(true);
    peer.write(std::string(line) + "\n");
    for (int i = 0; i < 5; ++i) online.update(network.now += 20 * kMillisecond);
  }
  return online.result() ? replay_text(online) : online.disconnect_reason();
}

TEST_CASE("a peer of release 2 gets a forfeit that it knows, once it has acknowledged") {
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

TEST_CASE("a peer of release 2 that leaves without a forfeit gives no winner") {
  ScriptedGuest sessions;
  sessions.send("keys 150");
  sessions.run_for(200);
  sessions.send("bye");
  sessions.run_for(100);
  REQUIRE(sessions.host.result());
  CHECK(winner_at(sessions.host) == kNobody);
}

TEST_CASE("recorded sessions of protocol version 1 are still understood") {
  const std::string golden = file_contents("tests/golden/online.replay");
  CHECK(Playback(parse_replay(golden)).verify().empty());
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

// In the first round, quads of the host and the first guest cross. The second guest then falls
// silent and is put out, and plays again in the second round.
TEST_CASE("the golden replay of a room still gives its result") {
  const std::string golden = file_contents("tests/golden/room.replay");
  Replay replay = parse_replay(golden);
  CHECK(format_replay(replay) == golden);
  Playback playback(replay);
  const Match& match = playback.match();
  playback.seek(1200);
  for (const int side : {kHostSide, kGuestSide}) {
    CHECK(match.total(side).attack == 4);
    CHECK(match.last_attacker(side) == 1 - side);
    CHECK(match.game(side).incoming().rows() == 0);
  }
  playback.seek(3000);
  CHECK(match.game(2).ending() == Ending::Left);
  CHECK(playback.verify() == "");
  CHECK(match.wins(kHostSide) == 2);
  CHECK(match.game(2).ending() == Ending::ToppedOut);

  replay.setup.crossing_cancels = false;
  CHECK(Playback(replay).verify() != "");
}

// The two recordings of a room are the second guest's connection in the match of room.replay. They
// leave out pings, whose counts depend on how often the other end sends.
TEST_CASE("a guest and a spectator still understand the recorded host of a room") {
  for (const bool watching : {false, true}) {
    FakeNetwork network;
    std::optional<PlayerSetup> player;
    if (!watching) player = PlayerSetup{.name = "Guest"};
    GuestSession client(network.guest("CODE", watching), player);
    client.update(network.now);
    REQUIRE(replay_messages(client, network, *network.unaccepted.back(),
                            "tests/golden/from-room-host.protocol") ==
            file_contents("tests/golden/room.replay"));
    CHECK(client.result_confirmed());
    CHECK(client.result()->side == (watching ? std::nullopt : std::optional(2)));
    CHECK(client.lobby()->seats == 4);
    CHECK(client.lobby()->wins(kHostSide) == 1);
    CHECK(client.disconnect_reason() == "Host has left");
  }
}

// This recording ends where the guest fell silent.
TEST_CASE("a host still understands the recorded guest of a room, and puts it out") {
  Sessions room(1, quick_match(2), {.seats = 4});
  room.add_client("CODE", PlayerSetup{.name = "Ann"});
  room.run_for(100);
  const StreamPtr peer = room.network.connect();
  const std::string text = file_contents("tests/golden/from-room-guest.protocol");
  for (const std::string_view line : split(trimmed(text), '\n')) {
    peer->write(std::string(line) + "\n");
    room.run_for(100);
    if (line.starts_with("ready")) room.start_match();
  }
  room.run_for(5000);
  CHECK(room.host.disconnect_reason() == "");
  REQUIRE(room.host.match());

  const auto inputs_in_first_round = [](Replay replay) {
    constexpr Ms kFirstRoundEnd = 6000;
    std::erase_if(replay.inputs, [](const Input& input) {
      return input.side != 2 || input.time > kFirstRoundEnd;
    });
    return replay.inputs;
  };
  const std::vector<Input> played = inputs_in_first_round(room.host.match()->lockstep()->replay());
  REQUIRE(played == inputs_in_first_round(parse_replay(file_contents("tests/golden/room.replay"))));
  CHECK(played.back().kind == Input::Kind::Forfeit);
}

TEST_CASE("release 2 is offered only what it can read, and is otherwise told to update") {
  const auto reply_to = [](Sessions& sessions, const std::string& lines) {
    const StreamPtr old = sessions.network.connect();
    old->write(lines);
    sessions.run_for(1100);
    return old->read();
  };
  const std::string player = "blocks 1 play CODE OLD 0\nseat 0 0 Old\n";
  const std::string spectator = "blocks 1 watch CODE OLD 0\n";
  const std::string refusal = "blocks 2 refused version\n";
  Sessions sessions;
  SUBCASE("a match of two") {
    CHECK(contains(reply_to(sessions, player), "terms 2 1 0 0 blocks replay 2\t"));
    CHECK(!sessions.host.can_offer(rules_named("league")));
    CHECK(sessions.host.can_offer(rules_named("modern")));
  }
  SUBCASE("a spectator in the lobby") {
    sessions.add_guest();
    sessions.run_for(200);
    CHECK(sessions.host.lobby()->setup.crossing_cancels);
    CHECK(contains(reply_to(sessions, spectator), "blocks replay 2\t"));
    CHECK(!sessions.guest().lobby()->setup.crossing_cancels);
  }
  SUBCASE("a spectator of a match in which attacks cancel") {
    sessions.start_match();
    CHECK(reply_to(sessions, spectator) == refusal);
  }
  SUBCASE("newer rules") {
    sessions.host.set_rules(rules_named("nes"), 1);
    CHECK(reply_to(sessions, player) == refusal);
  }
  SUBCASE("a room") {
    Sessions room(1, plain_match(), {.seats = 4});
    CHECK(reply_to(room, player) == refusal);
  }
}

}  // namespace
}  // namespace blocks
