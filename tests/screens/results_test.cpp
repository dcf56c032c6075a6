// Tests that the results fit each way in which a game can end.
#include <doctest/doctest.h>

#include "tests/support/rig.hpp"
#include "view/findings.hpp"
#include "view/result_summary.hpp"

namespace blocks {
namespace {

void resume_and_top_out(Rig& rig) {
  rig.send("p");
  rig.wait(2000);
  rig.top_out();
}

void check_shows(const Rig& rig, std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) CHECK_MESSAGE(rig.shows(text), text);
}

void check_hides(const Rig& rig, std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) CHECK_FALSE_MESSAGE(rig.shows(text), text);
}

TEST_CASE_FIXTURE(ScratchHome, "a tiny first game gets a tip, and the lesson in one key") {
  Rig rig("marathon");
  rig.top_out();
  check_shows(rig, {"0 lines", "Fill a whole row", "Press L"});
  check_hides(rig, {"BEST", "SPLITS", "PPS", ".replay", "seed"});
  CHECK(rig.asleep());
  rig.tap({"\t", kEscapeKey, "l"});
  CHECK(rig.shows("First lesson"));
}

TEST_CASE_FIXTURE(ScratchHome, "a player who starts at a high level is not offered the lesson") {
  Rig rig("marathon --level 18");
  rig.top_out();
  check_shows(rig, {"0 lines"});
  check_hides(rig, {"lesson", "Fill a whole row"});
}

TEST_CASE_FIXTURE(ScratchHome, "the name of whoever knocked you out stays on one line") {
  Rig rig("versus --seed 1 --opponent 10,10");
  for (int second = 0; second < 100 && !rig.shows("OUT"); ++second) rig.wait(1000);
  CHECK(rig.shows("   knocked out by   "));
}

TEST_CASE_FIXTURE(ScratchHome, "a tiny later game gets the coach's advice, and is no new best") {
  write(
      kScores,
      "blocks scores 1\nversus 3 5 5 b\ngame 2026-01-01T00:00:00Z marathon modern 0 7 1 9 2 a A\n");
  Rig rig("marathon");
  rig.top_out();
  check_hides(rig, {"BEST", "lesson", "Fill a whole row"});
  CHECK(rig.shows("Piece "));
  CHECK(rig.asleep());
}

