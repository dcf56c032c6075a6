// The sources of src/record/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "record/checkpoints.cpp"
#include "record/draft.cpp"
#include "record/fields.cpp"
#include "record/fumen.cpp"
#include "record/notation.cpp"
#include "record/pattern.cpp"
#include "record/playback.cpp"
#include "record/quiz.cpp"
#include "record/replay.cpp"
#include "record/sharing.cpp"
// NOLINTEND(bugprone-suspicious-include)
