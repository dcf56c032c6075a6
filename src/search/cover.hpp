// A setup's cover is the number of a pattern's queues that can build it.
#pragma once

#include "formats/fumen.hpp"
#include "search/play_orders.hpp"

namespace blocks {

// A CoverTarget is a setup to build: some pieces, and the stack that is there before them.
struct CoverTarget {
  Board stack{};
  // A drawing may divide into pieces in several ways, and building any one of them counts.
  std::vector<std::vector<FixedPiece>> divisions{};

  // The coloured cells are the pieces, and the grey cells are the stack. Throws an Error unless
  // there are coloured cells, and they divide into pieces of their colours.
  static CoverTarget from_drawing(const Rules& rules, const Board& drawing);

  // Pages that play pieces, one after another, are one setup, and the first page's field is its
  // stack. Any other page is a drawing. A later drawing is left out unless it has the first setup's
  // stack, since it is then a later bag and no alternative. Throws an Error if there is no setup.
  static std::vector<CoverTarget> from_fumen(const Rules& rules, std::span<const FumenPage> pages,
                                             bool first_only = false);

  CoverTarget mirrored(const Rules& rules) const;
  Board drawing() const { return drawing_of(stack, divisions.front()); }
  int piece_count() const { return static_cast<int>(divisions.front().size()); }
};

class CoverCount {
 public:
  // There must be a target. Throws an Error if there are too many queues.
  CoverCount(const Rules& rules, std::vector<CoverTarget> targets, std::optional<Shape> held,
             std::vector<Pattern> patterns);

  bool done() const { return list_.done(); }
  // Counts the next batch of queues, which takes a few milliseconds.
  void think();
  const QueueList& list() const { return list_; }

  std::int64_t total() const { return total_; }
  // These count the queues that can build any of the targets, and those that can build one of them.
  std::int64_t covered() const { return covered_; }
  std::int64_t covered(std::size_t target) const { return covered_by_target_[target]; }

 private:
  const Rules* rules_;
  std::vector<CoverTarget> targets_;
  std::optional<Shape> held_;
  int max_pieces_;
  QueueList list_;
  PlayOrderSearch orders_;
  std::int64_t total_ = 0;
  std::int64_t covered_ = 0;
  std::vector<std::int64_t> covered_by_target_;
};

}  // namespace blocks
