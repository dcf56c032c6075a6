// The finishing order of a match of more than two, and who knocked out whom.
#pragma once

#include "game/match.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Sides are ranked by the rounds that they won, and then by how long they lasted in the last round.
int final_place(const Match& match, int side);

// Returns a heading and a row for each side, with the winner first. A narrow table leaves out the
// rates, and then who knocked out whom.
TextRows standings_rows(const Match& match, int width);

}  // namespace blocks
