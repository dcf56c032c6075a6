// A career in rows of text, for the Stats screen and `blocks stats` alike.
#pragma once

#include "store/category_stats.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Each list is cut to its `most` latest or commonest, and is left out if it would be empty.
TextRows summary_rows(const Career& career);
TextRows best_rows(const Career& career, std::size_t most);
TextRows week_rows(const Career& career, std::size_t most, int width);
TextRows fault_rows(const Career& career, std::size_t most);

std::string result_text(const Category& category, std::int64_t result,
                        int decimals);  // a time or a score

}  // namespace blocks
