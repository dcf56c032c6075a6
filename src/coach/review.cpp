#include "coach/review.hpp"

#include <algorithm>

namespace blocks {
namespace {

void sort_by_time_lost(std::vector<Finding>& findings) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.time_lost > b.time_lost; });
}

void truncate_findings(std::vector<Finding>& findings) {
  constexpr std::size_t kMaxFindingsPerKind = 5;
  while (findings.size() > kMaxFindingsPerKind) findings.pop_back();
}

// The first finding is the worst example and always stays. The others go if they cost little, or
// if a habit already sums them up.
void drop_minor_findings(std::vector<Finding>& findings, const std::vector<Habit>& habits,
                         Ms game_time) {
  constexpr Ms kMinTimeLost = 300;
  constexpr int kMinPercentOfGame = 1;
  if (findings.empty()) return;
  const auto is_minor = [&](const Finding& finding) {
    const auto sums_up = [&](const Habit& habit) { return habit.sums_up(finding); };
    return finding.time_lost < std::max(kMinTimeLost, game_time / 100 * kMinPercentOfGame) ||
           std::any_of(habits.begin(), habits.end(), sums_up);
  };
  findings.erase(std::remove_if(findings.begin() + 1, findings.end(), is_minor), findings.end());
}

}  // namespace

void Review::think() {
  if (done_) return;
  top_outs_.watch(playback_.match());
  if (!story_.done()) {
    story_.think();
  } else if (top_outs_.busy()) {
    top_outs_.think();
  } else if (stack_.busy()) {
    stack_.think();
  } else if (stack_.in_round() && round_is_over()) {
    stack_.end_round(ending_of_round(playback_.match()));
  } else if (!playback_.at_end()) {
    read_next_piece();
  } else {
    habits_ = habit_tally_.habits();
    add_faults_and_pauses();
    rank_findings();
    done_ = true;
  }
}

Review& Review::finish() {
  while (!done_) think();
  return *this;
}

int Review::percent_done() const {
  return static_cast<int>(std::int64_t{playback_.match().time()} * 100 / (replay_.duration + 1));
}

const Finding* Review::top_out_in(int round) const {
  for (const Finding& top_out : top_outs()) {
    if (top_out.round == round) return &top_out;
  }
  return nullptr;
}

std::vector<Finding> Review::turning_points(int round) const {
  std::vector<Finding> points;
  std::copy_if(findings_.begin(), findings_.end(), std::back_inserter(points),
               [round](const Finding& finding) { return finding.round == round; });
  if (const Finding* top_out = top_out_in(round)) points.push_back(*top_out);
  std::stable_sort(points.begin(), points.end(), [](const Finding& a, const Finding& b) {
    return a.piece_number < b.piece_number;
  });
  return points;
}

void Review::read_next_piece() {
  std::optional<PlayedPiece> played = next_played_piece(playback_, replay_);
  if (!played) return;
  const PieceSummary summary = summary_of(*played);
  faults_and_pauses_.add(*played, summary);
  habit_tally_.add(summary);
  time_spent_.add(summary);
  top_outs_.add(*played);
  stack_.add(std::move(*played));
}

// Advances through the wait after a lock, in which the round may end.
bool Review::round_is_over() {
  const Match& match = playback_.match();
  const auto is_over = [&] { return playback_.at_end() || match.round_over(); };
  while (!is_over() && !match.game().engine().in_play()) playback_.step();
  return is_over();
}

// In a match, a round's stack findings matter more than the tenths of a second that keys cost.
void Review::rank_findings() {
  const bool versus = replay_.setup.mode->versus();
  const std::vector<Finding> stack = stack_.findings();
  if (versus) sort_by_time_lost(findings_);
  findings_.insert(findings_.begin(), stack.begin(), stack.end());
  if (!versus) sort_by_time_lost(findings_);
}

void Review::add_faults_and_pauses() {
  // A pause costs nothing in a mode that is not timed. Under rules with buttons there is no
  // hard drop, so the wait for a piece to fall cannot be told from a pause.
  if (replay_.setup.mode->timed && !replay_.setup.rules->game->buttons) {
    std::vector<Finding> pauses = faults_and_pauses_.pause_findings();
    sort_by_time_lost(pauses);
    drop_minor_findings(pauses, habits_, replay_.duration);
    truncate_findings(pauses);
    findings_.insert(findings_.end(), pauses.begin(), pauses.end());
  }

  // Finesse findings must stay in order of frequency when all the findings are sorted by time. So
  // each is ranked as at least as costly as the finding after it.
  std::vector<Finding> finesse = faults_and_pauses_.finesse_findings();
  drop_minor_findings(finesse, habits_, replay_.duration);
  truncate_findings(finesse);
  for (std::ptrdiff_t i = std::ssize(finesse) - 2; i >= 0; --i)
    finesse[i].time_lost = std::max(finesse[i].time_lost, finesse[i + 1].time_lost);
  findings_.insert(findings_.end(), finesse.begin(), finesse.end());
}

}  // namespace blocks
