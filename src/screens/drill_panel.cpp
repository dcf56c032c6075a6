#include "screens/drill_panel.hpp"

#include "coach/moves.hpp"
#include "formats/notation.hpp"
#include "view/controls.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns a sentence such as "TKI and MKO fit the bag ILOZJST."
std::string fitting_openers_text(const Puzzle& puzzle) {
  const std::vector<std::string>& titles = *puzzle.fitting_openers;
  const std::string bag = "the bag " + format_queue(std::span(puzzle.start.queue).first(kShapes));
  if (titles.empty()) return "None of your openers fits " + bag + ".";
  if (titles.size() == 1) return titles.front() + " fits " + bag + ".";
  return joined({titles.begin(), titles.end() - 1}, ", ") + " and " + titles.back() + " fit " +
         bag + ".";
}

// Counts the pieces up to and including the first that clears a line.
std::size_t count_to_first_clear(const Rules& rules, Grid grid, const std::vector<Piece>& pieces) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const int lines_cleared = grid.fill(cells(rules, pieces[i]));
    if (lines_cleared > 0) return i + 1;
  }
  return pieces.size();
}

// Counts the pieces of an opener's answer up to and including the last of the current stage.
std::size_t count_to_end_of_stage(const Puzzle& puzzle, const Judge& judge, const Route& route) {
  const std::vector<Move>& answer = judge.answer();
  PuzzleState state = judge.state();
  const std::size_t stage = state.route_progress.current_stage(route);
  std::size_t count = 0;
  while (count < answer.size() && state.route_progress.current_stage(route) == stage)
    state.play(puzzle, answer[count++].placement);
  return count;
}

std::vector<Target> drill_targets(const Puzzle& puzzle, const PuzzleAttempt& attempt,
                                  Puzzle::Help help) {
  const Judge& judge = attempt.judge();
  const Route* route = judge.route();
  const PuzzleState& state = judge.state();
  const bool at_stage_start =
      route != nullptr ? state.route_progress.between_stages(*route) : state.pieces_placed == 0;
  if (help == Puzzle::Help::None) return {};
  if (help == Puzzle::Help::FirstLook && !at_stage_start) return {};

  std::vector<Piece> pieces = pieces_of(judge.answer());
  if (route != nullptr) {
    pieces.resize(count_to_end_of_stage(puzzle, judge, *route));
  } else if (puzzle.plans.empty()) {
    // The targets stop at the first line clear, since a later piece might be drawn split in two.
    pieces.resize(count_to_first_clear(*puzzle.rules, state.grid, pieces));
  }

  const auto piece_cells =
      cells_before_line_clears(*puzzle.rules, attempt.engine().board(), pieces);
  std::vector<Target> result;
  result.reserve(piece_cells.size());
  for (std::size_t i = 0; i < piece_cells.size(); ++i)
    result.push_back({pieces[i].shape, piece_cells[i]});
  return result;
}

// The keys lead from the piece's spawn position, so that they do not change as the piece moves.
std::string placement_keys_text(const AppContext& app, const Puzzle& puzzle, const Board& board,
                                const Placement& placement) {
  const Bindings& bindings = app.usable_keys;
  const ActionSet unbound = bindings.unbound_for_hints();
  if (const std::optional<Keys> keys = guide_keys(*puzzle.rules, board, placement, unbound))
    return keys_text(*keys, bindings);
  const std::optional<Keys> keys =
      find_path(*puzzle.rules, board, spawned(*puzzle.rules, placement.piece.shape),
                Gravity::Gradual, placement, unbound);
  if (!keys) return "needs a key that is not bound";
  // An opener needs such a path only after the player has left the guide. Its keys are not
  // listed, because nobody can count the rows of a soft drop at full speed.
  if (puzzle.goal == Puzzle::Goal::Opener) return "needs a slow soft drop, stopped in mid-air";
  return keys_text(*keys, bindings);
}

TextRows drill_key_advice(const AppContext& app, const Puzzle& puzzle, const PuzzleAttempt& attempt,
                          Puzzle::Help help) {
  const Judge& judge = attempt.judge();
  const Bindings& bindings = app.usable_keys;
  if (help != Puzzle::Help::Full || judge.answer().empty())
    return lesson_controls(bindings, puzzle.taught_actions);
  const Move& move = judge.answer().front();
  if (move.hold) return {{"KEYS", Tone::Dim}, {keys_text({Action::Hold}, bindings) + " to hold"}};
  return {{"KEYS", Tone::Dim},
          {placement_keys_text(app, puzzle, attempt.engine().board(), move.placement)}};
}

// An opener's instructions change when it reaches its payoff, and when it is over.
std::string drill_instructions(const Puzzle& puzzle, const PuzzleAttempt& attempt) {
  const Judge& judge = attempt.judge();
  const bool solved = attempt.verdict() == Verdict::Solved;
  const Route* route = judge.route();
  if (route == nullptr) return puzzle.instructions;
  const std::size_t stage = judge.state().route_progress.current_stage(*route);
  if (stage == route->stages.size()) return "You built " + route->title + ".";
  if (puzzle.fitting_openers) return solved ? "Right." : puzzle.instructions;
  if (solved) return "You built it. The next pieces do not suit this variant.";
  switch (route->stages[stage].kind) {
    case Stage::Kind::PerfectClear: return "Make the perfect clear.";
    case Stage::Kind::Combo: return "Now clear a line with every piece.";
    default: return puzzle.instructions;
  }
}

}  // namespace

PuzzlePanel drill_panel(const AppContext& app, const Puzzle& puzzle, const PuzzleAttempt& attempt,
                        const PuzzleSeries::Summary& summary, bool answer_shown) {
  const Judge& judge = attempt.judge();
  const bool in_progress = attempt.verdict() == Verdict::InProgress;
  const Puzzle::Help help = answer_shown ? Puzzle::Help::Full : puzzle.help;
  const PieceQueue& pieces = judge.state().piece_queue;
  PuzzlePanel panel{.instructions = {{drill_instructions(puzzle, attempt), Tone::Strong}},
                    .main_figure = {summary.main_label, summary.main_value},
                    .preview_slots = static_cast<int>(puzzle.start.queue.size()) - 1,
                    .held = pieces.held};
  for (const auto& [label, value] : summary.other_stats)
    panel.minor_figures.push_back({label, value});
  if (in_progress) {
    panel.pieces_left = static_cast<int>(pieces.queue.size());
    panel.targets = drill_targets(puzzle, attempt, help);
    panel.advice = drill_key_advice(app, puzzle, attempt, help);
  } else if (attempt.verdict() == Verdict::Solved) {
    panel.verdict = {"SOLVED", Tone::Good};
  } else {
    const std::string& reason = judge.miss_reason();
    panel.verdict = {"MISSED", Tone::Bad};
    panel.instructions = {{reason.empty() ? "You topped out." : reason, Tone::Warn}};
  }
  if (puzzle.fitting_openers && (!in_progress || answer_shown))
    panel.instructions.push_back({fitting_openers_text(puzzle), Tone::Accent});
  return panel;
}

}  // namespace blocks
