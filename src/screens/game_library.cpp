#include "screens/game_library.hpp"

#include <algorithm>

#include "online/session.hpp"
#include "store/store.hpp"

namespace blocks {

bool is_ranked(const LiveMatch& live) { return is_ranked(live.match(), live.replay()); }

MatchPtr GameLibrary::begin(Replay so_far) {
  MatchPtr live = std::make_shared<LiveMatch>(std::move(so_far));
  live->keep_in(store_.archive.new_journal(live->match().setup()));
  store_.io_queue.add([this] { make_room(); });
  return live;
}

// A game that was never touched must not push aside one that was.
void GameLibrary::suspend(const MatchPtr& live) {
  store_.io_queue.add([this, live] {
    const Replay& replay = live->replay_with_result();
    if (!replay.touched() && !store_.archive.unfinished().empty()) {
      store_.archive.save(live->name(), replay);
      return tidy_up(*live);
    }
    store_.archive.fix_future_dates();
    live->journal().save(replay);
    live->journal().sync();
    live->journal().unlock();
    make_room();
  });
}

void GameLibrary::make_room() {
  store_.archive.fix_future_dates();
  if (const auto moved = store_.archive.prune_journals()) {
    store_.notices.log_error(*moved + ": the oldest unfinished game is now this replay");
  }
}

// Without the scores, nobody can say which replays are spare.
void GameLibrary::tidy_up(LiveMatch& live) {
  live.journal().discard();
  store_.scores.load();
  store_.archive.prune(store_.scores.get());
}

// The journal goes last, and only if all else is safe. Until then the game can be filed again.
void GameLibrary::finish(const MatchPtr& live) {
  const auto kept = std::make_shared<bool>(false);
  store_.io_queue.add([this, live, kept] {
    if (live->match().total().pieces > 0 || live->match().over()) {
      store_.notices.try_or_log([&] { live->journal().save(live->replay_with_result()); });
      store_.archive.save(live->name(), live->replay_with_result());
    }
    *kept = true;
  });
  store_.io_queue.add([this, live] {
    if (!live->match().over()) return;
    if (const auto game = game_record_of(live->replay(), live->name())) {
      store_.history.add(*game, store_.scores.get());
    }
  });
  const auto tidy = [this, live, kept] {
    if (*kept) tidy_up(*live);
  };
  is_ranked(*live) ? record(live, tidy) : store_.io_queue.add(tidy);
}

void GameLibrary::record(const MatchPtr& live, const std::function<void()>& once_saved) {
  const Match& match = live->match();
  if (const std::optional<int> level = match.setup().opponent_bot_level()) {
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

void GameLibrary::save_bot_game(const Replay& replay) {
  store_.io_queue.add([this, replay] { store_.archive.save_bot_game(replay); });
}

// One that was watched, or left to a bot, goes with the bot's games.
void GameLibrary::save_online_match(const OnlineResultPtr& result) {
  const Replay seen = result->from_local_side();
  if (!result->side || !seen.setup.players[0].human()) {
    return store_.io_queue.add(
        [this, result] { result->path = store_.archive.save_bot_game(result->replay); });
  }
  const std::string name = store_.archive.new_journal(seen.setup).name();
  store_.io_queue.add([this, result, name] {
    store_.archive.save(name, result->replay);
    result->path = store_.archive.replay_path(name);
  });
  store_.io_queue.add([this, seen, name] {
    store_.scores.load();
    if (const auto game = game_record_of(seen, name))
      store_.history.add(*game, store_.scores.get());
    store_.archive.prune(store_.scores.get());
  });
  if (!result->winner) return;
  store_.friends.change([other = seen.setup.name_of(1), won = result->winner == result->side](
                            Friends& friends) { friends.add_match(other, won); });
}

void GameLibrary::keep_permanently(const std::shared_ptr<RecentGame>& game) {
  store_.io_queue.add([this, game] {
    game->name = store_.archive.keep_permanently(game->name);
    game->kept = true;
  });
}

std::vector<RecentGame> GameLibrary::recent() {
  constexpr std::size_t kMaxListed = 500;
  std::vector<GameRecord> history;
  store_.notices.try_or_log([&] { history = store_.history.load(store_.scores.get()); });
  std::vector<RecentGame> games;
  for (const std::string& path : store_.archive.replays()) {
    if (games.size() == kMaxListed) break;
    games.push_back({.name = std::string(file_name(path)), .kept = mode_in_name(path) == nullptr});
    const auto found =
        std::partition_point(history.begin(), history.end(), [&](const GameRecord& game) {
          return game.score.replay < games.back().name && !same_game_name(game.score.replay, path);
        });
    if (found != history.end() && same_game_name(found->score.replay, path))
      games.back().record = *found;
  }
  return games;
}

void GameLibrary::look_for_unfinished() {
  unfinished_mode_.reset();
  store_.io_queue.add([this] {
    const std::vector<std::string> paths = store_.archive.unfinished();
    const auto usable = std::find_if(paths.begin(), paths.end(), [](const std::string& path) {
      return classify_replay(path) != ReplayFileKind::Newer;
    });
    if (usable != paths.end()) unfinished_mode_ = mode_in_name(*usable)->name;
  });
}

std::shared_ptr<const Splits> GameLibrary::best_splits(const Setup& setup) {
  auto pace = std::make_shared<Splits>();
  if (setup.mode->ranking != Ranking::Time && setup.mode->time_limit == 0) return pace;
  store_.io_queue.add([this, pace, category = category_of(setup)] {
    const std::vector<Score> top = store_.scores.get().top(category);
    if (!top.empty())
      *pace = splits_of(load_replay(store_.archive.replay_path(top.front().replay)));
  });
  return pace;
}

// A full disk can cut a journal short of the replay that was filed from it.
Replay GameLibrary::read_unfinished(const Journal& journal, const std::string& path) const {
  const std::string filed = store_.archive.replay_path(journal.name());
  if (classify_replay(filed) == ReplayFileKind::Game) {
    Replay whole = load_replay(filed);
    if (LiveMatch(whole).match().over()) return whole;
  }
  try {
    return load_replay(path);
  } catch (const Damaged& error) {
    journal.mark_damaged();
    throw Error(error.what() + std::string("; it is now named .damaged"));
  }
}

// A game that is over but could not be filed is tried again, and stands in no other's way.
MatchPtr GameLibrary::resume() {
  store_.archive.fix_future_dates();
  MatchPtr found;
  const auto finished = [&] { return found->match().over() && !found->match().setup().mode->undo; };
  for (const std::string& path : store_.archive.unfinished()) {
    Journal journal(path);
    if ((found && !finished()) || !journal.try_lock()) continue;
    store_.notices.try_or_log([&] {
      MatchPtr live = std::make_shared<LiveMatch>(read_unfinished(journal, path));
      live->keep_in(std::move(journal));
      if (found) finish(found);
      found = std::move(live);
    });
  }
  return found;
}

}  // namespace blocks
