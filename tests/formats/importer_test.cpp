// Tests the readers of TETR.IO's and Jstris's files, and cutting a replay into rounds.
#include "formats/importer.hpp"

#include <doctest/doctest.h>

#include "base/encoding.hpp"
#include "formats/rounds.hpp"
#include "store/game_files.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/foreign_replays.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

Match imported_end(const std::string& file) {
  ImportedMatch imported = import_match(file);
  const Replay replay = replay_of(imported);
  Playback playback(replay);
  CHECK(playback.verify() == "");
  return playback.match();
}

TEST_CASE("a TETR.IO game is played from its keys, in each version") {
  for (const int version : {15, 18, 19}) {
    CAPTURE(version);
    const std::string file = ttr_file(tetrio_winner("ann"), version);
    const Match match = imported_end(file);
    CHECK(stack_rows(match.game().engine()) == BoardRows{"....##....", "...##.....", "...#......",
                                                         "...###....", "....##....", "....##....",
                                                         "..#.#....."});
    CHECK(match.total().keys == 12);
    CHECK(match.setup().name_of(0) == "ann");
    CHECK(match.setup().source->date == "2026-05-01T10:00:00Z");
    CHECK(import_match(file).players[0].handling.das == 100);
  }
}

TEST_CASE("a TETR.IO date is converted to UTC, and is left out if it is no date") {
  const auto date_of = [](const std::string& time) {
    constexpr std::string_view kUsualTime = "2026-05-01T10:00:00.000Z";
    std::string file = ttr_file(tetrio_winner("ann"));
    return import_match(file.replace(file.find(kUsualTime), kUsualTime.size(), time)).date;
  };
  CHECK(date_of("2026-05-01T01:00:00.750+02:00") == "2026-04-30T23:00:00Z");
  CHECK(date_of("2026-12-31T22:00:00-0330") == "2027-01-01T01:30:00Z");
  CHECK(date_of("2026-05-01T10:00:00") == "2026-05-01T10:00:00Z");
  CHECK(date_of("2026-13-01T10:00:00Z") == "");
  CHECK(date_of("0001-01-01T00:00:00Z") == "");
  CHECK(date_of("yesterday") == "");
}

TEST_CASE("a TETR.IO player keeps one side, though the file's order changes between rounds") {
  for (const int version : {15, 18, 19}) {
    CAPTURE(version);
    const Match match = imported_end(ttrm_file(
        {{tetrio_winner("ann"), tetrio_loser("bob")}, {tetrio_loser("bob"), tetrio_winner("ann")}},
        version));
    CHECK(match.wins(0) == 2);
    CHECK(match.total(0).lines == 2);
    CHECK(match.total(1).pieces == 6);
    // The T, the L and the O stand six rows high on 24 rows of garbage.
    CHECK(kRows + match.game(1).hidden_rows().count() == 30);
  }
}

TEST_CASE("a TETR.IO round that differs from its totals is refused by name") {
  const ImportedMatch match = import_match(ttrm_with_refused_round());
  CHECK(match.rounds[2].refusal == "for 'bob', lines should be 2, but the keys give 1");
  CHECK(match.rounds[3].refusal == "");
}

TEST_CASE("rules that are not supported are named") {
  const auto with_option = [](const std::string& option) {
    TetrioGame game = tetrio_winner("ann");
    game.options = option;
    return ttr_file(game);
  };
  CHECK_THROWS_WITH(import_match(with_option(R"("boardwidth": 4)")),
                    "the TETR.IO rule 'boardwidth: 4' is not supported");
  CHECK_THROWS_WITH(import_match(with_option(R"("zenith": true)")),
                    "TETR.IO's Quick Play is not supported");
  CHECK_THROWS_WITH(import_match(ttr_file(tetrio_winner("ann"), 20)),
                    "the TETR.IO rule 'version: 20' is not supported");
  CHECK_THROWS_WITH(
      import_match(ttrm_file({{tetrio_winner("a"), tetrio_loser("b"), tetrio_loser("c")}})),
      "a match of more than two players is not supported");
  CHECK_THROWS_WITH(import_match(jstris_file(R"("v": 3.3, "rnd": 1)")),
                    "a Jstris replay with another randomizer is not supported");
}

TEST_CASE("a Jstris game is played from its file or its code, however the code was pasted") {
  const std::string code = jstris_code(jstris_file());
  const std::string wrapped = "> " + code.substr(0, 40) + "\n> " + code.substr(40) + "\n";
  for (const std::string& text : {jstris_file(), code, wrapped, "\"" + code + "\"",
                                  "```\n" + code + "\n```", "“" + code + "”"}) {
    CAPTURE(text);
    const Match match = imported_end(text);
    CHECK(stack_rows(match.game().engine()) == BoardRows{"##...##...", ".##.###.#."});
    CHECK(match.game().engine().held() == Shape::S);
    CHECK(match.time() == 6500);
  }
  CHECK_THROWS_WITH(import_match(code.substr(0, 50)), "the Jstris replay is cut short");
}

TEST_CASE("a Jstris sprint that misses its goal is refused") {
  ImportedMatch sprint = import_match(jstris_file(R"("v": 3.3, "m": 1)"));
  CHECK_THROWS_WITH(replay_of(sprint),
                    "the last piece should clear line 40, but the moves clear 1 line");
}

TEST_CASE("a file that is damaged, of another kind or over the limit is refused") {
  const std::string file = ttr_file(tetrio_winner("ann"));
  CHECK_THROWS_WITH(import_match(file.substr(0, 300)), doctest::Contains("damaged or cut short"));
  CHECK_THROWS_WITH(import_match(R"({"a": 1})"), "it is not a TETR.IO or Jstris replay");
  CHECK_THROWS_WITH(import_match(file + std::string(kMaxImportBytes, ' ')),
                    doctest::Contains("limit of 16 MiB"));
}

TEST_CASE_FIXTURE(ScratchHome, "another game's replay may have been saved as UTF-16") {
  const Encoding utf16 = {Encoding::Units::Utf16Little, true, "\r\n"};
  write("game.txt", encode_text(ttr_file(tetrio_winner("zoë")) + "\n", utf16));
  CHECK(load_game(path("game.txt")).replay.setup.name_of(0) == "zoë");
}

TEST_CASE("a round that is cut out of a match plays as it did in the match") {
  ImportedMatch imported = import_match(ttrm_with_refused_round());
  for (const Replay& whole :
       {replay_of(imported), load_replay("tests/golden/league-versus.replay")}) {
    const std::vector<RoundSummary> rounds = rounds_of(whole);
    for (const RoundSummary& round : rounds) {
      Replay cut = cut_to_round(whole, round);
      cut.result = "any";
      cut = parse_replay(format_replay(cut));
      cut.result.clear();
      Playback part(cut);
      Playback original(whole);
      original.seek(round.end);
      CHECK(part.verify() == "");
      CHECK(part.match().round() == round.number);
      CHECK(part.match().over() == round.finished);
      for (const int side : {0, 1}) {
        CHECK(part.match().game(side).hash() == original.match().game(side).hash());
        CHECK(part.match().total(side).pieces == round.sides[side].stats.pieces);
      }
    }
    CHECK(rounds.size() > 1);
  }
}

}  // namespace
}  // namespace blocks
