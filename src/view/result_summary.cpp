#include "view/result_summary.hpp"

#include <algorithm>

#include "view/figures.hpp"
#include "view/piece_counts.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

using std::to_string;

// Returns the best of the other games in this game's category, or null.
const Score* best_other_game(const ResultsScene& result) {
  return result.scores.best(category_of(result.match.setup()), result.replay_name);
}

// Returns by how much the game beat another game's result. It is negative if the game was worse.
std::int64_t lead_over(const Match& match, Ms other_time, std::int64_t other_score) {
  const Stats stats = match.total();
  return ranked_by_time(match) ? other_time - stats.time : stats.score - other_score;
}

// Formats the size of a lead, without its sign.
std::string lead_text(const Match& match, std::int64_t lead) {
  return seconds_or_points(match, std::abs(lead)) + (ranked_by_time(match) ? " s" : "");
}

// Describes a lead that is zero or negative.
TextRow deficit_row(const Match& match, std::int64_t lead, const std::string& other_game) {
  return {lead == 0 ? "Tied with" : lead_text(match, lead) + " behind", Tone::Text,
          " " + other_game, Tone::Dim};
}

TextRow race_comparison_row(const Match& match, const Stats& race_opponent) {
  if (missed_goal(match)) return {"The replay won", Tone::Dim};
  const std::int64_t lead = lead_over(match, race_opponent.time, race_opponent.score);
  if (lead <= 0) return deficit_row(match, lead, "the replay");
  return {lead_text(match, lead) + " ahead of", Tone::Good, " the replay", Tone::Dim};
}

// The figures that more than one list includes.
struct CommonFigures {
  TextRow time;
  TextRow lines;
  TextRow level;
  TextRow pieces;
  TextRow pace;
  TextRow keys_per_piece;
  // This is the finesse faults, or the quad rate under rules that do not count finesse.
  TextRow technique;
  TextRow longest_drought;
};

CommonFigures common_figures(const Match& match) {
  const Stats stats = match.total();
  return {.time = stat_row("time", clock_text(stats.time, 1)),
          .lines = stat_row("lines", to_string(stats.lines)),
          .level = stat_row("level", to_string(match.game().engine().level())),
          .pieces = stat_row("pieces", to_string(stats.pieces)),
          .pace = stat_row("pieces/s (PPS)", pace_text(stats)),
          .keys_per_piece = stat_row("keys per piece", ratio_text(stats.keys, stats.pieces, 2)),
          .technique = match.game().nes() != nullptr
                           ? stat_row("quad rate", quad_rate_text(stats))
                           : stat_row("finesse faults", to_string(stats.finesse_faults)),
          .longest_drought = stat_row("longest drought", to_string(stats.longest_drought))};
}

struct ClearCount {
  const char* name;
  int count;
};

// The most notable kind of clear comes first. The NES counts only the number of lines.
std::vector<ClearCount> clear_counts(const Match& match) {
  const Stats stats = match.total();
  std::vector<ClearCount> counts;
  if (match.game().nes() == nullptr)
    counts = {{"perfect clear", stats.perfect_clears},
              {all_pieces_spin(*match.setup().rules) ? "spin" : "T-spin", stats.spins}};
  counts.insert(counts.end(), {{"quad", stats.clears[4]},
                               {"triple", stats.clears[3]},
                               {"double", stats.clears[2]},
                               {"single", stats.clears[1]}});
  return counts;
}

}  // namespace

int ResultsScene::rank() const {
  const std::vector<Score> top_ten = scores.top(category_of(match.setup()));
  for (int i = 0; i < std::ssize(top_ten); ++i) {
    if (top_ten[i].replay_name == replay_name && top_ten[i].can_be_personal_best()) return i + 1;
  }
  return 0;
}

bool ResultsScene::new_best() const {
  return rank() == 1 && best_other_game(*this) != nullptr && !match.setup().seed_chosen &&
         !ended_early(match);
}

bool ended_early(const Match& match) {
  return !match.setup().mode->versus() && match.game().ending() == Ending::ToppedOut &&
         match.total().lines < kMinLinesForFullResults;
}

bool ranked_by_time(const Match& match) { return match.setup().mode->ranking == Ranking::Time; }

std::string seconds_or_points(const Match& match, std::int64_t amount) {
  return ranked_by_time(match) ? ratio_text(amount, 1000, 2) : with_commas(amount);
}

bool missed_goal(const Match& match) {
  return ranked_by_time(match) && match.game().ending() != Ending::Goal;
}

std::string goal_progress_text(const Match& match) {
  return to_string(match.game().progress()) + " of " + count_with_noun(match.game().goal(), "line");
}

std::string headline_text(const Match& match) {
  const Game& game = match.game();
  if (missed_goal(match)) return to_string(game.progress()) + "/" + to_string(game.goal());
  const Stats stats = match.total();
  return ranked_by_time(match) ? short_clock_text(stats.time, 3) : to_string(stats.score);
}

