// The `review` command prints a game's story, its findings and the player's habits.
#include "cli/commands.hpp"
#include "cli/game_operand.hpp"
#include "cli/progress_line.hpp"
#include "cli/reports.hpp"
#include "view/review_text.hpp"
#include "view/timeline.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kReviewWidth = 76;
constexpr int kFigureTableWidth = 48;

// A finding or a habit starts with two columns: its kind and its cost.
constexpr int kKindWidth = 8;
constexpr int kCostWidth = 9;

std::string entry_text(std::string_view kind, const std::string& cost, const std::string& text) {
  return padded_to(std::string(kind), kKindWidth) + right_aligned(cost, kCostWidth) + "  " + text +
         "\n";
}

std::string finding_entry(const Finding& finding, const Bindings& bindings) {
  // A top-out has a cause in place of a cost, and the sentence gives that.
  const std::string cost = finding.kind == Finding::Kind::TopOut ? "" : finding.cost;
  std::string text = entry_text(name_of(finding.kind), cost, finding_text(finding, bindings));
  if (finding.better_moves.empty()) return text;
  const Engine& engine = finding.engine;
  return text + entry_text("", "", "Better: " + keys_text(finding.keys, bindings, engine.rules())) +
         placement_text(engine.rules(), engine.board(), finding.better_moves[0].placement.piece);
}

std::string habits_text(const Review& review) {
  std::string text;
  for (const Habit& habit : review.habits()) {
    text += entry_text("habit", habit.cost, habit.reason) +
            entry_text("", "", "Practise: blocks drill " + habit.drill);
  }
  return text;
}

std::string figures_text(const Setup& setup, std::span<const RoundFigures> sides) {
  return table_text(side_figure_rows(setup, sides), kFigureTableWidth) +
         table_text(attack_source_rows(setup, sides), kFigureTableWidth);
}

std::string timeline_text(const Review& review, const RoundStory& round) {
  const std::vector<Finding> points = review.turning_points(round.number);
  std::string text;
  for (const std::string& line :
       timeline_lines({round, review.setup().mode->versus(), points}, kReviewWidth))
    text += line + "\n";
  return text;
}

// The top-out comes first, and then the findings with the most costly first.
std::string findings_text(const Review& review, int round, const Bindings& bindings) {
  const Finding* top_out = review.top_out_in(round);
  std::string text = top_out != nullptr ? finding_entry(*top_out, bindings) : "";
  for (const Finding& finding : review.findings()) {
    if (finding.round == round) text += finding_entry(finding, bindings);
  }
  return text;
}

std::string round_heading(const Review& review, const RoundStory& round) {
  return "Round " + std::to_string(round.number + 1) + " " + round_outcome(review, round);
}

// A match starts with a summary, so that its first screenful says what to work on.
std::vector<std::string> match_paragraphs(const Review& review, const Bindings& bindings) {
  const std::vector<RoundStory>& rounds = review.story().rounds();
  std::string summary = review_title(review) + "\n";
  for (const RoundStory& round : rounds) summary += "  " + round_heading(review, round) + "\n";
  std::vector<std::string> paragraphs = {
      summary, habits_text(review),
      figures_text(review.setup(), match_figures(review)) + std::string(kFigureLegend) + "\n"};
  for (const RoundStory& round : rounds) {
    if (round.result == RoundStory::Result::NotImported) continue;
    paragraphs.push_back("== " + round_heading(review, round) + ", after " +
                         clock_text(round.sides[0].stats.time, 0) + "\n" +
                         timeline_text(review, round));
    if (rounds.size() > 1) paragraphs.push_back(figures_text(review.setup(), round.sides));
    paragraphs.push_back(findings_text(review, round.number, bindings));
  }
  return paragraphs;
}

std::vector<std::string> solo_paragraphs(const Review& review, const Bindings& bindings) {
  const RoundStory& game = review.story().rounds().front();
  return {review_title(review) + "\n" + timeline_text(review, game),
          table_text(wrapped_rows(review.time_spent(), kReviewWidth), kReviewWidth),
          habits_text(review), findings_text(review, game.number, bindings)};
}

std::string review_text(const Review& review, const Bindings& bindings) {
  std::vector<std::string> paragraphs = review.setup().sides() > 1
                                            ? match_paragraphs(review, bindings)
                                            : solo_paragraphs(review, bindings);
  if (const std::string all_clear = no_mistakes_text(review); !all_clear.empty())
    paragraphs.push_back(all_clear + "\n");
  std::erase(paragraphs, "");
  return joined({paragraphs.begin(), paragraphs.end()}, "\n");
}

// ---- JSON ----

std::string side_json(const std::string& name, const RoundFigures& figures) {
  using namespace json;
  const Stats& stats = figures.stats;
  return object({{"name", text(name)},
                 {"pieces", number(stats.pieces)},
                 {"attack", number(stats.attack)},
                 {"pieces_per_second", pace_text(stats)},
                 {"attack_per_minute", attack_rate_text(stats)},
                 {"attack_per_piece", ratio_text(stats.attack, stats.pieces, 2)},
                 {"rows_dug", number(figures.rows_dug)},
                 {"attack_from", attack_sources_json(figures.attack_from)}});
}

std::string round_json(const Setup& setup, const RoundStory& round) {
  using namespace json;
  std::vector<std::string> sides(round.sides.size());
  for (int side = 0; side < setup.sides(); ++side)
    sides[side] = side_json(setup.name_of(side), round.sides[side]);
  return object({{"round", number(round.number + 1)},
                 {"result", setup.sides() > 1 ? text(name_of(round.result)) : "null"},
                 {"time_ms", number(round.sides[0].stats.time)},
                 {"sides", array(sides)}});
}

std::string review_json(const Review& review, const Bindings& bindings) {
  using namespace json;
  const auto finding_json = [&](const Finding& finding) {
    return object({{"piece", number(finding.piece_number)},
                   {"kind", text(name_of(finding.kind))},
                   {"reason", text(finding_text(finding, bindings))},
                   {"cost", text(finding.cost)},
                   {"round", number(finding.round + 1)},
                   {"misdrop", boolean(finding.misdrop)}});
  };
  const auto top_out_json = [](const Finding& top_out) {
    return object({{"round", number(top_out.round + 1)},
                   {"piece", number(top_out.piece_number)},
                   {"reason", text(top_out.reason)},
                   {"cause", text(top_out.cost)}});
  };
  const auto habit_json = [](const Habit& habit) {
    return object({{"reason", text(habit.reason)},
                   {"cost", text(habit.cost)},
                   {"name", text(habit.name)},
                   {"drill", text(habit.drill)}});
  };
  const auto story_json = [&](const RoundStory& round) {
    return round_json(review.setup(), round);
  };
  const std::string time_spent = review.time_spent();
  return object({{"findings", json_array_of(review.findings(), finding_json)},
                 {"habits", json_array_of(review.habits(), habit_json)},
                 {"top_outs", json_array_of(review.top_outs(), top_out_json)},
                 {"time_spent", time_spent.empty() ? "null" : text(time_spent)},
                 {"rounds", json_array_of(review.story().rounds(), story_json)}});
}

}  // namespace

void run_review(const CommandLine& line, const Store& store) {
  const Replay replay = load_and_verify_game(line, store);
  Review review(replay);
  for (ProgressLine progress; !review.done(); review.think()) {
    if (progress.update_due())
      progress.show("reviewed " + std::to_string(review.percent_done()) + "%");
  }
  const Bindings& bindings = store.settings.get().bindings;
  print(line.json ? review_json(review, bindings) + "\n" : review_text(review, bindings));
}

}  // namespace blocks
