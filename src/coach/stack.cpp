#include "coach/stack.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <set>

#include "base/text.hpp"
#include "coach/hint.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

// The first piece is the one that is being judged, and the others are the pieces that followed it.
using PlayedPieces = std::span<const PlayedPiece>;

// A hole that is gone within this many pieces was a skim. A sealed hole has to go sooner.
constexpr int kSkimPieces = 3;
constexpr int kSealedSkimPieces = 1;
// A hole that a tuck or a spin makes use of within this many pieces was a setup.
constexpr int kSetupPieces = 12;
// A hole next to a spin or a perfect clear was part of an opener if that clear came
// within this many pieces of the start of the game.
constexpr int kOpenerPieces = 16;
// A hole that is made this close to the mode's goal may never need to be dug out.
constexpr int kEndgamePieces = 10;
// A T-spin was only postponed, and not missed, if the player spins within this many pieces.
constexpr std::size_t kPostponedSpinPieces = 14;
// A finding shows up to this many played moves, and as many better moves.
constexpr int kMovesShown = 4;

// These are the margins by which another move must beat the played move. They are in the units of
// the planner's values, in which a hole costs about 500.
constexpr int kTinyMargin = 120;
constexpr int kSmallMargin = 300;
constexpr int kMediumMargin = 500;
constexpr int kLargeMargin = 700;
constexpr int kHugeMargin = 1500;

constexpr SearchLimits kCoachSearch = {.depth = 4, .width = 16};

PlayedPieces first_pieces(PlayedPieces pieces, std::size_t max_count) {
  return pieces.first(std::min(pieces.size(), max_count));
}

std::vector<Point> holes_created_by(const PlayedPiece& played) {
  return holes_created(played.rules(), played.position.stack.grid, played.lock.piece);
}

// ---- What happened to the holes ----

// A HoleOutcome says what the later pieces did about the holes that a placement created.
struct HoleOutcome {
  enum class Fate { Filled, Uncovered, Remained };
  Fate fate = Fate::Remained;
  // These two run until the last hole was gone, or else until the lookahead ended.
  int pieces_elapsed = 0;
  Ms time_elapsed = 0;
  int initial_holes = 0;
  int remaining_holes = 0;
  int rows_with_holes = 0;
  // The holes are sealed if there is one that no shape could be tucked or spun into.
  bool sealed = false;
  bool filled_by_special_clear = false;
  // This is the number of the first piece that soon made a special clear through or beside the
  // judged piece, or 0 if no piece did.
  int special_clear_piece = 0;
  // Such a clear paid off if it was a full T-spin or a perfect clear, with no burn before it.
  bool paid_off = false;

  bool used_by_special_clear() const { return filled_by_special_clear || special_clear_piece > 0; }
  // Severe holes are never excused as a setup, a skim or an opener.
  bool severe() const { return sealed && initial_holes > 1 && !paid_off; }
};

bool is_spin_clear(const Clear& clear) { return clear.lines > 0 && clear.spin != Spin::None; }

// A special clear is a spin clear or a perfect clear. Players make holes on purpose for both.
bool is_special_clear(const Clear& clear) { return clear.perfect || is_spin_clear(clear); }

bool in_cleared_row(Point cell, const PlayedPiece& played) {
  return cell.y >= 0 && (played.lock.placed.rows >> cell.y & 1) != 0;
}

// Moves cells to where they are after the line clear and the garbage of `played`. Cells that were
// cleared, or that are above the board, are removed.
void track_cells(std::vector<Point>& tracked, const PlayedPiece& played) {
  std::erase_if(tracked, [&](Point cell) { return cell.y < 0 || in_cleared_row(cell, played); });
  for (Point& cell : tracked) {
    const int rows_cleared_below = std::popcount(played.lock.placed.rows >> cell.y);
    cell.y += rows_cleared_below - played.garbage_rows_raised;
  }
}

// Returns true if the piece locked within `distance` rows and columns of any of the targets.
bool locked_within(int distance, const PlayedPiece& played, std::span<const Point> targets) {
  for (const Point& cell : cells(played.rules(), played.lock.piece)) {
    for (const Point& target : targets) {
      if (std::abs(cell.x - target.x) <= distance && std::abs(cell.y - target.y) <= distance)
        return true;
    }
  }
  return false;
}

