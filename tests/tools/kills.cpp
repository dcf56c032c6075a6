// This tool kills the real game at random moments, including in the middle of a save, and checks
// that nothing already saved is lost. Its argument is the number of kills.
//
//     make blocks tests/tools/kills && tests/tools/kills 200
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <map>

#include "formats/playback.hpp"
#include "profile/scores.hpp"
#include "store/archive.hpp"
#include "store/config.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// The config file starts with this DAS, which must survive every rewrite of the file.
constexpr int kCustomDas = 77;

struct SavedData {
  // The keys are the file names of the replays, which sort from the oldest to the newest.
  std::map<std::string, int> pieces_by_game;
  std::vector<Score> scores;
};

// Reads the game's files, and throws if any of them is damaged.
SavedData load_saved_data(const ScratchHome& home) {
  SavedData saved;
  for (const char* folder : {ScratchHome::kUnfinished, ScratchHome::kReplays}) {
    for (const std::string& name : home.files(folder)) {
      if (!name.ends_with(".replay")) continue;
      const Replay replay = load_replay(home.path(name));
      Playback playback(replay);
      if (!playback.verify().empty()) throw Error(name + " does not verify");
      saved.pieces_by_game[std::string(file_name(name))] = playback.match().total().pieces;
    }
  }

  const Scores scores = Scores::parse(home.read(ScratchHome::kScores));
  if (scores.damaged_line() != 0) throw Error("the scores are damaged");
  saved.scores = scores.recent(category_of(make_setup({})));

  Settings settings;
  const bool config_valid = read_config(home.read(ScratchHome::kConfig), settings).empty();
  if (!config_valid || settings.das != kCustomDas) throw Error("a setting was lost");
  return saved;
}

// Returns whether a missing replay is old enough for the game to have deleted it on purpose.
bool was_pruned(const std::string& name, const SavedData& saved) {
  constexpr int kMinNewerGames = 40;
  const auto& games = saved.pieces_by_game;
  const auto newer_games = std::distance(games.upper_bound(name), games.end());
  return games.size() >= Archive::kMaxRecentReplays && newer_games >= kMinNewerGames;
}

void check_no_pieces_lost(const SavedData& before, const SavedData& after) {
  for (const auto& [name, pieces] : before.pieces_by_game) {
    const auto game = after.pieces_by_game.find(name);
    const bool missing = game == after.pieces_by_game.end();
    const bool lost = missing ? !was_pruned(name, after) : game->second < pieces;
    if (lost) throw Error("pieces of " + name + " were lost");
  }
}

// Each earlier score must appear exactly once, unless newer scores have pushed it off the list.
void check_no_scores_lost(const SavedData& before, const SavedData& after) {
  for (const Score& score : before.scores) {
    const auto copies =
        std::count_if(after.scores.begin(), after.scores.end(),
                      [&](const Score& other) { return other.replay_name == score.replay_name; });
    const bool pushed_off = after.scores.size() == Scores::kMaxRecentGames &&
                            score.replay_name < after.scores.front().replay_name;
    if (copies != 1 && !pushed_off)
      throw Error("the score of " + score.replay_name + " was lost or doubled");
  }
}

// Stops the game while its files are read, so that they cannot change meanwhile.
SavedData load_while_stopped(const Pty& pty, const ScratchHome& home) {
  pty.signal(SIGSTOP);
  int wait_status = 0;
  waitpid(pty.pid(), &wait_status, WUNTRACED);
  if (!WIFSTOPPED(wait_status)) throw Error("the game exited before it was killed");
  SavedData saved = load_saved_data(home);
  pty.signal(SIGCONT);
  return saved;
}

// Plays a piece, reads what is saved, sends keys that cause more saves, and kills the game.
void play_and_kill(const ScratchHome& home, Random& random) {
  constexpr int kMaxMicrosBeforeKill = 6000;
  const bool resuming = !Archive(Folders::from_environment()).unfinished_paths().empty();
  // With an empty PATH the game finds no audio player when the sound is switched on.
  Pty pty(resuming ? "env PATH= ./blocks resume" : "env PATH= ./blocks marathon");
  // A resumed game that had already topped out shows its results, which offer a retry.
  const auto started = [&] {
    return contains(pty.screen().text(), "SCORE") || contains(pty.screen().text(), "retry");
  };
  if (!pty.wait_until(started)) throw Error("the game did not start");

  // The pauses let the game act on the keys. The checks hold however far the game has got.
  pty.send(resuming ? "pz " : "z ");
  pty.read_for(20 * kMillisecond);
  const SavedData before = load_while_stopped(pty, home);
  pty.read_for(5 * kMillisecond);

  // These keys unpause, toggle the sound, which rewrites the config file, and drop six pieces.
  pty.send("pmz z z z z z ");
  // Drawing twice favours short delays, when the game is most likely to be saving.
  pty.read_for(random.below(1 + random.below(kMaxMicrosBeforeKill)));
  pty.signal(SIGKILL);
  pty.wait_for_exit();

  const SavedData after = load_saved_data(home);
  check_no_pieces_lost(before, after);
  check_no_scores_lost(before, after);
}

void kill_repeatedly(int kill_count) {
  const ScratchHome home;
  home.write(ScratchHome::kConfig, "das = " + std::to_string(kCustomDas) + "  # mine\n");
  Random random(1);
  for (int i = 0; i < kill_count; ++i) play_and_kill(home, random);

  // A kill during the replacement of a file leaves a temporary file behind.
  int temporary_files = 0;
  for (const std::string& name : home.files()) {
    if (name.ends_with(".blocks-draft")) ++temporary_files;
  }
  std::printf("%d kills, %d of them while a file was being replaced: nothing lost\n", kill_count,
              temporary_files);
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  try {
    blocks::kill_repeatedly(argc > 1 ? blocks::parse_int(argv[1], 1, 100'000) : 200);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
