#include "view/effects.hpp"

#include <algorithm>

#include "view/figures.hpp"

namespace blocks {
namespace {

constexpr Ms kFlash = 100;
constexpr Ms kTrail = 150;
constexpr Ms kWipe = 200;      // cleared rows part from the middle,
constexpr Ms kCollapse = 267;  // and then the rest come down
constexpr Ms kRise = 167;
constexpr Ms kTravel = 400;  // an attack lands before it is ripe
constexpr Ms kGreying = 600;
constexpr Ms kBetweenFlashes = 334;  // at most three a second, for those whom more can harm
constexpr int kWordsRow = 6;         // of a perfect clear, in two lines

Ms previous_lock(const Game& game) {
  std::array<Ms, 2> last = {-kMaxGameTime, -kMaxGameTime};
  for (const Event& event : game.events().since(0)) {
    if (event.as<Locked>() != nullptr) last = {last[1], event.time};
  }
  return last[0];
}

void put_on_blank(Canvas& canvas, int x, int half_row, Style ink) {
  const auto [columns, rows] = canvas.size();
  const int y = half_row / 2;
  if (x < 1 || half_row < 0 || x + 1 >= columns || y >= rows) return;
  const auto blank = [&](int column) { return canvas.at(column, y) == Cell{}; };
  if (blank(x - 1) && blank(x) && blank(x + 1))
    canvas.put(x, y, half_row % 2 == 0 ? U'▀' : U'▄', Style(ink.fg()));
}

}  // namespace

Effects::Effects(const Game& game, Ms now)
    : game_(game),
      now_(now),
      lock_(game.events().latest<Locked>()),
      cleared_(game.events().latest<Cleared>()) {
  if (cleared_) feat_ = feat_of(cleared_->clear);
  if (now_ - cleared_.time >= feat_time()) feat_ = Feat::None;
  flashes_ = now_ - lock_.time < kFlash && lock_.time - previous_lock(game) >= kBetweenFlashes;
  if (move_rows() && covers_piece()) {
    drops_ = {};
    clearing_ = false;
  }
}

Effects::Feat Effects::feat_of(const Clear& clear) {
  if (clear.perfect) return Feat::Perfect;
  if (clear.combo >= kLongCombo) return Feat::Combo;
  if (clear.spin == Spin::Full && clear.lines > 0) return Feat::Spin;
  return clear.lines == 4 ? Feat::Quad : Feat::None;
}

int Effects::feat_color() const {
  return cell_of(feat_ == Feat::Quad    ? Shape::I
                 : feat_ == Feat::Spin  ? Shape::T
                 : feat_ == Feat::Combo ? Shape::L
                                        : Shape::O);
}

Ms Effects::feat_time() const {
  return feat_ == Feat::Perfect ? 1600 : 400 + 200 * static_cast<int>(feat_);
}

// ---- The stack ----

bool Effects::move_rows() {
  const Ms age = now_ - lock_.time;
  if (age >= kCollapse) return false;
  const auto raised = game_.events().latest<GarbageRaised>();
  const int risen = raised.time == lock_.time ? raised->rows : 0;
  const int lines = lock_->placed.clear.lines;
  clearing_ = lines > 0 && age < kWipe;
  if (lines == 0) {
    drops_.fill(risen * std::max(kRise - age, 0) / kRise);
    return drops_[0] > 0;
  }
  // Walks up the board as it was before the clear, and finds where each row that stayed is now.
  int now_at = kRows - 1 - risen;
  std::fill(drops_.begin() + now_at + 1, drops_.end(), risen);
  for (int was_at = kRows - 1; now_at >= 0; --was_at) {
    if (was_at >= 0 && (lock_->placed.rows >> was_at & 1) != 0) continue;
    drops_[now_at] = was_at - now_at;
    --now_at;
  }
  for (int& drop : drops_)
    drop = clearing_ ? drop : drop * (kCollapse - age) / (2 * (kCollapse - kWipe));
  return true;
}

// Then the true stack is shown at once.
bool Effects::covers_piece() const {
  const Engine& engine = game_.engine();
  if (!engine.in_play()) return false;
  for (const Point& p : cells(engine.rules(), engine.piece())) {
    if (clearing_ && p.y >= 0 && (lock_->placed.rows >> p.y & 1) != 0) return true;
    for (int y = 0; y < kRows; ++y) {
      if (y + drops_[y] == p.y && engine.board()[y][p.x] != kEmpty) return true;
    }
  }
  return false;
}

std::array<Point, 4> Effects::as_shown(std::array<Point, 4> points) const {
  for (Point& p : points) p.y += drops_[std::max(p.y, 0)];
  return points;
}

void Effects::add_stack(Picture& picture) const {
  const Board& board = game_.engine().board();
  const bool lost = game_.ending() == Ending::ToppedOut;
  const int alive =
      lost ? kRows - std::min(now_ - game_.last_change(), kGreying) * kRows / kGreying : kRows;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (board[y][x] != kEmpty)
        picture.add({x, y + drops_[y]}, y < alive ? Layer::Settled : Layer::Dead, board[y][x],
                    y % 2);
    }
  }
  if (clearing_) add_cleared_rows(picture);
  if (flashes_ && lock_->placed.clear.lines == 0 && !lost) {
    const auto raised = game_.events().latest<GarbageRaised>();
    Piece piece = lock_->piece;
    if (raised.time == lock_.time) piece.y -= raised->rows;
    for (const Point& p : as_shown(cells(game_.engine().rules(), piece)))
      picture.add(p, Layer::Flash, cell_of(piece.shape), now_ - lock_.time < kFlash / 2 ? 1 : 0);
  }
}

