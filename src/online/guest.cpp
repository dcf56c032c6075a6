#include "online/guest.hpp"

#include <utility>

namespace blocks {
namespace {

constexpr Micros kHandshakePollInterval = kSecond / 10;
constexpr Micros kReconnectInterval = kSecond / 2;
constexpr Micros kReconnectTimeout = 8 * kSecond;
// A connection that has been silent for this long is replaced, even though it has not closed.
constexpr Micros kSilenceBeforeReconnect = 4 * kSecond;

}  // namespace

void Guest::update(Micros now) {
  next_poll_ = now + kHandshakePollInterval;
  if (channel_.attached() && channel_.silent_for(now) < kSilenceBeforeReconnect) return;
  if (!handshake_ && now >= next_attempt_) start_handshake(now);
  if (handshake_) continue_handshake(now);
}

void Guest::start_handshake(Micros now) {
  channel_.detach();
  next_attempt_ = now + kReconnectInterval;
  handshake_.emplace(options_.open_stream(!welcomed_), now);
  const std::string role = options_.watching ? "watch" : "play";
  const std::string received = std::to_string(channel_.received_count());
  const std::string newest = std::to_string(kNewestProtocolVersion);
  handshake_->send(
      joined({greeting(), role, options_.code, options_.token, received, newest}, " "));
}

void Guest::continue_handshake(Micros now) {
  handshake_->flush();
  handshake_->read(now);
  if (const std::optional<std::string> reply = handshake_->take_line()) {
    LineStream connection = std::move(*handshake_);
    handshake_.reset();
    handle_reply(std::move(connection), *reply, now);
    return;
  }
  const Micros timeout = welcomed_ ? kReconnectTimeout : options_.first_timeout;
  const bool timed_out = now - handshake_->last_line_time() > timeout;
  std::string failure = handshake_->failure();
  if (failure.empty() && timed_out)
    failure = "there was no answer; check the address and the host's firewall";
  if (failure.empty()) return;
  handshake_.reset();
  // A failed first connection is final, whereas update() retries a failed reconnection.
  if (!welcomed_) throw_join_error(failure);
}

void Guest::handle_reply(LineStream connection, std::string_view reply, Micros now) {
  const std::optional<int> version = take_greeting(reply);
  if (!version) throw_join_error("another program answered, not blocks; check the port");
  if (*version != kProtocolVersion) {
    throw_join_error("the host uses protocol version " + std::to_string(*version) +
                     ", and you use version " + std::to_string(kNewestProtocolVersion) +
                     "; update the older copy of blocks");
  }
  if (take_word(reply) == "welcome") {
    const std::uint64_t acknowledged = take_counter(reply);
    channel_.attach(std::move(connection), acknowledged, now);
    welcomed_ = true;
    return;
  }
  if (welcomed_) throw Error("the host has ended the match");
  const std::string_view rejection = take_word(reply);
  if (rejection == "code") throw_join_error("the code is wrong; check it on the host's screen");
  if (rejection != "full") throw_join_error("the host refused");
  if (options_.watching) throw_join_error("it already has eight spectators");
  const std::string players =
      take_word(reply) == "room" ? "the room is full" : "it already has two players";
  throw_join_error(players + "; add --watch to join as a spectator");
}

void Guest::throw_join_error(const std::string& reason) const {
  throw Error("cannot join " + options_.host_name + ": " + reason);
}

Micros Guest::deadline() const {
  const bool connecting = handshake_ || !channel_.attached();
  return connecting ? next_poll_ : channel_.deadline();
}

void Guest::add_watches(std::vector<Watch>& watches) const {
  if (handshake_) handshake_->add_watches(watches);
  channel_.add_watches(watches);
}

}  // namespace blocks
