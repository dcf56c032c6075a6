#include "cli/solve.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "cli/drawings.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "search/moves.hpp"
#include "search/solver.hpp"
#include "term.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr std::size_t kSolverMemory = 64 << 20;
constexpr std::int64_t kMaxQueues = 100'000'000;

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
  }

  bool due() const { return watched_ && clock_now() >= next_; }
  void show(const std::string& text) {
    width_ = std::fprintf(stderr, "\r%-*s", width_ - 1, (text + "; Ctrl-C stops").c_str());
    next_ = clock_now() + kSecond / 5;
  }

 private:
  bool watched_ = isatty(STDERR_FILENO) != 0;
  Micros next_ = clock_now() + kSecond / 2;
  int width_ = 0;
};

std::vector<int> heights_to_try(const Solver& solver, const Position& position, int wanted) {
  std::vector<int> heights = solver.heights_for(position);
  if (wanted > 0) std::erase_if(heights, [&](int rows) { return rows != wanted; });
  return heights;
}

// Why counting cells is enough to rule one out.
std::string no_height_reason(const Position& position, int wanted) {
  const Rules& rules = *position.rules;
  const int high = height_of(position.stack.grid, rules.width);
  const int most = wanted > 0 ? wanted : EmptyCellRules(rules).max_rows();
  if (high > most)
    return "the stack is " + count_with_noun(high, "row") + " high, and the limit is " +
           std::to_string(most);
  Position endless = position;
  endless.previews.resize(Dealer::kMaxGiven);
  return heights_to_try(Solver(rules), endless, wanted).empty()
             ? "the empty cells do not come in fours"
             : "there are too few pieces";
}

// With an empty hold, it is all one which of the first two comes first.
Memo::Key key_for(std::vector<Shape> queue, bool either_first) {
  if (either_first && queue.size() > 1 && queue[0] > queue[1]) std::swap(queue[0], queue[1]);
  Memo::Key key{1};
  for (const Shape shape : queue) key.first = key.first << 3 | static_cast<std::uint64_t>(shape);
  return key;
}

std::string share_solved(const CommandLine& line, const Rules& rules) {
  const Pattern pattern(line.setup.start.pattern);
  StartPosition start = line.setup.start;
  start.queue = pattern.queue(0, pattern.length());
  Solver solver(rules, kSolverMemory);
  Position position = position_of(rules, start);
  const std::vector<int> heights = heights_to_try(solver, position, line.height);

  // Pieces beyond those that could be played change nothing, so each beginning is tried once.
  const int needed = heights.empty() ? 0 : solver.pieces_to_fill(position, heights.back());
  const int length = std::max(needed + (rules.hold && !start.held ? 1 : 0), 1);
  const std::int64_t total = pattern.count(pattern.length());
  const std::int64_t queues = pattern.count(length);
  if (queues > kMaxQueues || total == Pattern::kMaxCount)
    throw Error("the pattern has more than " + with_commas(kMaxQueues) + " queues to try");

  ProgressLine progress;
  Memo lately(0);
  std::int64_t solved = 0;
  for (std::int64_t number = 0; number < queues; ++number) {
    position.previews = pattern.queue(number, length);
    const Memo::Key key = key_for(position.previews, rules.hold && !start.held);
    if (const std::optional<bool> known = lately.find(key)) {
      solved += *known ? 1 : 0;
      continue;
    }
    position.piece.shape = position.previews.front();
    position.previews.erase(position.previews.begin());
    for (solver.start(position, heights); !solver.done(); solver.think()) {
      if (progress.due())
        progress.show(with_commas(number) + " of " + with_commas(queues) + " queues tried, " +
                      with_commas(solved) + " solved");
    }
    solved += lately.store(key, solver.solved()) ? 1 : 0;
  }
  const std::string share = ratio_text(100 * solved, queues, 2);
  solved *= total / queues;
  if (line.json)
    return json::object({{"solved", json::number(solved)}, {"total", json::number(total)}}) + "\n";
  return with_commas(solved) + " of " + with_commas(total) +
         " queues have a perfect clear: " + share + "%" +
         (heights.empty() ? ", since " + no_height_reason(position, line.height) : "") + "\n";
}

std::string solution_found(const CommandLine& line, const Rules& rules) {
  const Position position = position_of(rules, line.setup.start);
  Solver solver(rules, kSolverMemory);
  const std::vector<int> heights = heights_to_try(solver, position, line.height);
  ProgressLine progress;
  for (solver.start(position, heights); !solver.done(); solver.think()) {
    if (progress.due()) progress.show("searched " + std::to_string(solver.percent_done()) + "%");
  }

  Board board = line.setup.start.board;
  std::vector<std::string> entries;
  std::string text;
  for (const Move& move : solver.moves()) {
    const Piece& piece = move.placement.piece;
    Keys keys =
        find_path(rules, board, spawned(rules, piece.shape), Gravity::Gradual, move.placement)
            .value_or(Keys{});
    if (move.hold) keys.insert(keys.begin(), Action::Hold);
    const std::string letter = format_queue({&piece.shape, 1});
    entries.push_back(json::object({{"piece", json::text(letter)},
                                    {"cells", cells_json(rules, piece)},
                                    {"keys", keys_json(keys)}}));
    text += joined({"\n", std::to_string(entries.size()), ". ", letter, ": ", key_names(keys), "\n",
                    drawn(rules, board, piece)},
                   "");
    place(rules, board, piece);
  }
  if (line.json) {
    return json::object(
               {{"solvable", json::boolean(solver.solved())}, {"moves", json::array(entries)}}) +
           "\n";
  }
  if (solver.solved())
    return "A perfect clear in " + count_with_noun(std::ssize(entries), "piece") + ":\n" + text;
  if (heights.empty())
    return "There is no perfect clear: " + no_height_reason(position, line.height) + ".\n";
  return "There is no perfect clear of " + std::string(line.height > 0 ? "" : "up to ") +
         count_with_noun(heights.back(), "row") + " with those pieces.\n";
}

}  // namespace

std::string solve(const CommandLine& line) {
  Rules rules = *line.setup.rules;
  rules.half_turn = rules.half_turn && line.half_turns;
  if (const int most = EmptyCellRules(rules).max_rows(); line.height > most)
    throw Error("--height: the " + std::string(rules.name) + " well is solved up to " +
                count_with_noun(most, "row"));
  return line.setup.start.pattern.empty() ? solution_found(line, rules) : share_solved(line, rules);
}

}  // namespace blocks
