#include "online/host.hpp"

#include <algorithm>

namespace blocks {
namespace {

constexpr std::size_t kMaxCallers = 32;
constexpr std::size_t kLongestHello = 200;
constexpr Micros kTimeToSpeak = 10 * kSecond;
constexpr Micros kLeastTimeToSpeak = kSecond / 4;  // when others are waiting for the place
constexpr Micros kAfterGuess = 20 * kMillisecond;
constexpr Micros kRefusalDelay = kSecond;

}  // namespace

void Host::work(Micros now) {
  now_ = now;
  for (std::size_t tries = 0; tries < 4 && has_room(); ++tries) {
    StreamPtr stream = door_->accept();
    if (!stream) break;
    if (callers_.size() == kMaxCallers) {
      const auto oldest = std::find_if(callers_.begin(), callers_.end(),
                                       [&](const Caller& caller) { return spare(caller); });
      turn_away(*oldest);
      callers_.erase(oldest);
    }
    callers_.push_back({LineStream(std::move(stream), now, kLongestHello), now + kTimeToSpeak});
  }
  for (auto caller = callers_.begin(); caller != callers_.end();)
    caller = hear(*caller) ? callers_.erase(caller) : caller + 1;
  audience_.work(now);
}

bool Host::has_room() const {
  return callers_.size() < kMaxCallers ||
         std::any_of(callers_.begin(), callers_.end(),
                     [&](const Caller& caller) { return spare(caller); });
}

bool Host::spare(const Caller& caller) const {
  return !caller.refusal.empty() ||
         (!caller.wire.has_line() && now_ - caller.wire.heard() >= kLeastTimeToSpeak);
}

bool Host::hear(Caller& caller) {
  if (now_ >= caller.until) {
    turn_away(caller);
    return true;
  }
  if (!caller.refusal.empty()) return false;
  caller.wire.read(now_);
  const std::optional<std::string> hello =
      now_ >= next_hearing_ ? caller.wire.take() : std::nullopt;
  if (!hello) return !caller.wire.failure().empty();
  try {
    caller.refusal = admit(caller.wire, *hello);
  } catch (const Error&) {
    caller.refusal = "nonsense";
  }
  if (caller.refusal.empty()) return true;
  caller.until = now_ + kRefusalDelay;
  next_hearing_ = now_ + kAfterGuess;
  return false;
}

std::string Host::admit(LineStream& wire, std::string_view hello) {
  if (take_greeting(hello) != kProtocolVersion) return "version";
  const bool watching = parse_choice(take_word(hello), {"play", "watch"}) == 1;
  if (take_word(hello) != code_) return "code";
  const std::string token(take_word(hello));
  const std::uint64_t taken = parse_unsigned(take_word(hello), 0, std::uint64_t{1} << 40);
  if (!watching && guest_ && guest_->token != token && taken == 0 && make_room) make_room();
  if (!watching && !guest_ && taken == 0) guest_ = Member{token};
  Member* member = watching                           ? audience_.place_for(token, taken == 0)
                   : guest_ && guest_->token == token ? &*guest_
                                                      : nullptr;
  if (member == nullptr || !member->channel.can_resume(taken)) return taken == 0 ? "full" : "gone";
  wire.allow(LineStream::kMaxLineBytes);
  wire.send(greeting() + " welcome " + std::to_string(member->channel.taken()));
  member->channel.attach(std::move(wire), taken, now_);
  return "";
}

void Host::turn_away(Caller& caller) {
  if (caller.refusal.empty()) return;
  caller.wire.send(greeting() + " refused " + caller.refusal);
  caller.wire.flush();
}

Micros Host::deadline() const {
  Micros next = std::min(audience_.deadline(), guest_ ? guest_->channel.deadline() : kNever);
  if (!has_room()) next = std::min(next, now_ + kAfterGuess);
  for (const Caller& caller : callers_)
    next = std::min(
        next, caller.refusal.empty() && caller.wire.has_line() ? next_hearing_ : caller.until);
  return next;
}

void Host::add_watches(std::vector<Watch>& watches) const {
  if (has_room()) door_->watch(watches);
  for (const Caller& caller : callers_) {
    if (caller.refusal.empty()) caller.wire.add_watches(watches);
  }
  if (guest_) guest_->channel.add_watches(watches);
  audience_.add_watches(watches);
}

}  // namespace blocks
