// Just enough of a terminal to see what the game's output does to one.
#pragma once

#include <set>
#include <string>

#include "term.hpp"

namespace blocks {

class Emulator {
 public:
  explicit Emulator(Size size = {}) : canvas_(size) {}

  void feed(std::string_view bytes);
  const Canvas& canvas() const { return canvas_; }
  std::string text() const;
  bool pristine() const;  // every mode, the pen and the keyboard are as they were at the start
  int kitty_depth() const { return kitty_depth_; }

 private:
  void control(std::string_view body, char last);
  void set_pen(std::string_view body);

  Canvas canvas_;
  int x_ = 0;
  int y_ = 0;
  Style pen_;
  std::set<int> modes_{7, 25};
  int kitty_depth_ = 0;
  std::string pending_;
};

bool same_cells(const Canvas& a, const Canvas& b);

}  // namespace blocks
