#include "input/key.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "term.hpp"

namespace blocks {
namespace {

struct Named {
  KeyCode code;
  std::string_view name;
  std::string_view label;
};

// Punctuation that means something in a config file is written by name too.
constexpr std::array<Named, 26> kNamed = {{
    {keys::kLeft, "left", "←"},
    {keys::kRight, "right", "→"},
    {keys::kUp, "up", "↑"},
    {keys::kDown, "down", "↓"},
    {keys::kSpace, "space", "spc"},
    {keys::kEnter, "enter", "enter"},
    {keys::kEscape, "escape", "esc"},
    {keys::kTab, "tab", "tab"},
    {keys::kBackspace, "backspace", "bksp"},
    {keys::kHome, "home", "home"},
    {keys::kEnd, "end", "end"},
    {keys::kPageUp, "pageup", "pgup"},
    {keys::kPageDown, "pagedown", "pgdn"},
    {keys::kInsert, "insert", "ins"},
    {keys::kDelete, "delete", "del"},
    {keys::kLeftShift, "left-shift", "shift"},
    {keys::kLeftCtrl, "left-ctrl", "ctrl"},
    {keys::kLeftAlt, "left-alt", "alt"},
    {keys::kRightShift, "right-shift", "rshift"},
    {keys::kRightCtrl, "right-ctrl", "rctrl"},
    {keys::kRightAlt, "right-alt", "ralt"},
    {',', "comma", ","},
    {';', "semicolon", ";"},
    {'#', "hash", "#"},
    {'\'', "apostrophe", "'"},
    {'"', "quote", "\""},
}};

std::string spelled(KeyCode code, std::string_view Named::*spelling) {
  for (const Named& named : kNamed) {
    if (named.code == code) return std::string(named.*spelling);
  }
  std::string text;
  append_char(text, code);
  return text;
}

}  // namespace

KeyCode code_for(char32_t typed) {
  constexpr std::string_view kUnderRussian = "f,dult;pbqrkvyjghcnea[wxio]sm'.z";  // а to я
  if (typed >= 'A' && typed <= 'Z') return typed - 'A' + 'a';
  if (typed >= U'А' && typed <= U'я') return kUnderRussian[(typed - U'А') % kUnderRussian.size()];
  return typed == U'Ё' || typed == U'ё' ? '`' : typed;
}

std::string key_name(KeyCode code) { return spelled(code, &Named::name); }
std::string key_label(KeyCode code) { return spelled(code, &Named::label); }

bool is_key_name(std::string_view word) { return find_row(kNamed, lowered(word)) != nullptr; }

KeyCode parse_key(std::string_view name) {
  const std::string lower = lowered(name);
  for (const Named& named : kNamed) {
    if (lower == named.name || lower == named.label) return named.code;
  }
  std::string_view rest = name;
  const char32_t c = rest.empty() ? kBadChar : take_char(rest);
  if (rest.empty() && c != kBadChar && char_width(c) > 0) return code_for(c);
  throw Error(in_quotes(name) +
              " is not a key: use one character, or a name such as left or space");
}

}  // namespace blocks
