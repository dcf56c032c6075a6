#include "game/nes.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Each piece rotates about the cell in the third row and third column of its box.
// clang-format off
constexpr Masks kNesMasks = {{
    {0x00F0, 0x2222, 0x00F0, 0x2222},   //  I      O      T      S      Z      J      L
    {0x0066, 0x0066, 0x0066, 0x0066},   //
    {0x0072, 0x0262, 0x0270, 0x0232},   //  ....   ....   ....   ....   ....   ....   ....
    {0x0036, 0x0231, 0x0036, 0x0231},   //  ....   ....   ....   ....   ....   ....   ....
    {0x0063, 0x0132, 0x0063, 0x0132},   //  ####   .##.   .###   ..##   .##.   .###   .###
    {0x0071, 0x0226, 0x0470, 0x0322},   //  ....   .##.   ..#.   .##.   ..##   ...#   .#..
    {0x0074, 0x0622, 0x0170, 0x0223},
}};
// clang-format on
constexpr int kPivotRow = 2;
constexpr RotationSystem kNesRotation;

// The NES runs at 60.0988 frames a second.
constexpr int kNesFramesIn10000Seconds = 600'988;

int nes_period(int level) {
  constexpr int kUnitsPerNesFrame = 499;
  return nes_frames_per_row(level) * kUnitsPerNesFrame;
}

int nes_level_at(int start_level, int lines) {
  const int first_rise = std::min(10 * start_level + 10, std::max(100, 10 * start_level - 50));
  return lines < first_rise ? start_level : start_level + 1 + (lines - first_rise) / 10;
}

int nes_points(const Clear& clear, int /*level_before*/, int level) {
  return std::array{0, 40, 100, 300, 1200}[clear.lines] * (level + 1);
}

// The NES adds soft drop points in binary to the last two digits of a decimal score.
std::int64_t with_soft_drop_points(std::int64_t score, int points) {
  const int last_digits = static_cast<int>(score % 100);
  const int sum = last_digits / 10 * 16 + last_digits % 10 + points;
  int new_digits = sum / 16 * 10 + sum % 16;
  if (new_digits >= 100) new_digits -= new_digits % 10;
  return score - last_digits + new_digits;
}

// The NES rolls one of eight values, and rolls again on the spare value or on a repeat. Its
// second roll adds the previous piece's internal number, which favours some pieces slightly.
Shape nes_draw(Random& random, std::optional<Shape> previous) {
  using enum Shape;
  constexpr std::array kShapeByRoll = {T, J, Z, O, S, L, I};
  constexpr std::array kNumberByShape = {18, 10, 2, 11, 8, 7, 14};
  const int roll = random.below(kShapes + 1);
  if (roll < kShapes && kShapeByRoll[roll] != previous) return kShapeByRoll[roll];
  const int number = previous ? kNumberByShape[static_cast<int>(*previous)] : 0;
  return kShapeByRoll[(random.below(kShapes + 1) + number) % kShapes];
}

// The entry delay (ARE) is longer the higher a piece locks.
int entry_delay(const Piece& piece) {
  const int pivot_height = kRows - 1 - (piece.y + kPivotRow);
  return std::min(10 + (pivot_height + 2) / 4 * 2, 18);
}

GameRules nes_game_rules(GameRules rules) {
  rules.frames_in_10000_seconds = kNesFramesIn10000Seconds;
  rules.buttons = true;
  rules.max_start_level = 19;
  return rules;
}

}  // namespace

int nes_frames_per_row(int level) {
  constexpr std::array kFrames = {48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3};
  constexpr int kKillScreen = 29;
  if (level < std::ssize(kFrames)) return kFrames[level];
  return level < kKillScreen ? 2 : 1;
}

Rules nes_rules(const GameRules& standard) {
  static const GameRules game_rules = nes_game_rules(standard);
  return {.name = "nes",
          .masks = &kNesMasks,
          .rotation = &kNesRotation,
          .half_turn = false,
          .t_spins = false,
          .randomiser = Randomiser::Uniform,
          .draw = nes_draw,
          .previews = 1,
          .hold = false,
          .lock_frames = 0,
          .period = nes_period,
          .level_at = nes_level_at,
          .first_level = 0,
          .clear_points = nes_points,
          .game = &game_rules,
          .block_out = false,
          .lock_out = false,
          .ghost = false,
          .look = Look::ByLevel,
          .about = "10 wide, like the NES"};
}

