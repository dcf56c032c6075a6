#include "store/imports.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"
#include "formats/sources.hpp"
#include "store/history.hpp"

namespace blocks {
namespace {

constexpr FileHeader kImportsHeader = {"imports", 1};

bool includes_name(const PlayerNames& names, const std::string& name) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& other) { return is_same_name(name, other); });
}

bool was_played_earlier(const StoredImport& a, const StoredImport& b) {
  return a.replay_name() < b.replay_name();
}

// The name comes last, because it may contain any printable character.
std::string format_side_line(const StoredImport& game, std::size_t side) {
  const GameRecord& record = game.records[side];
  const std::string start = joined({"side", std::to_string(side + 1),
                                    std::to_string(game.fingerprint), record.score.category.source},
                                   " ");
  const std::string match = record.match ? format_match_fields(*record.match) : "";
  return joined({start, format_game_fields(record), match, game.players[side]}, " | ") + "\n";
}

}  // namespace

PlayerNames players_of(const Setup& setup) {
  if (setup.sides() == 1) return {setup.players.front().name};
  return {setup.name_of(0), setup.name_of(1)};
}

bool is_same_name(std::string_view a, std::string_view b) { return lowercased(a) == lowercased(b); }

// An imported game has at most two sides.
std::uint64_t fingerprint_of(const Replay& replay) {
  std::array<std::uint64_t, 2> hashes{};
  for (const Input& input : replay.inputs) {
    if (input.kind != Input::Kind::Step) continue;
    std::uint64_t& hash = hashes[input.side];
    if (input.step.kind == ImportedStep::Kind::Deal)
      hash = Random(hash + input.step.values[0]).next();
    if (input.step.kind == ImportedStep::Kind::Lock) hash = Random(hash + input.time).next();
  }
  return hashes[0] + hashes[1];
}

// ---- The file ----

Imports Imports::parse(std::string_view text) {
  Imports imports;
  imports.unreadable_lines_ = read_record_lines(text, kImportsHeader, [&](std::string_view line) {
    const std::string kind = lowercased(take_word(line));
    if (kind == "side") {
      imports.parse_side(line);
    } else if (kind == "you") {
      imports.own_names_.push_back(usable_name(line));
    } else if (kind == "declined") {
      imports.declined_handling_ = trimmed(line);
    } else {
      throw Error("unknown kind of line");
    }
  });
  std::stable_sort(imports.games_.begin(), imports.games_.end(), was_played_earlier);
  return imports;
}

// Parses what follows the word "side". The second side of a match must directly follow the first.
void Imports::parse_side(std::string_view line) {
  std::string_view start = take_until(line, '|');
  const int side = parse_int(take_word(start), 1, 2) - 1;
  const std::uint64_t fingerprint = parse_unsigned(take_word(start), 0, UINT64_MAX);
  GameRecord record = parse_game_fields(take_until(line, '|'));
  record.score.category.source = row_named(kSourceGames, trimmed(start)).name;
  const std::string_view match = trimmed(take_until(line, '|'));
  if (!match.empty()) record.match = parse_match_fields(match);

  if (side == 0) games_.push_back({fingerprint});
  if (games_.empty() || games_.back().fingerprint != fingerprint ||
      std::ssize(games_.back().records) != side)
    throw Error("the first side is missing");
  games_.back().records.push_back(std::move(record));
  games_.back().players.push_back(usable_name(line));
  count_names({games_.back().players.back()}, 1);
}

std::string Imports::format() const {
  std::string text = kImportsHeader.line() + unreadable_lines_;
  for (const std::string& name : own_names_) text += "you " + name + "\n";
  if (!declined_handling_.empty()) text += "declined " + declined_handling_ + "\n";
  for (const StoredImport& game : games_) {
    for (std::size_t side = 0; side < game.records.size(); ++side)
      text += format_side_line(game, side);
  }
  return text;
}

// ---- The games ----

const StoredImport* Imports::find(std::uint64_t fingerprint) const {
  for (const StoredImport& game : games_) {
    if (game.fingerprint == fingerprint) return &game;
  }
  return nullptr;
}

void Imports::add(const StoredImport& game) {
  if (const StoredImport* old = find(game.fingerprint)) remove(old->replay_name());
  games_.insert(std::upper_bound(games_.begin(), games_.end(), game, was_played_earlier), game);
  count_names(game.players, 1);
}

void Imports::remove(const std::string& replay_name) {
  const auto game = std::find_if(games_.begin(), games_.end(), [&](const StoredImport& each) {
    return each.replay_name() == replay_name;
  });
  if (game == games_.end()) return;
  count_names(game->players, -1);
  games_.erase(game);
}

std::vector<GameRecord> Imports::own_records() const {
  std::vector<GameRecord> records;
  for (const StoredImport& game : games_) {
    if (const std::optional<int> side = own_side(game.players))
      records.push_back(game.records[*side]);
  }
  return records;
}

// ---- The names ----

void Imports::count_names(const PlayerNames& players, int change) {
  for (const std::string& name : players) games_by_name_[lowercased(name)] += change;
}

int Imports::games_with(const std::string& name) const {
  const auto found = games_by_name_.find(lowercased(name));
  return found == games_by_name_.end() ? 0 : found->second;
}

void Imports::claim_name(const std::string& name) {
  disown_names({name});
  for (const StoredImport& game : games_) {
    if (includes_name(game.players, name)) disown_names(game.players);
  }
  own_names_.insert(own_names_.begin(), name);
}

void Imports::disown_names(const PlayerNames& names) {
  std::erase_if(own_names_, [&](const std::string& name) { return includes_name(names, name); });
}

PlayerNames Imports::names_by_games() const {
  PlayerNames names;
  std::set<std::string> listed;
  for (const StoredImport& game : games_) {
    for (const std::string& name : game.players) {
      if (!name.empty() && listed.insert(lowercased(name)).second) names.push_back(name);
    }
  }
  std::stable_sort(names.begin(), names.end(), [&](const std::string& a, const std::string& b) {
    return games_with(a) > games_with(b);
  });
  return names;
}

std::string Imports::likely_name() const {
  const PlayerNames names = names_by_games();
  const bool tied = names.size() > 1 && games_with(names[0]) == games_with(names[1]);
  return names.empty() || tied ? "" : names.front();
}

std::optional<int> Imports::claimed_side(const PlayerNames& players) const {
  if (players.front().empty()) return 0;
  for (const std::string& name : own_names_) {
    for (int side = 0; side < std::ssize(players); ++side) {
      if (is_same_name(name, players[side])) return side;
    }
  }
  return std::nullopt;
}

std::optional<int> Imports::likely_side(const PlayerNames& players) const {
  if (players.size() == 1) return 0;
  const int lead = games_with(players.front()) - games_with(players.back());
  if (lead == 0) return std::nullopt;
  return lead > 0 ? 0 : 1;
}

std::optional<int> Imports::own_side(const PlayerNames& players) const {
  if (own_names_.empty()) return likely_side(players).value_or(0);
  return claimed_side(players);
}

}  // namespace blocks
