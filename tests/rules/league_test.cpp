// Tests of the league rule set: its kicks, spins, attack, garbage and hidden rows.
#include <doctest/doctest.h>

#include "coach/moves.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

const Rules& league() { return rules_named("league"); }

Setup league_versus(const std::string& queue, const BoardRows& rows = {}) {
  return make_setup({{"mode", "versus"},
                     {"rules", "league"},
                     {"opponent", "human"},
                     {"queue", queue},
                     {"board", rows.notation()}});
}

BoardRows stacked(BoardRows upper, const BoardRows& lower) {
  upper.insert(upper.end(), lower.begin(), lower.end());
  return upper;
}

// Drops an upright I down the right wall, and returns the attacks that the opponent gets.
std::vector<int> drop_i_in_well(Game& game) {
  play(game, {Clockwise, RightWall, HardDrop});
  return game.take_attacks();
}

// Sends the game garbage, and waits until it is ready to rise.
void receive_ready_garbage(Game& game, int rows) {
  game.receive_garbage(rows);
  game.advance_to(game.time() + 333);
}

Spin spin_at(const char* rules_name, const BoardRows& rows, const Piece& piece) {
  Board board = parse_board(rules_named(rules_name), rows.notation());
  return place(rules_named(rules_name), board, piece).clear.spin;
}

