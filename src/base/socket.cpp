#include "base/socket.hpp"

#include <fcntl.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/encoding.hpp"
#include "base/process.hpp"

namespace blocks {
namespace {

using AddressList = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

AddressList look_up(const std::string& host, int port, int flags) {
  addrinfo wanted{};
  wanted.ai_flags = flags;
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0)
    found = nullptr;
  return {found, freeaddrinfo};
}

std::string in_numbers(const sockaddr* address) {
  std::array<char, 100> text{};
  const socklen_t size = address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

void turn_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.get(), level, option, &on, sizeof on);
}

Descriptor unblocked(int fd) {
  std::signal(SIGPIPE, SIG_IGN);
  if (fd < 0) return Descriptor();
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  fcntl(fd, F_SETFL, O_NONBLOCK);
  return Descriptor(fd);
}

// Our end, and one for a child.
std::pair<Descriptor, Descriptor> pair_of_sockets() {
  std::array ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return {unblocked(ends[0]), Descriptor(ends[1])};
}

bool becomes_ready(const Descriptor& socket, Watch::For readiness, Micros within) {
  fd_set set;
  FD_ZERO(&set);
  FD_SET(socket.get(), &set);
  timeval time{0, static_cast<suseconds_t>(within)};
  const bool reading = readiness == Watch::For::Reading;
  return select(socket.get() + 1, reading ? &set : nullptr, reading ? nullptr : &set, nullptr,
                &time) > 0;
}

// Nothing once the other end has closed.
std::optional<std::string> read_some(const Descriptor& socket) {
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(socket.get(), bytes.data(), bytes.size());
  if (count > 0) return std::string(bytes.data(), count);
  return count < 0 && (errno == EAGAIN || errno == EINTR) ? std::optional(std::string())
                                                          : std::nullopt;
}

class SocketStream : public Stream {
 public:
  explicit SocketStream(Descriptor socket = Descriptor()) { take(std::move(socket)); }

  // What came before a failure is still to be read, so it is read() that reports one.
  std::size_t write(std::string_view bytes) override {
    const ssize_t count = ::write(socket_.get(), bytes.data(), bytes.size());
    return count >= 0 ? count : errno == EAGAIN || errno == EINTR ? 0 : bytes.size();
  }

  std::string read() override {
    const std::optional<std::string> bytes = read_some(socket_);
    if (!bytes) fail(last_words());
    return bytes.value_or("");
  }

  void watch(std::vector<Watch>& watches, Watch::For readiness) const override {
    if (socket_.get() >= 0) watches.push_back({socket_.get(), readiness});
  }

  // To close with bytes unread would throw away those that are unsent.
  void finish(Micros within) override {
    if (shutdown(socket_.get(), SHUT_WR) != 0) return;
    const Micros end = clock_now() + within;
    for (Micros left = within; left > 0; left = end - clock_now()) {
      if (!becomes_ready(socket_, Watch::For::Reading, left) || !read_some(socket_)) return;
    }
  }

 protected:
  const Descriptor& socket() const { return socket_; }
  void take(Descriptor socket) {
    socket_ = std::move(socket);
    turn_on(socket_, IPPROTO_TCP, TCP_NODELAY);
  }

 private:
  virtual std::string last_words() { return "the other end closed the connection"; }

  Descriptor socket_;
};

// A name is looked up in a child, since the system's call can neither be polled nor cancelled.
// Its addresses are then tried in turn.
class DialledStream final : public SocketStream {
 public:
  explicit DialledStream(Address address) : address_(std::move(address)) {
    if (look_up(address_.host, 0, AI_NUMERICHOST)) {
      untried_ = address_.host;
      try_next(EHOSTUNREACH);
      return;
    }
    auto [ours, theirs] = pair_of_sockets();
    const pid_t child = fork();
    if (child == 0) tell_addresses(theirs);
    finder_.emplace(child);
    take(std::move(ours));
  }

  std::size_t write(std::string_view bytes) override {
    return connected() ? SocketStream::write(bytes) : 0;
  }
  std::string read() override { return connected() ? SocketStream::read() : ""; }
  void watch(std::vector<Watch>& watches, Watch::For readiness) const override {
    SocketStream::watch(watches, connected_ ? readiness
                                 : finder_  ? Watch::For::Reading
                                            : Watch::For::Writing);
  }
  void finish(Micros within) override {
    if (connected_) SocketStream::finish(within);
  }

 private:
  static constexpr Micros kForEachAddress = 2 * kSecond;  // but the last

