// These benchmarks run the real program on a pty, and measure it from outside. The figures for
// memory and wake-ups need Linux's /proc.
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <deque>

#include "game/setup.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/relay.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

constexpr int kRounds = 12;
constexpr int kMovesPerRound = 30;

// A program whose response to keys is measured, together with its measurements so host.
struct Contender {
  std::string name;
  std::string command;
  // These keys get the program from its first screen into a game.
  std::string start_keys{};
  std::string left_key = "\x1b[D";
  std::string right_key = "\x1b[C";
  // These keys are sent a millisecond before every fifth move, to keep the program busy.
  std::string extra_keys{};
  // The first move is made this long after the start keys, so that any countdown is over.
  Micros start_delay = 300 * kMillisecond;
  bool online = false;

  std::vector<double> latency_micros{};
  std::vector<double> bytes_per_move{};
  std::vector<double> peak_kib{};
};

// Returns a number from the child's /proc/PID/status, or 0 if there is no such field.
double process_status_field(const Pty& pty, const std::string& field) {
  const std::string status = file_contents("/proc/" + std::to_string(pty.pid()) + "/status");
  const std::size_t at = status.find("\n" + field + ":");
  return at == std::string::npos ? 0 : std::strtod(status.c_str() + at + field.size() + 2, nullptr);
}

// Times a series of moves to the left and right, from the key to the first byte of the response.
void time_moves(Contender& contender, const Pty& pty, Random& random) {
  for (int move = 0; move < kMovesPerRound; ++move) {
    // The random delay makes the key arrive at any point within a frame.
    pty.read_for((20 + random.below(35)) * kMillisecond);
    if (!contender.extra_keys.empty() && move % 5 == 0) {
      pty.send(contender.extra_keys);
      pty.read_for(kMillisecond);
    }
    bool responded = false;
    const double latency = micros_for([&] {
      pty.send(move % 2 == 0 ? contender.left_key : contender.right_key);
      responded = pty.wait_for_output(300 * kMillisecond);
    });
    if (!responded) continue;
    contender.latency_micros.push_back(latency);
    contender.bytes_per_move.push_back(static_cast<double>(pty.read_for(5 * kMillisecond).size()));
  }
}

// Starts the contender in an empty HOME, and adds one round of measurements to it.
void play_round(Contender& contender, int round, Random& random) {
  const ScratchHome home;
  // This fake audio player lets the game start its sounds without anything being heard.
  home.write("bin/aplay", "#!/bin/sh\n");
  chmod(home.path("bin/aplay").c_str(), 0755);

  std::optional<RemoteHost> host;
  std::string command = contender.command;
  if (contender.online) {
    host.emplace(1);
    command = host->link.join_command();
  } else if (command.starts_with("./blocks")) {
    command += " --seed " + std::to_string(round);
  }
  const Pty pty("env PATH=\"$HOME/bin:/usr/games:/usr/bin:/bin\" " + command);
  pty.read_for(300 * kMillisecond);
  for (const char& key : contender.start_keys) {
    pty.send({&key, 1});
    pty.read_for(150 * kMillisecond);
  }
  pty.read_for(contender.start_delay);
  time_moves(contender, pty, random);
  contender.peak_kib.push_back(process_status_field(pty, "VmHWM"));
}

bool is_installed(const Contender& contender) {
  const std::string program = contender.command.substr(0, contender.command.find(' '));
  return run("PATH=/usr/games:$PATH command -v " + program).status == 0;
}

// The first contender is `cat`, which gives the cost of the pty itself.
void report_latency(const std::vector<Contender>& contenders) {
  const double cat_latency = median(contenders[0].latency_micros);
  std::printf("%-18s%10s%8s%8s%12s%10s\n", "", "median us", "x cat", "p95 us", "bytes/move",
              "peak KiB");
  for (const Contender& contender : contenders) {
    const double latency = median(contender.latency_micros);
    std::printf("%-18s%10.0f%8.2f%8.0f%12.0f%10.0f\n", contender.name.c_str(), latency,
                latency / cat_latency, quantile(contender.latency_micros, 0.95),
                median(contender.bytes_per_move), median(contender.peak_kib));
  }
}

// Sends the keys, and then counts the output and the wake-ups while the program is left alone.
void report_idle(const char* name, const std::string& command, std::string_view keys) {
  Pty pty(command);
  pty.read_for(kSecond);
  pty.send(keys);
  pty.read_for(300 * kMillisecond);
  const double before = process_status_field(pty, "voluntary_ctxt_switches");
  const std::size_t bytes = pty.read_for(3 * kSecond).size();
  std::printf("%s for 3 s: %zu bytes, %.0f wake-ups\n", name, bytes,
              process_status_field(pty, "voluntary_ctxt_switches") - before);
}

void report_traffic() {
  RemoteHost host(kMaxBotLevel);
  Pty guest(host.link.join_command() + " --player " + std::to_string(kMaxBotLevel));
  guest.read_for(30 * kSecond);
  guest.wait_for_exit("\x03");
  std::printf("online, the fastest bot sends %.0f bytes a second\n",
              host.link.guest_bytes_per_second());
}

// ---- Rooms ----

// The measured player is the host or a guest. The other guests are bots in programs of their own.
struct RoomContender {
  std::string name;
  int players = 2;
  bool hosting = false;
  // The host plays this many of the bots itself.
  int host_bots = 0;

  Contender keys{};
  double cpu_seconds = 0;
  double real_seconds = 0;
};

double cpu_seconds_of(const Pty& pty) {
  constexpr double kNanosPerSecond = 1e9;
  return std::stod(file_contents("/proc/" + std::to_string(pty.pid()) + "/schedstat")) /
         kNanosPerSecond;
}

