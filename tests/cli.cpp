// The sources of tests/cli/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/cli/binary_test.cpp"
#include "tests/cli/config_test.cpp"
#include "tests/cli/foreign_games_test.cpp"
#include "tests/cli/import_test.cpp"
#include "tests/cli/manuals_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
