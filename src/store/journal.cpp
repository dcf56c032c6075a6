#include "store/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

namespace blocks {

bool Journal::try_lock() {
  file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CLOEXEC));  // NFS locks only for a writer
  if (file_.get() < 0) return errno != ENOENT;  // reading or saving it will say what is wrong
  return flock(file_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

// Nothing is synced here, between two keys. What was written outlives the program all the same.
void Journal::save(const Replay& replay) {
  const bool appending = std::exchange(appending_, false);
  std::string text = appending ? writer_.catch_up(replay) : "";
  if (appending && size_ + text.size() <= kMaxReplayBytes) {
    write_all(file_, path_, text);
    size_ += text.size();
  } else {  // which also sheds all that was undone
    writer_ = {};
    text = writer_.catch_up(replay);
    check_size(path_, text.size(), kMaxReplayBytes);
    prepare_folder_for(path_);
    Replacement whole(path_);
    flock(whole.file().get(), LOCK_EX | LOCK_NB);
    whole.write(text);
    file_ = whole.commit(file_.get() >= 0 ? Sync::Yes : Sync::No);  // if it replaces a saved game
    size_ = text.size();
  }
  appending_ = true;
}

void Journal::mark_damaged() const { rename(path_.c_str(), (path_ + ".damaged").c_str()); }

void Journal::sync() const { fsync(file_.get()); }

void Journal::discard() {
  unlink(path_.c_str());
  file_ = Descriptor();
  appending_ = false;
}

}  // namespace blocks
