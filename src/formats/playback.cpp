#include "formats/playback.hpp"

#include <algorithm>

namespace blocks {
namespace {

template <typename Early>
const Checkpoint* last_that_is(const std::vector<Checkpoint>& taken, Early early) {
  const auto after = std::partition_point(taken.begin(), taken.end(), early);
  return after == taken.begin() ? nullptr : &after[-1];
}

}  // namespace

void Checkpoints::offer(const Match& match, std::size_t inputs) {
  const std::size_t last_inputs = taken_.empty() ? 0 : taken_.back().inputs;
  const Ms last_time = taken_.empty() ? 0 : taken_.back().match.time();
  if (inputs >= last_inputs + kInputsApart || match.time() >= last_time + kTimeApart) {
    taken_.push_back({match, inputs});
  }
}

void Checkpoints::drop_after(const Match& match, std::size_t inputs) {
  while (!taken_.empty() &&
         (taken_.back().inputs > inputs || taken_.back().match.time() > match.time())) {
    taken_.pop_back();
  }
}

const Checkpoint* Checkpoints::before_time(Ms time) const {
  return last_that_is(taken_, [&](const Checkpoint& at) { return at.match.time() < time; });
}

const Checkpoint* Checkpoints::before_piece(int pieces) const {
  return last_that_is(taken_,
                      [&](const Checkpoint& at) { return at.match.total().pieces < pieces; });
}

Playback::Playback(const Replay& replay, Checkpoints* checkpoints)
    : replay_(&replay), checkpoints_(checkpoints), match_(replay.setup) {
  restart();
}

bool Playback::at_end() const {
  return next_ == replay_->inputs.size() && (match_.time() >= replay_->duration || match_.over());
}

Ms Playback::next_event() const {
  const bool inputs_left = next_ < replay_->inputs.size();
  const Ms next = inputs_left ? replay_->inputs[next_].time : replay_->duration;
  return match_.over() ? next : std::min(match_.next_frame(), next);
}

void Playback::seek(Ms time) {
  time = std::clamp(time, 0, replay_->duration);
  start_from(checkpoints_ != nullptr ? checkpoints_->before_time(time) : nullptr,
             time < match_.time());
  const auto input_due = [&] {
    return next_ < replay_->inputs.size() && replay_->inputs[next_].time <= time;
  };
  while (input_due() || (match_.next_frame() <= time && !match_.over())) step();
  match_.advance_to(time);
}

void Playback::seek_piece(int pieces) {
  start_from(checkpoints_ != nullptr ? checkpoints_->before_piece(pieces) : nullptr,
             pieces <= match_.total().pieces);
  while (match_.total().pieces < pieces && !at_end()) step();
}

bool Playback::reach_next_piece() {
  while ((match_.round_over() || match_.countdown() > 0) && !at_end()) step();
  return !at_end();
}

std::optional<Locked> Playback::play_to_lock() {
  while (!at_end() && !match_.round_over()) {
    const int seen = match_.game().events().count();
    step();
    for (const Event& event : match_.game().events().since(seen)) {
      if (const auto* locked = event.as<Locked>()) return *locked;
    }
  }
  return std::nullopt;
}

Replay Playback::so_far() const {
  const auto end = replay_->inputs.begin() + static_cast<std::ptrdiff_t>(next_);
  return {replay_->setup, {replay_->inputs.begin(), end}, match_.time(), replay_->assisted};
}

std::string Playback::verify() {
  seek(replay_->duration);
  const std::string result = result_of(match_);
  if (!replay_->result.empty() && result != replay_->result) {
    return "the record says '" + replay_->result + "', but the inputs give '" + result + "'";
  }
  const bool whole = !refused_ && match_.time() == replay_->duration;
  return whole ? "" : "the record holds more than could have been played";
}

void Playback::restart() {
  if (next_ > 0 || match_.time() > 0) match_ = Match(replay_->setup);
  match_.advance_to(0);
  next_ = 0;
  refused_ = false;
}

void Playback::start_from(const Checkpoint* checkpoint, bool going_back) {
  if (checkpoint == nullptr) {
    if (going_back) restart();
  } else if (going_back || checkpoint->inputs > next_ || checkpoint->match.time() > match_.time()) {
    match_ = checkpoint->match;
    next_ = checkpoint->inputs;
  }
}

void Playback::step() {
  const bool inputs_left = next_ < replay_->inputs.size();
  if (inputs_left && (replay_->inputs[next_].time < match_.next_frame() || match_.over())) {
    refused_ = !match_.apply(replay_->inputs[next_++]) || refused_;
  } else {
    match_.advance_to(std::min(match_.next_frame(), replay_->duration));
  }
  if (checkpoints_ != nullptr) checkpoints_->offer(match_, next_);
}

Splits splits_of(const Replay& replay) {
  Splits pace;
  Playback playback(replay);
  const Match& match = playback.match();
  while (playback.play_to_lock()) {
    pace.pieces.push_back(match.time());
    pace.scores.push_back(match.total().score);
    pace.lines.resize(match.game().progress(), match.time());
  }
  return pace;
}

}  // namespace blocks
