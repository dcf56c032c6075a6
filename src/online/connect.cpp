#include "online/connect.hpp"

#include "live/seed.hpp"
#include "online/guest_session.hpp"
#include "online/host_session.hpp"
#include "store/settings_store.hpp"

namespace blocks {
namespace {

// Returns the local player as the other end will see it, with the name from the settings.
PlayerSetup with_online_name(const PlayerSetup& self, const Settings& settings) {
  const bool unnamed_bot = !self.human() && settings.name.empty();
  std::string name = unnamed_bot ? "BOT " + std::to_string(self.level) : player_name(settings);
  if (trimmed(name).empty()) name = "player";
  return make_online_player(self.level, self.handicap, name);
}

}  // namespace

OnlineSessionPtr host_session(ConnectOptions& options, Setup setup, const Settings& settings,
                              std::optional<std::uint64_t> seed) {
  constexpr std::size_t kJoinCodeLength = 6;
  auto listener = std::make_unique<Listener>(options.listen, options.port);
  options.address = listener->address();
  if (options.code.empty()) options.code = random_code(kJoinCodeLength);
  setup = with_new_seed(setup, seed);
  setup.players[0] = with_online_name(setup.players[0], settings);
  const auto next_seed = [seed] { return seed ? *seed : random_seed(); };
  return std::make_shared<HostSession>(std::make_unique<Host>(std::move(listener), options.code),
                                       setup, next_seed, options.room);
}

OnlineSessionPtr join_session(const ConnectOptions& options, const PlayerSetup& self,
                              const Settings& settings) {
  constexpr std::size_t kTokenLength = 20;
  // This leaves the player time to type a password.
  constexpr Micros kCommandTimeout = 120 * kSecond;
  // Only the first connection may ask for a password. After that, the game has the terminal.
  const auto open_stream = [options](bool first_connection) {
    if (options.via.empty()) return open_tcp_stream(options.address);
    return open_command_stream(
        options.via, first_connection ? TerminalUse::UntilFirstOutput : TerminalUse::None);
  };
  Guest::Options guest{.open_stream = open_stream,
                       .host_name = options.address.text(),
                       .code = options.code,
                       .token = random_code(kTokenLength),
                       .watching = options.watching};
  if (!options.via.empty()) guest.first_timeout = kCommandTimeout;
  std::optional<PlayerSetup> player;
  if (!options.watching) player = with_online_name(self, settings);
  return std::make_shared<GuestSession>(std::make_unique<Guest>(std::move(guest)), player);
}

}  // namespace blocks
