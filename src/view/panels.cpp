#include "view/panels.hpp"

#include <algorithm>

#include "formats/notation.hpp"
#include "view/font.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kLegendWidth = 13;
constexpr int kNotesWidth = 16;

// Fills the strip beside a well from both ends. All in it keeps close to the well.
class Panel {
 public:
  Panel(Canvas& canvas, const Theme& theme, Scale scale, const SideLayout& side, Wall wall)
      : canvas_(canvas),
        theme_(theme),
        scale_(scale),
        area_(wall == Wall::Left ? side.left : side.right),
        align_(wall == Wall::Left ? Align::Right : Align::Left),
        padded_(side.right.width >= 28 || scale == Scale::Large) {
    --area_.height;  // level with the stack, not with the floor
    if (scale == Scale::Half) ++area_.height;
  }

  int width() const { return area_.width; }
  Rect& area() { return area_; }

  // The largest that fit, and as many as fit with `reserve` rows to spare. Returns their frame.
  Rect pieces(const char* label, const Rules& rules, std::span<const Shape> shapes, int places,
              Layer layer, int reserve = 0) {
    Scale size = scale_;
    while (size != Scale::Half && columns_of(4, size) + 2 > width())
      size = Scale{static_cast<int>(size) / 2};
    const int pad =
        std::min((width() - columns_of(4, size) - 2) / 2, size != Scale::Half && padded_ ? 1 : 0);
    const int step = rows_of(2, size) + 1;
    places = std::max(std::min(places, (area_.height - reserve - 1) / step), 1);
    const Rect frame = near_well(take_top(places * step + 1), columns_of(4, size) + 2 + 2 * pad);
    draw_frame(canvas_, theme_, frame, label);
    for (int y = frame.y + 1; y < frame.bottom() - 1; ++y)  // not blank, so that sparks keep out
      canvas_.text(frame.x + 1, y, padded_to("", frame.width - 2), Style().with(kFaint));
    for (int i = 0; i < std::min<int>(places, static_cast<int>(shapes.size())); ++i)
      draw_preview(canvas_, theme_, size, {frame.x + 1 + pad, frame.y + 1 + i * step}, rules,
                   shapes[i], layer);
    return frame;
  }

  void line_at_top(const std::string& text, Style style) {
    write(take_top(1), text, style, FontSize::Text);
  }
  void line_at_bottom(const std::string& text, Tone tone) {
    write(take_bottom(1), text, theme_.style(tone), FontSize::Text);
  }

  bool large_at_top(const std::string& text, Style style) {
    const FontSize size = fitting(text, font());
    if (size == FontSize::Text || height_of(size) > area_.height) return false;
    write(take_top(height_of(size)), text, style, size);
    if (size != FontSize::Small) take_top(1);
    return true;
  }

  // Under its label, at the bottom of what is left.
  void large(const Figure& figure, Tone tone, FontSize most) {
    const FontSize size = fitting(figure.value, most);
    write(take_bottom(height_of(size)), figure.value, theme_.style(tone), size);
    line_at_bottom(figure.label, Tone::Dim);
  }

  void quiet(const std::vector<Figure>& figures, int columns = 0) {
    constexpr int kUsual = 14;
    const bool large = scale_ == Scale::Large && width() >= 2 * kUsual;
    if (columns == 0) columns = large ? 2 * kUsual : kUsual;
    for (const Figure& one : figures)
      columns =
          std::max(columns, text_width(one.label) + 1 + (large ? 4 : 1) * text_width(one.value));
    columns = std::min(columns, (large ? 2 : 1) * kUsual);
    for (const Figure& one : reversed(figures)) {
      if (large) {
        const Rect row = near_well(take_bottom(4), columns).rows(1, 3);
        canvas_.text(row.x, row.y + 1, one.label, theme_.style(Tone::Dim));
        draw_large(canvas_, theme_, row, one.value, theme_.style(Tone::Dim), FontSize::Small,
                   Align::Right);
      } else if (text_width(one.label + one.value) < width()) {
        draw_rows(canvas_, theme_, near_well(take_bottom(1), std::min(width(), columns)),
                  {stat_row(one.label, one.value)});
      }
    }
  }

  FontSize font() const {
    return scale_ == Scale::Large    ? FontSize::Medium
           : scale_ == Scale::Normal ? FontSize::Small
                                     : FontSize::Text;
  }

