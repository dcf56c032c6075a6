#include "view/panels.hpp"

#include <algorithm>

#include "record/notation.hpp"
#include "view/well.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Ms kCalloutTime = 1800;

int count(const TextRows& rows) { return static_cast<int>(rows.size()); }

TextRows callouts(const Game& game) {
  const auto cleared = game.events().latest<Cleared>();
  if (game.last_change() - cleared.time >= kCalloutTime) return {};
  const Clear& clear = cleared->clear;
  const bool chains = game.engine().rules().scoring == Scoring::Guideline ||
                      game.mode().garbage == Garbage::Opponent;
  TextRows rows;
  if (clear.perfect) rows.push_back({"PERFECT CLEAR", Tone::Good});
  if (game.events().latest<LevelReached>().time == cleared.time)
    rows.push_back({"LEVEL " + std::to_string(game.engine().level()), Tone::Good});
  if (clear.lines > 1 || clear.spin != Spin::None)
    rows.push_back({clear_name(clear), Tone::Accent});
  if (chains && clear.back_to_back) rows.push_back({"BACK-TO-BACK", Tone::Strong});
  if (chains && clear.combo > 0)
    rows.push_back({"COMBO " + std::to_string(clear.combo), Tone::Strong});
  return rows;
}

// The pace moves on once a second and at each lock, which is as often as anyone can read it.
TextRow pace_row(const Game& game) {
  Stats stats = game.stats();
  if (!game.over())
    stats.time = std::max(stats.time / 1000 * 1000, game.events().latest<Locked>().time);
  return figure("PPS", pace_text(stats), Tone::Text);
}

// What the mode is ranked by comes first.
TextRows figures(const Game& game, const TextRows& records) {
  const Mode& mode = game.mode();
  const Stats stats = game.stats();
  const Ms clock = mode.time_limit > 0 ? mode.time_limit - game.time() : game.time();
  const TextRow score = figure("SCORE", with_commas(stats.score));
  const TextRow time = figure("TIME", clock_text(clock, mode.timed ? 1 : 0));
  const bool race = mode.ranking == Ranking::Time;
  const std::string goal = game.goal() > 0 ? "/" + std::to_string(game.goal()) : "";

  TextRows rows = {race ? time : score};
  append(rows, records);
  if (!race && game.engine().rules().levelling != Levelling::None) {
    rows.push_back(figure("LEVEL", std::to_string(game.engine().level())));
  }
  rows.push_back(figure("LINES", std::to_string(game.progress()) + goal));
  rows.push_back(race ? score : time);
  rows.push_back(pace_row(game));
  rows.push_back(figure("FAULTS", std::to_string(stats.faults), Tone::Text));
  return rows;
}

// Fills panels from the top down. Each call takes its rows off the area.
class Painter {
 public:
  Painter(Canvas& canvas, const Theme& theme, Scale scale, const Game& game, bool hidden)
      : canvas_(canvas), theme_(theme), scale_(scale), engine_(game.engine()), hidden_(hidden) {}

  void hold(Rect& area, bool beside) const {
    if (!engine_.rules().hold) return;
    const std::optional<Shape> held = engine_.held();
    pieces(area, "HOLD", held ? std::span(&*held, 1) : std::span<const Shape>(),
           engine_.can_hold() ? Layer::Falling : Layer::Dead, beside);
  }

  void next(Rect& area, bool beside) const {
    if (!engine_.previews().empty())
      pieces(area, "NEXT", engine_.previews(), Layer::Falling, beside);
  }

  void top(Rect& area, const TextRows& rows, int height) const {
    height = std::min(height, area.height);
    draw_rows(canvas_, theme_, {area.x, area.y, area.width, height}, rows);
    area.y += height;
    area.height -= height;
  }

  void bottom(Rect& area, const TextRows& rows, int height) const {
    height = std::clamp(height, 0, area.height);
    area.height -= height;
    draw_rows(canvas_, theme_, {area.x, area.bottom(), area.width, height}, rows);
  }

