#include "formats/tetrio_file.hpp"

#include <cmath>
#include <cstring>
#include <ctime>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/tetrio_simulation.hpp"

namespace blocks::tetrio {
namespace {

using json::Value;

constexpr int kMaxFrames = kMaxImportHours * 60 * 60 * kFrameRate;

// ---- The two layouts ----

// A Stream is one player's side of one round. It points into the file, at a null value for any part
// that is missing.
struct Stream {
  std::string name;
  const Value* events;
  const Value* end;
  const Value* options;
  const Value* stats;
  const Value* last_board;
  std::string end_reason;
};
using Round = std::vector<Stream>;

const Value& first_event(const Value& events, std::string_view type) {
  static const Value missing;
  for (const Value& event : events.items) {
    if (event["type"].content == type) return event;
  }
  return missing;
}

// The old layout keeps the options and the results inside the events.
Stream find_stream(const Value& stream, const Value& username) {
  const Value& events = stream["events"];
  const Value& end = first_event(events, "end");
  const bool is_old = stream["options"].is_null();
  const Value& options = (is_old ? first_event(events, "full")["data"] : stream)["options"];
  const Value& results = is_old ? end["data"]["export"] : stream["results"];
  return {.name = (username.is_null() ? options["username"] : username).content,
          .events = &events,
          .end = &end,
          .options = &options,
          .stats = &results["stats"],
          .last_board = &(is_old ? results : end["data"])["game"]["board"],
          .end_reason = (is_old ? end["data"]["reason"] : results["gameoverreason"]).content};
}

std::vector<Round> find_rounds(const Value& file) {
  const bool is_old = file["replay"].is_null();
  const Value& replay = file[is_old ? "data" : "replay"];
  if (!replay["events"].is_null()) {
    const std::vector<Value>& users = file["users"].items;
    return {{find_stream(replay, (users.empty() ? file["user"] : users.front())["username"])}};
  }
  const std::vector<Value>& listed = (is_old ? replay : replay["rounds"]).items;
  if (listed.empty()) throw Error("the replay has no rounds");
  if (listed.size() > kMaxRounds)
    throw Error("the replay has over " + std::to_string(kMaxRounds) + " rounds");
  std::vector<Round> rounds;
  for (const Value& round : listed) {
    const std::vector<Value>& players = (is_old ? round["replays"] : round).items;
    if (players.size() > 2) throw UnsupportedRule("a match of more than two players");
    rounds.emplace_back();
    for (const Value& player : players)
      rounds.back().push_back(find_stream(is_old ? player : player["replay"], player["username"]));
  }
  return rounds;
}

// Converts a time such as 2026-04-29T09:01:42.750+02:00 to UTC. Returns "" if it has another form.
std::string read_date(const std::string& text) {
  std::tm time{};
  const char* after_seconds = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &time);
  if (after_seconds == nullptr) return "";
  const char* zone = std::strpbrk(after_seconds, "+-");
  std::tm offset{};
  if (zone != nullptr && (strptime(zone + 1, "%H:%M", &offset) != nullptr ||
                          strptime(zone + 1, "%H%M", &offset) != nullptr)) {
    const int minutes = offset.tm_hour * 60 + offset.tm_min;
    time.tm_min -= *zone == '+' ? minutes : -minutes;
  }
  return imported_date(timegm(&time));
}

// ---- Events ----

void play_key(Simulation& simulation, const Value& data, bool pressed) {
  struct NamedKey {
    std::string_view name;
    Action action;
  };
  static constexpr std::array<NamedKey, 8> kKeys = {{{"moveLeft", Action::Left},
                                                     {"moveRight", Action::Right},
                                                     {"softDrop", Action::SoftDrop},
                                                     {"hardDrop", Action::HardDrop},
                                                     {"rotateCW", Action::Clockwise},
                                                     {"rotateCCW", Action::Counterclockwise},
                                                     {"rotate180", Action::HalfTurn},
                                                     {"hold", Action::Hold}}};
  if (!data["subframe"].is_null()) simulation.run_within_frame(data["subframe"].real(0, 1));
  const NamedKey* key = find_row(kKeys, data["key"].content);
  if (key == nullptr) return;
  if (pressed) {
    simulation.press(key->action, data["hoisted"].content == "true");
  } else {
    simulation.release(key->action);
  }
}

// Before version 19, a message from the server is nested one deeper, with its id beside the packet.
void play_message(Simulation& simulation, const Value& data, int version) {
  constexpr int kMaxPacketRows = 10'000;
  const Value& message = version < 19 ? data["data"] : data;
  const Value& garbage = message["data"];
  if (garbage["type"].content != "garbage") return;
  const Value& id = (version < 19 ? message : garbage)["cid"];
  Packet packet = {.id = id.is_null() ? 0 : id.integer(0, kMaxInt),
                   .rows = static_cast<int>(garbage["amt"].real(0, kMaxPacketRows))};
  if (!garbage["ackiid"].is_null()) packet.acknowledged = garbage["ackiid"].integer(0, kMaxInt);
  if (version == 15) packet.hole = garbage["column"].integer(0, ForeignWell::kWidth - 1);
  if (message["type"].content == "interaction") simulation.receive_garbage(packet);
  if (message["type"].content == "interaction_confirm") simulation.confirm_garbage(packet.id);
}

void play_events(Simulation& simulation, const Stream& stream, int version, int end_frame) {
  std::set<std::string_view> seen_messages;
  for (const Value& event : stream.events->items) {
    simulation.run_to(event["frame"].integer(0, end_frame));
    if (&event == stream.end) return;
    const std::string& type = event["type"].content;
    const Value& data = event["data"];
    if (type == "keydown" || type == "keyup") play_key(simulation, data, type == "keydown");
    if (type == "ige" && (data["id"].is_null() || seen_messages.insert(data["id"].content).second))
      play_message(simulation, data, version);
  }
}

// ---- Checks ----

// The score, the key presses and the garbage received are not checked, because real files differ in
// them from a game whose every piece is right.
void check_totals(const Simulation& simulation, const Value& stats) {
  const auto check = [](std::string_view what, const Value& recorded, std::int64_t played) {
    if (recorded.is_null() || recorded.content == std::to_string(played)) return;
    throw Error(std::string(what) + " should be " + std::to_string(recorded.integer(0, kMaxInt)) +
                ", but the keys give " + std::to_string(played));
  };
  const Totals& totals = simulation.totals();
  check("pieces", stats["piecesplaced"], totals.pieces);
  check("lines", stats["lines"], totals.lines);
  check("attack", stats["garbage"]["attack"], totals.attack);
  check("garbage sent", stats["garbage"]["sent"], totals.sent);
  check("garbage cleared", stats["garbage"]["cleared"], totals.garbage_lines);
  check("the last combo", stats["combo"], totals.combo);
  check("the best combo", stats["topcombo"], totals.top_combo);
  check("the last B2B", stats["btb"], totals.back_to_back);
  check("the best B2B", stats["topbtb"], totals.top_back_to_back);
  // A file may leave out the hold that topped the player out.
  const bool omits_last_hold =
      simulation.topped_out() && stats["holds"].content == std::to_string(totals.holds - 1);
  if (!omits_last_hold) check("holds", stats["holds"], totals.holds);

  const Value& clears = stats["clears"];
  const auto& [plain, mini, full] = totals.locks;
  constexpr std::array kSizes = {"singles", "doubles", "triples", "quads"};
  for (int lines = 1; lines <= 4; ++lines) {
    const std::string size = kSizes[lines - 1];
    check(size, clears[size], plain[lines]);
    check("mini spin " + size, clears["minitspin" + size], mini[lines]);
    check("spin " + size, clears["tspin" + size], full[lines]);
  }
  check("mini spins without a clear", clears["minitspins"], mini[0]);
  check("spins without a clear", clears["realtspins"], full[0]);
  check("perfect clears", clears["allclear"], totals.perfect_clears);
}

// The board is listed from the top. A cell is null, a piece's letter, or "gb" for garbage.
void check_last_board(const ForeignWell& well, const Value& board) {
  if (board.is_null()) return;
  const auto is_same_cell = [](int cell, const Value& recorded) {
    if (cell == kEmpty) return recorded.is_null();
    return recorded.content ==
           (cell == kGarbage ? "gb" : lowercased(kShapeLetters.substr(cell - 1, 1)));
  };
  const auto is_same_row = [&](const ForeignWell::Row& row, const Value& recorded) {
    return std::equal(row.begin(), row.end(), recorded.items.begin(), recorded.items.end(),
                      is_same_cell);
  };
  if (!std::equal(well.rows().rbegin(), well.rows().rend(), board.items.begin(), board.items.end(),
                  is_same_row))
    throw Error("the keys do not give the last board");
}

// ---- Games and rounds ----

Ending ending_of(const Stream& stream, const Options& options) {
  const std::string& reason = stream.end_reason;
  if (reason == "winner") return Ending::Stopped;
  if (reason == "clear") return options.timed ? Ending::TimeUp : Ending::Goal;
  if (reason.starts_with("topout") || reason == "garbagesmash") return Ending::ToppedOut;
  return Ending::Left;
}

ImportedGame play_stream(const Stream& stream, const Options& options) {
  const Value& pieces = (*stream.stats)["piecesplaced"];
  if (stream.end->is_null() || pieces.is_null()) throw Error("the game has no result");
  const int end_frame = (*stream.end)["frame"].integer(0, kMaxFrames);
  const Ending ending = ending_of(stream, options);

  Simulation simulation(options);
  play_events(simulation, stream, options.version, end_frame);
  // A piece that ends the game by locking by itself does so after the events of the last frame.
  const bool lock_is_due = simulation.totals().pieces < pieces.integer(0, kMaxInt);
  if (ending == Ending::ToppedOut || ending == Ending::TimeUp || lock_is_due)
    simulation.run_to(end_frame + 1);
  check_totals(simulation, *stream.stats);
  check_last_board(simulation.well(), *stream.last_board);

  ImportedGame game = simulation.take_game();
  game.ending = ending;
  return game;
}

ImportedHandling converted(const Handling& handling) {
  const bool instant = handling.sdf == Handling::kInstantSoftDrop;
  return {.das = frames_to_ms(handling.das),
          .arr = frames_to_ms(handling.arr),
          .das_cut_delay = frames_to_ms(handling.dcd),
          .soft_drop_factor = instant ? 0 : std::max(static_cast<int>(handling.sdf), 1)};
}

void set_mode(ImportedMatch& match, const Options& options) {
  if (match.players.size() > 1) {
    match.mode = "versus";
  } else if (options.line_goal > 0) {
    match.mode = "sprint";
    match.lines = options.line_goal;
  } else {
    match.mode = options.timed && options.levels ? "ultra" : "marathon";
  }
}

// Returns the games in the order of the match's players, and notes their handling and the mode.
std::vector<ImportedGame> play_round(Round round, ImportedMatch& match) {
  if (round.size() != match.players.size()) throw Error("a player's game is missing");
  if (round.front().name != match.players.front().name) std::swap(round.front(), round.back());
  std::vector<ImportedGame> games;
  for (const Stream& stream : round) {
    ImportedPlayer& player = match.players[games.size()];
    if (stream.name != player.name) throw UnsupportedRule("a match of more than two players");
    const Options options = read_options(*stream.options, match.date);
    player.handling = converted(options.handling);
    player.can_rotate_180 = options.allow_180;
    set_mode(match, options);
    try {
      games.push_back(play_stream(stream, options));
    } catch (const Error& error) {
      if (!options.ignored_rule.empty()) throw UnsupportedRule(options.ignored_rule);
      if (round.size() == 1) throw;
      throw Error("for " + in_quotes(printable(stream.name)) + ", " + error.what());
    }
  }
  return games;
}

// The time that a simulation takes depends on its frames, however short the file is.
void check_length(const std::vector<Round>& rounds) {
  double frames = 0;
  for (const Round& round : rounds) {
    for (const Stream& stream : round) {
      const Value& end_frame = (*stream.end)["frame"];
      if (!end_frame.is_null()) frames += end_frame.real(0, HUGE_VAL);
    }
  }
  if (frames > kMaxFrames)
    throw Error("the replay has over " + std::to_string(kMaxImportHours) + " hours of play");
}

}  // namespace

