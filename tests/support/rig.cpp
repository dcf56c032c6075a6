// This file drives the App as the real event loop does, and reads values back from its screen.
#include "tests/support/rig.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "cli/commands.hpp"
#include "formats/playback.hpp"
#include "live/live_match.hpp"
#include "tests/support/snapshot.hpp"
#include "view/font.hpp"

namespace blocks {
namespace {

// The large font is five pixels high, and a terminal row holds two pixels.
constexpr int kFontPixelRows = 5;
constexpr int kFontTerminalRows = 3;

// Reads a number in the large font, whose top is at the terminal row `top`.
class LargeNumberReader {
 public:
  LargeNumberReader(const Canvas& canvas, int top) : canvas_(canvas), top_(top) {}

  // Returns the number that is drawn at the column `x`, or else the nearest number to its left.
  std::string read_near(int x) const {
    while (x > 0 && is_blank(x)) --x;
    // The characters of a number are one column apart, so two blank columns mark its start.
    while (!is_blank(x - 1) || !is_blank(x - 2)) --x;
    std::string number;
    while (const std::optional<char> character = character_at(x)) {
      number += *character;
      x += static_cast<int>(pixels_of(*character)[0].size()) + 1;
    }
    return number;
  }

 private:
  static PixelText pixels_of(char character) { return pixel_text_of({&character, 1}); }

  bool is_lit(int x, int pixel_row) const {
    if (x < 0 || x >= canvas_.size().columns) return false;
    const Cell& cell = canvas_.at(x, top_ + pixel_row / 2);
    const bool reversed = (cell.style.attributes() & kReverse) != 0;
    const bool in_lower_half_block = pixel_row % 2 == 1 && cell.glyph == U'▄';
    return reversed != in_lower_half_block;
  }

  bool is_blank(int x) const {
    for (int row = 0; row < kFontPixelRows; ++row) {
      if (is_lit(x, row)) return false;
    }
    return true;
  }

  bool matches(int left, const PixelText& pixels) const {
    const int width = static_cast<int>(pixels[0].size());
    for (int row = 0; row < kFontPixelRows; ++row) {
      for (int x = 0; x < width; ++x) {
        if (is_lit(left + x, row) != (pixels[row][x] == '#')) return false;
      }
    }
    return is_blank(left + width);
  }

  std::optional<char> character_at(int x) const {
    for (const char character : std::string_view("0123456789.:")) {
      if (matches(x, pixels_of(character))) return character;
    }
    return std::nullopt;
  }

