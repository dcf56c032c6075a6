#include "input/key.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "term.hpp"

namespace blocks {
namespace {

struct NamedKey {
  KeyCode code;
  std::string_view name;
  std::string_view label;
};

// The last five keys have names because their characters are part of the config file's syntax.
constexpr std::array<NamedKey, 38> kNamedKeys = {{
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
    {keys::kF1, "f1", "F1"},
    {keys::kF1 + 1, "f2", "F2"},
    {keys::kF1 + 2, "f3", "F3"},
    {keys::kF1 + 3, "f4", "F4"},
    {keys::kF1 + 4, "f5", "F5"},
    {keys::kF1 + 5, "f6", "F6"},
    {keys::kF1 + 6, "f7", "F7"},
    {keys::kF1 + 7, "f8", "F8"},
    {keys::kF1 + 8, "f9", "F9"},
    {keys::kF1 + 9, "f10", "F10"},
    {keys::kF1 + 10, "f11", "F11"},
    {keys::kF1 + 11, "f12", "F12"},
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

const NamedKey* find_named_key(KeyCode code) {
  for (const NamedKey& named : kNamedKeys) {
    if (named.code == code) return &named;
  }
  return nullptr;
}

}  // namespace

KeyCode key_code_for(char32_t typed) {
  // These are the US keys for the Russian letters а to я. Unicode has the capitals just before
  // them.
  constexpr std::string_view kUsKeys = "f,dult;pbqrkvyjghcnea[wxio]sm'.z";
  if (typed >= 'A' && typed <= 'Z') return typed - 'A' + 'a';
  if (typed >= U'А' && typed <= U'я') return kUsKeys[(typed - U'А') % kUsKeys.size()];
  return typed == U'Ё' || typed == U'ё' ? '`' : typed;
}

std::string key_name(KeyCode code) {
  if (const NamedKey* named = find_named_key(code)) return std::string(named->name);
  std::string character;
  append_char(character, code);
  return character;
}

std::string key_label(KeyCode code) {
  const NamedKey* named = find_named_key(code);
  return named != nullptr ? std::string(named->label) : key_name(code);
}

bool is_key_name(std::string_view word) {
  return find_row(kNamedKeys, lowercased(word)) != nullptr;
}

KeyCode parse_key(std::string_view name) {
  const std::string lower = lowercased(name);
  for (const NamedKey& named : kNamedKeys) {
    if (lower == named.name || lower == named.label) return named.code;
  }
  std::string_view unread = name;
  const char32_t c = unread.empty() ? kBadChar : take_char(unread);
  if (unread.empty() && c != kBadChar && char_width(c) > 0) return key_code_for(c);
  throw Error(in_quotes(name) +
              " is not a key: use one character, or a name such as left or space");
}

}  // namespace blocks
