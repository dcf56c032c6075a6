// An opener is the pages of a setup guide. The built-in openers and the player's own setups are
// both data of this kind.
#pragma once

#include "formats/editor_state.hpp"
#include "practice/drills.hpp"
#include "practice/page_tree.hpp"

namespace blocks {

struct Opener {
  static constexpr std::size_t kMaxPages = 500;

  // The command line and the files use the name. It is empty for a setup that has not been kept.
  std::string name{};
  std::string title{};
  std::vector<Board> pages{};
  // If this is set, the first pieces are drawn from this pattern, and whole bags follow them.
  std::string pattern{};
  bool built_in = false;

  // Reads a fumen, or rows written as for --board. Throws an Error if `text` is neither.
  static Opener from_text(std::string_view text);
  // Returns false if the pattern is too long for a fumen's comment.
  bool fits_in_fumen() const;
  // Returns a fumen from which from_text() reads the same pages and, if it fits, the same pattern.
  std::string fumen() const;
  // Returns the name that the player's record is saved under.
  std::string record_name() const { return built_in ? name : "setup:" + name; }
};

// `drill` must be one of openers().
Opener opener_of(const Drill& drill);

// Returns the editor's position as a setup to build, or nothing if it is a quiz to solve.
std::optional<Opener> setup_in(const EditorState& state);

DrawnRoutes read_routes(const Opener& opener);

// Returns the routes that start in an empty well, each cut to a first stage that one bag can build.
std::vector<Route> first_bag_routes(const Opener& opener);

}  // namespace blocks
