// The end that calls: it dials, gives the code, and dials again whenever the link fails.
#pragma once

#include "online/endpoint.hpp"

namespace blocks {

class Guest final : public Endpoint {
 public:
  struct Call {
    std::function<StreamPtr(bool first)> dial;
    std::string whom;  // for messages
    std::string code;
    std::string token;  // by which the host knows it again
    bool watching = false;
    Micros patience = 20 * kSecond;  // with the first call
  };
  explicit Guest(Call call) : call_(std::move(call)) {}

  void work(Micros now) override;
  ReliableChannel* partner() override { return welcomed_ ? &channel_ : nullptr; }
  void hang_up() override { channel_.detach(); }
  Micros deadline() const override {
    return calling_ || !channel_.attached() ? next_look_ : channel_.deadline();
  }
  void add_watches(std::vector<Watch>& watches) const override;

 private:
  void hear_answer(LineStream wire, std::string_view line, Micros now);
  [[noreturn]] void give_up(const std::string& why) const;

  Call call_;
  ReliableChannel channel_;
  std::optional<LineStream> calling_;
  Micros next_call_ = 0;
  Micros next_look_ = 0;
  bool welcomed_ = false;
};

}  // namespace blocks
