#include "live/race_opponent.hpp"

#include "base/error.hpp"
#include "game/setup.hpp"

namespace blocks {

bool can_be_raced(const Mode& mode) { return mode.ranking == Ranking::Time || mode.time_limit > 0; }

RaceOpponent::RaceOpponent(Replay recorded) : replay(std::move(recorded)) {
  if (replay.setup.source) throw Error("another game's replay cannot be raced");
  if (!can_be_raced(*replay.setup.mode)) {
    throw Error("only sprint, dig and ultra can be raced, and that game is " +
                std::string(replay.setup.mode->name));
  }
  Playback playback(replay);
  const std::string difference = playback.verify();
  if (!difference.empty())
    throw Error("that game cannot be raced, since it does not verify: " + difference);
  splits = splits_of(replay);
  result = playback.match().total();
  finished = playback.match().over() && playback.match().game().ending() != Ending::ToppedOut;
}

Setup RaceOpponent::setup_to_race() const {
  Setup setup = replay.setup;
  setup.rules = &current_version_of(*setup.rules);
  // The first side is now the local player, whoever played it in the replay.
  setup.players.front() = {};
  setup.seed_chosen = true;
  return setup;
}

}  // namespace blocks
