// These tests run the real ./blocks, both on a pty and with no terminal.
#include <doctest/doctest.h>

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/version.hpp"
#include "cli/options.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

const std::string kClassicGame = "./blocks marathon --rules classic --queue OOOOOOOOOOOOOOOO";

constexpr std::string_view kLeaveAlternateScreen = "\x1b[?1049l";

bool last_game_has_pieces(int count) {
  return contains(run("./blocks verify last --json").out,
                  "\"pieces\": " + std::to_string(count) + ",");
}

// Waits for a condition without reading from any pty. Returns false on a timeout.
bool eventually(const std::function<bool()>& condition) {
  const Micros deadline = clock_now() + Pty::kTimeout;
  while (!condition()) {
    if (clock_now() > deadline) return false;
    usleep(kMillisecond);
  }
  return true;
}

// Waits until the game is on the screen, and has turned on the kitty keyboard protocol.
bool wait_for_game_with_releases(Pty& pty) {
  return pty.wait_until([&] { return contains(pty.output(), "\x1b[>31u\x1b[?u"); }) &&
         pty.wait_for_text("SCORE");
}

// Returns the terminal output in an asciicast event, which has the form [TIME, "o", "OUTPUT"].
std::string output_of_cast_event(std::string_view event) {
  constexpr std::string_view kBeforeOutput = R"("o", ")";
  constexpr std::string_view kAfterOutput = R"("])";
  constexpr std::string_view kJsonEscape = "\\u001b";
  event.remove_prefix(event.find(kBeforeOutput) + kBeforeOutput.size());
  event.remove_suffix(kAfterOutput.size());
  std::string output(event);
  for (auto at = output.find(kJsonEscape); at != std::string::npos;
       at = output.find(kJsonEscape, at))
    output.replace(at, kJsonEscape.size(), "\x1b");
  return output;
}

