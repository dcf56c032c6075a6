// The two players of an online match, face to face before it begins.
#pragma once

#include "view/layout.hpp"

namespace blocks {

struct SeatCard {
  std::string name;
  std::string role;
  int handicap = 0;
  bool ready = false;
};

int seats_height(Size window);
void draw_seats(Canvas& canvas, const Theme& theme, Rect area,
                const std::array<SeatCard, 2>& seats);

}  // namespace blocks
