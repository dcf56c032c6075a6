#include "screens/match_common.hpp"

#include "formats/fumen_conversion.hpp"
#include "view/effects.hpp"
#include "view/review_text.hpp"

namespace blocks {

Ms ending_effect_time(const Settings& settings, Micros time_since_end) {
  if (!settings.effects) return kEndingEffect;
  return static_cast<Ms>(std::min<Micros>(time_since_end / kMillisecond, kEndingEffect));
}

// By default, a new player sees the legend for the first few pieces of each game.
bool should_show_legend(const AppContext& app, const Match& match) {
  constexpr int kPiecesWithLegend = 12;
  constexpr int kGamesWithLegend = 5;
  if (app.settings().legend != OffOnAuto::Auto) return app.settings().legend == OffOnAuto::On;
  if (!match.setup().gravity) return true;
  return match.total().pieces < kPiecesWithLegend && app.scores().games_played() < kGamesWithLegend;
}

void add_target_key_hint(Scene& scene, const Match& match, const Bindings& bindings) {
  const std::string key = bindings.label(Command::Target);
  if (match.sides() <= 2 || key.empty()) return;
  scene.idle_status.push_back(key_row(key, "target"));
  if (match.total().pieces < kPiecesWithKeysInWell)
    scene.keys_in_well[0] = {key_row(key, "change target", /*column=*/2)};
}

TextRows coach_advice(const Review& review, const Bindings& bindings) {
  if (!review.done()) return {{"Reviewing the game…", Tone::Dim}};
  return advice_rows(review, bindings);
}

TextRow take_over_hint(const Setup& setup) {
  return key_row("t", can_be_taken_over(setup) ? "take over" : "try it");
}

bool is_position_key(const Keystroke& key) {
  return key.is(Command::Sandbox) || key.is(Command::Edit) || key.is(Command::Copy);
}

void handle_position_key(AppContext& app, const Keystroke& key, const Match& match,
                         QueueExtent extent) {
  const Rules& rules = *match.setup().rules;
  const StartPosition position = snapshot_position(match, extent);
  if (key.is(Command::Sandbox)) open_sandbox(app, rules, position);
  if (key.is(Command::Edit)) open_editor(app, EditorState{&rules, position});
  if (key.is(Command::Copy)) app.copy_fumen("position", [&] { return fumen_of(rules, position); });
}

TextRows position_key_hints(const Bindings& bindings) {
  TextRows hints;
  const auto add_if_bound = [&](Command command, const char* meaning) {
    const std::string key = bindings.label(command);
    if (!key.empty()) hints.push_back(key_row(key, meaning));
  };
  add_if_bound(Command::Sandbox, "sandbox");
  add_if_bound(Command::Edit, "edit");
  add_if_bound(Command::Copy, "copy");
  return hints;
}

}  // namespace blocks
