// Tests the review and the hints on games whose moves are scripted.
#include <doctest/doctest.h>

#include "coach/moves.hpp"
#include "coach/review.hpp"
#include "live/live_match.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/styles.hpp"

namespace blocks {
namespace {

// The keys that move a piece before its hard drop, and the time to wait before the first key.
struct Step {
  Keys keys;
  Ms wait = 200;
};

std::vector<Finding> findings_of_kind(const Replay& replay, Finding::Kind kind) {
  std::vector<Finding> findings = Review(replay).finish().findings();
  std::erase_if(findings, [&](const Finding& finding) { return finding.kind != kind; });
  return findings;
}

// Plays a sprint with the given queue, one step for each piece, and returns its replay.
Replay scripted_sprint(const std::string& queue, const std::vector<Step>& steps) {
  LiveMatch live(make_setup({{"mode", "sprint"}, {"queue", queue}}));
  live.advance_to(0);
  for (const Step& step : steps) {
    live.advance_to(live.match().time() + step.wait);
    for (const Action key : step.keys) {
      live.press(0, key, Stroke::Press);
      live.advance_to(live.match().time() + 50);
    }
    live.press(0, HardDrop, Stroke::Press);
  }
  return live.replay_with_result();
}

TEST_CASE("good play in any style gets no stack finding") {
  for (const PlayStyle style : {PlayStyle::Quads, PlayStyle::Spins, PlayStyle::Digging})
    CHECK(findings_of_kind(play_in_style(style, 1, Blunder::None).replay, Finding::Kind::Stack)
              .empty());
  // In order, the seeds give a TKI, two DT cannons whose overhang is placed early and late, and the
  // openers mountainous, stickspin and hachispin.
  for (const int seed : {0, 1, 133, 657708222, 657708225, 657708232}) {
    CAPTURE(seed);
    CHECK(findings_of_kind(play_in_style(PlayStyle::Opener, seed, Blunder::None).replay,
                           Finding::Kind::Stack)
              .empty());
  }
}

TEST_CASE("a hole is reported with its cost and with better moves that can be played") {
  std::vector<Step> steps = {{{LeftWall}}, {{Left, Left}}, {{}}, {{Right, Right}}};
  steps.insert(steps.end(), 4, {{LeftWall}});
  const std::vector<Finding> findings =
      findings_of_kind(scripted_sprint("OOOIOOOOOO", steps), Finding::Kind::Stack);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].reason ==
        "Piece 4: misdrop. The I belonged one column to the right. It covered 6 holes, and they "
        "were still there 4 pieces later");
  CHECK(findings[0].cost == "2 rows");
  CHECK(findings[0].better_moves.size() == 4);
  Engine engine = findings[0].engine;
  for (const Move& move : findings[0].better_moves) CHECK(play_move(engine, move));
}

TEST_CASE("a blunder in an otherwise good game is the first finding") {
  const StyledGame game = play_in_style(PlayStyle::Digging, 1, Blunder::One);
  const std::vector<Finding> findings = Review(game.replay).finish().findings();
  REQUIRE_FALSE(findings.empty());
  CHECK(findings[0].piece_number == game.blunder_piece);
}

TEST_CASE("finesse faults are grouped by drop position, with the most frequent first") {
  const Keys taps = {Left, Left, Left, Left};
  const std::vector<Finding> findings = findings_of_kind(
      scripted_sprint("OOO",
                      {{{Right, Left, Right, Left, Right, Left, Right, Left}}, {taps}, {taps}}),
      Finding::Kind::Finesse);
  REQUIRE(findings.size() == 2);
  CHECK(findings[0].reason == "O to column 1 took 3 extra keys, 2 times");
  CHECK(findings[0].keys == Keys{LeftWall, HardDrop});
  CHECK(findings[1].reason == "O to column 5 took 8 extra keys");
}

TEST_CASE("a wait is a pause only if it is much longer than the player's median wait") {
  std::vector<Step> steps = {
      {{LeftWall}}, {{Left, Left}}, {{}, 2200}, {{Right, Right}}, {{RightWall}}};
  const std::vector<Finding> findings =
      findings_of_kind(scripted_sprint("OOOOO", steps), Finding::Kind::Pause);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].reason == "Piece 3: a pause of 2.2 s on the O");
  CHECK(findings[0].cost == "2.0 s");
  for (Step& step : steps) step.wait = 2200;
  CHECK(findings_of_kind(scripted_sprint("OOOOO", steps), Finding::Kind::Pause).empty());
}

