// The habits of stacking: what the pieces were used for. Each is measured against what a good
// player gets, and only the difference is charged.
#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "coach/habit_evidence.hpp"
#include "game/league.hpp"

namespace blocks {
namespace {

// These figures describe a good player. docs/habits.md says where they come from.
constexpr int kGoodBurnPercent = 30;
constexpr int kGoodTSpinPercent = 40;
constexpr int kGoodBreakPercent = 40;
constexpr int kGoodPiecesPerGarbageRow = 3;
constexpr int kGoodLeftoverPieces = 2;

// A difference from a good player of fewer lines, spins or pieces than this may be luck.
constexpr int kMinExcess = 4;

// A count is clearly below another if it is under two thirds of it.
bool is_clearly_below(std::int64_t low, std::int64_t high) {
  return high - low >= kMinExcess && 3 * low < 2 * high;
}

// A line clear is free if it did not serve to survive, to dig or to make a perfect clear.
bool is_free_clear(const PieceSummary& piece) {
  constexpr int kMinGarbageRowsToDig = 4;
  return piece.clear.lines > 0 && piece.safe && piece.clear.garbage_lines == 0 &&
         piece.garbage_rows < kMinGarbageRowsToDig && !piece.led_to_perfect_clear;
}

// A burn is a free clear that is not a quad, a spin or a part of a long combo.
bool is_burn(const PieceSummary& piece) {
  constexpr int kLongCombo = 2;
  const Clear& clear = piece.clear;
  return is_free_clear(piece) && clear.lines < 4 && clear.spin == Spin::None &&
         clear.combo < kLongCombo;
}

// Quads and spins are not the aim in dig, or in rise, where any clear holds the garbage back. Nor
// are they for a player who goes from one perfect clear to the next.
bool aims_for_big_clears(const HabitEvidence& evidence) {
  constexpr int kMaxPerfectClearPercent = 25;
  const std::int64_t perfect_clear_pieces =
      evidence.count_where([](const PieceSummary& piece) { return piece.led_to_perfect_clear; });
  const Mode& mode = *evidence.setup().mode;
  return (mode.garbage == Garbage::None || mode.versus()) &&
         perfect_clear_pieces * 100 <= std::ssize(evidence.pieces()) * kMaxPerfectClearPercent;
}

int sum_of_lines(std::span<const PieceSummary> pieces) {
  int lines = 0;
  for (const PieceSummary& piece : pieces) lines += piece.clear.lines;
  return lines;
}

// Returns how much more a clear's lines would have earned as a part of a quad. In a race, that is
// the time of the line clear delay, which only rules with buttons have.
std::int64_t loss_against_quad(const HabitEvidence& evidence, const PieceSummary& piece) {
  constexpr Ms kLineClearDelay = 300;
  const int lines = piece.clear.lines;
  if (evidence.ranked_by_time())
    return evidence.rules().game->buttons ? kLineClearDelay * (4 - lines) / 4 : 0;
  return evidence.worth_of_clear({.lines = 4}, piece.level) * lines / 4 -
         evidence.worth_of_clear(piece.clear, piece.level);
}

const char* drawback_of_burns(const HabitEvidence& evidence) {
  if (evidence.ranked_by_time()) return "each clear has a delay";
  return evidence.setup().mode->versus() ? "they make little attack" : "they score little";
}

std::optional<Habit> burning(const HabitEvidence& evidence) {
  const std::vector<PieceSummary> burns = evidence.pieces_where(is_burn);
  const int burnt = sum_of_lines(burns);
  const int lines = sum_of_lines(evidence.pieces_where(is_free_clear));
  const int good_burnt = lines * kGoodBurnPercent / 100;
  if (!is_clearly_below(good_burnt, burnt)) return std::nullopt;
  std::int64_t loss = 0;
  for (const PieceSummary& piece : burns) loss += loss_against_quad(evidence, piece);
  const auto singles = std::count_if(
      burns.begin(), burns.end(), [](const PieceSummary& piece) { return piece.clear.lines == 1; });
  return Habit{.name = singles * 2 > std::ssize(burns) ? "Burning singles" : "Burning lines",
               .reason = "With room to build and little to dig, you burnt " +
                         share_text(burnt, lines) + " lines in small clears, and " +
                         drawback_of_burns(evidence),
               .loss = loss * (burnt - good_burnt) / burnt,
               .drill = "quad",
               .example_piece = burns.front().number};
}

std::optional<Habit> wasted_t_pieces(const HabitEvidence& evidence) {
  if (evidence.ranked_by_time() || !evidence.rules().t_spins) return std::nullopt;
  const auto is_free_t = [](const PieceSummary& piece) {
    return piece.shape() == Shape::T && piece.safe && !piece.led_to_perfect_clear;
  };
  const std::vector<PieceSummary> wasted = evidence.pieces_where([&](const PieceSummary& piece) {
    return is_free_t(piece) && (piece.clear.spin == Spin::None || piece.clear.lines == 0);
  });
  const std::int64_t count = evidence.count_where(is_free_t);
  const std::int64_t spins = count - std::ssize(wasted);
  const std::int64_t missing = count * kGoodTSpinPercent / 100 - spins;
  if (!is_clearly_below(spins, spins + missing)) return std::nullopt;

  // The two lines of a T-spin double would otherwise have been half of a quad.
  const PieceSummary& example = wasted[wasted.size() / 2];
  const std::int64_t gain =
      evidence.worth_of_clear({.lines = 2, .spin = Spin::Full}, example.level) -
      evidence.worth_of_clear({.lines = 4}, example.level) / 2;
  const std::string reward = evidence.setup().mode->versus() ? "attack" : "points";
  return Habit{.name = "Wasted T pieces",
               .reason = "With room to build, you got T-spin " + reward + " from " +
                         share_text(spins, count) +
                         " T pieces, where a good player would from about " +
                         std::to_string(spins + missing),
               .loss = missing * gain,
               .drill = "t-spin",
               .example_piece = example.number};
}

std::optional<Habit> broken_back_to_backs(const HabitEvidence& evidence) {
  if (evidence.ranked_by_time()) return std::nullopt;
  const std::int64_t chains = evidence.count_where([](const PieceSummary& piece) {
    return piece.after_difficult_clear && is_free_clear(piece);
  });
  const std::vector<PieceSummary> breaks = evidence.pieces_where([](const PieceSummary& piece) {
    // A small clear that ends a long chain with a large attack has released a surge.
    const bool surged = piece.clear.broken_back_to_backs >= kMinSurge && piece.attack >= kMinSurge;
    return piece.after_difficult_clear && is_burn(piece) && !surged;
  });
  const std::int64_t good_breaks = chains * kGoodBreakPercent / 100;
  if (!is_clearly_below(good_breaks, std::ssize(breaks))) return std::nullopt;
  const PieceSummary& example = breaks[breaks.size() / 2];
  const std::int64_t bonus =
      evidence.worth_of_clear({.lines = 4, .back_to_back = true}, example.level) -
      evidence.worth_of_clear({.lines = 4}, example.level);
  return Habit{.name = "Broken back-to-backs",
               .reason = "With room to build and little to dig, you followed " +
                         share_text(std::ssize(breaks), chains) +
                         " quads and spins with a small clear, and lost the back-to-back",
               .loss = (std::ssize(breaks) - good_breaks) * bonus,
               .drill = "quad",
               .example_piece = example.number};
}

int sum_of_garbage_lines(std::span<const PieceSummary> pieces) {
  int rows = 0;
  for (const PieceSummary& piece : pieces) rows += piece.clear.garbage_lines;
  return rows;
}

std::optional<Habit> slow_digging_in_race(const HabitEvidence& evidence) {
  constexpr int kMinExcessPercent = 20;
  if (evidence.setup().mode->garbage != Garbage::Dig) return std::nullopt;
  const std::span<const PieceSummary> pieces = evidence.pieces();
  const int rows = sum_of_garbage_lines(pieces);
  const int good_pieces = rows * kGoodPiecesPerGarbageRow;
  const std::int64_t excess = std::ssize(pieces) - good_pieces;
  if (rows == 0 || excess < kMinExcess ||
      excess * 100 < std::int64_t{good_pieces} * kMinExcessPercent)
    return std::nullopt;
  return Habit{.name = "Slow digging",
               .reason = "You took " + count_with_noun(std::ssize(pieces), "piece") + " to dig " +
                         count_with_noun(rows, "row") +
                         " of garbage, where a good player takes about " +
                         std::to_string(good_pieces),
               .loss = evidence.worth_of_pieces(excess),
               .drill = "dig",
               .example_piece = pieces[pieces.size() / 2].number};
}

int garbage_left_after_rounds(std::span<const PieceSummary> pieces) {
  int rows = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool ends_round = i + 1 == pieces.size() || pieces[i + 1].number == 1 ||
                            pieces[i + 1].round != pieces[i].round;
    if (ends_round) rows += pieces[i].garbage_rows - pieces[i].clear.garbage_lines;
  }
  return rows;
}

// A row of garbage is a line that is nearly built, so a row that is never dug loses the attack that
// the player gets from a line. That is at most one, since garbage is seldom cleared with a spin.
std::optional<Habit> slow_digging_in_versus(const HabitEvidence& evidence) {
  // Fewer rows than this can be left for later.
  constexpr int kUrgentGarbageRows = 6;
  if (!evidence.setup().mode->versus()) return std::nullopt;
  const std::vector<PieceSummary> digging = evidence.pieces_where(
      [](const PieceSummary& piece) { return piece.garbage_rows >= kUrgentGarbageRows; });
  const int rows = sum_of_garbage_lines(digging);
  const int good_rows = static_cast<int>(digging.size()) / kGoodPiecesPerGarbageRow;
  if (!is_clearly_below(rows, good_rows)) return std::nullopt;
  const int never_dug = std::min(good_rows - rows, garbage_left_after_rounds(evidence.pieces()));
  const std::int64_t worth_of_row = std::min(
      evidence.total() / std::max(sum_of_lines(evidence.pieces()), 1), HabitEvidence::kLossPerUnit);
  return Habit{.name = "Slow digging",
               .reason = "With " + std::to_string(kUrgentGarbageRows) +
                         " or more rows of garbage in the well, you dug " +
                         count_with_noun(rows, "row") + " in " +
                         count_with_noun(std::ssize(digging), "piece") +
                         ", where a good player digs about " + std::to_string(good_rows),
               .loss = never_dug * worth_of_row,
               .drill = "dig",
               .example_piece = digging[digging.size() / 2].number};
}

// Every cell that is left when a sprint ends was placed for nothing.
std::optional<Habit> leftover_stack(const HabitEvidence& evidence) {
  const Setup& setup = evidence.setup();
  if (!evidence.ranked_by_time() || setup.mode->garbage != Garbage::None) return std::nullopt;
  int lines = 0;
  int sprints = 0;
  int pieces = 0;
  for (const PieceSummary& piece : evidence.pieces()) {
    lines = (piece.number == 1 ? 0 : lines) + piece.clear.lines;
    if (lines < setup.lines) continue;
    ++sprints;
    pieces += piece.number;
  }
  const int fewest_pieces = (setup.lines * evidence.rules().width + 3) / 4;
  const int excess = pieces - sprints * (fewest_pieces + kGoodLeftoverPieces);
  if (sprints == 0 || excess < kMinExcess * sprints) return std::nullopt;
  return Habit{.name = "Leftover stack",
               .reason = "You placed " + count_with_noun(pieces / sprints, "piece") + " for " +
                         count_with_noun(setup.lines, "line") + ", which need only " +
                         std::to_string(fewest_pieces) +
                         ", and the rest were still in the well at the end",
               .loss = evidence.worth_of_pieces(excess),
               .drill = "perfect-clear",
               .example_piece = evidence.pieces().back().number};
}

std::optional<Habit> unused_hold(const HabitEvidence& evidence) {
  constexpr int kPiecesToRepairHole = 2;
  constexpr int kMaxHoldPercent = 2;
  const std::int64_t pieces = std::ssize(evidence.pieces());
  const std::int64_t swaps =
      evidence.count_where([](const PieceSummary& piece) { return piece.used_hold; });
  const auto misfits =
      evidence.pieces_where([](const PieceSummary& piece) { return piece.needed_hold; });
  if (swaps * 100 > pieces * kMaxHoldPercent || std::ssize(misfits) < kMinExcess)
    return std::nullopt;
  return Habit{.name = "Unused hold",
               .reason = "You held " + share_text(swaps, pieces) + " pieces, and " +
                         std::to_string(misfits.size()) +
                         " times covered a hole when hold offered a piece that fitted",
               .loss = evidence.worth_of_pieces(kPiecesToRepairHole * std::ssize(misfits)),
               .drill = "quad",
               .example_piece = misfits.front().number};
}

}  // namespace

void find_stacking_habits(const HabitEvidence& evidence, std::vector<Habit>& habits) {
  const auto add = [&](const std::optional<Habit>& habit) {
    if (habit) habits.push_back(*habit);
  };
  if (aims_for_big_clears(evidence)) {
    add(burning(evidence));
    add(wasted_t_pieces(evidence));
    add(broken_back_to_backs(evidence));
  }
  add(leftover_stack(evidence));
  // A good player's pace of digging depends on hold too.
  if (!evidence.rules().hold) return;
  add(slow_digging_in_race(evidence));
  add(slow_digging_in_versus(evidence));
  add(unused_hold(evidence));
}

}  // namespace blocks
