// What a lobby agrees on. The host holds the terms, and tells the others whenever they change.
#pragma once

#include "formats/replay.hpp"

namespace blocks {

struct Terms {
  Setup setup;          // with the host first, and no seed yet
  int revision = 1;     // a guest agrees to one, and not to whatever comes next
  bool seated = false;  // there is a guest
  std::array<bool, 2> ready{};

  void revise();  // and nobody is ready
  void seat(int side, Entrant entrant);

  std::string message() const;
  static Terms parse(std::string_view text);  // after its first word; throws an Error
};

std::string seat_message(const Entrant& entrant);
Entrant parse_seat(std::string_view text);

}  // namespace blocks
