// One game's file: its name, reading and writing it, and what can be told of it at a glance.
#pragma once

#include <string>

#include "base/error.hpp"
#include "formats/replay.hpp"

namespace blocks {

constexpr std::string_view kReplaySuffix = ".replay";

std::string new_game_name(const Setup& setup);  // 20261225-050319-123456-sprint.replay
std::string date_now();                         // 2026-12-25T05:03:19Z
// Returns the number of days since 1970, by UTC.
int today();
std::string date_in_name(std::string_view path);  // likewise; empty if it begins with none
std::string own_name_in(std::string_view path, const Mode& mode);  // without what was added to it

// Null unless the whole name is of the kind that the game gives.
const Mode* mode_in_name(std::string_view path);
bool same_game_name(std::string_view one, std::string_view other);  // up to the mode

struct Damaged : Error {  // it could be read, and is not from a later release
  using Error::Error;
};
Replay load_replay(const std::string& path);
void save_replay(const std::string& path, const Replay& replay);

enum class ReplayFileKind {
  Game,
  NoKeys,   // a game in which nobody pressed one
  Nothing,  // not even a whole header, as a power cut can leave
  Newer,    // a later release's game
  Foreign,  // anything that the game cannot prove is its own, or that the player has protected
};
ReplayFileKind classify_replay(const std::string& path);

}  // namespace blocks
