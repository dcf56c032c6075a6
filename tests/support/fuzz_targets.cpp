#include "tests/support/fuzz_targets.hpp"

#include "base/encoding.hpp"
#include "input/decoder.hpp"
#include "record/playback.hpp"
#include "store/config.hpp"
#include "store/scores.hpp"

namespace blocks {
namespace {

bool keys_hold(std::string_view bytes) {
  std::vector<Report> at_once;
  std::vector<Report> singly;
  Decoder().feed(bytes, 0, at_once);
  Decoder decoder;
  for (const char& byte : bytes) decoder.feed({&byte, 1}, 0, singly);
  return at_once == singly;
}

bool config_holds(const std::string& text) {
  Settings settings;
  read_config(text, settings);
  const std::string printed = format_config(settings, "");
  Settings again;
  if (!read_config(printed, again).empty() || format_config(again, "") != printed) return false;
  settings.name = "a \"b\" #c";
  const auto changed = with_setting(text, *find_setting("name"), settings);
  if (changed) read_config(*changed, again);
  return !changed || again.name == settings.name;
}

bool scores_hold(const std::string& text) {
  const std::string written = Scores::parse(text).format();
  const Scores again = Scores::parse(written);
  return again.damaged_line() == 0 &&
         again.replays_in_use() == Scores::parse(text).replays_in_use();
}

bool replay_holds(const std::string& text) {
  constexpr Ms kWorthPlaying = 600'000;
  Replay replay = parse_replay(text);
  if (replay.duration < kWorthPlaying) Playback(replay).verify();
  replay.result = "any";
  return parse_replay(format_replay(replay)).inputs == replay.inputs;
}

// A refusal is a right answer.
bool holds_or_refuses(bool (*holds)(const std::string&), const std::string& text) {
  try {
    return holds(text);
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

std::string_view fuzz(std::string_view bytes) {
  const std::string text = decode_text(std::string(bytes)).text;
  if (!keys_hold(bytes)) return "keys depend on how they are split";
  if (!holds_or_refuses(config_holds, text)) return "settings change when written and read back";
  if (!holds_or_refuses(scores_hold, text)) return "scores change when written and read back";
  if (!holds_or_refuses(replay_holds, text)) return "a replay changes when written and read back";
  return "";
}

}  // namespace blocks
