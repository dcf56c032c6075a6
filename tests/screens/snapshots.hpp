// The snapshot tests compare every screen and dialog, at three sizes, with its file in
// tests/snapshots. `UPDATE_SNAPSHOTS=1 tests/run -ts=snapshots` rewrites the files.
//
// The tests use only command lines, keys and released file formats, so that they outlast a
// refactoring. Every game needs a fixed seed, and every date on the screen must come from a
// fixture.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <optional>

#include "tests/support/rig.hpp"

namespace blocks {

const std::vector<Size> kThreeSizes = {{40, 13}, {80, 24}, {160, 50}};
const std::vector<Size> kDefaultSize = {{80, 24}};

// Compares the screen at each size with the file tests/snapshots/NAME.txt. The clock stands
// still while the window is resized, so every size shows the same moment.
void check_snapshot(Rig& rig, const std::string& name,
                    const std::vector<Size>& sizes = kThreeSizes);

// This fixture adds a fixed TERM, which the doctor shows, to the scratch HOME. Its player has
// already seen the tip about DAS.
class SnapshotHome : public ScratchHome {
 public:
  SnapshotHome() {
    if (const char* term = std::getenv("TERM")) real_term_ = term;
    setenv("TERM", "xterm-256color", 1);
    write(kTips, "blocks tips 1\ndas\n");
  }
  ~SnapshotHome() {
    if (real_term_) {
      setenv("TERM", real_term_->c_str(), 1);
    } else {
      unsetenv("TERM");
    }
  }
  SnapshotHome(const SnapshotHome&) = delete;
  SnapshotHome& operator=(const SnapshotHome&) = delete;

  // Writes the scores and the history of a player who has played a few games.
  void write_records() const {
    write(kScores,
          "blocks scores 1\n"
          "versus 3 2 1 20201222-180000-000000-versus.replay\n"
          "game 2020-12-14T18:00:00Z marathon modern 0 31950 48 301234 160 a.replay Zoë\n"
          "game 2020-12-15T18:00:00Z sprint guideline 40 7000 40 60000 100 b.replay 日本語\n"
          "game 2020-12-16T18:00:00Z sprint guideline 40 7000 40 62000 100 c.replay Ann\n"
          "game 2020-12-21T18:00:00Z sprint guideline 40 7000 40 50000 102 d.replay Bo\n");
    write(".local/share/blocks/history",
          "blocks history 1\n"
          "game 20201214-180000-000000-marathon.replay marathon modern ranked 0 31950 48 301234 "
          "160 500\n"
          "game 20201215-180000-000000-sprint.replay sprint guideline ranked 40 7000 40 60000 "
          "100 390\n"
          "game 20201216-180000-000000-sprint.replay sprint guideline ranked 40 7000 40 62000 "
          "100 380 O:0:1:2 J:1:8:3\n"
          "game 20201221-180000-000000-sprint.replay sprint guideline ranked 40 7000 40 50000 "
          "102 330 J:1:8:2\n"
          "game 20201222-180000-000000-versus.replay versus guideline won 0 9000 44 90000 130 "
          "420\n"
          "match 20201222-180000-000000-versus.replay won 45\n");
  }

 private:
  std::optional<std::string> real_term_;
};

constexpr int kPastCountdown = 3500;
const std::string kSprintReplay = "tests/golden/guideline2-sprint.replay";

inline void open_item(Rig& rig, const std::string& label) {
  REQUIRE(rig.select(label));
  rig.tap({kEnterKey});
}

// Leaves a small stack, a held piece and a falling piece.
inline void play_opening(Rig& rig) {
  rig.tap({", ", ". ", "c", "xa ", "dd ", "z, ", "x"});
  rig.wait(1500);
}

inline void drop_until(Rig& rig, std::string_view text) {
  for (int i = 0; i < 60 && !rig.shows(text); ++i) rig.tap({" "});
  REQUIRE(rig.shows(text));
}

}  // namespace blocks
