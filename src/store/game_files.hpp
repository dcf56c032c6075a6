// The file of a single game: how it is named, loaded and saved, and how the game recognises a file
// as its own.
//
// A generated name is a timestamp and a mode, such as 20261225-050319-123456-sprint.replay. The
// player may add a suffix after the mode. Each function that takes a path also takes a bare name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "formats/imported.hpp"
#include "formats/replay.hpp"

namespace blocks {

constexpr std::string_view kReplaySuffix = ".replay";

// Returns the current time in the form 2026-12-25T05:03:19Z.
std::string date_now();
// Returns the number of days since 1970, by UTC.
int today();

// Generates the file name for a game that starts now.
std::string new_game_name(const Setup& setup);
// Generates the file name for an imported game, from the time at which it was played. Digits from
// `fingerprint` take the place of the microseconds.
std::string imported_game_name(const Setup& setup, std::uint64_t fingerprint);
// Returns the timestamp of a name in the form of date_now(), or "" if the name has no timestamp.
std::string date_from_file_name(std::string_view path);
// Returns the name that the game generated, without any suffix that was added to it.
std::string original_game_name(std::string_view path, const Mode& mode);
// Returns null unless the whole name is a generated name, with no added suffix.
const Mode* mode_from_file_name(std::string_view path);
inline bool has_generated_name(std::string_view path) {
  return mode_from_file_name(path) != nullptr;
}
// Two names belong to the same game if their timestamps are equal.
bool names_same_game(std::string_view path, std::string_view other_path);

// The file could be read and is not from a later release, but it is not a valid replay.
struct DamagedReplay : Error {
  using Error::Error;
};
// Throws a FileError, TooNew or DamagedReplay.
Replay load_replay(const std::string& path);
void save_replay(const std::string& path, const Replay& replay);

// A LoadedGame is a game that the player named, which may be ours or another game's.
struct LoadedGame {
  // This is the file's path, or "the Jstris code", for use in messages.
  std::string name;
  Replay replay;
  // This is what the importer read, if the game came straight from another game's replay.
  std::optional<ImportedMatch> imported{};

  // Returns why a refused round was refused. Rounds are numbered from 0.
  std::string refusal_of(int round) const;
  // These return text such as "round 2 is refused: ...", for one round or for each refused round.
  std::string refusal_message(int round) const;
  std::vector<std::string> refusal_messages() const;
};
// Takes the path of a replay from blocks, TETR.IO or Jstris, or the text of another game's replay
// itself, such as a Jstris code. Throws as load_replay() does.
LoadedGame load_game(const std::string& path_or_code);
bool starts_like_foreign_replay(const std::string& path);

enum class ReplayFileKind {
  Game,
  // The file holds a game in which no key was pressed.
  NoKeys,
  // The file ends within its header, which can happen after a power cut.
  Empty,
  // The file comes from a later release.
  Newer,
  // The game cannot prove that it wrote the file, or the player has protected the file.
  Foreign,
};
// This usually reads only the start of the file, so it is cheap enough to run on a whole folder.
ReplayFileKind classify_replay(const std::string& path);

}  // namespace blocks
