// How the value of each kind of Setting is parsed, formatted and stepped through.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/encoding.hpp"
#include "profile/settings.hpp"

namespace blocks {
namespace {

// Returns the index in `setting.choices` of the setting's current value.
int choice_index(const Setting& setting, const Settings& settings) {
  int index = 0;
  while (setting.choices[index].value != setting.field.read(settings)) ++index;
  return index;
}

// ---- Colours ----

struct NamedColor {
  std::string_view name;
  std::optional<std::uint32_t> rgb;
};
constexpr std::array<NamedColor, 12> kNamedColors = {{{"auto", {}},
                                                      {"red", 0xE8435A},
                                                      {"orange", 0xFF992E},
                                                      {"yellow", 0xFFDF3F},
                                                      {"green", 0x3CDC5C},
                                                      {"teal", 0x2AB7A0},
                                                      {"cyan", 0x54E2F2},
                                                      {"blue", 0x4663F3},
                                                      {"purple", 0xC06CF0},
                                                      {"pink", 0xFF8CC6},
                                                      {"white", 0xEEEEEE},
                                                      {"grey", 0x999999}}};

constexpr std::string_view kHexDigits = "0123456789abcdef";

// Accepts a name, #rrggbb or #rgb, where the '#' is optional. Returns nothing for "auto".
std::optional<std::uint32_t> parse_color(std::string_view text) {
  std::string digits = lowercased(text);
  if (digits == "gray") digits = "grey";
  if (const NamedColor* named = find_row(kNamedColors, digits)) return named->rgb;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() != 6 || digits.find_first_not_of(kHexDigits) != std::string::npos) {
    throw Error(in_quotes(text) + " is not a colour: write #rrggbb, or one of " +
                joined(names_of(kNamedColors), ", "));
  }
  return std::strtoul(digits.c_str(), nullptr, 16);
}

std::string format_color(std::optional<std::uint32_t> rgb) {
  for (const NamedColor& named : kNamedColors) {
    if (named.rgb == rgb) return std::string(named.name);
  }
  std::array<char, sizeof "#rrggbb"> text{};
  std::snprintf(text.data(), text.size(), "#%06x", rgb.value_or(0) & 0xFFFFFFU);
  return text.data();
}

// A colour that has no name steps as if it were "auto".
std::string next_color(const std::string& color, int direction) {
  const NamedColor* named = find_row(kNamedColors, color);
  const std::ptrdiff_t index = named == nullptr ? 0 : named - kNamedColors.data();
  return std::string(kNamedColors[wrapped_index(index, direction, kNamedColors.size())].name);
}

// ---- Numbers and choices ----

// Other games give their handling in frames of a sixtieth of a second.
constexpr int kHandlingFramesPerSecond = 60;

// Converts a number of frames with up to two decimals, such as "7.5f", to the nearest millisecond.
int parse_frames(std::string_view text, int max_time) {
  const int max_frames = max_time * kHandlingFramesPerSecond / 1000;
  std::string_view decimals = trimmed(text.substr(0, text.size() - 1));
  const std::string whole(take_until(decimals, '.'));
  const std::string digits = whole + std::string(decimals);
  const bool is_number = !digits.empty() && whole.size() <= 3 && decimals.size() <= 2 &&
                         digits.find_first_not_of("0123456789") == std::string::npos;
  if (is_number) {
    const int hundredths = parse_int(digits + std::string(2 - decimals.size(), '0'), 0, kMaxInt);
    if (hundredths <= max_frames * 100)
      return (hundredths * 10 + kHandlingFramesPerSecond / 2) / kHandlingFramesPerSecond;
  }
  throw Error(in_quotes(text) + " is not a number of frames from 0 to " +
              std::to_string(max_frames) + ", such as 7.5f");
}

// Returns text such as "7.5F".
std::string format_frames(int time) {
  const int tenths = (time * kHandlingFramesPerSecond + 50) / 100;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "F";
}

// The number may be followed by ".0" and by its unit, as in "120.0 ms". A time may be in frames,
// and a speed may be infinite, which is stored as 0.
int parse_number(const Setting& setting, std::string_view text) {
  const std::string lower_case = lowercased(text);
  std::string_view digits = lower_case;
  if (setting.is_time() && digits.ends_with('f')) return parse_frames(text, setting.max);
  if (!setting.is_time() && (digits == "inf" || digits == "instant" || digits == "∞")) return 0;
  if (digits.ends_with(setting.unit)) digits.remove_suffix(setting.unit.size());
  digits = trimmed(digits);
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  if (setting.is_time() && digits.find('.') != std::string_view::npos)
    throw Error(in_quotes(text) + " is not a whole number of ms; write frames as in 7.5f");
  return parse_int(digits, 0, setting.max);
}

// Returns the next multiple of the setting's step. A setting with a small step moves by 1 among
// the lowest values, where each unit makes a difference.
int next_number(const Setting& setting, int value, int direction) {
  constexpr int kFineRange = 10;
  const bool fine = setting.step < kFineRange && std::max(value, value + direction) <= kFineRange;
  const int step = fine ? 1 : setting.step;
  const int next = direction > 0 ? (value / step + 1) * step : (value - 1) / step * step;
  return std::clamp(next, 0, setting.max);
}

// Returns the value of the choice that `text` names, directly or by a synonym.
int parse_choice_value(const Setting& setting, std::string_view text) {
  // Each synonym has a space on both sides, so that only a whole word matches.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kSynonyms = {{
      {"first", " tap "},
      {"every", " hold "},
      {"on", " yes true 1 enabled "},
      {"off", " no false 0 disabled "},
      {"none", " off no false 0 mono "},
      {"unicode", " utf-8 utf8 "},
      {"colorblind", " colourblind colour-blind color-blind "},
  }};
  for (const auto& [choice, synonyms] : kSynonyms) {
    const bool is_synonym = synonyms.find(" " + lowercased(text) + " ") != std::string_view::npos;
    if (is_synonym && find_row(setting.choices, choice) != nullptr) text = choice;
  }
  return row_named(setting.choices, text).value;
}

