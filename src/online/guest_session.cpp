#include "online/guest_session.hpp"

#include "formats/notation.hpp"

namespace blocks {

GuestSession::GuestSession(std::unique_ptr<Guest> guest, const std::optional<PlayerSetup>& self)
    : OnlineSession(self), guest_(std::move(guest)) {
  if (self) side_ = kGuestSide;
}

void GuestSession::exchange_messages() {
  try {
    if (connected()) receive_from_host();
  } catch (const Error& error) {
    give_up(caused_error(peer_name(), error));
  }
  try {
    if (!closed_) guest_->update(now_);
  } catch (const Error& error) {
    give_up(error.what());
  }
  if (connected()) guest_->channel().flush(now_);
}

// Throws an Error if the host breaks the protocol.
void GuestSession::receive_from_host() {
  ReliableChannel& channel = guest_->channel();
  if (self_ && !seat_message_sent_) {
    seat_message_sent_ = true;
    channel.send(seat_message(*self_));
  }
  for (const std::string& message : channel.receive(now_)) {
    handle_message(message);
    if (closed_) return;
  }
  if (channel.silent_for(now_) > ReliableChannel::kMaxSilence) {
    give_up(was_lost(peer_name()));
  } else {
    advance();
  }
}

void GuestSession::handle_message(std::string_view message) {
  std::string_view arguments = message;
  const std::string_view type = take_word(arguments);
  if (type != "keys" && type != "check" && type != "clock") changed_ = true;
  if (type == "bye") {
    give_up(has_left(peer_name()));
  } else if (type == "broken") {
    handle_broken(arguments);
  } else if (type == "terms") {
    handle_terms(arguments);
  } else if (type == "start") {
    handle_start(arguments);
  } else if (handle_match_message(type, arguments)) {
    result_confirmed_ = true;
  }
}

void GuestSession::handle_terms(std::string_view arguments) {
  std::optional<int> side = kGuestSide;
  LobbyState lobby = LobbyState::parse(arguments, side);
  if (!self_) side.reset();
  if (side && lobby.has_guest && lobby.setup.players[*side].level != self_->level)
    throw Error("it switched to another player");
  if (lobby.offer() != accepted_offer_) ready_ = false;
  lobby_ = std::move(lobby);
  side_ = side;
}

// A guest who has no seat in the match watches it.
void GuestSession::handle_start(std::string_view arguments) {
  const bool agreed = lobby_ && !match_ && accepted_offer_ == lobby_->offer();
  const bool may_start = side_ ? agreed : lobby_.has_value();
  if (!may_start) throw Error("it started a match before both were ready");
  start_match(parse_unsigned(trimmed(arguments), 0, std::numeric_limits<std::uint64_t>::max()));
  accepted_offer_.clear();
  result_confirmed_ = false;
}

// The host has aborted the match. A player cannot check the host's reason, and so blames nobody.
void GuestSession::handle_broken(std::string_view arguments) {
  if (!match_) return;
  match_->handle_message("broken", arguments);
  if (match_->is_duel()) {
    give_up(has_left(peer_name()));
  } else {
    end_match("it was interrupted");
  }
}

void GuestSession::give_up(const std::string& reason) {
  if (match_) end_match(reason);
  if (connected()) hang_up(guest_->channel());
  disconnect_reason_ = reason;
  changed_ = true;
  ready_ = false;
  closed_ = true;
}

void GuestSession::on_ready_changed(ActionSet unbound) {
  if (ready_) accepted_offer_ = lobby_->offer();
  // In the message, revision 0 means "not ready".
  const int revision = ready_ ? lobby_->revision : 0;
  guest_->channel().send("ready " + std::to_string(revision) + " " + format_actions(unbound));
}

void GuestSession::on_player_changed() {
  if (seat_message_sent_) guest_->channel().send(seat_message(*self_));
}

std::vector<const ReliableChannel*> GuestSession::peers() const {
  if (closed_ || !guest_->welcomed()) return {};
  return {&guest_->channel()};
}

std::string GuestSession::peer_name() const {
  return lobby_ ? lobby_->setup.name_of(kHostSide) : "the host";
}

void GuestSession::add_watches(std::vector<Watch>& watches) const {
  if (!closed_) guest_->add_watches(watches);
}

}  // namespace blocks
