#include "store/history.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kHistoryHeader = {"history", 1};
constexpr std::size_t kMaxHistoryBytes = 512 << 20;
constexpr std::string_view kPendingSuffix = ".record";
// These are in the order of GameRecord::Result.
constexpr std::array<std::string_view, 4> kResultNames = {"ranked", "unranked", "won", "lost"};

// A count of finesse faults has the form PIECE:ROTATION:COLUMN:TIMES, as in "J:1:8:5".
std::string format_fault_count(const FaultCount& count) {
  const DropPosition& position = count.position;
  const std::string letter(1, kShapeLetters[static_cast<int>(position.shape)]);
  return letter + ":" + std::to_string(position.rotation) + ":" + std::to_string(position.column) +
         ":" + std::to_string(count.times);
}

FaultCount parse_fault_count(std::string_view word) {
  constexpr int kMaxTimes = 1'000'000;
  const std::string_view letter = take_until(word, ':');
  const std::size_t shape = kShapeLetters.find(letter);
  if (letter.size() != 1 || shape >= kShapes) throw Error("no piece");
  const int rotation = parse_int(take_until(word, ':'), 0, 3);
  const int column = parse_int(take_until(word, ':'), 1, kColumns);
  const int times = parse_int(take_until(word, ':'), 1, kMaxTimes);
  return {{.shape = static_cast<Shape>(shape), .rotation = rotation, .column = column}, times};
}

// A match's details have a line of their own, because earlier releases skip a game with an extra
// word.
std::string format_game_lines(const GameRecord& game) {
  std::string lines = "game " + format_game_fields(game) + "\n";
  if (game.match)
    lines += "match " + game.score.replay_name + " " + format_match_fields(*game.match) + "\n";
  return lines;
}

// Throws if the header names a version that this release cannot read. A missing header is allowed.
void check_version(const std::string& path, std::string_view text) {
  try {
    kHistoryHeader.matches(trimmed(take_until(text, '\n')));
  } catch (const Error& error) {
    throw Error("cannot use " + path + ": " + error.what());
  }
}

// Plays a replay to its end, and returns the finesse faults of its first side.
std::vector<FaultCount> play_and_count_faults(Playback& playback) {
  const Rules& rules = *playback.match().setup().rules;
  std::vector<FaultCount> faults;
  while (!playback.at_end()) {
    const std::optional<Locked> lock = playback.play_to_lock();
    if (lock && lock->fault) add_faults(faults, {drop_position_of(rules, lock->piece), 1});
    const bool between_rounds = !lock && !playback.at_end();
    if (between_rounds) playback.step();
  }
  return faults;
}

// An imported game is compared only with others from the same source. A custom game has no goal to
// compare it by.
bool has_imported_result(const Match& match) {
  if (match.setup().mode->versus()) return match.leader().has_value();
  return match.game().ending() == Ending::Goal || match.game().ending() == Ending::TimeUp;
}

MatchRecord match_record_of(const Replay& replay) {
  Story story(replay);
  const RoundFigures figures = story.finish().total(0);
  return {.won = story.match().leader() == 0,
          .attack = figures.stats.attack,
          .breakdown = MatchRecord::Breakdown{figures.rows_dug, figures.attack_from}};
}

GameRecord::Result recorded_result(const Match& match, const Replay& replay) {
  using Result = GameRecord::Result;
  const bool counts = replay.setup.source ? has_imported_result(match) : is_ranked(match, replay);
  if (!counts) return Result::Unranked;
  if (replay.setup.mode->versus()) return match.leader() == 0 ? Result::Won : Result::Lost;
  return replay.setup.seed_chosen ? Result::Unranked : Result::Ranked;
}

}  // namespace

