// The sources of src/live/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "live/game_pad_player.cpp"
#include "live/keyboard_player.cpp"
#include "live/live_match.cpp"
#include "live/puzzle_attempt.cpp"
#include "live/race_opponent.cpp"
#include "live/seed.cpp"
// NOLINTEND(bugprone-suspicious-include)
