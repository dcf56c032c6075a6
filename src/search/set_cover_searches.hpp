// The two searches that SetCover runs. Each step() returns the work that it took, in units of about
// a nanosecond, and replaces `best` if it has found a smaller cover.
#pragma once

#include <optional>
#include <vector>

#include "engine.hpp"

namespace blocks {

// Sets and elements are numbered from 0, and every element is in some set.
struct SetCoverProblem {
  std::vector<std::vector<int>> elements_of;
  std::vector<std::vector<int>> sets_with;

  int set_count() const { return static_cast<int>(elements_of.size()); }
  int element_count() const { return static_cast<int>(sets_with.size()); }
};

// This is a weighting local search. It keeps fewer sets than its best cover has, and swaps one at a
// time. An element gains weight for as long as it is uncovered, which leads out of local optima.
class SetCoverLocalSearch {
 public:
  explicit SetCoverLocalSearch(const SetCoverProblem& problem);

  std::int64_t step(std::optional<std::vector<int>>& best);
  bool covers_all() const { return uncovered_.empty(); }

 private:
  void add(int set);
  void remove(int set);
  int best_of(const std::vector<int>& sets, int barred);

  const SetCoverProblem* problem_;
  Random random_{0};
  std::vector<int> chosen_;
  std::vector<int> uncovered_;
  bool has_covered_ = false;
  int last_added_ = -1;
  std::int64_t steps_ = 0;
  std::int64_t work_ = 0;

  // For each element: its weight, how many chosen sets have it, and the sum of their numbers.
  std::vector<std::int64_t> weights_;
  std::vector<int> cover_counts_;
  std::vector<std::int64_t> cover_sums_;
  // For each set: the change in covered weight if it were added or removed, and when it last was.
  std::vector<std::int64_t> scores_;
  std::vector<std::int64_t> changed_at_;
};

// This branch and bound uses the Lagrangian bound. Each element gets a price, and each set costs 1
// less the prices of its elements. No cover is smaller than the sum of all the prices and all the
// negative costs. Subgradient steps move the prices so as to raise that sum.
class SetCoverBranchAndBound {
 public:
  explicit SetCoverBranchAndBound(const SetCoverProblem& problem);

  // Returns true once it is proved that no cover is smaller than `best`.
  bool done() const { return nodes_.empty(); }
  std::int64_t step(std::vector<int>& best);

 private:
  struct Node {
    std::vector<int> chosen;
    // These sets may still be chosen.
    std::vector<int> sets;
    // An element that is covered has a negative price.
    std::vector<double> prices;
  };

  // An Ascent is the state of the subgradient steps at the node that is being bounded.
  struct Ascent {
    std::vector<int> uncovered{};
    // The uncovered elements of the node's i-th set run from entries[starts[i]] to the next start.
    std::vector<int> entries{};
    std::vector<int> starts{};
    std::vector<double> prices{};
    // The node keeps the prices that gave this bound, and these were the costs of its sets.
    double best_bound = 0;
    std::vector<double> best_costs{};
    // The direction is a running average of the subgradients, which keeps the prices from
    // zigzagging.
    std::vector<double> direction{};
    double step_size = 0;
    int steps_left = 0;
  };

  void open_node(std::vector<int>& best);
  void ascend(int best_size);
  void move_prices(const std::vector<int>& shortfalls, int best_size);
  void branch(int best_size);
  void choose(Node& node, int set) const;

  const SetCoverProblem* problem_;
  std::vector<Node> nodes_;
  std::optional<Ascent> ascent_;
  bool has_branched_ = false;
  std::int64_t work_ = 0;
};

}  // namespace blocks
