// Where files live, and how they are read and replaced without ever being left half written.
// Failures throw a FileError that names the file and the cause.
#pragma once

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace blocks {

// What the program was started with.

// Empty if it is unset.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

struct FileError : Error {
  FileError(std::string_view doing, const std::string& path, int number);
  int cause;  // an errno
};

struct FolderLocked : FileError {  // by another copy of the game, for now
  using FileError::FileError;
};

// The game's folder under each XDG base directory. Empty if there is no home to put it in.
struct Folders {
  std::string config;
  std::string data;
  std::string state;
  std::string cache;

  static Folders from_environment();
};
std::string path_in(const std::string& folder, std::string_view name);  // empty stays empty
std::string_view file_name(std::string_view path);
bool is_regular_file(const std::string& path);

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

// Nothing if there is no such file. One larger than `limit` is refused unread.
std::optional<std::string> read_file(const std::string& path, std::size_t limit);

std::optional<std::string> read_start(const std::string& path, std::size_t most);  // or nothing
bool is_protected(const std::string& path);  // read-only, or a symbolic link

// Throws if a file of that size could not be read back.
void check_size(const std::string& path, std::size_t size, std::size_t limit);

// Makes it, and sweeps away any old drafts that a killed game left there.
void prepare_folder_for(const std::string& path);
void write_all(const Descriptor& file, const std::string& path, std::string_view bytes);

// To a file that exists. A last line that was cut short is first marked as such.
void append_line(const std::string& path, std::string_view line);

enum class Sync { No, Yes };

// New contents for a file. They take its place all at once at commit(), or not at all. A symbolic
// link stays a link, and permissions stay as they were. A signal that would end the program
// waits until the draft is gone.
class Replacement {
 public:
  explicit Replacement(const std::string& path);
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void write(std::string_view bytes);
  const Descriptor& file() const { return file_; }
  Descriptor commit(Sync sync = Sync::Yes);  // returns the file, still open

 private:
  std::string path_;
  std::string draft_;  // empty once committed, or when writing straight to a device or a pipe
  Descriptor file_;
  sigset_t held_{};
};

// Makes its folders too. `limit` is the most that the file's reader takes.
void replace_file(const std::string& path, std::string_view bytes, std::size_t limit = SIZE_MAX);

// Keeps other copies of the game from changing the files in a folder until it is closed. It never
// waits: if one of them has the lock, it throws FolderLocked.
[[nodiscard]] Descriptor lock_folder_of(const std::string& path);

struct DatedFile {
  timespec changed;
  std::string path;
  bool in_future() const;
  bool operator<(const DatedFile& other) const;
};
std::vector<DatedFile> list_files(const std::string& folder,
                                  std::string_view suffix);  // oldest first
void copy_date(const std::string& from, const std::string& to);
void date_just_now(const std::vector<DatedFile>& files);  // keeping their order

}  // namespace blocks
