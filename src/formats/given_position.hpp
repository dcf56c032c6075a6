// Reads a position as people give it to --board or paste it into the editor: a fumen, a drawing
// from a chat message, or a field file of solution-finder.
#pragma once

#include "formats/fumen.hpp"

namespace blocks {

// A GivenPosition holds either the pages of a fumen or a drawing.
struct GivenPosition {
  std::vector<FumenPage> pages{};
  // The drawing is in the notation of parse_board(), which has yet to check it.
  std::string drawing{};
  // A field file may begin with the number of rows to clear.
  std::optional<int> height{};

  // Throws an Error if the text is too long, or holds a damaged fumen or nothing but comments.
  static GivenPosition parse(std::string_view text);

  // Returns false if the drawing is ordinary text, and not even a board with a mistake in it.
  bool resembles_board() const;
};

// A fumen's comment may hold options for solution-finder, such as "4 -p T,*p4".
struct FinderOptions {
  std::optional<int> height{};
  std::string pattern{};
  // These are the other options, as they were written.
  std::string unused{};

  // Returns no options for an ordinary comment.
  static FinderOptions parse(std::string_view comment);
};

}  // namespace blocks
