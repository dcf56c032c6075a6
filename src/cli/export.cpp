#include "cli/export.hpp"

#include <utility>

#include "base/json.hpp"
#include "formats/playback.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Ms kLastLook = 2000;  // for which the end stays on show

// A player's terminal may turn a line feed into a new line, so the move is spelled out.
std::string event(Ms time, std::string_view output) {
  return json::array({ratio_text(time, 1000, 3), json::text("o"),
                      json::text(joined(split(output, '\n'), "\x1b[B"))}) +
         "\n";
}

}  // namespace

bool is_our_asciicast(std::string_view start) {
  const std::string_view header = take_until(start, '\n');
  return header.starts_with(R"({"version": 2, )") &&
         header.find(R"("title": "blocks: )") != std::string_view::npos;
}

void export_asciicast(const Replay& replay, const Settings& settings,
                      const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kChunk = 1 << 16;
  const std::string title = category_name(category_of(replay.setup));
  const Theme theme(apply_display_settings({}, settings), settings, *replay.setup.rules);
  Canvas canvas;
  MatchView view;
  Renderer renderer;
  renderer.set_ascii(settings.glyphs == GlyphChoice::Ascii);
  std::string text =
      json::object({{"version", "2"},
                    {"width", json::number(canvas.size().columns)},
                    {"height", json::number(canvas.size().rows)},
                    {"title", json::text("blocks: " + title)},
                    {"env", json::object({{"TERM", json::text("xterm-256color")}})}});
  text += "\n" + event(0, "\x1b[?25l");

  Playback playback(replay);
  for (Ms time = 0;; time = playback.next_event_time()) {
    playback.seek(time);
    view.draw(canvas, theme, playback.match(),
              {.status = {{title, Tone::Dim}},
               .show_effects = !playback.at_end() && !playback.match().over()});
    if (const std::string_view frame = renderer.frame(canvas); !frame.empty())
      text += event(time, frame);
    if (playback.at_end() || playback.match().over()) break;
    if (text.size() > kChunk) write(std::exchange(text, ""));
  }
  write(text + event(playback.match().time() + kLastLook, "\x1b[m\x1b[24H\x1b[?25h"));
}

}  // namespace blocks
