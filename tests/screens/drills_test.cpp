// Tests how puzzles are dealt, judged and played, and how their results are saved.
#include <doctest/doctest.h>

#include <unistd.h>

#include "coach/advice.hpp"
#include "coach/moves.hpp"
#include "coach/review.hpp"
#include "formats/fumen_conversion.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"
#include "practice/quiz_puzzle.hpp"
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

// Returns the default keys that play the judge's answer, as one string for each piece.
std::vector<std::string> answer_keys(const Puzzle& puzzle) {
  Engine engine = engine_for(puzzle);
  std::vector<std::string> pieces;
  Judge judge(puzzle);
  for (const Move& move : judge.finish().answer()) {
    pieces.emplace_back();
    for (const Action key : keys_for(engine, move).value_or(Keys{}))
      pieces.back() += default_key_for(key);
    REQUIRE(play_move(engine, move));
  }
  return pieces;
}

// The program reads the date from the real clock, in UTC. This waits out the last minute of a day,
// so that the date cannot change during a test.
void wait_if_near_midnight() {
  constexpr std::time_t kSecondsPerDay = 86'400;
  const std::time_t seconds_left = kSecondsPerDay - std::time(nullptr) % kSecondsPerDay;
  if (seconds_left <= 60) ::sleep(static_cast<unsigned>(seconds_left) + 1);
}

Puzzle deal_puzzle(std::string_view name, int grade, Random& random) {
  return find_drill(name)->deal(*find_drill(name), {grade}, random);
}

// Plays the keys on the engine, reports each hold and lock to the judge, and waits for its verdict.
Judge& play_and_judge(Judge& judge, Engine& engine, const Keys& keys) {
  for (const Action key : keys) {
    const Outcome outcome = play(engine, {key});
    if (key == Hold) judge.on_hold();
    if (outcome.locked) judge.on_lock({outcome.piece, outcome.placed.clear.spin});
  }
  return judge.finish();
}

TEST_CASE("at every grade of every drill, the judge's answer meets the goal on the engine") {
  Random random(5);
  for (const auto& table : {openers(), puzzle_drills()}) {
    for (const Drill& drill : table) {
      for (int i = 0; i < 2 * drill.grade_count; ++i) {
        const Puzzle puzzle = drill.deal(drill, {i / 2}, random);
        INFO(drill.name, " ", format_board(*puzzle.rules, puzzle.start.board), " ",
             format_queue(puzzle.start.queue));
        Engine engine = engine_for(puzzle);
        Judge judge(puzzle);
        judge.finish();
        for (int piece = 0; piece < puzzle.max_pieces; ++piece) {
          if (judge.verdict() != Verdict::InProgress) break;
          play_and_judge(judge, engine,
                         keys_for(engine, judge.answer().at(0)).value_or(Keys{HardDrop}));
        }
        REQUIRE(judge.verdict() == Verdict::Solved);
        CHECK(engine.pieces() <= puzzle.max_pieces);
        if (puzzle.goal == Puzzle::Goal::PerfectClear) CHECK(engine.board() == Board{});
        if (puzzle.goal == Puzzle::Goal::Combo) CHECK(engine.chain().clears == puzzle.max_pieces);
        if (puzzle.goal == Puzzle::Goal::Dig) CHECK(position_of(engine).stack.garbage == 0);
        if (drill.name == "t-spin" || drill.name == "tki") CHECK(engine.chain().difficult);
        if (drill.name == "quad") CHECK((engine.lines() == 4 && engine.chain().difficult));
        if (drill.name == "dt-cannon") CHECK(engine.lines() == 5);
      }
    }
  }
}

TEST_CASE("the judge accepts any solution, and fails an attempt as soon as none is left") {
  Puzzle puzzle{
      .goal = Puzzle::Goal::Spin, .rules = &drill_rules(), .max_pieces = 2, .goal_lines = 2};
  puzzle.start = {parse_board(drill_rules(), "###...####/####.#####"), parse_queue("OTI")};
  const auto verdict_after = [&](const Keys& keys) {
    Engine engine = engine_for(puzzle);
    Judge judge(puzzle);
    return play_and_judge(judge, engine, keys).verdict();
  };
  // The O can make the overhang on either side of the slot.
  CHECK(verdict_after({Left, Left, HardDrop}) == Verdict::InProgress);
  CHECK(verdict_after({Right, HardDrop}) == Verdict::InProgress);
  CHECK(verdict_after({LeftWall, HardDrop}) == Verdict::Missed);
  CHECK(verdict_after({Hold}) == Verdict::Missed);
  CHECK(verdict_after({Left, Left, HardDrop, Clockwise, Floor, Clockwise, HardDrop}) ==
        Verdict::Solved);
  CHECK(verdict_after({Left, Left, HardDrop, HardDrop}) == Verdict::Missed);
}

