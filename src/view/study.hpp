// The wording that the editor and the command line share for the results of a study.
#pragma once

#include "formats/fumen_conversion.hpp"
#include "search/study.hpp"

namespace blocks {

// These return text such as "84.64%", and "84.64% (711)". Only all the queues are 100.00%, and
// only none is 0.00%.
std::string queue_percent(std::int64_t count, std::int64_t total);
std::string queue_share(std::int64_t count, std::int64_t total);

// Draws each solution as Study::drawing() does, with the share of the queues that can play it.
std::vector<CaptionedBoard> captioned_solutions(const Study& study,
                                                const std::vector<const Solution*>& solutions,
                                                const Board& drawn_board);

}  // namespace blocks
