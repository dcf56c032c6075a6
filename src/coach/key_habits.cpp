// The habits of the hands: wasted keys, slow drops, and hesitation around one shape.
#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "coach/faults_and_pauses.hpp"
#include "coach/habit_evidence.hpp"

namespace blocks {
namespace {

constexpr int kMinKeyHabitPieces = 4;

struct KeyHabit {
  KeyWaste waste;
  const char* name;
  // The reason is these two texts, with the number of pieces between them.
  const char* before_count;
  const char* after_count;
  // A good player does this with about this many pieces in a hundred, which are not charged.
  int good_percent = 0;
};

constexpr std::array<KeyHabit, 5> kKeyHabits = {{
    {KeyWaste::TapsToWall, "Tapping to walls", "You tapped ",
     " all the way to the wall, where holding the key (DAS) takes one press"},
    {KeyWaste::NoTapBack, "No tap back", "You tapped ",
     " across, where going to the wall and tapping back takes fewer keys"},
    {KeyWaste::ThreeRotations, "Three rotations", "You rotated ",
     " three times, where once the other way does the same"},
    {KeyWaste::TwoRotations, "Skipping the 180", "You flipped ",
     " with two rotations, where the 180 key takes one"},
    {KeyWaste::Correction, "Second thoughts", "You moved or rotated ",
     " one way and then back, so choose the place before the first key", 5},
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

// Returns the wait that this share of the pieces stayed within.
Ms wait_at_percentile(std::span<const PieceSummary> pieces, int percent) {
  std::vector<Ms> waits;
  waits.reserve(pieces.size());
  for (const PieceSummary& piece : pieces) waits.push_back(piece.longest_wait);
  const auto chosen = waits.begin() + (std::ssize(waits) - 1) * percent / 100;
  std::nth_element(waits.begin(), chosen, waits.end());
  return *chosen;
}

Ms median_wait_of(std::span<const PieceSummary> pieces) { return wait_at_percentile(pieces, 50); }

std::optional<Habit> wasted_keys(const HabitEvidence& evidence, const KeyHabit& habit) {
  const std::vector<PieceSummary> faults =
      evidence.pieces_where([&](const PieceSummary& piece) { return piece.waste == habit.waste; });
  const std::int64_t count = std::ssize(faults);
  const std::int64_t excess = count - std::ssize(evidence.pieces()) * habit.good_percent / 100;
  if (excess < kMinKeyHabitPieces) return std::nullopt;
  std::int64_t time = 0;
  for (const PieceSummary& piece : faults) time += piece.extra_key_time;
  return Habit{.name = habit.name,
               .reason = habit.before_count + count_with_noun(count, "piece") + habit.after_count,
               .loss = evidence.worth_of_time(time * excess / count),
               .drill = "finesse",
               .example_piece = number_of_slowest(faults, &PieceSummary::extra_key_time),
               .positions = positions_of(faults),
               .summed_up_kind = Finding::Kind::Finesse};
}

std::optional<Habit> slow_drops(const HabitEvidence& evidence) {
  // This allows for the time that it takes to check a piece and press hard drop.
  constexpr Ms kHardDropTime = 300;
  const std::vector<PieceSummary> slow = evidence.pieces_where([](const PieceSummary& piece) {
    return !piece.tucked && (piece.used_soft_drop || !piece.used_hard_drop) &&
           piece.dropping_time > kHardDropTime;
  });
  if (std::ssize(slow) < kMinKeyHabitPieces || slow.size() * 10 < evidence.pieces().size())
    return std::nullopt;
  std::int64_t time = 0;
  for (const PieceSummary& piece : slow) time += piece.dropping_time - kHardDropTime;
  return Habit{.name = "Slow drops",
               .reason = "You let " + share_text(std::ssize(slow), std::ssize(evidence.pieces())) +
                         " pieces fall or soft dropped them, where a hard drop lands at once",
               .loss = evidence.worth_of_time(time),
               .drill = "finesse",
               .example_piece = number_of_slowest(slow, &PieceSummary::dropping_time)};
}

// A hesitation comes either on the pieces of one shape, or on the pieces that follow them.
enum class Hesitation { On, After };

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
  const Ms wait = median_wait_of(suspects);
  const Ms usual_wait = median_wait_of(others);
  const bool consistent = wait_at_percentile(suspects, 25) > wait_at_percentile(others, 60);
  if (!consistent || 2 * wait < 3 * usual_wait || wait < usual_wait + kMinExtraWait)
    return std::nullopt;

  const std::string letter = {letter_of(shape)};
  const std::string word = when == Hesitation::On ? "on " : "after ";
  return Habit{.name = "Slow " + word + letter,
               .reason = "You typically waited " + lost_time_text(wait) + " " + word + "each of " +
                         std::to_string(suspects.size()) + " " + letter + " pieces, against " +
                         lost_time_text(usual_wait) + " " + word + "the others",
               .loss = evidence.worth_of_time(std::ssize(suspects) * (wait - usual_wait)),
               .drill = "finesse",
               .example_piece = number_of_slowest(suspects, &PieceSummary::longest_wait),
               .positions = positions_of(suspects),
               .summed_up_kind = Finding::Kind::Pause};
}

std::optional<Habit> long_pauses(const HabitEvidence& evidence) {
  constexpr int kGoodPausePercent = 3;
  const std::span<const PieceSummary> pieces = evidence.pieces();
  const Ms usual_wait = median_wait_of(pieces);
  const std::vector<PieceSummary> pauses = evidence.pieces_where([&](const PieceSummary& piece) {
    return !piece.tucked && piece.longest_wait >= shortest_pause(usual_wait) &&
           piece.longest_wait > piece.dropping_time;
  });
  const std::int64_t count = std::ssize(pauses);
  const std::int64_t excess = count - std::ssize(pieces) * kGoodPausePercent / 100;
  if (excess < kMinKeyHabitPieces) return std::nullopt;
  std::int64_t time = 0;
  for (const PieceSummary& piece : pauses) time += piece.longest_wait - usual_wait;
  return Habit{.name = "Long pauses",
               .reason = "You stopped " + std::to_string(count) + " times, for " +
                         lost_time_text(usual_wait + time / count) +
                         " on average against your usual " + lost_time_text(usual_wait) +
                         ", so plan ahead from the previews",
               .loss = evidence.worth_of_time(time * excess / count),
               .drill = "quad",
               .example_piece = number_of_slowest(pauses, &PieceSummary::longest_wait),
               .positions = positions_of(pauses),
               .summed_up_kind = Finding::Kind::Pause};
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
  const std::size_t count_before_hesitations = habits.size();
  for (int shape = 0; shape < kShapes; ++shape) {
    add(hesitation(evidence, Hesitation::On, static_cast<Shape>(shape)));
    add(hesitation(evidence, Hesitation::After, static_cast<Shape>(shape)));
  }
  // Pauses that a shape explains are not charged a second time.
  if (habits.size() == count_before_hesitations) add(long_pauses(evidence));
}

}  // namespace blocks
