// A sitting with a friend: the wait, the lobby, and one match after another. It knows no screen and
// no socket, and it goes on whatever screen is open. docs/online.md has the protocol.
#pragma once

#include "online/guest.hpp"
#include "online/host.hpp"
#include "online/lobby_state.hpp"
#include "online/online_match.hpp"
#include "store/game_library.hpp"

namespace blocks {

class OnlineSession {
 public:
  using Seeds = std::function<std::uint64_t()>;
  OnlineSession(std::unique_ptr<Host> host, Setup setup,
                Seeds seeds);  // the setup's first side is its own
  OnlineSession(std::unique_ptr<Guest> guest,
                const std::optional<PlayerSetup>& self);  // with none, it watches
  OnlineSession(const OnlineSession&) = delete;
  OnlineSession& operator=(const OnlineSession&) = delete;

  std::function<void(LiveMatch&)> on_start;  // to seat a person
  std::function<void(const OnlineResultPtr&)> on_end;

  bool work(Micros now);  // true if there is something new to show, beyond a match's own frames
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;
  void leave();  // which forfeits a match, unless the link is down

  bool hosting() const { return host_ != nullptr; }
  std::optional<int> side() const { return side_; }
  bool connected() const { return partner() != nullptr; }
  bool closed() const { return closed_; }
  const std::string& disconnect_reason() const { return news_; }  // why the partner is gone
  bool link_down() const { return connected() && partner()->in_doubt(now_); }
  Micros silent_for() const { return connected() ? partner()->silent_for(now_) : 0; }
  std::optional<Micros> round_trip() const {
    return connected() ? partner()->round_trip() : std::nullopt;
  }
  int spectators() const { return hosting() ? host_->audience().size() : 0; }

  // ---- The lobby ----

  const std::optional<LobbyState>& lobby() const { return terms_; }  // once the host has told them
  bool ready(int side) const { return side == side_ ? ready_ : terms_ && terms_->ready[side]; }
  void set_ready(bool ready, ActionSet unbound = {});
  void set_handicap(int rows);
  int handicap() const { return self_.handicap; }
  void play_only_once() { once_ = true; }
  void set_rules(const Rules& rules, int rounds);  // only the host

  // ---- The match ----

  const std::shared_ptr<OnlineMatch>& match() const { return match_; }  // null between them
  const OnlineResultPtr& result() const { return result_; }             // of the last
  bool confirmed() const { return confirmed_; }  // the other end has come to the same result

 private:
  ReliableChannel* partner() const { return closed_ ? nullptr : link_->partner(); }
  void talk(ReliableChannel& channel);
  void hear(std::string_view message);
  void hear_as_host(std::string_view word, std::string_view rest);
  void hear_as_guest(std::string_view word, std::string_view rest);
  void tell_terms();
  void start(std::uint64_t seed);
  void end_match(const std::string& trouble);
  void part(const std::string& why);
  std::string partners_name() const;

  std::unique_ptr<Endpoint> link_;
  Host* host_ = nullptr;
  Seeds seeds_;
  std::optional<int> side_;
  PlayerSetup self_;
  std::optional<LobbyState> terms_;
  std::string terms_told_;
  bool introduced_ = false;
  bool ready_ = false;
  bool once_ = false;
  int agreed_to_ = 0;  // the revision that the guest was last ready for

  std::shared_ptr<OnlineMatch> match_;
  OnlineResultPtr result_;
  bool confirmed_ = false;
  bool closed_ = false;
  std::string news_;
  Micros now_ = 0;
  bool changed_ = true;
};

using OnlineSessionPtr = std::shared_ptr<OnlineSession>;

}  // namespace blocks
