// The real program, on a pty and without one.
#include <doctest/doctest.h>

#include <sys/stat.h>

#include <algorithm>
#include <csignal>

#include "cli/options.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

const std::string kClassicGame = "./blocks marathon --rules classic --queue OOOOOOOOOOOOOOOO";

bool saved_pieces(int pieces) {
  return contains(run("./blocks verify last --json").out,
                  "\"pieces\": " + std::to_string(pieces) + ",");
}

TEST_CASE_FIXTURE(Scratch, "a newcomer plays in one key, to the end, and leaves a clean terminal") {
  Pty pty("./blocks");
  REQUIRE(pty.shows("Press Enter to play"));
  pty.send("\r");
  REQUIRE(pty.shows("SCORE"));
  for (int i = 0; i < 30; ++i) pty.send("z ");
  REQUIRE(pty.shows("NEW BEST"));
  pty.send("q");
  CHECK(pty.finish() == 0);
  CHECK(pty.restored());
  CHECK(pty.output().find("\x1b[2J") == pty.output().rfind("\x1b[2J"));
  CHECK(contains(run("./blocks scores --json").out,
                 "[{\"name\": \"tester\", \"rules\": \"modern\", \"mode\": \"marathon\""));
}

TEST_CASE_FIXTURE(Scratch, "every way out restores the terminal and keeps the game") {
  for (const int way : {int{'q'}, 0x03, -SIGTERM, -SIGHUP, -SIGINT, -SIGABRT}) {
    INFO(way);
    Pty pty(kClassicGame);
    pty.kitty = true;
    REQUIRE(pty.shows("presses and releases"));
    pty.send("\x1b[44u\x1b[32u");
    REQUIRE(pty.until([] { return saved_pieces(1); }));
    way > 0 ? pty.send(std::string(1, static_cast<char>(way))) : pty.signal(-way);
    CHECK(pty.finish() == std::min(way, 0));
    CHECK(pty.restored());
    Pty resumed("./blocks resume");
    REQUIRE(resumed.shows("PAUSED"));
    resumed.send("p");
    CHECK(resumed.shows("<####  "));
  }
}

TEST_CASE_FIXTURE(Scratch, "a closed terminal or SIGKILL loses no locked piece") {
  Pty pty(kClassicGame);
  REQUIRE(pty.shows("SCORE"));
  pty.send(", . ");
  REQUIRE(pty.until([] { return saved_pieces(2); }));
  SUBCASE("closed") { pty.hang_up(); }
  SUBCASE("killed") { pty.signal(SIGKILL); }
  CHECK(pty.finish() != Pty::kStillRunning);
  Pty resumed("./blocks resume");
  REQUIRE(resumed.shows("PAUSED"));
  resumed.send("p");
  CHECK(resumed.shows("<####                ####>"));
}

TEST_CASE_FIXTURE(Scratch, "Ctrl-Z gives the terminal back, and the game returns paused") {
  Pty pty(kClassicGame);
  pty.kitty = true;
  REQUIRE(pty.shows("presses and releases"));
  pty.send("\x1b[122;5u");
  REQUIRE(pty.until([&] { return contains(pty.output(), "\x1b[<u"); }));
  REQUIRE(pty.until([&] {
    pty.signal(SIGCONT);
    return contains(pty.screen().text(), "PAUSED") && pty.screen().kitty_depth() == 1;
  }));
  CHECK(pty.finish("q") == 0);  // again and again, since a late SIGCONT drops what was typed
  CHECK(pty.restored());
}

TEST_CASE_FIXTURE(Scratch, "it follows the window's size, and takes 0x0 for 80x24") {
  Pty pty(kClassicGame, {0, 0});
  REQUIRE(pty.shows("hard drop"));
  pty.resize({20, 8});
  CHECK(pty.shows("Needs 30x13"));
  pty.resize({30, 13});
  CHECK(pty.shows("PAUSED"));
}

