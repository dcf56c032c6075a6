// Tests for reading and writing fumens.
#include <doctest/doctest.h>

#include "formats/fumen.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/playback.hpp"
#include "formats/quiz.hpp"
#include "game/match.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

std::string board_on(const std::vector<FumenPage>& pages, int page) {
  return format_board(rules_named("guideline"),
                      position_from_fumen(std::span(pages).subspan(page)).board);
}

std::string fumen_error(std::string_view text) {
  try {
    position_from_fumen(parse_fumen(text));
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST_CASE("a fumen is found in whatever people paste") {
  const std::vector<FumenPage> plain = parse_fumen("v115@bhI8KeAgH");
  CHECK(board_on(plain, 0) == "#########.");
  CHECK(format_fumen({{}}) == "v115@vhAAgH");
  for (const char* pasted :
       {"https://example.org/?v115@bhI8KeAgH", "see http://example.org/#?d=D115@bhI8?KeAgH&lng=ja",
        "?data=v115%40bhI8%3FKeAgH#top", "  m115@bhI8\r\n  KeAgH\n",
        "me@example.org: v115@bhI8KeAgH", "try v115@bhI8KeAgH and tell me", "<v115@bhI8KeAgH>.",
        "`v115@bhI8KeAgH`", "v115@bhI8KeAgH\nhave a go"})
    CHECK_MESSAGE(parse_fumen(pasted) == plain, pasted);
  CHECK(parse_fumen("v115@vhBAgH\r\nAgH\n").size() == 2);
  CHECK(parse_fumen("v115@vhBAgH? AgH").size() == 2);
  CHECK(!is_fumen("####....../###...####"));
}

TEST_CASE("a damaged fumen is refused with the page and the cause") {
  CHECK(contains(fumen_error("v115@vhBAgHAg"), "page 2: it is cut short"));
  CHECK(contains(fumen_error("v115@"), "page 1: it is cut short"));
  CHECK(contains(fumen_error("v115@vhBAgH$x"), "page 2: it is cut short or broken at '$x'"));
  CHECK(contains(fumen_error("v115@AAAgH"), "unknown colour"));
  CHECK(contains(fumen_error("v105@7eAA4G"), "v105; only v115 and v110 are supported"));
  CHECK(contains(fumen_error("hello"), "not a fumen"));
  CHECK(contains(fumen_error("v115@" + std::string(kMaxFumenBytes, 'A')), "1 MiB"));
  CHECK(fumen_error(format_fumen(std::vector<FumenPage>(kMaxFumenPages))).empty());
  CHECK(contains(fumen_error(format_fumen(std::vector<FumenPage>(kMaxFumenPages + 1))),
                 "10000 pages"));
  FumenPage tall;
  for (FumenPage::Row& row : tall.field) row[0] = kStone;
  CHECK(contains(fumen_error(format_fumen({tall})), "23 rows high"));
}

TEST_CASE("a quiz loses each piece that locks") {
  CHECK(next_page_comment("#Q=[](T)SZ", Shape::T) == "#Q=[](S)Z");
  CHECK(next_page_comment("#Q=[I](T)SZ", Shape::I) == "#Q=[T](S)Z");
  CHECK(next_page_comment("#Q=[](T)SZ", Shape::S) == "#Q=[T](Z)");
  CHECK(next_page_comment("#Q=[](T)S; well done", Shape::S) == "#Q=[](T);welldone");
  CHECK(next_page_comment("#Q=[](T);done", Shape::T) == "done");
  CHECK(next_page_comment("#Q= [I] (T) SZ", Shape::O) == "#Q=[I](T)SZ");
  CHECK(next_page_comment("#Q=what is this", Shape::O) == "#Q=what is this");
}

TEST_CASE("a fumen that is written reads back unchanged") {
  FumenPage page{.comment = "100% né 日本 🙂 \x1b[2J\n"};
  CHECK(parse_fumen(format_fumen({page})).front() == page);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Replay replay = random_game({{"mode", seed % 2 == 0 ? "dig" : "versus"}}, seed, 300);
    const std::vector<FumenPage> pages = parse_fumen(fumen_of(replay));
    Playback playback(replay);
    const Match& match = playback.match();
    for (int number = 0; playback.skip_to_next_piece();) {
      const StartPosition position = snapshot_position(match, QueueExtent::Previews);
      const StartPosition parsed =
          position_from_fumen(parse_fumen(fumen_of(*replay.setup.rules, position)));
      REQUIRE(parsed.queue == position.queue);
      REQUIRE(parsed.held == position.held);
      const std::optional<Locked> lock = playback.play_to_lock();
      if (!lock) continue;
      REQUIRE(board_on(pages, number) == format_board(*replay.setup.rules, position.board));
      REQUIRE(pages[number++].piece.value_or(FumenPiece{}).shape == lock->piece.shape);
    }
  }
}

TEST_CASE("a position taken from a game deals the pieces that the game would have") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Replay replay =
        random_game({{"mode", "versus"}, {"queue", "TTT"}}, seed, 10 + 10 * static_cast<int>(seed));
    Playback playback(replay);
    playback.seek(replay.duration);
    const Engine& engine = playback.match().game().engine();
    if (!engine.in_play()) continue;
    std::vector<Shape> seen(engine.previews().begin(), engine.previews().end());
    seen.insert(seen.begin(), engine.piece().shape);
    CHECK(snapshot_position(playback.match(), QueueExtent::Previews).queue == seen);
    const std::vector<Shape> to_bag_end =
        snapshot_position(playback.match(), QueueExtent::ToEndOfBag).queue;
    CHECK(format_queue(to_bag_end).starts_with(format_queue(seen)));
    CHECK((engine.pieces() + (engine.held() ? 1 : 0) + to_bag_end.size() - 3) % kShapes == 0);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the commands read and write fumens, fumen pages and fumen files") {
  const std::string two_rows = "--board '######..../######....' --queue OO --hold T";
  const std::string fumen(trimmed(run("./blocks export - " + two_rows).out));
  CHECK(run("./blocks fumen " + fumen).out ==
        "Page 1\n   |############ . . . .|\n   |############ . . . .|\n   #Q=[T](O)O\n");
  CHECK(run("./blocks solve --board " + fumen).out == run("./blocks solve " + two_rows).out);
  CHECK(
      contains(run("./blocks solve --rules modern --board " + fumen).errors, "a fumen is 10 wide"));
  CHECK(contains(run("./blocks solve --page 2 --board " + fumen).errors, "--page"));

  const std::string file = path("game.fumen");
  const std::string game = "./blocks export tests/golden/guideline-sprint.replay ";
  CHECK(run(game + file).status == 0);
  CHECK(contains(run(game + file).errors, "export to another name"));
  const std::string ninth(trimmed(run(game + "- --piece 9").out));
  CHECK(board_on(parse_fumen(ninth), 0) == board_on(parse_fumen(read("game.fumen")), 8));
  CHECK(run("./blocks analyze --page 9 --queue T --json --board " + file).out ==
        run("./blocks analyze --queue T --json --board " + ninth).out);
  CHECK(contains(run(game + "- --piece 9999").errors, "the game has only"));
  CHECK(contains(run("./blocks export tests/golden/modern-marathon.replay - --format fumen").errors,
                 "the modern well is 12"));

  const std::string control_codes = format_fumen({{.comment = "\x1b]0;x\a\"\n"}});
  CHECK(contains(run("./blocks fumen '" + control_codes + "'").out, "   ?]0;x?\"?\n"));
  CHECK(
      contains(run("./blocks fumen --json '" + control_codes + "'").out, R"("\u001b]0;x\u0007\")"));
}

}  // namespace
}  // namespace blocks
