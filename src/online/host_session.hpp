// The online session of the host, who owns the lobby and serves the guests and the spectators.
#pragma once

#include "online/feed.hpp"
#include "online/host.hpp"
#include "online/referee.hpp"
#include "online/session.hpp"

namespace blocks {

class HostSession final : public OnlineSession {
 public:
  using SeedSource = std::function<std::uint64_t()>;
  static constexpr int kMaxSpectators = 8;

  // Hosts as the first player of `setup`. Each match gets its seed from `next_seed`.
  HostSession(std::unique_ptr<Host> host, Setup setup, SeedSource next_seed,
              const RoomOptions& room = {});

  void add_watches(std::vector<Watch>& watches) const override;
  bool think() override;
  std::string peer_name() const override { return opponent_ ? name_of(*opponent_) : "the guests"; }
  int spectator_count() const override;
  bool result_confirmed() const override;

  // Returns false for rules that a guest's older copy of the game does not have.
  bool can_offer(const Rules& rules) const;
  void set_rules(const Rules& rules, int rounds);
  const std::vector<int>& bots() const { return bots_; }
  void set_bots(std::vector<int> levels);

 private:
  // A guest or a spectator that has been admitted.
  struct Client {
    Host::Hello hello;
    ReliableChannel channel{};
    Feed feed{};
    // A guest describes its player in its first message.
    std::optional<PlayerSetup> player{};
    std::optional<int> lobby_side{};
    // These two are about the latest match.
    std::optional<int> match_side{};
    bool confirmed_result = false;

    bool is_guest() const { return !hello.watching; }
    bool is_release_2() const { return hello.version < kNewestProtocolVersion; }
  };
  using ClientPtr = std::shared_ptr<Client>;

  void exchange_messages() override;
  Micros network_deadline() const override;
  std::vector<const ReliableChannel*> peers() const override;
  ReliableChannel* match_channel() override { return opponent_ ? &opponent_->channel : nullptr; }
  void on_ready_changed(ActionSet unbound) override;
  void on_player_changed() override { assign_seats(); }
  void on_match_ended() override;
  void give_up(const std::string& reason) override;

  Host::Answer answer_hello(const Host::Hello& hello);
  bool make_place_for(const Host::Hello& hello);
  bool admits_release_2() const;
  void drop(ClientPtr client, const std::string& reason);
  void close(const std::string& reason);
  std::string name_of(const Client& client) const;

  void receive_from(const ClientPtr& client);
  void handle_message(const ClientPtr& client, std::string_view message);
  void handle_lobby_message(Client& client, std::string_view type, std::string_view arguments);
  void send_news();

  bool deserves_seat(const Client& client) const;
  bool can_cancel_crossing_attacks() const;
  void update_seats();
  void assign_seats();
  void start_for_everyone();
  void advance_or_blame();

  std::unique_ptr<Host> host_;
  SeedSource next_seed_;
  std::vector<ClientPtr> clients_;
  std::vector<int> bots_;
  Micros next_news_time_ = 0;

  // The latest match has an opponent if it has two sides, and otherwise a referee.
  std::shared_ptr<Broadcast> broadcast_;
  ClientPtr opponent_;
  std::optional<Referee> referee_;
};

}  // namespace blocks