  [[noreturn]] void tell_addresses(const Descriptor& parent) const {
    std::string all;
    const AddressList found = look_up(address_.host, 0, 0);
    for (const addrinfo* one = found.get(); one != nullptr; one = one->ai_next)
      all += in_numbers(one->ai_addr) + " ";
    _exit(::write(parent.get(), all.data(), all.size()) < 0 ? 1 : 0);
  }

  bool connected() {
    if (connected_ || !failure().empty()) return connected_;
    if (finder_) {
      const std::optional<std::string> more = read_some(socket());
      untried_ += more.value_or("");
      if (more) return false;
      finder_.reset();
      untried_.empty() ? fail("there is no host named " + in_quotes(address_.host))
                       : try_next(EHOSTUNREACH);
    } else if (becomes_ready(socket(), Watch::For::Writing, 0)) {
      int error = 0;
      socklen_t size = sizeof error;
      getsockopt(socket().get(), SOL_SOCKET, SO_ERROR, &error, &size);
      connected_ = error == 0;
      if (!connected_) try_next(error);
    } else if (!untried_.empty() && clock_now() - tried_at_ > kForEachAddress) {
      try_next(ETIMEDOUT);
    }
    return connected_;
  }

  void try_next(int error) {
    refused_ = refused_ || error == ECONNREFUSED;
    if (untried_.empty()) {
      return fail(refused_ ? "the connection was refused: nobody is hosting on port " +
                                 std::to_string(address_.port)
                           : lowered(std::strerror(error)));
    }
    std::string_view rest = untried_;
    const AddressList next =
        look_up(std::string(take_until(rest, ' ')), address_.port, AI_NUMERICHOST);
    untried_ = std::string(rest);
    if (!next) return try_next(error);
    tried_at_ = clock_now();
    Descriptor fresh = unblocked(::socket(next->ai_family, SOCK_STREAM, 0));
    if (fresh.get() < 0 ||
        (connect(fresh.get(), next->ai_addr, next->ai_addrlen) != 0 && errno != EINPROGRESS))
      return try_next(errno);
    take(std::move(fresh));
  }

  Address address_;
  std::optional<Process> finder_;
  std::string untried_;  // addresses, parted by spaces
  Micros tried_at_ = 0;
  bool refused_ = false;
  bool connected_ = false;
};

// What the command complains of would spoil the screen, so it is kept to explain a failure.
class CommandStream final : public SocketStream {
 public:
  CommandStream(const std::string& command, bool may_prompt) {
    auto [ours, theirs] = pair_of_sockets();
    auto [errors, their_errors] = pair_of_sockets();
    process_.emplace(Words{"sh", "-c", (may_prompt ? kDeafToTerminal : "") + command},
                     Process::Plumbing{theirs.get(), their_errors.get(), may_prompt});
    take(std::move(ours));
    errors_ = std::move(errors);
    if (!may_prompt && process_->id() > 0) tie_lifeline();
  }

  void freeze(bool frozen) override { process_->freeze(frozen); }

  std::string read() override {
    listen();
    return SocketStream::read();
  }

 private:
  // One that shares our terminal must outlast a hang-up or a Ctrl-C, to carry our last words.
  static constexpr const char* kDeafToTerminal = "trap '' HUP INT; ";

  // The line closes when this program ends, even by SIGKILL. Then the command's whole group goes.
  // The shell that waits for that is in a group of its own, so that it is never frozen.
  void tie_lifeline() {
    auto [ours, theirs] = pair_of_sockets();
    const std::string script = "read -r _; kill -9 -" + std::to_string(process_->id());
    reaper_.emplace(Words{"sh", "-c", script}, Process::Plumbing{.in_and_out = theirs.get()});
    lifeline_ = std::move(ours);
  }

  void listen() {
    constexpr std::size_t kKept = 400;
    forfeit_reason_ += read_some(errors_).value_or("");
    forfeit_reason_.erase(0, forfeit_reason_.size() - std::min(forfeit_reason_.size(), kKept));
  }

  std::string last_words() override {
    if (becomes_ready(errors_, Watch::For::Reading, 0)) listen();
    std::erase(forfeit_reason_, '\r');
    const std::string said = printable(joined(split(trimmed(forfeit_reason_), '\n'), "; "));
    return "the command ended" + (said.empty() ? "" : ": " + said);
  }

  std::optional<Process> process_;
  Descriptor lifeline_;
  std::optional<Process> reaper_;  // last, so that it goes before the group's number is free again
  Descriptor errors_;
  std::string forfeit_reason_;
};

