// The sources of tests/online/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/online/loopback_test.cpp"
#include "tests/online/online_test.cpp"
#include "tests/online/room_test.cpp"
#include "tests/online/tbp_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
