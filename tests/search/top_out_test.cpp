// Tests the cause that the coach gives for each kind of top-out, on drawn boards.
#include <doctest/doctest.h>

#include "coach/review.hpp"
#include "coach/top_out_cause.hpp"
#include "tests/search/drawn_round.hpp"

namespace blocks {
namespace {

const std::string kOnlyOs(60, 'O');

LastStretch stretch_of(const DrawnRound& round) {
  REQUIRE(round.pieces().back().ending == Ending::ToppedOut);
  return {.pieces = round.pieces(), .incoming_at_end = round.incoming(), .versus = true};
}

// Returns the cause's name and its text.
std::string cause_of(const LastStretch& stretch) {
  RescueSearch search(stretch);
  while (!search.done()) search.think();
  const TopOutCause cause = find_top_out_cause(stretch, search.rescue());
  return cause.name + ": " + cause.text;
}

std::string cause_of(const DrawnRound& round) { return cause_of(stretch_of(round)); }

TEST_CASE("a top-out is put down to a tower") {
  DrawnRound round(kOnlyOs, tower("...####...", 12));
  CHECK(cause_of(round.top_out({{4}, {6}})) ==
        "tower: You built a tower where pieces spawn, 18 rows above the low ground. There was a "
        "way out at piece 5");
}

TEST_CASE("a top-out is put down to two open wells") {
  DrawnRound round("OOOOOOOOOOOOOOIIII", tower(".########.", 14));
  CHECK(cause_of(round.top_out({{2}, {8}, {4}, {6}}))
            .starts_with("two wells: Columns 1 and 10 were both deep wells that needed an I"));
}

TEST_CASE("a top-out is put down to a long wait for an I") {
  DrawnRound round("LJOOOOOOOOOOOOOOOO", tower("#########.", 14));
  CHECK(cause_of(round.top_out({{1}, {7}, {4}}))
            .starts_with(
                "no I: You kept a well open for the last 11 pieces, and no I came to fill it"));
}

TEST_CASE("a top-out is put down to garbage that was covered and not dug") {
  DrawnRound round(kOnlyOs, {});
  CHECK(cause_of(round.raise(12, 3).top_out({{3}, {1}, {7}, {5}}))
            .starts_with("covered garbage: You left the garbage hole covered for the last 16 "
                         "pieces, and dug none of 12 rows"));
}

TEST_CASE("a top-out is put down to building on when cancelling was needed") {
  DrawnRound round("OI", tower("#########.", 12));
  CHECK(cause_of(round.receive(8, 1).top_out({{4}})) ==
        "not cancelled: With 8 rows waiting, you built on and let garbage in. A clear would have "
        "cancelled 4. There was a way out at piece 1");
}

TEST_CASE("a top-out is put down to letting in garbage that a single would have blocked") {
  DrawnRound round("OOIIII", {"########.."});
  CHECK(cause_of(round.raise(12, 1).receive(8, 1).top_out({{4}})) ==
        "not blocked: With 8 rows waiting, you built on and let garbage in. A clear would have "
        "held it off. There was a way out at piece 1");
}

TEST_CASE("a top-out is put down to more garbage than could be answered") {
  DrawnRound round(kOnlyOs, {});
  round.drop({{1}}).receive(8, 1).drop({{3}}).receive(8, 4).drop({{7}}).receive(8, 7).drop({{9}});
  LastStretch stretch = stretch_of(round);
  CHECK(cause_of(stretch) ==
        "too much garbage: 24 rows of garbage came in 2 s, and you cancelled or dug none. The "
        "coach found no way out");

  stretch.player = {.time = 60'000, .attack = 20};
  stretch.opponent = {.time = 60'000, .attack = 50};
  CHECK(
      cause_of(stretch).starts_with("outgunned: 24 rows of garbage came in 2 s, and you cancelled "
                                    "or dug none (their 50 APM to your 20)"));
}

TEST_CASE("garbage that came slowly was not too much") {
  DrawnRound round(kOnlyOs, {});
  round.receive(8, 1).drop({{3}}).receive(8, 4).drop({{7}}).receive(8, 7).drop({{9}});
  LastStretch stretch = stretch_of(round);
  for (PlayedPiece& played : stretch.pieces) played.duration = 9000;
  CHECK(cause_of(stretch).starts_with("slow digging: 16 rows of garbage came in 27 s"));
}

TEST_CASE("a top-out is put down to a misdrop") {
  DrawnRound round("OIIIIII", tower("####..####", 2));
  CHECK(cause_of(round.raise(17, 1).top_out({{6}})) ==
        "misdrop: A misdrop sealed a hole with the stack 19 rows high: the O belonged one column "
        "to the left. There was a way out at piece 1");
}

TEST_CASE("a top-out is put down to holes") {
  BoardRows rows;
  for (int i = 0; i < 7; ++i) rows.insert(rows.end(), {"#.########", "#######.##"});
  DrawnRound round(kOnlyOs, rows);
  CHECK(cause_of(round.top_out({{1}, {7}, {3}, {5}}))
            .starts_with("holes: Holes piled up until they spoiled 14 rows of your own stack"));
}

TEST_CASE("a top-out is put down to stacking without clearing") {
  DrawnRound round(kOnlyOs, tower("########..", 14));
  CHECK(cause_of(round.top_out({{1}, {7}, {3}, {5}}))
            .starts_with("no clears: You kept stacking: the last 13 pieces cleared nothing"));
}

TEST_CASE("a top-out is put down to a last piece that blocked the spawn") {
  DrawnRound round(kOnlyOs, tower("########..", 19));
  CHECK(cause_of(round.top_out({{4}})) ==
        "blocked spawn: The last O locked at the very top, with room for it elsewhere. There was a "
        "way out at piece 1");
}

TEST_CASE("a top-out is put down to pieces that fell too fast") {
  DrawnRound round(kOnlyOs, tower(".########.", 14));
  LastStretch stretch = stretch_of(round.top_out({{4}, {6}}));
  stretch.versus = false;
  for (PlayedPiece& played : stretch.pieces) played.position.tapping = {1, 1, 6, 6};
  CHECK(cause_of(stretch).starts_with("speed: Once the stack was 14 rows high"));
}

TEST_CASE("a player who stops steering is not told about a tower") {
  LastStretch stretch = stretch_of(DrawnRound(kOnlyOs, {}).top_out({{5}}));
  CHECK(cause_of(stretch) ==
        "gave up: The last 11 pieces were hard-dropped where they spawned, though there was room "
        "to play on");
  for (PlayedPiece& played : stretch.pieces) played.lock.hard_drop_rows.reset();
  CHECK(cause_of(stretch) ==
        "stopped playing: You stopped playing: the last 11 pieces fell unsteered");
}

TEST_CASE("the search for a way out ends when the next piece spawns inside the stack") {
  LastStretch stretch = stretch_of(DrawnRound(kOnlyOs, tower("########..", 19)).top_out({{4}}));
  // Under the league's rules a piece can spawn above the stack, where the planner has no move.
  Position& position = stretch.pieces[0].position;
  position.stack.grid.fill(cells(*position.rules, position.piece));
  CHECK(cause_of(stretch).ends_with("The coach found no way out"));
}

TEST_CASE("each top-out of a random game has a short cause, and a way out that can be played") {
  int top_outs = 0;
  for (const auto& rules : all_rule_sets()) {
    CAPTURE(rules.name);
    const Replay replay = random_game({{"rules", std::string(rules.name)}}, 1, 2000);
    Review review(replay);
    const bool topped_out = LiveMatch(replay).match().game().ending() == Ending::ToppedOut;
    REQUIRE(review.finish().top_outs().size() == (topped_out ? 1 : 0));
    for (const Finding& finding : review.top_outs()) {
      ++top_outs;
      CHECK(finding.reason.size() <= 150);
      Engine engine = finding.engine;
      if (!finding.better_moves.empty()) CHECK(play_move(engine, finding.better_moves[0]));
    }
  }
  CHECK(top_outs >= 5);
}

}  // namespace
}  // namespace blocks
