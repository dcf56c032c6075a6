// The sources of src/store/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "store/archive.cpp"
#include "store/config.cpp"
#include "store/friends.cpp"
#include "store/game_files.cpp"
#include "store/game_library.cpp"
#include "store/history.cpp"
#include "store/io_queue.cpp"
#include "store/journal.cpp"
#include "store/last_setup.cpp"
#include "store/notices.cpp"
#include "store/online_sides.cpp"
#include "store/score_store.cpp"
#include "store/settings_store.cpp"
#include "store/tips.cpp"
// NOLINTEND(bugprone-suspicious-include)
