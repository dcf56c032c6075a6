// TCP: parsing addresses, connecting without blocking, and listening.
#include "base/socket.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/encoding.hpp"
#include "base/process.hpp"
#include "base/socket_stream.hpp"

namespace blocks {
namespace {

using AddressList = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

// Returns null if the host is not found. With AI_NUMERICHOST in `flags`, this never blocks.
AddressList resolve_host(const std::string& host, int port, int flags) {
  addrinfo hints{};
  hints.ai_flags = flags;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) found = nullptr;
  return {found, freeaddrinfo};
}

bool is_ip_address(const std::string& host) {
  return resolve_host(host, 0, AI_NUMERICHOST) != nullptr;
}

bool is_ipv6_address(const std::string& host) { return host.find(':') != std::string::npos; }

std::string format_ip_address(const sockaddr* address) {
  std::array<char, 100> text{};
  const socklen_t size = address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

// Returns each IP address of the host once. Looking up a name blocks.
std::vector<std::string> ip_addresses_of(const std::string& host) {
  std::vector<std::string> addresses;
  const AddressList found = resolve_host(host, 0, 0);
  for (const addrinfo* entry = found.get(); entry != nullptr; entry = entry->ai_next) {
    const std::string ip = format_ip_address(entry->ai_addr);
    if (std::count(addresses.begin(), addresses.end(), ip) == 0) addresses.push_back(ip);
  }
  return addresses;
}

// An outgoing TCP connection. It resolves the host's name, and then tries each address in order.
// Every call of read() or write() moves that process along, until the connection is made.
class TcpClientStream final : public SocketStream {
 public:
  explicit TcpClientStream(Address address) : address_(std::move(address)) {
    if (is_ip_address(address_.host)) {
      untried_addresses_ = address_.host;
      try_next_address(EHOSTUNREACH);
    } else {
      start_resolver();
    }
  }

  std::size_t write(std::string_view bytes) override {
    continue_connecting();
    return connected_ ? SocketStream::write(bytes) : 0;
  }

  std::string read() override {
    continue_connecting();
    return connected_ ? SocketStream::read() : "";
  }

  void add_watch(std::vector<Watch>& watches, Watch::For readiness) const override {
    // The resolver's reply makes the socket readable, and a finished connect() makes it writable.
    if (!connected_) readiness = resolver_ ? Watch::For::Reading : Watch::For::Writing;
    SocketStream::add_watch(watches, readiness);
  }

  void finish(Micros timeout) override {
    if (connected_) SocketStream::finish(timeout);
  }

 private:
  // This timeout applies to every address except the last.
  static constexpr Micros kAttemptTimeout = 2 * kSecond;

  // The name is resolved in a child process, because getaddrinfo() can be neither polled nor
  // cancelled. Until the child has replied, this stream's socket leads to the child.
  void start_resolver() {
    ChildConnection sockets = make_socket_pair();
    const pid_t child = fork();
    if (child == 0) run_resolver(sockets.child);
    resolver_.emplace(child);
    set_socket(std::move(sockets.parent));
  }

  [[noreturn]] void run_resolver(const Descriptor& output) const {
    std::string reply;
    for (const std::string& ip : ip_addresses_of(address_.host)) reply += ip + " ";
    const bool failed = ::write(output.get(), reply.data(), reply.size()) < 0;
    _exit(failed ? 1 : 0);
  }

  void continue_connecting() {
    if (connected_ || !failure().empty()) return;
    if (resolver_) {
      read_resolver_reply();
    } else if (wait_until_ready(socket(), Watch::For::Writing, 0)) {
      finish_attempt();
    } else if (!untried_addresses_.empty() && clock_now() - attempt_start_ > kAttemptTimeout) {
      try_next_address(ETIMEDOUT);
    }
  }

  // The reply is complete when the resolver closes its socket.
  void read_resolver_reply() {
    if (const std::optional<std::string> bytes = read_available(socket())) {
      untried_addresses_ += *bytes;
      return;
    }
    resolver_.reset();
    if (untried_addresses_.empty()) {
      fail("there is no host named " + in_quotes(address_.host));
    } else {
      try_next_address(EHOSTUNREACH);
    }
  }

  void finish_attempt() {
    int error = 0;
    socklen_t size = sizeof error;
    getsockopt(socket().get(), SOL_SOCKET, SO_ERROR, &error, &size);
    connected_ = error == 0;
    if (!connected_) try_next_address(error);
  }

  // Starts connecting to the next usable address. If none is left, the stream fails. `error` is
  // the errno of the previous attempt.
  void try_next_address(int error) {
    refused_ = refused_ || error == ECONNREFUSED;
    while (!untried_addresses_.empty()) {
      const AddressList target = resolve_host(take_next_address(), address_.port, AI_NUMERICHOST);
      if (!target) continue;
      attempt_start_ = clock_now();
      Descriptor attempt = nonblocking_descriptor(::socket(target->ai_family, SOCK_STREAM, 0));
      const bool started =
          attempt.get() >= 0 && (connect(attempt.get(), target->ai_addr, target->ai_addrlen) == 0 ||
                                 errno == EINPROGRESS);
      if (started) {
        set_socket(std::move(attempt));
        return;
      }
      error = errno;
      refused_ = refused_ || error == ECONNREFUSED;
    }
    if (refused_) {
      fail("the connection was refused: nobody is hosting on port " +
           std::to_string(address_.port));
    } else {
      fail(lowercased(std::strerror(error)));
    }
  }

  std::string take_next_address() {
    std::string_view remaining = untried_addresses_;
    std::string next(take_until(remaining, ' '));
    untried_addresses_ = std::string(remaining);
    return next;
  }

  Address address_;
  std::optional<Process> resolver_;
  // The IP addresses are separated by spaces.
  std::string untried_addresses_;
  Micros attempt_start_ = 0;
  // A refusal by any address is the most useful failure to report.
  bool refused_ = false;
  bool connected_ = false;
};

bool is_loopback_or_link_local(const std::string& ip) {
  return ip == "::1" || ip.starts_with("127.") || ip.starts_with("fe80:") ||
         ip.starts_with("169.254.");
}

std::string machine_address() {
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return "localhost";
  std::string address = reachable_address(interfaces);
  freeifaddrs(interfaces);
  return address;
}

std::vector<std::string> addresses_to_listen_on(const std::string& host) {
  if (host.empty()) return {"0.0.0.0", "::"};
  if (host == "localhost") return {"127.0.0.1", "::1"};
  return ip_addresses_of(host);
}

int bound_port(const Descriptor& socket) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  getsockname(socket.get(), address, &size);
  std::array<char, 8> port{};
  getnameinfo(address, size, nullptr, 0, port.data(), port.size(), NI_NUMERICSERV);
  return parse_int(port.data(), 0, kMaxPort);
}

bool is_valid_host(std::string_view host) {
  constexpr std::size_t kMaxHostLength = 253;
  return !host.empty() && host.size() <= kMaxHostLength && printable(host) == host &&
         host.find_first_of(" []/@") == std::string_view::npos;
}

}  // namespace

