#include "coach/placement_judge.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "coach/misdrop.hpp"
#include "coach/moves.hpp"
#include "coach/stack_shape.hpp"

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
// An opener makes its spins within two bags, and its perfect clear within three.
constexpr int kOpenerSpinPieces = 14;
constexpr int kOpenerPerfectClearPieces = 21;

// These are the gains that the better move can need. The more the played move looks like a slip,
// and the less it looks like a plan, the smaller the gain that is asked of the better move.
constexpr Adviser::Gain kSlightGain = {.mean = 100, .for_mode = -600};
constexpr Adviser::Gain kFairGain = {.mean = 500, .for_mode = 500};
constexpr Adviser::Gain kClearGain = {.mean = 1000, .for_mode = 1400};

bool reaches(Adviser::Gain gain, Adviser::Gain needed) {
  return gain.mean >= needed.mean && gain.for_mode >= needed.for_mode;
}

PlayedPieces first_pieces(PlayedPieces pieces, std::size_t max_count) {
  return pieces.first(std::min(pieces.size(), max_count));
}

// ---- Whether it mattered ----

bool ends_soon_with(PlayedPieces pieces, Ending ending) {
  return pieces.size() <= kEndgamePieces && pieces.back().ending == ending;
}

bool leads_to_combo(PlayedPieces pieces) {
  return std::any_of(pieces.begin(), pieces.end(), [](const PlayedPiece& played) {
    return played.position.chain.clears >= kPlannedComboClears;
  });
}

// An opener may leave cells covered past its spins, so it is known by its payoff: a T-spin triple,
// a back-to-back spin or a perfect clear at the start of the round.
bool builds_opener(PlayedPieces pieces) {
  return std::any_of(pieces.begin(), pieces.end(), [](const PlayedPiece& played) {
    const Clear& clear = played.lock.placed.clear;
    const bool is_big_spin = clear.spin == Spin::Full && (clear.lines == 3 || clear.back_to_back);
    const int pieces_before = played.engine.pieces();
    return (is_big_spin && pieces_before < kOpenerSpinPieces) ||
           (clear.perfect && pieces_before < kOpenerPerfectClearPieces);
  });
}

