// Each check_ function is one fuzz target, and returns whether its property is true for the input.
// Most check a round trip: whatever was parsed must be the same after it is formatted and parsed
// again.
#include "tests/support/fuzz_targets.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/importer.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "formats/playback.hpp"
#include "input/decoder.hpp"
#include "practice/progress.hpp"
#include "profile/scores.hpp"
#include "profile/sparring_record.hpp"
#include "store/config.hpp"
#include "store/friends.hpp"
#include "store/history.hpp"
#include "store/imports.hpp"
#include "store/kept_setups.hpp"
#include "store/last_setup.hpp"
#include "store/online_sides.hpp"
#include "store/tips.hpp"
#include "tbp/player.hpp"
#include "tbp/server.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/network.hpp"

namespace blocks {
namespace {

// The decoder must give the same events whether the bytes arrive together or one at a time.
bool check_decoder(const std::string& bytes) {
  std::vector<InputEvent> together;
  std::vector<InputEvent> byte_by_byte;
  Decoder().feed(bytes, 0, together);
  Decoder decoder;
  for (const char& byte : bytes) decoder.feed({&byte, 1}, 0, byte_by_byte);
  return together == byte_by_byte;
}

// Besides the round trip, a setting that is written into any config file must read back
// unchanged.
bool check_config(const std::string& text) {
  Settings settings;
  read_config(text, settings);
  const std::string printed = format_config(settings, "");
  Settings reparsed;
  if (!read_config(printed, reparsed).empty() || format_config(reparsed, "") != printed)
    return false;
  settings.name = "a \"b\" #c";
  const auto changed = with_setting(text, *find_setting("name"), settings);
  if (!changed) return true;
  read_config(*changed, reparsed);
  return reparsed.name == settings.name;
}

// Returns nullopt if the parser rejects the text, which is a correct response to arbitrary input.
// Text that the game has formatted is parsed without this wrapper, so that a rejection is a
// failure.
template <typename Parse>
auto try_parse(Parse parse, const std::string& text) -> std::optional<decltype(parse(text))> {
  try {
    return parse(text);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool check_scores(const std::string& text) {
  const std::optional<Scores> scores = try_parse(Scores::parse, text);
  if (!scores) return true;
  const Scores reparsed = Scores::parse(scores->format());
  return reparsed.damaged_line() == 0 && reparsed.replays_in_use() == scores->replays_in_use();
}

// Whatever is read from the file of the last setup must also make a valid Setup.
bool check_last_setup(const std::string& text) {
  const Fields fields = LastSetup::parse(text).fields;
  make_setup(fields);
  return LastSetup::parse(LastSetup{fields}.format()).fields == fields;
}

bool check_replay(const std::string& text) {
  // Playing back a longer replay would slow the fuzzer down too much.
  constexpr Ms kMaxDurationToPlay = 600'000;
  std::optional<Replay> replay = try_parse(parse_replay, text);
  if (!replay) return true;
  if (replay->duration < kMaxDurationToPlay) Playback(*replay).verify();
  replay->result = "any";
  const Replay reparsed = parse_replay(format_replay(*replay));
  return reparsed.inputs == replay->inputs && fields_of(reparsed.setup) == fields_of(replay->setup);
}

template <typename File>
bool check_stored_file(const std::string& text) {
  const std::optional<File> file = try_parse(File::parse, text);
  return !file || File::parse(file->format()).format() == file->format();
}

// The history must never yield a negative count.
bool check_history(const std::string& text) {
  const std::vector<GameRecord> games = History::parse(text);
  return std::all_of(games.begin(), games.end(), [](const GameRecord& game) {
    return game.keys >= 0 && game.score.pieces >= 0;
  });
}

// The text is tried both as a board and as a queue pattern.
bool check_position(const std::string& text) {
  const Rules& rules = rules_named("guideline");
  const auto board =
      try_parse([&](const std::string& rows) { return parse_board(rules, rows); }, text);
  const auto pattern = try_parse([](const std::string& parts) { return Pattern(parts); }, text);
  if (board && parse_board(rules, format_board(rules, *board)) != *board) return false;
  Random random(1);
  return !pattern || std::ssize(pattern->deal(random)) == pattern->length();
}

void send_next_line(Stream& stream, std::string_view& unsent) {
  stream.write(std::string(take_until(unsent, '\n')) + "\n");
}

bool verifies_after_saving(const Replay& replay) {
  const Replay loaded = parse_replay(format_replay(replay));
  return Playback(loaded).verify().empty();
}

// Whatever is imported from another game's file must be a replay that verifies.
bool check_import(const std::string& text) {
  const auto import_replay = [](const std::string& file) {
    ImportedMatch imported = import_match(file);
    return replay_of(imported);
  };
  const std::optional<Replay> replay = try_parse(import_replay, text);
  return !replay || verifies_after_saving(*replay);
}

// Sends the bytes to the session from its peer, at one line every 50 ms, and then leaves the peer
// silent for long enough to be put out of a room's match. Returns whether every match that results
// has a replay that verifies. `update_others` runs any other sessions on the network.
bool session_survives(
    OnlineSession& session, FakeNetwork& network, Stream& peer, std::string_view unsent,
    const std::function<void()>& update_others = [] {}) {
  constexpr Micros kLineInterval = 50 * kMillisecond;
  constexpr Micros kSilentInterval = 250 * kMillisecond;
  constexpr int kUpdatesAfterLastLine = 30;
  bool replays_verify = true;
  session.on_end = [&](const OnlineResultPtr& result) {
    if (!verifies_after_saving(result->replay)) replays_verify = false;
  };
  int updates_left = kUpdatesAfterLastLine;
  while (updates_left > 0 && !session.closed()) {
    session.set_ready(true);
    network.now += unsent.empty() ? kSilentInterval : kLineInterval;
    if (!unsent.empty()) send_next_line(peer, unsent);
    session.update(network.now);
    update_others();
    if (unsent.empty()) --updates_left;
  }
  session.leave();
  return replays_verify;
}

// The bytes come from the second guest of a room. Whatever they are, the first guest must stay
// until the host leaves, and must end with the host's replay.
bool room_survives(const std::string& bytes) {
  FakeNetwork network;
  HostSession host(network.host(), quick_match(1), [] { return 1; }, {.seats = 4});
  GuestSession first_guest(network.guest(), PlayerSetup{.name = "Guest"});
  const auto update_first_guest = [&] {
    first_guest.set_ready(first_guest.lobby() && first_guest.lobby()->setup.sides() > 2);
    first_guest.update(network.now);
  };
  while (!first_guest.lobby()) {
    update_first_guest();
    host.update(network.now);
  }
  if (!session_survives(host, network, *network.connect(), bytes, update_first_guest)) return false;
  update_first_guest();

  // A peer that knows the first guest's token can rightly take over its connection.
  if (bytes.find("T1") != std::string::npos) return true;
  const auto replay_at = [](const OnlineSession& end) {
    return end.result() ? format_replay(end.result()->replay) : "";
  };
  return first_guest.disconnect_reason() == has_left("Host") &&
         replay_at(first_guest) == replay_at(host);
}

// The bytes are sent to the host of two, to the host of a room, to a guest and to a spectator. For
// the last two, the bytes themselves say whether the session is a room.
bool check_protocol(const std::string& bytes) {
  FakeNetwork network;
  HostSession host(network.host(), quick_match(1), [] { return 1; });
  if (!session_survives(host, network, *network.connect(), bytes)) return false;
  for (const bool watching : {false, true}) {
    std::optional<PlayerSetup> player;
    if (!watching) player = PlayerSetup{.name = "Guest"};
    GuestSession client(network.guest("CODE", watching), player);
    client.update(network.now);
    if (!session_survives(client, network, *network.unaccepted.back(), bytes)) return false;
  }
  return room_survives(bytes);
}

// Formatting may shorten a long comment, so only the start of each comment is compared.
bool check_fumen(const std::string& text) {
  constexpr std::size_t kComparedCommentBytes = 100;
  const auto pages = try_parse(parse_fumen, text);
  if (!pages) return true;
  try_parse([&](const std::string&) { return position_from_fumen(*pages); }, text);
  const std::vector<FumenPage> reparsed = parse_fumen(format_fumen(*pages));
  return std::equal(reparsed.begin(), reparsed.end(), pages->begin(), pages->end(),
                    [](const FumenPage& a, const FumenPage& b) {
                      return a.field == b.field && a.piece == b.piece &&
                             b.comment.starts_with(a.comment.substr(0, kComparedCommentBytes));
                    });
}

std::string format_json(const json::Value& value) {
  using Kind = json::Value::Kind;
  std::vector<std::string> items;
  json::Members members;
  for (const json::Value& item : value.items) {
    items.push_back(format_json(item));
    members.emplace_back(item.name, items.back());
  }
  switch (value.kind) {
    case Kind::Null: return "null";
    case Kind::Text: return json::text(value.content);
    case Kind::Array: return json::array(items);
    case Kind::Object: return json::object(members);
    default: return value.content;
  }
}

bool check_json(const std::string& bytes) {
  const auto value = try_parse([](const std::string& text) { return json::parse(text); }, bytes);
  return !value || format_json(json::parse(format_json(*value))) == format_json(*value);
}

// Every answer of our TBP bot must be a JSON message that has a type.
bool check_tbp_server(const std::string& bytes) {
  tbp::Server bot(5);
  const Words lines = split(bytes, '\n');
  return std::all_of(lines.begin(), lines.end(), [&](std::string_view line) {
    const auto answer = try_parse([&](const std::string& text) { return bot.handle_line(text); },
                                  std::string(line));
    return !answer || answer->empty() || !json::parse(*answer)["type"].text().empty();
  });
}

// A fake external bot sends one line of the bytes each second, whatever the game sends to it. It
// then falls silent and forfeits, which ends the match. The match's replay must verify.
bool check_tbp_player(const std::string& bytes) {
  FakeNetwork network;
  LiveMatch live(make_setup({{"mode", "versus"}, {"opponent", "outside"}, {"seed", "1"}}));
  live.set_player(1, std::make_unique<TbpPlayer>(network.connect(), TbpBotOptions{"", 100, 1},
                                                 [&] { return network.now; }));
  // No match lasts an hour when one side presses no keys.
  const Micros timeout = network.now + 3600 * kSecond;
  for (std::string_view unsent = bytes; !live.match().over(); network.now += kSecond) {
    if (network.now > timeout) return false;
    if (!unsent.empty()) send_next_line(*network.unaccepted[0], unsent);
    while (live.think()) continue;
    live.advance_to(std::max(live.match().time(), 0) + 300);
  }
  return verifies_after_saving(live.replay_with_result());
}

struct FuzzTarget {
  std::string_view name;
  bool (*check)(const std::string&);
  // The other targets parse text files, so their bytes go through decode_text() first.
  bool takes_raw_bytes = false;
};
constexpr std::array<FuzzTarget, 20> kFuzzTargets = {
    {{"keys", check_decoder, true},
     {"config", check_config},
     {"scores", check_scores},
     {"choice", check_last_setup},
     {"replay", check_replay},
     {"import", check_import},
     {"history", check_history},
     {"drills", check_stored_file<PracticeProgress>},
     {"setups", check_stored_file<KeptSetups>},
     {"friends", check_stored_file<Friends>},
     {"imports", check_stored_file<Imports>},
     {"sides", check_stored_file<OnlineSides>},
     {"sparring", check_stored_file<SparringRecord>},
     {"tips", check_stored_file<ShownTips>},
     {"position", check_position},
     {"fumen", check_fumen},
     {"protocol", check_protocol, true},
     {"json", check_json, true},
     {"tbp", check_tbp_server, true},
     {"outside", check_tbp_player, true}}};

}  // namespace

std::string run_fuzz_targets(std::string_view bytes, std::string_view target_name) {
  const std::string text = decode_text(std::string(bytes)).text;
  std::span<const FuzzTarget> targets = kFuzzTargets;
  if (!target_name.empty()) targets = {&row_named(kFuzzTargets, target_name), 1};
  for (const FuzzTarget& target : targets) {
    try {
      if (!target.check(target.takes_raw_bytes ? std::string(bytes) : text))
        return std::string(target.name) + " fails its check";
    } catch (const Error& error) {
      return std::string(target.name) + " rejects what the game wrote: " + error.what();
    }
  }
  return "";
}

}  // namespace blocks
