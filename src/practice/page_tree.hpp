// Joins the pages of a setup guide into routes.
//
// A page shows the pieces of a stage in colour, before its lines clear. Its other cells say which
// earlier page it follows, so two pages with the same other cells are alternatives. Pages that each
// add one piece are joined into bags. docs/openers.md has the whole of these rules.
#pragma once

#include "practice/route.hpp"

namespace blocks {

struct DrawnRoutes {
  // These routes have neither their mirror images nor the payoffs that are not drawn.
  std::vector<Route> routes;
  // These pages have pieces, but follow from no earlier page. They count from 1.
  std::vector<int> unused_pages;
};
DrawnRoutes join_pages(std::span<const Board> pages);

}  // namespace blocks