// Returns nothing if the judged piece created no holes, or if they were a setup or in an opener.
std::optional<HoleTracker> track_holes(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  if (holes_created_by(judged).empty() || builds_opener(pieces)) return std::nullopt;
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

bool next_clear_is_spin(PlayedPieces pieces) {
  const auto next = std::find_if(pieces.begin(), pieces.end(), [](const PlayedPiece& played) {
    return played.lock.placed.clear.lines > 0;
  });
  return next != pieces.end() && next->lock.placed.clear.spin != Spin::None;
}

bool looks_planned(PlayedPieces pieces, const HoleTracker& holes) {
  // A piece that clears a line has a purpose, whatever it leaves behind.
  if (pieces[0].lock.placed.clear.lines > 0) return true;
  if (!holes.gone()) return false;
  const int lasted = holes.pieces_elapsed();
  if (lasted > kPlannedPieces) return false;
  // An opener's roof may be placed early, over many cells that are then tucked into.
  if (is_blunder(holes)) return lasted <= 1 || (holes.all_filled() && next_clear_is_spin(pieces));
  return lasted <= kSkimPieces || holes.all_filled() || holes.opened_by_late_spin();
}

// T-spins earn nothing in a mode that is ranked by time, and a tuck there only costs time.
bool is_race(const Mode& mode) { return mode.ranking == Ranking::Time; }

Adviser::Gain gain_to_blame(const HoleTracker& holes, const Mode& mode) {
  if (is_race(mode)) return is_blunder(holes) ? kSlightGain : kFairGain;
  return is_blunder(holes) ? kFairGain : kClearGain;
}

Ms time_taken(PlayedPieces pieces) {
  Ms time = 0;
  for (const PlayedPiece& played : pieces) time += played.duration;
  return time;
}

// ---- The kinds of flaw ----

std::string covered_text(const HoleTracker& holes) {
  return holes.initial_holes() > 1 ? count_with_noun(holes.initial_holes(), "hole") : "a hole";
}

// Returns the natural moves that add no flaw to the shape.
std::vector<Move> sound_moves(const Position& position) {
  std::vector<Move> moves = natural_moves(position);
  std::erase_if(moves, [&](const Move& move) {
    return flaw_created(position, move.placement.piece).has_value();
  });
  return moves;
}

// A clean fit one column away is itself evidence of a slip. Most pieces fit cleanly in some other
// rotation, so a rotation must gain as much as any other move.
std::vector<Flaw> misdrops(PlayedPieces pieces, const HoleTracker& holes, const Mode& mode) {
  const PlayedPiece& judged = pieces[0];
  const PlayedPieces next = first_pieces(pieces, kPiecesToGiveUp);
  if (std::count_if(next.begin(), next.end(), is_unsteered) == kPiecesToGiveUp) return {};
  const bool planned = looks_planned(pieces, holes);
  // Good players often leave a cell for the very next piece to tuck into.
  const bool repaired_at_once = holes.gone() && holes.pieces_elapsed() <= 1;
  const Adviser::Gain planned_gain = repaired_at_once ? kClearGain : kFairGain;
  const Adviser::Gain column_gain = planned ? planned_gain : kSlightGain;
  const Adviser::Gain rotation_gain = planned ? kClearGain : gain_to_blame(holes, mode);
  std::vector<Flaw> flaws;
  for (const NearMiss& miss : near_misses(judged)) {
    if (miss.is_rotation && repaired_at_once) continue;
    flaws.push_back({.text = "misdrop. The " + judged.letter() + " " + miss.correction +
                             ". It covered " + covered_text(holes),
                     .alternatives = {miss.move},
                     .needed = miss.is_rotation ? rotation_gain : column_gain,
                     .misdrop = true,
                     .holes = holes});
  }
  return flaws;
}

Flaw created_hole(const PlayedPiece& judged, const HoleTracker& holes, const Mode& mode) {
  const bool plugged = covers_ready_well(judged.position, judged.lock.piece);
  return {.text = "the " + judged.letter() + (plugged ? " plugged the well, over " : " covered ") +
                  covered_text(holes),
          .alternatives = sound_moves(judged.position),
          .needed = gain_to_blame(holes, mode),
          .holes = holes};
}

bool leaves_a_clean_move(Engine engine, const Move& move) {
  return play_move(engine, move) && engine.in_play() &&
         !find_clean_moves(position_of(engine)).empty();
}

// Finds a placement that forced the next piece to create a harmful hole.
std::optional<Flaw> forced_hole(PlayedPieces pieces) {
  const PlayedPiece& judged = pieces[0];
  // The player could not have planned for the next piece if it was hidden or if garbage rose.
  if (pieces.size() < 2 || judged.garbage_rows_raised > 0 || judged.position.previews.empty())
    return std::nullopt;
  const PlayedPiece& next = pieces[1];
  if (holes_created_by(next).empty() || !find_clean_moves(next.position).empty())
    return std::nullopt;
  const std::optional<HoleTracker> holes = track_holes(pieces.subspan(1));
  if (!holes || looks_planned(pieces.subspan(1), *holes)) return std::nullopt;

  std::vector<Move> moves = sound_moves(judged.position);
  std::erase_if(moves, [&](const Move& move) { return !leaves_a_clean_move(judged.engine, move); });
  return Flaw{.text = "the " + judged.letter() + " left no place for the " + next.letter() +
                      ", which covered " + covered_text(*holes),
              .alternatives = std::move(moves),
              .needed = kClearGain,
              .holes = holes};
}

// Finds a placement that spoiled the shape of the stack for a long time.
std::optional<Flaw> spoiled_shape(PlayedPieces pieces) {
  // A flaw slows a player down less than a hole does, so only a part of its time counts as lost.
  constexpr int kTimeDivisor = 4;
  const PlayedPiece& judged = pieces[0];
  const std::optional<ShapeFlaw> flaw = flaw_created(judged.position, judged.lock.piece);
  if (!flaw) return std::nullopt;
  const int lasted = pieces_with_flaw(*flaw, pieces.subspan(1));
  const bool was_fatal =
      lasted + 1 == std::ssize(pieces) && pieces.back().ending == Ending::ToppedOut;
  if (lasted < (was_fatal ? kSkimPieces : kLastingFlawPieces)) return std::nullopt;
  if (leads_to_combo(first_pieces(pieces, lasted + kPlannedComboClears))) return std::nullopt;
  return Flaw{.text = "the " + judged.letter() + " " + describe_flaw(*flaw, lasted),
              .alternatives = sound_moves(judged.position),
              .needed = kClearGain,
              .cost = count_with_noun(lasted, "piece"),
              .time_lost = time_taken(pieces.subspan(1, lasted)) / (was_fatal ? 1 : kTimeDivisor)};
}

// Finds a T that was placed elsewhere when a T-spin double or triple was available.
std::optional<Flaw> missed_t_spin(PlayedPieces pieces) {
  constexpr int kAttackPerSpinLine = 2;
  constexpr int kMinAttackLost = 2;
  const PlayedPiece& judged = pieces[0];
  if (judged.lock.piece.shape != Shape::T || pieces.size() <= kPostponedSpinPieces)
    return std::nullopt;
  for (const PlayedPiece& played : pieces.first(kPostponedSpinPieces + 1)) {
    const Clear& clear = played.lock.placed.clear;
    if (clear.lines > 0 && clear.spin != Spin::None) return std::nullopt;
  }

  const auto spin_lines = [&](const Move& move) {
    return move.placement.spin == Spin::Full ? lines_cleared(judged.position, move) : 0;
  };
  std::vector<Move> spins = legal_moves(judged.position);
  int lines = 0;
  for (const Move& move : spins) lines = std::max(lines, spin_lines(move));
  std::erase_if(spins, [&](const Move& move) { return spin_lines(move) < lines; });
  const int attack_lost =
      kAttackPerSpinLine * lines - attack_of(judged.rules(), judged.lock.placed.clear);
  if (lines < 2 || attack_lost < kMinAttackLost) return std::nullopt;

  const std::string cost = count_with_noun(attack_lost, "row");
  const std::string name = lines == 2 ? "double" : "triple";
  // For ranking, a row of attack is worth the time that one piece took.
  return Flaw{.text = "a T-spin " + name + " was open, for " + cost + " more of attack",
              .alternatives = std::move(spins),
              .needed = kFairGain,
              .cost = cost,
              .time_lost = time_taken(pieces.first(attack_lost))};
}

std::vector<Flaw> flaws_of(PlayedPieces pieces, const Mode& mode) {
  const PlayedPiece& judged = pieces[0];
  const bool is_near_goal = ends_soon_with(pieces, Ending::Goal);
  // Only a slip is held against a player who had no choice, or who was about to win.
  const bool only_misdrops = is_near_goal || ends_soon_with(pieces, Ending::Stopped) ||
                             free_rows(judged.position) < kMinFreeRowsToChoose;
  std::vector<Flaw> flaws;
  if (const std::optional<HoleTracker> holes = track_holes(pieces)) {
    // The last pieces before a goal are often dumped anywhere.
    if (is_near_goal && !holes->gone()) return {};
    flaws = misdrops(pieces, *holes, mode);
    if (!only_misdrops && !looks_planned(pieces, *holes))
      flaws.push_back(created_hole(judged, *holes, mode));
  } else if (!only_misdrops && holes_created_by(judged).empty()) {
    for (const std::optional<Flaw>& flaw : {forced_hole(pieces), spoiled_shape(pieces),
                                            is_race(mode) ? std::nullopt : missed_t_spin(pieces)}) {
      if (flaw) flaws.push_back(*flaw);
    }
  }
  std::erase_if(flaws, [](const Flaw& flaw) { return flaw.alternatives.empty(); });
  return flaws;
}

}  // namespace

