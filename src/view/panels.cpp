#include "view/panels.hpp"

#include <algorithm>

#include "formats/notation.hpp"
#include "view/panel_strip.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kMinLegendWidth = 12;
// A left strip of this width has room for hints, callouts and a margin beside the well.
constexpr int kWideStripWidth = 16;
constexpr int kTipWidth = 24;

// ---- Parts that every kind of game has ----

void draw_hold(PanelStrip& strip, const Rules& rules, std::optional<Shape> held, bool can_hold) {
  if (!rules.hold || strip.width() == 0) return;
  const std::span<const Shape> shapes = held ? std::span(&*held, 1) : std::span<const Shape>();
  strip.piece_box_at_top("HOLD", rules, shapes, 1, can_hold ? Layer::Falling : Layer::Dead);
}

// Returns the NEXT box's frame, which has no width under rules without previews.
Rect draw_next(PanelStrip& strip, const Rules& rules, const SidePanels& side, int reserved_rows) {
  if (rules.previews == 0 || strip.width() == 0) return strip.free_area().columns(0, 0);
  return strip.piece_box_at_top("NEXT", rules, side.previews, rules.previews, Layer::Falling,
                                reserved_rows, side.level);
}

// A figure takes one row if the strip is wide enough, and otherwise two.
void draw_temporary_figures(PanelStrip& strip, const Theme& theme, const SidePanels& side) {
  for (const Figure& figure : side.temporary_figures) {
    const std::string text = figure.label + " " + figure.value + " ";
    if (text_width(text) <= strip.width()) {
      strip.line_at_top(text, theme.style(Tone::Warn));
    } else if (text_width(figure.label) <= strip.width()) {
      strip.line_at_top(figure.label, theme.style(Tone::Warn));
      strip.line_at_top(figure.value, theme.style(Tone::Strong));
    }
  }
}

// The legend goes to the right of the NEXT box.
Rect legend_area(const Layout& layout, Rect next_box) {
  constexpr int kWidthForWideGap = 16;
  const Rect strip = layout.sides[0].right;
  const bool wide_gap = next_box.width == 0 || strip.right() - next_box.right() >= kWidthForWideGap;
  const int x = next_box.right() + (wide_gap ? 2 : 1);
  const int top_margin = layout.scale == Scale::Half ? 0 : 1;
  return {x, strip.y + top_margin, strip.right() - x, strip.height - 1};
}

void draw_well_walls(Canvas& canvas, const Theme& theme, Scale scale, const Rules& rules,
                     const WellWalls& walls) {
  constexpr int kRiseAlarmPercent = 80;
  const auto meter = [&](Wall wall, int from, int to, Tone tone) {
    draw_meter(canvas, theme, scale, walls.area, wall, from, to, tone);
  };
  const Meters& meters = walls.meters;
  const int height = kRows - rules.spawn_rows;
  draw_walls(canvas, theme, scale, walls.area, rules, walls.style, walls.caption);
  meter(Wall::Left, 0, meters.ready_rows, Tone::Bad);
  meter(Wall::Left, meters.ready_rows, meters.incoming_rows, Tone::Warn);
  meter(Wall::Left, 0, meters.rise_percent * height / 100,
        meters.rise_percent > kRiseAlarmPercent ? Tone::Bad : Tone::Warn);
  meter(Wall::Right, 0, meters.done_percent * height / 100, Tone::Good);
  meter(Wall::Right, 0, meters.surge_rows, Tone::Accent);
  if (!meters.has_hidden_rows) return;
  for (const int x : {walls.area.x, walls.area.right() - 1})
    canvas.put(x, walls.area.y, U'▲', theme.style(Tone::Bad));
}

// ---- A puzzle ----