// IPv4 first, since it is shorter to read out.
std::string own_address() {
  std::string best;
  ifaddrs* all = nullptr;
  if (getifaddrs(&all) != 0) return "localhost";
  for (const ifaddrs* one = all; one != nullptr; one = one->ifa_next) {
    const int family = one->ifa_addr != nullptr ? one->ifa_addr->sa_family : AF_UNSPEC;
    if (family != AF_INET && family != AF_INET6) continue;
    const std::string text = in_numbers(one->ifa_addr);
    const bool local = text == "::1" || text.starts_with("127.") || text.starts_with("fe80:") ||
                       text.starts_with("169.254.");
    const bool better = best.empty() || (family == AF_INET && best.find(':') != std::string::npos);
    if (!local && better) best = text;
  }
  freeifaddrs(all);
  return best.empty() ? "localhost" : best;
}

}  // namespace

Address Address::parse(std::string_view text) {
  constexpr std::size_t kLongestHost = 253;
  const std::size_t colon = text.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && (text.find(':') == colon || text[colon - 1] == ']');
  std::string_view host = text.substr(0, has_port ? colon : text.size());
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() || host.size() > kLongestHost || printable(host) != host ||
      host.find_first_of(" []/@") != std::string_view::npos)
    throw Error(in_quotes(text) + " is not HOST or HOST:PORT");
  try {
    return {std::string(host),
            has_port ? parse_int(text.substr(colon + 1), 1, 65535) : kDefaultPort};
  } catch (const Error& error) {
    throw Error("the port " + std::string(error.what()));
  }
}

std::string Address::text() const {
  if (port == kDefaultPort) return host;
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" +
         std::to_string(port);
}

StreamPtr dial(const Address& address) { return std::make_unique<DialledStream>(address); }

StreamPtr run_as_stream(const std::string& shell_command, bool may_prompt) {
  return std::make_unique<CommandStream>(shell_command, may_prompt);
}

Listener::Listener(const std::string& host, std::optional<int> port) {
  std::vector<std::string> hosts = {host};
  if (host.empty()) hosts = {"0.0.0.0", "::"};
  if (host == "localhost") hosts = {"127.0.0.1", "::1"};
  if (!look_up(hosts[0], 0, AI_NUMERICHOST))
    throw Error("cannot listen on " + in_quotes(host) +
                ": give an address in numbers, or localhost");
  int error = listen_on(hosts, port.value_or(kDefaultPort));
  if (error == EADDRINUSE && !port) error = listen_on(hosts, 0);
  const std::string where = "port " + std::to_string(port.value_or(kDefaultPort));
  if (error == EADDRINUSE) throw Error(where + " is in use; choose another with --port");
  if (error == EADDRNOTAVAIL) throw Error(in_quotes(host) + " is not an address of this machine");
  if (error != 0) throw Error("cannot listen on " + where + ": " + lowered(std::strerror(error)));
  address_.host = hosts[0] == "0.0.0.0" || hosts[0] == "::" ? own_address() : host;
}

// Of IPv4 and IPv6, a machine may have only one.
int Listener::listen_on(const std::vector<std::string>& hosts, int port) {
  constexpr int kBacklog = 128;
  sockets_.clear();
  int error = 0;
  for (const std::string& host : hosts) {
    const AddressList place = look_up(host, port, AI_NUMERICHOST);
    if (!place) continue;
    Descriptor fresh = unblocked(socket(place->ai_family, SOCK_STREAM, 0));
    turn_on(fresh, SOL_SOCKET, SO_REUSEADDR);
    if (place->ai_family == AF_INET6) turn_on(fresh, IPPROTO_IPV6, IPV6_V6ONLY);
    if (bind(fresh.get(), place->ai_addr, place->ai_addrlen) != 0 ||
        listen(fresh.get(), kBacklog) != 0) {
      error = errno;
      if (error == EADDRINUSE) return error;
      continue;
    }
    std::array<char, 8> bound{};
    getsockname(fresh.get(), place->ai_addr, &place->ai_addrlen);
    getnameinfo(place->ai_addr, place->ai_addrlen, nullptr, 0, bound.data(), bound.size(),
                NI_NUMERICSERV);
    address_.port = port = parse_int(bound.data(), 0, 65535);
    sockets_.push_back(std::move(fresh));
  }
  return sockets_.empty() ? error : 0;
}

// The two families take turns, so that a flood on one cannot shut out the other.
StreamPtr Listener::accept() {
  std::swap(sockets_.front(), sockets_.back());
  for (const Descriptor& one : sockets_) {
    Descriptor caller = unblocked(::accept(one.get(), nullptr, nullptr));
    if (caller.get() >= 0) return std::make_unique<SocketStream>(std::move(caller));
  }
  return nullptr;
}

void Listener::watch(std::vector<Watch>& watches) const {
  for (const Descriptor& one : sockets_) watches.push_back({one.get()});
}

}  // namespace blocks
