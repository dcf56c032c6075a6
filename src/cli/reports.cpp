#include "cli/reports.hpp"

#include <algorithm>

#include "cli/drawings.hpp"
#include "coach/moves.hpp"
#include "formats/notation.hpp"
#include "view/findings.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr std::array<std::string_view, 3> kSpinNames = {"none", "mini", "full"};

std::string as_lines(const TextRows& rows, int width) {
  std::string text;
  for (const TextRow& row : rows)
    text += (row.second.empty()
                 ? row.first
                 : padded_to(row.first + " ", width - text_width(row.second)) + row.second) +
            "\n";
  return text;
}

json::Members totals_json(const Totals& totals) {
  const auto per_piece = [&](std::int64_t count) {
    return totals.pieces_with_key_counts > 0 ? ratio_text(count, totals.pieces_with_key_counts, 3)
                                             : "null";
  };
  return {{"games", json::number(totals.games)},
          {"time_ms", json::number(totals.time)},
          {"pieces_per_second", ratio_text(totals.pieces * 1000, totals.time, 3)},
          {"keys_per_piece", per_piece(totals.keys)},
          {"faults_per_piece", per_piece(totals.faults)}};
}

std::string career_json(const CategoryStats& career) {
  using namespace json;
  std::vector<std::string> bests;
  std::vector<std::string> averages;
  std::vector<std::string> weeks;
  std::vector<std::string> faults;
  bests.reserve(career.personal_bests.size());
  for (const Score& best : career.personal_bests)
    bests.push_back(object({{"date", text(best.date)},
                            {"score", number(best.score)},
                            {"time_ms", number(best.time)}}));
  for (const std::size_t games : kAverageGameCounts) {
    if (const auto average = career.average_of_last(games))
      averages.push_back(object({{"games", number(games)}, {"result", number(*average)}}));
  }
  for (const Week& week : career.weeks) {
    Members members = totals_json(week.totals);
    members.emplace(members.begin(), "monday", text(week.monday));
    weeks.push_back(object(members));
  }
  for (const auto& [spot, times] : career.faults) {
    const std::string_view piece = kShapeLetters.substr(static_cast<int>(spot.shape), 1);
    faults.push_back(object({{"piece", text(piece)},
                             {"turn", number(spot.rotation)},
                             {"column", number(spot.column)},
                             {"times", number(times)}}));
  }
  Members members = totals_json(career.totals);
  members.insert(members.begin(), {{"mode", text(career.category.mode->name)},
                                   {"rules", text(career.category.rules->name)},
                                   {"goal", number(career.category.goal)}});
  members.insert(members.end(), {{"won", number(career.won)},
                                 {"lost", number(career.lost)},
                                 {"bests", array(bests)},
                                 {"averages", array(averages)},
                                 {"weeks", array(weeks)},
                                 {"faults", array(faults)}});
  return object(members);
}

}  // namespace

std::string stats_text(const std::vector<CategoryStats>& careers) {
  constexpr int kWidth = 44;
  constexpr std::size_t kListed = 10;
  std::string text = careers.empty() ? "No game has been finished yet.\n" : "";
  for (const CategoryStats& career : careers) {
    TextRows rows = summary_rows(career);
    append(rows, personal_best_rows(career, kListed));
    rows.emplace_back();
    append(rows, week_rows(career, kListed, kWidth));
    append(rows, fault_rows(career, kListed / 2));
    text += (text.empty() ? "== " : "\n== ") + category_name(career.category) + "\n" +
            as_lines(rows, kWidth);
  }
  return text;
}

std::string stats_json(const std::vector<CategoryStats>& careers) {
  std::vector<std::string> all(careers.size());
  std::transform(careers.begin(), careers.end(), all.begin(), career_json);
  return json::object({{"stats", json::array(all)}});
}

std::string review_text(const std::vector<Finding>& findings, const Bindings& bindings) {
  std::string text = findings.empty() ? std::string(kNothingToFix) + "\n" : "";
  for (const Finding& finding : findings) {
    text += padded_to(std::string(name_of(finding.kind)), 8) + right_aligned(finding.cost, 9) +
            "  " + finding_text(finding, bindings) + "\n";
    if (!finding.better_moves.empty())
      text += padded_to("", 19) + "Better: " + keys_text(finding.keys, bindings) + "\n" +
              drawn(finding.engine.rules(), finding.engine.board(),
                    finding.better_moves[0].placement.piece);
  }
  return text;
}

