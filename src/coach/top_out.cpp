#include "coach/top_out.hpp"

#include <algorithm>
#include <utility>

#include "coach/advice.hpp"
#include "coach/top_out_cause.hpp"
#include "search/key_scheduler.hpp"

namespace blocks {
namespace {

constexpr std::size_t kStretchPieces = 48;

Finding explain_top_out(const LastStretch& stretch, const std::optional<Rescue>& rescue) {
  const int index = rescue ? rescue->start : stretch.last_with_whole_stack();
  const PlayedPiece& shown = stretch.pieces[index];
  TopOutCause cause = find_top_out_cause(stretch, rescue);
  Finding finding = finding_at(shown, Finding::Kind::TopOut, std::move(cause.text));
  finding.cost = std::move(cause.name);
  finding.played_moves = moves_to_show(std::span(stretch.pieces).subspan(index));
  if (!rescue) return finding;
  finding.misdrop = rescue->fix == Rescue::Fix::Misdrop;
  finding.better_moves = rescue->moves;
  finding.better_moves.resize(std::min(rescue->moves.size(), kMovesShown));
  finding.keys = keys_for(shown.engine, rescue->moves[0]).value_or(Keys{});
  return finding;
}

}  // namespace

void TopOuts::add(const PlayedPiece& played) {
  if (!pieces_.empty() && pieces_.back().round != played.round) pieces_.clear();
  if (pieces_.size() == kStretchPieces) pieces_.erase(pieces_.begin());
  pieces_.push_back(played);
}

void TopOuts::watch(const Match& match) {
  const Game& game = match.game();
  if (game.ending() != Ending::ToppedOut || match.round() == explained_round_) return;
  explained_round_ = match.round();
  if (pieces_.empty() || pieces_.back().round != match.round()) {
    findings_.push_back({.kind = Finding::Kind::TopOut,
                         .piece_number = match.total().pieces + 1,
                         .round = match.round(),
                         .time = match.time(),
                         .reason = "The round ended before you placed a piece",
                         .cost = "no pieces",
                         .engine = game.engine()});
    return;
  }
  search_.emplace(LastStretch{
      .pieces = std::exchange(pieces_, {}),
      .incoming_at_end = game.incoming().rows(),
      .versus = game.mode().versus(),
      .player = game.stats(),
      .opponent = match.game(match.last_attacker(0).value_or(match.sides() - 1)).stats()});
}

void TopOuts::think() {
  if (!search_) return;
  search_->think();
  if (!search_->done()) return;
  findings_.push_back(explain_top_out(search_->stretch(), search_->rescue()));
  search_.reset();
}

}  // namespace blocks
