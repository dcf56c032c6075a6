#include "view/figures.hpp"

#include <algorithm>

#include "view/wording.hpp"

namespace blocks {
namespace {

using std::to_string;

bool has_levels(const Game& game) {
  return !game.mode().level_fixed && game.engine().rules().levelling != Levelling::None;
}

// Rates move on once a second and at each lock, which is as often as anyone can read them.
Stats steady_stats(const Game& game) {
  Stats stats = game.stats();
  if (!game.over())
    stats.time = std::max(stats.time / 1000 * 1000, game.events().latest<Locked>().time);
  return stats;
}

}  // namespace

Figure main_figure(const Game& game) {
  if (game.mode().ranking != Ranking::Time) return {"SCORE", to_string(game.engine().score())};
  return {"TIME", short_clock_text(game.time(), 1)};
}

Figure second_figure(const Game& game) {
  const Ms limit = game.mode().time_limit;
  if (limit > 0) return {"TIME LEFT", clock_text(limit - game.time() + 999, 0)};
  if (game.goal() > 0) return {"LINES LEFT", to_string(std::max(game.goal() - game.progress(), 0))};
  if (has_levels(game)) return {"LEVEL", to_string(game.engine().level())};
  return {"LINES", to_string(game.engine().lines())};
}

std::vector<Figure> quiet_figures(const Game& game) {
  const Stats stats = steady_stats(game);
  if (game.mode().versus()) {
    return {{"apm", ratio_text(stats.attack * std::int64_t{60'000}, stats.time, 1)},
            {"pps", pace_text(stats)},
            {"sent", to_string(stats.attack - stats.cancelled)}};
  }
  std::vector<Figure> figures;
  const bool race = game.mode().ranking == Ranking::Time;
  if (!race && game.goal() > 0 && has_levels(game))
    figures.push_back({"level", to_string(game.engine().level())});
  if (!race && game.goal() == 0 && second_figure(game).label != "LINES")
    figures.push_back({"lines", to_string(stats.lines)});
  if (!game.mode().timed) figures.push_back({"time", clock_text(game.time(), 0)});
  figures.push_back({"pieces/s", pace_text(stats)});
  if (game.mode().timed)
    figures.push_back({"keys/pc", ratio_text(game.keys_at_last_lock(), stats.pieces, 1)});
  figures.push_back({"faults", to_string(stats.faults)});
  return figures;
}

int percent_done(const Game& game) {
  if (game.mode().time_limit > 0) return game.last_change() * 100 / game.mode().time_limit;
  if (game.goal() > 0) return std::min(game.progress() * 100 / game.goal(), 100);
  if (!has_levels(game)) return 0;
  const Engine& engine = game.engine();
  const auto same_level = [&](int lines) {
    return lines >= 0 && engine.level_at(lines) == engine.level();
  };
  int from = engine.lines();
  int to = from + 1;
  while (same_level(from - 1)) --from;
  while (same_level(to)) ++to;
  return (engine.lines() - from) * 100 / (to - from);
}

std::vector<Callout> callouts(const Game& game) {
  constexpr Ms kCalloutTime = 1800;
  const auto cleared = game.events().latest<Cleared>();
  if (game.last_change() - cleared.time >= kCalloutTime) return {};
  const Clear& clear = cleared->clear;
  const bool chains = game.engine().rules().scoring == Scoring::Guideline || game.mode().versus();
  const bool combo = chains && clear.combo > 0;
  const std::string count = to_string(clear.combo);
  const Callout run{"COMBO " + count, Tone::Warn, clear.combo >= kLongCombo ? "X" + count : "",
                    Shape::L};
  std::vector<Callout> all;
  if (clear.perfect) all.push_back({"PERFECT CLEAR", Tone::Warn});
  if (combo && !run.large.empty()) all.push_back(run);
  if (clear.spin == Spin::Full && clear.lines > 0) {
    all.push_back({clear_name(clear), Tone::Accent, "T-SPIN", Shape::T});
  } else if (clear.lines > 1 || clear.spin != Spin::None) {
    all.push_back({clear_name(clear), Tone::Accent, clear.lines == 4 ? "QUAD" : ""});
  }
  if (chains && clear.back_to_back) all.push_back({"BACK-TO-BACK", Tone::Warn});
  if (combo && run.large.empty()) all.push_back(run);
  if (const auto level = game.events().latest<LevelReached>(); level.time == cleared.time)
    all.push_back({"LEVEL " + to_string(level->level), Tone::Good});
  return all;
}

}  // namespace blocks
