// The sources of src/game/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "game/game.cpp"
#include "game/attack.cpp"
#include "game/finesse.cpp"
#include "game/match.cpp"
#include "game/setup.cpp"
// NOLINTEND(bugprone-suspicious-include)
