#include "engine.hpp"

#include <bit>
#include <cassert>
#include <type_traits>

namespace blocks {
namespace {

static_assert(std::is_trivially_copyable_v<Engine>);

// clang-format off

// Each hex digit is one row of the box, so 0x4E00 is 4 = .#.. over E = ###.
constexpr Masks kSrsMasks = {{
    {0x0F00, 0x2222, 0x00F0, 0x4444},   //  I      O      T      S      Z      J      L
    {0x6600, 0x6600, 0x6600, 0x6600},   //
    {0x4E00, 0x4640, 0x0E40, 0x4C40},   //  ....   .##.   .#..   .##.   ##..   #...   ..#.
    {0x6C00, 0x4620, 0x06C0, 0x8C40},   //  ####   .##.   ###.   ##..   .##.   ###.   ###.
    {0xC600, 0x2640, 0x0C60, 0x4C80},   //  ....   ....   ....   ....   ....   ....   ....
    {0x8E00, 0x6440, 0x0E20, 0x44C0},   //  ....   ....   ....   ....   ....   ....   ....
    {0x2E00, 0x4460, 0x0E80, 0xC440},
}};
constexpr Masks kClassicMasks = {{
    {0x0F00, 0x2222, 0x0F00, 0x2222},   //  I      O      T      S      Z      J      L
    {0x0660, 0x0660, 0x0660, 0x0660},   //
    {0x0E40, 0x4C40, 0x4E00, 0x4640},   //  ....   ....   ....   ....   ....   .#..   #...
    {0x06C0, 0x8C40, 0x6C00, 0x4620},   //  ####   .##.   ###.   .##.   ##..   .#..   #...
    {0x0C60, 0x4C80, 0xC600, 0x2640},   //  ....   .##.   .#..   ##..   .##.   ##..   ##..
    {0x44C0, 0x8E00, 0xC880, 0x0E20},   //  ....   ....   ....   ....   ....   ....   ....
    {0x88C0, 0x0E80, 0xC440, 0x2E00},
}};

// These are the SRS kicks, with a row for each rotation that the piece starts from.
using KickRows = std::array<KickList, 4>;
constexpr KickRows kClockwise = {{
    {{{0, 0}, {-1, 0}, {-1,  1}, { 0, -2}, {-1, -2}}},
    {{{0, 0}, { 1, 0}, { 1, -1}, { 0,  2}, { 1,  2}}},
    {{{0, 0}, { 1, 0}, { 1,  1}, { 0, -2}, { 1, -2}}},
    {{{0, 0}, {-1, 0}, {-1, -1}, { 0,  2}, {-1,  2}}}}};
constexpr KickRows kClockwiseI = {{
    {{{0, 0}, {-2, 0}, { 1,  0}, {-2, -1}, { 1,  2}}},
    {{{0, 0}, {-1, 0}, { 2,  0}, {-1,  2}, { 2, -1}}},
    {{{0, 0}, { 2, 0}, {-1,  0}, { 2,  1}, {-1, -2}}},
    {{{0, 0}, { 1, 0}, {-2,  0}, { 1, -2}, {-2,  1}}}}};
// These are TETR.IO's 180 kicks.
constexpr KickRows k180 = {{
    {{{0, 0}, { 0,  1}, { 1,  1}, {-1,  1}, { 1, 0}, {-1, 0}}},
    {{{0, 0}, { 1,  0}, { 1,  2}, { 1,  1}, { 0, 2}, { 0, 1}}},
    {{{0, 0}, { 0, -1}, {-1, -1}, { 1, -1}, {-1, 0}, { 1, 0}}},
    {{{0, 0}, {-1,  0}, {-1,  2}, {-1,  1}, { 0, 2}, { 0, 1}}}}};
constexpr KickRows k180I =
    {{{{{0, 0}, {0, 1}}}, {{{0, 0}, {1, 0}}}, {{{0, 0}, {0, -1}}}, {{{0, 0}, {-1, 0}}}}};
constexpr KickList kPush = {{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {2, 0}, {-2, 0}, {0, 2}}};
// clang-format on

// A counterclockwise rotation tries the negated offsets of the clockwise rotation that it undoes.
constexpr KickRows reversed(const KickRows& clockwise) {
  KickRows result = {clockwise[3], clockwise[0], clockwise[1], clockwise[2]};
  for (KickList& list : result)
    for (Point& kick : list) kick = {-kick.x, -kick.y};
  return result;
}
constexpr RotationSystem kSrs = {.kicks = {kClockwise, k180, reversed(kClockwise)},
                                 .i_kicks = {kClockwiseI, k180I, reversed(kClockwiseI)}};
constexpr RotationSystem kNoKicks;
constexpr KickRows kPushRows = {kPush, kPush, kPush, kPush};
constexpr KickTable kPushTable = {kPushRows, kPushRows, kPushRows};
constexpr RotationSystem kPushBack = {kPushTable, kPushTable, /*kicks_off_stack=*/false};

// The guideline's formula is (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds for each row.
constexpr std::array kGuidelinePeriods = {30000, 23790, 18534, 14182, 10656, 7860, 5690,
                                          4042,  2816,  1925,  1289,  847,   545,  343,
                                          212,   128,   76,    44,    0};
constexpr std::array kArcadeMsPerRow = {1000, 950, 900, 850, 800, 700, 600, 500, 400, 300, 100};
int guideline_period(int level) { return kGuidelinePeriods[std::min(level, 19) - 1]; }
int classic_period(int /*level*/) { return 8 * kUnitsPerFrame; }
int retro_period(int level) { return std::max(10 - level, 1) * 100 * kUnitsPerMs; }
int arcade_period(int level) { return kArcadeMsPerRow[std::min(level, 11) - 1] * kUnitsPerMs; }

// Whatever the start level, a level lasts ten lines, except that arcade's levels below 6 last five.
int every_ten_lines(int start_level, int lines) { return start_level + lines / 10; }
int arcade_level(int start_level, int lines) {
  const int short_levels = std::min(std::max(6 - start_level, 0), lines / 5);
  return every_ten_lines(start_level + short_levels, lines - 5 * short_levels);
}

int guideline_points(const Clear& clear, int level_before, int /*level*/) {
  constexpr std::array<std::array<int, 5>, 3> kBySpinAndLines = {
      {{0, 100, 300, 500, 800}, {100, 200, 400}, {400, 800, 1200, 1600}}};
  constexpr std::array kPerfectBonus = {0, 800, 1200, 1800, 2000};
  int points = kBySpinAndLines[static_cast<int>(clear.spin)][clear.lines];
  if (clear.back_to_back) points += points / 2;
  if (clear.perfect)
    points += clear.back_to_back && clear.lines == 4 ? 3200 : kPerfectBonus[clear.lines];
  return (points + 50 * clear.combo) * level_before;
}
int classic_points(const Clear& clear, int /*before*/, int /*level*/) { return 100 * clear.lines; }
int retro_points(const Clear& clear, int level_before, int /*level*/) {
  return std::array{0, 40, 100, 300, 1200}[clear.lines] * (level_before + 1);
}
int arcade_points(const Clear& clear, int /*level_before*/, int level) {
  constexpr std::array kBonus = {0, 0, 10, 10, 10, 10, 50, 50, 50, 50, 50};
  if (clear.lines == 0) return 0;
  return 500 * clear.lines + (level <= 10 ? kBonus[level] : 50 + 100 * (level - 10));
}
int guideline_drop_points(bool hard_drop, int rows) { return hard_drop ? 2 * rows : rows; }
int arcade_drop_points(bool hard_drop, int /*rows*/) { return hard_drop ? 5 : 0; }

// clang-format off
constexpr std::array<Rules, 5> kRuleSets = {{
    {.name = "modern", .version = 2, .width = 12, .spawn_rows = 0, .masks = &kSrsMasks, .rotation = &kSrs,
     .period = guideline_period, .level_at = every_ten_lines, .clear_points = guideline_points,
     .drop_points = guideline_drop_points, .about = "12 wide, with hold and spins"},
    {.name = "guideline", .version = 2, .masks = &kSrsMasks, .rotation = &kSrs,
     .period = guideline_period, .level_at = every_ten_lines, .clear_points = guideline_points,
     .drop_points = guideline_drop_points, .about = "10 wide, the standard rules"},
    {.name = "classic", .width = 12, .spawn_rows = 0, .masks = &kClassicMasks, .rotation = &kNoKicks,
     .half_turn = false, .t_spins = false, .randomiser = Randomiser::Uniform, .previews = 0,
     .hold = false, .lock_frames = 0, .period = classic_period, .clear_points = classic_points,
     .ghost = false, .look = Look::Brackets, .about = "12 wide, no preview or kicks"},
    {.name = "retro", .version = 2, .masks = &kSrsMasks, .rotation = &kSrs, .half_turn = false,
     .t_spins = false, .randomiser = Randomiser::Uniform, .previews = 1, .hold = false, .lock_frames = 0,
     .period = retro_period, .level_at = every_ten_lines, .first_level = 0, .clear_points = retro_points,
     .ghost = false, .look = Look::Basic, .about = "10 wide, random, no hold"},
    {.name = "arcade", .version = 2, .masks = &kSrsMasks, .rotation = &kPushBack, .half_turn = false,
     .t_spins = false, .randomiser = Randomiser::NotRecent, .previews = 1, .hold = false, .lock_frames = 0,
     .period = arcade_period, .level_at = arcade_level, .clear_points = arcade_points,
     .drop_points = arcade_drop_points, .look = Look::Shaking,
     .about = "10 wide, fast, big bonuses"},
}};
// clang-format on

bool is_open(const Rules& rules, const Board& board, Point p) {
  return p.x >= 0 && p.x < rules.width && p.y < kRows && (p.y < 0 || board[p.y][p.x] == kEmpty);
}

std::optional<Piece> shifted(const Rules& rules, const Board& board, const Piece& piece, int dx,
                             int dy) {
  const Piece moved{piece.shape, piece.turn, piece.x + dx, piece.y + dy, Arrival::Moved};
  return fits(rules, board, moved) ? std::optional(moved) : std::nullopt;
}

std::optional<Piece> rotated(const Rules& rules, const Board& board, const Piece& piece,
                             int quarters) {
  const int to = (piece.turn + quarters) % 4;
  const auto tests = kicks(rules, piece.shape, piece.turn, to);
  for (const Point& kick : tests) {
    const bool last_kick = quarters != 2 && &kick == &tests.back();
    const Piece moved{piece.shape, to, piece.x + kick.x, piece.y - kick.y,
                      last_kick ? Arrival::LastKick : Arrival::Turned};
    if (fits(rules, board, moved)) return moved;
    // If the piece would fit an empty board, it is the stack that is in its way.
    if (!rules.rotation->kicks_off_stack && fits(rules, Board{}, moved)) break;
  }
  return std::nullopt;
}

bool is_empty(const std::array<int, kColumns>& row) { return row == std::array<int, kColumns>{}; }

}  // namespace

std::span<const Rules> rule_sets() { return kRuleSets; }

int fall_period(const Rules& rules, int level) { return rules.period(level); }

// A lock that clears nothing ends the combo, but does not break back-to-back.
void Chain::extend(Clear& clear, bool perfect_is_difficult) {
  clear.combo = clear.lines > 0 ? clears : 0;
  clears = clear.lines > 0 ? clears + 1 : 0;
  if (clear.lines == 0) return;
  const bool was_difficult = difficult;
  difficult = clear.lines == 4 || clear.spin != Spin::None;
  if (clear.perfect && perfect_is_difficult) difficult = true;
  clear.back_to_back = was_difficult && difficult;
  clear.broken_back_to_backs = difficult ? 0 : back_to_backs;
  back_to_backs = clear.back_to_back ? back_to_backs + 1 : 0;
  clear.back_to_backs = back_to_backs;
}

std::array<Point, 4> cells(const Rules& rules, const Piece& piece) {
  std::uint16_t mask = (*rules.masks)[static_cast<int>(piece.shape)][piece.turn];
  std::array<Point, 4> points;
  for (Point& point : points) {
    const int index = std::countl_zero(mask);
    point = {piece.x + index % 4, piece.y + index / 4};
    mask ^= 0x8000 >> index;
  }
  return points;
}

Piece spawned(const Rules& rules, Shape shape) { return {shape, 0, rules.width / 2 - 2, 0}; }

std::span<const Point> kicks(const Rules& rules, Shape shape, int from, int to) {
  const int quarters = (to - from + 4) % 4;
  if (quarters == 0 || (quarters == 2 && !rules.half_turn)) return {};
  const KickTable& table = shape == Shape::I ? rules.rotation->i_kicks : rules.rotation->kicks;
  const KickList& list = table[quarters - 1][from];
  if (shape == Shape::O) return std::span(list).first(1);
  return {list.begin(), std::find(list.begin() + 1, list.end(), Point{})};
}

bool fits(const Rules& rules, const Board& board, const Piece& piece) {
  const auto points = cells(rules, piece);
  return std::all_of(points.begin(), points.end(),
                     [&](Point p) { return is_open(rules, board, p); });
}

Piece landed(const Rules& rules, const Board& board, Piece piece) {
  int distance = 2 * kRows;
  for (const Point& p : cells(rules, piece)) {
    int gap = 0;
    while (gap < distance && is_open(rules, board, {p.x, p.y + gap + 1})) ++gap;
    distance = gap;
  }
  return distance == 0 ? piece : Piece{piece.shape, piece.turn, piece.x, piece.y + distance};
}

std::optional<Piece> step(const Rules& rules, const Board& board, const Piece& piece, Action action,
                          Gravity gravity) {
  std::optional<Piece> moved;
  const auto slide = [&](Action shift) {
    while (auto next = step(rules, board, moved.value_or(piece), shift, gravity)) moved = next;
  };
  switch (action) {
    case Action::Left: moved = shifted(rules, board, piece, -1, 0); break;
    case Action::Right: moved = shifted(rules, board, piece, 1, 0); break;
    case Action::LeftWall: slide(Action::Left); break;
    case Action::RightWall: slide(Action::Right); break;
    case Action::Clockwise: moved = rotated(rules, board, piece, 1); break;
    case Action::HalfTurn: moved = rotated(rules, board, piece, 2); break;
    case Action::Counterclockwise: moved = rotated(rules, board, piece, 3); break;
    case Action::SoftDrop:
    case Action::Floor:
    case Action::HardDrop: moved = shifted(rules, board, piece, 0, 1); break;
    case Action::Hold: break;
  }
  const bool lands =
      gravity == Gravity::Instant || action == Action::Floor || action == Action::HardDrop;
  return moved && lands ? landed(rules, board, *moved) : moved;
}

Placed place(const Rules& rules, Board& board, const Piece& piece) {
  assert(fits(rules, board, piece));
  const auto is_filled = [&](Point p) { return !is_open(rules, board, p); };
  Placed placed{.clear = {.spin = spin_of(rules, piece, is_filled), .shape = piece.shape}};
  const auto points = cells(rules, piece);
  for (const Point& p : points)
    if (p.y >= 0) board[p.y][p.x] = cell_of(piece.shape);
  for (int y = std::max(points.front().y, 0); y <= points.back().y; ++y) {
    if (std::count(board[y].begin(), board[y].begin() + rules.width, kEmpty) > 0) continue;
    if (std::count(board[y].begin(), board[y].end(), kGarbage) > 0) ++placed.clear.garbage_lines;
    std::copy_backward(board.begin(), board.begin() + y, board.begin() + y + 1);
    board[0] = {};
    placed.rows |= 1U << y;
    ++placed.clear.lines;
  }
  // The piece's cells above the board come down by the number of rows cleared.
  for (const Point& p : points) {
    const int y = p.y + placed.clear.lines;
    if (y < 0) placed.overflow = true;
    if (p.y < 0 && y >= 0) board[y][p.x] = cell_of(piece.shape);
  }
  placed.clear.perfect =
      placed.clear.lines > 0 && std::all_of(board.begin(), board.end(), is_empty);
  return placed;
}

std::uint64_t Random::next() {
  std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

int Random::below(int bound) { return static_cast<int>(((next() >> 32) * bound) >> 32); }

Dealer::Dealer(Randomiser randomiser, std::uint64_t seed, std::span<const Shape> given,
               DrawShape draw)
    : randomiser_(randomiser),
      draw_(draw),
      random_(seed),
      given_count_(static_cast<int>(given.size())) {
  assert(given_count_ <= kMaxGiven);
  std::copy(given.begin(), given.end(), given_.begin());
}

// A dealt shape moves to the back of the pool, so the randomisers differ only in how many shapes
// at the back they exclude: those dealt from this bag, the last five, or none.
Shape Dealer::deal() {
  if (given_dealt_ < given_count_) return given_[given_dealt_++];
  if (draw_ != nullptr) return last_drawn_.emplace(draw_(random_, last_drawn_));
  const int pick = random_.below(kShapes - excluded_count_);
  std::rotate(pool_.begin() + pick, pool_.begin() + pick + 1, pool_.end());
  if (randomiser_ == Randomiser::Bag) excluded_count_ = (excluded_count_ + 1) % kShapes;
  if (randomiser_ == Randomiser::NotRecent) excluded_count_ = std::min(excluded_count_ + 1, 5);
  return pool_.back();
}

Engine::Engine(const Rules& rules, const Start& start)
    : rules_(&rules),
      board_(start.board),
      dealer_(rules.randomiser, start.seed, start.queue, rules.draw),
      held_(start.held),
      start_level_(start.level),
      level_fixed_(start.level_fixed),
      level_(start.level),
      chain_(start.chain) {
  assert(start.level >= rules.first_level);
  for (Shape& shape : next_) shape = dealer_.deal();
}

void Engine::spawn() {
  assert(!in_play_);
  if (top_out_ != TopOut::None) return;
  hold_used_ = false;
  spawn_shape(pop_next());
}

Outcome Engine::apply(Action action) {
  if (!in_play_) return {};
  if (action == Action::Hold) return hold();
  const std::optional<Piece> moved = step(*rules_, board_, piece_, action, gravity());
  const bool kicked_up = moved && moved->y < piece_.y;
  if (kicked_up && ++upward_kicks_ > rules_->most_lifts) return {};
  if (action == Action::SoftDrop || action == Action::Floor || action == Action::HardDrop) {
    const int rows = moved.value_or(piece_).y - piece_.y;
    if (rules_->drop_points != nullptr)
      score_ += rules_->drop_points(action == Action::HardDrop, rows);
    if (moved) gravity_counter_ = 0;
  } else if (moved && touched_down_ && lock_resets_ < kLockResets) {
    ++lock_resets_;
    grounded_frames_ = 0;
  }
  if (moved) move_to(*moved);
  return action == Action::HardDrop ? lock() : Outcome{.moved = moved.has_value()};
}

Outcome Engine::tick() {
  if (!in_play_) return {};
  if (rules_->lock_frames > 0 && grounded()) {
    ++grounded_frames_;
    if (grounded_frames_ >= rules_->lock_frames || lock_resets_ == kLockResets) return lock();
  }
  Outcome outcome;
  const int row_time = period();
  // At 20G the piece has already landed.
  if (row_time == 0) return outcome;
  gravity_counter_ += kUnitsPerFrame;
  for (; gravity_counter_ >= row_time; gravity_counter_ -= row_time) {
    if (const auto fallen = step(*rules_, board_, piece_, Action::SoftDrop)) {
      move_to(*fallen);
      outcome.moved = true;
    } else if (rules_->lock_frames == 0) {
      return lock();
    }
  }
  return outcome;
}

void Engine::raise_garbage(int hole) {
  assert(!in_play_ && hole >= 0 && hole < rules_->width);
  if (top_out_ == TopOut::None && !is_empty(board_.front())) top_out_ = TopOut::Buried;
  if (top_out_ != TopOut::None) return;
  std::copy(board_.begin() + 1, board_.end(), board_.begin());
  std::fill_n(board_.back().begin(), rules_->width, kGarbage);
  board_.back()[hole] = kEmpty;
}

int Engine::level_at(int lines) const {
  if (level_fixed_ || rules_->level_at == nullptr) return start_level_;
  return rules_->level_at(start_level_, lines);
}

Shape Engine::pop_next() {
  const Shape shape = next_.front();
  std::copy(next_.begin() + 1, next_.end(), next_.begin());
  next_.back() = dealer_.deal();
  return shape;
}

void Engine::spawn_shape(Shape shape) {
  piece_ = spawned(*rules_, shape);
  if (rules_->entry != nullptr) piece_ = rules_->entry(*rules_, board_, piece_, chain_);
  in_play_ = !rules_->block_out || fits(*rules_, board_, piece_);
  gravity_counter_ = 0;
  upward_kicks_ = 0;
  lowest_row_ = -kRows;
  if (in_play_)
    move_to(gravity() == Gravity::Instant ? landed(*rules_, board_, piece_) : piece_);
  else
    top_out_ = TopOut::BlockOut;
}

Outcome Engine::hold() {
  if (!can_hold()) return {};
  const Shape incoming = held_ ? *held_ : pop_next();
  held_ = piece_.shape;
  hold_used_ = true;
  spawn_shape(incoming);
  return {.moved = true};
}

void Engine::move_to(const Piece& piece) {
  piece_ = piece;
  if (const int row = cells(*rules_, piece).back().y; row > lowest_row_) {
    lowest_row_ = row;
    grounded_frames_ = 0;
    lock_resets_ = 0;
    touched_down_ = false;
  }
  touched_down_ = touched_down_ || grounded();
}

bool Engine::grounded() const { return !shifted(*rules_, board_, piece_, 0, 1); }

Outcome Engine::lock() {
  in_play_ = false;
  ++pieces_locked_;
  if (!fits(*rules_, board_, piece_)) {
    top_out_ = TopOut::BlockOut;
    return {.moved = true, .locked = true, .piece = piece_};
  }
  Placed placed = place(*rules_, board_, piece_);
  chain_.extend(placed.clear, rules_->perfect_is_difficult);
  lines_ += placed.clear.lines;
  const int level_before = level_;
  level_ = level_at(lines_);
  score_ += rules_->clear_points(placed.clear, level_before, level_);

  const bool above_well = cells(*rules_, piece_).back().y < rules_->spawn_rows;
  if (rules_->lock_out && above_well && placed.clear.lines == 0) top_out_ = TopOut::LockOut;
  if (rules_->lock_out && placed.overflow) top_out_ = TopOut::Overflow;
  const bool level_up = level_ > level_before;
  return {.moved = true, .locked = true, .level_up = level_up, .piece = piece_, .placed = placed};
}

}  // namespace blocks
