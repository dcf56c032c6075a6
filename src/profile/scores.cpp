#include "profile/scores.hpp"

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"
#include "game/setup.hpp"

namespace blocks {
namespace {

constexpr FileHeader kScoresHeader = {"scores", 1};

// Only the game writes the dates and file names of a score, so anything unusual in them is damage.
std::string checked_word(std::string_view word) {
  constexpr std::size_t kMaxLength = 80;
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzTZ0123456789-:._";
  if (word.empty() || word.size() > kMaxLength ||
      word.find_first_not_of(kAllowed) != std::string_view::npos) {
    throw Error("bad word");
  }
  return std::string(word);
}

// Parses what follows the word "game". An unknown mode or rule set is left null.
Score parse_score(std::string_view line) {
  const auto take_number = [&](int max) { return parse_int(take_word(line), 0, max); };
  Score score;
  score.date = checked_word(take_word(line));
  score.category.mode = find_row(modes(), checked_word(lowercased(take_word(line))));
  score.category.rules = find_row(all_rule_sets(), checked_word(lowercased(take_word(line))));
  score.category.goal = take_number(kMaxLines);
  score.score = static_cast<std::int64_t>(parse_unsigned(take_word(line), 0, Score::kMaxPoints));
  score.lines = take_number(kMaxInt);
  score.time = take_number(kMaxGameTime);
  score.pieces = take_number(kMaxInt);
  score.replay_name = checked_word(take_word(line));
  score.player_name = usable_name(line);
  return score;
}

std::string format_score(const Score& score) {
  using std::to_string;
  const Category& category = score.category;
  return joined(
      {"game", score.date, category.mode->name, category.rules->name, to_string(category.goal),
       to_string(score.score), to_string(score.lines), to_string(score.time),
       to_string(score.pieces), score.replay_name, score.player_name},
      " ");
}

std::string format_bot_record(int level, const WinLoss& record) {
  using std::to_string;
  return joined({"versus", to_string(level), to_string(record.won), to_string(record.lost),
                 record.last_replay_name},
                " ");
}

bool includes_game(const std::vector<Score>& games, const Score& wanted) {
  return std::any_of(games.begin(), games.end(),
                     [&](const Score& game) { return game.replay_name == wanted.replay_name; });
}

}  // namespace

Category category_of(const Setup& setup) {
  return {setup.mode, &current_version_of(*setup.rules), setup.lines, setup.seed_chosen,
          setup.source ? setup.source->game : ""};
}

Score score_of(const Match& match) {
  const Stats stats = match.total();
  return {.category = category_of(match.setup()),
          .date = "",
          .score = stats.score,
          .lines = stats.lines,
          .time = stats.time,
          .pieces = stats.pieces,
          .replay_name = "",
          .player_name = ""};
}

bool ranks_above(const Score& a, const Score& b) {
  return a.category.mode->ranking == Ranking::Time ? a.time < b.time : a.score > b.score;
}

Scores Scores::parse(std::string_view text) {
  Scores scores;
  for (int line_number = 1; !text.empty(); ++line_number) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    try {
      if (line.empty() || kScoresHeader.matches(line)) continue;
      if (line.starts_with('#') || !scores.parse_line(line)) scores.other_lines_.emplace_back(line);
    } catch (const TooNew&) {
      throw;
    } catch (const Error&) {
      scores.other_lines_.push_back("# damaged: " + std::string(line));
      if (scores.damaged_line_ == 0) scores.damaged_line_ = line_number;
    }
  }
  return scores;
}

bool Scores::parse_line(std::string_view line) {
  const std::string kind = lowercased(take_word(line));
  if (kind == "versus") {
    // The limit leaves room to count one more match without overflow.
    constexpr int kMaxCount = kMaxInt - 1;
    const int level = parse_int(take_word(line), 1, kMaxBotLevel);
    const int won = parse_int(take_word(line), 0, kMaxCount);
    const int lost = parse_int(take_word(line), 0, kMaxCount);
    bot_records_[level - 1] = {won, lost, checked_word(take_word(line))};
    return true;
  }
  if (kind != "game") throw Error("unknown kind of line");
  Score score = parse_score(line);
  if (score.category.mode == nullptr || score.category.rules == nullptr) return false;
  games_.push_back(std::move(score));
  return true;
}

