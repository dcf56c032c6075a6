// Scores and saved games: what is saved, and what happens when saving fails.
#include <doctest/doctest.h>

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/files.hpp"
#include "formats/playback.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

// `value` is both the points and the time. `number` makes the replay name unique.
Score fake_score(const char* mode, int number, int value) {
  return {category_of(make_setup({{"mode", mode}})),
          "2026-01-01T00:00:00Z",
          value,
          1,
          value,
          1,
          std::to_string(number) + ".replay",
          "A name"};
}

std::size_t ranked_games(const ScratchHome& scratch) {
  return Scores::parse(file_contents(scratch.path(ScratchHome::kScores))).replays_in_use().size();
}

TEST_CASE("each category holds its top ten and its recent games, and no more") {
  Scores scores;
  for (int i = 0; i < 500; ++i) {
    scores.add(fake_score("marathon", i, 1000 - i));
    scores.add(fake_score("sprint", 1000 + i, 1000 - i));
  }
  // This game was already added above.
  scores.add(fake_score("marathon", 0, 1000));
  scores = Scores::parse(scores.format());
  const std::vector<Category> categories = scores.categories();
  REQUIRE(categories.size() == 2);
  CHECK(scores.top(categories[0]).size() == 10);
  CHECK(scores.top(categories[0]).front().score == 1000);
  CHECK(scores.top(categories[0]).back().score == 991);
  CHECK(scores.top(categories[1]).front().time == 501);
  CHECK(scores.recent(categories[0]).back().player_name == "A name");
  CHECK(split(scores.format(), '\n').size() == 1 + 50 + 40 + 1);
}

TEST_CASE("the personal best is the earliest of the best games that scored") {
  Scores scores;
  const Category marathon = fake_score("marathon", 0, 0).category;
  scores.add(fake_score("marathon", 0, 0));
  scores.add(fake_score("sprint", 1, 900));
  CHECK(scores.best(marathon) == nullptr);
  scores.add(fake_score("marathon", 2, 100));
  scores.add(fake_score("marathon", 3, 500));
  scores.add(fake_score("marathon", 4, 500));
  REQUIRE(scores.best(marathon) != nullptr);
  CHECK(scores.best(marathon)->replay_name == "3.replay");
  CHECK(scores.best(marathon, "3.replay")->replay_name == "4.replay");
}

TEST_CASE("before a first win, the suggested opponent is one level below the weakest bot played") {
  Scores scores;
  scores.add_match(6, false, "a");
  scores.add_match(9, false, "b");
  CHECK(scores.suggested_opponent() == 5);
  scores.add_match(1, false, "c");
  CHECK(scores.suggested_opponent() == 1);
}

TEST_CASE("the suggested opponent is one level above the strongest bot beaten") {
  Scores scores;
  CHECK(scores.suggested_opponent() == 1);
  scores.add_match(4, true, "a");
  scores.add_match(4, true, "a");
  scores.add_match(9, false, "b");
  CHECK(scores.record_against_bot(4).won == 1);
  CHECK(Scores::parse(scores.format()).suggested_opponent() == 5);
  scores.add_match(10, true, "c");
  CHECK(scores.suggested_opponent() == 10);
}

TEST_CASE_FIXTURE(ScratchHome, "the files of the first release load completely") {
  write(kScores, file_contents("tests/golden/scores"));
  write(kConfig, file_contents("tests/golden/config.ini"));
  write(kUnfinished + std::string("/20261225-060000-000000-zen.replay"),
        file_contents("tests/golden/journal.replay"));
  Rig rig("resume");
  CHECK(rig.logged_errors().empty());
  CHECK(rig.store.scores.get().format() == read(kScores));
  CHECK(rig.settings().das == 120);
  CHECK(rig.settings().name == "Zoë \"Z\"");
  CHECK(rig.saved_match().total().pieces == 4);
}

