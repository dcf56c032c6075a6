#include "coach/stack.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "base/text.hpp"
#include "coach/hint.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

// In pieces.
constexpr int kSkim = 3;           // in which an overhang may be cleared away for nothing
constexpr int kSetup = 12;         // in which a tuck or a spin shows what it was for
constexpr int kOpenerPieces = 16;  // in which any spin nearby does
constexpr int kLastPieces = 10;    // before a goal, in which a hole may never need digging out
constexpr int kMovesShown = 4;

// By how much another move must be better, in the search's units, of which a hole is about 500.
constexpr int kAnyWorse = 120;
constexpr int kWorse = 300;
constexpr int kClearlyWorse = 500;
constexpr int kFarWorse = 700;
constexpr int kBlatant = 1500;
constexpr SearchLimits kJudging = {.depth = 4, .width = 16};

// ---- What became of the holes ----

struct Aftermath {
  enum class Fate { Filled, Opened, Stayed };
  Fate fate = Fate::Stayed;
  int pieces = 0;  // until then, or as far as can be seen
  Ms time = 0;
  int made = 0;         // holes
  int left = 0;         // of them, if any stayed
  int rows = 0;         // that hold them
  bool sealed = false;  // one of them was out of every piece's reach
  bool spun_into = false;
  int spun = 0;           // the piece of a spin or a perfect clear that soon went through the roof
  bool paid_off = false;  // that was no mini, and no row had to be thrown away first
  bool buried = false;    // several cells, some sealed, and nothing came of it
};

bool is_special(const Clear& clear) {
  return clear.perfect || (clear.lines > 0 && clear.spin != Spin::None);
}

// Follows cells as rows clear and garbage rises. Those in cleared rows are gone.
void carry(std::vector<Point>& points, const PlayedPiece& turn) {
  const std::uint32_t rows = turn.lock.placed.rows;
  std::erase_if(points, [&](Point p) { return p.y < 0 || (rows >> p.y & 1) != 0; });
  for (Point& p : points) p.y += std::popcount(rows >> p.y) - turn.raised;
}

bool any_within(int reach, std::span<const Point> some, std::span<const Point> others) {
  return std::any_of(some.begin(), some.end(), [&](Point a) {
    return std::any_of(others.begin(), others.end(), [&](Point b) {
      return std::abs(a.x - b.x) <= reach && std::abs(a.y - b.y) <= reach;
    });
  });
}

void follow_roof(std::span<const PlayedPiece> turns, Aftermath& result) {
  const auto placed = cells(turns[0].rules(), turns[0].lock.piece);
  std::vector<Point> roof(placed.begin(), placed.end());
  bool burned = false;
  for (const PlayedPiece& turn : turns.first(std::min<std::size_t>(turns.size(), kSetup + 1))) {
    const Clear& clear = turn.lock.placed.clear;
    const bool through = std::any_of(roof.begin(), roof.end(), [&](Point p) {
      return p.y >= 0 && (turn.lock.placed.rows >> p.y & 1) != 0;
    });
    if (is_special(clear) &&
        (through || any_within(1, roof, cells(turn.rules(), turn.lock.piece)))) {
      if (result.spun == 0) result.spun = turn.number;
      result.paid_off = result.paid_off || (!burned && (clear.perfect || clear.spin == Spin::Full));
    }
    burned = burned || (!is_special(clear) && clear.lines > 0 && clear.lines < 4);
    carry(roof, turn);
  }
}

Aftermath follow(std::span<const PlayedPiece> turns, std::vector<Point> holes) {
  Aftermath result{.made = static_cast<int>(holes.size())};
  follow_roof(turns, result);
  for (const PlayedPiece& turn : turns) {
    if (&turn != turns.data()) {
      ++result.pieces;
      result.time += turn.time;
    }
    const bool tucked = any_within(0, holes, cells(turn.rules(), turn.lock.piece));
    if (tucked && is_special(turn.lock.placed.clear)) result.spun_into = true;
    carry(holes, turn);
    std::erase_if(holes, [&](Point p) { return turn.after.filled(p) || !turn.after.covered(p); });
    if (!holes.empty()) continue;
    result.fate = tucked ? Aftermath::Fate::Filled : Aftermath::Fate::Opened;
    break;
  }
  std::uint32_t rows = 0;
  for (const Point& p : holes) rows |= 1U << std::max(p.y, 0);
  result.rows = std::popcount(rows);
  result.left = static_cast<int>(holes.size());
  return result;
}

// ---- Whether there was a better move ----

