// The history, the statistics made from it, the list of recent games, and races against replays.
#include <doctest/doctest.h>

#include <cstdio>

#include "profile/stats.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

constexpr const char* kHistory = ".local/share/blocks/history";

std::vector<GameRecord> load_history() {
  Store store(Folders::from_environment());
  store.scores.load();
  return store.history.load(store.scores.get());
}

// Returns a one-row dig game in which a person presses the same keys as the bot would.
Replay quick_dig(Ms between_keys) {
  LiveMatch bot(with_bots(make_setup({{"mode", "dig"}, {"lines", "1"}, {"seed", "3"}})));
  bot.run_headless(50);
  LiveMatch live(make_setup({{"mode", "dig"}, {"lines", "1"}, {"seed", "3"}}));
  live.advance_to(0);
  for (const Input& input : bot.replay().inputs) {
    live.advance_to(live.match().time() + between_keys);
    live.press(0, input.action, input.stroke);
  }
  return live.replay_with_result();
}

TEST_CASE("weeks begin on Monday") {
  CHECK(monday_of("2026-12-21T00:00:00Z") == "2026-12-21");
  CHECK(monday_of("2027-01-03T23:59:59Z") == "2026-12-28");
  CHECK(monday_of("2024-03-01T12:00:00Z") == "2024-02-26");
}

TEST_CASE_FIXTURE(ScratchHome, "a version 1 history gives the right statistics") {
  write(kHistory, file_contents("tests/golden/history"));
  const std::vector<CategoryStats> stats = stats_by_category(load_history());
  REQUIRE(stats.size() == 2);
  CHECK(stats[0].won == 1);
  CHECK(stats[0].lost == 0);
  const CategoryStats& sprint = stats[1];
  CHECK((sprint.totals.games == 6 && sprint.totals.time == 280'000));
  CHECK(sprint.results == std::vector<std::int64_t>{60'000, 62'000, 50'000, 48'000, 55'000});
  CHECK(sprint.personal_bests.size() == 3);
  CHECK(sprint.average_of_last(5) == 55'000);
  CHECK_FALSE(sprint.average_of_last(12));
  REQUIRE(sprint.weeks.size() == 2);
  CHECK(sprint.weeks[0].totals.pieces == 200);
  CHECK(sprint.weeks[0].totals.pieces_with_key_counts == 100);
  CHECK(drop_position_text(sprint.faults[0].position) == "J turned right to column 8");
  CHECK(sprint.faults[0].times == 5);
  CHECK(
      contains(run("./blocks stats --json").out, R"("averages": [{"games": 5, "result": 55000}])"));

  Rig rig("");
  REQUIRE(rig.select("Stats"));
  rig.tap({kEnterKey, kRightKey});
  CHECK(rig.words_after("average of 5") == "55.00");
  CHECK(rig.shows("J turned right to column 8"));
}

TEST_CASE_FIXTURE(ScratchHome, "games from before the history are added to it, once each") {
  Rig("marathon").top_out();
  // A sprint that tops out leaves a replay but no score.
  Rig("sprint").top_out();
  Rig("marathon").top_out();
  CHECK(std::remove(path(kHistory).c_str()) == 0);
  Store store(Folders::from_environment());
  CHECK(std::remove(store.archive.replay_paths().back().c_str()) == 0);
  Rig("marathon").top_out();
  const std::vector<GameRecord> games = load_history();
  REQUIRE(games.size() == 4);
  CHECK(games[0].keys == 0);
  CHECK(games[0].score.pieces > 0);
  CHECK(games[1].result == GameRecord::Result::Unranked);
  CHECK(games[2].keys > 0);
}

TEST_CASE_FIXTURE(ScratchHome, "a history cut anywhere loses only the line that was cut") {
  const std::string full_text = file_contents("tests/golden/history");
  const Store store(Folders::from_environment());
  const std::optional<GameRecord> game =
      game_record_of(quick_dig(50), "20270101-000000-000000-dig.replay");
  REQUIRE(game);
  for (std::size_t size = full_text.rfind("game"); size < full_text.size(); ++size) {
    write(kHistory, full_text.substr(0, size));
    store.history.add(game.value_or(GameRecord{}), {});
    CHECK(load_history().size() == 7);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a later release's history is left alone, and the score is still saved") {
  write(kHistory, "blocks history 2\n");
  Rig rig("marathon");
  rig.top_out();
  REQUIRE(rig.logged_errors().size() == 1);
  CHECK(contains(rig.logged_errors()[0], "newer version"));
  CHECK(read(kHistory) == "blocks history 2\n");
  CHECK(contains(read(kScores), "marathon"));
}

TEST_CASE_FIXTURE(ScratchHome, "a recent game can be kept permanently, and still opens") {
  Rig("marathon").top_out();
  Rig rig("");
  REQUIRE(rig.select("Recent games"));
  rig.tap({kEnterKey, "k", "k"});
  CHECK(rig.shows(" kept"));
  REQUIRE(files(kReplays).size() == 1);
  CHECK(files(kReplays)[0].ends_with("-marathon-kept.replay"));
  rig.tap({"r"});
  CHECK(rig.shows("that game is marathon"));
  rig.tap({"v"});
  CHECK(rig.shows("PLAYED"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a raced replay plays beside the game, and the game sets no personal best") {
  const Replay race_opponent = quick_dig(300);
  REQUIRE(LiveMatch(race_opponent).match().over());
  write("friend.replay", format_replay(race_opponent));
  Rig rig("race " + path("friend.replay"));
  CHECK(rig.shows("REPLAY · 1 left"));
  rig.wait(Match::kCountdown + race_opponent.duration + 100);
  CHECK(rig.shows("REPLAY · 0 left"));

  rig.tap({"r"});
  CHECK(rig.shows("REPLAY · 1 left"));
  rig.wait(Match::kCountdown);
  for (const Input& input : race_opponent.inputs) {
    constexpr std::string_view kKeyForAction = "ad,.xzvsf c";
    rig.send(std::string(1, kKeyForAction[static_cast<int>(input.action)]));
    rig.wait(150);
  }
  rig.wait(1000);
  CHECK(rig.shows("ahead of the replay"));
  CHECK_FALSE(rig.shows("NEW BEST"));
  CHECK_FALSE(contains(read(kScores), "dig"));
  CHECK(load_history().at(0).result == GameRecord::Result::Unranked);
}

TEST_CASE_FIXTURE(ScratchHome, "a race with nothing to race says why") {
  CHECK(contains(run("./blocks race sprint 2>&1").out, "there is no best sprint to race"));
  CHECK(contains(run("./blocks race zen 2>&1").out, "only sprint, dig and ultra"));
}

}  // namespace
}  // namespace blocks