void Effects::add_cleared_rows(Picture& picture) const {
  constexpr Ms kWhole = 60;
  const int width = picture.width();
  const int gone = std::max(now_ - lock_.time - kWhole, 0) * (width / 2 + 1) / (kWipe - kWhole);
  for (const Cleared::Line& line : std::span(cleared_->lines).first(cleared_->clear.lines)) {
    for (int x = 0; x < width; ++x) {
      const int from_middle = std::max(width / 2 - 1 - x, x - width / 2);
      if (from_middle < gone) {
        picture.add({x, line.y}, Layer::Glow, line.cells[x], 2);
      } else if (flashes_ || (gone > 0 && from_middle == gone)) {
        picture.add({x, line.y}, Layer::Flash, line.cells[x], 2);
      } else {
        picture.add({x, line.y}, Layer::Settled, line.cells[x]);
      }
    }
  }
}

// ---- Light ----

void Effects::add_light(Picture& picture, Scale scale) const {
  if (now_ - lock_.time < kTrail && lock_->dropped) add_trail(picture);
  if (feat_ != Feat::None) add_wave(picture);
  if (feat_ == Feat::Perfect && scale != Scale::Half && !game_.over()) {
    picture.add_lettering(kWordsRow, "ALL", feat_color(), Picture::Pixel::Quarter);
    picture.add_lettering(kWordsRow + 3, "CLEAR", feat_color(), Picture::Pixel::Quarter);
  }
}

// It is brightest by the piece, and draws in towards it.
void Effects::add_trail(Picture& picture) const {
  constexpr int kLongest = 9;
  const int length =
      std::min(lock_->dropped.value_or(0), kLongest) * (kTrail - (now_ - lock_.time)) / kTrail;
  for (int up = length; up > 0; --up) {
    for (const Point& p : cells(game_.engine().rules(), lock_->piece))
      picture.add({p.x, p.y - up}, Layer::Glow, cell_of(lock_->piece.shape),
                  (length - up) * kLevels / length);
  }
}

