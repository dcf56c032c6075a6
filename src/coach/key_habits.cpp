// The habits of steering: wasted keys, slow drops, and waits before a key.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "coach/habit_evidence.hpp"
#include "coach/times.hpp"

namespace blocks {
namespace {

constexpr int kMinKeyHabitPieces = 4;

struct KeyHabit {
  KeyWaste waste;
  const char* name;
  // The reason is these two texts, with the number of pieces between them.
  const char* before_count;
  const char* after_count;
  // The habit explains at most this many of a piece's extra keys.
  int max_extra_keys;
  // A good player does this with about this many pieces in a hundred, which are not charged.
  int good_percent = 0;
};

constexpr std::array<KeyHabit, 5> kKeyHabits = {{
    {KeyWaste::TapsToWall, "Tapping to the wall", "You tapped ",
     " all the way to the wall, where DAS or a wall key takes one press", 4},
    {KeyWaste::NoTapBack, "Not tapping back", "You tapped ",
     " across, where going to the wall and tapping back takes fewer keys", 2},
    {KeyWaste::ThreeRotations, "Three rotations", "You rotated ",
     " three times, where once the other way does the same", 2},
    {KeyWaste::TwoRotations, "Skipping the 180", "You flipped ",
     " with two rotations, where the 180 key takes one", 1},
    {KeyWaste::Correction, "Second thoughts", "You moved or rotated ",
     " one way and then back, instead of choosing the place before the first key", kMaxInt, 5},
}};

std::vector<DropPosition> positions_of(const std::vector<PieceSummary>& pieces) {
  std::vector<DropPosition> positions;
  positions.reserve(pieces.size());
  for (const PieceSummary& piece : pieces) positions.push_back(piece.position);
  return positions;
}

int number_of_slowest(const std::vector<PieceSummary>& pieces, Ms PieceSummary::*time) {
  const auto is_faster = [&](const PieceSummary& a, const PieceSummary& b) {
    return a.*time < b.*time;
  };
  return std::max_element(pieces.begin(), pieces.end(), is_faster)->number;
}

std::vector<Ms> times_of(std::span<const PieceSummary> pieces, Ms PieceSummary::*time) {
  std::vector<Ms> times;
  times.reserve(pieces.size());
  for (const PieceSummary& piece : pieces) times.push_back(piece.*time);
  return times;
}

std::vector<Ms> waits_of(std::span<const PieceSummary> pieces) {
  return times_of(pieces, &PieceSummary::longest_wait);
}

std::optional<Habit> wasted_keys(const HabitEvidence& evidence, const KeyHabit& habit) {
  // Faults that are quicker than this were made by a program or by auto-repeat.
  constexpr Ms kMinTimePerFault = 20;
  const std::vector<PieceSummary> faults =
      evidence.pieces_where([&](const PieceSummary& piece) { return piece.waste == habit.waste; });
  const std::int64_t count = std::ssize(faults);
  const std::int64_t excess = count - std::ssize(evidence.pieces()) * habit.good_percent / 100;
  if (excess < kMinKeyHabitPieces) return std::nullopt;
  std::int64_t time = 0;
  for (const PieceSummary& piece : faults)
    time +=
        piece.extra_key_time / piece.extra_keys * std::min(piece.extra_keys, habit.max_extra_keys);
  if (time < kMinTimePerFault * count) return std::nullopt;
  return Habit{.name = habit.name,
               .reason = habit.before_count + count_with_noun(count, "piece") + habit.after_count,
               .loss = evidence.worth_of_time(time * excess / count),
               .drill = "finesse",
               .example_piece = number_of_slowest(faults, &PieceSummary::extra_key_time),
               .positions = positions_of(faults),
               .summed_up_kind = Finding::Kind::Finesse};
}

// This allows for the time that it takes to check a piece and press hard drop.
constexpr Ms kHardDropTime = 300;

bool is_slow_drop(const PieceSummary& piece) {
  return !piece.tucked && (piece.used_soft_drop || !piece.used_hard_drop) &&
         piece.dropping_time > kHardDropTime;
}

std::optional<Habit> slow_drops(const HabitEvidence& evidence) {
  constexpr int kMinSlowPercent = 10;
  const std::vector<PieceSummary> slow = evidence.pieces_where(is_slow_drop);
  if (std::ssize(slow) < kMinKeyHabitPieces ||
      slow.size() * 100 < evidence.pieces().size() * kMinSlowPercent)
    return std::nullopt;
  std::int64_t time = 0;
  for (const PieceSummary& piece : slow) time += piece.dropping_time - kHardDropTime;
  return Habit{.name = "Slow drops",
               .reason = "You soft dropped or waited for " +
                         share_text(std::ssize(slow), std::ssize(evidence.pieces())) +
                         " pieces, where a hard drop lands in the same place at once",
               .loss = evidence.worth_of_time(time),
               .drill = "finesse",
               .example_piece = number_of_slowest(slow, &PieceSummary::dropping_time)};
}

// A hesitation comes either on the pieces of one shape, or on the pieces that follow them.
enum class Hesitation { On, After };

// By chance, a quarter of the waits would be longer than three quarters of the usual waits. Every
// shape is tried, so the count must exceed that by about 3.5 standard deviations.
bool longer_beyond_chance(const std::vector<Ms>& waits, const std::vector<Ms>& usual_waits) {
  constexpr double kMinDeviations = 3.5;
  constexpr double kChance = 0.25;
  const Ms upper_quartile = percentile_of(usual_waits, 75);
  const auto longer = static_cast<double>(
      std::count_if(waits.begin(), waits.end(), [&](Ms wait) { return wait > upper_quartile; }));
  const double expected = static_cast<double>(waits.size()) * kChance;
  return longer >= expected + kMinDeviations * std::sqrt(expected * (1 - kChance));
}

// Medians are compared, so that a few long pauses do not make a habit. Tucks and spins are left
// out, because they take everyone longer.
std::optional<Habit> hesitation(const HabitEvidence& evidence, Hesitation when, Shape shape) {
  constexpr std::size_t kMinSamples = 8;
  constexpr Ms kMinExtraWait = 150;
  std::vector<PieceSummary> suspects;
  std::vector<PieceSummary> others;
  const std::span<const PieceSummary> pieces = evidence.pieces();
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    if (pieces[i].tucked || pieces[i].number == 1) continue;
    const PieceSummary& cause = pieces[when == Hesitation::On ? i : i - 1];
    (cause.shape() == shape ? suspects : others).push_back(pieces[i]);
  }
  if (suspects.size() < kMinSamples || others.size() < kMinSamples) return std::nullopt;
  const Ms wait = median_of(waits_of(suspects));
  const Ms usual_wait = median_of(waits_of(others));
  if (wait < usual_wait + std::max(usual_wait / 2, kMinExtraWait) ||
      !longer_beyond_chance(waits_of(suspects), waits_of(others)))
    return std::nullopt;

