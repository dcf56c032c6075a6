// Tests for the presets, the names and units of the handling, and the settings screens.
#include <doctest/doctest.h>

#include "cli/options.hpp"
#include "profile/presets.hpp"
#include "screens/screens.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

constexpr const char* kShiftTabKey = "\x1b[Z";

// Returns the values of the settings with these names, separated by '|'.
std::string setting_values(const Settings& settings, const Words& names) {
  std::string text;
  for (const std::string_view name : names)
    text += (text.empty() ? "" : "|") + find_setting(name)->get(settings);
  return text;
}

std::string saved_values(const Words& names) {
  const Rig restarted("");
  CHECK(restarted.logged_errors().empty());
  return setting_values(restarted.settings(), names);
}

Settings settings_from_flags(std::string_view flags) {
  return parse_command_line(split(flags, ' ')).apply_setting_flags({});
}

void show_settings(Rig& rig) {
  open_settings(rig.context());
  rig.resize(rig.canvas().size());
}

TEST_CASE("a preset sets the keys and the handling, and other flags win in any order") {
  const Words names = {"das", "arr", "sdf", "key-left", "key-cw", "key-180", "key-restart"};
  CHECK(setting_values(settings_from_flags("--preset tetrio"), names) == "167|33|6|left|up x|a|r");
  CHECK(setting_values(settings_from_flags("--preset Jstris"), names) ==
        "133|10|20|left|up|a|r f4");
  for (const char* flags :
       {"--preset TETR.IO --das 90 --key-left x", "--key-left x --das 90 --preset=tetrio"})
    CHECK(setting_values(settings_from_flags(flags), names) == "90|33|6|x|up|a|r");
  CHECK(parse_command_line({"--preset", "tetrio"}).verb == Verb::Title);
  CHECK_THROWS_WITH(settings_from_flags("--preset nes"),
                    "--preset: 'nes' is not one of blocks, tetrio, jstris");
}

TEST_CASE("a preset leaves every solo command a key that any terminal can send") {
  for (const Preset& preset : presets()) {
    Settings settings = settings_from_flags("--key-hint a --key-quit z");
    preset.apply(settings);
    CHECK(preset.matches(settings));
    CHECK(setting_values(settings, {"key-hint", "key-quit"}) == "h|q");
    const Bindings usable = settings.bindings.usable_in_terminal(false);
    for (const Setting& setting : setting_table()) {
      if (setting.kind == Setting::Kind::KeyList && setting.binding.set == KeySet::Solo)
        CHECK_FALSE(usable[setting.binding].empty());
    }
  }
}

TEST_CASE("the config file's lines win over its preset") {
  Settings settings;
  CHECK(read_config("das = 90\npreset = jstris\npreset = nes\n", settings) ==
        std::vector<std::string>{"3: preset: 'nes' is not one of blocks, tetrio, jstris"});
  CHECK(setting_values(settings, {"das", "arr"}) == "90|10");
}

TEST_CASE("handling can be given in TETR.IO's units") {
  CHECK(setting_values(settings_from_flags("--das 7f --arr .2F --dcd 7.5f --sdf inf --irs hold"),
                       {"das", "arr", "dcd", "sdf", "irs"}) == "117|3|125|0|every");
  CHECK(settings_from_flags("--das 60f").das == 1000);
  CHECK_THROWS_WITH(settings_from_flags("--das 6.5"),
                    "--das: '6.5' is not a whole number of ms; write frames as in 7.5f");
  for (const std::string text : {"f", "60.1f", "1.2.f", "-1f", "99999999999f", "off"}) {
    const std::string error =
        "--das: '" + text + "' is not a number of frames from 0 to 60, such as 7.5f";
    CHECK_THROWS_WITH(settings_from_flags("--das " + text), error.c_str());
  }
}

TEST_CASE("a renamed setting answers to both names, and its line keeps the name that it has") {
  const Words names = {"sdf", "dcd", "irs"};
  const Settings settings = settings_from_flags("--soft-drop 7 --das-cut 20 --early-keys off");
  CHECK(setting_values(settings, names) == "7|20|off");
  const Setting& sdf = *find_setting("sdf");
  CHECK(with_setting("soft-drop = 5\n", sdf, settings) == "soft-drop = 7\n");
  CHECK(with_setting("soft_drop = 4\nSDF = 5\n", sdf, settings) == "soft_drop = 4\nSDF = 7\n");
  CHECK(with_setting("das = 5\n", sdf, settings) == "das = 5\nsoft-drop = 7\n");
}

