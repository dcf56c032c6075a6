#include "screens/saved_game.hpp"

namespace blocks {
namespace {

GamePtr start(Context& context, LiveMatch live) {
  Journal journal = context.archive.new_journal(live.match().setup());
  auto game = std::make_shared<SavedGame>(SavedGame{std::move(live), std::move(journal)});
  context.later([&context] {
    if (const auto moved = context.archive.make_room()) {
      context.notices.post(*moved + ": the oldest unfinished game is now this replay");
    }
  });
  save_progress(context, game);
  return game;
}

void record(Context& context, const SavedGame& game) {
  const Match& match = game.live.match();
  const Setup& setup = match.setup();
  const std::string replay = game.journal.name();
  if (match.sides() == 2) {
    context.change_scores([&](Scores& scores) {
      scores.add_match(setup.entrants.back().level, match.wins(0) > match.wins(1), replay);
    });
    return;
  }
  const Stats stats = match.total();
  const Score score{category_of(setup), date_now(),   stats.score, stats.lines,
                    stats.time,         stats.pieces, replay,      player_name(context.settings)};
  context.change_scores([&](Scores& scores) { scores.add(score); });
}

}  // namespace

bool SavedGame::ranked() const {
  const Match& match = live.match();
  const Setup& setup = match.setup();
  if (!match.over() || live.replay().assisted || setup.start.given() ||
      (setup.mode->versus() && !setup.rival_bot()))
    return false;
  if (setup.mode->ranking == Ranking::Time) return match.game().ending() == Ending::Goal;
  return setup.mode->ranking != Ranking::None;
}

GamePtr new_game(Context& context, const Setup& setup) { return start(context, LiveMatch(setup)); }

GamePtr take_over(Context& context, Replay so_far) {
  so_far.assisted = true;
  so_far.setup.entrants.front() = {};
  return start(context, LiveMatch(so_far));
}

// A game that is over but could not be filed is tried again, and stands in no other's way.
GamePtr resume_game(Context& context) {
  GamePtr game;
  const auto finished = [&] {
    return game->live.match().over() && !game->live.match().setup().mode->undo;
  };
  for (const std::string& path : context.archive.unfinished()) {
    Journal journal(path);
    if ((game && !finished()) || !journal.claim()) continue;
    context.attempt([&] {
      LiveMatch live(load_replay(path));
      if (game) file_game(context, game);
      game = std::make_shared<SavedGame>(SavedGame{std::move(live), std::move(journal)});
    });
  }
  if (game) save_progress(context, game);
  return game;
}

void save_progress(Context& context, const GamePtr& game) {
  context.later([game] { game->journal.save(game->live.replay()); });
}

// A game that was never touched must not push aside one that was.
void put_aside(Context& context, const GamePtr& game) {
  context.later([&archive = context.archive, game] {
    const Replay& replay = game->live.sealed();
    const bool untouched = replay.inputs.empty() && game->live.match().total().pieces == 0;
    if (untouched && !archive.unfinished().empty()) {
      archive.keep(game->journal.name(), replay);
      return game->journal.discard();
    }
    game->journal.save(replay);
    game->journal.sync();
  });
}

// The journal goes last, and only if all else is safe. Until then the game can be filed again.
void file_game(Context& context, const GamePtr& game) {
  context.later([&context, game] {
    const Replay& replay = game->live.sealed();
    const Match& match = game->live.match();
    bool safe = true;
    if (match.total().pieces > 0 || match.over()) {
      context.attempt([&] { game->journal.save(replay); });
      safe = context.attempt([&] { context.archive.keep(game->journal.name(), replay); });
    }
    if (game->ranked()) safe = context.attempt([&] { record(context, *game); }) && safe;
    if (!safe) return;
    game->journal.discard();
    context.load_scores();
    context.archive.prune(context.scores);
  });
}

}  // namespace blocks
