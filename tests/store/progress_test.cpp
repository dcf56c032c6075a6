// The history, the statistics made from it, the list of recent games, and races against replays.
#include <doctest/doctest.h>

#include <cstdio>

#include "formats/fumen_conversion.hpp"
#include "profile/stats.hpp"
#include "store/config.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"
#include "view/wording.hpp"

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
  CHECK(drop_position_text(sprint.faults[0].position) == "J rotated right to column 8");
  CHECK(sprint.faults[0].times == 5);
  CHECK(
      contains(run("./blocks stats --json").out, R"("averages": [{"games": 5, "result": 55000}])"));

  Rig rig("");
  REQUIRE(rig.select("Records"));
  rig.tap({kEnterKey, "\t", kRightKey});
  CHECK(rig.words_after("average of 5") == "55.00");
  CHECK(rig.shows("J rotated right to column 8"));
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
    store.history.add_pending(game.value_or(GameRecord{}));
    store.history.append_pending({});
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
  REQUIRE(rig.select("Records"));
  rig.tap({kEnterKey, "\t", "\t", "k", "k"});
  CHECK(rig.shows(" kept"));
  REQUIRE(files(kReplays).size() == 1);
  CHECK(files(kReplays)[0].ends_with("-marathon-kept.replay"));
  rig.tap({"r"});
  CHECK(rig.shows("that game is marathon"));
  rig.tap({"v", kEnterKey});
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
  CHECK(contains(run("./blocks race sprint 2>&1").out, "you have no best sprint to race"));
  CHECK(contains(run("./blocks race zen 2>&1").out, "only sprint, dig and ultra"));
}

TEST_CASE_FIXTURE(ScratchHome, "a game reaches the stats even if the history cannot be written") {
  write(kHistory + std::string("/in the way"), "");
  Rig("marathon").top_out();
  Rig("sprint").top_out();
  REQUIRE(run("rm -r " + path(kHistory)).status == 0);
  write(kHistory, "blocks history 1\n");
  CHECK(load_history().size() == 2);
  Rig("marathon").top_out();
  CHECK(History::parse(read(kHistory)).size() == 3);
  CHECK(files(".local/share/blocks/history-pending").empty());
  CHECK(files(kUnfinished).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "the journal stays if the game's record can be written nowhere") {
  const std::string pending = kHistory + std::string("-pending");
  write(kHistory, "blocks history 2\n");
  write(pending, "a file in place of the folder");
  Rig("marathon").top_out();
  REQUIRE(files(kUnfinished).size() == 1);
  write(kHistory, "blocks history 1\n");
  std::remove(path(pending).c_str());
  Rig("resume").wait(2000);
  CHECK(load_history().size() == 1);
  CHECK(files(kUnfinished).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "a result names no replay that could not be saved") {
  write(kReplays, "a file in place of the folder");
  Rig rig("marathon");
  rig.top_out();
  rig.wait(7000);
  CHECK(rig.shows("the replay was not saved"));
  CHECK_FALSE(rig.shows("-marathon.replay"));
}

TEST_CASE_FIXTURE(ScratchHome, "a rate is right to the last decimal that is printed") {
  CHECK(ratio_text(9, 10, 0) == "1");
  CHECK(ratio_text(1999, 1000, 2) == "2.00");
  write(kHistory,
        "game 20270101-000000-000000-dig.replay dig modern unranked 1 0 1 9 1000 3000 "
        "J:1:8:9\n");
  CHECK(contains(run("./blocks stats").out, " 0.9%\n"));
}

TEST_CASE_FIXTURE(ScratchHome, "the pace of a match is rounded, as the pace of a solo game is") {
  write(kUnfinished + std::string("/20270101-000000-000000-versus.replay"),
        "blocks replay 2\nmode versus\nrules guideline 1\nseed 1\nrounds 1\nopponent human\n"
        "online on\njournal\n0:drop 0:drop 3000/forfeit\n");
  Rig rig("resume", {40, 20});
  rig.wait(3000);
  CHECK(rig.words_after("(PPS)") == "0.67");
}

TEST_CASE("the history and the scores allow the same number of points") {
  const std::string name = "20270101-000000-000000-ultra.replay";
  for (const std::int64_t extra : {0, 1}) {
    const std::string points = std::to_string((std::int64_t{1} << 53) + extra);
    const std::size_t expected = extra == 0 ? 1 : 0;
    const std::string score = joined({"game 2027 ultra modern 0", points, "1 9 2", name}, " ");
    const std::string game =
        joined({"game", name, "ultra modern ranked 0", points, "1 9 2 5"}, " ");
    CHECK(Scores::parse(score).games().size() == expected);
    CHECK(History::parse(game).size() == expected);
  }
}

TEST_CASE("gray is a colour in any letter case") {
  Settings grey;
  Settings gray;
  REQUIRE(read_config("color-t = grey\n", grey).empty());
  CHECK(read_config("color-t = Gray\n", gray).empty());
  CHECK(format_config(gray, "") == format_config(grey, ""));
}

TEST_CASE_FIXTURE(ScratchHome, "a quiz and the editor beneath it have the same deal of a pattern") {
  Rig rig("drill --board XXXXXX____ --queue I,*p7,*p7");
  const auto copied_queue = [&] {
    rig.tap({"y"});
    return position_from_fumen(parse_fumen(rig.clipboard())).queue;
  };
  const std::vector<Shape> in_quiz = copied_queue();
  REQUIRE(in_quiz.size() > 4);
  rig.tap({kEscapeKey});
  const std::vector<Shape> in_editor = copied_queue();
  REQUIRE(in_editor.size() == 15);
  CHECK(std::equal(in_quiz.begin(), in_quiz.end(), in_editor.begin()));
}

}  // namespace
}  // namespace blocks
