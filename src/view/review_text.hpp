// Puts a finished review into rows of text, for the screens and for the `review` command.
#pragma once

#include "coach/review.hpp"
#include "input/bindings.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Returns the finding's reason. For a finesse fault, the shorter key sequence follows it.
std::string finding_text(const Finding& finding, const Bindings& bindings);
// Returns "misdrop", or else the name of the finding's kind.
std::string finding_label(const Finding& finding);
// Returns a finding's label, and its cost or its cause, as in "top-out: two wells".
std::string finding_heading(const Finding& finding);

// Returns a title such as "ann 3-2 bob", or "sprint 1:21.5" for a solo game.
std::string review_title(const Review& review);
// Returns text such as "lost: two wells", or "won".
std::string round_outcome(const Review& review, const RoundStory& round);

// Returns what to say if the review has no finding, no top-out and no habit, and otherwise "".
std::string no_mistakes_text(const Review& review);

constexpr std::string_view kFigureLegend = "APP is attack per piece, and dug is garbage cleared.";
// Returns a heading, and a row for each side with its PPS, APM, attack a piece and rows dug.
TextRows side_figure_rows(const Setup& setup, std::span<const RoundFigures> sides);
// Returns a heading, and a row for each source of attack with both sides' rows from it.
TextRows attack_source_rows(const Setup& setup, std::span<const RoundFigures> sides);
// Returns each side's figures for the whole match.
std::vector<RoundFigures> match_figures(const Review& review);

// Returns the advice for a results screen, with the most useful first. A row has a sentence, and
// perhaps a cost on the right.
TextRows advice_rows(const Review& review, const Bindings& bindings);

}  // namespace blocks
