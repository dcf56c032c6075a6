// The rows of the settings table, and how each kind of value is parsed and formatted.
#include "profile/settings.hpp"

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>

#include "base/encoding.hpp"

namespace blocks {
namespace {

using Kind = Setting::Kind;

// A command that keys can be bound to, with its default keys.
struct KeyDefaults {
  Command command;
  std::string_view name;
  std::string_view help;
  std::string_view solo;
  // Two players at one keyboard have keys of their own only for moving the piece.
  std::string_view player1{};
  std::string_view player2{};
};

// The digits are what the keypad's arrows send while Num Lock is on.
// clang-format off
constexpr std::array<KeyDefaults, kCommandCount> kKeyDefaults = {{
    {.command = command_for(Action::Left), .name = "left", .help = "move left",
     .solo = "left a 4", .player1 = "a", .player2 = "left"},
    {.command = command_for(Action::Right), .name = "right", .help = "move right",
     .solo = "right d 6", .player1 = "d", .player2 = "right"},
    {.command = command_for(Action::LeftWall), .name = "left-wall", .help = "move to left wall",
     .solo = "comma", .player1 = "z", .player2 = "comma"},
    {.command = command_for(Action::RightWall), .name = "right-wall", .help = "move to right wall",
     .solo = ".", .player1 = "x", .player2 = "."},
    {.command = command_for(Action::Clockwise), .name = "cw", .help = "rotate right",
     .solo = "up w x 8", .player1 = "w", .player2 = "up"},
    {.command = command_for(Action::Counterclockwise), .name = "ccw", .help = "rotate left",
     .solo = "z", .player1 = "e", .player2 = "/"},
    {.command = command_for(Action::HalfTurn), .name = "180", .help = "rotate 180",
     .solo = "v", .player1 = "v", .player2 = "apostrophe"},
    {.command = command_for(Action::SoftDrop), .name = "soft-drop", .help = "soft drop",
     .solo = "down s 2", .player1 = "s", .player2 = "down"},
    {.command = command_for(Action::Floor), .name = "floor", .help = "soft drop to floor",
     .solo = "f", .player1 = "f", .player2 = "semicolon"},
    {.command = command_for(Action::HardDrop), .name = "hard-drop", .help = "hard drop",
     .solo = "space", .player1 = "space", .player2 = "enter"},
    {.command = command_for(Action::Hold), .name = "hold", .help = "hold",
     .solo = "c", .player1 = "c", .player2 = "l"},
    {.command = Command::Pause,   .name = "pause",   .help = "pause",           .solo = "p escape"},
    {.command = Command::Restart, .name = "restart", .help = "restart",         .solo = "r"},
    {.command = Command::Sound,   .name = "sound",   .help = "sound on or off", .solo = "m"},
    {.command = Command::Hint,    .name = "hint",    .help = "hint",            .solo = "h"},
    {.command = Command::Undo,    .name = "undo",    .help = "undo, in zen",    .solo = "u"},
    {.command = Command::Redo,    .name = "redo",    .help = "redo, in zen",    .solo = "n"},
    {.command = Command::Sandbox, .name = "sandbox", .help = "open in sandbox", .solo = "o"},
    {.command = Command::Edit,    .name = "edit",    .help = "open in editor",  .solo = "i"},
    {.command = Command::Copy,    .name = "copy",    .help = "copy as a fumen", .solo = "y"},
    {.command = Command::Target,  .name = "target",  .help = "change target",   .solo = "t"},
    {.command = Command::Help,    .name = "help",    .help = "help",            .solo = "?"},
    {.command = Command::Quit,    .name = "quit",    .help = "save and quit",   .solo = "q"},
}};
// clang-format on

// Returns true for the eight moves that every stacking game has a key for.
bool is_basic_move(Command command) {
  const std::optional<Action> action = action_for(command);
  return action && action != Action::LeftWall && action != Action::RightWall &&
         action != Action::Floor;
}

// kField<&Settings::das> is the FieldAccess for that member.
template <auto Member>
constexpr Setting::FieldAccess kField = {
    [](const Settings& settings) { return static_cast<int>(settings.*Member); },
    [](Settings& settings, int value) {
      settings.*Member = static_cast<std::remove_reference_t<decltype(settings.*Member)>>(value);
    }};

std::string with_capital(std::string_view text) {
  return static_cast<char>(text[0] - 'a' + 'A') + std::string(text.substr(1));
}

// Adds a setting for each command that has default keys in one column of kKeyDefaults.
void add_key_settings(std::vector<Setting>& table, KeySet set, const std::string& prefix,
                      std::string_view group, std::string_view KeyDefaults::*default_keys) {
  for (const KeyDefaults& row : kKeyDefaults) {
    if ((row.*default_keys).empty()) continue;
    table.push_back({.kind = Kind::KeyList,
                     .name = prefix + std::string(row.name),
                     .group = group,
                     .label = with_capital(row.help),
                     .default_value = row.*default_keys,
                     .help = row.help,
                     .advanced = set != KeySet::Solo || !is_basic_move(row.command),
                     .binding = {set, row.command}});
  }
}

std::vector<Setting> make_table() {
  const std::vector<Setting::Choice> off_on = {{"off", false}, {"on", true}};
  // clang-format off
  std::vector<Setting> table = {
      {.kind = Kind::Number, .name = "das", .group = "Handling", .label = "DAS (repeat delay)",
       .default_value = "167", .help = "How long you hold left or right before it repeats",
       .field = kField<&Settings::das>, .max = 1000, .step = 10, .unit = "ms",
       .needs_key_releases = true, .advanced = false},
      {.kind = Kind::Number, .name = "arr", .group = "Handling", .label = "ARR (repeat rate)",
       .default_value = "33", .help = "The time between repeats; 0 is instant",
       .field = kField<&Settings::arr>, .max = 1000, .step = 5, .unit = "ms",
       .needs_key_releases = true, .advanced = false},
      {.kind = Kind::Number, .name = "sdf", .old_name = "soft-drop", .group = "Handling",
       .label = "SDF (soft drop speed)",
       .default_value = "20", .help = "Soft drop speed, as a multiple of gravity; 0 is instant",
       .field = kField<&Settings::soft_drop>, .max = 100, .step = 5, .unit = "x",
       .needs_key_releases = true, .advanced = false},
      {.kind = Kind::Number, .name = "dcd", .old_name = "das-cut", .group = "Handling",
       .label = "DCD (DAS cut delay)",
       .default_value = "0", .help = "How long DAS pauses when a new piece appears",
       .field = kField<&Settings::das_cut_delay>, .max = 1000, .step = 10, .unit = "ms",
       .needs_key_releases = true, .advanced = false},
      {.kind = Kind::OneOf, .name = "irs", .old_name = "early-keys", .group = "Handling",
       .label = "Initial rotation (IRS/IHS)", .default_value = "first",
       .help = "A rotate or hold key that is down acts on the first piece, or on every piece",
       .field = kField<&Settings::initial_actions>,
       .choices = {{"off", InitialActions::Off}, {"first", InitialActions::First},
                   {"every", InitialActions::Always}}, .needs_key_releases = true},
      {.kind = Kind::OneOf, .name = "catch-gaps", .group = "Handling",
       .label = "Soft drop before DAS",
       .default_value = "on", .help = "With ARR 0 and an instant soft drop, fall into gaps on the way",
       .field = kField<&Settings::drop_into_gaps>, .choices = off_on, .needs_key_releases = true},
      {.kind = Kind::Number, .name = "debounce", .group = "Handling", .label = "Double drop guard",
       .default_value = "30", .help = "Ignore a second hard drop this soon after the first",
       .field = kField<&Settings::debounce>, .max = 200, .step = 10, .unit = "ms",
       .needs_key_releases = true},
      {.kind = Kind::Number, .name = "drop-guard", .group = "Handling", .label = "Misdrop guard",
       .default_value = "150", .help = "Ignore a hard drop this soon after a piece locks by itself",
       .field = kField<&Settings::drop_guard>, .max = 1000, .step = 25, .unit = "ms"},
      {.kind = Kind::Number, .name = "count-in", .group = "Handling", .label = "Resume countdown",
       .default_value = "1200", .help = "The countdown after a pause; moving the piece skips it",
       .field = kField<&Settings::count_in>, .max = 5000, .step = 300, .unit = "ms"},
      {.kind = Kind::OneOf, .name = "theme", .group = "Look", .label = "Theme",
       .default_value = "auto", .help = "How blocks look; auto follows the rules",
       .field = kField<&Settings::theme>,
       .choices = {{"auto", ThemeChoice::ByRules}, {"standard", ThemeChoice::Standard},
                   {"flat", ThemeChoice::Flat}, {"brackets", ThemeChoice::Brackets},
                   {"basic", ThemeChoice::Basic}, {"colorblind", ThemeChoice::Colorblind}}},
      {.kind = Kind::OneOf, .name = "palette", .group = "Look", .label = "Palette",
       .default_value = "auto", .help = "The pieces' colours; auto follows the theme",
       .field = kField<&Settings::palette>,
       .choices = {{"auto", PaletteChoice::ByTheme}, {"vivid", PaletteChoice::Vivid},
                   {"pastel", PaletteChoice::Pastel}, {"neon", PaletteChoice::Neon},
                   {"earth", PaletteChoice::Earth}}},
      {.kind = Kind::OneOf, .name = "ghost", .group = "Look", .label = "Ghost piece",
       .default_value = "auto", .help = "Show where the piece will land; auto follows the rules",
       .field = kField<&Settings::ghost>,
       .choices = {{"off", OffOnAuto::Off}, {"on", OffOnAuto::On}, {"auto", OffOnAuto::Auto}}},
      {.kind = Kind::OneOf, .name = "effects", .group = "Look", .label = "Effects",
       .default_value = "on", .help = "Trails, flashes and all other motion",
       .field = kField<&Settings::effects>, .choices = off_on},
      {.kind = Kind::OneOf, .name = "legend", .group = "Look", .label = "Key list",
       .default_value = "auto", .help = "The keys beside the well; auto shows them while you are new",
       .field = kField<&Settings::legend>,
       .choices = {{"off", OffOnAuto::Off}, {"on", OffOnAuto::On}, {"auto", OffOnAuto::Auto}}},
      {.kind = Kind::OneOf, .name = "sound", .group = "Game", .label = "Sound",
       .default_value = "off", .help = "Sound effects",
       .field = kField<&Settings::sound>, .choices = off_on},
      {.kind = Kind::OneOf, .name = "finesse", .group = "Game", .label = "Finesse tips",
       .default_value = "auto",
       .help = "Show the shorter keys after a finesse fault; auto is off in versus",
       .field = kField<&Settings::finesse_tips>,
       .choices = {{"off", OffOnAuto::Off}, {"on", OffOnAuto::On}, {"auto", OffOnAuto::Auto}}},
      {.kind = Kind::OneOf, .name = "trainer", .group = "Game", .label = "Finesse trainer",
       .default_value = "off", .help = "In zen, undo each finesse fault",
       .field = kField<&Settings::finesse_trainer>, .choices = off_on},
      {.kind = Kind::Name, .name = "name", .group = "Game", .label = "Your name",
       .default_value = "", .help = "Your name in the scores; empty is your login"},
      {.kind = Kind::OneOf, .name = "keyboard", .group = "Terminal", .label = "Key releases",
       .default_value = "auto", .help = "DAS needs key releases; presses ignores them",
       .field = kField<&Settings::keyboard>,
       .choices = {{"auto", KeyboardChoice::Detect}, {"presses", KeyboardChoice::Presses}},
       .decides_key_releases = true},
      {.kind = Kind::OneOf, .name = "colors", .group = "Terminal", .label = "Colours",
       .default_value = "auto", .help = "How many colours the terminal has",
       .field = kField<&Settings::colors>,
       .choices = {{"auto", ColorChoice::Detect}, {"truecolor", ColorChoice::True},
                   {"256", ColorChoice::Indexed}, {"16", ColorChoice::Sixteen},
                   {"none", ColorChoice::None}}},
      {.kind = Kind::OneOf, .name = "glyphs", .group = "Terminal", .label = "Characters",
       .default_value = "auto", .help = "Which characters the terminal can show",
       .field = kField<&Settings::glyphs>,
       .choices = {{"auto", GlyphChoice::Detect}, {"unicode", GlyphChoice::Unicode},
                   {"ascii", GlyphChoice::Ascii}}},
      {.kind = Kind::OneOf, .name = "background", .group = "Terminal", .label = "Background",
       .default_value = "auto", .help = "The terminal's background",
       .field = kField<&Settings::background>,
       .choices = {{"auto", BackgroundChoice::Detect}, {"dark", BackgroundChoice::Dark},
                   {"light", BackgroundChoice::Light}}},
  };
  // clang-format on
  for (int shape = 0; shape < kShapes; ++shape) {
    const std::string letter(1, kShapeLetters[shape]);
    table.push_back({.kind = Kind::PieceColor,
                     .name = "color-" + lowercased(letter),
                     .group = "Piece colours",
                     .label = letter + " piece",
                     .default_value = "auto",
                     .help = "The piece's own colour, such as #ff8800 or orange",
                     .shape = static_cast<Shape>(shape)});
  }
  add_key_settings(table, KeySet::Solo, "key-", "Keys", &KeyDefaults::solo);
  add_key_settings(table, KeySet::Player1, "p1-", "Two players: player 1", &KeyDefaults::player1);
  add_key_settings(table, KeySet::Player2, "p2-", "Two players: player 2", &KeyDefaults::player2);
  return table;
}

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

Settings::Settings() {
  for (const Setting& setting : setting_table()) setting.set(*this, setting.default_value);
}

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

std::span<const Setting> setting_table() {
  static const std::vector<Setting> table = make_table();
  return table;
}

const Setting* find_setting(std::string_view name) {
  constexpr std::string_view kBritishSpelling = "colour";
  std::string wanted = lowercased(name);
  for (char& c : wanted) {
    if (c == '_' || c == ' ') c = '-';
  }
  if (wanted.starts_with(kBritishSpelling)) wanted.replace(0, kBritishSpelling.size(), "color");
  for (const Setting& setting : setting_table()) {
    if (setting.name == wanted || (!wanted.empty() && setting.old_name == wanted)) return &setting;
  }
  return nullptr;
}

const Setting& setting_for(Binding binding) {
  const auto table = setting_table();
  const auto found = std::find_if(table.begin(), table.end(), [&](const Setting& setting) {
    return setting.kind == Kind::KeyList && setting.binding == binding;
  });
  assert(found != table.end());
  return *found;
}

void claim_keys_set_by_player(Bindings& bindings, Binding binding,
                              std::vector<Binding>& set_by_player) {
  const auto was_set_by_player = [&](Binding wanted) {
    return std::find(set_by_player.begin(), set_by_player.end(), wanted) != set_by_player.end();
  };
  for (const KeyCode code : bindings[binding]) {
    const std::optional<Binding> other = bindings.find_conflict(binding, code);
    if (other && was_set_by_player(*other))
      throw Error(in_quotes(key_name(code)) + " is already bound by " + setting_for(*other).name);
  }
  bindings.claim_keys(binding);
  if (!was_set_by_player(binding)) set_by_player.push_back(binding);
}

void restore_displaced_keys(Bindings& bindings, const Bindings& before) {
  for (const Setting& setting : setting_table()) {
    const Binding binding = setting.binding;
    if (setting.kind != Kind::KeyList || !bindings[binding].empty() || before[binding].empty())
      continue;
    for (const KeyCode code : parse_keys(setting.default_value)) {
      if (!bindings.find_conflict(binding, code)) bindings[binding].push_back(code);
    }
  }
}

}  // namespace blocks
