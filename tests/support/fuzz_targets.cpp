#include "tests/support/fuzz_targets.hpp"

#include <algorithm>
#include "base/encoding.hpp"
#include "input/decoder.hpp"
#include "record/playback.hpp"
#include "record/sharing.hpp"
#include "store/config.hpp"
#include "store/practice.hpp"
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

// Refusing the bytes is a right answer. Refusing what the game itself then wrote is not.
template <typename Parse>
auto parsed_or_refused(Parse parse, const std::string& text)
    -> std::optional<decltype(parse(text))> {
  try {
    return parse(text);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool scores_hold(const std::string& text) {
  const std::optional<Scores> scores = parsed_or_refused(Scores::parse, text);
  if (!scores) return true;
  const Scores again = Scores::parse(scores->format());
  return again.damaged_line() == 0 && again.replays_in_use() == scores->replays_in_use();
}

bool replay_holds(const std::string& text) {
  constexpr Ms kWorthPlaying = 600'000;
  std::optional<Replay> replay = parsed_or_refused(parse_replay, text);
  if (!replay) return true;
  if (replay->duration < kWorthPlaying) Playback(*replay).verify();
  replay->result = "any";
  const Replay again = parse_replay(format_replay(*replay));
  return again.inputs == replay->inputs && fields_of(again.setup) == fields_of(replay->setup);
}

bool practice_holds(const std::string& text) {
  const std::optional<Practice> practice = parsed_or_refused(Practice::parse, text);
  return !practice || Practice::parse(practice->format()).format() == practice->format();
}

// The far end of a long comment need not come back.
bool fumen_holds(const std::string& text) {
  const auto pages = parsed_or_refused(parse_fumen, text);
  if (!pages) return true;
  parsed_or_refused([&](const std::string&) { return position_on(*pages); }, text);
  const std::vector<FumenPage> again = parse_fumen(format_fumen(*pages));
  return std::equal(again.begin(), again.end(), pages->begin(), pages->end(),
                    [](const FumenPage& a, const FumenPage& b) {
                      return a.field == b.field && a.piece == b.piece &&
                             b.comment.starts_with(a.comment.substr(0, 100));
                    });
}

}  // namespace

std::string_view fuzz(std::string_view bytes) try {
  const std::string text = decode_text(std::string(bytes)).text;
  if (!keys_hold(bytes)) return "keys depend on how they are split";
  if (!config_holds(text)) return "settings change when written and read back";
  if (!scores_hold(text)) return "scores change when written and read back";
  if (!replay_holds(text)) return "a replay changes when written and read back";
  if (!practice_holds(text)) return "practice changes when written and read back";
  if (!fumen_holds(text)) return "a fumen changes when written and read back";
  return "";
} catch (const Error&) {
  return "the game refuses what it wrote";
}

}  // namespace blocks
