#include "cli/commands.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "cli/bots.hpp"
#include "cli/drawings.hpp"
#include "cli/export.hpp"
#include "cli/help.hpp"
#include "cli/online.hpp"
#include "cli/reports.hpp"
#include "cli/solve.hpp"
#include "coach/review.hpp"
#include "formats/fumen_conversion.hpp"
#include "game/match.hpp"
#include "live/live_match.hpp"
#include "store/config.hpp"
#include "store/store.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::string game_path(const CommandLine& line, const Store& store) {
  return line.operands.front() == "last" ? store.archive.last_game_path() : line.operands.front();
}

int verify(const CommandLine& line, const Store& store) {
  const std::string path = game_path(line, store);
  const Replay replay = load_replay(path);
  Playback playback(replay);
  const std::string difference = playback.verify();
  const bool ok = difference.empty();
  print(line.json ? json::object(game_json(playback.match(), ok)) + "\n"
                  : (ok ? "ok: " : "differs: ") + game_text(playback.match()));
  if (!ok) print_error(path + ": " + difference);
  return ok ? 0 : 1;
}

Replay load_and_check(const std::string& path) {
  Replay replay = load_replay(path);
  if (const std::string difference = Playback(replay).verify(); !difference.empty())
    print_error(path + ": " + mismatch_warning(difference));
  return replay;
}

// Both ends of an online match keep the same replay, so only a name tells which side is whose.
Replay from_own_side(Replay replay, const CommandLine& line, const Store& store) {
  const Setup& setup = replay.setup;
  const bool guest = setup.online && setup.name_of(1) == player_name(store.settings.get());
  if (setup.online && !line.side)
    print_error("this is " + setup.name_of(guest ? 1 : 0) + "'s side; for the other, give --side " +
                (guest ? "1" : "2"));
  if (line.side.value_or(guest ? 1 : 0) == 0) return replay;
  if (setup.sides() == 1) throw Error("--side: the game has only one");
  return with_sides_swapped(std::move(replay));
}

void print_review(const CommandLine& line, const Store& store) {
  const Replay replay = from_own_side(load_and_check(game_path(line, store)), line, store);
  Review review(replay);
  const std::vector<Finding>& findings = review.finish().findings();
  const Bindings& keys = store.settings.get().bindings;
  print(line.json ? review_json(findings, keys) + "\n" : review_text(findings, keys));
}

void print_stats(const CommandLine& line, Store& store) {
  store.notices.try_or_log([&] { store.scores.load(); });
  const std::vector<CategoryStats> careers =
      stats_by_category(store.history.load(store.scores.get()));
  print(line.json ? stats_json(careers) + "\n" : stats_text(careers));
}

// A mode's name stands for the best game of it, with its usual rules and goal.
std::string rivals_path(const CommandLine& line, Store& store) {
  const std::string& name = line.operands.front();
  if (find_row(modes(), name) == nullptr) return game_path(line, store);
  store.scores.load();
  const Category category = category_of(make_setup({{"mode", name}}));
  if (!can_be_raced(*category.mode)) throw Error("only sprint, dig and ultra can be raced");
  const std::vector<Score> top = store.scores.get().top(category);
  if (top.empty()) throw Error("there is no best " + name + " to race: finish one first");
  return store.archive.replay_path(top.front().replay_name);
}

std::string fumen_to_export(const CommandLine& line, const Store& store) {
  if (line.operands.size() == 1) return fumen_of(*line.setup.rules, line.setup.start);
  const Replay replay = from_own_side(load_and_check(game_path(line, store)), line, store);
  if (!line.piece) return fumen_of(replay);
  Playback playback(replay);
  playback.seek_piece(*line.piece - 1);
  playback.skip_to_next_piece();
  if (const int pieces = playback.match().total().pieces; pieces < *line.piece - 1)
    throw Error("--piece: the game has only " + count_with_noun(pieces, "piece"));
  return fumen_of(*replay.setup.rules,
                  snapshot_position(playback.match(), QueueExtent::ToEndOfBag));
}

// A recording can be made again from its replay. A fumen may be all that there is of a position.
void export_game(const CommandLine& line, const Store& store) {
  const std::string& target = line.operands.back();
  const std::string fumen = line.as_fumen ? fumen_to_export(line, store) + "\n" : "";
  const Replay replay =
      line.as_fumen ? Replay{} : from_own_side(load_and_check(game_path(line, store)), line, store);
  const auto write_to = [&](const std::function<void(std::string_view)>& write) {
    line.as_fumen ? write(fumen) : export_asciicast(replay, store.settings.get(), write);
  };
  if (target == "-") return write_to(print);
  if (target.empty()) throw Error("cannot export to '': give a new file's name");
  const std::string old = is_regular_file(target) ? read_file_start(target, 200).value_or("?") : "";
  if (!old.empty() && (line.as_fumen || !is_our_asciicast(old))) {
    throw Error("will not export over " + target +
                (line.as_fumen ? "" : ", which is not a recording that blocks made") +
                ": give a new file's name");
  }
  AtomicFile file(target);
  write_to([&](std::string_view text) { file.write(text); });
  file.commit();
}

