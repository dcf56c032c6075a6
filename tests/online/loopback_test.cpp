// Tests of online play over real loopback sockets. The first tests drive the screens in this
// process, and the later tests run the real program.
#include <doctest/doctest.h>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/stat.h>
#include <csignal>

#include "tests/support/network.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

constexpr const char* kFriends = ".local/share/blocks/friends";
const std::string kHostArguments = "host --listen 127.0.0.1 --port 0 --code abc ";

// Returns the address from the `blocks join` command in a host's output.
std::string address_in(std::string_view text) {
  text.remove_prefix(text.find("blocks join ") + std::string_view("blocks join").size());
  std::string address(take_word(text));
  std::erase(address, '\'');
  return address;
}

// A host and a guest that are connected to each other.
struct HostAndGuest : ScratchHome {
  void run_for(Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) {
      host.wait(20);
      if (!guest_frozen) guest.wait(20);
    }
  }
  bool both_show(std::string_view text) const { return host.shows(text) && guest.shows(text); }
  void tap(Rig& rig, std::string_view key) {
    rig.send(key);
    run_for(200);
  }
  void start_match() {
    run_for(600);
    tap(host, kEnterKey);
    tap(guest, kEnterKey);
    run_for(1400);
  }

  Rig host{kHostArguments + "--rounds 1 --name Ann"};
  Rig guest{"join " + address_in(host.screen()) + " --code ABC --name Bo --handicap 2"};
  bool guest_frozen = false;
};

TEST_CASE_FIXTURE(
    HostAndGuest,
    "two players join a lobby, play, save the same replay and their records, and rematch") {
  run_for(600);
  for (const char* text : {"Ann", "Bo", "guideline", "First to", "2 rows of garbage", " ms"})
    CHECK_MESSAGE(both_show(text), text);
  start_match();
  CHECK(both_show("ping"));
  for (int i = 0; i < 30 && !guest.shows("Ann WINS"); ++i) tap(guest, " ");
  run_for(2000);
  CHECK(both_show("Ann WINS 1-0"));
  CHECK(host.shows("1 won, 0 lost"));
  CHECK(guest.shows("0 won, 1 lost"));
  CHECK(contains(read(kFriends), "friend 1 0 Bo\n"));
  CHECK(contains(read(kFriends), "friend 0 1 Ann\n"));
  REQUIRE(files(kReplays).size() == 2);
  CHECK(read(files(kReplays)[0]) == read(files(kReplays)[1]));
  tap(guest, "r");
  CHECK(host.shows("Bo wants a rematch"));
  tap(host, "r");
  CHECK(both_show("NEXT"));
}