TEST_CASE("an opener may be built mirrored, but its lines must be cleared by a spin") {
  Random random(1);
  Puzzle puzzle = deal_puzzle("tki", 3, random);
  const auto first_move = [&](const char* queue, const Keys& keys) {
    puzzle.start.queue = parse_queue(queue);
    Engine engine = engine_for(puzzle);
    Judge judge(puzzle);
    return play_and_judge(judge, engine, keys).verdict();
  };
  CHECK(first_move("ILOZSJT", {Clockwise, HardDrop}) == Verdict::Missed);
  CHECK(first_move("OILZSJT", {RightWall, HardDrop}) == Verdict::InProgress);
  CHECK(first_move("OIJSZLT", {LeftWall, HardDrop}) == Verdict::InProgress);
  CHECK(first_move("OTZSILJ", {RightWall, HardDrop}) == Verdict::Missed);
}

TEST_CASE("finesse deals a player's own faults far more often than other targets") {
  const Drill& drill = *find_drill("finesse");
  const DropPosition weak{Shape::J, 1, 8};
  Random random(2);
  int weak_count = 0;
  for (int i = 0; i < 200; ++i) {
    const Puzzle puzzle = drill.deal(drill, {.weak_positions = {weak}}, random);
    const Piece target = Judge(puzzle).finish().answer().at(0).placement.piece;
    if (drop_position_of(drill_rules(), target) == weak) ++weak_count;
  }
  CHECK(weak_count > 70);
  CHECK(weak_count < 130);
}

