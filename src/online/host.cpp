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
    pending.rejection = try_admit(pending.connection, *hello).refusal;
  } catch (const Error&) {
    pending.rejection = refusal("nonsense").refusal;
  }
  if (!pending.rejected()) return true;
  pending.close_time = now_ + kRejectionDelay;
  next_hello_time_ = now_ + kHelloIntervalAfterRejection;
  return false;
}

// If the hello is acceptable, this moves the connection into the client's channel. Throws an Error
// if the hello is malformed.
Host::Answer Host::try_admit(LineStream& connection, std::string_view line) {
  if (take_greeting(line) != kProtocolVersion) return refusal("version");
  Hello hello;
  hello.watching = parse_choice(take_word(line), {"play", "watch"}) == 1;
  if (take_word(line) != code_) return refusal("code");
  hello.token = take_word(line);
  const std::uint64_t acknowledged = take_counter(line);
  hello.is_new = acknowledged == 0;
  if (!trimmed(line).empty()) hello.version = parse_int(take_word(line), 1, kMaxInt);

  Answer answer = on_hello(hello);
  if (answer.channel == nullptr) return answer;
  ReliableChannel& channel = *answer.channel;
  if (!channel.is_valid_acknowledgement(acknowledged))
    return refusal(hello.is_new ? "full" : "gone");
  connection.set_limits(LineLimits{});
  connection.send(greeting() + " welcome " + std::to_string(channel.received_count()));
  channel.attach(std::move(connection), acknowledged, now_);
  return answer;
}

void Host::Pending::send_rejection() {
  connection.send(rejection);
  connection.flush();
}

Micros Host::deadline() const {
  Micros earliest = kNever;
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
}

}  // namespace blocks
