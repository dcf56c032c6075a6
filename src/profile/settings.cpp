#include "profile/settings.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "base/encoding.hpp"

namespace blocks {
namespace {

using Kind = Setting::Kind;

struct KeyDefaults {
  Command command;
  std::string_view name;
  std::string_view help;
  std::string_view solo;
  std::string_view first{};  // of two players
  std::string_view second{};
};

// The digits are the keypad's arrows under Num Lock.
// clang-format off
constexpr std::array<KeyDefaults, kCommands> kKeyDefaults = {{
    {.command = command_for(Action::Left), .name = "left", .help = "move left",
     .solo = "left a 4", .first = "a", .second = "left"},
    {.command = command_for(Action::Right), .name = "right", .help = "move right",
     .solo = "right d 6", .first = "d", .second = "right"},
    {.command = command_for(Action::LeftWall), .name = "left-wall", .help = "to the left wall",
     .solo = "comma", .first = "z", .second = "comma"},
    {.command = command_for(Action::RightWall), .name = "right-wall", .help = "to the right wall",
     .solo = ".", .first = "x", .second = "."},
    {.command = command_for(Action::Clockwise), .name = "cw", .help = "turn clockwise",
     .solo = "up w x 8", .first = "w", .second = "up"},
    {.command = command_for(Action::Counterclockwise), .name = "ccw", .help = "turn back",
     .solo = "z", .first = "e", .second = "/"},
    {.command = command_for(Action::HalfTurn), .name = "180", .help = "turn 180",
     .solo = "v", .first = "v", .second = "apostrophe"},
    {.command = command_for(Action::SoftDrop), .name = "soft-drop", .help = "soft drop",
     .solo = "down s 2", .first = "s", .second = "down"},
    {.command = command_for(Action::Floor), .name = "floor", .help = "to the floor",
     .solo = "f", .first = "f", .second = "semicolon"},
    {.command = command_for(Action::HardDrop), .name = "hard-drop", .help = "hard drop",
     .solo = "space", .first = "space", .second = "enter"},
    {.command = command_for(Action::Hold), .name = "hold", .help = "hold",
     .solo = "c", .first = "c", .second = "l"},
    {.command = Command::Pause,   .name = "pause",   .help = "pause",           .solo = "p escape"},
    {.command = Command::Restart, .name = "restart", .help = "restart",         .solo = "r"},
    {.command = Command::Sound,   .name = "sound",   .help = "sound on or off", .solo = "m"},
    {.command = Command::Hint,    .name = "hint",    .help = "hint",            .solo = "h"},
    {.command = Command::Undo,    .name = "undo",    .help = "undo, in zen",    .solo = "u"},
    {.command = Command::Redo,    .name = "redo",    .help = "redo, in zen",    .solo = "n"},
    {.command = Command::Sandbox, .name = "sandbox", .help = "open in sandbox", .solo = "o"},
    {.command = Command::Edit,    .name = "edit",    .help = "open in editor",  .solo = "i"},
    {.command = Command::Copy,    .name = "copy",    .help = "copy as a fumen", .solo = "y"},
    {.command = Command::Help,    .name = "help",    .help = "help",            .solo = "?"},
    {.command = Command::Quit,    .name = "quit",    .help = "save and quit",   .solo = "q"},
}};
// clang-format on

template <auto Member>
constexpr Setting::Access kField = {
    [](const Settings& settings) { return static_cast<int>(settings.*Member); },
    [](Settings& settings, int value) {
      settings.*Member = static_cast<std::remove_reference_t<decltype(settings.*Member)>>(value);
    }};

void add_keys(std::vector<Setting>& table, KeySet set, const std::string& prefix,
              std::string_view group, std::string_view KeyDefaults::*initial) {
  for (const KeyDefaults& row : kKeyDefaults) {
    if ((row.*initial).empty()) continue;
    table.push_back(
        {.kind = Kind::KeyList,
         .name = prefix + std::string(row.name),
         .group = group,
         .label = static_cast<char>(row.help[0] - 'a' + 'A') + std::string(row.help.substr(1)),
         .initial = row.*initial,
         .help = row.help,
         .binding = {set, row.command}});
  }
}

std::vector<Setting> make_table() {
  const std::vector<Setting::Choice> off_on = {{"off", false}, {"on", true}};
  // clang-format off
  std::vector<Setting> table = {
      {.kind = Kind::Number, .name = "das", .group = "Handling", .label = "Repeat delay (DAS)",
       .initial = "167", .help = "Wait before a held key starts to repeat",
       .field = kField<&Settings::das>, .most = 1000, .step = 10, .unit = "ms",
       .needs_releases = true},
      {.kind = Kind::Number, .name = "arr", .group = "Handling", .label = "Repeat gap (ARR)",
       .initial = "33", .help = "Time between repeats; 0 is instant",
       .field = kField<&Settings::arr>, .most = 1000, .step = 5, .unit = "ms",
       .needs_releases = true},
      {.kind = Kind::Number, .name = "soft-drop", .group = "Handling", .label = "Soft drop speed",
       .initial = "20", .help = "Soft drop, times gravity; 0 is instant",
       .field = kField<&Settings::soft_drop>, .most = 100, .step = 5, .unit = "x",
       .needs_releases = true},
      {.kind = Kind::Number, .name = "das-cut", .group = "Handling", .label = "Rest on a new piece",
       .initial = "0", .help = "Held keys rest for this long when a new piece comes",
       .field = kField<&Settings::das_cut_delay>, .most = 1000, .step = 10, .unit = "ms",
       .needs_releases = true},
      {.kind = Kind::OneOf, .name = "catch-gaps", .group = "Handling", .label = "Fall into gaps",
       .initial = "on", .help = "With instant repeats and soft drop, fall into gaps on the way",
       .field = kField<&Settings::drop_into_gaps>, .choices = off_on, .needs_releases = true},
      {.kind = Kind::OneOf, .name = "early-keys", .group = "Handling", .label = "Turn and hold early",
       .initial = "first",
       .help = "A held turn or hold key acts on the piece after a countdown, or on every new one",
       .field = kField<&Settings::initial_actions>,
       .choices = {{"off", InitialActions::Off}, {"first", InitialActions::First},
                   {"every", InitialActions::Always}}, .needs_releases = true},
      {.kind = Kind::Number, .name = "debounce", .group = "Handling", .label = "Bounce filter",
       .initial = "30", .help = "Two taps of the hard drop closer than this are one",
       .field = kField<&Settings::debounce>, .most = 200, .step = 10, .unit = "ms",
       .needs_releases = true},
      {.kind = Kind::Number, .name = "drop-guard", .group = "Handling", .label = "Misdrop guard",
       .initial = "150", .help = "Ignore a hard drop this soon after a piece locks by itself",
       .field = kField<&Settings::drop_guard>, .most = 1000, .step = 25, .unit = "ms"},
      {.kind = Kind::Number, .name = "count-in", .group = "Handling", .label = "Count-in",
       .initial = "1200", .help = "Time to read the well after a pause; a piece key ends it",
       .field = kField<&Settings::count_in>, .most = 5000, .step = 300, .unit = "ms"},
      {.kind = Kind::OneOf, .name = "theme", .group = "Look", .label = "Theme",
       .initial = "auto", .help = "How blocks look; auto follows the rules",
       .field = kField<&Settings::theme>,
       .choices = {{"auto", ThemeChoice::ByRules}, {"standard", ThemeChoice::Standard},
                   {"flat", ThemeChoice::Flat}, {"brackets", ThemeChoice::Brackets},
                   {"basic", ThemeChoice::Basic}, {"colorblind", ThemeChoice::Colorblind}}},
      {.kind = Kind::OneOf, .name = "palette", .group = "Look", .label = "Palette",
       .initial = "auto", .help = "The pieces' colours; auto follows the theme",
       .field = kField<&Settings::palette>,
       .choices = {{"auto", PaletteChoice::ByTheme}, {"vivid", PaletteChoice::Vivid},
                   {"pastel", PaletteChoice::Pastel}, {"neon", PaletteChoice::Neon},
                   {"earth", PaletteChoice::Earth}}},
      {.kind = Kind::OneOf, .name = "ghost", .group = "Look", .label = "Ghost piece",
       .initial = "auto", .help = "Show the landing place; auto follows the rules",
       .field = kField<&Settings::ghost>,
       .choices = {{"off", Switch::Off}, {"on", Switch::On}, {"auto", Switch::Auto}}},
      {.kind = Kind::OneOf, .name = "effects", .group = "Look", .label = "Effects",
       .initial = "on", .help = "Trails, flashes and all other motion",
       .field = kField<&Settings::effects>, .choices = off_on},
      {.kind = Kind::OneOf, .name = "legend", .group = "Look", .label = "Key legend",
       .initial = "auto", .help = "The keys beside the well; auto shows them while you are new",
       .field = kField<&Settings::legend>,
       .choices = {{"off", Switch::Off}, {"on", Switch::On}, {"auto", Switch::Auto}}},
      {.kind = Kind::OneOf, .name = "sound", .group = "Game", .label = "Sound",
       .initial = "off", .help = "Sound effects",
       .field = kField<&Settings::sound>, .choices = off_on},
      {.kind = Kind::OneOf, .name = "trainer", .group = "Game", .label = "Finesse trainer",
       .initial = "off", .help = "In zen, take back each finesse fault",
       .field = kField<&Settings::trainer>, .choices = off_on},
      {.kind = Kind::Name, .name = "name", .group = "Game", .label = "Your name",
       .initial = "", .help = "Your name in the scores; empty is your login"},
      {.kind = Kind::OneOf, .name = "keyboard", .group = "Terminal", .label = "Key releases",
       .initial = "auto", .help = "Use key releases if offered, or only presses",
       .field = kField<&Settings::keyboard>,
       .choices = {{"auto", KeyboardChoice::Detect}, {"presses", KeyboardChoice::Presses}}},
      {.kind = Kind::OneOf, .name = "colors", .group = "Terminal", .label = "Colours",
       .initial = "auto", .help = "How many colours the terminal has",
       .field = kField<&Settings::colors>,
       .choices = {{"auto", ColorChoice::Detect}, {"truecolor", ColorChoice::True},
                   {"256", ColorChoice::Indexed}, {"16", ColorChoice::Sixteen},
                   {"none", ColorChoice::None}}},
      {.kind = Kind::OneOf, .name = "glyphs", .group = "Terminal", .label = "Characters",
       .initial = "auto", .help = "Which characters the terminal can show",
       .field = kField<&Settings::glyphs>,
       .choices = {{"auto", GlyphChoice::Detect}, {"unicode", GlyphChoice::Unicode},
                   {"ascii", GlyphChoice::Ascii}}},
      {.kind = Kind::OneOf, .name = "background", .group = "Terminal", .label = "Background",
       .initial = "auto", .help = "The terminal's background",
       .field = kField<&Settings::background>,
       .choices = {{"auto", BackgroundChoice::Detect}, {"dark", BackgroundChoice::Dark},
                   {"light", BackgroundChoice::Light}}},
  };
  // clang-format on
  for (int shape = 0; shape < kShapes; ++shape) {
    const std::string letter(1, kShapeLetters[shape]);
    table.push_back({.kind = Kind::PieceColor,
                     .name = "color-" + lowered(letter),
                     .group = "Piece colours",
                     .label = letter + " piece",
                     .initial = "auto",
                     .help = "The piece's own colour, such as #ff8800 or orange",
                     .shape = static_cast<Shape>(shape)});
  }
  add_keys(table, KeySet::Solo, "key-", "Keys", &KeyDefaults::solo);
  add_keys(table, KeySet::First, "p1-", "Two players: left", &KeyDefaults::first);
  add_keys(table, KeySet::Second, "p2-", "Two players: right", &KeyDefaults::second);
  return table;
}

int index_in_force(const Setting& row, const Settings& settings) {
  int index = 0;
  while (row.choices[index].value != row.field.read(settings)) ++index;
  return index;
}

struct NamedColor {
  std::string_view name;
  std::optional<std::uint32_t> hex;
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

std::optional<std::uint32_t> parse_color(std::string_view text) {
  std::string digits = lowered(text == "gray" ? "grey" : text);
  if (const NamedColor* named = find_row(kNamedColors, digits)) return named->hex;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error(in_quotes(text) + " is not a colour: write #rrggbb, or one of " +
                joined(names_of(kNamedColors), ", "));
  }
  return std::strtoul(digits.c_str(), nullptr, 16);
}

std::string format_color(std::optional<std::uint32_t> hex) {
  for (const NamedColor& named : kNamedColors) {
    if (named.hex == hex) return std::string(named.name);
  }
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4)
    text += "0123456789abcdef"[hex.value_or(0) >> shift & 15];
  return text;
}

int parse_number(const Setting& row, std::string_view text) {
  const std::string lower = lowered(text);
  std::string_view digits = lower;
  if (digits.ends_with(row.unit)) digits.remove_suffix(row.unit.size());
  digits = trimmed(digits);
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  return parse_int(digits, 0, row.most);
}

// Other words for a choice, where the row has that choice.
int parse_option(const Setting& row, std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSynonyms = {{
      {"on", " yes true 1 enabled "},
      {"off", " no false 0 disabled "},
      {"none", " off no false 0 mono "},
      {"unicode", " utf-8 utf8 "},
      {"colorblind", " colourblind colour-blind color-blind "},
  }};
  for (const auto& [word, others] : kSynonyms) {
    const bool offered = find_row(row.choices, word) != nullptr;
    if (offered && others.find(" " + lowered(text) + " ") != std::string_view::npos) text = word;
  }
  return row_named(row.choices, text).value;
}

// Keys are parted by spaces, commas or both. A comma with nothing to part is itself a key, and so
// is a space.
std::vector<KeyCode> parse_keys(std::string_view text) {
  std::vector<KeyCode> codes;
  const auto add = [&](KeyCode code) {
    if (std::find(codes.begin(), codes.end(), code) == codes.end()) codes.push_back(code);
    if (codes.size() > Bindings::kMaxKeys) {
      throw Error("more than " + std::to_string(Bindings::kMaxKeys) + " keys");
    }
  };
  if (text == " ") add(keys::kSpace);
  text = trimmed(text);
  if (lowered(text) == "none") return codes;
  bool after_key = false;
  while (!(text = trimmed(text)).empty()) {
    const bool space = text.starts_with("\" \"") || text.starts_with("' '");
    const bool mark = text.size() == 2 && (text[0] == ';' || text[0] == '#') && text[1] != ',';
    const std::size_t end = space  ? 3
                            : mark ? 1
                                   : std::min(text.find_first_of(", \t"), text.size());
    if (end > 0) add(space ? keys::kSpace : parse_key(text.substr(0, end)));
    if (end == 0 && !after_key) add(',');
    const bool spaced_last_comma = end > 0 && trimmed(text.substr(end)) == "," && text[end] != ',';
    after_key = end > 0 ? !spaced_last_comma : !after_key;
    text.remove_prefix(std::max<std::size_t>(end, 1));
  }
  return codes;
}

}  // namespace

