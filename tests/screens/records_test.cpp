// The Records screen: its tabs, the category that they share, and what it marks in gold.
#include <doctest/doctest.h>

#include "tests/support/rig.hpp"
#include "view/widgets.hpp"

namespace blocks {
namespace {

// A HOME with two marathons, three sprints and two matches. No best game is the latest.
struct RecordsHome : ScratchHome {
  static constexpr const char* kHistoryFile = ".local/share/blocks/history";
  static constexpr const char* kShiftTab = "\x1b[Z";

  RecordsHome() {
    write(kScores,
          "game 2020-12-13T18:00:00Z marathon modern 0 900 4 9000 20 a.replay Ann\n"
          "game 2020-12-14T18:00:00Z marathon modern 0 300 2 9000 20 b.replay Ann\n"
          "game 2020-12-15T18:00:00Z sprint guideline 40 1 40 60000 100 c.replay Ann\n"
          "game 2020-12-16T18:00:00Z sprint guideline 40 1 40 40000 100 d.replay Ann\n"
          "game 2020-12-17T18:00:00Z sprint guideline 40 1 40 50000 100 e.replay Ann\n");
    write(
        kHistoryFile,
        "game 20201210-180000-000000-versus.replay versus guideline won 0 1 9 60000 60 200\n"
        "game 20201211-180000-000000-versus.replay versus guideline lost 0 1 9 90000 90 300\n"
        "match 20201211-180000-000000-versus.replay lost 45\n"
        "match 20201210-180000-000000-versus.replay won 1 cut\n"
        "game 20201214-180000-000000-marathon.replay marathon modern ranked 0 300 2 9000 20 60\n"
        "game 20201215-180000-000000-sprint.replay sprint guideline ranked 40 1 40 60000 100 1\n"
        "game 20201216-180000-000000-sprint.replay sprint guideline ranked 40 1 40 40000 100 1\n"
        "game 20201217-180000-000000-sprint.replay sprint guideline ranked 40 1 40 50000 100 1\n");
  }

  static void open(Rig& rig) {
    REQUIRE(rig.select("Records"));
    rig.tap({kEnterKey});
  }
};

// What a screen shows in the colour of the best result.
struct GoldMarks {
  std::string text;
  // This is the rightmost column of a chart's marker.
  int marker_column = -1;
};

GoldMarks gold_marks(const Rig& rig) {
  const Canvas& canvas = rig.canvas();
  GoldMarks marks;
  const Color gold = Theme({}, Settings(), all_rule_sets().front()).style(kBestTone).fg();
  for (int y = 0; y < canvas.size().rows; ++y) {
    for (int x = 0; x < canvas.size().columns; ++x) {
      const Cell& cell = canvas.at(x, y);
      if (cell.style.fg() != gold) continue;
      const bool is_ascii = cell.glyph < 0x80;
      if (is_ascii && cell.glyph != ' ') marks.text += static_cast<char>(cell.glyph);
      if (!is_ascii) marks.marker_column = x;
    }
  }
  return marks;
}

TEST_CASE_FIXTURE(RecordsHome,
                  "the tabs of Records share the category, which starts as the latest") {
  Rig rig("");
  open(rig);
  CHECK(rig.shows("[Scores]"));
  CHECK(rig.shows("‹ sprint 40 · guideline ›"));
  rig.tap({kRightKey, "\t"});
  CHECK(rig.shows("[Stats]"));
  CHECK(rig.shows("‹ marathon · modern ›"));
  rig.tap({"\t", kRightKey});
  CHECK(rig.shows("[Recent games]"));
  rig.tap({kShiftTab});
  CHECK(rig.shows("[Stats]"));
  CHECK(rig.shows("‹ marathon · modern ›"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("▸ Records"));
}

TEST_CASE_FIXTURE(RecordsHome, "the APM counts only the matches whose attack is known") {
  Rig rig("");
  open(rig);
  rig.tap({"\t", kLeftKey});
  CHECK(rig.words_after("│ APM") == "30.0");
  CHECK(rig.words_after("│ PPS") == "1.00");
  CHECK(rig.words_after("APP (attack/piece)") == "0.50");
}

TEST_CASE_FIXTURE(RecordsHome, "gold marks the best game of a table or chart, not the latest") {
  Rig rig("");
  open(rig);
  for (const char* tab : {"[Scores]", "[Stats]"}) {
    REQUIRE(rig.shows(tab));
    const GoldMarks sprint = gold_marks(rig);
    CHECK(sprint.text.starts_with("40.000"));
    CHECK(sprint.text.ends_with("40.0"));
    CHECK(sprint.marker_column > 35);
    CHECK(sprint.marker_column < 50);
    rig.tap({"\t"});
  }
  rig.tap({"\t", kRightKey});
  const GoldMarks marathon = gold_marks(rig);
  CHECK(marathon.text.starts_with("900"));
  CHECK(marathon.text.ends_with("900"));
  CHECK(marathon.marker_column == 10);
}

TEST_CASE_FIXTURE(RecordsHome, "the scores are shown even if the history cannot be read") {
  write(kHistoryFile, "blocks history 2\n");
  Rig rig("");
  open(rig);
  CHECK(rig.shows("newer version"));
  CHECK(rig.shows("2020-12-13"));
}

TEST_CASE("an online match that a bot forfeits before any key is recorded as won") {
  const Replay replay = parse_replay(
      "blocks replay 2\nmode versus\nrules guideline 1\nseed 1\nopponent 3\nonline on\njournal\n"
      "900/forfeit @900\n");
  const auto record = game_record_of(replay, "20260101-000000-000000-versus.replay");
  REQUIRE(record);
  CHECK(record->match.value().won);
}

TEST_CASE_FIXTURE(ScratchHome, "the arrows switch tabs while there is no category to choose") {
  write(kScores, "game 2020-12-13T18:00:00Z marathon modern 0 900 4 9000 20 a.replay Ann\n");
  Rig rig("");
  RecordsHome::open(rig);
  CHECK(rig.shows(" 4  2020-12-13"));
  rig.tap({kRightKey});
  CHECK(rig.shows("[Stats]"));
  rig.tap({kLeftKey, kLeftKey});
  CHECK(rig.shows("[Recent games]"));
}

}  // namespace
}  // namespace blocks
