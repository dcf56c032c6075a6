// The sources of tests/rules/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/rules/events_test.cpp"
#include "tests/rules/league_test.cpp"
#include "tests/rules/modes_test.cpp"
#include "tests/rules/movement_test.cpp"
#include "tests/rules/nes_test.cpp"
#include "tests/rules/property_test.cpp"
#include "tests/rules/scoring_test.cpp"
#include "tests/rules/sides_test.cpp"
#include "tests/rules/versus_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
