// The sources of src/online/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "online/connect.cpp"
#include "online/endpoint.cpp"
#include "online/guest.cpp"
#include "online/host.cpp"
#include "online/lobby_state.cpp"
#include "online/lockstep.cpp"
#include "online/online_match.cpp"
#include "online/reliable_channel.cpp"
#include "online/session.cpp"
#include "online/spectators.cpp"
// NOLINTEND(bugprone-suspicious-include)
