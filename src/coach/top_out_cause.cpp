#include "coach/top_out_cause.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "coach/misdrop.hpp"
#include "coach/moves.hpp"
#include "coach/stack_shape.hpp"
#include "search/surface.hpp"

namespace blocks {
namespace {

using MaybeCause = std::optional<TopOutCause>;

// A well of this depth takes a whole I.
constexpr int kDeepWell = 4;
// The last pieces are played in a panic, so the stack's shape is judged this many pieces earlier.
constexpr int kPanicPieces = 2;

// Evidence is what each test for a cause looks at.
struct Evidence {
  const LastStretch& stretch;
  const std::optional<Rescue>& rescue;
  // The stack's shape is judged as it was when this piece spawned.
  const PlayedPiece& before_panic;

  int width() const { return before_panic.rules().width; }
  const Stack& stack() const { return before_panic.position.stack; }
  Skyline skyline() const { return {stack(), width()}; }

  // Returns the longest run of pieces that ends at the top-out and in which each passes `test`.
  std::span<const PlayedPiece> final_run(const auto& test) const {
    const auto& pieces = stretch.pieces;
    return {std::find_if_not(pieces.rbegin(), pieces.rend(), test).base(), pieces.end()};
  }
};

std::string rows_text(int rows) { return count_with_noun(rows, "row"); }
std::string pieces_text(std::span<const PlayedPiece> run) {
  return count_with_noun(std::ssize(run), "piece");
}

int rows_raised_in(std::span<const PlayedPiece> run) {
  int rows = 0;
  for (const PlayedPiece& played : run) rows += played.garbage_rows_raised;
  return rows;
}

// Ends a sentence about the player's own stack with the garbage that rose under it at the end.
std::string then_garbage_text(const Evidence& evidence) {
  const int rows = rows_raised_in(evidence.final_run(
      [&](const PlayedPiece& played) { return played.number >= evidence.before_panic.number; }));
  return rows > 1 ? ", and then " + rows_text(rows) + " of garbage rose" : "";
}

// ---- The last moves ----

MaybeCause gave_up(const Evidence& evidence) {
  constexpr int kMinFreeRows = 7;
  const auto run = evidence.final_run(is_unsteered);
  if (std::ssize(run) < kPiecesToGiveUp) return std::nullopt;
  if (free_rows(run[0].position) < kMinFreeRows) return std::nullopt;
  const auto hard_drops = std::count_if(run.begin(), run.end(), [](const PlayedPiece& played) {
    return played.lock.hard_drop_rows.has_value();
  });
  if (2 * hard_drops > std::ssize(run)) {
    return TopOutCause{
        "gave up", "The last " + pieces_text(run) +
                       " were hard-dropped where they spawned, though there was room to play on"};
  }
  return TopOutCause{"stopped playing",
                     "You stopped playing: the last " + pieces_text(run) + " fell unsteered"};
}

MaybeCause fatal_misdrop(const Evidence& evidence) {
  if (!evidence.rescue || evidence.rescue->fix != Rescue::Fix::Misdrop) return std::nullopt;
  const PlayedPiece& played = evidence.stretch.pieces[evidence.rescue->start];
  const auto meant = cells(played.rules(), evidence.rescue->moves[0].placement.piece);
  for (const NearMiss& miss : near_misses(played)) {
    if (cells(played.rules(), miss.move.placement.piece) != meant) continue;
    return TopOutCause{"misdrop", "A misdrop sealed a hole with the stack " +
                                      rows_text(stack_height(played.position)) + " high: the " +
                                      played.letter() + " " + miss.correction};
  }
  return std::nullopt;
}

MaybeCause not_cancelled(const Evidence& evidence) {
  if (!evidence.rescue || evidence.rescue->fix != Rescue::Fix::Clear) return std::nullopt;
  const PlayedPiece& played = evidence.stretch.pieces[evidence.rescue->start];
  const Move& move = evidence.rescue->moves[0];
  Clear clear{.lines = lines_cleared(played.position, move), .spin = move.placement.spin};
  Chain chain = played.position.chain;
  chain.extend(clear);
  const int waiting = played.position.stack.incoming;
  const int cancelled = std::min(attack_of(played.rules(), clear), waiting);
  const std::string start =
      "With " + rows_text(waiting) + " waiting, you built on and let garbage in. A clear would ";
  if (cancelled == 0) return TopOutCause{"not blocked", start + "have held it off"};
  return TopOutCause{"not cancelled", start + "have cancelled " + std::to_string(cancelled)};
}

MaybeCause blocked_spawn(const Evidence& evidence) {
  const PlayedPiece& last = evidence.stretch.pieces.back();
  const bool last_piece_could_save =
      evidence.rescue && evidence.rescue->start == evidence.stretch.size() - 1;
  if (!last_piece_could_save || last.garbage_rows_raised > 0) return std::nullopt;
  return TopOutCause{"blocked spawn", "The last " + last.letter() +
                                          " locked at the very top, with room for it elsewhere"};
}

bool falls_too_fast_to_reach_a_wall(const PlayedPiece& played) {
  constexpr int kFastFramesPerRow = 5;
  const Position& position = played.position;
  const bool is_fast = position.tapping ? position.tapping->frames_per_row <= kFastFramesPerRow
                                        : position.gravity == Gravity::Instant;
  if (!is_fast) return false;
  bool reaches_left = false;
  bool reaches_right = false;
  for (const Move& move : legal_moves(position)) {
    for (const Point& cell : cells(played.rules(), move.placement.piece)) {
      reaches_left = reaches_left || cell.x == 0;
      reaches_right = reaches_right || cell.x == played.rules().width - 1;
    }
  }
  return !reaches_left || !reaches_right;
}

MaybeCause too_fast(const Evidence& evidence) {
  constexpr int kMinPieces = 3;
  const auto run = evidence.final_run(falls_too_fast_to_reach_a_wall);
  if (std::ssize(run) < kMinPieces) return std::nullopt;
  return TopOutCause{"speed", "Once the stack was " + rows_text(stack_height(run[0].position)) +
                                  " high, the last " + pieces_text(run) +
                                  " fell too fast to reach both walls"};
}

// ---- The shape of the stack ----

// Returns a bit for each row above the garbage that has an empty cell cut off from the open air.
Column rows_with_buried_holes(const Stack& stack, int width) {
  const auto& columns = stack.grid.columns;
  std::array<Column, kColumns> air{};
  std::transform(columns.begin(), columns.end(), air.begin(), open_cells);
  for (std::array<Column, kColumns> before{}; air != before;) {
    before = air;
    for (int x = 0; x < width; ++x) {
      const Column beside = air[std::max(x - 1, 0)] | air[std::min(x + 1, width - 1)];
      air[x] |= (beside | air[x] << 1 | air[x] >> 1) & ~columns[x];
    }
  }
  Column rows = 0;
  for (int x = 0; x < width; ++x) rows |= ~columns[x] & ~air[x];
  return rows & ((Column{1} << (kFloorBit - stack.garbage)) - 1);
}

// Only a tower in the columns where pieces spawn ends a game.
MaybeCause tower(const Evidence& evidence) {
  constexpr int kSpawnColumns = 4;
  const int left = (evidence.width() - kSpawnColumns) / 2;
  const Skyline skyline = evidence.skyline();
  int rows = 0;
  for (int x = left; x < left + kSpawnColumns; ++x)
    rows = std::max(rows, skyline.rows_above_low_ground(x));
  if (rows < kTowerRows) return std::nullopt;
  return TopOutCause{"tower", "You built a tower where pieces spawn, " + rows_text(rows) +
                                  " above the low ground" + then_garbage_text(evidence)};
}

MaybeCause two_wells(const Evidence& evidence) {
  const std::vector<int> wells = evidence.skyline().wells(kDeepWell);
  if (wells.size() < 2) return std::nullopt;
  return TopOutCause{"two wells", "Columns " + std::to_string(wells.front() + 1) + " and " +
                                      std::to_string(wells.back() + 1) +
                                      " were both deep wells that needed an I" +
                                      then_garbage_text(evidence)};
}

MaybeCause waited_for_i(const Evidence& evidence) {
  constexpr int kMinPieces = 8;
  if (quad_ready_rows(evidence.stack().grid, evidence.width()) < kDeepWell) return std::nullopt;
  const auto run = evidence.final_run([](const PlayedPiece& played) {
    const Position& position = played.position;
    return position.piece.shape != Shape::I && position.held != Shape::I &&
           !Skyline(position.stack, played.rules().width).wells(kDeepWell).empty();
  });
  if (std::ssize(run) < kMinPieces) return std::nullopt;
  return TopOutCause{"no I", "You kept a well open for the last " + pieces_text(run) +
                                 ", and no I came to fill it"};
}

MaybeCause holes_piled_up(const Evidence& evidence) {
  constexpr int kMinRows = 4;
  const int rows = std::popcount(rows_with_buried_holes(evidence.stack(), evidence.width()));
  if (rows < kMinRows) return std::nullopt;
  return TopOutCause{"holes", "Holes piled up until they spoiled " + rows_text(rows) +
                                  " of your own stack" + then_garbage_text(evidence)};
}

MaybeCause kept_stacking(const Evidence& evidence) {
  constexpr int kMinPieces = 7;
  constexpr int kMinOwnRows = 6;
  const auto run = evidence.final_run(
      [](const PlayedPiece& played) { return played.lock.placed.clear.lines == 0; });
  const int own_rows = stack_height(evidence.before_panic.position) - evidence.stack().garbage;
  if (std::ssize(run) < kMinPieces || own_rows < kMinOwnRows) return std::nullopt;
  const int raised = rows_raised_in(run);
  return TopOutCause{"no clears",
                     "You kept stacking: the last " + pieces_text(run) + " cleared nothing" +
                         (raised > 1 ? ", while " + rows_text(raised) + " of garbage rose" : "")};
}

// ---- Garbage ----

bool garbage_is_covered(const PlayedPiece& played) {
  constexpr int kMinGarbageRows = 4;
  const Stack& stack = played.position.stack;
  if (stack.garbage < kMinGarbageRows || played.lock.placed.clear.garbage_lines > 0) return false;
  for (int x = 0; x < played.rules().width; ++x) {
    if (cells_over_garbage_hole(stack, x) > 0) return true;
  }
  return false;
}

MaybeCause covered_garbage(const Evidence& evidence) {
  constexpr int kMinPieces = 10;
  const auto run = evidence.final_run(garbage_is_covered);
  if (std::ssize(run) < kMinPieces) return std::nullopt;
  return TopOutCause{"covered garbage",
                     "You left the garbage hole covered for the last " + pieces_text(run) +
                         ", and dug none of " +
                         rows_text(evidence.stretch.pieces.back().position.stack.garbage)};
}

// A Flood is the garbage that came from some piece until the top-out, and the player's answer.
struct Flood {
  Ms duration = 0;
  int received = 0;
  int cancelled = 0;
  int dug = 0;

