// Tests adding other games' replays to the history, by command and by a paste on the title.
#include <doctest/doctest.h>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "practice/judge.hpp"
#include "screens/screens.hpp"
#include "store/replay_paths.hpp"
#include "tests/support/foreign_replays.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

// The winner places six pieces in each round, and the loser three.
std::string won_match(const std::string& winner, const std::string& loser, int rounds) {
  return ttrm_file(
      std::vector<std::vector<TetrioGame>>(rounds, {tetrio_loser(loser), tetrio_winner(winner)}));
}

struct ImportHome : ScratchHome {
  static constexpr const char* kImports = ".local/share/blocks/imports";
  static constexpr const char* kImported = ".local/share/blocks/imported";

  ImportHome() {
    write("games/one.ttrm", won_match("ann", "bob", 1));
    write("games/two.ttrm", won_match("ann", "eve", 2));
  }

  static CommandResult import(const std::string& arguments) {
    return run("./blocks import " + arguments);
  }

  // Returns the statistics of the category that was played last.
  static json::Value latest_stats() {
    return json::parse(run("./blocks stats --json").out)["stats"].array().at(0);
  }

  static void paste(Rig& rig, const std::string& text) { rig.send(pasted(text)); }

  const std::string folder = path("games");
  const std::string one = path("games/one.ttrm");
};

TEST_CASE_FIXTURE(ImportHome, "import adds a game once, however it was renamed or saved again") {
  const std::string text = read("games/one.ttrm");
  write("games/copy", encode_text(text + "\n", {Encoding::Units::Utf16Little, true, "\r\n"}));
  write("games/from bob.ttrm", ttrm_file({{tetrio_winner("ann"), tetrio_loser("bob")}}));
  write("games/sprint.json", jstris_file());
  write("games/sprint.txt", "```json\r\n" + jstris_file() + "\r\n```\r\n");
  const json::Value first = json::parse(import(folder + " --json").out);
  CHECK(first["ok"].boolean());
  CHECK(first["added"].content == "3");
  CHECK(first["duplicates"].content == "3");
  CHECK(first["files"].array().at(0)["date"].text() == "2026-05-01T10:00:00Z");

  const std::string stored = read(kImports);
  CHECK(contains(import(folder).out, "0 games added, 6 already in your history."));
  CHECK(read(kImports) == stored);
  CHECK(files(kImported).size() == 3);
  CHECK(run("./blocks scores").out == "No scores yet.\n");
  CHECK(files(kReplays).empty());
  CHECK(read(".local/share/blocks/history").empty());
}

TEST_CASE_FIXTURE(ImportHome, "the sparring bot takes its strength from imported matches") {
  write("games/long.ttrm", won_match("ann", "joe", 4));
  import(folder);
  Rig rig("versus --opponent match");
  CHECK(rig.shows("from your recent matches"));
  Score longest;
  for (const GameRecord& game : rig.store.history.load({})) {
    if (game.score.pieces > longest.pieces) longest = game.score;
  }
  const Strength strength = next_sparring(rig.store, rules_named("guideline")).strength;
  CHECK(strength.pace == Strength::of(1000.0 * longest.pieces / longest.time, 0).pace);
}

TEST_CASE_FIXTURE(ImportHome, "import names a bad file in a folder, and adds the others") {
  write("games/cut.ttrm", read("games/one.ttrm").substr(0, 100));
  write("games/empty.ttr", "");
  write("games/notes.txt", "good games");
  write("games/._one.ttrm", "\5\26");
  const auto result = import(folder + "/ --side ann");
  CHECK(result.status == 1);
  CHECK(contains(result.errors, "games/cut.ttrm: the replay is damaged or cut short"));
  CHECK(contains(result.errors, "empty.ttr: it is not a replay from blocks, TETR.IO or Jstris"));
  CHECK(contains(result.out, "2 games added, 2 failed, 1 other file skipped."));
  CHECK(import("").status == 2);
  CHECK(contains(import("tests/golden/online.replay").errors, "a replay from blocks itself"));
}

TEST_CASE_FIXTURE(ImportHome,
                  "import fails and changes nothing if its file is from a later release") {
  write(kImports, "blocks imports 2\n");
  CHECK(import(one).status == 1);
  CHECK(read(kImports) == "blocks imports 2\n");
  CHECK(files(kImported).empty());
}

TEST_CASE_FIXTURE(ImportHome, "the common name is the guess, and a new name corrects the stats") {
  CHECK(contains(import(folder).errors, "guessing that you are ann"));
  CHECK(latest_stats()["source"].text() == "tetrio");
  CHECK(latest_stats()["won"].content == "2");
  CHECK(contains(run("./blocks review " + one).errors, "showing ann's side"));

  CHECK(import("--side ann").status == 0);
  CHECK(import("--side BOB").status == 0);
  CHECK(latest_stats()["games"].content == "1");
  CHECK(latest_stats()["lost"].content == "1");
  CHECK(contains(run("./blocks review " + one).errors, "showing bob's side"));
  CHECK(contains(import(folder).errors, "your stats leave out 1 game without bob"));

  const auto unknown = import("--side zed");
  CHECK(unknown.status == 1);
  CHECK(contains(unknown.errors, "no imported game has the player 'zed'; the players are ann, "));
}

