// The sources of src/base/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "base/command_stream.cpp"
#include "base/encoding.cpp"
#include "base/files.cpp"
#include "base/json.cpp"
#include "base/nonblocking.cpp"
#include "base/process.cpp"
#include "base/socket.cpp"
#include "base/socket_stream.cpp"
#include "base/stream.cpp"
#include "base/terminal_loan.cpp"
#include "base/text.cpp"
// NOLINTEND(bugprone-suspicious-include)
