// Tests of the shapes, kicks, gravity, lock delay and top-outs.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

// Draws the four rotations of a shape side by side.
BoardRows draw_rotations(std::string_view rules, char letter) {
  BoardRows rows = tower(".... .... .... ....", 4);
  for (int rotation = 0; rotation < 4; ++rotation) {
    for (const Point& p : cells(rules_named(rules), {parse_queue({&letter, 1})[0], rotation}))
      rows[p.y][5 * rotation + p.x] = '#';
  }
  return rows;
}

// Checks a rotation's list of kicks, in which y runs up. Then, for each kick, it fills the board
// except where that kick leads, and checks that the piece takes the first kick that fits.
void check_kicks(const std::string& letters, int from, int to, const std::vector<Point>& expected) {
  const Rules& rules = rules_named("guideline");
  const Action action = std::array{Clockwise, HalfTurn, Counterclockwise}[(to - from + 3) % 4];
  for (const Shape shape : parse_queue(letters)) {
    INFO(kShapeLetters[static_cast<int>(shape)], " from ", from, " to ", to);
    const auto listed = kicks(rules, shape, from, to);
    CHECK(std::vector(listed.begin(), listed.end()) == expected);
    const Piece piece{shape, from, 3, 10};
    for (const Point& kick : expected) {
      Board board;
      for (auto& row : board) row.fill(kStone);
      for (const Piece& cutout : {piece, Piece{shape, to, 3 + kick.x, 10 - kick.y}}) {
        for (const Point& p : cells(rules, cutout)) board[p.y][p.x] = kEmpty;
      }
      const Point first = *std::find_if(expected.begin(), expected.end(), [&](Point k) {
        return fits(rules, board, {shape, to, 3 + k.x, 10 - k.y});
      });
      const Piece rotated = step(rules, board, piece, action).value_or(piece);
      CHECK(rotated.turn == to);
      CHECK(rotated.x == 3 + first.x);
      CHECK(rotated.y == 10 - first.y);
    }
  }
}

// clang-format off
TEST_CASE("every SRS mask") {
  for (const char* rules : {"modern", "guideline", "retro", "arcade"}) {
    CHECK(draw_rotations(rules, 'I') == BoardRows{".... ..#. .... .#..",
                                              "#### ..#. .... .#..",
                                              ".... ..#. #### .#..",
                                              ".... ..#. .... .#.."});
    CHECK(draw_rotations(rules, 'O') == BoardRows{".##. .##. .##. .##.",
                                              ".##. .##. .##. .##.",
                                              ".... .... .... ....",
                                              ".... .... .... ...."});
    CHECK(draw_rotations(rules, 'T') == BoardRows{".#.. .#.. .... .#..",
                                              "###. .##. ###. ##..",
                                              ".... .#.. .#.. .#..",
                                              ".... .... .... ...."});
    CHECK(draw_rotations(rules, 'S') == BoardRows{".##. .#.. .... #...",
                                              "##.. .##. .##. ##..",
                                              ".... ..#. ##.. .#..",
                                              ".... .... .... ...."});
    CHECK(draw_rotations(rules, 'Z') == BoardRows{"##.. ..#. .... .#..",
                                              ".##. .##. ##.. ##..",
                                              ".... .#.. .##. #...",
                                              ".... .... .... ...."});
    CHECK(draw_rotations(rules, 'J') == BoardRows{"#... .##. .... .#..",
                                              "###. .#.. ###. .#..",
                                              ".... .#.. ..#. ##..",
                                              ".... .... .... ...."});
    CHECK(draw_rotations(rules, 'L') == BoardRows{"..#. .#.. .... ##..",
                                              "###. .#.. ###. .#..",
                                              ".... .##. #... .#..",
                                              ".... .... .... ...."});
  }
}

