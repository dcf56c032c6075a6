// The rows of the settings table. setting_values.cpp parses and formats their values.
#include "profile/settings.hpp"

#include <algorithm>
#include <cassert>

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

}  // namespace

Settings::Settings() {
  for (const Setting& setting : setting_table()) setting.set(*this, setting.default_value);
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
  const Settings defaults;
  for (const Setting& setting : setting_table()) {
    const Binding binding = setting.binding;
    if (setting.kind != Kind::KeyList || !bindings[binding].empty() || before[binding].empty())
      continue;
    for (const KeyCode code : defaults.bindings[binding]) {
      if (!bindings.find_conflict(binding, code)) bindings[binding].push_back(code);
    }
  }
}

}  // namespace blocks