// By how much the best of `others` beats the move that was made, in the style that minds least.
int regret(Position position, const Move& move, const std::vector<Move>& others) {
  int least = kWon;
  for (const Strategy strategy :
       {Strategy::Attack, Strategy::Dig, Strategy::Quads, Strategy::Survive}) {
    position.strategy = strategy;
    position.lines_left = 0;
    least = std::min(least, Planner(position, kJudging, others).finish().value() -
                                Planner(position, kJudging, {move}).finish().value());
    if (least < kAnyWorse) break;
  }
  return least;
}

// The best of some first moves, and then clean ones for as long as there are any, in the player's
// own style.
std::vector<Move> line_from(const PlayedPiece& turn, std::vector<Move> moves) {
  std::vector<Move> line;
  Engine engine = turn.engine;
  Position position = turn.position;
  const Strategy strategy = players_strategy(position);
  while (std::ssize(line) < kMovesShown && !moves.empty()) {
    position.strategy = strategy;
    const Move move = Planner(position, kJudging, moves).finish().best();
    if (!play_move(engine, move)) break;
    line.push_back(move);
    if (!engine.in_play()) break;
    position = position_of(engine);
    moves = clean_moves_in(position);
  }
  return line;
}

std::optional<Finding> finding_of(std::span<const PlayedPiece> turns,
                                  const std::vector<Move>& better, const std::string& reason,
                                  std::string cost, Ms weight) {
  const PlayedPiece& turn = turns[0];
  Finding finding{.kind = Finding::Kind::Stack,
                  .piece = turn.number,
                  .reason = "Piece " + std::to_string(turn.number) + ": " + reason,
                  .cost = std::move(cost),
                  .weight = weight,
                  .engine = turn.engine,
                  .better = line_from(turn, better)};
  if (finding.better.empty()) return std::nullopt;
  finding.keys = keys_for(turn.engine, finding.better[0]).value_or(Keys{});
  finding.holes = holes_made(turn.rules(), turn.position.stack.grid, turn.lock.piece);
  for (const PlayedPiece& next : turns.first(std::min<std::size_t>(turns.size(), kMovesShown))) {
    finding.played.push_back(next.move);
    if (next.raised > 0) break;
  }
  return finding;
}

// ---- The kinds of mistake ----

// Nothing if they did no harm.
std::optional<Aftermath> harm_of_holes(std::span<const PlayedPiece> turns) {
  const PlayedPiece& turn = turns[0];
  const std::vector<Point> holes =
      holes_made(turn.rules(), turn.position.stack.grid, turn.lock.piece);
  if (holes.empty()) return std::nullopt;
  Aftermath after = follow(turns, holes);
  const bool fatal =
      after.fate == Aftermath::Fate::Stayed && turns.back().ending == Ending::ToppedOut;
  after.sealed = any_sealed(turn.rules(), turn.position.stack.grid, turn.lock.piece);
  after.buried = after.sealed && holes.size() > 1 && !after.paid_off;
  const bool setup = after.fate == Aftermath::Fate::Filled &&
                     (after.spun_into || (!after.sealed && after.pieces <= kSetup));
  const bool skim = after.pieces <= (after.sealed ? 1 : kSkim) && !fatal;
  const bool opener =
      after.spun > 0 && after.spun <= kOpenerPieces && turn.position.stack.garbage == 0;
  const bool at_the_end = after.fate == Aftermath::Fate::Stayed &&
                          turns.back().ending == Ending::Goal && after.pieces < kLastPieces;
  if (at_the_end || after.pieces == 0 || (!after.buried && (setup || skim || opener)))
    return std::nullopt;
  return after;
}

// The more innocent the holes may have been, the surer the search has to be.
int margin_for(const Aftermath& after) {
  if (after.buried) return kAnyWorse;
  if (after.spun > 0 || after.spun_into) return after.sealed ? kFarWorse : kBlatant;
  return after.sealed && after.pieces > kSkim ? kWorse : kClearlyWorse;
}

std::string outcome_text(const Aftermath& after, std::span<const PlayedPiece> turns) {
  const bool several = after.made > 1;
  const std::string covered =
      "covered " + (several ? counted(after.made, "hole") : "a hole") + ", and ";
  const std::string pieces = counted(after.pieces, "piece");
  const std::string them = several ? "them" : "it";
  if (after.fate == Aftermath::Fate::Opened)
    return covered + "it took " + pieces + " to dig " + them + " out";
  if (after.fate == Aftermath::Fate::Filled)
    return covered + "it took " + pieces + " to fill " + them;
  const std::string left = !several                   ? "it was"
                           : after.left == after.made ? "they were"
                           : after.left == 1          ? "one was"
                                                      : std::to_string(after.left) + " were";
  if (turns.back().ending == Ending::ToppedOut) return covered + left + " left at the top-out";
  return covered + left + " still there " + pieces + " later";
}

