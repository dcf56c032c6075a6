// The sources of src/search/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "search/bot.cpp"
#include "search/empty_cells.cpp"
#include "search/evaluate.cpp"
#include "search/grid.cpp"
#include "search/key_scheduler.cpp"
#include "search/moves.cpp"
#include "search/planner.cpp"
#include "search/position.cpp"
#include "search/solver.cpp"
#include "search/surface.cpp"
#include "search/taps.cpp"
#include "search/tiling.cpp"
#include "search/weights.cpp"
// NOLINTEND(bugprone-suspicious-include)
