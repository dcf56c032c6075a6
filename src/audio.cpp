// The sources of src/audio/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "audio/cues.cpp"
#include "audio/speaker.cpp"
#include "audio/synth.cpp"
// NOLINTEND(bugprone-suspicious-include)
