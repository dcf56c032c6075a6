// Tests that an imported match becomes a replay that plays as its importer described it.
#include "formats/imported.hpp"

#include <doctest/doctest.h>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

// The game holds an S, and clears a garbage row by standing an I in its hole.
ImportedGame digging_game(Ending ending) {
  ImportedGame game{.queue = parse_queue("SOITJLZSOI"), .duration = 3000, .ending = ending};
  game.incoming = {{400, 3}, {1000, 2}};
  game.pieces.push_back({.keys = {{100, Hold}, {200, Left}, {1000, HardDrop}},
                         .movements = {{200, {Shape::O, 0, -1, 0}}},
                         .lock_time = 1000,
                         .locked = {Shape::O, 0, -1, 20},
                         .garbage = {9}});
  game.pieces.push_back({.lock_time = 2000,
                         .locked = {Shape::I, 1, 7, 18},
                         .lines = 1,
                         .attack = 3,
                         .sent = 1,
                         .score = 150});
  return game;
}

ImportedMatch match_of(std::vector<ImportedRound> rounds) {
  return {.source = "tetrio",
          .mode = "versus",
          .rules = "league",
          .date = "2026-05-01T10:00:00Z",
          .players = {{"Ann"}, {"B\x1b[2J\nend"}},
          .rounds = std::move(rounds)};
}

TEST_CASE("an imported game has the pieces, garbage, keys and attack that it was given") {
  ImportedMatch imported =
      match_of({{{digging_game(Ending::Stopped), digging_game(Ending::Left)}}});
  const Replay replay = parse_replay(format_replay(replay_of(imported)));
  CHECK(replay.setup.name_of(1) == "B?[2J?end");
  CHECK(replay.setup.source->date == "2026-05-01T10:00:00Z");

  Playback playback(replay);
  const Game& game = playback.match().game();
  playback.seek(500);
  CHECK(game.engine().held() == Shape::S);
  CHECK(game.engine().piece().x == -1);
  CHECK(format_queue({game.engine().previews().begin(), game.engine().previews().end()}) ==
        "ITJLZ");
  CHECK(game.incoming().rows() == 3);
  playback.seek(1000);
  CHECK(stack_rows(game.engine()) == BoardRows{"##........", "##........", "#########."});
  CHECK(game.events().latest<Locked>()->hard_drop_rows == 20);

  CHECK(playback.verify() == "");
  const Stats stats = playback.match().total();
  CHECK(stats.lines == 1);
  CHECK(stats.keys == 3);
  CHECK(stats.attack == 3);
  CHECK(stats.cancelled == 2);
  CHECK(stats.score == 150);
  CHECK(playback.match().over());
  CHECK(playback.match().wins(0) == 1);
}

TEST_CASE("a round that does not play as it was described is refused, and the others still open") {
  const ImportedRound good = {{digging_game(Ending::ToppedOut), digging_game(Ending::Stopped)}};
  ImportedRound wrong = good;
  wrong.games[1].pieces[1].lines = 2;
  ImportedMatch imported = match_of({good, wrong, {.refusal = "no reason"}, good});
  const Replay replay = replay_of(imported);
  CHECK(imported.rounds[0].refusal == "");
  CHECK(imported.rounds[1].refusal != "");

  Playback playback(replay);
  CHECK(playback.verify() == "");
  CHECK(playback.match().round() == 3);
  CHECK(playback.match().wins(1) == 2);
  CHECK(playback.match().total().pieces == 4);

  ImportedMatch all_refused = match_of({{.refusal = "no reason"}});
  CHECK_THROWS_WITH(replay_of(all_refused), "no reason");
}

TEST_CASE("a game of our own takes no imported steps") {
  Match match(make_setup({}));
  CHECK_FALSE(match.apply(parse_input("0:stop=2", 0)));
  CHECK_THROWS_AS(parse_input("0:move=0,-3,0", 0), Error);
  CHECK_THROWS_AS(parse_input("0:deal=1,2", 0), Error);
}

}  // namespace
}  // namespace blocks
