#include "screens/play_hints.hpp"

#include "screens/match_common.hpp"
#include "view/controls.hpp"

namespace blocks {

TextRows play_status(const AppContext& app, const LiveMatch& live, bool paused) {
  constexpr int kPiecesWithWarning = 4;
  const Match& match = live.match();
  if (const int number = live.count_in_number(); number > 0)
    return {{std::to_string(number), Tone::Accent}, {"or move to start now", Tone::Dim}};
  if (is_watching_others(match) && !paused) {
    return {key_row("enter", live.clock().sped_up() ? "normal speed" : "fast forward"),
            key_row(app.usable_keys.label(Command::Restart), "restart")};
  }
  if (!live.keyboard_shared() || app.keyboard.reports_releases()) return {};

  const int pieces = match.total(0).pieces + match.total(1).pieces;
  if (pieces >= kPiecesWithWarning && !paused) return {};
  return {{"Only one key can be held here.", Tone::Strong}, {"Tap your keys instead."}};
}

void add_play_key_hints(Scene& scene, const AppContext& app, const LiveMatch& live, bool paused) {
  const Match& match = live.match();
  const Rules& rules = *match.setup().rules;
  const Bindings& bindings = app.usable_keys;
  const bool two_players = live.keyboard_shared();
  if (paused || should_show_legend(app, match)) {
    if (!two_players) scene.legend = piece_controls(bindings, KeySet::Solo, rules);
    append(scene.legend, game_controls(bindings, *match.setup().mode, app.settings()));
    if (const auto key = sandbox_garbage_key(bindings); key && is_sandbox(live))
      scene.legend.push_back(key_row(key_label(*key), "garbage"));
    if (!two_players) append(scene.legend, extra_controls(bindings, rules));
    if (paused && !app.keyboard.reports_releases())
      scene.idle_status.push_back({"DAS is off: see Help", Tone::Dim});
  } else {
    scene.idle_status.push_back(key_row(bindings.label(Command::Pause), "pause"));
    scene.idle_status.push_back(key_row(bindings.label(Command::Help), "help"));
  }
  add_target_key_hint(scene, match, bindings);
  if (!two_players) return;
  for (const int side : {0, 1}) {
    if (match.total(side).pieces < kPiecesWithKeysInWell)
      scene.keys_in_well[side] = piece_controls(bindings, *live.key_set(side), rules);
  }
}

}  // namespace blocks
