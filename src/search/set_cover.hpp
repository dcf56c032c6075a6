// SetCover chooses as few sets as possible that together have every element that any set has.
//
// It first drops the sets and elements that cannot matter. Two searches then take turns: a local
// search finds small covers quickly, and a branch and bound proves that none is smaller. The
// problem is NP-hard, so both stop after a fixed amount of work, which is the same on every
// machine.
#pragma once

#include <optional>

#include "search/bit_set.hpp"
#include "search/set_cover_searches.hpp"

namespace blocks {

class SetCover {
 public:
  // This much work takes about three seconds.
  static constexpr std::int64_t kDefaultWorkLimit = 2'500'000'000;

  // The sets must outlive the search, and none may be empty. Of two sets with the same elements,
  // the first is chosen.
  SetCover(std::vector<const BitSet*> sets, int element_count,
           std::int64_t work_limit = kDefaultWorkLimit);
  SetCover(const SetCover&) = delete;
  SetCover& operator=(const SetCover&) = delete;

  bool done() const { return stage_ == Stage::Done; }
  // Works for about a tenth of a millisecond.
  void think();

  // Returns the indexes of the chosen sets, in order. Call these only if done() is true.
  std::vector<int> chosen() const;
  // Returns false if the work ran out, so that a smaller cover may exist.
  bool proved() const { return !proof_ || proof_->done(); }

 private:
  enum class Stage { Indexing, DroppingElements, DroppingSets, Copying, Searching, Done };

  void index_set();
  void drop_elements();
  void drop_set();
  void copy_set();
  void search();
  void enter(Stage stage);

  std::vector<const BitSet*> sets_;
  std::int64_t work_limit_;
  std::int64_t work_ = 0;
  Stage stage_ = Stage::Indexing;
  // This is the next set or element for the stage to look at.
  int next_ = 0;

  // sets_with_[element] has the sets that contain the element.
  std::vector<BitSet> sets_with_;
  BitSet kept_sets_;
  BitSet kept_elements_;
  bool dropped_a_set_ = false;

  // The problem has only what was kept, with new numbers.
  SetCoverProblem problem_;
  std::vector<int> original_sets_;
  std::vector<int> new_element_numbers_;
  std::optional<std::vector<int>> best_;
  std::optional<SetCoverLocalSearch> local_search_;
  std::optional<SetCoverBranchAndBound> proof_;
  std::int64_t local_search_work_ = 0;
};

}  // namespace blocks
