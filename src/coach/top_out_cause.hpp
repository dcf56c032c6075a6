// Names the cause of a top-out, as a good player who had watched the last pieces would.
#pragma once

#include "coach/rescue.hpp"

namespace blocks {

struct TopOutCause {
  // The name has one to three words, and the text is a sentence without its full stop.
  std::string name;
  std::string text;
};

TopOutCause find_top_out_cause(const LastStretch& stretch, const std::optional<Rescue>& rescue);

}  // namespace blocks
