// Tests the commands and the replay viewer on other games' replays.
#include <doctest/doctest.h>

#include "formats/fumen.hpp"
#include "tests/support/foreign_replays.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

struct ForeignMatchHome : ScratchHome {
  ForeignMatchHome() { write("match.ttrm", ttrm_with_refused_round()); }

  const std::string game = path("match.ttrm");
  const std::string refusal =
      "blocks: round 3 is refused: for 'bob', lines should be 2, but the keys give 1\n";
};

TEST_CASE_FIXTURE(ForeignMatchHome, "verify lists the rounds, and names one that is refused") {
  const auto result = run("./blocks verify " + game);
  CHECK(result.status == 1);
  CHECK(result.errors == refusal);
  CHECK(contains(result.out, "differs: versus from TETR.IO"));
  CHECK(contains(result.out,
                 "2      ann          3      0      0  up to 30 rows high for 1 piece\n"
                 "       bob          6      1      0  won\n"
                 "3      refused\n"));

  const json::Value report = json::parse(run("./blocks verify --json " + game).out);
  const std::vector<json::Value>& rounds = report["rounds"].array();
  REQUIRE(rounds.size() == 4);
  CHECK_FALSE(report["ok"].boolean());
  CHECK_FALSE(rounds[2]["ok"].boolean());
  CHECK(rounds[3]["ok"].boolean());
  CHECK(rounds[3]["sides"].array().at(1)["name"].text() == "bob");
  CHECK(rounds[3]["sides"].array().at(1)["pieces"].content == "3");
}

TEST_CASE_FIXTURE(ForeignMatchHome, "--side takes a name, and --round picks one round") {
  const auto result = run("./blocks verify --json --side BOB --round 2 " + game);
  CHECK(result.status == 0);
  CHECK(json::parse(result.out)["pieces"].content == "6");
  CHECK(run("./blocks review --round 3 " + game).errors == refusal);
  CHECK(run("./blocks review --round 5 " + game).errors ==
        "blocks: --round: the game has only 4 rounds\n");
  CHECK(run("./blocks review --side eve " + game).errors ==
        "blocks: --side: this match has no side 'eve'; side 1 is ann, 2 is bob\n");

  const auto review = run("./blocks review --side ann " + game);
  CHECK(review.status == 0);
  CHECK(review.errors == refusal);
}

TEST_CASE_FIXTURE(ForeignMatchHome, "an exported position has the imported game's own pieces") {
  const std::string fumen = run("./blocks export --round 4 --piece 2 " + game + " -").out;
  CHECK(parse_fumen(fumen).at(0).comment == "#Q=[](L)OJSIZ");
}

TEST_CASE_FIXTURE(ScratchHome, "GAME may be a Jstris code, but not a link") {
  const std::string code = jstris_code(jstris_file());
  CHECK(contains(run("./blocks verify '" + code + "'").out, "ok: marathon from Jstris"));
  CHECK(run("./blocks verify '" + code.substr(0, 50) + "'").errors ==
        "blocks: cannot use the Jstris code: the Jstris replay is cut short\n");
  CHECK(contains(run("./blocks verify https://replays.invalid/1").errors, "does not open links"));
}

TEST_CASE_FIXTURE(ScratchHome, "a name in a replay cannot send escape sequences") {
  write("match.ttrm", ttrm_file({{tetrio_winner("\x1b[2J"), tetrio_loser(std::string(500, 'x'))}}));
  const auto result = run("./blocks verify " + path("match.ttrm"));
  CHECK(contains(result.out, "?[2J wins"));
  CHECK_FALSE(contains(result.out, "\x1b"));
  CHECK_FALSE(contains(result.out, std::string(21, 'x')));
}

TEST_CASE_FIXTURE(ForeignMatchHome, "the viewer steps through rounds, and t opens the sandbox") {
  Rig rig("replay " + game);
  rig.tap({" ", "]", "]"});
  CHECK(rig.shows("ROUND REFUSED"));
  rig.tap({"]", ".", "t"});
  CHECK(rig.shows("undo"));
  rig.tap({"y"});
  CHECK(parse_fumen(rig.clipboard()).at(0).comment.starts_with("#Q=[](L)OJSIZ"));
}

TEST_CASE_FIXTURE(ForeignMatchHome, "an imported game cannot be raced") {
  CHECK_THROWS_WITH(Rig("race " + game), "another game's replay cannot be raced");
}

}  // namespace
}  // namespace blocks
