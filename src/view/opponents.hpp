// Draws what surrounds the opponents' small wells in a match of more than two: their walls, their
// names, and the marks for the player's target and attackers.
#pragma once

#include "game/match.hpp"
#include "view/layout.hpp"

namespace blocks {

struct OpponentCard {
  std::string name;
  // The place is 0 while the opponent is still playing.
  int place = 0;
  bool is_target = false;
  bool attacks_player = false;
  int incoming_rows = 0;
  // The list, which has no wells, shows the stack's height as a bar.
  int stack_height = 0;

  bool operator==(const OpponentCard&) const = default;
};

// Returns a card for each side after the first.
std::vector<OpponentCard> opponent_cards(const Match& match, const OpponentsLayout& layout);

void draw_opponents(Canvas& canvas, const Theme& theme, const OpponentsLayout& layout,
                    const std::vector<OpponentCard>& cards);

}  // namespace blocks
