// Reads and writes sockets and pipes without blocking. The streams of base/ are built on this.
#pragma once

#include "base/files.hpp"
#include "base/stream.hpp"

namespace blocks {

// Takes ownership of a socket or a pipe, and makes it non-blocking and close-on-exec. It also
// ignores SIGPIPE, so that writing to a closed connection does not end the program.
Descriptor nonblocking_descriptor(int fd);

// The two ends of a connection to a child process. The parent's end is non-blocking.
struct ChildConnection {
  Descriptor parent;
  Descriptor child;
};
ChildConnection make_socket_pair();
ChildConnection make_pipe_to_child();
ChildConnection make_pipe_from_child();

// Returns whether the descriptor becomes ready within `timeout`, which must be less than a second.
bool wait_until_ready(const Descriptor& descriptor, Watch::For readiness, Micros timeout);

// Returns some of the bytes that have arrived, or nullopt once the other end has closed.
std::optional<std::string> read_available(const Descriptor& descriptor);

// Writes as many of the bytes as fit, and returns their count. A broken connection discards them.
// Reporting that is left to the reader, because bytes that arrived earlier must still be read.
std::size_t write_available(const Descriptor& descriptor, std::string_view bytes);

// Reads and discards input until the other end closes, or until `timeout` has passed.
void wait_until_closed(const Descriptor& descriptor, Micros timeout);

}  // namespace blocks
