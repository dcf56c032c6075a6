#include "coach/finding.hpp"

#include <algorithm>

namespace blocks {

std::string_view name_of(Finding::Kind kind) {
  return kind == Finding::Kind::Stack     ? "stack"
         : kind == Finding::Kind::Finesse ? "finesse"
                                          : "pause";
}

// There are few of them, so each is simply moved up to its place.
void sort_findings(std::vector<Finding>& findings, std::int64_t (*size)(const Finding&)) {
  for (auto next = findings.begin(); next != findings.end(); ++next) {
    for (auto at = next; at != findings.begin() && size(*at) > size(at[-1]); --at)
      std::swap(*at, at[-1]);
  }
}

}  // namespace blocks
