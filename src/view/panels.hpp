// All that stands beside and below the wells: hold, next, figures, callouts, controls and status.
#pragma once

#include "view/scene.hpp"

namespace blocks {

void draw_panels(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& match,
                 const Scene& scene);

}  // namespace blocks