TEST_CASE("every classic mask") {
  CHECK(draw_rotations("classic", 'I') == BoardRows{".... ..#. .... ..#.",
                                                "#### ..#. #### ..#.",
                                                ".... ..#. .... ..#.",
                                                ".... ..#. .... ..#."});
  CHECK(draw_rotations("classic", 'O') == BoardRows{".... .... .... ....",
                                                ".##. .##. .##. .##.",
                                                ".##. .##. .##. .##.",
                                                ".... .... .... ...."});
  CHECK(draw_rotations("classic", 'T') == BoardRows{".... .#.. .#.. .#..",
                                                "###. ##.. ###. .##.",
                                                ".#.. .#.. .... .#..",
                                                ".... .... .... ...."});
  CHECK(draw_rotations("classic", 'S') == BoardRows{".... #... .##. .#..",
                                                ".##. ##.. ##.. .##.",
                                                "##.. .#.. .... ..#.",
                                                ".... .... .... ...."});
  CHECK(draw_rotations("classic", 'Z') == BoardRows{".... .#.. ##.. ..#.",
                                                "##.. ##.. .##. .##.",
                                                ".##. #... .... .#..",
                                                ".... .... .... ...."});
  CHECK(draw_rotations("classic", 'J') == BoardRows{".#.. #... ##.. ....",
                                                ".#.. ###. #... ###.",
                                                "##.. .... #... ..#.",
                                                ".... .... .... ...."});
  CHECK(draw_rotations("classic", 'L') == BoardRows{"#... .... ##.. ..#.",
                                                "#... ###. .#.. ###.",
                                                "##.. #... .#.. ....",
                                                ".... .... .... ...."});
}

TEST_CASE("every kick, in order") {
  check_kicks("JLSTZ", 0, 1, {{0, 0}, {-1, 0}, {-1,  1}, { 0, -2}, {-1, -2}});
  check_kicks("JLSTZ", 1, 0, {{0, 0}, { 1, 0}, { 1, -1}, { 0,  2}, { 1,  2}});
  check_kicks("JLSTZ", 1, 2, {{0, 0}, { 1, 0}, { 1, -1}, { 0,  2}, { 1,  2}});
  check_kicks("JLSTZ", 2, 1, {{0, 0}, {-1, 0}, {-1,  1}, { 0, -2}, {-1, -2}});
  check_kicks("JLSTZ", 2, 3, {{0, 0}, { 1, 0}, { 1,  1}, { 0, -2}, { 1, -2}});
  check_kicks("JLSTZ", 3, 2, {{0, 0}, {-1, 0}, {-1, -1}, { 0,  2}, {-1,  2}});
  check_kicks("JLSTZ", 3, 0, {{0, 0}, {-1, 0}, {-1, -1}, { 0,  2}, {-1,  2}});
  check_kicks("JLSTZ", 0, 3, {{0, 0}, { 1, 0}, { 1,  1}, { 0, -2}, { 1, -2}});
  check_kicks("I",     0, 1, {{0, 0}, {-2, 0}, { 1,  0}, {-2, -1}, { 1,  2}});
  check_kicks("I",     1, 0, {{0, 0}, { 2, 0}, {-1,  0}, { 2,  1}, {-1, -2}});
  check_kicks("I",     1, 2, {{0, 0}, {-1, 0}, { 2,  0}, {-1,  2}, { 2, -1}});
  check_kicks("I",     2, 1, {{0, 0}, { 1, 0}, {-2,  0}, { 1, -2}, {-2,  1}});
  check_kicks("I",     2, 3, {{0, 0}, { 2, 0}, {-1,  0}, { 2,  1}, {-1, -2}});
  check_kicks("I",     3, 2, {{0, 0}, {-2, 0}, { 1,  0}, {-2, -1}, { 1,  2}});
  check_kicks("I",     3, 0, {{0, 0}, { 1, 0}, {-2,  0}, { 1, -2}, {-2,  1}});
  check_kicks("I",     0, 3, {{0, 0}, {-1, 0}, { 2,  0}, {-1,  2}, { 2, -1}});
  check_kicks("JLSTZ", 0, 2, {{0, 0}, { 0,  1}, { 1,  1}, {-1,  1}, { 1, 0}, {-1, 0}});
  check_kicks("JLSTZ", 1, 3, {{0, 0}, { 1,  0}, { 1,  2}, { 1,  1}, { 0, 2}, { 0, 1}});
  check_kicks("JLSTZ", 2, 0, {{0, 0}, { 0, -1}, {-1, -1}, { 1, -1}, {-1, 0}, { 1, 0}});
  check_kicks("JLSTZ", 3, 1, {{0, 0}, {-1,  0}, {-1,  2}, {-1,  1}, { 0, 2}, { 0, 1}});
  check_kicks("I",     0, 2, {{0, 0}, { 0,  1}});
  check_kicks("I",     1, 3, {{0, 0}, { 1,  0}});
  check_kicks("I",     2, 0, {{0, 0}, { 0, -1}});
  check_kicks("I",     3, 1, {{0, 0}, {-1,  0}});
  check_kicks("O",     0, 1, {{0, 0}});
}

