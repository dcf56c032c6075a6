// How the config file and the command line are parsed, and how the config file is saved.
#include <doctest/doctest.h>

#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "cli/options.hpp"
#include "store/config.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

using Messages = std::vector<std::string>;

// Parses a file that must have no problems, and returns its settings in a standard form.
std::string parsed_config(const std::string& bytes) {
  Settings settings;
  CHECK(read_config(decode_text(bytes).text, settings) == Messages{});
  return format_config(settings, "path");
}

// Returns the error message for a command line, or "accepted".
std::string usage_error(const std::string& arguments) {
  try {
    parse_command_line(split(arguments, ' '));
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("an error shortens a long value between two characters") {
  CHECK(usage_error("--name 一二三四五六七八九十一二三四五") ==
        "--name: '一二三四五六七八九十一二三...' is too long; a name can be 20 columns wide");
}

TEST_CASE("a config file means the same in any encoding and style") {
  const std::string plain =
      "das = 120\nsoft-drop = 6\nsound = on\nname = Zoë 😀\nkey-left = j left\n";
  const std::string expected = parsed_config(plain);
  CHECK(expected != parsed_config(""));
  using Units = Encoding::Units;
  for (const Units units : {Units::Bytes, Units::Utf16Little, Units::Utf16Big}) {
    for (const bool mark : {false, true}) {
      for (const char* newline : {"\n", "\r\n", "\r"})
        CHECK(parsed_config(encode_text(plain, {units, mark, newline})) == expected);
    }
  }
  CHECK(
      parsed_config(
          "# mine\n[handling]\n\tDAS=120ms ; quick\n Soft_Drop : '6x'\nSOUND = \"Yes\"  # loud\n\n"
          "name = “Zoë 😀”\nkey left = J, Left") == expected);
  CHECK(parsed_config("arr\u00a0=\u00a05\u00a0# pasted") == parsed_config("arr = 5"));
  CHECK(parsed_config("name = Zo\xeb") == parsed_config("name = Zoë"));
}

TEST_CASE("what `blocks config` prints reads back as the same settings") {
  for (const char* name : {"", "a # b", "\"quoted\"", "it's; = fine", "// x"}) {
    Settings settings;
    settings.name = name;
    for (const auto& [setting_name, keys] :
         {std::pair{"key-left", "d # ; ="}, {"key-right", "a \" ' :"}, {"key-hint", "none"}}) {
      find_setting(setting_name)->set(settings, keys);
      settings.bindings.claim_keys(find_setting(setting_name)->binding);
    }
    CHECK(parsed_config(format_config(settings, "path")) == format_config(settings, "path"));
  }
}

TEST_CASE("a bad line is reported with its number and cause, and the other lines still apply") {
  Settings settings;
  const Messages problems = read_config(
      "das = fast\ncolour\nspeed = 3\ntheme = pink\narr = 5\nkey-hold = g\nkey-cw = g\n"
      "key-180 = banana\nname = a\x1b[2J\nversion = 2\n",
      settings);
  CHECK(problems ==
        Messages{
            "1: das: 'fast' is not a whole number from 0 to 1000",
            "2: 'colour' is not of the form 'name = value'", "3: there is no setting 'speed'",
            "4: theme: 'pink' is not one of auto, standard, flat, brackets, basic, colorblind",
            "7: key-cw: 'g' is already bound by key-hold",
            "8: key-180: 'banana' is not a key: use one character, or a name such as left or space",
            "9: name: 'a\x1b[2J' contains a control character",
            "10: version: the file comes from a newer version of blocks, and will not be changed"});
  CHECK(settings.das == 167);
  CHECK(settings.arr == 5);
}

TEST_CASE("no two default keys clash") {
  const Settings settings;
  for (const Setting& setting : setting_table()) {
    if (setting.kind != Setting::Kind::KeyList) continue;
    for (const KeyCode code : settings.bindings[setting.binding])
      CHECK_FALSE(settings.bindings.find_conflict(setting.binding, code));
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "saving preserves comments, encoding, permissions and a symbolic link") {
  const Encoding encoding{Encoding::Units::Utf16Little, true, "\r\n"};
  write("dotfiles/blocks.ini", encode_text("# mine\nSound = no   # for now\nnonsense\n", encoding));
  write(".config/blocks/other", "");
  chmod(path("dotfiles/blocks.ini").c_str(), 0640);
  REQUIRE(symlink("../../dotfiles/blocks.ini", path(kConfig).c_str()) == 0);
  Rig rig("marathon --das 50");
  CHECK(rig.shows("config.ini:3: 'nonsense'"));
  rig.send("m");
  CHECK(read("dotfiles/blocks.ini") ==
        encode_text("# mine\nSound = on   # for now\nnonsense\n", encoding));
  struct stat status {};
  stat(path(kConfig).c_str(), &status);
  CHECK((status.st_mode & 0777) == 0640);
}

TEST_CASE_FIXTURE(ScratchHome, "a config that cannot be read, or is newer, is never overwritten") {
  for (const std::string& text : {std::string("version = 9\n"),
                                  std::string("\x7f"
                                              "ELF\0\0\0",
                                              7),
                                  std::string((1 << 20) + 1, '#')}) {
    write(kConfig, text);
    Rig rig("marathon");
    rig.send("m");
    CHECK(rig.shows("sound on"));
    CHECK(rig.logged_errors().size() == 1);
    CHECK(read(kConfig) == text);
  }
}

TEST_CASE("wrong usage names the mistake and the valid choices") {
  CHECK(usage_error("marathon --rules snes") ==
        "--rules: 'snes' is not one of modern, guideline, classic, retro, arcade, league, nes; "
        "did you mean 'nes'?");
  CHECK(usage_error("marathon --level 31") == "--level: '31' is not a whole number from 1 to 30");
  CHECK(usage_error("--seed=-1") ==
        "--seed: '-1' is not a whole number from 0 to 18446744073709551615");
  CHECK(usage_error("--ghost maybe") == "--ghost: 'maybe' is not one of off, on, auto");
  CHECK(usage_error("--das") == "--das needs a value: 0-1000 ms");
  CHECK(usage_error("ultra --lines 5") ==
        "--lines: does not apply to ultra, only to marathon, sprint, dig");
  CHECK(usage_error("--board ##") ==
        "--board: row 1, '##', has 2 cells, but the modern well is 12 wide");
  CHECK(usage_error("sprint --board ##########") ==
        "--board: row 1, '##########', is full; leave a gap");
  CHECK(usage_error("--board " + tower("#.", 23).notation()) ==
        "--board: it has more than 22 rows");
  CHECK(usage_error("--queue TX") == "--queue: 'TX' may contain only the letters IOTSZJL");
  CHECK(usage_error("--queue " + std::string(1001, 'T')) ==
        "--queue: it has more than 1000 pieces");
  CHECK(usage_error("versus --opponent 11") ==
        "--opponent: '11' is not a whole number from 1 to 10, 'match' or 'human'");
  CHECK(usage_error("scores --seed 1") == "--seed does not apply to scores");
  CHECK(usage_error("export last") == "export needs GAME FILE");
  CHECK(usage_error("sprint now") == "unexpected 'now' after sprint");
  CHECK(usage_error("--fast") == "unknown flag '--fast'; `blocks help` lists the flags");
  CHECK(usage_error("dash").starts_with("'dash' is not one of resume, replay"));
  CHECK(usage_error("--rules retro --level 0 --key-hold=tab") == "accepted");
}

TEST_CASE_FIXTURE(ScratchHome, "an oddly written version does not stop settings from being saved") {
  write(kConfig, "version = 1.0\n");
  Rig("").send("m");
  CHECK(read(kConfig) == "version = 1.0\nsound = on\n");
}

TEST_CASE("a board and a queue are read as people type them") {
  const auto fields = [](const char* board, const char* queue) {
    return fields_of(parse_command_line({"zen", "--board", board, "--queue", queue}).setup);
  };
  const Fields plain = fields("T........./###...####", "TSZ");
  CHECK(plain.at("rules") == "guideline");
  CHECK(fields("t_________,XxX___gGg1", "T S Z") == plain);
  CHECK(fields("\n  T000000000\r\n  1110001111\n", "t,s,z") == plain);
  CHECK(fields(" /T......... / ###...####/ ", " t, s, z ") == plain);
  for (const char* command : {"", "marathon ", "bot ", "watch rise "})
    CHECK(parse_command_line(split(command + std::string("--board #........."), ' '))
              .setup.rules->name == "guideline");
  CHECK(parse_command_line({"--rules", "retro", "--board", "#........."}).setup.rules->name ==
        "retro");
  CHECK(contains(usage_error("--board ##?......."), "may contain only . _ 0 for empty"));
}

TEST_CASE("comment marks, commas and quotes inside a value are read as intended") {
  const std::vector<std::pair<std::string, std::string>> meanings = {
      {"key-hard-drop = \" \"", "space"},
      {"key-hold = ; c", "semicolon c"},
      {"key-hold = #, tab  # both", "hash tab"},
      {"key-hold = c ;", "c semicolon"},
      {"key-hold = c ; q", "c"},
      {"key-hold = ;c", "semicolon c"},
      {"key-hold = ;,c", "semicolon c"},
      {"key-hold = x \" \"", "x space"},
      {"color-t = #F80  # warm", "#ff8800"},
      {"name = Bob #shown in the table of scores", "Bob"},
      {"key-hold = c ; left", "c"},
      {"key-hold = c # a good key", "c"},
      {"key-hold = ; not for now", "none"},
      {"key-left-wall = , n", "comma n"},
      {"key-left-wall = n ,", "n comma"},
      {"key-left-wall = n, ,, b", "n comma b"},
      {"key-left-wall = n , b,", "n b"},
      {"name = Player #1", "Player #1"},
      {"name = #1 fan  # me", "#1 fan"},
      {"name = O'Neil ;mine", "O'Neil"}};
  for (const auto& [line, meaning] : meanings) {
    Settings settings;
    CHECK(read_config(line, settings) == Messages{});
    CHECK(find_setting(line.substr(0, line.find(' ')))->get(settings) == meaning);
  }
  Settings settings;
  CHECK(read_config("name = \"Bob\ndass = 1", settings) ==
        Messages{"1: name: '\"Bob' opens a quote and does not close it",
                 "2: there is no setting 'dass'; did you mean 'das'?"});
  CHECK(settings.name.empty());
}

TEST_CASE("flags that could be misread are refused, and a typo gets a suggestion") {
  CHECK(usage_error("scores --name --json") ==
        "--name needs a value, but --json follows; if that is the value, write --name=--json");
  CHECK(usage_error("--key-left j --key-right j") ==
        "--key-right: 'j' is already bound by key-left");
  CHECK(usage_error("--key-left d --key-right a --key-left j --p1-left j") == "accepted");
  CHECK(usage_error("sprnit").ends_with("did you mean 'sprint'?"));
  CHECK(usage_error("help analyse").ends_with("did you mean 'analyze'?"));
  CHECK(usage_error("--rules guidline").ends_with("did you mean 'guideline'?"));
  CHECK(usage_error("--sead 1") == "unknown flag '--sead'; did you mean '--seed'?");
  CHECK(usage_error("-json") == "unknown flag '-json'; did you mean '--json'?");
  CHECK_FALSE(contains(usage_error("xyzzy"), "did you mean"));
}

TEST_CASE("each mode and command has help of its own, with just its flags") {
  const auto help = [](const Words& arguments) {
    const CommandLine line = parse_command_line(arguments);
    return line.help_topic ? help_text(*line.help_topic) : "";
  };
  const std::string sprint = help({"help", "sprint"});
  CHECK(sprint == help({"sprint", "--help"}));
  CHECK(sprint.starts_with("Usage: blocks sprint"));
  CHECK(contains(sprint, "--lines"));
  CHECK_FALSE(contains(sprint, "--opponent"));
  CHECK_FALSE(contains(sprint, "--json"));
  CHECK(contains(help({"verify", "-h"}), "--json"));
  CHECK(help({"help"}).empty());
}

}  // namespace
}  // namespace blocks
