// This program runs the benchmarks that its arguments name, or all of them if there are none.
#include <cstdio>

#include "base/text.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

struct Benchmark {
  std::string_view name;
  void (*run)();
};
constexpr std::array<Benchmark, 17> kBenchmarks = {{{"keys", bench_keys},
                                                    {"room", bench_room},
                                                    {"frames", bench_frames},
                                                    {"files", bench_files},
                                                    {"search", bench_search},
                                                    {"coach", bench_coach},
                                                    {"people", bench_people},
                                                    {"solver", bench_solver},
                                                    {"drills", bench_drills},
                                                    {"bot", bench_bot},
                                                    {"ladder", bench_ladder},
                                                    {"attack", bench_attack},
                                                    {"strength", bench_strength},
                                                    {"sparring", bench_sparring},
                                                    {"duel", bench_duel},
                                                    {"league", bench_league},
                                                    {"nes", bench_nes}}};

void run_benchmarks(const Words& names) {
  for (const std::string_view name : names.empty() ? names_of(kBenchmarks) : names) {
    const ScratchHome home;
    const Benchmark& benchmark = row_named(kBenchmarks, name);
    std::printf("\n== %s\n", benchmark.name.data());
    benchmark.run();
  }
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  // The benchmarks are slow, so each line is printed as soon as it is ready, even into a pipe.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    blocks::run_benchmarks({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