// Draws the instructions from the top of the free space, and the player's record at the bottom if
// there is room.
void draw_puzzle_text(Canvas& canvas, const Theme& theme, PanelStrip& left, const Layout& layout,
                      const Scene& scene, const PuzzlePanel& puzzle) {
  constexpr int kMaxTextWidth = 24;
  const bool half = layout.scale == Scale::Half;
  const bool large = layout.scale == Scale::Large;
  const int hold_box_width = padded_frame_width(layout.scale);
  const int width = std::min(left.width(), large ? hold_box_width : kMaxTextWidth);

  TextRows rows;
  if (half && !puzzle.verdict.first.empty()) rows = {puzzle.verdict};
  if (!half && layout.status_covers_floor()) rows = scene.idle_status;
  for (const TextRow& part : puzzle.instructions)
    append(rows, wrapped_rows(part.first, width, part.first_tone));
  TextRows advice;
  for (const TextRow& part : puzzle.advice) {
    const bool is_key = !part.second.empty();
    append(advice, is_key ? TextRows{part} : wrapped_rows(part.first, width, part.first_tone));
  }

  // The advice follows a blank row. If the strip is too short, the instructions are cut.
  const int rows_above_advice = left.free_area().height - height_of(advice);
  if (!advice.empty()) rows.resize(std::clamp(rows_above_advice, 0, height_of(rows) + 1));
  const int rows_per_figure = large ? height_of(FontSize::Small) + 1 : 1;
  const auto record_height = std::ssize(puzzle.minor_figures) * rows_per_figure;
  if (!half && rows_above_advice - std::ssize(rows) > record_height)
    left.table_at_bottom(puzzle.minor_figures, hold_box_width);
  append(rows, advice);
  draw_rows(canvas, theme, left.free_area().take_right(width), rows);
}

TextRows draw_puzzle_panels(Canvas& canvas, const Theme& theme, const Surroundings& view,
                            const PuzzlePanel& puzzle) {
  const Rules& rules = *view.rules;
  const Layout& layout = view.layout;
  const SidePanels& side = view.sides[0];
  const bool half = layout.scale == Scale::Half;
  PanelStrip left(canvas, theme, layout.scale, layout.sides[0], Wall::Left);
  PanelStrip right(canvas, theme, layout.scale, layout.sides[0], Wall::Right);

  const int preview_count =
      std::clamp(puzzle.pieces_left - 1, 0, static_cast<int>(side.previews.size()));
  const Rect next_box =
      right.piece_box_at_top("NEXT", rules, std::span(side.previews).first(preview_count),
                             std::min(puzzle.preview_slots, rules.previews), Layer::Falling);
  if (!half && !puzzle.main_figure.label.empty())
    right.figure_at_bottom(puzzle.main_figure, Tone::Accent, right.font());
  draw_rows(canvas, theme, legend_area(layout, next_box), view.scene.legend);
  if (left.width() == 0)
    return puzzle.verdict.first.empty() ? puzzle.instructions : TextRows{puzzle.verdict};

  if (left.width() >= kWideStripWidth) left.free_area().take_right(1);
  const bool hold_matters = puzzle.held || puzzle.pieces_left > 1;
  if (!half || hold_matters) draw_hold(left, rules, puzzle.held, side.can_hold);
  if (!half) left.free_area().take_top(1);
  draw_puzzle_text(canvas, theme, left, layout, view.scene, puzzle);
  return view.scene.status;
}

// ---- A solo game ----

// Of the callouts that have a large form, the first that fits is drawn in the large font.
void draw_callouts(PanelStrip& strip, const Theme& theme, const std::vector<Callout>& callouts,
                   bool show_effects) {
  bool may_draw_large =
      show_effects && theme.shows_effects() && theme.display().glyphs != Glyphs::Ascii;
  for (const Callout& callout : callouts) {
    const bool has_large_form = !callout.large_text.empty();
    const Style style =
        has_large_form ? theme.piece_text_style(cell_of(callout.color)) : theme.style(callout.tone);
    if (has_large_form && may_draw_large && strip.large_text_at_top(callout.large_text, style)) {
      may_draw_large = false;
      if (callout.large_text_says_all) continue;
    }
    strip.line_at_top(callout.text, style);
  }
}