TEST_CASE("rows that are not neighbours clear together and leave no gap") {
  Engine engine = engine_with("guideline", "I", {"#########.",
                                              "#.#######.",
                                              "#########."});
  play(engine, {Clockwise, RightWall, HardDrop});
  CHECK(stack_rows(engine) == BoardRows{".........#",
                               "#.########"});
}
// clang-format on

TEST_CASE("pieces spawn at the top, in the middle") {
  CHECK(cells(rules_named("guideline"), engine_with("guideline", "T").piece()) ==
        std::array<Point, 4>{{{4, 0}, {3, 1}, {4, 1}, {5, 1}}});
  CHECK(cells(rules_named("modern"), engine_with("modern", "I").piece()) ==
        std::array<Point, 4>{{{4, 1}, {5, 1}, {6, 1}, {7, 1}}});
  CHECK(engine_with("classic", "L").piece().x == 4);
  CHECK(engine_with("classic", "L").piece().y == 0);
}

TEST_CASE("only modern, guideline and league have 180 rotation") {
  for (const Rules& rules : all_rule_sets()) {
    Engine engine = engine_with(rules.name, "T");
    CHECK(engine.apply(HalfTurn).moved ==
          (rules.name == "modern" || rules.name == "guideline" || rules.name == "league"));
  }
}

TEST_CASE("classic never kicks") {
  Engine engine = engine_with("classic", "I");
  CHECK_FALSE(play(engine, {Clockwise, LeftWall, Clockwise}).moved);
}

TEST_CASE("arcade kicks off a wall or the floor, but not off the stack") {
  Engine wall = engine_with("arcade", "I");
  play(wall, {Clockwise, LeftWall, Clockwise, HardDrop});
  CHECK(stack_rows(wall) == BoardRows{"####......"});
  Engine floor = engine_with("arcade", "T");
  play(floor, {Floor, Clockwise, HardDrop});
  CHECK(stack_rows(floor) == BoardRows{"....#.....", "....##....", "....#....."});
  Engine stacked = engine_with("arcade", "T", {"#########."});
  CHECK_FALSE(play(stacked, {Floor, Clockwise}).moved);
}

TEST_CASE("hold works once for each piece, and only where the rules have it") {
  Engine engine = engine_with("modern", "TSZ");
  play(engine, {Left, Hold});
  CHECK(engine.held() == Shape::T);
  CHECK(engine.piece().shape == Shape::S);
  CHECK_FALSE(play(engine, {Hold}).moved);
  play(engine, {HardDrop, Hold});
  CHECK(engine.held() == Shape::Z);
  CHECK(engine.piece().x == 4);
  for (const char* rules : {"classic", "retro", "arcade"})
    CHECK_FALSE(engine_with(rules, "T").apply(Hold).moved);
}

TEST_CASE("each rule set shows its number of previews") {
  std::vector<std::size_t> counts;
  for (const Rules& rules : all_rule_sets())
    counts.push_back(engine_with(rules.name, "").previews().size());
  CHECK(counts == std::vector<std::size_t>{5, 5, 0, 1, 1, 5, 1});
}

TEST_CASE("a resting piece locks after 15 frames, or when a fall fails") {
  for (const auto& [rules, frames] : {std::pair{"modern", 15},
                                      {"guideline", 15},
                                      {"classic", 8},
                                      {"retro", 30},
                                      {"arcade", 30}}) {
    Engine engine = engine_with(rules, "T");
    play(engine, {Floor});
    CHECK(frames_to_lock(engine) == frames);
  }
}

TEST_CASE("a move resets the lock delay 15 times and no more") {
  Engine engine = engine_with("guideline", "T");
  play(engine, {Floor});
  for (int move = 0; move < 15; ++move) {
    for (int frame = 0; frame < 14; ++frame) REQUIRE_FALSE(engine.tick().locked);
    play(engine, {move % 2 == 0 ? Left : Right});
  }
  CHECK(frames_to_lock(engine) == 1);
}

TEST_CASE("only a new lowest row restores the lock resets") {
  Engine engine = engine_with("guideline", "O", {"....######"});
  play(engine, {Floor});
  for (int i = 0; i < 6; ++i) play(engine, {Right, Left});
  play(engine, {LeftWall, Floor});
  for (int i = 0; i < 7; ++i) play(engine, {Right, Left});
  CHECK(frames_to_lock(engine) == 15);

  Engine spinning = engine_with("guideline", "I");
  play(spinning, {Floor});
  int frames = 0;
  while (!spinning.tick().locked && ++frames < 1000) spinning.apply(Clockwise);
  CHECK(frames < 1000);
}

