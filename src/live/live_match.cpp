#include "live/live_match.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "formats/fields.hpp"
#include "formats/playback.hpp"
#include "game/setup.hpp"
#include "live/player.hpp"
#include "term.hpp"

namespace blocks {
namespace {

Match played_out(const Replay& replay, Checkpoints& checkpoints) {
  const bool begun = replay.duration > 0 || !replay.inputs.empty();
  if (!begun) return Match(replay.setup);  // with its countdown still to come
  Playback playback(replay, replay.setup.mode->undo ? &checkpoints : nullptr);
  playback.seek(replay.duration);
  return playback.match();
}

}  // namespace

const Match& Controls::match() const { return live_.match(); }

bool Controls::press(Action action, Stroke stroke) const {
  return live_.press(side_, action, stroke);
}

void Controls::set_unbound(ActionSet actions) const { live_.set_unbound(side_, actions); }

void Controls::set_name(const std::string& name) const { live_.rename(side_, name); }

void Controls::forfeit() const { live_.forfeit(side_); }

LiveMatch::LiveMatch(RecordingPtr recording)
    : recording_(std::move(recording)),
      replay_(recording_->replay),
      journal_(recording_->journal),
      match_(played_out(replay_, checkpoints_)),
      clock_(match_.time()) {
  replay_.result.clear();
  mark_events_seen();
  const Setup& setup = match_.setup();
  for (int side = 0; side < setup.sides(); ++side) {
    seats_.push_back({setup.name_of(side), nullptr});
    if (setup.players[side].human()) continue;
    seat(side, std::make_unique<BotPlayer>(Bot(match_, side, skill_for(setup, side))));
  }
}

const Replay& LiveMatch::replay_with_result() {
  replay_.result = result_of(match_);
  return replay_;
}

std::optional<KeySet> LiveMatch::key_set(int side) const {
  return seats_[side].player ? seats_[side].player->key_set() : std::nullopt;
}

void LiveMatch::start(Micros now) {
  count_in_.reset();
  if (!match_.over()) clock_.start(now);
}

void LiveMatch::count_in(Micros now, Micros length) {
  constexpr int kBeats = 3;
  if (length < kBeats || match_.countdown() > 0 || match_.round_over()) return start(now);
  count_in_ = {.count = kBeats, .beat = length / kBeats, .next = now + length / kBeats};
}

Micros LiveMatch::deadline() const {
  constexpr Ms kBetweenLooks = 4;
  if (count_in_) return count_in_->next;
  return clock_.when(held_up() ? match_.time() + kBetweenLooks : next_turn());
}

void LiveMatch::stop() {
  clock_.stop();
  count_in_.reset();
  unsaved_ = true;
  for (const Seat& seat : seats_) {
    if (seat.player) seat.player->pause();
  }
}

void LiveMatch::update(Micros now) {
  constexpr Ms kLongestStep = 250;
  while (count_in_ && now >= count_in_->next) {
    if (--count_in_->count == 0) {
      start(count_in_->next);
    } else {
      count_in_->next += count_in_->beat;
    }
  }
  if (!clock_.running()) return;
  clock_.update(now);
  // A clock that has been sped up waits for players who cannot think so fast.
  const bool far_ahead = clock_.time() > match_.time() + kLongestStep;
  if (far_ahead && clock_.sped_up()) clock_.set(match_.time() + kLongestStep);
  if (clock_.time() > limit_) clock_.set(limit_);
  advance_to(clock_.time());
  if (held_up()) clock_.set(match_.time());
}

void LiveMatch::add_watches(std::vector<Watch>& watches) const {
  for (const Seat& seat : seats_) {
    const auto watch = seat.player && running() ? seat.player->watch() : std::nullopt;
    if (watch) watches.push_back(*watch);
  }
}

void LiveMatch::key(const Keystroke& key) {
  if (count_in_ && key.action() && key.motion == Motion::Press) start(key.time);
  for (int side = 0; side < match_.sides() && clock_.running(); ++side) {
    if (seats_[side].player) seats_[side].player->key(key, {*this, side});
  }
}

bool LiveMatch::think() {
  bool more = false;
  for (const Seat& seat : seats_) more = (seat.player && seat.player->think()) || more;
  return more;
}

// Stops at every frame and at every player's moment, so that each key has its own time.
void LiveMatch::advance_to(Ms time) {
  do {
    if (!held_up()) match_.advance_to(std::min(next_turn(), time));
    replay_.duration = std::max(match_.time(), 0);
    replay_.result.clear();
    follow_up();
    for (int side = 0; side < match_.sides(); ++side) {
      if (seats_[side].player) seats_[side].player->play({*this, side});
    }
  } while (match_.time() < time && !match_.over() && !held_up());
}

bool LiveMatch::press(int side, Action action, Stroke stroke) {
  const std::vector<Input>& inputs = replay_.inputs;
  const bool too_many = limit_ != kNoTime && inputs.size() >= kMaxKeysASecond &&
                        inputs[inputs.size() - kMaxKeysASecond].time > match_.time() - 1000;
  if (too_many || !enter({match_.time(), static_cast<std::uint8_t>(side), action, stroke}))
    return false;
  if (observer_ != nullptr) observer_->on_action(side, action);
  follow_up();
  return true;
}

bool LiveMatch::enter(const Input& input) {
  if (match_.over() || !match_.apply(input)) return false;
  replay_.inputs.push_back(input);
  replay_.result.clear();
  return true;
}

// It goes into the header, so a replay judges the whole game by the keys that it ended with.
void LiveMatch::set_unbound(int side, ActionSet unbound) {
  if (match_.setup().players[side].unbound == unbound) return;
  match_.set_unbound(side, unbound);
  replay_.setup.players[side].unbound = unbound;
  journal_.rewrite_at_next_save();
}

void LiveMatch::rename(int side, const std::string& name) {
  if (match_.setup().players[side].name == name) return;
  match_.rename(side, name);
  seats_[side].name = replay_.setup.players[side].name = name;
  journal_.rewrite_at_next_save();
}

void LiveMatch::forfeit(int side) {
  enter({.time = match_.time(),
         .side = static_cast<std::uint8_t>(side),
         .kind = Input::Kind::Forfeit});
  follow_up();
}

std::string LiveMatch::forfeit_reason() const {
  const std::optional<int> side = match_.forfeited();
  return side && seats_[*side].player ? seats_[*side].player->forfeit_reason() : "";
}

void LiveMatch::run(int pieces) {
  constexpr useconds_t kNap = 200;
  while (!match_.over() && match_.total().pieces < pieces) {
    if (held_up() && !think()) usleep(kNap);
    advance_to(next_turn());
  }
}

void LiveMatch::undo() {
  const int pieces = match_.total().pieces;
  go_back_to(pieces);
  if (pieces == 0) return;
  Playback playback(replay_, &checkpoints_);
  playback.seek_piece(pieces - 1);
  const auto from = replay_.inputs.begin() + static_cast<std::ptrdiff_t>(playback.inputs_done());
  undone_.push_back({{from, replay_.inputs.end()}, match_.time()});
  go_back_to(pieces - 1);
}

// The piece comes in at the same moment as it did, so its inputs can keep their times.
void LiveMatch::redo() {
  if (undone_.empty()) return;
  const int pieces = match_.total().pieces;
  go_back_to(pieces);
  replay_.inputs.insert(replay_.inputs.end(), undone_.back().inputs.begin(),
                        undone_.back().inputs.end());
  replay_.duration = undone_.back().locked;
  undone_.pop_back();
  go_back_to(pieces + 1);
}

// To the moment when so many had locked, forgetting all that came after.
void LiveMatch::go_back_to(int pieces) {
  Playback playback(replay_, &checkpoints_);
  playback.seek_piece(pieces);
  match_ = playback.match();
  replay_.inputs.resize(playback.inputs_done());
  replay_.inherited = std::min(replay_.inherited, replay_.inputs.size());
  replay_.duration = match_.time();
  replay_.result.clear();
  checkpoints_.drop_after(match_, replay_.inputs.size());
  journal_.rewound_to(replay_.inputs.size());
  clock_.set(match_.time());
  mark_events_seen();
  stop();
}

void LiveMatch::run_ahead() {
  match_.run_ahead();
  seat(1, nullptr);
}

void LiveMatch::follow(const Match& settled, int side) {
  match_.follow(settled, side);
  while (!match_.round_over() &&
         enter({.time = match_.time(), .kind = Input::Kind::GarbageArrival}))
    continue;
  follow_up();
}

void LiveMatch::save() {
  if (std::exchange(unsaved_, false) && !name().empty()) journal_.save(replay_);
}

Ms LiveMatch::next_turn() const {
  Ms next = match_.next_frame();
  for (const Seat& seat : seats_) {
    if (seat.player) next = std::min(next, seat.player->due());
  }
  return std::max(next, match_.time());
}

// Among bots, game time waits for one that is late, so that a slow machine changes nothing.
bool LiveMatch::held_up() const {
  const auto late = [](const Seat& seat) { return seat.player && seat.player->is_late(); };
  return !match_.setup().players[0].human() && std::any_of(seats_.begin(), seats_.end(), late);
}

void LiveMatch::follow_up() {
  if (std::exchange(seen_round_, match_.round()) != match_.round()) seen_events_ = {};
  for (int side = 0; side < match_.sides(); ++side) {
    const EventLog& log = match_.game(side).events();
    for (const Event& event : log.since(std::exchange(seen_events_[side], log.count()))) {
      if (event.as<Locked>() != nullptr) {
        unsaved_ = true;
        undone_.clear();
      }
      if (seats_[side].player) seats_[side].player->on_event(event, match_.time());
      if (observer_ != nullptr) observer_->on_event(side, event);
    }
  }
  if (match_.over()) {
    clock_.stop();
    for (const Seat& seat : seats_) {
      if (seat.player) seat.player->match_ended();
    }
  }
  if (match_.setup().mode->undo) checkpoints_.offer(match_, replay_.inputs.size());
}

void LiveMatch::mark_events_seen() {
  seen_round_ = match_.round();
  for (int side = 0; side < match_.sides(); ++side)
    seen_events_[side] = match_.game(side).events().count();
}

std::uint64_t fresh_seed() {
  constexpr int kSeeds = 1'000'000'000;  // short enough to read off the results and type in again
  static Random random((std::uint64_t{1} << 40) * getpid() +
                       (std::uint64_t{1} << 20) * std::time(nullptr) + clock_now());
  return random.below(kSeeds);
}

Setup with_new_seed(Setup setup, std::optional<std::uint64_t> fixed) {
  setup.rules = &current_version_of(*setup.rules);
  setup.seed = fixed ? *fixed : fresh_seed();
  return with_queue_dealt(setup);
}

}  // namespace blocks
