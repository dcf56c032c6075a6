// Tests of who is admitted to a session, and of the lobby, on a fake network with a fake clock.
#include <doctest/doctest.h>

#include "base/encoding.hpp"
#include "tests/online/sessions.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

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

TEST_CASE("two guests with the same long name are both seated, though it is cut in a character") {
  std::string name = "a";
  while (name.size() + 2 <= kMaxNameBytes) name += "\u0301";
  Sessions sessions(1, plain_match(), {.seats = 3});
  for (int i = 0; i < 2; ++i) sessions.add_client("CODE", PlayerSetup{.name = name});
  sessions.run_for(200);
  REQUIRE(sessions.guest().disconnect_reason() == "");
  const Setup& setup = sessions.guest().lobby()->setup;
  REQUIRE(setup.sides() == 3);
  CHECK(setup.name_of(2).ends_with(" 2"));
  CHECK(setup.name_of(2) == sessions.host.lobby()->setup.name_of(2));
}

TEST_CASE("a name from the other end is refused unless it is short, printable text") {
  CHECK(parse_seat_message(" 0 0 Zoë 名 #1 ").name == "Zoë 名 #1");
  for (const char* name : {"a\x1b[2J", "a\tseed 5", "\xff", "123456789012345678901", ""})
    CHECK_THROWS_AS(parse_seat_message("0 0 " + std::string(name)), Error);
}

}  // namespace
}  // namespace blocks
