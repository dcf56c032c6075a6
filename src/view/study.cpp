#include "view/study.hpp"

#include <numeric>

#include "view/wording.hpp"

namespace blocks {

// The fraction is reduced first, because a count may be too large to multiply.
std::string queue_percent(std::int64_t count, std::int64_t total) {
  const std::int64_t divisor = std::gcd(count, total);
  const std::string percent = ratio_text(100 * (count / divisor), total / divisor, 2);
  if (percent == "100.00" && count < total) return "99.99%";
  if (percent == "0.00" && count > 0) return "0.01%";
  return percent + "%";
}

std::string queue_share(std::int64_t count, std::int64_t total) {
  return queue_percent(count, total) + " (" + with_commas(count) + ")";
}

std::vector<CaptionedBoard> captioned_solutions(const Study& study,
                                                const std::vector<const Solution*>& solutions,
                                                const Board& drawn_board) {
  std::vector<CaptionedBoard> boards;
  boards.reserve(solutions.size());
  for (const Solution* solution : solutions) {
    boards.push_back({study.drawing(*solution, drawn_board),
                      queue_share(solution->queue_count, study.survey().total())});
  }
  return boards;
}

}  // namespace blocks
