#include "search/set_cover_searches.hpp"

#include <numeric>
#include <tuple>

namespace blocks {
namespace {

constexpr double kCoveredPrice = -1;

// Returns whether a cover of at least `bound` sets can be smaller than `size`. The margin is far
// larger than any rounding error, so a cover is never ruled out wrongly.
bool may_be_smaller(double bound, std::ptrdiff_t size) {
  constexpr double kRoundingMargin = 1e-6;
  return bound < static_cast<double>(size - 1) + kRoundingMargin;
}

std::vector<int> numbers_below(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

// ---- SetCoverLocalSearch ----

SetCoverLocalSearch::SetCoverLocalSearch(const SetCoverProblem& problem)
    : problem_(&problem),
      uncovered_(numbers_below(problem.element_count())),
      weights_(problem.element_count(), 1),
      cover_counts_(problem.element_count()),
      cover_sums_(problem.element_count()),
      changed_at_(problem.set_count()) {
  for (const std::vector<int>& elements : problem.elements_of)
    scores_.push_back(std::ssize(elements));
}

std::int64_t SetCoverLocalSearch::step(std::optional<std::vector<int>>& best) {
  constexpr int kWorkPerVisit = 2;
  ++steps_;
  work_ = 0;
  if (covers_all()) {
    has_covered_ = true;
    if (!best || chosen_.size() < best->size()) best = chosen_;
    remove(best_of(chosen_, -1));
  } else if (!has_covered_ || !chosen_.empty()) {
    const int removed = has_covered_ ? best_of(chosen_, last_added_) : -1;
    if (has_covered_) remove(removed);
    const int element = uncovered_[random_.below(static_cast<int>(uncovered_.size()))];
    add(best_of(problem_->sets_with[element], removed));
    for (std::size_t i = 0; has_covered_ && i < uncovered_.size(); ++i) {
      ++weights_[uncovered_[i]];
      for (const int set : problem_->sets_with[uncovered_[i]]) ++scores_[set];
      work_ += std::ssize(problem_->sets_with[uncovered_[i]]);
    }
  }
  return kWorkPerVisit * (work_ + 1);
}

// Returns the set with the highest score, and of those the one that has been left alone longest.
// The barred set is returned only if there is no other.
int SetCoverLocalSearch::best_of(const std::vector<int>& sets, int barred) {
  work_ += 2 * std::ssize(sets);
  const auto rank = [&](int set) {
    return std::tuple(set != barred, scores_[set], -changed_at_[set]);
  };
  return *std::max_element(sets.begin(), sets.end(),
                           [&](int a, int b) { return rank(a) < rank(b); });
}

void SetCoverLocalSearch::add(int set) {
  const std::int64_t gain = scores_[set];
  for (const int element : problem_->elements_of[set]) {
    if (cover_counts_[element] == 0) {
      for (const int other : problem_->sets_with[element]) scores_[other] -= weights_[element];
      work_ += std::ssize(problem_->sets_with[element]);
    } else if (cover_counts_[element] == 1) {
      scores_[cover_sums_[element]] += weights_[element];
    }
    ++cover_counts_[element];
    cover_sums_[element] += set;
  }
  work_ += 2 * std::ssize(problem_->elements_of[set]) + std::ssize(uncovered_);
  std::erase_if(uncovered_, [&](int element) { return cover_counts_[element] > 0; });
  scores_[set] = -gain;
  changed_at_[set] = steps_;
  chosen_.push_back(set);
  last_added_ = set;
}

void SetCoverLocalSearch::remove(int set) {
  scores_[set] = 0;
  for (const int element : problem_->elements_of[set]) {
    --cover_counts_[element];
    cover_sums_[element] -= set;
    if (cover_counts_[element] == 0) {
      for (const int other : problem_->sets_with[element]) scores_[other] += weights_[element];
      work_ += std::ssize(problem_->sets_with[element]);
      uncovered_.push_back(element);
    } else if (cover_counts_[element] == 1) {
      scores_[cover_sums_[element]] -= weights_[element];
    }
  }
  work_ += 2 * std::ssize(problem_->elements_of[set]);
  changed_at_[set] = steps_;
  std::erase(chosen_, set);
}

// ---- SetCoverBranchAndBound ----

SetCoverBranchAndBound::SetCoverBranchAndBound(const SetCoverProblem& problem)
    : problem_(&problem),
      nodes_{
          {{}, numbers_below(problem.set_count()), std::vector<double>(problem.element_count())}} {}

std::int64_t SetCoverBranchAndBound::step(std::vector<int>& best) {
  work_ = 0;
  if (!ascent_) {
    open_node(best);
  } else if (ascent_->steps_left > 0) {
    ascend(static_cast<int>(best.size()));
  } else {
    branch(static_cast<int>(best.size()));
  }
  return work_;
}

void SetCoverBranchAndBound::choose(Node& node, int set) const {
  node.chosen.push_back(set);
  for (const int element : problem_->elements_of[set]) node.prices[element] = kCoveredPrice;
}

// Settles the newest node if that is easy, and otherwise prepares to bound it.
void SetCoverBranchAndBound::open_node(std::vector<int>& best) {
  constexpr int kStepsAtRoot = 1000;
  constexpr int kStepsAtNode = 30;
  constexpr double kFirstStepSize = 0.1;
  constexpr int kWorkPerEntry = 3;
  Node& node = nodes_.back();
  Ascent ascent{
      .starts = {0}, .prices = node.prices, .best_bound = -1, .step_size = kFirstStepSize};
  ascent.steps_left = has_branched_ ? kStepsAtNode : kStepsAtRoot;
  std::vector<int> set_counts(problem_->element_count());
  std::vector<int> last_sets(problem_->element_count());
  std::vector<int> useful_sets;
  for (const int set : node.sets) {
    for (const int element : problem_->elements_of[set]) {
      if (node.prices[element] < 0) continue;
      ascent.entries.push_back(element);
      ++set_counts[element];
      last_sets[element] = set;
    }
    work_ += kWorkPerEntry * std::ssize(problem_->elements_of[set]);
    if (std::ssize(ascent.entries) == ascent.starts.back()) continue;
    ascent.starts.push_back(static_cast<int>(ascent.entries.size()));
    useful_sets.push_back(set);
  }
  node.sets = std::move(useful_sets);
  work_ += kWorkPerEntry * std::ssize(node.prices);

  const std::size_t chosen_before = node.chosen.size();
  for (int element = 0; element < problem_->element_count(); ++element) {
    if (node.prices[element] < 0) continue;
    if (set_counts[element] == 0) {
      nodes_.pop_back();
      return;
    }
    if (set_counts[element] == 1) choose(node, last_sets[element]);
    ascent.uncovered.push_back(element);
  }
  if (node.chosen.size() > chosen_before) return;
  if (!ascent.uncovered.empty() && node.chosen.size() + 1 < best.size()) {
    ascent_ = std::move(ascent);
    return;
  }
  if (ascent.uncovered.empty() && node.chosen.size() < best.size()) best = node.chosen;
  nodes_.pop_back();
}

// Works out the bound for the current prices, and then moves them.
void SetCoverBranchAndBound::ascend(int best_size) {
  constexpr double kStepGrowth = 1.1;
  constexpr double kStepDecay = 0.97;
  constexpr int kWorkPerSetOrElement = 6;
  Node& node = nodes_.back();
  Ascent& ascent = *ascent_;
  work_ += std::ssize(ascent.entries) +
           kWorkPerSetOrElement * (std::ssize(node.sets) + std::ssize(ascent.uncovered));

  // An element's shortfall is 1 less the number of sets with a negative cost that have it.
  std::vector<int> shortfalls(problem_->element_count(), 1);
  std::vector<double> costs(node.sets.size());
  auto bound = static_cast<double>(node.chosen.size());
  for (const int element : ascent.uncovered) bound += ascent.prices[element];
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const auto elements = std::span(ascent.entries)
                              .subspan(ascent.starts[i], ascent.starts[i + 1] - ascent.starts[i]);
    double cost = 1;
    for (const int element : elements) cost -= ascent.prices[element];
    costs[i] = cost;
    if (cost >= 0) continue;
    bound += cost;
    for (const int element : elements) --shortfalls[element];
  }
  if (!may_be_smaller(bound, best_size)) {
    ascent_.reset();
    nodes_.pop_back();
    return;
  }
  --ascent.steps_left;
  ascent.step_size *= bound > ascent.best_bound ? kStepGrowth : kStepDecay;
  if (bound > ascent.best_bound || ascent.best_costs.empty()) {
    ascent.best_bound = bound;
    ascent.best_costs = std::move(costs);
    node.prices = ascent.prices;
  }
  move_prices(shortfalls, best_size);
}

// Each step starts from the best prices so far, and is longer the further the bound is from enough.
void SetCoverBranchAndBound::move_prices(const std::vector<int>& shortfalls, int best_size) {
  constexpr double kWeightOfNewest = 0.1;
  constexpr double kMinSquares = 1e-3;
  Ascent& ascent = *ascent_;
  const std::vector<double>& best_prices = nodes_.back().prices;
  if (ascent.direction.empty()) ascent.direction.assign(shortfalls.begin(), shortfalls.end());
  double squares = 0;
  for (const int element : ascent.uncovered) {
    double& direction = ascent.direction[element];
    direction += kWeightOfNewest * (shortfalls[element] - direction);
    if (direction > 0 || best_prices[element] > 0) squares += direction * direction;
  }
  const double scale =
      ascent.step_size * (best_size - ascent.best_bound) / std::max(squares, kMinSquares);
  for (const int element : ascent.uncovered) {
    const double price = best_prices[element] + scale * ascent.direction[element];
    ascent.prices[element] = std::clamp(price, 0.0, 1.0);
  }
}

// Splits the node in two, one with a set and one without it. That set is the cheapest one for the
// element that the fewest sets have.
void SetCoverBranchAndBound::branch(int best_size) {
  const Ascent ascent = std::move(*ascent_);
  ascent_.reset();
  has_branched_ = true;
  Node& node = nodes_.back();
  work_ += 2 * std::ssize(ascent.entries) + 4 * std::ssize(node.prices);

  std::vector<int> set_counts(problem_->element_count());
  std::vector<int> cheapest(problem_->element_count());
  std::vector<int> affordable_sets;
  for (int i = 0; i < std::ssize(node.sets); ++i) {
    // Choosing a set would raise the bound by its cost.
    const double cost = ascent.best_costs[i];
    if (!may_be_smaller(ascent.best_bound + cost, best_size)) continue;
    affordable_sets.push_back(node.sets[i]);
    for (int entry = ascent.starts[i]; entry < ascent.starts[i + 1]; ++entry) {
      const int element = ascent.entries[entry];
      if (++set_counts[element] == 1 || cost < ascent.best_costs[cheapest[element]])
        cheapest[element] = i;
    }
  }
  const auto rank = [&](int element) {
    return std::pair(set_counts[element], -node.prices[element]);
  };
  const int element = *std::min_element(ascent.uncovered.begin(), ascent.uncovered.end(),
                                        [&](int a, int b) { return rank(a) < rank(b); });
  const int set = node.sets[cheapest[element]];
  node.sets = std::move(affordable_sets);
  // With fewer than two sets there is nothing to split, and opening the node again deals with it.
  if (set_counts[element] < 2) return;
  std::erase(node.sets, set);
  Node with_set = node;
  choose(with_set, set);
  nodes_.push_back(std::move(with_set));
}

}  // namespace blocks
