#include "view/splits.hpp"

#include <algorithm>

#include "view/charts.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kMaxSplits = 4;

// One quarter of a game. If the mode is ranked by time, a split is a quarter of the lines and its
// value is the time taken. Otherwise it is a quarter of the time and its value is the points
// scored.
struct Split {
  // The label is the line count or the time at which the split ends.
  std::string label;
  std::int64_t value;
  // This is the value of the same split in the best game, if there is one to compare with.
  std::optional<std::int64_t> best_value;
};

// Returns the time that a game took to go from `from` lines to `to` lines, if it got that far.
std::optional<std::int64_t> time_between_lines(const Splits& game, int from, int to) {
  if (std::ssize(game.line_times) < to) return std::nullopt;
  return game.line_times[to - 1] - (from == 0 ? 0 : game.line_times[from - 1]);
}

std::vector<Split> splits_by_lines(const ResultsScene& result) {
  const int goal = result.match.setup().lines;
  const int count = std::min(goal, kMaxSplits);
  std::vector<Split> splits;
  for (int i = 0; i < count; ++i) {
    const int from = goal * i / count;
    const int to = goal * (i + 1) / count;
    if (const auto time = time_between_lines(result.splits, from, to))
      splits.push_back(
          {std::to_string(to), *time, time_between_lines(result.best_splits, from, to)});
  }
  return splits;
}

std::int64_t score_at(const Splits& game, Ms time) {
  const auto pieces_locked =
      std::upper_bound(game.lock_times.begin(), game.lock_times.end(), time) -
      game.lock_times.begin();
  return pieces_locked == 0 ? 0 : game.scores[pieces_locked - 1];
}

std::vector<Split> splits_by_time(const ResultsScene& result) {
  if (result.splits.lock_times.empty()) return {};
  constexpr Ms kMinSplitForWholeSeconds = 2000;
  const std::int64_t duration =
      std::max(result.match.setup().mode->time_limit, result.match.time());
  const int decimals = duration / kMaxSplits < kMinSplitForWholeSeconds ? 1 : 0;
  std::vector<Split> splits;
  for (int i = 0; i < kMaxSplits; ++i) {
    const auto from = static_cast<Ms>(duration * i / kMaxSplits);
    const auto to = static_cast<Ms>(duration * (i + 1) / kMaxSplits);
    const auto points_in = [&](const Splits& game) {
      return score_at(game, to) - (i == 0 ? 0 : score_at(game, from));
    };
    Split split = {clock_text(to, decimals), points_in(result.splits), std::nullopt};
    if (!result.best_splits.lock_times.empty()) split.best_value = points_in(result.best_splits);
    splits.push_back(split);
  }
  return splits;
}

std::vector<Split> result_splits(const ResultsScene& result) {
  return ranked_by_time(result.match) ? splits_by_lines(result) : splits_by_time(result);
}

// Returns the split's value minus the best game's. A difference that would be shown as 0.00 seconds
// counts as zero.
std::int64_t difference_from_best(const Match& match, const Split& split) {
  constexpr Ms kHalfOfAHundredth = 5;
  if (!split.best_value) return 0;
  const std::int64_t difference = split.value - *split.best_value;
  if (ranked_by_time(match) && std::abs(difference) < kHalfOfAHundredth) return 0;
  return difference;
}

// What the rows of the splits panel share, so that they line up.
struct SplitColumns {
  int label_width = 0;
  int value_width = 0;
  std::int64_t max_value = 0;
  bool has_differences = false;
};

// Draws the label, the value, a bar and the difference from the best game, from left to right.
void draw_split(Canvas& canvas, const Theme& theme, Rect area, const SplitColumns& columns,
                const Match& match, const Split& split) {
  const std::int64_t difference = difference_from_best(match, split);
  Tone tone = Tone::Accent;
  std::string sign;
  if (difference != 0) {
    const bool improved = ranked_by_time(match) ? difference < 0 : difference > 0;
    tone = improved ? Tone::Good : Tone::Bad;
    sign = difference < 0 ? "-" : "+";
  }

  const int text_y = area.y + area.height / 2;
  const auto draw_right_aligned = [&](Rect column, const std::string& text, Tone text_tone) {
    canvas.text(column.x, text_y, right_aligned(text, column.width), theme.style(text_tone));
  };
  const Rect difference_column = area.last_columns(columns.value_width);
  draw_right_aligned(area.take_left(columns.label_width), split.label, Tone::Dim);
  draw_right_aligned(area.take_left(columns.value_width), seconds_or_points(match, split.value),
                     Tone::Text);
  area.take_left(1);
  if (columns.has_differences) area.take_right(difference_column.width + 1);
  draw_bar(canvas, area, split.value, columns.max_value, theme.style(tone));
  if (split.best_value) {
    draw_right_aligned(difference_column, sign + seconds_or_points(match, std::abs(difference)),
                       tone);
  }
}

}  // namespace

void draw_splits_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsScene& result) {
  const Match& match = result.match;
  Rect area = draw_frame(canvas, theme, frame, "SPLITS");
  const std::vector<Split> splits = result_splits(result);

  SplitColumns columns;
  for (const Split& split : splits) {
    columns.label_width = std::max(columns.label_width, text_width(split.label));
    columns.max_value = std::max(columns.max_value, split.value);
  }
  columns.value_width = text_width(seconds_or_points(match, columns.max_value)) + 2;
  columns.has_differences = splits.front().best_value.has_value();

  const Rect caption = area.take_bottom(1);
  const int rows_per_split = std::max(area.height / kMaxSplits, 1);
  const int gap = rows_per_split > 1 ? 1 : 0;
  for (const Split& split : splits) {
    area.take_top(gap);
    draw_split(canvas, theme, area.take_top(rows_per_split - gap), columns, match, split);
  }

  const std::string units = ranked_by_time(match) ? "seconds by line count" : "points by time";
  std::string compared_with;
  if (columns.has_differences)
    compared_with = result.race_opponent ? "vs the replay" : "vs your best";
  draw_rows(canvas, theme, caption, {stat_row(units, compared_with, Tone::Dim)});
}

TextRows split_rows(const ResultsScene& result) {
  TextRows rows;
  for (const Split& split : result_splits(result))
    rows.push_back(
        stat_row("split to " + split.label, seconds_or_points(result.match, split.value)));
  return rows;
}

}  // namespace blocks
