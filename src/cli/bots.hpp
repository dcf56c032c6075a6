// The commands in which only bots play.
#pragma once

#include "cli/options.hpp"

namespace blocks {

struct Store;

void run_bot(const CommandLine& line, Store& store);
void serve_as_bot(int level);  // on standard input and output, until told to quit

// Matches between two sides. A draw, or one that was stopped, counts as half to each.
struct Tally {
  int won = 0;
  int lost = 0;
  int drawn = 0;
  int forfeits = 0;  // among those won

  // The first side's share of them, and its Wilson interval at 95%, in tenths of a percent.
  struct Share {
    int low;
    int middle;
    int high;
  };
  Share share() const;
};

}  // namespace blocks
