// How each screen is built, and so all that it can see. Each lives in the file of its name.
#pragma once

#include "audio/speaker.hpp"
#include "input/keyboard.hpp"
#include "profile/stats.hpp"
#include "screens/router.hpp"
#include "store/friends.hpp"
#include "store/store.hpp"

namespace blocks {

// Studying is a pause with the well on show, before an unranked game goes on.
enum class Opening { Playing, CountingIn, Paused, Studying };

struct PlayNeeds {
  Router& router;
  GameLibrary& games;
  const Settings& settings;
  const Scores& scores;
  const Keyboard& keyboard;
  const Bindings& keys;  // those that this terminal can send
  Speaker& speaker;
};

struct DrillNeeds {
  Router& router;
  const Settings& settings;
  const Keyboard& keyboard;
  const Bindings& keys;
  Speaker& speaker;
};

struct ResultsNeeds {
  Router& router;
  SettingsStore& settings;
  ScoreStore& scores;
  StoredFile<PracticeProgress>& practice;
  const Bindings& keys;
};

constexpr Micros kIgnoreKeysFor =
    400 * kMillisecond;  // after a game, to keys that were meant for it

ScreenPtr title_screen(Router& router, StoredFile<LastSetup>& choice, GameLibrary& games,
                       const Bindings& keys, const Scores& scores);
ScreenPtr play_screen(const PlayNeeds& needs, MatchPtr live, Opening opening, RivalPtr rival);
ScreenPtr results_screen(const ResultsNeeds& needs, Finished game);
ScreenPtr watch_screen(Router& router, GameLibrary& games, MatchPtr live);
ScreenPtr online_screen(Router& router, Setup setup);
ScreenPtr lobby_screen(const PlayNeeds& needs, const Friends& friends, OnlineSessionPtr online,
                       ConnectOptions connection);
ScreenPtr online_play_screen(const PlayNeeds& needs, OnlineSessionPtr online);
ScreenPtr replay_screen(Router& router, const Bindings& bindings, Replay replay);
ScreenPtr review_screen(Router& router, const Bindings& bindings, Replay replay);
ScreenPtr practice_screen(Router& router, const PracticeProgress& practice);
ScreenPtr drill_screen(const DrillNeeds& needs, PuzzleSeriesPtr course, Puzzle first);
ScreenPtr editor_screen(Router& router, EditorHistory& history);
ScreenPtr scores_screen(Router& router, const Scores& scores);
ScreenPtr stats_screen(Router& router, std::vector<CategoryStats> careers);
ScreenPtr games_screen(Router& router, GameLibrary& keeper, std::vector<RecentGame> games);
ScreenPtr settings_screen(Router& router, SettingsStore& settings, const Keyboard& keyboard);
ScreenPtr help_screen(Router& router, const Bindings& bindings, const Keyboard& keyboard);
ScreenPtr doctor_screen(Router& router, const Bindings& bindings, const Keyboard& keyboard);

}  // namespace blocks