TEST_CASE_FIXTURE(HostAndGuest, "what stops an online match, and what does not") {
  start_match();
  SUBCASE("a pause, a small window or Ctrl-Z stops both players") {
    SUBCASE("p") { guest.send("p"); }
    SUBCASE("window") { guest.resize({20, 8}); }
    SUBCASE("Ctrl-Z") { guest.send("\x1a"); }
    run_for(300);
    CHECK(host.shows("PAUSED"));
    CHECK(host.shows("Waiting for Bo"));
    guest.resize({});
    tap(guest, "p");
    run_for(1200);
    CHECK(!host.shows("Waiting"));
  }
  SUBCASE("losing the focus does not stop the match") {
    tap(guest, "\x1b[O");
    CHECK(!host.shows("PAUSED"));
    CHECK(!guest.shows("PAUSED"));
  }
  SUBCASE("a silent link stops the match within 2 s") {
    guest_frozen = true;
    run_for(1900);
    CHECK(host.shows("CONNECTION LOST"));
    tap(host, "l");
    tap(host, "l");
    CHECK(host.shows("no winner"));
    CHECK(files(kReplays).size() == 1);
    CHECK(read(kFriends).empty());
  }
  SUBCASE("one press of the quit key only asks, even from the help") {
    for (const char* next_key : {"?", kEscapeKey}) {
      tap(guest, "q");
      CHECK(guest.shows("This forfeits the match. Press q again to quit."));
      tap(guest, next_key);
    }
    CHECK_FALSE(guest.done());
    CHECK(files(kReplays).empty());
  }
  // Quitting would wait for the host's answer, which cannot come from the same thread.
  SUBCASE("leaving forfeits") {
    tap(guest, "p");
    tap(guest, "l");
    CHECK(guest.shows("This forfeits the match. Press l again to leave."));
    CHECK_FALSE(host.shows("Bo has left"));
    tap(guest, "l");
    run_for(500);
    CHECK(host.shows("Ann WINS"));
    CHECK(host.shows("Bo has left"));
    CHECK(contains(read(files(kReplays).at(0)), "/forfeit"));
  }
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

TEST_CASE_FIXTURE(ScratchHome, "the Online menu can host, and joins from a pasted line") {
  Rig host("--listen 127.0.0.1 --port 0");
  Rig guest("--name Bo");
  for (Rig* rig : {&host, &guest}) {
    REQUIRE(rig->select("Online"));
    rig->tap({kEnterKey});
  }
  host.tap({kEnterKey});
  guest.send(pasted("blocks join " + host.words_after("blocks join", 3)));
  guest.tap({kEnterKey});
  for (int i = 0; i < 25; ++i) {
    host.wait(20);
    guest.wait(20);
  }
  CHECK(host.shows("Bo"));
  CHECK(guest.shows("Ping"));
}

TEST_CASE_FIXTURE(HostAndGuest, "a line with --watch that is pasted on the title joins to watch") {
  const std::string line = "blocks join " + address_in(host.screen()) + " --code abc --watch";
  run_for(600);
  Rig spectator("");
  spectator.send(pasted(line));
  REQUIRE(spectator.shows("ONLINE"));
  spectator.tap({kEnterKey});
  for (int i = 0; i < 25; ++i) {
    run_for(20);
    spectator.wait(20);
  }
  REQUIRE(spectator.context().online);
  CHECK(spectator.context().online->connected());
  CHECK(spectator.shows("Ann"));
}

TEST_CASE("a join line is read from the text around it") {
  for (const char* text :
       {"blocks join my.host:9 --code abc", "'blocks join my.host:9 --code abc'",
        "Run \"blocks join my.host:9 --code abc\".", "“blocks join my.host:9 --code abc”",
        "```\r$ ./blocks join my.host:9 --code abc\r```", "(`blocks join my.host:9 --code abc`)",
        "join me: blocks join my.host:9 --code abc, and join quickly!",
        "> blocks join my.host:9\r> --code abc", "blocks join my.host:9 \\\n  --code=abc",
        "blocks\u00a0join\u00a0my.host:9 —code abc", "「blocks join my.host:9 --code abc」で参加",
        "blocks join --code abc my.host:9", "blocks join \"my.host:9\" --code 'abc' -- see you"}) {
    INFO(std::string(text));
    ConnectOptions options;
    CHECK_NOTHROW(options.parse_join_command(text));
    CHECK(options.address.text() == "my.host:9");
    CHECK(options.code == "ABC");
    CHECK(!options.watching);
  }
  for (const char* text : {"\"blocks join '[::1]:9' --code abc --watch\".",
                           "blocks join --watch [::1]:9 --code abc"}) {
    ConnectOptions options;
    CHECK_NOTHROW(options.parse_join_command(text));
    CHECK(options.address.text() == "[::1]:9");
    CHECK(options.watching);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a pasted join line that cannot be used whole is refused") {
  const std::string line = "blocks join my.host --code abc";
  const std::vector<std::array<std::string, 2>> cases = {
      {line + " --via 'touch " + path("ran") + "'", "has --via, so run it in a shell"},
      {line + "\r—via='ssh -W localhost:7420 me@join'", "has --via, so run it in a shell"},
      {"blocks join --via 'ssh me' my.host --code abc", "has --via, so run it in a shell"},
      {line + " --handicap 2", "has --handicap, so run it in a shell"},
      {"blocks join my.host", "has no --code"},
      {"blocks join my.host --code", "has no --code"},
      {"blocks join --code abc please", "has no address"},
      {"blocks join my.ho\rst --code abc", "more than one address"},
      {line + "\rblocks join other --code xyz", "more than one --code"},
      {"blocks join my.host" + std::string(100, 'x') + " --code abc", "address is too long"}};
  for (const auto& [text, reason] : cases) {
    Rig rig("");
    rig.send(pasted(text));
    CHECK(rig.shows("ONLINE"));
    CHECK(rig.shows(reason));
    CHECK(!rig.shows("ABC"));
  }
  CHECK(!is_regular_file(path("ran")));
}

TEST_CASE("the friends file is still readable, and its unknown lines are preserved") {
  const std::string golden = file_contents("tests/golden/friends");
  CHECK(Friends::parse(golden).format() == golden);
  CHECK(Friends::parse(golden).record_against("Zoë McQueen #1").won == 3);
  CHECK(contains(Friends::parse(golden + "foe 1\n").format(), "foe 1\n"));
  CHECK_THROWS_AS(Friends::parse("blocks friends 2\n"), TooNew);
}

TEST_CASE("an address is formatted as it was parsed, and an invalid address is refused") {
  for (const char* text : {"example.org", "a.b:1", "::1", "[::1]:9", "10.0.0.1:65535"})
    CHECK(Address::parse(text).text() == text);
  for (const char* text : {"", ":9", "a:0", "a:x", "me@a", "a b", "[::1]:"})
    CHECK_THROWS_AS(Address::parse(text), Error);
}

bool can_listen_on(const std::string& address) {
  try {
    return Listener(address, 0).address().port > 0;
  } catch (const Error&) {
    return false;
  }
}

TEST_CASE("the join line names only a network interface that is connected") {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  inet_pton(AF_INET, "192.0.2.1", &address.sin_addr);
  ifaddrs entry{};
  entry.ifa_addr = reinterpret_cast<sockaddr*>(&address);
  CHECK(reachable_address(&entry) == "localhost");
  entry.ifa_flags = IFF_UP;
  CHECK(reachable_address(&entry) == "localhost");
  entry.ifa_flags = IFF_UP | IFF_RUNNING;
  CHECK(reachable_address(&entry) == "192.0.2.1");
}

TEST_CASE("a host can listen on a name") {
  // In this spelling the name has to be looked up.
  CHECK(can_listen_on("LocalHost"));
}

TEST_CASE_FIXTURE(ScratchHome, "bots connect by address, by name and through a command") {
  std::string listen = "127.0.0.1";
  std::string target = "ADDRESS";
  SUBCASE("IPv6") { listen = can_listen_on("::1") ? "::1" : listen; }
  SUBCASE("a name") { target = "localhost:PORT"; }
  SUBCASE("a command") {
    target = "anywhere --via \"bash -c 'exec 3<>/dev/tcp/127.0.0.1/PORT; cat <&3 & cat >&3'\"";
    if (run("command -v bash").status != 0) target = "ADDRESS";
  }
  // The guest's handicap makes it top out at once.
  Pty host("./blocks host --port 0 --code abc --rounds 1 --player 10 --json --listen " + listen +
               " --board " + tower("XXXX..XXX.", 10).notation(),
           {500, 24});
  REQUIRE(host.wait_for_text("--code ABC"));
  const std::string address = address_in(host.output());
  if (target == "ADDRESS") target = "'" + address + "'";
  if (contains(target, "PORT"))
    target.replace(target.find("PORT"), 4, address.substr(address.rfind(':') + 1));
  const CommandResult guest =
      run("./blocks join " + target + " --code abc --player 1 --handicap 10 --json");
  CHECK(guest.status == 0);
  CHECK(host.wait_for_exit() == 0);
  CHECK(contains(guest.out, "\"wins\": [1, 0]"));
  CHECK(contains(host.output(), "\"wins\": [1, 0]"));
  const std::vector<std::string> replays = files(".local/share/blocks/bot");
  REQUIRE(replays.size() == 2);
  CHECK(read(replays[0]) == read(replays[1]));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "Ctrl-C does not end the --via command before it has delivered the forfeit") {
  if (run("command -v bash").status != 0) return;
  Pty host("./blocks " + kHostArguments + "--player 1 --json", {500, 24});
  REQUIRE(host.wait_for_text("--code ABC"));
  const std::string address = address_in(host.output());
  Pty guest(
      "./blocks join x --code abc --player 1 --json --via \"bash -c 'exec 3<>/dev/tcp/127.0.0.1/" +
      address.substr(address.rfind(':') + 1) + "; tee $HOME/received <&3 & cat >&3'\"");
  REQUIRE(guest.wait_until([&] { return contains(read("received"), "check 1"); }));
  guest.send("\x03");
  CHECK(guest.wait_for_exit() == 1);
  CHECK(host.wait_for_exit() == 0);
  CHECK(contains(host.output(), "\"wins\": [2, 0]"));
  CHECK(contains(host.output(), "\"side\": 1"));
}

// Every process of the fake ssh holds a named pipe open, so the pipe closes when none is left.
TEST_CASE_FIXTURE(ScratchHome, "a join that ends at ssh's password prompt leaves nothing behind") {
  std::string on_interrupt;
  bool terminate = false;
  SUBCASE("Ctrl-C ends ssh") { on_interrupt = "-"; }
  SUBCASE("ssh ignores Ctrl-C") { on_interrupt = "''"; }
  SUBCASE("the game is terminated") {
    on_interrupt = "-";
    terminate = true;
  }
  write("ssh", "trap " + on_interrupt + R"( INT; trap '' HUP
                exec 3>"$HOME/alive"
                sleep 30 &
                stty -echo </dev/tty
                printf password: >/dev/tty
                read -r password </dev/tty)");
  mkfifo(path("alive").c_str(), 0600);
  Pty listener("sh -c 'cat \"$HOME/alive\"; echo gone'");
  Pty guest("./blocks join x --code abc --via 'sh $HOME/ssh'");
  REQUIRE(guest.wait_for_text("password:"));
  if (terminate) {
    guest.signal(SIGTERM);
  } else {
    guest.send("\x03");
  }
  CHECK(guest.wait_for_exit() == 1);
  CHECK(contains(guest.output(), "cancelled"));
  CHECK(guest.terminal_restored());
  CHECK(listener.wait_for_text("gone"));
}

TEST_CASE_FIXTURE(ScratchHome, "ssh can show messages and ask for a password until it connects") {
  if (run("command -v bash").status != 0) return;
  Pty host("./blocks " + kHostArguments + "--name Ann", {500, 24});
  REQUIRE(host.wait_for_text("--code ABC"));
  const Address address = Address::parse(address_in(host.screen().text()));
  write("ssh", R"(echo 'Touch your key' >&2
                  read -r port </dev/tty
                  exec 3<>/dev/tcp/127.0.0.1/$port
                  cat <&3 & cat >&3)");
  Pty guest("./blocks join x --code abc --via 'bash $HOME/ssh'");
  REQUIRE(guest.wait_for_text("Touch your key"));
  guest.send(std::to_string(address.port) + "\n");
  REQUIRE(guest.wait_for_text("Ann"));
  CHECK(guest.wait_for_exit("q") == 0);
  CHECK(guest.terminal_restored());
}

TEST_CASE_FIXTURE(ScratchHome, "an online match is left by q twice, or by Ctrl-C once") {
  Pty host("./blocks " + kHostArguments);
  REQUIRE(host.wait_for_text("--code ABC"));
  Pty guest("./blocks join " + address_in(host.screen().text()) + " --code ABC");
  REQUIRE(guest.wait_for_text("First to"));
  REQUIRE(host.wait_for_text("First to"));
  host.send("\r");
  guest.send("\r");
  REQUIRE(guest.wait_for_text("NEXT"));
  SUBCASE("q") {
    guest.send("q");
    REQUIRE(guest.wait_for_text("Press q again"));
    guest.send("q");
  }
  SUBCASE("Ctrl-C") { guest.send("\x03"); }
  CHECK(guest.wait_for_exit() == 0);
}

TEST_CASE_FIXTURE(ScratchHome, "every command accepts an online replay, from either side") {
  const std::string game = " tests/golden/online.replay";
  CHECK(contains(run("./blocks verify --json" + game).out, "{\"ok\": true, \"finished\": true"));
  CHECK(run("./blocks review --side 2" + game).out != run("./blocks review" + game).out);
  CHECK(run("./blocks review --side 2" + game).out ==
        run("./blocks review --name Guest" + game).out);
  CHECK(contains(run("./blocks export" + game + " -").out, "Guest"));
  Rig rig("replay --side 1" + game);
  rig.tap({"\x1b[F"});
  CHECK(rig.shows("Host"));
  CHECK(rig.shows("Guest"));
}

TEST_CASE_FIXTURE(ScratchHome, "a failure to host or join is explained, and exits with 1") {
  Pty host("./blocks " + kHostArguments);
  REQUIRE(host.wait_for_text("--code ABC"));
  const std::string address = address_in(host.screen().text());
  const std::string port = address.substr(address.rfind(':') + 1);
  const auto error_from = [](const std::string& arguments) {
    const CommandResult ran = run("./blocks " + arguments + " --player 1 --json");
    return ran.status == 1 ? ran.errors : "status " + std::to_string(ran.status);
  };
  CHECK(contains(error_from("join " + address + " --code xyz"), "the code is wrong"));
  CHECK(contains(error_from("host --listen 127.0.0.1 --port " + port), port + " is in use"));
  CHECK(contains(error_from("join x --code abc --via 'echo no way >&2'"), "ended: no way"));
  CHECK(contains(error_from("join x --code abc --via 'echo SSH-2.0; cat'"),
                 "another program answered"));
  // This name is malformed, so the resolver rejects it without asking a DNS server.
  CHECK(contains(error_from("join no..such --code abc"), "no host named"));
  CHECK(host.wait_for_exit("q") == 0);
  CHECK(contains(error_from("join " + address + " --code abc"), "refused"));
}

TEST_CASE_FIXTURE(ScratchHome, "Ctrl-C cancels a join that the host does not answer") {
  Listener listener("127.0.0.1", 0);
  Pty guest("./blocks join " + listener.address().text() + " --code abc");
  StreamPtr connection;
  REQUIRE(guest.wait_until([&] {
    connection = listener.accept();
    return connection != nullptr;
  }));
  guest.signal(SIGINT);
  CHECK(guest.wait_for_exit() == 1);
  CHECK(contains(guest.output(), "cancelled"));
  CHECK(guest.terminal_restored());
}

}  // namespace
}  // namespace blocks
