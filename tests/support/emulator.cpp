// This file splits terminal output into characters and escape sequences, and applies each of them.
#include "tests/support/emulator.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace blocks {
namespace {

// Removes the first parameter of a control sequence and returns it. A missing parameter is 0.
int take_parameter(std::string_view& parameters) {
  const std::string_view digits = take_until(parameters, ';');
  return digits.empty() ? 0 : parse_int(digits, 0, 9999);
}

// Takes a distance, or a row or column counted from 1. A missing parameter is 1.
int take_count(std::string_view& parameters) { return std::max(take_parameter(parameters), 1); }

// Takes the parameters that follow SGR 38 or 48, which are "5;INDEX" or "2;RED;GREEN;BLUE".
Color take_extended_color(std::string_view& parameters) {
  if (take_parameter(parameters) == 5) return indexed(take_parameter(parameters));
  std::uint32_t hex = 0;
  for (int channel = 0; channel < 3; ++channel) hex = hex << 8 | take_parameter(parameters);
  return rgb(hex);
}

// Returns the colour that an SGR code selects. The codes from 90 up select the bright colours.
Color take_color(int code, std::string_view& parameters) {
  const int last_digit = code % 10;
  if (last_digit == 8) return take_extended_color(parameters);
  if (last_digit == 9) return kDefaultColor;
  return indexed(code >= 90 ? last_digit + 8 : last_digit);
}

Style with_attribute(Style style, int sgr_code) {
  switch (sgr_code) {
    case 1: return style.with(kBold);
    case 2: return style.with(kFaint);
    case 4: return style.with(kUnderline);
    default: return style.with(kReverse);
  }
}

std::size_t utf8_length(unsigned char first_byte) {
  if (first_byte >= 0xF0) return 4;
  if (first_byte >= 0xE0) return 3;
  if (first_byte >= 0xC0) return 2;
  return 1;
}

// Returns the length of the first character or escape sequence, or 0 if it is incomplete.
std::size_t first_token_length(std::string_view bytes) {
  if (bytes.empty()) return 0;
  if (bytes.starts_with('\x1b')) {
    const bool is_osc = bytes.starts_with("\x1b]");
    const std::size_t last =
        is_osc ? bytes.find('\a') : bytes.find_first_not_of("0123456789;?<>", 2);
    return last == std::string_view::npos ? 0 : last + 1;
  }
  const std::size_t length = utf8_length(bytes[0]);
  return length <= bytes.size() ? length : 0;
}

}  // namespace

void Emulator::feed(std::string_view bytes) {
  unparsed_ += bytes;
  // A terminal ignores NUL, even in the middle of a sequence.
  std::erase(unparsed_, '\0');
  std::string_view remaining = unparsed_;
  while (const std::size_t length = first_token_length(remaining)) {
    handle_token(remaining.substr(0, length));
    remaining.remove_prefix(length);
  }
  unparsed_ = std::string(remaining);
}

std::string Emulator::text() const {
  std::string rows;
  for (int y = 0; y < canvas_.size().rows; ++y) rows += canvas_.line(y) + "\n";
  return rows;
}

bool Emulator::in_default_state() const {
  return modes_ == std::set{kAutoWrapMode, kCursorVisibleMode} && style_ == Style{} &&
         kitty_depth_ == 0;
}

void Emulator::handle_token(std::string_view token) {
  if (token.starts_with("\x1b[")) {
    handle_csi(token.substr(2, token.size() - 3), token.back());
  } else if (token == "\n") {
    ++cursor_y_;
  } else if (token == "\r") {
    cursor_x_ = 0;
  } else if (token == "\b") {
    --cursor_x_;
  } else if (static_cast<unsigned char>(token[0]) >= ' ') {
    const int next_x = canvas_.text(cursor_x_, cursor_y_, token, style_);
    cursor_x_ = std::min(next_x, canvas_.size().columns - 1);
  }
}

void Emulator::handle_csi(std::string_view parameters, char command) {
  switch (command) {
    case 'A': cursor_y_ -= take_count(parameters); break;
    case 'B': cursor_y_ += take_count(parameters); break;
    case 'C': cursor_x_ += take_count(parameters); break;
    case 'D': cursor_x_ -= take_count(parameters); break;
    case 'H':
      cursor_y_ = take_count(parameters) - 1;
      cursor_x_ = take_count(parameters) - 1;
      break;
    case 'J': canvas_.clear(); break;
    case 'm': handle_sgr(parameters); break;
    // The number of a private mode follows a '?'.
    case 'h': modes_.insert(parse_int(parameters.substr(1), 0, 9999)); break;
    case 'l': modes_.erase(parse_int(parameters.substr(1), 0, 9999)); break;
    // The kitty keyboard protocol pushes flags with '>' and pops them with '<'.
    case 'u':
      if (parameters.starts_with('>')) ++kitty_depth_;
      if (parameters.starts_with('<')) --kitty_depth_;
      break;
    default: break;
  }
}

// SGR (Select Graphic Rendition) sets the colours and attributes of the text that follows.
void Emulator::handle_sgr(std::string_view parameters) {
  do {
    const int code = take_parameter(parameters);
    const bool is_foreground = code / 10 == 3 || code / 10 == 9;
    if (code == 0) {
      style_ = {};
    } else if (code < 10) {
      style_ = with_attribute(style_, code);
    } else if (is_foreground) {
      style_ = Style(take_color(code, parameters), style_.bg(), style_.attributes());
    } else {
      style_ = Style(style_.fg(), take_color(code, parameters), style_.attributes());
    }
  } while (!parameters.empty());
}

bool same_cells(const Canvas& a, const Canvas& b) {
  for (int y = 0; y < a.size().rows; ++y) {
    for (int x = 0; x < a.size().columns; ++x) {
      if (a.at(x, y) != b.at(x, y)) return false;
    }
  }
  return true;
}

}  // namespace blocks
