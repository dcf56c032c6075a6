#include "live/live_match.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "game/draw_rate.hpp"
#include "game/targeting.hpp"

namespace blocks {
namespace {

// A replay that has not begun gives a new match, whose countdown is still to come.
Match match_at_end_of(const Replay& replay, Checkpoints& checkpoints) {
  const bool begun = replay.duration > 0 || !replay.inputs.empty();
  if (!begun) return Match(replay.setup);
  Playback playback(replay, replay.setup.mode->undo ? &checkpoints : nullptr);
  playback.seek(replay.duration);
  return playback.match();
}

}  // namespace

// ---- Players ----

const Match& SideControls::match() const { return live_.match(); }

bool SideControls::press(Action action, Stroke stroke) const {
  return live_.press(side_, action, stroke);
}

void SideControls::set_unbound(ActionSet actions) const { live_.set_unbound(side_, actions); }

void SideControls::set_name(const std::string& name) const { live_.rename_player(side_, name); }

void SideControls::forfeit() const { live_.forfeit(side_); }

LiveMatch::LiveMatch(RecordingPtr recording)
    : recording_(std::move(recording)),
      replay_(recording_->replay),
      journal_(recording_->journal),
      match_(match_at_end_of(replay_, checkpoints_)),
      players_(match_.sides()),
      clock_(match_.time()) {
  replay_.result.clear();
  mark_events_seen();
  const Setup& setup = match_.setup();
  for (int side = 0; side < setup.sides(); ++side) {
    if (setup.players[side].human()) continue;
    set_player(side, std::make_unique<BotPlayer>(Bot(match_, side, skill_for(setup, side))));
  }
}

std::optional<KeySet> LiveMatch::key_set(int side) const {
  return players_[side] ? players_[side]->key_set() : std::nullopt;
}

// ---- Playing in real time ----

void LiveMatch::start(Micros now) {
  count_in_.reset();
  if (!match_.over()) clock_.start(now);
}

void LiveMatch::start_count_in(Micros now, Micros length) {
  constexpr int kBeats = 3;
  const Micros beat_length = length / kBeats;
  const bool piece_in_play =
      online_ ? match_.is_playing(0) : match_.countdown() == 0 && !match_.round_over();
  if (beat_length > 0 && piece_in_play) {
    count_in_ = {.number = kBeats, .beat_length = beat_length, .next_beat = now + beat_length};
  } else {
    start(now);
  }
}

void LiveMatch::stop() {
  clock_.stop();
  count_in_.reset();
  needs_save_ = true;
  for (const auto& player : players_) {
    if (player) player->pause();
  }
}

void LiveMatch::update(Micros now) {
  update_count_in(now);
  if (!clock_.running()) return;
  clock_.update(now);
  // At a high speed the bots may not keep up, so the clock is held to a short lead over the match.
  constexpr Ms kMaxClockLead = 250;
  const Ms max_time = match_.time() + kMaxClockLead;
  if (clock_.sped_up() && clock_.time() > max_time) clock_.set(max_time);
  if (clock_.time() > clock_limit_) clock_.set(clock_limit_);
  throw_if_player_failed_to_start();
  advance_to(clock_.time());
  if (waiting_for_bot()) clock_.set(match_.time());
}

void LiveMatch::update_count_in(Micros now) {
  while (count_in_ && now >= count_in_->next_beat) {
    --count_in_->number;
    if (count_in_->number == 0) {
      start(count_in_->next_beat);
    } else {
      count_in_->next_beat += count_in_->beat_length;
    }
  }
}

Micros LiveMatch::deadline() const {
  constexpr Ms kBotPollInterval = 4;
  if (count_in_) return count_in_->next_beat;
  return clock_.real_time_of(waiting_for_bot() ? match_.time() + kBotPollInterval
                                               : next_wake_time());
}

// Under rules with buttons the loop sleeps through every second frame, unless that frame is the
// first to see a key. advance_to() still runs each frame, and each bot's move, at its exact time.
Ms LiveMatch::next_wake_time() const {
  if (match_.game().nes() == nullptr) return next_step_time();
  for (int side = 0; side < match_.sides(); ++side) {
    if (key_set(side) && match_.game(side).nes()->pad().has_backlog())
      return match_.next_frame_time();
  }
  return next_draw_time(match_, shift_frame_);
}

void LiveMatch::add_watches(std::vector<Watch>& watches) const {
  if (!running()) return;
  for (const auto& player : players_) {
    if (!player) continue;
    if (const std::optional<Watch> watch = player->watch()) watches.push_back(*watch);
  }
}

void LiveMatch::handle_key(const Keystroke& key) {
  if (count_in_ && key.action() && key.type == KeyEventType::Press) start(key.time);
  for (int side = 0; side < match_.sides() && clock_.running(); ++side) {
    if (players_[side]) players_[side]->on_key(key, SideControls(*this, side));
  }
}

bool LiveMatch::think() {
  bool more_to_do = false;
  for (const auto& player : players_) {
    if (player && player->think()) more_to_do = true;
  }
  return more_to_do;
}

// ---- Playing in game time ----

// The match advances in steps, to each frame and to each time at which a player wants to act. So
// every input is recorded at its exact time, however seldom this is called.
void LiveMatch::advance_to(Ms time) {
  do {
    if (!waiting_for_bot()) match_.advance_to(std::min(next_step_time(), time));
    replay_.duration = std::max(match_.time(), 0);
    replay_.result.clear();
    after_step();
    for (int side = 0; side < match_.sides(); ++side) {
      if (players_[side]) players_[side]->play(SideControls(*this, side));
    }
  } while (match_.time() < time && !match_.over() && !waiting_for_bot());
}

Ms LiveMatch::next_step_time() const {
  Ms next = match_.next_frame_time();
  for (const auto& player : players_) {
    if (player) next = std::min(next, player->next_action_time());
  }
  return std::max(next, match_.time());
}

// In a match between bots, game time waits for a late bot, so that a slow machine does not change
// the game. A person is never made to wait.
bool LiveMatch::waiting_for_bot() const {
  if (match_.setup().players[0].human()) return false;
  return std::any_of(players_.begin(), players_.end(),
                     [](const auto& player) { return player && player->is_late(); });
}

bool LiveMatch::press(int side, Action action, Stroke stroke) {
  if (online_ && over_key_rate_limit()) return false;
  if (!apply_and_record({match_.time(), static_cast<std::uint8_t>(side), action, stroke}))
    return false;
  const Game& game = match_.game(side);
  if (game.nes() == nullptr && observer_ != nullptr) observer_->on_action(side, action);
  const bool is_shift = action == Action::Left || action == Action::Right;
  if (is_shift && stroke == Stroke::ButtonDown && key_set(side))
    shift_frame_ = game.last_frame_at(game.time()) + 1;
  after_step();
  return true;
}

// Online, keys beyond this rate are dropped, so that they cannot flood the connection.
bool LiveMatch::over_key_rate_limit() const {
  constexpr std::size_t kMaxKeysPerSecond = 250;
  constexpr Ms kOneSecond = 1000;
  const std::vector<Input>& inputs = replay_.inputs;
  if (inputs.size() < kMaxKeysPerSecond) return false;
  return inputs[inputs.size() - kMaxKeysPerSecond].time > match_.time() - kOneSecond;
}

// Returns false if the input had no effect.
bool LiveMatch::apply_and_record(const Input& input) {
  if (match_.over() || !match_.apply(input)) return false;
  replay_.inputs.push_back(input);
  replay_.result.clear();
  return true;
}

// Applies and records an input other than a key, at the present time.
bool LiveMatch::apply_now(int side, Input::Kind kind, int value) {
  return apply_and_record({.time = match_.time(),
                           .side = static_cast<std::uint8_t>(side),
                           .kind = kind,
                           .value = static_cast<std::uint8_t>(value)});
}

// The unbound actions are stored in the replay's header. So a replay judges the finesse of the
// whole game by the bindings that the game ended with.
void LiveMatch::set_unbound(int side, ActionSet unbound) {
  if (match_.setup().players[side].unbound == unbound) return;
  match_.set_unbound(side, unbound);
  replay_.setup.players[side].unbound = unbound;
  journal_.rewrite_at_next_save();
}

void LiveMatch::rename_player(int side, const std::string& name) {
  if (match_.setup().players[side].name == name) return;
  match_.set_name(side, name);
  replay_.setup.players[side].name = name;
  journal_.rewrite_at_next_save();
}

void LiveMatch::forfeit(int side) {
  apply_now(side, Input::Kind::Forfeit);
  after_step();
}

bool LiveMatch::step_targeting(int side) {
  if (match_.sides() <= 2 || (online_ && over_key_rate_limit())) return false;
  const Targeting next = next_targeting(match_.targeting(side));
  const bool applied = apply_now(side, Input::Kind::Targeting, static_cast<int>(next));
  after_step();
  return applied;
}

void LiveMatch::send_practice_garbage(int rows) {
  if (match_.game().incoming().rows() >= kRows) return;
  apply_now(0, Input::Kind::PracticeGarbage, rows);
  after_step();
}

std::string LiveMatch::forfeit_reason() const {
  const std::optional<int> side = match_.forfeited_side();
  if (!side || !players_[*side]) return "";
  return players_[*side]->forfeit_reason();
}

// The game gets no result. It is left to be resumed only if a key has been pressed in it.
void LiveMatch::throw_if_player_failed_to_start() {
  for (const auto& player : players_) {
    const std::string failure = player ? player->start_failure() : "";
    if (failure.empty()) continue;
    if (has_journal() && !replay_.was_played()) journal_.discard();
    throw Error(failure);
  }
}

void LiveMatch::run_headless(int max_pieces) {
  constexpr useconds_t kPollMicroseconds = 200;
  while (!match_.over() && match_.total().pieces < max_pieces) {
    if (waiting_for_bot() && !think()) usleep(kPollMicroseconds);
    throw_if_player_failed_to_start();
    advance_to(next_step_time());
  }
}

// ---- Events ----

// This runs after every change to the match, whether by time or by an input.
void LiveMatch::after_step() {
  if (match_.round() != seen_round_) {
    seen_round_ = match_.round();
    seen_events_ = {};
    seen_pieces_ = {};
  }
  for (int side = 0; side < match_.sides(); ++side) {
    if (match_.game(side).nes() != nullptr) dispatch_nes_moves(side);
    dispatch_new_events(side);
  }
  if (match_.sides() > 2) update_targets();
  if (match_.over()) {
    clock_.stop();
    for (const auto& player : players_) {
      if (player) player->match_ended();
    }
  }
  if (match_.setup().mode->undo) checkpoints_.save_if_due(match_, replay_.inputs.size());
}

void LiveMatch::update_targets() {
  for (int side = 0; side < match_.sides() && !match_.round_over(); ++side) {
    if (!players_[side]) continue;
    const int target = choose_target(match_, side);
    if (target != match_.target(side))
      apply_now(side, Input::Kind::Target, match_.setup().steps_between(side, target));
  }
}

void LiveMatch::dispatch_nes_moves(int side) {
  const Engine& engine = match_.game(side).engine();
  const Piece& piece = engine.piece();
  const std::optional<Piece> before = seen_pieces_[side];
  seen_pieces_[side] = engine.in_play() ? std::optional(piece) : std::nullopt;
  if (!before || observer_ == nullptr) return;
  if (piece.x != before->x)
    observer_->on_action(side, piece.x < before->x ? Action::Left : Action::Right);
  if (piece.turn != before->turn) {
    const bool clockwise = piece.turn == (before->turn + 1) % 4;
    observer_->on_action(side, clockwise ? Action::Clockwise : Action::Counterclockwise);
  }
}

void LiveMatch::dispatch_new_events(int side) {
  const EventLog& log = match_.game(side).events();
  const int already_seen = seen_events_[side];
  seen_events_[side] = log.count();
  for (const Event& event : log.since(already_seen)) {
    if (event.as<Locked>() != nullptr) {
      needs_save_ = true;
      redo_stack_.clear();
    }
    if (players_[side]) players_[side]->on_event(event, match_.time());
    if (observer_ != nullptr) observer_->on_event(side, event);
  }
}

void LiveMatch::mark_events_seen() {
  seen_pieces_ = {};
  seen_round_ = match_.round();
  for (int side = 0; side < match_.sides(); ++side)
    seen_events_[side] = match_.game(side).events().count();
}

// ---- Undo and redo ----

void LiveMatch::undo() {
  const int pieces = match_.total().pieces;
  // The moves of the falling piece are dropped first, since a redo does not bring them back.
  rewind_to_piece(pieces);
  if (pieces == 0) return;
  Playback playback(replay_, &checkpoints_);
  playback.seek_piece(pieces - 1);
  const auto first_input =
      replay_.inputs.begin() + static_cast<std::ptrdiff_t>(playback.inputs_applied());
  redo_stack_.push_back(
      {.inputs = {first_input, replay_.inputs.end()}, .lock_time = match_.time()});
  rewind_to_piece(pieces - 1);
}

// The piece spawns at the same time as it did before, so its inputs can have their old times.
void LiveMatch::redo() {
  if (redo_stack_.empty()) return;
  const int pieces = match_.total().pieces;
  rewind_to_piece(pieces);
  const UndonePiece& piece = redo_stack_.back();
  replay_.inputs.insert(replay_.inputs.end(), piece.inputs.begin(), piece.inputs.end());
  replay_.duration = piece.lock_time;
  redo_stack_.pop_back();
  rewind_to_piece(pieces + 1);
}

// Sets the match to the moment in the replay when `pieces` pieces had locked, and cuts the replay
// off there.
void LiveMatch::rewind_to_piece(int pieces) {
  Playback playback(replay_, &checkpoints_);
  playback.seek_piece(pieces);
  match_ = playback.match();
  replay_.inputs.resize(playback.inputs_applied());
  replay_.inherited_inputs = std::min(replay_.inherited_inputs, replay_.inputs.size());
  replay_.duration = match_.time();
  replay_.result.clear();
  checkpoints_.discard_after(match_, replay_.inputs.size());
  journal_.rewound_to(replay_.inputs.size());
  clock_.set(match_.time());
  mark_events_seen();
  stop();
}

// ---- Online play ----

void LiveMatch::start_online() {
  online_ = true;
  match_.run_ahead();
  // The opponents are played elsewhere, even if they are bots.
  for (int side = 1; side < match_.sides(); ++side) set_player(side, nullptr);
}

void LiveMatch::sync_with_lockstep(const Match& lockstep, int side) {
  if (match_.sync_with(lockstep, side)) {
    mark_events_seen();
    clock_.set(std::max(clock_.time(), match_.time()));
    if (players_[0]) players_[0]->pause();
  }
  // Each attack is received by an input of its own, which has no effect once no attack is left.
  while (!match_.round_over() && apply_now(0, Input::Kind::GarbageArrival)) continue;
  after_step();
}

// ---- Saving ----

const Replay& LiveMatch::replay_with_result() {
  replay_.result = result_of(match_);
  return replay_;
}

void LiveMatch::save() {
  if (!needs_save_) return;
  needs_save_ = false;
  if (has_journal()) journal_.save(replay_);
}

}  // namespace blocks
