// One thing that cost a game something, in words and in the player's own units.
#pragma once

#include <string>
#include <vector>

#include "formats/playback.hpp"
#include "search/planner.hpp"

namespace blocks {

// A piece's whole life, as the coach looks back on it.

struct PlayedPiece {
  int number;  // counts locks from 1
  int round;
  Engine engine;  // as the piece came in
  Position position;
  Move move{};
  Locked lock{};
  Grid after{};    // once rows have cleared and garbage has risen
  int raised = 0;  // rows of it
  Ending ending = Ending::Playing;
  Ms time = 0;          // from its coming in to its lock
  Ms longest_wait = 0;  // without a key
  int keys = 0;

  const Rules& rules() const { return engine.rules(); }
  std::string letter() const { return {kShapeLetters[static_cast<int>(lock.piece.shape)]}; }
};

// Plays the first side's next piece. Nothing if its round ends first.
std::optional<PlayedPiece> next_played_piece(Playback& playback, const Replay& replay);

struct Finding {
  enum class Kind { Stack, Finesse, Pause };

  Kind kind;
  int piece;           // counts locks from 1; the worst, if it is about several
  std::string reason;  // a whole sentence
  std::string cost;    // "9 pieces", "1.2 s", "4 rows"
  Ms weight;           // the cost as time, only for ranking one kind against another
  int times = 1;

  // The position as that piece came in, and the moves that were and might have been made from it.
  Engine engine;
  std::vector<Move> played{};
  std::vector<Move> better{};  // empty if the place was right
  Keys keys{};                 // for the better move, or the shorter ones for the same
  std::vector<Point> holes{};  // that the first move covered
};

std::string_view name_of(Finding::Kind kind);

// The largest first. Those of one size keep their order.
void sort_findings(std::vector<Finding>& findings, std::int64_t (*size)(const Finding&));

}  // namespace blocks