  Rect take_top(int rows) {
    rows = std::min(rows, area_.height);
    area_.y += rows;
    area_.height -= rows;
    return {area_.x, area_.y - rows, width(), rows};
  }

  Rect take_bottom(int rows) {
    rows = std::min(rows, area_.height);
    area_.height -= rows;
    return {area_.x, area_.bottom(), width(), rows};
  }

 private:
  Rect near_well(Rect row, int wanted) const {
    return {align_ == Align::Right ? row.right() - wanted : row.x, row.y, wanted, row.height};
  }

  FontSize fitting(const std::string& text, FontSize most) const {
    const int pixels = static_cast<int>(lettering_of(text)[0].size());
    int size = static_cast<int>(most);
    while (size > 0 && pixels * size > width()) size /= 2;
    return FontSize{size};
  }

  void write(Rect area, const std::string& text, Style style, FontSize size) {
    draw_large(canvas_, theme_, area, text, style, size, align_);
  }

  Canvas& canvas_;
  const Theme& theme_;
  Scale scale_;
  Rect area_;
  Align align_;
  bool padded_;  // its frames, if that still leaves room for the legend
};

void draw_hold(Panel& panel, const Engine& engine, bool hidden) {
  if (!engine.rules().hold || panel.width() == 0) return;
  const std::optional<Shape> held = hidden ? std::nullopt : engine.held();
  panel.pieces("HOLD", engine.rules(), held ? std::span(&*held, 1) : std::span<const Shape>(), 1,
               engine.can_hold() ? Layer::Falling : Layer::Dead);
}

// Returns its frame, which has no width under rules without previews.
Rect draw_next(Panel& panel, const Engine& engine, bool hidden, int reserve) {
  if (engine.previews().empty() || panel.width() == 0) return {panel.area().x, panel.area().y};
  return panel.pieces("NEXT", engine.rules(),
                      engine.previews().first(hidden ? 0 : engine.previews().size()),
                      engine.rules().previews, Layer::Falling, reserve);
}

// The greatest is written large, if it is one that deserves it.
void draw_callouts(Panel& panel, const Theme& theme, const Game& game, bool moving) {
  bool large = !moving || !theme.effects();
  for (const Callout& callout : callouts(game)) {
    const Style style =
        callout.large.empty() ? theme.style(callout.tone) : theme.ink(cell_of(callout.color));
    const bool drawn = !large && !callout.large.empty() &&
                       theme.display().glyphs != Glyphs::Ascii &&
                       panel.large_at_top(callout.large, style);
    large = large || drawn;
    if (!drawn || callout.large != callout.text) panel.line_at_top(callout.text, style);
  }
}

TextRow standing_line(const Game& game, const BestComparison& standing) {
  if (standing.ahead) {
    const std::string gap = ratio_text(std::abs(*standing.ahead), 1000, 2);
    return *standing.ahead >= 0 ? TextRow{"▲ " + gap + " ahead", Tone::Good}
                                : TextRow{"▼ " + gap + " behind", Tone::Bad};
  }
  if (standing.best_score > 0 && game.engine().score() > standing.best_score)
    return {"▲ NEW BEST", Tone::Warn};
  return {standing.best, Tone::Dim};
}

// With no room for a panel, the status line says the most needed things.
TextRows in_one_line(const Game& game, const SideLayout& side, bool hidden) {
  const Engine& engine = game.engine();
  TextRows parts;
  if (const auto held = engine.held(); held && !hidden)
    parts.push_back(stat_row("hold", format_queue({&*held, 1})));
  if (!engine.previews().empty() && !hidden && side.right.width == 0)
    parts.push_back(stat_row("next", format_queue(engine.previews())));
  const std::vector<Callout> called = callouts(game);
  parts.push_back(called.empty() ? TextRow{main_figure(game).value, Tone::Strong}
                                 : TextRow{called[0].text, called[0].tone});
  return parts;
}

Rect legend_area(const SideLayout& side, Rect next, Scale scale) {
  const bool roomy = next.width == 0 || side.right.right() - next.right() > kLegendWidth + 2;
  const int x = next.right() + (roomy ? 2 : 1);
  return {x, side.right.y + (scale == Scale::Half ? 0 : 1), side.right.right() - x,
          side.right.height - 1};
}

