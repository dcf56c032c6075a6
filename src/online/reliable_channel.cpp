#include "online/reliable_channel.hpp"

#include <algorithm>

namespace blocks {

std::string greeting() { return "blocks " + std::to_string(kProtocolVersion); }

std::optional<int> take_greeting(std::string_view& line) try {
  if (take_word(line) != "blocks") return std::nullopt;
  return parse_int(take_word(line), 0, kMaxInt);
} catch (const Error&) {
  return std::nullopt;
}

void ReliableChannel::attach(LineStream wire, std::uint64_t they_took, Micros now) {
  count(they_took);
  wire_ = std::move(wire);
  for (std::string_view rest = uncounted_; !rest.empty();) wire_->send(take_until(rest, '\n'));
  heard_ = opened_ = next_ping_ = now;
}

void ReliableChannel::send(std::string_view message) {
  uncounted_ += message;
  uncounted_ += '\n';
  ++uncounted_lines_;
  if (wire_) wire_->send(message);
}

std::vector<std::string> ReliableChannel::receive(Micros now) {
  if (backlog() > LineStream::kMaxUnsent / 2) throw Error("it takes no messages");
  std::vector<std::string> messages;
  if (!wire_) return messages;
  wire_->read(now);
  heard_ = std::max(heard_, wire_->heard());
  while (const std::optional<std::string> line = wire_->take()) {
    std::string_view rest = *line;
    const std::string_view word = take_word(rest);
    const auto number = [&] { return parse_unsigned(take_word(rest), 0, std::uint64_t{1} << 40); };
    if (word == "ping") {
      wire_->send("pong " + std::to_string(number()));
      count(number());
    } else if (word == "pong") {
      round_trip_ =
          std::max<Micros>(now - opened_ - static_cast<Micros>(number()) * kMillisecond, 0);
    } else {
      messages.push_back(*line);
      ++taken_;
    }
  }
  if (!wire_->failure().empty()) detach();
  return messages;
}

void ReliableChannel::flush(Micros now) {
  if (now >= next_ping_) {
    next_ping_ = now + kBetweenPings;
    if (wire_)
      wire_->send("ping " + std::to_string((now - opened_) / kMillisecond) + " " +
                  std::to_string(taken_));
  }
  if (wire_) wire_->flush();
}

void ReliableChannel::finish() {
  if (wire_) wire_->finish();
  detach();
}

void ReliableChannel::add_watches(std::vector<Watch>& watches) const {
  if (wire_) wire_->add_watches(watches);
}

void ReliableChannel::count(std::uint64_t they_took) {
  if (!can_resume(they_took)) throw Error("it miscounts the messages");
  std::size_t end = 0;
  for (; counted_ < they_took; ++counted_, --uncounted_lines_) end = uncounted_.find('\n', end) + 1;
  uncounted_.erase(0, end);
}

}  // namespace blocks
