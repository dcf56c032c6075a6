// `blocks solve` finds a perfect clear for one queue, or counts the queues of a pattern that have a
// perfect clear.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <unordered_set>

#include "base/encoding.hpp"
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
// Alternatives may overlap, so each of their queues is kept in memory in order to count it once.
constexpr std::int64_t kMaxQueuesOfAlternatives = 5'000'000;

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
std::string search_text(const CommandLine& line, const Rules& rules,
                        const std::vector<int>& heights) {
  std::string text;
  for (const int rows : heights) {
    text += text.empty() ? "Tried clears of " : " or ";
    text += count_with_noun(rows + line.full_rows, "row");
  }
  if (!text.empty())
    text += rules.half_turn ? ", with 180 rotations.\n" : ", without 180 rotations.\n";
  if (!line.unused_options.empty())
    text += "Ignored in the fumen's comment: " + printable(line.unused_options) + "\n";
  return text;
}

void add_search_json(json::Members& members, const CommandLine& line, const Rules& rules,
                     const std::vector<int>& heights) {
  std::vector<std::string> numbers;
  numbers.reserve(heights.size());
  for (const int rows : heights) numbers.push_back(json::number(rows + line.full_rows));
  members.emplace_back("heights", json::array(numbers));
  members.emplace_back("with_180", json::boolean(rules.half_turn));
}

// Packs a queue into a cache key, 3 bits a piece after a leading 1. With an empty hold the first
// two pieces are interchangeable, so they are sorted to give both orders the same key.
Memo::Key queue_key(std::vector<Shape> queue, bool hold_is_empty) {
  if (hold_is_empty && queue.size() > 1 && queue[0] > queue[1]) std::swap(queue[0], queue[1]);
  Memo::Key key{1};
  for (const Shape shape : queue) key.first = key.first << 3 | static_cast<std::uint64_t>(shape);
  return key;
}

// A QueueCounter counts the queues that have a perfect clear, by the lowest height that has one.
class QueueCounter {
 public:
  QueueCounter(const CommandLine& line, const Position& position)
      : position_(position),
        solver_(*position.rules, kSolverMemoBytes),
        heights_(heights_to_try(line, solver_, position)),
        solved_at_(heights_.size()) {}

  void count(const std::vector<Pattern>& patterns) {
    // Only the first pieces of a queue can be played, so each distinct prefix is solved just once.
    // Alternatives are listed in full, because two of them may share a queue.
    const bool has_alternatives = patterns.size() > 1;
    const int length = patterns.front().length();
    const int playable = heights_.empty() ? 1 : playable_pieces(heights_.back());
    const int prefix_length = has_alternatives ? length : playable;
    const std::int64_t limit = has_alternatives ? kMaxQueuesOfAlternatives : kMaxQueues;
    for (const Pattern& pattern : patterns) {
      prefix_count_ += pattern.count(prefix_length);
      if (prefix_count_ > limit || pattern.count(length) == Pattern::kMaxCount)
        throw Error("the pattern has more than " + with_commas(limit) +
                    " queues to try; use a shorter one");
    }

    std::unordered_set<std::string> seen;
    for (const Pattern& pattern : patterns) {
      const std::int64_t prefixes = pattern.count(prefix_length);
      const std::int64_t queues_per_prefix = pattern.count(length) / prefixes;
      for (std::int64_t index = 0; index < prefixes; ++index) {
        const std::vector<Shape> prefix = pattern.queue(index, prefix_length);
        const bool is_repeat = has_alternatives && !seen.insert(format_queue(prefix)).second;
        if (!is_repeat) add(prefix, queues_per_prefix);
        ++prefixes_tried_;
      }
    }
  }

  const std::vector<int>& heights() const { return heights_; }
  std::int64_t total() const { return total_; }

  // Returns how many queues have a perfect clear of `rows` rows or fewer.
  std::int64_t solved_within(int rows) const {
    std::int64_t solved = 0;
    for (std::size_t i = 0; i < heights_.size() && heights_[i] <= rows; ++i)
      solved += solved_at_[i];
    return solved;
  }

 private:
  bool hold_is_empty() const { return position_.rules->hold && !position_.held; }

  int playable_pieces(int rows) const {
    return solver_.pieces_to_fill(position_, rows) + (hold_is_empty() ? 1 : 0);
  }

  void add(const std::vector<Shape>& prefix, std::int64_t queue_count) {
    total_ += queue_count;
    for (std::size_t i = 0; i < heights_.size(); ++i) {
      if (!has_perfect_clear(prefix, heights_[i])) continue;
      solved_at_[i] += queue_count;
      ++prefixes_solved_;
      return;
    }
  }

