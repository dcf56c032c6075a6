#include "formats/jstris.hpp"

#include <cmath>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/jstris_encoding.hpp"
#include "formats/jstris_simulation.hpp"

namespace blocks::jstris {
namespace {

using json::Value;

// ---- The header ----

enum GameMode { Sprint = 1, Practice = 2, Cheese = 3, Ultra = 5, Map = 6 };

struct Header {
  int mode = Sprint;
  // The goal counts lines in a sprint, and rows of garbage in a cheese race. Other modes have 0.
  int goal = 0;
  Opening opening = Opening::AsDealt;
  int soft_drop_speed = 0;
  // These are Unix times in milliseconds, or 0 if the file has none.
  double start = 0;
  double end = 0;
};

[[noreturn]] void refuse_rule(const std::string& rule) {
  throw Error("a Jstris replay with " + rule + " is not supported");
}

double number_or_zero(const Value& value, double max) {
  return value.is_null() ? 0 : value.real(0, max);
}

int goal_of(int mode, int length) {
  constexpr std::array kSprintLines = {0, 40, 20, 100, 1000};
  constexpr std::array kCheeseRows = {0, 10, 18, 100};
  if (mode == Sprint && length < std::ssize(kSprintLines)) return kSprintLines[length];
  if (mode == Cheese && length < std::ssize(kCheeseRows)) return kCheeseRows[length];
  return 0;
}

Header read_header(const Value& config) {
  constexpr double kLatestVersion = 3.3;
  constexpr double kYear3000 = 32'503'680'000'000;
  const double version = number_or_zero(config["v"], HUGE_VAL);
  if (version < 3 || version > kLatestVersion)
    refuse_rule("version " + in_quotes(config["v"].content));
  if (number_or_zero(config["r"], HUGE_VAL) != 0) refuse_rule("another rule set");
  if (number_or_zero(config["rnd"], HUGE_VAL) != 0) refuse_rule("another randomizer");
  if (number_or_zero(config["bbs"], HUGE_VAL) != 0) refuse_rule("another piece set");

  const int mode_and_length = static_cast<int>(number_or_zero(config["m"], kMaxInt));
  Header header = {.mode = std::max(mode_and_length >> 16, 1),
                   .soft_drop_speed = static_cast<int>(number_or_zero(config["softDropId"], 4)),
                   .start = number_or_zero(config["gameStart"], kYear3000),
                   .end = number_or_zero(config["gameEnd"], kYear3000)};
  if (header.mode == Map) refuse_rule("a map");
  header.goal = goal_of(header.mode, mode_and_length & 0xFFFF);
  if (version < kLatestVersion && header.mode != Practice) header.opening = Opening::NoPairOfSOrZ;
  if (header.mode == Sprint) header.opening = Opening::NoFirstSOrZ;
  return header;
}

// The slower soft drops of Jstris are speeds of their own, and not multiples of gravity.
ImportedHandling read_handling(const Value& config, const Header& header) {
  constexpr int kInstantSoftDrop = 4;
  constexpr Ms kMaxDelay = 100'000;
  ImportedHandling handling;
  if (!config["das"].is_null()) handling.das = static_cast<Ms>(config["das"].real(0, kMaxDelay));
  if (!config["arr"].is_null()) handling.arr = static_cast<Ms>(config["arr"].real(0, kMaxDelay));
  if (header.soft_drop_speed == kInstantSoftDrop) handling.soft_drop_factor = 0;
  return handling;
}

std::string mode_name(const Header& header) {
  if (header.goal > 0) return header.mode == Sprint ? "sprint" : "dig";
  return header.mode == Ultra ? "ultra" : "marathon";
}

// ---- The events ----

// These are in the order of their codes.
enum class Event {
  Left,
  Right,
  LeftWall,
  RightWall,
  RotateLeft,
  RotateRight,
  Rotate180,
  HardDrop,
  SoftDrop,
  Gravity,
  Hold,
  Garbage,
  SolidRow,
  Incoming,
  AutoRepeat,
  Other,
};

// Reads the rest of an Other event. Only a pause is supported, and its length is returned.
Ms read_pause(BitReader& bits) {
  constexpr std::array kOtherKinds = {"a change of piece set", "a moved piece",
                                      "a change of randomizer", "an edited board", "wide garbage"};
  const int kind = bits.read_highest_first(4);
  if (kind == 0) return bits.read_highest_first(16);
  refuse_rule(kind <= std::ssize(kOtherKinds) ? kOtherKinds[kind - 1] : "an unknown event");
}

class EventPlayer {
 public:
  EventPlayer(std::string_view events, Simulation& simulation)
      : bits_(events, kBase64Digits), simulation_(&simulation) {}

  // Returns false if a piece was still to be played when the simulation topped out.
  bool play_all() {
    constexpr int kEndMark = 4095;
    constexpr int kMaxEvents = 1'000'000;
    for (int events = 0; bits_.bits_left() >= 16; ++events) {
      if (events == kMaxEvents)
        throw Error("the replay has over " + std::to_string(kMaxEvents) + " events");
      const int stamp = bits_.read_highest_first(12);
      if (stamp == kEndMark) break;
      const auto event = static_cast<Event>(bits_.read_highest_first(4));
      // Bits that only pad the last character are all 0, and would read as a move to the left.
      if (stamp == 0 && event == Event::Left && bits_.bits_left() < 6) break;
      if (event == Event::Other) clock_base_ += read_pause(bits_);
      advance_clock(stamp);
      if (!play(event)) return false;
    }
    return true;
  }

