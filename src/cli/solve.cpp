// `blocks solve` finds a perfect clear for one queue, or studies the queues of a pattern.
#include <algorithm>

#include "base/encoding.hpp"
#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "cli/reports.hpp"
#include "coach/moves.hpp"
#include "formats/notation.hpp"
#include "view/study.hpp"

namespace blocks {
namespace {

constexpr std::size_t kSolverMemoBytes = 64 << 20;
constexpr const char* kNoSolutionForFumen = "there is no perfect clear to write as a fumen";

// The solver's heights leave out the board's full rows, but the player's heights include them.
std::vector<int> heights_to_try(const CommandLine& line, const Solver& solver,
                                const Position& position) {
  std::vector<int> heights = solver.heights_for(position);
  if (line.solve_height)
    std::erase_if(heights, [&](int rows) { return rows + line.full_rows != line.solve_height; });
  return heights;
}

int max_solve_height(const CommandLine& line) {
  return EmptyCellRules(*line.setup.rules).max_rows() + line.full_rows;
}

// Explains why heights_to_try() found no height at which a perfect clear is possible.
std::string no_height_reason(const CommandLine& line, const Position& position) {
  const Rules& rules = *position.rules;
  const int height = height_of(position.stack.grid, rules.width) + line.full_rows;
  const int max_height = line.solve_height.value_or(max_solve_height(line));
  if (height > max_height)
    return "the stack is " + count_with_noun(height, "row") + " high, and the limit is " +
           std::to_string(max_height);
  if (max_height == line.full_rows) return "there are no empty cells to fill";
  Position with_long_queue = position;
  with_long_queue.previews.resize(Dealer::kMaxGiven);
  if (heights_to_try(line, Solver(rules), with_long_queue).empty())
    return "the number of empty cells is not a multiple of 4";
  return "there are too few pieces";
}

// Returns the lines that end a result, which say what was searched.
std::string search_text(const CommandLine& line, const std::vector<int>& heights) {
  std::string text;
  for (const int rows : heights) {
    text += text.empty() ? "Tried clears of " : " or ";
    text += count_with_noun(rows + line.full_rows, "row");
  }
  if (!text.empty()) text += ", " + movement_text(line) + ".\n";
  if (!line.unused_options.empty())
    text += "Ignored in the fumen's comment: " + printable(line.unused_options) + "\n";
  return text;
}

void add_search_json(json::Members& members, const CommandLine& line, const Rules& rules,
                     const std::vector<int>& heights) {
  const auto height_json = [&](int rows) { return json::number(rows + line.full_rows); };
  members.emplace_back("heights", json_array_of(heights, height_json));
  members.emplace_back("with_180", json::boolean(rules.half_turn));
}

// ---- One queue ----

// A QueueResult has no moves if the queue has no perfect clear.
struct QueueResult {
  std::vector<Move> moves;
  std::vector<int> heights_tried;
};

QueueResult solve_queue(const CommandLine& line, const Position& position) {
  Solver solver(*position.rules, kSolverMemoBytes);
  std::vector<int> heights = heights_to_try(line, solver, position);
  ProgressLine progress;
  for (solver.start(position, heights); !solver.done(); solver.think()) {
    if (progress.update_due())
      progress.show("searched " + std::to_string(solver.percent_done()) + "%");
  }
  heights.resize(heights.size() - solver.heights_left());
  return {solver.moves(), heights};
}

// Calls `visit` with each move's piece, its keys and the board that it is played on.
void visit_moves(const CommandLine& line, const Rules& rules, const std::vector<Move>& moves,
                 const std::function<void(const Piece&, const Keys&, const Board&)>& visit) {
  Board board = line.setup.start.board;
  for (const Move& move : moves) {
    const Piece& piece = move.placement.piece;
    Keys keys =
        find_path(rules, board, spawned(rules, piece.shape), Gravity::Gradual, move.placement)
            .value_or(Keys{});
    if (move.hold) keys.insert(keys.begin(), Action::Hold);
    visit(piece, keys, board);
    place(rules, board, piece);
  }
}

json::Members moves_json(const CommandLine& line, const Rules& rules,
                         const std::vector<Move>& moves) {
  std::vector<std::string> entries;
  visit_moves(line, rules, moves, [&](const Piece& piece, const Keys& keys, const Board&) {
    entries.push_back(json::object({{"piece", json::text(format_shape(piece.shape))},
                                    {"cells", cells_json(rules, piece)},
                                    {"keys", actions_json(keys)}}));
  });
  return {{"solvable", json::boolean(!moves.empty())}, {"moves", json::array(entries)}};
}

std::string report_queue(const CommandLine& line, const Position& position) {
  const Rules& rules = *position.rules;
  const auto [moves, heights] = solve_queue(line, position);
  std::string fumen;
  if (line.study.fumen && !moves.empty())
    fumen = fumen_of(rules, line.setup.start, pieces_of(moves));
  if (line.json) {
    json::Members members = moves_json(line, rules, moves);
    add_search_json(members, line, rules, heights);
    if (!fumen.empty()) members.emplace_back("fumen", json::text(fumen));
    return json::object(members) + "\n";
  }
  if (!fumen.empty()) return fumen + "\n";
  if (line.study.fumen) throw Error(kNoSolutionForFumen);

  const std::string searched = search_text(line, heights);
  if (heights.empty())
    return "There is no perfect clear: " + no_height_reason(line, position) + ".\n" + searched;
  if (moves.empty()) return "There is no perfect clear with those pieces.\n" + searched;
  std::string text = "A perfect clear in " + count_with_noun(std::ssize(moves), "piece") + ":\n";
  int number = 0;
  visit_moves(line, rules, moves, [&](const Piece& piece, const Keys& keys, const Board& board) {
    text += "\n" + std::to_string(++number) + ". " + letter_of(piece.shape) + ": " +
            action_names(keys) + "\n" + placement_text(rules, board, piece);
  });
  return text + "\n" + searched;
}

// ---- A study ----

std::string study_progress(const Study& study) {
  const Survey& survey = study.survey();
  if (study.stage() == Study::Stage::Surveying)
    return with_commas(survey.queues_tried()) + " of " + with_commas(survey.queues_to_try()) +
           " queues tried";
  const std::string found = with_commas(std::ssize(study.solutions())) + " solutions found";
  return study.stage() == Study::Stage::Minimising ? found + ", choosing the fewest" : found;
}

std::string solved_text(const CommandLine& line, const Study& study) {
  const Survey& survey = study.survey();
  const std::vector<int>& heights = study.request().heights;
  std::string text =
      with_commas(survey.solved()) + " of " + with_commas(survey.total()) +
      " queues have a perfect clear: " + queue_percent(survey.solved(), survey.total());
  if (heights.empty())
    text += ", since " + no_height_reason(line, study.request().first_position());
  text += "\n";
  for (std::size_t i = 0; heights.size() > 1 && i < heights.size(); ++i) {
    text += "  within " + count_with_noun(heights[i] + line.full_rows, "row") + ": " +
            queue_share(survey.solved_within()[i], survey.total()) + "\n";
  }
  return text;
}

json::Members solved_json(const CommandLine& line, const Study& study) {
  const Survey& survey = study.survey();
  json::Members members = {{"solved", json::number(survey.solved())},
                           {"total", json::number(survey.total())}};
  add_search_json(members, line, *study.request().rules, study.request().heights);
  members.emplace_back("solved_within",
                       json_array_of(survey.solved_within(),
                                     [](std::int64_t count) { return json::number(count); }));
  return members;
}

std::string report_study(const CommandLine& line, const StudyRequest& request) {
  // This call throws if there are too many queues, which the study would find only after its
  // survey.
  if (request.lists_solutions()) request.queues_for_solutions();
  Study study(request);
  for (ProgressLine progress; !study.done(); study.think()) {
    if (progress.update_due()) progress.show(study_progress(study));
  }

  const Rules& rules = *request.rules;
  std::string fumen;
  if (line.study.fumen && !study.solutions().empty()) {
    const std::vector<const Solution*> solutions = request.minimal ? study.minimal() : study.all();
    fumen = fumen_of_boards(rules, captioned_solutions(study, solutions, line.drawn_board));
  }
  if (line.json) {
    json::Members members;
    if (request.start.pattern.empty())
      members = moves_json(line, rules, solve_queue(line, request.first_position()).moves);
    for (const json::Members& more :
         {solved_json(line, study), study_json(study, line.drawn_board)})
      members.insert(members.end(), more.begin(), more.end());
    if (!fumen.empty()) members.emplace_back("fumen", json::text(fumen));
    return json::object(members) + "\n";
  }
  if (line.study.fumen) {
    if (fumen.empty()) throw Error(kNoSolutionForFumen);
    if (!study.minimal_is_proved())
      print_error("the search stopped before it could prove that there is no smaller set");
    return fumen + "\n";
  }
  const std::string details = study_text(study, line.drawn_board);
  return solved_text(line, study) + details + (details.empty() ? "" : "\n") +
         search_text(line, request.heights);
}

}  // namespace

std::string movement_text(const CommandLine& line) {
  const std::string half_turns = line.search_rules().half_turn ? "with" : "without";
  return half_turns + " 180 rotations" + (line.solve_with_hold ? "" : " and without hold");
}

void run_solve(const CommandLine& line) {
  const Rules rules = line.search_rules();
  const int max_height = max_solve_height(line);
  if (line.solve_height && *line.solve_height > max_height)
    throw Error("--height: the " + std::string(rules.name) + " well can be solved up to " +
                count_with_noun(max_height, "row") + ", not " + std::to_string(*line.solve_height));
  StudyRequest request{.rules = &rules,
                       .start = line.setup.start,
                       .patterns = patterns_of(line.setup.start),
                       .memo_bytes = kSolverMemoBytes,
                       .failing = line.study.failing,
                       .saves = line.study.saves,
                       .solutions = line.study.all,
                       .minimal = line.study.minimal};
  const Position position = request.first_position();
  request.heights = heights_to_try(line, Solver(rules), position);
  const bool is_study = !request.start.pattern.empty() || request.failing || request.saves ||
                        request.lists_solutions();
  print(is_study ? report_study(line, request) : report_queue(line, position));
}

}  // namespace blocks
