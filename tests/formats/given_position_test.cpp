// Tests that fumens, boards and queues are read as people paste them and as solution-finder saves
// them.
#include <doctest/doctest.h>

#include <set>

#include "formats/editor_state.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/quiz.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

const std::string kSixWide = "v115@RhF8DeF8NeAgH";
const std::string kEightWide = "v115@RhH8BeH8LeAgH";

// Returns all that a command prints. Each argument is quoted for the shell.
std::string output_of(const std::vector<std::string>& arguments) {
  std::string command = "./blocks";
  for (const std::string& argument : arguments) command += " '" + argument + "'";
  const auto result = run(command);
  return result.out + result.errors;
}

std::string solve_output(const std::string& board, const std::string& queue) {
  return output_of({"solve", "--board", board, "--queue", queue});
}

std::string wrapped_text(const std::string& text, std::size_t width, const std::string& gap) {
  std::string wrapped;
  for (std::size_t i = 0; i < text.size(); i += width) wrapped += text.substr(i, width) + gap;
  return wrapped;
}

std::vector<FumenPage> forty_pages() {
  std::vector<FumenPage> pages(40);
  for (std::size_t i = 0; i < pages.size(); ++i) pages[i].field[i % 3][i % 7] = 1 + i % 8;
  return pages;
}

TEST_CASE("a wrapped fumen keeps every page, wherever its breaks fall") {
  const std::vector<FumenPage> pages = forty_pages();
  const std::string digits = format_fumen(pages).substr(5);
  for (const char* gap : {"\r", "\r\n", " ", "\n> ", " \r>> ", "\u00a0", "\n\n\t"}) {
    for (const std::size_t width : {1, 2, 3, 7, 9, 47, 72}) {
      INFO(gap, width);
      CHECK(parse_fumen("v115@" + wrapped_text(digits, width, gap) + "thanks a lot") == pages);
    }
  }
}

TEST_CASE("a fumen that is cut or broken between two pages is refused") {
  const std::string fumen = "v115@bhA8SeAgH";
  REQUIRE(parse_fumen(fumen + "chA8ReAgH").size() == 2);
  for (const char* rest : {" chA8ReAg", "\r| chA8ReAgH", "\u200bchA8ReAgH", " vhAA"})
    CHECK_THROWS_WITH_AS(parse_fumen(fumen + rest), doctest::Contains("page 2"), Error);
  CHECK_THROWS_WITH_AS(parse_fumen("v115@vhBAgH"), doctest::Contains("cut short"), Error);
}

TEST_CASE("the text after a fumen is no part of it") {
  const std::vector<FumenPage> plain = parse_fumen(kSixWide);
  for (const char* rest : {"\nthanks", "\rthoughts?", " thanks a", "\nPCO", "? any ideas", ": hard",
                           "<br>", "”", "’s", "\u00a0nice", "です", "　パフェ", "\n-- \nAnn",
                           "\n2024", " (YouTube)", "\nann123@example.org"})
    CHECK_MESSAGE(parse_fumen("“" + kSixWide + rest) == plain, rest);
  CHECK(parse_fumen("david123@example.org: " + kSixWide) == plain);
  CHECK(parse_fumen("[" + kSixWide + "](https://example.org/?" + kSixWide + ")") == plain);
}

TEST_CASE("a list of fumens is read whole, apart from those that are commented out") {
  CHECK(parse_fumen("# old\r#" + kEightWide + "\r" + kSixWide) == parse_fumen(kSixWide));
  CHECK_THROWS_WITH_AS(parse_fumen("# " + kSixWide), doctest::Contains("so it is a comment"),
                       Error);
  const std::vector<FumenPage> pages = parse_fumen(kSixWide + "\nv115@RhD8FeD8PeTLJ\n");
  REQUIRE(pages.size() == 2);
  CHECK(position_from_fumen(pages).queue.empty());
  CHECK(position_from_fumen(std::span(pages).subspan(1)).queue == parse_queue("O"));
}

TEST_CASE_FIXTURE(ScratchHome, "lines and semicolons separate the alternatives of a pattern") {
  for (const char* pattern :
       {"O,*\nT,*", "O,*;T,*;", "# two\r\nO,* # O first\r\n\r\n\"T,*\"\r\n", "O,*;T,*;[OT],I"}) {
    write("patterns.txt", pattern);
    CHECK(solve_output(kEightWide, pattern).starts_with("8 of 14 "));
    CHECK(solve_output(kEightWide, path("patterns.txt")).starts_with("8 of 14 "));
  }
  CHECK(solve_output(kEightWide, "OI\nTI\n#Q=[O](T)").starts_with("2 of 3 "));
  CHECK(contains(solve_output(kEightWide, "O,*\nT"), "'T' has 1 piece and the first has 2"));
  CHECK(solve_output(kEightWide, "```\nO,*\nT,*\n```").starts_with("8 of 14 "));
  CHECK(contains(solve_output(kEightWide, "O,*\nQ,*"), "in 'Q,*', "));
  CHECK(contains(solve_output(kEightWide, "# O,*"), "no queue outside the comments"));
}

TEST_CASE("a game deals its queue from any one of the alternatives") {
  std::set<std::string> queues;
  for (int seed = 0; seed < 30; ++seed) {
    const Setup setup = make_setup({{"queue", "OI;T[SZ]"}, {"seed", std::to_string(seed)}});
    queues.insert(format_queue(setup.start.queue));
  }
  CHECK(queues == std::set<std::string>{"OI", "TS", "TZ"});
}

