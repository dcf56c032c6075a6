// The sources of tests/search/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/search/bot_test.cpp"
#include "tests/search/coach_test.cpp"
#include "tests/search/habits_test.cpp"
#include "tests/search/moves_test.cpp"
#include "tests/search/solver_test.cpp"
#include "tests/search/sparring_test.cpp"
#include "tests/search/stack_test.cpp"
#include "tests/search/story_test.cpp"
#include "tests/search/study_test.cpp"
#include "tests/search/taps_test.cpp"
#include "tests/search/top_out_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
