#include "store/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace blocks {

bool Journal::claim() {
  file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CLOEXEC));  // NFS locks only for a writer
  if (file_.get() < 0) return errno != ENOENT;  // reading or saving it will say what is wrong
  return flock(file_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

// Nothing is synced here, between two keys. What was written outlives the program all the same.
void Journal::save(const Replay& replay) {
  if (std::exchange(appending_, false)) {
    write_all(file_, path_, writer_.catch_up(replay));
  } else {
    prepare_folder_for(path_);
    Replacement whole(path_);
    flock(whole.file().get(), LOCK_EX | LOCK_NB);
    writer_ = {};
    whole.write(writer_.catch_up(replay));
    file_ = whole.commit(file_.get() >= 0);  // synced only if it replaces a saved game
  }
  appending_ = true;
}

void Journal::sync() const { fsync(file_.get()); }

void Journal::discard() {
  unlink(path_.c_str());
  file_ = Descriptor();
  appending_ = false;
}

}  // namespace blocks
