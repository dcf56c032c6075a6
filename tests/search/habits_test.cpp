// Tests the habits and the account of time. Scripted games show that each habit is found, and
// made-up piece summaries show how its cost is worked out.
#include <doctest/doctest.h>

#include <functional>

#include "coach/moves.hpp"
#include "coach/review.hpp"
#include "coach/times.hpp"
#include "formats/importer.hpp"
#include "practice/judge.hpp"
#include "search/key_scheduler.hpp"
#include "tests/support/foreign_replays.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

// ---- Scripted games ----

// A ScriptedPlayer places pieces as the planner does. By default it is fast and wastes no key.
struct ScriptedPlayer {
  Strategy strategy = Strategy::Quads;
  SearchLimits limits = kQuickSearch;
  bool holds = true;
  ActionSet unbound{};
  // Returns the keys that the player presses in place of one of the shortest keys.
  std::function<Keys(const Engine&, Action)> keys_in_place_of = [](const Engine&, Action key) {
    return Keys{key};
  };
  // Returns the wait before a piece's first key, given the shapes that have been placed and its
  // own.
  std::function<Ms(const std::vector<Shape>&)> thinking_time = [](const auto&) { return 150; };
};

Replay scripted_game(const Fields& fields, const ScriptedPlayer& player, int max_pieces = 120) {
  constexpr Ms kTimePerKey = 80;
  Setup setup = make_setup(fields);
  setup.seed = 1;
  setup.players[0].unbound = player.unbound;
  LiveMatch live(setup);
  live.advance_to(0);
  const Game& game = live.match().game();
  std::vector<Shape> shapes;
  while (std::ssize(shapes) < max_pieces && !game.over()) {
    Position position = position_of(game);
    position.strategy = player.strategy;
    std::vector<Move> moves = legal_moves(position);
    std::erase_if(moves, [&](const Move& move) { return move.hold && !player.holds; });
    const Move move = Planner(position, player.limits, moves).finish().best();
    shapes.push_back(move.placement.piece.shape);
    live.advance_to(live.match().time() + player.thinking_time(shapes));
    for (const Action needed :
         keys_for(game.engine(), move, player.unbound).value_or(Keys{HardDrop})) {
      for (const Action key : player.keys_in_place_of(game.engine(), needed)) {
        live.press(0, key, Stroke::Press);
        if (key != HardDrop) live.advance_to(live.match().time() + kTimePerKey);
      }
    }
  }
  return live.replay_with_result();
}

// This reads a game as a Review does, but without the searches.
struct ReadGame {
  explicit ReadGame(const Replay& replay) {
    Playback playback(replay);
    HabitTally tally(replay.setup);
    TimeSpent time;
    while (const std::optional<PlayedPiece> played = next_played_piece(playback, replay)) {
      pieces.push_back(summary_of(*played));
      tally.add(pieces.back());
      time.add(pieces.back());
    }
    habits = tally.habits();
    time_spent = time.text(playback.match());
  }

  std::vector<PieceSummary> pieces;
  std::vector<Habit> habits;
  std::string time_spent;
};

// Lists the habits' names, and checks what must hold for every habit.
std::string habit_names(const std::vector<Habit>& habits) {
  std::string names;
  for (const Habit& habit : habits) {
    CAPTURE(habit.reason);
    CHECK(habit.name.size() <= 22);
    CHECK(habit.reason.size() <= 130);
    CHECK(find_drill(habit.drill) != nullptr);
    CHECK(habit.example_piece > 0);
    names += (names.empty() ? "" : ", ") + habit.name;
  }
  return names;
}

std::string habits_in(const Fields& fields, const ScriptedPlayer& player) {
  return habit_names(ReadGame(scripted_game(fields, player)).habits);
}

const Fields kLongSprint = {{"mode", "sprint"}, {"lines", "100"}};
const Fields kUltraFields = {{"mode", "ultra"}};

ScriptedPlayer player_who_presses(const Keys& keys, Action in_place_of) {
  return {.keys_in_place_of = [=](const Engine&, Action key) {
    return key == in_place_of ? keys : Keys{key};
  }};
}

