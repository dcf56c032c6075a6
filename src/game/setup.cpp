#include "game/setup.hpp"

#include <algorithm>

#include "game/rule_sets.hpp"

namespace blocks {
namespace {

// clang-format off
constexpr std::array<Mode, 7> kModes = {{
    {.name = "marathon", .default_rules = "modern", .default_line_goal = 0, .line_goal_choices = {0, 150, 300},
     .description = "Clear lines for points while the pieces fall faster"},
    {.name = "sprint", .default_rules = "guideline", .default_line_goal = 40, .line_goal_choices = {20, 40, 100},
     .level_fixed = true, .ranking = Ranking::Time, .timed = true,
     .description = "Clear 40 lines as fast as you can"},
    {.name = "ultra", .default_rules = "guideline", .time_limit = 120'000, .level_fixed = true,
     .timed = true,
     .description = "Score as many points as you can in two minutes"},
    {.name = "dig", .default_rules = "guideline", .default_line_goal = 18, .line_goal_choices = {10, 18, 100},
     .garbage = Garbage::Dig, .ranking = Ranking::Time, .timed = true,
     .description = "Clear 18 rows of garbage as fast as you can"},
    {.name = "rise", .default_rules = "modern", .garbage = Garbage::Rise,
     .description = "Keep clearing lines, or garbage rises from below"},
    {.name = "zen", .default_rules = "modern", .level_fixed = true, .ranking = Ranking::None, .undo = true,
     .description = "Relax at a steady speed, and undo any piece"},
    {.name = "versus", .default_rules = "guideline", .level_fixed = true, .garbage = Garbage::Opponent,
     .ranking = Ranking::Wins, .timed = true,
     .description = "Clear lines to send garbage to a bot or a friend"},
}};
// clang-format on

int nearest_level(Strength strength) {
  // Each of these attacks a minute lies between those of two neighbouring levels.
  constexpr std::array<int, kMaxBotLevel - 1> kBounds = {2, 8, 16, 29, 48, 71, 103, 146, 212};
  const auto is_passed = [&](int bound) { return strength.attack_a_minute() > bound; };
  return 1 + static_cast<int>(std::count_if(kBounds.begin(), kBounds.end(), is_passed));
}

}  // namespace

std::span<const Mode> modes() { return kModes; }

std::string mode_description(const Setup& setup) {
  const Mode& mode = *setup.mode;
  std::string text(mode.description);
  if (mode.ranking != Ranking::Time) return text;
  const std::string default_goal = std::to_string(mode.default_line_goal.value_or(0));
  return text.replace(text.find(default_goal), default_goal.size(), std::to_string(setup.lines));
}

bool StartPosition::is_custom() const {
  return board != Board{} || !queue.empty() || !pattern.empty() || held || chain.clears > 0 ||
         chain.difficult;
}

bool StartPosition::operator==(const StartPosition& other) const {
  return board == other.board && queue == other.queue && held == other.held &&
         chain.clears == other.chain.clears && chain.difficult == other.chain.difficult &&
         pattern == other.pattern;
}

std::optional<int> Setup::opponent_bot_level() const {
  const bool human_against_bot =
      players.front().human() && players.back().kind == PlayerSetup::Kind::Bot;
  if (online || !human_against_bot || sides() > 2) return std::nullopt;
  return players.back().level;
}

bool Setup::has_ranked_opponent() const {
  return opponent_bot_level() || (has_sparring_bot() && players.front().human() && !online);
}

std::string Setup::name_of(int side) const {
  const PlayerSetup& player = players[side];
  if (!player.name.empty()) return player.name;
  if (player.kind == PlayerSetup::Kind::TbpBot) return "OUTSIDE BOT";
  if (player.kind == PlayerSetup::Kind::SparringBot) return "SPARRING BOT";

  // Two humans, or two bots of the same level, need different names. A human's level is 0.
  const auto is_alike = [&](const PlayerSetup& other) {
    return other.kind == player.kind && other.level == player.level;
  };
  const bool needs_mark = std::count_if(players.begin(), players.end(), is_alike) > 1;
  if (player.human()) return needs_mark ? "P" + std::to_string(side + 1) : "YOU";
  std::string name = "BOT " + std::to_string(player.level);
  const auto earlier_alike = std::count_if(players.begin(), players.begin() + side, is_alike);
  if (needs_mark) name += static_cast<char>('A' + earlier_alike);
  return name;
}

int max_start_level(const Rules& rules) {
  return rules.level_at == nullptr ? rules.first_level : rules.game->max_start_level;
}

Setup with_bots(Setup setup) {
  const PlayerSetup& last = setup.players.back();
  int level = last.kind == PlayerSetup::Kind::Bot && !setup.online ? last.level : kMaxBotLevel;
  if (setup.has_sparring_bot()) level = nearest_level(last.strength);
  for (PlayerSetup& player : setup.players) {
    if (player.human()) player = PlayerSetup::bot(level);
  }
  return setup;
}

}  // namespace blocks
