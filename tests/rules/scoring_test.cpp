// Tests of the scores, levels, speeds and randomisers against their published tables.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

// Plays the keys and locks the piece. Returns the points for the lock, without those for the drop.
std::int64_t points(Engine& engine, Keys keys) {
  keys.push_back(Floor);
  play(engine, keys);
  const std::int64_t before = engine.score();
  play(engine, {HardDrop});
  return engine.score() - before;
}

// Returns the points for clearing `lines` rows with an upright I, without a perfect clear.
std::int64_t plain_points(std::string_view rules, int lines, int level) {
  const int width = rules_named(rules).width;
  BoardRows rows = tower(std::string(width - 1, '#') + ".", lines);
  rows.push_back("." + std::string(width - 1, '#'));
  Engine engine = engine_with(rules, "I", rows, level);
  return points(engine, {Clockwise, RightWall});
}

// Plays a bot's game, and returns the level at each line count. Counts that the game skips get -1.
std::vector<int> levels_by_lines(const std::string& rules, int lines) {
  Setup setup =
      make_setup({{"mode", "marathon"}, {"rules", rules}, {"player", "3"}, {"seed", "2"}});
  LiveMatch live(setup);
  std::vector<int> seen(lines + 5, -1);
  const Engine& engine = live.match().game().engine();
  while (engine.lines() <= lines && !live.match().over()) {
    seen[engine.lines()] = engine.level();
    live.run_headless(engine.pieces() + 1);
  }
  REQUIRE(engine.lines() > lines);
  return seen;
}

TEST_CASE("plain clears score by each rule set's table") {
  for (int lines = 1; lines <= 4; ++lines) {
    CHECK(plain_points("guideline", lines, 1) == std::array{100, 300, 500, 800}[lines - 1]);
    CHECK(plain_points("modern", lines, 7) == 7 * std::array{100, 300, 500, 800}[lines - 1]);
    CHECK(plain_points("classic", lines, 1) == 100 * lines);
    CHECK(plain_points("retro", lines, 0) == std::array{40, 100, 300, 1200}[lines - 1]);
    CHECK(plain_points("retro", lines, 9) == 10 * std::array{40, 100, 300, 1200}[lines - 1]);
  }
  const std::array bonus = {0, 10, 10, 10, 10, 50, 50, 50, 50, 50, 150, 250, 350};
  for (int level = 1; level <= 13; ++level)
    CHECK(plain_points("arcade", 2, level) == 1000 + bonus[level - 1] + 5);
}

TEST_CASE("drops score by the row, by the drop or not at all") {
  for (const auto& [rules, expected] :
       {std::pair{"guideline", 2 + 2 * 18}, {"classic", 0}, {"retro", 0}, {"arcade", 5}}) {
    Engine engine = engine_with(rules, "O", {}, 5);
    play(engine, {SoftDrop, SoftDrop, HardDrop});
    CHECK(engine.score() == expected);
  }
}

// clang-format off
TEST_CASE("T-spins") {
  const auto spin = [](const BoardRows& rows, const Keys& keys) {
    Engine engine = engine_with("guideline", "T", rows);
    return points(engine, keys);
  };
  const Keys into_slot = {Clockwise, Floor, Clockwise};
  CHECK(spin({"####......",
              "###...###.",
              "####.####."}, into_slot) == 400);
  CHECK(spin({"####......",
              "###...###.",
              "####.#####"}, into_slot) == 800);
  CHECK(spin({"####......",
              "###...####",
              "####.#####"}, into_slot) == 1200);
  CHECK(spin({"##........",
              "#.........",
              "#.########",
              "#..#######",
              "#.########"}, {Floor, LeftWall, Clockwise}) == 1600);

  const Keys against_wall = {Floor, LeftWall, Clockwise};
  CHECK(spin({".########."}, against_wall) == 100);
  CHECK(spin({".#########"}, against_wall) == 200);

  SUBCASE("need a rotation as the last move") {
    CHECK(spin({".#########"}, {Clockwise, LeftWall}) == 100);
  }
  SUBCASE("need three corners") {
    CHECK(spin({"###...####",
                "####.####."}, into_slot) == 100);
  }
  SUBCASE("are full after the last kick, whatever the corners") {
    CHECK(spin({"##........",
                "#.........",
                "#.########",
                "#..#######",
                "#..#######"}, {Floor, LeftWall, Clockwise}) == 1200);
  }
  SUBCASE("count only under guideline scoring") {
    Engine retro = engine_with("retro", "T", {"####......",
                                           "###...####",
                                           "####.#####"});
    CHECK(play(retro, {Clockwise, Floor, Clockwise, HardDrop}).placed.clear.spin == Spin::None);
  }
}

