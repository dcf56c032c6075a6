// This file declares a minimal terminal emulator, with which tests see what the game has drawn.
#pragma once

#include <set>
#include <string>

#include "term.hpp"

namespace blocks {

// Applies the game's output to a canvas. It understands only the sequences that the game sends.
class Emulator {
 public:
  explicit Emulator(Size size = {}) : canvas_(size) {}

  // Interprets more output. An incomplete sequence at the end is completed by the next call.
  void feed(std::string_view bytes);

  const Canvas& canvas() const { return canvas_; }

  // Returns the text on the screen, with a newline after each row.
  std::string text() const;

  // Returns whether the modes, the text style and the keyboard flags are all at their defaults.
  bool in_default_state() const;

  // Returns the number of entries on the kitty keyboard protocol's stack of flags.
  int kitty_depth() const { return kitty_depth_; }

 private:
  static constexpr int kAutoWrapMode = 7;
  static constexpr int kCursorVisibleMode = 25;

  void handle_token(std::string_view token);
  void handle_csi(std::string_view parameters, char command);
  void handle_sgr(std::string_view parameters);

  Canvas canvas_;
  int cursor_x_ = 0;
  int cursor_y_ = 0;
  Style style_;
  // These are the DEC private modes that are switched on.
  std::set<int> modes_{kAutoWrapMode, kCursorVisibleMode};
  int kitty_depth_ = 0;
  std::string unparsed_;
};

// Returns whether `b` has the same character and style as `a` in every cell of `a`.
bool same_cells(const Canvas& a, const Canvas& b);

}  // namespace blocks