// Checks whether the judged piece served as the overhang for a special clear.
void find_nearby_special_clears(PlayedPieces pieces, HoleOutcome& outcome) {
  const auto judged_cells = cells(pieces[0].rules(), pieces[0].lock.piece);
  std::vector<Point> overhang(judged_cells.begin(), judged_cells.end());
  bool burned_lines = false;
  for (const PlayedPiece& played : first_pieces(pieces, kSetupPieces + 1)) {
    const Clear& clear = played.lock.placed.clear;
    if (is_special_clear(clear)) {
      const bool cleared_overhang = std::any_of(overhang.begin(), overhang.end(), [&](Point cell) {
        return in_cleared_row(cell, played);
      });
      if (cleared_overhang || locked_within(1, played, overhang)) {
        if (outcome.special_clear_piece == 0) outcome.special_clear_piece = played.number;
        if (!burned_lines && (clear.perfect || clear.spin == Spin::Full)) outcome.paid_off = true;
      }
    } else if (clear.lines > 0 && clear.lines < 4) {
      burned_lines = true;
    }
    track_cells(overhang, played);
  }
}

// Follows the judged piece's holes until they are all gone or the lookahead ends.
HoleOutcome track_holes(PlayedPieces pieces, std::vector<Point> holes) {
  const PlayedPiece& judged = pieces[0];
  HoleOutcome outcome{
      .initial_holes = static_cast<int>(holes.size()),
      .sealed = creates_sealed_hole(judged.rules(), judged.position.stack.grid, judged.lock.piece)};
  find_nearby_special_clears(pieces, outcome);
  for (const PlayedPiece& played : pieces) {
    if (played.number != judged.number) {
      ++outcome.pieces_elapsed;
      outcome.time_elapsed += played.duration;
    }
    const bool filled_a_hole = locked_within(0, played, holes);
    if (filled_a_hole && is_special_clear(played.lock.placed.clear))
      outcome.filled_by_special_clear = true;
    track_cells(holes, played);
    std::erase_if(holes, [&](Point hole) {
      return played.grid_after.filled(hole) || !played.grid_after.covered(hole);
    });
    if (holes.empty()) {
      outcome.fate = filled_a_hole ? HoleOutcome::Fate::Filled : HoleOutcome::Fate::Uncovered;
      return outcome;
    }
  }
  std::set<int> rows;
  for (const Point& hole : holes) rows.insert(std::max(hole.y, 0));
  outcome.rows_with_holes = static_cast<int>(rows.size());
  outcome.remaining_holes = static_cast<int>(holes.size());
  return outcome;
}

bool holes_are_forgiven(const HoleOutcome& outcome, PlayedPieces pieces) {
  const int elapsed = outcome.pieces_elapsed;
  const bool remained = outcome.fate == HoleOutcome::Fate::Remained;
  const Ending ending = pieces.back().ending;
  if (elapsed == 0) return true;
  if (remained && ending == Ending::Goal && elapsed < kEndgamePieces) return true;
  if (outcome.severe()) return false;

  const bool tucked_soon = !outcome.sealed && elapsed <= kSetupPieces;
  const bool was_setup =
      outcome.fate == HoleOutcome::Fate::Filled && (outcome.filled_by_special_clear || tucked_soon);
  const bool was_fatal = remained && ending == Ending::ToppedOut;
  const bool was_skim = !was_fatal && elapsed <= (outcome.sealed ? kSealedSkimPieces : kSkimPieces);
  const bool was_opener = outcome.special_clear_piece > 0 &&
                          outcome.special_clear_piece <= kOpenerPieces &&
                          pieces[0].position.stack.garbage == 0;
  return was_setup || was_skim || was_opener;
}

// Returns nothing if the judged piece created no holes, or if its holes are forgiven.
std::optional<HoleOutcome> harmful_holes(PlayedPieces pieces) {
  const std::vector<Point> holes = holes_created_by(pieces[0]);
  if (holes.empty()) return std::nullopt;
  const HoleOutcome outcome = track_holes(pieces, holes);
  if (holes_are_forgiven(outcome, pieces)) return std::nullopt;
  return outcome;
}

// ---- Whether there was a better move ----

// Returns true if, under every strategy, the best alternative beats `move` by at least `margin`.
bool beaten_by_margin(Position position, const Move& move, const std::vector<Move>& alternatives,
                      int margin) {
  // The mode's goal is ignored, so that only the quality of the stack counts.
  position.lines_left = 0;
  for (const Strategy strategy :
       {Strategy::Attack, Strategy::Dig, Strategy::Quads, Strategy::Survive}) {
    position.strategy = strategy;
    const int best_value = Planner(position, kCoachSearch, alternatives).finish().value();
    const int played_value = Planner(position, kCoachSearch, {move}).finish().value();
    if (best_value - played_value < margin) return false;
  }
  return true;
}

