// All that stands beside the wells: hold, next, figures, callouts and keys.
#pragma once

#include "view/figures.hpp"
#include "view/scene.hpp"

namespace blocks {

// Returns what the status line should say, which includes whatever found no room in a panel.
TextRows draw_panels(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& match,
                     const Scene& scene);

}  // namespace blocks