TEST_CASE_FIXTURE(ScratchHome, "a field file may have a height, comments and unused fumens") {
  const std::string expected =
      output_of({"solve", "--board", kSixWide, "--queue", "*p7", "--height", "2"});
  write("field.txt", "#an easy one\n# " + kEightWide +
                         "\n2 # rows\nXXXXXX____\n# XX________\nXXXXXX____ # the floor\n");
  CHECK(solve_output(path("field.txt"), "*p7") == expected);
  CHECK(contains(
      output_of({"solve", "--board", path("field.txt"), "--queue", "*p7", "--height", "4"}),
      "clears of 4 rows,"));
  write("list.txt", "# " + kEightWide + "\n" + kSixWide + "\n");
  CHECK(solve_output(path("list.txt"), "OO") == solve_output(kSixWide, "OO"));
}

TEST_CASE_FIXTURE(ScratchHome, "with another queue, a page's locking piece is part of the field") {
  CHECK(solve_output("v115@RhD8FeD8PeTLJ", "[IO],[IO]").starts_with("2 of 4 "));
  std::vector<FumenPage> pages = parse_fumen("v115@RhD8FeD8PeTLJ");
  pages[0].locks = false;
  CHECK(solve_output(format_fumen(pages), "[IO],[IO]").starts_with("0 of 4 "));
}

TEST_CASE_FIXTURE(ScratchHome, "full rows count towards the height") {
  for (const char* board : {"v115@HhF8DeP8NeAgH", "XXXXXX____/XXXXXXXXXX/XXXXXX____"}) {
    const auto at_height = [&](const char* height) {
      return output_of({"solve", "--board", board, "--queue", "OO", "--height", height});
    };
    CHECK(at_height("3").starts_with("A perfect clear in 2 pieces"));
    CHECK(contains(at_height("3"), "clears of 3 rows,"));
    CHECK(contains(at_height("2"), "the stack is 3 rows high"));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a fumen's comment supplies the height and the pattern") {
  const auto commented = [](const char* comment) {
    std::vector<FumenPage> pages = parse_fumen("v115@RhD8FeD8PeTLJ");
    pages[0].comment = comment;
    return format_fumen(pages);
  };
  for (const char* comment : {"2 -p [IO],[IO]", "--patterns [IO], [IO] -c 2"})
    CHECK(output_of({"solve", "--board", commented(comment)}).starts_with("2 of 4 "));
  CHECK(contains(solve_output(commented("2 -p [IO],[IO]"), "*p7"), "clears of 2 rows,"));
  CHECK(contains(solve_output(commented("2 -H avoid"), "OO"), "comment: -H avoid"));
  for (const char* label : {"2 ways to do it", "1"})
    CHECK(contains(solve_output(commented(label), "OOOOOOO"), "A perfect clear"));
}

TEST_CASE("a quiz is a queue, and words may follow it") {
  for (const std::string words :
       {"", " good luck", " lol", "! I think", " I think", "がんばって"}) {
    const std::string quiz = "#Q=[I](T)SZO" + words;
    const StartPosition expected{.queue = parse_queue("TSZO"), .held = Shape::I};
    CHECK(position_from_fumen(parse_fumen(format_fumen({{.comment = quiz}}))) == expected);
    CHECK(make_setup({{"queue", quiz}}).start == expected);
  }
  CHECK(next_page_comment("#Q=[](T)S ZI good luck", Shape::T) == "#Q=[](S)ZI good luck");
}

TEST_CASE_FIXTURE(ScratchHome, "a page that does not lock is no move of a quiz") {
  Rig rig("drill --board v115@HhB8HeA8CeH8AeG8JeNKnvhAFqB");
  CHECK(rig.shows("T-spin double"));
  rig.tap({"x", "a", "a", "f", "x", " "});
  CHECK(rig.shows("SOLVED"));
}

TEST_CASE_FIXTURE(ScratchHome, "--board and the editor read the same drawings") {
  const std::string plain = "ZZ....####/#ZZ..#####";
  const std::vector<std::array<std::string, 2>> drawings = {
      {"1100001111\r1110011111", "##....####/###..#####"},
      {"🟥🟥⬛⬛⬛⬛⬜⬜⬜⬜\r⬜🟥🟥⬛\uFE0F⬛⬜⬜⬜⬜⬜", plain},
      {"🟥🟥⬜⬜⬜⬜🟩🟩🟨🟨", "ZZ....SSOO"},
      {wrapped_text("         ", 1, ":blue_square:") + " :black_large_square:", "JJJJJJJJJ."},
      {"|ZZ....####|\n|#ZZ..#####|\n+----------+", plain},
      {"```text\rZZ....####\r#ZZ..#####\r```", plain},
      {"```ZZ....####\n#ZZ..#####```", plain},
      {"> Z Z . . . . # # # #\n> # Z Z . . # # # # #", plain},
      {"2\nZZ____XXXX\nXZZ__XXXXX\nXXXXXXXXXX", plain}};
  for (const auto& [drawing, rows] : drawings) {
    const EditorState state = EditorState::from_text(drawing);
    CHECK(format_board(*state.rules, state.playable_position().board) == rows);
    CHECK(output_of({"export", "-", "--board", drawing}) ==
          output_of({"export", "-", "--board", rows}));
  }
  CHECK_THROWS_WITH_AS(EditorState::from_text("###...####\n###---####"), doctest::Contains("row 2"),
                       Error);
}

TEST_CASE_FIXTURE(ScratchHome, "a mistyped file name is reported as a missing file") {
  for (const std::string name : {"feild.txt", "tsslot.txt", "input/field"}) {
    const std::string missing = "cannot read " + name + ": No such file";
    CHECK(contains(solve_output(name, "T"), missing));
    CHECK(contains(solve_output("", name), missing));
    CHECK(contains(output_of({"fumen", name}), missing));
  }
  write("empty.txt", "\n");
  CHECK(contains(solve_output(path("empty.txt"), "T"), "empty.txt is empty"));
}

}  // namespace
}  // namespace blocks
