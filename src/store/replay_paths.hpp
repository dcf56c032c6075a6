// Finds the replays that the player means by a paste or by a folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace blocks {

// Returns true for an absolute path, or for a name with the extension of a replay.
bool looks_like_replay_path(std::string_view text);

// Returns what to give to load_game() for each replay that a paste names or holds, or nothing if
// the paste is something else. A path may be in any form that a terminal gives to a dropped file:
// plain, quoted, with backslashes, as a file:// URL, or starting with ~.
std::vector<std::string> pasted_replays(std::string_view text);

struct FolderContents {
  // The paths are sorted by name.
  std::vector<std::string> replays;
  int other_files = 0;
};
// Lists the files that are named as another game's replay, or that start like one. It leaves out
// hidden files and subfolders. Throws an Error if the folder cannot be read.
FolderContents foreign_replays_in(const std::string& folder);

}  // namespace blocks
