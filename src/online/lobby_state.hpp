// The state of the lobby, and the two messages that carry it: `terms` and `seat`.
#pragma once

#include "formats/replay.hpp"

namespace blocks {

// The host is side 0 in the lobby and in the replay, and the guest is side 1.
constexpr int kHostSide = 0;
constexpr int kGuestSide = 1;

// The match that is on offer, and who is ready to play it. The host owns this state, and sends it
// to the guest and the spectators whenever it changes.
struct LobbyState {
  // The seed is not sent with the setup. It is chosen when a match starts.
  Setup setup;
  // A guest is ready for one particular revision, so it never starts a match that it has not seen.
  int revision = 1;
  bool has_guest = false;
  std::array<bool, 2> ready{};

  // Starts a new revision, for which neither player is ready.
  void next_revision();
  // Sets a side's player, and starts a new revision. A guest with the host's name gets " 2" added.
  void set_player(int side, PlayerSetup player);

  // Returns a text that covers all that a guest agrees to by being ready.
  std::string offer() const;
  // Returns the whole `terms` message.
  std::string message() const;
  // Parses what follows the word `terms`. Throws an Error if it is not valid.
  static LobbyState parse(std::string_view arguments);
};

// Makes a player for the lobby. Level 0 is a human, and any other level is a bot. The name is
// normalised as the replay parser would do it, so that a saved replay reads back the same.
// Throws an Error if the name is not valid.
PlayerSetup make_online_player(int level, int handicap, std::string_view name);

// Returns the `seat` message, by which the guest describes its player to the host.
std::string seat_message(const PlayerSetup& player);
// Parses what follows the word `seat`. Throws an Error if it is not valid.
PlayerSetup parse_seat_message(std::string_view arguments);

}  // namespace blocks
