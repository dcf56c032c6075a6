// Tests that the bot plays correctly. The benchmarks measure how strong it is.
#include <doctest/doctest.h>

#include "coach/moves.hpp"
#include "formats/playback.hpp"
#include "search/bot.hpp"
#include "search/surface.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

TEST_CASE("the bot plays every mode under every rule set, and its replays verify") {
  for (const Rules& rules : all_rule_sets()) {
    for (const Mode& mode : modes()) {
      INFO(rules.name, " ", mode.name);
      LiveMatch live(make_setup({{"mode", std::string(mode.name)},
                                 {"rules", std::string(rules.name)},
                                 {"player", "8"},
                                 {"seed", "3"}}));
      live.run_headless(40);
      CHECK(live.match().game().ending() != Ending::ToppedOut);
      CHECK(live.match().total().lines >= 5);
      CHECK(live.match().total().finesse_faults == 0);
      CHECK(Playback(live.replay_with_result()).verify() == "");
    }
  }
}

TEST_CASE("the bot keeps up at every speed") {
  for (const std::string level : {"9", "12", "15", "19"}) {
    LiveMatch live(make_setup({{"rules", "guideline"}, {"level", level}, {"player", "8"}}));
    live.run_headless(100);
    CHECK_MESSAGE(live.match().total().lines >= 32, level);
  }
}

TEST_CASE("every move that the bot plans is made, at any speed") {
  for (const char* rules : {"guideline", "retro", "arcade"}) {
    for (const char* level : {"1", "9", "12", "13", "15", "18", "19"}) {
      INFO(rules, " at ", level);
      Match match(
          make_setup({{"mode", "dig"}, {"lines", "100"}, {"rules", rules}, {"level", level}}));
      Bot bot(match, 0, skill_at(6));
      while (!match.over() && match.total().pieces < 60) {
        const int pieces = match.total().pieces;
        match.advance_to(bot.due());
        // No piece locks before the bot drops it.
        REQUIRE(match.total().pieces == pieces);
        for (const Input& input : bot.act(match)) match.apply(input);
        if (match.total().pieces == pieces) continue;
        const Locked lock = *match.game().events().latest<Locked>().data;
        REQUIRE(cells(*match.setup().rules, lock.piece) ==
                cells(*match.setup().rules, bot.plan()->placement.piece));
        REQUIRE(lock.placed.clear.spin == bot.plan()->placement.spin);
      }
      CHECK(match.total().pieces >= 15);
    }
  }
}

TEST_CASE("the expert finds a T-spin triple slot, and takes a perfect clear") {
  const Rules& rules = rules_named("guideline");
  const auto slot_in = [&](const BoardRows& rows) {
    return find_upright_slot(WalledGrid(Grid(rules, parse_board(rules, rows.notation()))));
  };
  CHECK(slot_in({"##........", "#.........", "#.########", "#..#######", "#.########"}) ==
        TSlot{{{1, 19}, {1, 20}, {2, 20}, {1, 21}}});
  CHECK(!slot_in({"#.........", "#.........", "#.########", "#..#######", "#.########"}));
  CHECK(!slot_in({"##........", "#..#......", "#.########", "#..#######", "#.########"}));
  LiveMatch live(make_setup({{"mode", "ultra"}, {"player", "10"}, {"queue", "OJJOOSZ"}}));
  live.run_headless(5);
  CHECK(live.match().total().perfect_clears == 1);
}

TEST_CASE("the bot plays the same game with or without background thinking") {
  const Setup setup = make_setup({{"mode", "versus"}, {"player", "7"}, {"opponent", "5"}});
  LiveMatch headless(setup);
  headless.advance_to(20'000);
  LiveMatch sliced(setup);
  Random random(1);
  while (sliced.match().time() < 20'000) {
    for (int slices = random.below(6); slices > 0; --slices) sliced.think();
    sliced.advance_to(std::min(sliced.match().time() + random.below(50), 20'000));
  }
  CHECK(sliced.replay().inputs.size() > 100);
  CHECK(sliced.replay().inputs == headless.replay().inputs);
}

TEST_CASE("the bot cannot see past the previews") {
  const auto first_keys = [](const std::string& queue) {
    LiveMatch live(make_setup({{"mode", "ultra"}, {"player", "10"}, {"queue", queue}}));
    live.run_headless(1);
    return live.replay().inputs;
  };
  CHECK(first_keys("SZLJOTIIII") == first_keys("SZLJOTSSSS"));
}

TEST_CASE("the planner holds for a piece that fits, and spins it in") {
  const Game game(make_setup(
      {{"mode", "ultra"}, {"queue", "STOOOO"}, {"board", "####....../###...####/####.#####"}}));
  const Move move = Planner(position_of(game), {1, 1}).finish().best();
  CHECK(move.hold);
  Engine engine = game.engine();
  const Clear clear = play(engine, keys_for(engine, move).value_or(Keys{})).placed.clear;
  CHECK(clear.lines == 2);
  CHECK(clear.spin == Spin::Full);
}

// The well is ready for a single, and a back-to-back run has charged a surge of 8 rows.
int lines_cleared_with_charge(std::string_view rules, int incoming) {
  Position position = position_of(engine_with(rules, "I", {"######....", "#######.##"}));
  position.can_hold = false;
  position.strategy = Strategy::Duel;
  position.chain = {.difficult = true, .back_to_backs = 8};
  position.stack.incoming = incoming;
  return lines_cleared(position, Planner(position, {1, 1}).finish().best());
}

TEST_CASE("under league the planner keeps its charge, and cashes it against incoming garbage") {
  CHECK(lines_cleared_with_charge("league", 0) == 0);
  CHECK(lines_cleared_with_charge("league", 14) == 1);
}

TEST_CASE("under league the planner spins an S in to add to its charge") {
  Position position = position_of(engine_with("league", "S", {"###..####.", "##..######"}));
  position.can_hold = false;
  position.strategy = Strategy::Duel;
  position.chain = {.difficult = true, .back_to_backs = 8};
  const Move move = Planner(position, {1, 1}).finish().best();
  CHECK(move.placement.spin == Spin::Mini);
  CHECK(lines_cleared(position, move) == 1);
}

TEST_CASE("analysis lists every placement, the best first") {
  const Game game(make_setup(
      {{"rules", "guideline"}, {"queue", "I"}, {"board", tower("#########.", 4).notation()}}));
  const std::vector<Candidate> candidates = rank_placements(game);
  REQUIRE(candidates.size() == 17);
  CHECK(candidates.front().keys == Keys{Clockwise, RightWall, HardDrop});
  CHECK(candidates.front().value > candidates.back().value);
}

}  // namespace
}  // namespace blocks