// A band of light that climbs from the cleared rows. A greater feat's is deeper.
void Effects::add_wave(Picture& picture) const {
  const bool rainbow = feat_ == Feat::Perfect;
  const int depth = rainbow ? 14 : 3 * static_cast<int>(feat_);
  const int start = cleared_->lines[0].y;
  const int front = start - (now_ - cleared_.time) * (start + depth) / feat_time();
  for (int behind = 0; behind < depth; ++behind) {
    if (rainbow && front + behind >= kWordsRow && front + behind < kWordsRow + 6) continue;
    const int cell = rainbow ? 1 + behind / 2 : feat_color();
    for (int x = 0; x < picture.width(); ++x)
      picture.add({x, front + behind}, Layer::Glow, cell,
                  rainbow ? 2 : 2 - behind * kLevels / depth);
  }
}

std::optional<int> Effects::wall_color() const {
  return feat_ == Feat::None ? std::nullopt : std::optional(feat_color());
}

int Effects::shake() const {
  const Ms age = now_ - lock_.time;
  if (age >= kWipe || lock_->placed.clear.lines == 0) return 0;
  return age < kWipe / 2 ? 1 : -1;
}

// ---- Outside the well ----

void Effects::draw_sparks(Canvas& canvas, const Theme& theme, Scale scale, Rect well) const {
  if (feat_ == Feat::None) return;
  const int size = static_cast<int>(feat_);
  const int y = well.y + rows_of(std::min(cleared_->lines[0].y, kRows - 4), scale);
  for (const int direction : {-1, 1}) {
    draw_burst(canvas, theme,
               {.from = {direction < 0 ? well.x : well.right(), y},
                .direction = direction,
                .count = 3 * size * size + 3,
                .reach = columns_of(4 + 3 * size, scale),
                .life = feat_time(),
                .cell = feat_ == Feat::Perfect ? std::nullopt : std::optional(feat_color())},
               now_ - cleared_.time);
  }
}

// A bolt as tall as the attack flies between the wells: behind the previews, above the figures.
void Effects::draw_attack(Canvas& canvas, const Theme& theme, Scale scale, Rect from,
                          Rect to) const {
  const auto sent = game_.events().latest<GarbageSent>();
  const Ms age = now_ - sent.time;
  if (age >= kTravel) return;
  const int way = to.x > from.x ? 1 : -1;
  const int start = way > 0 ? from.right() : from.x - 1;
  const int distance = std::abs((way > 0 ? to.x - 1 : to.right()) - start);
  const int head = distance * age / (kTravel - 40);
  const int height = std::max(rows_of(std::min(sent->rows, 6), scale), 1);
  const int lowest = from.y + rows_of(kRows / 2, scale);
  constexpr std::u32string_view kBolt = U"██▓▒░";
  for (int behind = 0; behind < std::ssize(kBolt); ++behind) {
    if (head - behind < 0 || head - behind > distance) continue;
    const int x = start + way * (head - behind);
    for (int y = lowest; y > lowest - height; --y) {
      if (canvas.at(x, y) == Cell{})
        canvas.put(x, y, kBolt[behind], Style(theme.style(Tone::Warn).fg()));
    }
  }
}

void draw_burst(Canvas& canvas, const Theme& theme, const Burst& burst, Ms age) {
  Random random(burst.from.x * 1000 + burst.count);
  for (int i = 0; i < burst.count; ++i) {
    const int way = burst.direction != 0 ? burst.direction : 1 - 2 * random.below(2);
    const int across = burst.reach * (15 + random.below(85));
    const int up = burst.reach * (40 + random.below(200));
    const Ms life = burst.life * (60 + random.below(40)) / 100;
    if (age >= life) continue;
    const int t = age * 100 / burst.life;  // percent
    const int x = burst.from.x + way * (2 + across * t * (200 - t) / 1'000'000);
    const int half_row = 2 * burst.from.y - up * t / 10'000 + burst.reach * 3 * t * t / 20'000;
    put_on_blank(canvas, x, half_row, theme.ink(burst.cell.value_or(1 + i % kShapes)));
  }
}

}  // namespace blocks
