#include "store/next_sparring.hpp"

#include "store/store.hpp"

namespace blocks {

NextSparring next_sparring(Store& store, const Rules& rules) {
  std::vector<GameRecord> history;
  store.notices.try_or_log([&] { history = store.history.load(store.scores.get()); });
  store.notices.try_or_log([&] { store.sparring.load(); });
  const PlayerStrength player = recent_strength(history, rules);
  return {store.sparring.get().opponent_for(player.strength), player.basis};
}

}  // namespace blocks
