// The sources of src/coach/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "coach/drills.cpp"
#include "coach/finding.cpp"
#include "coach/found_puzzles.cpp"
#include "coach/habits.cpp"
#include "coach/hint.cpp"
#include "coach/judge.cpp"
#include "coach/known_deals.cpp"
#include "coach/lesson.cpp"
#include "coach/made_up_deals.cpp"
#include "coach/moves.cpp"
#include "coach/puzzle.cpp"
#include "coach/review.cpp"
#include "coach/stack.cpp"
#include "coach/turn.cpp"
// NOLINTEND(bugprone-suspicious-include)
