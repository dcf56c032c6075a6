// Online play over real sockets, all on loopback: its screens, and then the real program.
#include <doctest/doctest.h>

#include <csignal>

#include "tests/support/network.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

constexpr const char* kFriends = ".local/share/blocks/friends";
const std::string kHosting = "host --listen 127.0.0.1 --port 0 --code abc ";

// The address in the line that a host offers.
std::string address_in(std::string_view text) {
  text.remove_prefix(text.find("blocks join ") + std::string_view("blocks join").size());
  std::string address(take_word(text));
  std::erase(address, '\'');
  return address;
}

struct Pair : Scratch {
  void pass(Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) {
      host.wait(20);
      if (!guest_stopped) guest.wait(20);
    }
  }
  bool both_show(std::string_view text) const { return host.shows(text) && guest.shows(text); }
  void tap(Rig& rig, std::string_view key) {
    rig.send(key);
    pass(200);
  }
  void begin() {
    pass(600);
    tap(host, kEnterKey);
    tap(guest, kEnterKey);
    pass(1400);
  }

  Rig host{kHosting + "--rounds 1 --name Ann"};
  Rig guest{"join " + address_in(host.screen()) + " --code ABC --name Bo --handicap 2"};
  bool guest_stopped = false;
};

TEST_CASE_FIXTURE(Pair, "two meet in a lobby, play, keep one replay and a record, and go again") {
  pass(600);
  for (const char* text : {"Ann", "Bo", "guideline", "First to", "2 rows of garbage", " ms"})
    CHECK_MESSAGE(both_show(text), text);
  begin();
  CHECK(both_show("round trip"));
  for (int i = 0; i < 30 && !guest.shows("Ann WINS"); ++i) tap(guest, " ");
  pass(2000);
  CHECK(both_show("Ann WINS 1-0"));
  CHECK((host.shows("1 won, 0 lost") && guest.shows("0 won, 1 lost")));
  CHECK((contains(read(kFriends), "friend 1 0 Bo\n") &&
         contains(read(kFriends), "friend 0 1 Ann\n")));
  REQUIRE(files(kReplays).size() == 2);
  CHECK(read(files(kReplays)[0]) == read(files(kReplays)[1]));
  tap(guest, "r");
  CHECK(host.shows("Bo wants a rematch"));
  tap(host, "r");
  CHECK(both_show("NEXT"));
}

TEST_CASE_FIXTURE(Pair, "what stops an online match, and what does not") {
  begin();
  SUBCASE("a pause, a small window and Ctrl-Z stop both") {
    SUBCASE("p") { guest.send("p"); }
    SUBCASE("window") { guest.resize({20, 8}); }
    SUBCASE("Ctrl-Z") { guest.send("\x1a"); }
    pass(300);
    CHECK((host.shows("PAUSED") && host.shows("Waiting for Bo")));
    guest.resize({});
    tap(guest, "p");
    pass(1200);
    CHECK(!host.shows("Waiting"));
  }
  SUBCASE("losing the focus does not") {
    tap(guest, "\x1b[O");
    CHECK((!host.shows("PAUSED") && !guest.shows("PAUSED")));
  }
  SUBCASE("silence does, within 2 s") {
    guest_stopped = true;
    pass(1900);
    CHECK(host.shows("THE LINK IS DOWN"));
    tap(host, "l");
    CHECK(host.shows("no winner"));
    CHECK((files(kReplays).size() == 1 && read(kFriends).empty()));
  }
  SUBCASE("quitting forfeits") {
    tap(guest, "q");
    pass(500);
    CHECK((host.shows("Ann WINS") && host.shows("Bo has left")));
    CHECK(contains(read(files(kReplays).at(0)), "/forfeit"));
  }
}

TEST_CASE_FIXTURE(Scratch,
                  "Online on the title hosts, and takes a pasted line but not its command") {
  Rig host("--listen 127.0.0.1 --port 0");
  Rig guest("--name Bo");
  for (Rig* rig : {&host, &guest}) {
    REQUIRE(rig->select("Online"));
    rig->tap({kEnterKey});
  }
  host.tap({kEnterKey});
  guest.send("\x1b[200~blocks join " + host.beside("blocks join", 3) + " --via 'touch " +
             path("ran") + "'\x1b[201~");
  guest.tap({kEnterKey});
  for (int i = 0; i < 50; ++i) (i % 2 == 0 ? host : guest).wait(20);
  CHECK((host.shows("Bo") && guest.shows("Round trip")));
  CHECK(!is_regular_file(path("ran")));
}

TEST_CASE("the record against friends keeps opening, with lines that it cannot read") {
  const std::string golden = contents_of("tests/golden/friends");
  CHECK(Friends::parse(golden).format() == golden);
  CHECK(Friends::parse(golden).record_against("Zoë McQueen #1").won == 3);
  CHECK(contains(Friends::parse(golden + "foe 1\n").format(), "foe 1\n"));
  CHECK_THROWS_AS(Friends::parse("blocks friends 2\n"), TooNew);
}

TEST_CASE("addresses are read and written alike") {
  for (const char* text : {"example.org", "a.b:1", "::1", "[::1]:9", "10.0.0.1:65535"})
    CHECK(Address::parse(text).text() == text);
  for (const char* text : {"", ":9", "a:0", "a:x", "me@a", "a b", "[::1]:"})
    CHECK_THROWS_AS(Address::parse(text), Error);
}

