// The sources of src/input/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "input/auto_repeat.cpp"
#include "input/bindings.cpp"
#include "input/decoder.cpp"
#include "input/key.cpp"
#include "input/keyboard.cpp"
// NOLINTEND(bugprone-suspicious-include)