bool is_replay(const Value& file) {
  const Value& replay = file["replay"];
  const bool is_old = !file["endcontext"].is_null() && !file["data"].is_null();
  return is_old || !replay["events"].is_null() || !replay["rounds"].is_null();
}

ImportedMatch import_file(const Value& file) {
  const std::vector<Round> rounds = find_rounds(file);
  check_length(rounds);
  ImportedMatch match = {.source = "tetrio",
                         .mode = "marathon",
                         .rules = "league",
                         .date = read_date(file["ts"].content)};
  const auto fewer_players = [](const Round& a, const Round& b) { return a.size() < b.size(); };
  for (const Stream& stream : *std::max_element(rounds.begin(), rounds.end(), fewer_players))
    match.players.push_back({.name = stream.name});
  if (match.players.empty()) throw Error("the replay has no players");
  set_mode(match, {});

  std::size_t unsupported_rounds = 0;
  for (const Round& round : rounds) {
    try {
      match.rounds.push_back({.games = play_round(round, match)});
    } catch (const UnsupportedRule& error) {
      if (++unsupported_rounds == rounds.size()) throw;
      match.rounds.push_back({.refusal = error.what()});
    } catch (const Error& error) {
      match.rounds.push_back({.refusal = error.what()});
    }
  }
  return match;
}

}  // namespace blocks::tetrio
