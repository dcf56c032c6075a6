// An online session: waiting for the other players, the lobby, and one match after another.
// docs/online.md describes the protocol.
#pragma once

#include "online/lobby_state.hpp"
#include "online/online_match.hpp"
#include "store/game_library.hpp"

namespace blocks {

// What a HostSession and a GuestSession have in common. A session knows nothing of screens, so it
// runs no matter which screen is open. It knows nothing of sockets, so tests can give it a fake
// network.
//
// The "peers" are the other ends: the guests for a host, and the host for a guest or a spectator.
class OnlineSession {
 public:
  virtual ~OnlineSession() = default;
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
  virtual void add_watches(std::vector<Watch>& watches) const = 0;
  // Gives the bots that play here a slice of background work. Returns true if there is more to do.
  virtual bool think();
  // Starts to leave the match in progress. In a match of two that is a forfeit, unless the opponent
  // has topped out first, is leaving too or does not answer. Once update() has the result, a host
  // goes back to its lobby, and anyone else's session closes.
  void leave_match();
  // Leaves any match in progress, and closes the session. This blocks while it waits for the
  // opponent's answer, for ReliableChannel::kLinkDownSilence at most.
  void leave();

  bool hosting() const { return side_ == kHostSide; }
  // Returns whether this end came only to watch.
  bool spectating() const { return !self_; }
  // Returns the local player's side in the lobby, or nullopt for someone who has no seat.
  std::optional<int> side() const { return side_; }
  // Returns whether there is a peer. That stays true while a broken link is being restored.
  bool connected() const { return !peers().empty(); }
  // Returns the name of the host for a guest, and the name of its one opponent for a host.
  virtual std::string peer_name() const = 0;
  bool closed() const { return closed_; }
  // Returns why the session closed, or why the host lost a guest.
  const std::string& disconnect_reason() const { return disconnect_reason_; }
  // Returns whether the link to every peer is down.
  bool link_down() const;
  // Returns the time since anything arrived from a peer.
  Micros silent_for() const;
  // Returns the round-trip time to the slowest peer.
  std::optional<Micros> round_trip() const;
  // Only the host knows the count. For anyone else it is 0.
  virtual int spectator_count() const { return 0; }

  // ---- The lobby ----

  // A guest or a spectator has no lobby state until the host has sent it.
  const std::optional<LobbyState>& lobby() const { return lobby_; }
  bool ready(int side) const { return side == side_ ? ready_ : lobby_ && lobby_->is_ready(side); }
  // `unbound` holds the actions that the player has no key for, which affects finesse.
  void set_ready(bool ready, ActionSet unbound = {});
  void set_handicap(int rows);
  int handicap() const { return self_ ? self_->handicap : 0; }
  // Stops a local bot from accepting a rematch.
  void decline_rematches() { declines_rematches_ = true; }

  // ---- The match ----

  // Returns the match in progress, or null between matches.
  const std::shared_ptr<OnlineMatch>& match() const { return match_; }
  // Returns the result of the last match, or null if there is none to show.
  const OnlineResultPtr& result() const { return result_; }
  // Returns whether the peers have reached the same result for the last match.
  virtual bool result_confirmed() const = 0;

 protected:
  enum class Leaving { No, Match, Session };

  // A spectator has no `self`.
  explicit OnlineSession(std::optional<PlayerSetup> self) : self_(std::move(self)) {}

  // Does the work of update().
  virtual void exchange_messages() = 0;
  virtual Micros network_deadline() const = 0;
  virtual std::vector<const ReliableChannel*> peers() const = 0;
  // Returns the channel for the local player's inputs, or null at the host of more than two.
  virtual ReliableChannel* match_channel() = 0;
  virtual void on_ready_changed(ActionSet unbound) = 0;
  virtual void on_player_changed() = 0;
  virtual void on_match_ended() {}
  // Ends any match, and drops the peer at the other end of match_channel().
  virtual void give_up(const std::string& reason) = 0;

  // Advances the match, or the lobby if there is none. Throws an Error if a peer is at fault.
  void advance();
  // Handles a message about the match, or about its result. Returns true if the message shows that
  // the sender has the same result.
  bool handle_match_message(std::string_view type, std::string_view arguments);
  void start_match(std::uint64_t seed);
  // `abort_reason` is recorded only if the match has not reached its end.
  void end_match(const std::string& abort_reason = "");
  // Sends `bye`, and closes the connection.
  void hang_up(ReliableChannel& channel) const;

  std::optional<PlayerSetup> self_;
  std::optional<int> side_;
  std::optional<LobbyState> lobby_;
  bool ready_ = false;

  std::shared_ptr<OnlineMatch> match_;
  OnlineResultPtr result_;

  Leaving leaving_ = Leaving::No;
  bool closed_ = false;
  std::string disconnect_reason_;
  Micros now_ = 0;
  // The next update() must ask for a redraw and, at the host, send the lobby state.
  bool changed_ = true;

 private:
  void advance_match();
  bool bot_wants_to_play() const;
  void start_leaving(Leaving what);
  void wait_until_closed();

  bool declines_rematches_ = false;
};

using OnlineSessionPtr = std::shared_ptr<OnlineSession>;

// These return the reasons for which a peer is dropped.
inline std::string has_left(const std::string& name) { return name + " has left"; }
inline std::string was_lost(const std::string& name) {
  return "the connection to " + name + " was lost for a minute";
}
inline std::string caused_error(const std::string& name, const Error& error) {
  return name + "'s game caused an error: " + error.what();
}

}  // namespace blocks
