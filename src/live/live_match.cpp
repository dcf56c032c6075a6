#include "live/live_match.hpp"

#include <algorithm>

#include "record/playback.hpp"

namespace blocks {

LiveMatch::LiveMatch(const Setup& setup) : replay_{setup}, match_(setup) { seat_bots(); }

LiveMatch::LiveMatch(const Replay& replay) : replay_(replay), match_(replay.setup) {
  replay_.result.clear();
  if (replay.duration > 0 || !replay.inputs.empty()) {  // or else it keeps its countdown
    Playback playback(replay);
    playback.seek(replay.duration);
    match_ = playback.match();
  }
  seat_bots();
}

const Replay& LiveMatch::sealed() {
  replay_.result = result_of(match_);
  return replay_;
}

Ms LiveMatch::next_event() const {
  Ms next = match_.next_frame();
  for (const Bot& bot : bots_) next = std::min(next, bot.due());
  return next;
}

void LiveMatch::advance_to(Ms time) {
  const auto sooner = [](const Bot& a, const Bot& b) { return a.due() < b.due(); };
  while (!bots_.empty() && !match_.over()) {
    Bot& bot = *std::min_element(bots_.begin(), bots_.end(), sooner);
    if (bot.due() > time) break;
    match_.advance_to(bot.due());
    if (const auto key = bot.act(match_)) press(bot.side(), *key, Stroke::Press);
  }
  match_.advance_to(time);
  replay_.duration = std::max(match_.time(), 0);
  replay_.result.clear();
}

bool LiveMatch::press(int side, Action action, Stroke stroke) {
  const Input input{match_.time(), static_cast<std::uint8_t>(side), action, stroke};
  if (match_.over() || !match_.apply(input)) return false;
  replay_.inputs.push_back(input);
  replay_.result.clear();
  return true;
}

bool LiveMatch::thinking() const {
  return std::any_of(bots_.begin(), bots_.end(), [](const Bot& bot) { return bot.thinking(); });
}

void LiveMatch::think() {
  for (Bot& bot : bots_) {
    if (bot.thinking()) bot.think();
  }
}

void LiveMatch::undo() {
  Playback playback(replay_);
  playback.seek_piece(std::max(match_.total().pieces - 1, 0));
  match_ = playback.match();
  replay_ = playback.so_far();
}

void LiveMatch::run(int pieces) {
  while (!match_.over() && match_.total().pieces < pieces) advance_to(next_event());
}

void LiveMatch::seat_bots() {
  const Setup& setup = match_.setup();
  for (int side = 0; side < setup.sides(); ++side) {
    if (setup.entrants[side].human() == false) seat(Bot(match_, side, skill_for(setup, side)));
  }
}

}  // namespace blocks
