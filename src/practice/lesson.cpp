#include "practice/lesson.hpp"

#include "formats/notation.hpp"
#include "practice/deals.hpp"

namespace blocks {
namespace {

// The letters of a drawing are the pieces to place.
struct LessonStep {
  std::string_view task;
  std::string_view drawing;
  std::string_view queue;
  Keys teaches;
  std::optional<Shape> held{};
  Puzzle::Goal goal = Puzzle::Goal::Build;
};

const std::vector<LessonStep>& lesson_table() {
  using enum Action;
  // clang-format off
  static const std::vector<LessonStep> table = {
      {.task = "Full rows clear. Move the piece over the marked gap, and drop it.",
       .drawing = "##OO######/##OO######", .queue = "O", .teaches = {Left, Right, HardDrop}},
      {.task = "Turn this one to fit. The faint piece shows where it will land.",
       .drawing = "######JJ##/######J###/######J###", .queue = "J",
       .teaches = {Clockwise, Counterclockwise, HardDrop}},
      {.task = "One key goes all the way to a wall. Use it, and drop.",
       .drawing = "######IIII", .queue = "I", .teaches = {LeftWall, RightWall, HardDrop},
       .goal = Puzzle::Goal::Finesse},
      {.task = "The S does not fit here. Hold it for later, and the O comes in.",
       .drawing = "OO########/OO########", .queue = "SO", .teaches = {Hold, LeftWall, HardDrop}},
      {.task = "Now you need the S. Hold again, to swap it for the Z.",
       .drawing = "......SS##/#####SS###", .queue = "Z", .teaches = {Hold, Right, HardDrop},
       .held = Shape::S},
      {.task = "Lower the I to the floor, slide it under the roof, and drop.",
       .drawing = "###....###/##IIII.###", .queue = "I", .teaches = {SoftDrop, Floor, Left, HardDrop}},
      {.task = "Four rows at once score most. Place the O, and then stand the I in the well.",
       .drawing = "OO#######I/OO#######I/#########I/#########I", .queue = "OI",
       .teaches = {LeftWall, RightWall, Clockwise, HardDrop}},
  };
  // clang-format on
  return table;
}

}  // namespace

int lesson_steps() { return static_cast<int>(lesson_table().size()); }

Puzzle lesson_step(int number) {
  const LessonStep& step = lesson_table()[number];
  Puzzle puzzle{.goal = step.goal,
                .rules = &drill_rules(),
                .start = {.queue = parse_queue(step.queue), .held = step.held},
                .task = std::string(step.task),
                .plans = {Plan{}},
                .help = Puzzle::Help::Targets,
                .teaches = step.teaches};
  int y = kRows;
  for (const std::string_view row : reversed(split(step.drawing, '/'))) {
    --y;
    for (int x = 0; x < std::ssize(row); ++x) {
      const std::size_t shape = kShapeLetters.find(row[x]);
      if (row[x] == '#') puzzle.start.board[y][x] = kStone;
      if (shape < kShapes) puzzle.plans[0][y][x] = cell_of(static_cast<Shape>(shape));
      if (shape < kShapes) ++puzzle.pieces;
    }
  }
  puzzle.pieces /= 4;
  return puzzle;
}

}  // namespace blocks
