#include "tests/support/rig.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "cli/commands.hpp"
#include "formats/playback.hpp"
#include "tests/support/snapshot.hpp"
#include "view/font.hpp"

namespace blocks {

Console::Events FakeConsole::wait(Micros deadline, std::span<const Watch> /*others*/) {
  sleeps_until = deadline;
  return std::exchange(pending, {});
}

void FakeConsole::send(std::string_view bytes) {
  bytes_sent += bytes.size();
  if (bytes == "\a") ++bells;
  screen.feed(bytes);
}

Rig::Rig(const std::string& arguments, Size size, Display display) {
  const CommandLine line = parse_command_line(split(arguments, ' '));
  store.settings.change_for_this_run(line.applied_to(settings()));
  app_ = std::make_unique<App>(store, display, launch_options(line));
  open_first_screen(line, app_->context());
  resize(size);
  living.push_back(this);
}

Rig::~Rig() {
  std::erase(living, this);
  if (std::uncaught_exceptions() > 0) screens_at_throw.insert(0, readable_text(canvas()));
  quit();
}

// Turns the real loop until it would sleep with nothing left to read.
void Rig::send(std::string_view bytes) {
  constexpr int kMaxTurns = 1'000'000;
  console.pending.input = bytes;
  for (int turn = 0; !done() && (turn < 2 || console.sleeps_until <= console.time); ++turn) {
    if (turn == kMaxTurns) throw Error("the loop never sleeps");
    app_->handle(console.wait(app_->deadline(), app_->watches()), console);
  }
}

void Rig::tap(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    send(key);
    wait(200);
  }
}

void Rig::wait(Ms time) {
  const Micros end = console.time + time * kMillisecond;
  while (console.time < end && !done()) {
    console.time = std::clamp(console.sleeps_until, console.time + 1, end);
    send("");
  }
}

void Rig::sleep(Ms time) {
  console.time += time * kMillisecond;
  send("");
}

void Rig::resize(Size size) {
  console.screen = Emulator(size);
  console.pending.resized = true;
  send("");
}

void Rig::top_out() {
  for (int i = 0; i < 40 && !shows("GAME OVER") && !shows("TOPPED OUT"); ++i) {
    send(" ");
    wait(300);
  }
  wait(1000);
}

bool Rig::select(const std::string& label) {
  for (int i = 0; i < 100 && !shows("▸ " + label); ++i) send(std::string(kDownKey) + "\x1b[1;1:3B");
  return shows("▸ " + label);
}

void Rig::report_releases() {
  send("\x1b[?0u\x1b[?31u");
  release('y');
}

void Rig::stroke(char key) {
  press(key);
  release(key);
}

std::string Rig::beside(std::string_view label, int words) const {
  const std::string text = screen();
  const std::size_t at = text.find(label);
  if (at == std::string::npos) return "(not shown)";
  std::string_view rest = std::string_view(text).substr(at + label.size());
  Words found;
  while (std::ssize(found) < words) found.push_back(take_word(rest));
  return joined(found, " ");
}

// The figure starts or ends with its label. Each character is matched by its columns of pixels.
std::string Rig::figure(std::string_view label) const {
  constexpr std::string_view kCharacters = "0123456789.:";
  int y = 0;
  while (y + 4 < canvas().size().rows && !contains(canvas().line(y), label)) ++y;
  const std::string line = canvas().line(y);
  if (!contains(line, label)) return "(not shown)";
  const auto column = [&](int x) {
    std::string pixels;
    for (int row = 0; row < 5; ++row) {
      const Cell cell = x < 0 ? Cell{} : canvas().at(x, y + 1 + row / 2);
      const bool reversed = (cell.style.attributes() & kReverse) != 0;
      pixels += reversed != (row % 2 == 1 && cell.glyph == U'▄') ? '#' : ' ';
    }
    return pixels;
  };
  const std::string blank(5, ' ');
  int x = text_width(line.substr(0, line.find(label) + label.size()));
  while (x > 0 && column(x) == blank) --x;
  while (column(x - 1) != blank || column(x - 2) != blank) --x;
  std::string text;
  for (bool found = true; found;) {
    found = false;
    for (const char& c : kCharacters) {
      const PixelText rows = pixel_text_of({&c, 1});
      const int width = static_cast<int>(rows[0].size());
      bool same = column(x + width) == blank;
      for (int i = 0; i < 5 * width; ++i)
        same = same && column(x + i / 5)[i % 5] == rows[i % 5][i / 5];
      if (!same) continue;
      text += c;
      x += width + 1;
      found = true;
    }
  }
  return text;
}

Match Rig::saved_match() {
  quit();
  const Replay replay = load_replay(store.archive.last_game_path());
  Playback playback(replay);
  if (const std::string difference = playback.verify(); !difference.empty())
    throw Error(difference);
  return playback.match();
}

Point Rig::piece() const {
  const Rect well = lay_out(canvas().size(), rule_sets().front(), 1).sides[0].well;
  Point corner{kColumns, kRows};
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kColumns; ++x) {
      if (canvas().at(well.x + 1 + 2 * x, well.y + y).glyph == '[')
        corner = {std::min(corner.x, x), std::min(corner.y, y)};
    }
  }
  return corner;
}

void Rig::quit() {
  app_->quit();
  store.io_queue.run_all();
}

}  // namespace blocks