TEST_CASE_FIXTURE(ScratchHome, "a game in play is called a new best only after a few lines") {
  write(kScores, "blocks scores 1\ngame 2026-01-01T00:00:00Z marathon modern 0 7 1 9 2 a Ann\n");
  SUBCASE("no lines") {
    Rig rig("marathon");
    rig.tap({" "});
    check_shows(rig, {"best 7"});
    check_hides(rig, {"NEW BEST"});
  }
  SUBCASE("several lines") {
    save_bot_opening(*this, "marathon", 40);
    CHECK(Rig("resume").shows("NEW BEST"));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a sprint that tops out shows its lines, and no time to beat") {
  SUBCASE("with no lines") {
    Rig rig("sprint");
    rig.wait(Match::kCountdown);
    rig.top_out();
    CHECK(rig.shows("0 of 40 lines"));
  }
  SUBCASE("before the first split") {
    save_bot_opening(*this, "sprint", 20);
    Rig rig("resume");
    resume_and_top_out(rig);
    check_shows(rig, {"PIECES PER SECOND", "finesse faults"});
    check_hides(rig, {"SPLITS", "unranked", "to beat"});
    const std::string screen = rig.screen();
    CHECK(contains(screen, std::to_string(rig.saved_match().total().lines) + " of 40 lines"));
  }
}

TEST_CASE_FIXTURE(ScratchHome, "only a score that beats an earlier score is a new best") {
  SUBCASE("a first game") {
    save_bot_opening(*this, "marathon", 40);
    Rig rig("resume");
    resume_and_top_out(rig);
    check_shows(rig, {"FIRST SCORE", "the score to beat", "level", "SPLITS"});
    check_hides(rig, {"NEW BEST", "finesse faults", ".replay", "seed"});
    CHECK(rig.asleep());
  }
  SUBCASE("a better game") {
    write(kScores, "blocks scores 1\ngame 2020-12-14T00:00:00Z marathon modern 0 7 1 9 2 a Ann\n");
    save_bot_opening(*this, "marathon", 40);
    Rig rig("resume");
    resume_and_top_out(rig);
    CHECK_FALSE(rig.asleep());
    rig.wait(3000);
    check_shows(rig, {"NEW BEST", "more than on 14 December"});
  }
}

TEST_CASE_FIXTURE(ScratchHome, "after a loss, the next opponent is one level down") {
  const auto lose = [](Rig& rig) {
    rig.wait(Match::kCountdown);
    for (int i = 0; i < 30 && !rig.shows(" WINS"); ++i) rig.tap({" "});
    rig.wait(1000);
    REQUIRE(rig.shows("rematch"));
  };
  Rig rig("versus --opponent 6 --rounds 1 --seed 1");
  lose(rig);
  CHECK(rig.shows("n try bot 5"));
  rig.tap({"n"});
  CHECK(rig.shows("BOT 5 ○"));

  Rig lowest("versus --opponent 1 --rounds 1 --seed 1");
  lose(lowest);
  CHECK_FALSE(lowest.shows("try bot"));
}

TEST_CASE_FIXTURE(ScratchHome, "after a win, the next opponent is one level up") {
  LiveMatch bots(make_setup(
      {{"mode", "versus"}, {"seed", "1"}, {"rounds", "1"}, {"player", "10"}, {"opponent", "1"}}));
  bots.run_headless(1000);
  REQUIRE(bots.match().wins(0) == 1);
  Replay replay = bots.replay();
  replay.setup.players.front() = {};
  replay.setup.seed_chosen = false;
  write(kUnfinished + std::string("/20260101-000000-000000-versus.replay"),
        JournalWriter().take_new_text(replay));
  Rig rig("resume");
  rig.wait(3000);
  CHECK(rig.shows("n try bot 2"));
  rig.tap({"n"});
  CHECK(rig.shows("BOT 2 ○"));
}

TEST_CASE_FIXTURE(ScratchHome, "a finished game that is resumed is not compared with itself") {
  LiveMatch bot(make_setup({{"mode", "sprint"}, {"lines", "4"}, {"seed", "1"}, {"player", "8"}}));
  bot.run_headless(100);
  Replay replay = bot.replay();
  replay.setup.players.front() = {};
  write(kUnfinished + std::string("/20260101-000000-000000-sprint.replay"),
        JournalWriter().take_new_text(replay));
  Rig rig("resume");
  rig.wait(3000);
  CHECK(rig.shows("retry"));
  CHECK(rig.logged_errors().empty());
}

TEST_CASE("each mode's results lead with its own figures") {
  const auto labels = [](const std::string& mode) {
    Fields fields = {{"mode", mode}, {"seed", "1"}, {"player", "8"}};
    if (row_named(modes(), mode).ranking == Ranking::Time) fields["lines"] = "1";
    LiveMatch bot(make_setup(fields));
    bot.run_headless(20);
    std::string text;
    for (const TextRow& row : leading_figures(bot.match())) text += row.first + "|";
    return text;
  };
  CHECK(labels("marathon") == "lines|level|time|pieces/s (PPS)|");
  CHECK(labels("sprint") == "pieces/s (PPS)|keys per piece|finesse faults|pieces|");
  CHECK(labels("ultra") == "score per piece|lines|pieces/s (PPS)|finesse faults|");
  CHECK(labels("dig") == "pieces|pieces per line|pieces/s (PPS)|finesse faults|");
  CHECK(labels("rise") == "time|lines|level|pieces/s (PPS)|");
  CHECK(labels("zen") == "lines|pieces|time|pieces/s (PPS)|");
}

TEST_CASE("the coach's panel wraps advice, and leaves out a finding that would be cut") {
  const Theme theme(Display{}, Settings(), rule_sets().front());
  const TextRow finding = stat_row("T to column 1 took 3 extra keys. Use z x spc", "1.2 s");
  Canvas canvas({40, kCoachPanelHeight});
  draw_coach_panel(canvas, theme, Rect::of(canvas.size()), {finding, finding});
  CHECK(canvas.line(1) == "│ T to column 1 took 3 extra     1.2 s │");
  CHECK(contains(canvas.line(2), "keys. Use z x spc"));
  CHECK_FALSE(contains(canvas.line(3), "column"));
}

}  // namespace
}  // namespace blocks
