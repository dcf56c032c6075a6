// The top of the online lobby: a card for each of the two players, with "VS" between them.
#pragma once

#include "view/layout.hpp"

namespace blocks {

struct PlayerCard {
  std::string name;
  // The role, such as "you" or "host", is the title of the card's frame.
  std::string role;
  // The player starts each round with this many rows of garbage.
  int handicap = 0;
  bool ready = false;
};

// Returns the number of rows that the cards need, including a blank row below them.
int player_cards_height(Size window);

// In a small window, each card shrinks to one row of text.
void draw_player_cards(Canvas& canvas, const Theme& theme, Rect area,
                       const std::array<PlayerCard, 2>& cards);

}  // namespace blocks
