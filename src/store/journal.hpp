// The file of a game in progress. It is locked while open, so no other copy resumes the same game.
#pragma once

#include <memory>

#include <string>

#include "base/files.hpp"
#include "formats/replay.hpp"

namespace blocks {

class Journal {
 public:
  Journal() = default;  // none, with no name
  Journal(const std::string& folder, const std::string& name)
      : path_(path_in(folder, name)), name_(name) {}
  explicit Journal(const std::string& path) : path_(path), name_(file_name(path)) {}
  const std::string& name() const { return name_; }

  bool try_lock();  // an existing file; false if it is being played

  // The first call writes the whole game, and later ones append. After a failure it starts over.
  void save(const Replay& replay);
  void rewrite_at_next_save() { appending_ = false; }
  void rewound_to(std::size_t inputs) { writer_.rewound_to(inputs); }
  void sync() const;
  void discard();
  void unlock() { file_ = Descriptor(); }  // so that it can be resumed
  void mark_damaged() const;               // under a name that is never resumed or removed

 private:
  std::string path_;
  std::string name_;
  Descriptor file_;
  JournalWriter writer_;
  bool appending_ = false;
  std::size_t size_ = 0;
};

// A game as it is being recorded. The match in play shares it with the queued work that saves it.
struct Recording {
  Replay replay;
  // A game that is not saved, such as the sandbox, has a journal with no name.
  Journal journal{};
};
using RecordingPtr = std::shared_ptr<Recording>;

}  // namespace blocks
