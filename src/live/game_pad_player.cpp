#include "live/game_pad_player.hpp"

namespace blocks {

void GamePadPlayer::on_key(const Keystroke& key, const SideControls& controls) {
  const std::optional<Action> action = key.action();
  if (!action || key.binding->set != key_set_) return;
  const bool reports_releases = keyboard_.reports_releases();
  // If another key already holds this button, the button is released so that this press counts.
  if (reports_releases && key.type == KeyEventType::Press)
    controls.press(*action, Stroke::ButtonUp);
  play(controls);
  // Without releases, each press is a tap, and so is each of the terminal's own repeats.
  if (!reports_releases && key.type != KeyEventType::Release)
    controls.press(*action, Stroke::Unknown);
}

void GamePadPlayer::play(const SideControls& controls) {
  paused_ = false;
  const ActionSet held = actions_held();
  for (const Action button : kButtons) {
    if (held.has(button) != controls.game().nes()->pad().is_held(button))
      controls.press(button, held.has(button) ? Stroke::ButtonDown : Stroke::ButtonUp);
  }
}

ActionSet GamePadPlayer::actions_held() const {
  ActionSet held;
  if (!keyboard_.reports_releases()) return held;
  for (const Key& key : keyboard_.keys_down()) {
    if (const std::optional<Action> action = bindings_.action_of(key, key_set_)) held.add(*action);
  }
  return held;
}

}  // namespace blocks
