// The sources of src/tbp/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tbp/messages.cpp"
#include "tbp/player.cpp"
#include "tbp/server.cpp"
// NOLINTEND(bugprone-suspicious-include)
