#include "practice/opener_dealer.hpp"

#include <algorithm>

#include "formats/pattern.hpp"
#include "formats/transform.hpp"
#include "practice/generators.hpp"
#include "practice/guide.hpp"
#include "practice/payoff.hpp"

namespace blocks {
namespace {

Puzzle puzzle_for(const Rules& rules, std::vector<Route> routes, std::vector<Shape> queue) {
  Puzzle puzzle{.goal = Puzzle::Goal::Opener,
                .rules = &rules,
                .start = {.board = routes.front().start(), .queue = std::move(queue)}};
  for (const Route& route : routes)
    puzzle.max_pieces = std::max(puzzle.max_pieces, route.piece_count());
  puzzle.routes = std::move(routes);
  return puzzle;
}

GuideSearch taught_guide(const Puzzle& puzzle) {
  GuideSearch search(puzzle, PuzzleState(puzzle), GuideSearch::Accept::OnlyAsTaught);
  search.finish();
  return search;
}

// Adds whole bags until the queue has enough pieces to play `pieces` with the previews full.
void fill_queue(std::vector<Shape>& queue, int pieces, Random& random) {
  while (std::ssize(queue) < pieces + kShapes) {
    const std::vector<Shape> bag = draw_from_bags(kShapes, random);
    queue.insert(queue.end(), bag.begin(), bag.end());
  }
}

bool ends_with_payoff(const Route& route) {
  const Stage& last = route.stages.back();
  return last.kind != Stage::Kind::Build || last.slot.any() || last.pieces >= kSmallestBag;
}

std::string unused_pages_text(const std::vector<int>& pages) {
  constexpr std::size_t kMaxListed = 4;
  if (pages.size() == 1)
    return "Page " + std::to_string(pages.front()) + " follows no earlier page, and is left out";
  if (pages.size() > kMaxListed)
    return std::to_string(pages.size()) + " pages are left out: too many, or they follow no other";
  std::string list;
  for (const int page : pages) list += (list.empty() ? "" : ", ") + std::to_string(page);
  return "Pages " + list + " follow no earlier page, and are left out";
}

}  // namespace

OpenerDealer::OpenerDealer(const Opener& opener, const Rules& rules)
    : rules_(&rules), pattern_(opener.pattern) {
  const DrawnRoutes drawn = read_routes(opener);
  if (drawn.routes.empty()) {
    throw Error(drawn.unused_pages.empty()
                    ? "this setup has no pieces to build; draw them in their own colours"
                    : "the colours on page " + std::to_string(drawn.unused_pages.front()) +
                          " are not whole pieces of four cells each");
  }
  std::vector<Route> routes;
  routes.reserve(drawn.routes.size());
  for (const Route& route : drawn.routes) routes.push_back(with_payoff(route));
  // A page that shows only a few pieces may be no more than a remark, so it is not taught first.
  std::stable_partition(routes.begin(), routes.end(), ends_with_payoff);

  // The first route is the first that some queue builds, or else the one that is built furthest.
  constexpr std::size_t kMaxRoutesTried = 5;
  std::size_t first = 0;
  Deal best;
  for (std::size_t i = 0; i < std::min(routes.size(), kMaxRoutesTried); ++i) {
    Random random(0);
    const Deal deal = find_queue(routes[i], random);
    const bool is_whole = deal.stages == routes[i].stages.size();
    if (!is_whole && deal.stages <= best.stages) continue;
    first = i;
    best = deal;
    if (is_whole) break;
  }
  if (best.stages == 0) {
    throw Error(std::string(pattern_.empty() ? "no bag" : "no queue of the pattern") +
                " was found that builds this setup without a 180 or a stop in mid-air");
  }
  if (!drawn.unused_pages.empty()) warning_ = unused_pages_text(drawn.unused_pages);
  if (best.stages < routes[first].stages.size()) {
    routes[first] = routes[first].first_stages(best.stages);
    warning_ = "No queue was found that goes on after the first " +
               count_with_noun(routes[first].piece_count(), "piece");
  }
  known_queue_ = best.queue;
  std::swap(routes.front(), routes[first]);
  for (const Route& route : routes) routes_.insert(routes_.end(), {route, route.mirror_image()});
}

Puzzle OpenerDealer::deal(int grade, Random& random) const {
  std::size_t taught = grade == 0 ? 0 : random.below(static_cast<int>(routes_.size()));
  Deal deal = find_queue(routes_[taught], random);
  if (taught != 0 && deal.stages < routes_[taught].stages.size()) {
    taught = 0;
    deal = find_queue(routes_[taught], random);
  }
  if (deal.stages < routes_[taught].stages.size()) deal.queue = known_queue_;
  // A starting stack that is not symmetrical leaves no choice between a route and its mirror image.
  std::vector<Route> routes = {routes_[taught]};
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    if (i != taught && routes_[i].start() == routes.front().start()) routes.push_back(routes_[i]);
  }
  Puzzle puzzle = puzzle_for(*rules_, std::move(routes), std::move(deal.queue));
  fill_queue(puzzle.start.queue, puzzle.max_pieces, random);
  puzzle.help = Puzzle::Help{grade};
  if (puzzle.help < Puzzle::Help::FirstLook) {
    puzzle.instructions = "Put each piece on its target.";
  } else {
    puzzle.instructions = "Build it from memory.";
    if (puzzle.start.board == mirrored(puzzle.start.board, kOpenerWidth))
      puzzle.instructions += " Its mirror image counts too.";
  }
  return puzzle;
}

