// The game deletes or overwrites a file only if it can prove that it wrote the file and no longer
// needs it.
#include <doctest/doctest.h>

#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>

#include "base/files.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

const std::string kZenGame = "blocks replay 1\nmode zen\nrules modern 1\nseed 1\njournal\n5:drop\n";

// Returns a path in `folder` with a generated name, which `number` makes unique.
std::string game_path(const char* folder, int number, const std::string& end = "-zen.replay") {
  return folder + ("/20200101-000000-" + std::to_string(100'000 + number) + end);
}

void set_date(const std::string& path, std::time_t seconds_from_now) {
  std::array<timeval, 2> when{};
  when[0].tv_sec = when[1].tv_sec = std::time(nullptr) + seconds_from_now;
  utimes(path.c_str(), when.data());
}

void write_games(const ScratchHome& scratch, int count, std::time_t first_date) {
  for (int i = 0; i < count; ++i) {
    scratch.write(game_path(ScratchHome::kReplays, i), kZenGame);
    set_date(scratch.path(game_path(ScratchHome::kReplays, i)), first_date + i);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "old replays are pruned, unless they are ranked, renamed, protected or newer") {
  std::vector<std::string> kept;
  for (const char* end : {"-zen-PB.replay", "-zen.PB.replay", "-zen (1).replay", "-best.replay",
                          "-sprint.replay", "0-zen.replay", "-zen.replay.replay"}) {
    kept.push_back(game_path(kReplays, 900, end));
    write(kept.back(), kZenGame);
    set_date(path(kept.back()), -9000);
  }
  write_games(*this, 70, -1000);
  for (int i = 0; i < 4; ++i) kept.push_back(game_path(kReplays, i));
  write(kScores, "game 2026-01-01T00:00:00Z marathon modern 0 9 1 9 2 " +
                     std::string(file_name(game_path(kReplays, 0))) + " Ann\n");
  write(game_path(kReplays, 1), "blocks replay 99\n");
  write(game_path(kReplays, 2), "my notes\n");
  chmod(path(game_path(kReplays, 3)).c_str(), 0444);
  Rig("sprint").top_out();
  CHECK(files(kReplays).size() == Archive::kMaxRecentReplays + kept.size());
  for (const std::string& name : kept) CHECK_MESSAGE(!read(name).empty(), name);
  CHECK(read(game_path(kReplays, 4)).empty());
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a score still finds its replay after a suffix was added to the name") {
  Rig("marathon").top_out();
  const std::string name = path(files(kReplays).at(0));
  rename(name.c_str(), (name.substr(0, name.size() - 7) + "-PB.replay").c_str());
  Rig rig("");
  REQUIRE(rig.select("Records"));
  rig.tap({kEnterKey, kEnterKey});
  CHECK(rig.shows("take over"));
  CHECK(rig.logged_errors().empty());
}

TEST_CASE_FIXTURE(ScratchHome,
                  "after the clock is set back, a new game survives and is the last game") {
  write_games(*this, 60, 86'400);
  write(kReplays + std::string("/mine.replay"), kZenGame);
  set_date(path(kReplays + std::string("/mine.replay")), 99'999);
  const Archive archive(Folders::from_environment());
  CHECK(archive.last_game_path() == path(game_path(kReplays, 59)));
  Rig("sprint").top_out();
  CHECK(archive.last_game_path().ends_with("-sprint.replay"));
  CHECK(read(game_path(kReplays, 10)).empty());
  CHECK_FALSE(read(game_path(kReplays, 11)).empty());

  Rig("dig").tap({"", "", "", "", "", "", "", " "});
  set_date(path(files(kUnfinished).at(0)), 86'400);
  Rig("rise").send(" ");
  CHECK(archive.last_game_path().ends_with("-rise.replay"));
  CHECK(Rig("resume").saved_match().setup().mode->name == "rise");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "games with no key press displace no replay and no unfinished game") {
  write_games(*this, Archive::kMaxRecentReplays - 1, -1000);
  for (std::size_t i = 0; i < Archive::kMaxUnfinishedGames; ++i) Rig("marathon").send(" ");
  const std::vector<std::string> unfinished = files(kUnfinished);
  for (int i = 0; i < 52; ++i)
    Rig(i % 2 == 0 ? "marathon --level 20" : "versus").wait(i < 4 ? 4000 : 0);
  Rig("sprint").top_out();
  CHECK(files(kUnfinished) == unfinished);
  CHECK(files(kReplays).size() == Archive::kMaxRecentReplays + 1);
  CHECK_FALSE(read(game_path(kReplays, 0)).empty());
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the eleventh unfinished game makes the oldest a replay, and says so") {
  for (std::size_t i = 0; i < Archive::kMaxUnfinishedGames; ++i) Rig("marathon").send(" ");
  Rig rig("marathon");
  rig.send(" p");
  REQUIRE(rig.select("Title"));
  rig.send(kEnterKey);
  CHECK(rig.shows("too many unfinished games"));
  CHECK(rig.shows("quit"));
  rig.wait(7000);
  CHECK_FALSE(rig.shows("oldest"));
  CHECK(rig.store.archive.last_game_path() == path(files(kUnfinished).back()));
  CHECK(files(kReplays).size() == 1);
  CHECK(files(kUnfinished).size() == Archive::kMaxUnfinishedGames);
}

TEST_CASE_FIXTURE(ScratchHome, "a journal that a power cut emptied is ignored") {
  Rig("marathon").top_out();
  for (const std::string& contents :
       {std::string(), std::string(20'000, '\0'), kZenGame.substr(0, 9), kZenGame.substr(0, 22),
        kZenGame.substr(0, 49)}) {
    write(game_path(kUnfinished, 0), contents);
    CHECK(run("./blocks verify last").status == 0);
    CHECK_FALSE(Rig("").shows("Continue"));
  }
  Rig("marathon").top_out();
  CHECK(files(kUnfinished).empty());
}

TEST_CASE_FIXTURE(ScratchHome, "a damaged journal is reported once, and renamed") {
  write(game_path(kUnfinished, 0), kZenGame + "5:dr\x01p\n");
  Rig rig("");
  rig.send("c");
  CHECK(rig.shows(".damaged"));
  CHECK_FALSE(rig.shows("Continue"));
  CHECK(files() == std::vector{game_path(kUnfinished, 0) + ".damaged"});
}

TEST_CASE_FIXTURE(ScratchHome, "a journal that a full disk cut short loses neither result") {
  Rig("marathon --seed 1").top_out();
  const std::string replay_file = files(kReplays).at(0);
  const std::string replay_text = read(replay_file);
  const auto best = [&] {
    return Rig("").store.scores.get().top(category_of(parse_replay(replay_text).setup));
  };
  const std::int64_t first = best().at(0).score;
  write(kUnfinished + ("/" + std::string(file_name(replay_file))),
        replay_text.substr(0, replay_text.find("0:drop")) + "journal\n0:drop\n");
  SUBCASE("the replay was saved, so its result stands") {
    CHECK(Rig("resume").shows("GAME OVER"));
    CHECK(read(replay_file) == replay_text);
  }
  SUBCASE("the replay was not saved, so a higher score replaces the first") {
    unlink(path(replay_file).c_str());
    Rig rig("resume");
    rig.tap({"p", ", ", ". ", ", ", ". ", ", ", ". "});
    rig.top_out();
    REQUIRE(best().size() == 1);
    CHECK(best().at(0).score > first);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "no file is written past the size at which it would be refused") {
  const std::string config = std::string((1 << 20) - 3, '#') + "\n";
  const std::string scores = std::string((16 << 20) - 30, '#') + "\n";
  write(kConfig, config);
  write(kScores, scores);
  Rig rig("marathon");
  rig.send("m");
  rig.top_out();
  REQUIRE(rig.logged_errors().size() == 2);
  for (const std::string& notice : rig.logged_errors())
    CHECK(contains(notice, "would exceed the limit"));
  CHECK(read(kConfig) == config);
  CHECK(read(kScores) == scores);
}

TEST_CASE_FIXTURE(ScratchHome, "an export replaces only an earlier export") {
  write("a.replay", kZenGame);
  for (const std::string& contents :
       {kZenGame, std::string("notes\n"), std::string("{\"version\": 2, }\n")}) {
    write("b.replay", contents);
    const CommandResult ran = run("./blocks export \"$HOME\"/*.replay");
    CHECK(ran.status == 1);
    CHECK(contains(ran.errors, "export to another name"));
    CHECK(read("b.replay") == contents);
  }
  for (int i = 0; i < 2; ++i)
    CHECK(run(R"(./blocks export "$HOME/a.replay" "$HOME/cast")").status == 0);
}

TEST_CASE_FIXTURE(ScratchHome, "an export that is interrupted leaves no temporary file") {
  write("long",
        "blocks replay 1\nmode versus\nrules guideline 1\nseed 1\nopponent "
        "human\njournal\n@99000000\n");
  for (const int number : {SIGINT, SIGTERM}) {
    Pty pty(R"(./blocks export "$HOME/long" "$HOME/cast")");
    REQUIRE(pty.wait_until([&] { return files().size() == 2; }));
    pty.signal(number);
    CHECK(pty.wait_for_exit() == -number);
    CHECK(files().size() == 1);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a replay that does not verify is shown and exported with a warning") {
  write("game", kZenGame + "end time 5 pieces 1 lines 0 score 9999 hash 0\n");
  CHECK(Rig("replay " + path("game")).shows("does not verify"));
  const CommandResult ran = run(R"(./blocks export "$HOME/game" -)");
  CHECK(ran.status == 0);
  CHECK(contains(ran.errors, "does not verify"));
}

TEST_CASE_FIXTURE(ScratchHome, "each missing replay gets its message, every time") {
  write(kScores,
        "game 2026-01-01T00:00:00Z marathon modern 0 9 1 9 2 first.replay Ann\n"
        "game 2026-01-01T00:00:00Z marathon modern 0 8 1 9 2 second.replay Bob\n");
  Rig rig("");
  REQUIRE(rig.select("Records"));
  rig.send(kEnterKey);
  for (const std::string_view name : {"first.replay", "second.replay", "first.replay"}) {
    rig.tap({kEnterKey, kDownKey});
    CHECK(rig.shows(name));
    CHECK(rig.shows("esc back"));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a notice does not hide the key hints of the results screen") {
  write(kConfig, "nonsense\n");
  Rig rig("marathon");
  rig.top_out();
  CHECK(rig.shows("nonsense"));
  CHECK(rig.shows("r retry"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a game that is taken over counts as unplayed until a key is pressed") {
  write("game", kZenGame + "@100\n");
  Rig("marathon").send(" ");
  for (int i = 0; i < 12; ++i) Rig("replay " + path("game")).tap({"9", "t", kEnterKey});
  CHECK(files(kUnfinished).size() == 1);
  CHECK(files(kReplays).size() == 1);
  Rig("replay " + path("game")).tap({"9", "t", kEnterKey, "a"});
  CHECK(files(kUnfinished).size() == 2);
}

}  // namespace
}  // namespace blocks
