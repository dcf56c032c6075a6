// The sources of src/coach/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "coach/finding.cpp"
#include "coach/habits.cpp"
#include "coach/hint.cpp"
#include "coach/moves.cpp"
#include "coach/review.cpp"
#include "coach/stack.cpp"
#include "coach/story.cpp"
// NOLINTEND(bugprone-suspicious-include)
