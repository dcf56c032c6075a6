#include "store/history.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kHistoryHeader = {"history", 1};
constexpr std::size_t kLargestHistory = 512 << 20;
constexpr std::array<std::string_view, 4> kStandings = {"ranked", "unranked", "won", "lost"};

std::string line_of(const GameRecord& game) {
  const Score& score = game.score;
  std::string line = joined({"game", score.replay, score.category.mode->name,
                             score.category.rules->name, kStandings[static_cast<int>(game.result)]},
                            " ");
  for (const std::int64_t number : std::array<std::int64_t, 6>{
           score.category.goal, score.score, score.lines, score.time, score.pieces, game.keys})
    line += " " + std::to_string(number);
  for (const auto& [spot, times] : game.faults) {
    line += " " + std::string(1, kShapeLetters[static_cast<int>(spot.shape)]) + ":" +
            std::to_string(spot.rotation) + ":" + std::to_string(spot.column) + ":" +
            std::to_string(times);
  }
  return line + "\n";
}

GameRecord read_game_line(std::string_view line) {
  const auto number = [&] { return parse_int(take_word(line), 0, kMaxInt); };
  GameRecord game;
  Score& score = game.score;
  score.replay = take_word(line);
  score.date = date_in_name(score.replay);
  if (score.date.empty()) throw Error("no date");
  score.category.mode = &row_named(modes(), take_word(line));
  score.category.rules = &row_named(rule_sets(), take_word(line));
  game.result = static_cast<GameRecord::Result>(
      parse_choice(take_word(line), {kStandings.begin(), kStandings.end()}));
  score.category.goal = number();
  score.score =
      static_cast<std::int64_t>(parse_unsigned(take_word(line), 0, std::uint64_t{1} << 50));
  for (int* field : {&score.lines, &score.time, &score.pieces, &game.keys}) *field = number();
  while (!trimmed(line).empty()) {
    std::string_view word = take_word(line);
    const auto part = [&](int least, int most) {
      return parse_int(take_until(word, ':'), least, most);
    };
    const std::string_view letter = take_until(word, ':');
    const std::size_t shape = letter.size() == 1 ? kShapeLetters.find(letter) : kShapes;
    if (shape >= kShapes) throw Error("no piece");
    game.faults.push_back(
        {{.shape = static_cast<Shape>(shape), .rotation = part(0, 3), .column = part(1, kColumns)},
         part(1, 1'000'000)});
  }
  return game;
}

void check_version(const std::string& path, std::string_view text) {
  try {
    kHistoryHeader.matches(trimmed(take_until(text, '\n')));
  } catch (const Error& error) {
    throw Error("cannot use " + path + ": " + error.what());
  }
}

}  // namespace

bool is_ranked(const Match& match, const Replay& replay) {
  const Setup& setup = match.setup();
  if (!match.over() || replay.assisted || setup.start.given()) return false;
  switch (setup.mode->ranking) {
    case Ranking::Score: return true;
    case Ranking::Time: return match.game().ending() == Ending::Goal;
    case Ranking::Wins: return setup.opponent_bot_level().has_value();
    case Ranking::None: break;
  }
  return false;
}

std::optional<GameRecord> game_record_of(const Replay& replay, std::string_view name) {
  GameRecord game;
  Playback playback(replay);
  const Match& match = playback.match();
  while (!playback.at_end()) {
    const std::optional<Locked> lock = playback.play_to_lock();
    if (!lock && !playback.at_end()) playback.step();
    if (lock && lock->fault)
      count_fault(game.faults, {drop_position_of(*replay.setup.rules, lock->piece), 1});
  }
  if (!match.over() || !replay.touched() || !replay.setup.players[0].human()) return std::nullopt;
  game.score = score_of(match);
  game.score.date = date_in_name(name);
  game.score.replay = own_name_in(name, *replay.setup.mode);
  game.keys = match.total().keys;
  if (!is_ranked(match, replay)) return game;
  if (replay.setup.mode->versus()) {
    game.result =
        match.wins(0) > match.wins(1) ? GameRecord::Result::Won : GameRecord::Result::Lost;
  } else if (!replay.setup.seed_chosen) {
    game.result = GameRecord::Result::Ranked;
  }
  return game;
}

void History::add(const GameRecord& game, const Scores& scores) const {
  const Descriptor lock = lock_folder_of(path_);
  const std::optional<std::string> start = read_start(path_, 100);
  if (!start && !is_regular_file(path_)) replace_file(path_, earlier_games(scores));
  check_version(path_, start.value_or(""));
  append_line(path_, line_of(game));
}

std::vector<GameRecord> History::load(const Scores& scores) const {
  std::optional<std::string> bytes = read_file(path_, kLargestHistory);
  const std::string text = bytes ? decode_text(std::move(*bytes)).text : earlier_games(scores);
  check_version(path_, text);
  return parse(text);
}

std::vector<GameRecord> History::parse(std::string_view text) {
  std::map<std::string, GameRecord> by_name;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = trimmed(take_until(rest, '\n'));
    if (take_word(line) != "game") continue;
    try {
      const GameRecord game = read_game_line(line);
      by_name.insert_or_assign(by_name.end(), game.score.replay, game);
    } catch (const Error&) {
      continue;
    }
  }
  std::vector<GameRecord> games;
  games.reserve(by_name.size());
  for (auto& [name, game] : by_name) games.push_back(std::move(game));
  return games;
}

// A replay tells more than a score, so it comes later.
std::string History::earlier_games(const Scores& scores) const {
  std::string text = kHistoryHeader.line();
  for (const Score& score : scores.games()) {
    text += line_of(
        {score, score.category.seeded ? GameRecord::Result::Unranked : GameRecord::Result::Ranked});
  }
  for (const std::string& path : reversed(archive_.replays())) {
    try {
      const auto game =
          date_in_name(path).empty() ? std::nullopt : game_record_of(load_replay(path), path);
      if (game) text += line_of(*game);
    } catch (const Error&) {
      continue;  // its score, if it has one, stands for it
    }
  }
  return text;
}

}  // namespace blocks
