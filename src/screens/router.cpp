#include "screens/router.hpp"

#include "live/keyboard_player.hpp"
#include "live/live_match.hpp"
#include "screens/screens.hpp"
#include "screens/stack.hpp"
#include "store/store.hpp"

namespace blocks {

void Router::back() { parts_.stack.pop(); }

void Router::title() {
  Store& store = parts_.store;
  parts_.stack.clear();
  store.notices.try_or_log([&] { store.last_setup.load(); });
  open(title_screen(*this, store.last_setup, games_, parts_.sendable, store.scores.get()));
}

void Router::quit() { parts_.stack.clear(); }

void Router::ask(Dialog dialog) { open(dialog_screen(std::move(dialog))); }

void Router::warn(const std::string& message) const { parts_.store.notices.show_error(message); }

void Router::report(const std::string& failure) const { parts_.store.notices.log_error(failure); }

void Router::play(const Setup& setup, Place place) {
  Setup fresh = dealt(setup);
  fresh.seed_chosen = parts_.fixed_seed.has_value();
  open_game(std::make_shared<LiveMatch>(games_.begin({fresh})), Opening::Playing, place);
}

bool Router::resume() {
  const RecordingPtr recording = games_.resume();
  const MatchPtr live = recording ? std::make_shared<LiveMatch>(recording) : nullptr;
  if (live) open_game(live, live->replay().assisted ? Opening::Studying : Opening::Paused);
  return live != nullptr;
}

void Router::take_over(Replay so_far) {
  if (so_far.setup.online) return warn("an online match cannot be taken over; try the sandbox");
  so_far.assisted = true;
  so_far.inherited = so_far.inputs.size();
  so_far.setup.players.front() = {};
  parts_.stack.clear();
  open_game(std::make_shared<LiveMatch>(games_.begin(std::move(so_far))), Opening::Studying);
}

void Router::results(Finished game, const Keystroke* key) {
  open(results_screen({*this, parts_.store.settings, parts_.store.scores, parts_.store.practice,
                       parts_.sendable},
                      std::move(game)),
       Place::Instead);
  if (key == nullptr) return;
  parts_.stack.top().enter(key->time);
  parts_.stack.top().key(*key);
}

void Router::watch(const Setup& setup, Place place) {
  const auto live = std::make_shared<LiveMatch>(with_bots(dealt(setup)));
  seat_outsider(*live);
  open(watch_screen(*this, games_, live), place);
}

void Router::replay(Replay replay) {
  open(replay_screen(*this, parts_.sendable, std::move(replay)));
}

void Router::race(const RivalPtr& rival, Place place) {
  open_game(std::make_shared<LiveMatch>(games_.begin({rival->setup_to_race()})), Opening::Playing,
            place, rival);
}

void Router::open_named(const std::string& name, To purpose) {
  try {
    Replay game = load_replay(parts_.store.archive.replay_path(name));
    switch (purpose) {
      case To::Watch: return replay(std::move(game));
      case To::Review: return review(std::move(game));
      case To::Race: return race(std::make_shared<Rival>(std::move(game)));
    }
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::review(Replay replay) {
  open(review_screen(*this, parts_.sendable, std::move(replay)));
}

void Router::scores() {
  parts_.store.scores.load_after_frame();
  open(scores_screen(*this, parts_.store.scores.get()));
}

void Router::stats() {
  try {
    open(stats_screen(*this,
                      stats_by_category(parts_.store.history.load(parts_.store.scores.get()))));
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::games() { open(games_screen(*this, games_, games_.recent())); }
void Router::settings() { open(settings_screen(*this, parts_.store.settings, parts_.keyboard)); }
void Router::help() { open(help_screen(*this, parts_.sendable, parts_.keyboard)); }
void Router::doctor() { open(doctor_screen(*this, parts_.sendable, parts_.keyboard)); }

void Router::open(ScreenPtr screen, Place place) const {
  if (place == Place::Instead) return parts_.stack.replace(std::move(screen));
  parts_.stack.push(std::move(screen));
}

// One person has the usual keys. Two have a set each.
void Router::open_game(const MatchPtr& live, Opening opening, Place place, const RivalPtr& rival) {
  const Setup& setup = live->match().setup();
  const Settings& settings = parts_.store.settings.get();
  const auto seat = [&](int side, KeySet keys) {
    live->seat(side, std::make_unique<KeyboardPlayer>(keys, parts_.keyboard, settings));
  };
  const bool friends = setup.mode->versus() && setup.players.back().human();
  seat(0, friends ? KeySet::First : KeySet::Solo);
  if (friends) seat(1, KeySet::Second);
  seat_outsider(*live);
  open(play_screen(play_needs(), live, opening, rival), place);
}

Setup Router::dealt(const Setup& setup) const {
  Setup fresh = with_new_seed(setup, parts_.fixed_seed);
  if (fresh.has_tbp_bot() && !outside_) fresh.players.back() = PlayerSetup::bot(kMaxBotLevel);
  return fresh;
}

void Router::seat_outsider(LiveMatch& live) const {
  const Setup& setup = live.match().setup();
  if (!setup.has_tbp_bot() || live.match().over()) return;
  if (outside_ && tbp::unsupported_reason(setup).empty()) return seat_tbp_bot(live, *outside_);
  parts_.store.notices.show_info("Bot 10 stands in for " + setup.name_of(1),
                                 "; resume takes --opponent-command");
}

PlayNeeds Router::play_needs() {
  return {.router = *this,
          .games = games_,
          .settings = parts_.store.settings.get(),
          .scores = parts_.store.scores.get(),
          .keyboard = parts_.keyboard,
          .keys = parts_.sendable,
          .speaker = parts_.speaker};
}

}  // namespace blocks
