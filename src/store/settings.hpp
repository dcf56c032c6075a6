// The table of settings. One row serves the config file, the flag, the menu, the help, the man page
// and the shell completions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "input/bindings.hpp"

namespace blocks {

// A choice is held as its index in its row, and these give the indices names.
enum Switch { kOff, kOn, kByRules };
enum ThemeChoice { kRulesTheme, kStandardTheme, kBracketsTheme, kBasicTheme, kColorblindTheme };
enum ColorChoice { kDetectColors, kTrueColor, k256Colors, k16Colors, kNoColor };
enum GlyphChoice { kDetectGlyphs, kUnicode, kAscii };
enum BackgroundChoice { kDetectBackground, kDark, kLight };
enum KeyboardChoice { kDetectKeyboard, kPressesOnly };

struct Settings {
  Settings();  // the defaults

  int das = 0;
  int arr = 0;
  int soft_drop = 0;
  int keyboard = 0;
  int theme = 0;
  int colors = 0;
  int glyphs = 0;
  int background = 0;
  int ghost = 0;
  int effects = 0;
  int sound = 0;
  int trainer = 0;
  std::string name;
  Bindings bindings;
};

struct Setting {
  enum class Kind { Number, Choice, Name, KeyList };

  Kind kind;
  std::string name;
  std::string_view initial;  // as it would be written
  std::string_view help;
  int Settings::*field = nullptr;  // for a Number or a Choice
  int most = 0;                    // a Number runs from 0
  std::string_view unit{};
  Words choices{};
  Binding binding{};  // for a KeyList

  std::string get(const Settings& settings) const;
  void set(Settings& settings, std::string_view text) const;  // throws an Error that says why not
  std::string range() const;                                  // "0-1000 ms", "off|on"
};

std::span<const Setting> setting_table();
const Setting* find_setting(std::string_view name);  // in any letter case, with '_' or ' ' for '-'
const Setting& setting_for(Binding binding);

std::string player_name(const Settings& settings);  // the login name, if none is set

}  // namespace blocks
