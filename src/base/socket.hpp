// Streams over TCP, and over a command's standard input and output.
#pragma once

#include "base/files.hpp"
#include "base/stream.hpp"

namespace blocks {

constexpr int kDefaultPort = 7420;

struct Address {
  std::string host;
  int port = kDefaultPort;

  static Address parse(std::string_view text);  // HOST, HOST:PORT, ::1 or [::1]:PORT
  std::string text() const;                     // likewise, and without the usual port
};

// These return at once. If no connection comes of it, the stream's failure says why.
StreamPtr dial(const Address& address);
StreamPtr run_as_stream(const std::string& shell_command, bool may_prompt);

class Listener final : public Acceptor {
 public:
  // On every address if `host` is empty. With no port, the usual one or else any. Throws an Error.
  Listener(const std::string& host, std::optional<int> port);

  StreamPtr accept() override;
  void watch(std::vector<Watch>& watches) const override;

  const Address& address() const { return address_; }  // the likeliest for a friend to reach

 private:
  int listen_on(const std::vector<std::string>& hosts, int port);  // returns an errno, or 0

  std::vector<Descriptor> sockets_;
  Address address_;
};

}  // namespace blocks
