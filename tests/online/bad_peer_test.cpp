// Tests in which the other end of a match of two breaks the protocol or its limits.
#include <doctest/doctest.h>

#include "tests/online/sessions.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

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

}  // namespace
}  // namespace blocks