TEST_CASE_FIXTURE(ScratchHome, "an unfinished game resumes in the same state, paused") {
  for (const char* game : {"marathon", "dig", "versus --opponent 6"}) {
    Rig first(game);
    first.wait(2000);
    first.tap({"a ", "c", "xd ", "s"});
    const std::string state_at_quit = result_of(first.saved_match());
    Rig title("");
    title.send("c");
    CHECK(title.shows("PAUSED"));
    title.wait(5000);
    CHECK(result_of(title.saved_match()) == state_at_quit);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "every lock is on disk before the next key") {
  Rig rig("marathon");
  for (int pieces = 1; pieces < 5; ++pieces) {
    rig.tap({"a "});
    const Replay saved = parse_replay(read(files(kUnfinished).at(0)));
    CHECK(LiveMatch(saved).match().total().pieces == pieces);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "two games at once save both scores, and neither resumes the other") {
  Rig first("marathon");
  Rig second("marathon");
  CHECK_THROWS_AS(Rig("resume"), Error);
  first.top_out();
  second.top_out();
  CHECK(ranked_games(*this) == 2);
  CHECK(files().size() == 6);
}

TEST_CASE_FIXTURE(ScratchHome, "a game killed while being saved is saved once") {
  Rig("marathon").top_out();
  const std::string replay = files(kReplays).at(0);
  write(kUnfinished + ("/" + std::string(file_name(replay))), read(replay));
  CHECK(Rig("resume").shows("GAME OVER"));
  CHECK(ranked_games(*this) == 1);
  CHECK(files(kUnfinished).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "a damaged score line is reported once and preserved") {
  Rig("marathon").top_out();
  write(kScores, read(kScores) + "game 2026 marath\x01\n");
  Rig rig("marathon");
  rig.top_out();
  CHECK(rig.logged_errors() ==
        std::vector{path(kScores) + ":3: this line is damaged, so it is ignored"});
  CHECK(contains(read(kScores), "game 2026 marath\x01\n"));
  CHECK(ranked_games(*this) == 2);
  CHECK(Rig("").logged_errors().empty());
}

TEST_CASE_FIXTURE(ScratchHome, "files from a newer version are left alone") {
  const std::string journal = kUnfinished + std::string("/20990101-000000-000000-zen.replay");
  write(kScores, "blocks scores 2\nanything\n");
  write(journal, "blocks replay 99\n");
  write(".local/state/blocks/choice", "blocks choice 2\n");
  Rig rig("");
  rig.tap({"c", kRightKey, kLeftKey, "\r"});
  rig.top_out();
  rig.send("\t");
  CHECK(rig.shows("FIRST SCORE"));
  CHECK(rig.logged_errors().size() == 2);
  CHECK(read(kScores) == "blocks scores 2\nanything\n");
  CHECK(read(journal) == "blocks replay 99\n");
  CHECK(read(".local/state/blocks/choice") == "blocks choice 2\n");
}

TEST_CASE_FIXTURE(ScratchHome, "with no usable HOME there is one message, and play goes on") {
  SUBCASE("unset") { unsetenv("HOME"); }
  SUBCASE("not a folder") { setenv("HOME", "/dev/null/home", 1); }
  Rig rig("marathon");
  rig.send("m");
  rig.top_out();
  rig.send("\t");
  CHECK(rig.shows("FIRST SCORE"));
  CHECK(rig.logged_errors().size() == 1);
}

TEST_CASE_FIXTURE(ScratchHome, "on a full disk there is one message, and old data survives") {
  Rig("marathon").top_out();
  Rig("marathon").send(" ");
  const std::vector<std::string> before = files();
  const std::string scores = read(kScores);
  rlimit original_limit{};
  getrlimit(RLIMIT_FSIZE, &original_limit);
  const rlimit full{10, original_limit.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  std::size_t messages = 0;
  {
    Rig rig("resume");
    rig.send("p");
    rig.top_out();
    messages = rig.logged_errors().size();
  }
  setrlimit(RLIMIT_FSIZE, &original_limit);
  CHECK(messages == 1);
  CHECK(files() == before);
  CHECK(read(kScores) == scores);
  CHECK(Rig("resume").saved_match().total().pieces == 1);
}

TEST_CASE_FIXTURE(ScratchHome, "XDG folders are used, and a relative one is ignored") {
  setenv("XDG_DATA_HOME", path("data").c_str(), 1);
  setenv("XDG_CONFIG_HOME", "relative", 1);
  Rig rig("marathon --sound on");
  rig.send("m");
  rig.top_out();
  CHECK(files("data/blocks").size() == 4);
  CHECK(files(".config").size() == 1);
  CHECK(files().size() == 6);
}

TEST_CASE_FIXTURE(ScratchHome, "programs that save at the same moment lose no score") {
  Store store(Folders::from_environment());
  const pid_t child = fork();
  for (int i = 0; i < 20; ++i) {
    store.scores.add(fake_score("marathon", child == 0 ? i : 100 + i, 1), [] {});
    store.io_queue.run_all();
  }
  if (child == 0) _exit(0);
  waitpid(child, nullptr, 0);
  CHECK(Scores::parse(file_contents(path(kScores))).recent(category_of(make_setup({}))).size() ==
        40);
}

TEST_CASE_FIXTURE(ScratchHome, "a read-only file is not replaced") {
  write("file", "mine");
  chmod(path("file").c_str(), 0444);
  // Root may write to any file, so under root the test takes the real user id of "nobody".
  const bool root = getuid() == 0;
  if (root) REQUIRE(setreuid(65534, 0) == 0);
  CHECK_THROWS_AS(replace_file(path("file"), "new"), FileError);
  if (root) REQUIRE(setreuid(0, 0) == 0);
  CHECK(read("file") == "mine");
}

TEST_CASE_FIXTURE(ScratchHome, "a game with no key press does not displace a real game") {
  Rig("marathon").tap({"a ", "d "});
  for (int i = 0; i < 12; ++i) Rig("sprint").wait(100);
  CHECK(Rig("resume").shows("marathon"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a finished game that cannot be saved does not block an unfinished one") {
  Rig("zen").send(" ");
  write(kScores, "blocks scores 2\n");
  Rig("marathon").top_out();
  CHECK(Rig("resume").shows("PAUSED"));
  CHECK(files(kUnfinished).size() == 2);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "temporary files left by a killed game are deleted once they are old") {
  write("old.1.blocks-draft", "");
  write("new.2.blocks-draft", "");
  const std::array<timeval, 2> long_ago{};
  utimes(path("old.1.blocks-draft").c_str(), long_ago.data());
  replace_file(path("file"), "");
  CHECK(files() == std::vector<std::string>{"file", "new.2.blocks-draft"});
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a folder locked by another copy blocks no screen and loses no score") {
  Descriptor lock = lock_folder_of(path(kScores));
  Rig rig("marathon");
  rig.top_out();
  rig.send("\t");
  CHECK(rig.shows("FIRST SCORE"));
  rig.send("r, ");
  CHECK(rig.large_number("SCORE") != "0");
  CHECK(read(kScores).empty());
  SUBCASE("the lock is released") {
    lock = Descriptor();
    rig.wait(100);
    CHECK(ranked_games(*this) == 1);
    CHECK(rig.logged_errors().empty());
  }
  SUBCASE("the lock is never released") {
    const Descriptor config_lock = lock_folder_of(path(kConfig));
    rig.send("mmmmmm");
    rig.wait(2100);
    CHECK(rig.logged_errors().size() == 1);
    CHECK(rig.store.io_queue.deadline() == kNever);
    // The finished game's journal stays, so that its score can be saved later.
    CHECK(files(kUnfinished).size() == 2);
  }
}

}  // namespace
}  // namespace blocks