TEST_CASE_FIXTURE(ImportHome, "a name stays text in the imports file and in the output") {
  write("odd.ttrm", won_match("a | b\nyou \x1b[2J", "$(x)", 1));
  const auto result = import(path("odd.ttrm") + " --side 2");
  CHECK(contains(result.out, "You are a | b?you ?[2J."));
  const Imports imports = Imports::parse(read(kImports));
  CHECK(imports.own_names() == PlayerNames{"a | b?you ?[2J"});
  CHECK(imports.games().at(0).players == PlayerNames{"$(x)", "a | b?you ?[2J"});
  CHECK(imports.format() == read(kImports));
}

TEST_CASE_FIXTURE(ImportHome, "without a terminal, the handling changes only with its flag") {
  CHECK(contains(import(one + " --side ann").out, "run: blocks import --adopt-handling " + one));
  CHECK(read(kConfig).empty());
  CHECK(import("--adopt-handling --das 100 " + one).status == 0);
  CHECK(contains(read(kConfig), "das = 100"));
  CHECK_FALSE(contains(import(one).out, "handling"));
}

TEST_CASE_FIXTURE(ImportHome, "on a terminal, import asks for the name and the handling once") {
  Pty pty("./blocks import " + folder);
  REQUIRE(pty.wait_for_text("? [ann]"));
  pty.send("\n");
  REQUIRE(pty.wait_for_text("[y/N]"));
  pty.send("\n");
  CHECK(pty.wait_for_exit() == 0);
  CHECK(contains(read(kImports), "\nyou ann\n"));
  CHECK(read(kConfig).empty());
  CHECK(Pty("./blocks import " + folder).wait_for_exit() == 0);
}

TEST_CASE_FIXTURE(ImportHome, "a path is found in every form that a terminal pastes") {
  write("my games/ann's 100%.ttrm", "");
  const std::string home = path("");
  const std::vector<std::string> expected = {path("my games/ann's 100%.ttrm")};
  for (const std::string& text :
       {expected[0], expected[0] + " \r\n", '"' + expected[0] + "\" ",
        "'" + home + "my games/ann'\\''s 100%.ttrm' ", home + R"(my\ games/ann\'s\ 100\%.ttrm )",
        "file://" + home + "my%20games/ann%27s%20100%25.ttrm\r\n",
        "file://localhost" + home + "my%20games/ann's%20100%25.ttrm",
        std::string("~/my games/ann's 100%.ttrm"),
        std::string(R"(~/my\ games/ann\'s\ 100%.ttrm)")}) {
    CAPTURE(text);
    CHECK(pasted_replays(text) == expected);
  }
  CHECK(pasted_replays("/no such/file.ttr") == std::vector<std::string>{"/no such/file.ttr"});
  CHECK(pasted_replays(one + " " + one).size() == 2);
  for (const char* text :
       {"", "v115@vhAAg", "https://fumen.zui.jp/?v115@vhAAg", "../..", "##../#..."})
    CHECK(pasted_replays(text).empty());
}

TEST_CASE_FIXTURE(ImportHome, "a pasted match asks its questions once, and opens the review") {
  write("match.ttrm", ttrm_with_refused_round());
  Rig rig("");
  paste(rig, "'" + path("match.ttrm") + "' ");
  CHECK(rig.shows("Round 3 is refused"));
  CHECK(rig.shows("Which player are you?"));
  REQUIRE(rig.select("I am bob"));
  rig.tap({kEnterKey});
  CHECK(rig.shows("100 ms"));
  rig.tap({kEnterKey});
  CHECK(rig.shows("Added to your history"));
  CHECK(read(kConfig).empty());
  CHECK(contains(read(kImports), "\nyou bob\n"));

  rig.tap({kEscapeKey});
  CHECK(rig.shows("Press Enter to play"));
  paste(rig, one);
  CHECK_FALSE(rig.shows("IMPORT"));
  CHECK(files(kImported).size() == 2);
}

TEST_CASE_FIXTURE(ImportHome, "a replay as the only argument is imported, with its handling") {
  Rig rig(one);
  rig.tap({kEnterKey, kDownKey, kEnterKey});
  CHECK(contains(read(kConfig), "das = 100"));
  CHECK(files(kImported).size() == 1);
}

TEST_CASE_FIXTURE(ImportHome, "other people's game is reviewed without being added") {
  Rig rig(one);
  REQUIRE(rig.select("Just review ann"));
  rig.tap({kEnterKey});
  CHECK_FALSE(rig.shows("IMPORT"));
  CHECK(files(kImported).empty());
  CHECK(read(kImports).empty());
}

