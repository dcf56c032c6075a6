#include "online/connect.hpp"

#include "live/live_match.hpp"
#include "store/settings_store.hpp"

namespace blocks {
namespace {

PlayerSetup named(PlayerSetup self, const Settings& settings) {
  self.name = self.human() || !settings.name.empty() ? player_name(settings)
                                                     : "BOT " + std::to_string(self.level);
  if (trimmed(self.name).empty()) self.name = "player";
  return parse_seat(seat_message(self).substr(std::string_view("seat").size()));
}

}  // namespace

// A shell would take the brackets of an IPv6 address for a pattern.
std::string ConnectOptions::join_line() const {
  const std::string place = address.text();
  return "blocks join " + (place.starts_with('[') ? "'" + place + "'" : place) + " --code " + code;
}

std::string ConnectOptions::ssh_line() const {
  const bool anywhere = listen.empty() || listen == "0.0.0.0" || listen == "::";
  const std::string inside = anywhere                                ? "localhost"
                             : listen.find(':') == std::string::npos ? listen
                                                                     : "[" + listen + "]";
  return joined({"--via 'ssh -W ", inside, ":", std::to_string(address.port), " LOGIN@HOST'"}, "");
}

void ConnectOptions::read_join_line(std::string_view text) {
  std::string_view before;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (word.size() > 2 && word.starts_with('\'')) word = word.substr(1, word.size() - 2);
    if (before == "join") address = Address::parse(word);
    if (before == "--code") code = checked_code(word);
    before = word;
  }
}

OnlineSessionPtr host_session(ConnectOptions& connection, Setup setup, const Settings& settings,
                              std::optional<std::uint64_t> seed) {
  auto listener = std::make_unique<Listener>(connection.listen, connection.port);
  connection.address = listener->address();
  if (connection.code.empty()) connection.code = fresh_code();
  setup = with_new_seed(setup, seed);
  setup.players[0] = named(setup.players[0], settings);
  return std::make_shared<OnlineSession>(
      std::make_unique<Host>(std::move(listener), connection.code), setup,
      [seed] { return seed ? *seed : fresh_seed(); });
}

// Only the first command may ask for a password: by the next, the game has the terminal.
OnlineSessionPtr join_session(const ConnectOptions& connection, const PlayerSetup& self,
                              const Settings& settings) {
  constexpr std::size_t kTokenLength = 20;
  Guest::Call call{.dial =
                       [connection](bool first) {
                         return connection.via.empty() ? dial(connection.address)
                                                       : run_as_stream(connection.via, first);
                       },
                   .whom = connection.address.text(),
                   .code = connection.code,
                   .token = fresh_code(kTokenLength),
                   .watching = connection.watching};
  if (!connection.via.empty()) call.patience = 120 * kSecond;
  return std::make_shared<OnlineSession>(
      std::make_unique<Guest>(std::move(call)),
      connection.watching ? std::nullopt : std::optional(named(self, settings)));
}

}  // namespace blocks
