// Fumen is the text format in which stackers share boards. A fumen is a list of pages, each with a
// field, an optional piece and a comment. This code reads versions v115 and v110, and writes v115.
//
// Unlike in the engine, y runs up from the floor here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine.hpp"

namespace blocks {

constexpr int kFumenWidth = 10;
constexpr int kFumenHeight = 23;
constexpr std::size_t kMaxFumenBytes = 1 << 20;
constexpr std::size_t kMaxFumenPages = 10'000;

struct FumenPiece {
  Shape shape;
  // The cells are sorted by x and then by y, so that equal placements compare equal.
  std::array<Point, 4> cells;

  // Builds a piece from cells that are in any order.
  static FumenPiece from_cells(Shape shape, std::array<Point, 4> cells);
  bool operator==(const FumenPiece&) const = default;
};

struct FumenPage {
  // The cells have the same values as those of a Board.
  using Row = std::array<std::uint8_t, kFumenWidth>;

  // The field does not include the page's piece.
  std::array<Row, kFumenHeight> field{};
  std::optional<FumenPiece> piece{};
  // The comment is untrusted UTF-8, and may contain control characters.
  std::string comment{};
  // If this is true, the piece locks and full rows clear before the next page.
  bool locks = true;
  // This is true if the next page belongs to another fumen of the same text.
  bool ends_fumen = false;

  // Makes the page's piece a part of its field, if it is a piece that locks.
  void lock_piece();
  bool operator==(const FumenPage&) const = default;
};

// These accept a fumen as people paste it: inside a URL or a message, percent-encoded, or wrapped
// over several lines. A line that starts with '#' is a comment. parse_fumen() returns the pages of
// every fumen in the text, which is at least one page, or throws an Error.
bool is_fumen(std::string_view text);
std::vector<FumenPage> parse_fumen(std::string_view text);

// A comment that is too long for the format is cut short.
std::string format_fumen(const std::vector<FumenPage>& pages);
bool fits_in_comment(std::string_view text);

}  // namespace blocks
