#include "profile/sparring_record.hpp"

#include <algorithm>
#include <cmath>

#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kSparringHeader = {"sparring", 1};
constexpr int kMinAdjustment = 100;
constexpr int kMaxAdjustment = 10'000;
constexpr int kMaxSparringMatches = 1'000'000'000;

// Returns the latest games that are long enough to measure. They are matches whose attack is known,
// or else the other games.
std::vector<const GameRecord*> games_to_measure(const std::vector<GameRecord>& history,
                                                const Rules& rules, bool matches) {
  constexpr std::size_t kMaxGames = 10;
  constexpr int kMinPieces = 20;
  std::vector<const GameRecord*> games;
  for (auto game = history.rbegin(); game != history.rend() && games.size() < kMaxGames; ++game) {
    const Score& score = game->score;
    if (game->match.has_value() == matches && score.category.rules->hold == rules.hold &&
        score.pieces >= kMinPieces && score.time > 0)
      games.push_back(&*game);
  }
  return games;
}

// A median is not moved by one odd game, such as one that was left running or taken over from a
// bot.
template <typename Count>
double median_per_second(const std::vector<const GameRecord*>& games, Count count) {
  std::vector<double> rates;
  rates.reserve(games.size());
  for (const GameRecord* game : games) rates.push_back(1000.0 * count(*game) / game->score.time);
  std::sort(rates.begin(), rates.end());
  return (rates[(rates.size() - 1) / 2] + rates[rates.size() / 2]) / 2;
}

}  // namespace

PlayerStrength recent_strength(const std::vector<GameRecord>& history, const Rules& rules) {
  // Garbage slows a player down, so the guess is below the pace of solo games.
  constexpr double kShareOfSoloPace = 0.75;
  const auto pieces = [](const GameRecord& game) { return game.score.pieces; };
  const auto attack = [](const GameRecord& game) { return game.match->attack; };
  if (const auto games = games_to_measure(history, rules, /*matches=*/true); !games.empty()) {
    return {Strength::of(median_per_second(games, pieces), 60 * median_per_second(games, attack)),
            PlayerStrength::Basis::Matches};
  }
  if (const auto games = games_to_measure(history, rules, /*matches=*/false); !games.empty()) {
    return {Strength::typical_for_pace(kShareOfSoloPace * median_per_second(games, pieces)),
            PlayerStrength::Basis::Pace};
  }
  return {};
}

// The line has the form "record WON LOST ADJUSTMENT LATEST-REPLAY".
SparringRecord SparringRecord::parse(std::string_view text) {
  SparringRecord record;
  record.unreadable_lines_ = read_record_lines(text, kSparringHeader, [&](std::string_view line) {
    if (lowercased(take_word(line)) != "record") throw Error("unknown kind of line");
    const int won = parse_int(take_word(line), 0, kMaxSparringMatches);
    const int lost = parse_int(take_word(line), 0, kMaxSparringMatches);
    record.adjustment_ = parse_int(take_word(line), kMinAdjustment, kMaxAdjustment);
    record.results_ = {.won = won, .lost = lost, .last_replay_name = std::string(trimmed(line))};
  });
  return record;
}

std::string SparringRecord::format() const {
  using std::to_string;
  return kSparringHeader.line() + unreadable_lines_ +
         joined({"record", to_string(results_.won), to_string(results_.lost),
                 to_string(adjustment_), results_.last_replay_name},
                " ") +
         "\n";
}

int SparringRecord::percent_above_player() const {
  return static_cast<int>(std::lround(100.0 * (adjustment_ - kEven) / kEven));
}

Strength SparringRecord::opponent_for(Strength player) const {
  return player.scaled(static_cast<double>(adjustment_) / kEven);
}

// A win and a loss are steps of the same size, so the bot settles where each is equally likely. The
// first steps are larger, to get there sooner.
void SparringRecord::add_match(bool won, const std::string& replay_name) {
  constexpr double kFirstStep = 0.20;
  constexpr double kShrinkPerMatch = 0.02;
  constexpr double kSmallestStep = 0.08;
  if (results_.last_replay_name == replay_name) return;
  const int matches = results_.won + results_.lost;
  const double factor = 1 + std::max(kFirstStep - kShrinkPerMatch * matches, kSmallestStep);
  const double adjusted = won ? adjustment_ * factor : adjustment_ / factor;
  adjustment_ = std::clamp(static_cast<int>(std::lround(adjusted)), kMinAdjustment, kMaxAdjustment);
  int& count = won ? results_.won : results_.lost;
  count = std::min(count + 1, kMaxSparringMatches);
  results_.last_replay_name = replay_name;
}

}  // namespace blocks
