// A ProgressLine shows the progress of long work on standard error, if that is a terminal.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

#include "term.hpp"

namespace blocks {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  bool update_due() const { return is_terminal_ && clock_now() >= next_update_; }
  // The text is padded to cover the previous text, whose `width_` includes the carriage return.
  void show(const std::string& text) {
    width_ = std::fprintf(stderr, "\r%-*s", width_ - 1, (text + "; Ctrl-C stops").c_str());
    next_update_ = clock_now() + kUpdateInterval;
  }
  void erase() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
    width_ = 0;
  }

 private:
  // Work that ends before the first update shows no progress.
  static constexpr Micros kFirstUpdateDelay = kSecond / 2;
  static constexpr Micros kUpdateInterval = kSecond / 5;

  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  Micros next_update_ = clock_now() + kFirstUpdateDelay;
  int width_ = 0;
};

}  // namespace blocks
