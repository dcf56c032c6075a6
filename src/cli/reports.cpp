// Formats the reports of `verify`, `bot`, `scores`, `stats` and `analyze`.
#include "cli/reports.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "formats/notation.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

json::Members versus_totals_json(const Totals& totals) {
  const auto rate = [](std::int64_t count, std::int64_t per) {
    return per > 0 ? ratio_text(count, per, 3) : "null";
  };
  const bool has_breakdown = totals.time_with_breakdown > 0;
  return {{"attack_per_minute", rate(totals.attack * 60'000, totals.time_with_attack)},
          {"attack_per_piece", rate(totals.attack, totals.pieces_with_attack)},
          {"rows_dug", has_breakdown ? json::number(totals.rows_dug) : "null"},
          {"rows_dug_per_minute", rate(totals.rows_dug * 60'000, totals.time_with_breakdown)},
          {"attack_from", has_breakdown ? attack_sources_json(totals.attack_from) : "null"}};
}

json::Members totals_json(const Totals& totals, const Mode& mode) {
  const auto per_piece = [&](std::int64_t count) {
    const std::int64_t pieces = totals.pieces_with_key_counts;
    return pieces > 0 ? ratio_text(count, pieces, 3) : "null";
  };
  json::Members members = {{"games", json::number(totals.games)},
                           {"time_ms", json::number(totals.time)},
                           {"pieces_per_second", ratio_text(totals.pieces * 1000, totals.time, 3)},
                           {"keys_per_piece", per_piece(totals.keys)},
                           {"faults_per_piece", per_piece(totals.faults)}};
  if (!mode.versus()) return members;
  for (auto& member : versus_totals_json(totals)) members.push_back(std::move(member));
  return members;
}

std::string personal_best_json(const Score& best) {
  using namespace json;
  return object(
      {{"date", text(best.date)}, {"score", number(best.score)}, {"time_ms", number(best.time)}});
}

std::string weeks_json(const CategoryStats& stats) {
  return json_array_of(stats.weeks, [&](const Week& week) {
    json::Members members = totals_json(week.totals, *stats.category.mode);
    members.emplace(members.begin(), "monday", json::text(week.monday));
    return json::object(members);
  });
}

std::string category_stats_json(const CategoryStats& stats) {
  using namespace json;
  std::vector<std::string> averages;
  for (const std::size_t games : kAverageGameCounts) {
    if (const auto average = stats.average_of_last(games))
      averages.push_back(object({{"games", number(games)}, {"result", number(*average)}}));
  }
  std::vector<std::string> faults;
  for (const auto& [position, count] : stats.faults) {
    faults.push_back(object({{"piece", text(format_shape(position.shape))},
                             {"turn", number(position.rotation)},
                             {"column", number(position.column)},
                             {"times", number(count)}}));
  }
  Members members = totals_json(stats.totals, *stats.category.mode);
  members.insert(members.begin(), {{"mode", text(stats.category.mode->name)},
                                   {"rules", text(stats.category.rules->name)},
                                   {"goal", number(stats.category.goal)}});
  members.insert(members.end(), {{"won", number(stats.won)},
                                 {"lost", number(stats.lost)},
                                 {"bests", json_array_of(stats.personal_bests, personal_best_json)},
                                 {"averages", array(averages)},
                                 {"weeks", weeks_json(stats)},
                                 {"faults", array(faults)}});
  if (!stats.category.source.empty()) members.emplace_back("source", text(stats.category.source));
  return object(members);
}

// Returns the letter of the candidate's piece.
std::string piece_name(const Candidate& candidate) {
  return format_shape(candidate.placement.piece.shape);
}

std::string candidate_text(const Engine& engine, const Candidate& candidate) {
  const auto& [placement, keys, value] = candidate;
  std::string text = action_names(keys) + "  (";
  if (placement.piece.shape != engine.piece().shape) text += piece_name(candidate) + " from hold, ";
  if (placement.spin != Spin::None)
    text += lowercased(clear_name({.spin = placement.spin, .shape = placement.piece.shape})) + ", ";
  text += "value " + std::to_string(value) + ")\n";
  return text + placement_text(engine.rules(), engine.board(), placement.piece);
}

std::string candidates_json(const Rules& rules, const std::vector<Candidate>& candidates) {
  using namespace json;
  constexpr std::array<std::string_view, 3> kSpinNames = {"none", "mini", "full"};
  return json_array_of(candidates, [&](const Candidate& candidate) {
    const auto& [placement, keys, value] = candidate;
    return object({{"cells", cells_json(rules, placement.piece)},
                   {"keys", actions_json(keys)},
                   {"spin", text(kSpinNames[static_cast<int>(placement.spin)])},
                   {"value", number(value)}});
  });
}

}  // namespace

std::string table_text(const TextRows& rows, int width) {
  std::string text;
  for (const TextRow& row : rows) {
    text +=
        row.second.empty() ? row.first : padded_to(row.first + " ", width - text_width(row.second));
    text += row.second + "\n";
  }
  return text;
}

std::string stats_text(const std::vector<CategoryStats>& categories) {
  constexpr int kWidth = 44;
  constexpr std::size_t kMaxRows = 10;
  constexpr std::size_t kMaxFaultRows = 5;
  if (categories.empty()) return "You have not finished a game yet.\n";
  std::string text;
  for (const CategoryStats& stats : categories) {
    TextRows rows = summary_rows(stats);
    append(rows, personal_best_rows(stats, kMaxRows));
    rows.emplace_back();
    append(rows, week_rows(stats, kMaxRows, kWidth));
    append(rows, attack_share_rows(stats, kMaxRows, kWidth));
    append(rows, fault_rows(stats, kMaxFaultRows));
    if (!text.empty()) text += "\n";
    text += "== " + category_name(stats.category) + "\n" + table_text(rows, kWidth);
  }
  return text;
}

std::string stats_json(const std::vector<CategoryStats>& categories) {
  return json::object({{"stats", json_array_of(categories, category_stats_json)}});
}

std::string game_text(const Match& match) {
  const Setup& setup = match.setup();
  const Stats stats = match.total();
  std::string text(setup.mode->name);
  if (setup.source) {
    text += " from " + source_name(*setup.source);
  } else {
    text += ", " + std::string(setup.rules->name) + " rules, seed " + std::to_string(setup.seed);
  }
  text += ": score " + std::to_string(stats.score) + ", lines " + std::to_string(stats.lines);
  text += ", pieces " + std::to_string(stats.pieces) + ", attack " + std::to_string(stats.attack);
  text += ", time " + clock_text(match.time(), 3) + "; ";
  if (setup.mode->versus()) text += "rounds " + wins_text(match) + "; ";
  if (!match.over()) return text + "unfinished\n";
  return text + ending_phrase(match) + ", " + ending_reason(match) + "\n";
}

json::Members game_json(const Match& match, bool verified) {
  using namespace json;
  const Setup& setup = match.setup();
  const Engine& engine = match.game().engine();
  const Stats stats = match.total();
  Members members = {{"ok", boolean(verified)},
                     {"finished", boolean(match.over())},
                     {"rules", text(setup.rules->name)},
                     {"mode", text(setup.mode->name)},
                     {"seed", number(setup.seed)},
                     {"score", number(stats.score)},
                     {"lines", number(stats.lines)},
                     {"level", number(engine.level())},
                     {"pieces", number(stats.pieces)},
                     {"time_ms", number(match.time())},
                     {"finesse_faults", number(stats.finesse_faults)},
                     {"attack", number(stats.attack)},
                     {"board", text(format_board(engine.rules(), engine.board()))}};
  if (!setup.mode->versus()) return members;
  std::vector<std::string> wins(match.sides());
  for (int side = 0; side < match.sides(); ++side) wins[side] = number(match.wins(side));
  members.emplace_back("wins", array(wins));
  return members;
}

std::string scores_text(const Scores& scores) {
  constexpr int kWidth = 62;
  constexpr int kVersusWidth = 26;
  std::string text;
  for (const Category& category : scores.categories()) {
    text += category.mode->name;
    if (category.goal > 0) text += " " + std::to_string(category.goal);
    text += ", " + std::string(category.rules->name) + " rules";
    if (category.seeded) text += ", seeded";
    text += "\n" + table_text(score_rows(scores.top(category), kWidth), kWidth) + "\n";
  }
  const TextRows all_levels = bot_record_rows(scores);
  TextRows played_levels;
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    if (!scores.record_against_bot(level).last_replay_name.empty())
      played_levels.push_back(all_levels[level - 1]);
  }
  if (!played_levels.empty()) text += "versus\n" + table_text(played_levels, kVersusWidth);
  return text.empty() ? "No scores yet.\n" : text;
}

std::string scores_json(const Scores& scores, const Archive& archive) {
  using namespace json;
  std::vector<std::string> entries;
  for (const Category& category : scores.categories()) {
    for (const Score& game : scores.top(category)) {
      entries.push_back(object({{"name", text(game.player_name)},
                                {"rules", text(category.rules->name)},
                                {"mode", text(category.mode->name)},
                                {"goal", number(category.goal)},
                                {"seeded", boolean(category.seeded)},
                                {"score", number(game.score)},
                                {"lines", number(game.lines)},
                                {"time_ms", number(game.time)},
                                {"date", text(game.date)},
                                {"replay", text(archive.replay_path(game.replay_name))}}));
    }
  }
  return array(entries);
}

std::string analysis_text(const Game& game, bool with_hold) {
  constexpr std::size_t kMaxPlacementsShown = 5;
  std::vector<Candidate> candidates = rank_placements(game);
  if (candidates.empty()) return "The piece has no room to spawn.\n";
  std::string text = piece_name(candidates.front()) + " has " +
                     count_with_noun(std::ssize(candidates), "placement");
  std::vector<Candidate> after_hold;
  if (with_hold) after_hold = rank_placements_after_hold(game);
  if (!after_hold.empty()) {
    text += ", and " + piece_name(after_hold.front()) + " has " +
            std::to_string(after_hold.size()) + " after a hold";
  }
  text += ". The best:\n";

  candidates.insert(candidates.end(), after_hold.begin(), after_hold.end());
  std::stable_sort(candidates.begin(), candidates.end(), has_higher_value);
  for (std::size_t i = 0; i < std::min(candidates.size(), kMaxPlacementsShown); ++i)
    text += "\n" + std::to_string(i + 1) + ". " + candidate_text(game.engine(), candidates[i]);
  return text;
}

std::string analysis_json(const Game& game, bool with_hold) {
  const Rules& rules = game.engine().rules();
  std::vector<Candidate> after_hold;
  if (with_hold) after_hold = rank_placements_after_hold(game);
  return json::object({{"placements", candidates_json(rules, rank_placements(game))},
                       {"hold_placements", candidates_json(rules, after_hold)}});
}

}  // namespace blocks
