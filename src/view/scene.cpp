#include "view/scene.hpp"

#include <algorithm>

#include "view/panels.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Ms kClearEffect = 200;
constexpr Ms kLockEffect = 100;
constexpr int kDangerRows = 5;  // from the top

Ms since_lock(const Game& game) { return game.last_change() - game.events().latest<Locked>().time; }

bool clearing(const Game& game) {
  const auto lock = game.events().latest<Locked>();
  return !game.over() && since_lock(game) < kClearEffect && lock->placed.rows != 0;
}

// The rows are already gone. Light lingers where they were, and parts from the middle. It streaks
// empty cells and brightens filled ones, so the new surface can be read at once.
void add_effects(Picture& picture, const Game& game) {
  const auto lock = game.events().latest<Locked>();
  const int width = game.engine().rules().width;
  if (clearing(game)) {
    const int lit = width / 2 - since_lock(game) * width / 2 / kClearEffect;
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < lit && (lock->placed.rows >> y & 1) != 0; ++x) {
        for (const int column : {x, width - 1 - x}) {
          const auto cell = static_cast<std::uint8_t>(game.engine().board()[y][column]);
          picture.add({column, y},
                      cell == kEmpty ? Tile{Layer::Flash, kStone} : Tile{Layer::Falling, cell});
        }
      }
    }
  } else if (since_lock(game) < kLockEffect) {
    Piece piece = lock->piece;
    if (const auto raised = game.events().latest<GarbageRaised>(); raised.time == lock.time)
      piece.y -= raised->rows;
    picture.add(piece, Layer::Falling);
  }
}

Rect shaken(Rect well, const Theme& theme, const Game& game) {
  if (theme.shakes() && clearing(game)) well.x += since_lock(game) / 50 % 2 == 0 ? 1 : -1;
  return well;
}

bool in_danger(const Engine& engine) {
  return engine.board()[kDangerRows - 1] != Board::value_type{};
}

std::string caption(const Match& match, int side, const std::string& name) {
  if (!match.setup().mode->versus()) return "";
  const int rounds = match.setup().rounds;
  std::string marks;
  for (int i = 0; i < rounds; ++i) marks += i < match.wins(side) ? "●" : "○";
  if (rounds > 4) marks = std::to_string(match.wins(side)) + "/" + std::to_string(rounds);
  return (name.empty() ? match.setup().name_of(side) : name) + " " + marks;
}

void draw_frame(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& match,
                int side, const std::string& name) {
  const Game& game = match.game(side);
  const Rect well = shaken(layout.wells[side], theme, game);
  const Tone tone = in_danger(game.engine()) && !game.over() ? Tone::Bad : Tone::Frame;
  draw_walls(canvas, theme, layout.scale, well, game.engine().rules(), tone,
             caption(match, side, name));
  const auto meter = [&](int from, int to, Tone lit) {
    draw_meter(canvas, theme, layout.scale, well, from, to, lit);
  };
  const int ripe = game.incoming().ripe(game.last_change());
  meter(0, ripe, Tone::Bad);
  meter(ripe, game.incoming().rows(), Tone::Text);
  if (game.mode().garbage == Garbage::Rise) {
    meter(0, game.rise_percent() * kRows / 100, game.rise_percent() > 80 ? Tone::Bad : Tone::Dim);
  }
}

TextRows own_banner(const Match& match) {
  if (match.countdown() > 0) {
    const int count = (match.countdown() * 3 + Match::kCountdown - 1) / Match::kCountdown;
    TextRows rows = {centred("  " + std::to_string(count) + "  ", Tone::Accent)};
    if (match.sides() == 2)
      rows.insert(rows.begin(), centred("ROUND " + std::to_string(match.round() + 1)));
    return rows;
  }
  if (!match.round_over()) return {};
  const bool lost = match.game().ending() == Ending::ToppedOut;
  return {centred(ending_title(match), lost ? Tone::Bad : Tone::Good),
          centred(ending_reason(match), Tone::Dim)};
}

}  // namespace

Picture picture_of(const Theme& theme, const Match& match, int side,
                   const std::optional<Piece>& hint) {
  const Game& game = match.game(side);
  const Engine& engine = game.engine();
  Picture picture(engine.rules());
  picture.add(engine.board(), game.ending() == Ending::ToppedOut ? Layer::Dead : Layer::Settled);
  if (engine.in_play() && theme.ghost()) {
    picture.add(landed(engine.rules(), engine.board(), engine.piece()), Layer::Ghost);
  }
  if (engine.in_play() || game.ending() == Ending::ToppedOut)
    picture.add(engine.piece(), Layer::Falling);
  if (hint) picture.add(*hint, Layer::Hint);
  if (theme.effects() && !match.round_over()) add_effects(picture, game);
  return picture;
}

void draw_inside(Canvas& canvas, const Theme& theme, const Match& match, int side,
                 const Picture& picture, const Picture* shown) {
  const Layout layout = lay_out(canvas.size(), *match.setup().rules, match.sides());
  const Rect well = shaken(layout.wells[side], theme, match.game(side));
  picture.draw(canvas, theme, layout.scale, {well.x + 1, well.y}, shown);
}

void draw_scene(Canvas& canvas, const Theme& theme, const Match& match, const Scene& scene) {
  const Layout layout = lay_out(canvas.size(), *match.setup().rules, match.sides());
  for (int side = 0; side < match.sides(); ++side) {
    const Rect& well = layout.wells[side];
    draw_frame(canvas, theme, layout, match, side, scene.names[side]);
    const Picture picture = picture_of(theme, match, side, side == 0 ? scene.hint : std::nullopt);
    if (!scene.hidden) draw_inside(canvas, theme, match, side, picture);
    if (layout.scale != Scale::Half) {
      draw_rows(canvas, theme, {well.x + 2, well.bottom() - 9, well.width - 3, 6},
                scene.in_well[side]);
    }
  }
  if (scene.bare) {
    draw_line(canvas, theme, layout.status_row, scene.status);
  } else {
    draw_panels(canvas, theme, layout, match, scene);
  }
  const Rect over = match.sides() == 1
                        ? layout.wells[0]
                        : Rect{0, layout.wells[0].y, canvas.size().columns, layout.wells[0].height};
  draw_box(canvas, theme, over,
           scene.banner.empty() && scene.own_banner ? own_banner(match) : scene.banner);
}

}  // namespace blocks
