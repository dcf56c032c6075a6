#include "online/lockstep.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/playback.hpp"

namespace blocks {

Lockstep::Lockstep(const Setup& setup) : replay_{setup}, match_(setup) { match_.advance_to(-1); }

void Lockstep::add(const Input& input) {
  Side& side = sides_[input.side];
  if (input.time < std::max(side.until, side.latest) || input.kind == Input::Kind::Forfeit)
    throw Error("it sent a move out of turn");
  if (input.time / 1000 != side.latest / 1000) side.in_that_second = 0;
  if (++side.in_that_second > kMaxInputsASecond) throw Error("it sent moves too fast");
  side.latest = input.time;
  side.waiting.push_back(input);
}

void Lockstep::confirm_until(int side, Ms until) {
  if (until < sides_[side].until) throw Error("its clock went back");
  sides_[side].until = until;
}

// Times in a batch count from the one before it.
void Lockstep::add_batch(std::string_view batch, std::optional<int> side) {
  const Ms furthest = (side ? until(1 - *side) : kLongestMatch) + kMaxLead;
  Ms time = until(side.value_or(0));
  const Ms end = time + parse_int(take_word(batch), 0, kMaxGameTime);
  if (end > furthest) throw Error("its clock is far ahead");
  for (std::string_view word = take_word(batch); !word.empty(); word = take_word(batch)) {
    const Input input = parse_input(word, time);
    if (input.side != side.value_or(input.side) || input.time > end)
      throw Error("it sent a move out of turn");
    add(input);
    time = input.time;
  }
  for (int each = side.value_or(0); each <= side.value_or(1); ++each) confirm_until(each, end);
}

void Lockstep::advance_to(Ms time) {
  time = std::min(time, known());
  while (match_.time() < time && !match_.over()) {
    const Ms next_second = static_cast<Ms>(digests_.size()) * 1000;
    Ms next = std::min(time, next_second);
    for (const Side& side : sides_) {
      if (!side.waiting.empty()) next = std::min(next, side.waiting.front().time);
    }
    match_.advance_to(next);
    for (Side& side : sides_) play_inputs(side, next);
    if (match_.time() == next_second) digests_.push_back(static_cast<std::uint16_t>(match_.hash()));
    for (int side = 0; side < 2; ++side) {
      if (match_.attack_on_its_way(side).value_or(kNoTime) < match_.time() - kMaxLead)
        throw Error("it ignored an attack");
    }
  }
}

// A player goes on until they hear that the round is over. What they did meanwhile is left out.
void Lockstep::play_inputs(Side& side, Ms time) {
  for (; !side.waiting.empty() && side.waiting.front().time == time; side.waiting.pop_front()) {
    if (match_.time() < time || match_.since_round_over() > 0) continue;
    if (!match_.apply(side.waiting.front())) throw Error("it made a move that cannot be made");
    replay_.inputs.push_back(side.waiting.front());
  }
}

// At the time up to which the one who left had settled, so that the two replays agree.
void Lockstep::forfeit(int side, Ms time) {
  advance_to(time);
  if (match_.over() || time < 0) return;
  if (time < match_.time()) {
    replay_.duration = match_.time();
    Playback playback(replay_);
    playback.seek(time);
    match_ = playback.match();
    replay_.inputs.resize(playback.inputs_done());
  }
  const Input input{
      .time = match_.time(), .side = static_cast<std::uint8_t>(side), .kind = Input::Kind::Forfeit};
  if (input.time >= 0 && match_.apply(input)) replay_.inputs.push_back(input);
}

std::span<const Input> Lockstep::keys() const {
  return std::span(replay_.inputs).first(replay_.inputs.size() - (match_.forfeited() ? 1 : 0));
}

Replay Lockstep::replay() const {
  Replay whole = replay_;
  whole.duration = std::max(match_.time(), 0);
  whole.result = result_of(match_);
  return whole;
}

std::string Lockstep::last_word() const {
  if (const std::optional<int> side = match_.forfeited())
    return "forfeit " + std::to_string(*side) + " " + std::to_string(match_.time());
  return match_.over() ? "done " + result_of(match_) : "broken";
}

std::string batch_of(std::span<const Input> inputs, std::size_t& next, Ms& vouched, Ms until) {
  constexpr std::size_t kLongestBatch = 3000;
  std::string words;
  Ms time = vouched;
  for (; next < inputs.size() && inputs[next].time < until; ++next) {
    if (words.size() > kLongestBatch) {
      until = inputs[next].time;
      break;
    }
    words += " " + format_input(inputs[next], time);
    time = inputs[next].time;
  }
  const Ms step = std::max(until - vouched, 0);
  vouched += step;
  return "keys " + std::to_string(step) + words;
}

}  // namespace blocks