TEST_CASE_FIXTURE(ScratchHome, "the main settings fit in tmux, and the rest are under Advanced") {
  Rig rig("", {80, 23});
  show_settings(rig);
  for (const char* text : {"▸ Preset", "Set all keys", "Hold", "DCD", "off in this", "Advanced"})
    CHECK_MESSAGE(rig.shows(text), text);
  CHECK_FALSE(rig.shows("Theme"));
  rig.tap({"\t", "\t"});
  CHECK(rig.shows("▸ DAS"));
  rig.tap({kShiftTabKey, kShiftTabKey, kShiftTabKey, kEnterKey});
  CHECK(rig.shows("Theme"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("▸ Advanced"));
}

TEST_CASE_FIXTURE(ScratchHome, "a preset is saved whole, and stepping back undoes it") {
  const Words names = {"das", "key-180", "key-hint"};
  SUBCASE("over the player's own settings") {
    write(kConfig, "das = 90\nkey-hint = a\n");
    Rig rig("");
    show_settings(rig);
    rig.tap({kRightKey, kRightKey});
    CHECK(rig.shows("‹ TETR.IO ›"));
    CHECK(saved_values(names) == "167|a|h");
    rig.tap({kLeftKey, kLeftKey});
    CHECK(rig.shows("‹ custom ›"));
    CHECK(saved_values(names) == "90|v|a");
  }
  SUBCASE("over a preset from the command line") {
    Rig rig("--preset tetrio");
    show_settings(rig);
    CHECK(files().empty());
    rig.tap({kRightKey});
    CHECK(saved_values(names) == "133|a|h");
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the pass asks for each key in turn") {
  Rig rig("");
  show_settings(rig);
  rig.tap({kDownKey, kEnterKey});
  CHECK(rig.shows("Press the key for move left. (1 of 8)"));
  // The pass takes 'd' and 'z' from later moves without asking, but asks about the quit key.
  rig.tap({"j", kShiftTabKey, "d", "l", "z", "q"});
  CHECK(rig.shows("'q' is the key for save and quit"));
  rig.tap({"q", "\x1b[15~", "\t", "\t", kEnterKey});
  CHECK(rig.shows("There is now no key for save and quit."));
  CHECK(saved_values({"key-left", "key-right", "key-cw", "key-ccw", "key-180", "key-soft-drop",
                      "key-hard-drop", "key-hold"}) == "d|l|z|q|f5|down s 2|space|enter");
}

TEST_CASE_FIXTURE(ScratchHome, "a value can be pasted where it can be typed") {
  Rig rig("");
  show_settings(rig);
  REQUIRE(rig.select("DAS"));
  rig.tap({pasted("90"), kEnterKey, pasted(" 105\n"), kEnterKey});
  CHECK(saved_values({"das"}) == "105");
}

TEST_CASE_FIXTURE(ScratchHome, "Enter replaces a move's keys, and plus adds or removes one") {
  Rig rig("");
  show_settings(rig);
  REQUIRE(rig.select("Hold"));
  rig.tap({kEnterKey, "g", "+", "\t", kEnterKey, kEscapeKey});
  CHECK(saved_values({"key-hold"}) == "tab g");
  rig.tap({"+", "g"});
  CHECK(saved_values({"key-hold"}) == "tab");
}

TEST_CASE("finesse tips can be turned off, and are off in versus unless asked for") {
  const auto shows_tip = [](const std::string& arguments) {
    const ScratchHome home;
    Rig rig(arguments + " --queue TTT", {120, 30});
    rig.wait(Match::kCountdown);
    rig.tap({kLeftKey, kRightKey, " "});
    return rig.shows("2 extra keys");
  };
  CHECK(shows_tip("marathon"));
  CHECK_FALSE(shows_tip("marathon --finesse off"));
  CHECK(shows_tip("zen --finesse off --trainer on"));
  CHECK_FALSE(shows_tip("versus"));
  CHECK(shows_tip("versus --finesse on"));
}

}  // namespace
}  // namespace blocks
