// The sources of src/game/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "game/game.cpp"
#include "game/attack.cpp"
#include "game/attack_log.cpp"
#include "game/finesse.cpp"
#include "game/game_pad.cpp"
#include "game/hidden_rows.cpp"
#include "game/imported_game.cpp"
#include "game/league.cpp"
#include "game/match.cpp"
#include "game/nes.cpp"
#include "game/rule_sets.cpp"
#include "game/setup.cpp"
#include "game/strength.cpp"
#include "game/targeting.cpp"
// NOLINTEND(bugprone-suspicious-include)
