// The sources of src/net/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "net/audience.cpp"
#include "net/channel.cpp"
#include "net/guest.cpp"
#include "net/host.cpp"
#include "net/ledger.cpp"
#include "net/link.cpp"
#include "net/tbp.cpp"
#include "net/tbp_bot.cpp"
#include "net/terms.cpp"
#include "net/wire.cpp"
// NOLINTEND(bugprone-suspicious-include)