ScriptedPlayer player_who_only_taps() {
  ScriptedPlayer player;
  player.keys_in_place_of = [](const Engine& engine, Action key) {
    if (key != LeftWall && key != RightWall) return Keys{key};
    Engine moved = engine;
    moved.apply(key);
    return Keys(std::abs(moved.piece().x - engine.piece().x), key == LeftWall ? Left : Right);
  };
  return player;
}

TEST_CASE("a fast player who wastes no key has no habit") {
  CHECK(habits_in(kLongSprint, {}) == "");
  CHECK(habits_in({{"mode", "dig"}, {"lines", "100"}}, {.strategy = Strategy::Dig}) == "");
  CHECK(habits_in(kUltraFields, {.strategy = Strategy::Attack, .limits = {6, 30}}) == "");
}

TEST_CASE("each way of wasting keys is a habit of its own") {
  CHECK(habits_in(kLongSprint, player_who_presses({Clockwise, Clockwise}, HalfTurn)) ==
        "Skipping the 180");
  CHECK(habits_in(kLongSprint, player_who_presses(Keys(3, Clockwise), Counterclockwise)) ==
        "Three rotations");
  CHECK(habits_in(kLongSprint, player_who_presses({Counterclockwise, Clockwise, Clockwise},
                                                  Clockwise)) == "Second thoughts");
  CHECK(contains(habits_in(kLongSprint, player_who_only_taps()), "Tapping to the wall"));

  // This player has keys for the walls, but finds every path without them.
  ScriptedPlayer tapper;
  tapper.unbound.add(LeftWall);
  tapper.unbound.add(RightWall);
  Replay replay = scripted_game(kLongSprint, tapper);
  replay.setup.players[0].unbound = {};
  CHECK(habit_names(ReadGame(replay).habits) == "Tapping to the wall, Not tapping back");
}

TEST_CASE("the 180 is not advised to a player who has none") {
  ScriptedPlayer player;
  player.unbound.add(HalfTurn);
  CHECK(habits_in(kLongSprint, player) == "");
  CHECK(habits_in({{"mode", "sprint"}, {"lines", "100"}, {"rules", "arcade"}}, {}) == "");

  for (const bool allowed : {false, true}) {
    TetrioGame game = tetrio_winner("ann");
    game.options = allowed ? R"("allow180": true)" : R"("allow180": false)";
    ImportedMatch imported = import_match(ttr_file(game));
    CHECK(replay_of(imported).setup.players[0].unbound.has(HalfTurn) == !allowed);
  }
}

TEST_CASE("soft dropping every piece is a habit") {
  Keys soft_drops(8, SoftDrop);
  soft_drops.push_back(HardDrop);
  CHECK(habits_in(kLongSprint, player_who_presses(soft_drops, HardDrop)) == "Slow drops");
}

TEST_CASE("waits are blamed on a shape only if they go with that shape") {
  const auto habits_with_wait = [](Ms wait, const auto& is_slow) {
    return habits_in(kLongSprint, {.thinking_time = [&](const std::vector<Shape>& shapes) {
                       return is_slow(shapes) ? wait : 150;
                     }});
  };
  CHECK(habits_with_wait(600, [](const auto& shapes) { return shapes.back() == Shape::S; }) ==
        "Slow on S");
  CHECK(habits_with_wait(600, [](const auto& shapes) {
          return shapes.size() > 1 && shapes[shapes.size() - 2] == Shape::I;
        }) == "Slow after I");
  CHECK(habits_with_wait(950, [](const auto& shapes) { return shapes.size() % 10 == 0; }) ==
        "Long pauses");
  CHECK(habits_with_wait(600, [](const auto&) { return true; }) == "Not looking ahead");
}

TEST_CASE("a player who only survives wastes T pieces and burns lines, where those earn anything") {
  const ScriptedPlayer survivor{.strategy = Strategy::Survive};
  const std::string names = habits_in(kUltraFields, survivor);
  CHECK(contains(names, "Wasted T pieces"));
  CHECK(contains(names, "Burning"));
  for (const char* mode : {"sprint", "zen", "rise"})
    CHECK(habits_in({{"mode", mode}}, survivor) == "");
  CHECK_FALSE(contains(habits_in({{"mode", "ultra"}, {"rules", "retro"}}, survivor), "T pieces"));
}

