#include "cli/commands.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/version.hpp"
#include "cli/game_operand.hpp"
#include "cli/position_flags.hpp"
#include "cli/reports.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/pattern.hpp"
#include "practice/quiz_puzzle.hpp"
#include "store/config.hpp"
#include "store/store.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// `race` also accepts the name of a mode. That means the player's best game in the mode, with its
// default rules and goal.
Replay load_race_opponent(const CommandLine& line, Store& store) {
  const std::string& name = line.operands.front();
  if (find_row(modes(), name) == nullptr) return load_game_operand(line, store).replay;
  store.scores.load();
  const Category category = category_of(make_setup({{"mode", name}}));
  if (!can_be_raced(*category.mode)) throw Error("only sprint, dig and ultra can be raced");
  const std::vector<Score> best_games = store.scores.get().top(category);
  if (best_games.empty())
    throw Error("you have no best " + name + " to race yet; finish one first");
  return load_replay(store.archive.replay_path(best_games.front().replay_name));
}

// ---- Commands that print ----

void run_scores(const CommandLine& line, Store& store) {
  store.scores.load();
  const Scores& scores = store.scores.get();
  print(line.json ? scores_json(scores, store.archive) + "\n" : scores_text(scores));
}

void run_stats(const CommandLine& line, Store& store) {
  store.notices.try_or_log([&] { store.scores.load(); });
  const std::vector<CategoryStats> stats =
      stats_by_category(store.history.load(store.scores.get()));
  print(line.json ? stats_json(stats) + "\n" : stats_text(stats));
}

void run_analyze(const CommandLine& line) {
  const Game game(line.setup);
  // Past the end of --queue the pieces are random, so a hold that takes one is no advice.
  const StartPosition start = with_queue_dealt(line.setup).start;
  const bool with_hold = start.held || start.queue.size() > 1;
  print(line.json ? analysis_json(game, with_hold) + "\n" : analysis_text(game, with_hold));
}

void run_fumen(const CommandLine& line) {
  const std::vector<FumenPage> pages = parse_fumen(file_text_or_literal(line.operands.front()));
  print(line.json ? fumen_pages_json(pages) + "\n" : fumen_pages_text(pages));
}

// Without a terminal to query, `doctor` can report only what the environment variables say.
void run_doctor_without_terminal(const Settings& settings) {
  constexpr int kLabelWidth = 12;
  TextRows rows = display_info_rows(apply_display_settings(detect_display(environment), settings));
  append(rows, keyboard_info_rows("presses only", false));
  for (const TextRow& row : rows)
    print_line(padded_to(row.first, kLabelWidth) + printable(row.second));
  print("\nRun this directly in a terminal to test its keys and background too.\n");
}

// ---- Commands that open a screen ----

void open_game_operand(const CommandLine& line, AppContext& app) {
  const LoadedGame game = load_game_operand(line, app.store);
  open_replay(app, part_to_show(game, line, app.store));
}

// The game is loaded before the screen opens, so that a bad file is an ordinary error.
void open_replay_operand(const CommandLine& line, AppContext& app) {
  LoadedGame game = load_game(line.operands.front());
  open_title(app);
  open_import(app, std::move(game));
}

EditorState initial_editor_state(const CommandLine& line) {
  EditorState state{line.setup.rules, with_new_seed(line.setup, line.seed).start};
  state.position.pattern.clear();
  if (line.verb == Verb::Edit && !line.setup.start.pattern.empty())
    state.set_queue_text(pattern_on_one_line(line.setup.start.pattern));
  if (line.fumen_pages.empty()) return state;
  state.pages = std::make_shared<std::vector<FumenPage>>(line.fumen_pages);
  state.page = line.fumen_page;
  // The setup's board has had its full rows cleared, but the editor shows them.
  state.position.board = position_from_fumen(std::span(*state.pages).subspan(state.page)).board;
  return state;
}

// Returns the setup that --board gives to `drill`, unless it gives a quiz.
std::optional<Opener> given_setup(const CommandLine& line) {
  EditorState state = initial_editor_state(line);
  state.position.pattern = line.setup.start.pattern;
  if (line.fumen_pages.empty()) state.position.board = line.drawn_board;
  return setup_in(state);
}

void check_drill_operand(const CommandLine& line, Store& store) {
  if (line.operands.empty()) return;
  store.notices.try_or_log([&] { store.setups.load(); });
  store.setups.get().check_drill_name(line.operands.front());
}

