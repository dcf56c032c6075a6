// Runs the benchmarks that are named, or all of them.
#include <cstdio>

#include "base/text.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/scratch.hpp"

int main(int argc, char** argv) try {
  using namespace blocks;
  struct Bench {
    std::string_view name;
    void (*run)();
  };
  constexpr std::array<Bench, 10> kAll = {{{"keys", bench_keys},
                                           {"frames", bench_frames},
                                           {"files", bench_files},
                                           {"search", bench_search},
                                           {"coach", bench_coach},
                                           {"solver", bench_solver},
                                           {"drills", bench_drills},
                                           {"bot", bench_bot},
                                           {"ladder", bench_ladder},
                                           {"duel", bench_duel}}};
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const std::string_view name : argc > 1 ? Words(argv + 1, argv + argc) : names_of(kAll)) {
    const ScratchHome scratch;
    const Bench& bench = row_named(kAll, name);
    std::printf("\n== %s\n", bench.name.data());
    bench.run();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