TEST_CASE("in versus, the wait before a round's first piece is no pause") {
  const auto pauses = [](const std::string& inputs) {
    const Replay replay = parse_replay(
        "blocks replay 1\nmode versus\nrules guideline 1\nseed 1\njournal\n" + inputs + "\n");
    Review review(replay);
    return count_of(review.finish().findings(), &Finding::kind, Finding::Kind::Pause);
  };
  CHECK(pauses("4000:drop 200:drop 200:drop 200:drop 200:drop") == 0);
  CHECK(pauses("200:drop 4000:drop 200:drop 200:drop 200:drop") == 1);
}

TEST_CASE("a review of any game names only pieces that were played") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Replay replay =
        random_game({{"mode", std::string(modes()[seed % modes().size()].name)},
                     {"rules", std::string(all_rule_sets()[seed % all_rule_sets().size()].name)}},
                    seed, 150);
    const int pieces = LiveMatch(replay).match().total().pieces;
    Review review(replay);
    for (const Finding& finding : review.finish().findings()) {
      CHECK(finding.piece_number >= 1);
      CHECK(finding.piece_number <= pieces);
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a hint leaves the player's well open, and says so") {
  Rig rig("sprint --seed 1 --queue LOIT --board " + tower("#########.", 3).notation());
  rig.wait(1300);
  rig.send("h");
  CHECK(rig.shows("keeps the well open"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the finesse trainer outlines the target of the piece that it undoes") {
  Rig rig("zen --trainer on --queue OO");
  CHECK_FALSE(rig.shows("▏"));
  rig.tap({"a", "d", "a", " "});
  CHECK(rig.shows("▏"));
}

TEST_CASE_FIXTURE(ScratchHome, "the results screen, the review screen and the command agree") {
  Rig rig("marathon --seed 1");
  rig.top_out();
  rig.resize({80, 44});
  rig.tap({"\t"});
  const std::string reason = "Piece 2: the ";
  CHECK(rig.shows(reason));
  CHECK(rig.shows(files(kReplays).at(0).substr(files(kReplays).at(0).rfind('/') + 1)));
  CHECK(contains(run("./blocks review last --json").out,
                 R"({"piece": 2, "kind": "stack", "reason": ")" + reason));
  rig.tap({"v"});
  for (int i = 0; i < 10 && !rig.shows(reason); ++i) rig.tap({kRightKey});
  rig.tap({kEnterKey});
  for (const std::string_view text : {"PLAYED", "BETTER", "NEXT", "KEYS"}) CHECK(rig.shows(text));
  const int piece = std::stoi(rig.words_after("▸"));
  rig.resize({30, 13});
  CHECK(rig.shows("Piece " + std::to_string(piece)));
  rig.send("t");
  CHECK(rig.saved_match().total().pieces == piece - 1);
}

TEST_CASE_FIXTURE(ScratchHome, "analyze finds the piece from hold that empties the well") {
  for (const std::string pieces : {"--queue S --hold I", "--queue SI"}) {
    for (const char* seed : {"1", "2", "3"}) {
      const std::string command =
          "./blocks analyze --board XXXXXX____ " + pieces + " --seed " + seed;
      CAPTURE(command);
      CHECK(
          run(command).out.starts_with("S has 17 placements, and I has 17 after a hold. The best:"
                                       "\n\n1. hold right_wall drop  (I from hold, value "));
      const std::string json = run(command + " --json").out;
      const std::size_t with_hold = json.find(
          R"("hold_placements": [{"cells": [[6, 0], [7, 0], [8, 0], [9, 0]], "keys": ["hold", )");
      CHECK(with_hold != std::string::npos);
      CHECK(json.find(R"("hold")") > with_hold);
    }
  }
}

TEST_CASE_FIXTURE(ScratchHome, "analyze offers no hold that is unknown, useless or not allowed") {
  for (const std::string flags : {"--queue S", "--queue SS", "--queue SI --rules classic"}) {
    CHECK_FALSE(contains(run("./blocks analyze " + flags).out, "hold"));
    CHECK(contains(run("./blocks analyze --json " + flags).out, R"("hold_placements": [])"));
  }
}

}  // namespace
}  // namespace blocks
