// Tests of studies and of cover, against brute force and through their commands.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "base/json.hpp"
#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "search/cover.hpp"
#include "search/study.hpp"
#include "tests/search/gap_board.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// A tiling is written as the sorted descriptions of its pieces, each of which starts with a letter.
using TilingKey = std::set<std::string>;

std::string piece_key(Shape shape, const std::array<Point, 4>& points) {
  std::string key(1, letter_of(shape));
  for (const Point& p : points) key += " " + std::to_string(p.x) + "," + std::to_string(p.y);
  return key;
}

TilingKey tiling_key(const Solution& solution) {
  TilingKey key;
  for (const FixedPiece& piece : solution.pieces) key.insert(piece_key(piece.shape, piece.cells));
  return key;
}

// This slow reference plays every move, with a real hold slot, and keeps each perfect clear.
struct EveryClear {
  const Rules& rules;
  const Board& board;
  std::vector<Piece> played{};
  std::set<TilingKey> tilings{};

  void search(const Grid& grid, int rows, const PieceQueue& pieces) {
    if (rows == 0) {
      const auto piece_cells = cells_before_line_clears(rules, board, played);
      TilingKey key;
      for (std::size_t i = 0; i < played.size(); ++i)
        key.insert(piece_key(played[i].shape, piece_cells[i]));
      tilings.insert(key);
      return;
    }
    if (!pieces.queue.empty()) play(grid, rows, pieces, pieces.queue.front());
    if (rules.hold && pieces.piece_from_hold()) play(grid, rows, pieces, *pieces.piece_from_hold());
  }

  void play(const Grid& grid, int rows, PieceQueue pieces, Shape shape) {
    pieces.play(shape);
    std::vector<Placement> placements;
    find_placements(rules, grid, spawned(rules, shape), Gravity::Gradual, placements);
    for (const Placement& placement : placements) {
      const auto points = cells(rules, placement.piece);
      if (points.front().y < kRows - rows) continue;
      Grid next = grid;
      const int rows_left = rows - std::popcount(next.fill(points));
      played.push_back(placement.piece);
      search(next, rows_left, pieces);
      played.pop_back();
    }
  }
};

struct ExpectedStudy {
  std::map<TilingKey, std::set<std::string>> queues_of;
  std::vector<std::string> failing;
  std::array<std::int64_t, kShapes> saves{};
  std::int64_t total = 0;
};

ExpectedStudy study_by_brute_force(const StudyRequest& request) {
  std::set<std::string> queues;
  for (const Pattern& pattern : request.patterns) {
    for (int i = 0; i < pattern.count(pattern.length()); ++i)
      queues.insert(format_queue(pattern.queue(i, pattern.length())));
  }
  const Rules& rules = *request.rules;
  const std::optional<Shape> held = request.start.held;
  ExpectedStudy expected;
  for (const std::string& queue : queues) {
    ++expected.total;
    EveryClear clears{rules, request.start.board};
    for (const int rows : request.heights)
      clears.search(Grid(rules, request.start.board), rows, {parse_queue(queue), held});
    if (clears.tilings.empty()) expected.failing.push_back(queue);
    std::set<char> saved;
    for (const TilingKey& tiling : clears.tilings) {
      expected.queues_of[tiling].insert(queue);
      std::string left = queue + (held ? format_shape(*held) : "");
      for (const std::string& piece : tiling) left.erase(left.find(piece.front()), 1);
      saved.insert(left.begin(), left.end());
    }
    for (const char letter : saved) ++expected.saves[kShapeLetters.find(letter)];
  }
  return expected;
}

// Returns whether `limit` of the sets can cover `uncovered`.
template <typename Element>
bool can_cover(const std::vector<std::set<Element>>& sets, const std::set<Element>& uncovered,
               std::size_t limit) {
  if (uncovered.empty() || limit == 0) return uncovered.empty();
  return std::any_of(sets.begin(), sets.end(), [&](const std::set<Element>& set) {
    if (!set.contains(*uncovered.begin())) return false;
    std::set<Element> rest = uncovered;
    for (const Element& element : set) rest.erase(element);
    return can_cover(sets, rest, limit - 1);
  });
}

template <typename Element>
void check_is_smallest_cover(const std::vector<std::set<Element>>& sets,
                             const std::vector<std::set<Element>>& chosen) {
  std::set<Element> all;
  std::set<Element> covered;
  for (const std::set<Element>& set : sets) all.insert(set.begin(), set.end());
  for (const std::set<Element>& set : chosen) covered.insert(set.begin(), set.end());
  CHECK(covered == all);
  // Brute force is too slow to rule out the covers below a larger one.
  constexpr std::size_t kMaxSize = 7;
  if (!chosen.empty() && chosen.size() <= kMaxSize)
    CHECK_FALSE(can_cover(sets, all, chosen.size() - 1));
}

