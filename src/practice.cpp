// The sources of src/practice/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "practice/drills.cpp"
#include "practice/generated_puzzles.cpp"
#include "practice/generators.cpp"
#include "practice/guide.cpp"
#include "practice/imported_puzzles.cpp"
#include "practice/judge.cpp"
#include "practice/lesson.cpp"
#include "practice/opener.cpp"
#include "practice/opener_dealer.cpp"
#include "practice/opener_series.cpp"
#include "practice/preset_puzzles.cpp"
#include "practice/progress.cpp"
#include "practice/puzzle.cpp"
#include "practice/route.cpp"
#include "practice/series.cpp"
// NOLINTEND(bugprone-suspicious-include)