// ---- Lists of keys ----

// Removes the first key from a list that does not start with a separator, and returns that key.
KeyCode take_key(std::string_view& text) {
  for (const std::string_view quoted_space : {"\" \"", "' '"}) {
    if (!text.starts_with(quoted_space)) continue;
    text.remove_prefix(quoted_space.size());
    return keys::kSpace;
  }
  // At the end of a list, ";c" and "#c" are two keys each, although nothing separates them.
  const bool two_keys = text.size() == 2 && (text[0] == ';' || text[0] == '#');
  const std::string_view name = text.substr(0, two_keys ? 1 : text.find_first_of(", \t"));
  text.remove_prefix(name.size());
  return parse_key(name);
}

void add_key_once(std::vector<KeyCode>& codes, KeyCode code) {
  if (std::find(codes.begin(), codes.end(), code) != codes.end()) return;
  if (codes.size() == Bindings::kMaxKeysPerCommand)
    throw Error("more than " + std::to_string(Bindings::kMaxKeysPerCommand) + " keys");
  codes.push_back(code);
}

// Keys are separated by spaces, commas or both. A comma that follows a key is a separator, and any
// other comma is the comma key. So "n, b" is two keys, and "n, ,, b" is three.
std::vector<KeyCode> parse_keys(std::string_view text) {
  if (text == " ") return {keys::kSpace};
  if (lowercased(trimmed(text)) == "none") return {};
  std::vector<KeyCode> codes;
  bool separator_expected = false;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    if (text[0] != ',') {
      add_key_once(codes, take_key(text));
      // As an exception, a last comma that stands apart is a key: "n ," is two keys, "n," is one.
      const bool last_comma_stands_apart = text != "," && trimmed(text) == ",";
      separator_expected = !last_comma_stands_apart;
    } else if (separator_expected) {
      text.remove_prefix(1);
      separator_expected = false;
    } else {
      text.remove_prefix(1);
      add_key_once(codes, ',');
      separator_expected = true;
    }
  }
  return codes;
}

std::string format_keys(const std::vector<KeyCode>& codes) {
  std::string text;
  for (const KeyCode code : codes) {
    if (!text.empty()) text += ' ';
    text += key_name(code);
  }
  return text.empty() ? "none" : text;
}

}  // namespace

std::string Setting::get(const Settings& settings) const {
  switch (kind) {
    case Kind::Number: return std::to_string(field.read(settings));
    case Kind::OneOf: return std::string(choices[choice_index(*this, settings)].name);
    case Kind::PieceColor: return format_color(settings.piece_colors[static_cast<int>(shape)]);
    case Kind::Name: return settings.name;
    case Kind::KeyList: break;
  }
  return format_keys(settings.bindings[binding]);
}

std::string Setting::describe(const Settings& settings) const {
  constexpr std::size_t kFramesWidth = 7;
  if (kind != Kind::Number) return get(settings);
  const int value = field.read(settings);
  if (!is_time()) return value == 0 ? "instant" : get(settings) + std::string(unit);
  std::string text = get(settings) + " " + std::string(unit);
  if (advanced) return text;
  const std::string frames = format_frames(value);
  return text + std::string(kFramesWidth - frames.size(), ' ') + frames;
}

void Setting::set(Settings& settings, std::string_view text) const {
  // In a list of keys, a lone space stands for the space bar.
  if (kind != Kind::KeyList) text = trimmed(text);
  switch (kind) {
    case Kind::Number: field.write(settings, parse_number(*this, text)); break;
    case Kind::OneOf: field.write(settings, parse_choice_value(*this, text)); break;
    case Kind::PieceColor:
      settings.piece_colors[static_cast<int>(shape)] = parse_color(text);
      break;
    case Kind::Name: settings.name = checked_name(text); break;
    case Kind::KeyList: settings.bindings[binding] = parse_keys(text); break;
  }
}

std::string Setting::next_value(const Settings& settings, int direction) const {
  if (kind == Kind::Number)
    return std::to_string(next_number(*this, field.read(settings), direction));
  if (kind == Kind::PieceColor) return next_color(get(settings), direction);
  const int next = wrapped_index(choice_index(*this, settings), direction, std::ssize(choices));
  return std::string(choices[next].name);
}

std::string Setting::range() const {
  switch (kind) {
    case Kind::Number: return "0-" + std::to_string(max) + " " + std::string(unit);
    case Kind::OneOf: return joined(names_of(choices), "|");
    case Kind::PieceColor: return "COLOR";
    case Kind::Name: return "TEXT";
    case Kind::KeyList: break;
  }
  return "KEYS";
}

}  // namespace blocks