TEST_CASE_FIXTURE(Scratch, "a terminal that stops reading blocks no key") {
  Pty pty("./blocks zen", {200, 60});
  REQUIRE(pty.shows("SCORE"));
  const Micros limit = clock_now() + kSecond;  // a stall of five would pause the game
  for (int i = 0; i < 100 && clock_now() < limit; ++i) {
    pty.send("\x0c");  // a whole screen each time, until the pty is full
    run("true");
  }
  pty.send(", ");
  bool saved = false;
  for (int tries = 0; tries < 2000 && !saved; ++tries) saved = saved_pieces(1);
  CHECK(saved);
  pty.send("p");
  CHECK(pty.shows("Resume"));
}

TEST_CASE_FIXTURE(Scratch,
                  "a VT100 gets plain ASCII, no colour, no questions, and its XON and XOFF") {
  Pty pty("env TERM=vt100 ./blocks marathon");
  REQUIRE(pty.shows("SCORE"));
  CHECK(pty.flow_controlled());
  CHECK(std::all_of(pty.output().begin(), pty.output().end(),
                    [](char c) { return (c & 0x80) == 0; }));
  for (const char* unwanted : {"38;", "48;", "\x1b[?u", "\x1b]"})
    CHECK_FALSE(contains(pty.output(), unwanted));
}

TEST_CASE_FIXTURE(Scratch, "the doctor shows what it found, and key events") {
  Pty pty("./blocks doctor");
  pty.kitty = true;
  REQUIRE(pty.shows("presses and releases"));
  CHECK((contains(pty.output(), "\x1b]11;?\a") && !pty.flow_controlled()));
  pty.send("\x1b[D\x1b[1;1:3D\x1b]11;rgb:ff/ff/ff\a");
  CHECK(pty.shows("release left"));
  CHECK(pty.shows("light"));
}

TEST_CASE_FIXTURE(Scratch, "refusals come before the terminal is touched") {
  for (const auto& [command, status] : {std::pair{"./blocks --rules nes", 2},
                                        {"env TERM=dumb ./blocks", 1},
                                        {"./blocks resume", 1},
                                        {"./blocks replay missing", 1},
                                        {"./blocks marathon </dev/null", 1},
                                        {"./blocks >/dev/null", 1},
                                        {"./blocks \"$(printf '\\033[2J')\"", 2}}) {
    Pty pty(command);
    CHECK(pty.finish() == status);
    CHECK(pty.output().starts_with("blocks: "));
    CHECK_FALSE(contains(pty.output(), "\x1b"));
  }
  CHECK(files().empty());
}

TEST_CASE_FIXTURE(Scratch, "sounds go to the first player that works, and none is left running") {
  write("bin/pw-play", "#!/bin/sh\nexit 1\n");
  write("bin/aplay", "#!/bin/sh\necho \"$$ $*\" >>\"$HOME/played\"\nexec /bin/sleep 100\n");
  for (const char* name : {"bin/pw-play", "bin/aplay"}) chmod(path(name).c_str(), 0755);
  Pty pty("env PATH=\"$HOME/bin\" " + kClassicGame);
  REQUIRE(pty.shows("sound off"));
  pty.send("m");
  REQUIRE(pty.until([&] {
    pty.send("ad");
    return contains(read("played"), "move.wav\n");
  }));
  pty.send("q");
  CHECK(pty.finish() == 0);
  CHECK(contains(read("played"), "-q " + path(".cache/blocks/move.wav")));
  CHECK(read(".cache/blocks/move.wav").starts_with("RIFF"));
  CHECK(kill(std::stoi(read("played")), 0) != 0);
}

