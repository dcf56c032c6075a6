// An opener is the pages of a setup guide. The built-in openers and the player's own setups are
// both data of this kind.
//
// A page shows the pieces of a stage in colour, before its lines clear. Its other cells say which
// earlier page it follows, so two pages with the same other cells are alternatives. Pages that each
// add one piece are joined into bags. docs/openers.md has the whole of these rules.
#pragma once

#include "formats/editor_state.hpp"
#include "practice/drills.hpp"

namespace blocks {

struct Opener {
  static constexpr std::size_t kMaxPages = 500;

  // The command line and the files use the name. It is empty for a setup that has not been kept.
  std::string name{};
  std::string title{};
  std::vector<FumenPage> pages{};
  // If this is set, the first pieces are drawn from this pattern, and whole bags follow them.
  std::string pattern{};
  bool built_in = false;

  // Reads a fumen, or rows written as for --board. Throws an Error if `text` is neither.
  static Opener from_text(std::string_view text);
  // Returns a fumen from which from_text() reads the same pages and pattern.
  std::string fumen() const;
  // Returns the name that the player's record is saved under.
  std::string record_name() const { return built_in ? name : "setup:" + name; }
};

// `drill` must be one of openers().
Opener opener_of(const Drill& drill);

// Returns the editor's position as a setup to build, or nothing if it is a quiz to solve.
std::optional<Opener> setup_in(const EditorState& state);

struct DrawnRoutes {
  // These routes have neither their mirror images nor the payoffs that are not drawn.
  std::vector<Route> routes;
  // These pages have pieces, but follow from no earlier page. They count from 1.
  std::vector<int> unused_pages;
};
DrawnRoutes read_routes(const Opener& opener);

// Adds what guides leave undrawn: the combo of a 4-wide well, a perfect clear that is often
// possible, or else the T-spins that the stack has ready.
Route with_payoff(Route route);

// Returns the routes that start in an empty well, each cut to a first stage that one bag can build.
std::vector<Route> first_bag_routes(const Opener& opener);

}  // namespace blocks