std::string format_game_fields(const GameRecord& game) {
  using std::to_string;
  const Score& score = game.score;
  const Category& category = score.category;
  std::string line = joined({score.replay_name, category.mode->name, category.rules->name,
                             kResultNames[static_cast<int>(game.result)], to_string(category.goal),
                             to_string(score.score), to_string(score.lines), to_string(score.time),
                             to_string(score.pieces), to_string(game.keys)},
                            " ");
  for (const FaultCount& count : game.faults) line += " " + format_fault_count(count);
  return line;
}

GameRecord parse_game_fields(std::string_view line) {
  const auto take_number = [&] { return parse_int(take_word(line), 0, kMaxInt); };
  GameRecord game;
  Score& score = game.score;
  score.replay_name = take_word(line);
  score.date = date_from_file_name(score.replay_name);
  if (score.date.empty()) throw Error("no date");
  score.category.mode = &row_named(modes(), take_word(line));
  score.category.rules = &row_named(all_rule_sets(), take_word(line));
  game.result = static_cast<GameRecord::Result>(
      parse_choice(take_word(line), {kResultNames.begin(), kResultNames.end()}));
  score.category.goal = take_number();
  score.score = static_cast<std::int64_t>(parse_unsigned(take_word(line), 0, Score::kMaxPoints));
  score.lines = take_number();
  score.time = take_number();
  score.pieces = take_number();
  game.keys = take_number();
  while (!trimmed(line).empty()) game.faults.push_back(parse_fault_count(take_word(line)));
  return game;
}

std::string format_match_fields(const MatchRecord& match) {
  std::string line = (match.won ? "won " : "lost ") + std::to_string(match.attack);
  if (!match.breakdown) return line;
  line += " " + std::to_string(match.breakdown->rows_dug);
  for (const int rows : match.breakdown->attack_from) line += " " + std::to_string(rows);
  return line;
}

MatchRecord parse_match_fields(std::string_view line) {
  const auto take_number = [&] { return parse_int(take_word(line), 0, kMaxInt); };
  MatchRecord match;
  match.won = parse_choice(take_word(line), {"won", "lost"}) == 0;
  match.attack = take_number();
  if (trimmed(line).empty()) return match;
  MatchRecord::Breakdown breakdown{.rows_dug = take_number()};
  for (int& rows : breakdown.attack_from) rows = take_number();
  if (!trimmed(line).empty()) throw Error("wrong number of fields");
  match.breakdown = breakdown;
  return match;
}

bool is_ranked(const Match& match, const Replay& replay) {
  const Setup& setup = match.setup();
  if (!match.over() || replay.assisted || setup.start.is_custom()) return false;
  switch (setup.mode->ranking) {
    case Ranking::Score: return true;
    case Ranking::Time: return match.game().ending() == Ending::Goal;
    case Ranking::Wins: return setup.has_ranked_opponent();
    case Ranking::None: break;
  }
  return false;
}

std::optional<GameRecord> game_record_of(const Replay& replay, std::string_view name) {
  GameRecord game;
  Playback playback(replay);
  game.faults = play_and_count_faults(playback);
  const Match& match = playback.match();
  // An opponent's forfeit can decide an online match before the player has pressed a key.
  const bool counts = replay.was_played() || replay.setup.online || replay.setup.source;
  if (!match.over() || !counts || !replay.setup.players[0].human()) return std::nullopt;
  game.score = score_of(match);
  game.score.date = date_from_file_name(name);
  game.score.replay_name = original_game_name(name, *replay.setup.mode);
  game.result = recorded_result(match, replay);
  game.keys = match.total().keys;
  if (replay.setup.mode->versus()) game.match = match_record_of(replay);
  return game;
}

// The history is sorted by replay name. A replay's file may have a suffix added to that name.
std::optional<GameRecord> find_record(const std::vector<GameRecord>& history,
                                      std::string_view replay_name) {
  const auto comes_before = [&](const GameRecord& game) {
    return game.score.replay_name < replay_name &&
           !names_same_game(game.score.replay_name, replay_name);
  };
  const auto found = std::partition_point(history.begin(), history.end(), comes_before);
  if (found == history.end() || !names_same_game(found->score.replay_name, replay_name))
    return std::nullopt;
  return *found;
}

