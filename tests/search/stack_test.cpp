// Tests how the coach judges placements on drawn boards: misdrops, setups and flaws of shape.
#include <doctest/doctest.h>

#include "base/text.hpp"
#include "coach/misdrop.hpp"
#include "coach/stack_review.hpp"
#include "coach/stack_shape.hpp"
#include "tests/search/drawn_round.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

void review_round(StackReview& review, const DrawnRound& round, Ending ending) {
  for (const PlayedPiece& played : round.pieces()) {
    review.add(played);
    while (review.busy()) review.think();
  }
  review.end_round(ending);
  while (review.busy()) review.think();
}

std::vector<Finding> stack_findings(const DrawnRound& round, Ending ending = Ending::Playing) {
  StackReview review(row_named(modes(), "sprint"));
  review_round(review, round, ending);
  return review.findings();
}

std::string reason_for_first_piece(const DrawnRound& round, Ending ending = Ending::Playing) {
  for (const Finding& finding : stack_findings(round, ending)) {
    if (finding.piece_number == 1) return finding.reason;
  }
  return "";
}

// ---- Misdrops ----

const BoardRows kRoomForO = {".#..#####.", "##..#####."};

TEST_CASE("a piece one column from its place is a misdrop, and that place is the fix") {
  for (const auto& [column, side] : {std::pair{2, "right"}, std::pair{4, "left"}}) {
    DrawnRound round("OLJTSZ", kRoomForO);
    const Piece meant = round.landing({3});
    const std::vector<Finding> findings = stack_findings(round.drop({{column}}));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].misdrop);
    CHECK(findings[0].reason == std::string("Piece 1: misdrop. The O belonged one column to the ") +
                                    side + ". It covered 2 holes, and they were never cleared");
    const Rules& rules = findings[0].engine.rules();
    CHECK(cells(rules, findings[0].better_moves[0].placement.piece) == cells(rules, meant));
  }
}

TEST_CASE("a misdrop is named under every kind of rules") {
  for (const char* rules : {"guideline", "league", "nes", "modern"}) {
    CAPTURE(rules);
    const std::string row = "##.." + std::string(rules_named(rules).width - 5, '#') + ".";
    CHECK(contains(reason_for_first_piece(DrawnRound("OLJTSZ", tower(row, 2), rules).drop({{4}})),
                   "misdrop. The O belonged one column to the left"));
  }
}

TEST_CASE("a piece in the wrong rotation is a misdrop") {
  CHECK(contains(reason_for_first_piece(DrawnRound("ILJTSZ", tower("#####.####", 4)).drop({{4}})),
                 "misdrop. The I was one rotation off"));
  DrawnRound flipped("T", {"###...###.", "####.####."});
  const std::vector<NearMiss> misses = near_misses(flipped.drop({{4}}).pieces()[0]);
  CHECK(count_of(misses, &NearMiss::correction, "was the wrong way round") == 1);
}

TEST_CASE("a piece that locks one key short of a tuck has a near miss") {
  DrawnRound flat("IO", {"##........", "#.........", "#########."});
  flat.drop({{3}});
  const std::vector<NearMiss> tucks = near_misses(flat.pieces()[0]);
  CHECK(count_of(tucks, &NearMiss::correction, "belonged one column to the left") == 1);
}

TEST_CASE("pieces that are dropped without steering are not misdrops") {
  DrawnRound round("OOOOLJ", {".##..####.", "###..####."});
  CHECK(contains(reason_for_first_piece(round.drop({{5}})), "misdrop"));
  CHECK(reason_for_first_piece(round.drop({{5}, {5}, {5}})).starts_with("Piece 1: the O covered"));
}

TEST_CASE("an I laid flat on a single cell is reported") {
  // With the first queue, the search could tuck a piece under each end of the I.
  for (const char* queue : {"ILJTSZO", "IOSZTJL", "ITOZJSL"}) {
    CAPTURE(queue);
    DrawnRound round(queue, {"....#.....", "#########."});
    CHECK(contains(reason_for_first_piece(round.drop({{4}})), "covered 3 holes"));
  }
}

TEST_CASE("a piece dumped just before the goal is forgiven, but not a misdrop before a win") {
  DrawnRound round("OLJTSZ", kRoomForO);
  round.drop({{4}});
  CHECK(reason_for_first_piece(round, Ending::Goal) == "");
  CHECK(contains(reason_for_first_piece(round, Ending::Stopped), "misdrop"));
}

// ---- Setups ----

TEST_CASE("a cell that the next piece tucks into was planned") {
  DrawnRound tucked("OIJTSZL", {"#........."});
  tucked.drop({{1}}).press({Floor, LeftWall, HardDrop});
  REQUIRE(count_holes(tucked.pieces()[1].grid_after) == 0);
  CHECK(reason_for_first_piece(tucked) == "");
}

TEST_CASE("the roof of a T-spin slot is no mistake, even if the T never comes") {
  const BoardRows rows = {"##...#####", "###.######"};
  CHECK(stack_findings(DrawnRound("JOOOOOO", rows).drop({{1}})).empty());
}

