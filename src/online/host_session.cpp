#include "online/host_session.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks {
namespace {

// Release 2 has only the engine's own rule sets.
bool release_2_has(const Rules& rules) { return find_row(rule_sets(), rules.name) != nullptr; }

// Returns the bots, with names that do not change as people come and go.
std::vector<PlayerSetup> named_bots(const std::vector<int>& levels) {
  Setup only_bots;
  for (const int level : levels) only_bots.players.push_back(PlayerSetup::bot(level));
  std::vector<PlayerSetup> bots = only_bots.players;
  for (int i = 0; i < only_bots.sides(); ++i) bots[i].name = only_bots.name_of(i);
  return bots;
}

}  // namespace

HostSession::HostSession(std::unique_ptr<Host> host, Setup setup, SeedSource next_seed,
                         const RoomOptions& room)
    : OnlineSession(setup.players[kHostSide]),
      host_(std::move(host)),
      next_seed_(std::move(next_seed)),
      bots_(room.bots) {
  side_ = kHostSide;
  setup.online = true;
  lobby_ = LobbyState{.setup = std::move(setup), .revision = 0, .seats = room.seats};
  assign_seats();
  host_->on_hello = [this](const Host::Hello& hello) { return answer_hello(hello); };
  // The message must still fit on a line once the guests' details are added.
  constexpr std::size_t kMaxBytesPerSeat = 320;
  if (lobby_->message().size() + room.seats * kMaxBytesPerSeat > LineLimits{}.line_bytes)
    throw Error("--queue: it is too long to play online");
}

// ---- Updating ----

void HostSession::exchange_messages() {
  // The list is copied, because a client may be dropped from it.
  for (const ClientPtr& client : std::vector(clients_)) receive_from(client);
  advance_or_blame();
  if (closed_) return;
  host_->update(now_);
  update_seats();
  if (!match_ && lobby_->ready_count() == lobby_->setup.sides()) start_for_everyone();
  if (changed_ || now_ >= next_news_time_) send_news();
  for (const ClientPtr& client : clients_) client->channel.flush(now_);
}

// A foul in a match of more than two costs only the guest who made it.
void HostSession::advance_or_blame() {
  try {
    if (referee_) {
      match_->update(now_);
      broadcast_->host_time = match_->displayed_match().time();
      const bool cut_off = peers().size() > 1 && link_down();
      referee_->update(broadcast_->host_time, cut_off, now_);
    }
    advance();
  } catch (const Error& error) {
    const auto* foul = dynamic_cast<const Foul*>(&error);
    const auto culprit = std::find_if(clients_.begin(), clients_.end(), [&](const ClientPtr& each) {
      return foul != nullptr && each->match_side == foul->side;
    });
    if (culprit == clients_.end()) {
      give_up(caused_error(peer_name(), error));
    } else {
      drop(*culprit, caused_error(name_of(**culprit), error));
    }
  }
}

void HostSession::send_news() {
  next_news_time_ = now_ + Lockstep::kBatchInterval;
  for (const ClientPtr& client : clients_) {
    if (client->is_guest() && !client->player) continue;
    if (changed_) client->feed.set_lobby_message(lobby_->message(client->lobby_side));
    client->feed.send_news(client->channel, broadcast_);
  }
}

Micros HostSession::network_deadline() const {
  Micros earliest = host_->deadline();
  for (const ClientPtr& client : clients_) {
    earliest = std::min(earliest, client->channel.deadline());
    if (broadcast_ && client != opponent_) earliest = std::min(earliest, next_news_time_);
  }
  return earliest;
}

void HostSession::add_watches(std::vector<Watch>& watches) const {
  if (closed_) return;
  host_->add_watches(watches);
  for (const ClientPtr& client : clients_) client->channel.add_watches(watches);
}

bool HostSession::think() { return OnlineSession::think() || (referee_ && referee_->think()); }

// ---- The clients ----

// Release 2 has no error message for a match that is too new for it. So it is refused in version 2
// of the protocol, which makes it tell its player that the versions differ.
Host::Answer HostSession::answer_hello(const Host::Hello& hello) {
  for (const ClientPtr& client : clients_) {
    if (client->hello.token == hello.token && client->hello.watching == hello.watching)
      return {&client->channel};
  }
  if (!hello.is_new) return Host::refusal("gone");
  const auto client = std::make_shared<Client>(Client{hello});
  const bool too_old = client->is_release_2() && !admits_release_2();
  if (too_old) return Host::refusal("version", kNewestProtocolVersion);
  if (!make_place_for(hello)) return Host::refusal(lobby_->is_room() ? "full room" : "full");
  clients_.push_back(client);
  changed_ = true;
  return {&client->channel};
}

