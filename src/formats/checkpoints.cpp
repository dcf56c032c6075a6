#include "formats/checkpoints.hpp"

#include <algorithm>

namespace blocks {
namespace {

template <typename Early>
const Checkpoint* last_that_is(const std::vector<Checkpoint>& taken, Early early) {
  const auto after = std::partition_point(taken.begin(), taken.end(), early);
  return after == taken.begin() ? nullptr : &after[-1];
}

}  // namespace

void Checkpoints::offer(const Match& match, std::size_t inputs) {
  const std::size_t last_inputs = taken_.empty() ? 0 : taken_.back().inputs;
  const Ms last_time = taken_.empty() ? 0 : taken_.back().match.time();
  if (inputs >= last_inputs + kInputsApart || match.time() >= last_time + kTimeApart) {
    taken_.push_back({match, inputs});
  }
}

void Checkpoints::drop_after(const Match& match, std::size_t inputs) {
  while (!taken_.empty() &&
         (taken_.back().inputs > inputs || taken_.back().match.time() > match.time())) {
    taken_.pop_back();
  }
}

const Checkpoint* Checkpoints::before_time(Ms time) const {
  return last_that_is(taken_, [&](const Checkpoint& at) { return at.match.time() < time; });
}

const Checkpoint* Checkpoints::before_piece(int pieces) const {
  return last_that_is(taken_,
                      [&](const Checkpoint& at) { return at.match.total().pieces < pieces; });
}

}  // namespace blocks
