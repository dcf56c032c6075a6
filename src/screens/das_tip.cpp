#include "screens/das_tip.hpp"

namespace blocks {
namespace {

// The advice is different under rules with buttons, so it is shown once there too.
std::string_view das_tip_name(const Rules& rules) { return rules.game->buttons ? "taps" : "das"; }

std::string keys_instead_of_das(const Bindings& bindings) {
  const std::string left = bindings.label(command_for(Action::LeftWall));
  const std::string right = bindings.label(command_for(Action::RightWall));
  const std::string floor = bindings.label(command_for(Action::Floor));
  if (left.empty() || right.empty()) return "Choose keys that move to the walls in Settings.";
  const std::string walls = "Tap " + left + " or " + right + " to reach a wall";
  return floor.empty() ? walls + "." : walls + ", and " + floor + " the floor.";
}

}  // namespace

TextRows das_off_advice(const AppContext& app, const Rules& rules) {
  const TextRow stand_ins = {rules.game->buttons ? "Each press or repeat of a key is one tap."
                                                 : keys_instead_of_das(app.usable_keys)};
  if (app.settings().keyboard == KeyboardChoice::Presses)
    return {{"DAS (fast key repeat) is off, because keyboard = presses.", Tone::Strong}, stand_ins};
  return {{"DAS (fast key repeat) is off in this terminal.", Tone::Strong},
          stand_ins,
          {"kitty, foot and Ghostty have DAS, outside tmux.", Tone::Dim}};
}

DasTip::DasTip(AppContext& app, const Rules& rules) : app_(app), rules_(rules) {
  const bool loaded = app.store.notices.try_or_log([&] { app.store.tips.load(); });
  due_ = loaded && !app.store.tips.get().has(das_tip_name(rules));
}

void DasTip::update(Micros now, bool has_room) {
  // A terminal that does send releases takes a moment to say so.
  constexpr Micros kTimeForReply = 500 * kMillisecond;
  constexpr Micros kTimeToRead = 3 * kSecond;
  constexpr Micros kTimeOnScreen = 20 * kSecond;

  const bool off_by_choice = app_.settings().keyboard == KeyboardChoice::Presses;
  if (!due_ || !has_room || off_by_choice || app_.keyboard.reports_releases()) {
    showing_ = false;
    starts_at_ = kNever;
    return;
  }
  if (starts_at_ == kNever) starts_at_ = now + kTimeForReply;
  const Micros time_shown = now - starts_at_;
  due_ = time_shown < kTimeOnScreen;
  showing_ = due_ && time_shown >= 0;
  const std::string_view name = das_tip_name(rules_);
  if (time_shown >= kTimeToRead && !app_.store.tips.get().has(name))
    app_.store.tips.change([name](ShownTips& tips) { tips.add(name); });
}

}  // namespace blocks
