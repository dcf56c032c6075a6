// Tests the story of a game: the figures of its rounds, and its timeline.
#include "coach/story.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "base/files.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

TEST_CASE("an attack is divided among the clear and its bonuses") {
  const Rules& league = rules_named("league");
  const auto split = [&](const Clear& clear) {
    return split_attack(league, clear, 0, attack_of(league, clear));
  };
  CHECK(split({.lines = 4}) == AttackBySource{4, 0, 0, 0, 0, 0});
  CHECK(split({.lines = 2, .spin = Spin::Full, .back_to_back = true, .combo = 1}) ==
        AttackBySource{0, 4, 1, 1, 0, 0});
  CHECK(split({.lines = 2, .perfect = true}) == AttackBySource{0, 0, 0, 0, 5, 1});

  const Clear surge{.lines = 3, .broken_back_to_backs = 6};
  CHECK(split(surge) == AttackBySource{0, 0, 6, 0, 0, 2});
  // An imported game may have had no surges, or a larger bonus for back-to-backs.
  CHECK(split_attack(league, surge, 0, 2) == AttackBySource{0, 0, 0, 0, 0, 2});
  CHECK(split_attack(league, {.lines = 4, .back_to_back = true}, 0, 7) ==
        AttackBySource{4, 0, 3, 0, 0, 0});
}

TEST_CASE("a timeline of any length keeps its totals and its peak in their places") {
  for (const Ms length : {1000, 60'000, kMaxGameTime}) {
    Timeline timeline;
    timeline.add(length / 10, {.stack_height = 5, .attack = 4});
    timeline.add(length / 2, {.stack_height = 19, .garbage = 8});
    timeline.add(length / 2 + 1, {.stack_height = 7});
    timeline.add(length, {.stack_height = 2, .attack = 1});

    const std::vector<Timeline::Span> spans = timeline.resampled(40);
    Timeline::Span total;
    for (const Timeline::Span& span : spans) total.merge(span);
    CHECK(total.attack == 5);
    CHECK(total.garbage == 8);
    CHECK(spans[timeline.index_of(length / 2, 40)].stack_height == 19);
    CHECK(spans[0].stack_height == 0);
    CHECK(spans[10].stack_height == 5);
    CHECK(spans[30].stack_height == 7);
  }
}

TEST_CASE("a story counts the rows dug and the stack's greatest height") {
  LiveMatch live(make_setup({{"mode", "versus"}, {"player-handicap", "1"}, {"queue", "I"}}));
  live.advance_to(100);
  const auto& floor = live.match().game().engine().board().back();
  const auto hole = std::find(floor.begin(), floor.end(), kEmpty) - floor.begin();
  for (const Action key : {Clockwise, LeftWall}) live.press(0, key, Stroke::Press);
  for (int x = 0; x < hole; ++x) live.press(0, Right, Stroke::Press);
  live.press(0, HardDrop, Stroke::Press);

  const Replay replay = live.replay_with_result();
  const RoundFigures figures = Story(replay).finish().total(0);
  CHECK(figures.rows_dug == 1);
  CHECK(figures.max_height == 3);
}

TEST_CASE("the rounds of a story add up to the match") {
  const Replay replay = random_game({{"mode", "versus"}, {"rounds", "2"}}, 3, 2000);
  const Replay golden =
      parse_replay(*read_file("tests/golden/guideline2-versus.replay", kMaxReplayBytes));
  for (const Replay* game : {&replay, &golden}) {
    Story story(*game);
    const Match& match = story.finish().match();
    CHECK(std::ssize(story.rounds()) == match.round() + 1);
    CHECK(count_of(story.rounds(), &RoundStory::result, RoundStory::Result::Won) == match.wins(0));
    for (int side = 0; side < 2; ++side) {
      const RoundFigures total = story.total(side);
      CHECK(total.stats.pieces == match.total(side).pieces);
      CHECK(std::reduce(total.attack_from.begin(), total.attack_from.end()) ==
            match.total(side).attack);
    }
  }
}

}  // namespace
}  // namespace blocks