bool can_listen_on(const std::string& address) try {
  return Listener(address, 0).address().port > 0;
} catch (const Error&) {
  return false;
}

TEST_CASE_FIXTURE(Scratch, "bots meet by address, by name and through a command") {
  std::string listen = "127.0.0.1";
  std::string to = "ADDRESS";
  SUBCASE("IPv6") { listen = can_listen_on("::1") ? "::1" : listen; }
  SUBCASE("a name") { to = "localhost:PORT"; }
  SUBCASE("a command") {
    to = "anywhere --via \"bash -c 'exec 3<>/dev/tcp/127.0.0.1/PORT; cat <&3 & cat >&3'\"";
    if (run("command -v bash").status != 0) to = "ADDRESS";
  }
  // The guest's handicap buries it at once.
  Pty host("./blocks host --port 0 --code abc --rounds 1 --player 10 --json --listen " + listen +
               " --board " + tower("XXXX..XXX.", 10).joined(),
           {500, 24});
  REQUIRE(host.shows("--code ABC"));
  const std::string address = address_in(host.output());
  if (to == "ADDRESS") to = "'" + address + "'";
  if (contains(to, "PORT")) to.replace(to.find("PORT"), 4, address.substr(address.rfind(':') + 1));
  const Ran guest = run("./blocks join " + to + " --code abc --player 1 --handicap 10 --json");
  CHECK((guest.status == 0 && host.finish() == 0));
  CHECK((contains(guest.out, "\"wins\": [1, 0]") && contains(host.output(), "\"wins\": [1, 0]")));
  const std::vector<std::string> replays = files(".local/share/blocks/bot");
  REQUIRE(replays.size() == 2);
  CHECK(read(replays[0]) == read(replays[1]));
}

TEST_CASE_FIXTURE(Scratch, "Ctrl-C does not end the command before it has carried the forfeit") {
  if (run("command -v bash").status != 0) return;
  Pty host("./blocks " + kHosting + "--player 1 --json", {500, 24});
  REQUIRE(host.shows("--code ABC"));
  const std::string address = address_in(host.output());
  Pty guest(
      "./blocks join x --code abc --player 1 --json --via \"bash -c 'exec 3<>/dev/tcp/127.0.0.1/" +
      address.substr(address.rfind(':') + 1) + "; tee $HOME/heard <&3 & cat >&3'\"");
  REQUIRE(guest.until([&] { return contains(read("heard"), "check 1"); }));
  guest.send("\x03");
  CHECK((guest.finish() == 1 && host.finish() == 0));
  CHECK((contains(host.output(), "\"wins\": [2, 0]") && contains(host.output(), "\"side\": 1")));
}

TEST_CASE_FIXTURE(Scratch, "every command takes an online replay, from either side") {
  const std::string game = " tests/golden/online.replay";
  CHECK(contains(run("./blocks verify --json" + game).out, "{\"ok\": true, \"finished\": true"));
  CHECK(run("./blocks review --side 2" + game).out != run("./blocks review" + game).out);
  CHECK(run("./blocks review --side 2" + game).out ==
        run("./blocks review --name Guest" + game).out);
  CHECK(contains(run("./blocks export" + game + " -").out, "Guest"));
  Rig rig("replay --side 1" + game);
  rig.tap({"\x1b[F"});
  CHECK((rig.shows("Host") && rig.shows("Guest")));
}

TEST_CASE_FIXTURE(Scratch, "a meeting that cannot be had says why, and exits with 1") {
  Pty host("./blocks " + kHosting);
  REQUIRE(host.shows("--code ABC"));
  const std::string address = address_in(host.screen().text());
  const std::string port = address.substr(address.rfind(':') + 1);
  const auto forfeit_reason = [](const std::string& words) {
    const Ran ran = run("./blocks " + words + " --player 1 --json");
    return ran.status == 1 ? ran.errors : "status " + std::to_string(ran.status);
  };
  CHECK(contains(forfeit_reason("join " + address + " --code xyz"), "the code is wrong"));
  CHECK(contains(forfeit_reason("host --listen 127.0.0.1 --port " + port), port + " is in use"));
  CHECK(contains(forfeit_reason("join x --code abc --via 'echo no way >&2'"), "ended: no way"));
  CHECK(
      contains(forfeit_reason("join x --code abc --via 'echo SSH-2.0; cat'"), "not a blocks host"));
  CHECK(contains(forfeit_reason("join no..such --code abc"),
                 "no host named"));  // too ill-formed to ask
  CHECK(host.finish("q") == 0);
  CHECK(contains(forfeit_reason("join " + address + " --code abc"), "refused"));
}

TEST_CASE_FIXTURE(Scratch, "Ctrl-C cancels a call that nobody answers") {
  Listener listener("127.0.0.1", 0);
  Pty guest("./blocks join " + listener.address().text() + " --code abc");
  StreamPtr caller;
  REQUIRE(guest.until([&] { return (caller = listener.accept()) != nullptr; }));
  guest.signal(SIGINT);
  CHECK(guest.finish() == 1);
  CHECK((contains(guest.output(), "cancelled") && guest.restored()));
}

}  // namespace
}  // namespace blocks
