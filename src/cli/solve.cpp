// `blocks solve` finds a perfect clear for one queue, or counts the queues of a pattern that have a
// perfect clear.
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/reports.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "search/moves.hpp"
#include "search/solver.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr std::size_t kSolverMemoBytes = 64 << 20;
constexpr std::int64_t kMaxQueues = 100'000'000;

// A ProgressLine shows the progress of a long search on standard error, if that is a terminal. The
// destructor erases the line.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
  }

  bool update_due() const { return is_terminal_ && clock_now() >= next_update_; }
  // The text is padded to cover the previous text, whose `width_` includes the carriage return.
  void show(const std::string& text) {
    width_ = std::fprintf(stderr, "\r%-*s", width_ - 1, (text + "; Ctrl-C stops").c_str());
    next_update_ = clock_now() + kSecond / 5;
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  Micros next_update_ = clock_now() + kSecond / 2;
  int width_ = 0;
};

// A `required_height` of 0 allows any height.
std::vector<int> heights_to_try(const Solver& solver, const Position& position,
                                int required_height) {
  std::vector<int> heights = solver.heights_for(position);
  if (required_height > 0)
    std::erase_if(heights, [&](int rows) { return rows != required_height; });
  return heights;
}

// Explains why heights_to_try() found no height at which a perfect clear is possible.
std::string no_height_reason(const Position& position, int required_height) {
  const Rules& rules = *position.rules;
  const int height = height_of(position.stack.grid, rules.width);
  const int max_height = required_height > 0 ? required_height : EmptyCellRules(rules).max_rows();
  if (height > max_height)
    return "the stack is " + count_with_noun(height, "row") + " high, and the limit is " +
           std::to_string(max_height);
  Position with_long_queue = position;
  with_long_queue.previews.resize(Dealer::kMaxGiven);
  if (heights_to_try(Solver(rules), with_long_queue, required_height).empty())
    return "the empty cells do not come in fours";
  return "there are too few pieces";
}

// Packs a queue into a cache key, 3 bits a piece after a leading 1. With an empty hold the first
// two pieces are interchangeable, so they are sorted to give both orders the same key.
Memo::Key queue_key(std::vector<Shape> queue, bool hold_is_empty) {
  if (hold_is_empty && queue.size() > 1 && queue[0] > queue[1]) std::swap(queue[0], queue[1]);
  Memo::Key key{1};
  for (const Shape shape : queue) key.first = key.first << 3 | static_cast<std::uint64_t>(shape);
  return key;
}

std::string solve_pattern(const CommandLine& line, const Rules& rules) {
  const Pattern pattern(line.setup.start.pattern);
  StartPosition start = line.setup.start;
  start.queue = pattern.queue(0, pattern.length());
  Solver solver(rules, kSolverMemoBytes);
  Position position = position_of(rules, start);
  const std::vector<int> heights = heights_to_try(solver, position, line.solve_height);

  // Only the first pieces of a queue can be played, so each distinct prefix is solved just once.
  const bool hold_is_empty = rules.hold && !start.held;
  const int max_pieces = heights.empty() ? 0 : solver.pieces_to_fill(position, heights.back());
  const int prefix_length = std::max(max_pieces + (hold_is_empty ? 1 : 0), 1);
  const std::int64_t prefix_count = pattern.count(prefix_length);
  const std::int64_t queue_count = pattern.count(pattern.length());
  if (prefix_count > kMaxQueues || queue_count == Pattern::kMaxCount)
    throw Error("the pattern has more than " + with_commas(kMaxQueues) + " queues to try");

  ProgressLine progress;
  // With a limit of 0 bytes, the cache never grows beyond its initial size.
  Memo recent_results(0);
  std::int64_t solved_prefixes = 0;
  for (std::int64_t index = 0; index < prefix_count; ++index) {
    const std::vector<Shape> prefix = pattern.queue(index, prefix_length);
    const Memo::Key key = queue_key(prefix, hold_is_empty);
    if (const std::optional<bool> solvable = recent_results.find(key)) {
      if (*solvable) ++solved_prefixes;
      continue;
    }
    position.piece.shape = prefix.front();
    position.previews.assign(prefix.begin() + 1, prefix.end());
    for (solver.start(position, heights); !solver.done(); solver.think()) {
      if (progress.update_due())
        progress.show(with_commas(index) + " of " + with_commas(prefix_count) + " queues tried, " +
                      with_commas(solved_prefixes) + " solved");
    }
    recent_results.store(key, solver.solved());
    if (solver.solved()) ++solved_prefixes;
  }

  const std::int64_t solved = solved_prefixes * (queue_count / prefix_count);
  if (line.json)
    return json::object({{"solved", json::number(solved)}, {"total", json::number(queue_count)}}) +
           "\n";
  std::string text =
      with_commas(solved) + " of " + with_commas(queue_count) +
      " queues have a perfect clear: " + ratio_text(100 * solved_prefixes, prefix_count, 2) + "%";
  if (heights.empty()) text += ", since " + no_height_reason(position, line.solve_height);
  return text + "\n";
}

std::string solve_queue(const CommandLine& line, const Rules& rules) {
  const Position position = position_of(rules, line.setup.start);
  Solver solver(rules, kSolverMemoBytes);
  const std::vector<int> heights = heights_to_try(solver, position, line.solve_height);
  ProgressLine progress;
  for (solver.start(position, heights); !solver.done(); solver.think()) {
    if (progress.update_due())
      progress.show("searched " + std::to_string(solver.percent_done()) + "%");
  }

  Board board = line.setup.start.board;
  std::vector<std::string> moves_json;
  std::string moves_text;
  for (const Move& move : solver.moves()) {
    const Piece& piece = move.placement.piece;
    Keys keys =
        find_path(rules, board, spawned(rules, piece.shape), Gravity::Gradual, move.placement)
            .value_or(Keys{});
    if (move.hold) keys.insert(keys.begin(), Action::Hold);
    const std::string letter = format_queue({&piece.shape, 1});
    moves_json.push_back(json::object({{"piece", json::text(letter)},
                                       {"cells", cells_json(rules, piece)},
                                       {"keys", actions_json(keys)}}));
    moves_text += "\n" + std::to_string(moves_json.size()) + ". " + letter + ": " +
                  action_names(keys) + "\n" + placement_text(rules, board, piece);
    place(rules, board, piece);
  }
  if (line.json) {
    const json::Members members = {{"solvable", json::boolean(solver.solved())},
                                   {"moves", json::array(moves_json)}};
    return json::object(members) + "\n";
  }
  if (solver.solved())
    return "A perfect clear in " + count_with_noun(std::ssize(moves_json), "piece") + ":\n" +
           moves_text;
  if (heights.empty())
    return "There is no perfect clear: " + no_height_reason(position, line.solve_height) + ".\n";
  return "There is no perfect clear of " + std::string(line.solve_height > 0 ? "" : "up to ") +
         count_with_noun(heights.back(), "row") + " with those pieces.\n";
}

}  // namespace

void run_solve(const CommandLine& line) {
  Rules rules = *line.setup.rules;
  if (!line.solve_with_180) rules.half_turn = false;
  const int max_height = EmptyCellRules(rules).max_rows();
  if (line.solve_height > max_height)
    throw Error("--height: the " + std::string(rules.name) + " well is solved up to " +
                count_with_noun(max_height, "row"));
  print(line.setup.start.pattern.empty() ? solve_queue(line, rules) : solve_pattern(line, rules));
}

}  // namespace blocks
