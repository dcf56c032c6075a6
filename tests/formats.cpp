// The sources of tests/formats/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "tests/formats/decoder_test.cpp"
#include "tests/formats/formats_test.cpp"
#include "tests/formats/fumen_test.cpp"
#include "tests/formats/fuzz_test.cpp"
#include "tests/formats/given_position_test.cpp"
#include "tests/formats/imported_test.cpp"
#include "tests/formats/importer_test.cpp"
#include "tests/formats/replay_test.cpp"
// NOLINTEND(bugprone-suspicious-include)