// Returns the pieces that come before the first whole bag. Without a pattern, the setup says which
// those are. A setup of a few pieces in an empty well is made from the end of a bag, as after a
// perfect clear. A shape that is drawn twice in one bag has been held over from the bag before.
std::vector<Shape> OpenerDealer::draw_first_pieces(const Route& route, Random& random) const {
  constexpr int kMostLeftovers = 4;
  std::vector<Shape> pieces;
  if (!pattern_.empty()) {
    const std::vector<Pattern> patterns = parse_alternatives(pattern_);
    pieces = patterns[random.below(static_cast<int>(patterns.size()))].deal(random);
    if (route.is_mirrored) {
      for (Shape& shape : pieces) shape = mirror_image(shape);
    }
    return pieces;
  }
  const Stage& stage = route.stages.front();
  if (stage.pieces > kLargestBag) return pieces;
  const bool ends_bag = stage.pieces <= kMostLeftovers && route.start() == Board{};
  const CountByShape counts = count_shapes_in(route.drawing, stage.outline);
  for (const Shape shape : draw_from_bags(kShapes, random)) {
    if (counts[static_cast<int>(shape)] > (ends_bag ? 0 : 1)) pieces.push_back(shape);
  }
  return pieces;
}

// Few queues build a whole route, so the bags are drawn one stage at a time. The bags that build
// the first stages are kept while the next bag is drawn again.
OpenerDealer::Deal OpenerDealer::find_queue(const Route& route, Random& random) const {
  constexpr int kMaxPositions = 40'000;
  constexpr int kDrawsBeforeStartingOver = 40;
  constexpr int kPositionsPerDraw = 20;
  Deal best;
  Deal deal;
  std::size_t kept_pieces = 0;
  std::size_t first_bag_start = 0;
  int failed_draws = 0;
  for (int positions = 0; positions < kMaxPositions && best.stages < route.stages.size();) {
    const Route target = route.first_stages(deal.stages + 1);
    deal.queue.resize(kept_pieces);
    if (kept_pieces == 0) {
      deal.queue = draw_first_pieces(route, random);
      first_bag_start = deal.queue.size();
    }
    fill_queue(deal.queue, target.piece_count(), random);
    const Puzzle puzzle = puzzle_for(*rules_, {target}, deal.queue);
    const GuideSearch search = taught_guide(puzzle);
    positions += kPositionsPerDraw + search.positions_searched();
    if (search.found()) {
      ++deal.stages;
      best = deal.stages > best.stages ? deal : best;
      failed_draws = 0;
      // A bag is kept if these stages use all of it, or all but the piece in hold.
      const std::size_t reached = target.piece_count() + 1;
      if (reached >= first_bag_start) kept_pieces = reached - (reached - first_bag_start) % kShapes;
    } else if (++failed_draws == kDrawsBeforeStartingOver) {
      deal.stages = 0;
      kept_pieces = 0;
      failed_draws = 0;
    }
  }
  return best;
}

Puzzle deal_any_bag(const std::vector<Route>& routes, const Rules& rules, Random& random) {
  const std::vector<Shape> bag = draw_from_bags(kShapes, random);
  std::vector<Route> ordered;
  std::vector<std::string> fitting;
  for (const Route& route : routes) {
    const bool is_listed = !fitting.empty() && fitting.back() == route.title;
    const bool fits = !is_listed && taught_guide(puzzle_for(rules, {route}, bag)).found();
    // The answer follows the first opener that fits.
    ordered.insert(fits && fitting.empty() ? ordered.begin() : ordered.end(), route);
    if (fits) fitting.push_back(route.title);
  }
  Puzzle puzzle = puzzle_for(rules, std::move(ordered), bag);
  fill_queue(puzzle.start.queue, puzzle.max_pieces, random);
  puzzle.instructions = "Build whichever of your openers fits this bag.";
  puzzle.fitting_openers = fitting;
  return puzzle;
}

}  // namespace blocks
