#include "cli/online.hpp"

#include <poll.h>

#include "cli/commands.hpp"
#include "cli/reports.hpp"
#include "store/store.hpp"

namespace blocks {
namespace {

volatile std::sig_atomic_t cancelled = 0;

// Until `done`, or until a signal asks it to stop.
void run_until(OnlineSession& online, const std::function<bool()>& done) {
  constexpr Micros kLongestNap = kSecond / 5;  // a signal may come just before one
  std::array<std::pair<int, void (*)(int)>, 3> handlers = {
      {{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
  for (auto& [number, before] : handlers) {
    before = std::signal(number, [](int) { cancelled = 1; });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
  for (online.work(clock_now()); !done() && !online.closed() && cancelled == 0;
       online.work(clock_now())) {
    std::vector<Watch> watches;
    online.add_watches(watches);
    std::vector<pollfd> polled(watches.size());
    for (std::size_t i = 0; i < watches.size(); ++i) {
      polled[i].fd = watches[i].descriptor;
      polled[i].events = watches[i].readiness == Watch::For::Reading ? POLLIN : POLLOUT;
    }
    LiveMatch* live = online.match() ? online.match()->live() : nullptr;
    const Micros nap = live != nullptr && live->think()
                           ? 0
                           : std::clamp<Micros>(online.deadline() - clock_now(), 0, kLongestNap);
    poll(polled.data(), polled.size(), static_cast<int>((nap + kMillisecond - 1) / kMillisecond));
  }
  for (const auto& [number, before] : handlers) std::signal(number, before);
}

}  // namespace

void wait_until_connected(OnlineSession& online) {
  run_until(online, [&] { return online.connected(); });
  if (online.closed()) throw Error(online.disconnect_reason());
  if (cancelled != 0) throw Error("cancelled");
}

int play_one_match(const CommandLine& line, Store& store) {
  ConnectOptions connection = line.connection;
  const Settings& settings = store.settings.get();
  const OnlineSessionPtr online = line.verb == Verb::Host
                                      ? host_session(connection, line.setup, settings, line.seed)
                                      : join_session(connection, line.setup.players[0], settings);
  if (online->hosting()) print_error("waiting for: " + connection.join_line());
  OnlineResultPtr result;
  online->on_end = [&](const OnlineResultPtr& ended) { result = result ? result : ended; };
  online->play_only_once();
  run_until(*online, [&] { return result != nullptr; });
  // The other end may yet need this one's last moves.
  run_until(*online,
            [&] { return online->confirmed() || !online->connected() || !online->side(); });
  online->leave();
  if (!result) throw Error(cancelled != 0 ? "cancelled" : online->disconnect_reason());

  store.games.save_online_match(result);
  store.io_queue.finish();
  Playback playback(result->replay);
  const bool ok = playback.verify().empty();
  json::Members members = game_json(playback.match(), ok);
  members.emplace_back("side", result->side ? json::number(*result->side + 1) : "null");
  members.emplace_back("replay", result->path.empty() ? "null" : json::text(result->path));
  print(json::object(members) + "\n");
  if (!result->abort_reason.empty())
    print_error("the match was not finished: " + result->abort_reason);
  return result->abort_reason.empty() && ok && cancelled == 0 ? 0 : 1;
}

}  // namespace blocks