Address Address::parse(std::string_view text) {
  // An IPv6 address contains colons itself, so it has a port only if it is in brackets.
  const std::size_t last_colon = text.rfind(':');
  const bool has_port = last_colon != std::string_view::npos &&
                        (text.find(':') == last_colon || text[last_colon - 1] == ']');
  std::string_view host = has_port ? text.substr(0, last_colon) : text;
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!is_valid_host(host)) throw Error(in_quotes(text) + " is not HOST or HOST:PORT");
  if (!has_port) return {std::string(host), kDefaultPort};
  try {
    const int port = parse_int(text.substr(last_colon + 1), 1, kMaxPort);
    return {std::string(host), port};
  } catch (const Error& error) {
    throw Error("the port " + std::string(error.what()));
  }
}

std::string Address::text() const { return port == kDefaultPort ? host : text_with_port(); }

std::string Address::text_with_port() const {
  return (is_ipv6_address(host) ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

StreamPtr open_tcp_stream(const Address& address) {
  return std::make_unique<TcpClientStream>(address);
}

std::string reachable_address(const ifaddrs* interfaces) {
  constexpr unsigned kConnected = IFF_UP | IFF_RUNNING;
  std::string best;
  for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
    if ((entry->ifa_flags & kConnected) != kConnected) continue;
    const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
    if (family != AF_INET && family != AF_INET6) continue;
    const std::string ip = format_ip_address(entry->ifa_addr);
    if (is_loopback_or_link_local(ip)) continue;
    if (best.empty() || (family == AF_INET && is_ipv6_address(best))) best = ip;
  }
  return best.empty() ? "localhost" : best;
}

Listener::Listener(const std::string& host, std::optional<int> port) {
  constexpr int kAnyFreePort = 0;
  const std::vector<std::string> hosts = addresses_to_listen_on(host);
  if (hosts.empty()) throw Error("cannot listen: there is no host named " + in_quotes(host));
  int error = listen_on(hosts, port.value_or(kDefaultPort));
  if (error == EADDRINUSE && !port) error = listen_on(hosts, kAnyFreePort);
  const std::string port_text = "port " + std::to_string(port.value_or(kDefaultPort));
  if (error == EADDRINUSE) throw Error(port_text + " is in use; choose another with --port");
  if (error == EADDRNOTAVAIL) throw Error(in_quotes(host) + " is not an address of this machine");
  if (error != 0)
    throw Error("cannot listen on " + port_text + ": " + lowercased(std::strerror(error)));
  address_.host = means_every_address(host) ? machine_address() : host;
}

// Returns 0 on success, or else an errno. Listening on just one of the hosts is a success, because
// a machine may have only IPv4 or only IPv6.
int Listener::listen_on(const std::vector<std::string>& hosts, int port) {
  constexpr int kBacklog = 128;
  sockets_.clear();
  int error = 0;
  for (const std::string& host : hosts) {
    const AddressList local = resolve_host(host, port, AI_NUMERICHOST);
    if (!local) continue;
    Descriptor listening = nonblocking_descriptor(socket(local->ai_family, SOCK_STREAM, 0));
    enable_socket_option(listening, SOL_SOCKET, SO_REUSEADDR);
    if (local->ai_family == AF_INET6) enable_socket_option(listening, IPPROTO_IPV6, IPV6_V6ONLY);
    if (bind(listening.get(), local->ai_addr, local->ai_addrlen) != 0 ||
        listen(listening.get(), kBacklog) != 0) {
      error = errno;
      if (error == EADDRINUSE) return error;
      continue;
    }
    // If the system chose the port, the next host must use the same port.
    port = bound_port(listening);
    address_.port = port;
    sockets_.push_back(std::move(listening));
  }
  return sockets_.empty() ? error : 0;
}

StreamPtr Listener::accept() {
  // The sockets take turns in going first, so that a flood on one cannot shut out another.
  std::rotate(sockets_.begin(), sockets_.begin() + 1, sockets_.end());
  for (const Descriptor& listening : sockets_) {
    Descriptor connection = nonblocking_descriptor(::accept(listening.get(), nullptr, nullptr));
    if (connection.get() >= 0) return std::make_unique<SocketStream>(std::move(connection));
  }
  return nullptr;
}

void Listener::add_watches(std::vector<Watch>& watches) const {
  for (const Descriptor& listening : sockets_) watches.push_back({listening.get()});
}

}  // namespace blocks
