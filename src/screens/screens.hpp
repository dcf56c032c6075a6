// The functions that open each screen. Each is defined beside its screen, and reads whatever files
// that screen needs. A failure is shown as a notice, unless a comment here says that it is thrown.
#pragma once

#include "coach/habits.hpp"
#include "live/race_opponent.hpp"
#include "screens/context.hpp"

namespace blocks {

class Study;

using Place = Router::Place;

// For this long after a game ends, keys are ignored, since they were meant for the game.
constexpr Micros kIgnoreKeysFor = 400 * kMillisecond;

// A screen that animates while no game clock runs is redrawn this often.
constexpr Micros kAnimationInterval = kSecond / kFramesPerSecond;

// Closes every other screen.
void open_title(AppContext& app);

// ---- Playing ----

void open_new_game(AppContext& app, const Setup& setup, Place place = Place::OnTop);
// Returns false if there is no unfinished game.
bool resume_game(AppContext& app);
// Closes every other screen, and lets the player go on from the end of `replay`, unranked. An
// imported game cannot go on, so its position opens in the sandbox instead.
void take_over_replay(AppContext& app, Replay replay);
void open_race(AppContext& app, const RaceOpponentPtr& race_opponent, Place place = Place::OnTop);
// The sandbox is zen without gravity, and it is not saved.
void open_sandbox(AppContext& app, const Rules& rules, const StartPosition& position,
                  Place place = Place::OnTop);
void open_watch(AppContext& app, const Setup& setup, Place place = Place::OnTop);

// ---- After a game ----

struct FinishedGame {
  LiveMatchPtr live;
  // These are the splits of the best game before this one, or of the race opponent.
  std::shared_ptr<const Splits> best_splits;
  Micros ended_at;
  RaceOpponentPtr race_opponent;
};
// Replaces the play screen. If a key skipped the ending effect, the results screen handles it.
void open_results(AppContext& app, FinishedGame game, const Keystroke* key = nullptr);
void open_replay(AppContext& app, Replay replay);
// If `saves_mistakes` is true, the finished review adds to the mistakes drill.
void open_review(AppContext& app, Replay replay, bool saves_mistakes = false);
// These two open the review of a game that the player named. Another game's replay is first added
// to the history, after any questions about it.
void open_import(AppContext& app, const std::string& path_or_code);
void open_import(AppContext& app, LoadedGame game);

enum class OpenAs { Replay, Review, Race };
void open_saved_game(AppContext& app, const std::string& replay_name, OpenAs purpose);

// ---- Online ----

void open_online_menu(AppContext& app, const Setup& setup);
// These two start an online session. They throw an Error if it cannot be started.
void open_host_lobby(AppContext& app, const Setup& setup, ConnectOptions connection);
void open_guest_lobby(AppContext& app, const ConnectOptions& connection, const PlayerSetup& player);
// Shows the match that the online session has just started.
void open_online_match(AppContext& app);

// ---- Practice ----

void open_practice(AppContext& app, const Rules& chosen_rules);
// Opens the list of the player's openers. open_practice() must have read their files.
void open_opener_list(AppContext& app);
// `name` is one of drill_names(), or the name of a kept setup.
void open_drill(AppContext& app, std::string_view name);
// Opens the drill that trains a habit away.
void open_habit_drill(AppContext& app, const Habit& habit);
// Opens the page that sets the size and the timer of the sandbox's garbage.
void open_sandbox_garbage(AppContext& app);
// Opens the drill of a setup. Throws an Error if the setup has nothing that can be built.
void open_setup_drill(AppContext& app, const Opener& setup, const Rules& rules);
// Asks for a name, and keeps the setup under it.
void open_keep_setup(AppContext& app, const Opener& setup,
                     std::function<void(const Opener&)> on_kept);
// Opens the position as a drill if it is a setup, and otherwise as a quiz.
void open_quiz(AppContext& app, const EditorState& state);
// Drills the minimal set of a finished study.
void open_solution_drill(AppContext& app, std::shared_ptr<const Study> study);
// Without a state, the editor opens on its last position.
void open_editor(AppContext& app, const std::optional<EditorState>& state = std::nullopt);
// Opens the editor on a pasted fumen or board.
void paste_into_editor(AppContext& app, std::string_view text);
// Arranges for an edited position to be printed on exit, so that it is not lost.
void log_editor_position(AppContext& app);

// ---- Other screens ----

void open_records(AppContext& app);
// Shows the player's habits over the latest games of a category.
void open_habits(AppContext& app, const Category& category);
// Opens Records on its list of recent games.
void open_recent_games(AppContext& app, Place place);
void open_settings(AppContext& app);
void open_help(AppContext& app);
void open_doctor(AppContext& app);
// Shows a text with nothing around it, so that the player can select it in the terminal.
void open_text_to_select(AppContext& app, const std::string& text);

}  // namespace blocks