// Two of the pattern's parts are a choice of pieces.
std::string random_pattern(int length, Random& random) {
  std::vector<std::string> parts(length);
  for (std::string& part : parts) part = kShapeLetters.substr(random.below(kShapes), 1);
  parts[random.below(length)] = "*";
  parts[random.below(length)] = "[TJL]";
  return joined({parts.begin(), parts.end()}, ",");
}

std::int64_t cover_of(const Rules& rules, const CoverTarget& target, const StudyRequest& request) {
  CoverCount count(rules, {target}, request.start.held, request.patterns);
  while (!count.done()) count.think();
  return count.covered();
}

void check_study(const Study& study) {
  const StudyRequest& request = study.request();
  const ExpectedStudy expected = study_by_brute_force(request);
  CHECK(study.survey().total() == expected.total);
  CHECK(study.survey().failing() == expected.failing);
  for (int shape = 0; shape < kShapes; ++shape)
    CHECK(study.survey().saves(static_cast<Shape>(shape)) == expected.saves[shape]);

  REQUIRE(study.solutions().size() == expected.queues_of.size());
  std::vector<std::set<std::string>> sets;
  std::map<Board, std::set<std::string>> queues_of_drawing;
  for (const Solution& solution : study.solutions()) {
    sets.push_back(expected.queues_of.at(tiling_key(solution)));
    CHECK(solution.queue_count == std::ssize(sets.back()));
    queues_of_drawing[study.drawing(solution, request.start.board)].insert(sets.back().begin(),
                                                                           sets.back().end());
  }
  std::vector<std::set<std::string>> chosen;
  for (const Solution* solution : study.minimal())
    chosen.push_back(expected.queues_of.at(tiling_key(*solution)));
  CHECK(study.minimal_is_proved());
  check_is_smallest_cover(sets, chosen);

  const Rules& rules = *request.rules;
  for (const auto& [drawing, queues] : queues_of_drawing)
    CHECK(cover_of(rules, CoverTarget::from_drawing(rules, drawing), request) ==
          std::ssize(queues));

  // A plain count looks at only the pieces that can be played.
  const StudyRequest plain{request.rules, request.start, request.patterns, request.heights};
  CHECK(Study(plain).finish().survey().solved() == expected.total - std::ssize(expected.failing));
}

TEST_CASE("studies and cover agree with playing every move of every queue") {
  Random random(26);
  std::size_t solution_count = 0;
  for (int i = 0; i < 300; ++i) {
    Rules rules = all_rule_sets()[random.below(static_cast<int>(all_rule_sets().size()))];
    rules.hold = rules.hold && random.below(4) > 0;
    const int pieces = 2 + random.below(3);
    StudyRequest request{
        .rules = &rules, .failing = true, .saves = true, .solutions = true, .minimal = true};
    request.start.board = board_with_gap(rules, 2 + random.below(3), 4 * pieces, random);
    if (request.start.board == Board{}) continue;
    if (rules.hold && random.below(3) == 0)
      request.start.held = static_cast<Shape>(random.below(kShapes));
    const int length = pieces + random.below(3);
    std::string pattern = random_pattern(length, random);
    if (random.below(4) == 0) pattern += ";" + random_pattern(length, random);
    request.patterns = parse_alternatives(pattern);
    request.heights = Solver(rules).heights_for(request.first_position());
    // Brute force is too slow for a clear of more pieces.
    constexpr int kMaxPieces = 5;
    std::erase_if(request.heights,
                  [&](int rows) { return request.pieces_to_fill(rows) > kMaxPieces; });
    INFO(rules.name, " ", format_board(rules, request.start.board), " ", pattern);
    Study study(request);
    check_study(study.finish());
    solution_count += study.solutions().size();
  }
  CHECK(solution_count > 200);
}

struct RandomSets {
  RandomSets(int set_count, int element_count, Random& random) : sets(set_count) {
    for (std::set<int>& set : sets) {
      bit_sets.emplace_back(element_count);
      for (int draws = element_count / 4; draws > 0; --draws)
        set.insert(random.below(element_count));
      for (const int element : set) bit_sets.back().add(element);
    }
    for (const BitSet& set : bit_sets) pointers.push_back(&set);
  }

