#include "tests/bench/relay.hpp"

#include <unistd.h>

#include <cstdio>
#include <deque>

#include "online/connect.hpp"

namespace blocks {
namespace {

constexpr Micros kEachWay = 100 * kMillisecond;
constexpr useconds_t kBetweenLooks = 10'000;

Address address_of(Pty& host) {
  if (!host.shows("--code")) throw Error("the host did not start");
  ConnectOptions connection;
  connection.read_join_line(host.screen().canvas().line(0));
  return connection.address;
}

int relay(Listener& door, const Address& to) {
  std::array<StreamPtr, 2> ends;
  while (!(ends[0] = door.accept())) usleep(kBetweenLooks);
  ends[1] = dial(to);
  std::array<std::deque<std::pair<Micros, std::string>>, 2> on_its_way;
  const Micros start = clock_now();
  std::int64_t sent = 0;
  for (; ends[0]->failure().empty(); usleep(kBetweenLooks)) {
    for (int from = 0; from < 2; ++from) {
      auto& queue = on_its_way[from];
      queue.emplace_back(clock_now() + kEachWay, ends[from]->read());
      if (from == 0) sent += std::ssize(queue.back().second);
      for (; !queue.empty() && queue.front().first <= clock_now(); queue.pop_front())
        ends[1 - from]->write(queue.front().second);
    }
  }
  std::printf("%d sent\n", static_cast<int>(sent * kSecond / (clock_now() - start)));
  return std::fflush(stdout);
}

}  // namespace

FarHost::FarHost(int level)
    : host_("./blocks host --listen 127.0.0.1 --port 0 --code A --rounds 9 --json --player " +
            std::to_string(level)),
      relay_([this, to = address_of(host_)] { return relay(door_, to); }) {}

std::string FarHost::join_command() const {
  return "./blocks join " + door_.address().text() + " --code A";
}

double FarHost::bytes_a_second() {
  if (!relay_.shows("sent")) throw Error("the guest did not hang up");
  return std::stod(relay_.output());
}

}  // namespace blocks