TEST_CASE_FIXTURE(
    ScratchHome, "Enter starts a first game, which is scored, and quitting restores the terminal") {
  Pty pty("./blocks");
  REQUIRE(pty.wait_for_text("Press Enter to play"));
  pty.send("\r");
  REQUIRE(pty.wait_for_text("SCORE"));
  for (int i = 0; i < 30; ++i) pty.send("z ");
  REQUIRE(pty.wait_for_text("r retry"));
  pty.send("q");
  CHECK(pty.wait_for_exit() == 0);
  CHECK(pty.terminal_restored());
  // The screen is cleared only once, since clearing it again would flicker.
  CHECK(pty.output().find("\x1b[2J") == pty.output().rfind("\x1b[2J"));
  CHECK(contains(run("./blocks scores --json").out,
                 "[{\"name\": \"tester\", \"rules\": \"modern\", \"mode\": \"marathon\""));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "quitting by key or by signal restores the terminal and saves the game") {
  // The game is ended by the key, or by the signal if there is no key.
  struct Exit {
    std::string key;
    int signal;
  };
  const std::vector<Exit> exits = {{"q", 0},     {"\x03", 0},  {"", SIGTERM},
                                   {"", SIGHUP}, {"", SIGINT}, {"", SIGABRT}};
  for (const Exit& exit_by : exits) {
    CAPTURE(exit_by.key);
    CAPTURE(exit_by.signal);
    Pty pty(kClassicGame);
    pty.supports_kitty_keyboard = true;
    REQUIRE(wait_for_game_with_releases(pty));
    // These are ',' and Space in the kitty protocol, and drop a piece at the left wall.
    pty.send("\x1b[44u\x1b[32u");
    REQUIRE(pty.wait_until([] { return last_game_has_pieces(1); }));
    if (exit_by.key.empty()) {
      pty.signal(exit_by.signal);
    } else {
      pty.send(exit_by.key);
    }
    CHECK(pty.wait_for_exit() == -exit_by.signal);
    CHECK(pty.terminal_restored());
    Pty resumed("./blocks resume");
    REQUIRE(resumed.wait_for_text("PAUSED"));
    resumed.send("p");
    CHECK(resumed.wait_for_text("<####  "));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a closed terminal or SIGKILL loses no locked piece") {
  Pty pty(kClassicGame);
  REQUIRE(pty.wait_for_text("SCORE"));
  pty.send(", . ");
  REQUIRE(pty.wait_until([] { return last_game_has_pieces(2); }));
  SUBCASE("closed") { pty.hang_up(); }
  SUBCASE("killed") { pty.signal(SIGKILL); }
  CHECK(pty.wait_for_exit() != Pty::kStillRunning);
  Pty resumed("./blocks resume");
  REQUIRE(resumed.wait_for_text("PAUSED"));
  resumed.send("p");
  CHECK(resumed.wait_for_text("<####                ####>"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "Ctrl-Z restores the terminal, and the game is paused when it continues") {
  Pty pty(kClassicGame);
  pty.supports_kitty_keyboard = true;
  REQUIRE(wait_for_game_with_releases(pty));
  const std::string ctrl_z = "\x1b[122;5u";
  const std::string pop_kitty_flags = "\x1b[<u";
  pty.send(ctrl_z);
  REQUIRE(pty.wait_until([&] { return contains(pty.output(), pop_kitty_flags); }));
  // SIGCONT is repeated, because the first may arrive before the game has stopped.
  REQUIRE(pty.wait_until([&] {
    pty.signal(SIGCONT);
    return contains(pty.screen().text(), "PAUSED") && pty.screen().kitty_depth() == 1;
  }));
  // The quit key is repeated too, because a late SIGCONT discards typed input.
  CHECK(pty.wait_for_exit("q") == 0);
  CHECK(pty.terminal_restored());
}

TEST_CASE_FIXTURE(ScratchHome, "the game follows the window's size, and treats 0x0 as 80x24") {
  Pty pty(kClassicGame, {0, 0});
  REQUIRE(pty.wait_for_text("hard drop"));
  pty.resize({20, 8});
  CHECK(pty.wait_for_text("30x13"));
  pty.resize({30, 13});
  CHECK(pty.wait_for_text("PAUSED"));
}

TEST_CASE_FIXTURE(ScratchHome, "keys still work while the terminal is not reading output") {
  // With an empty PATH the game finds no audio player when the sound is switched on.
  Pty pty("env PATH= ./blocks zen", {200, 60});
  REQUIRE(pty.wait_for_text("SCORE"));
  pty.fill_output_buffer();
  REQUIRE(pty.output_buffer_full());

  // Ctrl-L asks for a redraw of the whole screen, which cannot be written.
  pty.send("\x0c, ");
  CHECK(eventually([] { return last_game_has_pieces(1); }));

  // The game pauses itself after five seconds without output. The remaining keys work the same
  // whether or not it has paused, so a slow machine does not change the result.
  pty.send("m");
  CHECK(eventually([&] { return contains(read(kConfig), "sound = on"); }));
  pty.send("?");
  CHECK(pty.output_buffer_full());

  // When the terminal reads again, the help page appears.
  CHECK(pty.wait_for_text("HOW TO PLAY"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a VT100 gets ASCII with no colour or queries, and keeps its flow control") {
  Pty pty("env TERM=vt100 ./blocks marathon");
  REQUIRE(pty.wait_for_text("SCORE"));
  CHECK(pty.flow_control_enabled());
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  CHECK(std::all_of(pty.output().begin(), pty.output().end(), is_ascii));
  for (const std::string_view unwanted : {"38;", "48;", "\x1b[?u", "\x1b]"}) {
    CAPTURE(unwanted);
    CHECK_FALSE(contains(pty.output(), unwanted));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the doctor shows the terminal's features and each key event") {
  Pty pty("./blocks doctor");
  pty.supports_kitty_keyboard = true;
  REQUIRE(pty.wait_for_text("presses and releases"));
  const std::string background_color_query = "\x1b]11;?\a";
  CHECK(contains(pty.output(), background_color_query));
  CHECK_FALSE(pty.flow_control_enabled());
  // The terminal sends a press and a release of Left, and reports a white background.
  pty.send("\x1b[D\x1b[1;1:3D\x1b]11;rgb:ff/ff/ff\a");
  CHECK(pty.wait_for_text("release left"));
  CHECK(pty.wait_for_text("light"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a command that cannot run is rejected before the terminal is changed") {
  for (const auto& [command, status] : {std::pair{"./blocks --rules snes", 2},
                                        {"env TERM=dumb ./blocks", 1},
                                        {"./blocks resume", 1},
                                        {"./blocks replay missing", 1},
                                        {"./blocks marathon </dev/null", 1},
                                        {"./blocks >/dev/null", 1},
                                        {"./blocks \"$(printf '\\033[2J')\"", 2}}) {
    const std::string command_line = command;
    CAPTURE(command_line);
    Pty pty(command_line);
    CHECK(pty.wait_for_exit() == status);
    CHECK(pty.output().starts_with("blocks: "));
    CHECK_FALSE(contains(pty.output(), "\x1b"));
  }
  CHECK(files().empty());
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "sounds go to the first audio player that works, and no player outlives the game") {
  // The first fake player fails. The second logs its process id and arguments, and then hangs.
  write("bin/pw-play", "#!/bin/sh\nexit 1\n");
  write("bin/aplay", "#!/bin/sh\necho \"$$ $*\" >>\"$HOME/played\"\nexec /bin/sleep 100\n");
  for (const char* name : {"bin/pw-play", "bin/aplay"}) chmod(path(name).c_str(), 0755);
  Pty pty("env PATH=\"$HOME/bin\" " + kClassicGame);
  REQUIRE(pty.wait_for_text("sound off"));
  pty.send("m");
  REQUIRE(pty.wait_until([&] {
    pty.send("ad");
    return contains(read("played"), "move.wav\n");
  }));
  pty.send("q");
  CHECK(pty.wait_for_exit() == 0);
  CHECK(contains(read("played"), "-q " + path(".cache/blocks/move.wav")));
  CHECK(read(".cache/blocks/move.wav").starts_with("RIFF"));
  const pid_t player_pid = std::stoi(read("played"));
  CHECK(kill(player_pid, 0) != 0);
}

TEST_CASE_FIXTURE(ScratchHome, "the reporting commands work without a terminal") {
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

  const CommandResult bot = run("./blocks bot sprint --lines 2 --games 2 --seed 7 --json");
  CHECK(bot.out.starts_with(
      R"({"games": [{"ok": true, "finished": true, "rules": "guideline", "mode": "sprint", "seed": 7,)"));
  CHECK(contains(bot.out, "\"topped_out\": false"));
  CHECK(bot.errors.empty());
  CHECK(contains(run("./blocks verify last --json").out, "\"seed\": 8,"));
  CHECK(read(kScores).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "verify exits 1 when the result differs") {
  std::string text = file_contents("tests/golden/modern-marathon.replay");
  const std::string score_field = "score ";
  text.insert(text.rfind(score_field) + score_field.size(), "1");
  write("game", text);
  const CommandResult result = run("./blocks verify \"$HOME/game\" --json");
  CHECK(result.status == 1);
  CHECK(result.out.starts_with("{\"ok\": false"));
  CHECK(contains(result.errors, "the replay says"));
}

TEST_CASE_FIXTURE(ScratchHome, "verify prints a winner's name with its capitals") {
  CHECK(contains(run("./blocks verify tests/golden/online.replay").out, "; Guest wins, Host: "));
}

TEST_CASE_FIXTURE(ScratchHome, "an export is an asciicast that ends on the game's last screen") {
  write("game", file_contents("tests/golden/guideline-versus.replay"));
  CHECK(run("./blocks export \"$HOME/game\" \"$HOME/game\"").status == 1);
  REQUIRE(run("./blocks export \"$HOME/game\" \"$HOME/cast\"").status == 0);
  const std::string cast = read("cast");
  CHECK(cast.starts_with(R"({"version": 2, "width": 80, "height": 24)"));
  Emulator terminal;
  for (std::string_view line : split(cast, '\n')) {
    if (line.starts_with('[')) terminal.feed(output_of_cast_event(line));
  }
  CHECK(contains(terminal.text(), "WINS"));
  CHECK(terminal.in_default_state());
}

TEST_CASE_FIXTURE(ScratchHome, "the quit key's release does not reach the shell") {
  Pty pty("sh -c './blocks; echo back; read -r line'");
  pty.supports_kitty_keyboard = true;
  REQUIRE(pty.wait_until([&] { return pty.screen().kitty_depth() == 1; }));
  const std::string press_q = "\x1b[113u";
  const std::string release_q = "\x1b[113;1:3u";
  const std::string device_attributes = "\x1b[?62c";
  pty.send(press_q);
  // read_for() answers no queries, so the game is left waiting for the terminal as it exits.
  std::string exit_output;
  REQUIRE(eventually([&] {
    exit_output += pty.read_for(kMillisecond);
    return contains(exit_output, kLeaveAlternateScreen);
  }));
  // The release and the answer arrive late, as they would over a slow connection.
  pty.send(release_q + device_attributes);
  REQUIRE(pty.wait_until([&] { return contains(pty.output(), "back"); }));
  CHECK_FALSE(contains(pty.output(), "113"));
}

TEST_CASE_FIXTURE(ScratchHome, "no signal that can be caught leaves the terminal raw") {
  for (int number = 1; number < NSIG; ++number) {
    // The C library reserves some signals for itself, and sigaction() rejects those.
    struct sigaction action {};
    const bool reserved = sigaction(number, nullptr, &action) != 0;
    if (number == SIGKILL || number == SIGSTOP || reserved) continue;
    INFO(number);
    Pty pty("./blocks");
    REQUIRE(pty.wait_for_text("Enter"));
    pty.signal(number);
    if (number == SIGTSTP || number == SIGTTIN || number == SIGTTOU) {
      CHECK(pty.wait_until([&] { return contains(pty.output(), kLeaveAlternateScreen); }));
      pty.signal(SIGCONT);
    }
    CHECK(pty.wait_for_exit("q") != Pty::kStillRunning);
    CHECK(pty.terminal_restored());
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a broken pipe does not end the game") {
  Pty pty(kClassicGame);
  REQUIRE(pty.wait_for_text("SCORE"));
  pty.signal(SIGPIPE);
  pty.send("p");
  CHECK(pty.wait_for_text("PAUSED"));
}

}  // namespace
}  // namespace blocks
