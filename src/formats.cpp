// The sources of src/formats/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "formats/editor_state.cpp"
#include "formats/fields.cpp"
#include "formats/fumen.cpp"
#include "formats/fumen_conversion.cpp"
#include "formats/given_position.cpp"
#include "formats/imported.cpp"
#include "formats/notation.cpp"
#include "formats/pattern.cpp"
#include "formats/playback.cpp"
#include "formats/quiz.cpp"
#include "formats/replay.cpp"
// NOLINTEND(bugprone-suspicious-include)
