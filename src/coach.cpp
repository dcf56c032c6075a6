// The sources of src/coach/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "coach/advice.cpp"
#include "coach/finding.cpp"
#include "coach/habits.cpp"
#include "coach/hint.cpp"
#include "coach/holes.cpp"
#include "coach/misdrop.cpp"
#include "coach/moves.cpp"
#include "coach/rescue.cpp"
#include "coach/review.cpp"
#include "coach/shape.cpp"
#include "coach/stack.cpp"
#include "coach/stack_review.cpp"
#include "coach/story.cpp"
#include "coach/top_out.cpp"
#include "coach/top_out_cause.cpp"
// NOLINTEND(bugprone-suspicious-include)
