#include "view/figures.hpp"

#include <algorithm>

#include "view/wording.hpp"

namespace blocks {
namespace {

using std::to_string;

// The level is fixed in some modes, under some rules, and in every imported game.
bool has_levels(const Game& game) {
  constexpr int kLinesPastAnyFirstLevel = 1000;
  return game.engine().level_at(kLinesPastAnyFirstLevel) > game.engine().level_at(0);
}

// Rates are updated once a second and at each lock, which is as often as anyone can read them.
Stats stats_for_rates(const Game& game) {
  Stats stats = game.stats();
  if (!game.over())
    stats.time = std::max(stats.time / 1000 * 1000, game.events().latest<Locked>().time);
  return stats;
}

int percent_of_level(const Engine& engine) {
  const auto in_this_level = [&](int lines) {
    return lines >= 0 && engine.level_at(lines) == engine.level();
  };
  int first_line = engine.lines();
  int end_line = first_line + 1;
  while (in_this_level(first_line - 1)) --first_line;
  while (in_this_level(end_line)) ++end_line;
  return (engine.lines() - first_line) * 100 / (end_line - first_line);
}

// The first back-to-back is spelled out, which explains the short form that follows it.
std::string back_to_back_text(int count) {
  return count == 1 ? "BACK-TO-BACK" : "B2B x" + std::to_string(count);
}

std::optional<Callout> clear_callout(const Clear& clear) {
  Callout callout{clear_name(clear), Tone::Accent};
  if (is_celebrated_spin(clear)) {
    callout.large_text = spin_name(clear.shape);
    callout.color = clear.shape;
  } else if (clear.lines == 4) {
    callout.large_text = "QUAD";
    callout.large_text_says_all = true;
  } else if (clear.lines <= 1 && clear.spin == Spin::None) {
    return std::nullopt;
  }
  return callout;
}

}  // namespace

Figure main_figure(const Game& game) {
  if (game.mode().ranking == Ranking::Time) return {"TIME", short_clock_text(game.time(), 1)};
  return {"SCORE", to_string(game.engine().score())};
}

GoalFigure goal_figure(const Game& game) {
  if (const Ms limit = game.mode().time_limit; limit > 0) {
    // The time is rounded up, so that 0:00 appears only at the end. An imported game may run on
    // past the limit.
    return {"TIME LEFT", "LEFT", clock_text(std::max(limit - game.time(), 0) + 999, 0)};
  }
  if (game.goal() > 0)
    return {"LINES LEFT", "LEFT", to_string(std::max(game.goal() - game.progress(), 0))};
  if (has_levels(game)) return {"LEVEL", "LEVEL", to_string(game.engine().level())};
  return {"LINES", "LINES", to_string(game.engine().lines())};
}

std::vector<Figure> minor_figures(const Game& game) {
  const Stats stats = stats_for_rates(game);
  const Mode& mode = game.mode();
  if (mode.versus()) {
    return {{"APM", attack_rate_text(stats)},
            {"PPS", pace_text(stats)},
            {"sent", to_string(stats.attack - stats.cancelled)}};
  }
  std::vector<Figure> figures;
  // The level and the lines are listed here only when the goal figure shows something else.
  if (mode.ranking != Ranking::Time) {
    if (game.goal() > 0 && has_levels(game))
      figures.push_back({"level", to_string(game.engine().level())});
    if (game.goal() == 0 && (mode.time_limit > 0 || has_levels(game)))
      figures.push_back({"lines", to_string(stats.lines)});
  }
  if (!mode.timed) figures.push_back({"time", clock_text(game.time(), 0)});
  if (game.nes() != nullptr) {
    constexpr int kLongDrought = 13;
    figures.push_back({"quad rate", quad_rate_text(stats)});
    figures.push_back({"drought", to_string(stats.drought), stats.drought >= kLongDrought});
    return figures;
  }
  figures.push_back({"PPS", pace_text(stats)});
  if (mode.timed)
    figures.push_back({"keys/piece", ratio_text(game.keys_at_last_lock(), stats.pieces, 1)});
  figures.push_back({"finesse", to_string(stats.finesse_faults)});
  return figures;
}

int surge_charge(const Game& game) {
  const int count = game.engine().chain().back_to_backs;
  return count >= game.engine().rules().game->min_surge ? count : 0;
}

std::vector<Figure> temporary_figures(const Game& game) {
  std::vector<Figure> figures;
  if (const int rows = game.hidden_rows().count(); rows > 0)
    figures.push_back({"ABOVE", to_string(rows)});
  const bool has_surges = game.engine().rules().game->min_surge != kMaxInt;
  if (const int count = game.engine().chain().back_to_backs; has_surges && count > 0)
    figures.push_back({surge_charge(game) > 0 ? "SURGE" : "B2B", to_string(count)});
  return figures;
}

bool is_celebrated_spin(const Clear& clear) {
  const Spin best_spin = clear.shape == Shape::T ? Spin::Full : Spin::Mini;
  return clear.lines > 0 && clear.spin >= best_spin;
}

std::string quad_rate_text(const Stats& stats) {
  return ratio_text(std::int64_t{100} * 4 * stats.clears[4], stats.lines, 0) + "%";
}

int percent_done(const Game& game) {
  if (const Ms limit = game.mode().time_limit; limit > 0)
    return std::min(game.last_change_time(), limit) * 100 / limit;
  if (game.goal() > 0) return std::min(game.progress() * 100 / game.goal(), 100);
  return has_levels(game) ? percent_of_level(game.engine()) : 0;
}

std::vector<Callout> callouts(const Game& game) {
  constexpr Ms kCalloutTime = 1800;
  const auto cleared = game.events().latest<Cleared>();
  if (game.last_change_time() - cleared.time >= kCalloutTime) return {};
  const Clear& clear = cleared->clear;
  const bool has_combos_and_b2b = game.engine().rules().t_spins || game.mode().versus();
  const int combo = has_combos_and_b2b ? clear.combo : 0;
  const std::string combo_text = "COMBO " + to_string(combo);

  std::vector<Callout> result;
  // The NES announces only a quad, unless the clear is an attack.
  const bool quads_only = game.nes() != nullptr && !game.mode().versus();
  if (clear.perfect && !quads_only) result.push_back({"PERFECT CLEAR", Tone::Warn});
  if (const int charge = clear.broken_back_to_backs;
      charge >= game.engine().rules().game->min_surge)
    result.push_back({"SURGE +" + to_string(charge), Tone::Warn, "SURGE", Shape::O});
  if (combo >= kLongCombo)
    result.push_back({combo_text, Tone::Warn, "X" + to_string(combo), Shape::L});
  if (const std::optional<Callout> callout = clear_callout(clear);
      callout && (!quads_only || clear.lines == 4))
    result.push_back(*callout);
  if (has_combos_and_b2b && clear.back_to_back)
    result.push_back({back_to_back_text(clear.back_to_backs), Tone::Warn});
  if (combo > 0 && combo < kLongCombo) result.push_back({combo_text, Tone::Warn});
  if (const auto level = game.events().latest<LevelReached>(); level.time == cleared.time)
    result.push_back({"LEVEL " + to_string(level->level), Tone::Good});
  return result;
}

}  // namespace blocks
