// The relay that delays the traffic between guests and a host, and counts a guest's bytes.
#include "tests/bench/relay.hpp"

#include <unistd.h>

#include <cstdio>
#include <deque>

#include "online/connect.hpp"

namespace blocks {
namespace {

constexpr Micros kOneWayDelay = 100 * kMillisecond;
constexpr useconds_t kRelayPollInterval = 10'000;

// Reads the host's address from the join command that the host prints.
Address address_of(Pty& host) {
  if (!host.wait_for_text("--code")) throw Error("the host did not start");
  ConnectOptions options;
  for (int y = 0; y < host.screen().canvas().size().rows; ++y) {
    const std::string line = host.screen().canvas().line(y);
    if (contains_join_command(line)) options.parse_join_command(line);
  }
  return options.address;
}

// One direction of the slow link.
class DelayedPipe {
 public:
  // Reads from `source`, and writes to `destination` whatever has been delayed for long enough.
  void forward(Stream& source, Stream& destination) {
    packets_.push_back({clock_now() + kOneWayDelay, source.read()});
    bytes_read_ += std::ssize(packets_.back().bytes);
    while (!packets_.empty() && packets_.front().arrival <= clock_now()) {
      destination.write(packets_.front().bytes);
      packets_.pop_front();
    }
  }

  std::int64_t bytes_read() const { return bytes_read_; }

 private:
  struct Packet {
    Micros arrival;
    std::string bytes;
  };
  std::deque<Packet> packets_;
  std::int64_t bytes_read_ = 0;
};

struct RelayedConnection {
  StreamPtr guest;
  StreamPtr host;
  Micros start = clock_now();
  DelayedPipe to_host{};
  DelayedPipe to_guest{};
};

// Relays connections until the first guest closes its own, and then prints its bytes per second.
int run_relay(Listener& listener, const Address& host_address) {
  std::deque<RelayedConnection> connections;
  while (connections.empty() || connections.front().guest->failure().empty()) {
    if (StreamPtr guest = listener.accept())
      connections.push_back({std::move(guest), open_tcp_stream(host_address)});
    for (RelayedConnection& connection : connections) {
      connection.to_host.forward(*connection.guest, *connection.host);
      connection.to_guest.forward(*connection.host, *connection.guest);
    }
    usleep(kRelayPollInterval);
  }
  const RelayedConnection& first = connections.front();
  const Micros elapsed = clock_now() - first.start;
  std::printf("%d sent\n", static_cast<int>(first.to_host.bytes_read() * kSecond / elapsed));
  return std::fflush(stdout);
}

}  // namespace

SlowLink::SlowLink(Pty& host)
    : relay_([this, address = address_of(host)] { return run_relay(listener_, address); }) {}

std::string SlowLink::join_command() const {
  return "./blocks join " + listener_.address().text() + " --code A";
}

double SlowLink::guest_bytes_per_second() {
  if (!relay_.wait_for_text("sent")) throw Error("the guest did not hang up");
  return std::stod(relay_.output());
}

std::string host_command(int players) {
  return "./blocks host --listen 127.0.0.1 --port 0 --code A --rounds 9 --players " +
         std::to_string(players);
}

}  // namespace blocks