TEST_CASE_FIXTURE(ImportHome, "a pasted Jstris replay is imported, and a bad paste says why") {
  Rig rig("");
  const std::string code = jstris_code(jstris_file());
  paste(rig, code.substr(0, 50));
  CHECK(rig.shows("the Jstris replay is cut short"));
  CHECK(rig.shows("Press Enter to play"));
  paste(rig, folder);
  CHECK(rig.shows("`blocks import` adds the replays in a folder"));
  paste(rig, jstris_file() + "\r");
  CHECK(files(kImported).size() == 1);
}

TEST_CASE_FIXTURE(ImportHome,
                  "an imported game's mistakes go to the drill once, and can be played") {
  const std::string drills = ".local/share/blocks/drills";
  write("tower.ttr",
        ttr_file({.name = "ann", .keys = "________", .pieces = 8, .end_reason = "forfeit"}));
  SUBCASE("by command") { import(path("tower.ttr")); }
  SUBCASE("on the screen") { Rig(path("tower.ttr")).tap({kEnterKey, kEnterKey}); }
  const std::vector<SavedMistake> mistakes = PracticeProgress::parse(read(drills)).mistakes;
  REQUIRE_FALSE(mistakes.empty());
  {
    Rig rig("drill mistakes");
    CHECK(rig.shows("You made a mistake"));
    const Puzzle puzzle = mistake_puzzle(mistakes.back().mistake);
    Judge judge(puzzle);
    const Move answer = judge.finish().answer().at(0);
    if (answer.hold) judge.on_hold();
    judge.on_lock(answer.placement);
    CHECK(judge.verdict() == Verdict::Solved);
  }
  write(drills, "");
  import(path("tower.ttr"));
  CHECK(read(drills).empty());
}

TEST_CASE_FIXTURE(ImportHome, "Recent games lists imported games, and n changes the name") {
  import(folder + " --side ann");
  Rig rig("");
  REQUIRE(rig.select("Practice"));
  rig.tap({kRightKey, kRightKey, kRightKey, kEnterKey});
  CHECK(rig.shows("Imported games are not ranked"));
  rig.tap({"\t", "\t"});
  CHECK(rig.shows("2026-05-01 10:00  versus bob · TETR.IO"));
  if (!rig.shows("1  2026-05-01 10:00  versus bob")) rig.tap({kDownKey});
  rig.tap({"n", kDownKey, kEnterKey});
  CHECK(rig.shows("versus ann · TETR.IO"));
  CHECK(rig.shows(" lost"));
  CHECK(rig.shows("eve v ann · TETR.IO"));
  rig.tap({kEnterKey});
  CHECK_FALSE(rig.shows("RECORDS"));
  CHECK(rig.logged_errors().empty());
}

TEST_CASE_FIXTURE(ImportHome, "d removes an imported game after asking, but not its original") {
  import(folder + " --side ann");
  Rig rig("");
  open_recent_games(rig.context(), Place::OnTop);
  rig.tap({"d", kEnterKey});
  CHECK(files(kImported).size() == 2);
  rig.tap({"d", kDownKey, kEnterKey});
  CHECK(rig.shows("[Recent games]"));
  CHECK(files(kImported).size() == 1);
  CHECK(latest_stats()["games"].content == "1");
  CHECK(contains(import(folder).out, "1 game added, 1 already in your history."));
}

TEST_CASE_FIXTURE(ScratchHome, "each versus figure comes from the matches that have its fields") {
  const auto match = [](const std::string& day, const std::string& details) {
    const std::string name = "202605" + day + "-100000-000000-versus.replay";
    const std::string game = "game " + name + " versus guideline won 0 0 40 60000 100 300\n";
    return details.empty() ? game : game + "match " + name + " won " + details + "\n";
  };
  write(".local/share/blocks/history", "blocks history 1\n" + match("01", "") + match("04", "20") +
                                           match("05", "40 9 16 10 4 6 0 4") + match("06", ""));
  const json::Value stats = ImportHome::latest_stats();
  const std::vector<json::Value>& weeks = stats["weeks"].array();
  REQUIRE(weeks.size() == 2);
  CHECK(weeks[0]["attack_per_minute"].is_null());
  CHECK(weeks[0]["attack_from"].is_null());
  CHECK(weeks[1]["attack_per_minute"].content == "30.000");
  CHECK(weeks[1]["attack_per_piece"].content == "0.300");
  CHECK(weeks[1]["rows_dug_per_minute"].content == "9.000");
  CHECK(weeks[1]["attack_from"]["combos"].content == "6");
  const std::string text = run("./blocks stats").out;
  CHECK(contains(text,
                 "2026-05-04     3 1.67  30.0 0.30  9.0   0.0%\n"
                 "2026-04-27     1 1.67     -    -    -   0.0%\n"));
  CHECK(contains(text, "2026-05-04    40%  25%  10%   15%   0%   10%\n"));
}

}  // namespace
}  // namespace blocks