void play_in_room(RoomContender& contender, Random& random) {
  constexpr int kBotLevel = 5;
  constexpr int kSeriesOfMoves = 5;
  const ScratchHome home;
  const std::string level = std::to_string(kBotLevel);
  std::string host_flags = contender.hosting ? "" : " --json --player " + level;
  for (int bot = 0; bot < contender.host_bots; ++bot)
    host_flags += (bot == 0 ? " --opponent " : ",") + level;
  Pty host(host_command(contender.players) + host_flags);
  const SlowLink link(host);

  std::deque<Pty> guests;
  const int remote_bots = contender.players - contender.host_bots - (contender.hosting ? 1 : 2);
  for (int bot = 0; bot < remote_bots; ++bot)
    guests.emplace_back(link.join_command() + " --json --player " + level);
  Pty& player = contender.hosting ? host : guests.emplace_back(link.join_command());
  // Each arrival cancels everyone's readiness, so the player waits for the last of them.
  const bool seated = player.wait_for_text("First to") &&
                      player.wait_until([&] { return !contains(player.screen().text(), "empty"); });
  player.send("\r");
  if (!seated || !player.wait_for_text("NEXT")) throw Error("the match did not start");
  player.read_for(1500 * kMillisecond);

  const double cpu_before = cpu_seconds_of(player);
  const Micros start = clock_now();
  for (int series = 0; series < kSeriesOfMoves; ++series)
    time_moves(contender.keys, player, random);
  contender.cpu_seconds += cpu_seconds_of(player) - cpu_before;
  contender.real_seconds += static_cast<double>(clock_now() - start) / kSecond;
}

}  // namespace

// Every guest has a round trip of 200 ms. The contenders take turns, as in bench_keys().
void bench_room() {
  constexpr int kTurns = 3;
  std::vector<RoomContender> contenders = {{"guest of 2", 2},
                                           {"guest of 8", kMaxSides},
                                           {"host of 2", 2, true},
                                           {"host of 8", kMaxSides, true},
                                           {"  with 6 bots", kMaxSides, true, kMaxSides - 2}};
  Random random(1);
  for (int turn = 0; turn < kTurns; ++turn) {
    for (RoomContender& contender : contenders) play_in_room(contender, random);
  }
  std::printf("%-18s%10s%8s%8s%12s\n", "", "median us", "p95 us", "keys", "% of a core");
  for (const RoomContender& contender : contenders) {
    const std::vector<double>& latencies = contender.keys.latency_micros;
    std::printf("%-18s%10.0f%8.0f%8zu%12.1f\n", contender.name.c_str(), median(latencies),
                quantile(latencies, 0.95), latencies.size(),
                100 * contender.cpu_seconds / contender.real_seconds);
  }
}

// The contenders take turns in each round, so that other load on the machine affects them equally.
void bench_keys() {
  std::string tall_stack;
  for (int i = 0; i < 16; ++i) tall_stack += "XXXXXXXXX./";
  std::vector<Contender> contenders = {
      {"cat", "sh -c 'stty raw -echo; exec cat'"},
      {"blocks", "./blocks marathon"},
      {"  flat", "./blocks marathon --theme flat"},
      {"  flat, no ghost", "./blocks marathon --theme flat --ghost off"},
      {.name = "  in an effect",
       .command = "./blocks zen --queue IIIITT --board " + tall_stack,
       .extra_keys = "x. "},
      {.name = "  sound, saving", .command = "./blocks marathon --sound on", .extra_keys = "x "},
      {.name = "  hint", .command = "./blocks zen", .extra_keys = "h"},
      {.name = "  against bot 10",
       .command = "./blocks versus --opponent 10",
       .start_delay = 1200 * kMillisecond},
      {.name = "  online, 200 ms",
       .command = "./blocks join",
       .start_keys = "xxx\r",
       .start_delay = 1500 * kMillisecond,
       .online = true},
      {"vitetris", "vitetris", "\r\r"},
      {"tint", "tint -l 1", "", "j", "l"},
      {"bastet", "bastet", "\r", "\x1bOD", "\x1bOC"},
      {"tetris-bsd", "tetris-bsd", "", "j", "l"}};
  std::erase_if(contenders, [](const Contender& contender) { return !is_installed(contender); });
  Random random(1);
  for (int round = 0; round < kRounds; ++round) {
    for (Contender& contender : contenders) play_round(contender, round, random);
  }
  report_latency(contenders);
  report_idle("title", "./blocks", "");
  report_idle("paused", "./blocks marathon", "p");
  report_traffic();
}

// Measures how steady the frame rate is. Sprint's timer shows tenths of a second, so when no key is
// pressed the game writes on every third frame.
void bench_frames() {
  constexpr double kFramesPerWrite = 3;
  Pty pty("./blocks sprint --effects off");
  pty.read_for(2 * kSecond);
  std::vector<double> timing_errors;
  pty.wait_for_output(kSecond);
  const Micros start = clock_now();
  Micros last_write = start;
  while (last_write - start < 60 * kSecond) {
    pty.read_for(50 * kMillisecond);
    pty.wait_for_output(kSecond);
    const Micros now = clock_now();
    timing_errors.push_back(std::abs(static_cast<double>(now - last_write - 100 * kMillisecond)));
    last_write = now;
  }
  std::printf("%.3f frames a second over a minute; a frame is off its time by %.0f us (median)\n",
              kFramesPerWrite * kSecond * static_cast<double>(timing_errors.size()) /
                  static_cast<double>(last_write - start),
              median(timing_errors));
}

}  // namespace blocks
