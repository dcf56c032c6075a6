// A ProgressLine shows the progress of a long search on standard error, if that is a terminal. The
// destructor erases the line.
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
  ~ProgressLine() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
  }

  bool update_due() const { return is_terminal_ && clock_now() >= next_update_; }
  // The text is padded to cover the previous text, whose `width_` includes the carriage return.
  void show(const std::string& text) {
    width_ = std::fprintf(stderr, "\r%-*s", width_ - 1, (text + "; Ctrl-C stops").c_str());
    next_update_ = clock_now() + kSecond / 5;
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  Micros next_update_ = clock_now() + kSecond / 2;
  int width_ = 0;
};

}  // namespace blocks