TEST_CASE("a date's daily set is the same everywhere") {
  std::string fumens;
  for (int number = 0; number < kDailyPuzzles; ++number)
    fumens += fumen_of(drill_rules(), daily_puzzle(20812, number).start) + "\n";
  CHECK(fumens == file_contents("tests/golden/daily-20812"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the TKI drill shows less help at the next grade, and saves its record") {
  Random random(7);
  {
    Rig rig("drill --seed 7");
    rig.send(kEnterKey);
    for (int round = 0; round < 3; ++round) {
      CHECK(rig.shows("KEYS"));
      rig.tap(answer_keys(deal_puzzle("tki", 0, random)));
      REQUIRE(rig.shows("SOLVED"));
      rig.send(kEnterKey);
    }
    CHECK_FALSE(rig.shows("KEYS"));
    CHECK(rig.words_after("difficulty") == "2");
    rig.tap({"x ", "x "});
    CHECK(rig.shows("MISSED"));
    rig.send("r");
    rig.tap(answer_keys(deal_puzzle("tki", 1, random)));
    CHECK(rig.shows("SOLVED"));
    rig.wait(3000);
    CHECK(rig.asleep());
  }
  CHECK(read(kDrillsFile) == "blocks drills 1\ndrill tki 4 3 0 3 2\n");
  Rig rig("");
  rig.send("p");
  CHECK(rig.words_after("solved first try", 3) == "3 of 4");
}

TEST_CASE_FIXTURE(ScratchHome, "undo resumes a missed puzzle, and a shown answer does not count") {
  Rig rig("drill perfect-clear --seed 3");
  Random random(3);
  const Puzzle puzzle = deal_puzzle("perfect-clear", 0, random);
  rig.tap({"x, ", "x, "});
  REQUIRE(rig.shows("MISSED"));
  rig.send("u");
  CHECK_FALSE(rig.shows("MISSED"));
  rig.send("h");
  rig.tap(answer_keys(puzzle));
  CHECK(rig.shows("SOLVED"));
  CHECK(rig.words_after("solved") == "0");
}

TEST_CASE_FIXTURE(ScratchHome, "the finesse drill moves on after a success, and stops at a fault") {
  Rig rig("drill finesse --seed 4");
  Random random(4);
  rig.tap(answer_keys(deal_puzzle("finesse", 0, random)));
  CHECK(rig.words_after("best") == "1");
  rig.tap({"xz" + answer_keys(deal_puzzle("finesse", 0, random)).at(0)});
  CHECK(rig.shows("2 keys too many"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the lesson is offered to a newcomer, and its steps can all be done") {
  Rig rig("");
  CHECK(rig.shows("two-minute lesson"));
  rig.tap({"l", " ", kEnterKey});
  for (int step = 0; step < lesson_step_count(); ++step) {
    rig.tap(answer_keys(lesson_step(step)));
    REQUIRE_MESSAGE(rig.shows("SOLVED"), step);
    rig.send(kEnterKey);
  }
  CHECK(rig.shows("You are ready to play"));
  rig.send(kEnterKey);
  CHECK(rig.shows("Press Enter to play"));
}

TEST_CASE_FIXTURE(ScratchHome, "the lesson leads from the command line to the title screen") {
  Rig rig("drill lesson");
  for (int step = 0; step < lesson_step_count(); ++step) rig.tap({"\t"});
  CHECK(rig.shows("You are ready to play"));
  rig.wait(2000);
  CHECK(rig.asleep());
  rig.tap({kEnterKey});
  CHECK(rig.shows("Press Enter to play"));
}

TEST_CASE_FIXTURE(ScratchHome, "the practice menu behind a drill's message shows today's results") {
  wait_if_near_midnight();
  write(kDrillsFile, "blocks drills 1\ndaily " + std::to_string(today()) + " 5 2\n");
  Rig rig("drill mistakes", {160, 50});
  REQUIRE(rig.shows("continue"));
  CHECK(rig.words_after("Daily set", 2) == "2 solved");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the daily set resumes where it was left, and is recorded only once") {
  wait_if_near_midnight();
  const int day = today();
  {
    Rig rig("drill daily");
    rig.tap(answer_keys(daily_puzzle(day, 0)));
    rig.tap({kEnterKey, kEnterKey});
  }
  Rig rig("drill daily");
  rig.tap(answer_keys(daily_puzzle(day, 2)));
  rig.tap({kEnterKey, kEnterKey, kEnterKey});
  CHECK(rig.shows("2 of 5 solved on the first"));
  rig.send(kEnterKey);
  REQUIRE(rig.select("Daily set"));
  rig.send(kEnterKey);
  rig.tap(answer_keys(daily_puzzle(day, 0)));
  CHECK(contains(read(kDrillsFile), "daily " + std::to_string(day) + " 5 2\n"));
}

TEST_CASE("a mistake's puzzle rejects the played move, and accepts several other moves") {
  int puzzle_count = 0;
  int accepted_moves = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Replay replay = play_in_style(PlayStyle::Digging, seed, Blunder::One).replay;
    Review review(replay);
    for (const Finding& finding : review.finish().findings()) {
      const std::optional<Mistake> mistake = mistake_from_finding(finding);
      if (!mistake) continue;
      ++puzzle_count;
      const Position position =
          PuzzleState(mistake_puzzle(*mistake)).position(mistake_puzzle(*mistake));
      CHECK_FALSE(is_acceptable_move(position, finding.played_moves[0]));
      CHECK(is_acceptable_move(position, best_clean_move(position)));
      for (const Move& move : find_clean_moves(position)) {
        if (is_acceptable_move(position, move)) ++accepted_moves;
      }
    }
  }
  CHECK(puzzle_count >= 3);
  CHECK(accepted_moves > 2 * puzzle_count);
}

TEST_CASE("a mistake comes back at growing intervals, and at once after a miss") {
  PracticeProgress practice;
  const Mistake mistake{&drill_rules(), {.queue = {Shape::T}}};
  practice.add_mistake(mistake, 100);
  std::vector<int> days;
  for (int day = 100; day < 200; ++day) {
    if (practice.due_mistakes(day).empty()) continue;
    days.push_back(day);
    practice.reschedule_mistake(mistake, days.size() != 3, day);
  }
  CHECK(days == std::vector<int>{100, 101, 104, 105, 106, 109, 116, 137});
  CHECK(practice.mistakes.empty());
}

TEST_CASE_FIXTURE(ScratchHome, "a game's worst moves come back under Your mistakes") {
  wait_if_near_midnight();
  Rig rig("marathon --rules guideline --seed 2");
  rig.top_out();
  rig.tap({kEscapeKey, "p"});
  CHECK(rig.words_after("Your mistakes", 2) == "2 due");
  REQUIRE(rig.select("Your mistakes"));
  rig.send(kEnterKey);
  rig.tap(answer_keys(
      mistake_puzzle(PracticeProgress::parse(read(kDrillsFile)).mistakes.at(1).mistake)));
  CHECK(rig.shows("SOLVED"));
  rig.send(kEscapeKey);
  rig.wait(200);
  CHECK(rig.words_after("Your mistakes", 2) == "1 due");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a quiz takes its goal from the fumen, and its solution can be copied") {
  const auto task_of = [](const std::string& fumen) {
    return make_quiz(EditorState::from_text(fumen)).instructions;
  };
  StartPosition slot{parse_board(drill_rules(), "####....../###...####/####.#####"),
                     parse_queue("OT")};
  CHECK(task_of(fumen_of(drill_rules(), slot)) == "Make a T-spin double.");
  const Piece by_wall = landed(drill_rules(), slot.board, {Shape::O, 0, 7});
  CHECK(task_of(fumen_of(drill_rules(), slot, {&by_wall, 1})) ==
        "Place 1 piece as the fumen's author did.");
  const Piece spun = {Shape::T, 2, 3, kRows - 3};
  CHECK(task_of(fumen_of(drill_rules(), slot, {&spun, 1})) == "Make a T-spin double.");
  CHECK(
      contains(run("./blocks drill --board '#.........' --queue O").errors, "cannot make a quiz"));
  CHECK(contains(run("./blocks drill tky").errors, "tki"));

  Rig rig("drill --board ######..../######.... --queue JJ");
  CHECK(rig.shows("Make a perfect clear."));
  // The last piece comes out of hold automatically.
  rig.tap({"c", "c", "ddd ", "v. "});
  REQUIRE(rig.shows("SOLVED"));
  rig.send("y");
  CHECK(parse_fumen(rig.clipboard()).size() == 2);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the drills file survives two writers, damaged lines and a newer version") {
  const std::string golden = file_contents("tests/golden/drills");
  CHECK(PracticeProgress::parse(golden).format() == golden);
  CHECK(PracticeProgress::parse(golden).drill_record("tki").grade(4) == 2);
  CHECK(PracticeProgress::parse(golden).due_mistakes(20812).size() == 1);

  write(kDrillsFile, "blocks drills 1\r\ndrill combo 1 x\r\nmedal gold\r\n");
  {
    Rig first("drill dig");
    Rig second("drill dig");
    // Leaving after a drop and showing the answer each count as a miss.
    first.send(" ");
    second.send("h");
  }
  CHECK(read(kDrillsFile) ==
        "blocks drills 1\r\ndrill combo 1 x\r\nmedal gold\r\ndrill dig 2 0 0 0 0\r\n");

  write(kDrillsFile, "blocks drills 2\n");
  Rig rig("drill dig");
  rig.send("h");
  CHECK(contains(rig.logged_errors().at(0), "newer version"));
  CHECK(read(kDrillsFile) == "blocks drills 2\n");
}

constexpr std::array<Size, 6> kPracticeWindows = {
    {{30, 13}, {40, 20}, {60, 23}, {80, 23}, {80, 24}, {200, 60}}};

void check_shows_whole_well(const Rig& rig, const Rules& rules) {
  const Layout layout = lay_out(rig.canvas().size(), rules, 1);
  CHECK(rig.shows_walls(layout.sides[0].well, layout.scale, rules));
}

// The task is wrapped to fit its panel, so each of its words is looked for separately.
void check_shows_task(const Rig& rig, const Puzzle& puzzle) {
  REQUIRE_FALSE(puzzle.instructions.empty());
  for (const std::string_view word : split(puzzle.instructions, ' '))
    CHECK_MESSAGE(rig.shows(word), word);
}

TEST_CASE("at every size, a drill shows its well, its task and the Esc key, and can be solved") {
  Random random(1);
  const std::vector<std::pair<std::string, Puzzle>> drills = {
      {"drill dt-cannon --seed 1", deal_puzzle("dt-cannon", 0, random)},
      {"drill lesson", lesson_step(0)}};
  for (const auto& drill : drills) {
    const Puzzle& puzzle = drill.second;
    for (const Size size : kPracticeWindows) {
      INFO(drill.first, " at ", size.columns, "x", size.rows);
      const ScratchHome home;
      Rig rig(drill.first);
      rig.resize(size);
      check_shows_whole_well(rig, *puzzle.rules);
      check_shows_task(rig, puzzle);
      CHECK(rig.shows("esc"));
      rig.tap(answer_keys(puzzle));
      // At the large scale the verdict's letters are spaced out.
      const bool large = lay_out(size, *puzzle.rules, 1).scale == Scale::Large;
      CHECK(rig.shows(large ? "S O L V E D" : "SOLVED"));
      CHECK(rig.shows("esc"));
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "at every size, the practice menu and the editor show their main parts") {
  Rig menu("drill");
  Rig editor("edit --queue *p7*p7");
  for (const Size size : kPracticeWindows) {
    INFO(size.columns, "x", size.rows);
    menu.resize(size);
    for (const std::string_view text : {"▸ Openers", "TKI", "esc"})
      CHECK_MESSAGE(menu.shows(text), text);
    editor.resize(size);
    check_shows_whole_well(editor, drill_rules());
    CHECK(editor.shows("enter play"));
    CHECK(editor.shows("esc"));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "Practice offers Left and Right only on the row of openers") {
  Rig rig("drill");
  CHECK(rig.shows("← → opener"));
  rig.tap({kDownKey});
  CHECK_FALSE(rig.shows("← → opener"));
}

}  // namespace
}  // namespace blocks
