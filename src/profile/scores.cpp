#include "profile/scores.hpp"

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"
#include "game/setup.hpp"

namespace blocks {
namespace {

constexpr FileHeader kScoresHeader = {"scores", 1};

bool better(const Score& a, const Score& b) {
  return a.category.mode->ranking == Ranking::Time ? a.time < b.time : a.score > b.score;
}

// Dates and file names are ours, so anything unusual in one is damage.
std::string plain_word(std::string_view word) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzTZ0123456789-:._";
  if (word.empty() || word.size() > 80 ||
      word.find_first_not_of(kAllowed) != std::string_view::npos) {
    throw Error("bad word");
  }
  return std::string(word);
}

}  // namespace

Category category_of(const Setup& setup) {
  return {setup.mode, &current_version_of(*setup.rules), setup.lines, setup.seed_chosen};
}

Score score_of(const Match& match) {
  const Stats stats = match.total();
  return {.category = category_of(match.setup()),
          .date = "",
          .score = stats.score,
          .lines = stats.lines,
          .time = stats.time,
          .pieces = stats.pieces,
          .replay = "",
          .name = ""};
}

Scores Scores::parse(std::string_view text) {
  Scores scores;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    try {
      if (line.empty() || kScoresHeader.matches(line)) continue;
      if (line.starts_with('#') || !scores.read_line(line)) scores.other_lines_.emplace_back(line);
    } catch (const TooNew&) {
      throw;
    } catch (const Error&) {
      scores.other_lines_.push_back("# damaged: " + std::string(line));
      if (scores.damaged_line_ == 0) scores.damaged_line_ = number;
    }
  }
  return scores;
}

void Scores::add_as_seeded(const Scores& seeded) {
  for (Score game : seeded.games_) {
    game.category.seeded = true;
    games_.push_back(std::move(game));
  }
  other_lines_.insert(other_lines_.end(), seeded.other_lines_.begin(), seeded.other_lines_.end());
}

bool Scores::read_line(std::string_view line) {
  const auto word = [&] { return take_word(line); };
  const auto number = [&](int most) { return parse_int(word(), 0, most); };
  if (parse_choice(word(), {"game", "versus"}) == 1) {
    const int level = parse_int(word(), 1, kMaxBotLevel);
    records_[level - 1] = {number(kMaxInt - 1), number(kMaxInt - 1), plain_word(word())};
    return true;
  }
  Score score;
  score.date = plain_word(word());
  const std::string mode = plain_word(lowered(word()));
  const std::string rules = plain_word(lowered(word()));
  score.category = {find_row(modes(), mode), find_row(rule_sets(), rules), number(kMaxLines)};
  score.score = static_cast<std::int64_t>(parse_unsigned(word(), 0, std::uint64_t{1} << 53));
  score.lines = number(kMaxInt);
  score.time = number(kMaxGameTime);
  score.pieces = number(kMaxInt);
  score.replay = plain_word(word());
  score.name = clipped(printable(trimmed(line).substr(0, kMaxNameBytes)), kMaxNameWidth);
  if (score.category.mode == nullptr || score.category.rules == nullptr) return false;
  games_.push_back(std::move(score));
  return true;
}

std::string Scores::format() const {
  using std::to_string;
  std::string text = kScoresHeader.line();
  for (const std::string& comment : other_lines_) text += comment + "\n";
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    const auto& [won, lost, replay] = record(level);
    if (replay.empty()) continue;
    text +=
        joined({"versus", to_string(level), to_string(won), to_string(lost), replay}, " ") + "\n";
  }
  for (const Score& s : games_) {
    text += joined({"game", s.date, s.category.mode->name, s.category.rules->name,
                    to_string(s.category.goal), to_string(s.score), to_string(s.lines),
                    to_string(s.time), to_string(s.pieces), s.replay, s.name},
                   " ") +
            "\n";
  }
  return text;
}

void Scores::add(const Score& score) {
  const auto same_game = [](const Score& a) {
    return [&](const Score& b) { return a.replay == b.replay; };
  };
  const auto earlier = std::find_if(games_.begin(), games_.end(), same_game(score));
  if (earlier != games_.end() && !better(score, *earlier)) return;
  if (earlier != games_.end()) games_.erase(earlier);
  games_.push_back(score);
  std::vector<Score> kept = top(score.category);
  for (Score& game : recent(score.category)) kept.push_back(std::move(game));
  std::erase_if(games_, [&](const Score& game) {
    return game.category == score.category &&
           std::none_of(kept.begin(), kept.end(), same_game(game));
  });
}

void Scores::rename(const std::string& replay, const std::string& name) {
  for (Score& game : games_) {
    if (game.replay == replay) game.name = name;
  }
}

void Scores::add_match(int level, bool won, const std::string& replay) {
  WinLoss& record = records_[level - 1];
  if (record.replay == replay) return;
  record.replay = replay;
  ++(won ? record.won : record.lost);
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
  std::vector<Score> games = all_in(category);
  std::stable_sort(games.begin(), games.end(), better);
  games.resize(std::min(games.size(), kRanked));
  return games;
}

std::vector<Score> Scores::recent(const Category& category) const {
  std::vector<Score> games = all_in(category);
  games.erase(games.begin(), games.end() - std::min<std::ptrdiff_t>(std::ssize(games), kRecent));
  return games;
}

const Score* Scores::best(const Category& category, std::string_view except_replay) const {
  const Score* best_score = nullptr;
  for (const Score& game : games_) {
    if (game.category != category || !game.counts() || game.replay == except_replay) continue;
    if (best_score == nullptr || better(game, *best_score)) best_score = &game;
  }
  return best_score;
}

int Scores::games_played() const {
  std::int64_t count = std::ssize(games_);
  for (const WinLoss& record : records_) count += std::int64_t{record.won} + record.lost;
  return static_cast<int>(std::min<std::int64_t>(count, kMaxInt));
}

int Scores::suggested_opponent() const {
  int level = kMaxBotLevel;
  while (level > 1 && record(level).won == 0 && record(level - 1).won == 0) --level;
  return level;
}

// A line that was not read may be mended by hand or read by a later release, so its replay stays.
std::vector<std::string> Scores::replays_in_use() const {
  std::vector<std::string> names;
  for (const Category& category : categories()) {
    for (const Score& game : top(category)) names.push_back(game.replay);
  }
  for (std::string_view comment : other_lines_) {
    while (!comment.empty()) {
      if (const auto word = take_word(comment); word.ends_with(".replay")) names.emplace_back(word);
    }
  }
  return names;
}

std::vector<Score> Scores::all_in(const Category& category) const {
  std::vector<Score> games;
  std::copy_if(games_.begin(), games_.end(), std::back_inserter(games),
               [&](const Score& game) { return game.category == category; });
  return games;
}

}  // namespace blocks
