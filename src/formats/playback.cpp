#include "formats/playback.hpp"

#include <algorithm>

#include "game/draw_rate.hpp"

namespace blocks {
namespace {

// Returns the last checkpoint for which `is_before` is true, or null if there is none.
template <typename Predicate>
const Checkpoint* last_checkpoint(const std::vector<Checkpoint>& checkpoints, Predicate is_before) {
  const auto end = std::partition_point(checkpoints.begin(), checkpoints.end(), is_before);
  return end == checkpoints.begin() ? nullptr : &*std::prev(end);
}

}  // namespace

void Checkpoints::save_if_due(const Match& match, std::size_t inputs_applied) {
  const std::size_t last_inputs = checkpoints_.empty() ? 0 : checkpoints_.back().inputs_applied;
  const Ms last_time = checkpoints_.empty() ? 0 : checkpoints_.back().match.time();
  if (inputs_applied >= last_inputs + kInputInterval || match.time() >= last_time + kTimeInterval) {
    checkpoints_.push_back({match, inputs_applied});
  }
}

void Checkpoints::discard_after(const Match& match, std::size_t inputs_applied) {
  while (!checkpoints_.empty() && (checkpoints_.back().inputs_applied > inputs_applied ||
                                   checkpoints_.back().match.time() > match.time())) {
    checkpoints_.pop_back();
  }
}

const Checkpoint* Checkpoints::before_time(Ms time) const {
  return last_checkpoint(
      checkpoints_, [&](const Checkpoint& checkpoint) { return checkpoint.match.time() < time; });
}

const Checkpoint* Checkpoints::before_piece(int pieces) const {
  return last_checkpoint(checkpoints_, [&](const Checkpoint& checkpoint) {
    return checkpoint.match.total().pieces < pieces;
  });
}

Playback::Playback(const Replay& replay, Checkpoints* checkpoints)
    : replay_(&replay), checkpoints_(checkpoints), match_(replay.setup) {
  restart();
}

const Input* Playback::peek_input() const {
  return next_input_ < replay_->inputs.size() ? &replay_->inputs[next_input_] : nullptr;
}

bool Playback::at_end() const {
  return peek_input() == nullptr && (match_.time() >= replay_->duration || match_.over());
}

Ms Playback::next_event_time() const {
  const Input* input = peek_input();
  // A button changes nothing on the screen until a frame sees it.
  const bool input_shows = input != nullptr && match_.game().nes() == nullptr;
  const Ms time = input_shows ? input->time : replay_->duration;
  return match_.over() ? time : std::min(next_draw_time(match_), time);
}

void Playback::seek(Ms time) {
  time = std::clamp(time, 0, replay_->duration);
  const bool going_back = time < match_.time();
  prepare_seek(checkpoints_ != nullptr ? checkpoints_->before_time(time) : nullptr, going_back);
  const auto input_due = [&] { return peek_input() != nullptr && peek_input()->time <= time; };
  const auto frame_due = [&] { return match_.next_frame_time() <= time && !match_.over(); };
  while (input_due() || frame_due()) step();
  match_.advance_to(time);
}

void Playback::seek_piece(int pieces) {
  const bool going_back = pieces <= match_.total().pieces;
  prepare_seek(checkpoints_ != nullptr ? checkpoints_->before_piece(pieces) : nullptr, going_back);
  while (match_.total().pieces < pieces && !at_end()) step();
}

bool Playback::skip_to_next_piece() {
  const auto has_piece = [&] { return match_.game().engine().in_play(); };
  while ((match_.round_over() || match_.countdown() > 0 || !has_piece()) && !at_end()) step();
  return !at_end();
}

std::optional<Locked> Playback::play_to_lock() {
  while (!at_end() && !match_.round_over()) {
    const int events_before = match_.game().events().count();
    step();
    for (const Event& event : match_.game().events().since(events_before)) {
      if (const auto* locked = event.as<Locked>()) return *locked;
    }
  }
  return std::nullopt;
}

Replay Playback::replay_so_far() const {
  const auto end = replay_->inputs.begin() + static_cast<std::ptrdiff_t>(next_input_);
  return {replay_->setup, {replay_->inputs.begin(), end}, match_.time(), replay_->assisted};
}

std::string Playback::verify() {
  seek(replay_->duration);
  const std::string result = result_of(match_);
  if (!replay_->result.empty() && result != replay_->result) {
    return "the replay says '" + replay_->result + "', but the inputs give '" + result + "'";
  }
  const bool fully_played = !input_rejected_ && match_.time() == replay_->duration;
  return fully_played ? "" : "the replay has inputs or time that could not have been played";
}

void Playback::restart() {
  if (next_input_ > 0 || match_.time() > 0) match_ = Match(replay_->setup);
  match_.advance_to(0);
  next_input_ = 0;
  input_rejected_ = false;
}

// Moves to the best place from which to play forward to a seek's target: the last checkpoint before
// the target, the start of the replay, or the current position.
void Playback::prepare_seek(const Checkpoint* checkpoint, bool going_back) {
  if (checkpoint == nullptr) {
    if (going_back) restart();
    return;
  }
  const bool checkpoint_is_ahead =
      checkpoint->inputs_applied > next_input_ || checkpoint->match.time() > match_.time();
  if (going_back || checkpoint_is_ahead) {
    match_ = checkpoint->match;
    next_input_ = checkpoint->inputs_applied;
  }
}

void Playback::step() {
  const Input* input = peek_input();
  if (input != nullptr && (input->time < match_.next_frame_time() || match_.over())) {
    if (!match_.apply(*input)) input_rejected_ = true;
    ++next_input_;
  } else {
    match_.advance_to(std::min(match_.next_frame_time(), replay_->duration));
  }
  if (checkpoints_ != nullptr) checkpoints_->save_if_due(match_, next_input_);
}

Splits splits_of(const Replay& replay) {
  Splits splits;
  Playback playback(replay);
  const Match& match = playback.match();
  while (playback.play_to_lock()) {
    splits.lock_times.push_back(match.time());
    splits.scores.push_back(match.total().score);
    splits.line_times.resize(match.game().progress(), match.time());
  }
  return splits;
}

}  // namespace blocks
