// Tests that files from earlier and later releases are handled correctly.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "game/setup.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

TEST_CASE("rules are found by name and version, and every version so far is there") {
  for (const Rules& current : all_rule_sets()) {
    for (int version = 1; version <= current.version; ++version) {
      const Rules* found = find_rules(current.name, version);
      REQUIRE(found != nullptr);
      CHECK(found->version == version);
      CHECK(&current_version_of(*found) == &current);
    }
    CHECK(find_rules(current.name, current.version + 1) == nullptr);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a resumed game keeps its old rules but shares the score table") {
  write(kScores, "blocks scores 1\ngame 2026-01-01T00:00:00Z marathon modern 0 9000 1 9 2 a Ann\n");
  write(kUnfinished + std::string("/20261225-060000-000000-marathon.replay"),
        "blocks replay 1\nmode marathon\nrules modern 1\nseed 1\njournal\n5:drop\n");
  Rig rig("resume");
  rig.send("p");
  rig.top_out();
  rig.send("\t");
  CHECK(rig.shows("RANK 2"));
  CHECK(contains(read(files(kReplays).at(0)), "rules modern 1\n"));
  rig.send("r ");
  CHECK(rig.saved_match().setup().rules == &rules_named("modern"));
}

TEST_CASE("the action numbers in a game's hash never change") {
  const std::array released = {Left,     Right,    LeftWall, RightWall, Clockwise, Counterclockwise,
                               HalfTurn, SoftDrop, Floor};
  for (int number = 0; number < std::ssize(released); ++number) {
    Game game(make_setup({}));
    game.advance_to(7);
    game.apply(released[number], Stroke::Unknown);
    CHECK(game.hash() == Random((7 * 11 + number) * 3 + 2).next());
  }
  CHECK(static_cast<int>(HardDrop) == 9);
  CHECK(static_cast<int>(Hold) == 10);
}

TEST_CASE_FIXTURE(ScratchHome, "a score of an unknown mode or rule set is kept as it is") {
  const std::string later =
      "game 2027-01-01T00:00:00Z cheese guideline 0 5 1 9 2 a.replay Ann\n"
      "game 2027-01-01T00:00:00Z sprint future 40 5 1 9 2 b.replay  Two  Spaces\n";
  write(kScores, "blocks scores 1\n" + later);
  Rig rig("marathon");
  rig.top_out();
  CHECK(rig.logged_errors().empty());
  CHECK(read(kScores).starts_with("blocks scores 1\n" + later + "game "));
  CHECK(Scores::parse(later).replays_in_use() == std::vector<std::string>{"a.replay", "b.replay"});
}

TEST_CASE("a replay carries names as they were typed, in the lowest version that holds them") {
  const Fields named = {
      {"mode", "versus"}, {"player-name", "Zoë McQueen #1"}, {"opponent-name", "END"}};
  const std::string text = format_replay(random_game(named, 1, 30));
  CHECK(text.starts_with("blocks replay 2\n"));
  const Replay replay = parse_replay(text);
  CHECK(replay.setup.name_of(0) == "Zoë McQueen #1");
  CHECK(replay.setup.name_of(1) == "END");
  CHECK(Playback(replay).verify() == "");
  CHECK(format_replay(random_game({}, 1, 30)).starts_with("blocks replay 1\n"));
  CHECK_THROWS_AS(parse_replay(text + "player-name a\x1b[2J\n"), Error);
}

TEST_CASE("a replay may be written in any letter case") {
  std::string text = file_contents("tests/golden/guideline-versus.replay");
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  CHECK(Playback(parse_replay(text)).verify() == "");
}

TEST_CASE_FIXTURE(ScratchHome, "old replays of every readable version are pruned") {
  for (int i = 0; i < 70; ++i) {
    write(kReplays + ("/20200101-000000-" + std::to_string(100'000 + i) + "-zen.replay"),
          "blocks replay " + std::to_string(1 + i % kReplayVersion) + "\n");
  }
  Rig("sprint").top_out();
  CHECK(files(kReplays).size() == Archive::kMaxRecentReplays);
}

}  // namespace
}  // namespace blocks
