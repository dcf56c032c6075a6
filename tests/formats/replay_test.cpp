// Tests for the replay format, journals, playback and the golden replays.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "game/setup.hpp"
#include "live/player.hpp"
#include "store/archive.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

const std::string kHeader = "blocks replay 1\nmode marathon\nrules modern 1\nseed 1\n";

std::string replay_error(const std::string& text) {
  try {
    parse_replay(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("the golden replays of every rule set and mode still give their results") {
  for (const Rules& current : all_rule_sets()) {
    if (current.game->buttons) continue;
    for (int version = 1; version <= current.version; ++version) {
      for (const Mode& mode : modes()) {
        const std::string suffix = version == 1 ? "" : std::to_string(version);
        const std::string path =
            joined({"tests/golden/", current.name, suffix, "-", mode.name, ".replay"}, "");
        INFO(path);
        const Replay replay = load_replay(path);
        CHECK(replay.setup.rules == find_rules(current.name, version));
        CHECK(replay.setup.mode == &mode);
        CHECK(Playback(replay).verify() == "");
        CHECK(format_replay(replay) == file_contents(path));
      }
    }
  }
}

// The program wrote this replay from a made-up TETR.IO match of two rounds.
TEST_CASE("the golden imported replay, which has every kind of step, still gives its result") {
  const std::string text = file_contents("tests/golden/imported.replay");
  for (const char* step :
       {"deal=", "rise=", "start", "move=", "lock=", "incoming=", "stop=", "hold"})
    CHECK_MESSAGE(contains(text, step), step);
  const Replay replay = parse_replay(text);
  Playback playback(replay);
  CHECK(playback.verify() == "");
  CHECK(playback.match().wins(1) == 1);
  CHECK(playback.match().wins(0) == 1);
  CHECK(format_replay(replay) == text);
}

TEST_CASE("a replay under version 1 rules can still keep a piece from locking for a minute") {
  const Replay replay = load_replay("tests/golden/hovering.replay");
  Playback playback(replay);
  CHECK(playback.verify() == "");
  CHECK(playback.match().time() > 60'000);
  CHECK(playback.match().total().pieces == 0);
}

TEST_CASE("the golden replay of four sides, with changes of targeting, still gives its result") {
  const std::string path = "tests/golden/four-sides.replay";
  const Replay replay = load_replay(path);
  CHECK(format_replay(replay) == file_contents(path));
  Playback playback(replay);
  CHECK(playback.verify() == "");
  const Match& match = playback.match();
  CHECK(match.targeting(0) == Targeting::FinishOff);
  CHECK(match.targeting(1) == Targeting::Spread);
  CHECK(match.targeting(2) == Targeting::HitBack);
  CHECK(std::array{match.place(0), match.place(1), match.place(2), match.place(3)} ==
        std::array{1, 3, 2, 4});
  CHECK(match.knockouts(0) == 3);
}

TEST_CASE("a replay is unchanged after it is formatted and parsed") {
  for (int seed = 0; seed < 20; ++seed) {
    const Replay replay = random_game({{"mode", "versus"},
                                       {"opponent", seed % 2 == 0 ? "human" : "2"},
                                       {"queue", "TTI"},
                                       {
                                           "board",
                                           "T.........",
                                       },
                                       {"level", "9"}},
                                      seed, 300);
    const Replay parsed = parse_replay(format_replay(replay));
    CHECK(parsed.inputs == replay.inputs);
    CHECK(fields_of(parsed.setup) == fields_of(replay.setup));
    CHECK(Playback(parsed).verify() == "");
  }
}

TEST_CASE("any change to a replay fails its verification") {
  const Replay original = random_game({}, 3, 60);
  const auto differs = [&](auto change) {
    Replay replay = original;
    change(replay);
    return !Playback(replay).verify().empty();
  };
  CHECK_FALSE(differs([](Replay&) {}));
  CHECK(differs([](Replay& r) { ++r.setup.seed; }));
  CHECK(differs([](Replay& r) { r.inputs.erase(r.inputs.begin() + 5); }));
  CHECK(differs([](Replay& r) { r.inputs.pop_back(); }));
  CHECK(differs([](Replay& r) { r.duration += 1; }));
  CHECK(differs([](Replay& r) { r.result[r.result.find("score ") + 6] ^= 1; }));

  Replay finished = random_game({}, 3, 2000);
  finished.inputs.push_back({finished.duration, 0, Left});
  CHECK(Playback(finished).verify() ==
        "the replay has inputs or time that could not have been played");
}

TEST_CASE("a bad replay is refused with its cause") {
  CHECK(replay_error("") == "it is not a blocks replay");
  CHECK(replay_error("blocks replay 99\n") == "it comes from a newer version of blocks");
  CHECK(replay_error(kHeader + "rules modern 99\nend x\n") ==
        "its rules come from a newer version of blocks");
  CHECK(replay_error(kHeader + "5:left\n") == "it is incomplete: its 'end' line is missing");
  CHECK(replay_error(kHeader + "5:sideways\n") == "line 5: '5:sideways' is not an input");
  CHECK(replay_error(kHeader + "5/left\nend x\n") ==
        "it is a solo game, but has inputs for a second player");
  CHECK(replay_error(kHeader + "end x\n5:left\n") ==
        "line 6: there are inputs after the 'end' line");
  CHECK(replay_error(kHeader + "360000000:left 1:left\n") ==
        "line 5: the game is longer than 100 hours");
  CHECK(replay_error(kHeader + "keep 1\n") == "line 5: '1' is not a whole number from 0 to 0");
  CHECK(replay_error("blocks replay 1\nend x\n") == "its 'mode' line is missing");
  CHECK(contains(replay_error(kHeader + "level 99\nend x\n"), "level: '99'"));
}

TEST_CASE("a journal cut at any byte reads as the game up to its last whole line") {
  LiveMatch live(make_setup({{"mode", "zen"}}));
  JournalWriter writer;
  std::string text = writer.take_new_text(live.replay());
  Random random(4);
  std::vector<std::pair<std::size_t, std::string>> saved = {{text.size(), result_of(live.match())}};
  for (int i = 0; i < 40; ++i) {
    live.advance_to(live.match().time() + random.below(900));
    live.press(0, random_action(random), Stroke::Press);
    if (i % 9 == 8) live.undo();
    if (i == 20) live.mark_assisted();
    writer.on_rewind(live.replay().inputs.size());
    text += writer.take_new_text(i % 5 == 0 ? live.replay_with_result() : live.replay());
    saved.emplace_back(text.size(), result_of(live.match()));
  }
  for (std::size_t size = saved.front().first; size <= text.size(); ++size) {
    const Replay replay = parse_replay(text.substr(0, size));
    REQUIRE(Playback(replay).verify() == "");
  }
  for (const auto& [size, result] : saved)
    CHECK(result_of(LiveMatch(parse_replay(text.substr(0, size))).match()) == result);
  CHECK(parse_replay(text).assisted);
}

TEST_CASE("seeking back and forth, by time or by piece, comes to the same game") {
  const Replay replay = random_game({{"mode", "versus"}, {"opponent", "3"}}, 5, 500);
  Playback seeking(replay);
  Random random(1);
  for (int i = 0; i < 30; ++i) {
    Playback from_start(replay);
    if (i % 2 == 0) {
      const Ms time = random.below(replay.duration);
      seeking.seek(time);
      from_start.seek(time);
      CHECK(seeking.match().time() == time);
    } else {
      const int pieces = random.below(15);
      seeking.seek_piece(pieces);
      from_start.seek_piece(pieces);
      CHECK(seeking.match().total().pieces == pieces);
    }
    CHECK(result_of(seeking.match()) == result_of(from_start.match()));
    CHECK(result_of(LiveMatch(seeking.replay_so_far()).match()) == result_of(from_start.match()));
  }
}

TEST_CASE("playback has no events between the end of a game and a stray later input") {
  Replay replay = random_game({}, 3, 2000);
  replay.inputs.push_back({replay.duration += 60'000, 0, Left});
  Playback playback(replay);
  playback.seek(replay.duration - 1);
  CHECK(playback.next_event_time() == replay.duration);
}

// The early inputs are corrupted after the checkpoints are saved, so a seek gives the right result
// only if it starts from a checkpoint.
TEST_CASE("a seek or an undo re-runs only what follows the last checkpoint") {
  const auto live = std::make_unique<LiveMatch>(make_setup({{"mode", "zen"}}));
  live->set_player(
      0, std::make_unique<BotPlayer>(Bot(
             live->match(), 0,
             {.limits = {2, 2}, .attack_percent = 0, .reaction_time = 200, .key_interval = 70})));
  live->run_headless(1500);
  const Replay original = live->replay();
  Replay corrupted = original;
  Checkpoints checkpoints;
  Playback seeking(corrupted, &checkpoints);
  seeking.seek(original.duration);
  for (Input& input : std::span(corrupted.inputs).first(original.inputs.size() / 2))
    input.action = HardDrop;
  Playback reference(original);
  for (const int pieces : {1499, 1200, 1450}) {
    seeking.seek_piece(pieces);
    reference.seek_piece(pieces);
    CHECK(result_of(seeking.match()) == result_of(reference.match()));
    seeking.seek(seeking.match().time() - 5000);
    reference.seek(reference.match().time() - 5000);
    CHECK(result_of(seeking.match()) == result_of(reference.match()));
  }
  for (int i = 0; i < 400; ++i) live->undo();
  reference.seek_piece(1100);
  CHECK(result_of(live->match()) == result_of(reference.match()));
  live->set_player(0, nullptr);
  for (int i = 0; i < 1100; ++i) live->press(0, i % 2 == 0 ? Left : Right, Stroke::Press);
  for (int i = 0; i < 2; ++i) live->press(0, HardDrop, Stroke::Press);
  live->undo();
  CHECK(Playback(live->replay_with_result()).verify() == "");
}

}  // namespace
}  // namespace blocks
