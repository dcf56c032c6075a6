#include "online/lockstep.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/playback.hpp"
#include "online/lobby_state.hpp"

namespace blocks {
namespace {

constexpr Ms kOneGameSecond = 1000;

Input forfeit_input(int side, Ms time) {
  return {.time = time, .side = static_cast<std::uint8_t>(side), .kind = Input::Kind::Forfeit};
}

}  // namespace

// Inputs start at time 0, so the opening countdown needs no confirmation and is skipped.
Lockstep::Lockstep(const Setup& setup) : replay_{setup}, match_(setup), sides_(setup.sides()) {
  match_.advance_to(-1);
}

void Lockstep::add_input(const Input& input) {
  Side& side = sides_[input.side];
  const bool too_early = input.time < std::max(side.confirmed_until, side.last_input_time);
  if (too_early) throw Error("it sent a move out of order");
  const bool new_second = input.time / kOneGameSecond != side.last_input_time / kOneGameSecond;
  if (new_second) side.inputs_this_second = 0;
  ++side.inputs_this_second;
  // The host may add a forfeit to the inputs of a guest who is already at the limit.
  const int limit = kMaxInputsPerSecond + (input.kind == Input::Kind::Forfeit ? 1 : 0);
  if (side.inputs_this_second > limit) throw Error("it sent moves too fast");
  side.last_input_time = input.time;
  if (input.time >= side.skipped_until) side.unplayed.push_back(input);
}

void Lockstep::confirm_until(int side, Ms time) {
  if (time < sides_[side].confirmed_until) throw Error("its clock ran backwards");
  sides_[side].confirmed_until = time;
}

// A batch starts where the previous batch ended. Its first word is its duration, and the time of
// each input is relative to the input before it.
void Lockstep::add_batch(std::string_view batch, std::optional<int> side) {
  const Ms start = confirmed_until(side.value_or(0));
  const Ms end = start + parse_int(take_word(batch), 0, kMaxGameTime);
  const int receiver = side == kHostSide ? kGuestSide : kHostSide;
  const Ms max_end = (side ? confirmed_until(receiver) : kMaxMatchLength) + max_lead();
  // Only the host can put a side out. A forfeit of a match of two has a message of its own.
  const bool may_forfeit = !side && match_.sides() > 2;
  if (end > max_end) throw Error("its clock is far ahead");

  Ms previous_time = start;
  for (std::string_view word = take_word(batch); !word.empty(); word = take_word(batch)) {
    const Input input = parse_input(word, previous_time);
    const bool wrong_side = side ? input.side != *side : input.side >= match_.sides();
    const bool wrong_kind = input.kind == Input::Kind::Forfeit && !may_forfeit;
    if (wrong_side || wrong_kind || input.time > end) throw Error("it sent a move out of order");
    add_input(input);
    previous_time = input.time;
  }

  for (int each = 0; each < match_.sides(); ++each) {
    if (!side || each == side) confirm_until(each, end);
  }
}

Ms Lockstep::last_confirmed_time() const {
  Ms until = kNoTime;
  for (const Side& side : sides_) until = std::min(until, side.known_until());
  return until - 1;
}

void Lockstep::skip_until(int side, Ms time) {
  Side& skipped = sides_[side];
  if (time <= skipped.known_until()) return;
  // An earlier span is extended instead, if what is left of it could still put the side out.
  if (skipped.skipped_until <= match_.next_playing_time(side))
    skipped.skipped_from = skipped.known_until();
  skipped.skipped_until = time;
}

void Lockstep::remove(int side) {
  sides_[side].unplayed.clear();
  sides_[side].skipped_from = 0;
  sides_[side].skipped_until = kNoTime;
}

// Each step goes to the next input or the next checksum, whichever comes first.
void Lockstep::advance_to(Ms time) {
  const Ms target = std::min(time, last_confirmed_time());
  while (match_.time() < target && !match_.over()) {
    const Ms next_checksum_time = static_cast<Ms>(checksums_.size()) * kOneGameSecond;
    Ms step_end = std::min(target, next_checksum_time);
    for (int side = 0; side < match_.sides(); ++side)
      step_end = std::min(step_end, next_input_time(side));
    match_.advance_to(step_end);
    std::optional<int> fouled;
    for (int side = 0; side < match_.sides(); ++side) {
      if (!play_inputs_at(side, step_end)) fouled = side;
    }
    if (match_.time() == next_checksum_time)
      checksums_.push_back(static_cast<std::uint16_t>(match_.hash()));
    if (fouled) throw Foul(*fouled, "it made an impossible move");
    check_attacks_received();
  }
}

// The next input may be the forfeit that puts a skipped side out.
Ms Lockstep::next_input_time(int side) const {
  const Side& own = sides_[side];
  const Ms unplayed_time = own.unplayed.empty() ? kNoTime : own.unplayed.front().time;
  const Ms forfeit_time = std::max(own.skipped_from, match_.next_playing_time(side));
  return forfeit_time < own.skipped_until ? std::min(unplayed_time, forfeit_time) : unplayed_time;
}

// Returns false if one of the inputs was impossible.
bool Lockstep::play_inputs_at(int side, Ms time) {
  Side& own = sides_[side];
  bool all_possible = true;
  for (; !own.unplayed.empty() && own.unplayed.front().time == time; own.unplayed.pop_front()) {
    // A player plays on until they learn that the round has ended, or that they were put out of it.
    // Those inputs are dropped.
    const bool after_round_end = match_.time() < time || match_.since_round_over() > 0;
    const bool dropped = after_round_end || match_.game(side).ending() == Ending::Left;
    if (all_possible && !dropped) all_possible = play(own.unplayed.front());
  }
  if (own.skipped_from <= time && time < own.skipped_until && match_.is_playing(side))
    play(forfeit_input(side, time));
  return all_possible;
}

bool Lockstep::play(const Input& input) {
  if (!match_.apply(input)) return false;
  replay_.inputs.push_back(input);
  return true;
}

// The arrival of an attack is an input of the attacked player. That player's game is at most
// max_lead() ahead when it learns of the attack, so an honest arrival is never later than that.
void Lockstep::check_attacks_received() const {
  for (int side = 0; side < match_.sides(); ++side) {
    const std::optional<Ms> sent = match_.pending_attack_time(side);
    if (sent && *sent < match_.time() - max_lead()) throw Foul(side, "it ignored an attack");
  }
}

// A player confirms inputs at most max_lead() ahead of their own lockstep match, so that match
// cannot be further behind the confirmed inputs than that.
void Lockstep::move_to_end_time(Ms time) {
  if (time < last_confirmed_time() - max_lead()) time = last_confirmed_time();
  advance_to(time);
  if (time < match_.time()) rewind_to(time);
}

void Lockstep::forfeit(int side) {
  if (match_.sides() == 2 && match_.time() >= 0) play(forfeit_input(side, match_.time()));
}

void Lockstep::rewind_to(Ms time) {
  // A Playback cannot seek into the opening countdown.
  if (time < 0) {
    *this = Lockstep(replay_.setup);
    return;
  }
  replay_.duration = match_.time();
  Playback playback(replay_);
  playback.seek(time);
  match_ = playback.match();
  replay_.inputs.resize(playback.inputs_applied());
}

std::span<const Input> Lockstep::played_inputs() const {
  const std::span<const Input> inputs = replay_.inputs;
  return match_.forfeited_side() ? inputs.first(inputs.size() - 1) : inputs;
}

Replay Lockstep::replay() const {
  Replay with_result = replay_;
  with_result.duration = std::max(match_.time(), 0);
  with_result.result = result_of(match_);
  return with_result;
}

std::string Lockstep::end_message() const {
  if (const std::optional<int> side = match_.forfeited_side())
    return "forfeit " + std::to_string(*side) + " " + std::to_string(match_.time());
  if (match_.over()) return "done " + result_of(match_);
  return "broken " + std::to_string(match_.time() + 1);
}

std::string BatchWriter::next_message(std::span<const Input> inputs, Ms until) {
  // This keeps the message well within the protocol's limit on the length of a line.
  constexpr std::size_t kMaxBatchBytes = 3000;
  std::string words;
  Ms previous_time = confirmed_until_;
  while (sent_count_ < inputs.size() && inputs[sent_count_].time < until) {
    const Input& input = inputs[sent_count_];
    if (words.size() > kMaxBatchBytes) {
      until = input.time;
      break;
    }
    words += " " + format_input(input, previous_time);
    previous_time = input.time;
    ++sent_count_;
  }
  const Ms duration = std::max(until - confirmed_until_, 0);
  confirmed_until_ += duration;
  return "keys " + std::to_string(duration) + words;
}

}  // namespace blocks
