// The relay that delays the traffic between a guest and a host, and counts the guest's bytes.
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
  options.parse_join_command(host.screen().canvas().line(0));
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

// Relays one connection until the guest closes it, and then prints the guest's bytes per second.
int run_relay(Listener& listener, const Address& host_address) {
  StreamPtr guest = listener.accept();
  while (!guest) {
    usleep(kRelayPollInterval);
    guest = listener.accept();
  }
  const StreamPtr host = open_tcp_stream(host_address);
  DelayedPipe to_host;
  DelayedPipe to_guest;
  const Micros start = clock_now();
  while (guest->failure().empty()) {
    to_host.forward(*guest, *host);
    to_guest.forward(*host, *guest);
    usleep(kRelayPollInterval);
  }
  const Micros elapsed = clock_now() - start;
  std::printf("%d sent\n", static_cast<int>(to_host.bytes_read() * kSecond / elapsed));
  return std::fflush(stdout);
}

}  // namespace

RemoteHost::RemoteHost(int level)
    : host_("./blocks host --listen 127.0.0.1 --port 0 --code A --rounds 9 --json --player " +
            std::to_string(level)),
      relay_([this, address = address_of(host_)] { return run_relay(relay_listener_, address); }) {}

std::string RemoteHost::join_command() const {
  return "./blocks join " + relay_listener_.address().text() + " --code A";
}

double RemoteHost::guest_bytes_per_second() {
  if (!relay_.wait_for_text("sent")) throw Error("the guest did not hang up");
  return std::stod(relay_.output());
}

}  // namespace blocks
