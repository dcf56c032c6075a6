#include "base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>

namespace blocks {
namespace {

constexpr std::string_view kTemporarySuffix = ".blocks-draft";

// By default each of these signals ends the program at once.
constexpr std::array kFatalSignals = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                      SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

std::string folder_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

// Creates a folder and any missing parents.
void make_folder(const std::string& folder) {
  if (access(folder.c_str(), F_OK) == 0) return;
  if (folder_of(folder) != folder) make_folder(folder_of(folder));
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) throw FileError("create", folder, errno);
}

std::string xdg_folder(const char* variable, std::string_view default_under_home) {
  std::string base = environment(variable);
  // The XDG specification says that a relative path must be ignored.
  if (!base.starts_with('/')) {
    base = environment("HOME");
    if (base.empty()) return "";
    base += default_under_home;
  }
  return base + "/blocks";
}

// Blocks each fatal signal that has no handler and is not blocked already. Returns those signals.
sigset_t block_fatal_signals() {
  sigset_t already_blocked;
  sigprocmask(SIG_BLOCK, nullptr, &already_blocked);
  sigset_t newly_blocked;
  sigemptyset(&newly_blocked);
  for (const int number : kFatalSignals) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_DFL && sigismember(&already_blocked, number) == 0)
      sigaddset(&newly_blocked, number);
  }
  sigprocmask(SIG_BLOCK, &newly_blocked, nullptr);
  return newly_blocked;
}

timespec modification_time(const struct stat& status) {
#ifdef __APPLE__
  return status.st_mtimespec;
#else
  return status.st_mtim;
#endif
}

void set_modification_time(const std::string& path, timespec when) {
  utimensat(AT_FDCWD, path.c_str(), std::array{when, when}.data(), AT_SYMLINK_NOFOLLOW);
}

// Follows symbolic links. Unlike realpath(), this works when the final target does not exist yet.
std::string resolve_links(std::string path) {
  constexpr int kMaxLinks = 20;
  std::array<char, PATH_MAX> target{};
  for (int i = 0; i < kMaxLinks; ++i) {
    const ssize_t size = readlink(path.c_str(), target.data(), target.size());
    if (size <= 0) break;
    path = target[0] == '/' ? "" : folder_of(path) + "/";
    path.append(target.data(), size);
  }
  return path;
}

// The file is opened without blocking, because a named pipe with no writer would hang the game.
Descriptor open_for_reading(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
}

Descriptor open_folder_of(const std::string& path) {
  return Descriptor(open(folder_of(path).c_str(), O_RDONLY | O_CLOEXEC));
}

std::string file_error_message(std::string_view verb, const std::string& path, int errno_value) {
  if (path.empty()) return "cannot save anything: HOME is not set";
  return "cannot " + std::string(verb) + " " + path + ": " + std::strerror(errno_value);
}

}  // namespace

FileError::FileError(std::string_view verb, const std::string& path, int errno_value)
    : Error(file_error_message(verb, path, errno_value)), error_number(errno_value) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(fd_, other.fd_);
  return *this;
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

// ---- Paths ----

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Folders Folders::from_environment() {
  return {.config = xdg_folder("XDG_CONFIG_HOME", "/.config"),
          .data = xdg_folder("XDG_DATA_HOME", "/.local/share"),
          .state = xdg_folder("XDG_STATE_HOME", "/.local/state"),
          .cache = xdg_folder("XDG_CACHE_HOME", "/.cache")};
}

std::string path_in(const std::string& folder, std::string_view name) {
  return folder.empty() ? "" : folder + "/" + std::string(name);
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_regular_file(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_protected(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
         (status.st_mode & S_IWUSR) == 0;
}

// ---- Reading ----

std::optional<std::string> read_file(const std::string& path, std::size_t limit) {
  const Descriptor file = open_for_reading(path);
  if (file.get() < 0 && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) throw FileError("read", path, errno);
  // Reads may block, so that a pipe is read to its end.
  fcntl(file.get(), F_SETFL, 0);

  // A pipe has no size in advance, so the limit is checked again after each chunk.
  std::string bytes;
  std::array<char, 16384> chunk{};
  auto size = static_cast<std::uintmax_t>(status.st_size);
  if (size <= limit) bytes.reserve(size);
  while (size <= limit) {
    const ssize_t count = read(file.get(), chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0) throw FileError("read", path, errno);
    bytes.append(chunk.data(), count);
    size = bytes.size();
  }
  throw Error("cannot read " + path + ": it is larger than the limit of " +
              std::to_string(limit >> 20) + " MiB");
}

std::optional<std::string> read_file_start(const std::string& path, std::size_t max_bytes) {
  const Descriptor file = open_for_reading(path);
  std::string bytes(max_bytes, '\0');
  const ssize_t count = read(file.get(), bytes.data(), max_bytes);
  if (count < 0) return std::nullopt;
  return bytes.substr(0, count);
}

// ---- Writing ----

void check_file_size(const std::string& path, std::size_t size, std::size_t limit) {
  if (size <= limit) return;
  throw Error("cannot write " + path + ": it would exceed the limit of " +
              std::to_string(limit >> 20) + " MiB");
}

void prepare_folder_for(const std::string& path) {
  constexpr std::time_t kAbandonedAfterSeconds = 3600;
  if (path.empty()) throw FileError("", path, ENOENT);
  make_folder(folder_of(path));
  for (const DatedFile& file : list_files(folder_of(path), kTemporarySuffix)) {
    const std::time_t age = std::time(nullptr) - file.modified.tv_sec;
    if (age > kAbandonedAfterSeconds) unlink(file.path.c_str());
  }
}

void write_all(const Descriptor& file, const std::string& path, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0) throw FileError("write", path, errno);
    bytes.remove_prefix(count);
  }
}

