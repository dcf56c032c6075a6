// Puzzles: how they are dealt and judged, how they are played, and what is kept of them.
#include <doctest/doctest.h>

#include "coach/moves.hpp"
#include "coach/review.hpp"
#include "coach/stack.hpp"
#include "formats/fumen_conversion.hpp"
#include "practice/deals.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/styles.hpp"

namespace blocks {
namespace {

constexpr const char* kDrillsFile = ".local/share/blocks/drills";

Engine engine_for(const Puzzle& puzzle) {
  Engine engine(
      *puzzle.rules,
      {.board = puzzle.start.board, .queue = puzzle.start.queue, .held = puzzle.start.held});
  engine.spawn();
  return engine;
}

// The default keys that play the judge's answer, a string for each piece.
std::vector<std::string> typed_answer(const Puzzle& puzzle) {
  Engine engine = engine_for(puzzle);
  std::vector<std::string> pieces;
  Judge judge(puzzle);
  for (const Move& move : judge.finish().answer()) {
    pieces.emplace_back();
    for (const Action key : keys_for(engine, move).value_or(Keys{}))
      pieces.back() += "ad,.xzvsf c"[static_cast<int>(key)];
    REQUIRE(play_move(engine, move));
  }
  return pieces;
}

Puzzle dealt(std::string_view name, int grade, Random& random) {
  return find_drill(name)->deal(*find_drill(name), {grade}, random);
}

Judge& play_on(Judge& judge, Engine& engine, const Keys& keys) {
  for (const Action key : keys) {
    const Outcome outcome = play(engine, {key});
    if (key == Hold) judge.held();
    if (outcome.locked) judge.locked({outcome.piece, outcome.placed.clear.spin});
  }
  return judge.finish();
}

TEST_CASE("every drill deals, at every grade, puzzles whose answer meets the goal on the engine") {
  Random random(5);
  for (const auto& table : {openers(), puzzle_drills()}) {
    for (const Drill& drill : table) {
      for (int i = 0; i < 2 * drill.grades; ++i) {
        const Puzzle puzzle = drill.deal(drill, {i / 2}, random);
        INFO(drill.name, " ", format_board(*puzzle.rules, puzzle.start.board), " ",
             format_queue(puzzle.start.queue));
        Engine engine = engine_for(puzzle);
        Judge judge(puzzle);
        for (judge.finish(); judge.verdict() == Verdict::Open;)
          play_on(judge, engine, keys_for(engine, judge.answer().at(0)).value_or(Keys{HardDrop}));
        REQUIRE(judge.verdict() == Verdict::Solved);
        CHECK(engine.pieces() <= puzzle.pieces);
        if (puzzle.goal == Puzzle::Goal::Perfect) CHECK(engine.board() == Board{});
        if (puzzle.goal == Puzzle::Goal::Combo) CHECK(engine.chain().clears == puzzle.pieces);
        if (puzzle.goal == Puzzle::Goal::Dig) CHECK(position_of(engine).stack.garbage == 0);
        if (drill.name == "t-spin" || drill.name == "tki") CHECK(engine.chain().difficult);
        if (drill.name == "dt-cannon") CHECK(engine.lines() == 5);
      }
    }
  }
}

TEST_CASE("the judge speaks as soon as a goal is out of reach, and takes any way to it") {
  Puzzle puzzle{.goal = Puzzle::Goal::Spin, .rules = &drill_rules(), .pieces = 2, .rows = 2};
  puzzle.start = {parse_board(drill_rules(), "###...####/####.#####"), parse_queue("OTI")};
  const auto after = [&](const Keys& keys) {
    Engine engine = engine_for(puzzle);
    Judge judge(puzzle);
    return play_on(judge, engine, keys).verdict();
  };
  CHECK(after({Left, Left, HardDrop}) == Verdict::Open);  // a roof from either side
  CHECK(after({Right, HardDrop}) == Verdict::Open);
  CHECK(after({LeftWall, HardDrop}) == Verdict::Missed);
  CHECK(after({Hold}) == Verdict::Missed);
  CHECK(after({Left, Left, HardDrop, Clockwise, Floor, Clockwise, HardDrop}) == Verdict::Solved);
  CHECK(after({Left, Left, HardDrop, HardDrop}) == Verdict::Missed);
}

TEST_CASE("an opener from memory may be built in its mirror, but its rows need their spin") {
  Random random(1);
  Puzzle puzzle = dealt("tki", 3, random);
  const auto first_move = [&](const char* queue, const Keys& keys) {
    puzzle.start.queue = parse_queue(queue);
    Engine engine = engine_for(puzzle);
    Judge judge(puzzle);
    return play_on(judge, engine, keys).verdict();
  };
  CHECK(first_move("ILOZSJT", {Clockwise, HardDrop}) == Verdict::Missed);
  CHECK(first_move("OILZSJT", {RightWall, HardDrop}) == Verdict::Open);
  CHECK(first_move("OIJSZLT", {LeftWall, HardDrop}) == Verdict::Open);
  CHECK(first_move("OTZSILJ", {RightWall, HardDrop}) == Verdict::Missed);
}

TEST_CASE("finesse deals a player's own faults far more often than other targets") {
  const DropPosition weak{Shape::J, 1, 8};
  Random random(2);
  int times = 0;
  for (int i = 0; i < 200; ++i) {
    const Puzzle puzzle = deal_finesse(*find_drill("finesse"), {0, {weak}}, random);
    times += drop_position_of(drill_rules(),
                              Judge(puzzle).finish().answer().at(0).placement.piece) == weak
                 ? 1
                 : 0;
  }
  CHECK((times > 70 && times < 130));
}

TEST_CASE("a date's daily set is the same everywhere") {
  std::string all;
  for (int number = 0; number < kDailyPuzzles; ++number)
    all += fumen_of(drill_rules(), daily_puzzle(20812, number).start) + "\n";
  CHECK(all == contents_of("tests/golden/daily-20812"));
}

TEST_CASE_FIXTURE(Scratch,
                  "from the title, a TKI is learnt with help that fades, and the record is kept") {
  Random random(7);
  {
    Rig rig("drill --seed 7");
    rig.send(kEnterKey);
    for (int round = 0; round < 3; ++round) {
      CHECK(rig.shows("KEYS"));
      rig.tap(typed_answer(dealt("tki", 0, random)));
      REQUIRE(rig.shows("SOLVED"));
      rig.send(kEnterKey);
    }
    CHECK((!rig.shows("KEYS") && rig.beside("grade") == "2"));
    rig.tap({"x ", "x "});
    CHECK(rig.shows("MISSED"));
    rig.send("r");
    rig.tap(typed_answer(dealt("tki", 1, random)));
    CHECK(rig.shows("SOLVED"));
    rig.wait(3000);
    CHECK(rig.asleep());
  }
  CHECK(read(kDrillsFile) == "blocks drills 1\ndrill tki 4 3 0 3 2\n");
  Rig rig("");
  rig.send("p");
  CHECK(rig.beside("solved first time", 3) == "3 of 4");
}

TEST_CASE_FIXTURE(Scratch, "an answer that was shown does not count, and undo reopens a miss") {
  Rig rig("drill perfect-clear --seed 3");
  Random random(3);
  const Puzzle puzzle = dealt("perfect-clear", 0, random);
  rig.tap({"x, ", "x, "});
  REQUIRE(rig.shows("MISSED"));
  rig.send("u");
  CHECK(!rig.shows("MISSED"));
  rig.send("h");
  rig.tap(typed_answer(puzzle));
  CHECK((rig.shows("SOLVED") && rig.beside("solved") == "0"));
}

TEST_CASE_FIXTURE(Scratch, "finesse goes straight on after a hit, and stops at an extra key") {
  Rig rig("drill finesse --seed 4");
  Random random(4);
  rig.tap(typed_answer(dealt("finesse", 0, random)));
  CHECK(rig.beside("best") == "1");
  rig.tap({"xz" + typed_answer(dealt("finesse", 0, random)).at(0)});
  CHECK(rig.shows("2 keys too many"));
}

TEST_CASE_FIXTURE(Scratch, "the lesson is offered to a newcomer, and its steps can all be done") {
  Rig rig("");
  CHECK(rig.shows("two-minute lesson"));
  rig.tap({"l", " ", kEnterKey});
  for (int step = 0; step < lesson_steps(); ++step) {
    rig.tap(typed_answer(lesson_step(step)));
    REQUIRE_MESSAGE(rig.shows("SOLVED"), step);
    rig.send(kEnterKey);
  }
  CHECK(rig.shows("That is all there is"));
  rig.send(kEnterKey);
  CHECK(rig.shows("Press Enter to play"));
}

TEST_CASE_FIXTURE(Scratch, "the daily set goes on where it was left, and counts once") {
  const int day = today();
  {
    Rig rig("drill daily");
    rig.tap(typed_answer(daily_puzzle(day, 0)));
    rig.tap({kEnterKey, kEnterKey});
  }
  Rig rig("drill daily");
  rig.tap(typed_answer(daily_puzzle(day, 2)));
  rig.tap({kEnterKey, kEnterKey, kEnterKey});
  CHECK(rig.shows("2 of 5 at the first try"));
  rig.send(kEnterKey);
  REQUIRE(rig.select("Daily set"));
  rig.send(kEnterKey);
  rig.tap(typed_answer(daily_puzzle(day, 0)));
  CHECK(contains(read(kDrillsFile), "daily " + std::to_string(day) + " 5 2\n"));
}

TEST_CASE("a mistake is a puzzle that the move made fails, and that several others solve") {
  int posed = 0;
  int sound = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Replay replay = styled_game(PlayStyle::Digging, seed, Blunder::One).replay;
    Review review(replay);
    for (const Finding& finding : review.finish().findings()) {
      const std::optional<Mistake> mistake = mistake_in(finding);
      if (!mistake) continue;
      ++posed;
      const Position position = PuzzleState(puzzle_of(*mistake)).position(puzzle_of(*mistake));
      CHECK(!is_sound(position, finding.played[0]));
      CHECK(is_sound(position, soundest_move(position)));
      for (const Move& move : clean_moves_in(position)) sound += is_sound(position, move) ? 1 : 0;
    }
  }
  CHECK(posed >= 3);
  CHECK(sound > 2 * posed);
}

TEST_CASE("a mistake comes back at growing intervals, and at once after a miss") {
  PracticeProgress practice;
  const Mistake mistake{&drill_rules(), {.queue = {Shape::T}}};
  practice.add(mistake, 100);
  std::vector<int> days;
  for (int day = 100; day < 200; ++day) {
    if (practice.due_on(day).empty()) continue;
    days.push_back(day);
    practice.note(mistake, days.size() != 3, day);
  }
  CHECK(days == std::vector<int>{100, 101, 104, 105, 106, 109, 116, 137});
  CHECK(practice.mistakes.empty());
}

TEST_CASE_FIXTURE(Scratch, "a game's worst moves come back under Your mistakes") {
  Rig rig("marathon --rules guideline --seed 1");
  rig.top_out();
  rig.tap({kEscapeKey, "p"});
  CHECK(rig.beside("Your mistakes", 2) == "2 due");
  REQUIRE(rig.select("Your mistakes"));
  rig.send(kEnterKey);
  rig.tap(
      typed_answer(puzzle_of(PracticeProgress::parse(read(kDrillsFile)).mistakes.at(1).mistake)));
  CHECK(rig.shows("SOLVED"));
  rig.send(kEscapeKey);
  rig.wait(200);
  CHECK(rig.beside("Your mistakes", 2) == "1 due");
}

TEST_CASE_FIXTURE(Scratch,
                  "a friend's quiz takes its goal from the fumen, and the solution goes back") {
  const auto task_of = [](const std::string& fumen) {
    return quiz_from(EditorState::from_text(fumen)).task;
  };
  StartPosition slot{parse_board(drill_rules(), "####....../###...####/####.#####"),
                     parse_queue("OT")};
  CHECK(task_of(fumen_of(drill_rules(), slot)) == "Make a T-spin double.");
  const Piece by_wall = landed(drill_rules(), slot.board, {Shape::O, 0, 7});
  CHECK(task_of(fumen_of(drill_rules(), slot, {&by_wall, 1})) ==
        "Place 1 piece as the fumen's author did.");
  const Piece spun = {Shape::T, 2, 3, kRows - 3};
  CHECK(task_of(fumen_of(drill_rules(), slot, {&spun, 1})) == "Make a T-spin double.");
  CHECK(contains(run("./blocks drill --board '#.........' --queue O").errors, "no quiz"));
  CHECK(contains(run("./blocks drill tky").errors, "tki"));

  Rig rig("drill --board ######..../######.... --queue JJ");
  CHECK(rig.shows("Clear everything."));
  rig.tap({"c", "c", "ddd ", "v. "});  // the last is taken from hold for the player
  REQUIRE(rig.shows("SOLVED"));
  rig.send("y");
  CHECK(parse_fumen(rig.clipboard()).size() == 2);
}

TEST_CASE_FIXTURE(Scratch,
                  "practice is kept whole: by two copies, past damage, and from a later release") {
  const std::string golden = contents_of("tests/golden/drills");
  CHECK(PracticeProgress::parse(golden).format() == golden);
  CHECK(PracticeProgress::parse(golden).record_of("tki").grade(4) == 2);
  CHECK(PracticeProgress::parse(golden).due_on(20812).size() == 1);

  write(kDrillsFile, "blocks drills 1\r\ndrill combo 1 x\r\nmedal gold\r\n");
  {
    Rig first("drill dig");
    Rig second("drill dig");
    first.send(" ");  // and is left
    second.send("h");
  }
  CHECK(read(kDrillsFile) ==
        "blocks drills 1\r\ndrill combo 1 x\r\nmedal gold\r\ndrill dig 2 0 0 0 0\r\n");

  write(kDrillsFile, "blocks drills 2\n");
  Rig rig("drill dig");
  rig.send("h");
  CHECK(contains(rig.notices().at(0), "newer version"));
  CHECK(read(kDrillsFile) == "blocks drills 2\n");
}

TEST_CASE_FIXTURE(Scratch, "practice screens draw at every size") {
  for (const std::string arguments :
       {"drill", "drill dt-cannon", "drill lesson", "edit --queue *p7*p7"}) {
    Rig rig(arguments);
    for (const Size size : {Size{30, 13}, {40, 20}, {60, 23}, {80, 23}, {200, 60}}) {
      rig.resize(size);
      CHECK_MESSAGE(rig.shows("esc"), arguments, " ", size.columns);
    }
  }
}

}  // namespace
}  // namespace blocks