  int unanswered() const { return received - cancelled - dug; }
};

// Returns the flood within this time of the top-out that left the most rows unanswered.
Flood worst_flood(const LastStretch& stretch, Ms max_duration) {
  Flood flood;
  Flood worst;
  for (int i = stretch.size() - 1; i >= 0; --i) {
    const PlayedPiece& played = stretch.pieces[i];
    flood.duration += played.duration;
    if (flood.duration > max_duration) break;
    flood.received += stretch.rows_received(i);
    flood.cancelled += played.rows_cancelled;
    flood.dug += played.lock.placed.clear.garbage_lines;
    if (flood.unanswered() > worst.unanswered()) worst = flood;
  }
  return worst;
}

int attack_per_minute(const Stats& stats) {
  return static_cast<int>(std::int64_t{stats.attack} * 60'000 / std::max(stats.time, 1));
}

// The rates are given only if the opponent's was clearly higher.
std::string attack_rates_text(const LastStretch& stretch) {
  constexpr int kClearlyHigherPercent = 125;
  const int theirs = attack_per_minute(stretch.opponent);
  const int yours = attack_per_minute(stretch.player);
  if (std::int64_t{theirs} * 100 <= std::int64_t{yours} * kClearlyHigherPercent) return "";
  return " (their " + std::to_string(theirs) + " APM to your " + std::to_string(yours) + ")";
}

// Returns a cause if at least `min_rows` of the flood went unanswered and rose.
MaybeCause flooded(const LastStretch& stretch, Ms max_duration, int min_rows) {
  const Flood flood = worst_flood(stretch, max_duration);
  if (flood.unanswered() - stretch.incoming_at_end < min_rows) return std::nullopt;
  const int answered = flood.cancelled + flood.dug;
  const int seconds = std::max((flood.duration + 500) / 1000, 1);
  const std::string rates = attack_rates_text(stretch);
  const std::string text = rows_text(flood.received) + " of garbage came in " +
                           std::to_string(seconds) + " s, and you " +
                           (stretch.versus ? "cancelled or dug " : "dug ") +
                           (answered > 0 ? std::to_string(answered) : "none") + rates;
  if (!rates.empty()) return TopOutCause{"outgunned", text};
  // Up to a row a second can be dug.
  const bool too_much = stretch.versus && flood.received > seconds;
  return TopOutCause{too_much ? "too much garbage" : "slow digging", text};
}

MaybeCause spike(const Evidence& evidence) {
  constexpr Ms kMaxDuration = 8000;
  constexpr int kMinRows = 12;
  return flooded(evidence.stretch, kMaxDuration, kMinRows);
}

MaybeCause steady_pressure(const Evidence& evidence) {
  constexpr Ms kMaxDuration = 30'000;
  constexpr int kMinRows = 8;
  return flooded(evidence.stretch, kMaxDuration, kMinRows);
}

MaybeCause slow_digging(const Evidence& evidence) {
  constexpr int kMinPieces = 12;
  constexpr int kMinGarbageRows = 10;
  const auto run = evidence.final_run(
      [](const PlayedPiece& played) { return played.position.stack.garbage >= kMinGarbageRows; });
  if (std::ssize(run) < kMinPieces) return std::nullopt;
  int dug = 0;
  for (const PlayedPiece& played : run) dug += played.lock.placed.clear.garbage_lines;
  return TopOutCause{"slow digging", "You sat on " + rows_text(kMinGarbageRows) +
                                         " or more of garbage for the last " + pieces_text(run) +
                                         ", and dug " + std::to_string(dug) + " while " +
                                         std::to_string(rows_raised_in(run)) + " more rose"};
}

TopOutCause high_stack(const Evidence& evidence) {
  return {"high stack", "The stack was " + rows_text(stack_height(evidence.before_panic.position)) +
                            " high" + then_garbage_text(evidence)};
}

TopOutCause first_cause(const Evidence& evidence) {
  // The first cause that fits is the one that explains the most.
  constexpr std::array kCauses = {fatal_misdrop,   not_cancelled, waited_for_i,    too_fast,
                                  spike,           tower,         two_wells,       holes_piled_up,
                                  covered_garbage, kept_stacking, steady_pressure, blocked_spawn,
                                  slow_digging};
  // If no line survived, then better stacking would not have been enough.
  if (!evidence.rescue && evidence.stretch.versus) {
    if (MaybeCause cause = steady_pressure(evidence)) return *cause;
  }
  for (const auto find_cause : kCauses) {
    if (MaybeCause cause = find_cause(evidence)) return *cause;
  }
  return high_stack(evidence);
}

}  // namespace

TopOutCause find_top_out_cause(const LastStretch& stretch, const std::optional<Rescue>& rescue) {
  const int before_panic =
      std::clamp(stretch.size() - 1 - kPanicPieces, 0, stretch.last_with_whole_stack());
  const Evidence evidence{stretch, rescue, stretch.pieces[before_panic]};
  if (MaybeCause cause = gave_up(evidence)) return *cause;
  TopOutCause cause = first_cause(evidence);
  cause.text += rescue ? ". There was a way out at piece " +
                             std::to_string(stretch.pieces[rescue->start].number)
                       : ". The coach found no way out";
  return cause;
}

}  // namespace blocks