// Returns the line that compares this game with the best, shortened or left out to fit `width`.
TextRow best_comparison_row(const BestComparison& comparison, std::int64_t score, int width) {
  if (comparison.ahead) {
    const bool ahead = *comparison.ahead >= 0;
    const std::string gap =
        (ahead ? "▲ " : "▼ ") + ratio_text(std::abs(*comparison.ahead), 1000, 2);
    const std::string in_full = gap + (ahead ? " ahead" : " behind");
    return {text_width(in_full) <= width ? in_full : gap, ahead ? Tone::Good : Tone::Bad};
  }
  const bool new_best = comparison.best_score > 0 && score > comparison.best_score;
  const TextRow row =
      new_best ? TextRow{"▲ NEW BEST", Tone::Warn} : TextRow{comparison.best, Tone::Dim};
  return text_width(row.first) <= width ? row : TextRow{};
}

// A window with no room for the left strip shows the hold, the queue and the main figure on the
// status line.
TextRows panels_in_one_line(const SidePanels& side, bool has_next_box) {
  TextRows parts;
  if (side.held) parts.push_back(stat_row("hold", format_shape(*side.held)));
  if (!side.previews.empty() && !has_next_box)
    parts.push_back(stat_row("next", format_queue(side.previews)));
  if (side.callouts.empty()) {
    parts.push_back({side.main_figure.value, Tone::Strong});
  } else {
    parts.push_back({side.callouts[0].text, side.callouts[0].tone});
  }
  return parts;
}

// The figures are stacked upwards from the floor.
void draw_solo_figures(PanelStrip& left, PanelStrip& right, const Surroundings& view, bool wide) {
  const SidePanels& side = view.sides[0];
  const GoalFigure& goal = side.goal_figure;
  const bool half = view.layout.scale == Scale::Half;
  const bool goal_fits_right = !half && right.width() >= text_width(goal.label);
  if (goal_fits_right) right.figure_at_bottom({goal.label, goal.value}, Tone::Accent, right.font());
  if (!half) {
    left.table_at_bottom(side.minor_figures);
    left.free_area().take_bottom(1);
  }
  if (!goal_fits_right) {
    left.figure_at_bottom({wide ? goal.label : goal.short_label, goal.value}, Tone::Accent,
                          FontSize::Text);
    left.free_area().take_bottom(1);
  }
  const TextRow comparison = best_comparison_row(view.scene.comparison, side.score, left.width());
  left.line_at_bottom(comparison.first, comparison.first_tone);
  left.figure_at_bottom(side.main_figure, Tone::Strong, left.font());
}

void draw_tip(Canvas& canvas, const Theme& theme, Rect area, const TextRows& tip) {
  TextRows rows;
  for (const TextRow& sentence : tip)
    append(rows, wrapped_rows(sentence.first, kTipWidth, sentence.first_tone));
  if (area.height > std::ssize(rows)) area.take_top(1);
  draw_rows(canvas, theme, area.take_right(kTipWidth), rows);
}

