// The ways to start an offline game. Each makes its recording, and opens the play screen on it.
#include "screens/match_common.hpp"
#include "screens/play.hpp"

namespace blocks {
namespace {

void open_game(AppContext& app, const RecordingPtr& recording, StartMode start_mode,
               Place place = Place::OnTop, const RaceOpponentPtr& race_opponent = nullptr) {
  const auto live = std::make_shared<LiveMatch>(recording);
  const Setup& setup = live->match().setup();
  const bool two_players = setup.mode->versus() && setup.players.back().human();
  live->set_player(0,
                   app.keyboard_player(two_players ? KeySet::Player1 : KeySet::Solo, *setup.rules));
  if (two_players) live->set_player(1, app.keyboard_player(KeySet::Player2, *setup.rules));
  app.start_tbp_bot(*live);
  app.router.open(make_play_screen(app, live, start_mode, race_opponent), place);
}

}  // namespace

void open_new_game(AppContext& app, const Setup& setup, Place place) {
  Setup new_setup = app.new_game_setup(setup);
  new_setup.seed_chosen = app.launch.seed.has_value();
  open_game(app, app.store.games.begin({new_setup}), StartMode::Immediately, place);
}

bool resume_game(AppContext& app) {
  const RecordingPtr recording = app.store.games.resume();
  if (!recording) return false;
  open_game(app, recording,
            recording->replay.assisted ? StartMode::PausedVisible : StartMode::InPauseMenu);
  return true;
}

void take_over_replay(AppContext& app, Replay replay) {
  if (!can_be_taken_over(replay.setup)) {
    Playback playback(replay);
    playback.seek(replay.duration);
    open_sandbox(app, *replay.setup.rules,
                 snapshot_position(playback.match(), QueueExtent::Previews));
    return;
  }
  replay.assisted = true;
  replay.inherited_inputs = replay.inputs.size();
  // The first side becomes a human, even if a bot played it.
  replay.setup.players.front() = {};
  app.router.close_all();
  open_game(app, app.store.games.begin(std::move(replay)), StartMode::PausedVisible);
}

void open_race(AppContext& app, const RaceOpponentPtr& race_opponent, Place place) {
  const RecordingPtr recording = app.store.games.begin({race_opponent->setup_to_race()});
  open_game(app, recording, StartMode::Immediately, place, race_opponent);
}

void open_sandbox(AppContext& app, const Rules& rules, const StartPosition& position, Place place) {
  Setup setup =
      make_setup({{"mode", "zen"}, {"rules", std::string(rules.name)}, {"gravity", "off"}});
  setup.start = position;
  const Replay replay{with_new_seed(setup, app.launch.seed)};
  open_game(app, std::make_shared<Recording>(Recording{replay}), StartMode::Immediately, place);
}

}  // namespace blocks
