// Queue patterns in the notation of solution-finder. A pattern stands for many queues, and is a
// sequence of these parts, with optional commas between them:
//
//   T         that piece
//   [SZO]     any one of those pieces
//   [SZO]p2   any two of those pieces, in any order
//   [SZO]!    all of those pieces, in any order
//   [^TI]p3   any three pieces other than those, in any order
//   *         any one piece
//   *p4       any four pieces from one bag, in any order
//   *!        a whole bag, in any order
//
// A text may list several patterns as alternatives, with ';' or a new line between them. A '#'
// starts a comment, unless it starts a quiz such as "#Q=[I](T)SZO".
#pragma once

#include <string_view>
#include <vector>

#include "game/setup.hpp"

namespace blocks {

class Pattern {
 public:
  static constexpr std::int64_t kMaxCount = 1'000'000'000'000'000;

  // Throws an Error if `text` is not a valid pattern.
  explicit Pattern(std::string_view text);

  // Returns the number of pieces in each of the pattern's queues.
  int length() const;

  // Returns how many different queues there are when only the first `length` pieces count. The
  // result is capped at kMaxCount.
  std::int64_t count(int length) const;

  // Returns one of those queues. `index` runs from 0 to count(length) - 1.
  std::vector<Shape> queue(std::int64_t index, int length) const;

  // Returns a random queue that matches the pattern.
  std::vector<Shape> deal(Random& random) const;

 private:
  // A Part adds `draw_count` different pieces from `shapes` to the queue.
  struct Part {
    std::vector<Shape> shapes;
    int draw_count = 1;
  };

  // Builds a queue of up to `length` pieces. For each piece, `choose` receives the number of
  // candidates and returns the index of the candidate to use.
  template <typename Choose>
  std::vector<Shape> build_queue(int length, Choose choose) const;

  std::vector<Part> parts_;
};

// Returns at least one pattern, or throws an Error. All the patterns have the same length.
std::vector<Pattern> parse_alternatives(std::string_view text);

// Reads a queue as people give it. Plain letters set the position's queue, a quiz also sets its
// hold, and anything else sets its pattern. Throws an Error if the text is none of these.
void read_queue(std::string_view text, StartPosition& position);

}  // namespace blocks
