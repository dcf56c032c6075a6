// The top of the online lobby: a card for each of two players with "VS" between them, or a small
// card for each seat of a room.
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
  // Only a room shows the matches that the player has won in it.
  int wins = 0;
  bool is_you = false;
};

// Returns the number of rows that the cards need, including a blank row below them.
int player_cards_height(Size window);

// In a small window, each card shrinks to one row of text.
void draw_player_cards(Canvas& canvas, const Theme& theme, Rect area,
                       const std::array<PlayerCard, 2>& cards);

// Returns the number of rows that a room's seats need, including a blank row below them.
int seats_height(Size window, int seats, std::ptrdiff_t players);

// The seats after the last card are empty. In a small window, each card shrinks to half a row.
void draw_seats(Canvas& canvas, const Theme& theme, Rect area, int seats,
                const std::vector<PlayerCard>& cards);

}  // namespace blocks
