#include "live/keyboard_player.hpp"

namespace blocks {

void KeyboardPlayer::key(const Keystroke& key, const Controls& controls) {
  const std::optional<Action> action = key.action();
  if (!action || key.binding->set != keys_) return;
  if (keyboard_.releases()) {
    if (key.motion == Motion::Press) {
      handling_.press(key.code, *action, controls.match().time(), rates(),
                      controls.game().engine().period());
      controls.press(*action, Stroke::Press);
    }
    play(controls);
  } else if (key.motion != Motion::Release) {
    if (action != Action::HardDrop) drops_.other_key();
    if (action != Action::HardDrop || drops_.is_tap(key.time))
      controls.press(*action, Stroke::Either);
  }
}

// An instant shift can open the way for an instant drop, and that for another shift.
void KeyboardPlayer::play(const Controls& controls) {
  const Ms now = controls.match().time();
  handling_.keep_only_down(keyboard_, now, rates());
  for (bool moved = true; moved;) {
    moved = false;
    for (const Action action : handling_.repeats(now, rates(), controls.game().engine().period())) {
      moved = controls.press(action, Stroke::Repeat) || moved;
    }
  }
}

}  // namespace blocks
