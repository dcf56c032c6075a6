// Reviews side 0 of a replay: the story of each round, the cause of each top-out, the mistakes that
// cost the most, and the player's habits.
#pragma once

#include "coach/faults_and_pauses.hpp"
#include "coach/habits.hpp"
#include "coach/stack_review.hpp"
#include "coach/story.hpp"
#include "coach/time_spent.hpp"
#include "coach/top_out.hpp"

namespace blocks {

// A review reads the replay piece by piece, and stores only the last few dozen pieces. Its time
// therefore grows with the length of the game, but its memory hardly does.
class Review {
 public:
  // The replay must outlive the review.
  explicit Review(const Replay& replay)
      : replay_(replay),
        playback_(replay),
        story_(replay),
        stack_(*replay.setup.mode),
        habit_tally_(replay.setup) {}

  bool done() const { return done_; }
  // Does a slice of the work, which takes a few milliseconds at most.
  void think();
  Review& finish();
  int percent_done() const;

  const Setup& setup() const { return replay_.setup; }

  // ---- These results are ready once the review is done ----

  const Story& story() const { return story_; }
  // The most costly finding is first.
  const std::vector<Finding>& findings() const { return findings_; }
  // Returns a finding for each round in which side 0 topped out, in order. Its `cost` names the
  // cause, and its piece is the last from which the round could have been saved.
  const std::vector<Finding>& top_outs() const { return top_outs_.findings(); }
  // These are the player's habits in this game, with the most costly first.
  const std::vector<Habit>& habits() const { return habits_; }
  // Returns a sentence on where the time went, or "" if the game was not played against the clock.
  std::string time_spent() const { return time_spent_.text(playback_.match()); }

  // Returns null if side 0 did not top out in the round.
  const Finding* top_out_in(int round) const;
  // Returns a round's findings and its top-out, in the order of play.
  std::vector<Finding> turning_points(int round) const;

 private:
  void read_next_piece();
  bool round_is_over();
  void rank_findings();
  void add_faults_and_pauses();

  const Replay& replay_;
  Playback playback_;
  Story story_;
  StackReview stack_;
  TopOuts top_outs_;
  FaultsAndPauses faults_and_pauses_;
  HabitTally habit_tally_;
  std::vector<Habit> habits_;
  TimeSpent time_spent_;
  std::vector<Finding> findings_;
  bool done_ = false;
};

}  // namespace blocks