Settings::Settings() {
  for (const Setting& row : setting_table()) row.set(*this, row.initial);
}

std::string Setting::get(const Settings& settings) const {
  if (kind == Kind::Number) return std::to_string(field.read(settings));
  if (kind == Kind::OneOf) return std::string(choices[index_in_force(*this, settings)].name);
  if (kind == Kind::PieceColor) return format_color(settings.piece_colors[static_cast<int>(shape)]);
  if (kind == Kind::Name) return settings.name;
  std::string names;
  for (const KeyCode code : settings.bindings[binding])
    names += (names.empty() ? "" : " ") + key_name(code);
  return names.empty() ? "none" : names;
}

void Setting::set(Settings& settings, std::string_view text) const {
  if (kind != Kind::KeyList) text = trimmed(text);
  switch (kind) {
    case Kind::Number: field.write(settings, parse_number(*this, text)); break;
    case Kind::OneOf: field.write(settings, parse_option(*this, text)); break;
    case Kind::PieceColor:
      settings.piece_colors[static_cast<int>(shape)] = parse_color(text);
      break;
    case Kind::Name: settings.name = checked_name(text); break;
    case Kind::KeyList: settings.bindings[binding] = parse_keys(text); break;
  }
}

std::string Setting::stepped(const Settings& settings, int by) const {
  if (kind == Kind::Number) {  // to the next round figure; small ones go by 1 up to 10
    const int value = field.read(settings);
    const int size = step < 10 && std::max(value, value + by) <= 10 ? 1 : step;
    return std::to_string(
        std::clamp(by > 0 ? (value / size + 1) * size : (value - 1) / size * size, 0, most));
  }
  if (kind == Kind::PieceColor) {
    const NamedColor* named = find_row(kNamedColors, get(settings));
    return std::string(kNamedColors[cycled(named == nullptr ? 0 : named - kNamedColors.data(), by,
                                           kNamedColors.size())]
                           .name);
  }
  return std::string(
      choices[cycled(index_in_force(*this, settings), by, std::ssize(choices))].name);
}

