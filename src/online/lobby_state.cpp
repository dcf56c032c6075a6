#include "online/lobby_state.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace blocks {

void LobbyState::revise() {
  ++revision;
  ready = {};
}

void LobbyState::seat(int side, PlayerSetup entrant) {
  if (side == 1 && lowered(entrant.name) == lowered(setup.players[0].name))
    entrant.name = clipped(entrant.name.substr(0, kMaxNameBytes - 2), kMaxNameWidth - 2) + " 2";
  setup.players[side] = std::move(entrant);
  has_guest = has_guest || side == 1;
  revise();
}

// The setup goes as a replay's header, with tabs for line ends.
std::string LobbyState::message() const {
  Setup unseeded = setup;
  unseeded.seed = 0;
  std::string header = JournalWriter().catch_up({unseeded});
  std::replace(header.begin(), header.end(), '\n', '\t');
  const auto bit = [](bool on) { return on ? "1" : "0"; };
  return joined(
      {"terms", std::to_string(revision), bit(has_guest), bit(ready[0]), bit(ready[1]), header},
      " ");
}

LobbyState LobbyState::parse(std::string_view text) {
  const auto bit = [&] { return parse_int(take_word(text), 0, 1) == 1; };
  LobbyState terms{.setup = {},
                   .revision = parse_int(take_word(text), 1, kMaxInt),
                   .has_guest = bit(),
                   .ready = {bit(), bit()}};
  std::string header(text);
  std::replace(header.begin(), header.end(), '\t', '\n');
  terms.setup = parse_replay(header).setup;
  if (!terms.setup.online) throw Error("it offered a game that is not for two");
  return terms;
}

std::string seat_message(const PlayerSetup& entrant) {
  return joined(
      {"seat", std::to_string(entrant.level), std::to_string(entrant.handicap), entrant.name}, " ");
}

// The name is tidied as a replay's reader would, so that it reads back the same.
PlayerSetup parse_seat(std::string_view text) {
  const int level = parse_int(take_word(text), 0, kMaxBotLevel);
  PlayerSetup entrant = level == 0 ? PlayerSetup{} : PlayerSetup::bot(level);
  entrant.handicap = parse_int(take_word(text), 0, kMaxHandicap);
  entrant.name = checked_name(trimmed(decode_text(std::string(text)).text));
  if (entrant.name.empty()) throw Error("it gave no name");
  return entrant;
}

}  // namespace blocks