TEST_CASE_FIXTURE(Scratch, "the commands that need no terminal") {
  CHECK(run("./blocks --version").out == "blocks " + std::string(kVersion) + "\n");
  CHECK(run("./blocks config --das 90").out.starts_with("# " + path(kConfig) + "\n"));
  CHECK(run("./blocks scores --json").out == "[]\n");
  CHECK(run("./blocks verify last").status == 1);
  CHECK(contains(run("./blocks verify /dev/zero").errors, "larger than the limit of 64 MiB"));

  const std::string analysis =
      run("./blocks analyze --board '####....../###...####/####.#####' --queue T --json").out;
  CHECK(analysis.starts_with(
      R"({"placements": [{"cells": [[3, 1], [4, 1], [5, 1], [4, 0]], "keys": ["cw", "floor", "cw", "drop"], "spin": "full")"));
  CHECK(contains(run("./blocks analyze --queue O").out, "O has 11 placements"));

  const Ran bot = run("./blocks bot sprint --lines 2 --games 2 --seed 7 --json");
  CHECK(bot.out.starts_with(
      R"({"games": [{"ok": true, "finished": true, "rules": "guideline", "mode": "sprint", "seed": 7,)"));
  CHECK((contains(bot.out, "\"topped_out\": false") && bot.errors.empty()));
  CHECK(contains(run("./blocks verify last --json").out, "\"seed\": 8,"));
  CHECK(read(kScores).empty());
}

TEST_CASE_FIXTURE(Scratch, "verify exits 1 when the result differs") {
  std::string text = contents_of("tests/golden/modern-marathon.replay");
  write("game", text.insert(text.rfind("score ") + 6, "1"));
  const Ran ran = run("./blocks verify \"$HOME/game\" --json");
  CHECK(ran.status == 1);
  CHECK(ran.out.starts_with("{\"ok\": false"));
  CHECK(contains(ran.errors, "the record says"));
}

TEST_CASE_FIXTURE(Scratch, "an export is an asciicast that ends on the game's last screen") {
  write("game", contents_of("tests/golden/guideline-versus.replay"));
  CHECK(run("./blocks export \"$HOME/game\" \"$HOME/game\"").status == 1);
  REQUIRE(run("./blocks export \"$HOME/game\" \"$HOME/cast\"").status == 0);
  const std::string cast = read("cast");
  CHECK(cast.starts_with(R"({"version": 2, "width": 80, "height": 24)"));
  Emulator terminal;
  for (std::string_view line : split(cast, '\n')) {
    if (!line.starts_with('[')) continue;
    std::string output(line.substr(line.find(R"("o", ")") + 6));
    for (std::size_t at = 0; (at = output.find("\\u001b", at)) != std::string::npos;)
      output.replace(at, 6, "\x1b");
    terminal.feed(output.substr(0, output.size() - 2));
  }
  CHECK(contains(terminal.text(), "WINS"));
  CHECK(terminal.pristine());
}

TEST_CASE_FIXTURE(Scratch, "the quit key's release does not reach the shell") {
  Pty pty("sh -c './blocks; echo back; read -r line'");
  pty.kitty = true;
  REQUIRE(pty.until([&] { return pty.screen().kitty_depth() == 1; }));
  pty.send("\x1b[113u");
  for (std::string seen; !contains(seen, "\x1b[?1049l") && pty.readable(20 * kSecond);)
    seen += pty.read_for(20 * kMillisecond);
  pty.send("\x1b[113;1:3u\x1b[?62c");  // late, as over a slow link
  REQUIRE(pty.until([&] { return contains(pty.output(), "back"); }));
  CHECK_FALSE(contains(pty.output(), "113"));
}

TEST_CASE_FIXTURE(Scratch, "no signal that can be caught leaves the terminal raw") {
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction usual {};
    const bool reserved = sigaction(number, nullptr, &usual) != 0;  // by the C library
    if (number == SIGKILL || number == SIGSTOP || reserved) continue;
    INFO(number);
    Pty pty("./blocks");
    REQUIRE(pty.shows("Enter"));
    pty.signal(number);
    if (number == SIGTSTP || number == SIGTTIN || number == SIGTTOU) {
      CHECK(pty.until([&] { return contains(pty.output(), "\x1b[?1049l"); }));
      pty.signal(SIGCONT);
    }
    CHECK(pty.finish("q") != Pty::kStillRunning);
    CHECK(pty.restored());
  }
}

TEST_CASE_FIXTURE(Scratch, "a broken pipe does not end the game") {
  Pty pty(kClassicGame);
  REQUIRE(pty.shows("SCORE"));
  pty.signal(SIGPIPE);
  pty.send("p");
  CHECK(pty.shows("PAUSED"));
}

}  // namespace
}  // namespace blocks
