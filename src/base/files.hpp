// Finding the game's folders, reading files, and replacing files atomically. A function that fails
// throws an Error that names the file and the cause, unless its comment says otherwise.
#pragma once

#include <csignal>
#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace blocks {

// A FileError reports a failed system call, as in "cannot write PATH: Permission denied".
struct FileError : Error {
  FileError(std::string_view verb, const std::string& path, int errno_value);
  int error_number;
};

// This is thrown while another copy of the game holds a folder's lock. A later attempt may succeed.
struct FolderLocked : FileError {
  using FileError::FileError;
};

// A Descriptor owns a file descriptor, and closes it when destroyed.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept { std::swap(fd_, other.fd_); }
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();
  int get() const { return fd_; }

 private:
  int fd_ = -1;
};

// ---- Paths ----

// Returns the value of an environment variable, or "" if it is not set.
std::string environment(const char* name);

// These are the game's folders under the XDG base directories. A path is empty if neither its XDG
// variable nor HOME is set.
struct Folders {
  std::string config;
  std::string data;
  std::string state;
  std::string cache;

  static Folders from_environment();
};

// Returns "folder/name", or "" if `folder` is empty.
std::string path_in(const std::string& folder, std::string_view name);
std::string_view file_name(std::string_view path);
bool is_regular_file(const std::string& path);
bool is_folder(const std::string& path);

// Returns true for anything but a writable regular file, such as a read-only file or a symbolic
// link. The game never deletes a protected file.
bool is_protected(const std::string& path);

// ---- Reading ----

// Returns nothing if the file does not exist. Throws if it is larger than `limit` bytes.
std::optional<std::string> read_file(const std::string& path, std::size_t limit);

// Returns up to `max_bytes` from the start of a file, or nothing if the file cannot be read.
std::optional<std::string> read_file_start(const std::string& path, std::size_t max_bytes);

// ---- Writing ----

// Throws if `size` is over `limit`, so that the game never writes a file too large to read back.
void check_file_size(const std::string& path, std::size_t size, std::size_t limit);

// Creates the folder that will hold `path`, and deletes any old temporary files that a killed game
// left there.
void prepare_folder_for(const std::string& path);

// Writes to an open file. `path` is used only in the error message.
void write_all(const Descriptor& file, const std::string& path, std::string_view bytes);

// Appends to an existing file. If the file's last line is unfinished, " cut" and a newline are
// written first, so that the unfinished line cannot be mistaken for a whole one.
void append_line(const std::string& path, std::string_view line);

// Sync::Yes waits until the data has reached the disk.
enum class Sync { No, Yes };

// An AtomicFile writes to a temporary file, which commit() renames over the target, so the target
// is never half written. A symbolic link stays a link, and the target's permissions are preserved.
// Signals that would end the program are blocked until the AtomicFile is destroyed.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Throws if a blocked signal has arrived, so that Ctrl-C can interrupt a long write.
  void write(std::string_view bytes);
  const Descriptor& file() const { return file_; }

  // Puts the new contents in place, and returns the file, which is still open.
  Descriptor commit(Sync sync = Sync::Yes);

 private:
  std::string path_;
  // This is empty after commit(), and when the target is a device or a pipe, which is written to
  // directly.
  std::string temporary_path_;
  Descriptor file_;
  sigset_t blocked_signals_{};
};

// Replaces a file atomically, creating its folder if needed. Throws if `bytes` is over `limit`.
void replace_file(const std::string& path, std::string_view bytes, std::size_t limit = SIZE_MAX);

// Locks the folder that holds `path` against other copies of the game, until the returned
// descriptor is closed. It never waits: if another copy holds the lock, it throws FolderLocked.
[[nodiscard]] Descriptor lock_folder_of(const std::string& path);

// ---- Modification times. These functions do not throw. ----

// Older files sort first.
struct DatedFile {
  timespec modified;
  std::string path;

  bool in_future() const;
  bool operator<(const DatedFile& other) const;
};

// Lists the regular files in `folder` whose names end with `suffix`, oldest first.
std::vector<DatedFile> list_files(const std::string& folder, std::string_view suffix);

// Gives the file `to` the modification time of the file `from`.
void copy_date(const std::string& from, const std::string& to);

// Sets the files' modification times to just before the present, in the order given.
void set_dates_to_now(const std::vector<DatedFile>& files);

}  // namespace blocks
