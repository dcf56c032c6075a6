#include "cli/online.hpp"

#include "cli/commands.hpp"
#include "cli/reports.hpp"

namespace blocks {

bool HeadlessSession::done() const {
  if (cancelled_ || session_.closed()) return true;
  if (goal_ == Until::Connected) return session_.connected();
  if (!session_.result()) return false;
  if (session_.spectating()) return true;
  // A player who joined during a match has only watched that one.
  if (!session_.result()->side) return false;
  // A player stays until the result is confirmed, since the others may still need some inputs.
  const bool aborted = !session_.result()->abort_reason.empty();
  return aborted || session_.result_confirmed() || !session_.connected();
}

std::vector<Watch> HeadlessSession::watches() const {
  std::vector<Watch> watches;
  session_.add_watches(watches);
  return watches;
}

void HeadlessSession::handle(const Console::Events& events, const Console& console) {
  cancelled_ = events.ended;
  session_.update(console.now());
  bot_is_thinking_ = session_.think();
}

OnlineSessionPtr start_headless_match(const CommandLine& line, const Store& store) {
  const Settings& settings = store.settings.get();
  ConnectOptions connection = line.connection;
  OnlineSessionPtr session = line.verb == Verb::Host
                                 ? host_session(connection, line.setup, settings, line.seed)
                                 : join_session(connection, line.setup.players[0], settings);
  if (session->hosting()) print_error("waiting for: " + connection.join_command());
  session->decline_rematches();
  return session;
}

int finish_headless_match(OnlineSession& session, bool cancelled, Store& store) {
  session.leave();
  const OnlineResultPtr result = session.result();
  if (!result) throw Error(cancelled ? "cancelled" : session.disconnect_reason());
  store.games.save_online_match(result);
  store.io_queue.run_all();

  Playback playback(result->replay);
  const bool verified = playback.verify().empty();
  json::Members members = game_json(playback.match(), verified);
  members.emplace_back("side", result->side ? json::number(*result->side + 1) : "null");
  members.emplace_back("replay", result->path.empty() ? "null" : json::text(result->path));
  print_line(json::object(members));
  const bool finished = result->abort_reason.empty();
  if (!finished) print_error("the match was not finished: " + result->abort_reason);
  return finished && verified && !cancelled ? 0 : 1;
}

}  // namespace blocks