  bool has_perfect_clear(std::vector<Shape> queue, int rows) {
    queue.resize(std::min<std::size_t>(queue.size(), playable_pieces(rows)));
    Memo::Key key = queue_key(queue, hold_is_empty());
    key.second = rows;
    if (const std::optional<bool> solvable = recent_results_.find(key)) return *solvable;
    position_.piece.shape = queue.front();
    position_.previews.assign(queue.begin() + 1, queue.end());
    for (solver_.start(position_, {rows}); !solver_.done(); solver_.think()) {
      if (progress_.update_due())
        progress_.show(with_commas(prefixes_tried_) + " of " + with_commas(prefix_count_) +
                       " queues tried, " + with_commas(prefixes_solved_) + " solved");
    }
    return recent_results_.store(key, solver_.solved());
  }

  Position position_;
  Solver solver_;
  std::vector<int> heights_;
  std::vector<std::int64_t> solved_at_;
  std::int64_t total_ = 0;
  // With a limit of 0 bytes, the cache never grows beyond its initial size.
  Memo recent_results_{0};
  ProgressLine progress_;
  std::int64_t prefix_count_ = 0;
  std::int64_t prefixes_tried_ = 0;
  std::int64_t prefixes_solved_ = 0;
};

// The fraction is reduced first, because a count may be too large to multiply.
std::string solved_percent(std::int64_t solved, std::int64_t total) {
  const std::int64_t divisor = std::gcd(solved, total);
  return ratio_text(100 * (solved / divisor), total / divisor, 2) + "%";
}

std::string solve_pattern(const CommandLine& line, const Rules& rules) {
  const Position position = position_of(rules, line.setup.start);
  QueueCounter counter(line, position);
  counter.count(parse_alternatives(line.setup.start.pattern));
  const std::vector<int>& heights = counter.heights();
  const std::int64_t solved = counter.solved_within(Solver::kMaxRows);
  const std::int64_t total = counter.total();

  if (line.json) {
    json::Members members = {{"solved", json::number(solved)}, {"total", json::number(total)}};
    add_search_json(members, line, rules, heights);
    std::vector<std::string> counts;
    counts.reserve(heights.size());
    for (const int rows : heights) counts.push_back(json::number(counter.solved_within(rows)));
    members.emplace_back("solved_within", json::array(counts));
    return json::object(members) + "\n";
  }
  std::string text = with_commas(solved) + " of " + with_commas(total) +
                     " queues have a perfect clear: " + solved_percent(solved, total);
  if (heights.empty()) text += ", since " + no_height_reason(line, position);
  text += "\n";
  if (heights.size() > 1) {
    for (const int rows : heights) {
      const std::int64_t within = counter.solved_within(rows);
      text += "  within " + count_with_noun(rows + line.full_rows, "row") + ": " +
              solved_percent(within, total) + " (" + with_commas(within) + ")\n";
    }
  }
  return text + search_text(line, rules, heights);
}

std::string solve_queue(const CommandLine& line, const Rules& rules) {
  const Position position = position_of(rules, line.setup.start);
  Solver solver(rules, kSolverMemoBytes);
  std::vector<int> heights = heights_to_try(line, solver, position);
  ProgressLine progress;
  for (solver.start(position, heights); !solver.done(); solver.think()) {
    if (progress.update_due())
      progress.show("searched " + std::to_string(solver.percent_done()) + "%");
  }
  heights.resize(heights.size() - solver.heights_left());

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
    json::Members members = {{"solvable", json::boolean(solver.solved())},
                             {"moves", json::array(moves_json)}};
    add_search_json(members, line, rules, heights);
    return json::object(members) + "\n";
  }
  const std::string searched = search_text(line, rules, heights);
  if (solver.solved())
    return "A perfect clear in " + count_with_noun(std::ssize(moves_json), "piece") + ":\n" +
           moves_text + "\n" + searched;
  if (heights.empty())
    return "There is no perfect clear: " + no_height_reason(line, position) + ".\n" + searched;
  return "There is no perfect clear with those pieces.\n" + searched;
}

}  // namespace

void run_solve(const CommandLine& line) {
  Rules rules = *line.setup.rules;
  if (!line.solve_with_180) rules.half_turn = false;
  const int max_height = max_solve_height(line);
  if (line.solve_height && *line.solve_height > max_height)
    throw Error("--height: the " + std::string(rules.name) + " well can be solved up to " +
                count_with_noun(max_height, "row") + ", not " + std::to_string(*line.solve_height));
  print(line.setup.start.pattern.empty() ? solve_queue(line, rules) : solve_pattern(line, rules));
}

}  // namespace blocks
