// A host and its clients on a fake network, for the tests of the online protocol.
#pragma once

#include <doctest/doctest.h>

#include "tests/support/network.hpp"

namespace blocks {

// A host on a fake network, and the clients that a test adds to it.
struct Sessions {
  explicit Sessions(std::uint64_t seed = 1, const Setup& setup = quick_match(1),
                    const RoomOptions& room = {})
      : network(seed),
        host(
            network.host(), setup, [seed] { return seed; }, room) {}

  OnlineSession& add_client(const std::string& code, const std::optional<PlayerSetup>& self) {
    return *clients.emplace_back(std::make_unique<GuestSession>(network.guest(code, !self), self));
  }
  OnlineSession& add_guest() { return add_client("CODE", PlayerSetup{.name = "Guest"}); }
  OnlineSession& guest() { return *clients.front(); }
  // Returns the host, and every client that came to play.
  std::vector<OnlineSession*> players() {
    std::vector<OnlineSession*> sessions = {&host};
    for (const auto& client : clients) {
      if (!client->spectating()) sessions.push_back(client.get());
    }
    return sessions;
  }

  // Advances the clock, and updates each session once.
  void step(Ms length) {
    network.now += length * kMillisecond;
    host.update(network.now);
    for (const auto& client : clients) {
      if (client.get() != frozen) client->update(network.now);
    }
  }
  void run_for(Ms time) {
    for (Ms passed = 0; passed < time; passed += 20) step(20);
  }
  // Runs the sessions until the condition is true, and returns how long that took.
  Ms run_until(const std::function<bool()>& condition, Ms timeout = 400'000) {
    Ms passed = 0;
    for (; !condition() && passed < timeout; passed += 20) step(20);
    REQUIRE(condition());
    return passed;
  }

  // Makes the players press random keys in every match.
  void use_mashers(Ms max_key_interval) {
    for (OnlineSession* session : players())
      session->on_start = [this, max_key_interval](LiveMatch& live) {
        live.set_player(0, std::make_unique<Masher>(network.random.next(), max_key_interval));
      };
  }
  void start_match() {
    if (clients.empty()) add_guest();
    run_until([&] {
      bool all_started = true;
      for (OnlineSession* player : players()) {
        player->set_ready(true);
        all_started = all_started && player->match();
      }
      return all_started;
    });
  }

  FakeNetwork network;
  HostSession host;
  std::vector<std::unique_ptr<OnlineSession>> clients;
  // This client is not updated, as if its process had hung.
  const OnlineSession* frozen = nullptr;
};

inline Ms time_of(const OnlineSession& session) {
  return session.match()->displayed_match().time();
}

inline Setup plain_match() { return make_setup({{"mode", "versus"}, {"player-name", "Host"}}); }

// A match in progress, in which the test itself writes the guest's messages.
struct ScriptedGuest : Sessions {
  explicit ScriptedGuest(const Setup& setup = plain_match()) : Sessions(1, setup) {
    send("blocks 1 play CODE T 0\nseat 0 0 Guest");
    run_for(100);
    host.set_ready(true);
    send("ready " + std::to_string(host.lobby()->revision));
    run_until([&] { return host.match() != nullptr; });
    run_for(1400);
  }
  void send(const std::string& lines) const { stream->write(lines + "\n"); }

  StreamPtr stream = network.connect();
};

// Returns the session's replay, or an empty text if it recorded no match.
inline std::string replay_text(const OnlineSession& session) {
  return session.result() ? format_replay(session.result()->replay) : "";
}

// Returns the side that the session recorded as the winner, or kNobody.
constexpr int kNobody = kMaxSides;
inline int winner_at(const OnlineSession& session) {
  return session.result() ? session.result()->winner.value_or(kNobody) : kNobody;
}

inline void top_out(OnlineSession& session) {
  LiveMatch& live = *session.match()->live();
  while (!live.match().game().over()) live.press(0, Action::HardDrop, Stroke::Press);
}

}  // namespace blocks
