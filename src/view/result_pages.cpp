#include "view/result_pages.hpp"

#include "view/font.hpp"
#include "view/splits.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

TextRows centred_paragraph(std::string_view text, int width, Tone tone) {
  TextRows rows = wrapped_rows(text, width, tone);
  for (TextRow& row : rows) row.align = TextRow::Align::Centred;
  return rows;
}

// Returns a text such as "0 of 40 lines" or "372 points · 1 line".
std::string early_result_text(const Match& match) {
  if (missed_goal(match)) return goal_progress_text(match);
  const Stats stats = match.total();
  const std::string points = with_commas(stats.score) + (stats.score == 1 ? " point" : " points");
  return points + " · " + count_with_noun(stats.lines, "line");
}

TextRow headline_row(const Match& match) {
  if (missed_goal(match)) return stat_row("CLEARED", goal_progress_text(match));
  if (ranked_by_time(match)) return stat_row("TIME", headline_text(match));
  return stat_row("SCORE", with_commas(match.total().score));
}

TextRows details_header(const ResultsScene& result, int width) {
  TextRows rows = {centred_row(ending_reason(result.match), Tone::Dim), headline_row(result.match)};
  if (const std::string label = rank_label(result); !label.empty())
    rows.push_back(
        {label, rank_tone(result), result.player_name, Tone::Strong, TextRow::Align::Justified});
  const TextRow comparison = comparison_row(result);
  append(rows, wrapped_rows(comparison.first + comparison.second, width, comparison.first_tone));
  rows.emplace_back();
  return rows;
}

TextRows saved_as_rows(const ResultsScene& result, int width) {
  if (result.save_failed) return {{std::string(kReplayNotSaved), Tone::Warn}};
  if (result.replay_name.empty()) return {};
  std::string name(result.replay_name);
  // A name has no spaces, so a name that is too wide gets one after its last hyphen to wrap at.
  if (text_width(name) > width) name.insert(name.rfind('-') + 1, " ");
  TextRows rows = {heading_row("saved as", Tone::Dim)};
  append(rows, wrapped_rows(name, width, Tone::Text));
  return rows;
}

}  // namespace

void draw_early_end(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                    const TextRows& keys, int& scroll) {
  constexpr int kPreferredWidth = 50;
  const Size window = canvas.size();
  Page page{.title = ending_title(result.match),
            .key_hints = keys,
            .width = Page::fit_width(window, kPreferredWidth)};
  const bool spacious = Page::has_room_for_frame(window);
  const FontSize font = spacious ? FontSize::Small : FontSize::Text;
  const int rows_above_banner = spacious ? 1 : 0;
  page.header.resize(rows_above_banner + height_of(font));
  const auto add_paragraph = [&](std::string_view text, Tone tone) {
    if (spacious) page.body.emplace_back();
    append(page.body, centred_paragraph(text, page.width, tone));
  };

  add_paragraph(early_result_text(result.match), Tone::Strong);
  if (result.race_opponent) {
    const TextRow comparison = comparison_row(result);
    add_paragraph(comparison.first + comparison.second, Tone::Dim);
  }
  if (result.newcomer) add_paragraph("Everyone's stack reaches the top at first.", Tone::Dim);
  add_paragraph(result.advice.front().first, Tone::Text);
  if (result.newcomer) add_paragraph("Press L for a two-minute lesson", Tone::Accent);
  if (result.save_failed) add_paragraph(kReplayNotSaved, Tone::Warn);
  if (spacious) page.body.emplace_back();

  const Rect banner = page.draw(canvas, theme, scroll).rows(rows_above_banner, height_of(font));
  draw_large_text(canvas, theme, banner, result.newcomer ? "GOOD TRY" : "TRY AGAIN",
                  theme.style(Tone::Good), font, Align::Centre);
}

Page details_page(const ResultsScene& result, const TextRows& keys, Size window) {
  constexpr int kPreferredWidth = 44;
  Page page{.title = ending_title(result.match),
            .key_hints = keys,
            .width = Page::fit_width(window, kPreferredWidth)};
  page.header = details_header(result, page.width);
  page.body = all_figures(result.match);
  append(page.body, split_rows(result));
  append(page.body, closing_detail_rows(result, keys, page.width));
  return page;
}

TextRows closing_detail_rows(const ResultsScene& result, const TextRows& keys, int width) {
  TextRows rows = {{}, stat_row("seed", std::to_string(result.match.setup().seed))};
  append(rows, saved_as_rows(result, width));
  rows.emplace_back();
  for (const TextRow& row : result.advice)
    append(rows, wrapped_rows(row.first, width, row.first_tone));
  rows.emplace_back();
  append(rows, keys);
  return rows;
}

}  // namespace blocks