TEST_CASE("covering holes for want of hold is a habit only where there is a hold") {
  const ScriptedPlayer player{.strategy = Strategy::Survive, .limits = {1, 1}, .holds = false};
  const auto names = [&](const char* rules) {
    const Fields fields = {{"mode", "sprint"}, {"lines", "200"}, {"rules", rules}};
    return habit_names(ReadGame(scripted_game(fields, player, 300)).habits);
  };
  CHECK(contains(names("guideline"), "Unused hold"));
  CHECK_FALSE(contains(names("arcade"), "Unused hold"));
}

TEST_CASE("stacking on top of the garbage is slow digging") {
  const ScriptedPlayer careless{.strategy = Strategy::Survive, .limits = {1, 1}};
  CHECK(contains(habits_in({{"mode", "dig"}, {"lines", "100"}}, careless), "Slow digging"));
}

TEST_CASE("under the nes rules, no habit is about keys or hold") {
  LiveMatch live(with_bots(make_setup({{"mode", "sprint"}, {"rules", "nes"}, {"seed", "1"}})));
  live.run_headless(120);
  const ReadGame game(live.replay_with_result());
  CHECK(habit_names(game.habits) == "Burning singles");
  CHECK(contains(game.time_spent, "on entry and line clear delays"));
  CHECK_FALSE(contains(game.time_spent, "Singles cost no time"));
}

// ---- Where the time went ----

// Returns each time in a text, such as "1.2 s", in tenths of a second.
std::vector<int> tenths_in(const std::string& text) {
  std::vector<int> tenths;
  for (std::size_t end = text.find(" s"); end != std::string::npos;
       end = text.find(" s", end + 1)) {
    if (text[end - 2] != '.') continue;
    tenths.push_back(std::stoi(text.substr(text.rfind(' ', end - 1))) * 10 + text[end - 1] - '0');
  }
  return tenths;
}

TEST_CASE("a slow, clean sprint of singles is told where the time went") {
  ScriptedPlayer player{.strategy = Strategy::Survive};
  player.thinking_time = [](const auto&) { return 600; };
  const Replay replay = scripted_game({{"mode", "sprint"}}, player);
  const ReadGame game(replay);
  const int pieces = static_cast<int>(game.pieces.size());
  CHECK(
      contains(game.time_spent, lost_time_text(std::int64_t{600} * pieces) + " went on thinking"));
  CHECK(contains(game.time_spent, "Singles cost no time"));
  CHECK_FALSE(contains(game.time_spent, "extra keys"));
  REQUIRE(habit_names(game.habits) == "Not looking ahead");
  CHECK(game.habits[0].loss == 400 * pieces);

  Review review(replay);
  CHECK(review.finish().time_spent() == game.time_spent);
  CHECK(habit_names(review.habits()) == "Not looking ahead");
}

TEST_CASE("the parts of the time add up to the whole game") {
  for (const char* mode : {"sprint", "ultra", "dig"}) {
    const Replay replay = scripted_game({{"mode", mode}}, player_who_only_taps(), 40);
    const std::string text = ReadGame(replay).time_spent;
    CAPTURE(text);
    const std::vector<int> tenths = tenths_in(text);
    REQUIRE(tenths.size() == 5);
    CHECK(tenths[0] == (replay.duration + 50) / 100);
    CHECK(tenths[0] == tenths[1] + tenths[2] + tenths[3] + tenths[4]);
  }
  CHECK(ReadGame(scripted_game({{"mode", "marathon"}}, {}, 40)).time_spent == "");
}

// ---- Costs ----

// Makes up games of 100 plain pieces that each take half a second, make half a row of attack and
// score 100 points. `edit` changes each piece, and is given its index in the game.
std::vector<Habit> made_up_habits(const Fields& fields,
                                  const std::function<void(PieceSummary&, int)>& edit,
                                  int games = 1) {
  HabitTally tally(make_setup(fields));
  for (int i = 0; i < 100 * games; ++i) {
    PieceSummary piece{.number = i % 100 + 1,
                       .level = 1,
                       .attack = i % 2,
                       .points = 100,
                       .thinking_time = 200,
                       .moving_time = 200,
                       .dropping_time = 100,
                       .longest_wait = 200,
                       .used_hard_drop = true,
                       .safe = true};
    edit(piece, i % 100);
    tally.add(piece);
  }
  return tally.habits();
}

