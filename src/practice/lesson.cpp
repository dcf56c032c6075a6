// The steps of the first lesson, which teaches the keys to a new player.
#include "formats/notation.hpp"
#include "practice/drills.hpp"

namespace blocks {
namespace {

struct LessonStep {
  std::string_view instructions;
  // In the drawing, '#' is the starting board and the letters show where the pieces must go.
  std::string_view drawing;
  std::string_view queue;
  Keys taught_actions;
  std::optional<Shape> held{};
  Puzzle::Goal goal = Puzzle::Goal::Build;
};

const std::vector<LessonStep>& lesson_table() {
  using enum Action;
  // clang-format off
  static const std::vector<LessonStep> steps = {
      {.instructions = "Fill a row to clear it. Move the piece over the target, and drop it.",
       .drawing = "##OO######/##OO######", .queue = "O", .taught_actions = {Left, Right, HardDrop}},
      {.instructions = "Rotate this piece to fit. The faint ghost shows where it will land.",
       .drawing = "######JJ##/######J###/######J###", .queue = "J",
       .taught_actions = {Clockwise, Counterclockwise, HardDrop}},
      {.instructions = "One key moves a piece all the way to the wall. Use it, then drop.",
       .drawing = "######IIII", .queue = "I", .taught_actions = {LeftWall, RightWall, HardDrop},
       .goal = Puzzle::Goal::Finesse},
      {.instructions = "The S does not fit here. Hold it for later, and play the O.",
       .drawing = "OO########/OO########", .queue = "SO", .taught_actions = {Hold, LeftWall, HardDrop}},
      {.instructions = "Now you need the S. Hold again, to swap it for the Z.",
       .drawing = "......SS##/#####SS###", .queue = "Z", .taught_actions = {Hold, Right, HardDrop},
       .held = Shape::S},
      {.instructions = "Soft drop the I to the floor, slide it under the overhang, then drop.",
       .drawing = "###....###/##IIII.###", .queue = "I", .taught_actions = {SoftDrop, Floor, Left, HardDrop}},
      {.instructions = "Four lines at once score the most. Place the O, then stand the I in the gap.",
       .drawing = "OO#######I/OO#######I/#########I/#########I", .queue = "OI",
       .taught_actions = {LeftWall, RightWall, Clockwise, HardDrop}},
  };
  // clang-format on
  return steps;
}

}  // namespace

int lesson_step_count() { return static_cast<int>(lesson_table().size()); }

Puzzle lesson_step(int index) {
  const LessonStep& step = lesson_table()[index];
  const DrawnRows rows = parse_drawing(step.drawing);
  Board board{};
  Plan plan{};
  int y = kRows - static_cast<int>(rows.size());
  for (const std::vector<int>& row : rows) {
    for (int x = 0; x < std::ssize(row); ++x) {
      if (is_piece_cell(row[x])) {
        plan[y][x] = row[x];
      } else {
        board[y][x] = row[x];
      }
    }
    ++y;
  }
  return {.goal = step.goal,
          .rules = &drill_rules(),
          .start = {.board = board, .queue = parse_queue(step.queue), .held = step.held},
          .instructions = std::string(step.instructions),
          .max_pieces = count_pieces(filled_cells(plan)),
          .plans = {plan},
          .help = Puzzle::Help::Targets,
          .taught_actions = step.taught_actions};
}

}  // namespace blocks
