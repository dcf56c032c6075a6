// The sources of src/audio/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "audio/sounds.cpp"
#include "audio/speaker.cpp"
// NOLINTEND(bugprone-suspicious-include)
