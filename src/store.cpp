// The sources of src/store/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "store/archive.cpp"
#include "store/category_stats.cpp"
#include "store/choice.cpp"
#include "store/config.cpp"
#include "store/friends.cpp"
#include "store/game_files.cpp"
#include "store/history.cpp"
#include "store/io_queue.cpp"
#include "store/journal.cpp"
#include "store/keepers.cpp"
#include "store/notices.cpp"
#include "store/practice.cpp"
#include "store/scores.cpp"
#include "store/settings.cpp"
#include "store/stored_file.cpp"
// NOLINTEND(bugprone-suspicious-include)
