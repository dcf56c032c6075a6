// Tests of attack, garbage and rounds in versus.
#include <doctest/doctest.h>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

Setup versus_setup(const std::string& queue, const BoardRows& rows = {}, const char* rounds = "2") {
  return make_setup({{"mode", "versus"},
                     {"opponent", "human"},
                     {"queue", queue},
                     {"board", rows.notation()},
                     {"rounds", rounds}});
}

void press(Match& match, std::uint8_t side, const Keys& keys) {
  for (const Action key : keys) match.apply({std::max(match.time(), 0), side, key});
}

void lose_round(Match& match, std::uint8_t side) {
  match.advance_to(match.time() + match.countdown());
  press(match, side, Keys(30, HardDrop));
}

TEST_CASE("each kind of clear sends the rows that the attack table lists") {
  for (int lines = 0; lines <= 4; ++lines)
    CHECK(attack_of(rules_named("guideline"), {lines}) == std::array{0, 0, 1, 2, 4}[lines]);
  for (int lines = 0; lines <= 3; ++lines)
    CHECK(attack_of(rules_named("guideline"), {lines, Spin::Full}) == 2 * lines);
  CHECK(attack_of(rules_named("guideline"), {1, Spin::Mini}) == 0);
  CHECK(attack_of(rules_named("guideline"), {2, Spin::Mini}) == 1);
  CHECK(attack_of(rules_named("guideline"), {.lines = 4, .back_to_back = true}) == 5);
  CHECK(attack_of(rules_named("guideline"),
                  {.lines = 2, .spin = Spin::Full, .back_to_back = true}) == 5);
  CHECK(attack_of(rules_named("guideline"), {.lines = 2, .perfect = true}) == 10);
  const std::array combos = {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5};
  for (int combo = 0; combo < 15; ++combo)
    CHECK(attack_of(rules_named("guideline"), {.lines = 1, .combo = combo}) == combos[combo]);
}

TEST_CASE("an attack cancels incoming garbage first, and the remainder goes to the opponent") {
  Match match(versus_setup("IOIO", tower("#########.", 9)));
  press(match, 0, {Clockwise, RightWall, HardDrop});
  CHECK(match.game(1).incoming().rows() == 4);
  press(match, 0, {LeftWall, HardDrop, Clockwise, RightWall, HardDrop});
  CHECK(match.game(1).incoming().rows() == 9);
  press(match, 1, {Clockwise, RightWall, HardDrop});
  CHECK(match.game(1).incoming().rows() == 5);
  CHECK(match.game(0).incoming().rows() == 0);
  CHECK(match.total(1).cancelled == 4);

  Game game(versus_setup("I", tower("#########.", 5)));
  game.receive_garbage(1);
  play(game, {Clockwise, RightWall, HardDrop});
  CHECK(game.take_attacks() == std::vector{3});
  CHECK(game.take_attacks().empty());
}

TEST_CASE("garbage waits 500 ms, and then comes only at a lock") {
  Game game(versus_setup("II"));
  game.receive_garbage(2);
  game.advance_to(499);
  play(game, {LeftWall, HardDrop});
  CHECK(stack_rows(game.engine()).size() == 1);
  game.advance_to(500);
  CHECK(stack_rows(game.engine()).size() == 1);
  play(game, {RightWall, HardDrop});
  const BoardRows rows = stack_rows(game.engine());
  REQUIRE(rows.size() == 3);
  CHECK(rows[1] == rows[2]);
}

TEST_CASE("at most eight rows come in at one lock, and none at a lock that clears") {
  Game game(versus_setup("IOO", {"###....###", "#########."}));
  game.receive_garbage(11);
  game.advance_to(600);
  play(game, {HardDrop});
  CHECK(game.incoming().rows() == 11);
  play(game, {HardDrop});
  CHECK(game.incoming().rows() == 3);
  play(game, {HardDrop});
  CHECK(game.incoming().rows() == 0);
}

TEST_CASE("both sides get the same pieces, and each round has a new sequence") {
  Match match(versus_setup(""));
  const std::string first = format_queue(match.game(0).engine().previews());
  CHECK(first == format_queue(match.game(1).engine().previews()));
  lose_round(match, 0);
  match.advance_to(match.time() + Match::kRoundBreak);
  CHECK(match.round() == 1);
  CHECK(first != format_queue(match.game(0).engine().previews()));
  CHECK(format_queue(match.game(0).engine().previews()) ==
        format_queue(match.game(1).engine().previews()));
}

TEST_CASE("a match goes to the first side to win its rounds") {
  Match match(versus_setup(""));
  for (const int loser : {0, 1, 1}) {
    CHECK_FALSE(match.over());
    lose_round(match, loser);
    CHECK(match.won_round(1 - loser));
    match.advance_to(match.time() + Match::kRoundBreak);
  }
  CHECK(match.over());
  CHECK(match.wins(0) == 2);
  CHECK(match.wins(1) == 1);
  CHECK(match.total(1).pieces > match.game(1).engine().pieces());
}

TEST_CASE("a simultaneous top-out is a draw, and the match goes on") {
  Match idle(versus_setup("", {}, "1"));
  while (!idle.round_over()) idle.advance_to(idle.next_frame_time());
  Match with_keys(versus_setup("", {}, "1"));
  lose_round(with_keys, 0);
  lose_round(with_keys, 1);
  for (Match* match : {&idle, &with_keys}) {
    CHECK(match->game(0).over());
    CHECK(match->game(1).over());
    CHECK(match->wins(0) == 0);
    CHECK(match->wins(1) == 0);
    CHECK_FALSE(match->over());
    match->advance_to(match->time() + Match::kRoundBreak);
    CHECK(match->round() == 1);
  }
}

TEST_CASE("equal bots do not mirror each other") {
  LiveMatch live(make_setup({{"mode", "versus"}, {"player", "8"}, {"opponent", "8"}}));
  live.run_headless(30);
  CHECK(live.match().game(0).hash() != live.match().game(1).hash());
}

TEST_CASE("a board that neither side can start on ends the match at once") {
  CHECK(Match(versus_setup("T", tower(".#########", 22))).over());
}

TEST_CASE("an attack cancels the oldest garbage first") {
  IncomingGarbage incoming;
  incoming.add(2, 7, 0);
  incoming.add(1, 3, 100);
  incoming.cancel(2);
  CHECK(incoming.take_ready(600, 8) == std::vector{3});
}

TEST_CASE("even a match of endless draws ends at 100 hours") {
  Match match(versus_setup("", tower(".#########", 20)));
  match.advance_to(kMaxGameTime);
  CHECK(match.over());
}

}  // namespace
}  // namespace blocks
