// The online session of a guest or a spectator, whose only peer is the host.
#pragma once

#include "online/guest.hpp"
#include "online/session.hpp"

namespace blocks {

class GuestSession final : public OnlineSession {
 public:
  // Joins as the player `self`, or as a spectator if `self` is empty.
  GuestSession(std::unique_ptr<Guest> guest, const std::optional<PlayerSetup>& self);

  void add_watches(std::vector<Watch>& watches) const override;
  std::string peer_name() const override;
  bool result_confirmed() const override { return result_confirmed_; }

 private:
  void exchange_messages() override;
  Micros network_deadline() const override { return guest_->deadline(); }
  std::vector<const ReliableChannel*> peers() const override;
  ReliableChannel* match_channel() override { return &guest_->channel(); }
  void on_ready_changed(ActionSet unbound) override;
  void on_player_changed() override;
  void give_up(const std::string& reason) override;

  void receive_from_host();
  void handle_message(std::string_view message);
  void handle_terms(std::string_view arguments);
  void handle_start(std::string_view arguments);
  void handle_broken(std::string_view arguments);

  std::unique_ptr<Guest> guest_;
  bool seat_message_sent_ = false;
  // This is the LobbyState::offer() that the guest was last ready for, or empty for none.
  std::string accepted_offer_;
  bool result_confirmed_ = false;
};

}  // namespace blocks