std::string review_json(const std::vector<Finding>& findings, const Bindings& bindings) {
  using namespace json;
  std::vector<std::string> all(findings.size());
  std::transform(findings.begin(), findings.end(), all.begin(), [&](const Finding& finding) {
    return object({{"piece", number(finding.piece_number)},
                   {"kind", text(name_of(finding.kind))},
                   {"reason", text(finding_text(finding, bindings))},
                   {"cost", text(finding.cost)}});
  });
  return object({{"findings", array(all)}});
}

std::string game_text(const Match& match) {
  const Stats stats = match.total();
  std::string text = std::string(match.setup().mode->name) + ", " +
                     std::string(match.setup().rules->name) + " rules, seed " +
                     std::to_string(match.setup().seed) + ": score " + std::to_string(stats.score) +
                     ", lines " + std::to_string(stats.lines) + ", pieces " +
                     std::to_string(stats.pieces) + ", attack " + std::to_string(stats.attack) +
                     ", time " + clock_text(match.time(), 3) + "; ";
  if (match.setup().mode->versus())
    text += "rounds " + std::to_string(match.wins(0)) + "-" + std::to_string(match.wins(1)) + "; ";
  if (!match.over()) return text + "unfinished\n";
  const std::string title = ending_title(match);
  const bool named = match.setup().mode->versus() &&
                     !match.setup().players[match.won_round(0) ? 0 : 1].name.empty();
  const std::size_t name = named ? title.rfind(' ') + 1 : 0;  // which keeps its capitals
  return text + title.substr(0, name) + lowercased(title.substr(name)) + ", " +
         ending_reason(match) + "\n";
}

json::Members game_json(const Match& match, bool ok) {
  using namespace json;
  const Setup& setup = match.setup();
  const Engine& engine = match.game().engine();
  const Stats stats = match.total();
  Members members = {{"ok", boolean(ok)},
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
  if (match.setup().mode->versus())
    members.emplace_back("wins", array({number(match.wins(0)), number(match.wins(1))}));
  return members;
}

std::string scores_text(const Scores& scores) {
  constexpr int kWidth = 62;
  std::string text;
  for (const Category& category : scores.categories()) {
    text +=
        joined({category.mode->name, category.goal > 0 ? " " + std::to_string(category.goal) : "",
                ", ", category.rules->name, " rules", category.seeded ? ", seeded\n" : "\n"},
               "");
    text += as_lines(score_rows(scores.top(category), kWidth), kWidth) + "\n";
  }
  const TextRows records = bot_record_rows(scores);
  TextRows played;
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    if (!scores.record_against_bot(level).last_replay_name.empty())
      played.push_back(records[level - 1]);
  }
  if (!played.empty()) text += "versus\n" + as_lines(played, 26);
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

std::string analysis_text(const Game& game) {
  constexpr std::size_t kDrawn = 5;
  const std::vector<Candidate> candidates = rank_placements(game);
  if (candidates.empty()) return "The piece has no room to enter.\n";
  std::string text = format_queue({&game.engine().piece().shape, 1}) + " has " +
                     std::to_string(candidates.size()) + " placements. The best:\n";
  for (std::size_t i = 0; i < std::min(candidates.size(), kDrawn); ++i) {
    const auto& [placement, keys, value] = candidates[i];
    text += joined({"\n", std::to_string(i + 1), ". ", key_names(keys)}, "");
    const std::string spin =
        placement.spin == Spin::None ? "" : lowercased(clear_name({0, placement.spin})) + ", ";
    text += "  (" + spin + "value " + std::to_string(value) + ")\n" +
            drawn(game.engine().rules(), game.engine().board(), placement.piece);
  }
  return text;
}

std::string analysis_json(const Game& game) {
  using namespace json;
  std::vector<std::string> entries;
  for (const auto& [placement, keys, value] : rank_placements(game)) {
    entries.push_back(object({{"cells", cells_json(game.engine().rules(), placement.piece)},
                              {"keys", keys_json(keys)},
                              {"spin", text(kSpinNames[static_cast<int>(placement.spin)])},
                              {"value", number(value)}}));
  }
  return object({{"placements", array(entries)}});
}

}  // namespace blocks
