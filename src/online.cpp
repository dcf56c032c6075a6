// The sources of src/online/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "online/connect.cpp"
#include "online/connect_options.cpp"
#include "online/feed.cpp"
#include "online/guest.cpp"
#include "online/guest_session.cpp"
#include "online/handshake.cpp"
#include "online/host.cpp"
#include "online/host_session.cpp"
#include "online/lobby_state.cpp"
#include "online/local_side.cpp"
#include "online/lockstep.cpp"
#include "online/online_match.cpp"
#include "online/referee.cpp"
#include "online/reliable_channel.cpp"
#include "online/session.cpp"
// NOLINTEND(bugprone-suspicious-include)