TEST_CASE("under league an I tries the kicks of SRS+ in order, and other pieces those of SRS") {
  struct Turn {
    int from;
    int to;
    std::vector<Point> offsets;
  };
  const std::vector<Turn> turns = {{0, 1, {{0, 0}, {1, 0}, {-2, 0}, {-2, -1}, {1, 2}}},
                                   {1, 0, {{0, 0}, {-1, 0}, {2, 0}, {-1, -2}, {2, 1}}},
                                   {1, 2, {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
                                   {2, 1, {{0, 0}, {-2, 0}, {1, 0}, {-2, 1}, {1, -2}}},
                                   {2, 3, {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
                                   {3, 2, {{0, 0}, {1, 0}, {-2, 0}, {1, 2}, {-2, -1}}},
                                   {3, 0, {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
                                   {0, 3, {{0, 0}, {-1, 0}, {2, 0}, {2, -1}, {-1, 2}}},
                                   {0, 2, {{0, 0}, {0, 1}}},
                                   {2, 0, {{0, 0}, {0, -1}}},
                                   {1, 3, {{0, 0}, {1, 0}}},
                                   {3, 1, {{0, 0}, {-1, 0}}}};
  const auto offsets = [](const Rules& rules, Shape shape, const Turn& turn) {
    const auto list = kicks(rules, shape, turn.from, turn.to);
    return std::vector(list.begin(), list.end());
  };
  for (const Turn& turn : turns) {
    INFO(turn.from, " to ", turn.to);
    CHECK(offsets(league(), Shape::I, turn) == turn.offsets);
    CHECK(offsets(league(), Shape::J, turn) == offsets(rules_named("guideline"), Shape::J, turn));
  }

  const Board board = parse_board(league(), ".....#....");
  const Piece flat{Shape::I, 0, 3, kRows - 4};
  CHECK(step(league(), board, flat, Clockwise).value_or(flat).x == 4);
  CHECK(step(rules_named("guideline"), board, flat, Clockwise).value_or(flat).x == 1);
}

TEST_CASE("under league a rotation that leaves any piece unable to move is a mini spin") {
  const BoardRows s_slot = {"####..####", "###..#####", "#########."};
  Engine engine = engine_with("league", "S", s_slot);
  const Clear clear = play(engine, {Clockwise, Left, Floor, Clockwise, HardDrop}).placed.clear;
  CHECK(clear.lines == 2);
  CHECK(clear.spin == Spin::Mini);
  CHECK(clear.shape == Shape::S);
  CHECK(engine.chain().difficult);

  const Piece s{Shape::S, 0, 3, kRows - 3, Arrival::Turned};
  CHECK(spin_at("guideline", s_slot, s) == Spin::None);
  CHECK(spin_at("league", {"###...####", "###..#####", "#########."}, s) == Spin::None);

  // This T has no filled corner. The next has three, and keeps its full spin.
  const BoardRows cage = {"....#.....", "..........", "..#...#...", "....#....."};
  const Piece t{Shape::T, 0, 3, kRows - 3, Arrival::Turned};
  CHECK(spin_at("league", cage, t) == Spin::Mini);
  CHECK(spin_at("guideline", cage, t) == Spin::None);
  CHECK(spin_at("league", {"####......", "###...####", "####.#####"},
                {Shape::T, 2, 3, kRows - 3, Arrival::Turned}) == Spin::Full);
}

TEST_CASE("a league combo multiplies an attack, and gives singles a minimum") {
  const auto by_combo = [](Clear clear) {
    std::vector<int> attacks;
    for (; clear.combo < 8; ++clear.combo) attacks.push_back(attack_of(league(), clear));
    return attacks;
  };
  CHECK(by_combo({1}) == std::vector{0, 0, 1, 1, 1, 1, 2, 2});
  CHECK(by_combo({2}) == std::vector{1, 1, 1, 1, 2, 2, 2, 2});
  CHECK(by_combo({2, Spin::Mini}) == by_combo({2}));
  CHECK(by_combo({3}) == std::vector{2, 2, 3, 3, 4, 4, 5, 5});
  CHECK(by_combo({.lines = 4, .back_to_back = true}) == std::vector{5, 6, 7, 8, 10, 11, 12, 13});
  CHECK(by_combo({3, Spin::Full}) == std::vector{6, 7, 9, 10, 12, 13, 15, 16});
}

TEST_CASE("breaking a back-to-back count of four or more sends it as a surge in three parts") {
  Game charged(league_versus("IIIIII", tower("#########.", 21)));
  for (const int rows : {4, 6, 7, 8, 10}) CHECK(drop_i_in_well(charged) == std::vector{rows});
  CHECK(charged.engine().chain().back_to_backs == 4);
  // The last attack is the combo's own.
  CHECK(drop_i_in_well(charged) == std::vector{1, 1, 2, 1});
  CHECK(charged.engine().chain().back_to_backs == 0);

  CHECK(attack_of(league(), {.lines = 1, .broken_back_to_backs = 3}) == 0);
  CHECK(league().game->attacks({.lines = 1, .broken_back_to_backs = 8}, 0) == Attacks{3, 3, 2});
}

TEST_CASE("a league quad or spin that clears garbage sends one more row") {
  Setup setup = league_versus("II", tower("#########.", 6));
  setup.start.board[kRows - 1][0] = kGarbage;
  setup.start.board[kRows - 5][0] = kGarbage;
  Game game(setup);
  CHECK(drop_i_in_well(game) == std::vector{5});
  // A plain double gets no bonus.
  CHECK(drop_i_in_well(game) == std::vector{1});
  CHECK(attack_of(league(), {.lines = 1, .spin = Spin::Mini, .garbage_lines = 1}) == 1);
}

TEST_CASE("a league perfect clear is a separate attack of five, and keeps back-to-back") {
  Game game(league_versus("IO", stacked(tower("########..", 2), tower("#########.", 4))));
  CHECK(drop_i_in_well(game) == std::vector{4});
  play(game, {RightWall, HardDrop});
  CHECK(game.take_attacks() == std::vector{2, 5});
  CHECK(game.engine().chain().back_to_backs == 1);
}

TEST_CASE("during the first 14 pieces a league attack cancels twice its rows") {
  const auto incoming_after_quad_on_piece = [](int piece) {
    Game game(league_versus(std::string(piece - 1, 'O') + "I", tower("#########.", 4)));
    const std::array<Keys, 3> columns = {
        {{LeftWall, HardDrop}, {Left, Left, HardDrop}, {HardDrop}}};
    for (int i = 1; i < piece; ++i) play(game, columns[i % 3]);
    game.receive_garbage(10);
    CHECK(drop_i_in_well(game).empty());
    return game.incoming().rows();
  };
  CHECK(incoming_after_quad_on_piece(14) == 2);
  CHECK(incoming_after_quad_on_piece(15) == 6);

  // The extra rows are never sent, and a player who has sent more than is incoming has none.
  Game small_attack(league_versus("I", tower("#########.", 5)));
  small_attack.receive_garbage(1);
  CHECK(drop_i_in_well(small_attack) == std::vector{3});
  Game ahead(league_versus("III", tower("#########.", 13)));
  drop_i_in_well(ahead);
  drop_i_in_well(ahead);
  ahead.receive_garbage(9);
  drop_i_in_well(ahead);
  CHECK(ahead.incoming().rows() == 2);
}

TEST_CASE("league garbage waits a third of a second, and rises eight rows at a time") {
  Game game(league_versus("OOO"));
  game.receive_garbage(11);
  game.advance_to(332);
  play(game, {LeftWall, HardDrop});
  CHECK(game.incoming().rows() == 11);
  game.advance_to(333);
  play(game, {RightWall, HardDrop});
  CHECK(game.incoming().rows() == 3);
  play(game, {HardDrop});
  // The attack keeps its hole although the cap split it.
  const BoardRows rows = stack_rows(game.engine());
  CHECK(rows.size() == 13);
  CHECK(std::count(rows.begin(), rows.end(), rows.back()) == 11);
}

TEST_CASE("each league attack has a hole of its own, which may repeat the last") {
  int repeats = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Setup setup = league_versus("O");
    setup.seed = seed;
    Game game(setup);
    game.receive_garbage(1);
    receive_ready_garbage(game, 1);
    play(game, {HardDrop});
    if (game.engine().board()[kRows - 1] == game.engine().board()[kRows - 2]) ++repeats;
  }
  CHECK(repeats > 8);
  CHECK(repeats < 35);
}

TEST_CASE("margin time raises gravity after two minutes and attack after three, in versus only") {
  // Flat I pieces stack slowly enough to last without a key.
  const std::string queue(20, 'I');
  Game versus(league_versus(queue));
  versus.advance_to(120'000);
  CHECK(versus.engine().period() == 30'000 * 10 / 12);
  versus.advance_to(130'000);
  CHECK(versus.engine().period() == 30'000 * 10 / 33);
  Game solo(make_setup({{"mode", "sprint"}, {"rules", "league"}, {"queue", queue}}));
  solo.advance_to(130'000);
  REQUIRE_FALSE(solo.over());
  CHECK(solo.engine().period() == 30'000 * 10 / 12);

  CHECK(attack_of(league(), {4}, 211'249) == 4);
  CHECK(attack_of(league(), {4}, 211'250) == 5);
  const Clear everything{.lines = 2, .perfect = true, .broken_back_to_backs = 6};
  CHECK(league().game->attacks(everything, 305'000) == Attacks{4, 4, 4, 2, 10});
}

TEST_CASE("league scores spins of any piece, and multiplies by the level after the clear") {
  const auto points = [](const Clear& clear) { return league().clear_points(clear, 1, 1); };
  CHECK(points({0, Spin::Mini}) == 100);
  CHECK(points({3, Spin::Mini}) == 800);
  CHECK(points({2, Spin::Full}) == 1200);
  CHECK(points({.lines = 4, .back_to_back = true, .combo = 2}) == 1300);
  CHECK(points({.lines = 2, .perfect = true}) == 3800);
  CHECK(league().clear_points({1}, 1, 2) == 200);
}

TEST_CASE("a league piece spawns a row higher on a stack above the well, also in a search") {
  CHECK(engine_with("league", "T", tower("#########.", 20)).piece().y == 0);
  Engine engine = engine_with("league", "TO", tower("#########.", 21));
  CHECK(engine.piece().y == -1);
  const std::vector<Move> moves = legal_moves(position_of(engine));
  REQUIRE(moves.back().hold);
  CHECK(play_move(engine, moves.back()));
}

TEST_CASE("after a clear a league piece is lifted until it fits, and otherwise it tops out") {
  const Keys upright_in_gap = {Counterclockwise, Right, HardDrop};
  Game clutch(league_versus("IO", stacked({"####.#####"}, tower("#########.", 20))));
  play(clutch, upright_in_gap);
  CHECK_FALSE(clutch.over());
  CHECK(clutch.engine().piece().y == -2);
  CHECK(clutch.hidden_rows().count() == 1);

  Game no_clear(league_versus("IO", stacked({"####.####."}, tower("#########.", 20))));
  play(no_clear, upright_in_gap);
  CHECK(no_clear.top_out() == TopOut::BlockOut);
}

TEST_CASE("cells that league garbage pushes above the board come back down") {
  Game game(league_versus("OO", stacked(tower("###.......", 16), tower("########..", 4))));
  receive_ready_garbage(game, 5);
  play(game, {HardDrop});
  CHECK_FALSE(game.over());
  CHECK(game.hidden_rows().count() == 3);
  play(game, {RightWall, HardDrop});
  CHECK(game.hidden_rows().count() == 1);
  CHECK(stack_rows(game.engine())[0] == "###.......");
  CHECK(stack_rows(game.engine())[1] == "###.......");
}

TEST_CASE("a hidden cell in the way of a new piece ends a league round") {
  Game game(league_versus("OO", stacked({"....#....."}, tower("#.........", 18))));
  receive_ready_garbage(game, 4);
  play(game, {RightWall, HardDrop});
  CHECK(game.top_out() == TopOut::BlockOut);
}

TEST_CASE("garbage that pushes a cell into the 40th row ends a league round") {
  Game game(league_versus("OOOO", tower("#.........", 22)));
  receive_ready_garbage(game, 17);
  play(game, {RightWall, HardDrop, RightWall, HardDrop, HardDrop});
  CHECK(game.hidden_rows().count() == 17);
  CHECK_FALSE(game.over());
  receive_ready_garbage(game, 1);
  play(game, {Left, Left, HardDrop});
  CHECK(game.top_out() == TopOut::Buried);
}

int count_cells(const Game& game) {
  int count = 0;
  for (int y = -game.hidden_rows().count(); y < kRows; ++y) {
    for (int x = 0; x < league().width; ++x) {
      if (y < 0 ? game.hidden_rows().filled({x, y}) : game.engine().board()[y][x] != kEmpty)
        ++count;
    }
  }
  return count;
}

TEST_CASE("no cell is lost or made above the board, in random league games") {
  int returns = 0;
  int locks_above = 0;
  for (int seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Setup setup = league_versus("", stacked(tower("###.......", 6), tower("#########.", 14)));
    setup.seed = seed;
    Game game(setup);
    Random random(seed);
    while (!game.over()) {
      receive_ready_garbage(game, random.below(2));
      const Game before = game;
      for (int key = random.below(4); key > 0; --key) play(game, {Clockwise});
      play(game, {random.below(4) == 0 ? LeftWall : RightWall, HardDrop});
      const auto lock = game.events().latest<Locked>();
      const auto raised = game.events().latest<GarbageRaised>();
      const int lines = lock->placed.clear.lines;
      const int garbage_cells = raised.time == lock.time ? 9 * raised->rows : 0;
      REQUIRE(count_cells(game) == count_cells(before) + 4 + garbage_cells - 10 * lines);
      if (game.hidden_rows().count() < before.hidden_rows().count()) ++returns;
      if (lock->placed.overflow) ++locks_above;
    }
  }
  CHECK(returns > 10);
  CHECK(locks_above > 100);
}

}  // namespace
}  // namespace blocks
