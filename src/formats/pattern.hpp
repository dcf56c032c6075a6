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
#include <unordered_set>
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

// Returns the position's alternatives. A plain queue, which must not be empty, counts as one.
std::vector<Pattern> patterns_of(const StartPosition& position);

// A QueueList goes through the queues of a list of alternatives. If only the first pieces of a
// queue matter, then one entry can stand for all the queues that start with them.
class QueueList {
 public:
  static constexpr std::int64_t kMaxSize = 100'000'000;

  struct Entry {
    std::vector<Shape> queue;
    // The entry stands for this many whole queues. That is 0 if an earlier alternative had it too.
    std::int64_t weight;
  };

  // Only the first `length` pieces matter. Throws an Error if there are over `max_size` entries.
  QueueList(std::vector<Pattern> patterns, int length, std::int64_t max_size = kMaxSize);

  // These count the entries, and those that next() has returned.
  std::int64_t size() const { return size_; }
  std::int64_t listed() const { return listed_; }
  bool done() const { return listed_ == size_; }
  Entry next();

 private:
  std::vector<Pattern> patterns_;
  int length_;
  std::int64_t size_ = 0;
  std::int64_t listed_ = 0;
  std::size_t pattern_index_ = 0;
  std::int64_t queue_index_ = 0;
  // The current pattern has this many entries, each of this weight.
  std::int64_t pattern_size_ = 0;
  std::int64_t weight_ = 0;
  std::unordered_set<std::string> seen_;
};

// Returns the alternatives with ';' between them and capitals for pieces, and without comments,
// quizzes or spaces.
std::string pattern_on_one_line(std::string_view text);

// Reads a queue as people give it. Plain letters set the position's queue, a quiz also sets its
// hold, and anything else sets its pattern. Throws an Error if the text is none of these.
void read_queue(std::string_view text, StartPosition& position);

}  // namespace blocks
