// The bot's opinion of other players' moves: of every placement in one position, or of a whole
// game.
#pragma once

#include <vector>

#include "record/playback.hpp"
#include "search/planner.hpp"

namespace blocks {

struct Candidate {
  Placement placement;
  Keys keys;
  int value = 0;
};

// Every placement of the piece in play, best first.
std::vector<Candidate> analyze(const Game& game);

// The keys for a move, from where the piece is now. Nothing if it is out of reach.
std::optional<Keys> keys_for(const Engine& engine, const Move& move, ActionSet lacking = {});

struct Mistake {
  int piece = 0;  // how many had locked before it
  int cost = 0;
  Engine engine;  // as the piece came in
  Move played;
  Move better;
};

// Finds the first player's costliest placements, a piece at a time.
class Review {
 public:
  static constexpr std::size_t kKept = 5;

  explicit Review(const Replay& replay) : playback_(replay) {}  // which must outlive it

  bool done() const { return playback_.at_end(); }
  void think();
  Ms time() const { return playback_.match().time(); }                // how far it has come
  const std::vector<Mistake>& mistakes() const { return mistakes_; }  // the worst first

 private:
  Playback playback_;
  std::vector<Mistake> mistakes_;
};

}  // namespace blocks
