// The sources of tests/support/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/support/boards.cpp"
#include "tests/support/emulator.cpp"
#include "tests/support/foreign_replays.cpp"
#include "tests/support/fuzz_targets.cpp"
#include "tests/support/manuals.cpp"
#include "tests/support/network.cpp"
#include "tests/support/pty.cpp"
#include "tests/support/rig.cpp"
#include "tests/support/scratch.cpp"
#include "tests/support/snapshot.cpp"
#include "tests/support/styles.cpp"
// NOLINTEND(bugprone-suspicious-include)