  std::vector<std::set<int>> chosen_by(SetCover& cover) const {
    while (!cover.done()) cover.think();
    std::vector<std::set<int>> chosen;
    for (const int index : cover.chosen()) chosen.push_back(sets[index]);
    return chosen;
  }

  std::vector<std::set<int>> sets;
  std::vector<BitSet> bit_sets;
  std::vector<const BitSet*> pointers;
};

TEST_CASE("a set cover that is called proved is the smallest") {
  Random random(4);
  for (int i = 0; i < 60; ++i) {
    const int element_count = 8 + random.below(25);
    const RandomSets problem(1 + random.below(24), element_count, random);
    SetCover cover(problem.pointers, element_count);
    check_is_smallest_cover(problem.sets, problem.chosen_by(cover));
    CHECK(cover.proved());
  }
}

TEST_CASE("branch and bound finds the smallest cover without help from the local search") {
  Random random(9);
  for (int i = 0; i < 40; ++i) {
    constexpr int kElements = 20;
    RandomSets drawn(20, kElements, random);
    for (int element = 0; element < kElements; ++element) drawn.sets[element].insert(element);
    SetCoverProblem problem{.elements_of = {},
                            .sets_with = std::vector<std::vector<int>>(kElements)};
    std::vector<int> best;
    for (const std::set<int>& set : drawn.sets) {
      for (const int element : set) problem.sets_with[element].push_back(problem.set_count());
      best.push_back(problem.set_count());
      problem.elements_of.emplace_back(set.begin(), set.end());
    }
    for (SetCoverBranchAndBound search(problem); !search.done();) search.step(best);
    std::vector<std::set<int>> chosen;
    chosen.reserve(best.size());
    for (const int index : best) chosen.push_back(drawn.sets[index]);
    check_is_smallest_cover(drawn.sets, chosen);
  }
}

TEST_CASE("a set cover that runs out of work still covers everything, and says so") {
  constexpr int kElements = 400;
  Random random(5);
  const RandomSets problem(200, kElements, random);
  SetCover cover(problem.pointers, kElements, /*work_limit=*/1000);
  std::set<int> covered;
  for (const std::set<int>& set : problem.chosen_by(cover)) covered.insert(set.begin(), set.end());
  CHECK(covered.size() == kElements);
  CHECK_FALSE(cover.proved());
}

const std::string kPcoFlags = " --board LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT --no-180";

json::Value json_of_command(const std::string& arguments) {
  return json::parse(run("./blocks " + arguments + " --json").out);
}

TEST_CASE_FIXTURE(ScratchHome, "solve gives the published study of the perfect clear opener") {
  const std::string flags = " --failing --all --minimal --saves";
  const json::Value result = json_of_command("solve" + kPcoFlags + " --queue 'I,*p4'" + flags);
  CHECK(result["solved"].content == "711");
  CHECK(result["failing"].array().size() == 129);
  CHECK(result["solutions"].array().size() == 63);
  CHECK(result["minimal"].array().size() == 24);
  CHECK(result["minimal_proved"].boolean());
  CHECK(result["saves"]["T"].content == "123");
  const json::Value held = json_of_command("solve" + kPcoFlags + " --hold I --queue '*p4'" + flags);
  CHECK(held["saves"]["I"].content == result["saves"]["I"].content);
}

TEST_CASE_FIXTURE(ScratchHome, "solve draws a study, with a full row where it was given") {
  const std::string solve = "./blocks solve --board '######..../##########/######....' --queue ";
  CHECK(run(solve + "'O,[OI],I' --failing --minimal --saves").out ==
        "2 of 2 queues have a perfect clear: 100.00%\n"
        "\nNo queue fails.\n"
        "\nThe queues that can save each piece:\n"
        "  I  50.00% (1)\n  O  50.00% (1)\n  T  0.00% (0)\n  S  0.00% (0)\n"
        "  Z  0.00% (0)\n  J  0.00% (0)\n  L  0.00% (0)\n"
        "\nThe fewest solutions that solve every solvable queue, 2 of the 2:\n\n"
        "   50.00% (1)               50.00% (1)\n"
        "   |############IIIIIIII|   |############OOOOOOOO|\n"
        "   |####################|   |####################|\n"
        "   |############IIIIIIII|   |############OOOOOOOO|\n"
        "\nTried clears of 3 rows, with 180 rotations.\n");
  CHECK(run(solve + "'O,[OI],I' --failing --no-hold").out ==
        "1 of 2 queues have a perfect clear: 50.00%\n"
        "\nThe queues that fail:\n  OII\n"
        "\nTried clears of 3 rows, with 180 rotations and without hold.\n");
  CHECK(contains(run(solve + "TO --hold O --no-hold").out, "There is no perfect clear"));
  CHECK(run(solve + "OO --all --json").out.starts_with(R"({"solvable": true, "moves": [{)"));
}

