// Charts with labelled axes that fit their data.
#pragma once

#include <functional>

#include "view/widgets.hpp"

namespace blocks {

struct Series {
  // Dots stand between the least value and the greatest. Bars stand on zero.
  enum class Form { Dots, Bars };

  Form form = Form::Dots;
  std::vector<std::int64_t> values{};  // the last of the dots is picked out
  std::function<std::string(std::int64_t)> label{};
  std::string first{};  // under each end
  std::string last{};
};

// If there are more values than columns, the earliest are left off.
void draw_chart(Canvas& canvas, const Theme& theme, Rect area, const Series& series);

// A bar along one row, so many parts of `whole` long.
void draw_bar(Canvas& canvas, Rect area, std::int64_t part, std::int64_t whole, Style style);

}  // namespace blocks
