// Which sound goes with what a player does, and with what happens to them.
#pragma once

#include "audio/synth.hpp"
#include "game/events.hpp"

namespace blocks {

std::optional<Cue> cue_for(Action action);
std::optional<Cue> cue_for(const Event& event);

}  // namespace blocks