// Pieces that were played over a hole that stayed did not go on mending it. It cost its row.
std::string cost_text(const Aftermath& after) {
  return after.fate == Aftermath::Fate::Stayed ? counted(after.rows, "row")
                                               : counted(after.pieces, "piece");
}

std::optional<Finding> covered_hole(std::span<const PlayedPiece> turns) {
  const PlayedPiece& turn = turns[0];
  const std::optional<Aftermath> after = harm_of_holes(turns);
  if (!after) return std::nullopt;
  const std::vector<Move> clean = clean_moves_in(turn.position);
  const int worse = clean.empty() ? 0 : regret(turn.position, turn.move, clean);
  if (worse < margin_for(*after)) return std::nullopt;
  return finding_of(turns, clean, "the " + turn.letter() + " " + outcome_text(*after, turns),
                    cost_text(*after), after->time);
}

// The next piece had to make a hole, and this one's place was why.
std::optional<Finding> left_no_place(std::span<const PlayedPiece> turns) {
  const PlayedPiece& turn = turns[0];
  if (turns.size() < 2 || turn.raised > 0 || turn.position.previews.empty()) return std::nullopt;
  const std::optional<Aftermath> after = harm_of_holes(turns.subspan(1));
  if (!after || after->spun > 0 || after->spun_into || !clean_moves_in(turns[1].position).empty())
    return std::nullopt;
  std::vector<Move> roomier = clean_moves_in(turn.position);
  std::erase_if(roomier, [&](const Move& move) {
    Engine engine = turn.engine;
    return !play_move(engine, move) || !engine.in_play() ||
           clean_moves_in(position_of(engine)).empty();
  });
  if (roomier.empty() || regret(turn.position, turn.move, roomier) < kClearlyWorse)
    return std::nullopt;
  return finding_of(turns, roomier,
                    "the " + turn.letter() + " left no place for the " + turns[1].letter() +
                        ", which " + outcome_text(*after, turns),
                    cost_text(*after), after->time);
}

// The T went elsewhere, and no later one made up for it.
std::optional<Finding> missed_spin(std::span<const PlayedPiece> turns) {
  constexpr std::size_t kTwoBags = 14;
  const PlayedPiece& turn = turns[0];
  const auto spins = [](const PlayedPiece& next) {
    return next.lock.placed.clear.spin != Spin::None && next.lock.placed.clear.lines > 0;
  };
  if (turn.lock.piece.shape != Shape::T || turns.size() <= kTwoBags ||
      std::any_of(turns.begin(), turns.begin() + kTwoBags + 1, spins))
    return std::nullopt;
  std::vector<Move> open = moves_in(turn.position);
  std::erase_if(open, [&](const Move& move) {
    return move.placement.spin != Spin::Full || lines_cleared(turn.position, move) < 2;
  });
  if (open.empty()) return std::nullopt;
  std::optional<Finding> finding = finding_of(turns, open, "a T-spin ", "", 0);
  if (!finding) return std::nullopt;
  const int lines = lines_cleared(turn.position, finding->better[0]);
  const int rows = 2 * lines - attack_of(turn.lock.placed.clear);
  if (rows < 2) return std::nullopt;
  finding->cost = counted(rows, "row");
  finding->reason += std::string(lines == 2 ? "double" : "triple") + " was open, for " +
                     finding->cost + " more of attack";
  for (const PlayedPiece& next : turns.first(rows))
    finding->weight += next.time;  // a row takes about a piece
  return finding;
}

}  // namespace

std::optional<Finding> judge_placement(std::span<const PlayedPiece> turns, const Mode& mode) {
  if (std::optional<Finding> finding = covered_hole(turns)) return finding;
  if (std::optional<Finding> finding = left_no_place(turns)) return finding;
  return mode.ranking == Ranking::Time ? std::nullopt : missed_spin(turns);
}

Move soundest_move(Position position) {
  position.strategy = players_strategy(position);
  return Planner(position, kJudging, clean_moves_in(position)).finish().best();
}

bool is_sound(const Position& position, const Move& move) {
  return regret(position, move, clean_moves_in(position)) < kWorse;
}

}  // namespace blocks
