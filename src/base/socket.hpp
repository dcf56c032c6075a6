// Opens real Streams: over TCP, or over the standard input and output of a shell command.
#pragma once

#include "base/files.hpp"
#include "base/stream.hpp"

struct ifaddrs;

namespace blocks {

constexpr int kDefaultPort = 7420;
constexpr int kMaxPort = 65535;

struct Address {
  // The host is a name or an IP address.
  std::string host;
  int port = kDefaultPort;

  // Parses HOST, HOST:PORT, ::1 or [::1]:PORT. Throws an Error for anything else.
  static Address parse(std::string_view text);
  // Formats the address as parse() reads it, leaving out the default port.
  std::string text() const;
  std::string text_with_port() const;
};

// Returns whether listening on `host` means listening on every address of this machine.
inline bool means_every_address(std::string_view host) {
  return host.empty() || host == "0.0.0.0" || host == "::";
}

// Starts a TCP connection and returns at once. If connecting fails, the stream's failure says why.
StreamPtr open_tcp_stream(const Address& address);

// Says how a shell command may use this program's terminal.
enum class TerminalUse {
  None,
  // The command's error output is copied to this program's.
  ErrorOutput,
  // Until the command first writes to the stream, its error output is copied and it can ask for a
  // password. Ctrl-C during that time makes the stream fail.
  UntilFirstOutput
};

// Starts a shell command and returns at once. When the command ends, the stream's failure quotes
// its error output. Destroying the stream kills the command's whole process group.
StreamPtr open_command_stream(const std::string& shell_command, TerminalUse terminal_use);

// Returns an address by which other machines may reach one of these network interfaces, or else
// "localhost". IPv4 is preferred, because it is shorter to read out.
std::string reachable_address(const ifaddrs* interfaces);

// Accepts TCP connections over IPv4 and IPv6.
class Listener final : public Acceptor {
 public:
  // Listens on `host`, which is a name or an IP address, or on every address if `host` is empty.
  // Without a port it uses the default port, or any free port if that is taken. Throws an Error if
  // it cannot listen.
  Listener(const std::string& host, std::optional<int> port);

  StreamPtr accept() override;
  void add_watches(std::vector<Watch>& watches) const override;

  // Returns the address that another player is most likely to be able to reach.
  const Address& address() const { return address_; }

 private:
  int listen_on(const std::vector<std::string>& hosts, int port);

  std::vector<Descriptor> sockets_;
  Address address_;
};

}  // namespace blocks