void History::add_pending(const GameRecord& game) const {
  const std::string name = game.score.replay_name + std::string(kPendingSuffix);
  replace_file(path_in(pending_folder_, name), format_game_lines(game));
}

void History::append_pending(const Scores& scores) const {
  constexpr std::size_t kMaxHeaderBytes = 100;
  if (list_files(pending_folder_, kPendingSuffix).empty()) return;
  const Descriptor lock = lock_folder_of(path_);
  const std::optional<std::string> file_start = read_file_start(path_, kMaxHeaderBytes);
  if (file_start) {
    check_version(path_, *file_start);
  } else if (!is_regular_file(path_)) {
    replace_file(path_, rebuild_text(scores));
  }
  for (const DatedFile& file : list_files(pending_folder_, kPendingSuffix)) {
    append_line(path_, read_file(file.path, kMaxHistoryBytes).value_or(""));
    unlink(file.path.c_str());
  }
}

// The pending records are read first, since another copy of the game may be moving them.
std::vector<GameRecord> History::load(const Scores& scores) const {
  std::string pending_lines = "\n";
  for (const DatedFile& file : list_files(pending_folder_, kPendingSuffix))
    pending_lines += read_file(file.path, kMaxHistoryBytes).value_or("");
  std::optional<std::string> text = read_text();
  if (!text) text = rebuild_text(scores);
  *text += pending_lines;
  std::vector<GameRecord> games = parse(*text);
  const auto own_count = std::ssize(games);
  for (GameRecord& game : imports_loader_()) games.push_back(std::move(game));
  std::inplace_merge(games.begin(), games.begin() + own_count, games.end(),
                     [](const GameRecord& a, const GameRecord& b) {
                       return a.score.replay_name < b.score.replay_name;
                     });
  return games;
}

std::vector<GameRecord> History::load_file() const { return parse(read_text().value_or("")); }

std::optional<std::string> History::read_text() const {
  std::optional<std::string> bytes = read_file(path_, kMaxHistoryBytes);
  if (!bytes) return std::nullopt;
  std::string text = decode_text(std::move(*bytes)).text;
  check_version(path_, text);
  return text;
}

// A replay's name starts with its date, so the map also puts the games in order.
std::vector<GameRecord> History::parse(std::string_view text) {
  std::map<std::string, GameRecord> by_name;
  while (!text.empty()) {
    std::string_view line = trimmed(take_until(text, '\n'));
    const std::string_view kind = take_word(line);
    try {
      if (kind == "game") {
        const GameRecord game = parse_game_fields(line);
        by_name.insert_or_assign(by_name.end(), game.score.replay_name, game);
      } else if (kind == "match") {
        const auto game = by_name.find(std::string(take_word(line)));
        if (game != by_name.end()) game->second.match = parse_match_fields(line);
      }
    } catch (const Error&) {
      continue;
    }
  }
  std::vector<GameRecord> games;
  games.reserve(by_name.size());
  for (auto& [name, game] : by_name) games.push_back(std::move(game));
  return games;
}

// A replay has more detail than a score, so the replays' lines come last and take precedence.
std::string History::rebuild_text(const Scores& scores) const {
  using Result = GameRecord::Result;
  std::string text = kHistoryHeader.line();
  for (const Score& score : scores.games())
    text += format_game_lines({score, score.category.seeded ? Result::Unranked : Result::Ranked});
  for (const std::string& path : reversed(archive_.replay_paths())) {
    if (date_from_file_name(path).empty()) continue;
    try {
      const std::optional<GameRecord> game = game_record_of(replay_loader_(path), path);
      if (game) text += format_game_lines(*game);
    } catch (const Error&) {
      // A game whose replay is unreadable still has the line made from its score, if it has one.
      continue;
    }
  }
  return text;
}

}  // namespace blocks
