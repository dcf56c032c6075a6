// A Stream over a non-blocking TCP socket. Code outside base/ uses base/socket.hpp instead.
#pragma once

#include "base/nonblocking.hpp"

namespace blocks {

void enable_socket_option(const Descriptor& socket, int level, int option);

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
  Descriptor socket_;
};

}  // namespace blocks
