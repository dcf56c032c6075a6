// A journal is the file of a game in progress. It is a replay that grows as the game is played, so
// the game can be resumed even after a crash.
#pragma once

#include <memory>
#include <string>

#include "base/files.hpp"
#include "formats/replay.hpp"

namespace blocks {

// The file is locked while it is open, so that no other copy of the game resumes the same game.
class Journal {
 public:
  // A default journal has no name and no file.
  Journal() = default;
  Journal(const std::string& folder, const std::string& name)
      : path_(path_in(folder, name)), name_(name) {}
  explicit Journal(const std::string& path) : path_(path), name_(file_name(path)) {}

  const std::string& name() const { return name_; }

  // Opens and locks an existing file. Returns false if the file is gone or is being played.
  bool try_lock();
  // Closes the file, so that the game can be resumed.
  void unlock() { file_ = Descriptor(); }

  // The first call writes the whole game, and later calls append what is new. After a failure, the
  // next call writes the whole game again.
  void save(const Replay& replay);
  // Call this when the replay's header has changed.
  void rewrite_at_next_save() { can_append_ = false; }
  // Call this when an undo has cut the replay back to that number of inputs.
  void rewound_to(std::size_t inputs) { writer_.on_rewind(inputs); }
  // Waits until the file has reached the disk.
  void sync() const;

  // Deletes the file.
  void discard();
  // Adds ".damaged" to the file's name, so that the file is never resumed or pruned.
  void mark_damaged() const;

 private:
  bool try_append(const Replay& replay);
  void rewrite(const Replay& replay);

  std::string path_;
  std::string name_;
  Descriptor file_;
  JournalWriter writer_;
  bool can_append_ = false;
  std::size_t file_size_ = 0;
};

// A game as it is being recorded. The match in play shares it with the queued work that saves it.
struct Recording {
  Replay replay;
  // A game that is not saved, such as the sandbox, has a journal with no name.
  Journal journal{};
  // The game has ended, and its replay could not be written.
  bool save_failed = false;
};
using RecordingPtr = std::shared_ptr<Recording>;

}  // namespace blocks
