// The real program on a pty, measured from outside. Memory and wake-ups need Linux's /proc.
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>

#include "game/setup.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/relay.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

constexpr int kRounds = 12;
constexpr int kMoves = 30;

struct Contender {
  std::string name;
  std::string command;
  std::string start{};  // keys that get it into a game
  std::string left = "\x1b[D";
  std::string right = "\x1b[C";
  std::string aside{};  // sent a millisecond before every fifth move, to give it other work
  Micros settle = 300 * kMillisecond;
  bool online = false;
  std::vector<double> latency{};
  std::vector<double> bytes{};
  std::vector<double> memory{};
};

double from_proc(const Pty& pty, const std::string& field) {
  const std::string status = file_contents("/proc/" + std::to_string(pty.pid()) + "/status");
  const std::size_t at = status.find("\n" + field + ":");
  return at == std::string::npos ? 0 : std::strtod(status.c_str() + at + field.size() + 2, nullptr);
}

void play_round(Contender& contender, int round, Random& random) {
  const ScratchHome scratch;
  scratch.write("bin/aplay", "#!/bin/sh\n");
  chmod(scratch.path("bin/aplay").c_str(), 0755);
  std::optional<RemoteHost> far;
  if (contender.online) far.emplace(1);
  const bool seeded = contender.command.starts_with("./blocks");
  Pty pty("env PATH=\"$HOME/bin:/usr/games:/usr/bin:/bin\" " +
          (far ? far->join_command()
               : contender.command + (seeded ? " --seed " + std::to_string(round) : "")));
  pty.read_for(300 * kMillisecond);
  for (const char& key : contender.start) {
    pty.send({&key, 1});
    pty.read_for(150 * kMillisecond);
  }
  pty.read_for(contender.settle);
  for (int move = 0; move < kMoves; ++move) {
    pty.read_for((20 + random.below(35)) * kMillisecond);  // to land anywhere within a frame
    if (!contender.aside.empty() && move % 5 == 0) {
      pty.send(contender.aside);
      pty.read_for(kMillisecond);
    }
    bool answered = false;
    const double taken = micros_for([&] {
      pty.send(move % 2 == 0 ? contender.left : contender.right);
      answered = pty.wait_for_output(300 * kMillisecond);
    });
    if (!answered) continue;
    contender.latency.push_back(taken);
    contender.bytes.push_back(static_cast<double>(pty.read_for(5 * kMillisecond).size()));
  }
  contender.memory.push_back(from_proc(pty, "VmHWM"));
}

void report_idle(const char* name, const std::string& command, std::string_view keys) {
  Pty pty(command);
  pty.read_for(kSecond);
  pty.send(keys);
  pty.read_for(300 * kMillisecond);
  const double before = from_proc(pty, "voluntary_ctxt_switches");
  const std::size_t bytes = pty.read_for(3 * kSecond).size();
  std::printf("%s for 3 s: %zu bytes, %.0f wake-ups\n", name, bytes,
              from_proc(pty, "voluntary_ctxt_switches") - before);
}

void report_traffic() {
  RemoteHost far(kMaxBotLevel);
  Pty guest(far.join_command() + " --player " + std::to_string(kMaxBotLevel));
  guest.read_for(30 * kSecond);
  guest.wait_for_exit("q");
  std::printf("online, the fastest bot sends %.0f bytes a second\n", far.guest_bytes_per_second());
}

}  // namespace

// The contenders take turns, round after round, so that a noisy machine weighs on all alike.
void bench_keys() {
  std::string rows;
  for (int i = 0; i < 16; ++i) rows += "XXXXXXXXX./";
  std::vector<Contender> contenders = {
      {"cat", "sh -c 'stty raw -echo; exec cat'"},
      {"blocks", "./blocks marathon"},
      {"  flat", "./blocks marathon --theme flat"},
      {"  flat, no ghost", "./blocks marathon --theme flat --ghost off"},
      {.name = "  in an effect",
       .command = "./blocks zen --queue IIIITT --board " + rows,
       .aside = "x. "},
      {.name = "  sound, saving", .command = "./blocks marathon --sound on", .aside = "x "},
      {.name = "  hint", .command = "./blocks marathon", .aside = "h"},
      {.name = "  against bot 10",
       .command = "./blocks versus --opponent 10",
       .settle = 1200 * kMillisecond},
      {.name = "  online, 200 ms",
       .command = "./blocks join",
       .start = "xxx\r",
       .settle = 1500 * kMillisecond,
       .online = true},
      {"vitetris", "vitetris", "\r\r"},
      {"tint", "tint -l 1", "", "j", "l"},
      {"bastet", "bastet", "\r", "\x1bOD", "\x1bOC"},
      {"tetris-bsd", "tetris-bsd", "", "j", "l"}};
  std::erase_if(contenders, [](const Contender& contender) {
    return run("PATH=/usr/games:$PATH command -v " +
               contender.command.substr(0, contender.command.find(' ')))
               .status != 0;
  });
  Random random(1);
  for (int round = 0; round < kRounds; ++round) {
    for (Contender& contender : contenders) play_round(contender, round, random);
  }
  std::printf("%-18s%10s%8s%8s%12s%10s\n", "", "median us", "x cat", "p95 us", "bytes/move",
              "peak KiB");
  for (const Contender& e : contenders) {
    std::printf("%-18s%10.0f%8.2f%8.0f%12.0f%10.0f\n", e.name.c_str(), median(e.latency),
                median(e.latency) / median(contenders[0].latency), quantile(e.latency, 0.95),
                median(e.bytes), median(e.memory));
  }
  report_idle("title", "./blocks", "");
  report_idle("paused", "./blocks marathon", "p");
  report_traffic();
}

// Sprint's timer shows tenths, so left alone the game writes on every third frame.
void bench_frames() {
  Pty pty("./blocks sprint --effects off");
  pty.read_for(2 * kSecond);
  std::vector<double> gaps;
  pty.wait_for_output(kSecond);
  const Micros start = clock_now();
  Micros last = start;
  while (last - start < 60 * kSecond) {
    pty.read_for(50 * kMillisecond);
    pty.wait_for_output(kSecond);
    const Micros now = clock_now();
    gaps.push_back(std::abs(static_cast<double>(now - last - 100 * kMillisecond)));
    last = now;
  }
  std::printf("%.3f frames a second over a minute; a frame is off its time by %.0f us (median)\n",
              3e6 * static_cast<double>(gaps.size()) / static_cast<double>(last - start),
              median(gaps));
}

}  // namespace blocks
