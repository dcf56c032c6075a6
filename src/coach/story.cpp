#include "coach/story.hpp"

#include <algorithm>

#include "search/position.hpp"

namespace blocks {
namespace {

AttackSource source_of_plain_clear(const Clear& clear) {
  if (clear.spin != Spin::None) return AttackSource::Spins;
  return clear.lines == 4 ? AttackSource::Quads : AttackSource::SmallClears;
}

// The other games' rules differ most from ours in their perfect clears and back-to-backs.
AttackSource source_of_surplus(const Clear& clear) {
  if (clear.perfect) return AttackSource::PerfectClears;
  return clear.back_to_back ? AttackSource::BackToBack : source_of_plain_clear(clear);
}

RoundStory::Result result_of_round(const Match& match) {
  using enum RoundStory::Result;
  if (!match.round_over() || !match.setup().mode->versus()) return None;
  if (match.game().ending() == Ending::Stopped && match.game().time() == 0) return NotImported;
  if (match.won_round(0)) return Won;
  return match.place(0) > 1 ? Lost : Drawn;
}

}  // namespace

// The bonuses are switched on one at a time, and each is credited with the rows that it adds.
AttackBySource split_attack(const Rules& rules, const Clear& clear, Ms time, int attack) {
  AttackBySource parts{};
  int credited = 0;
  const auto credit = [&](AttackSource source, const Clear& clear_so_far) {
    const int rows = std::clamp(attack_of(rules, clear_so_far, time), credited, attack) - credited;
    parts[static_cast<int>(source)] += rows;
    credited += rows;
  };
  Clear partial{.lines = clear.lines,
                .spin = clear.spin,
                .garbage_lines = clear.garbage_lines,
                .shape = clear.shape};
  credit(source_of_plain_clear(clear), partial);
  partial.combo = clear.combo;
  credit(AttackSource::Combos, partial);
  partial.perfect = clear.perfect;
  credit(AttackSource::PerfectClears, partial);
  credit(AttackSource::BackToBack, clear);
  parts[static_cast<int>(source_of_surplus(clear))] += attack - credited;
  return parts;
}

RoundFigures& RoundFigures::operator+=(const RoundFigures& round) {
  stats += round.stats;
  rows_dug += round.rows_dug;
  max_height = std::max(max_height, round.max_height);
  for (int source = 0; source < kAttackSources; ++source)
    attack_from[source] += round.attack_from[source];
  return *this;
}

// ---- Timeline ----

void Timeline::Span::merge(const Span& other) {
  stack_height = std::max(stack_height, other.stack_height);
  garbage_height = std::max(garbage_height, other.garbage_height);
  attack += other.attack;
  lines += other.lines;
  garbage += other.garbage;
}

void Timeline::add(Ms time, const Span& change) {
  while (std::ssize(spans_) <= time / span_length_) {
    if (std::ssize(spans_) == kMaxSpans) join_pairs();
    spans_.push_back(latest_heights_);
  }
  spans_.back().merge(change);
  latest_heights_ = {.stack_height = change.stack_height, .garbage_height = change.garbage_height};
}

void Timeline::join_pairs() {
  for (std::size_t i = 0; i < spans_.size() / 2; ++i) {
    spans_[i] = spans_[2 * i];
    spans_[i].merge(spans_[2 * i + 1]);
  }
  spans_.resize(spans_.size() / 2);
  span_length_ *= 2;
}

std::vector<Timeline::Span> Timeline::resampled(int count) const {
  std::vector<Span> result(count);
  const int size = static_cast<int>(spans_.size());
  for (int i = 0; i < size; ++i) {
    const Span& span = spans_[i];
    const int first = i * count / size;
    result[first].merge(span);
    // A short round is stretched, and then only the heights are repeated.
    for (int index = first + 1; index < (i + 1) * count / size; ++index)
      result[index] = {.stack_height = span.stack_height, .garbage_height = span.garbage_height};
  }
  return result;
}

int Timeline::index_of(Ms time, int count) const {
  const int size = static_cast<int>(spans_.size());
  return std::clamp(time / span_length_, 0, size - 1) * count / size;
}

// ---- Story ----

std::string_view name_of(AttackSource source) {
  constexpr std::array<std::string_view, kAttackSources> kNames = {
      "quads", "spins", "B2B", "combos", "perfect clears", "small clears"};
  return kNames[static_cast<int>(source)];
}

std::string_view name_of(RoundStory::Result result) {
  constexpr std::array<std::string_view, 5> kNames = {"unfinished", "won", "lost", "drawn",
                                                      "not imported"};
  return kNames[static_cast<int>(result)];
}

Story::Story(const Replay& replay) : playback_(replay) { follow_match(); }

void Story::think() {
  constexpr int kStepsPerSlice = 2000;
  for (int step = 0; step < kStepsPerSlice && !done(); ++step) {
    playback_.step();
    follow_match();
  }
}

Story& Story::finish() {
  while (!done()) think();
  return *this;
}

RoundFigures Story::total(int side) const {
  RoundFigures total;
  for (const RoundStory& round : rounds_) total += round.sides[side];
  return total;
}

void Story::follow_match() {
  if (rounds_.empty() || rounds_.back().number != match().round()) {
    rounds_.push_back({.number = match().round(),
                       .start = match().time() + match().countdown(),
                       .sides = std::vector<RoundFigures>(match().sides())});
    events_seen_ = {};
  }
  // A forfeit in the break after a round does not change that round's result.
  if (rounds_.back().result == RoundStory::Result::None)
    rounds_.back().result = result_of_round(match());
  for (int side = 0; side < match().sides(); ++side) follow_side(side);
}

// One step of a playback locks at most one piece on each side.
void Story::follow_side(int side) {
  const Game& game = match().game(side);
  RoundFigures& figures = rounds_.back().sides[side];
  const int attack_before = figures.stats.attack;
  figures.stats = game.stats();
  const bool has_events = game.events().count() > events_seen_[side];
  if (!has_events && !playback_.at_end() && !match().round_over()) return;

  Timeline::Span change{.stack_height = game.stack_height(),
                        .garbage_height = count_garbage_rows(game.engine().board()),
                        .attack = figures.stats.attack - attack_before};
  for (const Event& event : game.events().since(events_seen_[side])) {
    if (const auto* raised = event.as<GarbageRaised>()) change.garbage += raised->rows;
    if (const auto* cleared = event.as<Cleared>()) {
      const Clear& clear = cleared->clear;
      const Ms margin_time = game.mode().versus() ? event.time : 0;
      change.lines += clear.lines;
      figures +=
          {.rows_dug = clear.garbage_lines,
           .attack_from = split_attack(game.engine().rules(), clear, margin_time, change.attack)};
    }
  }
  events_seen_[side] = game.events().count();
  figures.max_height = std::max(figures.max_height, change.stack_height);
  if (side == 0) rounds_.back().timeline.add(game.time(), change);
}

}  // namespace blocks
