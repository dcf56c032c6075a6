#include "online/session.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/notation.hpp"

namespace blocks {

OnlineSession::OnlineSession(std::unique_ptr<Host> host, Setup setup, Seeds seeds)
    : host_(host.get()), seeds_(std::move(seeds)), side_(0), self_(setup.players[0]) {
  link_ = std::move(host);
  setup.online = true;
  setup.players[1] = {};
  terms_ = LobbyState{std::move(setup)};
  host_->make_room = [this] {
    if (!match_ && link_down()) part(partners_name() + " has left");
  };
  if (terms_->message().size() > LineStream::kMaxLineBytes * 3 / 4)
    throw Error("--queue: it is too long to play online");
}

OnlineSession::OnlineSession(std::unique_ptr<Guest> guest, const std::optional<PlayerSetup>& self)
    : link_(std::move(guest)),
      side_(self ? std::optional(1) : std::nullopt),
      self_(self.value_or(PlayerSetup{})) {}

bool OnlineSession::work(Micros now) {
  if (closed_) return false;
  const auto glance = [this] {
    return std::tuple(connected(), link_down(), round_trip(), spectators());
  };
  const auto before = glance();
  now_ = now;
  try {
    if (ReliableChannel* channel = partner()) talk(*channel);
  } catch (const Error& error) {
    partner()->send("broken");
    part(partners_name() + "'s copy of the game is at fault: " + error.what());
  }
  try {
    if (!closed_) link_->work(now);
  } catch (const Error& error) {
    part(error.what());
  }
  if (hosting() && changed_) tell_terms();
  if (ReliableChannel* channel = partner()) channel->flush(now);
  return std::exchange(changed_, false) || (!match_ && glance() != before);
}

// A bot agrees to anything, except to play another bot for ever.
void OnlineSession::talk(ReliableChannel& channel) {
  if (!hosting() && side_ && !std::exchange(introduced_, true)) channel.send(seat_message(self_));
  for (const std::string& message : channel.receive(now_)) {
    hear(message);
    if (!connected()) return;
  }
  if (channel.silent_for(now_) > ReliableChannel::kMaxSilence)
    return part("the link to " + partners_name() + " was down for a minute");
  if (match_) {
    match_->work(channel, now_);
    if (match_->lockstep()->match().over()) return end_match("");
    if (match_->wait_left() <= 0) return part(partners_name() + " kept the match waiting too long");
    if (match_->lockstep()->known() > Lockstep::kLongestMatch)
      return part("a match lasts two hours at most");
  } else if (terms_ && terms_->has_guest) {
    const bool bots_again =
        result_ && (once_ || !terms_->setup.players[1 - side_.value_or(0)].human());
    if (!self_.human() && !bots_again) set_ready(true);
    if (hosting() && terms_->ready[0] && terms_->ready[1]) start(seeds_());
  }
}

void OnlineSession::hear(std::string_view message) {
  const std::string_view word = take_word(message);
  changed_ = changed_ || (word != "keys" && word != "check");
  if (word == "bye") {
    if (match_ && side_)
      match_->lockstep()->forfeit(1 - *side_, match_->lockstep()->match().time());
    return part(partners_name() + " has left");
  }
  if (word == "broken") {
    if (side_)
      return part(partners_name() + "'s copy of the game found a fault in this one's moves");
    if (match_) end_match("it was broken off");
  } else if (word == "seat" || word == "ready" || word == "terms" || word == "start") {
    hosting() ? hear_as_host(word, message) : hear_as_guest(word, message);
  } else if (match_) {
    match_->hear(word, message);
    if (match_->lockstep()->match().over()) end_match("");
    confirmed_ = !match_;
  } else if (word == "done" && result_) {
    if (trimmed(message) != result_->replay.result) throw Error("its game came to another end");
    confirmed_ = true;
  }
}

void OnlineSession::hear_as_host(std::string_view word, std::string_view rest) {
  if (match_) return;  // it crossed the start on its way
  if (word == "seat") {
    if (!terms_->has_guest) result_.reset();
    terms_->seat(1, parse_seat(rest));
    ready_ = false;
    news_.clear();
  } else if (word == "ready") {
    terms_->ready[1] = parse_int(take_word(rest), 0, kMaxInt) == terms_->revision;
    terms_->setup.players[1].unbound = parse_actions(rest);
  }
}

void OnlineSession::hear_as_guest(std::string_view word, std::string_view rest) {
  if (word == "terms") {
    LobbyState terms = LobbyState::parse(rest);
    const PlayerSetup& seated = terms.setup.players[1];
    if (side_ && terms.has_guest && seated.level != self_.level)
      throw Error("it changed the player");
    if (terms.revision != agreed_to_) ready_ = false;
    terms_ = std::move(terms);
  } else if (word == "start") {
    if (!terms_ || (side_ && (match_ || agreed_to_ != terms_->revision)))
      throw Error("it started a match unasked");
    start(parse_unsigned(trimmed(rest), 0, std::numeric_limits<std::uint64_t>::max()));
  }
}

void OnlineSession::tell_terms() {
  const std::string message = terms_->message();
  host_->audience().show_terms(message);
  if (terms_->has_guest && std::exchange(terms_told_, message) != message) partner()->send(message);
}

// A guest who thought better of it a moment too late starts with a pause.
void OnlineSession::start(std::uint64_t seed) {
  Setup setup = terms_->setup;
  setup.seed = seed;
  match_ = std::make_shared<OnlineMatch>(setup, side_, now_);
  match_->pause(!ready_);
  if (match_->live() != nullptr && self_.human() && on_start) on_start(*match_->live());
  ready_ = confirmed_ = false;
  agreed_to_ = 0;
  changed_ = true;
  result_.reset();
  if (!hosting()) return;
  tell_terms();
  const std::string message = "start " + std::to_string(seed);
  partner()->send(message);
  host_->audience().show_match(message, match_->lockstep());
  terms_->revise();
}

// One that is left in its first countdown never was.
void OnlineSession::end_match(const std::string& trouble) {
  const std::shared_ptr<OnlineMatch> match = std::move(match_);
  const Lockstep& lockstep = *match->lockstep();
  const bool over = lockstep.match().over();
  changed_ = true;
  if (hosting()) host_->audience().end_match();
  if (over && side_ && lockstep.match().forfeited() != 1 - *side_) {
    match->send_keys(*partner());
    partner()->send(lockstep.last_word());
  }
  if (lockstep.match().time() < 0) return;
  result_ = std::make_shared<OnlineResult>(
      OnlineResult{lockstep.replay(), side_, std::nullopt, over ? "" : trouble});
  for (int side = 0; side < 2; ++side) {
    if (over && lockstep.match().won_round(side)) result_->winner = side;
  }
  if (on_end) on_end(result_);
}

// A host goes back to waiting.
void OnlineSession::part(const std::string& why) {
  if (match_) end_match(why);
  if (connected()) partner()->flush(now_);
  link_->hang_up();
  news_ = why;
  changed_ = true;
  ready_ = false;
  closed_ = !hosting();
  if (closed_) return;
  terms_->seat(1, {});
  terms_->has_guest = false;
  terms_told_.clear();
}

void OnlineSession::leave() {
  if (closed_) return;
  if (match_ && side_ && !link_down())
    match_->lockstep()->forfeit(*side_, match_->lockstep()->match().time());
  if (match_) end_match(news_ = "you left");
  if (hosting()) host_->audience().send_home();
  if (ReliableChannel* channel = partner()) {
    channel->send("bye");
    channel->finish();
  }
  closed_ = true;
}

void OnlineSession::set_ready(bool ready, ActionSet unbound) {
  if (!side_ || match_ || !connected() || !terms_ || !terms_->has_guest ||
      std::exchange(ready_, ready) == ready)
    return;
  changed_ = true;
  if (hosting()) {
    terms_->ready[0] = ready;
    terms_->setup.players[0].unbound = unbound;
    return;
  }
  if (ready) agreed_to_ = terms_->revision;
  partner()->send(
      joined({"ready", std::to_string(ready ? agreed_to_ : 0), format_actions(unbound)}, " "));
}

void OnlineSession::set_handicap(int rows) {
  if (!side_ || match_ || closed_) return;
  self_.handicap = rows;
  ready_ = false;
  changed_ = true;
  if (hosting()) terms_->seat(0, self_);
  if (!hosting() && introduced_) partner()->send(seat_message(self_));
}

void OnlineSession::set_rules(const Rules& rules, int rounds) {
  if (!hosting() || match_) return;
  Setup& setup = terms_->setup;
  if (std::exchange(setup.rules, &rules) != &rules) {
    setup.level = rules.first_level;
    setup.start = {};
  }
  setup.rounds = rounds;
  terms_->revise();
  ready_ = false;
  changed_ = true;
}

std::string OnlineSession::partners_name() const {
  if (!terms_ || (hosting() && !terms_->has_guest)) return hosting() ? "the guest" : "the host";
  return terms_->setup.name_of(hosting() ? 1 : 0);
}

Micros OnlineSession::deadline() const {
  if (closed_) return kNever;
  return changed_ ? now_ : std::min(link_->deadline(), match_ ? match_->deadline() : kNever);
}

void OnlineSession::add_watches(std::vector<Watch>& watches) const {
  if (!closed_) link_->add_watches(watches);
}

}  // namespace blocks
