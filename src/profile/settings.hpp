// The table of settings. One row serves the config file, the flag, the menu, the help, the man page
// and the shell completions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "input/bindings.hpp"

namespace blocks {

enum class Switch { Off, On, Auto };
enum class ThemeChoice { ByRules, Standard, Flat, Brackets, Basic, Colorblind };
enum class PaletteChoice { ByTheme, Vivid, Pastel, Neon, Earth };
enum class ColorChoice { Detect, True, Indexed, Sixteen, None };
enum class GlyphChoice { Detect, Unicode, Ascii };
enum class BackgroundChoice { Detect, Dark, Light };
enum class InitialActions { Off, First, Always };
enum class KeyboardChoice { Detect, Presses };

// The table gives each its default.
struct Settings {
  Settings();

  int das{};
  int arr{};
  int soft_drop{};
  int das_cut_delay{};
  bool drop_into_gaps{};
  InitialActions initial_actions{};
  int debounce{};
  int drop_guard{};
  int count_in{};
  KeyboardChoice keyboard{};
  ThemeChoice theme{};
  PaletteChoice palette{};
  std::array<std::optional<std::uint32_t>, kShapes> piece_colors{};  // as 0xRRGGBB
  ColorChoice colors{};
  GlyphChoice glyphs{};
  BackgroundChoice background{};
  Switch ghost{};
  Switch legend{};
  bool effects{};
  bool sound{};
  bool trainer{};
  std::string name;
  Bindings bindings;
};

struct Setting {
  enum class Kind { Number, OneOf, PieceColor, Name, KeyList };

  // A Number's or a OneOf's field, whatever its type, as an int.
  struct Access {
    int (*read)(const Settings&);
    void (*write)(Settings&, int);
  };
  struct Choice {
    template <typename Value>
    Choice(std::string_view word, Value meaning) : name(word), value(static_cast<int>(meaning)) {}
    std::string_view name;
    int value;
  };

  Kind kind;
  std::string name;
  std::string_view group;  // these two are for the menu
  std::string label;
  std::string_view initial;  // as it would be written
  std::string_view help;
  Access field{};
  int most = 0;  // a Number runs from 0
  int step = 1;  // in the menu
  std::string_view unit{};
  std::vector<Choice> choices{};
  bool needs_releases = false;  // to have any effect
  Shape shape{};                // for a PieceColor
  Binding binding{};            // for a KeyList

  std::string get(const Settings& settings) const;
  void set(Settings& settings, std::string_view text) const;  // throws an Error that says why not
  std::string stepped(const Settings& settings,
                      int by) const;  // the next value along, but for a Name or a KeyList
  std::string range() const;          // "0-1000 ms", "off|on"
};

std::span<const Setting> setting_table();
const Setting* find_setting(std::string_view name);  // in any letter case, with '_' or ' ' for '-'
const Setting& setting_for(Binding binding);

// Takes a binding's keys from whatever had them by default, and adds it to `named`. Throws if one
// of those has them, since the player has then given one key two meanings.
void claim_named_keys(Bindings& bindings, Binding binding, std::vector<Binding>& named);

}  // namespace blocks
