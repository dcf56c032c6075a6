#include "coach/stack.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "coach/advice.hpp"
#include "coach/misdrop.hpp"
#include "coach/moves.hpp"
#include "coach/shape.hpp"

namespace blocks {
namespace {

// The first piece is the one that is being judged, and the others are the pieces that followed it.
using PlayedPieces = std::span<const PlayedPiece>;

// A hole that is gone within this many pieces was a skim or a planned tuck.
constexpr int kSkimPieces = 3;
// A hole that tucks fill, or that a spin opens after a skim, within this many pieces was planned.
constexpr int kPlannedPieces = 10;
// A mistake that is made this close to the goal or to the round's win never had to be repaired.
constexpr std::size_t kEndgamePieces = 10;
// With fewer free rows than this, the player is fighting to survive, and any move may be forced.
constexpr int kMinFreeRowsToChoose = 5;
// A flaw in the shape mattered if it lasted for this many pieces.
constexpr int kLastingFlawPieces = 8;
// A combo of this many clears shows that the shape before it was built on purpose.
constexpr int kPlannedComboClears = 5;
// A T-spin was only postponed, and not missed, if the player spins within this many pieces.
constexpr std::size_t kPostponedSpinPieces = 14;
// A finding shows up to this many played moves, and as many better moves.
constexpr int kMovesShown = 4;

// These are the gains that the better move needs. A near miss needs the least, because a clean fit
// one key away is itself evidence of a slip.
constexpr Adviser::Gain kColumnMisdropGain = {.mean = 100, .least = -600};
constexpr Adviser::Gain kRotationMisdropGain = {.mean = 500, .least = 100};
constexpr Adviser::Gain kBlunderGain = {.mean = 300, .least = 0};
constexpr Adviser::Gain kHoleGain = {.mean = 600, .least = 250};
constexpr Adviser::Gain kShapeGain = {.mean = 450, .least = 150};

bool reaches(Adviser::Gain gain, Adviser::Gain needed) {
  return gain.mean >= needed.mean && gain.least >= needed.least;
}

PlayedPieces first_pieces(PlayedPieces pieces, std::size_t max_count) {
  return pieces.first(std::min(pieces.size(), max_count));
}

// ---- Whether it mattered ----

bool is_in_endgame(PlayedPieces pieces) {
  const Ending ending = pieces.back().ending;
  return pieces.size() <= kEndgamePieces && (ending == Ending::Goal || ending == Ending::Stopped);
}

bool is_about_to_top_out(const Position& position) {
  const int height = height_of(position.stack.grid, position.rules->width);
  return kRows - height - position.stack.incoming < kMinFreeRowsToChoose;
}

bool leads_to_combo(PlayedPieces pieces) {
  return std::any_of(pieces.begin(), pieces.end(), [](const PlayedPiece& played) {
    return played.position.chain.clears >= kPlannedComboClears;
  });
}

// Returns nothing if the judged piece created no holes, or if they were a setup.
std::optional<HoleTracker> track_holes(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  // A piece that clears a line has a purpose, whatever it leaves behind.
  if (judged.lock.placed.clear.lines > 0 || holes_created_by(judged).empty()) return std::nullopt;
  HoleTracker holes(judged);
  for (const PlayedPiece& played : pieces.subspan(1)) holes.follow(played);
  if (holes.was_setup()) return std::nullopt;
  if (builds_t_slot(judged.rules(), judged.position.stack.grid, judged.lock.piece))
    return std::nullopt;
  return holes;
}

// Nobody plans to seal several cells, or to leave three open under one piece.
bool is_blunder(const HoleTracker& holes) {
  return holes.initial_holes() > (holes.sealed() ? 1 : 2);
}

bool looks_planned(const HoleTracker& holes) {
  if (!holes.gone()) return false;
  if (holes.pieces_elapsed() <= (is_blunder(holes) ? 1 : kSkimPieces)) return true;
  const bool tucked = holes.all_filled() && !is_blunder(holes);
  return holes.pieces_elapsed() <= kPlannedPieces && (tucked || holes.opened_by_late_spin());
}

// ---- Wording a finding ----

// Returns nothing if no keys can make the better move.
std::optional<Suspect> make_suspect(PlayedPieces pieces, const Adviser& adviser, const Move& better,
                                    int gain, const std::string& reason) {
  const PlayedPiece& judged = pieces[0];
  Finding finding{.kind = Finding::Kind::Stack,
                  .piece_number = judged.number,
                  .round = judged.round,
                  .time = judged.lock_time,
                  .reason = "Piece " + std::to_string(judged.number) + ": " + reason,
                  .engine = judged.engine,
                  .better_moves = adviser.line_from(better, kMovesShown),
                  .holes = holes_created_by(judged)};
  if (finding.better_moves.empty()) return std::nullopt;
  finding.keys = keys_for(judged.engine, better).value_or(Keys{});
  for (const PlayedPiece& played : first_pieces(pieces, kMovesShown)) {
    finding.played_moves.push_back(played.move);
    // Once garbage has risen, later moves no longer line up with the board that is shown.
    if (played.garbage_rows_raised > 0) break;
  }
  return Suspect{std::move(finding), gain};
}

// Makes a suspect of the judged piece if the best of `moves` gains enough.
std::optional<Suspect> accuse(PlayedPieces pieces, const Adviser& adviser, std::vector<Move> moves,
                              Adviser::Gain needed, const std::string& reason) {
  if (moves.empty()) return std::nullopt;
  const Move better = adviser.best_of(std::move(moves));
  const Adviser::Gain gain = adviser.gain_of(better);
  if (!reaches(gain, needed)) return std::nullopt;
  return make_suspect(pieces, adviser, better, gain.mean, reason);
}

std::string holes_text(const HoleTracker& holes) {
  return holes.initial_holes() > 1 ? count_with_noun(holes.initial_holes(), "hole") : "a hole";
}

Ms time_taken(PlayedPieces pieces) {
  Ms time = 0;
  for (const PlayedPiece& played : pieces) time += played.duration;
  return time;
}

// ---- The kinds of mistake ----

// Returns the natural moves that add no flaw to the shape.
std::vector<Move> sound_moves(const Position& position) {
  std::vector<Move> moves = natural_moves(position);
  std::erase_if(moves, [&](const Move& move) {
    return flaw_created(position, move.placement.piece).has_value();
  });
  return moves;
}

std::optional<Suspect> find_misdrop(PlayedPieces pieces, const Adviser& adviser) {
  std::optional<NearMiss> best;
  int best_surplus = 0;
  int best_gain = 0;
  for (const NearMiss& miss : near_misses(pieces[0])) {
    const Adviser::Gain needed = miss.is_rotation ? kRotationMisdropGain : kColumnMisdropGain;
    const Adviser::Gain gain = adviser.gain_of(miss.move);
    if (!reaches(gain, needed) || gain.mean - needed.mean < best_surplus) continue;
    best = miss;
    best_surplus = gain.mean - needed.mean;
    best_gain = gain.mean;
  }
  if (!best) return std::nullopt;
  std::optional<Suspect> suspect =
      make_suspect(pieces, adviser, best->move, best_gain,
                   "misdrop. The " + pieces[0].letter() + " " + best->correction);
  if (suspect) suspect->finding.misdrop = true;
  return suspect;
}

// Reports a piece that created holes, as a misdrop if it was one.
std::optional<Suspect> find_created_hole(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  const Position& position = judged.position;
  const std::optional<HoleTracker> holes = track_holes(pieces);
  if (!holes) return std::nullopt;

  const Adviser adviser(judged);
  std::optional<Suspect> suspect = find_misdrop(pieces, adviser);
  if (!suspect && !looks_planned(*holes) && !is_about_to_top_out(position)) {
    const bool plugged = covers_ready_well(position, judged.lock.piece);
    const std::string deed = plugged ? " plugged the well, over " : " covered ";
    suspect = accuse(pieces, adviser, sound_moves(position),
                     is_blunder(*holes) ? kBlunderGain : kHoleGain,
                     "the " + judged.letter() + deed + holes_text(*holes));
  }
  if (suspect) suspect->holes = holes;
  return suspect;
}

bool leaves_a_clean_move(Engine engine, const Move& move) {
  return play_move(engine, move) && engine.in_play() &&
         !find_clean_moves(position_of(engine)).empty();
}

// Reports a piece whose placement forced the next piece to create a harmful hole.
std::optional<Suspect> find_forced_hole(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  // The player could not have planned for the next piece if it was hidden or if garbage rose.
  if (pieces.size() < 2 || judged.garbage_rows_raised > 0 || judged.position.previews.empty())
    return std::nullopt;
  const PlayedPiece& next = pieces[1];
  if (holes_created_by(next).empty() || !find_clean_moves(next.position).empty())
    return std::nullopt;
  const std::optional<HoleTracker> holes = track_holes(pieces.subspan(1));
  if (!holes || looks_planned(*holes)) return std::nullopt;

  std::vector<Move> moves = sound_moves(judged.position);
  std::erase_if(moves, [&](const Move& move) { return !leaves_a_clean_move(judged.engine, move); });
  std::optional<Suspect> suspect =
      accuse(pieces, Adviser(judged), moves, kHoleGain,
             "the " + judged.letter() + " left no place for the " + next.letter() +
                 ", which covered " + holes_text(*holes));
  if (suspect) suspect->holes = holes;
  return suspect;
}

// Reports a piece that spoiled the shape of the stack for a long time.
std::optional<Suspect> find_shape_flaw(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  const std::optional<ShapeFlaw> flaw = flaw_created(judged.position, judged.lock.piece);
  if (!flaw) return std::nullopt;
  const int lasted = pieces_with_flaw(*flaw, pieces.subspan(1));
  const bool was_fatal =
      lasted + 1 == std::ssize(pieces) && pieces.back().ending == Ending::ToppedOut;
  if (lasted < (was_fatal ? kSkimPieces : kLastingFlawPieces)) return std::nullopt;
  if (leads_to_combo(first_pieces(pieces, lasted + kPlannedComboClears))) return std::nullopt;

  std::optional<Suspect> suspect =
      accuse(pieces, Adviser(judged), sound_moves(judged.position), kShapeGain,
             "the " + judged.letter() + " " + describe_flaw(*flaw));
  if (!suspect) return std::nullopt;
  suspect->finding.cost = count_with_noun(lasted, "piece");
  // A flaw slows a player down less than a hole does, so only part of its time counts.
  suspect->finding.time_lost = time_taken(pieces.subspan(1, lasted)) / (was_fatal ? 1 : 4);
  return suspect;
}

// Reports a T that was placed elsewhere when a T-spin double or triple was available.
std::optional<Suspect> find_missed_t_spin(PlayedPieces pieces) {
  constexpr int kAttackPerSpinLine = 2;
  constexpr int kMinAttackLost = 2;
  const PlayedPiece& judged = pieces[0];
  if (judged.lock.piece.shape != Shape::T || pieces.size() <= kPostponedSpinPieces)
    return std::nullopt;
  for (const PlayedPiece& played : pieces.first(kPostponedSpinPieces + 1)) {
    const Clear& clear = played.lock.placed.clear;
    if (clear.lines > 0 && clear.spin != Spin::None) return std::nullopt;
  }

  std::vector<Move> spins = legal_moves(judged.position);
  std::erase_if(spins, [&](const Move& move) {
    return move.placement.spin != Spin::Full || lines_cleared(judged.position, move) < 2;
  });
  if (spins.empty()) return std::nullopt;
  const Adviser adviser(judged);
  const Move spin = adviser.best_of(spins);
  const int lines = lines_cleared(judged.position, spin);
  const int attack_lost =
      kAttackPerSpinLine * lines - attack_of(*judged.position.rules, judged.lock.placed.clear);
  const int gain = adviser.gain_of(spin).mean;
  if (attack_lost < kMinAttackLost || gain <= 0) return std::nullopt;

  const std::string cost = count_with_noun(attack_lost, "row");
  const std::string name = lines == 2 ? "double" : "triple";
  std::optional<Suspect> suspect =
      make_suspect(pieces, adviser, spin, gain,
                   "a T-spin " + name + " was open, for " + cost + " more of attack");
  if (!suspect) return std::nullopt;
  suspect->finding.cost = cost;
  // For ranking, a row of attack is worth the time that one piece took.
  suspect->finding.time_lost = time_taken(pieces.first(attack_lost));
  return suspect;
}

}  // namespace

Finding Suspect::conclude(bool round_lost) const {
  Finding concluded = finding;
  if (!holes) return concluded;
  if (!finding.misdrop) concluded.reason += ", and " + holes->fate_text(round_lost);
  concluded.cost = holes->cost_text();
  concluded.time_lost = holes->time_elapsed();
  return concluded;
}

std::optional<Suspect> judge_placement(std::span<const PlayedPiece> pieces, const Mode& mode) {
  const PlayedPiece& judged = pieces[0];
  if (is_in_endgame(pieces)) return std::nullopt;
  if (!holes_created_by(judged).empty()) return find_created_hole(pieces);
  if (is_about_to_top_out(judged.position)) return std::nullopt;
  if (std::optional<Suspect> suspect = find_forced_hole(pieces)) return suspect;
  if (std::optional<Suspect> suspect = find_shape_flaw(pieces)) return suspect;
  // T-spins earn nothing in a mode that is ranked by time.
  if (mode.ranking == Ranking::Time) return std::nullopt;
  return find_missed_t_spin(pieces);
}

}  // namespace blocks
