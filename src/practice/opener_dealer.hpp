// Deals the puzzles of one opener, and those of the drill that deals any first bag.
#pragma once

#include "practice/opener.hpp"

namespace blocks {

// An opener has a grade for each value of Puzzle::Help, so higher grades show less of the answer.
constexpr int kOpenerGrades = static_cast<int>(Puzzle::Help::None) + 1;

class OpenerDealer {
 public:
  // Throws an Error that says why, if the opener has nothing that can be built.
  OpenerDealer(const Opener& opener, const Rules& rules);

  // The queue can build the puzzle's first route as it is taught, through to its payoff. The lowest
  // grade always takes the opener's first route, and the others take any, mirrored or not.
  Puzzle deal(int grade, Random& random) const;

  // Each route is followed by its mirror image.
  const std::vector<Route>& routes() const { return routes_; }
  // Returns a sentence about what has been left out of the opener, or "" if nothing has.
  const std::string& warning() const { return warning_; }

 private:
  // A Deal is a queue, and the number of a route's stages that it can build.
  struct Deal {
    std::vector<Shape> queue;
    std::size_t stages = 0;
  };
  Deal find_queue(const Route& route, Random& random) const;
  std::vector<Shape> draw_first_pieces(const Route& route, Random& random) const;

  const Rules* rules_;
  std::string pattern_;
  std::vector<Route> routes_;
  // This queue builds the first route. It is dealt if the search for a new queue is unlucky.
  std::vector<Shape> known_queue_;
  std::string warning_;
};

// Deals any first bag, whether or not it can build one of `routes`.
Puzzle deal_any_bag(const std::vector<Route>& routes, const Rules& rules, Random& random);

}  // namespace blocks
