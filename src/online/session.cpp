#include "online/session.hpp"

#include <unistd.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace blocks {
namespace {

constexpr const char* kYouLeft = "you left";

}  // namespace

// ---- Updating ----

bool OnlineSession::update(Micros now) {
  if (closed_) return false;
  const auto connection_status = [this] {
    return std::tuple(connected(), link_down(), round_trip(), spectator_count());
  };
  const auto status_before = connection_status();
  now_ = now;
  exchange_messages();

  // A match is redrawn every frame anyway, so a change of status matters only outside a match.
  const bool needs_redraw = changed_ || (!match_ && connection_status() != status_before);
  changed_ = false;
  return needs_redraw;
}

void OnlineSession::advance() {
  if (match_) {
    advance_match();
  } else if (leaving_ != Leaving::No) {
    give_up(kYouLeft);
  } else if (bot_wants_to_play()) {
    set_ready(true);
  }
}

void OnlineSession::advance_match() {
  match_->synchronize(match_channel(), now_);
  if (match_->is_duel() && match_->try_finish_leaving(*match_channel())) {
    give_up(kYouLeft);
  } else if (match_->lockstep()->match().over()) {
    end_match();
  } else if (match_->wait_time_left() <= 0) {
    give_up(peer_name() + " kept the match waiting too long");
  } else if (match_->lockstep()->last_confirmed_time() > Lockstep::kMaxMatchLength) {
    give_up("the match reached the limit of two hours");
  }
}

// A bot that hosts waits until every seat is taken. A bot declines a rematch with only other bots,
// because they would play for ever.
bool OnlineSession::bot_wants_to_play() const {
  if (!self_ || self_->human() || !lobby_) return false;
  const std::vector<PlayerSetup>& players = lobby_->setup.players;
  const bool is_rematch = result_ && result_->side;
  if (!is_rematch) return !hosting() || std::ssize(players) == lobby_->seats;
  const auto is_human = [](const PlayerSetup& player) { return player.human(); };
  return !declines_rematches_ && std::any_of(players.begin(), players.end(), is_human);
}

Micros OnlineSession::deadline() const {
  if (closed_) return kNever;
  if (changed_) return now_;
  return std::min(network_deadline(), match_ ? match_->deadline() : kNever);
}

bool OnlineSession::think() {
  return match_ && match_->live() != nullptr && match_->live()->think();
}

// ---- The state of the links ----

bool OnlineSession::link_down() const {
  const std::vector<const ReliableChannel*> channels = peers();
  const auto is_down = [this](const ReliableChannel* channel) { return channel->link_down(now_); };
  return !channels.empty() && std::all_of(channels.begin(), channels.end(), is_down);
}

Micros OnlineSession::silent_for() const {
  std::optional<Micros> shortest;
  for (const ReliableChannel* channel : peers())
    shortest = std::min(shortest.value_or(kNever), channel->silent_for(now_));
  return shortest.value_or(0);
}

std::optional<Micros> OnlineSession::round_trip() const {
  std::optional<Micros> longest;
  for (const ReliableChannel* channel : peers()) longest = std::max(longest, channel->round_trip());
  return longest;
}

// ---- Starting and ending ----

void OnlineSession::start_match(std::uint64_t seed) {
  Setup setup = lobby_->setup;
  setup.seed = seed;
  match_ = std::make_shared<OnlineMatch>(setup, side_, now_);
  // If the guest withdrew its `ready` while the host's `start` was in transit, it begins paused.
  match_->set_paused(!ready_);
  if (match_->live() != nullptr && self_->human() && on_start) on_start(*match_->live());
  ready_ = false;
  result_.reset();
  changed_ = true;
}

bool OnlineSession::handle_match_message(std::string_view type, std::string_view arguments) {
  if (match_) {
    match_->handle_message(type, arguments);
    // Only the peer's `done` or `forfeit` can end the match here.
    if (!match_->lockstep()->match().over()) return false;
    end_match();
    return true;
  }
  if (type != "done" || !result_) return false;
  if (trimmed(arguments) != result_->replay.result) throw Error("its result differs from yours");
  return true;
}

void OnlineSession::end_match(const std::string& abort_reason) {
  const std::shared_ptr<OnlineMatch> ended = std::exchange(match_, nullptr);
  const Lockstep& lockstep = *ended->lockstep();
  const Match& match = lockstep.match();
  changed_ = true;
  if (ReliableChannel* channel = match_channel()) ended->send_end(*channel);

  // A match abandoned during its opening countdown is not recorded.
  if (match.time() >= 0) {
    result_ = std::make_shared<OnlineResult>(
        match.over() ? OnlineResult{lockstep.replay(), ended->side(), match.round_winner(), ""}
                     : OnlineResult{lockstep.replay(), ended->side(), std::nullopt, abort_reason});
  }
  on_match_ended();
  if (result_ && on_end) on_end(result_);
}

void OnlineSession::hang_up(ReliableChannel& channel) const {
  channel.send("bye");
  channel.flush(now_);
  if (leaving_ != Leaving::No) channel.finish();
  channel.detach();
}

void OnlineSession::leave_match() {
  if (match_ && leaving_ == Leaving::No) start_leaving(Leaving::Match);
}

void OnlineSession::leave() {
  if (closed_) return;
  start_leaving(Leaving::Session);
  wait_until_closed();
}

void OnlineSession::start_leaving(Leaving what) {
  leaving_ = what;
  changed_ = true;
  if (match_ && match_->is_duel()) {
    match_->start_leaving(*match_channel());
  } else {
    give_up(kYouLeft);
  }
}

// The program is about to exit, so the event loop will not call update() again.
void OnlineSession::wait_until_closed() {
  constexpr useconds_t kPollMicroseconds = 2000;
  std::vector<Watch> watches;
  add_watches(watches);
  update(now_);
  // A fake network has no descriptors, and does not run on the real clock.
  if (watches.empty()) return;
  const Micros clock_offset = now_ - clock_now();
  while (!closed_) {
    usleep(kPollMicroseconds);
    update(clock_now() + clock_offset);
  }
}

// ---- The local player's choices in the lobby ----

void OnlineSession::set_ready(bool ready, ActionSet unbound) {
  const bool in_lobby = !match_ && !closed_ && lobby_ && lobby_->has_guest;
  if (!side_ || !in_lobby || ready == ready_) return;
  ready_ = ready;
  changed_ = true;
  on_ready_changed(unbound);
}

void OnlineSession::set_handicap(int rows) {
  if (!self_ || match_ || closed_) return;
  self_->handicap = rows;
  ready_ = false;
  changed_ = true;
  on_player_changed();
}

}  // namespace blocks
