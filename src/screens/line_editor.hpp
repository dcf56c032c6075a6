// A text field for one short line, such as a name or an address. The cursor is always at the end.
#pragma once

#include <string>

#include "base/encoding.hpp"
#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

// The initial text acts as if it were selected, so the first character that is typed replaces it.
class LineEditor {
 public:
  explicit LineEditor(std::string text, int max_width = kMaxNameWidth)
      : text_(std::move(text)), max_width_(max_width) {}

  // Handles Backspace and printable characters, and ignores every other key.
  void handle_key(const Key& key) {
    if (key.code == keys::kBackspace) {
      erase_last_char();
      edited_ = true;
    } else if (key.text != 0 && char_width(key.text) >= 0) {
      std::string new_text = edited_ ? text_ : "";
      append_char(new_text, key.text);
      if (text_width(new_text) <= max_width_ && new_text.size() <= kMaxNameBytes) text_ = new_text;
      edited_ = true;
    }
  }

  // Replaces the whole text.
  void paste(std::string_view text) {
    text_ = clipped_to_width(printable(text.substr(0, kMaxNameBytes)), max_width_);
    edited_ = true;
  }

  const std::string& text() const { return text_; }
  std::string with_cursor() const { return text_ + "_"; }

 private:
  void erase_last_char() {
    const auto is_utf8_continuation = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (!text_.empty() && is_utf8_continuation(text_.back())) text_.pop_back();
    if (!text_.empty()) text_.pop_back();
  }

  std::string text_;
  int max_width_;
  bool edited_ = false;
};

}  // namespace blocks
