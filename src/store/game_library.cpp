#include "store/game_library.hpp"

#include <utility>

#include "store/game_files.hpp"
#include "store/store.hpp"

namespace blocks {
namespace {

Match final_state_of(const Replay& replay) {
  Playback playback(replay);
  playback.seek(replay.duration);
  return playback.match();
}

// Returns the side whose totals a record holds, or nothing unless they fit exactly one side.
std::optional<int> side_of_record(const GameRecord& record, const Match& match) {
  const auto fits = [&](int side) {
    const Stats stats = match.total(side);
    return stats.score == record.score.score && stats.pieces == record.score.pieces &&
           stats.keys == record.keys;
  };
  std::optional<int> found;
  for (int side = 0; side < match.sides(); ++side) {
    if (!fits(side)) continue;
    if (found) return std::nullopt;
    found = side;
  }
  return found;
}

// The played games stay in the order of their files, and each imported game goes in by its date.
void add_imported_games(std::vector<RecentGame>& games, const Imports& imports) {
  const std::vector<RecentGame> played = std::exchange(games, {});
  auto next_played = played.begin();
  for (const StoredImport& game : reversed(imports.games())) {
    for (; next_played != played.end() && next_played->replay_name > game.replay_name();
         ++next_played)
      games.push_back(*next_played);
    const std::optional<int> own_side = imports.own_side(game.players);
    const int side = own_side.value_or(0);
    games.push_back({.replay_name = game.replay_name(),
                     .record = game.records[side],
                     .imported_players = side == 0 ? game.players : reversed(game.players),
                     .own = own_side.has_value()});
  }
  games.insert(games.end(), next_played, played.end());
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

// The journal is removed last, and only if the replay, the record and the score were saved. Until
// then the game can be resumed and finished again.
void GameLibrary::finish(const RecordingPtr& recording, const Match& match) {
  recording->replay.result = result_of(match);
  const std::string name = recording->journal.name();
  const bool worth_saving = match.total().pieces > 0 || match.over();
  if (worth_saving) {
    store_.io_queue.add([this, recording, name] {
      store_.notices.try_or_log([&] { recording->journal.save(recording->replay); });
      recording->save_failed =
          !store_.notices.try_or_log([&] { store_.archive.save(name, recording->replay); });
    });
  }
  const auto record_saved = std::make_shared<bool>(!match.over());
  if (match.over()) {
    store_.io_queue.add([this, recording, name, record_saved] {
      const std::optional<GameRecord> record = game_record_of(recording->replay, name);
      if (record) store_.history.add_pending(*record);
      *record_saved = true;
    });
    store_.io_queue.add([this] { store_.history.append_pending(store_.scores.get()); });
  }
  const auto discard_journal = [this, recording, record_saved] {
    if (!recording->save_failed && *record_saved) discard_journal_and_prune(*recording);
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
    store_.scores.add_match(*level, match.leader() == 0, replay_name, on_saved);
    return;
  }
  if (match.setup().has_sparring_bot()) {
    const bool won = match.leader() == 0;
    store_.sparring.change([=](SparringRecord& record) { record.add_match(won, replay_name); },
                           on_saved);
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
    store_.notices.log_error(*moved_to +
                             ": too many unfinished games, so the oldest became this replay");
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

// A match that was watched, or that a bot played for this end, is saved among the bot's games. A
// spectator watches from the first side.
void GameLibrary::save_online_match(const OnlineResultPtr& result) {
  const Replay local_view = result->from_local_side();
  const bool played_here = result->side && local_view.setup.players[0].human();
  const std::string name = new_game_name(local_view.setup);
  store_.io_queue.add([this, result, played_here, name] {
    result->save_failed = !store_.notices.try_or_log([&] {
      result->path = played_here ? store_.archive.save(name, result->replay)
                                 : store_.archive.save_bot_game(result->replay);
      store_.online_sides.change(
          [result](OnlineSides& sides) { sides.add(result->path, result->side.value_or(0)); });
    });
  });
  if (!played_here) return;
  store_.io_queue.add([this, local_view, name] {
    const std::optional<GameRecord> record = game_record_of(local_view, name);
    if (record) store_.history.add_pending(*record);
  });
  store_.io_queue.add([this] {
    store_.scores.load();
    store_.history.append_pending(store_.scores.get());
    store_.archive.prune(store_.scores.get());
  });
  // The record against a friend counts only matches between the two.
  if (!result->winner || local_view.setup.sides() > 2) return;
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

void GameLibrary::save_mistakes(const Review& review) {
  constexpr std::size_t kMaxMistakesPerGame = 2;
  std::vector<Mistake> mistakes;
  for (const Finding& finding : review.findings()) {
    if (mistakes.size() == kMaxMistakesPerGame) break;
    if (const auto mistake = mistake_from_finding(finding)) mistakes.push_back(*mistake);
  }
  if (mistakes.empty()) return;
  store_.practice.change([mistakes, day = today()](PracticeProgress& practice) {
    for (const Mistake& mistake : mistakes) practice.add_mistake(mistake, day);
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

std::shared_ptr<const Splits> GameLibrary::best_splits(const Setup& setup,
                                                       const std::string& own_replay) {
  auto splits = std::make_shared<Splits>();
  if (setup.mode->ranking != Ranking::Time && setup.mode->time_limit == 0) return splits;
  store_.io_queue.add([this, splits, own_replay, category = category_of(setup)] {
    const Score* best = store_.scores.get().best(category, own_replay);
    if (best == nullptr) return;
    *splits = splits_of(load_replay(store_.archive.replay_path(best->replay_name)));
  });
  return splits;
}

// A match from an earlier release or another machine has no line in the sides file. Its record in
// the history may then tell the side, and failing that the player's name.
int GameLibrary::own_side(const Replay& replay, const std::string& path) const {
  if (replay.setup.source)
    return store_.imports.load().own_side(players_of(replay.setup)).value_or(0);
  if (!replay.setup.online) return 0;
  store_.notices.try_or_log([&] { store_.online_sides.load(); });
  if (const std::optional<int> side = store_.online_sides.get().find(path)) return *side;

  std::vector<GameRecord> history;
  store_.notices.try_or_log([&] { history = store_.history.load_file(); });
  if (const std::optional<GameRecord> record = find_record(history, file_name(path))) {
    if (const std::optional<int> side = side_of_record(*record, final_state_of(replay)))
      return *side;
  }
  for (int side = 1; side < replay.setup.sides(); ++side) {
    if (replay.setup.name_of(side) == player_name(store_.settings.get())) return side;
  }
  return 0;
}

Replay GameLibrary::load_from_own_side(const std::string& path) const {
  Replay replay = load_replay(path);
  const int side = own_side(replay, path);
  return with_side_first(std::move(replay), side);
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
  add_imported_games(games, store_.imports.load());
  if (games.size() > kMaxListed) games.resize(kMaxListed);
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
    throw Error(error.what() + std::string("; the file was renamed to end in .damaged"));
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