Finding Suspect::conclude(bool round_lost) const {
  Finding concluded = finding;
  if (!holes) return concluded;
  concluded.reason += ", and " + holes->fate_text(round_lost);
  concluded.cost = holes->cost_text();
  concluded.time_lost = holes->time_elapsed();
  return concluded;
}

PlacementJudge::PlacementJudge(std::span<const PlayedPiece> pieces, const Mode& mode)
    : pieces_(pieces), flaws_(flaws_of(pieces, mode)), done_(flaws_.empty()) {}

void PlacementJudge::think() {
  if (done_) return;
  if (!adviser_) {
    adviser_.emplace(pieces_[0]);
  } else if (next_flaw_ < flaws_.size() && (!mistake_ || flaws_[next_flaw_].misdrop)) {
    weigh_next_flaw();
  } else {
    if (mistake_) describe(*mistake_);
    done_ = true;
  }
}

// Of several misdrops, the one whose gain is furthest above what it needs is the mistake.
void PlacementJudge::weigh_next_flaw() {
  Flaw& flaw = flaws_[next_flaw_];
  if (flaw.alternatives.size() > 1) {
    flaw.alternatives = {adviser_->best_of(flaw.alternatives)};
    return;
  }
  const Adviser::Gain gain = adviser_->gain_of(flaw.alternatives[0]);
  const int best_surplus = mistake_ ? mistake_->gain - flaws_[mistake_->flaw].needed.mean : 0;
  if (reaches(gain, flaw.needed) && gain.mean - flaw.needed.mean >= best_surplus)
    mistake_ = {next_flaw_, flaw.alternatives[0], gain.mean};
  ++next_flaw_;
}

void PlacementJudge::describe(const Mistake& mistake) {
  const PlayedPiece& judged = pieces_[0];
  const Flaw& flaw = flaws_[mistake.flaw];
  Finding finding = finding_at(judged, Finding::Kind::Stack,
                               "Piece " + std::to_string(judged.number) + ": " + flaw.text);
  finding.cost = flaw.cost;
  finding.time_lost = flaw.time_lost;
  finding.misdrop = flaw.misdrop;
  finding.played_moves = moves_to_show(pieces_);
  finding.better_moves = adviser_->line_from(mistake.better);
  finding.keys = keys_for(judged.engine, mistake.better).value_or(Keys{});
  finding.holes = holes_created_by(judged);
  if (finding.played_moves.empty() || finding.better_moves.empty()) return;
  suspect_ = Suspect{std::move(finding), mistake.gain, flaw.holes};
}

}  // namespace blocks
