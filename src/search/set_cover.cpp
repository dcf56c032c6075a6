// Work is counted in units of about a nanosecond.
#include "search/set_cover.hpp"

namespace blocks {
namespace {

// Every step counts as this much work, besides what it reports.
constexpr int kWorkPerCoverStep = 100;

}  // namespace

SetCover::SetCover(std::vector<const BitSet*> sets, int element_count, std::int64_t work_limit)
    : sets_(std::move(sets)),
      work_limit_(work_limit),
      stage_(sets_.empty() ? Stage::Done : Stage::Indexing),
      sets_with_(element_count),
      kept_sets_(BitSet::full(static_cast<int>(sets_.size()))),
      kept_elements_(element_count),
      new_element_numbers_(element_count, BitSet::kNone) {}

void SetCover::think() {
  constexpr int kWorkPerThink = 100'000;
  for (const std::int64_t end = work_ + kWorkPerThink; work_ < end; work_ += kWorkPerCoverStep) {
    switch (stage_) {
      case Stage::Indexing: index_set(); break;
      case Stage::DroppingElements: drop_elements(); break;
      case Stage::DroppingSets: drop_set(); break;
      case Stage::Copying: copy_set(); break;
      case Stage::Searching: search(); break;
      case Stage::Done: return;
    }
  }
}

void SetCover::enter(Stage stage) {
  stage_ = stage;
  next_ = 0;
}

void SetCover::index_set() {
  constexpr int kWorkPerElement = 5;
  for (const int element : sets_[next_]->members()) {
    if (!kept_elements_.has(element)) sets_with_[element] = BitSet(static_cast<int>(sets_.size()));
    kept_elements_.add(element);
    sets_with_[element].add(next_);
    work_ += kWorkPerElement;
  }
  work_ += sets_[next_]->word_count();
  if (++next_ == std::ssize(sets_)) enter(Stage::DroppingElements);
}

// Takes one element, and drops the others that are in every set that has it. Whatever covers this
// element will cover them too.
void SetCover::drop_elements() {
  const int element = kept_elements_.first(next_);
  if (element == BitSet::kNone || work_ > work_limit_ / 4) {
    dropped_a_set_ = false;
    enter(Stage::DroppingSets);
    return;
  }
  BitSet implied = kept_elements_;
  implied.remove(element);
  sets_with_[element].keep_only(kept_sets_);
  for (const int set : sets_with_[element].members()) {
    implied.keep_only(*sets_[set]);
    work_ += implied.word_count();
    if (implied.empty()) break;
  }
  kept_elements_.remove_all(implied);
  work_ += kept_sets_.word_count() + implied.word_count();
  next_ = element + 1;
}

// Drops a set if another has all of its elements. The last sets are looked at first.
void SetCover::drop_set() {
  const bool out_of_work = work_ > work_limit_ / 2;
  if (next_ == std::ssize(sets_) || out_of_work) {
    enter(dropped_a_set_ && !out_of_work ? Stage::DroppingElements : Stage::Copying);
    return;
  }
  const int set = static_cast<int>(sets_.size()) - ++next_;
  if (!kept_sets_.has(set)) return;
  BitSet elements = *sets_[set];
  elements.keep_only(kept_elements_);
  BitSet supersets = kept_sets_;
  supersets.remove(set);
  work_ += elements.word_count() + supersets.word_count();
  for (const int element : elements.members()) {
    supersets.keep_only(sets_with_[element]);
    work_ += supersets.word_count();
    if (supersets.empty()) break;
  }
  if (supersets.empty()) return;
  kept_sets_.remove(set);
  dropped_a_set_ = true;
}

void SetCover::copy_set() {
  constexpr int kWorkPerElement = 10;
  const int set = kept_sets_.first(next_);
  if (set == BitSet::kNone) {
    sets_with_.clear();
    local_search_.emplace(problem_);
    proof_.emplace(problem_);
    enter(Stage::Searching);
    return;
  }
  BitSet elements = *sets_[set];
  elements.keep_only(kept_elements_);
  problem_.elements_of.emplace_back();
  for (const int element : elements.members()) {
    int& number = new_element_numbers_[element];
    if (number == BitSet::kNone) {
      number = problem_.element_count();
      problem_.sets_with.emplace_back();
    }
    problem_.elements_of.back().push_back(number);
    problem_.sets_with[number].push_back(static_cast<int>(original_sets_.size()));
    work_ += kWorkPerElement;
  }
  original_sets_.push_back(set);
  work_ += elements.word_count();
  next_ = set + 1;
}

void SetCover::search() {
  constexpr int kWorkPerUnitOfLocalSearch = 3;
  // The local search goes on until it has a cover, and has taken any needless sets out of that.
  const bool must_go_on = !best_ || local_search_->covers_all();
  if (!must_go_on && (proof_->done() || work_ > work_limit_)) {
    enter(Stage::Done);
  } else if (must_go_on || local_search_work_ * kWorkPerUnitOfLocalSearch < work_) {
    const std::int64_t work = local_search_->step(best_);
    local_search_work_ += work + kWorkPerCoverStep;
    work_ += work;
  } else {
    work_ += proof_->step(*best_);
  }
}

std::vector<int> SetCover::chosen() const {
  std::vector<int> sets = best_.value_or(std::vector<int>());
  for (int& set : sets) set = original_sets_[set];
  std::sort(sets.begin(), sets.end());
  return sets;
}

}  // namespace blocks
