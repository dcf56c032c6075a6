// `blocks bot` plays games between bots at full speed. `blocks tbp` offers the built-in bot to
// another program through the Tetris Bot Protocol.
#include <algorithm>

#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "cli/reports.hpp"
#include "formats/playback.hpp"
#include "live/live_match.hpp"
#include "store/store.hpp"
#include "tbp/server.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

void play_bot_game(LiveMatch& live, const CommandLine& line, int game_number,
                   ProgressLine& progress) {
  constexpr int kPiecesPerUpdate = 20;
  if (line.tbp_bot) set_tbp_opponent(live, *line.tbp_bot, TerminalUse::ErrorOutput);
  int pieces = 0;
  while (pieces < line.max_pieces && !live.match().over()) {
    pieces = std::min(pieces + kPiecesPerUpdate, line.max_pieces);
    live.run_headless(pieces);
    if (progress.update_due()) {
      progress.show("game " + std::to_string(game_number) + " of " +
                    std::to_string(line.game_count) + ": " + count_with_noun(pieces, "piece"));
    }
  }
  progress.erase();
  if (!live.forfeit_reason().empty()) print_error(live.forfeit_reason());
}

void add_to_tally(Tally& tally, const Match& match) {
  const std::optional<int> winner = match.over() ? match.leader() : std::nullopt;
  ++(winner ? (*winner == 0 ? tally.won : tally.lost) : tally.drawn);
  if (match.forfeited_side()) ++tally.forfeits;
}

std::string bot_game_json(LiveMatch& live, const std::string& replay_path) {
  const Match& match = live.match();
  const bool verified = Playback(live.replay_with_result()).verify().empty();
  json::Members members = game_json(match, verified);
  members.emplace_back("topped_out", json::boolean(match.game().ending() == Ending::ToppedOut));
  members.emplace_back("replay", replay_path.empty() ? "null" : json::text(replay_path));
  if (match.forfeited_side()) members.emplace_back("forfeit", json::text(live.forfeit_reason()));
  return json::object(members);
}

std::string tally_text(const Tally& tally, const Setup& setup) {
  const Tally::WinRate rate = tally.win_rate();
  const auto percent = [](int tenths) { return ratio_text(tenths, 10, 1) + "%"; };
  std::string text = setup.name_of(0) + " against " + opponents_text(setup) + ": " +
                     std::to_string(tally.won) + " won";
  if (tally.forfeits > 0) text += " (" + std::to_string(tally.forfeits) + " by forfeit)";
  text += ", " + std::to_string(tally.lost) + " lost, " + std::to_string(tally.drawn) + " drawn; ";
  return text + percent(rate.observed) + ", with a margin of error from " + percent(rate.low) +
         " to " + percent(rate.high) + "\n";
}

std::string tally_json(const Tally& tally) {
  const Tally::WinRate rate = tally.win_rate();
  return json::object({{"won", json::number(tally.won)},
                       {"lost", json::number(tally.lost)},
                       {"drawn", json::number(tally.drawn)},
                       {"forfeits", json::number(tally.forfeits)},
                       {"share", ratio_text(rate.observed, 1000, 3)},
                       {"low", ratio_text(rate.low, 1000, 3)},
                       {"high", ratio_text(rate.high, 1000, 3)}});
}

}  // namespace

// The Wilson interval holds every rate that is within kZScore of its own standard errors from the
// observed rate. The bounds are found by stepping outwards, a tenth of a percent at a time.
Tally::WinRate Tally::win_rate() const {
  constexpr double kZScore = 1.96;
  const double games = std::max(won + lost + drawn, 1);
  const double observed = (won + drawn / 2.0) / games;
  const auto in_interval = [&](int tenths) {
    const double rate = tenths / 1000.0;
    return (observed - rate) * (observed - rate) * games <= kZScore * kZScore * rate * (1 - rate);
  };
  const int observed_tenths = (static_cast<int>(observed * 2000) + 1) / 2;
  WinRate result{observed_tenths, observed_tenths, observed_tenths};
  while (result.low > 0 && in_interval(result.low - 1)) --result.low;
  while (result.high < 1000 && in_interval(result.high + 1)) ++result.high;
  return result;
}

void run_bot(const CommandLine& line, Store& store) {
  Setup setup = with_new_seed(line.setup, line.seed);
  if (setup.has_sparring_bot())
    setup.players.back().strength = next_sparring(store, *setup.rules).strength;
  setup = with_bots(setup);
  // An external bot's name is known only once it has played.
  Setup setup_with_names = setup;
  std::vector<std::string> games;
  Tally tally;
  ProgressLine progress;
  for (int game_number = 1; game_number <= line.game_count; ++game_number, ++setup.seed) {
    LiveMatch live(with_queue_dealt(setup));
    play_bot_game(live, line, game_number, progress);
    setup_with_names = live.match().setup();
    add_to_tally(tally, live.match());

    // The archive holds only the most recent replays, so the earlier games are not saved.
    std::string path;
    if (line.game_count - game_number < int{Archive::kMaxRecentReplays})
      store.notices.try_or_log(
          [&] { path = store.archive.save_bot_game(live.replay_with_result()); });
    if (line.json) {
      games.push_back(bot_game_json(live, path));
    } else {
      print(game_text(live.match()));
    }
  }
  if (line.json) {
    json::Members members = {{"games", json::array(games)}};
    if (setup.mode->versus()) members.emplace_back("tally", tally_json(tally));
    print_line(json::object(members));
  } else if (setup.mode->versus() && (line.game_count > 1 || line.tbp_bot)) {
    print(tally_text(tally, setup_with_names));
  }
}

void run_tbp_server(int bot_level) {
  tbp::Server server(bot_level);
  print(server.info());
  while (!server.done()) {
    // A line that is too long is cut just past the JSON parser's limit, so that it is rejected.
    const std::optional<std::string> request = read_input_line(json::kMaxBytes + 1);
    if (!request) return;
    std::string reply;
    try {
      reply = server.handle_line(*request);
    } catch (const Error& error) {
      print_error(error.what());
    }
    print(reply);
  }
}

}  // namespace blocks
