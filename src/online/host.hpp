// The end that waits: it lets in one guest and some spectators, and keeps everyone else cheap.
//
// Callers are heard in the order that they came. Each that is turned away holds the queue for a
// moment, which bounds the rate of guesses, and itself waits a second for its answer. Those that
// have had their turn, or say nothing, make way as soon as there is no room.
#pragma once

#include "online/endpoint.hpp"
#include "online/spectators.hpp"

namespace blocks {

class Host final : public Endpoint {
 public:
  Host(std::unique_ptr<Acceptor> door, std::string code)
      : door_(std::move(door)), code_(std::move(code)) {}

  void work(Micros now) override;
  ReliableChannel* partner() override { return guest_ ? &guest_->channel : nullptr; }
  void hang_up() override { guest_.reset(); }
  Micros deadline() const override;
  void add_watches(std::vector<Watch>& watches) const override;

  Spectators& audience() { return audience_; }
  std::function<void()> make_room;  // another player has the code; it may hang up on this one

 private:
  struct Caller {
    LineStream wire;
    Micros until;           // when it is dropped
    std::string refusal{};  // to be told then
  };

  bool has_room() const;
  bool spare(const Caller& caller) const;
  bool hear(Caller& caller);                                    // true once it is done with
  std::string admit(LineStream& wire, std::string_view hello);  // or else, returns why not
  static void turn_away(Caller& caller);

  std::unique_ptr<Acceptor> door_;
  std::string code_;
  std::vector<Caller> callers_;
  std::optional<Member> guest_;
  Spectators audience_;
  Micros now_ = 0;
  Micros next_hearing_ = 0;
};

}  // namespace blocks
