// `blocks export` writes a game or a position as a fumen, or a game as an asciicast v2 recording.
#include <functional>

#include "base/files.hpp"
#include "base/json.hpp"
#include "cli/commands.hpp"
#include "cli/game_operand.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/playback.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

using WriteText = std::function<void(std::string_view)>;

// Returns the line of a recording that sends `output` to the terminal at `time`.
std::string asciicast_event(Ms time, std::string_view output) {
  // The terminal that plays the recording may add a carriage return to each line feed, so line
  // feeds are replaced with the escape sequence for "cursor down".
  const std::string escaped = joined(split(output, '\n'), "\x1b[B");
  return json::array({ratio_text(time, 1000, 3), json::text("o"), json::text(escaped)}) + "\n";
}

// Records the game as the replay screen draws it at 80x24.
void write_asciicast(const Replay& replay, const Settings& settings, const WriteText& write) {
  constexpr Ms kLastFrameDuration = 2000;
  constexpr std::string_view kHideCursor = "\x1b[?25l";
  // This resets the colours, moves the cursor to the bottom row and shows it.
  constexpr std::string_view kRestoreTerminal = "\x1b[m\x1b[24H\x1b[?25h";
  const std::string title = category_name(category_of(replay.setup));
  const Theme theme(apply_display_settings({}, settings), settings, *replay.setup.rules);
  Canvas canvas;
  MatchView view;
  Renderer renderer;
  renderer.set_ascii(settings.glyphs == GlyphChoice::Ascii);
  const json::Members header = {{"version", "2"},
                                {"width", json::number(canvas.size().columns)},
                                {"height", json::number(canvas.size().rows)},
                                {"title", json::text("blocks: " + title)},
                                {"env", json::object({{"TERM", json::text("xterm-256color")}})}};
  write(json::object(header) + "\n" + asciicast_event(0, kHideCursor));

  Playback playback(replay);
  for (Ms time = 0;; time = playback.next_event_time()) {
    playback.seek(time);
    const bool last_frame = playback.at_end() || playback.match().over();
    view.draw(canvas, theme, playback.match(),
              {.status = {{title, Tone::Dim}}, .show_effects = !last_frame});
    const std::string_view frame = renderer.frame(canvas);
    if (!frame.empty()) write(asciicast_event(time, frame));
    if (last_frame) break;
  }
  write(asciicast_event(playback.match().time() + kLastFrameDuration, kRestoreTerminal));
}

// Returns true if the text starts with a header that write_asciicast() wrote.
bool is_our_asciicast(std::string_view text) {
  const std::string_view header = take_until(text, '\n');
  return header.starts_with(R"({"version": 2, )") &&
         header.find(R"("title": "blocks: )") != std::string_view::npos;
}

std::string fumen_to_export(const CommandLine& line, const Store& store) {
  if (line.export_position) return fumen_of(*line.setup.rules, line.setup.start);
  const Replay replay = load_and_verify_game(line, store);
  if (!line.export_piece) return fumen_of(replay);
  const int pieces_before = *line.export_piece - 1;
  Playback playback(replay);
  playback.seek_piece(pieces_before);
  playback.skip_to_next_piece();
  const int pieces_played = playback.match().total().pieces;
  if (pieces_played < pieces_before)
    throw Error("--piece: the game has only " + count_with_noun(pieces_played, "piece"));
  return fumen_of(*replay.setup.rules,
                  snapshot_position(playback.match(), QueueExtent::ToEndOfBag));
}

// A recording may replace an earlier recording, which can be made again from its replay. Any other
// file, such as a fumen, may be the only copy of what it holds.
void check_can_overwrite(const std::string& path, bool with_fumen) {
  constexpr std::size_t kHeaderBytes = 200;
  if (path.empty()) throw Error("the file name is empty; give a name to export to");
  if (!is_regular_file(path)) return;
  const std::optional<std::string> start = read_file_start(path, kHeaderBytes);
  if (start && start->empty()) return;
  if (with_fumen) throw Error(path + " already exists; export to another name");
  if (!start || !is_our_asciicast(*start))
    throw Error(path +
                " already exists, and is not a recording from blocks; export to another name");
}

// Calls `generate` with a function that writes to the FILE operand. "-" means standard output.
void write_export(const CommandLine& line, const std::function<void(const WriteText&)>& generate) {
  const std::string& path = line.operands.back();
  if (path == "-") {
    generate(print);
    return;
  }
  check_can_overwrite(path, line.export_as_fumen);
  AtomicFile file(path);
  generate([&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace

void run_export(const CommandLine& line, const Store& store) {
  if (line.export_as_fumen) {
    const std::string fumen = fumen_to_export(line, store);
    write_export(line, [&](const WriteText& write) { write(fumen + "\n"); });
  } else {
    const Replay replay = load_and_verify_game(line, store);
    write_export(line, [&](const WriteText& write) {
      write_asciicast(replay, store.settings.get(), write);
    });
  }
}

}  // namespace blocks
