// The state of the lobby, and the two messages that carry it: `terms` and `seat`.
#pragma once

#include <map>

#include "formats/replay.hpp"

namespace blocks {

// The host is side 0 in the lobby and in the replay. The guests follow, and then the host's bots.
constexpr int kHostSide = 0;
constexpr int kGuestSide = 1;

struct RoomOptions {
  // With many players, it could take very many rounds before one of them has won twice.
  static constexpr int kDefaultRounds = 1;

  // More than two seats make a room.
  int seats = 2;
  // These are the levels of the bots that take the seats which no person has taken.
  std::vector<int> bots{};
};

// The match that is on offer, and who is ready to play it. The host owns this state, and sends it
// to the guests and the spectators whenever it changes.
struct LobbyState {
  // The seed is not sent with the setup. It is chosen when a match starts.
  Setup setup;
  // A guest is ready for one particular revision, so it never starts a match that it has not seen.
  int revision = 1;
  // Until there is a guest, side 1 is a player with no name.
  bool has_guest = false;
  std::array<bool, kMaxSides> ready{};
  // A lobby with more than two seats is a room. A match can start while some of them are empty.
  int seats = 2;
  // The last sides are this many bots that the host plays. They are always ready.
  int bots = 0;
  // A room counts the matches that each name has won.
  std::map<std::string, int> tally{};

  bool is_room() const { return seats > 2; }
  bool is_host_bot(int side) const { return side >= setup.sides() - bots; }
  bool is_ready(int side) const { return ready[side] || is_host_bot(side); }
  int ready_count() const;
  int wins(int side) const;

  // Starts a new revision, for which nobody is ready.
  void next_revision();
  // Sets the players, and starts a new revision. A name that is already taken gets a number added.
  void set_players(const std::vector<PlayerSetup>& players);

  // Returns a text that covers all that a guest agrees to by being ready.
  std::string offer() const;
  // Returns the whole `terms` message, for the client who has `side`.
  std::string message(std::optional<int> side = std::nullopt) const;
  // Parses what follows the word `terms`. In a room, this also sets `side` to the recipient's side.
  // Throws an Error if the message is not valid.
  static LobbyState parse(std::string_view arguments, std::optional<int>& side);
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
