// The sources of tests/bench/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/bench/bot.cpp"
#include "tests/bench/coach.cpp"
#include "tests/bench/files.cpp"
#include "tests/bench/main.cpp"
#include "tests/bench/people.cpp"
#include "tests/bench/play_out.cpp"
#include "tests/bench/practice.cpp"
#include "tests/bench/relay.cpp"
#include "tests/bench/sparring.cpp"
#include "tests/bench/terminal.cpp"
// NOLINTEND(bugprone-suspicious-include)
