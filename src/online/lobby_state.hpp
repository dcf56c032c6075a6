// What a lobby agrees on. The host holds the terms, and tells the others whenever they change.
#pragma once

#include "formats/replay.hpp"

namespace blocks {

struct LobbyState {
  Setup setup;             // with the host first, and no seed yet
  int revision = 1;        // a guest agrees to one, and not to whatever comes next
  bool has_guest = false;  // there is a guest
  std::array<bool, 2> ready{};

  void revise();  // and nobody is ready
  void seat(int side, PlayerSetup entrant);

  std::string message() const;
  static LobbyState parse(std::string_view text);  // after its first word; throws an Error
};

std::string seat_message(const PlayerSetup& entrant);
PlayerSetup parse_seat(std::string_view text);

}  // namespace blocks