std::string habit_costs(const Fields& fields, const std::function<void(PieceSummary&, int)>& edit,
                        int games = 1) {
  std::string text;
  for (const Habit& habit : made_up_habits(fields, edit, games))
    text += (text.empty() ? "" : ", ") + habit_names({habit}) + ": " + habit.cost;
  return text;
}

const Fields kVersusFields = {{"mode", "versus"}};

TEST_CASE("wasted time is charged in the mode's unit, and only for the keys of the habit") {
  // Forty pieces each waste three keys of 50 ms, and the three rotations explain two of them.
  const auto rotate_thrice = [](PieceSummary& piece, int index) {
    if (index >= 40) return;
    piece.waste = KeyWaste::ThreeRotations;
    piece.extra_keys = 3;
    piece.extra_key_time = 150;
  };
  CHECK(habit_costs(kLongSprint, rotate_thrice) == "Three rotations: 4.0 s");
  CHECK(habit_costs(kLongSprint, rotate_thrice, 3) == "Three rotations: 4.0 s a game");
  CHECK(habit_costs(kVersusFields, rotate_thrice) == "Three rotations: 4 attack");
  CHECK(habit_costs(kUltraFields, rotate_thrice) == "Three rotations: 800 points");
  CHECK(habit_costs({{"mode", "marathon"}}, rotate_thrice) == "");
}

TEST_CASE("T pieces are charged for the T-spin doubles that a good player would have made") {
  const auto spin_of_twenty = [](int spins) {
    return [spins](PieceSummary& piece, int index) {
      if (index < 20) piece.position.shape = Shape::T;
      if (index < spins) piece.clear = {.lines = 2, .spin = Spin::Full};
    };
  };
  CHECK(habit_costs(kVersusFields, spin_of_twenty(2)) == "Wasted T pieces: 12 attack");
  CHECK(habit_costs(kUltraFields, spin_of_twenty(2)) == "Wasted T pieces: 4800 points");
  CHECK(habit_costs(kVersusFields, spin_of_twenty(6)) == "");
}

TEST_CASE("singles are burns unless they serve to survive, to dig or to make a perfect clear") {
  const auto costs_of_singles = [](const std::function<void(PieceSummary&, int)>& edit) {
    return habit_costs(kVersusFields, [&](PieceSummary& piece, int index) {
      if (index < 40) piece.clear.lines = 1;
      edit(piece, index);
    });
  };
  CHECK(costs_of_singles([](PieceSummary&, int) {}) == "Burning singles: 28 attack");
  CHECK(costs_of_singles([](PieceSummary& piece, int) { piece.safe = false; }) == "");
  CHECK(costs_of_singles([](PieceSummary& piece, int) { piece.garbage_rows = 4; }) == "");
  CHECK(costs_of_singles([](PieceSummary& piece, int index) {
          piece.clear.perfect = index == 9 || index == 19 || index == 29;
        }) == "");
}

TEST_CASE("each broken back-to-back beyond a good player's costs its bonus") {
  const auto break_of_twenty = [](int breaks) {
    return [breaks](PieceSummary& piece, int index) {
      piece.after_difficult_clear = index < 20;
      if (index < 35) piece.clear.lines = index < breaks ? 1 : 4;
    };
  };
  CHECK(habit_costs(kVersusFields, break_of_twenty(15)) == "Broken back-to-backs: 7 attack");
  CHECK(habit_costs(kVersusFields, break_of_twenty(10)) == "");
}

TEST_CASE("slow digging costs the extra pieces of a race, or the rows that a match left undug") {
  const auto dig = [](int rows) {
    return [rows](PieceSummary& piece, int index) {
      piece.garbage_rows = 8;
      if (index < rows) piece.clear = {.lines = 1, .garbage_lines = 1};
    };
  };
  CHECK(habit_costs({{"mode", "dig"}}, dig(18)) == "Slow digging: 23.0 s");
  CHECK(habit_costs(kVersusFields, dig(18)) == "Slow digging: 8 attack");
  CHECK(habit_costs({{"mode", "dig"}}, dig(30)) == "");
  CHECK(habit_costs(kVersusFields, dig(30)) == "");
}

