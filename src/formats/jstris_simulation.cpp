#include "formats/jstris_simulation.hpp"

#include <cmath>

#include "base/text.hpp"
#include "game/rule_sets.hpp"

namespace blocks::jstris {
namespace {

constexpr double kTwoTo32 = 4294967296.0;

double low_32_bits(double number) { return std::fmod(std::floor(number), kTwoTo32); }

// This is Alea's hash, which carries its state from one call to the next.
double mash(double& state, std::string_view text) {
  for (const char c : text) {
    state += static_cast<unsigned char>(c);
    double product = 0.02519603282416938 * state;
    state = low_32_bits(product);
    product = (product - state) * state;
    state = low_32_bits(product);
    state += (product - state) * kTwoTo32;
  }
  return low_32_bits(state) / kTwoTo32;
}

void change_opening(std::vector<Shape>& queue, Opening opening) {
  const auto is_s_or_z = [](Shape shape) { return shape == Shape::S || shape == Shape::Z; };
  if (opening == Opening::AsDealt || !is_s_or_z(queue[0])) return;
  if (is_s_or_z(queue[1])) {
    std::swap(queue[0], queue[2]);
  } else if (opening == Opening::NoFirstSOrZ) {
    std::swap(queue[0], queue[1]);
  }
}

int attack_of(const Clear& clear) {
  constexpr std::array kPlainAttack = {0, 0, 1, 2, 4};
  constexpr std::array kComboAttack = {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
  constexpr int kPerfectClearAttack = 10;
  if (clear.lines == 0) return 0;
  int rows = clear.spin == Spin::Full ? 2 * clear.lines : kPlainAttack[clear.lines];
  if (clear.back_to_back && clear.spin != Spin::Mini) ++rows;
  if (clear.perfect) rows = kPerfectClearAttack;
  return rows + kComboAttack[std::min<std::size_t>(clear.combo, kComboAttack.size() - 1)];
}

int points_of(const Clear& clear) {
  constexpr std::array<std::array<int, 5>, 3> kBySpinAndLines = {
      {{0, 100, 300, 500, 800}, {100, 200}, {400, 800, 1200, 1600}}};
  int points = kBySpinAndLines[static_cast<int>(clear.spin)][clear.lines];
  if (clear.back_to_back) points += points / 2;
  if (clear.perfect) points += 3000;
  return points + 50 * clear.combo;
}

}  // namespace

Alea::Alea(std::string_view seed) {
  double hash_state = 4022871197;
  for (double& part : state_) part = mash(hash_state, " ");
  for (double& part : state_) {
    part -= mash(hash_state, seed);
    if (part < 0) part += 1;
  }
}

double Alea::draw() {
  const double sum = 2091639 * state_[0] + carry_ / kTwoTo32;
  carry_ = std::floor(sum);
  state_ = {state_[1], state_[2], sum - carry_};
  return state_[2];
}

Simulation::Simulation(std::string_view seed, Opening opening, int soft_drop_rows)
    : rules_(&row_named(all_rule_sets(), "guideline")),
      well_(*rules_),
      generator_(seed),
      soft_drop_rows_(soft_drop_rows) {
  fill_queue();
  change_opening(game_.queue, opening);
  spawn(deal());
}

void Simulation::press(Action action) {
  if (action == Action::Hold && hold_used_) return;
  record_.keys.push_back({now(), action});
  switch (action) {
    case Action::Left: auto_shift(-1); break;
    case Action::Right: auto_shift(1); break;
    case Action::Clockwise: rotate(1); break;
    case Action::HalfTurn: rotate(2); break;
    case Action::Counterclockwise: rotate(3); break;
    case Action::Hold: {
      const Shape incoming = held_ ? *held_ : deal();
      held_ = piece_.shape;
      hold_used_ = true;
      spawn(incoming);
      break;
    }
    default: hard_drop();
  }
}

void Simulation::auto_shift(int columns) {
  slide(columns < 0 ? -1 : 1, 0, std::abs(columns));
  record_movement(record_, now(), piece_);
}

void Simulation::toggle_soft_drop() {
  soft_drop_ = !soft_drop_;
  if (soft_drop_) record_.keys.push_back({now(), Action::SoftDrop});
}

void Simulation::fall() {
  const int rows = slide(0, 1, soft_drop_ ? soft_drop_rows_ : 1);
  if (soft_drop_) score_ += rows;
  record_movement(record_, now(), piece_);
}

// Jstris can raise garbage while a piece is falling. It is recorded as rising after the last lock.
void Simulation::raise_garbage(int rows, int hole) {
  std::vector<int>& holes = game_.pieces.empty() ? game_.garbage : game_.pieces.back().garbage;
  holes.insert(holes.end(), rows, hole);
  for (int row = 0; row < rows; ++row) well_.raise_garbage(hole);
  lift_out_of_stack();
}

void Simulation::raise_solid_row() {
  ++solid_rows_;
  ++piece_.y;
  lift_out_of_stack();
  if (spare_row() == 0) topped_out_ = true;
}

ImportedGame Simulation::take_game() {
  game_.queue.resize(dealt_ + Engine::kMaxPreviews);
  return std::move(game_);
}

void Simulation::fill_queue() {
  std::vector bag = {Shape::I, Shape::O, Shape::T, Shape::L, Shape::J, Shape::S, Shape::Z};
  while (!bag.empty()) {
    const auto drawn =
        bag.begin() + static_cast<int>(generator_.draw() * static_cast<double>(bag.size()));
    game_.queue.push_back(*drawn);
    bag.erase(drawn);
  }
}

Shape Simulation::deal() {
  if (game_.queue.size() <= dealt_ + Engine::kMaxPreviews) fill_queue();
  return game_.queue[dealt_++];
}

void Simulation::spawn(Shape shape) {
  piece_ = spawned(*rules_, shape);
  piece_.y = flipped_row(spare_row());
  if (!well_.fits(piece_)) --piece_.y;
  topped_out_ = !well_.fits(piece_);
  record_movement(record_, now(), piece_);
}

// Returns the number of steps that the piece could take.
int Simulation::slide(int right, int down, int most_steps) {
  int steps = 0;
  for (; steps < most_steps && well_.fits(moved_by(piece_, right, down)); ++steps)
    piece_ = moved_by(piece_, right, down);
  return steps;
}

void Simulation::rotate(int quarter_turns) {
  const int turn = (piece_.turn + quarter_turns) % 4;
  std::span<const Point> offsets = kicks(*rules_, piece_.shape, piece_.turn, turn);
  // A 180 rotation has only the first of our kicks.
  if (quarter_turns == 2 && offsets.size() > 2) offsets = offsets.first(2);
  for (const Point offset : offsets) {
    const Piece rotated = {piece_.shape, turn, piece_.x + offset.x, piece_.y - offset.y,
                           Arrival::Turned};
    if (!well_.fits(rotated)) continue;
    piece_ = rotated;
    record_movement(record_, now(), piece_);
    return;
  }
}

void Simulation::lift_out_of_stack() {
  well_.erase_above(spare_row());
  while (!well_.fits(piece_) && flipped_row(piece_.y) < ForeignWell::kHeight)
    piece_ = moved_by(piece_, 0, -1);
  topped_out_ = !well_.fits(piece_);
  record_movement(record_, now(), piece_);
}

void Simulation::hard_drop() {
  constexpr int kPointsPerRow = 2;
  score_ += kPointsPerRow * slide(0, 1, ForeignWell::kHeight);
  lock();
}

void Simulation::lock() {
  record_lock(record_, now(), piece_);
  const Spin spin = spin_of(*rules_, piece_, [&](Point cell) { return well_.is_filled(cell); });
  well_.add(piece_);
  well_.erase_above(spare_row());
  Clear clear = well_.clear_lines();
  clear.spin = spin == Spin::Mini && clear.lines >= 2 ? Spin::Full : spin;
  chain_.extend(clear);
  score(clear);
  game_.pieces.push_back(std::move(record_));
  record_ = {};
  hold_used_ = false;
  topped_out_ = well_.lowest_row(piece_) >= spare_row();
  if (!topped_out_) spawn(deal());
}

void Simulation::score(const Clear& clear) {
  lines_ += clear.lines;
  garbage_lines_ += clear.garbage_lines;
  score_ += points_of(clear);
  const int incoming = game_.incoming.empty() ? 0 : game_.incoming.back().rows;
  record_.spin = clear.spin;
  record_.lines = clear.lines;
  record_.attack = attack_of(clear);
  record_.sent = std::max(record_.attack - incoming, 0);
  record_.score = static_cast<int>(std::min<std::int64_t>(score_, kMaxInt));
}

}  // namespace blocks::jstris
