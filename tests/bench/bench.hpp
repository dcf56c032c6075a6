// These benchmarks measure the figures in docs/performance.md. Each prints its own table.
#pragma once

#include <algorithm>
#include <vector>

#include "term.hpp"

namespace blocks {

void bench_keys();
void bench_room();
void bench_frames();
void bench_files();
void bench_search();
void bench_coach();
void bench_people();
void bench_solver();
void bench_drills();
void bench_bot();
void bench_duel();
void bench_league();
void bench_nes();
void bench_ladder();
void bench_attack();
void bench_strength();
void bench_sparring();

// Returns the value that the given fraction of the values lie below. A fraction of 1 gives the max.
inline double quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return 0;
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(fraction * static_cast<double>(values.size() - 1))];
}
inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

// Runs `work`, and returns the real time that it took in microseconds.
template <typename Work>
double micros_for(Work work) {
  const Micros start = clock_now();
  work();
  return static_cast<double>(clock_now() - start);
}

}  // namespace blocks
