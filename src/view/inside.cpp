#include "view/inside.hpp"

namespace blocks {

void Inside::draw(Canvas& canvas, const Theme& theme) const {
  picture_.draw(canvas, theme, scale_, corner_);
}

void Inside::move_piece(Canvas& canvas, const Theme& theme, const Engine& engine) {
  const std::array<Covered, 8> before = covered_;
  const int lifted = count_;
  for (; count_ > 0; --count_) picture_.restore(before[count_ - 1].at, before[count_ - 1].tile);

  const Piece& piece = engine.piece();
  if (theme.ghost() && engine.in_play()) {
    for (const Point& p : cells(engine.rules(), landed(engine.rules(), engine.board(), piece)))
      lay({p.x, p.y + drops_[p.y < 0 ? 0 : p.y]}, Layer::Ghost, piece.shape);
  }
  for (const Point& p : cells(engine.rules(), piece)) lay(p, Layer::Falling, piece.shape);

  for (const auto& [at, tile] : std::span(before).first(lifted)) {
    const bool bare = picture_.at(at).layer == tile.layer;
    if (bare) picture_.draw_tile(canvas, theme, scale_, corner_, at);
  }
  for (int i = 0; i < count_; ++i)
    picture_.draw_tile(canvas, theme, scale_, corner_, covered_[i].at);
}

void Inside::lay(Point at, Layer layer, Shape shape) {
  if (!picture_.contains(at)) return;
  covered_[count_++] = {at, picture_.at(at)};
  picture_.add(at, layer, cell_of(shape));
}

}  // namespace blocks
