// The player's settings, and the table that describes them. One row of the table drives the config
// file, the command-line flag, the menu, the help, the man page and the shell completions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "input/bindings.hpp"

namespace blocks {

enum class OffOnAuto { Off, On, Auto };
enum class ThemeChoice { ByRules, Standard, Flat, Brackets, Basic, Colorblind };
enum class PaletteChoice { ByTheme, Vivid, Pastel, Neon, Earth };
enum class ColorChoice { Detect, True, Indexed, Sixteen, None };
enum class GlyphChoice { Detect, Unicode, Ascii };
enum class BackgroundChoice { Detect, Dark, Light };
// Initial rotation and hold (IRS/IHS) can apply to no piece, to the first piece after a countdown,
// or to every piece.
enum class InitialActions { Off, First, Always };
enum class KeyboardChoice { Detect, Presses };

// The values of all settings. The table in settings.cpp gives each its default and its help text.
// Times are in milliseconds.
struct Settings {
  Settings();

  bool shows_finesse_tips(bool in_versus) const {
    return finesse_tips == OffOnAuto::Auto ? !in_versus : finesse_tips == OffOnAuto::On;
  }

  int das{};
  int arr{};
  // The soft drop speed is a multiple of gravity, and 0 means instant.
  int soft_drop{};
  int das_cut_delay{};
  // With ARR 0 and an instant soft drop, a piece may drop into gaps while it slides to the wall.
  bool drop_into_gaps{};
  InitialActions initial_actions{};
  // Two presses of the hard drop key within this time count as one.
  int debounce{};
  // A hard drop is ignored for this long after a piece has locked by itself.
  int drop_guard{};
  // The count-in is the short countdown after a pause.
  int count_in{};
  KeyboardChoice keyboard{};
  ThemeChoice theme{};
  PaletteChoice palette{};
  // A colour that is set, as 0xRRGGBB, overrides the palette for that piece.
  std::array<std::optional<std::uint32_t>, kShapes> piece_colors{};
  ColorChoice colors{};
  GlyphChoice glyphs{};
  BackgroundChoice background{};
  OffOnAuto ghost{};
  // The legend is the list of keys beside the well.
  OffOnAuto legend{};
  bool effects{};
  bool sound{};
  // The finesse trainer undoes each finesse fault in zen mode.
  bool finesse_trainer{};
  // A finesse tip names the shorter keys after a finesse fault.
  OffOnAuto finesse_tips{};
  std::string name;
  Bindings bindings;
};

// One row of the table. It describes a setting, and converts the setting's value to and from text.
struct Setting {
  enum class Kind { Number, OneOf, PieceColor, Name, KeyList };

  // These functions read and write a member of Settings as an int, whatever its type.
  struct FieldAccess {
    int (*read)(const Settings&);
    void (*write)(Settings&, int);
  };
  struct Choice {
    template <typename Value>
    Choice(std::string_view choice_name, Value choice_value)
        : name(choice_name), value(static_cast<int>(choice_value)) {}
    std::string_view name;
    int value;
  };

  Kind kind;
  // The config file and the flag use the name. The menu shows the label under the group's heading.
  std::string name;
  // A setting that has been renamed also answers to its old name.
  std::string_view old_name{};
  std::string_view group;
  std::string label;
  // The default is written as it would be in the config file.
  std::string_view default_value;
  std::string_view help;
  // Only a Number and a OneOf have a field. Only a OneOf has choices.
  FieldAccess field{};
  // A Number runs from 0 to `max`, and the menu changes it by `step`.
  int max = 0;
  int step = 1;
  std::string_view unit{};
  std::vector<Choice> choices{};
  // Some settings have no effect unless the terminal reports key releases.
  bool needs_key_releases = false;
  // The menu shows the keyboard's state beside the setting that can turn key releases off.
  bool decides_key_releases = false;
  // The settings screen opens on the few settings that are not advanced.
  bool advanced = true;
  // A PieceColor applies to this shape.
  Shape shape{};
  // A KeyList holds the keys of this binding.
  Binding binding{};

  bool is_time() const { return unit == "ms"; }

  std::string get(const Settings& settings) const;
  // Returns the value as the menu shows it, with its unit.
  std::string describe(const Settings& settings) const;
  // Throws an Error that says why, if `text` is not a valid value.
  void set(Settings& settings, std::string_view text) const;
  // Returns the value after the current one, or the value before it if `direction` is -1. A Name
  // and a KeyList have no next value.
  std::string next_value(const Settings& settings, int direction) const;
  // Describes the valid values, as in "0-1000 ms" or "off|on".
  std::string range() const;
};

std::span<const Setting> setting_table();
// The name may be in any letter case, with '_' or ' ' for '-', and with "colour" for "color".
// Returns null if there is no such setting.
const Setting* find_setting(std::string_view name);
const Setting& setting_for(Binding binding);

// Call this after the player has set the keys of `binding`. It removes those keys from any binding
// that had them by default, and adds `binding` to `set_by_player`. It throws if a binding in that
// list has one of the keys, because the player has then given that key two meanings.
void claim_keys_set_by_player(Bindings& bindings, Binding binding,
                              std::vector<Binding>& set_by_player);

// Gives each command that has lost its last key since `before` those of its default keys that are
// free.
void restore_displaced_keys(Bindings& bindings, const Bindings& before);

}  // namespace blocks
