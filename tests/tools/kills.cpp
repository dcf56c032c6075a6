// Kills the real game at random moments, saves included, and checks that nothing saved is lost.
//
//     make tests/tools/kills && tests/tools/kills 200
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "formats/playback.hpp"
#include "store/archive.hpp"
#include "store/config.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// What is on disk. Reading it throws if any file is damaged.
struct Saved {
  std::map<std::string, int> pieces;  // by game
  std::vector<Score> scores;

  explicit Saved(const Scratch& scratch) {
    for (const char* folder : {Scratch::kUnfinished, Scratch::kReplays}) {
      for (const std::string& name : scratch.files(folder)) {
        if (!name.ends_with(".replay")) continue;
        const Replay replay = load_replay(scratch.path(name));
        Playback playback(replay);
        if (!playback.verify().empty()) throw Error(name + " does not verify");
        pieces[std::string(file_name(name))] = playback.match().total().pieces;
      }
    }
    const Scores file = ScoreFile(scratch.path(Scratch::kScores)).load();
    if (file.damaged_line() != 0) throw Error("the scores are damaged");
    scores = file.recent(category_of(make_setup({})));
    Settings settings;
    const bool clean = ConfigFile(scratch.path(Scratch::kConfig)).load(settings).empty();
    if (!clean || settings.das != 77) throw Error("a setting was lost");
  }

  // Only the oldest may go, as they are meant to.
  void check_keeps(const Saved& earlier) const {
    for (const auto& [name, count] : earlier.pieces) {
      const bool pruned = !pieces.contains(name) && pieces.size() >= Archive::kRecent &&
                          std::distance(pieces.upper_bound(name), pieces.end()) >= 40;
      if (!pruned && (!pieces.contains(name) || pieces.at(name) < count))
        throw Error("pieces of " + name + " were lost");
    }
    for (const Score& score : earlier.scores) {
      const auto copies = std::count_if(scores.begin(), scores.end(),
                                        [&](const Score& s) { return s.replay == score.replay; });
      const bool aged_out =
          scores.size() == Scores::kRecent && score.replay < scores.front().replay;
      if (copies != 1 && !aged_out)
        throw Error("the score of " + score.replay + " was lost or doubled");
    }
  }
};

// Each round plays a little, notes what is saved, sends keys that cause saves, and kills at once.
void kill_often(int kills) {
  const Scratch scratch;
  scratch.write(Scratch::kConfig, "das = 77  # mine\n");
  Random random(1);
  for (int round = 0; round < kills; ++round) {
    const bool unfinished = !Archive(Folders::from_environment()).unfinished().empty();
    Pty pty(unfinished ? "env PATH= ./blocks resume" : "env PATH= ./blocks marathon");
    const auto started = [&] {  // or was over already, and shows its results
      return contains(pty.screen().text(), "SCORE") || contains(pty.screen().text(), "retry");
    };
    if (!pty.until(started)) throw Error("the game did not start");
    pty.send(unfinished ? "pz " : "z ");
    pty.read_for(20 * kMillisecond);
    pty.signal(SIGSTOP);
    pty.read_for(5 * kMillisecond);
    const Saved before(scratch);
    pty.signal(SIGCONT);
    pty.read_for(5 * kMillisecond);
    pty.send("pmz z z z z z ");
    pty.read_for(random.below(1 + random.below(6000)));
    pty.signal(SIGKILL);
    pty.finish();
    Saved(scratch).check_keeps(before);
  }
  const std::vector<std::string> files = scratch.files();
  const auto history = std::count_if(
      files.begin(), files.end(), [](const std::string& name) { return contains(name, "-draft"); });
  std::printf("%d kills, %td of them while a file was being replaced: nothing lost\n", kills,
              history);
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) try {
  blocks::kill_often(argc > 1 ? blocks::parse_int(argv[1], 1, 100'000) : 200);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
