// The config file and the command line.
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

std::string in_force(const std::string& bytes) {
  Settings settings;
  CHECK(read_config(decode_text(bytes).text, settings) == Messages{});
  return format_config(settings, "path");
}

std::string usage_error(const std::string& arguments) {
  try {
    parse_command_line(split(arguments, ' '));
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("a file means the same however it was saved") {
  const std::string plain =
      "das = 120\nsoft-drop = 6\nsound = on\nname = Zoë 😀\nkey-left = j left\n";
  const std::string expected = in_force(plain);
  CHECK(expected != in_force(""));
  using Units = Encoding::Units;
  for (const Units units : {Units::Bytes, Units::Utf16Little, Units::Utf16Big}) {
    for (const bool mark : {false, true}) {
      for (const char* newline : {"\n", "\r\n", "\r"})
        CHECK(in_force(encode_text(plain, {units, mark, newline})) == expected);
    }
  }
  CHECK(
      in_force(
          "# mine\n[handling]\n\tDAS=120ms ; quick\n Soft_Drop : '6x'\nSOUND = \"Yes\"  # loud\n\n"
          "name = “Zoë 😀”\nkey left = J, Left") == expected);
  CHECK(in_force("arr\u00a0=\u00a05\u00a0# pasted") == in_force("arr = 5"));
  CHECK(in_force("name = Zo\xeb") == in_force("name = Zoë"));
}

TEST_CASE("what `blocks config` prints reads back as the same settings") {
  for (const char* name : {"", "a # b", "\"quoted\"", "it's; = fine", "// x"}) {
    Settings settings;
    settings.name = name;
    for (const auto& [row, keys] :
         {std::pair{"key-left", "d # ; ="}, {"key-right", "a \" ' :"}, {"key-hint", "none"}}) {
      find_setting(row)->set(settings, keys);
      settings.bindings.claim_keys(find_setting(row)->binding);
    }
    CHECK(in_force(format_config(settings, "path")) == format_config(settings, "path"));
  }
}

TEST_CASE("a bad line is reported with its number and cause, and the others still count") {
  Settings settings;
  const Messages problems = read_config(
      "das = fast\ncolour\nspeed = 3\ntheme = pink\narr = 5\nkey-hold = g\nkey-cw = g\n"
      "key-180 = banana\nname = a\x1b[2J\nversion = 2\n",
      settings);
  CHECK(problems ==
        Messages{
            "1: das: 'fast' is not a whole number from 0 to 1000",
            "2: 'colour' is not of the form 'name = value'", "3: there is no setting 'speed'",
            "4: theme: 'pink' is not one of auto, standard, brackets, basic, colorblind",
            "7: key-cw: 'g' is already bound by key-hold",
            "8: key-180: 'banana' is not a key: use one character, or a name such as left or space",
            "9: name: 'a\x1b[2J' holds a control character",
            "10: version: the file comes from a newer version of blocks, and will not be changed"});
  CHECK((settings.das == 167 && settings.arr == 5));
}

TEST_CASE("no two default keys clash") {
  const Settings settings;
  for (const Setting& row : setting_table()) {
    if (row.kind != Setting::Kind::KeyList) continue;
    for (const KeyCode code : settings.bindings[row.binding])
      CHECK_FALSE(settings.bindings.conflict(row.binding, code));
  }
}

TEST_CASE_FIXTURE(Scratch, "saving keeps comments, encoding, permissions and a symbolic link") {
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

TEST_CASE_FIXTURE(Scratch, "a config that cannot be read, or is newer, is never overwritten") {
  for (const std::string& text : {std::string("version = 9\n"),
                                  std::string("\x7f"
                                              "ELF\0\0\0",
                                              7),
                                  std::string((1 << 20) + 1, '#')}) {
    write(kConfig, text);
    Rig rig("marathon");
    rig.send("m");
    CHECK(rig.shows("sound on"));
    CHECK(rig.notices().size() == 1);
    CHECK(read(kConfig) == text);
  }
}

TEST_CASE("wrong usage names the fault and the valid choices") {
  CHECK(usage_error("marathon --rules nes") ==
        "--rules: 'nes' is not one of modern, guideline, classic, retro, arcade");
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
  CHECK(usage_error("--board " + std::string(22, '/')) == "--board: more than 22 rows");
  CHECK(usage_error("--queue TX") == "--queue: 'TX' may hold only the letters IOTSZJL");
  CHECK(usage_error("--queue " + std::string(1001, 'T')) == "--queue: more than 1000 pieces");
  CHECK(usage_error("versus --opponent 11") ==
        "--opponent: '11' is not a whole number from 1 to 10, or 'human'");
  CHECK(usage_error("scores --seed 1") == "--seed does not apply to scores");
  CHECK(usage_error("export last") == "export needs GAME FILE");
  CHECK(usage_error("sprint now") == "unexpected 'now' after sprint");
  CHECK(usage_error("--fast").starts_with("unknown flag '--fast'; the flags are --rules, --seed"));
  CHECK(usage_error("race").starts_with("'race' is not one of resume, replay"));
  CHECK(usage_error("--rules retro --level 0 --key-hold=tab") == "accepted");
}

TEST_CASE_FIXTURE(Scratch, "an oddly written version does not stop settings from being saved") {
  write(kConfig, "version = 1.0\n");
  Rig("").send("m");
  CHECK(read(kConfig) == "version = 1.0\nsound = on\n");
}

}  // namespace
}  // namespace blocks
