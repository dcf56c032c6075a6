#include "cli/commands.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/encoding.hpp"
#include "cli/export.hpp"
#include "cli/reports.hpp"

namespace blocks {
namespace {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw FileError("write", "the output", errno);
  }
}

std::string game_path(const CommandLine& line, const Context& context) {
  return line.operands.front() == "last" ? context.archive.last() : line.operands.front();
}

int verify(const CommandLine& line, const Context& context) {
  const std::string path = game_path(line, context);
  const Replay replay = load_replay(path);
  Playback playback(replay);
  const std::string difference = playback.verify();
  const bool ok = difference.empty();
  print(line.json ? json::object(game_json(playback.match(), ok)) + "\n"
                  : (ok ? "ok: " : "differs: ") + game_text(playback.match()));
  if (!ok) complain(path + ": " + difference);
  return ok ? 0 : 1;
}

void export_game(const CommandLine& line, const Context& context) {
  const std::string path = game_path(line, context);
  const std::string& target = line.operands[1];
  const Replay replay = load_replay(path);
  if (target == "-") return export_asciicast(replay, context.settings, print);
  if (target.empty() || same_file(path, target))
    throw Error("cannot export to " + in_quotes(target) + ": give a new file's name");
  Replacement file(target);
  export_asciicast(replay, context.settings, [&](std::string_view text) { file.write(text); });
  file.commit();
}

void run_bot(const CommandLine& line, Context& context) {
  constexpr int kPiecesPerReport = 20;
  const bool watched = isatty(STDERR_FILENO) != 0;
  Setup setup = with_bots(context.seeded(line.setup));
  std::vector<std::string> games;
  for (int game = 1; game <= line.games; ++game, ++setup.seed) {
    LiveMatch live(setup);
    for (int pieces = 0; pieces < line.pieces && !live.match().over();) {
      if (watched) std::fprintf(stderr, "\rgame %d of %d: %d pieces", game, line.games, pieces);
      pieces = std::min(pieces + kPiecesPerReport, line.pieces);
      live.run(pieces);
    }
    if (watched) std::fprintf(stderr, "\r%50s\r", "");
    std::string path;
    const bool kept = line.games - game < int{Archive::kRecent};
    if (kept) context.attempt([&] { path = context.archive.keep_bot_game(live.sealed()); });
    json::Members members = game_json(live.match(), Playback(live.sealed()).verify().empty());
    members.emplace_back("topped_out",
                         json::boolean(live.match().game().ending() == Ending::ToppedOut));
    members.emplace_back("replay", path.empty() ? "null" : json::text(path));
    games.push_back(json::object(members));
    if (!line.json) print(game_text(live.match()));
  }
  if (line.json) print(json::object({{"games", json::array(games)}}) + "\n");
}

// Piped, it can only say what the environment shows.
void print_facts(const Context& context) {
  for (const TextRow& fact : terminal_facts(context))
    print(padded_to(fact.first, 12) + printable(fact.second) + "\n");
  print("\nThis is not a terminal, so its keys and background could not be asked about.\n");
}

}  // namespace

std::optional<int> run_command(const CommandLine& line, Context& context) {
  switch (line.verb) {
    case Verb::Help: print(help_text()); break;
    case Verb::Version: print("blocks " + std::string(kVersion) + "\n"); break;
    case Verb::Verify: return verify(line, context);
    case Verb::Export: export_game(line, context); break;
    case Verb::Config: print(format_config(context.settings, context.config.path())); break;
    case Verb::Bot: run_bot(line, context); break;
    case Verb::Scores:
      context.load_scores();
      print(line.json ? scores_json(context.scores, context.archive) + "\n"
                      : scores_text(context.scores));
      break;
    case Verb::Analyze: {
      const Game game(line.setup);
      print(line.json ? analysis_json(game) + "\n" : analysis_text(game));
      break;
    }
    case Verb::Doctor:
      if (terminal_problem().empty()) return std::nullopt;
      print_facts(context);
      break;
    default: return std::nullopt;
  }
  return 0;
}

ScreenPtr first_screen(const CommandLine& line, Context& context) {
  Setup setup = context.seeded(line.setup);
  switch (line.verb) {
    case Verb::Replay: return open_replay(context, load_replay(game_path(line, context)));
    case Verb::Doctor: return open_doctor(context);
    case Verb::Watch: return open_watch(context, setup);
    case Verb::Resume:
      if (const GamePtr game = resume_game(context)) return open_play(context, game, true);
      throw Error("there is no unfinished game to resume");
    case Verb::Play:
      if (setup.sides() == 2 && !line.opponent_given &&
          context.attempt([&] { context.load_scores(); })) {
        setup.entrants.back() = Entrant::bot(context.scores.suggested_opponent());
      }
      return open_play(context, new_game(context, setup), false);
    default: return open_title(context);
  }
}

std::string terminal_problem() {
  if (isatty(STDIN_FILENO) == 0) return "needs a terminal, but its input is not one";
  if (isatty(STDOUT_FILENO) == 0) return "needs a terminal, but its output is not one";
  return environment("TERM") == "dumb"
             ? "needs a terminal that can move its cursor, but TERM is dumb"
             : "";
}

void complain(std::string_view message) {
  std::fprintf(stderr, "blocks: %s\n", printable(message).c_str());
}

}  // namespace blocks