TEST_CASE_FIXTURE(ScratchHome, "solve writes its solutions as one fumen, which cover can read") {
  const std::string solve = "./blocks solve" + kPcoFlags + " --queue ";
  const std::string fumen(trimmed(run(solve + "'I,*p4' --minimal --fumen").out));
  CHECK(parse_fumen(fumen).size() == 24);
  const std::string cover = "cover --no-180 --queue 'I,*p4' --board '" + fumen + "'";
  CHECK(json_of_command(cover)["covered"].content == "711");
  const std::string second_count = json_of_command(cover + " --page 2")["covered"].content;
  CHECK(parse_fumen(fumen)[1].comment.ends_with("% (" + second_count + ")"));

  CHECK(parse_fumen(run(solve + "ITSZO --fumen").out).size() == 4);
  CHECK(contains(run(solve + "'I,*p4' --fumen").errors, "needs --all or --minimal"));
  CHECK(contains(run(solve + "'I,*p4' --all --saves --fumen").errors, "cannot show"));
  CHECK(contains(run(solve + "OOOO --all --fumen").errors, "no perfect clear"));
  CHECK(contains(run("./blocks solve --height 4 --queue '*p7,*p4' --all").errors, "1,000,000"));
}

TEST_CASE_FIXTURE(ScratchHome, "cover reads a setup as a drawing or as a piece on each page") {
  const auto covered = [](const std::string& flags) {
    return json_of_command("cover " + flags)["covered"].content;
  };
  CHECK(covered(kPcoFlags + " --queue '*p7'") == "1624");
  CHECK(covered("--board 'v115@vhF9NJ2uBifBXjB0sBzkB' --no-180 --queue '*p7'") == "1624");
  CHECK(covered(kPcoFlags + " --hold I --queue '[^I]!'") ==
        covered(kPcoFlags + " --queue 'I,[^I]!'"));

  // The O must wait for the L, and in the mirror image for a J.
  const std::string setup = "--board OO......../OOL......./LLL....... --queue '[LJO]p2'";
  CHECK(covered(setup) == "2");
  CHECK(covered(setup + " --mirror") == "4");
  CHECK(run("./blocks cover --no-hold " + setup).out ==
        "1 of 6 queues can build the setup: 16.67%\n\n"
        "   16.67% (1)\n"
        "   |OOOO . . . . . . . .|\n"
        "   |OOOOLL . . . . . . .|\n"
        "   |LLLLLL . . . . . . .|\n"
        "\nTried with 180 rotations and without hold.\n");
}

TEST_CASE("a setup's pieces keep their rows when a page clears a line") {
  const Rules& rules = rules_named("guideline");
  const StartPosition start{.board = parse_board(rules, "######..../########..")};
  const Piece flat = landed(rules, start.board, {Shape::I, 0, 6, 0});
  const Piece square{Shape::O, 0, 7, kRows - 2};
  const std::vector<FumenPage> pages =
      parse_fumen(fumen_of(rules, start, std::vector{flat, square}));
  const std::vector<CoverTarget> targets = CoverTarget::from_fumen(rules, pages);
  REQUIRE(targets.size() == 1);
  CHECK(format_board(rules, targets[0].drawing()) == "........OO/######IIII/########OO");
}

TEST_CASE_FIXTURE(ScratchHome, "cover explains a setup or a queue that it cannot use") {
  const auto error = [](const std::string& flags) { return run("./blocks cover " + flags).errors; };
  CHECK(contains(error("--queue '*p7'"), "--board: there is nothing to build"));
  CHECK(contains(error("--queue '*p7' --board 'v115@vhAAgH'"), "there is nothing to build"));
  CHECK(contains(error("--queue '*p7' --board TTTT......"), "T cells do not form whole T pieces"));
  CHECK(contains(error("--board 'v115@vhF9NJ2uBifBXjB0sBzkB'"), "cover needs the queues"));
  CHECK(
      contains(error("--queue I --board " + tower("IIIIIIII..", 16).notation()), "too many ways"));
  CHECK(contains(run("./blocks cover --queue '*p5'" + kPcoFlags).out, "too few pieces"));
}

}  // namespace
}  // namespace blocks