TEST_CASE("a sprint is charged for the pieces that it leaves in the well") {
  const auto finish_at_last_piece = [](int lines) {
    return habit_costs({{"mode", "sprint"}, {"lines", std::to_string(lines)}},
                       [lines](PieceSummary& piece, int index) {
                         if (index >= 100 - lines / 4) piece.clear.lines = 4;
                       });
  };
  CHECK(finish_at_last_piece(36) == "Leftover stack: 4.0 s");
  CHECK(finish_at_last_piece(40) == "");
}

// ---- The quad drill ----

TEST_CASE("the quad drill is solved by a quad, and missed by a burn or a covered well") {
  Puzzle puzzle{.goal = Puzzle::Goal::Quad, .rules = &drill_rules(), .max_pieces = 3};
  const std::string board = "#####..##./#####..##./#########./#########.";
  puzzle.start = {parse_board(drill_rules(), board), parse_queue("JOIT")};
  const auto verdict_after = [&](const Keys& keys) {
    Engine engine(drill_rules(), {.board = puzzle.start.board, .queue = puzzle.start.queue});
    engine.spawn();
    Judge judge(puzzle);
    for (const Action key : keys) {
      const Outcome outcome = play(engine, {key});
      if (key == Hold) judge.on_hold();
      if (outcome.locked) judge.on_lock({outcome.piece, outcome.placed.clear.spin});
    }
    return judge.finish().verdict();
  };
  CHECK(verdict_after({Hold, Right, HardDrop}) == Verdict::InProgress);
  CHECK(verdict_after({Hold, Right, HardDrop, Clockwise, RightWall, HardDrop}) == Verdict::Solved);
  CHECK(verdict_after({Hold, RightWall, HardDrop}) == Verdict::Missed);
  CHECK(verdict_after({Hold, LeftWall, HardDrop, Clockwise, RightWall, HardDrop}) ==
        Verdict::Missed);
}

// ---- The Habits page ----

// Saves a game as the sprint of a day in December, with its line in the history.
void add_sprint(const ScratchHome& home, int day, const std::string& replay_text) {
  const std::string history = ".local/share/blocks/history";
  const std::string name = "202012" + std::to_string(day) + "-180000-000000-sprint.replay";
  home.write(history, home.read(history) + "game " + name +
                          " sprint guideline ranked 100 1 40 60000 100 1\n");
  if (!replay_text.empty())
    home.write(std::string(ScratchHome::kReplays) + "/" + name, replay_text);
}

void open_habits_page(Rig& rig) {
  REQUIRE(rig.select("Records"));
  rig.tap({kEnterKey, "\t", "h"});
}

TEST_CASE_FIXTURE(ScratchHome, "the Habits page covers the last ten games, and starts the drill") {
  const auto replay_text = [](const ScriptedPlayer& player) {
    return format_replay(scripted_game(kLongSprint, player, 40));
  };
  add_sprint(*this, 10, replay_text({.thinking_time = [](const auto&) { return 950; }}));
  const std::string recent = replay_text(player_who_only_taps());
  for (int day = 11; day < 20; ++day) add_sprint(*this, day, recent);
  add_sprint(*this, 20, "");

  Rig rig("");
  open_habits_page(rig);
  CHECK(rig.shows("Over 9 recent games"));
  CHECK(rig.shows("Tapping to the wall"));
  CHECK(rig.shows(" s a game"));
  CHECK_FALSE(rig.shows("Long pauses"));
  CHECK(rig.asleep());
  rig.tap({kEnterKey});
  CHECK(rig.shows("STREAK"));
  rig.tap({kEscapeKey, kEscapeKey});
  CHECK(rig.shows("[Stats]"));
}

TEST_CASE_FIXTURE(ScratchHome, "the Habits page says why it has nothing to list") {
  add_sprint(*this, 10, "");
  Rig rig("");
  open_habits_page(rig);
  CHECK(rig.shows("no replays to read"));

  add_sprint(*this, 11, format_replay(scripted_game(kLongSprint, {}, 40)));
  add_sprint(*this, 12, "not a replay");
  rig.tap({kEscapeKey, "h", kEnterKey});
  CHECK(rig.shows("No habit stands out in 1 recent game."));
}

}  // namespace
}  // namespace blocks
