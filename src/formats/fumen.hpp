// Fumen, the text in which stackers pass boards around: pages, each with a field, perhaps a piece,
// and a comment. It reads v115 and v110, and writes v115. Here y runs up from the floor.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine.hpp"

namespace blocks {

constexpr int kFumenWidth = 10;
constexpr int kFumenHeight = 23;
constexpr std::size_t kMaxFumenBytes = 1 << 20;  // bytes
constexpr std::size_t kMaxFumenPages = 10'000;

struct FumenPiece {
  Shape shape;
  std::array<Point, 4> cells;  // in order of x, and then y

  static FumenPiece of(Shape shape, std::array<Point, 4> cells);  // in any order
  bool operator==(const FumenPiece&) const = default;
};

struct FumenPage {
  using Row = std::array<std::uint8_t, kFumenWidth>;  // of cells as on a Board

  std::array<Row, kFumenHeight> field{};  // before the piece
  std::optional<FumenPiece> piece{};
  std::string comment{};  // UTF-8, and anybody's text
  bool locks = true;
  bool operator==(const FumenPage&) const = default;
};

// Both take it as people paste it: in a URL, percent-encoded, or broken over lines.
bool is_fumen(std::string_view text);
std::vector<FumenPage> parse_fumen(std::string_view text);  // at least one; or an Error says why

std::string format_fumen(const std::vector<FumenPage>& pages);

// A fumen comment that gives the hold, the piece in play and the queue: "#Q=[H](C)QUEUE;more".

struct Quiz {
  std::optional<Shape> held{};
  std::vector<Shape> queue{};  // from the piece in play on
  std::string rest{};          // from the ';' on

  static std::optional<Quiz> parse(std::string_view comment);  // nothing if it is no quiz
  std::string format() const;
};

// What a later page shows of a comment, once a piece has locked or none has.
std::string carried_on(const std::string& comment, std::optional<Shape> locked);

}  // namespace blocks