TextRows draw_solo_panels(Canvas& canvas, const Theme& theme, const Surroundings& view) {
  const Layout& layout = view.layout;
  const Scene& scene = view.scene;
  const SidePanels& side = view.sides[0];
  const bool half = layout.scale == Scale::Half;
  PanelStrip left(canvas, theme, layout.scale, layout.sides[0], Wall::Left);
  PanelStrip right(canvas, theme, layout.scale, layout.sides[0], Wall::Right);
  const Rect next_box = draw_next(right, *view.rules, side, 0);
  if (left.width() == 0)
    return scene.status.empty() ? panels_in_one_line(side, right.width() > 0) : scene.status;

  const bool wide = left.width() >= kWideStripWidth;
  if (wide) left.free_area().take_right(1);
  draw_hold(left, *view.rules, side.held, side.can_hold);
  draw_solo_figures(left, right, view, wide);
  draw_temporary_figures(left, theme, side);
  if (side.piece_counts) {
    const Rect under_next_box = right.free_area().columns(0, next_box.width).inset(half ? 0 : 1, 0);
    draw_piece_count_list(canvas, theme, under_next_box, *view.rules, *side.piece_counts);
  }

  TextRows status = scene.status;
  if (!scene.tip.empty() && side.callouts.empty()) {
    draw_tip(canvas, theme, left.free_area(), scene.tip);
    if (!scene.notes.empty()) status = scene.notes;
  } else if (wide && !half) {
    left.free_area().take_top(1);
    if (!scene.notes.empty()) left.free_area().take_bottom(1);
    for (const TextRow& note : reversed(scene.notes))
      left.line_at_bottom(note.first, note.first_tone);
    if (!scene.hide_pieces) draw_callouts(left, theme, side.callouts, scene.show_effects);
  } else if (!scene.notes.empty()) {
    status = scene.notes;
  } else if (status.empty() && !layout.status_covers_floor() && !scene.hide_pieces) {
    for (const Callout& callout : side.callouts) status.push_back({callout.text, callout.tone});
  }

  const Rect legend = legend_area(layout, next_box);
  if (legend.width >= kMinLegendWidth) {
    // If the window has no row for the idle status, its key hints replace an empty legend. The
    // first item of the idle status is its title, which is skipped.
    TextRows keys = scene.legend;
    if (keys.empty() && layout.status_covers_floor() && !scene.idle_status.empty())
      keys.assign(scene.idle_status.begin() + 1, scene.idle_status.end());
    draw_rows(canvas, theme, legend, keys);
  } else if (status.empty() && half && scene.hide_pieces) {
    // Little of the legend would fit on the line, so it shows the pause menu's keys.
    status = {key_row("↑ ↓", "choose"), key_row("enter", "select")};
  } else if (status.empty() && !layout.status_covers_floor()) {
    status = scene.legend;
  }
  return status;
}

// ---- Versus ----

// A window with no row for the status line shows the key hints that fit under the first player's
// hold.
void draw_keys_under_hold(PanelStrip& strip, const Theme& theme, const TextRows& keys) {
  constexpr int kMaxKeys = 4;
  constexpr int kRowsPerKey = 3;
  int drawn = 0;
  for (const TextRow& key : keys) {
    if (drawn == kMaxKeys || strip.free_area().height < kRowsPerKey) return;
    const std::string label(trimmed(key.first));
    if (std::max(text_width(label), text_width(key.second)) >= strip.width()) continue;
    strip.free_area().take_top(1);
    strip.line_at_top(label + " ", theme.style(Tone::Strong));
    strip.line_at_top(key.second + " ", theme.style(Tone::Dim));
    ++drawn;
  }
}

// The first figure, APM, is the one that is shown large or alone.
void draw_versus_figures(PanelStrip& strip, Scale scale, const std::vector<Figure>& figures) {
  constexpr int kMinTableWidth = 10;
  if (scale == Scale::Half || strip.width() < kMinTableWidth) {
    strip.free_area().take_bottom(1);
    strip.figure_at_bottom(figures[0], Tone::Strong, FontSize::Text);
    return;
  }
  const int rows_for_clock = height_of(strip.font()) + (scale == Scale::Large ? 1 : 0);
  strip.free_area().take_bottom(rows_for_clock);
  if (scale == Scale::Large) {
    strip.table_at_bottom({figures.begin() + 1, figures.end()});
    strip.figure_at_bottom(figures[0], Tone::Accent, FontSize::Small);
  } else {
    strip.table_at_bottom(figures);
  }
}

void draw_clock_between_wells(Canvas& canvas, const Theme& theme, const Surroundings& view,
                              bool status_covers_floor) {
  const FontSize font = view.layout.scale == Scale::Large ? FontSize::Medium : FontSize::Small;
  const Rect first = view.layout.sides[0].well;
  Rect gap = first.columns(first.width, view.layout.sides[1].well.x - first.right());
  // The small font's last half row is blank, so it can share the floor's row.
  if (font != FontSize::Small || status_covers_floor) gap.take_bottom(1);
  draw_large_text(canvas, theme, gap.take_bottom(height_of(font)), view.versus_clock,
                  theme.style(Tone::Strong), font, Align::Centre);
}

