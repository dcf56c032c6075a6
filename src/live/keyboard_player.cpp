#include "live/keyboard_player.hpp"

namespace blocks {

void KeyboardPlayer::on_key(const Keystroke& key, const SideControls& controls) {
  const std::optional<Action> action = key.action();
  if (!action || key.binding->set != key_set_) return;
  // Without key releases there is no DAS, so the terminal's own auto-repeat counts as presses.
  const bool reports_releases = keyboard_.reports_releases();
  const bool is_press =
      key.type == KeyEventType::Press || (key.type == KeyEventType::Repeat && !reports_releases);
  if (action == Action::HardDrop) {
    if (!accept_hard_drop(key, controls)) return;
  } else if (is_press) {
    tap_filter_.on_other_key();
    bounce_filter_.on_other_key();
  }
  if (is_press) {
    if (reports_releases)
      auto_repeat_.press(key.code, *action, controls.match().time(), repeat_rates(controls));
    press(*action, reports_releases ? Stroke::Press : Stroke::Unknown, controls);
  }
  play(controls);
}

void KeyboardPlayer::play(const SideControls& controls) {
  if (!started_) {
    started_ = true;
    charge_keys_already_down(controls);
  }
  if (auto_repeat_.any_key_held())
    auto_repeat_.remove_released_keys(keyboard_, controls.match().time(), repeat_rates(controls));
  if (controls.match().countdown() > 0) {
    initial_actions_pending_ = settings_.initial_actions != InitialActions::Off;
  } else if (initial_actions_pending_) {
    initial_actions_pending_ = false;
    apply_initial_actions(controls);
  }
  apply_repeats(controls);
}

void KeyboardPlayer::on_event(const Event& event, Ms now) {
  const auto* lock = event.as<Locked>();
  if (lock == nullptr) return;
  auto_lock_time_ = lock->hard_drop_rows ? kLongAgo : now;
  initial_actions_pending_ = settings_.initial_actions == InitialActions::Always;
  start_das_cut(now);
}

void KeyboardPlayer::pause() {
  auto_repeat_ = {};
  reported_releases_.reset();
  auto_lock_time_ = kLongAgo;
  initial_actions_pending_ = false;
}

RepeatRates KeyboardPlayer::repeat_rates(const SideControls& controls) const {
  const Engine& engine = controls.game().engine();
  return {.das = settings_.das,
          .arr = settings_.arr,
          .soft_drop_factor = settings_.soft_drop,
          .gravity_period = std::min(engine.period(), engine.rules().game->max_soft_drop_period)};
}

// Rejects a hard drop that comes from a bouncing switch or from auto-repeat. It also rejects a hard
// drop just after a piece has locked by itself, because the player meant it for that piece.
bool KeyboardPlayer::accept_hard_drop(const Keystroke& key, const SideControls& controls) {
  bool is_tap = false;
  if (keyboard_.reports_releases()) {
    is_tap = bounce_filter_.is_tap(key, key.time, settings_.debounce * kMillisecond);
  } else if (key.type != KeyEventType::Release) {
    is_tap = tap_filter_.is_tap(key.time);
  }
  return is_tap && controls.match().time() - auto_lock_time_ >= settings_.drop_guard;
}

void KeyboardPlayer::press(Action action, Stroke stroke, const SideControls& controls) {
  const bool reports_releases = keyboard_.reports_releases();
  if (reported_releases_ != reports_releases) {
    reported_releases_ = reports_releases;
    controls.set_unbound(settings_.bindings.usable_in_terminal(reports_releases).unbound(key_set_));
  }
  const bool swaps_piece = action == Action::Hold && controls.game().engine().can_hold();
  controls.press(action, stroke);
  if (swaps_piece) start_das_cut(controls.match().time());
}

// The DAS cut delay stops held keys from repeating for a moment after a new piece spawns.
void KeyboardPlayer::start_das_cut(Ms now) {
  if (settings_.das_cut_delay > 0) auto_repeat_.delay_repeats_until(now + settings_.das_cut_delay);
}

// Starts DAS for the keys that were down before this game began, as they can be after a restart.
void KeyboardPlayer::charge_keys_already_down(const SideControls& controls) {
  for (const Key& key : keyboard_.keys_down()) {
    if (const std::optional<Action> action = settings_.bindings.action_of(key, key_set_))
      auto_repeat_.press(key.code, *action, controls.match().time(), repeat_rates(controls));
  }
}

// Applies IHS before IRS, so that the rotation acts on the piece that the hold brings in. If
// several rotation keys are down, the latest wins.
void KeyboardPlayer::apply_initial_actions(const SideControls& controls) {
  bool hold = false;
  std::optional<Action> rotation;
  for (const Key& key : keyboard_.keys_down()) {
    const std::optional<Action> action = settings_.bindings.action_of(key, key_set_);
    if (action == Action::Hold) hold = true;
    if (action && is_rotation(*action)) rotation = action;
  }
  if (hold) press(Action::Hold, Stroke::Press, controls);
  if (rotation) press(*rotation, Stroke::Press, controls);
}

// This loops until the piece stops moving. An instant shift can make room for an instant soft drop,
// and that drop can make room for another shift.
void KeyboardPlayer::apply_repeats(const SideControls& controls) {
  if (!auto_repeat_.any_key_held()) return;
  bool moved = true;
  while (moved) {
    moved = false;
    for (const Action repeat :
         auto_repeat_.take_repeats(controls.match().time(), repeat_rates(controls))) {
      const Action action = adjust_for_gaps(repeat, controls.game().engine());
      if (controls.press(action, Stroke::Repeat)) moved = true;
    }
  }
}

// While an instant soft drop is held, a shift to the wall would skip over any gap on the way. In
// that case this returns a shift by one column instead, so that the piece can drop into the gap.
Action KeyboardPlayer::adjust_for_gaps(Action action, const Engine& engine) const {
  const bool to_wall = action == Action::LeftWall || action == Action::RightWall;
  if (!to_wall || !settings_.drop_into_gaps || !auto_repeat_.instant_soft_drop_active() ||
      !engine.in_play())
    return action;
  const auto landing_cells = [&](Gravity gravity) {
    const Piece& piece = engine.piece();
    const Piece moved =
        step(engine.rules(), engine.board(), piece, action, gravity).value_or(piece);
    return cells(engine.rules(), landed(engine.rules(), engine.board(), moved));
  };
  const bool passes_gap = landing_cells(Gravity::Instant) != landing_cells(Gravity::Gradual);
  if (!passes_gap) return action;
  return action == Action::LeftWall ? Action::Left : Action::Right;
}

}  // namespace blocks
