// The screen that shows a review's findings on the board, and the keys that it shares with the
// review's first page.
#pragma once

#include "coach/finding.hpp"
#include "screens/context.hpp"

namespace blocks {

// The arrows change `selected`. The replay, the findings and `selected` must outlive the screen, so
// they belong to the screen under it.
void open_findings(AppContext& app, const Replay& replay, std::span<const Finding> findings,
                   int& selected);

// Takes over the game just before the finding, or sends that position to the sandbox, the editor or
// the clipboard. Returns false if the key is not one of those.
bool handle_finding_key(AppContext& app, const Keystroke& key, const Replay& replay,
                        const Finding& finding);

}  // namespace blocks