Outcome NesConsole::step(Engine& engine) {
  ++counter_;
  if (frames_to_spawn_ > 0) {
    --frames_to_spawn_;
    // Taps that are still waiting when a piece spawns were not meant for that piece.
    if (frames_to_spawn_ == 0) pad_.skip_backlog();
    pad_.next_frame();
    return {};
  }
  pad_.next_frame();
  ++frames_since_fall_;
  shift(engine);
  rotate(engine);

  if (pad_.just_pressed(Action::SoftDrop)) first_piece_delay_ = 0;
  if (first_piece_delay_ > 0) {
    --first_piece_delay_;
    return {};
  }
  const bool gravity_due = gravity_ && frames_since_fall_ >= nes_frames_per_row(engine.level());
  if (!soft_drop_due() && !gravity_due) return {};
  frames_since_fall_ = 0;
  const Outcome fall = engine.apply(Action::SoftDrop);
  return fall.moved ? fall : lock(engine);
}

int NesConsole::frames_to_fall(int level) const {
  return std::max(nes_frames_per_row(level) - frames_since_fall_, first_piece_delay_ + 1);
}

void NesConsole::shift(Engine& engine) {
  constexpr int kFullCharge = 16;
  constexpr int kChargeAfterRepeat = 10;
  const bool right = pad_.is_down(Action::Right);
  if (pad_.is_down(Action::SoftDrop) || !(right || pad_.is_down(Action::Left))) return;
  if (pad_.just_pressed(Action::Left) || pad_.just_pressed(Action::Right)) {
    das_ = 0;
  } else {
    ++das_;
    if (das_ < kFullCharge) return;
    das_ = kChargeAfterRepeat;
  }
  // A blocked shift charges DAS fully, which players call a wall charge.
  if (!engine.apply(right ? Action::Right : Action::Left).moved) das_ = kFullCharge;
}

void NesConsole::rotate(Engine& engine) const {
  if (pad_.just_pressed(Action::Clockwise)) {
    engine.apply(Action::Clockwise);
  } else if (pad_.just_pressed(Action::Counterclockwise)) {
    engine.apply(Action::Counterclockwise);
  }
}

// A soft drop needs a new press of Down. It falls on the third frame, and then on every second.
bool NesConsole::soft_drop_due() {
  const bool sideways = pad_.is_down(Action::Left) || pad_.is_down(Action::Right);
  if (soft_drop_timer_ == 0) {
    if (pad_.just_pressed(Action::SoftDrop) && !sideways) soft_drop_timer_ = 1;
    return false;
  }
  if (sideways || !pad_.is_down(Action::SoftDrop)) {
    soft_drop_timer_ = 0;
    soft_drop_rows_ = 0;
    return false;
  }
  ++soft_drop_timer_;
  if (soft_drop_timer_ < GamePad::kFramesToSoftDrop) return false;
  soft_drop_timer_ = 1;
  ++soft_drop_rows_;
  return true;
}

Outcome NesConsole::lock(Engine& engine) {
  constexpr std::int64_t kMaxScore = 999'999;
  const bool tops_out = !fits(engine.rules(), engine.board(), engine.piece());
  if (soft_drop_rows_ > 1 && !tops_out)
    engine.set_score(with_soft_drop_points(engine.score(), soft_drop_rows_ - 1));
  const Outcome outcome = engine.apply(Action::HardDrop);
  engine.set_score(std::min(engine.score(), kMaxScore));
  soft_drop_timer_ = 0;
  soft_drop_rows_ = 0;

  frames_to_spawn_ = entry_delay(outcome.piece);
  // The clear's five steps come on every fourth count, so the clear takes 17 to 20 frames.
  if (outcome.placed.clear.lines > 0)
    frames_to_spawn_ += 20 - (counter_ + frames_to_spawn_ - 5) % 4;
  return outcome;
}

}  // namespace blocks
