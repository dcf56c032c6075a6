// Tests the sparring bot's play, and how its strength is chosen and recorded.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "profile/sparring_record.hpp"
#include "search/sparring.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

Fields sparring_fields(const std::string& strength, std::string_view rules = "guideline") {
  return {{"mode", "versus"},
          {"rules", std::string(rules)},
          {"seed", "7"},
          {"rounds", "9"},
          {"player", "4"},
          {"opponent", "match"},
          {"opponent-strength", strength}};
}

// The game lasted a minute, and is a match if it has an attack.
GameRecord minute_of_play(int pieces, std::optional<int> attack, const char* rules = "guideline") {
  GameRecord game;
  game.score.category.rules = &rules_named(rules);
  game.score.time = 60'000;
  game.score.pieces = pieces;
  if (attack) game.match = MatchRecord{.attack = *attack};
  return game;
}

TEST_CASE("the sparring bot plays at the pace and attack that it is given") {
  for (const char* text : {"1.15 22", "1.56 42", "1.5 12"}) {
    INFO(text);
    const Strength strength = Strength::parse(text);
    LiveMatch live(make_setup(sparring_fields(text)));
    live.run_headless(400);
    const Stats stats = live.match().total(1);
    CHECK(1000.0 * stats.pieces / stats.time ==
          doctest::Approx(strength.pieces_a_second()).epsilon(0.03));
    CHECK(60'000.0 * stats.attack / stats.time ==
          doctest::Approx(strength.attack_a_minute()).epsilon(0.15));
  }
}

TEST_CASE("the sparring bot plays under every rule set, and its replays keep its strength") {
  for (const Rules& rules : all_rule_sets()) {
    for (const char* text : {"0.2 0.1", "1.15 22", "6 100"}) {
      INFO(rules.name, " ", text);
      LiveMatch live(make_setup(sparring_fields(text, rules.name)));
      live.run_headless(15);
      CHECK(live.match().total(1).pieces > 0);
      const std::string saved = format_replay(live.replay_with_result());
      CHECK(saved.starts_with("blocks replay 3\n"));
      const Replay replay = parse_replay(saved);
      CHECK(replay.setup.players[1].strength == Strength::parse(text));
      CHECK(Playback(replay).verify() == "");
    }
  }
}

TEST_CASE("the sparring bot sometimes hesitates and misdrops, and a stronger one misdrops less") {
  constexpr int kPieces = 2000;
  const auto count = [](const char* strength, auto is_counted) {
    Random random(1);
    int counted = 0;
    for (int i = 0; i < kPieces; ++i) {
      if (is_counted(sparring_skill(Strength::parse(strength), {}, random))) ++counted;
    }
    return counted;
  };
  const auto misdrops = [](const Skill& skill) { return skill.misdrops; };
  CHECK(count("0.2 0.1", misdrops) > count("1.14 22", misdrops));
  CHECK(count("1.14 22", misdrops) > count("2.66 120", misdrops));
  CHECK(count("2.66 120", misdrops) > 0);
  const int hesitations =
      count("1.14 22", [](const Skill& skill) { return skill.reaction_time > 800; });
  CHECK(hesitations > kPieces / 20);
  CHECK(hesitations < kPieces / 8);
}

TEST_CASE("a slip misses the last tap or adds one, and never loses the hold") {
  using enum Action;
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    const Keys keys = with_slip({Hold, Clockwise, HardDrop}, random);
    CHECK((keys == Keys{Hold, HardDrop} || keys == Keys{Hold, Clockwise, Left, HardDrop} ||
           keys == Keys{Hold, Clockwise, Right, HardDrop}));
    CHECK(with_slip({Hold, HardDrop}, random).size() == 3);
  }
}

TEST_CASE("a strength that cannot be used is refused with its cause") {
  CHECK(Strength::parse(" 1.5\t22 ").format() == "1.50 22.0");
  CHECK_THROWS_WITH(make_setup(sparring_fields("1.15")),
                    "opponent-strength: give a pace and an attack, such as 1.15 22");
  CHECK_THROWS_WITH(make_setup(sparring_fields("0 22")),
                    "opponent-strength: '0' is not a number from 0.20 to 6.00");
  CHECK_THROWS_WITH(make_setup(sparring_fields("1 2.25")),
                    "opponent-strength: '2.25' is not a number from 0.1 to 300.0");
  CHECK_THROWS_WITH(make_setup({{"mode", "versus"}, {"opponent-strength", "1 20"}}),
                    "opponent-strength: only the opponent 'match' has a strength");
  CHECK_THROWS_WITH(make_setup({{"mode", "versus"}, {"opponent", "3,Match"}}),
                    "opponent: 'match' must be the only opponent");
}

TEST_CASE("a player's strength is the median of the latest matches") {
  const Rules& rules = rules_named("league");
  std::vector<GameRecord> history;
  CHECK(recent_strength(history, rules).basis == PlayerStrength::Basis::Nothing);

  history.push_back(minute_of_play(120, std::nullopt));
  CHECK(recent_strength(history, rules).basis == PlayerStrength::Basis::Pace);
  CHECK(recent_strength(history, rules).strength.format() == "1.50 38.1");

  history.insert(history.end(), 20, minute_of_play(30, 5));
  history.insert(history.end(), 7, minute_of_play(69, 22));
  history.push_back(minute_of_play(300, 250));
  history.insert(history.end(), 10, minute_of_play(12, 0));
  history.insert(history.end(), 10, minute_of_play(40, 3, "nes"));
  CHECK(recent_strength(history, rules).strength.format() == "1.15 22.0");
  CHECK(recent_strength(history, rules_named("nes")).strength.format() == "0.67 3.0");
}

TEST_CASE("a win makes the sparring bot stronger and a loss weaker, once for each match") {
  const Strength player = Strength::parse("1 20");
  SparringRecord record;
  CHECK(record.opponent_for(player) == player);
  record.add_match(true, "a");
  record.add_match(true, "a");
  CHECK(record.opponent_for(player).format() == "1.10 24.0");
  CHECK(record.format() == "blocks sparring 1\nrecord 1 0 1200 a\n");
  record.add_match(false, "b");
  CHECK(record.percent_above_player() == 2);

  for (int i = 0; i < 100; ++i) record.add_match(false, std::to_string(i));
  CHECK(record.opponent_for(player).format() == "0.49 2.0");
  CHECK(SparringRecord::parse(record.format()).format() == record.format());
  CHECK(SparringRecord::parse("record 1 1 0 a\n").opponent_for(player) == player);
  CHECK_THROWS_AS(SparringRecord::parse("blocks sparring 2\n"), TooNew);
}

}  // namespace
}  // namespace blocks
