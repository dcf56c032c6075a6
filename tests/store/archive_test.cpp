// The game removes or overwrites only what it can prove is its own and spare.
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

std::string numbered(const char* folder, int number, const std::string& end = "-zen.replay") {
  return folder + ("/20200101-000000-" + std::to_string(100'000 + number) + end);
}

void set_date(const std::string& path, std::time_t seconds_from_now) {
  std::array<timeval, 2> when{};
  when[0].tv_sec = when[1].tv_sec = std::time(nullptr) + seconds_from_now;
  utimes(path.c_str(), when.data());
}

void write_games(const Scratch& scratch, int count, std::time_t first_date) {
  for (int i = 0; i < count; ++i) {
    scratch.write(numbered(Scratch::kReplays, i), kZenGame);
    set_date(scratch.path(numbered(Scratch::kReplays, i)), first_date + i);
  }
}

TEST_CASE_FIXTURE(Scratch, "old replays go, but none that is ranked, renamed, protected or newer") {
  std::vector<std::string> kept;
  for (const char* end : {"-zen-PB.replay", "-zen.PB.replay", "-zen (1).replay", "-best.replay",
                          "-sprint.replay", "0-zen.replay", "-zen.replay.replay"}) {
    kept.push_back(numbered(kReplays, 900, end));
    write(kept.back(), kZenGame);
    set_date(path(kept.back()), -9000);
  }
  write_games(*this, 70, -1000);
  for (int i = 0; i < 4; ++i) kept.push_back(numbered(kReplays, i));
  write(kScores, "game 2026-01-01T00:00:00Z marathon modern 0 9 1 9 2 " +
                     std::string(file_name(numbered(kReplays, 0))) + " Ann\n");
  write(numbered(kReplays, 1), "blocks replay 99\n");
  write(numbered(kReplays, 2), "my notes\n");
  chmod(path(numbered(kReplays, 3)).c_str(), 0444);
  Rig("sprint").top_out();
  CHECK(files(kReplays).size() == Archive::kRecent + kept.size());
  for (const std::string& name : kept) CHECK_MESSAGE(!read(name).empty(), name);
  CHECK(read(numbered(kReplays, 4)).empty());
}

TEST_CASE_FIXTURE(Scratch, "a score still finds its replay after the name has been added to") {
  Rig("marathon").top_out();
  const std::string name = path(files(kReplays).at(0));
  rename(name.c_str(), (name.substr(0, name.size() - 7) + "-PB.replay").c_str());
  Rig rig("");
  REQUIRE(rig.select("Scores"));
  rig.tap({kEnterKey, kEnterKey});
  CHECK((rig.shows("take over") && rig.notices().empty()));
}

TEST_CASE_FIXTURE(Scratch, "after the clock has gone back, a new game is kept and is the last") {
  write_games(*this, 60, 86'400);
  write(kReplays + std::string("/mine.replay"), kZenGame);
  set_date(path(kReplays + std::string("/mine.replay")), 99'999);
  const Archive archive(Folders::from_environment());
  CHECK(archive.last() == path(numbered(kReplays, 59)));
  Rig("sprint").top_out();
  CHECK(archive.last().ends_with("-sprint.replay"));
  CHECK((read(numbered(kReplays, 10)).empty() && !read(numbered(kReplays, 11)).empty()));

  Rig("dig").tap({"", "", "", "", "", "", "", " "});
  set_date(path(files(kUnfinished).at(0)), 86'400);
  Rig("rise").send(" ");
  CHECK(archive.last().ends_with("-rise.replay"));
  CHECK(Rig("resume").saved_match().setup().mode->name == "rise");
}

TEST_CASE_FIXTURE(Scratch, "games with no key push out no replay and no unfinished game") {
  write_games(*this, Archive::kRecent - 1, -1000);
  for (std::size_t i = 0; i < Archive::kUnfinished; ++i) Rig("marathon").send(" ");
  const std::vector<std::string> unfinished = files(kUnfinished);
  for (int i = 0; i < 52; ++i)
    Rig(i % 2 == 0 ? "marathon --level 20" : "versus").wait(i < 4 ? 4000 : 0);
  Rig("sprint").top_out();
  CHECK(files(kUnfinished) == unfinished);
  CHECK(files(kReplays).size() == Archive::kRecent + 1);
  CHECK_FALSE(read(numbered(kReplays, 0)).empty());
}

TEST_CASE_FIXTURE(Scratch, "the eleventh unfinished game makes the oldest a replay, and says so") {
  for (std::size_t i = 0; i < Archive::kUnfinished; ++i) Rig("marathon").send(" ");
  Rig rig("marathon");
  rig.send(" p");
  REQUIRE(rig.select("Title"));
  rig.send(kEnterKey);
  CHECK((rig.shows("the oldest unfinished game is now this replay") && rig.shows("quit")));
  rig.wait(7000);
  CHECK_FALSE(rig.shows("oldest"));
  CHECK(rig.store.archive.last() == path(files(kUnfinished).back()));
  CHECK((files(kReplays).size() == 1 && files(kUnfinished).size() == Archive::kUnfinished));
}

TEST_CASE_FIXTURE(Scratch, "a journal that a power cut emptied is no game") {
  Rig("marathon").top_out();
  for (const std::string& left : {std::string(), std::string(20'000, '\0'), kZenGame.substr(0, 9),
                                  kZenGame.substr(0, 22), kZenGame.substr(0, 49)}) {
    write(numbered(kUnfinished, 0), left);
    CHECK(run("./blocks verify last").status == 0);
    CHECK_FALSE(Rig("").shows("Continue"));
  }
  Rig("marathon").top_out();
  CHECK(files(kUnfinished).empty());
}

TEST_CASE_FIXTURE(Scratch, "a damaged journal is reported once, and kept out of the way") {
  write(numbered(kUnfinished, 0), kZenGame + "5:dr\x01p\n");
  Rig rig("");
  rig.send("c");
  CHECK((rig.shows(".damaged") && !rig.shows("Continue")));
  CHECK(files() == std::vector{numbered(kUnfinished, 0) + ".damaged"});
}

TEST_CASE_FIXTURE(Scratch, "a journal that a full disk cut short loses neither result") {
  Rig("marathon --seed 1").top_out();
  const std::string filed = files(kReplays).at(0);
  const std::string whole = read(filed);
  const auto best = [&] {
    return Rig("").store.scores.get().top(category_of(parse_replay(whole).setup));
  };
  const std::int64_t first = best().at(0).score;
  write(kUnfinished + ("/" + std::string(file_name(filed))),
        whole.substr(0, whole.find("0:drop")) + "journal\n0:drop\n");
  SUBCASE("the replay was filed, so it stands") {
    CHECK(Rig("resume").shows("GAME OVER"));
    CHECK(read(filed) == whole);
  }
  SUBCASE("it was not, so a higher score replaces the first") {
    unlink(path(filed).c_str());
    Rig rig("resume");
    rig.tap({"p", ", ", ". ", ", ", ". ", ", ", ". "});
    rig.top_out();
    REQUIRE(best().size() == 1);
    CHECK(best().at(0).score > first);
  }
}

TEST_CASE_FIXTURE(Scratch, "no file is written past the size at which it would be refused") {
  const std::string config = std::string((1 << 20) - 3, '#') + "\n";
  const std::string scores = std::string((16 << 20) - 30, '#') + "\n";
  write(kConfig, config);
  write(kScores, scores);
  Rig rig("marathon");
  rig.send("m");
  rig.top_out();
  REQUIRE(rig.notices().size() == 2);
  for (const std::string& notice : rig.notices()) CHECK(contains(notice, "would pass the limit"));
  CHECK((read(kConfig) == config && read(kScores) == scores));
}

TEST_CASE_FIXTURE(Scratch, "an export replaces only an earlier export") {
  write("a.replay", kZenGame);
  for (const std::string& mine :
       {kZenGame, std::string("notes\n"), std::string("{\"version\": 2, }\n")}) {
    write("b.replay", mine);
    const Ran ran = run("./blocks export \"$HOME\"/*.replay");
    CHECK((ran.status == 1 && contains(ran.errors, "will not export over")));
    CHECK(read("b.replay") == mine);
  }
  for (int i = 0; i < 2; ++i)
    CHECK(run(R"(./blocks export "$HOME/a.replay" "$HOME/cast")").status == 0);
}

TEST_CASE_FIXTURE(Scratch, "an export that is interrupted leaves no draft") {
  write("long",
        "blocks replay 1\nmode versus\nrules guideline 1\nseed 1\nopponent "
        "human\njournal\n@99000000\n");
  for (const int number : {SIGINT, SIGTERM}) {
    Pty pty(R"(./blocks export "$HOME/long" "$HOME/cast")");
    REQUIRE(pty.until([&] { return files().size() == 2; }));
    pty.signal(number);
    CHECK(pty.finish() == -number);
    CHECK(files().size() == 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "a replay that does not verify is shown and exported with a warning") {
  write("game", kZenGame + "end time 5 pieces 1 lines 0 score 9999 hash 0\n");
  CHECK(Rig("replay " + path("game")).shows("does not verify"));
  const Ran ran = run(R"(./blocks export "$HOME/game" -)");
  CHECK((ran.status == 0 && contains(ran.errors, "does not verify")));
}

TEST_CASE_FIXTURE(Scratch, "each missing replay gets its message, every time") {
  write(kScores,
        "game 2026-01-01T00:00:00Z marathon modern 0 9 1 9 2 first.replay Ann\n"
        "game 2026-01-01T00:00:00Z marathon modern 0 8 1 9 2 second.replay Bob\n");
  Rig rig("");
  REQUIRE(rig.select("Scores"));
  rig.send(kEnterKey);
  for (const std::string_view name : {"first.replay", "second.replay", "first.replay"}) {
    rig.tap({kEnterKey, kDownKey});
    CHECK((rig.shows(name) && rig.shows("esc back")));
  }
}

TEST_CASE_FIXTURE(Scratch, "a notice leaves the keys of the results on show") {
  write(kConfig, "nonsense\n");
  Rig rig("marathon");
  rig.top_out();
  CHECK((rig.shows("nonsense") && rig.shows("r retry")));
}

TEST_CASE_FIXTURE(Scratch, "a game that is taken over counts as keyless until it is played on") {
  write("game", kZenGame + "@100\n");
  Rig("marathon").send(" ");
  for (int i = 0; i < 12; ++i) Rig("replay " + path("game")).tap({"9", "t", kEnterKey});
  CHECK((files(kUnfinished).size() == 1 && files(kReplays).size() == 1));
  Rig("replay " + path("game")).tap({"9", "t", kEnterKey, "a"});
  CHECK(files(kUnfinished).size() == 2);
}

}  // namespace
}  // namespace blocks
