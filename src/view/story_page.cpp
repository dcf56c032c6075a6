#include "view/story_page.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "view/timeline.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

bool is_match(const Review& review) { return review.setup().sides() > 1; }

const RoundStory& shown_round(const StoryScene& scene) {
  return scene.review.story().rounds()[scene.round_index];
}

std::string round_name(const RoundStory& round) {
  return "ROUND " + std::to_string(round.number + 1);
}

std::string time_in_round(const StoryScene& scene, const Finding& point) {
  return clock_text(std::max(point.time - shown_round(scene).start, 0), 0);
}

// ---- The rows of each part ----

TextRows turning_point_rows(const StoryScene& scene, int width) {
  const RoundStory& round = shown_round(scene);
  if (round.result == RoundStory::Result::NotImported)
    return wrapped_rows("This round could not be imported. `blocks verify` says why.", width);
  if (scene.selected < 0) {
    const std::string no_mistakes = no_mistakes_text(scene.review);
    if (!no_mistakes.empty()) return {{no_mistakes, Tone::Good}};
    return wrapped_rows(is_match(scene.review) ? "No single move stands out in this round."
                                               : "No single move stands out in this game.",
                        width);
  }
  const Finding& point = scene.turning_points[scene.selected];
  TextRows rows = {{time_in_round(scene, point) + "  ", Tone::Dim, finding_heading(point),
                    point.kind == Finding::Kind::TopOut ? Tone::Bad : Tone::Warn}};
  append(rows, wrapped_rows(finding_text(point, scene.bindings) + ".", width, Tone::Strong));
  return rows;
}

TextRows round_list(const StoryScene& scene) {
  TextRows rows;
  for (const RoundStory& round : scene.review.story().rounds()) {
    const bool selected = height_of(rows) == scene.round_index;
    rows.push_back(menu_row(
        padded_to(std::to_string(round.number + 1), 2) + " " + round_outcome(scene.review, round),
        clock_text(round.sides[0].stats.time, 0), selected));
    if (selected) continue;
    rows.back().first_tone = round.result == RoundStory::Result::Lost ? Tone::Text : Tone::Dim;
    rows.back().second_tone = Tone::Dim;
  }
  return rows;
}

TextRows turning_point_list(const StoryScene& scene) {
  TextRows rows;
  for (const Finding& point : scene.turning_points) {
    rows.push_back(menu_row(time_in_round(scene, point) + "  " + finding_label(point), point.cost,
                            height_of(rows) == scene.selected));
  }
  return rows;
}

TextRow habit_row(const Review& review, int index) {
  const Habit& habit = review.habits()[index];
  return {std::to_string(index + 1) + "  " + habit.name, Tone::Text, habit.cost, Tone::Warn,
          TextRow::Align::Justified};
}

TextRows habit_rows_with_reasons(const Review& review, int count, int width) {
  constexpr int kIndent = 3;
  TextRows rows;
  for (int i = 0; i < count; ++i) {
    rows.push_back(habit_row(review, i));
    for (TextRow& row : wrapped_rows(review.habits()[i].reason + ".", width - kIndent))
      rows.push_back({padded_to("", kIndent) + row.first, Tone::Dim});
  }
  return rows;
}

// ---- Drawing ----

void draw_timeline_panel(Canvas& canvas, const Theme& theme, Rect frame, const StoryScene& scene) {
  const RoundStory& round = shown_round(scene);
  const std::string title = is_match(scene.review)
                                ? round_name(round) + " · " + std::string(name_of(round.result))
                                : "REVIEW · " + review_title(scene.review);
  draw_timeline(canvas, theme, draw_frame(canvas, theme, frame, title),
                {round, scene.review.setup().mode->versus(), scene.turning_points, scene.selected});
}

// A list that is too long scrolls to keep the selected row in its middle.
void draw_list_panel(Canvas& canvas, const Theme& theme, Rect frame, const StoryScene& scene) {
  const bool match = is_match(scene.review);
  const TextRows rows = match ? round_list(scene) : turning_point_list(scene);
  const std::string title = match ? review_title(scene.review) : "TURNING POINTS";
  const Rect inside = draw_frame(canvas, theme, frame, title);
  const int hidden = std::max(height_of(rows) - inside.height, 0);
  const int selected = match ? scene.round_index : scene.selected;
  const int first = std::clamp(selected - inside.height / 2, 0, hidden);
  draw_rows(canvas, theme, inside, {rows.begin() + first, rows.end()});
  const Style arrow = theme.style(Tone::Accent);
  if (first > 0) canvas.put(frame.right() - 1, inside.y, U'↑', arrow);
  if (first < hidden) canvas.put(frame.right() - 1, inside.bottom() - 1, U'↓', arrow);
}

