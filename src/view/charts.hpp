// Charts with labelled axes that fit their data.
#pragma once

#include <functional>

#include "view/widgets.hpp"

namespace blocks {

struct Series {
  // A trend joins its values, and spans from the least to the greatest. Bars stand on zero.
  enum class Form { Trend, Bars };

  Form form = Form::Trend;
  std::vector<std::int64_t> values{};  // the last of a trend is picked out
  std::function<std::string(std::int64_t)> label{};
  std::string first{};  // under each end
  std::string last{};
};

// If there are more values than columns, the earliest are left off.
void draw_chart(Canvas& canvas, const Theme& theme, Rect area, const Series& series);

// A bar along one row, so many parts of `whole` long.
void draw_bar(Canvas& canvas, Rect area, std::int64_t part, std::int64_t whole, Style style);

}  // namespace blocks