  const std::string letter = {letter_of(shape)};
  const std::string word = when == Hesitation::On ? "on " : "after ";
  return Habit{.name = "Slow " + word + letter,
               .reason = "You typically waited " + lost_time_text(wait) + " " + word + "each of " +
                         std::to_string(suspects.size()) + " " + letter + " pieces, against " +
                         lost_time_text(usual_wait) + " " + word + "the others",
               .loss = evidence.worth_of_time(std::ssize(suspects) * (wait - usual_wait)),
               .drill = when == Hesitation::On ? "finesse" : "quad",
               .example_piece = number_of_slowest(suspects, &PieceSummary::longest_wait),
               .positions = positions_of(suspects),
               .summed_up_kind = Finding::Kind::Pause};
}

std::optional<Habit> long_pauses(const HabitEvidence& evidence) {
  constexpr int kGoodPausePercent = 3;
  const std::span<const PieceSummary> pieces = evidence.pieces();
  const Ms usual_wait = median_of(waits_of(pieces));
  const std::vector<PieceSummary> pauses = evidence.pieces_where([&](const PieceSummary& piece) {
    return !piece.tucked && !is_slow_drop(piece) &&
           piece.longest_wait >= shortest_pause(usual_wait);
  });
  const std::int64_t count = std::ssize(pauses);
  const std::int64_t excess = count - std::ssize(pieces) * kGoodPausePercent / 100;
  if (excess < kMinKeyHabitPieces) return std::nullopt;
  std::int64_t time = 0;
  for (const PieceSummary& piece : pauses) time += piece.longest_wait - usual_wait;
  return Habit{.name = "Long pauses",
               .reason = "You stopped " + std::to_string(count) + " times, for " +
                         lost_time_text(usual_wait + time / count) +
                         " on average, where your usual wait is " + lost_time_text(usual_wait),
               .loss = evidence.worth_of_time(time * excess / count),
               .drill = "quad",
               .example_piece = number_of_slowest(pauses, &PieceSummary::longest_wait),
               .positions = positions_of(pauses),
               .summed_up_kind = Finding::Kind::Pause};
}

// A player who has planned a piece from the previews starts to move it as soon as it appears.
std::optional<Habit> no_lookahead(const HabitEvidence& evidence) {
  constexpr Ms kGoodThinkingTime = 200;
  const std::span<const PieceSummary> pieces = evidence.pieces();
  const Ms thinking = median_of(times_of(pieces, &PieceSummary::thinking_time));
  if (evidence.rules().previews == 0 || thinking < 2 * kGoodThinkingTime) return std::nullopt;
  return Habit{.name = "Not looking ahead",
               .reason = "Your first key typically came " + lost_time_text(thinking) +
                         " after a piece appeared, against " + lost_time_text(kGoodThinkingTime) +
                         " for a player who plans from the previews",
               .loss = evidence.worth_of_time(std::ssize(pieces) * (thinking - kGoodThinkingTime)),
               .drill = "quad",
               .example_piece = pieces[pieces.size() / 2].number};
}

}  // namespace

void find_key_habits(const HabitEvidence& evidence, std::vector<Habit>& habits) {
  // Rules with buttons have no hard drop, and their own ways of tapping.
  if (evidence.rules().game->buttons) return;
  const auto add = [&](const std::optional<Habit>& habit) {
    if (habit) habits.push_back(*habit);
  };
  for (const KeyHabit& habit : kKeyHabits) add(wasted_keys(evidence, habit));
  add(slow_drops(evidence));
  add(no_lookahead(evidence));
  const std::size_t count_before_hesitations = habits.size();
  for (int shape = 0; shape < kShapes; ++shape) {
    add(hesitation(evidence, Hesitation::On, static_cast<Shape>(shape)));
    add(hesitation(evidence, Hesitation::After, static_cast<Shape>(shape)));
  }
  // Pauses that a shape explains are not charged a second time.
  if (habits.size() == count_before_hesitations) add(long_pauses(evidence));
}

}  // namespace blocks