  const Canvas& canvas_;
  int top_;
};

}  // namespace

std::string default_key_for(Action action) {
  // The keys are in the order of the Action enum.
  constexpr std::string_view kKeys = "ad,.xzvsf c";
  return std::string(kKeys.substr(static_cast<std::size_t>(action), 1));
}

Console::Events FakeConsole::wait(Micros deadline, std::span<const Watch> /*others*/) {
  last_deadline = deadline;
  return std::exchange(pending, {});
}

void FakeConsole::send(std::string_view bytes) {
  bytes_sent += bytes.size();
  if (bytes == "\a") ++bells;
  screen.feed(bytes);
}

Rig::Rig(const std::string& arguments, Size size, Display display) {
  const CommandLine line = parse_command_line(split(arguments, ' '));
  store.settings.change_for_this_run(line.apply_setting_flags(settings()));
  app_ = std::make_unique<App>(store, display, launch_options(line));
  open_first_screen(line, app_->context());
  resize(size);
  instances.push_back(this);
}

Rig::~Rig() {
  std::erase(instances, this);
  if (std::uncaught_exceptions() > 0) screens_at_throw.insert(0, readable_text(canvas()));
  quit();
}

// The loop runs at least twice, because the deadline of the first wait is from before the input.
void Rig::send(std::string_view bytes) {
  constexpr int kMaxPasses = 1'000'000;
  console.pending.input = bytes;
  for (int pass = 0; !done() && (pass < 2 || console.last_deadline <= console.time); ++pass) {
    if (pass == kMaxPasses) throw Error("the loop never sleeps");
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
    console.time = std::clamp(console.last_deadline, console.time + 1, end);
    send("");
  }
}

void Rig::jump_clock(Ms time) {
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
  const std::string press_and_release_down = std::string(kDownKey) + "\x1b[1;1:3B";
  for (int i = 0; i < 100 && !shows("▸ " + label); ++i) send(press_and_release_down);
  // The links of the title screen are side by side, where Tab reaches them and Down does not.
  for (int i = 0; i < 20 && !shows("▸ " + label); ++i) send("\t\x1b[9;1:3u");
  return shows("▸ " + label);
}

void Rig::enable_key_releases() {
  send("\x1b[?0u\x1b[?31u");
  release('y');
}

void Rig::press_and_release(char key) {
  press(key);
  release(key);
}

std::string Rig::clipboard() const {
  const std::vector<std::string>& texts = app_->context().clipboard.texts();
  if (texts.empty()) throw Error("nothing was copied");
  return texts.back();
}

Match Rig::saved_match() {
  quit();
  const Replay replay = load_replay(store.archive.last_game_path());
  Playback playback(replay);
  if (const std::string difference = playback.verify(); !difference.empty())
    throw Error(difference);
  return playback.match();
}

std::string Rig::words_after(std::string_view label, int word_count) const {
  const std::string text = screen();
  const std::size_t label_start = text.find(label);
  if (label_start == std::string::npos) return "(not shown)";
  std::string_view remaining = std::string_view(text).substr(label_start + label.size());
  Words words;
  while (std::ssize(words) < word_count) words.push_back(take_word(remaining));
  return joined(words, " ");
}

// The number lines up with either end of its label, so the search starts at the label's right end.
std::string Rig::large_number(std::string_view label) const {
  for (int y = 0; y + kFontTerminalRows < canvas().size().rows; ++y) {
    const std::string line = canvas().line(y);
    if (!contains(line, label)) continue;
    const int label_end = text_width(line.substr(0, line.find(label) + label.size()));
    return LargeNumberReader(canvas(), y + 1).read_near(label_end);
  }
  return "(not shown)";
}

Point Rig::piece_position() const {
  const Rect well = lay_out(canvas().size(), all_rule_sets().front(), 1).sides[0].well;
  Point corner{kColumns, kRows};
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kColumns; ++x) {
      if (canvas().at(well.x + 1 + 2 * x, well.y + y).glyph == '[')
        corner = {std::min(corner.x, x), std::min(corner.y, y)};
    }
  }
  return corner;
}

bool Rig::shows_walls(Rect well, Scale scale, const Rules& rules) const {
  const WallGlyphs walls = Theme(apply_display_settings({}, settings()), settings(), rules).walls();
  for (int y = well.y + rows_of(rules.spawn_rows, scale); y < well.bottom() - 1; ++y) {
    const std::uint64_t left = canvas().at(well.x, y).glyph;
    const std::uint64_t right = canvas().at(well.right() - 1, y).glyph;
    const bool is_garbage_meter = left == U'█' || left == U'▒';
    if (left != walls.left && !is_garbage_meter) return false;
    if (right != walls.right && right != walls.meter) return false;
  }
  return true;
}

void Rig::quit() {
  app_->quit();
  store.io_queue.run_all();
}

void save_bot_opening(ScratchHome& home, const std::string& mode, int pieces) {
  LiveMatch bot(make_setup({{"mode", mode}, {"seed", "1"}, {"player", "8"}}));
  bot.run_headless(pieces);
  {
    Rig rig(mode + " --seed 1");
    if (bot.match().setup().mode->timed) rig.wait(Match::kCountdown);
    for (const Input& input : bot.replay().inputs) {
      rig.send(default_key_for(input.action));
      if (input.action == Action::HardDrop) rig.wait(100);
    }
  }
  const std::string name = home.files(ScratchHome::kUnfinished).at(0);
  const std::string mark = "seed-chosen on\n";
  std::string journal = home.read(name);
  journal.erase(journal.find(mark), mark.size());
  home.write(name, journal);
}

}  // namespace blocks
