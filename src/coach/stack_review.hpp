// Judges a game's placements as they are read, and chooses which mistakes to report.
#pragma once

#include <optional>
#include <vector>

#include "coach/placement_judge.hpp"

namespace blocks {

// Returns ToppedOut if side 0 lost the round in any way, and Stopped if it outlasted the opponent.
Ending ending_of_round(const Match& match);

class StackReview {
 public:
  // A game of one round has up to this many findings. A match has a few for each round.
  static constexpr std::size_t kMaxInGame = 5;
  static constexpr std::size_t kMaxInLostRound = 3;
  static constexpr std::size_t kMaxInOtherRound = 2;
  static constexpr std::size_t kMaxInMatch = 80;
  // A round's worst misdrops, up to this many, are reported even beyond those limits.
  static constexpr std::size_t kMaxMisdropsInRound = 5;

  explicit StackReview(const Mode& mode) : mode_(mode) {}

  // Add each piece of a round, and then end the round with the way in which it ended for the
  // player. Neither may be called while the review is busy.
  void add(PlayedPiece played);
  void end_round(Ending ending);
  bool in_round() const { return !unjudged_.empty(); }

  // While busy() is true, think() must be called. It does a slice of the work.
  bool busy() const { return unjudged_.size() > (round_ended_ ? 0 : kLookaheadPieces); }
  void think();

  // Returns the findings of the rounds that have ended. A match has its lost rounds first. Within a
  // round, and in a solo game, the most costly finding is first.
  std::vector<Finding> findings() const;

 private:
  struct Chosen {
    Finding finding;
    bool round_lost;
    // The most costly finding of a round has rank 0.
    std::size_t rank;
    bool exempt_from_limit;
  };

  void keep(Suspect suspect);
  void choose_findings(bool round_lost);
  int weight_of(const Suspect& suspect) const;

  const Mode& mode_;
  std::vector<PlayedPiece> unjudged_;
  std::optional<PlacementJudge> judge_;
  bool round_ended_ = false;
  int rounds_ = 0;
  // These are in the order of play.
  std::vector<Suspect> suspects_;
  std::vector<Chosen> chosen_;
};

}  // namespace blocks
