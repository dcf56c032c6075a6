#include "online/session.hpp"

#include <unistd.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/notation.hpp"

namespace blocks {
namespace {

constexpr const char* kYouLeft = "you left";

}  // namespace

OnlineSession::OnlineSession(std::unique_ptr<Host> host, Setup setup, SeedSource next_seed)
    : host_(host.get()),
      next_seed_(std::move(next_seed)),
      side_(kHostSide),
      self_(setup.players[kHostSide]) {
  endpoint_ = std::move(host);
  setup.online = true;
  setup.players[kGuestSide] = {};
  lobby_ = LobbyState{std::move(setup)};
  // A new player may replace a guest whose link went down in the lobby.
  host_->on_second_guest = [this] {
    if (!match_ && link_down()) disconnect(peer_name() + " has left");
  };
  // The message must still fit on a line once the guest's details are added.
  constexpr std::size_t kMaxLobbyMessageBytes = LineLimits{}.line_bytes * 3 / 4;
  if (lobby_->message().size() > kMaxLobbyMessageBytes)
    throw Error("--queue: it is too long to play online");
}

OnlineSession::OnlineSession(std::unique_ptr<Guest> guest, const std::optional<PlayerSetup>& self)
    : endpoint_(std::move(guest)),
      side_(self ? std::optional(kGuestSide) : std::nullopt),
      self_(self.value_or(PlayerSetup{})) {}

// ---- Updating ----

bool OnlineSession::update(Micros now) {
  if (closed_) return false;
  const auto connection_status = [this] {
    return std::tuple(connected(), link_down(), round_trip(), spectator_count());
  };
  const auto status_before = connection_status();
  now_ = now;
  try {
    if (connected()) update_peer(*peer());
  } catch (const Error& error) {
    disconnect(peer_name() + "'s game caused an error: " + error.what());
  }
  try {
    if (!closed_) endpoint_->update(now);
  } catch (const Error& error) {
    disconnect(error.what());
  }
  if (hosting() && changed_) send_lobby();
  if (connected()) peer()->flush(now);

  // A match is redrawn every frame anyway, so a change of status matters only outside a match.
  const bool needs_redraw = changed_ || (!match_ && connection_status() != status_before);
  changed_ = false;
  return needs_redraw;
}

// Throws an Error if the peer breaks the protocol.
void OnlineSession::update_peer(ReliableChannel& channel) {
  if (is_guest() && !seat_message_sent_) {
    seat_message_sent_ = true;
    channel.send(seat_message(self_));
  }
  for (const std::string& message : channel.receive(now_)) {
    handle_message(message);
    if (!connected()) return;
  }
  if (channel.silent_for(now_) > ReliableChannel::kMaxSilence) {
    disconnect("the connection to " + peer_name() + " was lost for a minute");
  } else if (match_) {
    update_match(channel);
  } else if (leaving_ != Leaving::No) {
    disconnect(kYouLeft);
  } else if (lobby_ && lobby_->has_guest) {
    update_lobby();
  }
}

void OnlineSession::update_match(ReliableChannel& channel) {
  match_->synchronize(channel, now_);
  if (match_->try_finish_leaving(channel)) {
    disconnect(kYouLeft);
  } else if (match_->lockstep()->match().over()) {
    end_match();
  } else if (match_->wait_time_left() <= 0) {
    disconnect(peer_name() + " kept the match waiting too long");
  } else if (match_->lockstep()->last_confirmed_time() > Lockstep::kMaxMatchLength) {
    disconnect("the match reached the limit of two hours");
  }
}

void OnlineSession::update_lobby() {
  // A local bot becomes ready by itself. It declines a rematch against another bot, because the
  // two would play for ever.
  if (side_ && !self_.human()) {
    const bool opponent_is_bot = !lobby_->setup.players[1 - *side_].human();
    const bool is_rematch = result_ != nullptr;
    const bool declines = is_rematch && (declines_rematches_ || opponent_is_bot);
    if (!declines) set_ready(true);
  }
  const bool both_ready = lobby_->ready[kHostSide] && lobby_->ready[kGuestSide];
  if (hosting() && both_ready) start_match(next_seed_());
}

Micros OnlineSession::deadline() const {
  if (closed_) return kNever;
  if (changed_) return now_;
  return std::min(endpoint_->deadline(), match_ ? match_->deadline() : kNever);
}

void OnlineSession::add_watches(std::vector<Watch>& watches) const {
  if (!closed_) endpoint_->add_watches(watches);
}

// ---- Messages ----

void OnlineSession::handle_message(std::string_view message) {
  std::string_view arguments = message;
  const std::string_view type = take_word(arguments);
  if (type != "keys" && type != "check") changed_ = true;
  if (type == "bye") {
    disconnect(peer_name() + " has left");
  } else if (type == "broken") {
    handle_broken(arguments);
  } else if (type == "seat" || type == "ready" || type == "terms" || type == "start") {
    if (hosting()) {
      handle_lobby_message_as_host(type, arguments);
    } else {
      handle_lobby_message_as_client(type, arguments);
    }
  } else if (match_) {
    match_->handle_message(type, arguments);
    // Only the peer's `done` or `forfeit` can end the match here, so the peer has the same result.
    result_confirmed_ = match_->lockstep()->match().over();
    if (result_confirmed_) end_match();
  } else if (type == "done" && result_) {
    if (trimmed(arguments) != result_->replay.result) throw Error("its result differs from yours");
    result_confirmed_ = true;
  }
}

// The peer has aborted the match. A player cannot check the peer's reason, and so blames nobody.
void OnlineSession::handle_broken(std::string_view arguments) {
  if (match_) match_->handle_message("broken", arguments);
  if (side_) {
    disconnect(peer_name() + " has left");
  } else if (match_) {
    end_match("it was interrupted");
  }
}

void OnlineSession::handle_lobby_message_as_host(std::string_view type,
                                                 std::string_view arguments) {
  // The guest sent this message before it learned that the match had started.
  if (match_) return;
  if (type == "seat") {
    if (!lobby_->has_guest) result_.reset();
    lobby_->set_player(kGuestSide, parse_seat_message(arguments));
    ready_ = false;
    disconnect_reason_.clear();
  } else if (type == "ready") {
    const int revision = parse_int(take_word(arguments), 0, kMaxInt);
    lobby_->ready[kGuestSide] = revision == lobby_->revision;
    lobby_->setup.players[kGuestSide].unbound = parse_actions(arguments);
  }
}

void OnlineSession::handle_lobby_message_as_client(std::string_view type,
                                                   std::string_view arguments) {
  if (type == "terms") {
    LobbyState lobby = LobbyState::parse(arguments);
    if (is_guest() && lobby.has_guest && lobby.setup.players[kGuestSide].level != self_.level)
      throw Error("it switched to another player");
    if (lobby.offer() != accepted_offer_) ready_ = false;
    lobby_ = std::move(lobby);
  } else if (type == "start") {
    const bool agreed = lobby_ && !match_ && accepted_offer_ == lobby_->offer();
    const bool may_start = is_guest() ? agreed : lobby_.has_value();
    if (!may_start) throw Error("it started a match before both were ready");
    start_match(parse_unsigned(trimmed(arguments), 0, std::numeric_limits<std::uint64_t>::max()));
  }
}

// The host sends the lobby state to the guest and the spectators, if it has changed.
void OnlineSession::send_lobby() {
  const std::string message = lobby_->message();
  host_->spectators().set_lobby_message(message);
  if (lobby_->has_guest && message != sent_lobby_message_) {
    sent_lobby_message_ = message;
    peer()->send(message);
  }
}

// ---- Starting and ending ----

void OnlineSession::start_match(std::uint64_t seed) {
  Setup setup = lobby_->setup;
  setup.seed = seed;
  match_ = std::make_shared<OnlineMatch>(setup, side_, now_);
  // If the guest withdrew its `ready` while the host's `start` was in transit, it begins paused.
  match_->set_paused(!ready_);
  if (match_->live() != nullptr && self_.human() && on_start) on_start(*match_->live());
  ready_ = false;
  accepted_offer_.clear();
  result_.reset();
  result_confirmed_ = false;
  changed_ = true;
  if (!hosting()) return;
  send_lobby();
  const std::string message = "start " + std::to_string(seed);
  peer()->send(message);
  host_->spectators().start_match(message, match_->lockstep());
  lobby_->next_revision();
}

// `abort_reason` is recorded only if the match has not reached its end.
void OnlineSession::end_match(const std::string& abort_reason) {
  const std::shared_ptr<OnlineMatch> ended = std::exchange(match_, nullptr);
  const Lockstep& lockstep = *ended->lockstep();
  const Match& match = lockstep.match();
  changed_ = true;
  if (hosting()) host_->spectators().end_match();
  ended->send_end(*peer());

  // A match abandoned during its opening countdown is not recorded.
  if (match.time() < 0) return;
  std::optional<int> winner;
  for (int side = 0; side < 2; ++side) {
    if (match.over() && match.won_round(side)) winner = side;
  }
  result_ = std::make_shared<OnlineResult>(
      OnlineResult{lockstep.replay(), side_, winner, match.over() ? "" : abort_reason});
  if (on_end) on_end(result_);
}

// Drops the peer. The session closes, unless it is a host's that goes back to waiting for a guest.
void OnlineSession::disconnect(const std::string& reason) {
  if (match_) end_match(reason);
  if (connected()) {
    peer()->send("bye");
    peer()->flush(now_);
    if (leaving_ != Leaving::No) peer()->finish();
  }
  endpoint_->disconnect();
  disconnect_reason_ = reason;
  changed_ = true;
  ready_ = false;
  closed_ = !hosting() || leaving_ == Leaving::Session;
  leaving_ = Leaving::No;
  if (!hosting()) return;
  if (closed_) host_->spectators().disconnect_all();
  lobby_->set_player(kGuestSide, {});
  lobby_->has_guest = false;
  sent_lobby_message_.clear();
}

void OnlineSession::leave_match() {
  if (match_ && leaving_ == Leaving::No) start_leaving(Leaving::Match);
}

void OnlineSession::leave() {
  if (closed_) return;
  start_leaving(Leaving::Session);
  wait_until_closed();
}

void OnlineSession::start_leaving(Leaving what) {
  leaving_ = what;
  changed_ = true;
  if (match_ && side_) {
    match_->start_leaving(*peer());
  } else {
    disconnect(kYouLeft);
  }
}

// The program is about to exit, so the event loop will not call update() again.
void OnlineSession::wait_until_closed() {
  constexpr useconds_t kPollMicroseconds = 2000;
  std::vector<Watch> watches;
  add_watches(watches);
  update(now_);
  // A fake network has no descriptors, and does not run on the real clock.
  if (watches.empty()) return;
  const Micros clock_offset = now_ - clock_now();
  while (!closed_) {
    usleep(kPollMicroseconds);
    update(clock_now() + clock_offset);
  }
}

std::string OnlineSession::peer_name() const {
  if (hosting()) return lobby_->has_guest ? lobby_->setup.name_of(kGuestSide) : "the guest";
  return lobby_ ? lobby_->setup.name_of(kHostSide) : "the host";
}

// ---- The local player's choices in the lobby ----

void OnlineSession::set_ready(bool ready, ActionSet unbound) {
  const bool in_lobby = !match_ && connected() && lobby_ && lobby_->has_guest;
  if (!side_ || !in_lobby || ready == ready_) return;
  ready_ = ready;
  changed_ = true;
  if (hosting()) {
    lobby_->ready[kHostSide] = ready;
    lobby_->setup.players[kHostSide].unbound = unbound;
    return;
  }
  if (ready) accepted_offer_ = lobby_->offer();
  // In the message, revision 0 means "not ready".
  const int revision = ready ? lobby_->revision : 0;
  peer()->send("ready " + std::to_string(revision) + " " + format_actions(unbound));
}

void OnlineSession::set_handicap(int rows) {
  if (!side_ || match_ || closed_) return;
  self_.handicap = rows;
  ready_ = false;
  changed_ = true;
  if (hosting()) {
    lobby_->set_player(kHostSide, self_);
  } else if (seat_message_sent_) {
    peer()->send(seat_message(self_));
  }
}

void OnlineSession::set_rules(const Rules& rules, int rounds) {
  if (!hosting() || match_) return;
  Setup& setup = lobby_->setup;
  if (setup.rules != &rules) {
    // The level and the starting position were chosen for the previous rules.
    setup.rules = &rules;
    setup.level = rules.first_level;
    setup.start = {};
  }
  setup.rounds = rounds;
  lobby_->next_revision();
  ready_ = false;
  changed_ = true;
}

}  // namespace blocks
