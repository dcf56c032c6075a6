// An online session: waiting for the other player, the lobby, and one match after another.
// docs/online.md describes the protocol.
#pragma once

#include "online/guest.hpp"
#include "online/host.hpp"
#include "online/lobby_state.hpp"
#include "online/online_match.hpp"
#include "store/game_library.hpp"

namespace blocks {

// Runs the session for a host, a guest or a spectator. It knows nothing of screens, so it runs no
// matter which screen is open. It knows nothing of sockets, so tests can give it a fake network.
//
// The "peer" is the other end: the guest for a host, and the host for a guest or a spectator.
class OnlineSession {
 public:
  using SeedSource = std::function<std::uint64_t()>;

  // Hosts a session, as the first player of `setup`. Each match gets its seed from `next_seed`.
  OnlineSession(std::unique_ptr<Host> host, Setup setup, SeedSource next_seed);
  // Joins a session as the player `self`, or as a spectator if `self` is empty.
  OnlineSession(std::unique_ptr<Guest> guest, const std::optional<PlayerSetup>& self);
  OnlineSession(const OnlineSession&) = delete;
  OnlineSession& operator=(const OnlineSession&) = delete;

  // This is called when a match starts for a human player, to connect the keyboard to that match.
  std::function<void(LiveMatch&)> on_start;
  // This is called with the result of every match that got past its opening countdown.
  std::function<void(const OnlineResultPtr&)> on_end;

  // Receives and sends messages, and advances the match. Returns true if the screen needs to be
  // redrawn for some other reason than the ordinary progress of a match.
  bool update(Micros now);
  // Returns when update() is next due, even if no watched descriptor becomes ready.
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;
  // Starts to leave the match in progress. That is a forfeit, unless the opponent has topped out
  // first, is leaving too or does not answer. Once update() has the result, a host goes back to
  // waiting for a guest, and anyone else's session closes.
  void leave_match();
  // Leaves any match in progress, and closes the session. This blocks while it waits for the
  // opponent's answer, for ReliableChannel::kLinkDownSilence at most.
  void leave();

  bool hosting() const { return host_ != nullptr; }
  // Returns the local player's side, or nullopt for a spectator.
  std::optional<int> side() const { return side_; }
  // Returns whether there is a peer. That stays true while a broken link is being restored.
  bool connected() const { return peer() != nullptr; }
  bool closed() const { return closed_; }
  const std::string& disconnect_reason() const { return disconnect_reason_; }
  bool link_down() const { return connected() && peer()->link_down(now_); }
  // Returns the time since anything arrived from the peer.
  Micros silent_for() const { return connected() ? peer()->silent_for(now_) : 0; }
  std::optional<Micros> round_trip() const {
    return connected() ? peer()->round_trip() : std::nullopt;
  }
  // Only the host knows the count. For anyone else it is 0.
  int spectator_count() const { return hosting() ? host_->spectators().count() : 0; }

  // ---- The lobby ----

  // A guest or a spectator has no lobby state until the host has sent it.
  const std::optional<LobbyState>& lobby() const { return lobby_; }
  bool ready(int side) const { return side == side_ ? ready_ : lobby_ && lobby_->ready[side]; }
  // `unbound` holds the actions that the player has no key for, which affects finesse.
  void set_ready(bool ready, ActionSet unbound = {});
  void set_handicap(int rows);
  int handicap() const { return self_.handicap; }
  // Stops a local bot from accepting a rematch.
  void decline_rematches() { declines_rematches_ = true; }
  // Only the host can change the rules. For anyone else this does nothing.
  void set_rules(const Rules& rules, int rounds);

  // ---- The match ----

  // Returns the match in progress, or null between matches.
  const std::shared_ptr<OnlineMatch>& match() const { return match_; }
  // Returns the result of the last match, or null if there is none to show.
  const OnlineResultPtr& result() const { return result_; }
  // Returns whether the peer has reached the same result for the last match.
  bool result_confirmed() const { return result_confirmed_; }

 private:
  enum class Leaving { No, Match, Session };

  ReliableChannel* peer() const { return closed_ ? nullptr : endpoint_->peer(); }
  std::string peer_name() const;
  bool is_guest() const { return side_ == kGuestSide; }

  void update_peer(ReliableChannel& channel);
  void update_match(ReliableChannel& channel);
  void update_lobby();

  void handle_message(std::string_view message);
  void handle_broken(std::string_view arguments);
  void handle_lobby_message_as_host(std::string_view type, std::string_view arguments);
  void handle_lobby_message_as_client(std::string_view type, std::string_view arguments);
  void send_lobby();

  void start_match(std::uint64_t seed);
  void start_leaving(Leaving what);
  void wait_until_closed();
  void end_match(const std::string& abort_reason = "");
  void disconnect(const std::string& reason);

  std::unique_ptr<Endpoint> endpoint_;
  // This points at `endpoint_` when hosting, and is null otherwise.
  Host* host_ = nullptr;
  SeedSource next_seed_;
  std::optional<int> side_;
  PlayerSetup self_;

  std::optional<LobbyState> lobby_;
  std::string sent_lobby_message_;
  bool seat_message_sent_ = false;
  bool ready_ = false;
  // This is the LobbyState::offer() that the guest was last ready for, or empty for none.
  std::string accepted_offer_;
  bool declines_rematches_ = false;

  std::shared_ptr<OnlineMatch> match_;
  OnlineResultPtr result_;
  bool result_confirmed_ = false;

  Leaving leaving_ = Leaving::No;
  bool closed_ = false;
  std::string disconnect_reason_;
  Micros now_ = 0;
  // The next update() must ask for a redraw and, at the host, send the lobby state.
  bool changed_ = true;
};

using OnlineSessionPtr = std::shared_ptr<OnlineSession>;

}  // namespace blocks
