#include "base/socket_stream.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace blocks {

void enable_socket_option(const Descriptor& socket, int level, int option) {
  const int enabled = 1;
  setsockopt(socket.get(), level, option, &enabled, sizeof enabled);
}

void SocketStream::set_socket(Descriptor socket) {
  socket_ = std::move(socket);
  enable_socket_option(socket_, IPPROTO_TCP, TCP_NODELAY);
}

std::size_t SocketStream::write(std::string_view bytes) { return write_available(socket_, bytes); }

std::string SocketStream::read() {
  const std::optional<std::string> bytes = read_available(socket_);
  if (!bytes) fail("the other end closed the connection");
  return bytes.value_or("");
}

void SocketStream::add_watch(std::vector<Watch>& watches, Watch::For readiness) const {
  if (socket_.get() >= 0) watches.push_back({socket_.get(), readiness});
}

// Closing a socket that has unread input resets the connection and loses any unsent output. So
// this reads and discards input until the other end closes too.
void SocketStream::finish(Micros timeout) {
  if (shutdown(socket_.get(), SHUT_WR) == 0) wait_until_closed(socket_, timeout);
}

}  // namespace blocks
