#include "base/socket_stream.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace blocks {
namespace {

bool is_temporary_error(int error) { return error == EAGAIN || error == EINTR; }

}  // namespace

Descriptor nonblocking_socket(int fd) {
  std::signal(SIGPIPE, SIG_IGN);
  if (fd < 0) return Descriptor();
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  fcntl(fd, F_SETFL, O_NONBLOCK);
  return Descriptor(fd);
}

SocketPair make_socket_pair() {
  std::array ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return {.parent = nonblocking_socket(ends[0]), .child = Descriptor(ends[1])};
}

void enable_socket_option(const Descriptor& socket, int level, int option) {
  const int enabled = 1;
  setsockopt(socket.get(), level, option, &enabled, sizeof enabled);
}

bool wait_until_ready(const Descriptor& socket, Watch::For readiness, Micros timeout) {
  fd_set set;
  FD_ZERO(&set);
  FD_SET(socket.get(), &set);
  fd_set* read_set = readiness == Watch::For::Reading ? &set : nullptr;
  fd_set* write_set = readiness == Watch::For::Reading ? nullptr : &set;
  timeval time{0, static_cast<suseconds_t>(timeout)};
  return select(socket.get() + 1, read_set, write_set, nullptr, &time) > 0;
}

std::optional<std::string> read_available(const Descriptor& socket) {
  std::array<char, 4096> buffer{};
  const ssize_t count = ::read(socket.get(), buffer.data(), buffer.size());
  if (count > 0) return std::string(buffer.data(), count);
  if (count < 0 && is_temporary_error(errno)) return std::string();
  return std::nullopt;
}

void SocketStream::set_socket(Descriptor socket) {
  socket_ = std::move(socket);
  enable_socket_option(socket_, IPPROTO_TCP, TCP_NODELAY);
}

std::size_t SocketStream::write(std::string_view bytes) {
  const ssize_t count = ::write(socket_.get(), bytes.data(), bytes.size());
  if (count >= 0) return count;
  if (is_temporary_error(errno)) return 0;
  // The connection is broken, so the bytes are discarded. Reporting the failure is left to read(),
  // because bytes that arrived earlier must still be read.
  return bytes.size();
}

std::string SocketStream::read() {
  const std::optional<std::string> bytes = read_available(socket_);
  if (!bytes) fail(close_reason());
  return bytes.value_or("");
}

void SocketStream::add_watch(std::vector<Watch>& watches, Watch::For readiness) const {
  if (socket_.get() >= 0) watches.push_back({socket_.get(), readiness});
}

// Closing a socket that has unread input resets the connection and loses any unsent output. So
// this reads and discards input until the other end closes too.
void SocketStream::finish(Micros timeout) {
  if (shutdown(socket_.get(), SHUT_WR) != 0) return;
  const Micros deadline = clock_now() + timeout;
  for (Micros remaining = timeout; remaining > 0; remaining = deadline - clock_now()) {
    if (!wait_until_ready(socket_, Watch::For::Reading, remaining)) return;
    if (!read_available(socket_)) return;
  }
}

}  // namespace blocks