TEST_CASE("a mini T-spin double scores 400") {
  Engine engine = engine_with("guideline", "T", {".....#....",
                                              "...#......",
                                              "..#.#.....",
                                              "#####..###",
                                              "#####.####"});
  CHECK(points(engine, {HalfTurn, RightWall, Floor, LeftWall, Counterclockwise}) == 400);
}
// clang-format on

TEST_CASE("back-to-back scores 50% more, and only a plain clear breaks it") {
  BoardRows rows = tower("#########.", 13);
  rows.emplace_back(".#########");
  Engine engine = engine_with("guideline", "IOI", rows, 1);
  CHECK(points(engine, {Clockwise, RightWall}) == 800);
  CHECK(points(engine, {LeftWall}) == 0);
  CHECK(points(engine, {Clockwise, RightWall}) == 1200);

  Chain chain;
  std::vector<bool> bonuses;
  for (Clear clear : {Clear{4}, Clear{1, Spin::Mini}, Clear{0, Spin::Full}, Clear{2, Spin::Full},
                      Clear{3}, Clear{4}}) {
    chain.extend(clear);
    bonuses.push_back(clear.back_to_back);
  }
  CHECK(bonuses == std::vector<bool>{false, true, false, true, false, false});
}

TEST_CASE("a combo adds 50 a step, and a lock that clears nothing ends it") {
  BoardRows rows = tower("########..", 8);
  rows.emplace_back(".#########");
  Engine engine = engine_with("guideline", "OOOOO", rows, 2);
  for (const int expected : {300, 350, 400}) CHECK(points(engine, {RightWall}) == 2 * expected);
  CHECK(points(engine, {LeftWall}) == 0);
  CHECK(points(engine, {RightWall}) == 2 * 300);
}

TEST_CASE("the perfect clear bonus is added to the clear's points") {
  Engine single = engine_with("guideline", "I", {"###....###"});
  CHECK(points(single, {}) == 100 + 800);
  Engine two = engine_with("guideline", "O", tower("####..####", 2));
  CHECK(points(two, {}) == 300 + 1200);
  Engine three = engine_with("guideline", "L", {"####..####", "#####.####", "#####.####"});
  CHECK(points(three, {Counterclockwise, Right}) == 500 + 1800);
  Engine four = engine_with("guideline", "I", tower("#########.", 4));
  CHECK(points(four, {Clockwise, RightWall}) == 800 + 2000);
  Engine eight = engine_with("guideline", "II", tower("#########.", 8));
  points(eight, {Clockwise, RightWall});
  CHECK(points(eight, {Clockwise, RightWall}) == 1200 + 3200 + 50);
}

TEST_CASE("a clear that raises the level scores at the old level, but earns arcade's new bonus") {
  BoardRows rows = tower("#########.", 12);
  rows.emplace_back(".#########");
  Engine retro = engine_with("retro", "III", rows);
  for (int i = 0; i < 3; ++i) CHECK(points(retro, {Clockwise, RightWall}) == 1200);
  CHECK(retro.level() == 1);
  Engine guideline = engine_with("guideline", "III", rows);
  for (const int expected : {800, 1250, 1300})
    CHECK(points(guideline, {Clockwise, RightWall}) == expected);
  Engine arcade = engine_with("arcade", "II", rows);
  for (const int expected : {2005, 2015}) CHECK(points(arcade, {Clockwise, RightWall}) == expected);
}

