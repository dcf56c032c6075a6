#include <algorithm>

#include "formats/editor_state.hpp"
#include "formats/notation.hpp"
#include "practice/deals.hpp"
#include "practice/judge.hpp"

namespace blocks {
namespace {

// A plan as its steps are laid on one another. Rows that an earlier step clears stay in it.
struct Blueprint {
  Plan plan{};

  void add(std::string_view drawing) {
    const auto full = [&](int y) {
      return std::count(plan[y].begin(), plan[y].end(), kEmpty) == kColumns - 10;
    };
    int y = kRows;
    for (const std::string_view row : reversed(split(drawing, '/'))) {
      while (full(--y)) continue;
      for (int x = 0; x < 10; ++x) {
        if (const std::size_t shape = kShapeLetters.find(row[x]); shape < kShapes)
          plan[y][x] = cell_of(static_cast<Shape>(shape));
      }
    }
  }
};

Board in_mirror(const Board& board) {
  EditorState state{&drill_rules(), {.board = board}};
  state.mirror();
  return state.position.board;
}

Board perhaps_mirrored(std::string_view rows, Random& random) {
  const Board board = parse_board(drill_rules(), rows);
  return random.below(2) == 0 ? board : in_mirror(board);
}

void add_plans(Puzzle& puzzle, std::string_view drawings) {
  std::vector<Blueprint> forms(1);
  for (const std::string_view step : split(drawings, ' ')) {
    std::vector<Blueprint> longer;
    for (const Blueprint& form : forms) {
      for (const std::string_view drawing : split(step, '|'))
        longer.emplace_back(form).add(drawing);
    }
    forms = longer;
    const std::string_view first = step.substr(0, step.find('|'));
    puzzle.pieces += static_cast<int>(std::count_if(first.begin(), first.end(),
                                                    [](char c) { return c >= 'A'; })) /
                     4;
    puzzle.stages.push_back(puzzle.pieces);
  }
  for (const Blueprint& form : forms)
    puzzle.plans.insert(puzzle.plans.end(), {form.plan, in_mirror(form.plan)});
}

}  // namespace

const Rules& drill_rules() { return row_named(rule_sets(), "guideline"); }

std::vector<Shape> from_bags(int count, Random& random) {
  Dealer dealer(Randomiser::Bag, random.next(), {});
  std::vector<Shape> shapes(count);
  for (Shape& shape : shapes) shape = dealer.deal();
  return shapes;
}

void give_pieces(Puzzle& puzzle, std::vector<Shape> shapes) {
  const bool hidden = std::ssize(shapes) > puzzle.rules->previews + 1;
  puzzle.start.held = hidden ? std::optional(shapes.front()) : std::nullopt;
  puzzle.start.queue.assign(shapes.begin() + (hidden ? 1 : 0), shapes.end());
}

bool plainly_solvable(Puzzle puzzle) {
  Rules rules = *puzzle.rules;
  rules.half_turn = false;
  puzzle.rules = &rules;
  return solvable(puzzle);
}

// The bags are dealt for one form, which the targets show. Any other counts too.
Puzzle deal_opener(const Drill& drill, const DealOptions& options, Random& random) {
  Puzzle puzzle{.goal = Puzzle::Goal::Build,
                .rules = &drill_rules(),
                .spins_only = true,
                .help = Puzzle::Help{options.grade}};
  add_plans(puzzle, drill.drawings);
  puzzle.task = puzzle.help < Puzzle::Help::FirstLook ? "Put each piece in its marked place."
                                                      : "Build it from memory, on either side.";
  const int forms = options.grade == 0 ? 1 : static_cast<int>(puzzle.plans.size());
  std::swap(puzzle.plans[0], puzzle.plans[random.below(forms)]);
  Puzzle one_form = puzzle;
  one_form.plans.resize(1);
  do {
    puzzle.start.queue = from_bags((puzzle.pieces / kShapes + 2) * kShapes, random);
    one_form.start.queue = puzzle.start.queue;
    one_form.start.queue.resize((puzzle.pieces + kShapes - 1) / kShapes * kShapes);
  } while (!plainly_solvable(one_form));
  return puzzle;
}

Puzzle deal_opener_clear(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  const bool i_placed = options.grade == 0;
  Puzzle puzzle{.rules = &drill_rules(), .pieces = i_placed ? 3 : 4};
  puzzle.task = "Clear everything with " + counted(puzzle.pieces, "piece") + ".";
  puzzle.start.board = perhaps_mirrored(
      i_placed ? "LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT" : find_drill("pco")->drawings,
      random);
  if (!i_placed) puzzle.start.held = Shape::I;
  do {
    puzzle.start.queue = from_bags(4, random);
  } while (!plainly_solvable(puzzle));
  return puzzle;
}

Puzzle deal_combo(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr std::array<std::string_view, 3> kResidues = {"..../###.", "#.../##..", "##../#..."};
  Puzzle puzzle{.goal = Puzzle::Goal::Combo, .rules = &drill_rules(), .pieces = 3 + options.grade};
  puzzle.task = "Clear a row with each of " + counted(puzzle.pieces, "piece") + ".";
  const std::size_t left = random.below(2) == 0 ? 3 : 6;
  Words wells = split(kResidues[random.below(kResidues.size())], '/');
  wells.insert(wells.begin(), puzzle.pieces + 2, "....");
  std::string rows;
  for (const std::string_view well : wells)
    rows.append(left, '#').append(well).append(6 - left, '#') += '/';
  puzzle.start.board = perhaps_mirrored(rows, random);
  do {
    give_pieces(puzzle, from_bags(puzzle.pieces + 1, random));
  } while (!plainly_solvable(puzzle));
  return puzzle;
}

Puzzle deal_finesse(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  const Rules& rules = drill_rules();
  const int weak = static_cast<int>(options.weak_positions.size());
  for (;;) {
    DropPosition spot{static_cast<Shape>(random.below(kShapes)), random.below(4),
                      1 + random.below(rules.width)};
    if (weak > 0 && random.below(2) == 0) spot = options.weak_positions[random.below(weak)];
    Piece piece{spot.shape, spot.rotation};
    piece.x += spot.column - drop_position_of(rules, piece).column;
    if (!fits(rules, {}, piece)) continue;
    Plan plan{};
    place(rules, plan, landed(rules, {}, piece));
    return {.goal = Puzzle::Goal::Finesse,
            .rules = &rules,
            .start = {.queue = {spot.shape}},
            .task = "Reach the marked place in the fewest keys.",
            .pieces = 1,
            .plans = {plan},
            .help = Puzzle::Help::Targets};
  }
}

}  // namespace blocks
