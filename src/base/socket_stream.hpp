// A Stream over a non-blocking socket. This is what TCP streams (socket.cpp) and command streams
// (command_stream.cpp) have in common. Code outside base/ uses base/socket.hpp instead.
#pragma once

#include "base/files.hpp"
#include "base/stream.hpp"

namespace blocks {

// Takes ownership of a socket, and makes it non-blocking and close-on-exec. It also ignores
// SIGPIPE, so that writing to a closed connection does not end the program.
Descriptor nonblocking_socket(int fd);

// Two connected local sockets, for talking to a child process. The parent's end is non-blocking.
struct SocketPair {
  Descriptor parent;
  Descriptor child;
};
SocketPair make_socket_pair();

void enable_socket_option(const Descriptor& socket, int level, int option);

// Returns whether the socket becomes ready within `timeout`, which must be less than a second.
bool wait_until_ready(const Descriptor& socket, Watch::For readiness, Micros timeout);

// Returns some of the bytes that have arrived, or nullopt once the other end has closed.
std::optional<std::string> read_available(const Descriptor& socket);

class SocketStream : public Stream {
 public:
  explicit SocketStream(Descriptor socket = Descriptor()) { set_socket(std::move(socket)); }

  std::size_t write(std::string_view bytes) override;
  std::string read() override;
  void add_watch(std::vector<Watch>& watches, Watch::For readiness) const override;
  void finish(Micros timeout) override;

 protected:
  const Descriptor& socket() const { return socket_; }
  void set_socket(Descriptor socket);

 private:
  // Returns the failure to report when the other end has closed.
  virtual std::string close_reason() { return "the other end closed the connection"; }

  Descriptor socket_;
};

}  // namespace blocks