std::string Setting::range() const {
  if (kind == Kind::Number) return "0-" + std::to_string(most) + " " + std::string(unit);
  if (kind == Kind::PieceColor) return "COLOR";
  return kind == Kind::OneOf  ? joined(names_of(choices), "|")
         : kind == Kind::Name ? "TEXT"
                              : "KEYS";
}

std::span<const Setting> setting_table() {
  static const std::vector<Setting> table = make_table();
  return table;
}

const Setting* find_setting(std::string_view name) {
  std::string wanted = lowered(name);
  std::replace_if(
      wanted.begin(), wanted.end(), [](char c) { return c == '_' || c == ' '; }, '-');
  if (wanted.starts_with("colour")) wanted.erase(4, 1);
  for (const Setting& row : setting_table()) {
    if (row.name == wanted) return &row;
  }
  return nullptr;
}

const Setting& setting_for(Binding binding) {
  const auto table = setting_table();
  const auto found = std::find_if(table.begin(), table.end(), [&](const Setting& row) {
    return row.kind == Kind::KeyList && row.binding == binding;
  });
  assert(found != table.end());
  return *found;
}

void claim_named_keys(Bindings& bindings, Binding binding, std::vector<Binding>& named) {
  const auto is_named = [&](Binding one) {
    return std::find(named.begin(), named.end(), one) != named.end();
  };
  for (const KeyCode code : bindings[binding]) {
    if (const std::optional<Binding> other = bindings.conflict(binding, code);
        other && is_named(*other)) {
      throw Error(in_quotes(key_name(code)) + " is already bound by " + setting_for(*other).name);
    }
  }
  bindings.claim_keys(binding);
  if (!is_named(binding)) named.push_back(binding);
}

}  // namespace blocks