void print_fumen(const CommandLine& line) {
  const std::vector<FumenPage> pages = parse_fumen(text_or_file(line.operands.front()));
  print(line.json ? pages_json(pages) + "\n" : pages_text(pages));
}

EditorState draft_in(const CommandLine& line) {
  EditorState state{line.setup.rules, with_new_seed(line.setup, line.seed).start};
  state.position.pattern.clear();
  if (line.pages.all.empty()) return state;
  state.pages = std::make_shared<std::vector<FumenPage>>(line.pages.all);
  state.page = line.pages.chosen;
  state.position.board = position_from_fumen(std::span(*state.pages).subspan(state.page)).board;
  return state;
}

// Piped, it can only say what the environment shows.
void print_facts(const Store& store) {
  const Settings& settings = store.settings.get();
  TextRows facts = display_info_rows(apply_display_settings(detect_display(environment), settings));
  append(facts, keyboard_info_rows("presses only", false));
  for (const TextRow& fact : facts)
    print(padded_to(fact.first, 12) + printable(fact.second) + "\n");
  print("\nThis is not a terminal, so its keys and background could not be asked about.\n");
}

}  // namespace

std::optional<int> run_command(const CommandLine& line, Store& store) {
  switch (line.verb) {
    case Verb::Help: print(line.topic ? help_text(*line.topic) : help_text()); break;
    case Verb::Version: print("blocks " + std::string(kVersion) + "\n"); break;
    case Verb::Verify: return verify(line, store);
    case Verb::Review: print_review(line, store); break;
    case Verb::Stats: print_stats(line, store); break;
    case Verb::Export: export_game(line, store); break;
    case Verb::Config: print(format_config(store.settings.get(), store.settings.path())); break;
    case Verb::Solve: print(solve(line)); break;
    case Verb::Fumen: print_fumen(line); break;
    case Verb::Bot: run_bot(line, store); break;
    case Verb::Tbp: serve_as_bot(with_bots(line.setup).players[0].level); break;
    case Verb::Scores:
      store.scores.load();
      print(line.json ? scores_json(store.scores.get(), store.archive) + "\n"
                      : scores_text(store.scores.get()));
      break;
    case Verb::Analyze: {
      const Game game(line.setup);
      print(line.json ? analysis_json(game) + "\n" : analysis_text(game));
      break;
    }
    case Verb::Doctor:
      if (terminal_problem().empty()) return std::nullopt;
      print_facts(store);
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
  Setup setup = line.setup;
  switch (line.verb) {
    case Verb::Replay:
      return open_replay(app, from_own_side(load_replay(game_path(line, store)), line, store));
    case Verb::Race:
      return open_race(app, std::make_shared<RaceOpponent>(load_replay(rivals_path(line, store))));
    case Verb::Doctor: return open_doctor(app);
    case Verb::Drill:
      if (setup.start.is_custom()) {
        make_quiz(draft_in(line));  // so that one with no goal is refused here
        open_editor(app, draft_in(line));
        return open_quiz(app, draft_in(line));
      }
      open_practice(app);
      if (!line.operands.empty()) open_drill(app, line.operands.front());
      return;
    case Verb::Edit: return open_editor(app, draft_in(line));
    case Verb::Watch: return open_watch(app, setup);
    case Verb::Host: return open_host_lobby(app, setup, line.connection);
    case Verb::Join: return open_guest_lobby(app, line.connection, setup.players[0]);
    case Verb::Resume:
      if (!resume_game(app)) throw Error("there is no unfinished game to resume");
      return;
    case Verb::Play:
      if (setup.opponent_bot_level() && !line.opponent_given) {
        store.notices.try_or_log([&] { store.scores.load(); });
        setup.players.back() = PlayerSetup::bot(store.scores.get().suggested_opponent());
      }
      return open_new_game(app, setup);
    default: return open_title(app);
  }
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw FileError("write", "the output", errno);
  }
}

std::string terminal_problem() {
  if (isatty(STDIN_FILENO) == 0) return "needs a terminal, but its input is not one";
  if (isatty(STDOUT_FILENO) == 0) return "needs a terminal, but its output is not one";
  return environment("TERM") == "dumb"
             ? "needs a terminal that can move its cursor, but TERM is dumb"
             : "";
}

void print_error(std::string_view message) {
  std::fprintf(stderr, "blocks: %s\n", printable(message).c_str());
}

}  // namespace blocks
