// The sources of src/cli/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "cli/bots.cpp"
#include "cli/commands.cpp"
#include "cli/drawings.cpp"
#include "cli/export.cpp"
#include "cli/game_operand.cpp"
#include "cli/help.cpp"
#include "cli/import.cpp"
#include "cli/online.cpp"
#include "cli/options.cpp"
#include "cli/reports.cpp"
#include "cli/review.cpp"
#include "cli/solve.cpp"
#include "cli/usage.cpp"
#include "cli/verify.cpp"
// NOLINTEND(bugprone-suspicious-include)