bool HostSession::admits_release_2() const {
  const bool can_read_match = !match_ || !match_->displayed_match().setup().crossing_cancels;
  return !lobby_->is_room() && release_2_has(*lobby_->setup.rules) && can_read_match;
}

// When there is no other place, a newcomer replaces a spectator who has lost its connection, or a
// guest whose link is down between matches.
bool HostSession::make_place_for(const Host::Hello& hello) {
  const int guests = static_cast<int>(clients_.size()) - spectator_count();
  if (hello.watching ? spectator_count() < kMaxSpectators : 1 + guests < lobby_->seats) return true;
  const auto vanished = std::find_if(clients_.begin(), clients_.end(), [&](const ClientPtr& each) {
    if (each->hello.watching != hello.watching) return false;
    return hello.watching ? !each->channel.attached() : !match_ && each->channel.link_down(now_);
  });
  if (vanished == clients_.end()) return false;
  drop(*vanished, has_left(name_of(**vanished)));
  return true;
}

// The pointer is taken by value, because the caller's may be the one that is erased.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void HostSession::drop(ClientPtr client, const std::string& reason) {
  if (client == opponent_) {
    if (match_) end_match(reason);
    opponent_.reset();
  } else if (match_ && client->match_side) {
    match_->lockstep()->remove(*client->match_side);
  }
  hang_up(client->channel);
  std::erase(clients_, client);
  if (!client->is_guest()) return;
  disconnect_reason_ = reason;
  changed_ = true;
  if (client->lobby_side) assign_seats();
}

void HostSession::give_up(const std::string& reason) {
  if (opponent_) drop(opponent_, reason);
  if (match_) end_match(reason);
  if (leaving_ == Leaving::Session) close(reason);
  leaving_ = Leaving::No;
}

// Everyone is sent the end of the match before the host waits for any one of them.
void HostSession::close(const std::string& reason) {
  send_news();
  for (const ClientPtr& client : clients_) {
    client->channel.send("bye");
    client->channel.flush(now_);
  }
  for (const ClientPtr& client : clients_) {
    if (client->is_guest() && !client->channel.link_down(now_)) client->channel.finish();
  }
  clients_.clear();
  disconnect_reason_ = reason;
  closed_ = true;
}

// During a match, a guest who came too late to play is not a peer.
std::vector<const ReliableChannel*> HostSession::peers() const {
  std::vector<const ReliableChannel*> channels;
  for (const ClientPtr& client : clients_) {
    if (match_ ? client->match_side.has_value() : client->is_guest())
      channels.push_back(&client->channel);
  }
  return channels;
}

int HostSession::spectator_count() const {
  const auto is_spectator = [](const ClientPtr& client) { return !client->is_guest(); };
  return static_cast<int>(std::count_if(clients_.begin(), clients_.end(), is_spectator));
}

bool HostSession::result_confirmed() const {
  return result_ && std::all_of(clients_.begin(), clients_.end(), [](const ClientPtr& client) {
           return !client->match_side || client->confirmed_result;
         });
}

std::string HostSession::name_of(const Client& client) const {
  if (client.lobby_side) return lobby_->setup.name_of(*client.lobby_side);
  return client.player ? client.player->name : "the guest";
}

// ---- Messages ----

void HostSession::receive_from(const ClientPtr& client) {
  try {
    for (const std::string& message : client->channel.receive(now_)) {
      handle_message(client, message);
      if (std::find(clients_.begin(), clients_.end(), client) == clients_.end()) return;
    }
    if (client->channel.silent_for(now_) > ReliableChannel::kMaxSilence)
      drop(client, was_lost(name_of(*client)));
  } catch (const Error& error) {
    drop(client, caused_error(name_of(*client), error));
  }
}

// The only message that a spectator may send is `bye`.
void HostSession::handle_message(const ClientPtr& client, std::string_view message) {
  std::string_view arguments = message;
  const std::string_view type = take_word(arguments);
  if (type != "keys" && type != "check") changed_ = true;
  if (type == "bye" || !client->is_guest()) {
    drop(client, has_left(name_of(*client)));
  } else if (type == "seat" || type == "ready") {
    handle_lobby_message(*client, type, arguments);
  } else if (type == "broken") {
    // A larger match goes on regardless, and the guest's `bye` follows if it is leaving.
    if (client != opponent_) return;
    if (match_) match_->handle_message(type, arguments);
    drop(client, has_left(name_of(*client)));
  } else if (client->match_side && referee_) {
    if (type != "keys") throw Error("it sent the unexpected message " + in_quotes(type));
    match_->lockstep()->add_batch(arguments, client->match_side);
  } else if (client->match_side && handle_match_message(type, arguments)) {
    client->confirmed_result = true;
  }
}

