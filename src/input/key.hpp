// A key, whatever bytes it came as, and its names in the config file and on the screen.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// The small letter or symbol at the key's place on the keyboard, or one of the codes below.
using KeyCode = char32_t;

namespace keys {
constexpr KeyCode kTab = '\t';
constexpr KeyCode kEnter = '\r';
constexpr KeyCode kEscape = 0x1B;
constexpr KeyCode kSpace = ' ';
constexpr KeyCode kBackspace = 0x7F;
// Beyond Unicode, so that no character is taken for one.
enum : KeyCode {
  kLeft = 0x110000,
  kRight,
  kUp,
  kDown,
  kHome,
  kEnd,
  kPageUp,
  kPageDown,
  kInsert,
  kDelete,
  kLeftShift,  // these six come only with the kitty protocol
  kLeftCtrl,
  kLeftAlt,
  kRightShift,
  kRightCtrl,
  kRightAlt,
};
}  // namespace keys

enum class Motion { Press, Repeat, Release };

struct Key {
  KeyCode code = 0;
  char32_t text = 0;  // what it types, if anything
  bool ctrl = false;
  bool alt = false;  // or Super, Hyper or Meta
  Motion motion = Motion::Press;
  KeyCode base = 0;  // the key in its place on a US keyboard, if the terminal says and it differs
  bool operator==(const Key&) const = default;
};

// A button that has gone down, or been moved while down.
struct Mouse {
  int x = 0;  // in cells, from 0
  int y = 0;
  bool right = false;
  bool dragged = false;
  bool operator==(const Mouse&) const = default;
};

constexpr bool is_modifier(KeyCode code) { return code >= keys::kLeftShift; }

// Folds capitals, and gives a Russian letter the code of the Latin key in its place.
KeyCode code_for(char32_t typed);

std::string key_name(KeyCode code);   // "left", "space", "x"
std::string key_label(KeyCode code);  // "←", "spc", "x"
KeyCode parse_key(std::string_view name);
bool is_key_name(std::string_view word);  // such as "left", and not a character

}  // namespace blocks
