#include "view/effects.hpp"

#include <algorithm>

#include "view/figures.hpp"

namespace blocks {
namespace {

// These times are counted from the lock that starts the animation.
constexpr Ms kFlashTime = 100;
constexpr Ms kTrailTime = 150;
constexpr Ms kRiseTime = 167;
// Cleared rows are wiped from the middle outwards, and then the rows above them collapse.
constexpr Ms kWipeTime = 200;
constexpr Ms kCollapseTime = 267;
// An attack reaches the other well before its garbage can rise.
constexpr Ms kAttackFlightTime = 400;
// A stack that has topped out turns grey from the floor up.
constexpr Ms kGreyingTime = 600;
// More than three flashes a second can harm a photosensitive player.
constexpr Ms kMinTimeBetweenFlashes = 334;

// The NES wipes cleared rows in five steps, during its wait for the next piece. These two times
// count the frames that are left of that wait.
constexpr int kFramesLeftAtLastWipeStep = 5;
constexpr int kFramesLeftAtCollapse = 2;
constexpr int kFramesPerWipeStep = 4;

// "ALL CLEAR" is written on two lines of large letters.
constexpr int kAllClearRow = 6;
constexpr int kLargeTextRows = 3;

constexpr int kBrightest = kShades - 1;

Ms time_of_previous_lock(const Game& game) {
  Ms previous = -kMaxGameTime;
  Ms latest = -kMaxGameTime;
  for (const Event& event : game.events().since(0)) {
    if (event.as<Locked>() == nullptr) continue;
    previous = latest;
    latest = event.time;
  }
  return previous;
}

// A spark is half a cell tall, and keeps one blank cell away from anything else on its row.
void put_spark(Canvas& canvas, int x, int half_row, Style style) {
  const auto [columns, rows] = canvas.size();
  const int y = half_row / 2;
  if (x < 1 || half_row < 0 || x + 1 >= columns || y >= rows) return;
  const auto blank = [&](int column) { return canvas.at(column, y) == Cell{}; };
  if (blank(x - 1) && blank(x) && blank(x + 1))
    canvas.put(x, y, half_row % 2 == 0 ? U'▀' : U'▄', Style(style.fg()));
}

}  // namespace

Effects::Effects(const Game& game, Ms now)
    : game_(game),
      now_(now),
      lock_(game.events().latest<Locked>()),
      cleared_(game.events().latest<Cleared>()) {
  // The NES marks nothing but a quad, and does not flash a piece that locks.
  const bool on_nes = game.nes() != nullptr;
  if (cleared_ && !on_nes) celebration_ = celebration_for(cleared_->clear);
  if (cleared_ && on_nes && cleared_->clear.lines == 4) celebration_ = Celebration::Quad;
  if (now_ - cleared_.time >= celebration_time()) celebration_ = Celebration::None;
  flashing_ = !on_nes && time_since_lock() < kFlashTime &&
              lock_.time - time_of_previous_lock(game) >= kMinTimeBetweenFlashes;
  // If the falling piece would seem to be inside the sliding rows, the true stack is shown at once.
  if (find_row_offsets() && sliding_rows_cover_piece()) {
    row_offsets_ = {};
    wiping_rows_ = false;
  }
}

Effects::Celebration Effects::celebration_for(const Clear& clear) {
  if (clear.perfect) return Celebration::PerfectClear;
  if (clear.combo >= kLongCombo) return Celebration::Combo;
  if (is_celebrated_spin(clear)) return Celebration::Spin;
  return clear.lines == 4 ? Celebration::Quad : Celebration::None;
}

int Effects::celebration_color() const {
  switch (celebration_) {
    // On the NES the I is white, while the J has the level's first colour.
    case Celebration::Quad: return cell_of(game_.nes() != nullptr ? Shape::J : Shape::I);
    case Celebration::Spin: return cell_of(cleared_->clear.shape);
    case Celebration::Combo: return cell_of(Shape::L);
    default: return cell_of(Shape::O);
  }
}

Ms Effects::celebration_time() const {
  constexpr std::array<Ms, 5> kTimeBySize = {0, 600, 800, 1000, 1600};
  return kTimeBySize[celebration_size()];
}

// ---- The stack ----

// The NES stops when the game ends, so the time since then is taken off its wait.
int Effects::frames_to_spawn() const {
  return game_.nes()->frames_to_spawn() - game_.last_frame_at(now_ - game_.last_change_time());
}

int Effects::level() const {
  const Engine& engine = game_.engine();
  if (game_.nes() == nullptr || !wiping_rows_) return engine.level();
  return engine.level_at(engine.lines() - cleared_->clear.lines);
}

// An imported game can raise more rows at once than the board has.
int Effects::rows_raised_by_lock() const {
  const auto raised = game_.events().latest<GarbageRaised>();
  return raised.time == lock_.time ? std::min(raised->rows, kRows) : 0;
}

bool Effects::lock_cleared_row(int y) const { return y >= 0 && (lock_->placed.rows >> y & 1) != 0; }

// Fills in row_offsets_. Returns true if any rows are sliding.
bool Effects::find_row_offsets() {
  const Ms age = time_since_lock();
  const bool nes_clear = game_.nes() != nullptr && lock_ && lock_->placed.clear.lines > 0;
  if (nes_clear ? frames_to_spawn() <= kFramesLeftAtCollapse : age >= kCollapseTime) return false;
  const int raised = rows_raised_by_lock();
  if (lock_->placed.clear.lines == 0) {
    row_offsets_.fill(raised * std::max(kRiseTime - age, 0) / kRiseTime);
    return row_offsets_[0] > 0;
  }

  // This loop walks up the board as it was before the clear, and finds where each row is now.
  int new_y = kRows - 1 - raised;
  std::fill(row_offsets_.begin() + new_y + 1, row_offsets_.end(), raised);
  for (int old_y = kRows - 1; new_y >= 0; --old_y) {
    if (lock_cleared_row(old_y)) continue;
    row_offsets_[new_y] = old_y - new_y;
    --new_y;
  }
  wiping_rows_ = nes_clear || age < kWipeTime;
  if (wiping_rows_) return true;
  // After the wipe the rows jump half way down, and slide the rest.
  for (int& offset : row_offsets_)
    offset = offset * (kCollapseTime - age) / (2 * (kCollapseTime - kWipeTime));
  return true;
}

bool Effects::sliding_rows_cover_piece() const {
  const Engine& engine = game_.engine();
  if (!engine.in_play()) return false;
  for (const Point& point : cells(engine.rules(), engine.piece())) {
    if (wiping_rows_ && lock_cleared_row(point.y)) return true;
    for (int y = 0; y < kRows; ++y) {
      if (y + row_offsets_[y] == point.y && engine.board()[y][point.x] != kEmpty) return true;
    }
  }
  return false;
}

std::array<Point, 4> Effects::as_shown(std::array<Point, 4> points) const {
  for (Point& point : points) point.y += row_offsets_[std::max(point.y, 0)];
  return points;
}

void Effects::add_stack(Picture& picture) const {
  const Board& board = game_.engine().board();
  const bool topped_out = game_.ending() == Ending::ToppedOut;
  const Ms greying_time = topped_out ? std::min(now_ - game_.last_change_time(), kGreyingTime) : 0;
  const int first_grey_row = kRows - greying_time * kRows / kGreyingTime;
  for (int y = 0; y < kRows; ++y) {
    const Layer layer = y < first_grey_row ? Layer::Locked : Layer::Dead;
    for (int x = 0; x < picture.width(); ++x) {
      if (board[y][x] != kEmpty) picture.add({x, y + row_offsets_[y]}, layer, board[y][x], y % 2);
    }
  }
  if (wiping_rows_ && game_.nes() != nullptr) {
    add_nes_wipe(picture);
  } else if (wiping_rows_) {
    add_cleared_rows(picture);
  }
  if (flashing_ && lock_->placed.clear.lines == 0 && !topped_out) {
    Piece piece = lock_->piece;
    piece.y -= rows_raised_by_lock();
    const int shade = time_since_lock() < kFlashTime / 2 ? 1 : 0;
    for (const Point& point : as_shown(cells(game_.engine().rules(), piece)))
      picture.add(point, Layer::Flash, cell_of(piece.shape), shade);
  }
}

void Effects::add_cleared_rows(Picture& picture) const {
  constexpr Ms kWipeDelay = 60;
  const int middle = picture.width() / 2;
  const Ms wipe_time = std::max(time_since_lock() - kWipeDelay, 0);
  const int wiped_columns = wipe_time * (middle + 1) / (kWipeTime - kWipeDelay);
  for (const Cleared::Line& line : std::span(cleared_->lines).first(cleared_->clear.lines)) {
    for (int x = 0; x < picture.width(); ++x) {
      const int from_middle = std::max(middle - 1 - x, x - middle);
      const bool at_wipe_edge = wiped_columns > 0 && from_middle == wiped_columns;
      if (from_middle < wiped_columns) {
        picture.add({x, line.y}, Layer::Glow, line.cells[x], kBrightest);
      } else if (flashing_ || at_wipe_edge) {
        picture.add({x, line.y}, Layer::Flash, line.cells[x], kBrightest);
      } else {
        picture.add({x, line.y}, Layer::Locked, line.cells[x]);
      }
    }
  }
}

void Effects::add_nes_wipe(Picture& picture) const {
  const int middle = picture.width() / 2;
  const int frames_to_last_step = std::max(frames_to_spawn() - kFramesLeftAtLastWipeStep, 0);
  const int steps_left = (frames_to_last_step + kFramesPerWipeStep - 1) / kFramesPerWipeStep;
  for (const Cleared::Line& line : std::span(cleared_->lines).first(cleared_->clear.lines)) {
    for (int from_wall = 0; from_wall < std::min(steps_left, middle); ++from_wall) {
      for (const int x : {from_wall, picture.width() - 1 - from_wall})
        picture.add({x, line.y}, Layer::Locked, line.cells[x], line.y % 2);
    }
  }
}

// ---- Light ----

void Effects::add_light(Picture& picture, Scale scale) const {
  if (time_since_lock() < kTrailTime && lock_->hard_drop_rows) add_trail(picture);
  if (celebration_ != Celebration::None) add_wave(picture);
  if (celebration_ == Celebration::PerfectClear && scale != Scale::Half && !game_.over()) {
    picture.add_large_text(kAllClearRow, "ALL", celebration_color(), Picture::Pixel::Quarter);
    picture.add_large_text(kAllClearRow + kLargeTextRows, "CLEAR", celebration_color(),
                           Picture::Pixel::Quarter);
  }
}

// A hard drop's trail is brightest next to the piece, and shrinks towards it.
void Effects::add_trail(Picture& picture) const {
  constexpr int kMaxLength = 9;
  const int full_length = std::min(lock_->hard_drop_rows.value_or(0), kMaxLength);
  const int length = full_length * (kTrailTime - time_since_lock()) / kTrailTime;
  for (int distance = length; distance > 0; --distance) {
    const int shade = (length - distance) * kShades / length;
    for (const Point& point : cells(game_.engine().rules(), lock_->piece))
      picture.add({point.x, point.y - distance}, Layer::Glow, cell_of(lock_->piece.shape), shade);
  }
}

// A band of light climbs from the cleared rows. A perfect clear's band has two rows of each colour.
void Effects::add_wave(Picture& picture) const {
  const bool rainbow = celebration_ == Celebration::PerfectClear;
  const int height = rainbow ? 2 * kShapes : 3 * celebration_size();
  const int start = cleared_->lines[0].y;
  const int top = start - (now_ - cleared_.time) * (start + height) / celebration_time();
  for (int row = 0; row < height; ++row) {
    const int y = top + row;
    const bool behind_words = y >= kAllClearRow && y < kAllClearRow + 2 * kLargeTextRows;
    if (rainbow && behind_words) continue;
    const int color = rainbow ? cell_of(static_cast<Shape>(row / 2)) : celebration_color();
    const int shade = rainbow ? kBrightest : kBrightest - row * kShades / height;
    for (int x = 0; x < picture.width(); ++x) picture.add({x, y}, Layer::Glow, color, shade);
  }
}

std::optional<int> Effects::wall_color() const {
  if (celebration_ == Celebration::None) return std::nullopt;
  return celebration_color();
}

int Effects::shake() const {
  if (time_since_lock() >= kWipeTime || lock_->placed.clear.lines == 0) return 0;
  return time_since_lock() < kWipeTime / 2 ? 1 : -1;
}

// ---- Outside the well ----

// Sparks fly from both walls, at the height of the cleared rows.
Sparks Effects::sparks(Scale scale, Rect well) const {
  constexpr int kLowestRow = kRows - 4;
  if (celebration_ == Celebration::None) return {};
  const int size = celebration_size();
  const int y = well.y + rows_of(std::min(cleared_->lines[0].y, kLowestRow), scale);
  Burst left{.from = {well.x, y},
             .direction = -1,
             .count = 3 * size * size + 3,
             .reach = columns_of(4 + 3 * size, scale),
             .life = celebration_time()};
  if (celebration_ != Celebration::PerfectClear) left.cell = celebration_color();
  Burst right = left;
  right.from.x = well.right();
  right.direction = 1;
  return {{left, right}, now_ - cleared_.time};
}

std::optional<AttackInFlight> Effects::attack() const {
  const auto sent = game_.events().latest<GarbageSent>();
  // An imported solo game records attacks too, but they have no well to fly to.
  if (!game_.mode().versus() || now_ - sent.time >= kAttackFlightTime) return std::nullopt;
  return AttackInFlight{sent->rows, now_ - sent.time};
}

// An attack is a bolt as tall as its rows, with a fading tail.
void draw_attack(Canvas& canvas, const Theme& theme, Scale scale, const AttackInFlight& attack,
                 Rect from_well, Rect to_well) {
  constexpr std::u32string_view kBolt = U"██▓▒░";
  constexpr int kMaxBoltRows = 6;
  // The head arrives a little early, so that the tail has time to follow it in.
  constexpr Ms kHeadFlightTime = kAttackFlightTime - 40;
  const bool rightwards = to_well.x > from_well.x;
  const int start = rightwards ? from_well.right() : from_well.x - 1;
  const int end = rightwards ? to_well.x - 1 : to_well.right();
  const int distance = std::abs(end - start);
  const int head = distance * attack.age / kHeadFlightTime;
  const int height = std::max(rows_of(std::min(attack.rows, kMaxBoltRows), scale), 1);
  const int bottom_row = from_well.y + rows_of(kRows / 2, scale);
  for (int part = 0; part < std::ssize(kBolt); ++part) {
    const int travelled = head - part;
    if (travelled < 0 || travelled > distance) continue;
    const int x = rightwards ? start + travelled : start - travelled;
    for (int y = bottom_row; y > bottom_row - height; --y) {
      if (canvas.at(x, y) == Cell{})
        canvas.put(x, y, kBolt[part], Style(theme.style(Tone::Warn).fg()));
    }
  }
}

// The seed comes from the burst itself, so every frame follows the same sparks.
void draw_burst(Canvas& canvas, const Theme& theme, const Burst& burst, Ms age) {
  Random random(burst.from.x * 1000 + burst.count);
  for (int i = 0; i < burst.count; ++i) {
    const int direction = burst.direction != 0 ? burst.direction : 1 - 2 * random.below(2);
    // The range and the lift are in hundredths of a column and of a half row.
    const int range = burst.reach * (15 + random.below(85));
    const int lift = burst.reach * (40 + random.below(200));
    const Ms life = burst.life * (60 + random.below(40)) / 100;
    if (age >= life) continue;
    // A spark slows down as it flies out, and falls along a parabola.
    const int percent = age * 100 / burst.life;
    const int distance = 2 + range * percent * (200 - percent) / 1'000'000;
    const int rise = lift * percent / 10'000;
    const int fall = burst.reach * 3 * percent * percent / 20'000;
    put_spark(canvas, burst.from.x + direction * distance, 2 * burst.from.y - rise + fall,
              theme.piece_text_style(burst.cell.value_or(1 + i % kShapes)));
  }
}

}  // namespace blocks
