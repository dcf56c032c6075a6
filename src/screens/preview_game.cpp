#include "screens/preview_game.hpp"

#include "live/keyboard_player.hpp"
#include "view/match_view.hpp"
#include "view/well.hpp"

namespace blocks {

PreviewGame::PreviewGame(const Keyboard& keyboard, const Settings& settings)
    : keyboard_(keyboard), settings_(settings) {
  reset();
}

void PreviewGame::start(Micros now) {
  live_->start_count_in(now, settings_.count_in * kMillisecond);
}

void PreviewGame::handle_key(const Keystroke& key) {
  if (!running()) return;
  live_->handle_key(key);
  if (key.is(Command::Restart) && key.type == KeyEventType::Press) reset();
  keep_running(key.time);
}

void PreviewGame::update(Micros now) {
  if (!running()) return;
  live_->update(now);
  keep_running(now);
}

void PreviewGame::draw(Canvas& canvas, const Theme& theme, Scale scale, Rect well) const {
  draw_walls(canvas, theme, scale, well, rules(),
             theme.style(running() ? Tone::Accent : Tone::Frame));
  const Scene scene{.count_in = live_->count_in_number(),
                    .show_effects = running() && live_->count_in_number() == 0};
  const Rect between_walls = well.inset(1, 0);
  well_picture(theme, scale, live_->match(), 0, scene)
      .draw(canvas, theme, scale, {between_walls.x, between_walls.y});
}

// The starting stack shows every piece's colour, and has a gap to slide the first piece into.
void PreviewGame::reset() {
  live_ = std::make_unique<LiveMatch>(
      make_setup({{"mode", "zen"},
                  {"rules", "guideline"},
                  {"queue", "OTISZJL"},
                  {"board", "I..TTTOOLL/I..JTSOOZL/IJJJSS.ZZL/I###S#.Z##"}}));
  live_->set_player(0, std::make_unique<KeyboardPlayer>(KeySet::Solo, keyboard_, settings_));
}

void PreviewGame::keep_running(Micros now) {
  if (live_->match().over()) reset();
  if (!running()) live_->start(now);
}

}  // namespace blocks
