#include "screens/game_library.hpp"

#include <algorithm>

#include "online/session.hpp"
#include "store/store.hpp"

namespace blocks {

bool is_ranked(const LiveMatch& live) { return is_ranked(live.match(), live.replay()); }

MatchPtr GameKeeper::begin(Replay so_far) {
  MatchPtr live = std::make_shared<LiveMatch>(std::move(so_far));
  live->keep_in(store_.archive.new_journal(live->match().setup()));
  store_.chores.add([this] { make_room(); });
  return live;
}

// A game that was never touched must not push aside one that was.
void GameKeeper::put_aside(const MatchPtr& live) {
  store_.chores.add([this, live] {
    const Replay& replay = live->sealed();
    if (!replay.touched() && !store_.archive.unfinished().empty()) {
      store_.archive.keep(live->name(), replay);
      return tidy_up(*live);
    }
    store_.archive.catch_up_with_clock();
    live->journal().save(replay);
    live->journal().sync();
    live->journal().let_go();
    make_room();
  });
}

void GameKeeper::make_room() {
  store_.archive.catch_up_with_clock();
  if (const auto moved = store_.archive.make_room()) {
    store_.notices.post(*moved + ": the oldest unfinished game is now this replay");
  }
}

// Without the scores, nobody can say which replays are spare.
void GameKeeper::tidy_up(LiveMatch& live) {
  live.journal().discard();
  store_.scores.load();
  store_.archive.prune(store_.scores.get());
}

// The journal goes last, and only if all else is safe. Until then the game can be filed again.
void GameKeeper::file(const MatchPtr& live) {
  const auto kept = std::make_shared<bool>(false);
  store_.chores.add([this, live, kept] {
    if (live->match().total().pieces > 0 || live->match().over()) {
      store_.notices.attempt([&] { live->journal().save(live->sealed()); });
      store_.archive.keep(live->name(), live->sealed());
    }
    *kept = true;
  });
  store_.chores.add([this, live] {
    if (!live->match().over()) return;
    if (const auto game = played_from(live->replay(), live->name())) {
      store_.history.add(*game, store_.scores.get());
    }
  });
  const auto tidy = [this, live, kept] {
    if (*kept) tidy_up(*live);
  };
  is_ranked(*live) ? record(live, tidy) : store_.chores.add(tidy);
}

void GameKeeper::record(const MatchPtr& live, const std::function<void()>& once_saved) {
  const Match& match = live->match();
  if (const std::optional<int> level = match.setup().rival_bot()) {
    const bool won = match.wins(0) > match.wins(1);
    store_.scores.change([=](Scores& scores) { scores.add_match(*level, won, live->name()); },
                         once_saved);
    return;
  }
  const Stats stats = match.total();
  const Score score{.category = category_of(match.setup()),
                    .date = date_now(),
                    .score = stats.score,
                    .lines = stats.lines,
                    .time = stats.time,
                    .pieces = stats.pieces,
                    .replay = live->name(),
                    .name = player_name(store_.settings.get())};
  store_.scores.change([score](Scores& scores) { scores.add(score); }, once_saved);
}

void GameKeeper::keep_bot_game(const Replay& replay) {
  store_.chores.add([this, replay] { store_.archive.keep_bot_game(replay); });
}

// One that was watched, or left to a bot, goes with the bot's games.
void GameKeeper::keep_online(const OnlineResultPtr& result) {
  const Replay seen = result->as_seen_here();
  if (!result->side || !seen.setup.entrants[0].human()) {
    return store_.chores.add(
        [this, result] { result->path = store_.archive.keep_bot_game(result->replay); });
  }
  const std::string name = store_.archive.new_journal(seen.setup).name();
  store_.chores.add([this, result, name] {
    store_.archive.keep(name, result->replay);
    result->path = store_.archive.replay_path(name);
  });
  store_.chores.add([this, seen, name] {
    store_.scores.load();
    if (const auto game = played_from(seen, name)) store_.history.add(*game, store_.scores.get());
    store_.archive.prune(store_.scores.get());
  });
  if (!result->winner) return;
  store_.friends.change([other = seen.setup.name_of(1), won = result->winner == result->side](
                            Friends& friends) { friends.add_match(other, won); });
}

void GameKeeper::keep_for_good(const std::shared_ptr<RecentGame>& game) {
  store_.chores.add([this, game] {
    game->name = store_.archive.keep_for_good(game->name);
    game->kept = true;
  });
}

std::vector<RecentGame> GameKeeper::recent() {
  constexpr std::size_t kMostListed = 500;
  std::vector<Played> history;
  store_.notices.attempt([&] { history = store_.history.load(store_.scores.get()); });
  std::vector<RecentGame> games;
  for (const std::string& path : store_.archive.replays()) {
    if (games.size() == kMostListed) break;
    games.push_back({.name = std::string(file_name(path)), .kept = mode_in_name(path) == nullptr});
    const auto found =
        std::partition_point(history.begin(), history.end(), [&](const Played& game) {
          return game.score.replay < games.back().name && !same_game_name(game.score.replay, path);
        });
    if (found != history.end() && same_game_name(found->score.replay, path))
      games.back().played = *found;
  }
  return games;
}

void GameKeeper::look_for_unfinished() {
  unfinished_mode_.reset();
  store_.chores.add([this] {
    const std::vector<std::string> paths = store_.archive.unfinished();
    const auto usable = std::find_if(paths.begin(), paths.end(), [](const std::string& path) {
      return glance_at(path) != Holds::Newer;
    });
    if (usable != paths.end()) unfinished_mode_ = mode_in_name(*usable)->name;
  });
}

std::shared_ptr<const Pace> GameKeeper::best_pace(const Setup& setup) {
  auto pace = std::make_shared<Pace>();
  if (setup.mode->ranking != Ranking::Time && setup.mode->time_limit == 0) return pace;
  store_.chores.add([this, pace, category = category_of(setup)] {
    const std::vector<Score> top = store_.scores.get().top(category);
    if (!top.empty()) *pace = pace_of(load_replay(store_.archive.replay_path(top.front().replay)));
  });
  return pace;
}

// A full disk can cut a journal short of the replay that was filed from it.
Replay GameKeeper::read_unfinished(const Journal& journal, const std::string& path) const {
  const std::string filed = store_.archive.replay_path(journal.name());
  if (glance_at(filed) == Holds::Game) {
    Replay whole = load_replay(filed);
    if (LiveMatch(whole).match().over()) return whole;
  }
  try {
    return load_replay(path);
  } catch (const Damaged& error) {
    journal.set_aside();
    throw Error(error.what() + std::string("; it is now named .damaged"));
  }
}

// A game that is over but could not be filed is tried again, and stands in no other's way.
MatchPtr GameKeeper::resume() {
  store_.archive.catch_up_with_clock();
  MatchPtr found;
  const auto finished = [&] { return found->match().over() && !found->match().setup().mode->undo; };
  for (const std::string& path : store_.archive.unfinished()) {
    Journal journal(path);
    if ((found && !finished()) || !journal.claim()) continue;
    store_.notices.attempt([&] {
      MatchPtr live = std::make_shared<LiveMatch>(read_unfinished(journal, path));
      live->keep_in(std::move(journal));
      if (found) file(found);
      found = std::move(live);
    });
  }
  return found;
}

}  // namespace blocks
