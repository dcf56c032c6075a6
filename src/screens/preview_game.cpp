#include "screens/preview_game.hpp"

#include "live/keyboard_player.hpp"
#include "view/match_view.hpp"

namespace blocks {

TrialWell::TrialWell(const Keyboard& keyboard, const Settings& settings)
    : keyboard_(keyboard), settings_(settings) {
  deal();
}

void TrialWell::start(Micros now) { live_->start_count_in(now, settings_.count_in * kMillisecond); }

void TrialWell::key(const Keystroke& key) {
  if (!running()) return;
  live_->handle_key(key);
  if (key.is(Command::Restart) && key.type == KeyEventType::Press) deal();
  go_on(key.time);
}

void TrialWell::update(Micros now) {
  if (!running()) return;
  live_->update(now);
  go_on(now);
}

void TrialWell::draw(Canvas& canvas, const Theme& theme, Scale scale, Point at) const {
  Rect well = well_size(rules(), scale);
  well.x = at.x;
  well.y = at.y;
  draw_walls(canvas, theme, scale, well, rules(),
             theme.style(running() ? Tone::Accent : Tone::Frame));
  const Scene scene{.count_in = live_->count_in_number(),
                    .show_effects = running() && live_->count_in_number() == 0};
  well_picture(theme, scale, live_->match(), 0, scene).draw(canvas, theme, scale, {at.x + 1, at.y});
}

// The stack has every colour in it, and a gap to slide the first piece into.
void TrialWell::deal() {
  live_ = std::make_unique<LiveMatch>(
      make_setup({{"mode", "zen"},
                  {"rules", "guideline"},
                  {"queue", "OTISZJL"},
                  {"board", "I..TTTOOLL/I..JTSOOZL/IJJJSS.ZZL/I###S#.Z##"}}));
  live_->set_player(0, std::make_unique<KeyboardPlayer>(KeySet::Solo, keyboard_, settings_));
}

void TrialWell::go_on(Micros now) {
  if (live_->match().over()) deal();
  if (!running()) live_->start(now);
}

}  // namespace blocks
