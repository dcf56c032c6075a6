#include "tests/support/foreign_replays.hpp"

#include <bit>
#include <map>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "formats/jstris_encoding.hpp"

namespace blocks {
namespace {

std::string tetrio_event(int frame, std::string_view type, const std::string& data) {
  return json::object({{"frame", json::number(frame)}, {"type", json::text(type)}, {"data", data}});
}

std::string garbage_event(std::string_view type, int rows, int version) {
  using namespace json;
  const std::string packet =
      object({{"type", text("garbage")}, {"amt", number(rows)}, {"cid", "1"}, {"column", "0"}});
  const std::string message = object({{"type", text(type)}, {"cid", "1"}, {"data", packet}});
  return tetrio_event(0, "ige", version < 19 ? object({{"data", message}}) : message);
}

std::string tetrio_stream(const TetrioGame& game, int version) {
  using namespace json;
  const std::map<char, std::string_view> key_names = {
      {'<', "moveLeft"}, {'>', "moveRight"}, {'c', "rotateCW"}, {'h', "hold"}, {'_', "hardDrop"}};
  const std::string options =
      "{" + game.options + (game.options.empty() ? "" : ", ") +
      R"("seed": 1272374137, "hasgarbage": true, "nolockout": true, "garbagespeed": 1, )" +
      R"("handling": {"das": 6}, "version": )" + number(version) + R"(, "username": )" +
      text(game.name) + "}";
  const std::string stats =
      object({{"piecesplaced", number(game.pieces)}, {"lines", number(game.lines)}});

  std::vector<std::string> events;
  if (version < 19) events.push_back(tetrio_event(0, "full", object({{"options", options}})));
  if (game.garbage > 0) {
    events.push_back(garbage_event("interaction", game.garbage, version));
    events.push_back(garbage_event("interaction_confirm", game.garbage, version));
  }
  int frame = 10;
  for (const char key : game.keys) {
    const std::string data = object({{"key", text(key_names.at(key))}});
    events.push_back(tetrio_event(frame, "keydown", data));
    events.push_back(tetrio_event(frame + 1, "keyup", data));
    frame += 10;
  }
  const std::string reason = text(game.end_reason);
  if (version < 19) {
    const std::string end = object({{"reason", reason}, {"export", object({{"stats", stats}})}});
    events.push_back(tetrio_event(frame, "end", end));
    return object({{"events", array(events)}});
  }
  events.push_back(tetrio_event(frame, "end", "{}"));
  return object({{"options", options},
                 {"results", object({{"stats", stats}, {"gameoverreason", reason}})},
                 {"events", array(events)}});
}

std::string tetrio_container(const std::string& content, int version) {
  const std::string date = json::text("2026-05-01T10:00:00.000Z");
  if (version < 19) return json::object({{"ts", date}, {"endcontext", "{}"}, {"data", content}});
  return json::object({{"ts", date}, {"replay", content}});
}

// A BitWriter packs six bits into each character, highest first.
class BitWriter {
 public:
  void write_highest_first(int number, int count) {
    while (count > 0) bits_.push_back((number >> --count & 1) != 0);
  }
  void write_lowest_first(int number, int count) {
    for (int i = 0; i < count; ++i) bits_.push_back((number >> i & 1) != 0);
  }
  std::string text(std::string_view digits) const {
    std::string result;
    for (std::size_t start = 0; start < bits_.size(); start += 6) {
      int digit = 0;
      for (std::size_t i = start; i < start + 6; ++i)
        digit = 2 * digit + (i < bits_.size() && bits_[i] ? 1 : 0);
      result += digits[digit];
    }
    return result;
  }

 private:
  std::vector<bool> bits_;
};

}  // namespace

TetrioGame tetrio_winner(const std::string& name) {
  return {.name = name, .keys = "_<<<____>>>_", .pieces = 6, .lines = 1};
}

TetrioGame tetrio_loser(const std::string& name) {
  return {.name = name, .keys = "___", .pieces = 3, .end_reason = "topout", .garbage = 24};
}

std::string ttr_file(const TetrioGame& game, int version) {
  return tetrio_container(tetrio_stream(game, version), version);
}

std::string ttrm_file(const std::vector<std::vector<TetrioGame>>& rounds, int version) {
  using namespace json;
  std::vector<std::string> listed;
  for (const std::vector<TetrioGame>& round : rounds) {
    std::vector<std::string> players;
    for (const TetrioGame& game : round) {
      const std::string stream = tetrio_stream(game, version);
      players.push_back(version < 19 ? stream
                                     : object({{"username", text(game.name)}, {"replay", stream}}));
    }
    listed.push_back(version < 19 ? object({{"replays", array(players)}}) : array(players));
  }
  return tetrio_container(version < 19 ? array(listed) : object({{"rounds", array(listed)}}),
                          version);
}

std::string ttrm_with_refused_round() {
  TetrioGame wrong = tetrio_winner("bob");
  wrong.lines = 2;
  return ttrm_file({{tetrio_winner("ann"), tetrio_loser("bob")},
                    {tetrio_winner("bob"), tetrio_loser("ann")},
                    {tetrio_loser("ann"), wrong},
                    {tetrio_loser("bob"), tetrio_winner("ann")}});
}

std::string jstris_file(const std::string& config) {
  // The place of each of these is its code: a tap, a move to the wall or a rotation to the left and
  // to the right, and later a drop and a hold.
  constexpr std::string_view kEventCodes = "<>[]ac2_sgh";
  constexpr int kClockPeriod = 4094;
  BitWriter bits;
  int time = 0;
  // The seed deals ISZOTLJ.
  for (const char event : std::string_view("[_h[__]_a>>_")) {
    time += time == 0 ? 1000 : 500;
    bits.write_highest_first(time % kClockPeriod, 12);
    bits.write_highest_first(static_cast<int>(kEventCodes.find(event)), 4);
  }
  return R"({"c": {"seed": "c07yl8j", "das": 83, )" + config + R"(}, "d": ")" +
         bits.text(kBase64Digits) + "\"}";
}

std::string jstris_code(const std::string& text) {
  enum Code { Character = 0, EndOfText = 2, FirstEntry = 3 };
  std::map<std::string, int> entries;
  BitWriter bits;
  unsigned next_entry = FirstEntry;
  std::string previous;
  const auto write_code = [&](int code) {
    bits.write_lowest_first(code, std::bit_width(next_entry));
  };
  for (std::size_t start = 0; start < text.size(); start += previous.size()) {
    std::size_t length = 1;
    while (start + length < text.size() && entries.contains(text.substr(start, length + 1)))
      ++length;
    const std::string run = text.substr(start, length);
    write_code(entries.contains(run) ? entries.at(run) : Character);
    if (!entries.contains(run)) {
      bits.write_lowest_first(run[0], 8);
      entries.emplace(run, next_entry++);
    }
    if (!previous.empty()) entries.emplace(previous + run[0], next_entry++);
    previous = run;
  }
  write_code(EndOfText);
  return bits.text(jstris::kCodeDigits);
}

}  // namespace blocks