 private:
  // As many as fit, under their label or beside it. Small ones go across, and others down.
  void pieces(Rect& area, const char* label, std::span<const Shape> shapes, Layer layer,
              bool beside) const {
    const int indent = beside ? 5 : 0;
    top(area, {{label, Tone::Dim}}, 1);
    if (beside) {
      --area.y;
      ++area.height;
    }
    const int width = columns_of(4, scale_) + 1;
    const int height = rows_of(2, scale_) + 1;
    const int across = scale_ == Scale::Half ? std::max((area.width - indent + 1) / width, 1) : 1;
    const int shown =
        std::min(static_cast<int>(shapes.size()), (area.height + 1) / height * across);
    for (int i = 0; i < shown && !hidden_; ++i) {
      const Point at = {area.x + indent + i % across * width, area.y + i / across * height};
      draw_preview(canvas_, theme_, scale_, at, engine_.rules(), shapes[i], layer);
    }
    top(area, {}, std::max((shown + across - 1) / across, 1) * height);
  }

  Canvas& canvas_;
  const Theme& theme_;
  Scale scale_;
  const Engine& engine_;
  bool hidden_;
};

void draw_both(const Painter& painter, const Layout& layout, const Game& game, const Scene& scene) {
  const bool small = layout.scale == Scale::Half;
  const TextRows numbers = figures(game, scene.records);
  Rect right = layout.panels[0];
  painter.bottom(right, numbers, count(numbers));
  painter.next(right, false);

  Rect left = layout.left;
  const int indent = small ? 0 : left.width - columns_of(4, layout.scale);  // close to the well
  left.x += indent;
  painter.hold(left, small);
  left.x -= indent;
  painter.top(left, callouts(game), small ? 1 : 5);
  painter.top(left, scene.notes, 3);
  painter.bottom(left, scene.controls, count(scene.controls));
}

void draw_narrow(const Painter& painter, Rect area, const Game& game, const Scene& scene) {
  const TextRows numbers = figures(game, scene.records);
  painter.bottom(area, callouts(game), 1);
  painter.bottom(area, numbers, count(numbers));
  painter.hold(area, true);
  painter.next(area, true);
}

void draw_versus(const Painter& painter, Rect area, const Game& game) {
  if (area.width >= 8) {
    const Stats stats = game.stats();
    painter.bottom(
        area, {figure("SENT", std::to_string(stats.attack - stats.cancelled)), pace_row(game)}, 2);
    painter.bottom(area, callouts(game), 1);
  }
  painter.hold(area, false);
  painter.next(area, false);
}

// With no room for a panel, the status line says the most needed things.
TextRows in_one_line(const Game& game, bool hidden) {
  const Engine& engine = game.engine();
  TextRows parts;
  if (const auto held = engine.held(); held && !hidden)
    parts.push_back(figure("hold", format_queue({&*held, 1})));
  if (!engine.previews().empty() && !hidden)
    parts.push_back(figure("next", format_queue(engine.previews())));
  const TextRows called = callouts(game);
  parts.push_back(called.empty() ? TextRow{figures(game, {}).front().second, Tone::Strong}
                                 : called.front());
  return parts;
}

}  // namespace

void draw_panels(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& match,
                 const Scene& scene) {
  TextRows status = scene.status.empty() && !layout.cramped() ? scene.aside : scene.status;
  for (int side = 0; side < match.sides(); ++side) {
    const Game& game = match.game(side);
    const Painter painter(canvas, theme, layout.scale, game, scene.hidden);
    if (match.sides() == 2) {
      draw_versus(painter, layout.panels[side], game);
    } else if (layout.left.width > 0) {
      draw_both(painter, layout, game, scene);
    } else if (layout.panels[0].width > 0) {
      draw_narrow(painter, layout.panels[0], game, scene);
    } else {
      if (scene.status.empty() || scene.hidden) status = in_one_line(game, scene.hidden);
    }
  }
  if (layout.left.width == 0 && !scene.notes.empty()) status = scene.notes;
  draw_line(canvas, theme, layout.status_row, status);
}

}  // namespace blocks