// The more likely it is that the holes were deliberate, the larger the margin must be.
int required_margin(const HoleOutcome& outcome) {
  if (outcome.severe()) return kTinyMargin;
  if (outcome.used_by_special_clear()) return outcome.sealed ? kLargeMargin : kHugeMargin;
  if (outcome.sealed && outcome.pieces_elapsed > kSkimPieces) return kSmallMargin;
  return kMediumMargin;
}

// Plans the moves to show in place of the played moves, under the player's own strategy. The first
// is the best of `candidates`, and clean moves follow for as long as there are any.
std::vector<Move> plan_better_moves(const PlayedPiece& judged, std::vector<Move> candidates) {
  std::vector<Move> moves;
  Engine engine = judged.engine;
  Position position = judged.position;
  const Strategy strategy = infer_strategy(position);
  while (std::ssize(moves) < kMovesShown && !candidates.empty()) {
    position.strategy = strategy;
    const Move move = Planner(position, kCoachSearch, candidates).finish().best();
    if (!play_move(engine, move)) break;
    moves.push_back(move);
    if (!engine.in_play()) break;
    position = position_of(engine);
    candidates = find_clean_moves(position);
  }
  return moves;
}

// ---- Wording a finding ----

// Makes a finding that has its moves, but no reason or cost yet. Returns nothing if the best of
// the alternatives cannot be played.
std::optional<Finding> start_finding(PlayedPieces pieces, const std::vector<Move>& alternatives) {
  const PlayedPiece& judged = pieces[0];
  Finding finding{.kind = Finding::Kind::Stack,
                  .piece_number = judged.number,
                  .round = judged.round,
                  .time = judged.lock_time,
                  .engine = judged.engine,
                  .better_moves = plan_better_moves(judged, alternatives),
                  .holes = holes_created_by(judged)};
  if (finding.better_moves.empty()) return std::nullopt;
  finding.keys = keys_for(judged.engine, finding.better_moves[0]).value_or(Keys{});
  for (const PlayedPiece& played : first_pieces(pieces, kMovesShown)) {
    finding.played_moves.push_back(played.move);
    // Once garbage has risen, later moves no longer line up with the board that is shown.
    if (played.garbage_rows_raised > 0) break;
  }
  return finding;
}

std::string piece_prefix(const PlayedPiece& played) {
  return "Piece " + std::to_string(played.number) + ": ";
}

std::string remaining_holes_text(const HoleOutcome& outcome) {
  if (outcome.initial_holes == 1) return "it was";
  if (outcome.remaining_holes == outcome.initial_holes) return "they were";
  if (outcome.remaining_holes == 1) return "one was";
  return std::to_string(outcome.remaining_holes) + " were";
}

std::string fate_text(const HoleOutcome& outcome, Ending ending) {
  const std::string elapsed = count_with_noun(outcome.pieces_elapsed, "piece");
  const std::string pronoun = outcome.initial_holes > 1 ? "them" : "it";
  if (outcome.fate == HoleOutcome::Fate::Uncovered)
    return "it took " + elapsed + " to dig " + pronoun + " out";
  if (outcome.fate == HoleOutcome::Fate::Filled)
    return "it took " + elapsed + " to fill " + pronoun;
  if (ending == Ending::ToppedOut) return remaining_holes_text(outcome) + " never cleared";
  return remaining_holes_text(outcome) + " still there " + elapsed + " later";
}

// `subject` names the piece that created the holes, as in "the T".
std::optional<Finding> hole_finding(PlayedPieces pieces, const std::vector<Move>& alternatives,
                                    const std::string& subject, const HoleOutcome& outcome) {
  std::optional<Finding> finding = start_finding(pieces, alternatives);
  if (!finding) return std::nullopt;
  const std::string holes =
      outcome.initial_holes > 1 ? count_with_noun(outcome.initial_holes, "hole") : "a hole";
  finding->reason = piece_prefix(pieces[0]) + subject + " covered " + holes + ", and " +
                    fate_text(outcome, pieces.back().ending);
  // If the holes remained, no pieces were spent on fixing them, so the cost is the spoiled rows.
  finding->cost = outcome.fate == HoleOutcome::Fate::Remained
                      ? count_with_noun(outcome.rows_with_holes, "row")
                      : count_with_noun(outcome.pieces_elapsed, "piece");
  finding->time_lost = outcome.time_elapsed;
  return finding;
}