// At half scale the status line shows the clock, and any hold that has no box.
TextRows small_versus_status(const Surroundings& view) {
  const auto hold_row = [&](int side, const char* label) {
    if (side >= std::ssize(view.sides)) return TextRow{};
    const std::optional<Shape> held = view.sides[side].held;
    const bool has_box = view.layout.sides[side].left.width > 0;
    return held && !has_box ? stat_row(label, format_shape(*held)) : TextRow{};
  };
  return {hold_row(0, "hold"), {view.versus_clock, Tone::Strong}, hold_row(1, "their hold")};
}

TextRows draw_versus_panels(Canvas& canvas, const Theme& theme, const Surroundings& view) {
  const Layout& layout = view.layout;
  const Scene& scene = view.scene;
  const bool half = layout.scale == Scale::Half;
  const int rows_for_figures = half ? 2 : 6;
  for (int i = 0; i < std::ssize(view.sides); ++i) {
    const SidePanels& side = view.sides[i];
    PanelStrip left(canvas, theme, layout.scale, layout.sides[i], Wall::Left);
    PanelStrip right(canvas, theme, layout.scale, layout.sides[i], Wall::Right);
    draw_hold(left, *view.rules, side.held, side.can_hold);
    draw_temporary_figures(left, theme, side);
    draw_next(right, *view.rules, side, rows_for_figures);
    if (layout.status_covers_floor() && !half && i == 0)
      draw_keys_under_hold(left, theme, scene.legend);
    if (!layout.status_covers_floor() && !half && i == 0) {
      for (const TextRow& row : scene.under_hold)
        left.line_at_top(row.first + " ", theme.style(row.first_tone));
    }
    draw_versus_figures(right, layout.scale, side.minor_figures);
    if (!view.opponents.empty() && !half) {
      left.free_area().take_bottom(1);
      left.line_at_bottom(view.versus_clock + " ", Tone::Strong);
    }
  }
  draw_opponents(canvas, theme, layout.opponents, view.opponents);

  TextRows status = scene.notes.empty() ? scene.status : scene.notes;
  if (half) return status.empty() ? small_versus_status(view) : status;
  if (status.empty() && !layout.status_covers_floor()) status = scene.legend;
  if (view.opponents.empty())
    draw_clock_between_wells(canvas, theme, view, layout.status_covers_floor() && !status.empty());
  return status;
}

// Draws the panels, and returns the status line, which shows whatever did not fit in them.
TextRows draw_panels(Canvas& canvas, const Theme& theme, const Surroundings& view) {
  if (view.scene.puzzle) return draw_puzzle_panels(canvas, theme, view, *view.scene.puzzle);
  if (!view.versus_clock.empty()) return draw_versus_panels(canvas, theme, view);
  return draw_solo_panels(canvas, theme, view);
}

}  // namespace

bool has_room_for_tip(const Layout& layout) {
  return layout.scale != Scale::Half && layout.sides[0].left.width > kTipWidth;
}

void draw_surroundings(Canvas& canvas, const Theme& theme, const Surroundings& surroundings) {
  const Layout& layout = surroundings.layout;
  const Rules& rules = *surroundings.rules;
  if (surroundings.race_opponent)
    draw_well_walls(canvas, theme, layout.race_opponent_scale, rules, *surroundings.race_opponent);
  TextRows status = draw_panels(canvas, theme, surroundings);
  for (const SidePanels& side : surroundings.sides)
    draw_well_walls(canvas, theme, layout.scale, rules, side.walls);

  // Sparks and attacks come last, because they are drawn only on cells that are still blank.
  for (int i = 0; i < std::ssize(surroundings.sides); ++i) {
    const SidePanels& side = surroundings.sides[i];
    for (const Burst& burst : side.sparks.bursts) draw_burst(canvas, theme, burst, side.sparks.age);
    if (side.attack) {
      const Rect target =
          surroundings.opponents.empty() ? layout.sides[1 - i].well : layout.opponents.area;
      draw_attack(canvas, theme, layout.scale, *side.attack, layout.sides[i].well, target);
    }
  }

  if (status.empty() && !layout.status_covers_floor()) status = surroundings.scene.idle_status;
  if (!surroundings.captions.empty()) status = surroundings.captions;
  draw_hint_line(canvas, theme, layout.status_row, status);
}

}  // namespace blocks