void append_line(const std::string& path, std::string_view line) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_APPEND | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) throw FileError("write", path, errno);
  char last_byte = '\n';
  const bool has_last_byte =
      lseek(file.get(), -1, SEEK_END) >= 0 && read(file.get(), &last_byte, 1) == 1;
  const bool unfinished = has_last_byte && last_byte != '\n';
  write_all(file, path, (unfinished ? " cut\n" : "") + std::string(line));
}

AtomicFile::AtomicFile(const std::string& path) : path_(path) {
  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) throw FileError("write", path, errno);

  sigemptyset(&blocked_signals_);
  const bool use_temporary_file = !exists || S_ISREG(status.st_mode);
  if (use_temporary_file) {
    path_ = resolve_links(path);
    temporary_path_ = path_ + "." + std::to_string(getpid()) + std::string(kTemporarySuffix);
    blocked_signals_ = block_fatal_signals();
  }
  const std::string& output_path = use_temporary_file ? temporary_path_ : path_;
  file_ = Descriptor(open(output_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file_.get() < 0) {
    const int open_errno = errno;
    sigprocmask(SIG_UNBLOCK, &blocked_signals_, nullptr);
    throw FileError("write", path, open_errno);
  }
  if (exists && use_temporary_file) fchmod(file_.get(), status.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (!temporary_path_.empty()) unlink(temporary_path_.c_str());
  sigprocmask(SIG_UNBLOCK, &blocked_signals_, nullptr);
}

void AtomicFile::write(std::string_view bytes) {
  sigset_t pending;
  sigpending(&pending);
  for (const int number : kFatalSignals) {
    if (sigismember(&blocked_signals_, number) == 1 && sigismember(&pending, number) == 1)
      throw FileError("write", path_, EINTR);
  }
  write_all(file_, path_, bytes);
}

Descriptor AtomicFile::commit(Sync sync) {
  if (temporary_path_.empty()) return std::move(file_);
  if (sync == Sync::Yes && fsync(file_.get()) != 0) throw FileError("write", path_, errno);
  if (rename(temporary_path_.c_str(), path_.c_str()) != 0) throw FileError("write", path_, errno);
  temporary_path_.clear();
  // The rename is on the disk only when the folder has been synced too.
  if (sync == Sync::Yes) fsync(open_folder_of(path_).get());
  return std::move(file_);
}

void replace_file(const std::string& path, std::string_view bytes, std::size_t limit) {
  check_file_size(path, bytes.size(), limit);
  prepare_folder_for(path);
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

// The lock is on the folder, because a lock on a file would be lost when the file is replaced.
Descriptor lock_folder_of(const std::string& path) {
  prepare_folder_for(path);
  Descriptor folder = open_folder_of(path);
  if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw FolderLocked("write", path, EBUSY);
  }
  return folder;
}

// ---- Modification times ----

bool DatedFile::in_future() const {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return std::tie(modified.tv_sec, modified.tv_nsec) > std::tie(now.tv_sec, now.tv_nsec);
}

bool DatedFile::operator<(const DatedFile& other) const {
  const auto sort_key = [](const DatedFile& file) {
    return std::tuple(file.modified.tv_sec, file.modified.tv_nsec, file_name(file.path));
  };
  return sort_key(*this) < sort_key(other);
}

std::vector<DatedFile> list_files(const std::string& folder, std::string_view suffix) {
  std::vector<DatedFile> files;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return files;
  while (const dirent* entry = readdir(listing)) {
    const std::string path = path_in(folder, entry->d_name);
    struct stat status {};
    if (path.ends_with(suffix) && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      files.push_back({modification_time(status), path});
    }
  }
  closedir(listing);
  std::sort(files.begin(), files.end());
  return files;
}

void copy_date(const std::string& from, const std::string& to) {
  struct stat status {};
  if (stat(from.c_str(), &status) == 0) set_modification_time(to, modification_time(status));
}

// The times start two seconds ago, because a file system's clock may be coarser than the system's.
// They are a microsecond apart, which preserves the order.
void set_dates_to_now(const std::vector<DatedFile>& files) {
  timespec when{};
  when.tv_sec = std::time(nullptr) - 2;
  for (const DatedFile& file : files) {
    when.tv_nsec = std::min<long>(when.tv_nsec + 1000, 999'999'999);
    set_modification_time(file.path, when);
  }
}

}  // namespace blocks
