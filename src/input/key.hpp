// Key and mouse events, and the names of keys in the config file and on the screen.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// A KeyCode identifies a key. It is the key's lowercase letter or its symbol, or a code in `keys`.
using KeyCode = char32_t;

namespace keys {
constexpr KeyCode kTab = '\t';
constexpr KeyCode kEnter = '\r';
constexpr KeyCode kEscape = 0x1B;
constexpr KeyCode kSpace = ' ';
constexpr KeyCode kBackspace = 0x7F;
// These codes lie above the Unicode range, so that they cannot be confused with characters.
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
  // The function keys are numbered in order.
  kF1,
  kF12 = kF1 + 11,
  // Only the kitty keyboard protocol reports the modifiers as keys. They must stay last.
  kLeftShift,
  kLeftCtrl,
  kLeftAlt,
  kRightShift,
  kRightCtrl,
  kRightAlt,
};
}  // namespace keys

enum class KeyEventType { Press, Repeat, Release };

// A Key is one press, repeat or release.
struct Key {
  KeyCode code = 0;
  // This is the character that the key types, or 0 if it types none.
  char32_t text = 0;
  bool ctrl = false;
  // Super, Hyper and Meta count as Alt.
  bool alt = false;
  // Shift is recorded only for Tab. A letter or a symbol shows it in `text`.
  bool shift = false;
  KeyEventType type = KeyEventType::Press;
  // This is the key in the same position on a US keyboard. It is 0 unless the terminal reports that
  // key and it differs from `code`.
  KeyCode us_layout_code = 0;
  bool operator==(const Key&) const = default;
};

// A MouseEvent is a click or a drag. The position is in terminal cells, counted from 0.
struct MouseEvent {
  int x = 0;
  int y = 0;
  bool right_button = false;
  bool dragged = false;
  bool operator==(const MouseEvent&) const = default;
};

constexpr bool is_modifier(KeyCode code) { return code >= keys::kLeftShift; }

// Returns 1 for Tab, -1 for Shift+Tab, and 0 for any other key.
constexpr int tab_direction(const Key& key) {
  if (key.code != keys::kTab) return 0;
  return key.shift ? -1 : 1;
}

// Returns the code of the key that types a character. Capitals become lowercase, and a Russian
// letter gets the code of the US key in the same position.
KeyCode key_code_for(char32_t typed);

// Returns the key's name in the config file, such as "left", "space" or "x".
std::string key_name(KeyCode code);

// Returns the key's short label for the screen, such as "←", "spc" or "x".
std::string key_label(KeyCode code);

// Accepts a name, a label or a single character. Throws an Error for anything else.
KeyCode parse_key(std::string_view name);

// Returns true for a name such as "left", and false for a single character.
bool is_key_name(std::string_view word);

}  // namespace blocks
