// These benchmarks time the perfect-clear solver, and the dealing and judging of each drill.
#include <sys/resource.h>

#include <cstdio>

#include "coach/moves.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/pty.hpp"

namespace blocks {
namespace {

// Runs a command, and returns the processor time that it took, including the shell that starts it.
double cpu_ms_for(const std::string& command, std::string& output) {
  const auto children_cpu_ms = [] {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1e3 * static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
  };
  const double before = children_cpu_ms();
  output = run(command).out;
  return children_cpu_ms() - before;
}

// Judges every possible first move, and appends the time for each verdict to `verdict_micros`.
// Returns the time of the slowest single call to think().
double time_first_moves(const Puzzle& puzzle, std::vector<double>& verdict_micros) {
  double longest = 0;
  for (const Move& move : legal_moves(PuzzleState(puzzle).position(puzzle))) {
    Judge judge(puzzle);
    verdict_micros.push_back(micros_for([&] {
      judge.on_lock(move.placement);
      while (judge.searching()) longest = std::max(longest, micros_for([&] { judge.think(); }));
    }));
  }
  return longest;
}

}  // namespace

void bench_solver() {
  const std::string pco = "--board LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT ";
  const std::string pco_with_i = "--board LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT ";
  const std::string shoe = "--board .........Z/........ZZ/......SSZL/.....SSLLL ";
  const std::string six_rows =
      "--board '##......../##......../###......#/#######..#/######...#/#######.##' ";
  const std::string box = "--board '####....../####....../####....../####......' ";
  const std::string study = " --all --minimal --saves";
  const std::vector<std::array<std::string, 2>> cases = {
      {"PC opener, I held", "solve " + pco + "--queue 'I,*p4' --height 4"},
      {"PC opener, I placed", "solve " + pco_with_i + "--queue '*p4' --height 4"},
      {"Hachispin", "solve --board '##.....#../#....#####/##...#####' --queue '*p7' --height 4"},
      {"Gamushiro",
       "solve --board '#.......##/#.......##/###.....##/##....####/###.######' --queue '*p7' "
       "--height 5"},
      {"Shoe", "solve " + shoe + "--queue 'O,*p7' --height 4"},
      {"Six rows", "solve " + six_rows + "--queue '*p7' --height 6"},
      {"An empty well", "solve --queue 'TJOISZL,*p4' --height 4"},
      {"Six empty rows, yes", "solve --queue SZSZOSZOSZTSZOLJ --height 6"},
      {"Six empty rows, no", "solve --queue SZOSZOSZOSZOSZOT --height 6"},
      {"Study: I held", "solve " + pco + "--queue 'I,*p4'" + study},
      {"Study: I placed", "solve " + pco_with_i + "--queue '*p4'" + study},
      {"Study: shoe", "solve " + shoe + "--queue 'O,*p7'" + study},
      {"Study: six rows", "solve " + six_rows + "--queue '*p7'" + study},
      {"Study: 4x4 box", "solve " + box + "--queue '*p7' --all --saves"},
      {"Minimal: 4x4 box", "solve " + box + "--queue '*p7' --minimal"},
      {"Cover: PC opener", "cover " + pco + "--queue '*p7'"}};
  for (const auto& [name, arguments] : cases) {
    std::string output;
    std::vector<double> times(5);
    for (double& time : times)
      time = cpu_ms_for("exec ./blocks " + arguments + " --no-180", output);
    output.resize(std::min(output.find('\n'), output.size()));
    std::printf("%-20s%7.1f ms  %s\n", name.c_str(), median(times), output.c_str());
  }
}

void bench_drills() {
  constexpr int kPuzzleDealsPerGrade = 40;
  constexpr int kOpenerDealsPerGrade = 3;
  std::printf("%-15s%12s%12s%15s%15s\n", "in ms", "deal: median", "slowest", "slowest verdict",
              "slowest slice");
  for (const auto& table : {openers(), puzzle_drills()}) {
    for (const Drill& drill : table) {
      std::vector<double> deal_micros;
      std::vector<double> verdict_micros;
      double slowest_slice = 0;
      const bool is_opener = find_row(openers(), drill.name) != nullptr;
      const int deals_per_grade = is_opener ? kOpenerDealsPerGrade : kPuzzleDealsPerGrade;
      for (int seed = 0; seed < deals_per_grade * drill.grade_count; ++seed) {
        Random random(seed);
        Puzzle puzzle;
        deal_micros.push_back(
            micros_for([&] { puzzle = drill.deal(drill, {seed % drill.grade_count}, random); }));
        slowest_slice = std::max(slowest_slice, time_first_moves(puzzle, verdict_micros));
      }
      std::printf("%-15s%12.1f%12.1f%15.1f%15.2f\n", drill.name.data(), median(deal_micros) / 1000,
                  quantile(deal_micros, 1) / 1000, quantile(verdict_micros, 1) / 1000,
                  slowest_slice / 1000);
    }
  }
}

}  // namespace blocks
