// The sources of src/profile/ are compiled together, as this one unit.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "profile/handling.cpp"
#include "profile/presets.cpp"
#include "profile/scores.cpp"
#include "profile/setting_values.cpp"
#include "profile/settings.cpp"
#include "profile/sparring_record.cpp"
#include "profile/stats.cpp"
// NOLINTEND(bugprone-suspicious-include)
