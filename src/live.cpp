// The sources of src/live/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "live/attempt.cpp"
#include "live/course.cpp"
#include "live/game_keeper.cpp"
#include "live/keyboard_player.cpp"
#include "live/live_match.cpp"
#include "live/meeting.cpp"
#include "live/online.cpp"
#include "live/online_match.cpp"
#include "live/outside_player.cpp"
#include "live/rival.cpp"
#include "live/seeds.cpp"
// NOLINTEND(bugprone-suspicious-include)
