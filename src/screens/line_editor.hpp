// One short line of typing.
#pragma once

#include <string>

#include "base/encoding.hpp"
#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

class LineEditor {
 public:
  explicit LineEditor(std::string text, int widest = kMaxNameWidth)
      : text_(std::move(text)), widest_(widest) {}

  // The first character replaces what was there, as if it had been selected.
  void key(const Key& key) {
    if (key.code == keys::kBackspace) {
      while (!text_.empty() && (text_.back() & 0xC0) == 0x80) text_.pop_back();
      if (!text_.empty()) text_.pop_back();
    } else if (key.text != 0 && char_width(key.text) >= 0) {
      std::string longer = untouched_ ? "" : text_;
      append_char(longer, key.text);
      if (text_width(longer) <= widest_ && longer.size() <= kMaxNameBytes) text_ = longer;
    } else {
      return;
    }
    untouched_ = false;
  }

  void paste(std::string_view text) {
    text_ = clipped_to_width(printable(text.substr(0, kMaxNameBytes)), widest_);
    untouched_ = false;
  }

  const std::string& text() const { return text_; }
  std::string with_cursor() const { return text_ + "_"; }

 private:
  std::string text_;
  int widest_;
  bool untouched_ = true;
};

}  // namespace blocks
