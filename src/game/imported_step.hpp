// An imported game was played under another game's timing, so its keys cannot move our pieces.
// Instead, its inputs include steps, each of which states one thing that happened.
#pragma once

#include <array>
#include <cstdint>

namespace blocks {

// No attack or queue of garbage has more rows than this, and no piece's box is higher than this
// row.
constexpr int kMaxImportedRows = 10'000;
constexpr int kHighestImportedRow = -6;

struct ImportedStep {
  enum class Kind : std::uint8_t {
    // A piece joins the end of the queue. The value is its Shape.
    Deal,
    // A row of garbage rises at the start, or else at the next lock. The value is its hole.
    Rise,
    // The first piece spawns.
    Start,
    // The piece in play moves. The values are its rotation, x and y.
    Move,
    // The piece locks. The values are its Spin, its attack, the rows sent and the new score.
    Lock,
    // The value is the number of garbage rows that are now waiting to rise.
    Incoming,
    // The game ends. The value is its Ending.
    End,
  };

  Kind kind = Kind::Start;
  std::array<int, 4> values{};
  bool operator==(const ImportedStep&) const = default;
};

}  // namespace blocks
