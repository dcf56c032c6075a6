// The story of a game: each round's result, each side's figures, and a timeline of side 0's play.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "formats/playback.hpp"

namespace blocks {

// BackToBack includes surges. SmallClears are doubles and triples without a spin.
enum class AttackSource { Quads, Spins, BackToBack, Combos, PerfectClears, SmallClears };
constexpr int kAttackSources = 6;
// Returns a name such as "quads" or "B2B".
std::string_view name_of(AttackSource source);
// This holds rows of attack, and is indexed by AttackSource.
using AttackBySource = std::array<int, kAttackSources>;

// Divides the `attack` that a clear made among its sources, so that the parts add up to `attack`.
// An imported game's attack may differ from what the rules give, which are then only a guide.
AttackBySource split_attack(const Rules& rules, const Clear& clear, Ms time, int attack);

// RoundFigures describe one side of one round, or of several rounds added together.
struct RoundFigures {
  Stats stats{};
  // These are the cleared rows that were garbage.
  int rows_dug = 0;
  // This is more than kRows if the stack grew above the board.
  int max_height = 0;
  AttackBySource attack_from{};

  RoundFigures& operator+=(const RoundFigures& round);
};

// A Timeline divides a round into equal spans of time. When it has too many, it joins them in
// pairs, so its memory does not grow with the length of the round.
class Timeline {
 public:
  static constexpr int kMaxSpans = 256;

  struct Span {
    // The heights are the greatest in the span. The stack's height includes its garbage.
    int stack_height = 0;
    int garbage_height = 0;
    int attack = 0;
    int lines = 0;
    // These are the rows of garbage that rose.
    int garbage = 0;

    void merge(const Span& other);
  };

  // Records what happened at a time in the round. The heights hold until the next call.
  void add(Ms time, const Span& change);

  // Returns the whole timeline in `count` spans.
  std::vector<Span> resampled(int count) const;
  // Returns the index, among those `count` spans, of the span that includes a time in the round.
  int index_of(Ms time, int count) const;

 private:
  void join_pairs();

  Ms span_length_ = 100;
  std::vector<Span> spans_{1};
  Span latest_heights_;
};

struct RoundStory {
  // The result is side 0's. A solo game, like a round that was cut short, has none.
  enum class Result { None, Won, Lost, Drawn, NotImported };

  // Rounds are numbered from 0, as by Match::round(), and `start` is on the match's clock.
  int number = 0;
  Ms start = 0;
  Result result = Result::None;
  std::vector<RoundFigures> sides{};
  Timeline timeline{};
};

// Returns a name such as "won" or "not imported".
std::string_view name_of(RoundStory::Result result);

// A Story runs no search, so it takes about as long as verifying the replay.
class Story {
 public:
  // The replay must outlive the story.
  explicit Story(const Replay& replay);

  bool done() const { return playback_.at_end(); }
  // Does a slice of the work, which takes a few milliseconds at most.
  void think();
  Story& finish();

  // Once the story is done, this is the match at its end.
  const Match& match() const { return playback_.match(); }
  // There is always at least one round.
  const std::vector<RoundStory>& rounds() const { return rounds_; }
  RoundFigures total(int side) const;

 private:
  void follow_match();
  void follow_side(int side);

  Playback playback_;
  std::vector<RoundStory> rounds_;
  std::array<int, kMaxSides> events_seen_{};
};

}  // namespace blocks
