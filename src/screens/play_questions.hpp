// What a key would cost an offline game, and so whether the game asks before it acts.
#pragma once

#include "live/live_match.hpp"
#include "screens/confirmation.hpp"

namespace blocks {

// These two return nothing if the game has nothing to lose.
std::optional<Question> question_before_unranking(const LiveMatch& live, const Keystroke& key);
std::optional<Question> question_before_restart(const LiveMatch& live, const Key& key);

}  // namespace blocks