std::string Scores::format() const {
  std::string text = kScoresHeader.line();
  for (const std::string& line : other_lines_) text += line + "\n";
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    const bool played = !record_against_bot(level).last_replay_name.empty();
    if (played) text += format_bot_record(level, record_against_bot(level)) + "\n";
  }
  for (const Score& game : games_) text += format_score(game) + "\n";
  return text;
}

void Scores::add_as_seeded(const Scores& seeded) {
  for (Score game : seeded.games_) {
    game.category.seeded = true;
    games_.push_back(std::move(game));
  }
  other_lines_.insert(other_lines_.end(), seeded.other_lines_.begin(), seeded.other_lines_.end());
}

void Scores::add(const Score& score) {
  const auto earlier = std::find_if(games_.begin(), games_.end(), [&](const Score& game) {
    return game.replay_name == score.replay_name;
  });
  if (earlier != games_.end()) {
    if (!ranks_above(score, *earlier)) return;
    games_.erase(earlier);
  }
  games_.push_back(score);
  prune(score.category);
}

// Removes the games of a category that are neither in its top ten nor recent.
void Scores::prune(const Category& category) {
  const std::vector<Score> top_games = top(category);
  const std::vector<Score> recent_games = recent(category);
  std::erase_if(games_, [&](const Score& game) {
    return game.category == category && !includes_game(top_games, game) &&
           !includes_game(recent_games, game);
  });
}

void Scores::rename_player(const std::string& replay_name, const std::string& player) {
  for (Score& game : games_) {
    if (game.replay_name == replay_name) game.player_name = player;
  }
}

void Scores::add_match(int bot_level, bool won, const std::string& replay_name) {
  WinLoss& record = bot_records_[bot_level - 1];
  if (record.last_replay_name == replay_name) return;
  record.last_replay_name = replay_name;
  if (won) {
    ++record.won;
  } else {
    ++record.lost;
  }
}

std::vector<Category> Scores::categories() const {
  std::vector<Category> categories;
  for (const Score& game : games_) categories.push_back(game.category);
  std::sort(categories.begin(), categories.end(), [](const Category& a, const Category& b) {
    return std::tie(a.seeded, a.mode, a.rules, a.goal) <
           std::tie(b.seeded, b.mode, b.rules, b.goal);
  });
  categories.erase(std::unique(categories.begin(), categories.end()), categories.end());
  return categories;
}

std::vector<Score> Scores::top(const Category& category) const {
  std::vector<Score> games = games_in(category);
  std::stable_sort(games.begin(), games.end(), ranks_above);
  if (games.size() > kMaxTopGames) games.resize(kMaxTopGames);
  return games;
}

std::vector<Score> Scores::recent(const Category& category) const {
  std::vector<Score> games = games_in(category);
  if (games.size() > kMaxRecentGames) games.erase(games.begin(), games.end() - kMaxRecentGames);
  return games;
}

const Score* Scores::best(const Category& category, std::string_view except_replay) const {
  const Score* best_score = nullptr;
  for (const Score& game : games_) {
    if (game.category != category || !game.can_be_personal_best() ||
        game.replay_name == except_replay)
      continue;
    if (best_score == nullptr || ranks_above(game, *best_score)) best_score = &game;
  }
  return best_score;
}

int Scores::games_played() const {
  std::int64_t count = std::ssize(games_);
  for (const WinLoss& record : bot_records_) count += std::int64_t{record.won} + record.lost;
  return static_cast<int>(std::min<std::int64_t>(count, kMaxInt));
}

int Scores::suggested_opponent() const {
  for (int level = kMaxBotLevel; level >= 1; --level) {
    if (record_against_bot(level).won > 0) return std::min(level + 1, kMaxBotLevel);
  }
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    if (record_against_bot(level).lost > 0) return std::max(level - 1, 1);
  }
  return 1;
}

std::vector<std::string> Scores::replays_in_use() const {
  std::vector<std::string> names;
  for (const Category& category : categories()) {
    for (const Score& game : top(category)) names.push_back(game.replay_name);
  }
  // A line that was not read may yet be repaired by hand, or be read by a later release.
  for (std::string_view line : other_lines_) {
    while (!line.empty()) {
      const std::string_view word = take_word(line);
      if (word.ends_with(".replay")) names.emplace_back(word);
    }
  }
  return names;
}

std::vector<Score> Scores::games_in(const Category& category) const {
  std::vector<Score> games;
  for (const Score& game : games_) {
    if (game.category == category) games.push_back(game);
  }
  return games;
}

}  // namespace blocks