TEST_CASE("at 20G a piece is on the stack after every spawn, shift and rotation") {
  Engine engine = engine_with("guideline", "O", {"###.######", "#..#######", "#..#######"}, 19);
  CHECK(engine.piece().y == 17);
  Engine pit = engine_with("guideline", "O", {"#..#######", "#..#######"}, 19);
  play(pit, {LeftWall, HardDrop});
  // The piece fell into the pit on its way to the wall.
  CHECK(pit.lines() == 2);
}

TEST_CASE("a soft drop restarts the gravity counter, and nothing else does") {
  Engine engine = engine_with("guideline", "T");
  for (int frame = 0; frame < 29; ++frame) engine.tick();
  Engine shifted = engine;
  play(shifted, {Left, Clockwise});
  CHECK(shifted.tick().moved);
  play(engine, {SoftDrop});
  CHECK_FALSE(engine.tick().moved);
}

TEST_CASE("a blocked spawn ends the game, from the queue or from hold") {
  for (const Rules& rules : rule_sets()) {
    const Engine engine =
        engine_with(rules.name, "T", tower("." + std::string(rules.width - 1, '#'), 21));
    CHECK(engine.top_out() == TopOut::BlockOut);
  }
  Engine engine = engine_with("guideline", "OI", tower("...#......", 21));
  REQUIRE(engine.in_play());
  play(engine, {Hold});
  CHECK(engine.top_out() == TopOut::BlockOut);
}

TEST_CASE("locking wholly in the spawn rows ends a 10x20 game, unless it clears") {
  Engine engine = engine_with("guideline", "OO", tower(".#########", 20));
  play(engine, {RightWall, HardDrop});
  CHECK(engine.top_out() == TopOut::LockOut);

  BoardRows rows = tower(".#########", 21);
  rows[0] = "###....###";
  Engine clearing = engine_with("guideline", "I", rows);
  play(clearing, {HardDrop});
  CHECK(clearing.top_out() == TopOut::None);

  Engine wide = engine_with("modern", "OO", tower(".###########", 20));
  play(wide, {RightWall, HardDrop});
  CHECK(wide.top_out() == TopOut::None);
}

TEST_CASE("cells above the board come down with a clear, or else end the game") {
  const Rules& rules = rules_named("modern");
  BoardRows rows = tower("#.##########", 22);
  rows[0] = rows[1] = ".###########";
  Board board = parse_board(rules, rows.notation());
  const Placed placed = place(rules, board, {Shape::I, 1, -2, -2});
  CHECK(placed.clear.lines == 2);
  CHECK_FALSE(placed.overflow);
  CHECK(format_board(rules, board).starts_with("I.........../I.........../#.##"));

  Engine engine = engine_with("modern", "I", tower(".###########", 20));
  REQUIRE(play(engine, {Clockwise}).moved);
  play(engine, {HardDrop});
  CHECK(engine.top_out() == TopOut::Overflow);
}

TEST_CASE("garbage that pushes a cell off the board ends the game") {
  Engine engine(
      rules_named("modern"),
      {.board = parse_board(rules_named("modern"), tower("#...........", 21).notation())});
  engine.raise_garbage(3);
  CHECK(engine.top_out() == TopOut::None);
  CHECK(stack_rows(engine).back() == "###.########");
  engine.raise_garbage(3);
  CHECK(engine.top_out() == TopOut::Buried);
}

TEST_CASE("a sixteenth move does not reset the lock delay, and moves in the air use no resets") {
  Engine out_of_resets = engine_with("guideline", "T");
  play(out_of_resets, {Floor});
  for (int i = 0; i < 8; ++i) play(out_of_resets, {Left, Right});
  CHECK(frames_to_lock(out_of_resets) == 1);

  Engine ledge = engine_with("guideline", "O", tower("##........", 20));
  for (int i = 0; i < 10; ++i) play(ledge, {Right, Left});
  play(ledge, {LeftWall});
  CHECK(frames_to_lock(ledge) == 15);
}

TEST_CASE("the last 180 kick does not count as a last kick for T-spins") {
  const Rules& rules = rules_named("guideline");
  Board board;
  for (auto& row : board) row.fill(kStone);
  const Piece from{Shape::T, 0, 3, 10};
  for (const Piece& cutout : {from, Piece{Shape::T, 2, 2, 10}}) {
    for (const Point& p : cells(rules, cutout)) board[p.y][p.x] = kEmpty;
  }
  CHECK(step(rules, board, from, HalfTurn).value_or(from).arrival == Arrival::Turned);
}

}  // namespace
}  // namespace blocks