std::string rank_label(const ResultsScene& result) {
  const Match& match = result.match;
  const int rank = result.rank();
  if (rank == 0) {
    const bool could_have_ranked =
        match.setup().mode->ranking != Ranking::None && !missed_goal(match);
    return could_have_ranked && !result.ranked ? "unranked" : "";
  }
  if (result.new_best()) return "NEW BEST";
  if (match.setup().seed_chosen) return "SEEDED, RANK " + to_string(rank);
  if (best_other_game(result) != nullptr) return "RANK " + to_string(rank);
  return ranked_by_time(match) ? "FIRST FINISH" : "FIRST SCORE";
}

Tone rank_tone(const ResultsScene& result) { return result.new_best() ? Tone::Warn : Tone::Accent; }

TextRow comparison_row(const ResultsScene& result) {
  const Match& match = result.match;
  if (result.race_opponent) return race_comparison_row(match, *result.race_opponent);

  const Score* best = best_other_game(result);
  if (best == nullptr) {
    if (result.rank() == 0) return {};
    return {ranked_by_time(match) ? "This is the time to beat" : "This is the score to beat"};
  }
  if (!result.ranked) return {"Your best is " + ranked_result_text(*best), Tone::Dim};

  const std::int64_t lead = lead_over(match, best->time, best->score);
  if (lead <= 0) return deficit_row(match, lead, "your best of " + ranked_result_text(*best));
  return {lead_text(match, lead) + (ranked_by_time(match) ? " faster" : " more"), Tone::Good,
          " than on " + date_text(best->date), Tone::Dim};
}

std::vector<Score> latest_games(const ResultsScene& result, int max_games) {
  std::vector<Score> games = result.scores.recent(category_of(result.match.setup()));
  if (std::ssize(games) > max_games) games.erase(games.begin(), games.end() - max_games);
  return games;
}

TextRow recent_average_row(const ResultsScene& result) {
  constexpr int kMinGamesAveraged = 3;
  constexpr int kMaxGamesAveraged = 12;
  const std::vector<Score> games = latest_games(result, kMaxGamesAveraged);
  if (std::ssize(games) < kMinGamesAveraged) return {};
  std::int64_t sum = 0;
  for (const Score& game : games) sum += ranked_result(game);
  const std::string average =
      result_text(category_of(result.match.setup()), sum / std::ssize(games), 2);
  return {"Your last " + to_string(games.size()) + " average " + average, Tone::Dim};
}

TextRows leading_figures(const Match& match) {
  const Mode& mode = *match.setup().mode;
  const Stats stats = match.total();
  const CommonFigures common = common_figures(match);
  if (missed_goal(match)) return {common.time, common.pieces, common.pace, common.technique};
  if (mode.garbage == Garbage::Dig) {
    const std::string per_line = ratio_text(stats.pieces, match.game().goal(), 2);
    return {common.pieces, stat_row("pieces per line", per_line), common.pace, common.technique};
  }
  if (ranked_by_time(match))
    return {common.pace, common.keys_per_piece, common.technique, common.pieces};
  if (match.game().nes() != nullptr) {
    const TextRow& survival = mode.garbage == Garbage::Rise ? common.time : common.level;
    return {common.lines, survival, common.technique, common.longest_drought};
  }
  if (mode.time_limit > 0) {
    const std::string per_piece = ratio_text(stats.score, stats.pieces, 0);
    return {stat_row("score per piece", per_piece), common.lines, common.pace, common.technique};
  }
  if (mode.garbage == Garbage::Rise) return {common.time, common.lines, common.level, common.pace};
  return {common.lines, mode.level_fixed ? common.pieces : common.level, common.time, common.pace};
}

TextRows all_figures(const Match& match) {
  const Stats stats = match.total();
  const CommonFigures common = common_figures(match);
  TextRows rows = leading_figures(match);
  const auto add_once = [&](const TextRow& row) {
    if (std::find(rows.begin(), rows.end(), row) == rows.end()) rows.push_back(row);
  };
  for (const TextRow& row : {common.time, common.lines, common.pieces, common.pace,
                             common.keys_per_piece, common.technique})
    add_once(row);
  if (ranked_by_time(match)) rows.push_back(stat_row("score", with_commas(stats.score)));
  for (const ClearCount& clears : clear_counts(match))
    rows.push_back(stat_row(std::string(clears.name) + "s", to_string(clears.count)));
  if (const std::optional<PieceCounts> counts = piece_counts_of(match.game(), 0)) {
    add_once(common.longest_drought);
    append(rows, piece_count_rows(*counts));
  } else {
    rows.push_back(stat_row("best combo", to_string(stats.best_combo)));
  }
  return rows;
}

std::string clears_text(const Match& match, int max_width) {
  const Stats stats = match.total();
  std::vector<std::string> items;
  for (const ClearCount& clears : clear_counts(match)) {
    if (clears.count > 0) items.push_back(count_with_noun(clears.count, clears.name));
  }
  if (stats.best_combo > 0 && match.game().nes() == nullptr)
    items.push_back("best combo " + to_string(stats.best_combo));

  std::string text;
  for (const std::string& item : items) {
    const std::string addition = text.empty() ? item : " · " + item;
    if (text_width(text) + text_width(addition) > max_width) break;
    text += addition;
  }
  return text;
}

}  // namespace blocks
