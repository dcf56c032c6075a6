#include "store/game_library.hpp"

#include <algorithm>

#include "store/game_files.hpp"
#include "store/store.hpp"

namespace blocks {
namespace {

Match final_state_of(const Replay& replay) {
  Playback playback(replay);
  playback.seek(replay.duration);
  return playback.match();
}

// The history is sorted by replay name. A replay's file may have a suffix added to that name.
std::optional<GameRecord> find_record(const std::vector<GameRecord>& history,
                                      const std::string& replay_name) {
  const auto comes_before = [&](const GameRecord& game) {
    return game.score.replay_name < replay_name &&
           !names_same_game(game.score.replay_name, replay_name);
  };
  const auto found = std::partition_point(history.begin(), history.end(), comes_before);
  if (found == history.end() || !names_same_game(found->score.replay_name, replay_name))
    return std::nullopt;
  return *found;
}

}  // namespace

RecordingPtr GameLibrary::begin(Replay replay) {
  Journal journal = store_.archive.new_journal(replay.setup);
  store_.io_queue.add([this] { prune_journals(); });
  return std::make_shared<Recording>(Recording{std::move(replay), std::move(journal)});
}

void GameLibrary::suspend(const RecordingPtr& recording, const Match& match) {
  recording->replay.result = result_of(match);
  store_.io_queue.add([this, recording] {
    Journal& journal = recording->journal;
    // A game in which no key was pressed must not be resumed in place of a game that was played.
    if (!recording->replay.was_played() && !store_.archive.unfinished_paths().empty()) {
      store_.archive.save(journal.name(), recording->replay);
      discard_journal_and_prune(*recording);
      return;
    }
    store_.archive.fix_future_dates();
    journal.save(recording->replay);
    journal.sync();
    journal.unlock();
    prune_journals();
  });
}

// The journal is removed last, and only if the replay and the score were saved. Until then the
// game can be resumed and finished again.
void GameLibrary::finish(const RecordingPtr& recording, const Match& match) {
  recording->replay.result = result_of(match);
  const std::string name = recording->journal.name();
  const bool worth_saving = match.total().pieces > 0 || match.over();
  const auto replay_saved = std::make_shared<bool>(!worth_saving);
  if (worth_saving) {
    store_.io_queue.add([this, recording, name, replay_saved] {
      store_.notices.try_or_log([&] { recording->journal.save(recording->replay); });
      store_.archive.save(name, recording->replay);
      *replay_saved = true;
    });
  }
  if (match.over()) {
    store_.io_queue.add([this, recording, name] {
      const std::optional<GameRecord> record = game_record_of(recording->replay, name);
      if (record) store_.history.add(*record, store_.scores.get());
    });
  }
  const auto discard_journal = [this, recording, replay_saved] {
    if (*replay_saved) discard_journal_and_prune(*recording);
  };
  if (is_ranked(match, recording->replay)) {
    add_score(name, match, discard_journal);
  } else {
    store_.io_queue.add(discard_journal);
  }
}

void GameLibrary::add_score(const std::string& replay_name, const Match& match,
                            const std::function<void()>& on_saved) {
  if (const std::optional<int> level = match.setup().opponent_bot_level()) {
    store_.scores.add_match(*level, match.wins(0) > match.wins(1), replay_name, on_saved);
    return;
  }
  Score score = score_of(match);
  score.date = date_now();
  score.replay_name = replay_name;
  score.player_name = player_name(store_.settings.get());
  store_.scores.add(score, on_saved);
}

void GameLibrary::prune_journals() {
  store_.archive.fix_future_dates();
  if (const std::optional<std::string> moved_to = store_.archive.prune_journals())
    store_.notices.log_error(*moved_to + ": the oldest unfinished game is now this replay");
}

// The scores are loaded first because the replays that they name must not be pruned.
void GameLibrary::discard_journal_and_prune(Recording& recording) {
  recording.journal.discard();
  store_.scores.load();
  store_.archive.prune(store_.scores.get());
}

void GameLibrary::save_bot_game(const Replay& replay) {
  store_.io_queue.add([this, replay] { store_.archive.save_bot_game(replay); });
}

// A match that was watched, or that a bot played for this end, is saved among the bot's games.
void GameLibrary::save_online_match(const OnlineResultPtr& result) {
  const Replay local_view = result->from_local_side();
  if (!result->side || !local_view.setup.players[0].human()) {
    store_.io_queue.add(
        [this, result] { result->path = store_.archive.save_bot_game(result->replay); });
    return;
  }
  const std::string name = new_game_name(local_view.setup);
  store_.io_queue.add([this, result, name] {
    store_.archive.save(name, result->replay);
    result->path = store_.archive.replay_path(name);
  });
  store_.io_queue.add([this, local_view, name] {
    store_.scores.load();
    const std::optional<GameRecord> record = game_record_of(local_view, name);
    if (record) store_.history.add(*record, store_.scores.get());
    store_.archive.prune(store_.scores.get());
  });
  if (!result->winner) return;
  const std::string opponent = local_view.setup.name_of(1);
  const bool won = result->winner == result->side;
  store_.friends.change([opponent, won](Friends& friends) { friends.add_match(opponent, won); });
}

void GameLibrary::keep_permanently(const std::shared_ptr<RecentGame>& game) {
  store_.io_queue.add([this, game] {
    game->replay_name = store_.archive.keep_permanently(game->replay_name);
    game->kept_permanently = true;
  });
}

void GameLibrary::look_for_unfinished() {
  unfinished_mode_.reset();
  store_.io_queue.add([this] {
    for (const std::string& path : store_.archive.unfinished_paths()) {
      if (classify_replay(path) == ReplayFileKind::Newer) continue;
      unfinished_mode_ = mode_from_file_name(path)->name;
      return;
    }
  });
}

std::shared_ptr<const Splits> GameLibrary::best_splits(const Setup& setup) {
  auto splits = std::make_shared<Splits>();
  if (setup.mode->ranking != Ranking::Time && setup.mode->time_limit == 0) return splits;
  store_.io_queue.add([this, splits, category = category_of(setup)] {
    const std::vector<Score> top = store_.scores.get().top(category);
    if (top.empty()) return;
    *splits = splits_of(load_replay(store_.archive.replay_path(top.front().replay_name)));
  });
  return splits;
}

std::vector<RecentGame> GameLibrary::recent() {
  constexpr std::size_t kMaxListed = 500;
  std::vector<GameRecord> history;
  store_.notices.try_or_log([&] { history = store_.history.load(store_.scores.get()); });
  std::vector<RecentGame> games;
  for (const std::string& path : store_.archive.replay_paths()) {
    if (games.size() == kMaxListed) break;
    const std::string name(file_name(path));
    games.push_back({.replay_name = name,
                     .kept_permanently = !has_generated_name(path),
                     .record = find_record(history, name)});
  }
  return games;
}

// On a full disk a journal can be shorter than the finished replay of the same game, so that replay
// is preferred.
Replay GameLibrary::read_unfinished(const Journal& journal, const std::string& path) const {
  const std::string replay_path = store_.archive.replay_path(journal.name());
  if (classify_replay(replay_path) == ReplayFileKind::Game) {
    Replay replay = load_replay(replay_path);
    if (final_state_of(replay).over()) return replay;
  }
  try {
    return load_replay(path);
  } catch (const DamagedReplay& error) {
    journal.mark_damaged();
    throw Error(error.what() + std::string("; it is now named .damaged"));
  }
}

// A journal can hold a game that is over, if saving its result failed. Such a game is finished
// again here if there is another game to resume, and is returned if there is not.
RecordingPtr GameLibrary::resume() {
  store_.archive.fix_future_dates();
  RecordingPtr latest;
  for (const std::string& path : store_.archive.unfinished_paths()) {
    std::optional<Match> ended_match;
    if (latest) {
      ended_match = final_state_of(latest->replay);
      const bool can_play_on = !ended_match->over() || ended_match->setup().mode->undo;
      if (can_play_on) break;
    }
    Journal journal(path);
    if (!journal.try_lock()) continue;
    store_.notices.try_or_log([&] {
      Replay replay = read_unfinished(journal, path);
      if (ended_match) finish(latest, *ended_match);
      latest = std::make_shared<Recording>(Recording{std::move(replay), std::move(journal)});
    });
  }
  return latest;
}

}  // namespace blocks