// Returns what the status line should say.
TextRows draw_task(Canvas& canvas, const Theme& theme, const Layout& layout, const Engine& engine,
                   const Scene& scene) {
  const PuzzlePanel& task = *scene.puzzle;
  const SideLayout& side = layout.sides[0];
  const bool small = layout.scale == Scale::Half;
  Panel left(canvas, theme, layout.scale, side, Wall::Left);
  Panel right(canvas, theme, layout.scale, side, Wall::Right);
  const Rules& rules = engine.rules();
  const auto previews = engine.previews().first(std::clamp(task.pieces - 1, 0, rules.previews));
  const Rect next =
      right.pieces("NEXT", rules, previews, std::min(task.places, rules.previews), Layer::Falling);
  if (!small && !task.figure.label.empty()) right.large(task.figure, Tone::Accent, right.font());
  draw_rows(canvas, theme, legend_area(side, next, layout.scale), scene.legend);
  if (left.width() == 0) return task.verdict.first.empty() ? task.words : TextRows{task.verdict};

  if (left.width() >= kNotesWidth) --left.area().width;
  if (rules.hold && (!small || task.held || task.pieces > 1)) {
    left.pieces("HOLD", rules, task.held ? std::span(&*task.held, 1) : std::span<const Shape>(), 1,
                engine.can_hold() ? Layer::Falling : Layer::Dead);
  }
  if (!small) left.take_top(1);
  const int framed = columns_of(4, layout.scale) + 4;  // as wide as the hold
  const int width = std::min(left.width(), layout.scale == Scale::Large ? framed : 24);
  TextRows rows = small && !task.verdict.first.empty() ? TextRows{task.verdict} : TextRows{};
  if (!small && layout.cramped()) rows = scene.idle_status;
  for (const TextRow& part : task.words) append(rows, wrapped(part.first, width, part.first_tone));
  TextRows advice;
  for (const TextRow& part : task.advice)
    append(advice,
           part.second.empty() ? wrapped(part.first, width, part.first_tone) : TextRows{part});
  const auto spare = [&] { return left.area().height - std::ssize(rows) - std::ssize(advice); };
  if (!advice.empty())
    rows.resize(
        std::max<std::ptrdiff_t>(std::ssize(rows) + std::min<std::ptrdiff_t>(spare(), 1), 0));
  if (!small && spare() > std::ssize(task.small) * (layout.scale == Scale::Large ? 4 : 1))
    left.quiet(task.small, framed);
  append(rows, advice);
  draw_rows(canvas, theme, {left.area().right() - width, left.area().y, width, left.area().height},
            rows);
  return scene.status;
}

TextRows draw_solo(Canvas& canvas, const Theme& theme, const Layout& layout, const Game& game,
                   const Scene& scene) {
  const SideLayout& side = layout.sides[0];
  const bool small = layout.scale == Scale::Half;
  Panel left(canvas, theme, layout.scale, side, Wall::Left);
  Panel right(canvas, theme, layout.scale, side, Wall::Right);
  const Rect next = draw_next(right, game.engine(), scene.hidden, 0);
  if (left.width() == 0)
    return scene.status.empty() ? in_one_line(game, side, scene.hidden) : scene.status;
  const bool roomy = left.width() >= kNotesWidth;
  if (roomy) --left.area().width;

  draw_hold(left, game.engine(), scene.hidden);
  const Figure second = second_figure(game);
  const bool beside = !small && right.width() >= text_width(second.label);
  if (beside) right.large(second, Tone::Accent, right.font());
  if (!small) left.quiet(quiet_figures(game));
  if (!small) left.take_bottom(1);
  if (!beside)
    left.large(
        {roomy ? second.label : second.label.substr(second.label.find(' ') + 1), second.value},
        Tone::Accent, FontSize::Text);
  if (!beside) left.take_bottom(1);
  const TextRow standing = standing_line(game, scene.comparison);
  left.line_at_bottom(
      text_width(standing.first) <= left.width()
          ? standing.first
          : standing.first.substr(0, scene.comparison.ahead ? standing.first.rfind(' ') : 0),
      standing.first_tone);
  left.large(main_figure(game), Tone::Strong, left.font());
  if (!small) left.take_top(1);

  TextRows status = scene.status;
  if (roomy && !small) {
    left.take_bottom(scene.notes.empty() ? 0 : 1);
    for (const TextRow& note : reversed(scene.notes))
      left.line_at_bottom(note.first, note.first_tone);
    if (!scene.hidden) draw_callouts(left, theme, game, scene.moving);
  } else if (!scene.notes.empty()) {
    status = scene.notes;
  } else if (status.empty() && !layout.cramped() && !scene.hidden) {
    for (const Callout& callout : callouts(game)) status.push_back({callout.text, callout.tone});
  }

  const Rect legend = legend_area(side, next, layout.scale);
  if (legend.width >= kLegendWidth - 1) {
    const bool cue = scene.legend.empty() && layout.cramped() && scene.idle_status.size() > 1;
    draw_rows(
        canvas, theme, legend,
        cue ? TextRows(scene.idle_status.begin() + 1, scene.idle_status.end()) : scene.legend);
  } else if (status.empty() && small && scene.hidden) {  // the legend would be cut to its start
    status = {key_row("↑ ↓", "choose"), key_row("enter", "select")};
  } else if (status.empty() && !layout.cramped()) {
    status = scene.legend;
  }
  return status;
}

