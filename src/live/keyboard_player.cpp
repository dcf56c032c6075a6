#include "live/keyboard_player.hpp"

#include <utility>

namespace blocks {

void KeyboardPlayer::key(const Keystroke& key, const Controls& controls) {
  const std::optional<Action> action = key.action();
  if (!action || key.binding->set != keys_) return;
  const bool releases = keyboard_.releases();
  const bool counts = key.motion == Motion::Press || (key.motion == Motion::Repeat && !releases);
  if (action == Action::HardDrop) {
    if (!meant(key, controls)) return;
  } else if (counts) {
    taps_.other_key();
    bounces_.other_key();
  }
  if (counts) {
    if (releases) handling_.press(key.code, *action, controls.match().time(), rates(controls));
    press(*action, releases ? Stroke::Press : Stroke::Unknown, controls);
  }
  play(controls);
}

// An instant shift can open the way for an instant drop, and that for another shift.
void KeyboardPlayer::play(const Controls& controls) {
  if (!std::exchange(seated_, true)) take_up_held_keys(controls);
  const Ms now = controls.match().time();
  if (handling_.holding()) handling_.keep_only_down(keyboard_, now, rates(controls));
  if (controls.match().countdown() > 0) {
    turns_waiting_ = settings_.initial_actions != InitialActions::Off;
  } else if (std::exchange(turns_waiting_, false)) {
    apply_held_turns(controls);
  }
  for (bool moved = handling_.holding(); moved;) {
    moved = false;
    for (const Action action : handling_.repeats(now, rates(controls))) {
      moved = controls.press(into_gaps(action, controls.game().engine()), Stroke::Repeat) || moved;
    }
  }
}

void KeyboardPlayer::on_event(const Event& event, Ms now) {
  const auto* lock = event.as<Locked>();
  if (lock == nullptr) return;
  locked_itself_ = lock->dropped ? -kNoTime : now;
  turns_waiting_ = settings_.initial_actions == InitialActions::Always;
  if (settings_.das_cut_delay > 0) handling_.rest_until(now + settings_.das_cut_delay);
}

void KeyboardPlayer::pause() {
  handling_ = {};
  told_with_.reset();
  locked_itself_ = -kNoTime;
  turns_waiting_ = false;
}

RepeatRates KeyboardPlayer::rates(const Controls& controls) const {
  return {.das = settings_.das,
          .arr = settings_.arr,
          .soft_drop = settings_.soft_drop,
          .period = controls.game().engine().period()};
}

std::optional<Action> KeyboardPlayer::action_of(const Key& key) const {
  const std::optional<Binding> binding = settings_.bindings.find(key, keys_ != KeySet::Solo);
  return binding && binding->set == keys_ ? action_for(binding->command) : std::nullopt;
}

// A drop that comes just after a piece has locked by itself was meant for that piece.
bool KeyboardPlayer::meant(const Keystroke& drop, const Controls& controls) {
  const bool fresh = keyboard_.releases()
                         ? bounces_.is_tap(drop, drop.time, settings_.debounce * kMillisecond)
                         : drop.motion != Motion::Release && taps_.is_tap(drop.time);
  return fresh && controls.match().time() - locked_itself_ >= settings_.drop_guard;
}

void KeyboardPlayer::press(Action action, Stroke stroke, const Controls& controls) {
  const bool swaps = action == Action::Hold && controls.game().engine().can_hold();
  if (std::exchange(told_with_, keyboard_.releases()) != keyboard_.releases())
    controls.set_unbound(settings_.bindings.unbound(keys_, keyboard_.releases()));
  controls.press(action, stroke);
  if (swaps && settings_.das_cut_delay > 0)
    handling_.rest_until(controls.match().time() + settings_.das_cut_delay);
}

// Those that were down before this game began, as after a restart.
void KeyboardPlayer::take_up_held_keys(const Controls& controls) {
  for (const Key& key : keyboard_.down()) {
    if (const auto action = action_of(key))
      handling_.press(key.code, *action, controls.match().time(), rates(controls));
  }
}

// Hold goes first, so that the turn is the new piece's.
void KeyboardPlayer::apply_held_turns(const Controls& controls) {
  bool hold = false;
  std::optional<Action> turn;
  for (const Key& key : keyboard_.down()) {
    const std::optional<Action> action = action_of(key);
    hold = hold || action == Action::Hold;
    if (action && is_rotation(*action)) turn = action;
  }
  if (hold) press(Action::Hold, Stroke::Press, controls);
  if (turn) press(*turn, Stroke::Press, controls);
}

// With the piece held to the floor, a jump to the wall goes a step at a time if it would pass a
// gap.
Action KeyboardPlayer::into_gaps(Action shift, const Engine& engine) const {
  const bool jump = shift == Action::LeftWall || shift == Action::RightWall;
  if (!jump || !settings_.drop_into_gaps || !handling_.flooring() || !engine.in_play())
    return shift;
  const auto end = [&](Gravity gravity) {
    const Piece& piece = engine.piece();
    const Piece moved = step(engine.rules(), engine.board(), piece, shift, gravity).value_or(piece);
    return cells(engine.rules(), landed(engine.rules(), engine.board(), moved));
  };
  if (end(Gravity::Instant) == end(Gravity::Gradual)) return shift;
  return shift == Action::LeftWall ? Action::Left : Action::Right;
}

}  // namespace blocks
