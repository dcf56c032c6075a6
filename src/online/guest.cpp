#include "online/guest.hpp"

#include <utility>

namespace blocks {
namespace {

constexpr Micros kBetweenCalls = kSecond / 2;
constexpr Micros kDeadWire = 4 * kSecond;  // of silence, after which a new one may do better
constexpr Micros kLongestCall = 8 * kSecond;

}  // namespace

void Guest::work(Micros now) {
  next_look_ = now + kSecond / 10;
  if (channel_.attached() && channel_.silent_for(now) < kDeadWire) return;
  if (!calling_ && now >= next_call_) {
    channel_.detach();
    next_call_ = now + kBetweenCalls;
    calling_.emplace(call_.dial(!welcomed_), now);
    calling_->send(joined({greeting(), call_.watching ? "watch" : "play", call_.code, call_.token,
                           std::to_string(channel_.taken())},
                          " "));
  }
  if (!calling_) return;
  calling_->flush();
  calling_->read(now);
  if (const std::optional<std::string> line = calling_->take()) {
    LineStream wire = std::move(*calling_);
    calling_.reset();
    return hear_answer(std::move(wire), *line, now);
  }
  std::string failure = calling_->failure();
  if (failure.empty() && now - calling_->heard() > (welcomed_ ? kLongestCall : call_.patience))
    failure = "there was no answer";
  if (failure.empty()) return;
  calling_.reset();
  if (!welcomed_) give_up(failure);
}

void Guest::hear_answer(LineStream wire, std::string_view line, Micros now) {
  const std::optional<int> version = take_greeting(line);
  if (!version) give_up("what answered is not a blocks host");
  if (*version != kProtocolVersion)
    give_up("the host speaks version " + std::to_string(*version) +
            " of the protocol, and this copy version " + std::to_string(kProtocolVersion));
  const std::string_view word = take_word(line);
  const std::string_view detail = take_word(line);
  if (word == "welcome") {
    channel_.attach(std::move(wire), parse_unsigned(detail, 0, std::uint64_t{1} << 40), now);
    welcomed_ = true;
    return;
  }
  if (welcomed_) throw Error("the host has ended the match");
  if (detail == "code") give_up("the code is wrong");
  if (detail != "full") give_up("the host refused");
  give_up(call_.watching ? "eight are watching already"
                         : "it has two players already; --watch joins as a spectator");
}

void Guest::give_up(const std::string& why) const {
  throw Error("cannot join " + call_.whom + ": " + why);
}

void Guest::add_watches(std::vector<Watch>& watches) const {
  if (calling_) calling_->add_watches(watches);
  channel_.add_watches(watches);
}

}  // namespace blocks