// With no row for them under the wells, the briefest keys stand under the first hold.
void stack_keys(Panel& panel, const TextRows& keys, const Theme& theme) {
  constexpr int kMost = 4;
  int shown = 0;
  for (const TextRow& key : keys) {
    const std::string label(trimmed(key.first));
    const bool fits = std::max(text_width(label), text_width(key.second)) < panel.width();
    if (!fits || panel.area().height < 3 || ++shown > kMost) continue;
    panel.take_top(1);
    panel.line_at_top(label + " ", theme.style(Tone::Strong));
    panel.line_at_top(key.second + " ", theme.style(Tone::Dim));
  }
}

TextRows draw_versus(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& match,
                     const Scene& scene) {
  const bool small = layout.scale == Scale::Half;
  for (int side = 0; side < match.sides(); ++side) {
    const Game& game = match.game(side);
    Panel left(canvas, theme, layout.scale, layout.sides[side], Wall::Left);
    Panel right(canvas, theme, layout.scale, layout.sides[side], Wall::Right);
    draw_hold(left, game.engine(), scene.hidden);
    draw_next(right, game.engine(), scene.hidden, small ? 2 : 6);
    if (layout.cramped() && !small && side == 0) stack_keys(left, scene.legend, theme);
    const std::vector<Figure> figures = quiet_figures(game);
    if (small || right.width() < 10) {
      right.take_bottom(1);
      right.large(figures[0], Tone::Strong, FontSize::Text);
      continue;
    }
    right.take_bottom(height_of(right.font()) + (layout.scale == Scale::Large ? 1 : 0));
    if (layout.scale == Scale::Large) {
      right.quiet({figures.begin() + 1, figures.end()});
      right.large(figures[0], Tone::Accent, FontSize::Small);
    } else {
      right.quiet(figures);
    }
  }
  // The clock stands between the wells.
  const Rect& first = layout.sides[0].well;
  const FontSize size = small                          ? FontSize::Text
                        : layout.scale == Scale::Large ? FontSize::Medium
                                                       : FontSize::Small;
  const std::string clock = clock_text(match.game().time(), 0);
  TextRows status = !scene.notes.empty()                        ? scene.notes
                    : scene.status.empty() && !layout.cramped() ? scene.legend
                                                                : scene.status;
  if (!small) {
    const bool on_floor = layout.cramped() && !status.empty();
    const Rect between{
        first.right(),
        first.bottom() - height_of(size) - (size == FontSize::Small && !on_floor ? 0 : 1),
        layout.sides[1].well.x - first.right(), height_of(size)};
    draw_large(canvas, theme, between, clock, theme.style(Tone::Strong), size, Align::Centre);
    return status;
  }
  if (!scene.status.empty() || !scene.notes.empty()) return status;
  const auto held = [&](int side) {
    const std::optional<Shape> shape = match.game(side).engine().held();
    const bool unseen = shape && !scene.hidden && layout.sides[side].left.width == 0;
    return unseen ? stat_row(side == 0 ? "hold" : "their hold", format_queue({&*shape, 1}))
                  : TextRow{};
  };
  return {held(0), {clock, Tone::Strong}, held(1)};
}

}  // namespace

TextRows draw_panels(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& match,
                     const Scene& scene) {
  const TextRows status =
      scene.puzzle != nullptr ? draw_task(canvas, theme, layout, match.game().engine(), scene)
      : match.setup().mode->versus() ? draw_versus(canvas, theme, layout, match, scene)
                                     : draw_solo(canvas, theme, layout, match.game(), scene);
  return status.empty() && !layout.cramped() ? scene.idle_status : status;
}

}  // namespace blocks
