#include "base/nonblocking.hpp"

#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace blocks {
namespace {

bool is_temporary_error(int error) { return error == EAGAIN || error == EINTR; }

ChildConnection child_connection(int parent_end, int child_end) {
  fcntl(child_end, F_SETFD, FD_CLOEXEC);
  return {.parent = nonblocking_descriptor(parent_end), .child = Descriptor(child_end)};
}

// Returns the end for reading, and then the end for writing.
std::array<int, 2> make_pipe() {
  std::array ends = {-1, -1};
  if (pipe(ends.data()) != 0) throw FileError("create", "a pipe", errno);
  return ends;
}

}  // namespace

Descriptor nonblocking_descriptor(int fd) {
  std::signal(SIGPIPE, SIG_IGN);
  if (fd < 0) return Descriptor();
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  fcntl(fd, F_SETFL, O_NONBLOCK);
  return Descriptor(fd);
}

ChildConnection make_socket_pair() {
  std::array ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  return child_connection(ends[0], ends[1]);
}

ChildConnection make_pipe_to_child() {
  const auto [read_end, write_end] = make_pipe();
  return child_connection(write_end, read_end);
}

ChildConnection make_pipe_from_child() {
  const auto [read_end, write_end] = make_pipe();
  return child_connection(read_end, write_end);
}

bool wait_until_ready(const Descriptor& descriptor, Watch::For readiness, Micros timeout) {
  fd_set set;
  FD_ZERO(&set);
  FD_SET(descriptor.get(), &set);
  fd_set* read_set = readiness == Watch::For::Reading ? &set : nullptr;
  fd_set* write_set = readiness == Watch::For::Reading ? nullptr : &set;
  timeval time{0, static_cast<suseconds_t>(timeout)};
  return select(descriptor.get() + 1, read_set, write_set, nullptr, &time) > 0;
}

std::optional<std::string> read_available(const Descriptor& descriptor) {
  std::array<char, 4096> buffer{};
  const ssize_t count = ::read(descriptor.get(), buffer.data(), buffer.size());
  if (count > 0) return std::string(buffer.data(), count);
  if (count < 0 && is_temporary_error(errno)) return std::string();
  return std::nullopt;
}

std::size_t write_available(const Descriptor& descriptor, std::string_view bytes) {
  const ssize_t count = ::write(descriptor.get(), bytes.data(), bytes.size());
  if (count >= 0) return count;
  return is_temporary_error(errno) ? 0 : bytes.size();
}

void wait_until_closed(const Descriptor& descriptor, Micros timeout) {
  const Micros deadline = clock_now() + timeout;
  for (Micros remaining = timeout; remaining > 0; remaining = deadline - clock_now()) {
    if (!wait_until_ready(descriptor, Watch::For::Reading, remaining)) return;
    if (!read_available(descriptor)) return;
  }
}

}  // namespace blocks
