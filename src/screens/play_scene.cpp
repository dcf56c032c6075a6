#include "screens/play_scene.hpp"

#include "view/controls.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::optional<Ms> lead_over(const Splits& pace, const Game& game) {
  if (game.progress() <= 0 || game.progress() > std::ssize(pace.line_times)) return std::nullopt;
  return pace.line_times[game.progress() - 1] - game.last_progress_time();
}

BestComparison standing_of(const AppContext& app, const LiveMatch& live,
                           const Splits& best_splits) {
  const Setup& setup = live.match().setup();
  const Game& game = live.match().game();
  if (setup.mode->ranking == Ranking::None || setup.mode->versus()) return {};
  if (live.replay().assisted || setup.start.is_custom()) return {.best = "unranked"};
  const Score* best = app.scores().best(category_of(setup), live.replay_name());
  if (best == nullptr) return {};
  BestComparison standing{.best = "best " + ranked_result_text(*best)};
  if (setup.mode->ranking == Ranking::Score) {
    if (!setup.seed_chosen) standing.best_score = best->score;
  } else {
    standing.ahead = lead_over(best_splits, game);
  }
  return standing;
}

TextRows status_of(const AppContext& app, const LiveMatch& live, Showing showing) {
  const Match& match = live.match();
  if (showing == Showing::Position)
    return {{"PAUSED", Tone::Accent}, key_row("enter", "play on from here")};
  if (live.count_in_number() > 0)
    return {{std::to_string(live.count_in_number()), Tone::Accent},
            {"or press a piece key", Tone::Dim}};
  const bool starting = match.total(0).pieces + match.total(match.sides() - 1).pieces < 4;
  if (live.keyboard_shared() && !app.keyboard.reports_releases() &&
      (starting || showing == Showing::Nothing)) {
    return {{"Held keys interfere in this terminal.", Tone::Strong},
            {"Tap, and use the to-wall keys."}};
  }
  return {};
}

}  // namespace

// The keys stay up for the first few pieces, until the player has finished a few games.
bool wants_legend(const AppContext& app, const Match& match) {
  constexpr int kPieces = 12;
  constexpr int kGames = 5;
  if (app.settings().legend != OffOnAuto::Auto) return app.settings().legend == OffOnAuto::On;
  if (!match.setup().gravity) return true;
  return match.total().pieces < kPieces && app.scores().games_played() < kGames;
}

BestComparison standing_against(const RaceOpponent& rival, const Game& game) {
  if (game.mode().ranking != Ranking::Time)
    return {.best = "to beat " + with_commas(rival.result.score)};
  return {.best = rival.finished ? "to beat " + short_clock_text(rival.result.time, 2) : "",
          .ahead = lead_over(rival.splits, game)};
}

Scene play_scene(const AppContext& app, const LiveMatch& live, const Splits& best_splits,
                 Showing showing) {
  const Match& match = live.match();
  const Setup& setup = match.setup();
  Scene scene{.comparison = standing_of(app, live, best_splits),
              .status = status_of(app, live, showing),
              .idle_status = {{!live.has_journal() ? "sandbox" : category_name(category_of(setup)),
                               Tone::Dim}},
              .count_in = live.count_in_number(),
              .show_effects = live.count_in_number() == 0 && showing == Showing::Play,
              .show_captions = showing != Showing::Nothing,
              .hide_pieces = showing == Showing::Nothing};
  if (scene.hide_pieces || wants_legend(app, match)) {
    if (!live.keyboard_shared())
      scene.legend = piece_controls(app.usable_keys, KeySet::Solo, *setup.rules);
    append(scene.legend, game_controls(app.usable_keys, *setup.mode, app.settings()));
    if (!live.keyboard_shared())
      append(scene.legend, extra_controls(app.usable_keys, *setup.rules));
    scene.idle_status.push_back({"keys: " + std::string(app.keyboard.description()), Tone::Dim});
  } else {
    append(scene.idle_status, {key_row(app.usable_keys.label(Command::Pause), "pause"),
                               key_row(app.usable_keys.label(Command::Help), "help")});
  }
  for (int side = 0; side < match.sides(); ++side) {
    const KeySet keys = live.key_set(side).value_or(KeySet::Solo);
    if (keys != KeySet::Solo && match.total(side).pieces < 2)
      scene.keys_in_well[side] = piece_controls(app.usable_keys, keys, *setup.rules);
  }
  return scene;
}

}  // namespace blocks