TEST_CASE("a hole that a spin opens was a setup, however long it waited") {
  // The slot is not ready until the O fills columns 9 and 10.
  DrawnRound round("J" + std::string(9, 'O') + "T", {"##...###..", "###.####.."});
  round.drop({{1}, {9}, {9}, {7}, {9}, {7}, {9}, {7}, {9}, {7}});
  HoleTracker holes(round.pieces()[0]);
  round.press({Clockwise, Left, Floor, Clockwise, HardDrop});
  REQUIRE(round.pieces().back().lock.placed.clear.lines == 2);
  for (const PlayedPiece& played : std::span(round.pieces()).subspan(1)) {
    CHECK_FALSE(holes.was_setup());
    holes.follow(played);
  }
  CHECK(holes.was_setup());
  CHECK(reason_for_first_piece(round) == "");
}

TEST_CASE("a hole is followed through rising garbage until a plain clear digs it out") {
  DrawnRound round("IIO", {"#.########"});
  round.drop({{1}}).receive(2, 1).drop({{5}, {9}});
  HoleTracker holes(round.pieces()[0]);
  CHECK(holes.sealed());
  holes.follow(round.pieces()[1]);
  CHECK(holes.fate_text(/*round_lost=*/false) == "it was still there 1 piece later");
  holes.follow(round.pieces()[2]);
  CHECK(holes.fate_text(/*round_lost=*/false) == "it took 2 pieces to dig it out");
  CHECK_FALSE(holes.was_setup());
}

// ---- Flaws of shape ----

std::string flaw_text(const DrawnRound& round, DrawnRound::Drop drop) {
  const std::optional<ShapeFlaw> flaw = flaw_created(round.position(), round.landing(drop));
  return flaw ? describe_flaw(*flaw, 9) : "";
}

TEST_CASE("a tower is measured from the low ground, and not from a well") {
  const DrawnRound spire("I", tower("....#.....", 3));
  CHECK(flaw_text(spire, {5, 1}) ==
        "built a tower in column 5, 7 rows above the low ground, and it stood for 9 pieces");
  CHECK(flaw_text(spire, {1}) == "");
  CHECK(flaw_text(DrawnRound("O", tower("########..", 8)), {1}) == "");
}

TEST_CASE("a second deep well is a flaw, and the first is not") {
  CHECK(flaw_text(DrawnRound("I", tower("..#######.", 4)), {2, 1}) ==
        "opened a second well in column 1, and the stack needed two I pieces for 9 pieces");
  CHECK(flaw_text(DrawnRound("I", tower("..######..", 4)), {2, 1}) == "");
}

TEST_CASE("stacking over the garbage hole is a flaw only while the hole is within reach") {
  CHECK(flaw_text(DrawnRound("O", {}).raise(4, 3), {3}) ==
        "put 2 cells over the garbage hole in column 3, and it stayed covered for 9 pieces");
  CHECK(flaw_text(DrawnRound("O", {}).raise(4, 3), {5}) == "");
  CHECK(flaw_text(DrawnRound("O", tower("#########.", 5)).raise(4, 3), {3}) == "");
}

TEST_CASE("a tower is reported only if it lasts") {
  DrawnRound round("I" + std::string(16, 'O'), tower("....##....", 6));
  round.drop({{5, 1}, {1}, {3}});
  CHECK(reason_for_first_piece(round) == "");
  round.drop({{7}, {1}, {3}, {7}, {1}, {3}, {7}});
  CHECK(reason_for_first_piece(round).starts_with("Piece 1: the I built a tower in column 5"));
}

TEST_CASE("a piece plugs a well only if rows were ready in it") {
  for (const int rows : {2, 4}) {
    const DrawnRound round("I", tower("#########.", rows));
    CHECK(covers_ready_well(round.position(), round.landing({7})) == (rows == 4));
    CHECK_FALSE(covers_ready_well(round.position(), round.landing({6})));
  }
}

// ---- Choosing the findings ----

// Reviews a match whose first round has the same misdrop four times, this many pieces apart.
std::size_t findings_for_repeated_misdrop(int pieces_apart) {
  StackReview review(row_named(modes(), "versus"));
  PlayedPiece misdrop = DrawnRound("OLJTSZ", kRoomForO).drop({{4}}).pieces()[0];
  for (int i = 0; i < 4; ++i) {
    review.add(misdrop);
    misdrop.number += pieces_apart;
  }
  review.end_round(Ending::Stopped);
  while (review.busy()) review.think();
  review_round(review, DrawnRound("O", {}).drop({{1}}), Ending::Stopped);
  return review.findings().size();
}

TEST_CASE("the limit on a round's findings does not hide a plain misdrop") {
  static_assert(StackReview::kMaxInOtherRound < 4);
  CHECK(findings_for_repeated_misdrop(20) == 4);
}

TEST_CASE("misdrops that follow straight from another are not reported") {
  CHECK(findings_for_repeated_misdrop(1) == 1);
}

}  // namespace
}  // namespace blocks
