#include "tests/support/fuzz_targets.hpp"

#include <algorithm>
#include "base/encoding.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "formats/playback.hpp"
#include "input/decoder.hpp"
#include "practice/progress.hpp"
#include "profile/scores.hpp"
#include "store/config.hpp"
#include "store/friends.hpp"
#include "store/history.hpp"
#include "store/last_setup.hpp"
#include "tbp/player.hpp"
#include "tbp/server.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/network.hpp"

namespace blocks {
namespace {

bool keys_hold(const std::string& bytes) {
  std::vector<InputEvent> at_once;
  std::vector<InputEvent> singly;
  Decoder().feed(bytes, 0, at_once);
  Decoder decoder;
  for (const char& byte : bytes) decoder.feed({&byte, 1}, 0, singly);
  return at_once == singly;
}

bool config_holds(const std::string& text) {
  Settings settings;
  read_config(text, settings);
  const std::string printed = format_config(settings, "");
  Settings again;
  if (!read_config(printed, again).empty() || format_config(again, "") != printed) return false;
  settings.name = "a \"b\" #c";
  const auto changed = with_setting(text, *find_setting("name"), settings);
  if (changed) read_config(*changed, again);
  return !changed || again.name == settings.name;
}

// Refusing the bytes is a right answer. Refusing what the game itself then wrote is not.
template <typename Parse>
auto parsed_or_refused(Parse parse, const std::string& text)
    -> std::optional<decltype(parse(text))> {
  try {
    return parse(text);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool scores_hold(const std::string& text) {
  const std::optional<Scores> scores = parsed_or_refused(Scores::parse, text);
  if (!scores) return true;
  const Scores again = Scores::parse(scores->format());
  return again.damaged_line() == 0 && again.replays_in_use() == scores->replays_in_use();
}

bool choice_holds(const std::string& text) {
  const Fields choice = LastSetup::parse(text).fields;
  make_setup(choice);
  return LastSetup::parse(LastSetup{choice}.format()).fields == choice;
}

bool replay_holds(const std::string& text) {
  constexpr Ms kWorthPlaying = 600'000;
  std::optional<Replay> replay = parsed_or_refused(parse_replay, text);
  if (!replay) return true;
  if (replay->duration < kWorthPlaying) Playback(*replay).verify();
  replay->result = "any";
  const Replay again = parse_replay(format_replay(*replay));
  return again.inputs == replay->inputs && fields_of(again.setup) == fields_of(replay->setup);
}

template <typename Book>
bool book_holds(const std::string& text) {
  const std::optional<Book> book = parsed_or_refused(Book::parse, text);
  return !book || Book::parse(book->format()).format() == book->format();
}

bool history_holds(const std::string& text) {
  const std::vector<GameRecord> games = History::parse(text);
  return std::all_of(games.begin(), games.end(), [](const GameRecord& game) {
    return game.keys >= 0 && game.score.pieces >= 0;
  });
}

bool position_holds(const std::string& text) {
  const Rules& rules = rules_named("guideline");
  const auto board =
      parsed_or_refused([&](const std::string& rows) { return parse_board(rules, rows); }, text);
  const auto pattern =
      parsed_or_refused([](const std::string& parts) { return Pattern(parts); }, text);
  Random random(1);
  return (!board || parse_board(rules, format_board(rules, *board)) == *board) &&
         (!pattern || std::ssize(pattern->deal(random)) == pattern->length());
}

// Says the bytes, a line every 50 ms. Whatever match comes of it must leave a sound replay.
bool survives(OnlineSession& online, FakeNetwork& network, Stream& peer, std::string_view bytes) {
  bool sound = true;
  online.on_end = [&](const OnlineResultPtr& result) {
    const Replay read = parse_replay(format_replay(result->replay));
    sound = sound && Playback(read).verify().empty();
  };
  for (int spare = 30; spare > 0 && !online.closed(); spare -= bytes.empty() ? 1 : 0) {
    online.set_ready(true);
    if (!bytes.empty()) peer.write(std::string(take_until(bytes, '\n')) + "\n");
    online.update(network.now += 50 * kMillisecond);
  }
  online.leave();
  return sound;
}

// As they would reach a host, a guest and a spectator.
bool protocol_holds(const std::string& bytes) {
  FakeNetwork network;
  OnlineSession host(network.host(), quick_match(1), [] { return 1; });
  bool sound = survives(host, network, *network.connect(), bytes);
  for (const std::optional<PlayerSetup>& self : {std::optional(PlayerSetup{.name = "Guest"}), {}}) {
    OnlineSession guest(network.guest("CODE", !self), self);
    guest.update(network.now);
    sound = survives(guest, network, *network.unaccepted.back(), bytes) && sound;
  }
  return sound;
}

// The far end of a long comment need not come back.
bool fumen_holds(const std::string& text) {
  const auto pages = parsed_or_refused(parse_fumen, text);
  if (!pages) return true;
  parsed_or_refused([&](const std::string&) { return position_from_fumen(*pages); }, text);
  const std::vector<FumenPage> again = parse_fumen(format_fumen(*pages));
  return std::equal(again.begin(), again.end(), pages->begin(), pages->end(),
                    [](const FumenPage& a, const FumenPage& b) {
                      return a.field == b.field && a.piece == b.piece &&
                             b.comment.starts_with(a.comment.substr(0, 100));
                    });
}

std::string written(const json::Value& value) {
  using Kind = json::Value::Kind;
  std::vector<std::string> items;
  json::Members members;
  for (const json::Value& item : value.items)
    members.emplace_back(item.name, items.emplace_back(written(item)));
  switch (value.kind) {
    case Kind::Null: return "null";
    case Kind::Text: return json::text(value.content);
    case Kind::Array: return json::array(items);
    case Kind::Object: return json::object(members);
    default: return value.content;
  }
}

bool json_holds(const std::string& bytes) {
  const auto value = parsed_or_refused(json::parse, bytes);
  return !value || written(json::parse(written(*value))) == written(*value);
}

bool responder_holds(const std::string& bytes) {
  tbp::Server bot(5);
  const Words lines = split(bytes, '\n');
  return std::all_of(lines.begin(), lines.end(), [&](std::string_view line) {
    const auto answer = parsed_or_refused(
        [&](const std::string& text) { return bot.handle_line(text); }, std::string(line));
    return !answer || answer->empty() || !json::parse(*answer)["type"].text().empty();
  });
}

// It says a line every so often, whatever it is told, and then nothing. So it forfeits in the end.
bool outside_bot_holds(const std::string& bytes) {
  FakeNetwork network;
  LiveMatch live(make_setup({{"mode", "versus"}, {"opponent", "outside"}, {"seed", "1"}}));
  live.set_player(1, std::make_unique<TbpPlayer>(network.connect(), TbpBotOptions{"", 100, 1},
                                                 [&] { return network.now; }));
  for (std::string_view rest = bytes; !live.match().over(); network.now += kSecond) {
    if (!rest.empty()) network.unaccepted[0]->write(std::string(take_until(rest, '\n')) + "\n");
    while (live.think()) continue;
    live.advance_to(std::max(live.match().time(), 0) + 300);
  }
  return Playback(parse_replay(format_replay(live.replay_with_result()))).verify().empty();
}

struct Target {
  std::string_view name;
  bool (*holds)(const std::string&);
  bool raw = false;  // it is handed the bytes, and not what they decode to
};
constexpr std::array<Target, 14> kTargets = {{{"keys", keys_hold, true},
                                              {"config", config_holds},
                                              {"scores", scores_hold},
                                              {"choice", choice_holds},
                                              {"replay", replay_holds},
                                              {"history", history_holds},
                                              {"drills", book_holds<PracticeProgress>},
                                              {"friends", book_holds<Friends>},
                                              {"position", position_holds},
                                              {"fumen", fumen_holds},
                                              {"protocol", protocol_holds, true},
                                              {"json", json_holds, true},
                                              {"tbp", responder_holds, true},
                                              {"outside", outside_bot_holds, true}}};

}  // namespace

std::string fuzz(std::string_view bytes, std::string_view only) {
  const std::string text = decode_text(std::string(bytes)).text;
  for (const Target& target :
       only.empty() ? kTargets : std::span<const Target>(&row_named(kTargets, only), 1)) {
    try {
      if (!target.holds(target.raw ? std::string(bytes) : text))
        return std::string(target.name) + " does not hold";
    } catch (const Error& error) {
      return joined({target.name, " refuses what the game wrote: ", error.what()}, "");
    }
  }
  return "";
}

}  // namespace blocks
