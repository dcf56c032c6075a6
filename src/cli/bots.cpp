#include "cli/bots.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/encoding.hpp"
#include "cli/commands.hpp"
#include "cli/reports.hpp"
#include "formats/playback.hpp"
#include "live/live_match.hpp"
#include "store/store.hpp"
#include "tbp/server.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

void play_out(LiveMatch& live, const CommandLine& line, int game) {
  constexpr int kPiecesPerReport = 20;
  const bool watched = isatty(STDERR_FILENO) != 0;
  if (line.tbp_bot) seat_tbp_bot(live, *line.tbp_bot);
  for (int pieces = 0; pieces < line.pieces && !live.match().over();) {
    if (watched) std::fprintf(stderr, "\rgame %d of %d: %d pieces", game, line.games, pieces);
    pieces = std::min(pieces + kPiecesPerReport, line.pieces);
    live.run_headless(pieces);
  }
  if (watched) std::fprintf(stderr, "\r%50s\r", "");
  if (!live.forfeit_reason().empty()) print_error(live.forfeit_reason());
}

std::string tally_text(const Tally& tally, const Setup& setup) {
  const Tally::Share share = tally.share();
  const auto percent = [](int tenths) { return ratio_text(tenths, 10, 1) + "%"; };
  return joined(
      {setup.name_of(0), " against ", setup.name_of(1), ": ", std::to_string(tally.won),
       tally.forfeits > 0 ? " won (" + std::to_string(tally.forfeits) + " by forfeit), " : " won, ",
       std::to_string(tally.lost), " lost, ", std::to_string(tally.drawn), " drawn; ",
       percent(share.middle), ", with a margin of error from ", percent(share.low), " to ",
       percent(share.high), "\n"},
      "");
}

std::string tally_json(const Tally& tally) {
  const Tally::Share share = tally.share();
  return json::object({{"won", json::number(tally.won)},
                       {"lost", json::number(tally.lost)},
                       {"drawn", json::number(tally.drawn)},
                       {"forfeits", json::number(tally.forfeits)},
                       {"share", ratio_text(share.middle, 1000, 3)},
                       {"low", ratio_text(share.low, 1000, 3)},
                       {"high", ratio_text(share.high, 1000, 3)}});
}

// False at the end of the input. Of a line that is too long to be read, only enough is kept to say
// so.
bool read_line(std::string& line) {
  line.clear();
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) return !line.empty();
    if (line.size() <= json::kMaxBytes) line += static_cast<char>(c);
  }
  return true;
}

}  // namespace

// The true shares that this one is within 1.96 standard errors of.
Tally::Share Tally::share() const {
  const double games = std::max(won + lost + drawn, 1);
  const double seen = (won + drawn / 2.0) / games;
  const auto plausible = [&](int tenths) {
    const double truth = tenths / 1000.0;
    return (seen - truth) * (seen - truth) * games <= 1.96 * 1.96 * truth * (1 - truth);
  };
  const int middle = (static_cast<int>(seen * 2000) + 1) / 2;
  Share share{middle, middle, middle};
  while (share.low > 0 && plausible(share.low - 1)) --share.low;
  while (share.high < 1000 && plausible(share.high + 1)) ++share.high;
  return share;
}

void run_bot(const CommandLine& line, Store& store) {
  Setup setup = with_bots(with_new_seed(line.setup, line.seed));
  Setup named = setup;
  std::vector<std::string> games;
  Tally tally;
  for (int game = 1; game <= line.games; ++game, ++setup.seed) {
    LiveMatch live(with_queue_dealt(setup));
    play_out(live, line, game);
    const Match& match = live.match();
    named = match.setup();
    const int lead = match.over() ? match.wins(0) - match.wins(match.sides() - 1) : 0;
    ++(lead > 0 ? tally.won : lead < 0 ? tally.lost : tally.drawn);
    tally.forfeits += match.forfeited_side() ? 1 : 0;

    std::string path;
    const bool kept = line.games - game < int{Archive::kMaxRecentReplays};
    if (kept)
      store.notices.try_or_log(
          [&] { path = store.archive.save_bot_game(live.replay_with_result()); });
    json::Members members = game_json(match, Playback(live.replay_with_result()).verify().empty());
    members.emplace_back("topped_out", json::boolean(match.game().ending() == Ending::ToppedOut));
    members.emplace_back("replay", path.empty() ? "null" : json::text(path));
    if (match.forfeited_side()) members.emplace_back("forfeit", json::text(live.forfeit_reason()));
    games.push_back(json::object(members));
    if (!line.json) print(game_text(match));
  }
  json::Members all = {{"games", json::array(games)}};
  if (setup.mode->versus()) all.emplace_back("tally", tally_json(tally));
  if (line.json) return print(json::object(all) + "\n");
  if (setup.mode->versus() && (line.games > 1 || line.tbp_bot)) print(tally_text(tally, named));
}

void serve_as_bot(int level) {
  tbp::Server bot(level);
  print(bot.info());
  for (std::string line; !bot.done() && read_line(line);) {
    std::string answer;
    try {
      answer = bot.handle_line(line);
    } catch (const Error& error) {
      print_error(printable(error.what()));
    }
    print(answer);
  }
}

}  // namespace blocks
