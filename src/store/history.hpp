// One line for every finished game, kept for good; see docs/formats.md.
//
// The file is only ever added to, and is read only when somebody asks for it, so its length costs
// neither a start nor a game anything.
#pragma once

#include "coach/habits.hpp"
#include "profile/stats.hpp"
#include "store/archive.hpp"

namespace blocks {

bool is_ranked(const Match& match, const Replay& replay);

// Nothing if the game was not finished, or nobody played it.
std::optional<GameRecord> game_record_of(const Replay& replay, std::string_view name);

class History {
 public:
  History(std::string path, const Archive& archive) : path_(std::move(path)), archive_(archive) {}

  // The first of these to be called brings in the games that the scores and the replays tell of.
  // A game that is added twice counts once, and a line that cannot be read is passed over.
  void add(const GameRecord& game, const Scores& scores) const;
  std::vector<GameRecord> load(const Scores& scores) const;  // the oldest first
  static std::vector<GameRecord> parse(std::string_view text);

 private:
  std::string earlier_games(const Scores& scores) const;

  std::string path_;
  const Archive& archive_;
};

}  // namespace blocks
