#include "tests/support/rig.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "record/playback.hpp"

namespace blocks {

Rig::Rig(const std::string& arguments, Size size, Display display)
    : context_(Folders::from_environment(), display) {
  const CommandLine line = parse_command_line(split(arguments, ' '));
  line.apply_to(context_.settings);
  context_.fixed_seed = line.seed;
  context_.now = now_;
  app_ = std::make_unique<App>(context_, first_screen(line, context_));
  resize(size);
}

void Rig::send(std::string_view bytes) {
  if (app_->done()) return;
  app_->step(bytes, now_);
  settle();
}

void Rig::tap(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    send(key);
    wait(200);
  }
}

void Rig::wait(Ms time) {
  const Micros end = now_ + time * kMillisecond;
  while (now_ < end && !app_->done()) {
    now_ = std::clamp(app_->deadline(), now_ + 1, end);
    send("");
  }
}

void Rig::sleep(Ms time) {
  now_ += time * kMillisecond;
  send("");
}

void Rig::resize(Size size) {
  app_->resize(size);
  settle();
}

void Rig::top_out() {
  for (int i = 0; i < 40 && !shows("GAME OVER") && !shows("TOPPED OUT"); ++i) {
    send(" ");
    wait(300);
  }
  wait(500);
}

void Rig::report_releases() {
  send("\x1b[?0u\x1b[?31u");
  release('y');
}

std::string Rig::screen() const {
  std::string text;
  for (int y = 0; y < canvas_.size().rows; ++y) text += canvas_.line(y) + "\n";
  return text;
}

std::string Rig::beside(std::string_view label) const {
  const std::string text = screen();
  const std::size_t at = text.find(label);
  if (at == std::string::npos) return "(not shown)";
  std::string_view rest = std::string_view(text).substr(at + label.size());
  return std::string(take_word(rest));
}

Match Rig::saved_match() {
  app_->quit();
  const Replay replay = load_replay(context_.archive.last());
  Playback playback(replay);
  if (const std::string difference = playback.verify(); !difference.empty())
    throw Error(difference);
  return playback.match();
}

Point Rig::piece() const {
  const Rect well = lay_out(canvas_.size(), rule_sets().front(), 1).wells[0];
  Point corner{kColumns, kRows};
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kColumns; ++x) {
      if (canvas_.at(well.x + 1 + 2 * x, well.y + y).glyph == '[')
        corner = {std::min(corner.x, x), std::min(corner.y, y)};
    }
  }
  return corner;
}

void Rig::settle() {
  for (bool busy = true; busy && !app_->done(); busy = app_->work() || context_.redraw) {
    if (const Canvas* drawn = app_->draw()) canvas_ = *drawn;
    if (app_->take_requests().bell) ++bells;
  }
}

}  // namespace blocks
