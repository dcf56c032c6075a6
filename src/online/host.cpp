#include "online/host.hpp"

#include <algorithm>

namespace blocks {
namespace {

constexpr std::size_t kMaxPendingConnections = 32;
constexpr int kMaxAcceptsPerUpdate = 4;
constexpr LineLimits kHelloLimits{.line_bytes = 200};
constexpr Micros kHelloTimeout = 10 * kSecond;
// A connection that has been silent for this long may be closed to let a new connection in.
constexpr Micros kSilenceBeforeEviction = kSecond / 4;
constexpr Micros kHelloIntervalAfterRejection = 20 * kMillisecond;
constexpr Micros kRejectionDelay = kSecond;

}  // namespace

void Host::update(Micros now) {
  now_ = now;
  accept_connections();
  for (auto pending = pending_.begin(); pending != pending_.end();) {
    const bool finished = continue_handshake(*pending);
    pending = finished ? pending_.erase(pending) : pending + 1;
  }
  spectators_.update(now);
}

void Host::accept_connections() {
  for (int i = 0; i < kMaxAcceptsPerUpdate && can_accept(); ++i) {
    StreamPtr stream = acceptor_->accept();
    if (!stream) return;
    if (pending_.size() == kMaxPendingConnections) {
      const auto evicted = std::find_if(pending_.begin(), pending_.end(),
                                        [&](const Pending& pending) { return can_evict(pending); });
      if (evicted->rejected()) evicted->send_rejection();
      pending_.erase(evicted);
    }
    pending_.push_back({LineStream(std::move(stream), now_, kHelloLimits), now_ + kHelloTimeout});
  }
}

bool Host::can_accept() const {
  return pending_.size() < kMaxPendingConnections ||
         std::any_of(pending_.begin(), pending_.end(),
                     [&](const Pending& pending) { return can_evict(pending); });
}

bool Host::can_evict(const Pending& pending) const {
  if (pending.rejected()) return true;
  const LineStream& connection = pending.connection;
  return !connection.has_line() && now_ - connection.last_line_time() >= kSilenceBeforeEviction;
}

// Returns true when the connection is no longer pending: it is admitted, broken or timed out.
bool Host::continue_handshake(Pending& pending) {
  if (now_ >= pending.close_time) {
    if (pending.rejected()) pending.send_rejection();
    return true;
  }
  if (pending.rejected()) return false;
  pending.connection.read(now_);
  std::optional<std::string> hello;
  if (now_ >= next_hello_time_) hello = pending.connection.take_line();
  if (!hello) return !pending.connection.failure().empty();
  try {
    pending.rejection = try_admit(pending.connection, *hello);
  } catch (const Error&) {
    pending.rejection = "nonsense";
  }
  if (!pending.rejected()) return true;
  pending.close_time = now_ + kRejectionDelay;
  next_hello_time_ = now_ + kHelloIntervalAfterRejection;
  return false;
}

// If the hello is acceptable, this moves the connection into the client's channel and returns an
// empty string. Otherwise it returns the protocol's word for the reason. Throws an Error if the
// hello is malformed.
std::string Host::try_admit(LineStream& connection, std::string_view hello) {
  if (take_greeting(hello) != kProtocolVersion) return "version";
  const bool watching = parse_choice(take_word(hello), {"play", "watch"}) == 1;
  if (take_word(hello) != code_) return "code";
  const std::string token(take_word(hello));
  const std::uint64_t acknowledged = take_counter(hello);
  // A client that has already received messages can only be reconnecting.
  const bool is_new = acknowledged == 0;
  Client* client =
      watching ? spectators_.find_or_add(token, is_new) : find_or_add_guest(token, is_new);
  if (client == nullptr || !client->channel.is_valid_acknowledgement(acknowledged))
    return is_new ? "full" : "gone";
  connection.set_limits(LineLimits{});
  connection.send(greeting() + " welcome " + std::to_string(client->channel.received_count()));
  client->channel.attach(std::move(connection), acknowledged, now_);
  return "";
}

// Returns the guest with this token. A new client becomes the guest if there is none. Otherwise
// the result is null.
Client* Host::find_or_add_guest(const std::string& token, bool is_new) {
  if (is_new) {
    if (guest_ && guest_->token != token && on_second_guest) on_second_guest();
    if (!guest_) guest_ = Client{token};
  }
  return guest_ && guest_->token == token ? &*guest_ : nullptr;
}

void Host::Pending::send_rejection() {
  connection.send(greeting() + " refused " + rejection);
  connection.flush();
}

Micros Host::deadline() const {
  Micros earliest = spectators_.deadline();
  if (guest_) earliest = std::min(earliest, guest_->channel.deadline());
  if (!can_accept()) earliest = std::min(earliest, now_ + kHelloIntervalAfterRejection);
  for (const Pending& pending : pending_) {
    const bool hello_waiting = !pending.rejected() && pending.connection.has_line();
    earliest = std::min(earliest, hello_waiting ? next_hello_time_ : pending.close_time);
  }
  return earliest;
}

void Host::add_watches(std::vector<Watch>& watches) const {
  if (can_accept()) acceptor_->add_watches(watches);
  for (const Pending& pending : pending_) {
    if (!pending.rejected()) pending.connection.add_watches(watches);
  }
  if (guest_) guest_->channel.add_watches(watches);
  spectators_.add_watches(watches);
}

}  // namespace blocks
