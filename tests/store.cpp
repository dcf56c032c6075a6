// The sources of tests/store/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/store/archive_test.cpp"
#include "tests/store/online_games_test.cpp"
#include "tests/store/progress_test.cpp"
#include "tests/store/released_files_test.cpp"
#include "tests/store/sound_test.cpp"
#include "tests/store/store_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