void HostSession::handle_lobby_message(Client& client, std::string_view type,
                                       std::string_view arguments) {
  // The guest sent this message before it learned that the match had started.
  if (match_ && client.match_side) return;
  if (type == "seat") {
    if (!lobby_->has_guest && !client.player) result_.reset();
    client.player = parse_seat_message(arguments);
    disconnect_reason_.clear();
    assign_seats();
  } else if (const std::optional<int> side = client.lobby_side) {
    const int revision = parse_int(take_word(arguments), 0, kMaxInt);
    lobby_->ready[*side] = revision == lobby_->revision;
    lobby_->setup.players[*side].unbound = parse_actions(arguments);
  }
}

// ---- The lobby ----

// A silent guest must not keep a room from starting its next match, so it has no seat until it is
// heard again.
bool HostSession::deserves_seat(const Client& client) const {
  constexpr Micros kMaxSilenceInRoom = 5 * kSecond;
  const bool away = lobby_->is_room() && client.channel.silent_for(now_) > kMaxSilenceInRoom;
  return client.player && !away;
}

bool HostSession::can_cancel_crossing_attacks() const {
  const auto is_release_2 = [](const ClientPtr& client) { return client->is_release_2(); };
  return lobby_->has_guest && std::none_of(clients_.begin(), clients_.end(), is_release_2);
}

void HostSession::update_seats() {
  const auto must_move = [this](const ClientPtr& client) {
    return deserves_seat(*client) != client->lobby_side.has_value();
  };
  if (std::any_of(clients_.begin(), clients_.end(), must_move) ||
      can_cancel_crossing_attacks() != lobby_->setup.crossing_cancels)
    assign_seats();
}

// The guests are seated in the order of their arrival, and bots get the seats that are left.
void HostSession::assign_seats() {
  std::vector<PlayerSetup> players = {*self_};
  for (const ClientPtr& client : clients_) {
    client->lobby_side.reset();
    if (!deserves_seat(*client)) continue;
    client->lobby_side = static_cast<int>(players.size());
    players.push_back(*client->player);
  }
  lobby_->has_guest = players.size() > 1;
  if (!lobby_->has_guest) players.emplace_back();
  const std::vector<PlayerSetup> bots = named_bots(bots_);
  lobby_->bots = static_cast<int>(std::min(bots.size(), lobby_->seats - players.size()));
  players.insert(players.end(), bots.begin(), bots.begin() + lobby_->bots);
  lobby_->set_players(players);
  lobby_->setup.crossing_cancels = can_cancel_crossing_attacks();
  ready_ = false;
  changed_ = true;
}

void HostSession::on_ready_changed(ActionSet unbound) {
  lobby_->ready[kHostSide] = ready_;
  lobby_->setup.players[kHostSide].unbound = unbound;
}

bool HostSession::can_offer(const Rules& rules) const {
  return release_2_has(rules) ||
         std::none_of(clients_.begin(), clients_.end(),
                      [](const auto& each) { return each->is_guest() && each->is_release_2(); });
}

void HostSession::set_rules(const Rules& rules, int rounds) {
  if (match_) return;
  Setup& setup = lobby_->setup;
  if (setup.rules != &rules) {
    // The level and the starting position were chosen for the previous rules.
    setup.rules = &rules;
    setup.level = rules.first_level;
    setup.start = {};
  }
  setup.rounds = rounds;
  assign_seats();
}

void HostSession::set_bots(std::vector<int> levels) {
  if (match_) return;
  bots_ = std::move(levels);
  assign_seats();
}

// ---- Starting and ending a match ----

void HostSession::start_for_everyone() {
  start_match(next_seed_());
  broadcast_ = std::make_shared<Broadcast>(Broadcast{*lobby_, match_->lockstep()});
  opponent_.reset();
  if (!match_->is_duel()) referee_.emplace(match_->lockstep(), lobby_->bots);
  for (const ClientPtr& client : clients_) {
    client->match_side = client->lobby_side;
    client->confirmed_result = false;
    if (!client->match_side) continue;
    client->feed.start_match(client->channel, broadcast_, client->match_side);
    if (match_->is_duel()) opponent_ = client;
  }
  disconnect_reason_.clear();
  lobby_->next_revision();
}

void HostSession::on_match_ended() {
  broadcast_->ended = true;
  referee_.reset();
  if (result_ && result_->winner) ++lobby_->tally[result_->replay.setup.name_of(*result_->winner)];
}

}  // namespace blocks
