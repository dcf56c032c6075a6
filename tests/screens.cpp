// The sources of tests/screens/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/screens/clipboard_test.cpp"
#include "tests/screens/confirmation_test.cpp"
#include "tests/screens/drills_test.cpp"
#include "tests/screens/guidance_test.cpp"
#include "tests/screens/handling_test.cpp"
#include "tests/screens/live_test.cpp"
#include "tests/screens/look_test.cpp"
#include "tests/screens/records_test.cpp"
#include "tests/screens/redraw_test.cpp"
#include "tests/screens/render_test.cpp"
#include "tests/screens/sandbox_test.cpp"
#include "tests/screens/screens_test.cpp"
#include "tests/screens/settings_test.cpp"
#include "tests/screens/snapshot_test.cpp"
#include "tests/screens/title_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