// ---- The kinds of mistake ----

// Reports a piece that created a harmful hole when a clean move was better.
std::optional<Finding> find_created_hole(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  const std::optional<HoleOutcome> outcome = harmful_holes(pieces);
  if (!outcome) return std::nullopt;
  const std::vector<Move> alternatives = find_clean_moves(judged.position);
  if (alternatives.empty() ||
      !beaten_by_margin(judged.position, judged.move, alternatives, required_margin(*outcome)))
    return std::nullopt;
  return hole_finding(pieces, alternatives, "the " + judged.letter(), *outcome);
}

bool leaves_a_clean_move(Engine engine, const Move& move) {
  return play_move(engine, move) && engine.in_play() &&
         !find_clean_moves(position_of(engine)).empty();
}

// Reports a piece whose placement forced the next piece to create a harmful hole.
std::optional<Finding> find_forced_hole(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  // The player could not have planned for the next piece if it was hidden or if garbage rose.
  if (pieces.size() < 2 || judged.garbage_rows_raised > 0 || judged.position.previews.empty())
    return std::nullopt;
  const PlayedPiece& next = pieces[1];
  const std::optional<HoleOutcome> outcome = harmful_holes(pieces.subspan(1));
  if (!outcome || outcome->used_by_special_clear()) return std::nullopt;
  if (!find_clean_moves(next.position).empty()) return std::nullopt;

  std::vector<Move> alternatives = find_clean_moves(judged.position);
  std::erase_if(alternatives,
                [&](const Move& move) { return !leaves_a_clean_move(judged.engine, move); });
  if (alternatives.empty() ||
      !beaten_by_margin(judged.position, judged.move, alternatives, kMediumMargin))
    return std::nullopt;
  const std::string subject =
      "the " + judged.letter() + " left no place for the " + next.letter() + ", which";
  return hole_finding(pieces, alternatives, subject, *outcome);
}

// Reports a T that was placed elsewhere when a T-spin double or triple was available.
std::optional<Finding> find_missed_t_spin(PlayedPieces pieces) {
  constexpr int kAttackPerSpinLine = 2;
  constexpr int kMinAttackLost = 2;
  const PlayedPiece& judged = pieces[0];
  if (judged.lock.piece.shape != Shape::T || pieces.size() <= kPostponedSpinPieces)
    return std::nullopt;
  for (const PlayedPiece& played : pieces.first(kPostponedSpinPieces + 1)) {
    if (is_spin_clear(played.lock.placed.clear)) return std::nullopt;
  }

  std::vector<Move> spins = legal_moves(judged.position);
  std::erase_if(spins, [&](const Move& move) {
    return move.placement.spin != Spin::Full || lines_cleared(judged.position, move) < 2;
  });
  std::optional<Finding> finding = start_finding(pieces, spins);
  if (!finding) return std::nullopt;
  const int lines = lines_cleared(judged.position, finding->better_moves[0]);
  const int attack_lost =
      kAttackPerSpinLine * lines - attack_of(*judged.position.rules, judged.lock.placed.clear);
  if (attack_lost < kMinAttackLost) return std::nullopt;

  finding->cost = count_with_noun(attack_lost, "row");
  finding->reason = piece_prefix(judged) + "a T-spin " + (lines == 2 ? "double" : "triple") +
                    " was open, for " + finding->cost + " more of attack";
  // For ranking, a row of attack is worth the time that one piece took.
  for (const PlayedPiece& played : pieces.first(attack_lost)) finding->time_lost += played.duration;
  return finding;
}

}  // namespace

std::optional<Finding> judge_placement(std::span<const PlayedPiece> pieces, const Mode& mode) {
  if (std::optional<Finding> finding = find_created_hole(pieces)) return finding;
  if (std::optional<Finding> finding = find_forced_hole(pieces)) return finding;
  // T-spins earn nothing in a mode that is ranked by time.
  if (mode.ranking == Ranking::Time) return std::nullopt;
  return find_missed_t_spin(pieces);
}

Move best_clean_move(Position position) {
  position.strategy = infer_strategy(position);
  return Planner(position, kCoachSearch, find_clean_moves(position)).finish().best();
}

bool is_acceptable_move(const Position& position, const Move& move) {
  return !beaten_by_margin(position, move, find_clean_moves(position), kSmallMargin);
}

}  // namespace blocks
