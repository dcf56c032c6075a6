#include "view/review_text.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "view/result_summary.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

TextRow advice_row(std::string text, std::string cost = "") {
  return {std::move(text), Tone::Text, std::move(cost), Tone::Warn, TextRow::Align::Justified};
}

// One top-out is explained in full. Several are listed by their causes.
std::string top_outs_text(const Review& review) {
  const std::vector<Finding>& top_outs = review.top_outs();
  if (top_outs.size() == 1) return top_outs.front().reason;
  std::string text;
  for (const Finding& top_out : top_outs) {
    text += (text.empty() ? "Lost in round " : ", round ") + std::to_string(top_out.round + 1) +
            " (" + top_out.cost + ")";
  }
  return text;
}

}  // namespace

std::string finding_text(const Finding& finding, const Bindings& bindings) {
  if (finding.kind != Finding::Kind::Finesse) return finding.reason;
  return finding.reason + ". Use " + keys_text(finding.keys, bindings);
}

std::string finding_label(const Finding& finding) {
  const bool is_misdrop = finding.kind == Finding::Kind::Stack && finding.misdrop;
  return is_misdrop ? "misdrop" : std::string(name_of(finding.kind));
}

std::string finding_heading(const Finding& finding) {
  const bool has_cause = finding.kind == Finding::Kind::TopOut;
  return finding_label(finding) + (has_cause ? ": " : ", cost ") + finding.cost;
}

std::string review_title(const Review& review) {
  const Setup& setup = review.setup();
  const Match& match = review.story().match();
  if (setup.sides() == 1)
    return std::string(setup.mode->name) + " " + clock_text(match.total().time, 1);
  const std::string middle = setup.sides() == 2 ? wins_text(match) : "against";
  return setup.name_of(0) + " " + middle + " " + opponents_text(setup);
}

std::string round_outcome(const Review& review, const RoundStory& round) {
  const Finding* top_out = review.top_out_in(round.number);
  return std::string(name_of(round.result)) + (top_out != nullptr ? ": " + top_out->cost : "");
}

// A game against the clock can always be faster, so it is never told that there is nothing to fix.
std::string no_mistakes_text(const Review& review) {
  if (!review.findings().empty() || !review.top_outs().empty() || !review.habits().empty())
    return "";
  return review.time_spent().empty() ? "Nothing to fix." : "No mistakes found.";
}

TextRows side_figure_rows(const Setup& setup, std::span<const RoundFigures> sides) {
  const auto columns = [](const std::string& pps, const std::string& apm, const std::string& app,
                          const std::string& dug) {
    constexpr int kWidth = 6;
    return pps + right_aligned(apm, kWidth + 1) + right_aligned(app, kWidth) +
           right_aligned(dug, kWidth - 1);
  };
  TextRows rows = {stat_row("", columns("PPS", "APM", "APP", "dug"), Tone::Dim)};
  for (int side = 0; side < std::ssize(sides); ++side) {
    const Stats& stats = sides[side].stats;
    rows.push_back(stat_row(
        setup.name_of(side),
        columns(pace_text(stats), attack_rate_text(stats),
                ratio_text(stats.attack, stats.pieces, 2), std::to_string(sides[side].rows_dug)),
        side == 0 ? Tone::Strong : Tone::Text));
  }
  return rows;
}

TextRows attack_source_rows(const Setup& setup, std::span<const RoundFigures> sides) {
  constexpr int kColumnWidth = 10;
  // There is room for only two columns, so a larger match has just the player's own.
  if (sides.size() > 2) sides = sides.first(1);
  const auto columns = [&](const auto& text_of_side) {
    std::string text;
    for (int side = 0; side < std::ssize(sides); ++side)
      text += right_aligned(clipped_to_width(text_of_side(side), kColumnWidth - 1), kColumnWidth);
    return text;
  };
  TextRows rows = {
      stat_row("attack from", columns([&](int side) { return setup.name_of(side); }), Tone::Dim)};
  for (int source = 0; source < kAttackSources; ++source) {
    const auto used = [&](const RoundFigures& side) { return side.attack_from[source] > 0; };
    if (std::none_of(sides.begin(), sides.end(), used)) continue;
    rows.push_back(
        stat_row("  " + std::string(name_of(static_cast<AttackSource>(source))),
                 columns([&](int side) { return std::to_string(sides[side].attack_from[source]); }),
                 Tone::Text));
  }
  if (rows.size() == 1) rows.clear();
  return rows;
}

std::vector<RoundFigures> match_figures(const Review& review) {
  std::vector<RoundFigures> sides(review.setup().sides());
  for (int side = 0; side < std::ssize(sides); ++side) sides[side] = review.story().total(side);
  return sides;
}

TextRows advice_rows(const Review& review, const Bindings& bindings) {
  constexpr std::size_t kAdviceOfEachKind = 3;
  TextRows rows;
  if (const std::string text = no_mistakes_text(review); !text.empty())
    rows.push_back({text, Tone::Good});
  // A game that ended within a few lines was lost at its first mistake, so that comes first.
  const bool lost_at_once = ended_early(review.story().match()) && !review.findings().empty();
  if (!review.top_outs().empty() && !lost_at_once)
    rows.push_back(advice_row(top_outs_text(review)));

  // The worst finding and the worst habit come before the second of either.
  const std::vector<Finding>& findings = review.findings();
  const std::vector<Habit>& habits = review.habits();
  for (std::size_t i = 0; i < kAdviceOfEachKind; ++i) {
    if (i < habits.size()) rows.push_back(advice_row(habits[i].reason, habits[i].cost));
    if (i >= findings.size()) continue;
    const bool reason_includes_cost = findings[i].kind == Finding::Kind::Stack;
    rows.push_back(advice_row(finding_text(findings[i], bindings),
                              reason_includes_cost ? "" : findings[i].cost));
  }
  if (const std::string text = review.time_spent(); !text.empty()) rows.push_back(advice_row(text));
  return rows;
}

}  // namespace blocks
