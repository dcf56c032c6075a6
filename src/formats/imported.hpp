// The form in which an importer describes another game's replay: placements, with their times, keys
// and garbage. Pieces use the SRS masks and the coordinates of our own board, so a piece that is
// above the 22nd row has a negative y. Times count from the start of the round.
#pragma once

#include <string>
#include <vector>

#include "formats/replay.hpp"

namespace blocks {

// This limits the length of all the games in one file together.
constexpr int kMaxImportHours = 12;

// An ImportedPiece covers the time from the spawn of a piece to its lock.
struct ImportedPiece {
  // Only new presses are listed, without their auto-repeat. Hold is listed only if it swapped the
  // piece, and HardDrop only if it locked the piece.
  struct KeyPress {
    Ms time;
    Action action;
  };
  // The falling piece was in this place from this time on.
  struct Movement {
    Ms time;
    Piece piece;
  };

  std::vector<KeyPress> keys{};
  std::vector<Movement> movements{};
  Ms lock_time = 0;
  Piece locked{};
  Spin spin = Spin::None;
  int lines = 0;
  // `sent` is what was left of the attack after cancelling.
  int attack = 0;
  int sent = 0;
  // This is the game's score after the lock.
  int score = 0;
  // These are the hole columns of the garbage rows that rose after the lock, in order.
  std::vector<int> garbage{};
};

// A player's handling, in the units of our own settings. A soft drop factor of 0 is instant.
struct ImportedHandling {
  std::optional<Ms> das{};
  std::optional<Ms> arr{};
  std::optional<Ms> das_cut_delay{};
  std::optional<int> soft_drop_factor{};
};

// An ImportedGame is one player's side of one round.
struct ImportedGame {
  // From this time on, this many rows of garbage were waiting to rise.
  struct Incoming {
    Ms time;
    int rows;
  };

  // These are the pieces in the order in which they were dealt, up to the last preview.
  std::vector<Shape> queue{};
  // These are the hole columns of the garbage rows that the game started with.
  std::vector<int> garbage{};
  std::vector<ImportedPiece> pieces{};
  std::vector<Incoming> incoming{};
  Ms duration = 0;
  Ending ending = Ending::Stopped;
};

struct ImportedRound {
  // There is a game for each player, in the order of ImportedMatch::players.
  std::vector<ImportedGame> games{};
  // If the round cannot be reproduced, this says why, and there are no games.
  std::string refusal{};
};

struct ImportedPlayer {
  // The name is as the file gave it, so it is untrusted. It is empty if the file has no names.
  std::string name{};
  ImportedHandling handling{};
  bool can_rotate_180 = true;
};

struct ImportedMatch {
  // This is the name of one of kSourceGames.
  std::string source{};
  // These name our own mode and rule set that are closest to the game's.
  std::string mode{};
  std::string rules{};
  // This is the goal of a sprint or a dig, and otherwise 0.
  int lines = 0;
  // The date has the form 2026-12-25T05:03:19Z, and is empty if the file has none.
  std::string date{};
  std::vector<ImportedPlayer> players{};
  std::vector<ImportedRound> rounds{};
};

// Formats a Unix time as the date of an ImportedMatch. Returns "" if no game could have that date.
std::string imported_date(std::int64_t time);

// Turns an imported match into a replay, which is played through to check it. A round that does not
// play as the importer said gets a refusal. Throws an Error if every round is refused.
Replay replay_of(ImportedMatch& imported);

}  // namespace blocks
