// The sources of tests/online/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/online/bad_peer_test.cpp"
#include "tests/online/compatibility_test.cpp"
#include "tests/online/duel_test.cpp"
#include "tests/online/leaving_test.cpp"
#include "tests/online/lobby_test.cpp"
#include "tests/online/loopback_test.cpp"
#include "tests/online/room_test.cpp"
#include "tests/online/tbp_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