// Opens a quiz on top of the editor, or a drill on top of the practice menu. The lesson opens on
// top of the title screen, because a game is the next thing to try.
void open_quiz_or_drill(const CommandLine& line, AppContext& app) {
  if (const std::optional<Opener> setup = given_setup(line)) {
    open_practice(app, *line.setup.rules);
    open_setup_drill(app, *setup, *line.setup.rules);
  } else if (line.setup.start.is_custom()) {
    const EditorState state = initial_editor_state(line);
    // This call throws if the position has no goal, before any screen is open.
    make_quiz(state);
    open_editor(app, state);
    open_quiz(app, state);
  } else if (!line.operands.empty() && lowercased(line.operands.front()) == "lesson") {
    open_title(app);
    open_drill(app, line.operands.front());
  } else {
    open_practice(app, *line.setup.rules);
    if (!line.operands.empty()) open_drill(app, line.operands.front());
  }
}

// Without --opponent, the bot's level in versus is chosen from the player's record.
Setup with_suggested_opponent(const CommandLine& line, Store& store) {
  Setup setup = line.setup;
  if (setup.opponent_bot_level() && !line.opponent_given) {
    store.notices.try_or_log([&] { store.scores.load(); });
    setup.players.back() = PlayerSetup::bot(store.scores.get().suggested_opponent());
  }
  return setup;
}

}  // namespace

std::optional<int> run_command(const CommandLine& line, Store& store) {
  switch (line.verb) {
    case Verb::Help: print(line.help_topic ? help_text(*line.help_topic) : help_text()); break;
    case Verb::ShortHelp: print(short_help_text()); break;
    case Verb::Version: print_line("blocks " + std::string(kVersion)); break;
    case Verb::Config: print(format_config(store.settings.get(), store.settings.path())); break;
    case Verb::Verify: return run_verify(line, store);
    case Verb::Import: return run_import(line, store);
    case Verb::Review: run_review(line, store); break;
    case Verb::Scores: run_scores(line, store); break;
    case Verb::Stats: run_stats(line, store); break;
    case Verb::Export: run_export(line, store); break;
    case Verb::Analyze: run_analyze(line); break;
    case Verb::Solve: run_solve(line); break;
    case Verb::Cover: run_cover(line); break;
    case Verb::Fumen: run_fumen(line); break;
    case Verb::Bot: run_bot(line, store); break;
    case Verb::Tbp: run_tbp_server(with_bots(line.setup).players[0].level); break;
    case Verb::Drill: check_drill_operand(line, store); return std::nullopt;
    case Verb::Doctor:
      if (terminal_problem().empty()) return std::nullopt;
      run_doctor_without_terminal(store.settings.get());
      break;
    default: return std::nullopt;
  }
  return 0;
}

LaunchOptions launch_options(const CommandLine& line) {
  return {.seed = line.seed, .tbp_bot = line.tbp_bot, .hosting = line.connection};
}

void open_first_screen(const CommandLine& line, AppContext& app) {
  Store& store = app.store;
  switch (line.verb) {
    case Verb::Play: open_new_game(app, with_suggested_opponent(line, store)); break;
    case Verb::Watch: open_watch(app, line.setup); break;
    case Verb::Host: open_host_lobby(app, line.setup, line.connection); break;
    case Verb::Join: open_guest_lobby(app, line.connection, line.setup.players[0]); break;
    case Verb::Drill: open_quiz_or_drill(line, app); break;
    case Verb::Edit: open_editor(app, initial_editor_state(line)); break;
    case Verb::Doctor: open_doctor(app); break;
    case Verb::Replay: open_game_operand(line, app); break;
    case Verb::Open: open_replay_operand(line, app); break;
    case Verb::Race:
      open_race(app, std::make_shared<RaceOpponent>(load_race_opponent(line, store)));
      break;
    case Verb::Resume:
      if (!resume_game(app)) throw Error("there is no unfinished game to resume");
      break;
    default: open_title(app);
  }
}

std::string terminal_problem() {
  if (isatty(STDIN_FILENO) == 0) return "needs a terminal, but its input is a pipe or a file";
  if (isatty(STDOUT_FILENO) == 0) return "needs a terminal, but its output is a pipe or a file";
  if (environment("TERM") == "dumb")
    return "needs a terminal that can move its cursor, but TERM is dumb";
  return "";
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw FileError("write", "the output", errno);
}

void print_line(const std::string& text) { print(text + "\n"); }

void print_error(std::string_view message) {
  std::fprintf(stderr, "blocks: %s\n", printable(message).c_str());
}

std::optional<std::string> read_input_line(std::size_t max_bytes) {
  int c = std::getchar();
  if (c == EOF) return std::nullopt;
  std::string line;
  for (; c != '\n' && c != EOF; c = std::getchar()) {
    if (line.size() < max_bytes) line += static_cast<char>(c);
  }
  return line;
}

}  // namespace blocks