 private:
  void advance_clock(int stamp) {
    constexpr Ms kClockPeriod = 4094;
    if (stamp < last_stamp_) clock_base_ += kClockPeriod;
    last_stamp_ = stamp;
    if (clock_base_ + stamp > kMaxImportHours * 60 * 60 * 1000)
      throw Error("the replay has over " + std::to_string(kMaxImportHours) + " hours of play");
    simulation_->set_time(clock_base_ + stamp);
  }

  bool play(Event event) {
    Simulation& game = *simulation_;
    const int rows =
        event == Event::Garbage || event == Event::Incoming ? bits_.read_highest_first(5) : 0;
    const int hole = event == Event::Garbage ? bits_.read_highest_first(4) : 0;
    const bool rightwards = event == Event::AutoRepeat && bits_.read_highest_first(1) == 1;
    if (game.topped_out()) return event != Event::HardDrop;
    switch (event) {
      case Event::Left: game.press(Action::Left); break;
      case Event::Right: game.press(Action::Right); break;
      case Event::LeftWall: game.auto_shift(-ForeignWell::kWidth); break;
      case Event::RightWall: game.auto_shift(ForeignWell::kWidth); break;
      case Event::RotateLeft: game.press(Action::Counterclockwise); break;
      case Event::RotateRight: game.press(Action::Clockwise); break;
      case Event::Rotate180: game.press(Action::HalfTurn); break;
      case Event::HardDrop: game.press(Action::HardDrop); break;
      case Event::SoftDrop: game.toggle_soft_drop(); break;
      case Event::Gravity: game.fall(); break;
      case Event::Hold: game.press(Action::Hold); break;
      case Event::Garbage: raise_garbage(rows, hole); break;
      case Event::SolidRow: game.raise_solid_row(); break;
      case Event::Incoming: game.set_incoming(rows); break;
      case Event::AutoRepeat: game.auto_shift(rightwards ? 1 : -1); break;
      case Event::Other: break;
    }
    return true;
  }

  void raise_garbage(int rows, int hole) {
    if (hole >= ForeignWell::kWidth)
      throw Error("the replay has garbage with a hole outside the well");
    garbage_rows_ += rows;
    if (garbage_rows_ > kMaxLines)
      throw Error("the replay has over " + std::to_string(kMaxLines) + " rows of garbage");
    simulation_->raise_garbage(rows, hole);
  }

  BitReader bits_;
  Simulation* simulation_;
  Ms clock_base_ = 0;
  int last_stamp_ = 0;
  int garbage_rows_ = 0;
};

// ---- The checks ----

// A file has no totals. Returns how the game differs from its goal or its length, or "".
std::string difference(const Header& header, const Simulation& simulation) {
  const ImportedGame& game = simulation.game();
  const bool must_meet_goal = header.goal > 0 && !simulation.topped_out();
  if (must_meet_goal) {
    const int cleared = header.mode == Sprint ? simulation.lines() : simulation.garbage_lines();
    const bool met_by_last_piece =
        cleared >= header.goal && cleared - game.pieces.back().lines < header.goal;
    if (!met_by_last_piece) {
      return "the last piece should clear line " + std::to_string(header.goal) +
             ", but the moves clear " + count_with_noun(cleared, "line");
    }
  }
  // Only a game with a goal is sure to end on its last event.
  constexpr double kTolerance = 500;
  const double length = header.end - header.start;
  const bool too_long = game.duration > length + kTolerance;
  const bool too_short = must_meet_goal && game.duration < length - kTolerance;
  if (header.end == 0 || (!too_long && !too_short)) return "";
  return "the game should last " + std::to_string(std::llround(length)) +
         " ms, but the moves take " + std::to_string(game.duration) + " ms";
}

Ending ending_of(const Header& header, const Simulation& simulation) {
  if (simulation.topped_out()) return Ending::ToppedOut;
  if (header.goal > 0) return Ending::Goal;
  return header.mode == Ultra ? Ending::TimeUp : Ending::Stopped;
}

ImportedRound play_round(const Value& file, const Header& header) {
  constexpr std::array kSoftDropRows = {1, 1, 2, 3, 21};
  constexpr std::size_t kMaxSeedBytes = 100;
  const std::string& seed = file["c"]["seed"].content;
  if (seed.empty() || seed.size() > kMaxSeedBytes)
    throw Error("the Jstris replay has no valid seed");
  Simulation simulation(seed, header.opening, kSoftDropRows[header.soft_drop_speed]);
  if (!EventPlayer(file["d"].text(), simulation).play_all())
    return {.refusal = "the moves top out before the last piece"};
  ImportedRound round = {.refusal = difference(header, simulation)};
  if (!round.refusal.empty()) return round;
  const Ending ending = ending_of(header, simulation);
  round.games.push_back(simulation.take_game());
  round.games.back().ending = ending;
  return round;
}

}  // namespace

bool is_replay(const Value& file) { return !file["c"].is_null() && !file["d"].is_null(); }

ImportedMatch import_file(const Value& file) {
  if (!is_replay(file)) throw Error("the code does not hold a Jstris replay");
  const Header header = read_header(file["c"]);
  ImportedMatch match = {
      .source = "jstris", .mode = mode_name(header), .rules = "guideline", .lines = header.goal};
  match.date = imported_date(static_cast<std::int64_t>(header.start / 1000));
  match.players.push_back({.handling = read_handling(file["c"], header)});
  match.rounds.push_back(play_round(file, header));
  return match;
}

}  // namespace blocks::jstris
