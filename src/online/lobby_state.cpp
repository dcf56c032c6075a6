#include "online/lobby_state.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace blocks {
namespace {

std::string format_flag(bool flag) { return flag ? "1" : "0"; }
bool take_flag(std::string_view& text) { return parse_int(take_word(text), 0, 1) == 1; }

std::string with_number(const std::string& name, int number) {
  constexpr int kSuffixLength = 2;
  // The cut may fall inside a character, which usable_name() repairs.
  const std::string shortened = usable_name(name.substr(0, kMaxNameBytes - kSuffixLength));
  return clipped_to_width(shortened, kMaxNameWidth - kSuffixLength) + " " + std::to_string(number);
}

}  // namespace

int LobbyState::ready_count() const {
  int count = 0;
  for (int side = 0; side < setup.sides(); ++side) count += is_ready(side) ? 1 : 0;
  return count;
}

int LobbyState::wins(int side) const {
  const auto entry = tally.find(setup.players[side].name);
  return entry == tally.end() ? 0 : entry->second;
}

void LobbyState::next_revision() {
  ++revision;
  ready = {};
}

void LobbyState::set_players(const std::vector<PlayerSetup>& players) {
  setup.players.clear();
  for (PlayerSetup player : players) {
    const std::string chosen_name = player.name;
    const auto has_same_name = [&](const PlayerSetup& other) {
      return !player.name.empty() && lowercased(other.name) == lowercased(player.name);
    };
    for (int number = 2; std::any_of(setup.players.begin(), setup.players.end(), has_same_name);
         ++number)
      player.name = with_number(chosen_name, number);
    setup.players.push_back(player);
  }
  next_revision();
}

// A player's unbound actions change as that player becomes ready, so they are left out.
std::string LobbyState::offer() const {
  LobbyState offered = *this;
  offered.ready = {};
  offered.tally.clear();
  for (PlayerSetup& player : offered.setup.players) player.unbound = {};
  return offered.message();
}

// The setup is sent as the header of a replay, with tabs in place of newlines.
std::string LobbyState::message(std::optional<int> side) const {
  std::string text = "terms " + std::to_string(revision) + " " + format_flag(has_guest) + " ";
  for (int each = 0; each < setup.sides(); ++each) text += format_flag(ready[each]) + " ";
  if (is_room()) {
    text += "room ";
    for (const int number : {seats, bots, side.value_or(0)}) text += std::to_string(number) + " ";
    for (int each = 0; each < setup.sides(); ++each) text += std::to_string(wins(each)) + " ";
  }
  Setup unseeded = setup;
  unseeded.seed = 0;
  std::string header = JournalWriter().take_new_text({unseeded});
  std::replace(header.begin(), header.end(), '\n', '\t');
  return text + header;
}

LobbyState LobbyState::parse(std::string_view arguments, std::optional<int>& side) {
  LobbyState lobby;
  const std::size_t header_start = std::min(arguments.find("blocks"), arguments.size());
  std::string header(arguments.substr(header_start));
  std::replace(header.begin(), header.end(), '\t', '\n');
  lobby.setup = parse_replay(header).setup;
  if (!lobby.setup.online) throw Error("it offered a game that is not an online match");

  const int sides = lobby.setup.sides();
  lobby.revision = parse_int(take_word(arguments), 1, kMaxInt);
  lobby.has_guest = take_flag(arguments);
  for (int each = 0; each < sides; ++each) lobby.ready[each] = take_flag(arguments);
  if (take_word(arguments) != "room") {
    if (sides > 2) throw Error("it offered more than two sides without a room");
    return lobby;
  }
  lobby.seats = parse_int(take_word(arguments), std::max(sides, 3), kMaxSides);
  lobby.bots = parse_int(take_word(arguments), 0, sides - 2);
  const int recipient = parse_int(take_word(arguments), 0, sides - lobby.bots - 1);
  side = recipient == kHostSide ? std::nullopt : std::optional(recipient);
  for (const PlayerSetup& player : lobby.setup.players)
    lobby.tally[player.name] = parse_int(take_word(arguments), 0, kMaxInt);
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