TEST_CASE("in a played game, the level rises at the right line counts") {
  const std::vector arcade_steps = {0, 5, 10, 15, 20, 25, 35, 45, 55, 65, 75, 85, 95};
  for (const Rules& rules : rule_sets()) {
    const std::vector<int> seen = levels_by_lines(std::string(rules.name), 100);
    for (int lines = 0; lines <= 100; ++lines) {
      const auto arcade =
          std::upper_bound(arcade_steps.begin(), arcade_steps.end(), lines) - arcade_steps.begin();
      std::ptrdiff_t expected = (rules.name == "retro" ? 0 : 1) + lines / 10;
      if (rules.name == "classic") expected = 1;
      if (rules.name == "arcade") expected = arcade;
      if (seen[lines] >= 0) CHECK_MESSAGE(seen[lines] == expected, rules.name, " at ", lines);
    }
  }
}

TEST_CASE("each rule set has the right gravity at each level") {
  for (int level = 1; level <= 18; ++level) {
    const double seconds = std::pow(0.8 - 0.007 * (level - 1), level - 1);
    CHECK(fall_period(rules_named("guideline"), level) == std::lround(seconds * 30'000));
  }
  CHECK(fall_period(rules_named("modern"), 19) == 0);
  CHECK(fall_period(rules_named("modern"), 500) == 0);
  CHECK(fall_period(rules_named("classic"), 1) == 8 * kUnitsPerFrame);
  const std::array retro = {1000, 900, 800, 700, 600, 500, 400, 300, 200, 100, 100, 100};
  const std::array arcade = {1000, 950, 900, 850, 800, 700, 600, 500, 400, 300, 100, 100};
  for (int i = 0; i < 12; ++i) {
    CHECK(fall_period(rules_named("retro"), i) == retro[i] * kUnitsPerMs);
    CHECK(fall_period(rules_named("arcade"), i + 1) == arcade[i] * kUnitsPerMs);
  }
}

TEST_CASE("gravity carries its remainder, so a period need not be whole frames") {
  // A row takes 950 ms at arcade's level 2, and 7.06 ms at guideline's level 15.
  Engine slow = engine_with("arcade", "O", {}, 2);
  for (int frame = 0; frame < 285; ++frame) slow.tick();
  CHECK(slow.piece().y == 10);
  Engine fast = engine_with("guideline", "O", {}, 15);
  fast.tick();
  CHECK(fast.piece().y == 4);
}

TEST_CASE("the randomisers deal 7-bags, no recent piece, or uniformly") {
  const auto dealt = [](std::string_view rules, std::uint64_t seed) {
    Dealer dealer(rules_named(rules).randomiser, seed, {});
    std::vector<Shape> shapes(7000);
    for (Shape& shape : shapes) shape = dealer.deal();
    return format_queue(shapes);
  };
  const auto distinct_count = [](const std::string& letters) {
    return std::set(letters.begin(), letters.end()).size();
  };
  const std::string bag = dealt("modern", 1);
  const std::string not_recent = dealt("arcade", 1);
  for (std::size_t i = 0; i < bag.size(); i += 7) REQUIRE(distinct_count(bag.substr(i, 7)) == 7);
  for (std::size_t i = 0; i + 6 < not_recent.size(); ++i)
    REQUIRE(distinct_count(not_recent.substr(i, 6)) == 6);
  CHECK(not_recent.substr(0, 70) != not_recent.substr(7, 70));
  CHECK(bag == dealt("guideline", 1));
  CHECK(bag != dealt("modern", 2));
  for (const char* rules : {"classic", "retro"}) {
    const std::string uniform = dealt(rules, 1);
    CHECK(uniform.find("SSS") != std::string::npos);
    for (const char letter : kShapeLetters)
      CHECK(std::abs(std::count(uniform.begin(), uniform.end(), letter) - 1000) < 120);
  }
}

TEST_CASE("each level takes its normal number of lines, whatever the start level") {
  const Rules& rules = rules_named("arcade");
  const std::vector<Shape> queue = parse_queue("III");
  Engine engine(rules,
                {1, 6, false, parse_board(rules, tower("#########.", 13).notation()), queue});
  engine.spawn();
  for (const int level : {6, 6, 7}) {
    play(engine, {Clockwise, RightWall, HardDrop});
    CHECK(engine.level() == level);
  }
}

}  // namespace
}  // namespace blocks
