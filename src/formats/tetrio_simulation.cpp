#include "formats/tetrio_simulation.hpp"

#include <cmath>

#include "base/text.hpp"

namespace blocks::tetrio {
namespace {

constexpr double kSpawnHeight = 22.04;
constexpr int kVisibleRows = 20;
// A rotation is listed at one less than its number of quarter turns clockwise.
constexpr std::array kRotations = {Action::Clockwise, Action::HalfTurn, Action::Counterclockwise};

int quarter_turns(Action rotation) {
  return static_cast<int>(std::find(kRotations.begin(), kRotations.end(), rotation) -
                          kRotations.begin()) +
         1;
}

int row_at(double height) { return static_cast<int>(std::floor(height)); }
bool is_whole(double height) { return height == std::floor(height); }

}  // namespace

Ms frames_to_ms(double frames) { return static_cast<Ms>(std::lround(frames * 1000 / kFrameRate)); }

Simulation::Simulation(const Options& options)
    : options_(&options),
      rules_(&row_named(all_rule_sets(), "league")),
      well_(*rules_),
      bag_generator_(options.seed),
      garbage_(options),
      gravity_(options.gravity),
      multiplier_(options.multiplier) {
  if (options.levels) gravity_.value = level_gravity(options, totals_.level);
  spawn(deal());
}

// ---- Time and events ----

void Simulation::run_to(int frame) {
  while (frame_ < frame) {
    run_within_frame(1);
    if (topped_out_) return;
    ++frame_;
    subframe_ = 0;
    gravity_.advance_to(frame_);
    multiplier_.advance_to(frame_);
  }
}

void Simulation::run_within_frame(double subframe) {
  if (topped_out_ || subframe <= subframe_) return;
  const double frames = subframe - subframe_;
  subframe_ = subframe;
  auto_shift(frames);
  fall(frames);
  record_movement(record_, now(), falling_.piece);
}

void Simulation::press(Action key, bool hoisted) {
  if (topped_out_) return;
  const Handling& handling = options_->handling;
  keys_down_[static_cast<int>(key)] = true;
  switch (key) {
    case Action::Left:
    case Action::Right:
      record_key(key);
      direction_ = key;
      repeat_of(key) = {.charge = hoisted ? handling.das - handling.dcd : 0, .timer = handling.arr};
      shift(key);
      break;
    case Action::SoftDrop: record_key(key); break;
    case Action::HardDrop: hard_drop(); break;
    case Action::Hold: hold(); break;
    default: rotate(key);
  }
  record_movement(record_, now(), falling_.piece);
}

void Simulation::release(Action key) {
  keys_down_[static_cast<int>(key)] = false;
  if (key != Action::Left && key != Action::Right) return;
  repeat_of(key).charge = 0;
  const Action other = key == Action::Left ? Action::Right : Action::Left;
  if (is_down(other)) direction_ = other;
  if (options_->handling.cancel_das) repeat_of(other) = {.timer = options_->handling.arr};
}

void Simulation::receive_garbage(const Packet& packet) {
  if (topped_out_) return;
  garbage_.receive(packet);
  record_incoming(game_, now(), garbage_.waiting_rows());
}

ImportedGame Simulation::take_game() {
  game_.queue.resize(dealt_ + Engine::kMaxPreviews);
  game_.duration = now();
  return std::move(game_);
}

// ---- New pieces ----

void Simulation::fill_queue() {
  std::array bag = {Shape::Z, Shape::L, Shape::O, Shape::S, Shape::I, Shape::J, Shape::T};
  for (int i = kShapes - 1; i > 0; --i) std::swap(bag[i], bag[bag_generator_.below(i + 1)]);
  if (options_->no_szo && game_.queue.empty()) {
    while (bag[0] == Shape::S || bag[0] == Shape::Z || bag[0] == Shape::O)
      std::rotate(bag.begin(), bag.begin() + 1, bag.end());
  }
  game_.queue.insert(game_.queue.end(), bag.begin(), bag.end());
}

Shape Simulation::deal() {
  if (game_.queue.size() <= dealt_ + Engine::kMaxPreviews) fill_queue();
  return game_.queue[dealt_++];
}

void Simulation::spawn(Shape shape) {
  cut_das();
  against_wall_ = false;
  falling_ = {.piece = spawned(*rules_, shape), .height = kSpawnHeight};
  if (options_->handling.initial_hold && is_down(Action::Hold) && !hold_used_) {
    hold();
    return;
  }
  if (options_->clutch && totals_.combo > 0) {
    while (!well_.fits(piece_at(falling_.height)) && falling_.height < ForeignWell::kHeight - 1)
      falling_.height += 1;
  }
  falling_.piece = piece_at(falling_.height);
  falling_.lowest_row = row_at(falling_.height);
  topped_out_ = !well_.fits(falling_.piece);
  if (topped_out_) return;
  if (options_->handling.initial_rotation) apply_initial_rotation();
  apply_20g();
  record_movement(record_, now(), falling_.piece);
}

void Simulation::hold() {
  if (hold_used_) return;
  record_key(Action::Hold);
  hold_used_ = true;
  ++totals_.holds;
  const Shape incoming = held_ ? *held_ : deal();
  held_ = falling_.piece.shape;
  spawn(incoming);
}

void Simulation::apply_initial_rotation() {
  int quarters = 0;
  for (const Action rotation : kRotations) {
    if (is_down(rotation)) quarters += quarter_turns(rotation);
  }
  if (quarters % 4 != 0) rotate(kRotations[quarters % 4 - 1]);
}

// ---- Shifts and rotations ----

void Simulation::auto_shift(double frames) {
  if (!is_down(direction_)) return;
  const Handling& handling = options_->handling;
  Repeat& repeat = repeat_of(direction_);
  const double after_das = std::max(0.0, frames - std::max(0.0, handling.das - repeat.charge));
  repeat.charge = std::min(repeat.charge + frames, handling.das);
  if (repeat.charge < handling.das) return;
  repeat.timer += after_das;
  if (repeat.timer < handling.arr) return;
  const double shifts =
      handling.arr == 0 ? ForeignWell::kWidth : std::floor(repeat.timer / handling.arr);
  repeat.timer -= handling.arr * shifts;
  for (int done = 0; done < shifts; ++done) {
    if (!shift(direction_)) return;
  }
}

void Simulation::cut_das() {
  const Handling& handling = options_->handling;
  if (!against_wall_ || handling.dcd == 0) return;
  for (Repeat& repeat : repeats_)
    repeat = {.charge = std::min(repeat.charge, handling.das - handling.dcd),
              .timer = handling.arr};
}

bool Simulation::shift(Action direction) {
  const Piece shifted = moved_by(falling_.piece, direction == Action::Left ? -1 : 1, 0);
  against_wall_ = !well_.fits(shifted);
  if (against_wall_) return false;
  falling_.piece = shifted;
  falling_.spin = Spin::None;
  reset_lock_delay();
  apply_20g();
  return true;
}

void Simulation::rotate(Action rotation) {
  if (rotation == Action::HalfTurn && !options_->allow_180) return;
  record_key(rotation);
  const Piece from = falling_.piece;
  const int turn = (from.turn + quarter_turns(rotation)) % 4;
  const std::span<const Point> offsets = kicks(*rules_, from.shape, from.turn, turn);
  // A kick loses the fall that had built up, unless the piece has been rotated too often.
  const bool keeps_fall = excess_rotations(falling_.rotations) > 0;
  const double kick_height = keeps_fall ? falling_.height : std::ceil(falling_.height) - 0.1;
  // This kick makes any T-spin a full one.
  constexpr std::size_t kPromotingKick = 4;
  for (std::size_t kick = 0; kick < offsets.size(); ++kick) {
    const double height = kick == 0 ? falling_.height : kick_height + offsets[kick].y;
    const Piece rotated = {from.shape, turn, from.x + offsets[kick].x, flipped_row(row_at(height)),
                           kick == kPromotingKick ? Arrival::LastKick : Arrival::Turned};
    if (!well_.fits(rotated)) continue;
    falling_.piece = rotated;
    falling_.height = height;
    falling_.spin = spin_after_rotation();
    ++falling_.rotations;
    ++falling_.rotations_at_lowest_row;
    reset_lock_delay();
    cut_das();
    return;
  }
}

Spin Simulation::spin_after_rotation() const {
  if (!is_resting()) return Spin::None;
  Rules rules = *rules_;
  rules.immobile_spin =
      falling_.piece.shape == Shape::T ? options_->immobile_t_spin : options_->immobile_other_spin;
  return spin_of(rules, falling_.piece, [&](Point cell) { return well_.is_filled(cell); });
}

void Simulation::reset_lock_delay() {
  ++falling_.lock_resets;
  if (!resets_are_spent()) falling_.lock_timer = 0;
}

// ---- Falling and locking ----

Piece Simulation::piece_at(double height) const {
  Piece piece = falling_.piece;
  piece.y = flipped_row(row_at(height));
  return piece;
}

// TETR.IO stops a player from stalling by rotating for ever, from 15 rotations past the resets.
int Simulation::excess_rotations(int rotations) const {
  return std::max(rotations - (options_->lock_resets + 15), 0);
}

void Simulation::fall(double frames) {
  const Handling& handling = options_->handling;
  if (safe_lock_steps_ > 0) --safe_lock_steps_;
  double rows = gravity_.value * frames;
  if (is_down(Action::SoftDrop)) {
    // The least distance does not depend on the time, so every key event speeds up a soft drop.
    rows = handling.sdf == Handling::kInstantSoftDrop
               ? 400 * frames
               : std::max(rows * handling.sdf, 0.05 * handling.sdf);
  }
  if (resets_are_spent() && is_resting()) rows = 1;
  rows += 0.5 * frames * excess_rotations(falling_.rotations_at_lowest_row);

  while (rows > 0) {
    const double step = std::min(rows, 1.0);
    const int y_before = falling_.piece.y;
    if (!descend(step)) break;
    if (is_down(Action::SoftDrop) && falling_.piece.y != y_before) ++totals_.score;
    rows -= step;
  }
  if (rows <= 0) return;

  falling_.lock_timer += frames;
  if (falling_.lock_timer > options_->lock_delay || resets_are_spent()) {
    if (handling.safe_lock) safe_lock_steps_ = 7;
    lock();
  }
}

// The piece must also fit a whole row lower, so the height of a resting piece does not creep.
bool Simulation::descend(double rows) {
  double target = std::floor((falling_.height - rows) * 1e6 + 0.5) / 1e6;
  if (is_whole(target)) target -= 0.000001;
  double row_below = falling_.height - 1;
  if (is_whole(row_below)) row_below += 0.000002;
  const Piece lowered = piece_at(target);
  if (!well_.fits(lowered) || !well_.fits(piece_at(row_below))) return false;

  falling_.height = target;
  if (lowered.y != falling_.piece.y) {
    falling_.piece = moved_by(lowered, 0, 0);
    falling_.spin = Spin::None;
  }
  if (row_at(target) < falling_.lowest_row) {
    falling_.lowest_row = row_at(target);
    falling_.lock_resets = 0;
    falling_.rotations_at_lowest_row = 0;
  }
  return true;
}

void Simulation::apply_20g() {
  const Handling& handling = options_->handling;
  bool is_20g = options_->gravity_is_20g && gravity_.value > kVisibleRows;
  if (is_down(Action::SoftDrop)) {
    const bool is_fast =
        handling.sdf == Handling::kInstantSoftDrop || gravity_.value * handling.sdf > kVisibleRows;
    is_20g = is_fast && (handling.soft_drop_is_20g || is_20g);
  }
  while (is_20g && descend(1)) continue;
}

void Simulation::hard_drop() {
  if (safe_lock_steps_ > 0) return;
  record_key(Action::HardDrop);
  while (descend(1)) totals_.score += 2;
  lock();
}

void Simulation::lock() {
  record_lock(record_, now(), falling_.piece);
  well_.add(falling_.piece);
  Clear clear = well_.clear_lines();
  clear.spin = falling_.spin;
  for (const int attack : score_lock(*options_, multiplier_.value, clear, totals_)) {
    record_.attack += attack;
    record_.sent += garbage_.cancel_with(attack, totals_.pieces <= options_->opener_pieces);
  }
  totals_.attack += record_.attack;
  totals_.sent += record_.sent;
  record_.spin = clear.spin;
  record_.lines = clear.lines;
  record_.score = static_cast<int>(std::min<std::int64_t>(totals_.score, kMaxInt));
  if (options_->levels) gravity_.value = level_gravity(*options_, totals_.level);

  const bool saved_by_clear = options_->clutch && clear.lines > 0;
  topped_out_ =
      options_->lock_out && well_.lowest_row(falling_.piece) >= kVisibleRows && !saved_by_clear;
  if (clear.lines == 0 && !topped_out_) raise_garbage();
  record_incoming(game_, now(), garbage_.waiting_rows());
  game_.pieces.push_back(std::move(record_));
  record_ = {};
  hold_used_ = false;
  if (!topped_out_) spawn(deal());
}

void Simulation::raise_garbage() {
  record_.garbage = garbage_.take_ready_rows(frame_);
  for (const int hole : record_.garbage) {
    well_.raise_garbage(hole);
    if (well_.rows().back() != ForeignWell::Row{}) topped_out_ = true;
  }
}

}  // namespace blocks::tetrio
