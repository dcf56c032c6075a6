// The sources of src/store/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "store/archive.cpp"
#include "store/book_keeper.cpp"
#include "store/career.cpp"
#include "store/choice.cpp"
#include "store/chores.cpp"
#include "store/config.cpp"
#include "store/friends.cpp"
#include "store/game_files.cpp"
#include "store/history.cpp"
#include "store/journal.cpp"
#include "store/keepers.cpp"
#include "store/notices.cpp"
#include "store/practice.cpp"
#include "store/scores.cpp"
#include "store/settings.cpp"
// NOLINTEND(bugprone-suspicious-include)
