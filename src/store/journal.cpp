#include "store/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace blocks {

bool Journal::try_lock() {
  // NFS grants an exclusive lock only on a file that is open for writing.
  file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CLOEXEC));
  // Any other failure counts as success here, and is reported when the file is read or saved.
  if (file_.get() < 0) return errno != ENOENT;
  return flock(file_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void Journal::save(const Replay& replay) {
  const bool could_append = can_append_;
  // The flag stays false if a write throws, since the file may then end in a partial line.
  can_append_ = false;
  const bool appended = could_append && try_append(replay);
  if (!appended) rewrite(replay);
  can_append_ = true;
}

// Returns false if the file would grow too large. This runs between two keys, so it does not wait
// for the disk. The data still survives a crash of the program.
bool Journal::try_append(const Replay& replay) {
  const std::string text = writer_.take_new_text(replay);
  if (file_size_ + text.size() > kMaxReplayBytes) return false;
  write_all(file_, path_, text);
  file_size_ += text.size();
  return true;
}

// A rewritten file leaves out the inputs that were undone, so it may be smaller than before.
void Journal::rewrite(const Replay& replay) {
  writer_ = {};
  const std::string text = writer_.take_new_text(replay);
  check_file_size(path_, text.size(), kMaxReplayBytes);
  prepare_folder_for(path_);
  AtomicFile replacement(path_);
  flock(replacement.file().get(), LOCK_EX | LOCK_NB);
  replacement.write(text);
  const bool replaces_saved_game = file_.get() >= 0;
  file_ = replacement.commit(replaces_saved_game ? Sync::Yes : Sync::No);
  file_size_ = text.size();
}

void Journal::sync() const { fsync(file_.get()); }

void Journal::discard() {
  unlink(path_.c_str());
  file_ = Descriptor();
  can_append_ = false;
}

void Journal::mark_damaged() const { rename(path_.c_str(), (path_ + ".damaged").c_str()); }

}  // namespace blocks
