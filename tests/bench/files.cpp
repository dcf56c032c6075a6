// This benchmark checks that the program stays fast with very long games, and with very many games.
#include <cstdio>

#include "formats/playback.hpp"
#include "live/live_match.hpp"
#include "live/player.hpp"
#include "store/archive.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

constexpr Ms kHour = 3'600'000;

template <typename Work>
double median_ms(int runs, Work work) {
  std::vector<double> times(runs);
  for (double& time : times) time = micros_for(work) / 1000;
  return median(times);
}

// Times verifying, resuming, seeking and undoing in one long game. The bot places about three
// pieces a second, which is a strong player's pace.
void time_long_game(int hours) {
  const ScratchHome scratch;
  LiveMatch live(make_setup({{"mode", "zen"}}));
  live.set_player(
      0, std::make_unique<BotPlayer>(Bot(
             live.match(), 0,
             {.limits = {2, 2}, .attack_percent = 0, .reaction_time = 200, .key_interval = 70})));
  live.advance_to(hours * kHour);
  if (live.match().over()) throw Error("the bot topped out");
  const std::string path = scratch.path("game");
  replace_file(path, format_replay(live.replay_with_result()));
  const double verify_ms = median_ms(9, [&] {
    const Replay replay = load_replay(path);
    if (!Playback(replay).verify().empty()) throw Error("the game does not verify");
  });
  const double resume_ms = median_ms(9, [&] { const LiveMatch resumed(load_replay(path)); });
  Checkpoints checkpoints;
  Playback viewer(live.replay(), &checkpoints);
  viewer.verify();
  const double seek_ms = median_ms(99, [&] { viewer.seek(viewer.match().time() - 5000); });
  const int pieces = live.match().total().pieces;
  const double undo_ms = median_ms(299, [&] { live.undo(); });
  std::printf(
      "%2d h, %6d pieces, %5zu KiB: verify %.1f ms, resume %.1f ms, seek %.2f ms, undo %.2f ms\n",
      hours, pieces, file_contents(path).size() / 1024, verify_ms, resume_ms, seek_ms, undo_ms);
}

// Writes the scores, history and replay files that a number of games would leave. The games are
// spread over five solo modes and five rule sets.
void write_fake_games(const ScratchHome& scratch, int games) {
  Scores scores;
  std::string history = "blocks history 1\n";
  Random random(1);
  for (int i = 0; i < games; ++i) {
    Setup setup = make_setup({{"mode", std::string(modes()[i % 5].name)},
                              {"rules", std::string(all_rule_sets()[i / 5 % 5].name)}});
    scores.add({category_of(setup), date_now(), random.below(100'000), 40, random.below(kHour), 100,
                new_game_name(setup), "someone"});
    history += joined({"game", new_game_name(setup), setup.mode->name, setup.rules->name,
                       "ranked 0 7000 40 60000 100 320 O:0:1:2 J:1:8:3\n"},
                      " ");
  }
  scratch.write(ScratchHome::kScores, scores.format());
  scratch.write(".local/share/blocks/history", history);
  for (const std::string& name : scores.replays_in_use())
    scratch.write(ScratchHome::kReplays + ("/" + name), "blocks replay 1\n");
}

// Returns the time from starting the program until its title screen appears.
double ms_to_title(const ScratchHome& scratch) {
  const Micros start = clock_now();
  Pty pty("env HOME='" + scratch.path("") + "' ./blocks");
  std::string output;
  while (!contains(output, "Enter")) {
    if (clock_now() - start > Pty::kTimeout) throw Error("the title screen did not appear");
    if (pty.wait_for_output(kSecond)) output += pty.read_for(0);
  }
  return static_cast<double>(clock_now() - start) / 1000;
}

void time_start_up() {
  const ScratchHome empty_home;
  const ScratchHome full_home;
  write_fake_games(full_home, 100'000);
  std::vector<double> empty_ms;
  std::vector<double> full_ms;
  for (int i = 0; i < 200; ++i) {
    empty_ms.push_back(ms_to_title(empty_home));
    full_ms.push_back(ms_to_title(full_home));
  }
  std::printf("the title is up in %.2f ms, and in %.2f ms after 100,000 games\n", median(empty_ms),
              median(full_ms));
  std::printf("their stats take %.0f ms\n", median_ms(3, [] { run("./blocks stats"); }));
}

}  // namespace

void bench_files() {
  time_start_up();
  time_long_game(1);
  time_long_game(10);
}

}  // namespace blocks
