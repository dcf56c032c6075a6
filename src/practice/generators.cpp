#include "practice/generators.hpp"

#include "base/text.hpp"
#include "formats/notation.hpp"
#include "practice/judge.hpp"

namespace blocks {

std::vector<Shape> draw_from_bags(int count, Random& random) {
  Dealer dealer(Randomiser::Bag, random.next(), {});
  std::vector<Shape> shapes(count);
  for (Shape& shape : shapes) shape = dealer.deal();
  return shapes;
}

void set_pieces(Puzzle& puzzle, std::vector<Shape> shapes) {
  const int visible_pieces = 1 + puzzle.rules->previews;
  puzzle.start.held.reset();
  if (std::ssize(shapes) > visible_pieces) {
    puzzle.start.held = shapes.front();
    shapes.erase(shapes.begin());
  }
  puzzle.start.queue = std::move(shapes);
}

bool is_solvable_without_180(Puzzle puzzle) {
  Rules rules = *puzzle.rules;
  rules.half_turn = false;
  puzzle.rules = &rules;
  return is_solvable(puzzle);
}

void set_spin_goal(Puzzle& puzzle, Shape shape, int lines, int pieces) {
  constexpr std::array kClearNames = {"single", "double", "triple", "quad"};
  const std::string article = shape == Shape::S || shape == Shape::L ? "an " : "a ";
  const std::string spin = article + letter_of(shape) + "-spin " + kClearNames[lines - 1];
  puzzle.goal = Puzzle::Goal::Spin;
  puzzle.spin_shape = shape;
  puzzle.goal_lines = lines;
  puzzle.max_pieces = pieces;
  puzzle.instructions =
      pieces == 1 ? "Make " + spin + "."
                  : "Set up and make " + spin + " with " + count_with_noun(pieces, "piece") + ".";
}

std::string perfect_clear_instructions(int pieces) {
  return "Make a perfect clear with " + count_with_noun(pieces, "piece") + ".";
}

}  // namespace blocks
