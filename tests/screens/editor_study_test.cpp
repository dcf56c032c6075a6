// Tests patterns in the editor, their study, and the drill of a minimal set.
#include <doctest/doctest.h>

#include "coach/moves.hpp"
#include "formats/editor_state.hpp"
#include "practice/judge.hpp"
#include "practice/solution_drill.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/rig.hpp"
#include "view/study.hpp"

namespace blocks {
namespace {

const std::string kOpenerBoard = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT";

std::string copied_comment(Rig& rig) {
  rig.send("y");
  return parse_fumen(rig.clipboard()).front().comment;
}

TEST_CASE_FIXTURE(ScratchHome, "a pattern is typed, mirrored, erased and pasted as the queue") {
  Rig rig("edit");
  rig.send("\ts,[^jz]p2,*!");
  CHECK(copied_comment(rig) == "-p S,[^JZ]p2,*!");
  rig.send("m");
  CHECK(copied_comment(rig) == "-p Z,[^LS]p2,*!");
  rig.send(std::string(text_width(",[^LS]p2,*!"), '\x7f') + "t");
  CHECK(copied_comment(rig) == "#Q=[](Z)T");

  rig.send(pasted("# two cases\r\n't, *P2'\r\n[sz]!, o\r\n"));
  rig.send("\ti");
  CHECK(copied_comment(rig) == "-p I,T,*p2;I,[SZ]!,O");
  const std::string fumen = rig.clipboard();
  rig.send(pasted("OT"));
  CHECK(copied_comment(rig) == "#Q=[I](O)T");
  rig.send(pasted(fumen));
  CHECK(rig.context().editor_history.current().position.pattern == "I,T,*p2;I,[SZ]!,O");
}

TEST_CASE_FIXTURE(ScratchHome, "a half-typed pattern is explained, and can still be finished") {
  for (const char* key : {"h", "p", "\r"}) {
    Rig rig("edit");
    rig.send(std::string("\t[sz") + key);
    CHECK(rig.shows("is not closed"));
    rig.send("]");
    CHECK(copied_comment(rig) == "-p [SZ]");
  }
}

TEST_CASE_FIXTURE(ScratchHome, "the editor shows a pattern's chance, and pages through solutions") {
  Rig rig("edit --board " + kOpenerBoard + " --queue I,*p4");
  rig.send("h");
  CHECK(rig.words_after("chance") == "85.36%");
  CHECK(rig.shows("1/25"));
  rig.tap({kRightKey});
  CHECK(rig.shows("2/25"));
  rig.resize({40, 24});
  CHECK(rig.shows("85.36% clear; this 10.48%"));
  rig.resize({80, 24});
  rig.send("y");
  CHECK(parse_fumen(rig.clipboard()).size() == 25);
  rig.tap({"a", kLeftKey});
  CHECK(rig.shows("63/63"));

  rig.send("p");
  CHECK(rig.shows("Learn solution"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("63/63"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("BRUSH"));
  CHECK(rig.asleep());
}

TEST_CASE_FIXTURE(ScratchHome, "a pattern without a solution has no drill") {
  Rig rig("edit --board " + kOpenerBoard + " --queue *p2");
  rig.send("p");
  CHECK(rig.words_after("chance") == "0.00%");
  CHECK(rig.shows("cannot"));
  rig.tap({"a", kRightKey});
  CHECK(copied_comment(rig) == "-p *p2");
}

TEST_CASE("the drill of a minimal set shows each solution, and then asks for it from memory") {
  const Rules& rules = drill_rules();
  const auto study = std::make_shared<Study>(
      StudyRequest{.rules = &rules,
                   .start = {.board = parse_board(rules, kOpenerBoard), .held = Shape::I},
                   .patterns = parse_alternatives("*p4"),
                   .heights = {4},
                   .minimal = true});
  const std::size_t set_size = study->finish().minimal().size();
  const PuzzleSeriesPtr series = make_solution_series(study, 1);
  std::vector<Plan> shown;
  for (std::size_t i = 0; i < 2 * set_size; ++i) {
    const Puzzle puzzle = *series->next();
    REQUIRE(puzzle.plans.size() == 1);
    const bool is_new = std::count(shown.begin(), shown.end(), puzzle.plans[0]) == 0;
    CHECK((puzzle.help == Puzzle::Help::Targets) == is_new);
    shown.push_back(puzzle.plans[0]);

    Engine engine(
        rules,
        {.board = puzzle.start.board, .queue = puzzle.start.queue, .held = puzzle.start.held});
    engine.spawn();
    Judge judge(puzzle);
    for (const Move& move : judge.finish().answer()) REQUIRE(play_move(engine, move));
    CHECK(engine.board() == Board{});
    series->record_first_try(true);
  }
  CHECK(series->summary().main_value == "0");
  CHECK(series->next()->help == Puzzle::Help::None);
  series->record_first_try(false);
  CHECK(series->summary().main_value == "1");
  CHECK(series->next()->help == Puzzle::Help::Targets);
}

TEST_CASE("a chance is never rounded to certain or to impossible") {
  CHECK(queue_percent(99'999, 100'000) == "99.99%");
  CHECK(queue_percent(1, 100'000) == "0.01%");
  CHECK(queue_percent(840, 840) == "100.00%");
  CHECK(queue_percent(0, 840) == "0.00%");
}

}  // namespace
}  // namespace blocks