// The habits' evidence is shown too if it fits.
void draw_habits_panel(Canvas& canvas, const Theme& theme, Rect frame, const Review& review) {
  const Rect inside = draw_frame(canvas, theme, frame, "HABITS TO WORK ON");
  const int count = std::min(kHabitsOnStoryPage, static_cast<int>(review.habits().size()));
  TextRows rows = habit_rows_with_reasons(review, count, inside.width);
  if (height_of(rows) > inside.height) {
    rows.clear();
    for (int i = 0; i < count; ++i) rows.push_back(habit_row(review, i));
  }
  if (rows.empty()) rows = {{"None stands out.", Tone::Dim}};
  draw_rows(canvas, theme, inside, rows);
}

void draw_story_panels(Canvas& canvas, const Theme& theme, Rect area, const StoryScene& scene) {
  constexpr int kListWidthPercent = 45;
  const Review& review = scene.review;
  if (is_match(review) || !scene.turning_points.empty())
    draw_list_panel(canvas, theme, area.take_left(area.width * kListWidthPercent / 100), scene);
  if (is_match(review)) {
    const RoundStory& round = shown_round(scene);
    // Of a larger match, only the details have room for every side.
    const std::size_t shown_sides = round.sides.size() == 2 ? 2 : 1;
    const TextRows figures =
        side_figure_rows(review.setup(), std::span(round.sides).first(shown_sides));
    const Rect frame = area.take_top(height_of(figures) + kFrameBorderRows);
    draw_rows(canvas, theme, draw_frame(canvas, theme, frame, round_name(round)), figures);
  }
  draw_habits_panel(canvas, theme, area, review);
}

void append_section(TextRows& rows, const std::string& heading, const TextRows& section) {
  if (section.empty()) return;
  if (!rows.empty()) rows.emplace_back();
  rows.push_back(heading_row(heading));
  append(rows, section);
}

}  // namespace

void draw_story_page(Canvas& canvas, const Theme& theme, const StoryScene& scene) {
  constexpr Size kMaxPage = {120, 40};
  constexpr int kMinWidthForPanels = 70;
  // A match has the round's figures above the habits, so its panels are taller.
  constexpr int kMatchPanelsHeight = 9;
  constexpr int kSoloPanelsHeight = 6;
  constexpr int kMinTimelineHeight = 6;
  constexpr int kComfortableTimelineHeight = 9;
  // The turning point has room for three rows or more, so that the page does not jump.
  constexpr int kMinTextHeight = 3;

  Rect area = Rect::of(canvas.size());
  area.take_bottom(1);
  area = area.middle_columns(std::min(area.width, kMaxPage.columns))
             .middle_rows(std::min(area.height, kMaxPage.rows));
  const int wrap_width = area.width - 2 * kFrameInsetColumns;
  const TextRows text = turning_point_rows(scene, wrap_width);
  const TextRows time_spent = wrapped_rows(scene.review.time_spent(), wrap_width);

  const int min_panels_height = is_match(scene.review) ? kMatchPanelsHeight : kSoloPanelsHeight;
  const int spare_height = area.height - kComfortableTimelineHeight - kMinTextHeight -
                           height_of(time_spent) - min_panels_height;
  if (area.width >= kMinWidthForPanels && spare_height >= 0) {
    const Rect footer = area.take_bottom(height_of(time_spent));
    draw_rows(canvas, theme, footer.middle_columns(wrap_width), time_spent);
    draw_story_panels(canvas, theme, area.take_bottom(min_panels_height + spare_height / 3), scene);
  }
  const int text_height = std::max(height_of(text), kMinTextHeight);
  const Rect text_area = area.take_bottom(std::min(text_height, area.height - kMinTimelineHeight));
  draw_rows(canvas, theme, text_area.middle_columns(wrap_width), text);
  draw_timeline_panel(canvas, theme, area, scene);
}

TextRows review_detail_rows(const Review& review, int width) {
  TextRows rows;
  append_section(rows, "HABITS",
                 habit_rows_with_reasons(review, static_cast<int>(review.habits().size()), width));
  append_section(rows, "WHERE THE TIME WENT", wrapped_rows(review.time_spent(), width, Tone::Text));
  const auto append_figures = [&](const std::string& heading, std::span<const RoundFigures> sides) {
    append_section(rows, heading, side_figure_rows(review.setup(), sides));
    append(rows, attack_source_rows(review.setup(), sides));
  };
  const std::vector<RoundStory>& rounds = review.story().rounds();
  append_figures(is_match(review) ? "THE MATCH" : "THE GAME", match_figures(review));
  append(rows, wrapped_rows(kFigureLegend, width));
  for (const RoundStory& round : rounds) {
    if (rounds.size() > 1 && round.result != RoundStory::Result::NotImported)
      append_figures(round_name(round) + " · " + round_outcome(review, round), round.sides);
  }
  return rows;
}

}  // namespace blocks
