#include "online/lobby_state.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace blocks {
namespace {

std::string format_flag(bool flag) { return flag ? "1" : "0"; }
bool take_flag(std::string_view& text) { return parse_int(take_word(text), 0, 1) == 1; }

}  // namespace

void LobbyState::next_revision() {
  ++revision;
  ready = {};
}

void LobbyState::set_player(int side, PlayerSetup player) {
  if (side == kGuestSide) {
    has_guest = true;
    if (lowercased(player.name) == lowercased(setup.players[kHostSide].name)) {
      constexpr int kSuffixLength = 2;
      const std::string shortened = player.name.substr(0, kMaxNameBytes - kSuffixLength);
      player.name = clipped_to_width(shortened, kMaxNameWidth - kSuffixLength) + " 2";
    }
  }
  setup.players[side] = std::move(player);
  next_revision();
}

// A player's unbound actions change as that player becomes ready, so they are left out.
std::string LobbyState::offer() const {
  LobbyState offered = *this;
  offered.ready = {};
  for (PlayerSetup& player : offered.setup.players) player.unbound = {};
  return offered.message();
}

// The setup is sent as the header of a replay, with tabs in place of newlines.
std::string LobbyState::message() const {
  Setup unseeded = setup;
  unseeded.seed = 0;
  std::string header = JournalWriter().take_new_text({unseeded});
  std::replace(header.begin(), header.end(), '\n', '\t');
  return joined({"terms", std::to_string(revision), format_flag(has_guest),
                 format_flag(ready[kHostSide]), format_flag(ready[kGuestSide]), header},
                " ");
}

LobbyState LobbyState::parse(std::string_view arguments) {
  LobbyState lobby;
  lobby.revision = parse_int(take_word(arguments), 1, kMaxInt);
  lobby.has_guest = take_flag(arguments);
  lobby.ready[kHostSide] = take_flag(arguments);
  lobby.ready[kGuestSide] = take_flag(arguments);
  std::string header(arguments);
  std::replace(header.begin(), header.end(), '\t', '\n');
  lobby.setup = parse_replay(header).setup;
  if (!lobby.setup.online) throw Error("it offered a game that is not an online match");
  return lobby;
}

PlayerSetup make_online_player(int level, int handicap, std::string_view name) {
  PlayerSetup player = level == 0 ? PlayerSetup{} : PlayerSetup::bot(level);
  player.handicap = handicap;
  player.name = checked_name(trimmed(decode_text(std::string(name)).text));
  if (player.name.empty()) throw Error("it sent no player name");
  return player;
}

std::string seat_message(const PlayerSetup& player) {
  return "seat " + std::to_string(player.level) + " " + std::to_string(player.handicap) + " " +
         player.name;
}

PlayerSetup parse_seat_message(std::string_view arguments) {
  const int level = parse_int(take_word(arguments), 0, kMaxBotLevel);
  const int handicap = parse_int(take_word(arguments), 0, kMaxHandicap);
  return make_online_player(level, handicap, /*name=*/arguments);
}

}  // namespace blocks
